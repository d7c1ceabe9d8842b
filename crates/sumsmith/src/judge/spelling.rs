//! The ways in which people and models write each sign.

use winnow::combinator::{alt, opt, preceded};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, take_while};

use crate::math::{Number, Op};
use crate::rules::card_value;

/// One meaningful piece of an answer.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sign {
    Number(Number),
    Op(Op),
    Open(Bracket),
    Close(Bracket),
    /// `\frac` and its like.
    Frac,
    Equals,
    /// A comma or a semicolon.
    Separator,
    LineEnd,
    FullStop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Round,
    Square,
    /// `\{`, which shows.
    Curly,
    /// LaTeX's `{`, which only groups.
    Group,
}

/// Reads the next piece of the text. It is `None` for spaces and for what only affects the look.
#[inline]
pub(super) fn sign(text: &mut &str) -> Result<Option<Sign>, EmptyError> {
    if text.starts_with(|c| digit(c).is_some()) {
        return take_while(1.., |c| digit(c).is_some())
            .map(|digits| Some(Sign::Number(number(digits))))
            .parse_next(text);
    }
    Ok(Some(match any.parse_next(text)? {
        ' ' => return Ok(None),
        '(' | '（' => Sign::Open(Bracket::Round),
        ')' | '）' => Sign::Close(Bracket::Round),
        '[' | '［' | '【' => Sign::Open(Bracket::Square),
        ']' | '］' | '】' => Sign::Close(Bracket::Square),
        '｛' => Sign::Open(Bracket::Curly),
        '｝' => Sign::Close(Bracket::Curly),
        '{' => Sign::Open(Bracket::Group),
        '}' => Sign::Close(Bracket::Group),
        '=' | '＝' => Sign::Equals,
        ',' | ';' | '，' | '；' => Sign::Separator,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Sign::LineEnd,
        '.' | '。' => Sign::FullStop,
        '\\' => return latex(text),
        '$' | '~' | '&' | '`' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => {
            return Ok(None);
        }
        other if other.is_whitespace() => return Ok(None),
        other => Op::from_symbol(other)
            .filter(|&op| op != Op::Pow)
            .map(Sign::Op)
            .or(card_value(other).map(|card| Sign::Number(card.into())))
            .ok_or(EmptyError)?,
    }))
}

/// Reads what follows a backslash.
fn latex(text: &mut &str) -> Result<Option<Sign>, EmptyError> {
    let command = alt((take_while(1.., |c: char| c.is_ascii_alphabetic()), any.take())).parse_next(text)?;
    Ok(Some(match command {
        "times" | "cdot" | "ast" | "cdotp" | "bullet" => Sign::Op(Op::Mul),
        "div" | "slash" => Sign::Op(Op::Div),
        "frac" | "dfrac" | "tfrac" | "cfrac" => Sign::Frac,
        "{" | "lbrace" => Sign::Open(Bracket::Curly),
        "}" | "rbrace" => Sign::Close(Bracket::Curly),
        "lbrack" => Sign::Open(Bracket::Square),
        "rbrack" => Sign::Close(Bracket::Square),
        "\\" | "newline" => Sign::LineEnd,
        "begin" | "end" => {
            let name = take_while(1.., |c: char| c.is_ascii_alphabetic());
            return preceded('{', (name, opt('*'), '}')).value(None).parse_next(text);
        }
        "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl" | "Bigr" | "biggl"
        | "biggr" | "Biggl" | "Biggr" => return Ok(None),
        "(" | ")" | "[" | "]" | "," | ";" | ":" | "!" | " " | "quad" | "qquad" | "displaystyle"
        | "textstyle" => return Ok(None),
        "boxed" | "text" | "textbf" | "mathrm" | "mathbf" => return Ok(None),
        _ => return Err(EmptyError),
    }))
}

#[inline]
fn digit(c: char) -> Option<char> {
    match c {
        '0'..='9' => Some(c),
        '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10),
        _ => None,
    }
}

#[inline]
fn number(digits: &str) -> Number {
    digits.parse::<i64>().map_or_else(
        |_| Number::from_digits(&digits.chars().filter_map(digit).collect::<String>()),
        Number::from,
    )
}
