//! The rules as a teacher would write them at the top of a sheet.

use super::rules::listed;
use super::voice::{Voice, Words};
use crate::rules::{Arithmetic, Extra, MAX_NUMBERS, Order, Rules, Use};

phrases! {
    BetweenSentences { en: " ", fr: " ", zh: "" }
    PupilAny { en: "Use each number at most once.", fr: "Utilise chaque nombre une fois au plus.", zh: "每个数最多用一次。" }
    PupilAll { en: "Use every number once.", fr: "Utilise tous les nombres, une fois chacun.", zh: "每个数都要用，且只用一次。" }
    PupilCount { en: "Use {0} of the numbers.", fr: "Utilise {0} des nombres.", zh: "用其中 {0} 个数。" }
    PupilAtLeast { en: "Use at least {0} of the numbers.", fr: "Utilise au moins {0} des nombres.", zh: "至少用其中 {0} 个数。" }
    PupilBetween { en: "Use {0} to {1} of the numbers.", fr: "Utilise de {0} à {1} des nombres.", zh: "用其中 {0} 到 {1} 个数。" }
    PupilOrder { en: "Keep the numbers in their order.", fr: "Garde les nombres dans l’ordre.", zh: "不能改变数的顺序。" }
    PupilMust { en: "You must use {0}.", fr: "Tu dois utiliser {0}.", zh: "必须用到 {0}。" }
    PupilSigns { en: "You may use {0}.", fr: "Tu peux utiliser {0}.", zh: "可以用 {0}。" }
    PupilAnd { en: "{0} and {1}", fr: "{0} et {1}", zh: "{0} 和 {1}" }
    PupilExtras { en: "You may also use {0}.", fr: "Sont permis aussi : {0}.", zh: "还可以用{0}。" }
    PupilExample { en: "{0} such as {1}", fr: "{0} comme {1}", zh: "{0}（如 {1}）" }
    PupilPositive { en: "Every step must give a whole number above 0.", fr: "Chaque calcul doit donner un nombre entier plus grand que 0.", zh: "每一步都要得到大于 0 的整数。" }
    PupilWhole { en: "Every step must give a whole number, and never go below 0.", fr: "Chaque calcul doit donner un nombre entier, jamais plus petit que 0.", zh: "每一步都要得到整数，且不能小于 0。" }
    PupilInteger { en: "Every step must give a whole number, which may be below 0.", fr: "Chaque calcul doit donner un nombre entier, qui peut être négatif.", zh: "每一步都要得到整数，可以是负数。" }
    PupilRational { en: "A step may give a fraction, or go below 0.", fr: "Un calcul peut donner une fraction ou un nombre négatif.", zh: "中间结果可以是分数或负数。" }
    PupilCeiling { en: "Never go above {0}.", fr: "Ne dépasse jamais {0}.", zh: "每一步都不能超过 {0}。" }
}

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
