//! Every rule, worked forward from the definitions. It shares no arithmetic with the engine.

use std::collections::BTreeMap;

use num_traits::{One, Signed, ToPrimitive, Zero};
use sumsmith::{Arithmetic, Extra, Node, Number, Op, Order, Puzzle, Rules, Term, Unary};

use crate::reference::{Value, whole};

/// Each value, with the fewest extras that make it.
type Made = BTreeMap<Value, usize>;

pub fn value(number: &Number) -> Value {
    number.to_string().parse().unwrap()
}

fn admit(rules: &Rules, value: Value) -> Option<Value> {
    let is_low = |ceiling: i64| value.numer().abs() <= ceiling.into() && *value.denom() <= ceiling.into();
    let is_allowed = match rules.arithmetic {
        Arithmetic::Positive => value.is_integer() && value.is_positive(),
        Arithmetic::Whole => value.is_integer() && !value.is_negative(),
        Arithmetic::Integer => value.is_integer(),
        Arithmetic::Rational => true,
    };
    (is_allowed && rules.ceiling_in_force().is_none_or(is_low)).then_some(value)
}

fn power(base: &Value, exponent: &Value) -> Option<Value> {
    if exponent.is_zero() || base.is_one() {
        return Some(Value::one());
    } else if base.is_zero() {
        return exponent.is_positive().then(Value::zero);
    } else if base.is_negative() {
        let size = power(&base.abs(), exponent).filter(|_| exponent.is_integer())?;
        return Some(if exponent.numer().bit(0) { -size } else { size });
    }
    let degree = exponent.denom().to_u32().filter(|&degree| degree < 70)?;
    let times = exponent.numer().to_i32().filter(|times| times.unsigned_abs() < 70)?;
    let root = Value::new_raw(base.numer().nth_root(degree), base.denom().nth_root(degree));
    (root.pow(degree as i32) == *base).then(|| root.pow(times))
}

fn binary(rules: &Rules, a: &Value, op: Op, b: &Value) -> Option<Value> {
    let result = match op {
        Op::Pow => power(a, b).filter(|_| rules.extras.contains(Extra::Power))?,
        _ => crate::reference::step(*rules, a, op, b)?,
    };
    admit(rules, result)
}

fn unary(rules: &Rules, op: Unary, a: &Value) -> Option<Value> {
    let factorial = |stride| {
        let top = a.to_i64().filter(|top| a.is_integer() && (0..40).contains(top))?;
        Some((1..=top).rev().step_by(stride).map(whole).product())
    };
    let result = match op {
        _ if !rules.extras.contains(op) => None,
        Unary::Factorial => factorial(1),
        Unary::DoubleFactorial => factorial(2),
        Unary::Root => power(a, &(whole(1) / whole(2))),
        _ => Some(-a),
    };
    admit(rules, result?)
}

/// The value of digits with a point before the last `decimals`, and how many extras that takes.
fn numeral(rules: &Rules, digits: &[Value], decimals: usize, repeating: usize) -> Option<(Value, usize)> {
    let uses = [
        (Extra::Join, digits.len() - 1),
        (Extra::Decimal, decimals.min(1)),
        (Extra::Repeating, repeating.min(1)),
    ];
    let is_legal = uses.iter().all(|&(extra, count)| count == 0 || rules.extras.contains(extra))
        && digits.iter().all(|digit| digit.is_integer() && (whole(0)..whole(10)).contains(digit))
        && !(digits[0].is_zero() && digits.len() - decimals > 1);
    let read = |digits: &[Value]| digits.iter().fold(whole(0), |sum, digit| sum * whole(10) + digit);
    let mut value = read(digits);
    if repeating > 0 {
        value += read(&digits[digits.len() - repeating..]) / (whole(10).pow(repeating as i32) - whole(1));
    }
    let value = admit(rules, value / whole(10).pow(decimals as i32)).filter(|_| is_legal)?;
    Some((value, uses.iter().map(|(_, count)| count).sum()))
}

fn orders(numbers: &[Value], rules: &Rules) -> Vec<Vec<Value>> {
    if rules.order == Order::Given || numbers.len() == 1 {
        return vec![numbers.to_vec()];
    }
    let starting_at = |first: usize| {
        let rest = orders(&[&numbers[..first], &numbers[first + 1..]].concat(), rules);
        rest.into_iter().map(move |rest| [vec![numbers[first].clone()], rest].concat())
    };
    (0..numbers.len()).flat_map(starting_at).collect()
}

/// Notes a value, and all that operations on one number make of it.
fn add(made: &mut Made, rules: &Rules, value: Value, extras: usize) {
    if made.get(&value).is_none_or(|&known| extras < known) {
        made.insert(value.clone(), extras);
        for result in Unary::ALL.iter().filter_map(|&op| unary(rules, op, &value)) {
            add(made, rules, result, extras + 1);
        }
    }
}

fn is_selection(puzzle: &Puzzle, used: &[Value]) -> bool {
    let (rules, mut rest) = (puzzle.rules(), used.to_vec());
    let mut take =
        |number: Number| rest.iter().position(|other| *other == value(&number)).map(|at| rest.remove(at));
    rules.sizes(puzzle.numbers().len()).contains(&used.len())
        && rules.must.iter().all(|must| take(must).is_some())
}

/// For each subset that an answer may use, its size and what it makes.
pub fn selections(puzzle: &Puzzle) -> Vec<(usize, Made)> {
    let (rules, count) = (&puzzle.rules(), puzzle.numbers().len());
    let numbers = |set: usize| -> Vec<_> {
        (0..count)
            .filter(|place| set >> place & 1 == 1)
            .map(|place| value(&puzzle.numbers()[place]))
            .collect()
    };
    let mut all = vec![Made::new()];
    for set in 1..1usize << count {
        let (mut made, numbers) = (Made::new(), numbers(set));
        if let [only] = &numbers[..] {
            add(&mut made, rules, only.clone(), 0);
        }
        for digits in orders(&numbers, rules) {
            let shapes =
                (0..=digits.len()).flat_map(|decimals| (0..=decimals).map(move |last| (decimals, last)));
            for (value, extras) in
                shapes.filter_map(|(decimals, last)| numeral(rules, &digits, decimals, last))
            {
                add(&mut made, rules, value, extras);
            }
        }
        let is_in_order =
            |left: usize| rules.order == Order::Any || left.ilog2() < (set ^ left).trailing_zeros();
        for left in (1..set).filter(|&left| left & set == left && is_in_order(left)) {
            for ((a, in_a), op) in all[left].iter().flat_map(|a| Op::ALL.map(|op| (a, op))) {
                for (result, in_b) in
                    all[set ^ left].iter().filter_map(|(b, in_b)| Some((binary(rules, a, op, b)?, in_b)))
                {
                    add(&mut made, rules, result, in_a + in_b + usize::from(op == Op::Pow));
                }
            }
        }
        all.push(made);
    }
    let allowed = all.into_iter().enumerate().filter(|(set, _)| is_selection(puzzle, &numbers(*set)));
    allowed.map(|(set, made)| (set.count_ones() as usize, made)).collect()
}

/// How good an answer is: its distance, how many numbers it uses, and how many extras.
pub type Merit = (Value, usize, usize);

pub fn best(selections: &[(usize, Made)], target: &Value) -> Option<Merit> {
    let neighbours = selections.iter().flat_map(|(size, made)| {
        let sides = made.range(..target).next_back().into_iter().chain(made.range(target..).next());
        sides.map(|(value, extras)| ((value - target).abs(), *size, *extras))
    });
    neighbours.min()
}

/// It panics unless every step is legal and the numbers are the puzzle's.
pub fn merit(term: Term, puzzle: &Puzzle) -> Merit {
    fn work(term: Term, rules: &Rules, used: &mut Vec<Value>) -> Option<(Value, usize)> {
        match term.node() {
            Node::Given(number) => {
                used.push(value(&number));
                Some((value(&number), 0))
            }
            Node::Numeral(written) => {
                let digits: Vec<_> = written.digits().map(|digit| whole(digit.into())).collect();
                used.extend(digits.clone());
                numeral(rules, &digits, written.decimals(), written.repeating())
            }
            Node::Unary(op, operand) => {
                let (operand, extras) = work(operand, rules, used)?;
                Some((unary(rules, op, &operand).filter(|result| *result != operand)?, extras + 1))
            }
            Node::Binary(left, op, right) => {
                let (left, right) = (work(left, rules, used)?, work(right, rules, used)?);
                Some((binary(rules, &left.0, op, &right.0)?, left.1 + right.1 + usize::from(op == Op::Pow)))
            }
            _ => None,
        }
    }
    let (mut used, mut unused) = (Vec::new(), Vec::from_iter(puzzle.numbers().iter().map(value)));
    let (made, extras) =
        work(term, &puzzle.rules(), &mut used).unwrap_or_else(|| panic!("{term} is illegal"));
    for number in &used {
        let place = unused.iter().position(|given| given == number).expect("a given number, in its place");
        unused.drain(if puzzle.rules().order == Order::Given { 0 } else { place }..=place);
    }
    assert!(is_selection(puzzle, &used), "{term} does not fit {puzzle:?}");
    ((made - value(puzzle.target())).abs(), used.len(), extras)
}
