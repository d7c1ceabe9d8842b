//! Cuts a plain text into the signs that matter.

use super::decimal::{Decimal, numeral};
use super::layout;
use super::spelling::{Bracket, Sign, sign};
use crate::base::excerpt;
use crate::judge::reason::{Finding, Reason};
use crate::judge::working::{Place, Start};
use crate::math::{Number, Numeral, Op};
use crate::rules::{Arithmetic, Extra, card_value};

pub(super) struct Token {
    pub sign: Sign,
    pub place: Place,
    /// What a number stands for, and the numeral that it would be under rules that have them.
    pub value: Number,
    pub numeral: Option<Numeral>,
    pub is_decimal: bool,
}

impl Token {
    #[inline]
    fn new(sign: Sign, place: Place) -> Self {
        Self { sign, place, value: Number::ZERO, numeral: None, is_decimal: false }
    }
}

/// The tokens up to the first thing that cannot be read, which is then the last token, and what is wrong with it.
pub(super) fn tokens(text: &str, start: &Start) -> (Vec<Token>, Option<Box<Finding>>) {
    let mut cutter = Cutter { text, start, tokens: Vec::with_capacity(16), depth: 0, bold: None };
    let flaw = cutter.cut().err();
    let mut tokens = cutter.tokens;
    match flaw.as_ref().and_then(|flaw| flaw.place.clone()) {
        Some(place) => tokens.push(Token::new(Sign::Foreign, place)),
        None => unwrap_group(&mut tokens),
    }
    (tokens, flaw)
}

struct Cutter<'a> {
    text: &'a str,
    start: &'a Start<'a>,
    tokens: Vec<Token>,
    /// How many brackets are open, and where bold type began if it is still on.
    depth: usize,
    bold: Option<Place>,
}

impl Cutter<'_> {
    fn cut(&mut self) -> Result<(), Box<Finding>> {
        let (text, start) = (self.text, self.start);
        let mut at = layout::past_fence(text);
        let is_list = layout::is_list(&text[at..], |bullet| {
            let may_be_negative = start.rules.arithmetic >= Arithmetic::Integer;
            Op::from_symbol(bullet).is_some_and(|op| start.last.is_some() || op == Op::Sub && may_be_negative)
        });
        let mark = |at: usize| if is_list { layout::mark_length(&text[at..]) } else { 0 };
        at += mark(at);
        while at < text.len() {
            let (sign, length) = sign(&text[at..]);
            at = match sign {
                Sign::Nothing => at + length,
                Sign::Number | Sign::FullStop => self.number_or_stop(sign, at..at + length)?,
                Sign::LineEnd => self.push(sign, at..at + length)? + mark(at + length),
                _ => self.push(sign, at..at + length)?,
            };
        }
        self.bold.take().map_or(Ok(()), |stars| Err(Reason::Misplaced("**".to_owned()).at(stars)))
    }

    fn last(&self) -> Option<Sign> {
        self.tokens.last().map(|last| last.sign)
    }

    fn need(&self, extra: Extra, place: &Place) -> Result<(), Box<Finding>> {
        if self.start.allows(extra) { Ok(()) } else { Err(Reason::ExtraOff(extra).at(place.clone())) }
    }

    /// Takes in one sign, and gives where the next starts. Line ends that fall within a step are left out.
    #[inline]
    fn push(&mut self, mut sign: Sign, mut place: Place) -> Result<usize, Box<Finding>> {
        match sign {
            Sign::Open(bracket) => match self.note_length(bracket, place.end) {
                Some(length) => (sign, place.end) = (Sign::Note, place.end + length),
                None => self.depth += 1,
            },
            Sign::Close(_) => self.depth = self.depth.saturating_sub(1),
            Sign::LineEnd if self.depth > 0 || matches!(self.last(), Some(Sign::Op(_) | Sign::Equals)) => {
                return Ok(place.end);
            }
            Sign::Equals => while self.tokens.pop_if(|last| last.sign == Sign::LineEnd).is_some() {},
            Sign::Stars if self.toggles_bold(&place) => return Ok(place.end),
            Sign::Stars | Sign::Op(Op::Pow) => {
                self.need(Extra::Power, &place)?;
                sign = Sign::Op(Op::Pow);
            }
            Sign::Root => self.need(Extra::Root, &place)?,
            Sign::Factorial if !self.start.allows(Extra::DoubleFactorial) => {
                self.need(Extra::Factorial, &place)?
            }
            Sign::Foreign => return Err(foreign(self.text, place)),
            _ => {}
        }
        let end = place.end;
        self.tokens.push(Token::new(sign, place));
        Ok(end)
    }

    #[inline]
    fn note_length(&self, bracket: Bracket, inside: usize) -> Option<usize> {
        let may_be_note = bracket == Bracket::Round && self.depth == 0 && self.last()?.ends_operand();
        may_be_note.then(|| layout::note_length(&self.text[inside..])).flatten()
    }

    /// Bold type starts where a side of an equation does, and ends where no exponent follows.
    fn toggles_bold(&mut self, stars: &Place) -> bool {
        if self.bold.is_none() {
            let starts_side =
                !self.last().is_some_and(|last| last.ends_operand() || matches!(last, Sign::Op(_)));
            self.bold = starts_side.then(|| stars.clone());
            return starts_side;
        }
        let rest = self.text[stars.end..].trim_start_matches([' ', '$', '`']);
        let has_exponent = !rest.is_empty()
            && match sign(rest).0 {
                Sign::FullStop => Decimal::read(rest, true).is_some(),
                Sign::Open(_) => layout::note_length(rest.trim_start_matches('(')).is_none(),
                Sign::Op(op) => op == Op::Sub || op == Op::Add,
                next => next.starts_operand(),
            };
        self.bold.take_if(|_| !has_exponent).is_some()
    }

    #[inline]
    fn number_or_stop(&mut self, sign: Sign, place: Place) -> Result<usize, Box<Finding>> {
        let (rest, written) = (&self.text[place.start..], &self.text[place.clone()]);
        let has_point = sign == Sign::FullStop || self.text[place.end..].starts_with('.');
        let may_repeat = || self.start.allows(Extra::Repeating);
        if let Some(decimal) = has_point.then(|| Decimal::read(rest, may_repeat())).flatten() {
            return self.decimal(&decimal, place.start..place.start + decimal.length);
        }
        let (end, mut token) = (place.end, Token::new(sign, place));
        if sign == Sign::Number {
            let card = card_value(char::from(written.as_bytes()[0]));
            // 18 digits fit a machine word.
            let short = || written.bytes().fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0'));
            let small = card.or_else(|| (written.len() <= 18).then(short));
            token.value = small.map_or_else(|| Number::from_digits(written), Number::from);
            if card.is_none() && self.start.allows(Extra::Join) {
                token.numeral = numeral(written, 0, 0);
            }
        } else if written == "." && self.text[end..].starts_with(|c: char| c.is_ascii_digit()) {
            // These digits are a decimal whose marks make no sense, and not the next step.
            return Err(Reason::Misplaced(".".to_owned()).at(token.place));
        }
        self.tokens.push(token);
        Ok(end)
    }

    fn decimal(&mut self, decimal: &Decimal, place: Place) -> Result<usize, Box<Finding>> {
        if decimal.repeats() {
            self.need(Extra::Repeating, &place)?;
        }
        let misplaced = || Reason::Misplaced(excerpt(&self.text[place.clone()])).at(place.clone());
        // `1.2.3` is not two numbers.
        let touches =
            self.tokens.last().is_some_and(|last| last.place.end == place.start && last.sign == Sign::Number);
        let (value, end) = (decimal.value().filter(|_| !touches).ok_or_else(misplaced)?, place.end);
        self.tokens.push(Token {
            sign: Sign::Number,
            place,
            value,
            numeral: decimal.numeral(),
            is_decimal: true,
        });
        Ok(end)
    }
}

/// Drops the braces of a `\boxed{}` that holds the whole text, as an `=` may be inside it.
fn unwrap_group(tokens: &mut Vec<Token>) {
    if tokens.first().is_none_or(|first| first.sign != Sign::Open(Bracket::Group)) {
        return;
    }
    let mut depth = 0;
    let partner = tokens.iter().position(|token| {
        depth +=
            i32::from(matches!(token.sign, Sign::Open(_))) - i32::from(matches!(token.sign, Sign::Close(_)));
        depth == 0
    });
    let is_trailing = |token: &Token| matches!(token.sign, Sign::LineEnd | Sign::FullStop);
    let ends_text = |&partner: &usize| tokens[partner + 1..].iter().all(is_trailing);
    if let Some(partner) =
        partner.filter(ends_text).filter(|&at| tokens[at].sign == Sign::Close(Bracket::Group))
    {
        tokens.truncate(partner);
        tokens.remove(0);
    }
}

/// Names the whole of a word, which may have begun with a card's letter.
fn foreign(text: &str, place: Place) -> Box<Finding> {
    let start = text[..place.start].trim_end_matches(char::is_alphabetic).len();
    let place = match text[place.clone()].starts_with(char::is_alphabetic) {
        true => start..text.len() - text[place.start..].trim_start_matches(char::is_alphabetic).len(),
        false => place,
    };
    Reason::Foreign(excerpt(&text[place.clone()])).at(place)
}
