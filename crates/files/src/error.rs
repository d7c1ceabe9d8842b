//! What can be wrong with a row or a file, as data. `words.rs` has the sentences.

use sumsmith::{DealError, PuzzleError, RulesError, Stop};

/// The longest row, in bytes.
pub(crate) const MOST_BYTES: usize = 4 << 20;

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The given numbers.
    Numbers,
    /// The target.
    Target,
    /// One answer.
    Answer,
    /// Several answers, each with a result of its own.
    Completions,
    /// The row's own name for itself.
    Id,
    /// The row's own game and rules.
    Rules,
}

impl Role {
    pub(crate) const ALL: [Self; 6] =
        [Self::Numbers, Self::Target, Self::Answer, Self::Completions, Self::Id, Self::Rules];

    /// The column names that have this role unasked. The first is the role's own name.
    pub(crate) const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Numbers => &["numbers", "nums", "puzzles", "input", "cards", "tiles"],
            Self::Target => &["target", "output", "goal"],
            Self::Answer => &["answer", "completion"],
            Self::Completions => &["completions"],
            Self::Id => &["id"],
            Self::Rules => &["rules"],
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// A row has one answer or several, so those two roles count as one.
    pub(crate) const fn kind(self) -> Self {
        if let Self::Completions = self { Self::Answer } else { self }
    }
}

/// Why a row, or the header above it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowError {
    /// The numbers, the target and the rules are not a puzzle.
    Puzzle(PuzzleError),
    /// A cell has text that is not numbers.
    Number(Role, PuzzleError),
    /// A cell has a list or a map where a number should stand.
    Nested(Role),
    /// The row's own rules cannot be read, or do not go with those given beside them.
    Rules(RulesError),
    /// No column has this role.
    NoColumn(Role),
    /// No column has this name, which was asked for.
    NoSuchColumn(String),
    /// These two columns have the same role.
    Clash(Role, String, String),
    /// A verl row's own columns and its ground truth are different puzzles.
    TwoPuzzles,
    /// There is no target column, but this one seems to hold the target.
    MaybeTarget(String),
    /// The first of these numbered columns is empty or missing, and the second is not.
    Gap(u32, u32),
    /// This column, counted from 1, has no name, and may hold one of the numbers.
    Unnamed(usize),
    /// A line without a header ends in the game's target, which might be one more number.
    TrailingTarget,
    /// A row has more cells than this, parted by this.
    TooManyCells(usize, char),
    /// A row ends before the cell with this role.
    TooFewCells(Role),
    /// A quoted cell has no end.
    OpenQuote,
    /// A row is longer than the limit.
    TooLong,
    /// A row is not JSON from this text on. It is empty if the row stops short.
    Json(String),
    /// The file ends within its JSON array.
    OpenArray,
    /// One JSON value holds a whole table.
    WholeTable,
    /// A value is not a map, a list or a line of numbers.
    NotARow,
    /// An answer is not text, steps or chat messages.
    NotAnAnswer,
    /// One completion is wanted, and this is a list of texts.
    SeveralAnswers,
    /// A list of completions is empty.
    NoCompletions,
    /// A cell holds a list as Python prints it, whose items cannot be told apart for certain.
    PrintedList,
}

impl RowError {
    /// Whether the row has no numbers at all, as a row of another task has none.
    pub fn is_missing_numbers(&self) -> bool {
        matches!(self, Self::NoColumn(Role::Numbers) | Self::Puzzle(PuzzleError::NoNumbers))
    }
}

impl From<PuzzleError> for RowError {
    fn from(error: PuzzleError) -> Self {
        Self::Puzzle(error)
    }
}

/// Why a file cannot be read, or no further.
#[derive(Debug)]
pub struct FileError {
    /// The file's name. It is empty where there is no file.
    pub name: String,
    /// What is wrong.
    pub fault: FileFault,
}

/// What is wrong with a whole file.
#[derive(Debug)]
#[non_exhaustive]
pub enum FileFault {
    /// The system cannot open it.
    Open(std::io::Error),
    /// The system cannot read it.
    Read(std::io::Error),
    /// It starts as Parquet, and the library says this.
    Parquet(String),
    /// It is Parquet with a rare kind of compression.
    Codec,
    /// It starts as a zip file, and the xlsx library says this.
    Workbook(String),
    /// It is a workbook of the old kind.
    Xls,
    /// It is compressed, and this command would unpack it.
    Compressed(&'static str),
    /// It is not text.
    Binary,
    /// Its columns are not those that are needed.
    Columns(RowError),
    /// This line looks like a header, but has no column for the numbers.
    Header(String, RowError),
    /// Answers are wanted, and it has plain lines.
    NoAnswers,
    /// It has no header, and its first numbers count the rows.
    IndexColumn,
    /// A column is chosen twice for this role.
    ChosenTwice(Role),
    /// The row on this line cannot be left out of a deal, so it might be dealt.
    Exclusion(u64, RowError),
    /// Its puzzles cannot be left out of a deal.
    Deal(DealError),
    /// A limit ended the work on it.
    Stopped(Stop),
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(160)]).chars().take(40).collect()
}
