//! What a data set holds, and what it shares with those before it.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::fields::{counted, keys};
use crate::batch::key::{Key, SetKey};
use crate::limits::{Limits, Stop};
use crate::math::{Field, Record};
use crate::people::Level;
use crate::rules::{Game, Puzzle};
use crate::search::{Solver, Team};

/// How many rows are kept to show each kind of flaw.
const EXAMPLES: usize = 3;
/// How many rows wait to be solved together: enough to share among threads, and a megabyte or two.
const WAITING: usize = 4096;
/// The most that it takes to remember one key, while its table is growing.
const BYTES_EACH: usize = 64;

/// A row that shows a flaw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Its line, or its place in a file that has no lines.
    pub line: u64,
    /// Its puzzle.
    pub puzzle: Puzzle,
}

/// The rows with one kind of flaw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flagged {
    /// How many there are.
    pub count: u64,
    /// The first few.
    pub examples: Vec<Example>,
}

impl Flagged {
    fn add_if(&mut self, has_flaw: bool, line: u64, puzzle: &Puzzle) {
        self.count += u64::from(has_flaw);
        if has_flaw && self.examples.len() < EXAMPLES {
            self.examples.push(Example { line, puzzle: puzzle.clone() });
        }
    }
}

/// The report on one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The file's name.
    pub file: String,
    /// How many rows it has, bad ones included.
    pub rows: u64,
    /// How many could not be read as a puzzle.
    pub bad_rows: u64,
    /// What is wrong with the first of those.
    pub first_bad_row: Option<String>,
    /// Rows that repeat the puzzle of an earlier row of this file.
    pub duplicates: Flagged,
    /// Rows whose target is proved impossible.
    pub unsolvable: Flagged,
    /// Rows that a limit left unsolved or unrated.
    pub unknown: Flagged,
    /// That limit.
    pub stop: Option<Stop>,
    /// Rows whose puzzle is in an earlier file.
    pub overlap: Flagged,
    /// Rows whose numbers are in an earlier file, with any target.
    pub same_numbers: Flagged,
    /// How many rows have each count of numbers.
    pub by_size: BTreeMap<usize, u64>,
    /// How many rows have each level. Those with no difficulty have none.
    pub by_level: BTreeMap<Level, u64>,
}

impl Audit {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &[
        "file",
        "rows",
        "bad_rows",
        "duplicates",
        "unsolvable",
        "unknown",
        "by_size",
        "by_level",
        "overlap",
        "same_numbers",
    ];

    /// Whether it has duplicates, unsolvable rows or overlap.
    pub fn has_flaws(&self) -> bool {
        self.duplicates.count + self.unsolvable.count + self.overlap.count > 0
    }
}

impl Record for Audit {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("file", Field::Text(&self.file));
        sink("rows", counted(self.rows));
        sink("bad_rows", counted(self.bad_rows));
        sink("duplicates", counted(self.duplicates.count));
        sink("unsolvable", counted(self.unsolvable.count));
        sink("unknown", counted(self.unknown.count));
        sink(
            "by_size",
            Field::Map(&|entry| {
                self.by_size.iter().for_each(|(size, &rows)| entry(&size.to_string(), counted(rows)))
            }),
        );
        sink(
            "by_level",
            Field::Map(&|entry| {
                self.by_level.iter().for_each(|(level, &rows)| entry(level.name(), counted(rows)))
            }),
        );
        sink("overlap", counted(self.overlap.count));
        sink("same_numbers", counted(self.same_numbers.count));
    }
}

/// Audits files one after another, and remembers what each held.
///
/// ```
/// use sumsmith::{Auditor, Game, Limits, Puzzle};
///
/// let (game, mut auditor) = (Game::TinyZero, Auditor::new(Limits::default()));
/// auditor.add(1, Puzzle::new(&[1, 2, 3], 6, game.rules())?, game)?;
/// assert!(!auditor.finish_file("train")?.has_flaws());
/// auditor.add(1, Puzzle::new(&[3, 2, 1], 6, game.rules())?, game)?;
/// assert_eq!(auditor.finish_file("test")?.overlap.count, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Auditor {
    limits: Limits,
    team: Team,
    /// How many files came before the present one.
    file: u32,
    /// The first and the last file that had each puzzle, and the first that had each set of numbers.
    puzzles: HashMap<Key, (u32, u32)>,
    numbers: HashMap<SetKey, u32>,
    waiting: Vec<(u64, Puzzle, Game)>,
    audit: Audit,
}

impl Auditor {
    /// An auditor that has seen nothing.
    pub fn new(limits: Limits) -> Self {
        let (team, puzzles, numbers, waiting, audit) = Default::default();
        Self { limits, team, file: 0, puzzles, numbers, waiting, audit }
    }

    /// Takes the next row of the present file. `game` gives the levels.
    pub fn add(&mut self, line: u64, puzzle: Puzzle, game: Game) -> Result<(), Stop> {
        let (audit, file, (numbers, key)) = (&mut self.audit, self.file, keys(&puzzle));
        let (first, last) = self.puzzles.entry(key).or_insert((file, u32::MAX));
        audit.duplicates.add_if(std::mem::replace(last, file) == file, line, &puzzle);
        audit.overlap.add_if(*first < file, line, &puzzle);
        audit.same_numbers.add_if(*self.numbers.entry(numbers).or_insert(file) < file, line, &puzzle);
        audit.rows += 1;
        *audit.by_size.entry(puzzle.numbers().len()).or_default() += 1;
        self.waiting.push((line, puzzle, game));
        if self.waiting.len() < WAITING { Ok(()) } else { self.solve_waiting() }
    }

    /// Counts a row that could not be read.
    pub fn add_bad_row(&mut self, cause: impl FnOnce() -> String) {
        self.audit.rows += 1;
        self.audit.bad_rows += 1;
        self.audit.first_bad_row.get_or_insert_with(cause);
    }

    /// The report on the present file. Later rows belong to the next.
    pub fn finish_file(&mut self, name: &str) -> Result<Audit, Stop> {
        self.solve_waiting()?;
        self.file += 1;
        Ok(Audit { file: name.to_owned(), ..std::mem::take(&mut self.audit) })
    }

    fn solve_waiting(&mut self) -> Result<(), Stop> {
        let remembered = (self.puzzles.len() + self.numbers.len()).saturating_mul(BYTES_EACH);
        let memory = self.limits.memory.checked_sub(remembered).ok_or(Stop::Memory)?;
        let limits = Limits { memory, ..self.limits.clone() };
        let rated = self.team.map(&limits, &self.waiting, |solver, (_, puzzle, game)| {
            solver.level_if_solvable(puzzle, *game)
        })?;
        for ((line, puzzle, _), rated) in self.waiting.drain(..).zip(rated) {
            self.audit.unsolvable.add_if(rated == Ok(None), line, &puzzle);
            self.audit.unknown.add_if(rated.is_err(), line, &puzzle);
            self.audit.stop = self.audit.stop.or(rated.err());
            if let Ok(Some(Some(level))) = rated {
                *self.audit.by_level.entry(level).or_default() += 1;
            }
        }
        Ok(())
    }
}

impl Solver {
    /// `None` for an impossible puzzle, whose nearest value is not looked for, or else its level if it has one.
    fn level_if_solvable(&mut self, puzzle: &Puzzle, game: Game) -> Result<Option<Option<Level>>, Stop> {
        self.within_limits(|workspace, budget| {
            let level = workspace
                .solve_exactly(puzzle, true, budget)?
                .map(|answer| workspace.rate(&answer, game, budget).level());
            budget.stopped().map_or(Ok(level), Err)
        })
    }
}
