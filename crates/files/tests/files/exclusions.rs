//! Files of puzzles to leave out.

use std::io::Cursor;

use sumsmith::{Deck, Exclusions, Game, Limits};
use sumsmith_files::{Reader, read_exclusions};

use crate::request;

fn taken(game: Game, file: String) -> Option<u64> {
    let (reader, deck) = (Reader::new("file", Cursor::new(file)), Deck::of(game));
    let excluded =
        read_exclusions(reader, &request(game), &deck, &Limits::default(), &mut Exclusions::default());
    excluded.ok().map(|excluded| excluded.taken)
}

#[test]
fn a_file_is_taken_whole_or_refused() {
    let file = |header: &str, line: &str| {
        (1..=5).fold(header.to_owned(), |file, place| file + &line.replace('#', &place.to_string()) + "\n")
    };
    for (header, line) in [("", "#. 2 3 4 #"), ("", "# 2 3 4"), (",cards\n", "#,2 3 4 #"), ("", "234#")] {
        assert_eq!(taken(Game::TwentyFour, file(header, line)), Some(5), "{line}");
    }
    for line in ["", "2,3,4,#,24", "2 3 4 # 24", "#,2 3 4 5", "# 2 3 4 5", "#\t2\t3\t4\t5", "2 3 four #"] {
        assert_eq!(taken(Game::TwentyFour, file("", line)), None, "{line}");
    }
    // With its index, the short puzzle has a size that the game deals.
    assert_eq!(taken(Game::TinyZero, "1 5 6 7 -> 18\n2 5 6 7 8 -> 26\n".into()), None);
    assert_eq!(taken(Game::TinyZero, "5 6 7 18\n".into()), None);
}
