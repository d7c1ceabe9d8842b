//! An expression as text, with no needless brackets.

use super::expression::{Expression, Node, Term};
use super::number::write_integer;
use super::op::{Op, Rank, Unary};
use super::step::{bracket, write_op};

impl Expression {
    /// Appends the expression to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        self.root().write(text);
    }
}

impl Term<'_> {
    /// Appends the term to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        write_term(*self, true, text);
    }
}

display_as_written!(Expression, Term<'_>);

/// `is_leading` says that no operation stands just before, so a minus sign needs no brackets.
#[inline(always)]
fn write_term(term: Term, is_leading: bool, text: &mut String) {
    match term.as_whole() {
        Some(whole @ 0..) => write_integer(whole, text),
        _ => write_node(term, is_leading, text),
    }
}

fn write_node(term: Term, is_leading: bool, text: &mut String) {
    match term.node() {
        Node::Given(number) => {
            bracket(!number.is_whole() || number.is_negative() && !is_leading, text, |text| {
                number.write(text)
            })
        }
        Node::Numeral(numeral) => numeral.write(text),
        Node::Binary(base, Op::Pow, exponent) => {
            write_operand(base, base.rank().is_some(), false, text);
            write_op(Op::Pow, text);
            write_operand(exponent, is_looser(exponent, Rank::Power), false, text);
        }
        Node::Binary(left, op, right) => {
            write_operand(left, is_looser(left, op.rank()), is_leading, text);
            write_op(op, text);
            write_operand(right, right.rank().is_some_and(|rank| rank <= op.rank()), false, text);
        }
        Node::Unary(Unary::Negate, operand) => bracket(!is_leading, text, |text| {
            text.push('-');
            write_operand(operand, is_looser(operand, Rank::Power), false, text);
        }),
        Node::Unary(Unary::Root, operand) => {
            text.push_str(Unary::Root.symbol());
            write_operand(
                operand,
                !matches!(operand.node(), Node::Given(number) if !number.is_whole()),
                true,
                text,
            );
        }
        Node::Unary(factorial, operand) => {
            // Two marks in a row would read as one double factorial.
            let has_mark =
                matches!(operand.node(), Node::Unary(Unary::Factorial | Unary::DoubleFactorial, _));
            write_operand(operand, has_mark || operand.rank().is_some(), false, text);
            text.push_str(factorial.symbol());
        }
    }
}

#[inline(always)]
fn is_looser(term: Term, rank: Rank) -> bool {
    term.rank().is_some_and(|inner| inner < rank)
}

#[inline(always)]
fn write_operand(term: Term, in_brackets: bool, is_leading: bool, text: &mut String) {
    bracket(in_brackets, text, |text| write_term(term, is_leading || in_brackets, text));
}
