//! Files of puzzles that a deal must leave out.

use std::path::Path;

use sumsmith::{Deck, Exclusions};

use super::{Chunk, ColumnChoice, Reader, Role};

/// Adds a file's puzzles to `exclusions`. A row that cannot be read could be a leak, so it is an error.
pub fn read_exclusions(
    path: &Path,
    columns: &[ColumnChoice],
    deck: &Deck,
    exclusions: &mut Exclusions,
) -> Result<(), String> {
    let (layout, mut source) = Reader::open(path)?.start(columns, &Role::OF_PUZZLE)?;
    let (mut chunk, mut failure) = (Chunk::default(), None);
    while failure.is_none() && source.fill(&mut chunk, usize::MAX) {
        layout.for_each_row(&chunk, |row| {
            let added = row.fields.and_then(|fields| {
                exclusions.add(deck, &fields.numbers, fields.target).map_err(|error| error.to_string())
            });
            failure = added.err().map(|cause| format!("{}, line {}: {cause}", path.display(), row.line));
            failure.is_none()
        });
    }
    failure.map_or_else(|| source.finish(), Err)
}
