//! Doing and undoing steps. These are fast paths: [`Rules`] says what is legal, and the tests compare the two.

use arrayvec::ArrayVec;
use num_integer::Integer;

use crate::math::powers::{self, Parts};
use crate::math::{Expression, MAX_MAGNITUDE, Number, Op, Unary};
use crate::rules::{Arithmetic, Extra, Order, Rules};

/// An operation of which one operand is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link {
    pub op: Op,
    pub known_is_left: bool,
}

impl Link {
    /// The two operands in their places.
    #[inline]
    pub fn order<T>(self, known: T, other: T) -> (T, T) {
        if self.known_is_left { (known, other) } else { (other, known) }
    }
}

/// The operands for which a step's result does not say just what they were, as in `0 * x` and `1 ^ x`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Any,
    NotZero,
    Positive,
    Even,
    Odd,
}

impl Kind {
    pub fn holds(self, value: &Number) -> bool {
        match self {
            Self::Any => true,
            Self::NotZero => !value.is_zero(),
            Self::Positive => !value.is_zero() && !value.is_negative(),
            Self::Even => value.to_i64().is_some_and(|whole| whole % 2 == 0),
            Self::Odd => value.to_i64().is_some_and(|whole| whole % 2 != 0),
        }
    }
}

/// What an operand has to be.
#[derive(Clone)]
pub(super) enum Wanted {
    Value(Number),
    Kind(Kind),
}

/// A step that gives some result, found from the result alone.
pub(super) struct Pattern {
    pub link: Link,
    pub known: Number,
    pub other: Wanted,
    /// The sizes of the two as floats, where they are values.
    pub estimates: [Option<f64>; 2],
}

/// The rules of a search, in the form that its inner loops want.
pub(super) struct Steps {
    pub rules: Rules,
    pub ceiling: Option<i64>,
    pub has_fractions: bool,
    pub has_negatives: bool,
    pub is_ordered: bool,
    /// Whether every expression is one run, which can as well be worked one term at a time.
    pub is_one_run: bool,
    pub unary: ArrayVec<Unary, 4>,
    /// The links of the four operations: for any order, for a known right operand, and for a known left one.
    links: [ArrayVec<Link, 6>; 3],
}

impl Steps {
    pub fn new(rules: Rules) -> Self {
        // Those that lead to a smaller operand come first, which is where a deep search finds answers.
        let links = |keep: &dyn Fn(Link) -> bool| {
            let sides = |op| [false, true].map(|known_is_left| Link { op, known_is_left });
            let all = [Op::Mul, Op::Add, Op::Sub, Op::Div].into_iter().flat_map(sides);
            all.filter(|&link| rules.ops.contains(link.op) && keep(link)).collect()
        };
        let is_family =
            |direct: Op| rules.ops.contains(direct) && rules.ops.iter().all(|op| op.rank() == direct.rank());
        let moves_freely = rules.extras.is_empty() && rules.ceiling.is_none() && rules.order == Order::Any;
        Self {
            rules,
            is_one_run: moves_freely && (is_family(Op::Add) || is_family(Op::Mul)),
            ceiling: rules.ceiling_in_force(),
            has_fractions: rules.arithmetic == Arithmetic::Rational,
            has_negatives: rules.arithmetic >= Arithmetic::Integer,
            is_ordered: rules.order == Order::Given,
            unary: rules.unary_ops().collect(),
            links: [
                links(&|link| !(link.op.commutes() && link.known_is_left)),
                links(&|link| !link.known_is_left),
                links(&|link| link.known_is_left),
            ],
        }
    }

    #[inline]
    pub fn has(&self, extra: Extra) -> bool {
        self.rules.extras.contains(extra)
    }

    /// The links of the four operations, for a known operand that is on this side if the order is given.
    #[inline]
    pub fn links(&self, known_is_left: bool) -> &[Link] {
        &self.links[if self.is_ordered { 1 + usize::from(known_is_left) } else { 0 }]
    }

    /// Whether a step may give `value`.
    #[inline]
    pub fn admits(&self, value: &Number) -> bool {
        self.rules.arithmetic.allows(value) && self.ceiling.is_none_or(|ceiling| value.is_within(ceiling))
    }

    /// Whether a step may give each result of an expression.
    pub fn admits_all(&self, expression: &Expression) -> bool {
        let mut all = true;
        expression.root().for_each_result(&mut |result| all &= self.admits(result));
        all
    }

    /// `left op right` for one of the four operations. It may be `None` for what no operand can be: a fraction
    /// in whole arithmetic, or a value beyond every ceiling.
    #[inline(always)]
    pub fn apply(&self, left: &Number, op: Op, right: &Number) -> Option<Number> {
        if let Some((a, (top, bottom))) = left.small().zip(right.small()) {
            let made = match op {
                Op::Add => sum(a, (top, bottom)),
                Op::Sub => sum(a, (-top, bottom)),
                Op::Mul => product(a, (top, bottom)),
                _ if top == 0 => return None,
                _ if self.has_fractions => product(a, (bottom * top.signum(), top.abs())),
                _ => return (a.0 % top == 0).then(|| (a.0 / top).into()),
            };
            let made = made.and_then(|(top, bottom)| Number::from_lowest_terms(top, bottom));
            if made.is_some() || self.ceiling.is_some() {
                return made;
            }
        }
        left.apply(op, right)
    }

    /// The other operand of a step that gave `result`. Products and quotients of 0 are [`patterns`](Self::patterns).
    #[inline]
    pub fn undo(&self, result: &Number, link: Link, known: &Number) -> Option<Number> {
        let (left, op, right) = match (link.op, link.known_is_left) {
            (Op::Add, _) => (result, Op::Sub, known),
            (Op::Sub, true) => (known, Op::Sub, result),
            (Op::Sub, false) => (result, Op::Add, known),
            _ if result.is_zero() || known.is_zero() => return None,
            (Op::Mul, _) => (result, Op::Div, known),
            (_, true) => (known, Op::Div, result),
            (_, false) => (result, Op::Mul, known),
        };
        self.apply(left, op, right).filter(|other| self.rules.arithmetic.allows(other))
    }

    /// `op` of a value, if that is legal and changes it.
    #[inline]
    pub fn apply_unary(&self, op: Unary, operand: &Number) -> Option<Number> {
        operand.unary(op, self.ceiling).ok().filter(|result| result != operand && self.admits(result))
    }

    /// The operand that `op` changes to `result`. No two have the same result.
    #[inline]
    pub fn undo_unary(&self, op: Unary, result: &Number) -> Option<Number> {
        let operand = match op {
            Unary::Negate => -result.clone(),
            Unary::Root if result.is_negative() => return None,
            Unary::Root => self.apply(result, Op::Mul, result)?,
            Unary::Factorial => powers::undo_factorial(result.to_i64()?, 1)?.into(),
            Unary::DoubleFactorial => powers::undo_factorial(result.to_i64()?, 2)?.into(),
        };
        Some(operand).filter(|operand| operand != result && self.rules.arithmetic.allows(operand))
    }

    /// The steps that give `result` and that [`undo`](Self::undo) does not find: products and quotients of 0
    /// if `with_zeros`, and powers if `with_powers`.
    pub fn patterns(&self, result: &Number, with_zeros: bool, with_powers: bool) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        let mut add = |known: Number, op, known_is_left, other| {
            let allows = |value| self.rules.arithmetic.allows(value);
            let is_on = if op == Op::Pow { with_powers } else { with_zeros && self.rules.ops.contains(op) };
            if is_on && allows(&known) && !matches!(&other, Wanted::Value(value) if !allows(value)) {
                let estimate = |value: &Number| Some(value.to_f64().abs());
                let estimates = [
                    estimate(&known),
                    if let Wanted::Value(other) = &other { estimate(other) } else { None },
                ];
                patterns.push(Pattern { link: Link { op, known_is_left }, known, other, estimates });
            }
        };
        match result.small() {
            Some((0, _)) => {
                add(Number::ZERO, Op::Mul, true, Wanted::Kind(Kind::Any));
                add(Number::ZERO, Op::Mul, false, Wanted::Kind(Kind::Any));
                add(Number::ZERO, Op::Div, true, Wanted::Kind(Kind::NotZero));
                add(Number::ZERO, Op::Pow, true, Wanted::Kind(Kind::Positive));
            }
            Some((1, 1)) => {
                add(Number::ONE, Op::Pow, true, Wanted::Kind(Kind::Any));
                add(Number::ZERO, Op::Pow, false, Wanted::Kind(Kind::Any));
                add(-Number::ONE, Op::Pow, true, Wanted::Kind(Kind::Even));
            }
            Some((-1, 1)) => add(-Number::ONE, Op::Pow, true, Wanted::Kind(Kind::Odd)),
            Some(result) if with_powers => powers::undo_power(result, MAX_MAGNITUDE, |base, exponent| {
                let number =
                    |(top, bottom)| Number::from_lowest_terms(top, bottom).expect("it is within 10^18");
                add(number(base), Op::Pow, true, Wanted::Value(number(exponent)));
            }),
            _ => {}
        }
        patterns
    }
}

/// The greatest common divisor, where `bottom` is above 0. Most bottoms are 1, and most others are far from
/// `other` in size, so one division spares most of the binary algorithm's turns.
#[inline(always)]
fn common(other: i64, bottom: i64) -> i64 {
    let (other, bottom) = (other.unsigned_abs(), bottom as u64);
    (match other.min(bottom) {
        0 => bottom,
        1 => 1,
        less => less.gcd(&(other.max(bottom) % less)),
    }) as i64
}

#[inline(always)]
fn divided(number: i64, by: i64) -> i64 {
    if by == 1 { number } else { number / by }
}

/// It is `None` only if the result in lowest terms does not fit.
#[inline(always)]
fn sum((a, b): Parts, (c, d): Parts) -> Option<Parts> {
    let shared = common(b, d);
    let (b, rest_of_d) = (divided(b, shared), divided(d, shared));
    let top = i128::from(a) * i128::from(rest_of_d) + i128::from(c) * i128::from(b);
    if shared == 1 {
        return Some((top.try_into().ok()?, b.checked_mul(d)?));
    }
    // Only a factor that the bottoms share can cancel.
    let (top, cancelled) = match i64::try_from(top) {
        Ok(top) => {
            let cancelled = common(top, shared);
            (divided(top, cancelled), cancelled)
        }
        Err(_) => {
            let cancelled = common((top % i128::from(shared)) as i64, shared);
            ((top / i128::from(cancelled)).try_into().ok()?, cancelled)
        }
    };
    Some((top, b.checked_mul(divided(d, cancelled))?))
}

/// It is `None` only if the result in lowest terms does not fit.
#[inline(always)]
fn product((a, b): Parts, (c, d): Parts) -> Option<Parts> {
    let (first, second) = (common(a, d), common(c, b));
    let top = divided(a, first).checked_mul(divided(c, second))?;
    Some((top, divided(b, second).checked_mul(divided(d, first))?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Extras, Use};

    #[test]
    fn each_fast_path_agrees_with_the_rules() {
        let parts = [1, 2, 3, 4, 6, 27, 64, 1 << 31, 999_999_999 * 999_999_999, MAX_MAGNITUDE];
        let fractions = parts
            .iter()
            .flat_map(|&top| parts.map(|bottom| Number::from(top).apply(Op::Div, &bottom.into())));
        let values: Vec<_> =
            fractions.flatten().flat_map(|size| [-size.clone(), size]).chain([Number::ZERO]).collect();
        for (&arithmetic, extras) in
            Arithmetic::ALL.iter().flat_map(|kind| [(kind, "root"), (kind, "power,factorial")])
        {
            let rules =
                Rules { extras: extras.parse::<Extras>().unwrap(), ..Rules::new(Use::All, arithmetic) };
            let steps = Steps::new(rules);
            let values = || values.iter().filter(|value| arithmetic.allows(value));
            for (a, b) in values().flat_map(|a| values().map(move |b| (a, b))) {
                for op in rules.ops.iter() {
                    let result = rules.step(a, op, b).ok();
                    assert_eq!(
                        steps.apply(a, op, b).filter(|made| steps.admits(made)),
                        result,
                        "{a} {op} {b}"
                    );
                    if let Some(result) = result.filter(|result| !result.is_zero()) {
                        assert_eq!(
                            steps.undo(&result, Link { op, known_is_left: true }, a).as_ref(),
                            Some(b)
                        );
                        assert_eq!(
                            steps.undo(&result, Link { op, known_is_left: false }, b).as_ref(),
                            Some(a)
                        );
                    }
                }
                if let Ok(result) = rules.step(a, Op::Pow, b) {
                    let fits = |Pattern { link, known, other, .. }: &Pattern| {
                        let (mine, theirs) = link.order(a, b);
                        known == mine
                            && match other {
                                Wanted::Value(other) => other == theirs,
                                Wanted::Kind(kind) => kind.holds(theirs),
                            }
                    };
                    assert!(steps.patterns(&result, false, true).iter().any(fits), "{a} ^ {b}");
                }
            }
        }
    }
}
