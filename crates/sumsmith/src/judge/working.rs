//! Working as it has been read: steps in postfix order, and the tiles that their numbers stand for.

use std::ops::Range;

use smallvec::SmallVec;

use super::reason::Finding;
use crate::math::{Number, Numeral, Op, Unary};
use crate::rules::{Extra, MAX_NUMBERS, Rules};

/// Some bytes of the answer.
pub(super) type Place = Range<usize>;

/// A number to hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Held {
    pub value: Number,
    /// Only given digits can be written together.
    pub is_given: bool,
}

/// The tiles that one operand stands for: one, or a numeral's digits in order. The tiles at the start are
/// numbered from 0, and each result takes the next number.
pub(crate) type Takes = SmallVec<[usize; 2]>;

/// What working starts from.
pub(super) struct Start<'a> {
    pub rules: &'a Rules,
    pub tiles: &'a [Held],
    /// The tile that a first step such as `+ 10` goes on from.
    pub last: Option<usize>,
    /// Whether the last step is meant to be the answer.
    pub is_finished: bool,
}

impl Start<'_> {
    #[inline]
    pub fn allows(&self, extra: Extra) -> bool {
        self.rules.extras.contains(extra)
    }
}

/// A written number.
pub(super) struct Leaf {
    pub value: Number,
    /// Whether its minus sign may be an operation, as well as part of a tile.
    pub may_negate: bool,
    /// The numerals that it may be: `0.4` has two, with its 0 and without.
    pub numerals: [Option<Numeral>; 2],
    /// Whether it can only be the tile that it was first matched with, as the result that a step goes on from is.
    pub is_pinned: bool,
}

/// What a written number stands for.
#[derive(Clone, Default)]
pub(super) struct Choice {
    /// It is empty if the number is not to hand.
    pub takes: Takes,
    pub numeral: Option<Numeral>,
    pub is_negated: bool,
}

pub(super) enum Act {
    /// The leaf at this index.
    Leaf(usize),
    Binary(Op),
    Unary(Unary),
    /// What the step is said to make, if that has a value.
    Equals(Option<Number>),
}

pub(super) struct Item {
    pub act: Act,
    pub place: Place,
}

/// An expression, and what it is said to equal.
pub(super) struct Line {
    pub items: Range<usize>,
    pub leaves: Range<usize>,
    /// The tile that it leaves to later steps: the result as written, true or not.
    pub result: Option<Number>,
    pub place: Place,
}

#[derive(Default)]
pub(super) struct Working {
    pub lines: SmallVec<[Line; 1]>,
    pub items: Vec<Item>,
    pub leaves: Vec<Leaf>,
    /// For each leaf, the first tile that fitted it.
    pub choices: Vec<Choice>,
    /// Why the text cannot be read past these lines.
    pub flaw: Option<Box<Finding>>,
    /// Whether there is more to it than one expression, with or without `= value`.
    pub is_elaborate: bool,
    /// Where brackets would have to be, for it to be worked from left to right.
    pub lacks: SmallVec<[Place; 2]>,
}

impl Working {
    pub fn items_of(&self, line: &Line) -> &[Item] {
        &self.items[line.items.clone()]
    }

    /// Whether anything is done besides changing a sign.
    pub fn has_operation(&self) -> bool {
        let operates = |act: &Act| !matches!(act, Act::Leaf(_) | Act::Equals(_) | Act::Unary(Unary::Negate));
        self.items.iter().any(|item| operates(&item.act))
    }

    /// What an expression makes, whatever the rules and the tiles. One with far more numbers than any puzzle
    /// is not worked out, since its values could grow without bound.
    pub fn value_of(&self, items: &[Item]) -> Option<Number> {
        let (mut stack, mut leaves) = (SmallVec::<[Number; 8]>::new(), 0..2 * MAX_NUMBERS);
        for item in items {
            let value = match item.act {
                Act::Leaf(leaf) => leaves.next().map(|_| self.leaves[leaf].value.clone())?,
                Act::Binary(op) => stack.pop().and_then(|right| stack.pop()?.apply(op, &right))?,

                Act::Unary(op) => stack.pop()?.unary(op, None).ok()?,
                Act::Equals(_) => break,
            };
            stack.push(value);
        }
        stack.pop()
    }
}
