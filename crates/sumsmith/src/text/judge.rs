//! The judge's verdicts and reasons in words, and a judgement as a record.

use super::voice::{Quoted, Voice, Words};
use crate::base::excerpt;
use crate::judge::{Judgement, MAX_DEPTH, Reason, Verdict};
use crate::math::{Field, MAX_MAGNITUDE, Move, Number, Op, Operand, Record};
use crate::rules::{Arithmetic, Extra, Fault};

phrases! {
    VerdictCorrect { en: "Correct", fr: "Correct", zh: "正确" }
    VerdictOffTarget { en: "Off target", fr: "Cible manquée", zh: "未达到目标" }
    VerdictIllegalStep { en: "Illegal step", fr: "Étape interdite", zh: "步骤不合规则" }
    VerdictWrongNumbers { en: "Wrong numbers", fr: "Nombres incorrects", zh: "用数有误" }
    VerdictUnreadable { en: "Unreadable", fr: "Illisible", zh: "无法识别" }
    JudgeHeading { en: "{0}.", fr: "{0}.", zh: "{0}。" }
    JudgePoints { en: "{0} {0|point|points}", fr: "{0} {0|point|points}", zh: "{0} 分" }

    JudgeEmpty { en: "There is no answer here.", fr: "Il n’y a pas de réponse ici.", zh: "这里没有答案。" }
    JudgeAnswerTooLong { en: "The answer is too long: the limit is 64 KiB.", fr: "La réponse est trop longue : la limite est de 64 Kio.", zh: "答案太长：上限是 64 KiB。" }
    JudgeTextTooLong { en: "The text is too long: the limit is 4 MiB.", fr: "Le texte est trop long : la limite est de 4 Mio.", zh: "文本太长：上限是 4 MiB。" }
    JudgeTooDeep { en: "The brackets, powers or roots go too deep: the limit is {0}.", fr: "Trop de parenthèses, de puissances ou de racines imbriquées : la limite est {0}.", zh: "括号、乘方或根号嵌套太深：上限是 {0} 层。" }
    JudgeTooAmbiguous { en: "Too many numbers are equal to tell which is which. Write the answer as one expression.", fr: "Trop de nombres sont égaux pour les distinguer. Écrivez la réponse en une seule expression.", zh: "相同的数太多，无法分辨。请把答案写成一个算式。" }
    JudgeStillThinking { en: "The thinking never ends, and no answer ends the text.", fr: "La réflexion ne se termine pas, et aucune réponse ne clôt le texte.", zh: "思考过程没有结束，文本末尾也没有答案。" }
    JudgeNotStrict { en: "After the thinking there must be just one <answer>…</answer>, with one expression in it and nothing after it.", fr: "Après la réflexion, il faut un seul <answer>…</answer>, contenant une seule expression, sans rien après.", zh: "思考过程之后必须恰好有一个 <answer>…</answer>，其中只有一个算式，后面不能再有内容。" }
    JudgeNoSolution { en: "That says there is no solution, and gives no sum to judge.", fr: "Cela affirme qu’il n’y a pas de solution, sans calcul à vérifier.", zh: "这里说的是无解，没有可以判定的算式。" }
    JudgeForeign { en: "{0} is not a number, a bracket or a sign of arithmetic.", fr: "{0} n’est ni un nombre, ni une parenthèse, ni un signe d’opération.", zh: "{0} 不是数、括号或运算符号。" }
    JudgeMisplaced { en: "{0} does not belong here.", fr: "{0} n’a pas sa place ici.", zh: "{0} 不应出现在这里。" }
    JudgeExtraOff { en: "This puzzle does not allow {0}.", fr: "Ce problème ne permet pas les {0}.", zh: "本题不允许使用{0}。" }
    JudgeRounding { en: "Division that rounds is not allowed.", fr: "La division arrondie n’est pas permise.", zh: "不允许使用取整除法。" }
    JudgeMissingSign { en: "A sign such as + or × is missing between two numbers.", fr: "Il manque un signe comme + ou × entre deux nombres.", zh: "两个数之间缺少 + 或 × 等运算符号。" }
    JudgeMissingNumber { en: "A number is missing at the end.", fr: "Il manque un nombre à la fin.", zh: "末尾缺少一个数。" }
    JudgeUnclosed { en: "A bracket is never closed.", fr: "Une parenthèse n’est jamais fermée.", zh: "有一个括号没有闭合。" }
    JudgeUnopened { en: "This bracket has no partner.", fr: "Cette parenthèse ne correspond à aucune autre.", zh: "这个括号没有配对。" }
    JudgeNeedsResult { en: "Each step needs its result, as in 3 + 6 = 9.", fr: "Chaque étape doit donner son résultat, comme 3 + 6 = 9.", zh: "每一步都要写出结果，例如 3 + 6 = 9。" }
    JudgeLoneNumber { en: "A number on its own is not a step.", fr: "Un nombre seul n’est pas une étape.", zh: "单独一个数不算一步。" }

    JudgeNotYours { en: "{0} is not one of your numbers.", fr: "{0} ne fait pas partie de vos nombres.", zh: "{0} 不是你手上的数。" }
    JudgeOnlyOne { en: "You have only one {0}.", fr: "Vous n’avez qu’un seul {0}.", zh: "你只有一个 {0}。" }
    JudgeOnlySome { en: "You can use {0} only {1} times.", fr: "Vous ne pouvez utiliser {0} que {1} fois.", zh: "{0} 只能用 {1} 次。" }
    JudgeLeftOut { en: "You must use every number, but {0} is left out.", fr: "Il faut utiliser tous les nombres, mais il manque {0}.", zh: "每个数都必须用到，但 {0} 没有用。" }
    JudgeResultLeftOut { en: "You must use every number, but the result {0} is left out.", fr: "Il faut utiliser tous les nombres, mais il manque le résultat {0}.", zh: "每个数都必须用到，但算出的 {0} 没有用。" }
    JudgeMustUse { en: "You must use {0}.", fr: "Il faut utiliser {0}.", zh: "必须使用 {0}。" }
    JudgeTooFew { en: "That uses {0} of the numbers, and you must use at least {1}.", fr: "Cela utilise {0} des nombres, et il en faut au moins {1}.", zh: "这里用了 {0} 个数，但至少要用 {1} 个。" }
    JudgeTooMany { en: "That uses {0} of the numbers, and you may use at most {1}.", fr: "Cela utilise {0} des nombres, et il en faut au plus {1}.", zh: "这里用了 {0} 个数，但最多只能用 {1} 个。" }
    JudgeOutOfOrder { en: "The numbers must stay in the order given.", fr: "Les nombres doivent rester dans l’ordre donné.", zh: "各数必须保持给定的顺序。" }

    JudgeOperation { en: "You may not use {1} in this puzzle, as in {0}.", fr: "Ce problème ne permet pas {1}, comme dans {0}.", zh: "本题不能使用 {1}，例如 {0}。" }
    JudgeByZero { en: "{0} has no answer: you cannot divide by 0.", fr: "{0} n’a pas de résultat : on ne peut pas diviser par 0.", zh: "{0} 没有结果：不能除以 0。" }
    JudgeNotWhole { en: "{0} is not a whole number.", fr: "{0} n’est pas un nombre entier.", zh: "{0} 不是整数。" }
    JudgeBelowZero { en: "{0} is below 0, and negative numbers are not allowed.", fr: "{0} est inférieur à 0, et les nombres négatifs ne sont pas permis.", zh: "{0} 小于 0，而本题不允许负数。" }
    JudgeIsZero { en: "{0} is 0, and every step must give a number above 0.", fr: "{0} fait 0, et chaque étape doit donner un nombre supérieur à 0.", zh: "{0} 等于 0，而每一步的结果都必须大于 0。" }
    JudgeNotRational { en: "{0} is not a whole number or a fraction.", fr: "{0} n’est ni un nombre entier ni une fraction.", zh: "{0} 不是整数或分数。" }
    JudgeNoFactorial { en: "{0} has no answer: only whole numbers from 0 up have a factorial.", fr: "{0} n’a pas de résultat : seuls les entiers à partir de 0 ont une factorielle.", zh: "{0} 没有结果：只有非负整数才有阶乘。" }
    JudgeCeiling { en: "{0} goes past the ceiling of {1}.", fr: "{0} dépasse le plafond de {1}.", zh: "{0} 超过了上限 {1}。" }
    JudgeFalse { en: "That makes {0}, not {1}.", fr: "Cela fait {0}, et non {1}.", zh: "结果是 {0}，不是 {1}。" }
    JudgeNoValue { en: "This side of = cannot be worked out.", fr: "Ce côté du signe = ne peut pas être calculé.", zh: "等号这一边无法计算。" }
    JudgeNegative { en: "Negative numbers are not allowed.", fr: "Les nombres négatifs ne sont pas permis.", zh: "不允许出现负数。" }
    JudgeLooseMinus { en: "A minus sign needs a number to take away from; you cannot just make a number negative.", fr: "Un signe moins doit soustraire d’un nombre ; on ne peut pas simplement rendre un nombre négatif.", zh: "减号前必须有被减数，不能直接把一个数变成负数。" }

    JudgeMisses { en: "That makes {0}, which is {1} away from {2}.", fr: "Cela fait {0}, soit un écart de {1} avec {2}.", zh: "结果是 {0}，与 {2} 相差 {1}。" }
    JudgeMakes { en: "That makes {0}.", fr: "Cela fait {0}.", zh: "结果是 {0}。" }
    JudgeLacksBrackets { en: "{0} × and ÷ come before + and −, so it needs brackets: {1}", fr: "{0} × et ÷ passent avant + et − ; il faut donc des parenthèses : {1}", zh: "{0}先乘除后加减，所以需要加括号：{1}" }
}

/// A number, cut short if it is very long: a false result can be of any size.
struct Short<'a>(&'a Number);

impl Words for Short<'_> {
    #[inline]
    fn write_words(&self, _: Voice, text: &mut String) {
        let start = text.len();
        self.0.write(text);
        if text.len() - start > 40 {
            let digits = text.split_off(start);
            text.push_str(&excerpt(&digits));
        }
    }
}

/// A move with the signs that school books print.
fn as_in_school(action: &Move) -> String {
    let written = action.to_string();
    let Move::Binary(_, op, _) = action else { return written };
    written.replacen(&format!(" {op} "), &format!(" {} ", op.school_symbol()), 1)
}

/// Why the rules refuse `what`, whose operation has `sign`.
fn write_fault(what: &dyn Words, sign: Op, fault: Fault, voice: Voice, text: &mut String) {
    let phrase = match fault {
        Fault::Operation => return voice.say(text, Phrase::JudgeOperation, &[what, &sign]),
        Fault::Extra(extra) => return write_extra_off(extra, voice, text),
        Fault::Ceiling(MAX_MAGNITUDE) => return voice.say(text, Phrase::JudgeCeiling, &[what, &"10^18"]),
        Fault::Ceiling(ceiling) => return voice.say(text, Phrase::JudgeCeiling, &[what, &ceiling]),
        Fault::DivisionByZero => Phrase::JudgeByZero,
        Fault::Needs(Arithmetic::Rational) => Phrase::JudgeNotWhole,
        Fault::Needs(Arithmetic::Integer) => Phrase::JudgeBelowZero,
        Fault::Needs(_) => Phrase::JudgeIsZero,
        Fault::NotRational => Phrase::JudgeNotRational,
        Fault::NoFactorial => Phrase::JudgeNoFactorial,
    };
    voice.say(text, phrase, &[what]);
}

fn write_extra_off(extra: Extra, voice: Voice, text: &mut String) {
    voice.say(text, Phrase::JudgeExtraOff, &[&extra]);
}

/// The verdict as a heading: "Off target".
impl Words for Verdict {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self {
            Self::Correct => Phrase::VerdictCorrect,
            Self::OffTarget => Phrase::VerdictOffTarget,
            Self::IllegalStep => Phrase::VerdictIllegalStep,
            Self::WrongNumbers => Phrase::VerdictWrongNumbers,
            Self::Unreadable => Phrase::VerdictUnreadable,
        };
        phrase.write_words(voice, text);
    }
}

impl Words for Reason {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let (phrase, arguments): (_, &[&dyn Words]) = match self {
            Self::Empty => (Phrase::JudgeEmpty, &[]),
            Self::AnswerTooLong => (Phrase::JudgeAnswerTooLong, &[]),
            Self::TextTooLong => (Phrase::JudgeTextTooLong, &[]),
            Self::TooDeep => (Phrase::JudgeTooDeep, &[&MAX_DEPTH]),
            Self::TooAmbiguous => (Phrase::JudgeTooAmbiguous, &[]),
            Self::StillThinking => (Phrase::JudgeStillThinking, &[]),
            Self::NotStrict => (Phrase::JudgeNotStrict, &[]),
            Self::ClaimsNoSolution => (Phrase::JudgeNoSolution, &[]),
            Self::Foreign(word) => (Phrase::JudgeForeign, &[&Quoted(word)]),
            Self::Misplaced(sign) => (Phrase::JudgeMisplaced, &[&Quoted(sign)]),
            Self::ExtraOff(extra) => return write_extra_off(*extra, voice, text),
            Self::RoundingDivision => (Phrase::JudgeRounding, &[]),
            Self::MissingSign => (Phrase::JudgeMissingSign, &[]),
            Self::MissingNumber => (Phrase::JudgeMissingNumber, &[]),
            Self::UnclosedBracket => (Phrase::JudgeUnclosed, &[]),
            Self::UnopenedBracket => (Phrase::JudgeUnopened, &[]),
            Self::NeedsResult => (Phrase::JudgeNeedsResult, &[]),
            Self::LoneNumber => (Phrase::JudgeLoneNumber, &[]),
            Self::NotToHand { number, count: 0 } => (Phrase::JudgeNotYours, &[&Short(number)]),
            Self::NotToHand { number, count: 1 } => (Phrase::JudgeOnlyOne, &[&Short(number)]),
            Self::NotToHand { number, count } => (Phrase::JudgeOnlySome, &[&Short(number), count]),
            Self::LeftOut { number, is_result: false } => (Phrase::JudgeLeftOut, &[number]),
            Self::LeftOut { number, is_result: true } => (Phrase::JudgeResultLeftOut, &[&Short(number)]),
            Self::MustUse(number) => (Phrase::JudgeMustUse, &[number]),
            Self::TooFew { used, least } => (Phrase::JudgeTooFew, &[used, least]),
            Self::TooMany { used, most } => (Phrase::JudgeTooMany, &[used, most]),
            Self::OutOfOrder => (Phrase::JudgeOutOfOrder, &[]),
            Self::Refused(action, fault) => {
                let sign = if let Move::Binary(_, op, _) = action { *op } else { Op::Sub };
                return write_fault(&as_in_school(action), sign, *fault, voice, text);
            }
            Self::RefusedNumeral(numeral, fault) => {
                return write_fault(&Operand::Numeral(*numeral), Op::Sub, *fault, voice, text);
            }
            Self::FalseResult { made, written } => (Phrase::JudgeFalse, &[&Short(made), &Short(written)]),
            Self::NoValue => (Phrase::JudgeNoValue, &[]),
            Self::Negative => (Phrase::JudgeNegative, &[]),
            Self::LooseMinus => (Phrase::JudgeLooseMinus, &[]),
            Self::Misses { value, target } => {
                (Phrase::JudgeMisses, &[&Short(value), &Short(&value.distance(target)), target])
            }
            Self::Makes(value) => (Phrase::JudgeMakes, &[value]),
            Self::LacksBrackets { cause, mended } => (Phrase::JudgeLacksBrackets, &[&**cause, mended]),
        };
        voice.say(text, phrase, arguments);
    }
}

display_in_words!(Reason);

/// Compares the reason's English sentence.
impl PartialEq<&str> for Reason {
    fn eq(&self, sentence: &&str) -> bool {
        self.words(Voice::default()) == *sentence
    }
}

/// The reason's English sentence.
impl From<Reason> for String {
    fn from(reason: Reason) -> Self {
        reason.words(Voice::default())
    }
}

impl Judgement {
    /// The names of its fields as a [`Record`]. Where extraction is on, `extracted` follows them.
    pub const FIELDS: &[&str] = &["verdict", "value", "distance", "points", "reason"];

    /// Its record, with the reason in this voice. The judgement's own record is in English.
    pub fn in_voice(&self, voice: Voice) -> impl Record + Copy {
        Voiced(self, voice)
    }

    /// The verdict as a sentence, to stand before the reason: "Off target."
    pub fn heading(&self, voice: Voice) -> String {
        voice.phrase(Phrase::JudgeHeading, &[&self.verdict])
    }

    /// The points in words: "7 points".
    pub fn points_in_words(&self, voice: Voice) -> String {
        voice.phrase(Phrase::JudgePoints, &[&self.points])
    }
}

#[derive(Clone, Copy)]
struct Voiced<'a>(&'a Judgement, Voice);

impl Record for Voiced<'_> {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        let (Self(judgement, voice), mut reason) = (*self, String::with_capacity(80));
        judgement.reason.write_words(voice, &mut reason);
        sink("verdict", Field::Word(judgement.verdict.name()));
        sink("value", judgement.value.as_ref().map_or(Field::Null, Field::Exact));
        sink("distance", judgement.distance.as_ref().map_or(Field::Null, Field::Exact));
        sink("points", Field::Integer(judgement.points.into()));
        sink("reason", Field::Text(&reason));
        if let Some(extracted) = &judgement.extracted {
            sink("extracted", Field::Text(extracted));
        }
    }
}

impl Record for Judgement {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        Voiced(self, Voice::default()).fields(sink);
    }
}
