//! Levels and ratings in words.

use super::languages::Phrase;
use super::voice::{Voice, Words};
use crate::people::{Level, Standing};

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
