//! Reads steps, and tells what each side of an `=` is.
//!
//! ```text
//! answer = chain (parting chain)*
//! chain  = ["="] [value "="] side ("=" side)* ["="] [note] ["."]
//! ```
//!
//! The first side is working. A later one that starts with the last result and goes on is the next step, unless
//! it only restates that value with numbers that are not to hand. Any other side must equal the working.
//! No side is read more than a few times, so this takes linear time.

use super::grammar::{Parsed, Parser, Restating};
use super::hand::{Form, Hand};
use super::spelling::Sign;
use super::tokens::tokens;
use crate::judge::reason::Reason;
use crate::judge::working::{Act, Item, Line, Place, Start, Working};
use crate::math::{Number, Op, Unary};
use crate::rules::Extra;

/// How far the reading has got.
#[derive(Clone, Copy)]
struct Mark {
    token: usize,
    items: usize,
    leaves: usize,
    lines: usize,
    lacks: usize,
}

/// A side of an equation, read as taking no tiles.
struct Side {
    value: Option<Number>,
    /// How it is written, if it is just a number or a fraction.
    form: Option<Form>,
    /// Its first number, and the fraction that its first two make.
    leading: [Option<Number>; 2],
    place: Place,
}

impl Side {
    fn is_number(&self) -> bool {
        matches!(self.form, Some(Form::Plain | Form::Decimal))
    }

    fn starts_with(&self, value: &Option<Number>) -> bool {
        value.is_some() && self.leading.contains(value)
    }
}

struct Chains<'a> {
    parser: Parser<'a>,
    /// Whether the last line says what it makes.
    has_result: bool,
    has_wrong_number: bool,
}

#[inline]
pub(super) fn read(text: &str, start: &Start) -> Working {
    let (tokens, foreign) = tokens(text, start);
    let mut chains =
        Chains { parser: Parser::new(text, &tokens, start), has_result: true, has_wrong_number: false };
    let flaw = chains.answer().err();
    // What is no sign at all explains more than the muddle that it makes, unless a player's moves end on an earlier line.
    let ends_earlier = |place: &Place| {
        !start.is_finished
            && tokens.iter().any(|token| token.sign == Sign::LineEnd && token.place.start >= place.start)
    };
    let flaw =
        flaw.map(|flaw| foreign.filter(|_| !flaw.place.as_ref().is_some_and(ends_earlier)).unwrap_or(flaw));
    Working { flaw, ..chains.parser.working }
}

impl Chains<'_> {
    fn answer(&mut self) -> Parsed {
        loop {
            while self.parser.take(Sign::Separator) || self.parser.take(Sign::LineEnd) {}
            let (is_at_end, working) = (self.parser.next().is_none(), &mut self.parser.working);
            let Some(last) = working.lines.last() else {
                if is_at_end {
                    Err(Reason::Empty)?
                } else {
                    self.chain()?
                }
                continue;
            };
            if working.lines.len() > 1 && !self.has_result && last.items.len() == 1 {
                let place = last.place.clone();
                working.lines.pop();
                return Err(Reason::LoneNumber.at(place));
            } else if is_at_end {
                return Ok(());
            } else if !self.has_result && self.parser.start.is_finished {
                return Err(Reason::NeedsResult.at(last.place.clone()));
            }
            working.is_elaborate = true;
            self.chain()?;
        }
    }

    fn chain(&mut self) -> Parsed {
        let has_loose_start = self.parser.take(Sign::Equals);
        let mut line = self.mark();
        let mut result = self.value_before();
        self.parser.working.is_elaborate |= has_loose_start || result.is_some();
        self.first_side()?;
        result.iter().for_each(|side| self.claim(side));
        while self.parser.take(Sign::Equals) {
            if self.is_at_parting() {
                self.parser.working.is_elaborate = true;
                break;
            }
            if let Some(side) = self.whole_result() {
                self.parser.working.is_elaborate |= result.is_some();
                self.claim(&side);
                result = Some(side);
                continue;
            }
            let last = result.as_ref().map_or_else(|| self.value_since(line), |side| side.value.clone());
            let next = self.mark();
            let side = self.later_side(&last)?;
            self.parser.working.is_elaborate |= result.is_some() || side.form.is_none();
            if !side.is_number() && side.starts_with(&last) && self.runs_on(line, next, &side, last) {
                self.parser.working.is_elaborate = true;
                (line, result) = (Mark { lines: line.lines + 1, ..next }, None);
                continue;
            }
            self.claim(&side);
            result = Some(side);
        }
        let has_note = self.parser.take(Sign::Note);
        self.parser.working.is_elaborate |= has_note;
        let ends_in_result = has_note || result.as_ref().is_some_and(|side| side.form.is_some());
        if !(self.is_at_parting() || ends_in_result && self.parser.is_at_spaced_operand()) {
            return Err(self.parser.puzzled());
        }
        self.has_result = result.is_some();
        let (value, form) = match result {
            Some(Side { value, form, .. }) => (value, form.unwrap_or(Form::Plain)),
            None => (self.unwritten_result(line), Form::Plain),
        };
        self.end_line(line, value, form);
        self.parser.take(Sign::FullStop);
        Ok(())
    }

    fn is_at_parting(&self) -> bool {
        matches!(self.parser.next(), None | Some(Sign::Separator | Sign::LineEnd | Sign::FullStop))
    }

    /// A player's moves need not say what they make. With wrong numbers, such values could grow without bound.
    fn unwritten_result(&mut self, line: Mark) -> Option<Number> {
        if self.parser.start.is_finished {
            return None;
        }
        self.has_wrong_number |= self.lacks_tile(line);
        if self.has_wrong_number { None } else { self.value_since(line) }
    }

    /// Reads the `24 =` of `24 = 4 * 6`.
    fn value_before(&mut self) -> Option<Side> {
        // `-\frac{1}{4}` is as long as a value is likely to be.
        let signs = (self.parser.at..).map_while(|at| self.parser.sign(at)).enumerate().take(10);
        let mut ends = signs.skip_while(|&(index, sign)| match sign {
            Sign::Op(op) => op == Op::Div || op == Op::Sub && index < 2,
            _ => !matches!(sign, Sign::Equals | Sign::LineEnd),
        });
        ends.next().filter(|&(_, sign)| sign == Sign::Equals)?;
        let first = self.parser.at;
        let value = self.side(&None, false).ok().filter(|_| self.parser.take(Sign::Equals));
        let second = self.parser.at;
        let value = value.filter(|value| self.comes_before(first, value));
        self.parser.at = if value.is_some() { second } else { first };
        value
    }

    /// Whether `left`, which starts at the token `first`, is the result of the side that comes next.
    fn comes_before(&mut self, first: usize, left: &Side) -> bool {
        let Some((form, Ok(right))) = left.form.as_ref().map(|form| (form, self.later_side(&left.value)))
        else {
            return false;
        };
        let may_go_on = self.parser.sign(first) == Some(Sign::Op(Op::Sub)) && self.last_tile().is_some();
        match form {
            _ if right.is_number() || may_go_on && left.value != right.value => false,
            Form::Plain => true,
            Form::Decimal => right.form.is_none() || !self.parser.start.allows(Extra::Decimal),
            Form::Fraction(_) => {
                let is_fraction = left.value.as_ref().is_some_and(|value| !value.is_whole());
                is_fraction && right.form.is_none() && !right.starts_with(&left.value)
            }
        }
    }

    /// The tile that a step can go on from.
    fn last_tile(&self) -> Option<usize> {
        let (start, lines) = (self.parser.start, &self.parser.working.lines);
        lines
            .last()
            .map_or(start.last, |line| line.result.as_ref().map(|_| start.tiles.len() + lines.len() - 1))
    }

    /// Reads the working, which goes on from the last result if it starts with a sign.
    fn first_side(&mut self) -> Parsed {
        let (Some(next @ (Sign::Op(_) | Sign::Factorial)), Some(tile)) =
            (self.parser.next(), self.last_tile())
        else {
            return self.parser.expression();
        };
        let (parser, after) = (&self.parser, self.parser.at + 1);
        let is_minus = next == Sign::Op(Op::Sub);
        let negates =
            || parser.start.allows(Extra::Negate) && matches!(parser.sign(after), Some(Sign::Open(_)));
        if is_minus && parser.touches(after) && (parser.is_negative_tile(after) || negates()) {
            return self.parser.expression();
        }
        let (mark, hand) = (self.mark(), self.parser.hand.clone());
        self.parser.carried = Some(tile);
        self.parser.expression()?;
        // A step that names the last result, as `-3 + 27` does after `9 * 3 = 27`, cannot also go on from it.
        if is_minus && self.lacks_tile(mark) {
            self.rewind(mark, Some(hand));
            return self.parser.expression();
        }
        Ok(())
    }

    /// The usual end of a step, which needs no more thought than this.
    #[inline]
    fn whole_result(&mut self) -> Option<Side> {
        let (value, place) = self.parser.closing_number()?;
        Some(Side { value: Some(value), form: Some(Form::Plain), leading: [None, None], place })
    }

    /// Reads a side after an `=`. In `= 28 (450 + 28) * 2`, a true result and a space end the step.
    fn later_side(&mut self, last: &Option<Number>) -> Parsed<Side> {
        let first = self.parser.at;
        let side = self.side(last, true)?;
        if !self.parser.is_at_spaced_operand() || side.form.is_some() && side.value == *last {
            return Ok(side);
        }
        self.parser.at = first;
        self.side(last, false)
    }

    fn side(&mut self, last: &Option<Number>, stops_at_space: bool) -> Parsed<Side> {
        let mark = self.mark();
        self.parser.restating = Some(Restating { size: last.clone().map(Number::abs), stops_at_space });
        let side = self.parser.expression().map(|()| self.describe(mark));
        self.parser.restating = None;
        self.rewind(Mark { token: self.parser.at, ..mark }, None);
        side
    }

    fn describe(&self, mark: Mark) -> Side {
        let working = &self.parser.working;
        let (items, first) = (&working.items[mark.items..], &working.leaves[mark.leaves].value);
        let is_negate = |item: &&Item| matches!(item.act, Act::Unary(Unary::Negate));
        let mut acts = items.iter().filter(|item| !is_negate(item)).map(|item| &item.act).skip(1);
        let next = [acts.next(), acts.next(), acts.next()];
        let quotient = match next {
            [Some(&Act::Leaf(bottom)), Some(Act::Binary(Op::Div)), _] => Some(&working.leaves[bottom].value),
            _ => None,
        };
        let form = match next {
            [None, ..] if self.parser.has_decimal_since(mark.token) => Some(Form::Decimal),
            [None, ..] => Some(Form::Plain),
            [.., None] if quotient.is_some() => Some(Form::Fraction(first.clone().abs())),
            _ => None,
        };
        let leading = [Some(first.clone()), quotient.and_then(|bottom| first.apply(Op::Div, bottom))];
        Side { value: working.value_of(items), form, leading, place: self.parser.place_from(mark.token) }
    }

    /// Reads `side` again, from `next`, as the step after `line`. If it is not one, nothing is changed.
    fn runs_on(&mut self, line: Mark, next: Mark, side: &Side, last: Option<Number>) -> bool {
        let (end, hand) = (self.parser.at, self.parser.hand.clone());
        let is_restatement = side.value == last;
        self.parser.at = next.token - 1;
        // As a decimal it is taken first, however the next side writes it.
        self.end_line(line, last, Form::Decimal);
        self.parser.at = next.token;
        let first_number =
            (next.token..end).find(|&at| !matches!(self.parser.sign(at), Some(Sign::Open(_) | Sign::Frac)));
        let is_read = self.parser.expression().is_ok() && self.parser.at == end;
        let (working, tile) = (&self.parser.working, self.last_tile());
        let is_step = is_read
            && working.items.len() > next.items + 1
            && first_number
                .is_some_and(|at| self.parser.place_from(at).start == working.items[next.items].place.start)
            && working.choices[next.leaves].takes.first() == tile.as_ref()
            && !(is_restatement && self.lacks_tile(next));
        match is_step {
            true => self.parser.working.leaves[next.leaves].is_pinned = true,
            false => self.rewind(Mark { token: end, ..next }, Some(hand)),
        }
        is_step
    }

    fn claim(&mut self, side: &Side) {
        self.parser
            .working
            .items
            .push(Item { act: Act::Equals(side.value.clone()), place: side.place.clone() });
    }

    fn end_line(&mut self, line: Mark, result: Option<Number>, form: Form) {
        let (place, parser) = (self.parser.place_from(line.token), &mut self.parser);
        let Working { lines, items, leaves, .. } = &mut parser.working;
        if let Some(result) = &result {
            parser.hand.add(parser.start.tiles.len() + lines.len(), result.clone(), form);
        }
        lines.push(Line { items: line.items..items.len(), leaves: line.leaves..leaves.len(), result, place });
    }

    fn value_since(&self, mark: Mark) -> Option<Number> {
        self.parser.working.value_of(&self.parser.working.items[mark.items..])
    }

    fn lacks_tile(&self, since: Mark) -> bool {
        self.parser.working.choices[since.leaves..].iter().any(|choice| choice.takes.is_empty())
    }

    #[inline]
    fn mark(&self) -> Mark {
        let Working { items, leaves, lines, lacks, .. } = &self.parser.working;
        Mark {
            token: self.parser.at,
            items: items.len(),
            leaves: leaves.len(),
            lines: lines.len(),
            lacks: lacks.len(),
        }
    }

    #[inline]
    fn rewind(&mut self, mark: Mark, hand: Option<Hand>) {
        let Working { items, leaves, choices, lines, lacks, .. } = &mut self.parser.working;
        items.truncate(mark.items);
        leaves.truncate(mark.leaves);
        choices.truncate(mark.leaves);
        lines.truncate(mark.lines);
        lacks.truncate(mark.lacks);
        self.parser.at = mark.token;
        if let Some(hand) = hand {
            self.parser.hand = hand;
        }
    }
}
