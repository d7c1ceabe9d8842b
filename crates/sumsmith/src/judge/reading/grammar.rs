//! Reads one expression into postfix items, without judging it.
//!
//! ```text
//! sum      = product (("+" | "-") product)*
//! product  = signed (("*" | "/") signed | power)*     a bare one must touch a bracket, or be a root: 4(1 + 5)
//! signed   = ("+" | "-")* power
//! power    = marked ["^" signed]
//! marked   = atom ("!" | "!!")*
//! atom     = number | open sum close | "\frac" argument argument | root (open sum close | marked)
//! ```
//!
//! Where `8/3` or `-3`, without spaces, spells a tile to hand, it is one number. The next few signs decide
//! every choice, so this takes linear time.

use super::hand::Hand;
use super::spelling::{Bracket, Sign};
use super::tokens::Token;
use crate::base::excerpt;
use crate::judge::bounds::MAX_DEPTH;
use crate::judge::reason::{Finding, Reason};
use crate::judge::working::{Act, Choice, Item, Leaf, Place, Start, Takes, Working};
use crate::math::{Number, Numeral, Op, Rank, Unary};
use crate::rules::{Extra, Fault, MAX_NUMBERS};

pub(super) type Parsed<T = ()> = Result<T, Box<Finding>>;

/// A side of an equation that only says what the working makes, and so takes no tiles.
pub(super) struct Restating {
    /// The size of what the side before it makes.
    pub size: Option<Number>,
    /// Whether a space before a bracket ends it, as the next step may start there.
    pub stops_at_space: bool,
}

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    pub start: &'a Start<'a>,
    /// The index of the next token.
    pub at: usize,
    pub hand: Hand,
    pub working: Working,
    pub restating: Option<Restating>,
    /// A tile that stands for the first number of the next expression, which is not written.
    pub carried: Option<usize>,
    depth: usize,
}

impl<'a> Parser<'a> {
    #[inline]
    pub fn new(text: &'a str, tokens: &'a [Token], start: &'a Start<'a>) -> Self {
        let working = Working {
            items: Vec::with_capacity(16),
            leaves: Vec::with_capacity(8),
            choices: Vec::with_capacity(8),
            ..Working::default()
        };
        let hand = Hand::new(start.tiles);
        Self { text, tokens, start, at: 0, hand, working, restating: None, carried: None, depth: 0 }
    }

    #[inline(always)]
    pub fn sign(&self, at: usize) -> Option<Sign> {
        self.tokens.get(at).map(|token| token.sign)
    }

    #[inline(always)]
    pub fn next(&self) -> Option<Sign> {
        self.sign(self.at)
    }

    /// Passes the next token if it is `sign`.
    #[inline(always)]
    pub fn take(&mut self, sign: Sign) -> bool {
        let is_next = self.next() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    /// The bytes of the tokens from `first` up to the next one.
    #[inline(always)]
    pub fn place_from(&self, first: usize) -> Place {
        let start = self.tokens[first].place.start;
        start..if self.at > first { self.tokens[self.at - 1].place.end } else { start }
    }

    /// What stands between the token at `at` and the one before it.
    fn gap(&self, at: usize) -> &'a str {
        self.text.get(self.tokens[at - 1].place.end..self.tokens[at].place.start).unwrap_or_default()
    }

    /// Whether there is a token at `at`, with nothing between it and the one before.
    #[inline]
    pub fn touches(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.place.start == self.tokens[at - 1].place.end)
    }

    /// Whether a space comes next, and then something that could start an expression.
    pub fn is_at_spaced_operand(&self) -> bool {
        self.next().is_some_and(Sign::starts_operand) && self.gap(self.at).contains(char::is_whitespace)
    }

    pub fn has_decimal_since(&self, first: usize) -> bool {
        self.tokens[first..self.at].iter().any(|token| token.is_decimal)
    }

    #[inline(always)]
    fn emit(&mut self, act: Act, first: usize) {
        let place = self.place_from(first);
        self.working.items.push(Item { act, place });
    }

    /// Reads a whole expression.
    #[inline]
    pub fn expression(&mut self) -> Parsed {
        self.depth = 0;
        self.sum()
    }

    fn sum(&mut self) -> Parsed {
        let (first, is_written) = (self.at, self.carried.is_none() && self.restating.is_none());
        self.product(None)?;
        while let Some(Sign::Op(op @ (Op::Add | Op::Sub))) = self.next() {
            self.at += 1;
            self.product(is_written.then_some(first))?;
            self.emit(Act::Binary(op), first);
        }
        Ok(())
    }

    /// `sum` is the first token of the sum that this is a later term of.
    #[inline]
    fn product(&mut self, mut sum: Option<usize>) -> Parsed {
        let first = self.at;
        self.signed()?;
        loop {
            let (op, length) = match self.next() {
                Some(Sign::Op(op)) if op.rank() == Rank::Product => (op, 1),
                Some(next) if self.is_implied(next) => (Op::Mul, 0),
                _ => return Ok(()),
            };
            let lacking = sum.take().map(|sum| self.place_from(sum));
            self.working.lacks.extend(lacking);
            self.at += length;
            self.signed()?;
            self.emit(Act::Binary(op), first);
        }
    }

    /// Whether a product is written without its sign. LaTeX's braces do not show, and `2\frac{1}{2}` is not a product.
    #[inline]
    fn is_implied(&self, next: Sign) -> bool {
        let is_product = match next {
            Sign::Open(bracket) => bracket != Bracket::Group,
            Sign::Root => true,
            Sign::Number | Sign::Frac => {
                matches!(self.tokens[self.at - 1].sign, Sign::Close(bracket) if bracket != Bracket::Group)
            }
            _ => false,
        };
        let may_stop = || self.depth == 0 && self.restating.as_ref().is_some_and(|side| side.stops_at_space);
        is_product && !(may_stop() && self.is_at_spaced_operand())
    }

    #[inline]
    fn signed(&mut self) -> Parsed {
        let (first, mut minuses) = (self.at, 0);
        while let (Some(Sign::Op(op @ (Op::Add | Op::Sub))), None) = (self.next(), self.carried) {
            minuses += usize::from(op == Op::Sub);
            self.at += 1;
        }
        let is_tight =
            minuses > 0 && self.tokens[self.at - 1].sign == Sign::Op(Op::Sub) && self.touches(self.at);
        if is_tight && self.negative_number()? {
            minuses -= 1;
        } else {
            self.power()?;
        }
        // Two stand for any even count, since even signs that cancel need rules that allow them.
        for _ in 0..minuses.min(2 - minuses % 2) {
            self.emit(Act::Unary(Unary::Negate), first);
        }
        Ok(())
    }

    #[inline]
    fn power(&mut self) -> Parsed {
        let first = self.at;
        self.marked()?;
        if self.take(Sign::Op(Op::Pow)) {
            self.nested(Self::signed)?;
            self.emit(Act::Binary(Op::Pow), first);
        }
        Ok(())
    }

    #[inline]
    fn marked(&mut self) -> Parsed {
        let first = self.at;
        self.atom()?;
        while self.take(Sign::Factorial) {
            let may_be_double = self.start.allows(Extra::DoubleFactorial) && self.touches(self.at);
            let op = if may_be_double && self.take(Sign::Factorial) {
                Unary::DoubleFactorial
            } else {
                Unary::Factorial
            };
            if !self.start.allows(op.into()) {
                return Err(Reason::ExtraOff(op.into()).at(self.place_from(self.at - 1)));
            }
            self.emit(Act::Unary(op), first);
        }
        Ok(())
    }

    fn atom(&mut self) -> Parsed {
        let first = self.at;
        if let Some(tile) = self.carried.take() {
            let value = self.hand.take_tile(tile).ok_or_else(|| self.puzzled())?;
            let choice = Choice { takes: Takes::from_slice(&[tile]), ..Choice::default() };
            self.push_leaf(Leaf { is_pinned: true, ..plain_leaf(value) }, choice, first);
            return Ok(());
        }
        if let Some((value, end)) = self.fraction_to_hand(first, false) {
            self.at = end;
            self.leaf(plain_leaf(value), first);
            return Ok(());
        }
        match self.next() {
            Some(Sign::Number) => self.number(first, false),
            Some(Sign::Open(_)) => self.brackets(),
            Some(Sign::Frac) => {
                self.at += 1;
                self.brackets().and_then(|()| self.brackets())?;
                self.emit(Act::Binary(Op::Div), first);
                Ok(())
            }
            Some(Sign::Root) => {
                self.at += 1;
                match self.next() {
                    // In LaTeX this would be the root's degree.
                    Some(Sign::Open(Bracket::Square))
                        if self.text[self.place_from(first)].starts_with('\\') =>
                    {
                        return Err(self.puzzled());
                    }
                    Some(Sign::Open(_)) => self.brackets()?,
                    _ => self.nested(Self::marked)?,
                }
                self.emit(Act::Unary(Unary::Root), first);
                Ok(())
            }
            _ => Err(self.puzzled()),
        }
    }

    fn brackets(&mut self) -> Parsed {
        let Some(Sign::Open(bracket)) = self.next() else { return Err(self.puzzled()) };
        self.at += 1;
        self.nested(Self::sum)?;
        if self.take(Sign::Close(bracket)) { Ok(()) } else { Err(self.puzzled()) }
    }

    #[inline]
    fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_DEPTH {
            return Err(Reason::TooDeep.at(self.place_from(self.at - 1)));
        }
        self.depth += 1;
        inner(self).map(|()| self.depth -= 1)
    }

    /// Why the next token cannot come where it does.
    #[cold]
    pub fn puzzled(&self) -> Box<Finding> {
        let before = self.at.checked_sub(1).map(|before| &self.tokens[before]);
        let is_complete = before.is_some_and(|before| before.sign.ends_operand());
        let Some(token) = self.tokens.get(self.at).filter(|token| token.sign != Sign::LineEnd) else {
            let reason = if is_complete { Reason::UnclosedBracket } else { Reason::MissingNumber };
            return reason.at(before.map_or(0..0, |last| last.place.clone()));
        };
        let reason = match (before.map(|before| before.sign), token.sign) {
            (Some(Sign::Op(Op::Div)), Sign::Op(Op::Div)) => Reason::RoundingDivision,
            (_, Sign::Number) if is_complete => Reason::MissingSign,
            (_, Sign::Close(_)) if is_complete => Reason::UnopenedBracket,
            (_, Sign::Equals | Sign::Separator) if is_complete => Reason::UnclosedBracket,
            _ => Reason::Misplaced(excerpt(&self.text[token.place.clone()])),
        };
        reason.at(token.place.clone())
    }
}

/// Numbers.
impl Parser<'_> {
    /// Passes a whole number if the step plainly ends with it.
    #[inline]
    pub fn closing_number(&mut self) -> Option<(Number, Place)> {
        let token =
            self.tokens.get(self.at).filter(|token| token.sign == Sign::Number && !token.is_decimal)?;
        let is_closing = match self.sign(self.at + 1) {
            None | Some(Sign::LineEnd | Sign::Note) => true,
            Some(Sign::Separator) => !self.touches(self.at + 2),
            Some(_) => false,
        };
        self.at += usize::from(is_closing);
        is_closing.then(|| (token.value.clone(), token.place.clone()))
    }

    /// Whether the token at `at` binds more tightly than a minus sign or a fraction's bar.
    #[inline]
    fn binds(&self, at: usize) -> bool {
        matches!(self.sign(at), Some(Sign::Factorial | Sign::Op(Op::Pow)))
    }

    /// The tile that is spelled from `at` as `8/3` or `\frac{8}{3}`, with the token after it.
    #[inline]
    fn fraction_to_hand(&self, at: usize, is_negative: bool) -> Option<(Number, usize)> {
        let [open, close] = [Sign::Open(Bracket::Group), Sign::Close(Bracket::Group)];
        let frac = [Sign::Frac, open, Sign::Number, close, open, Sign::Number, close];
        let (top, bottom, end) = match self.tokens.get(at..)? {
            [top @ Token { sign: Sign::Number, .. }, Token { sign: Sign::Op(Op::Div), .. }, bottom, ..] => {
                let is_tight = self.touches(at + 1) && self.touches(at + 2) && !self.binds(at + 3);
                (is_tight && bottom.sign == Sign::Number).then_some((top, bottom, at + 3))?
            }
            [Token { sign: Sign::Frac, .. }, _, top, _, _, bottom, _, ..] => {
                let is_simple = self.tokens[at..].iter().zip(frac).all(|(token, sign)| token.sign == sign);
                (is_simple && !(is_negative && self.binds(at + 7))).then_some((top, bottom, at + 7))?
            }
            _ => return None,
        };
        let size = top.value.apply(Op::Div, &bottom.value).filter(|_| self.restating.is_none())?;
        let value = if is_negative { -size } else { size };
        self.hand.has_fraction(&value, &top.value).then_some((value, end))
    }

    /// The negative tile that a minus sign spells with the tokens from `at`, and the token after them.
    pub fn negative_fraction(&self, at: usize) -> Option<(Number, usize)> {
        if self.sign(at) != Some(Sign::Open(Bracket::Round)) {
            return self.fraction_to_hand(at, true);
        }
        // `-(1/4)` is how the sign of 1/4 is changed, where that is to hand.
        let (value, end) = self.fraction_to_hand(at + 1, true)?;
        let is_closed = self.sign(end) == Some(Sign::Close(Bracket::Round)) && !self.binds(end + 1);
        (is_closed && self.fraction_to_hand(at + 1, false).is_none()).then_some((value, end + 1))
    }

    /// Whether a minus sign that touches the token at `at` spells a tile to hand with it.
    pub fn is_negative_tile(&self, at: usize) -> bool {
        let is_number = || {
            let (size, end) = self.with_thousands(at);
            !size.is_zero() && !self.binds(end) && self.hand.has(&-size)
        };
        self.negative_fraction(at).is_some() || self.sign(at) == Some(Sign::Number) && is_number()
    }

    /// Reads a number together with the minus sign just passed, if the sign can be part of it.
    fn negative_number(&mut self) -> Parsed<bool> {
        let first = self.at - 1;
        if let Some((value, end)) = self.negative_fraction(self.at) {
            self.at = end;
            self.leaf(plain_leaf(value), first);
            return Ok(true);
        }
        if self.next() != Some(Sign::Number) || self.fraction_to_hand(self.at, false).is_some() {
            return Ok(false);
        }
        let (size, end) = self.with_thousands(self.at);
        let is_free = self.restating.is_some() || self.start.allows(Extra::Negate);
        let is_one = !size.is_zero() && !self.binds(end) && (is_free || self.hand.has(&-size));
        if is_one { self.number(first, true).map(|()| true) } else { Ok(false) }
    }

    #[inline]
    fn number(&mut self, first: usize, is_negative: bool) -> Parsed {
        let (token, (size, end)) = (&self.tokens[self.at], self.with_thousands(self.at));
        let numeral = token.numeral.filter(|_| end == self.at + 1);
        self.at = end;
        let mut leaf = plain_leaf(if is_negative { -size } else { size });
        leaf.may_negate = is_negative && self.start.allows(Extra::Negate);
        if let Some(numeral) = numeral.filter(|_| !is_negative || leaf.may_negate) {
            let is_allowed =
                |numeral: &Numeral| !matches!(self.start.rules.numeral(*numeral), Err(Fault::Extra(_)));
            leaf.numerals = [Some(numeral), without_zero(numeral)].map(|numeral| numeral.filter(is_allowed));
        }
        let needs_tile = token.is_decimal && self.restating.is_none() && !self.start.allows(Extra::Decimal);
        if needs_tile && !self.was_tile(&leaf.value, true) && !self.was_tile(&token.value, true) {
            return Err(Reason::ExtraOff(Extra::Decimal).at(token.place.clone()));
        }
        self.leaf(leaf, first);
        Ok(())
    }

    /// Whether a tile has had this value, used or not. A whole given number is never written as a decimal.
    fn was_tile(&self, value: &Number, is_decimal: bool) -> bool {
        let results = self.working.lines.iter().rev().take(2 * MAX_NUMBERS).flat_map(|line| &line.result);
        let tiles = self.start.tiles.iter().filter(|tile| !(is_decimal && tile.is_given && value.is_whole()));
        results.chain(tiles.map(|tile| &tile.value)).any(|tile| tile == value)
    }

    /// The number at `at` with the groups of thousands that belong to it, and the token after them.
    #[inline]
    fn with_thousands(&self, at: usize) -> (Number, usize) {
        let marked =
            matches!(self.sign(at + 1), Some(Sign::Number | Sign::Separator)).then(|| self.thousands(at));
        marked.flatten().unwrap_or_else(|| (self.tokens[at].value.clone(), at + 1))
    }

    /// A comma or a space may also part two steps, as in `3+6=9,100+9=109`. So in working it marks thousands only
    /// in a tile, and in a result not where the equation is true without it or a number to hand comes next.
    fn thousands(&self, at: usize) -> Option<(Number, usize)> {
        let digits = |token: &Token| &self.text[token.place.clone()];
        let head = &self.tokens[at];
        let starts_number = matches!(digits(head).as_bytes(), [b'1'..=b'9', ..]) && head.place.len() <= 3;
        let (mut value, mut end) =
            (head.value.to_i64().filter(|_| starts_number && !head.is_decimal)?, at + 1);
        let (mut found, mut may_part) = (None, false);
        loop {
            let next = end + usize::from(self.sign(end) == Some(Sign::Separator));
            let is_group = |group: &&Token| {
                let mark = &self.text[self.tokens[end - 1].place.end..group.place.start];
                matches!(mark, "," | " " | "\\," | "{,}") && group.place.len() == 3 && !group.is_decimal
            };
            let group = self.tokens.get(next).filter(|group| group.sign == Sign::Number).filter(is_group);
            let joined = group.and_then(|group| value.checked_mul(1000)?.checked_add(group.value.to_i64()?));
            let Some((group, joined)) = group.zip(joined) else { return found };
            let is_meant = match &self.restating {
                None => self.was_tile(&joined.into(), false) || self.was_tile(&(-joined).into(), false),
                Some(Restating { size, .. }) => {
                    let ends_in = |(top, bottom)| value == if bottom == 1 { top } else { bottom };
                    let is_step = size.as_ref().and_then(Number::small).is_some_and(ends_in)
                        || self.hand.has(&group.value);
                    may_part |= is_step && !digits(group).starts_with('0');
                    !may_part || *size == Some(joined.into())
                }
            };
            (value, end) = (joined, next + 1);
            found = if is_meant { Some((value.into(), end)) } else { found };
        }
    }

    #[inline]
    fn leaf(&mut self, leaf: Leaf, first: usize) {
        let choice = if self.restating.is_none() { self.hand.take(&leaf) } else { Choice::default() };
        self.push_leaf(leaf, choice, first);
    }

    #[inline]
    fn push_leaf(&mut self, leaf: Leaf, choice: Choice, first: usize) {
        self.emit(Act::Leaf(self.working.leaves.len()), first);
        self.working.leaves.push(leaf);
        self.working.choices.push(choice);
    }
}

#[inline]
fn plain_leaf(value: Number) -> Leaf {
    Leaf { value, may_negate: false, numerals: [None; 2], is_pinned: false }
}

/// `.4` for `0.4`.
fn without_zero(numeral: Numeral) -> Option<Numeral> {
    let digits: Vec<u8> = numeral.digits().collect();
    let decimals = digits.strip_prefix(&[0]).filter(|rest| rest.len() == numeral.decimals())?;
    Numeral::new(decimals, decimals.len(), numeral.repeating())
}
