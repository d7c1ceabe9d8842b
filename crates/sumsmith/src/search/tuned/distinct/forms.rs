//! Expressions with their order and grouping taken out, so that equal ones are the same [`FormId`].

use std::ops::Range;

use arrayvec::ArrayVec;
use hashbrown::HashTable;

use crate::base::SortShort;
use crate::limits::{Budget, Stop};
use crate::math::Number;
use crate::rules::MAX_NUMBERS;
use crate::search::plain::Blemishes;
use crate::search::tuned::basic::{Basic, Family};

/// A form's place in [`Forms`].
pub(crate) type FormId = u32;

/// A form within a run, and whether it is subtracted or divided by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

pub(crate) type Terms = ArrayVec<Term, MAX_NUMBERS>;

impl Term {
    pub fn of(form: FormId) -> Self {
        Self(form << 1)
    }

    pub fn form(self) -> FormId {
        self.0 >> 1
    }

    pub fn is_inverse(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn inverted_if(self, invert: bool) -> Self {
        Self(self.0 ^ u32::from(invert))
    }
}

/// A given number, or a run of `+ -` or of `* /` with its terms sorted.
///
/// A form stands for a size, without a sign: `a - b` and `b - a` are one form, written whichever way
/// is positive. In a sum, a term is inverse if it makes the sum smaller.
pub(crate) struct Form {
    pub shape: Shape,
    pub size: Number,
    /// How many given numbers it has.
    pub used: u8,
    /// True only if it has no padding anywhere. Long runs are false without a look.
    pub is_bare: bool,
    /// Whether it, or a run inside it, makes a fraction. Otherwise some order has only whole steps.
    pub has_fraction: bool,
    /// The plainest that it has been met as a whole solution.
    pub offered: Option<Blemishes>,
    /// Where its solution is in the list, if it is a core that has one.
    pub listed_at: Option<u32>,
    terms: Range<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Given { is_negative: bool },
    Run(Family),
}

#[derive(Default)]
pub(crate) struct Forms {
    forms: Vec<Form>,
    terms: Vec<Term>,
    givens: ArrayVec<(Number, FormId), MAX_NUMBERS>,
    /// The runs, by their hashes.
    ids: HashTable<(u64, FormId)>,
}

impl Forms {
    pub fn clear(&mut self) {
        self.forms.clear();
        self.terms.clear();
        self.givens.clear();
        self.ids.clear();
    }

    pub fn len(&self) -> usize {
        self.forms.len()
    }

    #[inline]
    pub fn get(&self, id: FormId) -> &Form {
        &self.forms[id as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, id: FormId) -> &mut Form {
        &mut self.forms[id as usize]
    }

    #[inline]
    pub fn terms(&self, id: FormId) -> &[Term] {
        let Range { start, end } = self.get(id).terms;
        &self.terms[start as usize..end as usize]
    }

    /// The given number that a form is.
    #[inline]
    pub fn number(&self, id: FormId) -> Number {
        let Form { shape, size, .. } = self.get(id);
        if *shape == (Shape::Given { is_negative: true }) { -size.clone() } else { size.clone() }
    }

    pub fn given(&mut self, number: &Number, budget: &Budget) -> Result<FormId, Stop> {
        if let Some(&(_, form)) = self.givens.iter().find(|(other, _)| other == number) {
            return Ok(form);
        }
        let form = self.add(Shape::Given { is_negative: number.is_negative() }, &[], number, budget)?;
        self.givens.push((number.clone(), form));
        Ok(form)
    }

    /// The [run](Self::run) for `left op right = result`, each operand given with its value.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn join(
        &mut self,
        left: (Term, &Number),
        op: Basic,
        right: (Term, &Number),
        result: &Number,
        budget: &Budget,
    ) -> Result<Term, Stop> {
        let family = op.family();
        let opposes = |(term, value): (Term, &Number)| {
            family == Family::Sum && (value.is_negative() | term.is_inverse()) != result.is_negative()
        };
        let mut terms = Terms::new();
        self.splice(&mut terms, family, left.0.form(), opposes(left));
        self.splice(&mut terms, family, right.0.form(), opposes(right) != op.is_inverse());
        self.run(family, &mut terms, result, budget)
    }

    /// Adds a form to a run: as its own terms if it is a run of the same family, or else as one term.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn splice(&self, terms: &mut Terms, family: Family, form: FormId, inverse: bool) {
        if self.get(form).shape == Shape::Run(family) {
            self.terms(form).iter().for_each(|term| terms.push(term.inverted_if(inverse)));
        } else {
            terms.push(Term::of(form).inverted_if(inverse));
        }
    }

    /// The form of a run that makes `value` or its negative. It is inverse if it is a sum of 0 whose form
    /// has the other signs.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn run(
        &mut self,
        family: Family,
        terms: &mut [Term],
        value: &Number,
        budget: &Budget,
    ) -> Result<Term, Stop> {
        match terms {
            [a, b] => (*a, *b) = (*a.min(b), *a.max(b)),
            [a, b, c] => {
                let (low, high) = (*a.min(b), *a.max(b));
                (*a, *b, *c) = (low.min(*c), (*c).max(low).min(high), high.max(*c));
            }
            _ => terms.sort_short(),
        }
        // Both ways of writing a sum of 0 are as positive as each other; take the one that sorts first.
        let mut is_flipped = false;
        if family == Family::Sum && value.is_zero() {
            let mut flipped: Terms = terms.iter().map(|term| term.inverted_if(true)).collect();
            flipped.sort_short();
            is_flipped = flipped[..] < *terms;
            if is_flipped {
                terms.copy_from_slice(&flipped);
            }
        }
        Ok(Term::of(self.intern(family, terms, value, budget)?).inverted_if(is_flipped))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn intern(
        &mut self,
        family: Family,
        terms: &[Term],
        value: &Number,
        budget: &Budget,
    ) -> Result<FormId, Stop> {
        let shape = Shape::Run(family);
        let packed =
            terms.iter().fold(family as u64 + 1, |hash, term| hash.rotate_left(21) ^ u64::from(term.0));
        let product = u128::from(packed) * 0x9E37_79B9_7F4A_7C15;
        let hash = product as u64 ^ (product >> 64) as u64;
        let same = |&(other, id): &(u64, FormId)| {
            other == hash && self.get(id).shape == shape && self.terms(id).iter().eq(terms)
        };
        if let Some(&(_, id)) = self.ids.find(hash, same) {
            return Ok(id);
        }
        if self.ids.len() == self.ids.capacity() {
            budget.charge(2 * self.ids.allocation_size())?;
        }
        let id = self.add(shape, terms, value, budget)?;
        self.ids.insert_unique(hash, (hash, id), |&(hash, _)| hash);
        Ok(id)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add(
        &mut self,
        shape: Shape,
        terms: &[Term],
        value: &Number,
        budget: &Budget,
    ) -> Result<FormId, Stop> {
        budget.reserve(&mut self.forms, 1)?;
        budget.reserve(&mut self.terms, terms.len())?;
        let id = self.forms.len() as FormId;
        let size = value.clone().abs();
        // Of three terms or fewer, a strike either takes just one or leaves just one.
        let neutral = if shape == Shape::Run(Family::Sum) { &Number::ZERO } else { &Number::ONE };
        let (mut used, mut is_bare) = (u8::from(terms.is_empty()), terms.len() <= 3);
        let (start, mut has_fraction) = (self.terms.len() as u32, !terms.is_empty() && !size.is_whole());
        for &term in terms {
            let form = self.get(term.form());
            used += form.used;
            has_fraction |= form.has_fraction;
            is_bare &= form.is_bare && form.size != *neutral && form.size != size;
            self.terms.push(term);
        }
        let terms = start..self.terms.len() as u32;
        self.forms.push(Form {
            shape,
            size,
            used,
            is_bare,
            has_fraction,
            offered: None,
            listed_at: None,
            terms,
        });
        Ok(id)
    }
}
