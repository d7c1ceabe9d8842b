//! The backward half of the search: from the target, peel off one small subset's value at a time
//! until what is left has a table.
//!
//! Many trees differ only in the order of a run's terms. The walk needs just one of them, so it
//! skips a peel wherever the same sum can be reached by a peel that comes earlier in this order:
//! `-` and `/` before `+` and `*`, those before the flipped links, and then smaller subsets first.

use std::cell::Cell;
use std::ops::Range;

use super::basic::{Basic, Family};
use super::domain::{Domain, Sides};
use super::link::{Link, Links, for_each_link};
use super::sketch::{Aim, with_simd};
use super::subsets::{Partition, SubsetId, Subsets};
use super::table::{Entry, SHORT_LIST, Slot, Table};
use super::tables::Tables;
use super::window::Window;
use crate::limits::{Budget, Meter, Stop};
use crate::math::Ops;

/// Why a walk ends before it has seen everything.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    /// The goal needs no more.
    Done,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Keeps only a real stop as an error.
pub(crate) fn finished(walked: Result<(), Halt>) -> Result<(), Stop> {
    match walked {
        Err(Halt::Stopped(stop)) => Err(stop),
        Ok(()) | Err(Halt::Done) => Ok(()),
    }
}

/// What a walk is looking for.
pub(crate) trait Goal<D: Domain> {
    /// Whether the goal wants steps that change nothing to come last, whatever the usual order, and `* 1` for `/ 1`.
    const IDLE_STEPS_LAST: bool = false;

    /// The values of interest. It may shrink after a hit.
    fn window(&self) -> Window<D::Key>;

    /// Hears of an expression whose value may be in the window.
    fn hit(&mut self, hit: &Hit<D>) -> Result<(), Halt>;

    /// Whether to visit every order of a run's terms.
    fn wants_every_order(&self) -> bool {
        false
    }

    /// Whether it has seen all that fewer numbers make, so that `* 1` and `/ 1` can show it nothing new.
    fn has_seen_shorter(&self) -> bool {
        false
    }

    /// Whether another thread has made the rest of this walk pointless.
    fn is_overtaken(&self) -> bool {
        false
    }
}

/// An operand taken off the outside of an expression.
#[derive(Clone, Copy)]
pub(crate) struct Peel {
    pub link: Link,
    pub operand: Entry,
}

impl Peel {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn new(link: Link, partition: Partition, index: usize) -> Self {
        Self { link, operand: Entry { subset: partition.small, index: index as u32 } }
    }

    /// Whether this is `* 1` or `+ 0`, or `/ 1` or `- 0`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_idle<D: Domain>(self, tables: &[Slot<D>]) -> bool {
        !self.link.is_flipped()
            & D::is(self.operand.value(tables), (self.link.op().family() == Family::Product).into())
    }

    /// Whether the walk skips a peel by `link` of a value of `subset` just inside this one.
    pub fn makes_needless(self, link: Link, subset: SubsetId) -> bool {
        let (never, if_earlier) = out_of_order(self.link);
        never.or(if_earlier.only_if(subset < self.operand.subset)).contains(link)
    }
}

/// The operands of a short list that passed a quick look, and the links by which each might do.
struct Lead {
    passing: u32,
    links: [Links; SHORT_LIST],
    /// Whether that look was as good as [`Walk::may_hold`].
    is_probed: bool,
}

/// An expression whose value may be in the window: `innermost` with [`peels`](Self::peels) around it.
pub(crate) struct Hit<'a, D: Domain> {
    pub innermost: Entry,
    domain: D,
    tables: &'a [Slot<D>],
    frame: &'a Frame<'a, D>,
}

impl<D: Domain> Hit<'_, D> {
    /// From the inside out.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn peels(&self) -> impl Iterator<Item = Peel> {
        self.frame.peels()
    }

    /// Works the expression out exactly, showing each step's result. It is `None` if a step is illegal:
    /// a window cannot tell whether a division will come out even.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn replay(&self, mut show: impl FnMut(Peel, &D::Value)) -> Option<D::Value> {
        let mut value = self.innermost.value(self.tables).clone();
        for peel in self.peels() {
            let (left, right) = peel.link.operands(peel.operand.value(self.tables), &value);
            value = self.domain.apply(left, peel.link.op(), right)?;
            show(peel, &value);
        }
        Some(value)
    }
}

/// A subset and the window in which it must make a value. Frames form a chain up to the target.
struct Frame<'a, D: Domain> {
    subset: SubsetId,
    window: Cell<Window<D::Key>>,
    outer: Option<(Peel, &'a Self)>,
}

impl<D: Domain> Frame<'_, D> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn peels(&self) -> impl Iterator<Item = Peel> {
        std::iter::successors(self.outer, |(_, frame)| frame.outer).map(|(peel, _)| peel)
    }
}

pub(crate) struct Walk<'a, D: Domain, G> {
    pub goal: G,
    domain: D,
    arch: pulp::Arch,
    subsets: &'a Subsets,
    tables: &'a [Slot<D>],
    first_unlisted: SubsetId,
    first_pair: SubsetId,
    has_all_ops: bool,
    links: Links,
    links_by_part: [Links; 2],
    meter: Meter<'a>,
}

impl<'a, D: Domain, G: Goal<D>> Walk<'a, D, G> {
    #[inline]
    pub fn new(tables: &'a Tables<D>, goal: G, budget: &'a Budget<'a>) -> Self {
        Self {
            domain: tables.domain,
            arch: tables.arch,
            subsets: tables.subsets(),
            tables: tables.all(),
            first_unlisted: tables.first_unlisted(),
            first_pair: tables.subsets().level(1).end,
            has_all_ops: tables.ops == Ops::ALL,
            links: Links::allowed(tables.ops, tables.domain.has_negatives()),
            links_by_part: if goal.wants_every_order() || !tables.domain.regroups() {
                [Links::ALL; 2]
            } else {
                links_by_part(tables.ops)
            },
            meter: Meter::new(budget),
            goal,
        }
    }

    fn root(&self, subset: SubsetId) -> Frame<'a, D> {
        let window = self.goal.window().within(self.tables[subset as usize].bounds);
        Frame { subset, window: Cell::new(window), outer: None }
    }

    /// Finds the values of a listed subset that lie in the goal's window.
    #[inline]
    pub fn listed(&mut self, subset: SubsetId) -> Result<(), Halt> {
        let root = self.root(subset);
        if self.may_hold(&self.tables[subset as usize], root.window.get()) {
            self.look_up(&root)
        } else {
            Ok(())
        }
    }

    /// Finds the expressions over `subset` whose last step joins one of `partitions` by one of `links`.
    #[inline]
    pub fn across(&mut self, subset: SubsetId, partitions: &[Partition], links: Links) -> Result<(), Halt> {
        let root = self.root(subset);
        if self.may_hold(&self.tables[subset as usize], root.window.get()) {
            self.peel(&root, partitions, self.links.and(links))
        } else {
            Ok(())
        }
    }

    /// False only if the table has no value in `window`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn may_hold(&self, table: &Table<D>, window: Window<D::Key>) -> bool {
        match table.filter.built() {
            Some(filter) => {
                filter.may_hold(self.domain.bucket(window.low), self.domain.bucket(window.high))
                    & !window.is_empty()
            }
            None if window.is_empty() => false,
            None => {
                !table.sketch.is_built()
                    || with_simd!(self.arch, |simd| table.sketch.may_hold(simd, aim_at::<D>(window)))
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn tick(&mut self, work: usize) -> Result<(), Halt> {
        if self.meter.due(work) {
            self.meter.budget.poll()?;
            if self.goal.is_overtaken() {
                return Err(Halt::Done);
            }
        }
        Ok(())
    }

    fn peel(&mut self, frame: &Frame<D>, mut partitions: &[Partition], links: Links) -> Result<(), Halt> {
        let is_free = |peel: &Peel| {
            self.goal.wants_every_order()
                || !self.domain.regroups()
                || G::IDLE_STEPS_LAST && peel.is_idle(self.tables)
        };
        let outer = frame.outer.map(|(peel, _)| peel).filter(|peel| !is_free(peel));
        let (never, if_earlier) = outer.map_or_else(Default::default, |peel| out_of_order(peel.link));
        let outer_subset = outer.map_or(0, |peel| peel.operand.subset);
        self.tick(16 * partitions.len())?;
        let links = links.without(never);
        let mut lead = Lead { passing: 0, links: [Links::NONE; SHORT_LIST], is_probed: false };
        let (mut window, mut aim) = (frame.window.get(), aim_at::<D>(frame.window.get()));
        while let Some(partition) =
            with_simd!(self.arch, |simd| self.next_lead(simd, (window, &aim), &mut partitions, &mut lead))
        {
            let links = links.without(if_earlier.only_if(partition.small < outer_subset));
            if self.tables[partition.small as usize].values.len() > SHORT_LIST {
                self.scan_long(frame, partition, links)?;
            } else {
                self.follow(frame, partition, &lead, links)?;
            }
            if partitions.is_empty() {
                break;
            } else if frame.window.get() != window {
                (window, aim) = (frame.window.get(), aim_at::<D>(frame.window.get()));
            }
        }
        Ok(())
    }

    /// Moves past the next partition that might reach the window, and says in `lead` how it might.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next_lead(
        &self,
        simd: impl pulp::Simd,
        (window, &aim): (Window<D::Key>, &Aim),
        partitions: &mut &[Partition],
        lead: &mut Lead,
    ) -> Option<Partition> {
        if window.is_empty() {
            return None;
        }
        let fractions = self.domain.has_fractions();
        while let Some(&partition) =
            partitions.split_off_first().filter(|partition| partition.small < self.first_unlisted)
        {
            let (small, rest) =
                (&self.tables[partition.small as usize], &self.tables[partition.large as usize]);
            if small.values.len() > SHORT_LIST {
                return Some(partition);
            }
            let sides = Sides {
                operands: &small.values,
                operand_bounds: small.bounds,
                rest_bounds: rest.bounds,
                rest_filter: &rest.filter,
            };
            let screened = self.domain.screen(window, sides);
            if screened.is_none() && rest.sketch.is_built() {
                lead.passing = rest.sketch.may_join(simd, fractions, &small.sketch, aim, &mut lead.links);
                if lead.passing != 0 {
                    // A sketch knows sizes only, so with negatives it cannot tell which link it was.
                    lead.is_probed = !self.domain.has_negatives();
                    if !lead.is_probed {
                        lead.links.fill(Links::ALL);
                    }
                    return Some(partition);
                }
            } else if let (passing @ 1.., links) = screened.unwrap_or((u32::MAX, Links::ALL)) {
                *lead = Lead { passing, links: [links; SHORT_LIST], is_probed: false };
                return Some(partition);
            }
        }
        None
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn follow(
        &mut self,
        frame: &Frame<D>,
        partition: Partition,
        lead: &Lead,
        links: Links,
    ) -> Result<(), Halt> {
        let (small, rest) = (&self.tables[partition.small as usize], &self.tables[partition.large as usize]);
        let links_by_part =
            if partition.small < self.first_pair { [Links::ALL; 2] } else { self.links_by_part };
        let mut passing = lead.passing;
        while let index = passing.trailing_zeros() as usize
            && let Some(x) = small.values.get(index)
        {
            passing &= passing - 1;
            let mut links =
                links.and(lead.links[index]).and(links_by_part[usize::from(index >= small.first_product)]);
            if G::IDLE_STEPS_LAST && self.has_all_ops && !self.goal.wants_every_order() && D::is(x, 1) {
                links = links.without(Links::of(&[Link::Over]));
            }
            links = links.without(
                Links::of(&[Link::Over, Link::Times]).only_if(self.goal.has_seen_shorter() & D::is(x, 1)),
            );
            for_each_link!(link in links => {
                let window = frame.window.get();
                if window.is_empty() {
                    return Ok(());
                }
                let window = self.domain.undo(link, window, D::key(x)).within(rest.bounds);
                if if lead.is_probed { !window.is_empty() } else { self.may_hold(rest, window) } {
                    self.enter(frame, Peel::new(link, partition, index), partition.large, window)?;
                }
            });
        }
        Ok(())
    }

    /// Takes a long list one link at a time, since most of it is out of range for most links.
    #[inline(never)]
    fn scan_long(&mut self, frame: &Frame<D>, partition: Partition, links: Links) -> Result<(), Halt> {
        for (part, part_links) in
            self.tables[partition.small as usize].parts().into_iter().zip(self.links_by_part)
        {
            for_each_link!(link in links.and(part_links) => self.scan(frame, partition, part.clone(), link)?);
        }
        Ok(())
    }

    /// Tries each value in one part of the small side's list as the operand of `link`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn scan(
        &mut self,
        frame: &Frame<D>,
        partition: Partition,
        part: Range<usize>,
        link: Link,
    ) -> Result<(), Halt> {
        let (small, rest) = (&self.tables[partition.small as usize], &self.tables[partition.large as usize]);
        let mut window = frame.window.get();
        if window.is_empty() {
            return Ok(());
        }
        let useful = self.domain.useful(link, window, rest.bounds);
        if useful.within(small.bounds).is_empty() {
            return Ok(());
        }
        let part = small.clip(part, useful);
        self.tick(part.len())?;
        for (x, index) in small.values[part.clone()].iter().zip(part) {
            let needed = self.domain.undo(link, window, D::key(x)).within(rest.bounds);
            if self.may_hold(rest, needed) {
                self.enter(frame, Peel::new(link, partition, index), partition.large, needed)?;
                window = frame.window.get();
                if window.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn enter(
        &mut self,
        outer: &Frame<D>,
        peel: Peel,
        subset: SubsetId,
        window: Window<D::Key>,
    ) -> Result<(), Halt> {
        let frame = Frame { subset, window: Cell::new(window), outer: Some((peel, outer)) };
        if subset < self.first_unlisted {
            self.look_up(&frame)
        } else {
            self.peel(&frame, self.subsets.partitions(subset), self.links)
        }
    }

    fn look_up(&mut self, frame: &Frame<D>) -> Result<(), Halt> {
        let table = &self.tables[frame.subset as usize];
        if table.values.len() <= SHORT_LIST {
            return self.look_through(frame, table, 0..table.values.len());
        }
        table
            .parts()
            .into_iter()
            .try_for_each(|part| self.look_through(frame, table, table.clip(part, frame.window.get())))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn look_through(&mut self, frame: &Frame<D>, table: &Table<D>, part: Range<usize>) -> Result<(), Halt> {
        for (value, index) in table.values[part.clone()].iter().zip(part.start as u32..) {
            if frame.window.get().contains(D::key(value)) {
                self.report(frame, Entry { subset: frame.subset, index })?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn report(&mut self, frame: &Frame<D>, innermost: Entry) -> Result<(), Halt> {
        self.tick(8 * D::STEP_COST)?;
        let before = self.goal.window();
        self.goal.hit(&Hit { innermost, domain: self.domain, tables: self.tables, frame })?;
        if self.goal.window() != before {
            self.narrow(frame);
        }
        Ok(())
    }

    /// Passes the goal's smaller window down the chain of frames.
    fn narrow(&self, frame: &Frame<D>) {
        let window = match frame.outer {
            None => self.goal.window(),
            Some((peel, outer)) => {
                self.narrow(outer);
                match outer.window.get() {
                    window if window.is_empty() => D::NOTHING,
                    window => self.domain.undo(peel.link, window, D::key(peel.operand.value(self.tables))),
                }
            }
        };
        frame.window.set(window.within(frame.window.get()));
    }
}

/// The links worth trying with an operand that is itself a sum, and a product. For instance
/// `y - (a - b)` is `y + b - a`, which is found by peeling `a` and then `b`, if `+` is allowed.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn links_by_part(ops: Ops) -> [Links; 2] {
    let without = |op, links| Links::ALL.without(Links::of(links).only_if(ops.contains(op)));
    [without(Basic::Add, &[Link::Minus, Link::Plus]), without(Basic::Mul, &[Link::Over, Link::Times])]
}

/// The links that need not be tried just inside `outer`: at all, and with an earlier subset.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn out_of_order(outer: Link) -> (Links, Links) {
    use Link::*;
    const fn pair(never: &[Link], if_earlier: &[Link]) -> (Links, Links) {
        (Links::of(never), Links::of(if_earlier))
    }
    // In the order of `Link::ALL`. For instance, `y - a + b` is `y + b - a`, and `x - (y + a)` is `x - y - a`.
    const RULES: [(Links, Links); 7] = [
        pair(&[], &[Minus]),
        pair(&[Minus], &[Plus]),
        pair(&[Plus], &[]),
        pair(&[], &[Over]),
        pair(&[Over], &[Times]),
        pair(&[Times], &[]),
        pair(&[Times], &[]),
    ];
    RULES[outer as usize]
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn aim_at<D: Domain>(window: Window<D::Key>) -> Aim {
    Aim::new(Window { low: D::to_float(window.low), high: D::to_float(window.high) })
}
