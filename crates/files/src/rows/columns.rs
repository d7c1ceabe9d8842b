//! Which column is which, by its name.

use sumsmith::Summaries;

use super::request::{Answers, Request};
use crate::error::{FileFault, Role, RowError, excerpt};

/// Where a verl row has its puzzle.
const TRUTHS: [&str; 2] = ["reward_model.ground_truth.", "ground_truth."];
/// A column with one of these in its name may be the target.
const TARGET_WORDS: [&str; 6] = ["target", "goal", "cible", "objectif", "ziel", "目标"];

/// What a column gives to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Whole(Role),
    /// One of the numbers: `n1`, `n2`, ...
    Number(u32),
    /// Nothing, but a row must not be given another target than this.
    MaybeTarget,
}

impl Holds {
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Whole(role) => Some(role.kind()),
            Self::Number(_) => Some(Role::Numbers),
            Self::MaybeTarget => None,
        }
    }
}

/// A column, and what is wanted of it.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Its dotted name, as the file spells it.
    pub name: String,
    pub holds: Option<Holds>,
    /// Whether it is part of a verl row's ground truth.
    pub is_truth: bool,
    /// Which of the extra columns it is.
    pub extras: Vec<usize>,
    /// Whether columns within it are wanted.
    pub is_parent: bool,
}

impl Column {
    pub fn role(&self) -> Option<Role> {
        self.holds.and_then(Holds::role)
    }

    /// Whether its whole value is read.
    pub fn is_wanted(&self) -> bool {
        self.holds.is_some() || !self.extras.is_empty()
    }

    /// Whether a row cannot have both.
    fn clashes_with(&self, other: &Self) -> bool {
        let are_numbered =
            matches!((self.holds, other.holds), (Some(Holds::Number(a)), Some(Holds::Number(b))) if a != b);
        (self.role(), self.is_truth) == (other.role(), other.is_truth) && !are_numbered
    }
}

/// A request, checked.
#[derive(Debug)]
pub struct Columns {
    pub request: Request,
    /// The names of the extra columns, in lower case.
    extra: Vec<String>,
}

impl Columns {
    pub fn new(request: &Request) -> Result<Self, FileFault> {
        let choices = &request.choices;
        let mut roles = choices.iter().map(|choice| choice.role.kind()).enumerate();
        match roles.find(|&(place, role)| choices[..place].iter().any(|other| other.role.kind() == role)) {
            Some((_, role)) => Err(FileFault::ChosenTwice(role)),
            None => {
                let extra = request.extra.iter().map(|name| name.trim().to_lowercase()).collect();
                Ok(Self { request: request.clone(), extra })
            }
        }
    }

    pub fn wants(&self, role: Role) -> bool {
        role.kind() != Role::Answer || self.request.answers != Answers::None
    }

    fn choice(&self, role: Role) -> Option<&str> {
        let mut choices = self.request.choices.iter();
        choices
            .find(|choice| choice.role.kind() == role.kind() && self.wants(role))
            .map(|choice| &*choice.name)
    }

    /// The names that were asked for, and so must be there.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        let extra = self.extra.iter().filter(|name| !Summaries::WORKED_OUT.contains(&name.as_str()));
        let chosen = self.request.choices.iter().filter(|choice| self.wants(choice.role));
        chosen.map(|choice| &choice.name).chain(extra).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// What is wanted of the column `key`, within the column `parent`.
    pub fn classify(&self, parent: Option<&Column>, key: &[u8]) -> Column {
        let key = String::from_utf8_lossy(key);
        let key = key.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        let name = parent.map_or_else(|| key.to_owned(), |parent| format!("{}.{key}", parent.name));
        let lower = name.to_lowercase();
        let in_truth = TRUTHS.iter().find_map(|truth| lower.strip_prefix(truth));
        let chosen = self.request.choices.iter().find(|choice| choice.name == lower && !lower.is_empty());
        let holds = match chosen {
            Some(choice) => self.wants(choice.role).then_some(Holds::Whole(choice.role)),
            None => self.by_name(in_truth.unwrap_or(&lower), in_truth.is_some()),
        };
        let is_below = |path: &str| path.strip_prefix(&lower).is_some_and(|rest| rest.starts_with('.'));
        Column {
            holds,
            is_truth: in_truth.is_some() && chosen.is_none(),
            extras: (0..self.extra.len()).filter(|&place| self.extra[place] == lower).collect(),
            is_parent: TRUTHS.into_iter().chain(self.named()).any(is_below),
            name,
        }
    }

    fn by_name(&self, name: &str, is_truth: bool) -> Option<Holds> {
        let is_read =
            |role: Role| self.wants(role) && !(is_truth && matches!(role.kind(), Role::Answer | Role::Id));
        let holds = match Role::ALL.into_iter().find(|role| role.names().contains(&name)) {
            Some(role) => is_read(role).then_some(Holds::Whole(role))?,
            None if TARGET_WORDS.iter().any(|word| name.contains(word)) => Holds::MaybeTarget,
            None => Holds::Number(name.strip_prefix('n')?.parse().ok()?),
        };
        self.choice(holds.role().unwrap_or(Role::Target)).is_none().then_some(holds)
    }

    /// Fails if two of a row's columns have one role, or one that is needed is not there.
    pub fn check(&self, columns: &[Column]) -> Result<(), RowError> {
        // Beside a ground truth, `input` and `output` are often the prompt and the reply.
        let has_truth = columns.iter().any(|column| column.is_truth && column.role() == Some(Role::Numbers));
        let counts = |column: &&Column| match column.role() {
            Some(Role::Numbers | Role::Target) => column.is_truth || !has_truth,
            role => role.is_some(),
        };
        // More than this many would clash, or be too many numbers.
        let used: Vec<_> = columns.iter().filter(counts).take(256).collect();
        for (place, column) in used.iter().enumerate() {
            if let Some(other) = used[..place].iter().find(|other| column.clashes_with(other)) {
                let [first, second] = [other, column].map(|column| excerpt(column.name.as_bytes()));
                return Err(RowError::Clash(column.role().unwrap_or(Role::Numbers), first, second));
            }
        }
        let has = |role: Role| columns.iter().any(|column| column.role() == Some(role.kind()));
        for role in Role::ALL.into_iter().filter(|&role| self.wants(role) && !has(role)) {
            match self.choice(role).filter(|name| !name.is_empty()) {
                Some(name) => return Err(RowError::NoSuchColumn(name.to_owned())),
                None if matches!(role, Role::Numbers | Role::Answer) => return Err(RowError::NoColumn(role)),
                None => {}
            }
        }
        Ok(())
    }

    /// The same for a file that names its columns once, so that each extra one must be there too.
    pub fn check_header(&self, columns: &[Column]) -> Result<(), RowError> {
        // A cell may hold JSON, whose keys no header shows.
        let is_within = |name: &str| {
            let is_above = |column: &Column| name.starts_with(&(column.name.to_lowercase() + "."));
            columns.iter().any(|column| column.is_parent && is_above(column))
        };
        match self.check(columns) {
            Err(RowError::NoColumn(Role::Numbers)) if columns.iter().any(|column| column.is_parent) => {}
            Err(RowError::NoSuchColumn(name)) if is_within(&name) => {}
            outcome => outcome?,
        }
        let has = |place: usize| {
            Summaries::WORKED_OUT.contains(&&*self.extra[place])
                || columns.iter().any(|column| column.extras.contains(&place))
        };
        match (0..self.extra.len()).find(|&place| !has(place) && !is_within(&self.extra[place])) {
            Some(place) => Err(RowError::NoSuchColumn(self.request.extra[place].clone())),
            None => Ok(()),
        }
    }
}
