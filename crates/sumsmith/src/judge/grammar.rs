//! Reads an answer into steps, without judging it.
//!
//! ```text
//! answer   = step (separator step)* ["."]        only the last step can do without "="
//! step     = sum ["=" value] | value "=" sum
//! value    = ["-"] number ["/" number]           perhaps in brackets, or as \frac
//! sum      = product (("+" | "-") product)*
//! product  = signed (("*" | "/") signed | atom)*      a bare atom must touch a bracket: 4(1 + 5)
//! signed   = ("+" | "-")* atom
//! atom     = number "/" number                   without spaces
//!          | number | open sum close | "\frac" argument argument
//! ```
//!
//! One sign decides every choice, so the parser never backs up and takes linear time.

use std::ops::Range;

use winnow::combinator::{cut_err, opt, peek};
use winnow::error::{EmptyError, ErrMode};
use winnow::prelude::*;
use winnow::stream::TokenSlice;
use winnow::token::any;

use super::spelling::{Bracket, Sign, sign};
use super::{Finding, MAX_DEPTH, Reason};
use crate::base::excerpt;
use crate::math::{Number, Op, Rank};
use crate::rules::Extra;

/// Some bytes of the answer.
pub(super) type Place = Range<usize>;

pub(super) struct Node {
    pub place: Place,
    pub kind: Kind,
}

pub(super) enum Kind {
    Number(Number),
    /// `8/3`, which may be an earlier result or a division.
    Fraction(Box<[Node; 2]>),
    /// `is_tight` says that one minus sign touches its number, and so may be part of it.
    Minus {
        count: usize,
        is_tight: bool,
        operand: Box<Node>,
    },
    Brackets(Box<Node>),
    /// Operations of one rank, from left to right. The first term's is `+` or `*`.
    Run(Vec<(Op, Node)>),
}

pub(super) struct Step {
    pub working: Node,
    pub claim: Option<Claim>,
}

/// A side of an equation that is written as just a value.
pub(super) struct Claim {
    /// `None` for a fraction over 0.
    pub value: Option<Number>,
    /// The size of the number on top, if it is written as a fraction.
    pub top: Option<Number>,
    pub place: Place,
}

#[derive(Clone, Debug)]
struct Token {
    sign: Sign,
    place: Place,
}

type Input<'a> = TokenSlice<'a, Token>;
type Parsed<T> = ModalResult<T, EmptyError>;

pub(super) fn read(text: &str) -> Result<Vec<Step>, Finding> {
    let tokens = tokens(text)?;
    let mut input = Input::new(&tokens);
    let mut steps: Vec<Step> = Vec::new();
    loop {
        while take(&mut input, |sign| matches!(sign, Sign::Separator | Sign::LineEnd)).is_some() {}
        if input.is_empty() {
            break;
        }
        if let Some(Step { working, claim: None }) = steps.last() {
            return Err(at(working.place.clone(), Reason::NeedsResult));
        }
        let sides =
            sides.parse_next(&mut input).map_err(|_| puzzled(text, &tokens, tokens.len() - input.len()))?;
        steps.push(step(sides)?);
    }
    match steps.as_slice() {
        [] => Err(Finding::from(Reason::Empty)),
        [_, .., Step { working: Node { kind: Kind::Number(_), place }, claim: None }] => {
            Err(at(place.clone(), Reason::LoneNumber))
        }
        _ => Ok(steps),
    }
}

/// Leaves out the line ends that fall within a step, and checks the depth of brackets.
fn tokens(text: &str) -> Result<Vec<Token>, Finding> {
    let (mut tokens, mut rest, mut depth) = (Vec::<Token>::with_capacity(24), text, 0usize);
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let read = sign(&mut rest);
        let place = start..text.len() - rest.len();
        let Some(sign) = read.map_err(|_| foreign(text, place.clone()))? else { continue };
        match sign {
            Sign::Open(_) if depth == MAX_DEPTH => {
                return Err(Reason::TooDeep.at(place));
            }
            Sign::Open(_) => depth += 1,
            Sign::Close(_) => depth = depth.saturating_sub(1),
            Sign::LineEnd
                if depth > 0
                    || tokens.last().is_some_and(|last| matches!(last.sign, Sign::Op(_) | Sign::Equals)) =>
            {
                continue;
            }
            Sign::Equals => while tokens.pop_if(|last| last.sign == Sign::LineEnd).is_some() {},
            Sign::FullStop if rest.starts_with(|c: char| c.is_ascii_digit()) => {
                return Err(at(place, Reason::ExtraOff(Extra::Decimal)));
            }
            _ => {}
        }
        tokens.push(Token { sign, place });
    }
    Ok(tokens)
}

/// Takes the next token if `wanted` accepts it.
#[inline(always)]
fn take<'a>(input: &mut Input<'a>, wanted: impl Fn(&Sign) -> bool) -> Option<&'a Token> {
    opt(any::<_, EmptyError>.verify(|token: &&Token| wanted(&token.sign))).parse_next(input).ok().flatten()
}

#[inline(always)]
fn expect<'a>(input: &mut Input<'a>, wanted: impl Fn(&Sign) -> bool) -> Parsed<&'a Token> {
    take(input, wanted).ok_or(ErrMode::Cut(EmptyError))
}

fn sides(input: &mut Input) -> Parsed<(Node, Option<Node>)> {
    let left = sum(input)?;
    let right = take(input, |sign| *sign == Sign::Equals).map(|_| sum(input)).transpose()?;
    take(input, |sign| *sign == Sign::FullStop);
    if !input.is_empty() {
        expect(input, |sign| matches!(sign, Sign::Separator | Sign::LineEnd))?;
    }
    Ok((left, right))
}

/// Tells which side of an equation is the working.
fn step((left, right): (Node, Option<Node>)) -> Result<Step, Finding> {
    let Some(right) = right else { return Ok(Step { working: left, claim: None }) };
    match (claim(&left), claim(&right)) {
        // In `24 = 48/2` the fraction is the working.
        (Some(claim @ Claim { top: None, .. }), Some(Claim { top: Some(_), .. })) | (Some(claim), None) => {
            Ok(Step { working: right, claim: Some(claim) })
        }
        (_, Some(claim)) => Ok(Step { working: left, claim: Some(claim) }),
        (None, None) => Err(at(right.place, Reason::NeedsResult)),
    }
}

fn claim(node: &Node) -> Option<Claim> {
    let whole = |node| claim(node).filter(|claim| claim.top.is_none())?.value;
    let quotient = |top, bottom| {
        whole(top).zip(whole(bottom)).map(|(top, bottom)| (top.apply(Op::Div, &bottom), Some(top.abs())))
    };
    let (value, top) = match &node.kind {
        Kind::Number(number) => (Some(number.clone()), None),
        Kind::Brackets(inside) => claim(inside).map(|claim| (claim.value, claim.top))?,
        Kind::Minus { count: 1, operand, .. } => {
            claim(operand).map(|claim| (claim.value.map(|value| -value), claim.top))?
        }
        Kind::Fraction(parts) => quotient(&parts[0], &parts[1])?,
        Kind::Run(terms) if terms.len() == 2 && terms[1].0 == Op::Div => quotient(&terms[0].1, &terms[1].1)?,
        Kind::Run(_) | Kind::Minus { .. } => return None,
    };
    Some(Claim { value, top, place: node.place.clone() })
}

fn sum(input: &mut Input) -> Parsed<Node> {
    run(input, Op::Add, product, |input| operation(input, Rank::Sum))
}

fn product(input: &mut Input) -> Parsed<Node> {
    run(input, Op::Mul, signed, |input| {
        operation(input, Rank::Product).or_else(|| is_implied(input).then_some(Op::Mul))
    })
}

#[inline(always)]
fn run(
    input: &mut Input,
    direct: Op,
    term: fn(&mut Input) -> Parsed<Node>,
    operation: impl Fn(&mut Input) -> Option<Op>,
) -> Parsed<Node> {
    let first = term(input)?;
    let Some(mut op) = operation(input) else { return Ok(first) };
    let (start, mut terms) = (first.place.start, Vec::with_capacity(4));
    terms.push((direct, first));
    loop {
        let next = term(input)?;
        let end = next.place.end;
        terms.push((op, next));
        let Some(following) = operation(input) else {
            return Ok(Node { place: start..end, kind: Kind::Run(terms) });
        };
        op = following;
    }
}

#[inline(always)]
fn operation(input: &mut Input, rank: Rank) -> Option<Op> {
    match take(input, |sign| matches!(sign, Sign::Op(op) if op.rank() == rank))?.sign {
        Sign::Op(op) => Some(op),
        _ => None,
    }
}

/// Whether a product is written without its sign. LaTeX's braces do not show, and `2\frac{1}{2}` is not a product.
fn is_implied(input: &Input) -> bool {
    let shows = |bracket: &Bracket| *bracket != Bracket::Group;
    match input.first().map(|next| &next.sign) {
        Some(Sign::Open(bracket)) => shows(bracket),
        Some(Sign::Number(_) | Sign::Frac) => {
            matches!(input.previous_tokens().next(), Some(Token { sign: Sign::Close(bracket), .. }) if shows(bracket))
        }
        _ => false,
    }
}

fn signed(input: &mut Input) -> Parsed<Node> {
    let (mut count, mut place) = (0, None::<Place>);
    while let Some(token) = take(input, |sign| matches!(sign, Sign::Op(Op::Add | Op::Sub))) {
        count += usize::from(token.sign == Sign::Op(Op::Sub));
        place = Some(place.map_or(token.place.start, |place| place.start)..token.place.end);
    }
    let touches = input.previous_tokens().next().is_some_and(|last| last.sign == Sign::Op(Op::Sub));
    let operand = atom(input)?;
    let Some(signs) = place.filter(|_| count > 0) else { return Ok(operand) };
    let is_tight = touches && signs.end == operand.place.start;
    Ok(Node {
        place: signs.start..operand.place.end,
        kind: Kind::Minus { count, is_tight, operand: Box::new(operand) },
    })
}

fn atom(input: &mut Input) -> Parsed<Node> {
    let next: &Token = cut_err(peek(any)).parse_next(input)?;
    match &next.sign {
        Sign::Open(_) => brackets(input),
        Sign::Frac => frac(input),
        _ => {
            let top = number(input)?;
            let [
                Token { sign: Sign::Op(Op::Div), place: bar },
                Token { sign: Sign::Number(_), place: below },
                ..,
            ] = &input[..]
            else {
                return Ok(top);
            };
            if top.place.end != bar.start || bar.end != below.start {
                return Ok(top);
            }
            expect(input, |_| true)?;
            Ok(fraction(top, number(input)?))
        }
    }
}

fn number(input: &mut Input) -> Parsed<Node> {
    match expect(input, |sign| matches!(sign, Sign::Number(_)))? {
        Token { sign: Sign::Number(number), place } => {
            Ok(Node { place: place.clone(), kind: Kind::Number(number.clone()) })
        }
        _ => Err(ErrMode::Cut(EmptyError)),
    }
}

fn fraction(top: Node, bottom: Node) -> Node {
    Node { place: top.place.start..bottom.place.end, kind: Kind::Fraction(Box::new([top, bottom])) }
}

fn brackets(input: &mut Input) -> Parsed<Node> {
    let open = expect(input, |sign| matches!(sign, Sign::Open(_)))?;
    let inside = sum(input)?;
    let close =
        expect(input, |sign| matches!((&open.sign, sign), (Sign::Open(a), Sign::Close(b)) if a == b))?;
    Ok(Node { place: open.place.start..close.place.end, kind: Kind::Brackets(Box::new(inside)) })
}

fn frac(input: &mut Input) -> Parsed<Node> {
    let start = expect(input, |sign| *sign == Sign::Frac)?.place.start;
    let (top, bottom) = (brackets(input)?, brackets(input)?);
    let place = start..bottom.place.end;
    let is_number = |node: &Node| matches!(node.kind, Kind::Number(_));
    let inside = match (top.kind, bottom.kind) {
        (Kind::Brackets(top), Kind::Brackets(bottom)) if is_number(&top) && is_number(&bottom) => {
            fraction(*top, *bottom)
        }
        (over, under) => {
            let terms = vec![
                (Op::Mul, Node { place: top.place, kind: over }),
                (Op::Div, Node { place: bottom.place, kind: under }),
            ];
            Node { place: place.clone(), kind: Kind::Run(terms) }
        }
    };
    Ok(Node { place, kind: Kind::Brackets(Box::new(inside)) })
}

/// Why some text is no sign at all.
fn foreign(text: &str, place: Place) -> Finding {
    let start = text[..place.start].trim_end_matches(char::is_alphabetic).len();
    let place = match text[place.clone()].starts_with(char::is_alphabetic) {
        true => start..text.len() - text[place.start..].trim_start_matches(char::is_alphabetic).len(),
        false => place,
    };
    let reason = match &text[place.clone()] {
        "^" => Reason::ExtraOff(Extra::Power),
        "!" => Reason::ExtraOff(Extra::Factorial),
        other => Reason::Foreign(excerpt(other)),
    };
    at(place, reason)
}

/// Why the token at `index` cannot come where it does.
fn puzzled(text: &str, tokens: &[Token], index: usize) -> Finding {
    let before = index.checked_sub(1).map(|before| &tokens[before]);
    let Some(token) = tokens.get(index).filter(|token| !matches!(token.sign, Sign::LineEnd)) else {
        let is_whole = before.is_some_and(|last| matches!(last.sign, Sign::Number(_) | Sign::Close(_)));
        let reason = if is_whole { Reason::UnclosedBracket } else { Reason::MissingNumber };
        return at(before.map_or(0..0, |last| last.place.clone()), reason);
    };
    let reason = match (before.map(|before| &before.sign), &token.sign) {
        (Some(Sign::Op(Op::Mul)), Sign::Op(Op::Mul)) => Reason::ExtraOff(Extra::Power),
        (Some(Sign::Op(Op::Div)), Sign::Op(Op::Div)) => Reason::RoundingDivision,
        (Some(Sign::Number(_)), Sign::Number(_)) => Reason::MissingSign,
        (Some(Sign::Number(_) | Sign::Close(_)), Sign::Close(_)) => Reason::UnopenedBracket,
        (Some(Sign::Number(_) | Sign::Close(_)), Sign::Equals) => Reason::Misplaced("=".into()),
        _ => Reason::Misplaced(excerpt(&text[token.place.clone()])),
    };
    at(token.place.clone(), reason)
}

pub(super) fn at(place: Place, reason: Reason) -> Finding {
    reason.at(place)
}
