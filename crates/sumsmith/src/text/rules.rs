//! Games, rules, options and what can be wrong with them, in words.

use super::voice::{FrontEnd, Language, Quoted, Setting, Voice, Words};
use crate::base::ChoiceError;
use crate::math::{MAX_MAGNITUDE, NumberError};
use crate::rules::{
    Arithmetic, Extra, Game, MAX_MUST, MAX_NUMBERS, Order, PuzzleError, RuleOption, Rules, RulesError, Use,
    Variant,
};

phrases! {
    GameCountdown { en: "Countdown", fr: "Le compte est bon", zh: "倒计时算数" }
    GameTwentyFour { en: "The 24 game", fr: "Le jeu du 24", zh: "24 点" }
    GameMake10 { en: "Make 10", fr: "Faire 10", zh: "凑 10" }
    GameFours { en: "Four fours", fr: "Les quatre 4", zh: "四个 4" }
    GameYear { en: "The year game", fr: "Le jeu de l’année", zh: "年份游戏" }
    GameTicket { en: "Lucky tickets", fr: "Les tickets gagnants", zh: "幸运车票" }
    VariantUsual { en: "{0}: {1}", fr: "{0} : {1}", zh: "{0}：{1}" }
    VariantChanged { en: "{0} with other rules: {1}", fr: "{0} avec d’autres règles : {1}", zh: "{0}（规则有改动）：{1}" }
    Semicolon { en: "; ", fr: " ; ", zh: "；" }
    Comma { en: ", ", fr: ", ", zh: "、" }

    UseAny { en: "each number at most once", fr: "chaque nombre une fois au plus", zh: "每个数最多用一次" }
    UseAll { en: "each number exactly once", fr: "chaque nombre une fois exactement", zh: "每个数恰好用一次" }
    UseCount { en: "exactly {0} of the numbers", fr: "exactement {0} des nombres", zh: "恰好用 {0} 个数" }
    UseAtLeast { en: "at least {0} of the numbers", fr: "au moins {0} des nombres", zh: "至少用 {0} 个数" }
    UseBetween { en: "{0} to {1} of the numbers", fr: "de {0} à {1} des nombres", zh: "用 {0} 到 {1} 个数" }
    ArithmeticPositive { en: "whole numbers above 0 only", fr: "entiers supérieurs à 0 seulement", zh: "只能出现正整数" }
    ArithmeticWhole { en: "no fractions or negatives", fr: "ni fractions ni nombres négatifs", zh: "不能出现分数或负数" }
    ArithmeticInteger { en: "negatives but no fractions", fr: "nombres négatifs mais pas de fractions", zh: "可以有负数，不能有分数" }
    ArithmeticRational { en: "fractions and negatives allowed", fr: "fractions et nombres négatifs permis", zh: "可以有分数和负数" }
    OrderAny { en: "in any order", fr: "dans n’importe quel ordre", zh: "顺序不限" }
    OrderGiven { en: "in the order given", fr: "dans l’ordre donné", zh: "按给定顺序" }
    ExtraJoin { en: "joined digits", fr: "chiffres accolés", zh: "数字拼接" }
    ExtraDecimal { en: "decimals", fr: "décimales", zh: "小数" }
    ExtraRepeating { en: "repeating decimals", fr: "décimales périodiques", zh: "循环小数" }
    ExtraPower { en: "powers", fr: "puissances", zh: "乘方" }
    ExtraFactorial { en: "factorials", fr: "factorielles", zh: "阶乘" }
    ExtraDoubleFactorial { en: "double factorials", fr: "doubles factorielles", zh: "双阶乘" }
    ExtraRoot { en: "square roots", fr: "racines carrées", zh: "平方根" }
    ExtraNegate { en: "minus signs", fr: "signes moins", zh: "负号" }
    RuleMust { en: "must use {0}", fr: "il faut utiliser {0}", zh: "必须使用 {0}" }
    RuleCeiling { en: "no step above {0}", fr: "aucune étape au-delà de {0}", zh: "每一步不超过 {0}" }

    HelpUse { en: "Use each number at most once (any), exactly once (all), or this many of them (4, 3..5)", fr: "Chaque nombre une fois au plus (any), une fois exactement (all), ou tant d’entre eux (4, 3..5)", zh: "每个数最多用一次（any）、恰好用一次（all），或用指定个数（4、3..5）" }
    HelpArithmetic { en: "What a step may give: a whole number above 0 (positive), or 0 too (whole), or a negative one too (integer), or a fraction too (rational)", fr: "Ce qu’une étape peut donner : un entier supérieur à 0 (positive), ou aussi 0 (whole), un entier négatif (integer), une fraction (rational)", zh: "每一步的结果：正整数（positive），也可为 0（whole）、负整数（integer）、分数（rational）" }
    HelpOps { en: "The operations allowed, such as '+-' [default: '+-*/']", fr: "Les opérations permises, par exemple '+-'", zh: "允许的运算，例如 '+-'" }
    HelpWith { en: "What else is allowed: none, or some of {0}", fr: "Ce qui est permis en plus : none, ou une partie de {0}", zh: "其他允许的写法：none，或 {0} 中的几项" }
    HelpOrder { en: "Whether the numbers can go in any order (any), or keep their places (given)", fr: "Les nombres vont dans n’importe quel ordre (any) ou gardent leur place (given)", zh: "顺序不限（any），或保持给定顺序（given）" }
    HelpMust { en: "Given numbers that must be used, as in 9,25", fr: "Les nombres à utiliser obligatoirement, par exemple 9,25", zh: "必须使用的数，例如 9,25" }
    HelpCeiling { en: "No step may give more than this, or a fraction with a larger top or bottom [default: 10^18 with powers or factorials, or else none]", fr: "Aucune étape ne dépasse ce nombre, ni au numérateur ni au dénominateur", zh: "每一步的结果（及其分子、分母）不得超过此数" }

    Control { en: "“{0}”", fr: "« {0} »", zh: "“{0}”" }
    ControlSet { en: "“{0}: {1}”", fr: "« {0} : {1} »", zh: "“{0}：{1}”" }
    LabelGame { en: "Game", fr: "Jeu", zh: "游戏" }
    LabelUse { en: "Numbers used", fr: "Nombres utilisés", zh: "用数规则" }
    LabelArithmetic { en: "Steps", fr: "Étapes", zh: "每步结果" }
    LabelOps { en: "Operations", fr: "Opérations", zh: "运算" }
    LabelWith { en: "Also allowed", fr: "Permis aussi", zh: "其他写法" }
    LabelOrder { en: "Order", fr: "Ordre", zh: "顺序" }
    LabelMust { en: "Must use", fr: "À utiliser", zh: "必须使用" }
    LabelCeiling { en: "Highest step", fr: "Plafond", zh: "每步上限" }
    LabelTarget { en: "Target", fr: "Cible", zh: "目标" }
    LabelSize { en: "How many numbers", fr: "Combien de nombres", zh: "数的个数" }
    LabelPool { en: "Numbers to draw from", fr: "Nombres à tirer", zh: "取数范围" }
    LabelRange { en: "Targets", fr: "Cibles", zh: "目标范围" }
    LabelLarge { en: "Large numbers", fr: "Grands nombres", zh: "大数个数" }
    LabelLevel { en: "Level", fr: "Niveau", zh: "难度" }
    LabelNeeds { en: "Numbers needed", fr: "Nombres nécessaires", zh: "所需个数" }
    LabelCount { en: "How many puzzles", fr: "Combien de problèmes", zh: "题目数量" }

    NotAChoice { en: "{0} is not a choice for {1}; choose from {2}", fr: "{0} n’est pas un choix pour {1} ; choisissez parmi {2}", zh: "{0} 不是 {1} 的选项；请从 {2} 中选择" }
    NotExact { en: "{0} is not a whole number, a fraction or a decimal", fr: "{0} n’est ni un entier, ni une fraction, ni un nombre décimal", zh: "{0} 不是整数、分数或小数" }
    BadCeiling { en: "{0} must be a whole number from 1 to 10^18, not {1}", fr: "{0} doit être un entier de 1 à 10^18, et non {1}", zh: "{0} 必须是 1 到 10^18 的整数，不能是 {1}" }
    BadMust { en: "{0} takes a list of given numbers, as in 9,25, not {1}", fr: "{0} attend une liste de nombres donnés, comme 9,25, et non {1}", zh: "{0} 应为给定数的列表（如 9,25），不能是 {1}" }
    TooManyMusts { en: "{0} names too many numbers: the limit is {1}", fr: "{0} cite trop de nombres : la limite est {1}", zh: "{0} 列出的数太多：上限是 {1} 个" }
    MustExceedsUse { en: "{0} names more numbers than {1} allows", fr: "{0} cite plus de nombres que {1} n’en permet", zh: "{0} 列出的数多于 {1} 允许的个数" }
    ExtraNeeds { en: "{0} needs {1} too", fr: "{0} demande aussi {1}", zh: "{0} 还需要 {1}" }
    NoNumbers { en: "there are no numbers", fr: "il n’y a aucun nombre", zh: "没有给出任何数" }
    NoTarget { en: "there is no target; give one with {0}, or use {1} for the card game", fr: "il n’y a pas de cible ; donnez-en une avec {0}, ou prenez {1} pour le jeu de cartes", zh: "没有目标；请用 {0} 给出，或选 {1} 玩扑克牌" }
    TooManyNumbers { en: "there are too many numbers: the limit is {0}", fr: "il y a trop de nombres : la limite est {0}", zh: "数太多：上限是 {0} 个" }
    TooFewNumbers { en: "{0} asks for at least {1} numbers, but there {2|is|are} only {2}", fr: "{0} demande au moins {1} nombres, mais il n’y en a que {2}", zh: "{0} 要求至少 {1} 个数，但只有 {2} 个" }
    NotANumber { en: "{0} is not a number or a card (A, J, Q, K)", fr: "{0} n’est ni un nombre ni une carte (A, J, Q, K)", zh: "{0} 不是数或扑克牌（A、J、Q、K）" }
    Thousands { en: "{0} is ambiguous: write thousands without a mark (1000), and part all numbers in the same way", fr: "{0} est ambigu : écrivez les milliers sans séparateur (1000) et séparez tous les nombres de la même façon", zh: "{0} 有歧义：请不要用千位分隔符（写作 1000），并用同一种方式分隔各数" }
    MixedSeparators { en: "{0} is ambiguous: part all numbers in the same way, and write a decimal with a point (2.5)", fr: "{0} est ambigu : séparez tous les nombres de la même façon et écrivez les décimales avec un point (2.5)", zh: "{0} 有歧义：请用同一种方式分隔各数，小数用小数点（2.5）" }
    AmbiguousPoint { en: "{0} is ambiguous: write thousands without a mark (1250), and a decimal with three places as a fraction (5/4)", fr: "{0} est ambigu : écrivez les milliers sans séparateur (1250), et un nombre à trois décimales en fraction (5/4)", zh: "{0} 有歧义：请不要用千位分隔符（写作 1250），三位小数请写成分数（5/4）" }
    AmbiguousDigits { en: "{0} may be digits run together, or have lost its leading zeros; part the numbers with spaces, or put a lone number in brackets", fr: "{0} est peut-être une suite de chiffres, ou a perdu ses zéros de tête ; séparez les nombres par des espaces, ou mettez un nombre seul entre crochets", zh: "{0} 可能是连写的数字，或丢了开头的 0；请用空格分隔各数，单独一个数请放在方括号里" }
    NotOneList { en: "{0} is not one list of numbers: it has a gap, or brackets or quotes within it", fr: "{0} n’est pas une seule liste de nombres : il y a un vide, des crochets ou des guillemets au milieu", zh: "{0} 不是一个数字列表：中间有空缺、括号或引号" }
    Rounded { en: "{0} may have been rounded; write it with all its digits", fr: "{0} a peut-être été arrondi ; écrivez tous ses chiffres", zh: "{0} 可能被四舍五入过；请写出全部数字" }
    TooLarge { en: "{0} is too large: the limit is 10^18", fr: "{0} est trop grand : la limite est 10^18", zh: "{0} 太大：上限是 10^18" }
    Forbidden { en: "{0} is not allowed under {1} arithmetic; {2} allows it", fr: "les règles ne permettent pas {0} ; {2} le permet", zh: "当前规则不允许 {0}；{2} 才允许" }
    MustNotGiven { en: "{0} names {1}, which is not among the numbers, or not that often", fr: "{0} cite {1}, qui ne figure pas parmi les nombres, ou pas autant de fois", zh: "{0} 列出了 {1}，但给定的数里没有它，或没有那么多个" }
}

/// The game's title. One that has no translation keeps its English.
impl Words for Game {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self {
            _ if voice.language == Language::English => None,
            Self::Countdown => Some(Phrase::GameCountdown),
            Self::TwentyFour => Some(Phrase::GameTwentyFour),
            Self::Make10 => Some(Phrase::GameMake10),
            Self::Fours => Some(Phrase::GameFours),
            Self::Year => Some(Phrase::GameYear),
            Self::Ticket => Some(Phrase::GameTicket),
            _ => None,
        };
        phrase.map_or(self.title().to_owned(), |phrase| phrase.words(voice)).write_words(voice, text);
    }
}

impl Words for Use {
    fn write_words(&self, voice: Voice, text: &mut String) {
        match self {
            Self::Any => voice.say(text, Phrase::UseAny, &[]),
            Self::All => voice.say(text, Phrase::UseAll, &[]),
            Self::Between(least, most) if least == most => voice.say(text, Phrase::UseCount, &[least]),
            Self::Between(least, most) if usize::from(*most) >= MAX_NUMBERS => {
                voice.say(text, Phrase::UseAtLeast, &[least])
            }
            Self::Between(least, most) => voice.say(text, Phrase::UseBetween, &[least, most]),
        }
    }
}

impl Words for Arithmetic {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self {
            Self::Positive => Phrase::ArithmeticPositive,
            Self::Whole => Phrase::ArithmeticWhole,
            Self::Integer => Phrase::ArithmeticInteger,
            Self::Rational => Phrase::ArithmeticRational,
        };
        phrase.write_words(voice, text);
    }
}

impl Words for Order {
    fn write_words(&self, voice: Voice, text: &mut String) {
        voice.say(text, if *self == Self::Given { Phrase::OrderGiven } else { Phrase::OrderAny }, &[]);
    }
}

impl Words for Extra {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self {
            Self::Join => Phrase::ExtraJoin,
            Self::Decimal => Phrase::ExtraDecimal,
            Self::Repeating => Phrase::ExtraRepeating,
            Self::Power => Phrase::ExtraPower,
            Self::Factorial => Phrase::ExtraFactorial,
            Self::DoubleFactorial => Phrase::ExtraDoubleFactorial,
            Self::Root => Phrase::ExtraRoot,
            Self::Negate => Phrase::ExtraNegate,
        };
        phrase.write_words(voice, text);
    }
}

/// The items, parted by commas.
pub(super) fn listed(items: impl IntoIterator<Item = impl Words>, voice: Voice) -> String {
    items.into_iter().map(|item| item.words(voice)).collect::<Vec<_>>().join(&Phrase::Comma.words(voice))
}

/// The line of rules.
impl Words for Rules {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let sign = |op: crate::math::Op| {
            if voice.front_end == FrontEnd::Page { op.school_symbol() } else { op.symbol() }
        };
        let signs = self.ops.iter().map(|op| sign(op).to_string()).collect::<Vec<_>>().join(" ");
        let ceiling =
            |ceiling: i64| if ceiling == MAX_MAGNITUDE { "10^18".to_owned() } else { ceiling.to_string() };
        let parts = [
            Some(self.usage.words(voice)),
            (self.order == Order::Given).then(|| self.order.words(voice)),
            (!self.must.is_empty())
                .then(|| voice.phrase(Phrase::RuleMust, &[&listed(self.must.iter(), voice)])),
            Some(self.arithmetic.words(voice)),
            Some(listed(
                [signs].into_iter().chain(self.extras.iter().map(|extra| extra.words(voice))),
                voice,
            )),
            self.ceiling_in_force().map(|highest| voice.phrase(Phrase::RuleCeiling, &[&ceiling(highest)])),
        ];
        text.push_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(&Phrase::Semicolon.words(voice)));
    }
}

/// The game's title, and the line of rules.
impl Words for Variant {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase =
            if self.rules == self.game.rules() { Phrase::VariantUsual } else { Phrase::VariantChanged };
        voice.say(text, phrase, &[&self.game, &self.rules]);
    }
}

/// The option's line of help.
impl Words for RuleOption {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let phrase = match self.name {
            "use" => Phrase::HelpUse,
            "arithmetic" => Phrase::HelpArithmetic,
            "ops" => Phrase::HelpOps,
            "with" => Phrase::HelpWith,
            "order" => Phrase::HelpOrder,
            "must" => Phrase::HelpMust,
            "ceiling" => Phrase::HelpCeiling,
            _ => return,
        };
        voice.say(text, phrase, &[&self.choices.join(",")]);
    }
}

impl Setting<'_> {
    /// The label of the option's control on the page.
    pub fn label(&self, language: Language) -> String {
        let phrase = match self.name {
            "game" => Phrase::LabelGame,
            "use" => Phrase::LabelUse,
            "arithmetic" => Phrase::LabelArithmetic,
            "ops" => Phrase::LabelOps,
            "with" => Phrase::LabelWith,
            "order" => Phrase::LabelOrder,
            "must" => Phrase::LabelMust,
            "ceiling" => Phrase::LabelCeiling,
            "target" => Phrase::LabelTarget,
            "size" => Phrase::LabelSize,
            "pool" => Phrase::LabelPool,
            "range" => Phrase::LabelRange,
            "large" => Phrase::LabelLarge,
            "level" => Phrase::LabelLevel,
            "needs" => Phrase::LabelNeeds,
            "count" => Phrase::LabelCount,
            name => return name.to_owned(),
        };
        phrase.words(Voice::new(language, FrontEnd::Page))
    }

    /// The label of its value on the page, if it has a value.
    pub fn value_label(&self, language: Language) -> Option<String> {
        fn worded<T: std::str::FromStr + Words>(value: &str, voice: Voice) -> Option<String> {
            value.parse::<T>().ok().map(|value| value.words(voice))
        }
        let (value, voice) = (self.value?, Voice::new(language, FrontEnd::Page));
        let label = match self.name {
            "game" => worded::<Game>(value, voice),
            "use" => worded::<Use>(value, voice),
            "arithmetic" => worded::<Arithmetic>(value, voice),
            "with" => worded::<Extra>(value, voice),
            "level" => worded::<crate::people::Level>(value, voice),
            "order" => worded::<Order>(value, voice),
            _ => None,
        };
        Some(label.unwrap_or_else(|| value.to_owned()))
    }
}

impl Words for Setting<'_> {
    fn write_words(&self, voice: Voice, text: &mut String) {
        // `with` is a word of Python's own.
        let keyword = || if self.name == "with" { "extras".to_owned() } else { self.name.replace('-', "_") };
        let words = match (voice.front_end, self.value) {
            (FrontEnd::Command, None) => format!("--{}", self.name),
            (FrontEnd::Command, Some(value)) => format!("--{} {value}", self.name),
            (FrontEnd::Python, None) => keyword() + "=",
            (FrontEnd::Python, Some(value)) if self.name != "game" && value.parse::<f64>().is_ok() => {
                format!("{}={value}", keyword())
            }
            (FrontEnd::Python, Some(value)) => format!("{}={value:?}", keyword()),
            (FrontEnd::Page, _) => match (self.label(voice.language), self.value_label(voice.language)) {
                (label, Some(value)) => voice.phrase(Phrase::ControlSet, &[&label, &value]),
                (label, None) => voice.phrase(Phrase::Control, &[&label]),
            },
        };
        text.push_str(&words);
    }
}

impl Words for ChoiceError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let setting = Setting::named(self.option);
        let option =
            if voice.front_end == FrontEnd::Page { setting.words(voice) } else { self.option.to_owned() };
        voice.say(
            text,
            Phrase::NotAChoice,
            &[&Quoted(&self.given), &option, &listed(self.choices.iter().copied(), voice)],
        );
    }
}

impl Words for NumberError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        voice.say(text, Phrase::NotExact, &[&Quoted(&self.text)]);
    }
}

impl Words for RulesError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let (must, with) = (Setting::named("must"), |extra: &Extra| Setting::named("with").to(extra.name()));
        match self {
            Self::Choice(error) => error.write_words(voice, text),
            Self::Ceiling(given) => {
                voice.say(text, Phrase::BadCeiling, &[&Setting::named("ceiling"), &Quoted(given)])
            }
            Self::Must(given) => voice.say(text, Phrase::BadMust, &[&must, &Quoted(given)]),
            Self::TooManyMusts => voice.say(text, Phrase::TooManyMusts, &[&must, &MAX_MUST]),
            Self::MustExceedsUse => voice.say(text, Phrase::MustExceedsUse, &[&must, &Setting::named("use")]),
            Self::ExtraNeedsArithmetic(extra, needs) => voice.say(
                text,
                Phrase::ExtraNeeds,
                &[&with(extra), &Setting::named("arithmetic").to(needs.name())],
            ),
            Self::ExtraNeedsExtra(extra, needs) => {
                voice.say(text, Phrase::ExtraNeeds, &[&with(extra), &with(needs)])
            }
        }
    }
}

impl Words for PuzzleError {
    fn write_words(&self, voice: Voice, text: &mut String) {
        let allowing = |needs: Arithmetic| Setting::named("arithmetic").to(needs.name());
        let (phrase, arguments): (_, &[&dyn Words]) = match self {
            Self::NoNumbers => (Phrase::NoNumbers, &[]),
            Self::NoTarget => {
                (Phrase::NoTarget, &[&Setting::named("target"), &Setting::named("game").to("24")])
            }
            Self::TooManyNumbers => (Phrase::TooManyNumbers, &[&MAX_NUMBERS]),
            Self::TooFewNumbers { given, least } => {
                (Phrase::TooFewNumbers, &[&Setting::named("use"), least, given])
            }
            Self::NotANumber(word) => (Phrase::NotANumber, &[&Quoted(word)]),
            Self::Thousands(list) => (Phrase::Thousands, &[&Quoted(list)]),
            Self::MixedSeparators(list) => (Phrase::MixedSeparators, &[&Quoted(list)]),
            Self::Point(word) => (Phrase::AmbiguousPoint, &[&Quoted(word)]),
            Self::Digits(word) => (Phrase::AmbiguousDigits, &[&Quoted(word)]),
            Self::NotOneList(list) => (Phrase::NotOneList, &[&Quoted(list)]),
            Self::Rounded(word) => (Phrase::Rounded, &[word]),
            Self::TooLarge(word) => (Phrase::TooLarge, &[word]),
            Self::Forbidden { number, arithmetic, needs } => {
                (Phrase::Forbidden, &[number, &arithmetic.name(), &allowing(*needs)])
            }
            Self::ForbiddenFraction(number, arithmetic) => {
                (Phrase::Forbidden, &[number, &arithmetic.name(), &allowing(Arithmetic::Rational)])
            }
            Self::MustNotGiven(number) => (Phrase::MustNotGiven, &[&Setting::named("must"), number]),
            Self::Rules(error) => return error.write_words(voice, text),
        };
        voice.say(text, phrase, arguments);
    }
}

display_in_words!(Rules);
display_in_words!(errors: ChoiceError, NumberError, RulesError, PuzzleError);
