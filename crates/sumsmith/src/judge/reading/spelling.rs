//! The ways in which people and models write each sign.

use crate::math::Op;
use crate::rules::card_value;

/// One piece of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Sign {
    /// Digits, or a card's letter.
    Number,
    Op(Op),
    /// `**`, which is a power or Markdown's bold.
    Stars,
    Factorial,
    Root,
    Open(Bracket),
    Close(Bracket),
    /// `\frac` and its like.
    Frac,
    Equals,
    /// A comma or a semicolon.
    Separator,
    LineEnd,
    FullStop,
    /// A remark on what is left, which says nothing to the judge.
    Note,
    /// A space, or something that only affects the look.
    Nothing,
    /// No part of arithmetic.
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Bracket {
    Round,
    Square,
    /// `\{`, which shows.
    Curly,
    /// LaTeX's `{`, which only groups.
    Group,
}

impl Sign {
    pub fn starts_operand(self) -> bool {
        matches!(self, Self::Number | Self::Open(_) | Self::Frac | Self::Root)
    }

    pub fn ends_operand(self) -> bool {
        matches!(self, Self::Number | Self::Close(_) | Self::Factorial)
    }
}

pub(in crate::judge) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// How many ASCII digits a text starts with.
#[inline]
pub(super) fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The piece that a plain text starts with, and its length. The text is not empty.
#[inline(always)]
pub(in crate::judge) fn sign(text: &str) -> (Sign, usize) {
    match text.as_bytes() {
        [b' ', ..] => (Sign::Nothing, 1),
        [b'0'..=b'9', ..] => (Sign::Number, count_digits(text)),
        [b'*', b'*', ..] => (Sign::Stars, 2),
        [b'-' | b'=', b'>', ..] => (Sign::Equals, 2),
        [b'-', b'-', b'>', ..] => (Sign::Equals, 3),
        [b'{', b',', b'}', ..] => (Sign::Separator, 3),
        [b's' | b'S', b'q', b'r', b't', ..] => (Sign::Root, 4),
        [b'\\', ..] => command(text),
        [b'+', ..] => (Sign::Op(Op::Add), 1),
        [b'-', ..] => (Sign::Op(Op::Sub), 1),
        [b'*', ..] => (Sign::Op(Op::Mul), 1),
        [b'/', ..] => (Sign::Op(Op::Div), 1),
        _ => text.chars().next().map_or((Sign::Nothing, 0), |c| (character(c), c.len_utf8())),
    }
}

#[inline]
fn character(c: char) -> Sign {
    match c {
        '(' => Sign::Open(Bracket::Round),
        ')' => Sign::Close(Bracket::Round),
        '[' | '【' => Sign::Open(Bracket::Square),
        ']' | '】' => Sign::Close(Bracket::Square),
        '｛' => Sign::Open(Bracket::Curly),
        '｝' => Sign::Close(Bracket::Curly),
        '{' => Sign::Open(Bracket::Group),
        '}' => Sign::Close(Bracket::Group),
        '=' | '→' | '⇒' | '⟶' | '⟹' | '➔' | '➜' | '➡' | '🟰' => Sign::Equals,
        ',' | ';' | '、' => Sign::Separator,
        '.' | '。' => Sign::FullStop,
        '!' => Sign::Factorial,
        '√' => Sign::Root,
        '$' | '~' | '&' | '`' | '✓' | '✔' | '✅' => Sign::Nothing,
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => Sign::Nothing,
        _ if is_line_end(c) => Sign::LineEnd,
        _ if c.is_whitespace() => Sign::Nothing,
        _ if card_value(c).is_some() => Sign::Number,
        _ => Op::from_symbol(c).map_or(Sign::Foreign, Sign::Op),
    }
}

/// A LaTeX command, or a sign that Markdown has escaped.
fn command(text: &str) -> (Sign, usize) {
    let letters = text[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let end = 1 + if letters > 0 { letters } else { text[1..].chars().next().map_or(0, char::len_utf8) };
    let sign = match &text[1..end] {
        "*" if text[end..].starts_with("\\*") => return (Sign::Stars, 4),
        "times" | "cdot" | "ast" | "cdotp" | "bullet" | "*" => Sign::Op(Op::Mul),
        "div" | "slash" => Sign::Op(Op::Div),
        "+" => Sign::Op(Op::Add),
        "-" => Sign::Op(Op::Sub),
        "=" | "to" | "rightarrow" | "Rightarrow" | "longrightarrow" | "implies" => Sign::Equals,
        "frac" | "dfrac" | "tfrac" | "cfrac" => Sign::Frac,
        "sqrt" => Sign::Root,
        "{" | "lbrace" => Sign::Open(Bracket::Curly),
        "}" | "rbrace" => Sign::Close(Bracket::Curly),
        "lbrack" => Sign::Open(Bracket::Square),
        "rbrack" => Sign::Close(Bracket::Square),
        "\\" | "newline" => Sign::LineEnd,
        "begin" | "end" if text[end..].starts_with('{') => {
            let name = text[end + 1..].trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '*');
            let rest = name.strip_prefix('}');
            return rest.map_or((Sign::Foreign, end), |rest| (Sign::Nothing, text.len() - rest.len()));
        }
        "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl" | "Bigr" | "biggl"
        | "biggr" | "Biggl" | "Biggr" => Sign::Nothing,
        "(" | ")" | "[" | "]" | "," | ";" | ":" | "!" | " " | "quad" | "qquad" | "displaystyle"
        | "textstyle" => Sign::Nothing,
        "boxed" | "text" | "textbf" | "mathrm" | "mathbf" => Sign::Nothing,
        _ => Sign::Foreign,
    };
    (sign, end)
}
