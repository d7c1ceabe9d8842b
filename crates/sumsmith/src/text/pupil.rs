//! The rules as a teacher would write them at the top of a sheet.

use super::languages::Phrase;
use super::rules::listed;
use super::voice::{Voice, Words};
use crate::rules::{Arithmetic, Extra, MAX_NUMBERS, Order, Rules, Use};

/// Rules in plain sentences for a pupil.
///
/// ```
/// use sumsmith::{Instruction, Variant, Voice, Words};
///
/// let sums: Variant = "countdown use=all ops=+- ceiling=20".parse()?;
/// assert_eq!(
///     Instruction(sums.rules).words(Voice::default()),
///     "Use every number once. You may use + and −. Every step must give a whole number above 0. Never go above 20."
/// );
/// # Ok::<(), sumsmith::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Instruction(pub Rules);

/// How an extra is written, where its name alone would not tell a pupil.
fn example(extra: Extra) -> Option<&'static str> {
    match extra {
        Extra::Join => Some("44"),
        Extra::Decimal => Some(".4"),
        Extra::Repeating => Some(".(4) = 0.444…"),
        Extra::Factorial => Some("4! = 4×3×2×1"),
        Extra::DoubleFactorial => Some("7!! = 7×5×3×1"),
        _ => None,
    }
}

impl Words for Instruction {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let Rules { usage, arithmetic, ops, extras, order, must, ceiling, .. } = self.0;
        let usage = match usage {
            Use::Any => Phrase::PupilAny.words(voice),
            Use::All => Phrase::PupilAll.words(voice),
            Use::Between(least, most) if least == most => voice.phrase(Phrase::PupilCount, &[&least]),
            Use::Between(least, most) if usize::from(most) == MAX_NUMBERS => {
                voice.phrase(Phrase::PupilAtLeast, &[&least])
            }
            Use::Between(least, most) => voice.phrase(Phrase::PupilBetween, &[&least, &most]),
        };
        let steps = match arithmetic {
            Arithmetic::Positive => Phrase::PupilPositive,
            Arithmetic::Whole => Phrase::PupilWhole,
            Arithmetic::Integer => Phrase::PupilInteger,
            Arithmetic::Rational => Phrase::PupilRational,
        };
        let signs: Vec<_> = ops.iter().collect();
        let signs = match signs.split_last() {
            Some((last, rest @ [_, ..])) => {
                voice.phrase(Phrase::PupilAnd, &[&listed(rest.iter().copied(), voice), last])
            }
            _ => listed(signs, voice),
        };
        let explained = extras.iter().map(|extra| match example(extra) {
            Some(example) => voice.phrase(Phrase::PupilExample, &[&extra, &example]),
            None => extra.words(voice),
        });
        let sentences = [
            Some(usage),
            (order == Order::Given).then(|| Phrase::PupilOrder.words(voice)),
            (!must.is_empty()).then(|| voice.phrase(Phrase::PupilMust, &[&listed(must.iter(), voice)])),
            Some(voice.phrase(Phrase::PupilSigns, &[&signs])),
            (!extras.is_empty()).then(|| voice.phrase(Phrase::PupilExtras, &[&listed(explained, voice)])),
            Some(steps.words(voice)),
            ceiling.map(|highest| voice.phrase(Phrase::PupilCeiling, &[&highest])),
        ];
        let sentences: Vec<_> = sentences.into_iter().flatten().collect();
        text.push_str(&sentences.join(&Phrase::BetweenSentences.words(voice)));
    }
}
