//! The named games, as data. Every front end reads them from here, so a new game is one entry.

use super::choices::Extra::{Decimal, DoubleFactorial, Factorial, Join, Negate, Power, Repeating, Root};
use super::choices::{Arithmetic, Extras, Order, Use};
use super::legal::Rules;
use crate::base::word_enum;
use crate::math::{Number, Ops};

word_enum! {
    /// What a game's numbers are printed on.
    #[non_exhaustive]
    Pieces as "pieces" {
        /// Plain numbers.
        Tiles = "tiles",
        /// Playing cards, with `A J Q K` for 1, 11, 12 and 13.
        Cards = "cards",
        /// The digits of a year or a ticket.
        Digits = "digits",
    }
}

/// Where a game's target comes from.
#[derive(Clone, Copy)]
enum Aim {
    /// It is always the same.
    Fixed(i64),
    /// Each number from the first to the second is as likely.
    Range(i64, i64),
    /// It is one more number drawn from the pool.
    FromPool,
}

struct Definition {
    title: &'static str,
    rules: Rules,
    pieces: Pieces,
    /// How many numbers are dealt and from what, written as the options are.
    size: &'static str,
    pool: &'static str,
    aim: Aim,
    /// How near an answer must be and what it then scores, the best first.
    points: &'static [(i64, u8)],
}

/// Most games are this, with their own title, pool and target.
const USUAL: Definition = Definition {
    title: "",
    rules: Rules::new(Use::All, Arithmetic::Rational),
    pieces: Pieces::Digits,
    size: "4",
    pool: "0..9x4",
    aim: Aim::FromPool,
    points: &[(0, 1)],
};

macro_rules! games {
    ($($(#[$doc:meta])* $variant:ident = $name:literal $(| $alias:literal)* { $($field:tt)* })+) => {
        word_enum! {
            /// A well-known set of rules, with its way of dealing.
            #[derive(Default)]
            #[non_exhaustive]
            Game as "game" { $($(#[$doc])* $variant = $name $(| $alias)*,)+ }
        }

        #[allow(clippy::needless_update, reason = "a game may give every field")]
        const DEFINITIONS: &[Definition] = &[$(Definition { $($field)* ..USUAL }),+];
    };
}

games! {
    /// The numbers round of Countdown and Le Compte est bon.
    #[default]
    Countdown = "countdown" | "compte" {
        title: "Countdown",
        rules: Rules::new(Use::Any, Arithmetic::Positive),
        pieces: Pieces::Tiles,
        size: "6",
        pool: "1..10x2,25,50,75,100",
        aim: Aim::Range(100, 999),
        points: &[(0, 10), (5, 7), (10, 5)],
    }
    /// Four cards that must make 24.
    TwentyFour = "24" {
        title: "The 24 game",
        pieces: Pieces::Cards,
        pool: "1..13x4",
        aim: Aim::Fixed(24),
    }
    /// Five cards that must make a sixth.
    Krypto = "krypto" {
        title: "Krypto",
        rules: Rules::new(Use::All, Arithmetic::Whole),
        pieces: Pieces::Tiles,
        size: "5",
        pool: "1..6x3,7..10x4,11..17x2,18..25",
        aim: Aim::FromPool,
    }
    /// Four digits that must make 10.
    Make10 = "make10" {
        title: "Make 10",
        aim: Aim::Fixed(10),
    }
    /// The three- and four-number task that reasoning models are trained on.
    TinyZero = "tinyzero" {
        title: "TinyZero",
        pieces: Pieces::Tiles,
        size: "3..4",
        pool: "1..99x4",
        aim: Aim::Range(10, 100),
    }
    /// Four 4s that must make each number in turn.
    Fours = "fours" {
        title: "Four fours",
        rules: Rules { extras: Extras::of(&[Join, Decimal, Repeating, Power, Factorial, Root]), ..USUAL.rules },
        pool: "4x4",
        aim: Aim::Range(0, 100),
    }
    /// The digits of a year, which must make each number in turn.
    Year = "year" {
        title: "The year game",
        rules: Rules { extras: Extras::of(&[Join, Decimal, Power, Factorial, DoubleFactorial, Root, Negate]), ..USUAL.rules },
        aim: Aim::Range(1, 100),
    }
    /// The six digits of a ticket, which must make 100 in their order.
    Ticket = "ticket" {
        title: "Lucky tickets",
        rules: Rules { extras: Extras::of(&[Join, Negate]), order: Order::Given, ..USUAL.rules },
        size: "6",
        pool: "0..9x6",
        aim: Aim::Fixed(100),
    }
}

impl Game {
    const fn definition(self) -> &'static Definition {
        &DEFINITIONS[self as usize]
    }

    /// The game's name in English, as a heading.
    pub const fn title(self) -> &'static str {
        self.definition().title
    }

    /// The game's rules.
    pub const fn rules(self) -> Rules {
        self.definition().rules
    }

    /// The game's rules, with any of the first three replaced. [`Variant`](crate::Variant) takes every option.
    pub fn rules_with(self, usage: Option<Use>, arithmetic: Option<Arithmetic>, ops: Option<Ops>) -> Rules {
        let usual = self.rules();
        Rules {
            usage: usage.unwrap_or(usual.usage),
            arithmetic: arithmetic.unwrap_or(usual.arithmetic),
            ops: ops.unwrap_or(usual.ops),
            ..usual
        }
    }

    /// What its numbers are printed on.
    pub const fn pieces(self) -> Pieces {
        self.definition().pieces
    }

    /// The target, in a game that always has the same one.
    pub const fn target(self) -> Option<i64> {
        if let Aim::Fixed(target) = self.definition().aim { Some(target) } else { None }
    }

    /// Whether the target is one more number drawn from the pool.
    pub const fn draws_target_from_pool(self) -> bool {
        matches!(self.definition().aim, Aim::FromPool)
    }

    /// The points for a legal answer this far from the target.
    pub fn points(self, distance: &Number) -> u8 {
        let band = self.definition().points.iter().find(|&&(within, _)| *distance <= within.into());
        band.map_or(0, |&(_, points)| points)
    }

    /// Its size and its pool, as their options are written.
    pub(super) const fn deal(self) -> (&'static str, &'static str) {
        (self.definition().size, self.definition().pool)
    }

    /// Its lowest and highest target, unless the pool decides them.
    pub(super) const fn target_ends(self) -> Option<(i64, i64)> {
        match self.definition().aim {
            Aim::Fixed(target) => Some((target, target)),
            Aim::Range(first, last) => Some((first, last)),
            Aim::FromPool => None,
        }
    }
}
