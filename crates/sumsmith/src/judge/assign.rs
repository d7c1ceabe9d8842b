//! Which tile each written number stands for.
//!
//! `44` may be a given number, a result or two digits, and equal tiles stand in different places. The first tile
//! that fits nearly always does. Where it breaks a rule on the numbers, a search looks for choices that break none.
//! Every choice has the same value, so this never changes what an answer makes.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::reason::{Finding, Reason};
use super::working::{Act, Choice, Leaf, Line, Place, Start, Takes, Working};
use crate::math::{Number, Numeral, Unary};
use crate::rules::{Extra, MAX_NUMBERS, Order, Use};

/// How many choices each pass of the search may try, which takes a few milliseconds.
const BUDGET: usize = 100_000;
/// The most written numbers that the search takes on, which bounds its depth.
const MOST_LEAVES: usize = 8 * MAX_NUMBERS;

/// Some of the tiles at the start, with a bit for each.
type Set = u32;

/// A choice for each number in the first `count` lines.
#[inline]
pub(super) fn assign<'a>(
    working: &'a Working,
    count: usize,
    start: &Start,
) -> Result<Cow<'a, [Choice]>, Box<Finding>> {
    let lines = &working.lines[..count];
    let Err(refusal) = check(working, lines, start) else { return Ok(Cow::Borrowed(&working.choices)) };
    let rules = start.rules;
    // Without decimals, taking tiles before digits never leaves a later number short.
    let is_certain = matches!(refusal.reason, Reason::NotToHand { .. } | Reason::LeftOut { .. });
    if is_certain && !rules.extras.contains(Extra::Decimal) {
        return Err(refusal);
    }
    let leaves = lines.last().map_or(0, |line| line.leaves.end);
    let mut is_settled = false;
    for pass in [Pass::Nested, Pass::Legal, Pass::Any].into_iter().filter(|_| leaves <= MOST_LEAVES) {
        let choices = working.choices[..leaves].to_vec();
        let (is_used, agenda) = (vec![false; count], Vec::new());
        let mut search = Search { working, lines, start, pass, choices, is_used, agenda, budget: BUDGET };
        if search.next_tree(0) {
            return Ok(Cow::Owned(search.choices));
        }
        is_settled = search.budget > 0;
    }
    Err(if is_settled || is_certain { refusal } else { Reason::TooAmbiguous.into() })
}

/// Whether the first choices keep every rule on the numbers.
#[inline]
fn check(working: &Working, lines: &[Line], start: &Start) -> Result<(), Box<Finding>> {
    let (mut sets, mut used, mut disorder) = (SmallVec::<[Set; 8]>::new(), 0, None);
    for line in lines {
        let mut set = 0;
        for leaf in line.leaves.clone() {
            let takes = &working.choices[leaf].takes;
            if takes.is_empty() {
                let earlier = &lines[..sets.len()];
                return Err(not_to_hand(&working.leaves[leaf], earlier, used | set, start)
                    .at(place_of(working, leaf)));
            }
            for &tile in takes {
                let next = tile.checked_sub(start.tiles.len()).map_or_else(|| 1 << tile, |line| sets[line]);
                disorder = disorder.or((!is_in_order(set, next, start)).then_some(leaf));
                set |= next;
            }
        }
        used |= set;
        sets.push(set);
    }
    if let Some(&answer) = sets.last().filter(|_| start.is_finished) {
        let unused = (0..start.tiles.len()).find(|tile| used >> tile & 1 == 0);
        if start.rules.usage == Use::All && answer.count_ones() as usize != start.tiles.len() {
            let given = unused.map(|tile| start.tiles[tile].value.clone());
            let result = || lines.iter().zip(&sets).rfind(|&(_, set)| set & answer == 0)?.0.result.clone();
            let number = given.or_else(result).unwrap_or(Number::ZERO);
            return Err(Reason::LeftOut { number, is_result: unused.is_none() }.into());
        }
        shortfall(answer, start).map_or(Ok(()), Err)?;
    }
    disorder.map_or(Ok(()), |leaf| Err(Reason::OutOfOrder.at(place_of(working, leaf))))
}

/// What is wrong with an answer that is made of these tiles. Steps that do not lead to it count for nothing.
#[inline]
fn shortfall(answer: Set, start: &Start) -> Option<Reason> {
    let (used, sizes) = (answer.count_ones() as usize, start.rules.sizes(start.tiles.len()));
    let tiles = start.tiles.iter().enumerate().filter(move |(tile, _)| answer >> tile & 1 == 1);
    match start.rules.must.missing_from(tiles.map(|(_, tile)| tile.value.clone())) {
        Some(number) => Some(Reason::MustUse(number)),
        None if used < *sizes.start() => Some(Reason::TooFew { used, least: *sizes.start() }),
        None => (used > *sizes.end()).then(|| Reason::TooMany { used, most: *sizes.end() }),
    }
}

/// Whether the tiles of `right` may be written just after those of `left`. Where all must be used, none can be skipped.
#[inline]
fn is_in_order(left: Set, right: Set, start: &Start) -> bool {
    if start.rules.order == Order::Any || left == 0 || right == 0 {
        return true;
    }
    let (after_left, first_of_right) = (Set::BITS - left.leading_zeros(), right.trailing_zeros());
    if start.rules.usage == Use::All { after_left == first_of_right } else { after_left <= first_of_right }
}

fn place_of(working: &Working, leaf: usize) -> Place {
    let item = working.items.iter().find(|item| matches!(item.act, Act::Leaf(index) if index == leaf));
    item.map_or(0..0, |item| item.place.clone())
}

/// Names the number, or the digit of it that has run out.
fn not_to_hand(leaf: &Leaf, earlier: &[Line], used: Set, start: &Start) -> Reason {
    let count_given = |number: &Number, except: Set| {
        start
            .tiles
            .iter()
            .enumerate()
            .filter(|(index, tile)| except >> index & 1 == 0 && tile.value == *number)
            .count()
    };
    let number = if leaf.may_negate { -leaf.value.clone() } else { leaf.value.clone() };
    let count =
        count_given(&number, 0) + earlier.iter().filter(|line| line.result.as_ref() == Some(&number)).count();
    let digits = leaf.numerals.iter().flatten().last().into_iter().flat_map(|numeral| numeral.digits());
    let digits: Vec<Number> = digits.map(|digit| i64::from(digit).into()).collect();
    let is_short =
        |digit: &&Number| count_given(digit, used) < digits.iter().filter(|other| other == digit).count();
    match digits.iter().find(is_short).filter(|digit| count == 0 && count_given(digit, 0) > 0) {
        Some(digit) => Reason::NotToHand { number: digit.clone(), count: count_given(digit, 0) },
        None => Reason::NotToHand { number, count },
    }
}

/// Which choices a search tries. Each pass tries all that the one before it does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Those of steps that are listed as an expression is worked out: only the latest result, and the last of equal tiles.
    Nested,
    /// All that the rules allow.
    Legal,
    /// Also those that are illegal steps, which is a better verdict than wrong numbers.
    Any,
}

/// Works back from the last line and from right to left, putting in place of a result the numbers of its line.
/// So the given numbers of each tree of lines are met in the reverse of their order in the expression.
struct Search<'a> {
    working: &'a Working,
    lines: &'a [Line],
    start: &'a Start<'a>,
    pass: Pass,
    choices: Vec<Choice>,
    /// For each line, whether it is in a tree yet.
    is_used: Vec<bool>,
    /// The leaves of this tree that have no choice yet, each with its line.
    agenda: Vec<(usize, usize)>,
    budget: usize,
}

/// The tiles that are taken: in all, and by the tree in hand.
#[derive(Clone, Copy)]
struct Taken {
    all: Set,
    tree: Set,
    is_answer: bool,
}

impl Search<'_> {
    /// Starts on the latest line whose result is not used, if there is one.
    fn next_tree(&mut self, all: Set) -> bool {
        let Some(line) = self.is_used.iter().rposition(|is_used| !is_used) else { return true };
        let is_answer = self.start.is_finished && line + 1 == self.lines.len();
        self.expand(line, Taken { all, tree: 0, is_answer })
    }

    fn expand(&mut self, line: usize, taken: Taken) -> bool {
        let length = self.agenda.len();
        self.agenda.extend(self.lines[line].leaves.clone().map(|leaf| (leaf, line)));
        self.is_used[line] = true;
        let is_found = self.next_leaf(taken);
        self.is_used[line] = false;
        self.agenda.truncate(length);
        is_found
    }

    fn next_leaf(&mut self, taken: Taken) -> bool {
        let Some((leaf, line)) = self.agenda.pop() else {
            return !(taken.is_answer && shortfall(taken.tree, self.start).is_some())
                && self.next_tree(taken.all);
        };
        let is_found = self.choose(leaf, line, taken);
        self.agenda.push((leaf, line));
        is_found
    }

    fn choose(&mut self, index: usize, line: usize, taken: Taken) -> bool {
        let (leaf, rules) = (&self.working.leaves[index], self.start.rules);
        let pin = self.working.choices[index].takes.first().filter(|_| leaf.is_pinned).copied();
        let allows_any = self.pass == Pass::Any;
        let size = -leaf.value.clone();
        let may_negate = leaf.may_negate && (allows_any || rules.unary_step(Unary::Negate, &size).is_ok());
        for (value, is_negated) in [(&leaf.value, false), (&size, true)] {
            if is_negated && !may_negate {
                break;
            }
            let first_result = self.start.tiles.len();
            let results = (0..line).rev().filter(|&earlier| !self.is_used[earlier]);
            let results = results.take(if self.pass == Pass::Nested { 1 } else { line });
            let results = results.filter(|&earlier| self.lines[earlier].result.as_ref() == Some(value));
            let mut tiles: SmallVec<[usize; 8]> = results.map(|earlier| first_result + earlier).collect();
            tiles.extend(self.candidates(value, false, taken));
            for tile in tiles.into_iter().filter(|&tile| pin.is_none_or(|pin| pin == tile)) {
                self.choices[index] = Choice { takes: Takes::from_slice(&[tile]), numeral: None, is_negated };
                let is_found = self.spend()
                    && match tile.checked_sub(first_result) {
                        Some(earlier) => self.expand(earlier, taken),
                        None => self.next_leaf(taken.with(tile)),
                    };
                if is_found {
                    return true;
                }
            }
        }
        let numerals = leaf.numerals.into_iter().flatten().filter(|_| pin.is_none());
        numerals.filter(|&numeral| allows_any || rules.numeral(numeral).is_ok()).any(|numeral| {
            let takes = Takes::from_elem(0, numeral.digits().len());
            self.choices[index] = Choice { takes, numeral: Some(numeral), is_negated: leaf.may_negate };
            self.choose_digits(index, numeral, numeral.digits().len(), taken)
        })
    }

    /// Finds tiles for the first `count` digits of a numeral.
    fn choose_digits(&mut self, leaf: usize, numeral: Numeral, count: usize, taken: Taken) -> bool {
        let Some(digit) = numeral.digits().take(count).last() else { return self.next_leaf(taken) };
        self.candidates(&i64::from(digit).into(), true, taken).into_iter().any(|tile| {
            self.choices[leaf].takes[count - 1] = tile;
            self.spend() && self.choose_digits(leaf, numeral, count - 1, taken.with(tile))
        })
    }

    /// The tiles from the start that are worth trying for a value, the last first.
    fn candidates(&self, value: &Number, is_digit: bool, taken: Taken) -> SmallVec<[usize; 8]> {
        let (start, mut found) = (self.start, SmallVec::<[usize; 8]>::new());
        let ends_answer = taken.is_answer && taken.tree == 0 && start.rules.usage == Use::All;
        let minds_place =
            start.rules.order == Order::Given && (self.pass != Pass::Nested || !start.is_finished);
        for (index, tile) in start.tiles.iter().enumerate().rev() {
            let fits = taken.all >> index & 1 == 0
                && tile.value == *value
                && (tile.is_given || !is_digit)
                && is_in_order(1 << index, taken.tree, start)
                && !(ends_answer && start.rules.order == Order::Given && index + 1 < start.tiles.len());
            let is_special = |index| start.last == Some(index);
            let is_like =
                |&other: &usize| start.tiles[other] == *tile && !is_special(other) && !is_special(index);
            if fits && (minds_place || !found.iter().any(is_like)) {
                found.push(index);
            }
        }
        found
    }

    fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }
}

impl Taken {
    fn with(self, tile: usize) -> Self {
        Self { all: self.all | 1 << tile, tree: self.tree | 1 << tile, ..self }
    }
}
