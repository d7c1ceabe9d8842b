//! Levels and ratings in words.

use super::voice::{Voice, Words};
use crate::people::{Level, Standing};

phrases! {
    LevelEasy { en: "easy", fr: "facile", zh: "简单" }
    LevelMedium { en: "medium", fr: "moyen", zh: "中等" }
    LevelHard { en: "hard", fr: "difficile", zh: "困难" }
    HarderThan { en: "{0}, harder than {1}% of this game's puzzles", fr: "{0}, plus dur que {1} % des problèmes de ce jeu", zh: "{0}，难于该游戏 {1}% 的题目" }
    AmongEasiest { en: "{0}, among the easiest of this game's puzzles", fr: "{0}, parmi les problèmes les plus simples de ce jeu", zh: "{0}，属于该游戏最简单的题目" }
}

impl Words for Level {
    fn write_words(&self, voice: Voice, text: &mut String) {
        [Phrase::LevelEasy, Phrase::LevelMedium, Phrase::LevelHard][*self as usize].write_words(voice, text);
    }
}

impl Words for Standing {
    fn write_words(&self, voice: Voice, text: &mut String) {
        match self.harder_than {
            None => self.level.write_words(voice, text),
            Some(0) => voice.say(text, Phrase::AmongEasiest, &[&self.level]),
            Some(percent) => voice.say(text, Phrase::HarderThan, &[&self.level, &percent]),
        }
    }
}

display_in_words!(Standing);
