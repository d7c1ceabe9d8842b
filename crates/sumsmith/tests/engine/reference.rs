//! The textbook solver: slow, plain, and sharing no arithmetic with the engine.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{Signed, Zero};
use sumsmith::{Arithmetic, Expression, Number, Op, Ops, Puzzle, Rules, Use};

pub type Value = BigRational;

pub fn whole(number: i64) -> Value {
    Value::from_integer(number.into())
}

pub fn exact(number: &Number) -> Value {
    number.to_string().parse().unwrap()
}

/// Whether the rules let an answer use `size` of `count` numbers.
fn may_use(rules: Rules, size: usize, count: usize) -> bool {
    match rules.usage {
        Use::Between(least, most) => (least..=most).contains(&(size as u8)),
        usage => size == count || size > 0 && usage == Use::Any,
    }
}

pub fn step(rules: Rules, a: &Value, op: Op, b: &Value) -> Option<Value> {
    let result = match op {
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::Div if b.is_zero() => return None,
        Op::Div => a / b,
        _ => return None,
    };
    let is_legal = match rules.arithmetic {
        Arithmetic::Positive => result.is_integer() && result.is_positive(),
        Arithmetic::Whole => result.is_integer() && !result.is_negative(),
        Arithmetic::Integer => result.is_integer(),
        Arithmetic::Rational => true,
    };
    (is_legal && rules.ops.contains(op)).then_some(result)
}

/// For each subset that an answer may use, its size and all that `join` makes of it.
pub fn closure<N: Clone, T: Ord + Clone>(
    numbers: &[N],
    rules: Rules,
    given: impl Fn(N) -> T,
    join: impl Fn(&T, Op, &T) -> Option<T>,
) -> Vec<(usize, BTreeSet<T>)> {
    let mut made = vec![(0, BTreeSet::new())];
    for set in 1..1usize << numbers.len() {
        let mut all = BTreeSet::new();
        if set.is_power_of_two() {
            all.insert(given(numbers[set.ilog2() as usize].clone()));
        }
        for left in (1..set).filter(|left| left & set == *left) {
            for a in &made[left].1 {
                for b in &made[set ^ left].1 {
                    all.extend(Ops::ALL.iter().filter_map(|op| join(a, op, b)));
                }
            }
        }
        made.push((set.count_ones() as usize, all));
    }
    made.retain(|&(size, _)| may_use(rules, size, numbers.len()));
    made
}

pub fn values(numbers: &[i64], rules: Rules) -> Vec<(usize, BTreeSet<Value>)> {
    closure(numbers, rules, whole, |a, op, b| step(rules, a, op, b))
}

/// The least distance from the target, and the fewest numbers at that distance.
pub fn nearest(values: &[(usize, BTreeSet<Value>)], target: i64) -> Option<(Value, usize)> {
    nearest_to(values, whole(target))
}

pub fn nearest_to(values: &[(usize, BTreeSet<Value>)], target: Value) -> Option<(Value, usize)> {
    let neighbours = |all: &BTreeSet<Value>| {
        [all.range(..&target).next_back().cloned(), all.range(&target..).next().cloned()]
    };
    values
        .iter()
        .flat_map(|(size, all)| {
            neighbours(all).into_iter().flatten().map(|value| ((value - &target).abs(), *size))
        })
        .min()
}

/// The value of an expression's text, read left to right with the usual precedence.
/// It panics unless every step is legal and the numbers are the puzzle's.
pub fn evaluate(expression: &Expression, puzzle: &Puzzle) -> Value {
    fn read(words: &mut Vec<&str>, unused: &mut Vec<Value>, rules: Rules, signs: &[&str]) -> Value {
        let mut operand = |words: &mut Vec<&str>| match (signs, words.last().copied().unwrap()) {
            (["+", _], _) => read(words, unused, rules, &["*", "/"]),
            (_, "(") => (words.pop(), read(words, unused, rules, &["+", "-"]), words.pop()).1,
            _ => {
                let number: Value = words.pop().unwrap().parse().unwrap();
                unused.remove(unused.iter().position(|given| *given == number).expect("a given number"))
            }
        };
        let mut value = operand(words);
        while let Some(sign) = words.pop_if(|word| signs.contains(word)) {
            let op = Op::from_symbol(sign.parse().unwrap()).unwrap();
            value = step(rules, &value, op, &operand(words)).expect("a legal step");
        }
        value
    }
    let text = expression.to_string().replace('(', "( ").replace(')', " )");
    let (mut words, mut unused) = (text.rsplit(' ').collect(), puzzle.numbers().iter().map(exact).collect());
    let value = read(&mut words, &mut unused, puzzle.rules(), &["+", "-"]);
    assert!(
        words.is_empty() && may_use(puzzle.rules(), expression.used(), puzzle.numbers().len()),
        "{expression} does not fit {puzzle:?}"
    );
    assert_eq!(expression.used(), puzzle.numbers().len() - unused.len());
    value
}
