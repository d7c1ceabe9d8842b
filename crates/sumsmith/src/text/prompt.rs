//! A puzzle, put to a language model. A model has not seen the game, so every rule is spelt out.

use super::languages::Phrase;
use super::voice::{Voice, Words};
use crate::rules::{Arithmetic, Extra, Rules};

/// The wording of a puzzle for a language model.
///
/// ```
/// use sumsmith::{Game, Prompt, Voice};
///
/// let template = Prompt::template(Game::Fours.rules(), Voice::default());
/// assert!(template.contains("{numbers}") && template.contains("sqrt(a)"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Prompt;

impl Prompt {
    /// The rules in full sentences, with how to write each extra that they allow.
    pub fn rules(rules: Rules, voice: Voice) -> String {
        let mut text = voice.phrase(Phrase::PromptRules, &[&rules]);
        rules.extras.iter().for_each(|extra| how_to_write(extra).write_words(voice, &mut text));
        let has_roots = rules.extras.contains(Extra::Root) || rules.extras.contains(Extra::Power);
        if has_roots && rules.arithmetic == Arithmetic::Rational {
            Phrase::PromptRational.write_words(voice, &mut text);
        }
        text
    }

    /// Asks for one answer in tags, with gaps for `{numbers}` and `{target}`. It always offers "no solution",
    /// so that the wording does not give away which puzzles have none.
    pub fn template(rules: Rules, voice: Voice) -> String {
        let rules = Self::rules(rules, voice);
        voice.phrase(Phrase::PromptTask, &[&"{numbers}", &"{target}", &rules, &Phrase::PromptWholeAnswer])
    }
}

fn how_to_write(extra: Extra) -> Phrase {
    match extra {
        Extra::Join => Phrase::PromptJoin,
        Extra::Decimal => Phrase::PromptDecimal,
        Extra::Repeating => Phrase::PromptRepeating,
        Extra::Power => Phrase::PromptPower,
        Extra::Factorial => Phrase::PromptFactorial,
        Extra::DoubleFactorial => Phrase::PromptDoubleFactorial,
        Extra::Root => Phrase::PromptRoot,
        Extra::Negate => Phrase::PromptNegate,
    }
}
