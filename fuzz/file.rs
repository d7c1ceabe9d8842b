//! No bytes crash or hang the file reader, or give more rows than a text has bytes.

#![no_main]

use std::io::Cursor;
use std::ops::ControlFlow;

use sumsmith::Game;
use sumsmith_files::{Answers, Reader, Request};

libfuzzer_sys::fuzz_target!(init: {
    // The reader turns a panic in a decoding library into an error, which the fuzzer's hook would prevent.
    let crash = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| if !sumsmith_files::is_decoding() { crash(panic) }));
}, |bytes: &[u8]| {
    let is_packed = bytes.starts_with(b"PAR1") || bytes.starts_with(b"PK");
    for (answers, game) in [(Answers::None, Game::Make10), (Answers::Completions, Game::Countdown)] {
        let (request, mut rows) = (Request { answers, variant: game.into(), ..Request::default() }, 0);
        _ = Reader::new("", Cursor::new(bytes.to_vec())).for_each_row(&request, |row| {
            rows += 1;
            assert!(is_packed || rows <= bytes.len() + 1);
            assert!(row.puzzle().is_err() || (answers == Answers::None) == row.answers().next().is_none());
            if rows > 100_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
});
