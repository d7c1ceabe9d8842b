//! Which column is which, and how a row's cells become its fields. JSON's keys count as columns too.

use std::borrow::Cow;
use std::str::FromStr;

use super::excerpt;
use sumsmith::{MAX_NUMBERS, Numbers, PuzzleError, parse_number, parse_numbers};

use super::{Fields, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Numbers,
    Target,
    Answer,
    Id,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Numbers, Self::Target, Self::Id, Self::Answer];
    pub const OF_PUZZLE: [Self; 3] = [Self::Numbers, Self::Target, Self::Id];

    /// The column names that have this role unasked. The first is the role's own name.
    const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Numbers => &["numbers", "nums", "puzzles", "input", "cards", "tiles"],
            Self::Target => &["target", "output"],
            Self::Answer => &["answer", "completion"],
            Self::Id => &["id"],
        }
    }

    pub(super) const fn name(self) -> &'static str {
        self.names()[0]
    }
}

/// `--column answer=response`
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    role: Role,
    name: String,
}

impl FromStr for ColumnChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let choice = text.split_once('=').and_then(|(role, name)| {
            let role = Role::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(role.trim()))?;
            Some(Self { role, name: name.trim().to_lowercase() })
        });
        choice.ok_or("write it as numbers=NAME, target=NAME, answer=NAME or id=NAME")
    }
}

/// What one column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Whole(Role),
    /// One of the numbers: `n1`, `n2`, ...
    Number(u32),
}

impl Column {
    pub fn role(self) -> Role {
        match self {
            Self::Whole(role) => role,
            Self::Number(_) => Role::Numbers,
        }
    }

    /// Whether a row cannot have both.
    pub fn clashes_with(self, other: Self) -> bool {
        self.role() == other.role() && !matches!((self, other), (Self::Number(a), Self::Number(b)) if a != b)
    }
}

pub(super) struct Columns {
    choices: Vec<ColumnChoice>,
    roles: &'static [Role],
}

impl Columns {
    pub fn new(choices: &[ColumnChoice], roles: &'static [Role]) -> Result<Self, String> {
        match choices
            .iter()
            .enumerate()
            .find(|(place, choice)| choices[..*place].iter().any(|other| other.role == choice.role))
        {
            Some((_, twice)) => Err(format!("--column {} is given twice", twice.role.name())),
            None => Ok(Self { choices: choices.to_vec(), roles }),
        }
    }

    pub fn wants(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    fn choice(&self, role: Role) -> Option<&str> {
        self.choices.iter().find(|choice| choice.role == role && self.wants(role)).map(|choice| &*choice.name)
    }

    pub fn require_no_choices(&self) -> Result<(), String> {
        self.choices
            .first()
            .map_or(Ok(()), |choice| Err(format!("there is no header with a column {:?}", choice.name)))
    }

    /// What the column of this name holds, if it is of any use.
    #[inline]
    pub fn classify(&self, name: &[u8]) -> Option<Column> {
        // Most files spell a role as its own name.
        if let Some(&role) =
            self.roles.iter().find(|role| role.name().as_bytes() == name && self.choices.is_empty())
        {
            return Some(Column::Whole(role));
        }
        let name = name.trim_ascii();
        if !self.choices.is_empty() {
            let name = String::from_utf8_lossy(name).to_lowercase();
            if let Some(choice) = self.choices.iter().find(|choice| choice.name == name) {
                return self.wants(choice.role).then_some(Column::Whole(choice.role));
            }
        }
        let has_name =
            |role: &&Role| role.names().iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name));
        let column = match (self.roles.iter().find(has_name), name) {
            (Some(&role), _) => Column::Whole(role),
            (None, [b'n' | b'N', place @ ..]) => {
                Column::Number(std::str::from_utf8(place).ok()?.parse().ok()?)
            }
            _ => return None,
        };
        self.choice(column.role()).is_none().then_some(column)
    }

    /// Fails if a column that is needed, or was asked for by name, is not there.
    #[inline]
    pub fn require(&self, has: impl Fn(Role) -> bool) -> Result<(), String> {
        let is_needed =
            |role: Role| matches!(role, Role::Numbers | Role::Answer) || self.choice(role).is_some();
        let Some(&role) = self.roles.iter().find(|&&role| !has(role) && is_needed(role)) else {
            return Ok(());
        };
        Err(match self.choice(role) {
            Some(name) => format!("there is no column {name:?}"),
            None => format!(
                "there is no {0} column; name one {1}, or pick one with --column {0}=NAME",
                role.name(),
                role.names().join(" or ")
            ),
        })
    }
}

pub(super) fn clash(role: Role, first: &[u8], second: &[u8]) -> String {
    let [first, second] = [first, second].map(|name| excerpt(&String::from_utf8_lossy(name)));
    format!("both {first:?} and {second:?} could be the {0}; pick one with --column {0}=NAME", role.name())
}

/// Gathers one row from its cells, in any order.
#[derive(Default)]
pub(super) struct Gatherer<'a> {
    pub id: Option<Id<'a>>,
    numbers: Numbers,
    /// The column of each number, where they have one each.
    places: Vec<u32>,
    /// The first such column that is empty. Only the last ones may be, as in a file of mixed sizes.
    first_gap: Option<u32>,
    target: Option<i64>,
    answer: Cow<'a, str>,
    error: Option<String>,
}

impl<'a> Gatherer<'a> {
    #[inline]
    pub fn fail(&mut self, cause: String) {
        self.error.get_or_insert(cause);
    }

    #[inline]
    pub fn add(&mut self, column: Column, cell: Cow<'a, str>) {
        match column {
            Column::Whole(Role::Answer) => self.answer = cell,
            _ if cell.trim_start().is_empty() => self.add_blank(column),
            Column::Whole(Role::Id) => self.id = Some(Id { text: cell, is_number: false }),
            Column::Whole(Role::Numbers) => match parse_numbers(&cell) {
                Ok(numbers) => self.numbers = numbers,
                Err(error) => self.add_number(column, Err(error)),
            },
            Column::Whole(Role::Target) | Column::Number(_) => self.add_number(column, parse_number(&cell)),
        }
    }

    fn add_blank(&mut self, column: Column) {
        if let Column::Number(place) = column {
            self.first_gap = Some(self.first_gap.map_or(place, |gap| gap.min(place)));
        }
    }

    /// Adds the target, or one more of the numbers.
    #[inline]
    pub fn add_number(&mut self, column: Column, number: Result<i64, PuzzleError>) {
        match (column, number) {
            (_, Err(error)) => self.fail(format!("in the {}, {error}", column.role().name())),
            (Column::Whole(Role::Target), Ok(target)) => self.target = Some(target),
            _ if self.numbers.len() == MAX_NUMBERS => self.fail(PuzzleError::TooManyNumbers.to_string()),
            (Column::Number(place), Ok(number)) => {
                let at = self.places.partition_point(|&other| other < place);
                self.places.insert(at, place);
                self.numbers.insert(at.min(self.numbers.len()), number);
            }
            (Column::Whole(_), Ok(number)) => self.numbers.push(number),
        }
    }

    #[inline]
    pub fn finish(mut self) -> (Option<Id<'a>>, Result<Fields<'a>, String>) {
        if let Some((gap, &last)) = self.first_gap.zip(self.places.last()).filter(|&(gap, &last)| gap < last)
        {
            self.fail(format!("n{gap} is empty, but n{last} is not; fill the gap, or close it up"));
        }
        let Self { id, numbers, target, answer, error, .. } = self;
        (id, error.map_or(Ok(Fields { numbers, target, answer }), Err))
    }
}
