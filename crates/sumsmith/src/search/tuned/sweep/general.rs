//! Joining under any rules, one exact step at a time.

use super::marks::Marks;
use super::{Joiner, Plan};
use crate::limits::{Meter, Stop};
use crate::rules::Span;
use crate::search::tuned::domain::Domain;
use crate::search::tuned::link::{Link, Links, for_each_link};
use crate::search::tuned::subsets::{Partition, SubsetId};
use crate::search::tuned::tables::Tables;
use crate::search::tuned::walk::links_by_part;

pub(in crate::search::tuned) struct General<'a, D: Domain> {
    pub tables: &'a Tables<D>,
    pub plan: Plan,
}

pub(in crate::search::tuned) struct Scratch<D: Domain> {
    held: Vec<D::Value>,
    /// The targets made, counted from the first.
    marks: Marks,
}

impl<D: Domain> Default for Scratch<D> {
    fn default() -> Self {
        Self { held: Vec::new(), marks: Marks::default() }
    }
}

impl<D: Domain> Joiner for General<'_, D> {
    type Scratch = Scratch<D>;

    fn scratch_bytes(&self) -> usize {
        self.plan.targets.count() as usize + 64
    }

    fn join_partitions(
        &self,
        scratch: &mut Scratch<D>,
        partitions: &[Partition],
        lacking: Span,
        made: &mut [u64],
    ) {
        let (tables, domain) = (self.tables, self.tables.domain);
        let window = domain.between(lacking.first(), lacking.last());
        self.marking(&mut scratch.marks, made, |marks| {
            for partition in partitions {
                let (small, large) =
                    (&tables.all()[partition.small as usize], &tables.all()[partition.large as usize]);
                for (part, links) in small.parts().into_iter().zip(links_by_part(tables.ops)) {
                    for_each_link!(link in links.and(self.links()) => {
                        let useful = small.clip(part.clone(), domain.useful(link, window, large.bounds));
                        for x in &small.values[useful] {
                            if large.values.len() <= 24 {
                                self.join(marks, x, link, &large.values);
                                continue;
                            }
                            let needed = domain.undo(link, window, D::key(x)).within(large.bounds);
                            for part in large.parts() {
                                self.join(marks, x, link, &large.values[large.clip(part, needed)]);
                            }
                        }
                    });
                }
            }
        });
    }

    fn hold(
        &self,
        scratch: &mut Scratch<D>,
        subset: SubsetId,
        partitions: &[Partition],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        scratch.held.clear();
        meter.budget.reserve(&mut scratch.held, self.tables.most_values(partitions))?;
        self.tables.for_each_value(subset, partitions, meter, |value| scratch.held.push(value))
    }

    fn take_held(&self, Scratch { held, marks }: &mut Scratch<D>, made: &mut [u64]) {
        self.marking(marks, made, |marks| {
            marks.add_each(&*held, |value| place::<D>(Some(value), self.plan.targets))
        });
    }

    fn join_held(&self, Scratch { held, marks }: &mut Scratch<D>, single: SubsetId, made: &mut [u64]) {
        let x = &self.tables.all()[single as usize].values[0];
        self.marking(marks, made, |marks| {
            for_each_link!(link in self.links() => self.join(marks, x, link, held));
        });
    }
}

impl<D: Domain> General<'_, D> {
    fn links(&self) -> Links {
        Links::allowed(self.tables.ops, self.tables.domain.has_negatives())
    }

    /// Adds to `made` the targets that `mark` marks.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn marking(&self, marks: &mut Marks, made: &mut [u64], mark: impl FnOnce(&mut Marks)) {
        marks.reset(self.plan.targets.count() - 1);
        mark(marks);
        marks.copy_to(made, 0);
    }

    /// Marks the targets that `link` makes of `x` and each of `values`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn join(&self, marks: &mut Marks, x: &D::Value, link: Link, values: &[D::Value]) {
        // Copies stay in registers, where a write to `marks` cannot be thought to change them.
        let (domain, targets, x) = (self.tables.domain, self.plan.targets, &x.clone());
        marks.add_each(
            values,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |y| {
                let (left, right) = link.operands(x, y);
                match D::may_give_whole(left, link.op(), right, targets) {
                    true => place::<D>(domain.apply(left, link.op(), right).as_ref(), targets),
                    false => u64::MAX,
                }
            },
        );
    }
}

/// How far a value is past the first target. Any other value is too far to be marked.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn place<D: Domain>(value: Option<&D::Value>, targets: Span) -> u64 {
    value.and_then(D::to_whole).unwrap_or(i64::MIN).wrapping_sub(targets.first()) as u64
}
