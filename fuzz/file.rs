//! No bytes crash or hang the file reader, or give more rows than there are bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for with_answers in [false, true] {
        assert!(
            sumsmith_cli::count_rows(bytes.to_vec(), with_answers).is_none_or(|rows| rows <= bytes.len() + 1)
        );
    }
});
