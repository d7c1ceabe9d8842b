//! Games, rules, options and what can be wrong with them, in words.

use super::languages::{Language, Phrase};
use super::voice::{FrontEnd, Quoted, Setting, Voice, Words};
use crate::base::ChoiceError;
use crate::math::{MAX_MAGNITUDE, NumberError};
use crate::rules::{
    Arithmetic, Extra, Game, MAX_MUST, MAX_NUMBERS, Order, PuzzleError, RuleOption, Rules, RulesError, Use,
    Variant,
};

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
        // Parsing a float would add its tables, about 12 KB, to the page's download.
        let is_number = |value: &str| value.replacen('.', "", 1).parse::<i64>().is_ok();
        let words = match (voice.front_end, self.value) {
            (FrontEnd::Command, None) => format!("--{}", self.name),
            (FrontEnd::Command, Some(value)) => format!("--{} {value}", self.name),
            (FrontEnd::Python, None) => keyword() + "=",
            (FrontEnd::Python, Some(value)) if self.name != "game" && is_number(value) => {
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
