//! Writing an expression as a person would: each run without inner brackets, and its terms in a natural order.

use std::cmp::Ordering;
use std::ops::Range;

use smallvec::SmallVec;

use crate::base::SortShort;
use crate::math::{Expression, Node, Number, Op, Rank, Term};
use crate::rules::{Order, Rules};

/// How many steps to try in ordering one run. Five terms have fewer, and a longer run gets a greedy order
/// with some second thoughts.
const PATIENCE: u32 = 400;

/// The kinds of step that people avoid where they can. Fewer sorts first, and a fraction is the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Blemishes {
    pub fraction: bool,
    pub negative: bool,
}

impl Blemishes {
    pub const NONE: Self = Self { fraction: false, negative: false };

    /// Those of a step that gives `value`.
    #[inline(always)]
    pub fn of_value(value: &Number) -> Self {
        Self { fraction: !value.is_whole(), negative: value.is_negative() }
    }

    /// Those that any step may have under `rules`.
    #[inline]
    pub fn allowed(rules: &Rules) -> Self {
        use crate::rules::Arithmetic::{Integer, Rational};
        Self { fraction: rules.arithmetic == Rational, negative: rules.arithmetic >= Integer }
    }

    /// Those of an expression's steps. A given number is no step.
    pub fn of(expression: &Expression) -> Self {
        let mut all = Self::NONE;
        expression.root().for_each_result(&mut |result| all = all.or(Self::of_value(result)));
        all
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { fraction: self.fraction | other.fraction, negative: self.negative | other.negative }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { fraction: self.fraction & other.fraction, negative: self.negative & other.negative }
    }

    /// Whether `other` has all of these.
    #[inline(always)]
    pub fn are_among(self, other: Self) -> bool {
        self.or(other) == other
    }
}

/// The same runs of the same terms, written plainly and as legal under `rules` as `expression` is.
///
/// A sum adds from the largest term down and then subtracts: `8 + 7 + 1 - 6`. A product keeps its steps whole
/// and small: `6 * 75 / 50 * 103`. A run whose `+` or `*` is not allowed keeps its brackets.
pub(crate) fn plain(expression: &Expression, rules: &Rules) -> Expression {
    if rules.order == Order::Given {
        return expression.clone();
    }
    let mut written = Expression::empty();
    write(expression.root(), rules, &mut written);
    written.renumber();
    let mut is_legal = true;
    if let Some(ceiling) = rules.ceiling_in_force() {
        written.root().for_each_result(&mut |result| is_legal &= result.is_within(ceiling));
    }
    if is_legal { written } else { expression.clone() }
}

/// A term of a run.
#[derive(Clone)]
struct Part {
    /// Where it is written for now.
    tokens: Range<usize>,
    value: Number,
    /// The operation that brings it into the run.
    op: Op,
}

type Parts = SmallVec<[Part; 4]>;

/// Pushes `term`, and gives its value.
#[inline(always)]
fn write(term: Term, rules: &Rules, written: &mut Expression) -> Number {
    match term.as_whole() {
        Some(whole) => {
            written.push(whole);
            whole.into()
        }
        None => write_steps(term, rules, written),
    }
}

fn write_steps(term: Term, rules: &Rules, written: &mut Expression) -> Number {
    const LEGAL: &str = "each step of a legal expression has a result";
    let start = written.end();
    match term.node() {
        Node::Binary(left, op, right) => {
            let is_long = [left, right].iter().any(|side| side.rank() == Some(op.rank()));
            if is_long && let Some(family) = family(op).filter(|&[direct, _]| rules.ops.contains(direct)) {
                let mut parts = Parts::new();
                gather(term, family, rules, written, &mut parts);
                arrange(&mut parts);
                written.rebuild_run(start, parts.iter().map(|part| (part.op, part.tokens.clone())));
                let join = |value: Number, part: &Part| value.apply(part.op, &part.value).expect(LEGAL);
                return parts[1..].iter().fold(parts[0].value.clone(), join);
            }
            let left = write(left, rules, written);
            let mut right_start = written.end();
            let right = write(right, rules, written);
            if op.commutes() && natural_order(op, &left, &right).is_gt() {
                right_start = written.swap_operands(start, right_start);
            }
            written.close(op, right_start);
            left.apply(op, &right).expect(LEGAL)
        }
        Node::Unary(op, operand) => {
            let operand = write(operand, rules, written);
            written.close_unary(op);
            operand.unary(op, None).expect(LEGAL)
        }
        Node::Given(_) | Node::Numeral(_) => {
            written.append(term);
            term.value()
        }
    }
}

/// The direct and the inverse operation of the run that `op` belongs to.
#[inline(always)]
fn family(op: Op) -> Option<[Op; 2]> {
    match op.rank() {
        Rank::Sum => Some([Op::Add, Op::Sub]),
        Rank::Product => Some([Op::Mul, Op::Div]),
        Rank::Power => None,
    }
}

/// Pushes the terms of a run, and adds them to `parts`. The first joins by `own`, and an inverse operation
/// swaps the two.
fn gather(term: Term, [own, other]: [Op; 2], rules: &Rules, written: &mut Expression, parts: &mut Parts) {
    if term.rank() == Some(own.rank())
        && let Node::Binary(left, op, right) = term.node()
    {
        gather(left, [own, other], rules, written, parts);
        gather(right, if op.commutes() { [own, other] } else { [other, own] }, rules, written, parts);
    } else {
        let (start, value) = (written.end(), write(term, rules, written));
        parts.push(Part { tokens: start..written.end(), value, op: own });
    }
}

/// The order of two terms that join by `op`: a sum starts from its largest, and a product from its smallest.
#[inline(always)]
fn natural_order(op: Op, a: &Number, b: &Number) -> Ordering {
    if op.rank() == Rank::Sum { b.cmp(a) } else { a.cmp(b) }
}

/// Sorts a run into an order that is always legal, with every inverse term last, and then looks for a better.
#[inline(always)]
fn arrange(parts: &mut Parts) {
    parts.sort_short_by(|a, b| a.op.cmp(&b.op).then_with(|| natural_order(a.op, &a.value, &b.value)));
    if parts.iter().any(|part| part.op == Op::Div || Blemishes::of_value(&part.value) != Blemishes::NONE) {
        reorder(parts);
    }
}

/// How hard some steps are to work. Lower is better.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Strain {
    fractions: u8,
    negatives: u8,
    /// The largest size of a product or a quotient.
    peak: Number,
}

impl Strain {
    const NONE: Self = Self { fractions: 0, negatives: 0, peak: Number::ZERO };

    /// The result and the strain once `part` has joined `value`.
    fn after(&self, value: &Number, part: &Part) -> (Number, Self) {
        let result = value.apply(part.op, &part.value).expect("a legal run does not divide by 0");
        let size = if part.op.rank() == Rank::Product { result.clone().abs() } else { Number::ZERO };
        let strain = Self {
            fractions: self.fractions + u8::from(!result.is_whole()),
            negatives: self.negatives + u8::from(result.is_negative()),
            peak: size.max(self.peak.clone()),
        };
        (result, strain)
    }
}

/// Places in a run.
type Places = SmallVec<[u8; 16]>;

/// Puts a sorted run in the order with the least strain. That is never more than its own, so it stays legal.
#[inline(never)]
fn reorder(parts: &mut Parts) {
    let start = (parts[0].value.clone(), Strain::NONE);
    let (_, least) = parts[1..].iter().fold(start, |(value, strain), part| strain.after(&value, part));
    let mut orderer = Orderer { parts, order: Places::new(), best: None, least, patience: PATIENCE };
    for (first, part) in parts.iter().enumerate().take_while(|(_, part)| part.op.commutes()) {
        orderer.extend(first, &part.value, &Strain::NONE);
    }
    if let Some(best) = orderer.best {
        *parts = best.iter().map(|&place| parts[usize::from(place)].clone()).collect();
    }
}

/// A search through the orders of a run, which drops an order as soon as it is no better than the best.
struct Orderer<'a> {
    parts: &'a [Part],
    order: Places,
    best: Option<Places>,
    least: Strain,
    patience: u32,
}

impl Orderer<'_> {
    /// Goes on from the order so far with the term at `place`, after which the run makes `value`.
    fn extend(&mut self, place: usize, value: &Number, strain: &Strain) {
        self.order.push(place as u8);
        if self.order.len() == self.parts.len() {
            (self.best, self.least) = (Some(self.order.clone()), strain.clone());
        }
        // Dividing early keeps a product small, so divisors are tried first.
        let first_divisor = self.parts.partition_point(|part| part.op != Op::Div);
        for next in (first_divisor..self.parts.len()).chain(0..first_divisor) {
            if self.patience > 0 && !self.order.contains(&(next as u8)) {
                self.patience -= 1;
                let (result, strain) = strain.after(value, &self.parts[next]);
                if strain < self.least {
                    self.extend(next, &result, &strain);
                }
            }
        }
        self.order.pop();
    }
}
