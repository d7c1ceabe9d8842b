//! What the network is told about each run of a solution.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::base::SortShort;
use crate::math::{Expression, Node, Op, Ops, Term};
use crate::people::difficulty::doublings;
use crate::rules::{Arithmetic, Puzzle, Use};
use crate::search::tuned::{Basic, Family, Task};

/// A TV round has this many tiles.
const TILES: usize = 6;

named! {
    /// What can be said of a run as a whole.
    Cue, CUES:
    LastSum: "a sum, worked last",
    MainSum: "a sum that leads to the last run by the largest terms",
    SideSum: "any other sum",
    LastProduct: "a product, worked last",
    MainProduct: "a product that leads to the last run by the largest terms",
    SideProduct: "any other product",
    Depth: "each run around it",
    Distance: "its distance from the target",
    PastTarget: "it passes the target",
    FactorOfTarget: "it is a factor of the target",
    Subtracted: "it is subtracted",
    Divisor: "it is a divisor",
    Cofactor: "the size of what it is multiplied by",
    QuarterCofactor: "it is multiplied by a multiple of 25",
    TenCofactor: "it is multiplied by 10",
    Adjustment: "a sum's distance from its largest term",
    Downward: "a sum is below its largest term",
    Mixed: "a sum both adds and subtracts",
    Waste: "how much of a sum's other terms cancels",
    Miss: "a product's distance from the target, in eighths of its largest factor",
    NextMultiple: "a product is within its largest factor of the target",
    NearestMultiple: "a product is within half its largest factor of the target",
    Near: "a product is within 10 of the target",
    TopTile: "a product's largest factor is the largest tile",
    Spare: "the solution: each tile more than it needs",
    Length: "the solution: each tile",
    LargeUsed: "the solution: each large tile",
    EndsOnSum: "the solution: it ends on a sum",
    LargeGiven: "the round: each large tile",
    TargetSize: "the round: the size of the target",
}

named! {
    /// What a number is to a run.
    Role, ROLES:
    Result: "the result",
    FirstAddend: "the largest term added",
    Addend: "another term added",
    Subtrahend: "a term subtracted",
    FirstFactor: "the largest factor",
    Factor: "another factor",
    Divisor: "a divisor",
}

named! {
    /// What can be said of a number in any role.
    Mark, MARKS:
    Count: "each",
    Size: "its size",
    One: "is 1",
    Two: "is 2",
    Small: "is 10 at most",
    Fives: "is a multiple of 5",
    Tens: "is a multiple of 10",
    Quarters: "is a multiple of 25",
    Hundreds: "is a multiple of 100",
    Made: "is worked out",
    Tiles: "each of its tiles",
    HasLarge: "has a large tile in it",
    Large: "is a large tile",
}

/// What each cue means: the [`Cue`]s, and then every [`Mark`] of each [`Role`].
pub(in crate::people) fn meanings() -> Vec<String> {
    let marks = ROLES.iter().flat_map(|role| MARKS.map(|mark| format!("{role}: {mark}")));
    CUES.map(String::from).into_iter().chain(marks).collect()
}

/// A puzzle like those that the network was fitted on.
pub(in crate::people) struct TvRound {
    target: i64,
    largest_tile: i64,
    large_tiles: usize,
    fewest: usize,
}

/// A tile, or a run.
#[derive(Clone, Copy)]
struct Part {
    value: i64,
    /// Whether it is subtracted or divided by.
    is_inverse: bool,
    tiles: u8,
    large_tiles: u8,
    /// A run's family, and where its terms start and end: the direct ones first, and the largest first.
    run: Option<(Family, u8, u8)>,
}

/// The terms of every run of a solution.
type Parts = ArrayVec<Part, { 2 * TILES }>;

/// One run, where it stands in a solution.
#[derive(Clone, Copy)]
pub(in crate::people) struct Run<'a> {
    round: &'a TvRound,
    parts: &'a Parts,
    whole: Part,
    outer: Option<Part>,
    own: Part,
    depth: u8,
    is_main: bool,
}

impl TvRound {
    /// The puzzle as a round, if it is one. `fewest` tiles are enough for it.
    pub fn of(puzzle: &Puzzle, fewest: usize) -> Option<Self> {
        let rules = puzzle.rules();
        let is_tv =
            rules.usage == Use::Any && rules.arithmetic == Arithmetic::Positive && rules.ops == Ops::ALL;
        let task = is_tv.then(|| Task::of(puzzle))??;
        let (tiles, target) = (task.numbers(), task.target());
        let largest_tile = *tiles.iter().max()?;
        let large_tiles = tiles.iter().filter(|&&tile| tile > 10).count();
        (tiles.len() <= TILES && largest_tile <= 100 && (100..1000).contains(&target)).then_some(Self {
            target,
            largest_tile,
            large_tiles,
            fewest,
        })
    }

    pub fn for_each_run(&self, solution: &Expression, mut visit: impl FnMut(&Run)) {
        let mut parts = Parts::new();
        let whole = Part::of(solution.root(), &mut parts);
        Run { round: self, parts: &parts, whole, outer: None, own: whole, depth: 0, is_main: true }
            .visit(&mut visit);
    }
}

impl Part {
    /// Takes a term apart, and adds the terms of its runs to `parts`.
    fn of(term: Term, parts: &mut Parts) -> Self {
        let Node::Binary(_, op, _) = term.node() else {
            let value = term.value().to_i64().expect("a round's tiles are whole");
            return Self { value, is_inverse: false, tiles: 1, large_tiles: (value > 10).into(), run: None };
        };
        let mut terms = ArrayVec::new();
        Self::gather(term, op, false, &mut terms, parts);
        terms.sort_short_by_key(|term| (term.is_inverse, Reverse(term.value), term.tiles));
        let family = Basic::of(op).expect("a round has four operations").family();
        let run = Some((family, parts.len() as u8, (parts.len() + terms.len()) as u8));
        parts.extend(terms.iter().copied());
        let side = |is_inverse| {
            terms.iter().filter(move |term| term.is_inverse == is_inverse).map(|term| term.value)
        };
        let value = match family {
            Family::Sum => side(false).sum::<i64>() - side(true).sum::<i64>(),
            Family::Product => side(false).product::<i64>() / side(true).product::<i64>(),
        };
        let total = |count: fn(&Self) -> u8| terms.iter().map(count).sum();
        let (tiles, large_tiles) = (total(|term| term.tiles), total(|term| term.large_tiles));
        Self { value, is_inverse: false, tiles, large_tiles, run }
    }

    /// Adds to `terms` what `term` brings to the run of `op`.
    fn gather(term: Term, op: Op, is_inverse: bool, terms: &mut ArrayVec<Self, TILES>, parts: &mut Parts) {
        match term.node() {
            Node::Binary(left, inner, right) if inner.rank() == op.rank() => {
                Self::gather(left, op, is_inverse, terms, parts);
                Self::gather(right, op, is_inverse ^ !inner.commutes(), terms, parts);
            }
            _ => terms.push(Self { is_inverse, ..Self::of(term, parts) }),
        }
    }

    #[inline(always)]
    fn marks(self, role: Role, tell: &mut impl FnMut(usize, f32)) {
        let mut tell =
            |mark: Mark, amount| tell(CUES.len() + role as usize * MARKS.len() + mark as usize, amount);
        tell(Mark::Count, 1.0);
        tell(Mark::Size, size(self.value));
        tell(Mark::Tiles, f32::from(self.tiles) / 3.0);
        for (mark, applies) in [
            (Mark::One, self.value == 1),
            (Mark::Two, self.value == 2),
            (Mark::Small, self.value <= 10),
            (Mark::Fives, self.value % 5 == 0),
            (Mark::Tens, self.value % 10 == 0),
            (Mark::Quarters, self.value % 25 == 0),
            (Mark::Hundreds, self.value % 100 == 0),
            (Mark::Made, self.run.is_some()),
            (Mark::HasLarge, self.large_tiles > 0),
            (Mark::Large, self.large_tiles > 0 && self.run.is_none()),
        ] {
            if applies {
                tell(mark, 1.0);
            }
        }
    }
}

/// A number's length in digits, roughly. Like every amount it is near 1, which suits the fit.
#[inline(always)]
fn size(value: i64) -> f32 {
    doublings(value.abs() as f64) as f32 / 4.0
}

impl Run<'_> {
    fn terms(&self) -> &[Part] {
        self.own.run.map_or(&[], |(_, start, end)| &self.parts[start.into()..end.into()])
    }

    /// Visits this, if it is a run, and each run inside it.
    fn visit(self, visit: &mut impl FnMut(&Run)) {
        if self.own.run.is_some() {
            visit(&self);
        }
        for (place, &own) in self.terms().iter().enumerate() {
            let is_main = self.is_main && place == 0;
            Self { outer: Some(self.own), own, depth: self.depth + 1, is_main, ..self }.visit(visit);
        }
    }

    /// Tells the place of each cue that the run has, with how much of it.
    #[inline(always)]
    pub fn cues(&self, mut tell: impl FnMut(usize, f32)) {
        use Cue::*;
        let Self { round, whole, own, .. } = *self;
        let is_sum = |part: Part| matches!(part.run, Some((Family::Sum, ..)));
        let (terms, value, miss) = (self.terms(), own.value, (own.value - round.target).abs());
        let (lead, rest) = (terms[0].value, &terms[1..]);

        let [first, direct, inverse] = if is_sum(own) {
            [Role::FirstAddend, Role::Addend, Role::Subtrahend]
        } else {
            [Role::FirstFactor, Role::Factor, Role::Divisor]
        };
        own.marks(Role::Result, &mut tell);
        terms[0].marks(first, &mut tell);
        rest.iter().for_each(|term| term.marks(if term.is_inverse { inverse } else { direct }, &mut tell));

        let mut tell = |cue: Cue, amount: f32| tell(cue as usize, amount);
        let places =
            if is_sum(own) { [LastSum, MainSum, SideSum] } else { [LastProduct, MainProduct, SideProduct] };
        tell(places[usize::from(self.depth > 0) + usize::from(!self.is_main)], 1.0);
        tell(Depth, f32::from(self.depth) / 2.0);
        if let Some(outer) = self.outer {
            tell(Distance, size(miss));
            tell(PastTarget, (value > round.target).into());
            tell(FactorOfTarget, (value > 1 && round.target % value == 0).into());
            if own.is_inverse {
                tell(if is_sum(outer) { Subtracted } else { Divisor }, 1.0);
            } else if !is_sum(outer) {
                tell(Cofactor, size(outer.value / value));
                tell(QuarterCofactor, (outer.value % (25 * value) == 0).into());
                tell(TenCofactor, (outer.value == 10 * value).into());
            }
        }
        if is_sum(own) {
            tell(Adjustment, size(value - lead));
            tell(Downward, (value < lead).into());
            tell(Mixed, (!rest[0].is_inverse && rest[rest.len() - 1].is_inverse).into());
            tell(Waste, size(rest.iter().map(|term| term.value).sum::<i64>() - (value - lead).abs()));
        } else {
            tell(Miss, size(8 * miss / lead));
            tell(NextMultiple, (miss < lead).into());
            tell(NearestMultiple, (2 * miss <= lead).into());
            tell(Near, (miss <= 10).into());
            tell(TopTile, (lead == round.largest_tile).into());
        }
        tell(Spare, (f32::from(whole.tiles) - round.fewest as f32) / 2.0);
        tell(Length, f32::from(whole.tiles) / 3.0);
        tell(LargeUsed, f32::from(whole.large_tiles) / 2.0);
        tell(EndsOnSum, is_sum(whole).into());
        tell(LargeGiven, round.large_tiles as f32 / 2.0);
        tell(TargetSize, size(round.target));
    }
}
