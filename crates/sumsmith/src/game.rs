//! The named games.

use crate::number::Number;
use crate::op::Ops;
use crate::rules::{Arithmetic, Rules, Use};
use crate::words::word_enum;

word_enum! {
    /// A well-known set of rules, with its way of dealing.
    #[derive(Default)]
    Game as "game" {
        /// The numbers round of Countdown and Le Compte est bon.
        #[default]
        Countdown = "countdown" | "compte",
        /// Four cards that must make 24.
        TwentyFour = "24",
        /// Five cards that must make a sixth.
        Krypto = "krypto",
        /// Four digits that must make 10.
        Make10 = "make10",
        /// The three- and four-number task that reasoning models are trained on.
        TinyZero = "tinyzero",
    }
}

impl Game {
    /// The game's rules.
    pub const fn rules(self) -> Rules {
        let (usage, arithmetic) = match self {
            Self::Countdown => (Use::Any, Arithmetic::Positive),
            Self::Krypto => (Use::All, Arithmetic::Whole),
            Self::TwentyFour | Self::Make10 | Self::TinyZero => (Use::All, Arithmetic::Rational),
        };
        Rules { usage, arithmetic, ops: Ops::ALL }
    }

    /// The game's rules, with any of them replaced.
    pub fn rules_with(self, usage: Option<Use>, arithmetic: Option<Arithmetic>, ops: Option<Ops>) -> Rules {
        let usual = self.rules();
        Rules {
            usage: usage.unwrap_or(usual.usage),
            arithmetic: arithmetic.unwrap_or(usual.arithmetic),
            ops: ops.unwrap_or(usual.ops),
        }
    }

    /// The target, in a game that always has the same one.
    pub const fn target(self) -> Option<i64> {
        match self {
            Self::TwentyFour => Some(24),
            Self::Make10 => Some(10),
            Self::Countdown | Self::Krypto | Self::TinyZero => None,
        }
    }

    /// The points for a legal answer this far from the target.
    pub fn points(self, distance: &Number) -> u8 {
        match self {
            Self::Countdown => [(0, 10), (5, 7), (10, 5)]
                .into_iter()
                .find(|&(within, _)| *distance <= within.into())
                .map_or(0, |(_, points)| points),
            _ => distance.is_zero().into(),
        }
    }

    /// The game's name, as a heading.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Countdown => "Countdown",
            Self::TwentyFour => "The 24 game",
            Self::Krypto => "Krypto",
            Self::Make10 => "Make 10",
            Self::TinyZero => "TinyZero",
        }
    }
}
