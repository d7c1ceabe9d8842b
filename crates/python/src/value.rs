//! Python's objects as the values that the readers of rows take.

use std::cell::{OnceCell, RefCell};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use sumsmith::MAX_POOL;
use sumsmith_files::{Shape, Value};

type Any<'py> = Bound<'py, PyAny>;

/// An object that is being read.
pub struct Object<'a, 'py> {
    object: Any<'py>,
    /// The items of something that is not a list, which may only be good for one pass.
    items: OnceCell<Vec<Any<'py>>>,
    /// What Python raised along the way. The readers cannot pass it on.
    raised: &'a RefCell<Option<PyErr>>,
}

/// What `read` makes of `object`, unless Python raised something meanwhile.
#[inline]
pub fn read<'py, T>(object: &Any<'py>, read: impl FnOnce(&Object<'_, 'py>) -> T) -> PyResult<T> {
    let raised = RefCell::new(None);
    let result = read(&Object { object: object.clone(), items: OnceCell::new(), raised: &raised });
    raised.into_inner().map_or(Ok(result), Err)
}

impl<'py> Object<'_, 'py> {
    fn part(&self, object: Any<'py>) -> Self {
        Self { object, items: OnceCell::new(), raised: self.raised }
    }

    fn noting<T>(&self, result: PyResult<T>) -> Option<T> {
        result.map_err(|error| _ = self.raised.borrow_mut().get_or_insert(error)).ok()
    }

    /// The shape of what is not built in: NumPy's, pandas' and Arrow's types, `Fraction`, `Decimal`, any mapping.
    fn unusual_shape(&self) -> PyResult<Shape<'_>> {
        let (object, py) = (&self.object, self.object.py());
        let has = |name| object.get_type().hasattr(name);
        if let Ok(whole) = object.extract() {
            return Ok(Shape::Integer(whole));
        }
        // A pandas Series has keys even where it is a list of numbers, but they are then not names.
        if has(intern!(py, "keys"))? {
            let first = object.call_method0(intern!(py, "keys"))?.try_iter()?.next().transpose()?;
            if first.is_none_or(|key| key.is_instance_of::<PyString>()) {
                return Ok(Shape::Map);
            }
        }
        let is_bytes = object.is_instance_of::<PyBytes>() || object.is_instance_of::<PyByteArray>();
        if !is_bytes && object.try_iter().is_ok() {
            return Ok(Shape::List);
        }
        let kind = object.get_type().name()?;
        Ok(match &*kind.to_string_lossy() {
            "NAType" => Shape::Null,
            _ if has(intern!(py, "__float__"))? => Shape::Text(object.str()?.to_string().into()),
            // Its own text could pass for a number or an answer.
            kind => Shape::Text(format!("<{kind}>").into()),
        })
    }
}

impl Value for Object<'_, '_> {
    #[inline]
    fn shape(&self) -> Shape<'_> {
        let object = &self.object;
        if let Ok(text) = object.cast::<PyString>() {
            Shape::Text(text.to_string_lossy())
        } else if let Ok(yes) = object.cast::<PyBool>() {
            Shape::Bool(yes.is_true())
        } else if object.is_instance_of::<PyInt>() {
            let digits = |_| {
                self.noting(object.str()).map_or(Shape::Null, |text| Shape::Digits(text.to_string().into()))
            };
            object.extract().map_or_else(digits, Shape::Integer)
        } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
            Shape::List
        } else if object.is_instance_of::<PyDict>() {
            Shape::Map
        } else if object.is_none() {
            Shape::Null
        } else if let Ok(float) = object.cast::<PyFloat>() {
            Shape::Float(float.value())
        } else {
            self.noting(self.unusual_shape()).unwrap_or(Shape::Null)
        }
    }

    #[inline]
    fn for_each_item(&self, mut visit: impl FnMut(&Self)) {
        if let Ok(list) = self.object.cast::<PyList>() {
            return list.iter().for_each(|item| visit(&self.part(item)));
        } else if let Ok(tuple) = self.object.cast::<PyTuple>() {
            return tuple.iter().for_each(|item| visit(&self.part(item)));
        }
        // One more than any list may have, so that even an endless iterator is refused.
        let take = || self.object.try_iter()?.take(MAX_POOL + 1).collect();
        let items = self.items.get_or_init(|| self.noting(take()).unwrap_or_default());
        items.iter().for_each(|item| visit(&self.part(item.clone())));
    }

    #[inline]
    fn for_each_entry(&self, mut visit: impl FnMut(&[u8], &Self)) {
        let mut visit = |key: Any<'_>, value| {
            if let Ok(name) = key.cast::<PyString>() {
                visit(name.to_string_lossy().as_bytes(), &self.part(value));
            }
        };
        if let Ok(dict) = self.object.cast::<PyDict>() {
            return dict.iter().for_each(|(key, value)| visit(key, value));
        } else if self.shape() != Shape::Map {
            return;
        }
        let keys =
            self.object.call_method0(intern!(self.object.py(), "keys")).and_then(|keys| keys.try_iter());
        self.noting(keys.and_then(|mut keys| {
            keys.try_for_each(|key| {
                key.and_then(|key| self.object.get_item(&key).map(|value| visit(key, value)))
            })
        }));
    }
}
