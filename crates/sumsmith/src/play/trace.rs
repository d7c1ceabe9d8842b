//! A search as a learner might make it, wrong turns and all, for training text.

use std::num::NonZeroUsize;
use std::ops::Range;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::action::{Action, Line};
use super::position::Position;
use crate::base::{Random, word_enum};
use crate::limits::Stop;
use crate::math::{Expression, Number};
use crate::rules::{Puzzle, Use};
use crate::search::Solver;

/// The most events in one trace.
pub const MAX_EVENTS: usize = 100_000;

word_enum! {
    /// The order in which a trace tries positions.
    #[derive(Default)]
    #[non_exhaustive]
    Strategy as "strategy" {
        /// Follows a move to its end before it tries the next.
        #[default]
        Depth = "depth",
        /// Tries the moves of every position kept, then keeps the most promising.
        Breadth = "breadth",
    }
}

word_enum! {
    /// Which moves look promising.
    #[derive(Default)]
    #[non_exhaustive]
    Heuristic as "heuristic" {
        /// Those after which adding and subtracting the tiles comes near the target.
        #[default]
        Sum = "sum",
        /// Those that make nearly a factor or a multiple of the target.
        Factor = "factor",
        /// All alike.
        Random = "random",
    }
}

/// How to search. The same options give the same trace on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceOptions {
    /// The order of positions.
    pub strategy: Strategy,
    /// The order of moves.
    pub heuristic: Heuristic,
    /// How many moves are tried from a position, and how many positions a breadth-first search keeps.
    pub width: NonZeroUsize,
    /// The search gives up after this many events, or [`MAX_EVENTS`].
    pub max_events: usize,
    /// Shakes the order of moves.
    pub seed: u64,
}

impl Default for TraceOptions {
    fn default() -> Self {
        let (strategy, heuristic) = Default::default();
        Self { strategy, heuristic, width: const { NonZeroUsize::new(8).unwrap() }, max_events: 200, seed: 0 }
    }
}

/// One move that a search tried.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The numbers that it started from.
    pub from: &'a [Number],
    /// The move.
    pub line: &'a Line,
    /// The numbers that it left.
    pub left: &'a [Number],
    /// Whether it starts somewhere else than the last event ended.
    pub is_jump: bool,
}

/// A seeded search of one puzzle. It proves nothing: one that is not solved has only given up.
///
/// ```
/// use sumsmith::{Game, Puzzle, Trace, TraceOptions};
///
/// let trace = Trace::new(Puzzle::new(&[2, 4, 8, 10], 24, Game::TwentyFour.rules())?, TraceOptions::default());
/// assert_eq!(trace.events().last().unwrap().left, [24.into()]);
/// # Ok::<(), sumsmith::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace {
    start: Position,
    /// The tiles of each position reached, end to end. An event has the places of its two.
    numbers: Vec<Number>,
    events: Vec<(Range<usize>, Line, Range<usize>)>,
    solution: Option<Expression>,
}

impl Trace {
    /// Searches until the target is made, no move is left to try, or the events run out.
    pub fn new(puzzle: Puzzle, options: TraceOptions) -> Self {
        // Each puzzle has its own stream, so a file's rows are not all shaken alike.
        let stream = puzzle.numbers().iter().map(mark).fold(0, u64::wrapping_add);
        let trace = Self {
            start: Position::new(puzzle),
            numbers: Vec::with_capacity(64),
            events: Vec::with_capacity(16),
            solution: None,
        };
        let mut search =
            Search { trace, options, random: Random::new(options.seed, stream), seen: HashSet::new() };
        let start = search.reach(search.trace.start.clone(), 0.0);
        match options.strategy {
            Strategy::Depth => search.depth_first(start),
            Strategy::Breadth => search.breadth_first(start),
        }
        search.trace
    }

    /// If the search gave up on a puzzle that has a solution, goes back to the start and adds the easiest one.
    pub fn finish(&mut self, solver: &mut Solver) -> Result<(), Stop> {
        let way = if self.solution.is_none() { solver.way_on(&self.start)? } else { None };
        let text: Vec<_> = way.iter().flatten().map(Line::to_string).collect();
        let mut from = 0..self.start.tiles().len();
        for (position, line) in self.start.follow(&text.join("\n")).moves {
            let left = self.note(&position);
            self.events.push((std::mem::replace(&mut from, left.clone()), line, left));
        }
        Ok(())
    }

    /// Keeps a position's tiles, and gives their place.
    fn note(&mut self, position: &Position) -> Range<usize> {
        let first = self.numbers.len();
        self.numbers.extend(position.tiles().iter().map(|tile| tile.value().clone()));
        self.solution = position.solution().map(|tile| tile.expression());
        first..self.numbers.len()
    }

    /// The puzzle searched.
    pub fn puzzle(&self) -> &Puzzle {
        self.start.puzzle()
    }

    /// The solution that it ended on, if it found one.
    pub fn solution(&self) -> Option<&Expression> {
        self.solution.as_ref()
    }

    /// The moves tried, in order. Each starts from the puzzle, or from what an earlier one left.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_>> {
        self.events.iter().map(|(from, line, left)| Event {
            from: &self.numbers[from.clone()],
            line,
            left: &self.numbers[left.clone()],
            is_jump: from.end != left.start,
        })
    }
}

/// A position that the search has come to.
struct Visit {
    position: Position,
    numbers: Range<usize>,
    /// Lower is more promising.
    doubt: f64,
}

type Choices = SmallVec<[(f64, Action); 8]>;

struct Search {
    trace: Trace,
    options: TraceOptions,
    random: Random,
    /// The positions reached, each as the sum of its tiles' [`mark`]s. A clash only leaves a move untried.
    seen: HashSet<u64>,
}

impl Search {
    fn is_over(&self) -> bool {
        self.trace.solution.is_some() || self.trace.events.len() >= self.options.max_events.min(MAX_EVENTS)
    }

    fn depth_first(&mut self, start: Visit) {
        let mut path = vec![(self.choices(&start.position), start)];
        while let Some((choices, visit)) = path.last_mut().filter(|_| !self.is_over()) {
            match choices.pop() {
                Some(choice) => {
                    let next = self.follow(visit, choice);
                    path.push((self.choices(&next.position), next));
                }
                None => drop(path.pop()),
            }
        }
    }

    fn breadth_first(&mut self, start: Visit) {
        let mut kept = vec![start];
        while !kept.is_empty() {
            for visit in std::mem::take(&mut kept) {
                for choice in self.choices(&visit.position).into_iter().rev() {
                    if self.is_over() {
                        return;
                    }
                    kept.push(self.follow(&visit, choice));
                }
            }
            kept.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
            kept.truncate(self.options.width.get());
        }
    }

    /// The moves to try, the most promising last.
    fn choices(&mut self, position: &Position) -> Choices {
        let rules = position.puzzle().rules();
        // Anyone sees at a glance whether a last step makes the target, so only the nearest is written down.
        let is_last_step = position.tiles().len() == 2 && rules.unary_ops().next().is_none();
        let (width, mut choices) = (if is_last_step { 1 } else { self.options.width.get() }, Choices::new());
        position.for_each_result(|action, result| {
            let Some(doubt) = self.doubt(position, action, result, is_last_step) else { return };
            let place = choices.partition_point(|&(other, _)| other <= doubt);
            if place < width && (is_last_step || !self.has_seen(position, action, result)) {
                choices.truncate(width - 1);
                choices.insert(place, (doubt, action));
            }
        });
        choices.reverse();
        choices
    }

    fn has_seen(&self, position: &Position, action: Action, result: &Number) -> bool {
        let others = position.tiles_besides(action).map(|tile| mark(tile.value()));
        self.seen.contains(&others.fold(mark(result), u64::wrapping_add))
    }

    /// How unpromising a move looks. One that changes nothing, as `sqrt(1)`, is not worth a look.
    fn doubt(
        &mut self,
        position: &Position,
        action: Action,
        result: &Number,
        is_last_step: bool,
    ) -> Option<f64> {
        let (target, (first, second)) = (position.puzzle().target(), action.slots());
        if first == second && position.tile(first)?.value() == result {
            return None;
        }
        let must_use_all = position.puzzle().rules().usage == Use::All;
        let others = position.tiles_besides(action);
        if result == target && (!must_use_all || others.clone().next().is_none()) {
            return Some(0.0);
        }
        let (made, target) = (result.to_f64(), target.to_f64());
        let miss = match self.options.heuristic {
            _ if is_last_step => return Some(1.0 + (made - target).abs()),
            Heuristic::Sum => others.fold((made - target).abs(), |miss, tile| {
                let nearer = (miss - tile.value().to_f64().abs()).abs();
                if must_use_all { nearer } else { nearer.min(miss) }
            }),
            Heuristic::Factor => {
                let (low, high) = (made.abs().min(target.abs()).max(1.0), made.abs().max(target.abs()));
                (high - libm::round(high / low) * low).abs() / low * 8.0
            }
            Heuristic::Random => 0.0,
        };
        // People leave fractions and negatives for last. The shake is up to a doubling, so a seed reorders
        // moves that look about as good.
        let awkwardness = if result.is_whole() && !result.is_negative() { 1.0 } else { 4.0 };
        Some((1.0 + miss) * awkwardness * (1.0 + self.random.below(1024) as f64 / 1024.0))
    }

    fn follow(&mut self, from: &Visit, (doubt, action): (f64, Action)) -> Visit {
        let (position, line) = from.position.play(action).expect("the move was listed as legal");
        let next = self.reach(position, doubt);
        self.trace.events.push((from.numbers.clone(), line, next.numbers.clone()));
        next
    }

    fn reach(&mut self, position: Position, doubt: f64) -> Visit {
        if position.tiles().len() > 1 || !position.puzzle().rules().extras.is_empty() {
            self.seen
                .insert(position.tiles().iter().map(|tile| mark(tile.value())).fold(0, u64::wrapping_add));
        }
        Visit { numbers: self.trace.note(&position), position, doubt }
    }
}

/// A number as a word with its bits well mixed, so that sums of different ones seldom agree.
fn mark(number: &Number) -> u64 {
    let bits = number.to_f64().to_bits();
    let mixed = (bits ^ bits >> 32).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 29
}
