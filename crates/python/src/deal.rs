//! Dealing, as a list or as a stream.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use sumsmith::{DealError, DealOptions, Dealer, Dealt, Exclusions, Limits, Shard};

use crate::convert::{self, Any, invalid, parse, stopped};
use crate::interrupt::Signals;
use crate::options::Options;
use crate::results::{Answer, Source};

/// How many puzzles are dealt for each release of the GIL.
const BATCH: usize = 256;

/// An iterator that deals as `deal` does, without keeping the puzzles.
#[pyclass(module = "sumsmith", name = "iter_deal")]
pub struct Deal {
    dealer: Dealer,
    signals: Arc<Signals>,
    ready: std::vec::IntoIter<Result<Dealt, DealError>>,
}

fn failure(error: DealError) -> PyErr {
    if let DealError::Stopped(stop) = error { stopped(stop) } else { invalid(error) }
}

#[pymethods]
impl Deal {
    #[new]
    #[pyo3(signature = (count=None, **keywords))]
    fn new(py: Python, count: Option<&Any>, keywords: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let keywords = keywords.map_or(Ok(PyDict::new(py)), |keywords| keywords.copy())?;
        let take =
            |name| keywords.call_method1("pop", (name, py.None())).ok().filter(|value| !value.is_none());
        let [pool, size, range, exclude] = ["pool", "size", "range", "exclude"].map(take);
        let usual = DealOptions::default();
        let mut deal = DealOptions {
            count: count.map_or(Ok(usual.count), |count| convert::count("count", count))?,
            seed: convert::count(
                "seed",
                &take("seed").map_or_else(|| py.import("secrets")?.call_method1("randbits", (64,)), Ok)?,
            )?,
            solvable: take("solvable").map_or(Ok(usual.solvable), |value| match value.cast::<PyBool>() {
                Ok(yes) => Ok(if yes.is_true() { sumsmith::Solvable::Yes } else { sumsmith::Solvable::No }),
                Err(_) => parse(&value),
            })?,
            level: take("level").as_ref().map(parse).transpose()?,
            rate: take("rate").map_or(Ok(false), |rate| rate.is_truthy())?,
            large: take("large").map(|large| convert::count("large", &large)).transpose()?,
            split: take("split").as_ref().map(parse).transpose()?,
            test_share: take("test_share").as_ref().map_or(Ok(usual.test_share), parse)?,
            shard: take("shard").map_or(Ok(usual.shard), |shard| {
                shard.extract().map_or_else(
                    |_| parse(&shard),
                    |[index, count]: [u32; 2]| Shard::new(index, count).map_err(invalid),
                )
            })?,
            exclude: Exclusions::default(),
        };
        let options = Options::read(Some(&keywords))?;
        let deck = options.deck(pool.as_ref(), size.as_ref(), range.as_ref())?;
        match exclude.map(|exclude| (exclude.extract::<PathBuf>(), exclude)) {
            Some((Ok(path), _)) => py
                .detach(|| sumsmith_cli::read_exclusions(&path, &[], &deck, &mut deal.exclude))
                .map_err(invalid)?,
            Some((_, rows)) => {
                convert::each_row(&rows, |numbers, target| {
                    deal.exclude
                        .add(&deck, &convert::numbers(numbers)?, target.map(convert::number).transpose()?)
                        .map_err(invalid)
                })?;
            }
            None => {}
        }
        let signals = Arc::new(Signals::default());
        let dealer = Dealer::new(deck, deal, Limits { monitor: Some(signals.clone()), ..options.limits })
            .map_err(failure)?;
        Ok(Self { dealer, signals, ready: Vec::new().into_iter() })
    }

    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, Answer>>> {
        if self.ready.len() == 0 {
            py.check_signals()?;
            self.ready =
                self.signals.run(py, || self.dealer.by_ref().take(BATCH).collect::<Vec<_>>())?.into_iter();
        }
        let dealt = self.ready.next().transpose().map_err(failure)?;
        dealt
            .map(|Dealt { answer, rating }| Answer::new(py, Source::Answer(answer, None, rating)))
            .transpose()
    }
}

/// A list of `count` puzzles with their answers, no two the same in any order of their numbers.
///
/// The options are the command's: seed, level, rate, solvable, size, pool, range, large, split, test_share,
/// shard and exclude (a file, or puzzles). Raises `ValueError` if there are not that many.
#[pyfunction]
#[pyo3(signature = (count=None, **options))]
pub fn deal<'py>(
    py: Python<'py>,
    count: Option<&Any>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Bound<'py, Answer>>> {
    let mut deal = Deal::new(py, count, options)?;
    std::iter::from_fn(|| deal.__next__(py).transpose()).collect()
}
