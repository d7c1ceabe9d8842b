//! An answer as a tree of operations.

use std::ops::Range;

use smallvec::SmallVec;

use super::number::{MAX_MAGNITUDE, Number};
use super::numeral::Numeral;
use super::op::{Op, Rank, Unary};
use super::step::{Move, Operand, Step};

/// A legal way to combine some given numbers.
///
/// It prints in ASCII with no needless brackets, and its [steps](Self::steps) are those of that text
/// read left to right with the usual precedence. [`root`](Self::root) walks it:
///
/// ```
/// use sumsmith::{Game, Node, Op, Puzzle, Solver};
///
/// let answer = Solver::default().solve(&Puzzle::new(&[8, 3, 8, 3], 24, Game::TwentyFour.rules())?);
/// let Node::Binary(_, Op::Div, divisor) = answer.expression().unwrap().root().node() else { panic!() };
/// assert_eq!((divisor.to_string(), divisor.value().to_string()), ("3 - 8 / 3".into(), "1/3".into()));
/// # Ok::<(), sumsmith::PuzzleError>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Expression {
    /// In postfix order, so each operand is a slice that ends just before the next.
    tokens: SmallVec<[Token; 11]>,
    /// The leaves that do not fit a token, from left to right. Most expressions have none.
    long_leaves: Vec<Operand>,
}

/// One word a token keeps an expression small enough to move cheaply.
///
/// ```text
/// up to MAX_MAGNITUDE    a whole given number
/// above it               bit 62 | detail << 8 | tag, where the tag is
///     0..     an Op;    the detail is how many tokens its right operand has
///     64..    a Unary
///     128     a long leaf; the detail is its place among them
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Token(i64);

impl Token {
    const UNARY: u8 = 64;
    const LONG_LEAF: u8 = 128;

    #[inline(always)]
    fn tagged(tag: u8, detail: usize) -> Self {
        Self(1 << 62 | (detail as i64) << 8 | i64::from(tag))
    }

    /// The tag and the detail, unless this is a whole given number.
    #[inline(always)]
    fn tag(self) -> Option<(u8, usize)> {
        (self.0 > MAX_MAGNITUDE).then_some((self.0 as u8, (self.0 >> 8) as u32 as usize))
    }

    #[inline(always)]
    fn binary(self) -> Option<(Op, usize)> {
        self.tag().and_then(|(tag, right)| Some((*Op::ALL.get(usize::from(tag))?, right)))
    }
}

/// Part of an [`Expression`], or all of it.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    tokens: &'a [Token],
    expression: &'a Expression,
}

/// A [`Term`], taken apart at its last operation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Node<'a> {
    /// One of the given numbers.
    Given(Number),
    /// Given digits written together.
    Numeral(Numeral),
    /// `left op right`
    Binary(Term<'a>, Op, Term<'a>),
    /// An operation on one term.
    Unary(Unary, Term<'a>),
}

impl<'a> Term<'a> {
    /// The last operation with its operands, or the number that this is.
    #[inline(always)]
    pub fn node(self) -> Node<'a> {
        let (last, operands) = self.tokens.split_last().expect("an expression has a number");
        let part = |tokens| Self { tokens, ..self };
        match last.tag() {
            None => Node::Given(last.0.into()),
            Some((tag @ ..Token::UNARY, right)) => {
                let (left, right) = operands.split_at(operands.len() - right);
                Node::Binary(part(left), Op::ALL[usize::from(tag)], part(right))
            }
            Some((Token::LONG_LEAF, place)) => match &self.expression.long_leaves[place] {
                Operand::Number(number) => Node::Given(number.clone()),
                Operand::Numeral(numeral) => Node::Numeral(*numeral),
            },
            Some((tag, _)) => Node::Unary(Unary::ALL[usize::from(tag - Token::UNARY)], part(operands)),
        }
    }

    /// How tightly its last operation binds, if that has two operands.
    #[inline(always)]
    pub(crate) fn rank(self) -> Option<Rank> {
        self.tokens.last()?.binary().map(|(op, _)| op.rank())
    }

    /// What it makes.
    #[inline]
    pub fn value(self) -> Number {
        self.for_each_result(&mut |_| {})
    }

    /// Visits the result of each step in order, and gives the value. It costs less than the steps themselves.
    #[inline(always)]
    pub(crate) fn for_each_result(self, visit: &mut impl FnMut(&Number)) -> Number {
        self.as_whole().map_or_else(|| self.evaluate(visit), Number::from)
    }

    /// The number, if this is just a given whole number of the usual size.
    #[inline(always)]
    pub(crate) fn as_whole(self) -> Option<i64> {
        self.tokens.last().filter(|token| token.tag().is_none()).map(|token| token.0)
    }

    fn evaluate(self, visit: &mut impl FnMut(&Number)) -> Number {
        let result = match self.node() {
            Node::Given(number) => return number,
            Node::Numeral(numeral) => return numeral.value(),
            Node::Binary(left, op, right) => {
                left.for_each_result(visit).apply(op, &right.for_each_result(visit))
            }
            Node::Unary(op, operand) => operand.for_each_result(visit).unary(op, None).ok(),
        };
        let result = result.expect("each step of a legal expression has a result");
        visit(&result);
        result
    }

    /// A copy that stands alone.
    pub fn to_expression(self) -> Expression {
        let mut expression = Expression::empty();
        expression.append(self);
        expression
    }

    /// Visits the steps in order, and gives the result as a later step would write it.
    #[inline(always)]
    fn work_out(self, visit: &mut impl FnMut(&Step)) -> Operand {
        self.as_whole().map_or_else(|| self.work_out_steps(visit), |whole| Number::from(whole).into())
    }

    fn work_out_steps(self, visit: &mut impl FnMut(&Step)) -> Operand {
        let (result, action) = match self.node() {
            Node::Given(number) => return number.into(),
            Node::Numeral(numeral) => return Operand::Numeral(numeral),
            Node::Binary(left, op, right) => {
                let (left, right) = (left.work_out(visit), right.work_out(visit));
                (left.value().apply(op, &right.value()), Move::Binary(left, op, right))
            }
            Node::Unary(op, operand) => {
                let operand = operand.work_out(visit);
                (operand.value().unary(op, None).ok(), Move::Unary(op, operand))
            }
        };
        let step = Step { action, result: result.expect("each step of a legal expression has a result") };
        visit(&step);
        step.result.into()
    }
}

impl Clone for Expression {
    #[inline]
    fn clone(&self) -> Self {
        Self { tokens: SmallVec::from_slice(&self.tokens), long_leaves: self.long_leaves.clone() }
    }
}

impl Expression {
    /// The whole expression, to be taken apart.
    #[inline(always)]
    pub fn root(&self) -> Term<'_> {
        Term { tokens: &self.tokens, expression: self }
    }

    /// How many of the given numbers it uses.
    #[inline]
    pub fn used(&self) -> usize {
        let more_digits = |leaf: &Operand| match leaf {
            Operand::Numeral(numeral) => numeral.digits().len() - 1,
            Operand::Number(_) => 0,
        };
        let leaves = 1 + self.tokens.iter().filter(|token| token.binary().is_some()).count();
        leaves + self.long_leaves.iter().map(more_digits).sum::<usize>()
    }

    /// What it makes.
    pub fn value(&self) -> Number {
        self.root().value()
    }

    /// The working, in order. A lone number has none.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        self.for_each_step(|step| steps.push(step.clone()));
        steps
    }

    /// Visits the working in order, and returns the value.
    pub fn for_each_step(&self, mut visit: impl FnMut(&Step)) -> Number {
        self.root().work_out(&mut visit).value()
    }
}

/// Building. Nothing here checks a rule: the caller has.
impl Expression {
    /// A given number, or given digits written together.
    pub(crate) fn leaf(leaf: impl Into<Operand>) -> Self {
        let mut expression = Self::empty();
        expression.push_leaf(leaf.into());
        expression
    }

    /// `self op right`, grouped just so.
    pub(crate) fn binary(mut self, op: Op, right: &Self) -> Self {
        let right_start = self.end();
        self.append(right.root());
        self.close(op, right_start);
        self
    }

    /// `op` of the whole expression.
    pub(crate) fn unary(mut self, op: Unary) -> Self {
        self.close_unary(op);
        self
    }

    /// `self op right`, regrouped as [`apply`](Self::apply) does.
    pub(crate) fn join(mut self, op: impl Into<Op>, right: &Self) -> Self {
        let right_start = self.end();
        self.append(right.root());
        self.apply(op, right_start);
        self
    }

    /// An expression with nothing in it yet. Push both operands, then [`apply`](Self::apply).
    #[inline]
    pub(crate) fn empty() -> Self {
        Self { tokens: SmallVec::new(), long_leaves: Vec::new() }
    }

    /// Pushes a whole number no larger in size than [`MAX_MAGNITUDE`].
    #[inline]
    pub(crate) fn push(&mut self, number: i64) {
        self.tokens.push(Token(number));
    }

    #[inline]
    pub(crate) fn push_leaf(&mut self, leaf: Operand) {
        if let Operand::Number(number) = &leaf
            && let Some(whole @ ..=MAX_MAGNITUDE) = number.to_i64()
        {
            return self.push(whole);
        }
        self.tokens.push(Token::tagged(Token::LONG_LEAF, self.long_leaves.len()));
        self.long_leaves.push(leaf);
    }

    /// Pushes a copy of `term` as one operand.
    pub(crate) fn append(&mut self, term: Term) {
        for &token in term.tokens {
            match token.tag() {
                Some((Token::LONG_LEAF, place)) => self.push_leaf(term.expression.long_leaves[place].clone()),
                _ => self.tokens.push(token),
            }
        }
    }

    /// Where the next operand pushed will start.
    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.tokens.len()
    }

    /// Joins the last two operands, the second of which starts at `right_start`, grouped just so.
    #[inline]
    pub(crate) fn close(&mut self, op: Op, right_start: usize) {
        self.tokens.push(Token::tagged(op as u8, self.tokens.len() - right_start));
    }

    /// Swaps the last two operands, and gives the new `right_start`. Call [`renumber`](Self::renumber) at the end.
    #[inline]
    pub(crate) fn swap_operands(&mut self, left_start: usize, right_start: usize) -> usize {
        match &mut self.tokens[left_start..] {
            [left, right] => std::mem::swap(left, right),
            tokens => tokens.rotate_left(right_start - left_start),
        }
        left_start + self.tokens.len() - right_start
    }

    /// Replaces the operands from `start` on by one run of them, in the order of `terms`. The first term's
    /// operation is left out. Call [`renumber`](Self::renumber) at the end.
    #[inline]
    pub(crate) fn rebuild_run(&mut self, start: usize, terms: impl Iterator<Item = (Op, Range<usize>)>) {
        let before = SmallVec::<[Token; 11]>::from_slice(&self.tokens);
        self.tokens.truncate(start);
        for (op, term) in terms {
            let right_start = self.end();
            before[term].iter().for_each(|&token| self.tokens.push(token));
            if right_start > start {
                self.close(op, right_start);
            }
        }
    }

    /// Puts the long leaves from left to right again after operands were moved, so that equal expressions match.
    #[inline]
    pub(crate) fn renumber(&mut self) {
        if self.long_leaves.len() > 1 {
            *self = self.root().to_expression();
        }
    }

    /// Applies `op` to the last operand.
    pub(crate) fn close_unary(&mut self, op: Unary) {
        self.tokens.push(Token::tagged(Token::UNARY + op as u8, 0));
    }

    /// Joins the last two operands as [`close`](Self::close) does, but without needless brackets.
    ///
    /// `a + (b - c)` becomes `a + b - c`, and `a * (b / c)` becomes `a * b / c`. Both are legal wherever the
    /// bracketed form is, unless there is a ceiling.
    #[inline]
    pub(crate) fn apply(&mut self, op: impl Into<Op>, right_start: usize) {
        let (op, mut end) = (op.into(), self.tokens.len());
        while let Some((inner, right)) = self.tokens[end - 1].binary()
            && op.commutes()
            && inner.rank() == op.rank()
        {
            end -= right + 1;
        }
        let token = Token::tagged(op as u8, end - right_start);
        if end == self.tokens.len() { self.tokens.push(token) } else { self.tokens.insert(end, token) }
    }
}
