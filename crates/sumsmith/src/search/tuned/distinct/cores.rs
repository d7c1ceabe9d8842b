//! Striking out padding: the terms of a run that can go without changing its value.

use std::ops::Range;

use smallvec::SmallVec;

use super::forms::{Form, FormId, Forms, Shape, Term, Terms};
use crate::limits::{Meter, Stop};
use crate::math::Number;
use crate::search::tuned::basic::{Basic, Family};

pub(crate) type CoreList = SmallVec<[FormId; 4]>;

/// The cores of each form met so far: what is left when nothing more can be struck out.
#[derive(Default)]
pub(crate) struct Cores {
    /// By form. An empty range is not yet known.
    ranges: Vec<Range<u32>>,
    cores: Vec<FormId>,
}

impl Cores {
    pub fn clear(&mut self) {
        self.ranges.clear();
        self.cores.clear();
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(&mut self, form: FormId, forms: &mut Forms, meter: &mut Meter) -> Result<CoreList, Stop> {
        let &Form { shape: Shape::Run(family), is_bare: false, .. } = forms.get(form) else {
            return Ok(CoreList::from_buf_and_len([form; 4], 1));
        };
        match self.ranges.get(form as usize) {
            Some(known) if !known.is_empty() => {
                Ok(self.cores[known.start as usize..known.end as usize].iter().copied().collect())
            }
            _ => self.work_out(form, family, forms, meter),
        }
    }

    fn work_out(
        &mut self,
        form: FormId,
        family: Family,
        forms: &mut Forms,
        meter: &mut Meter,
    ) -> Result<CoreList, Stop> {
        // The commonest padding by far is one `* 1` or `+ 0`.
        if let &[a, b] = forms.terms(form)
            && let (is_a, is_b) = (
                forms.get(a.form()).size == forms.get(form).size,
                forms.get(b.form()).size == forms.get(form).size,
            )
            && let (kept, struck) = if is_a { (a, b) } else { (b, a) }
            && is_a != is_b
            && !kept.is_inverse()
            && forms.get(struck.form()).is_bare
            && !matches!(forms.get(struck.form()).shape, Shape::Given { is_negative: true })
        {
            return self.of(kept.form(), forms, meter);
        }
        let mut cores = CoreList::new();
        self.strike_inside(form, family, 0, &mut Terms::new(), forms, meter, &mut cores)?;
        meter.budget.extend_to(&mut self.ranges, forms.len(), 0..0)?;
        meter.budget.reserve(&mut self.cores, cores.len())?;
        let start = self.cores.len() as u32;
        self.cores.extend(cores.iter().copied());
        self.ranges[form as usize] = start..self.cores.len() as u32;
        Ok(cores)
    }

    /// Replaces the form's terms from `next` on by their cores, in every way, and then strikes at the
    /// run itself. Working from the inside loses nothing, since it changes no term's value.
    #[expect(clippy::too_many_arguments, reason = "the state of one recursion")]
    fn strike_inside(
        &mut self,
        form: FormId,
        family: Family,
        next: usize,
        terms: &mut Terms,
        forms: &mut Forms,
        meter: &mut Meter,
        cores: &mut CoreList,
    ) -> Result<(), Stop> {
        let Some(&term) = forms.terms(form).get(next) else {
            return strike(form, family, terms, forms, meter, cores);
        };
        let length = terms.len();
        for &core in &self.of(term.form(), forms, meter)? {
            // A sum of 0 is one form with either sign, but its terms may cancel others under only one of them.
            let Form { shape, size, .. } = forms.get(core);
            let has_both_signs = family == Family::Sum && *shape == Shape::Run(family) && size.is_zero();
            for flip in [false, true].into_iter().take(1 + usize::from(has_both_signs)) {
                forms.splice(terms, family, core, term.is_inverse() != flip);
                self.strike_inside(form, family, next + 1, terms, forms, meter, cores)?;
                terms.truncate(length);
            }
        }
        Ok(())
    }
}

/// Adds to `cores` each least choice of `terms` that still has the value of `form`.
fn strike(
    form: FormId,
    family: Family,
    terms: &[Term],
    forms: &mut Forms,
    meter: &mut Meter,
    cores: &mut CoreList,
) -> Result<(), Stop> {
    let value = forms.get(form).size.clone();
    let mut keeper = Keeper { forms, family, terms, value: &value, least: SmallVec::new(), meter };
    keeper.choose(0, 0, None)?;
    let mut least = keeper.least;
    if least.is_empty() {
        least.push(u32::MAX);
    }
    for &kept in &least {
        let mut kept: Terms =
            terms.iter().zip(0..).filter(|(_, i)| kept >> i & 1 == 1).map(|(&term, _)| term).collect();
        let core = match kept[..] {
            [only] if family == Family::Sum || !only.is_inverse() => only.form(),
            _ if kept.iter().eq(forms.terms(form)) => form,
            _ => forms.run(family, &mut kept, &value, meter.budget)?.form(),
        };
        if !cores.contains(&core) {
            cores.push(core);
        }
    }
    Ok(())
}

/// Finds which terms of a run can be kept, as bit masks.
struct Keeper<'a, 'b> {
    forms: &'a Forms,
    family: Family,
    terms: &'a [Term],
    value: &'a Number,
    /// The choices so far that make the value and hold no other such choice. Keeping all is left out.
    least: SmallVec<[u32; 4]>,
    meter: &'a mut Meter<'b>,
}

impl Keeper<'_, '_> {
    /// Tries `kept`, which makes `so_far`, with each further term from `next` on.
    fn choose(&mut self, next: usize, kept: u32, so_far: Option<&Number>) -> Result<(), Stop> {
        self.meter.tick(32)?;
        for (term, place) in self.terms[next..].iter().zip(next..) {
            let kept = kept | 1 << place;
            if kept.count_ones() as usize == self.terms.len() {
                break;
            }
            let op = self.family.op(term.is_inverse());
            let size = &self.forms.get(term.form()).size;
            let value = match so_far {
                Some(so_far) => so_far.apply(op, size),
                None if op == Basic::Div => size.reciprocal(),
                None => Some(if op == Basic::Sub { -size.clone() } else { size.clone() }),
            };
            let value = value.expect("no divisor is 0");
            if value != *self.value || !self.can_stand(kept) {
                if place.max(kept.count_ones() as usize) + 1 < self.terms.len() {
                    self.choose(place + 1, kept, Some(&value))?;
                }
            } else if self.least.iter().all(|&other| other & !kept != 0) {
                self.least.retain(|other| kept & !*other != 0);
                self.least.push(kept);
            }
        }
        Ok(())
    }

    /// Whether terms of the right size are a run with the right sign too.
    fn can_stand(&self, kept: u32) -> bool {
        let chosen = |keep| {
            self.terms
                .iter()
                .zip(0..)
                .filter(move |(_, i)| (kept >> i & 1 == 1) == keep)
                .map(|(term, _)| term)
        };
        if self.family == Family::Sum {
            return true;
        }
        // A struck sum can be flipped to either sign, but a given -1 cannot.
        let struck = || chosen(false).map(|term| self.forms.get(term.form()).shape);
        let negatives = struck().filter(|shape| matches!(shape, Shape::Given { is_negative: true })).count();
        let keeps_sign = negatives % 2 == 0
            || self.value.is_zero()
            || struck().any(|shape| matches!(shape, Shape::Run(_)));
        keeps_sign && chosen(true).any(|term| !term.is_inverse())
    }
}
