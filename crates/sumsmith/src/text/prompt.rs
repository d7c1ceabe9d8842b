//! A puzzle, put to a language model. A model has not seen the game, so every rule is spelt out.

use super::voice::{Voice, Words};
use crate::rules::{Arithmetic, Extra, Rules};

phrases! {
    PromptTask { en: "Combine the numbers {0} to make {1}. {2} {3}", fr: "Combinez les nombres {0} pour obtenir {1}. {2} {3}", zh: "用 {0} 这些数算出 {1}。{2}{3}" }
    PromptRules { en: "Rules: {0}. Brackets are allowed.", fr: "Règles : {0}. Les parenthèses sont permises.", zh: "规则：{0}。可以用括号。" }
    PromptWholeAnswer { en: "Work it out, then give just the expression between <answer> and </answer>. If it cannot be done, write \"no solution\" there.", fr: "Cherchez, puis donnez seulement l’expression entre <answer> et </answer>. Si c’est impossible, écrivez-y « no solution ».", zh: "先推算，再把算式单独写在 <answer> 和 </answer> 之间。如果无解，就在那里写“no solution”。" }
    PromptJoin { en: " Given digits may be written side by side: 1 and 2 make 12. Results may not.", fr: " On peut accoler des chiffres donnés : 1 et 2 font 12. On n’accole pas de résultats.", zh: "给定的数字可以拼接：1 和 2 可写成 12；算出的结果不能拼接。" }
    PromptDecimal { en: " A given digit may follow a decimal point: .5 is a half.", fr: " Un chiffre donné peut suivre un point décimal : .5 vaut un demi.", zh: "给定的数字前可以加小数点：.5 即二分之一。" }
    PromptRepeating { en: " Decimals in brackets repeat: .(3) is a third.", fr: " Les décimales entre parenthèses se répètent : .(3) vaut un tiers.", zh: "括号里的小数位表示循环：.(3) 即三分之一。" }
    PromptPower { en: " Write a power as a ^ b; its exponent uses up numbers too.", fr: " Une puissance s’écrit a ^ b ; son exposant consomme aussi des nombres.", zh: "乘方写作 a ^ b，指数也要用给定的数。" }
    PromptFactorial { en: " Write a factorial as a!.", fr: " Une factorielle s’écrit a!.", zh: "阶乘写作 a!。" }
    PromptDoubleFactorial { en: " The double factorial a!! is the product of every second number from a down.", fr: " La double factorielle a!! est le produit d’un nombre sur deux en descendant de a.", zh: "双阶乘 a!! 是从 a 起每隔一个数往下连乘。" }
    PromptRoot { en: " Write a square root as sqrt(a).", fr: " Une racine carrée s’écrit sqrt(a).", zh: "平方根写作 sqrt(a)。" }
    PromptNegate { en: " A minus sign may stand before anything: -(a + b).", fr: " Un signe moins peut précéder n’importe quoi : -(a + b).", zh: "任何式子前都可以加负号：-(a + b)。" }
    PromptRational { en: " Every step must give a rational number.", fr: " Chaque étape doit donner un nombre rationnel.", zh: "每一步的结果都必须是有理数。" }
}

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
