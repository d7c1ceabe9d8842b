//! An answer as a tree of operations, and its two printed forms.

use std::fmt;

use smallvec::SmallVec;

use crate::number::{Number, write_integer};
use crate::op::{Family, Op};
use crate::puzzle::MAX_MAGNITUDE;

/// A legal way to combine some given numbers.
///
/// It prints in ASCII with no needless brackets, and its [steps](Self::steps) are those of that text
/// read left to right with the usual precedence.
#[derive(PartialEq, Eq, Hash)]
pub struct Expression {
    /// In postfix order, so each operand is a slice that ends just before the next.
    tokens: SmallVec<[Token; 11]>,
}

/// A given number, or above [`MAX_MAGNITUDE`] an operation with the number of tokens in its right operand.
/// One word a token keeps an expression small enough to move cheaply.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Token(i64);

impl Token {
    const OPERATION: i64 = 1 << 62;

    #[inline(always)]
    fn apply(op: Op, right: usize) -> Self {
        Self(Self::OPERATION | (right as i64) << 2 | op as i64)
    }

    #[inline(always)]
    fn operation(self) -> Option<(Op, usize)> {
        (self.0 > MAX_MAGNITUDE).then(|| (Op::from_bits(self.0), (self.0 >> 2) as u8 as usize))
    }
}

/// One line of working: `left op right = result`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The first operand.
    pub left: Number,
    /// The operation.
    pub op: Op,
    /// The second operand.
    pub right: Number,
    /// What the step makes.
    pub result: Number,
}

/// Part of an expression, taken apart at its last operation.
enum Tree<'a> {
    Given(i64),
    Apply(&'a [Token], Op, &'a [Token]),
}

#[inline]
fn tree(tokens: &[Token]) -> Tree<'_> {
    let (last, operands) = tokens.split_last().expect("an expression has a number");
    let Some((op, right)) = last.operation() else { return Tree::Given(last.0) };
    let (left, right) = operands.split_at(operands.len() - right);
    Tree::Apply(left, op, right)
}

impl Clone for Expression {
    #[inline]
    fn clone(&self) -> Self {
        Self { tokens: SmallVec::from_slice(&self.tokens) }
    }
}

impl Expression {
    /// An expression with nothing in it yet. Push both operands, then [`apply`](Self::apply).
    pub(crate) fn empty() -> Self {
        Self { tokens: SmallVec::new() }
    }

    pub(crate) fn given(number: i64) -> Self {
        let mut expression = Self::empty();
        expression.push(number);
        expression
    }

    #[inline]
    pub(crate) fn push(&mut self, number: i64) {
        self.tokens.push(Token(number));
    }

    /// Where the next operand pushed will start.
    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.tokens.len()
    }

    /// Joins the last two operands, the second of which starts at `right_start`.
    #[inline]
    pub(crate) fn apply(&mut self, op: Op, right_start: usize) {
        // `a + (b - c)` becomes `a + b - c`, and `a * (b / c)` becomes `a * b / c`. Both are legal
        // wherever the bracketed form is.
        let mut end = self.tokens.len();
        while let Some((inner, right)) = self.tokens[end - 1].operation()
            && !op.is_inverse()
            && inner.family() == op.family()
        {
            end -= right + 1;
        }
        let token = Token::apply(op, end - right_start);
        if end == self.tokens.len() { self.tokens.push(token) } else { self.tokens.insert(end, token) }
    }

    /// `self op right`
    pub(crate) fn join(mut self, op: Op, right: &Self) -> Self {
        let right_start = self.end();
        self.tokens.extend_from_slice(&right.tokens);
        self.apply(op, right_start);
        self
    }

    /// The last operation with its operands, unless this is a lone number.
    pub(crate) fn split(&self) -> Option<(Self, Op, Self)> {
        let Tree::Apply(left, op, right) = tree(&self.tokens) else { return None };
        Some((Self { tokens: left.into() }, op, Self { tokens: right.into() }))
    }

    /// Rebuilds the expression, with `given` in place of each number and `join` of each operation.
    pub(crate) fn fold<T>(
        &self,
        given: &mut impl FnMut(i64) -> T,
        join: &mut impl FnMut(T, Op, T) -> T,
    ) -> T {
        fn fold<T>(
            tokens: &[Token],
            given: &mut impl FnMut(i64) -> T,
            join: &mut impl FnMut(T, Op, T) -> T,
        ) -> T {
            match tree(tokens) {
                Tree::Given(number) => given(number),
                Tree::Apply(left, op, right) => {
                    let (left, right) = (fold(left, given, join), fold(right, given, join));
                    join(left, op, right)
                }
            }
        }
        fold(&self.tokens, given, join)
    }

    /// How many of the given numbers it uses.
    pub fn used(&self) -> usize {
        self.tokens.len().div_ceil(2)
    }

    /// What it makes.
    pub fn value(&self) -> Number {
        self.for_each_step(|_| {})
    }

    /// The working, in order. A lone number has none.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        self.for_each_step(|step| steps.push(step.clone()));
        steps
    }

    /// Visits the working in order, and returns the value.
    pub fn for_each_step(&self, mut visit: impl FnMut(&Step)) -> Number {
        self.fold(&mut Number::from, &mut |left, op, right| {
            let result = left.apply(op, &right).expect("a legal expression does not divide by 0");
            let step = Step { left, op, right, result };
            visit(&step);
            step.result
        })
    }

    /// Appends the expression to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        write_tree(&self.tokens, true, text);
    }
}

/// `leading` says that no operation stands just before, so a negative number needs no brackets.
fn write_tree(tokens: &[Token], leading: bool, text: &mut String) {
    let family = |tokens| match tree(tokens) {
        Tree::Given(_) => None,
        Tree::Apply(_, op, _) => Some(op.family()),
    };
    match tree(tokens) {
        Tree::Given(number) => bracket(number < 0 && !leading, text, |text| write_integer(number, text)),
        Tree::Apply(left, op, right) => {
            let weaker = family(left).is_some_and(|inner| inner < op.family());
            bracket(weaker, text, |text| write_tree(left, leading || weaker, text));
            write_op(op, text);
            let no_stronger = family(right).is_some_and(|inner| inner <= op.family());
            bracket(no_stronger, text, |text| write_tree(right, no_stronger, text));
        }
    }
}

#[inline(always)]
fn bracket(needed: bool, text: &mut String, inside: impl FnOnce(&mut String)) {
    if needed {
        text.push('(');
    }
    inside(text);
    if needed {
        text.push(')');
    }
}

#[inline(always)]
fn write_op(op: Op, text: &mut String) {
    text.push_str(&" +  -  *  / "[3 * op as usize..][..3]);
}

impl Step {
    /// Appends the step to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        let is_product = self.op.family() == Family::Product;
        bracket(is_product && !self.left.is_whole(), text, |text| self.left.write(text));
        write_op(self.op, text);
        let unclear = is_product && !self.right.is_whole() || self.right.is_negative();
        bracket(unclear, text, |text| self.right.write(text));
        text.push_str(" = ");
        self.result.write(text);
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
