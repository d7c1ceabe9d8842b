//! What a caller wants from each row.

use std::str::FromStr;

use sumsmith::{ChoiceError, Number, Variant};

use crate::error::Role;

/// What to read from each row, and what to assume where a row does not say.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Columns that have a role under another name.
    pub choices: Vec<ColumnChoice>,
    /// Whether rows have answers.
    pub answers: Answers,
    /// More columns to read, by name or dotted name.
    pub extra: Vec<String>,
    /// The game and rules of a row that has none.
    pub variant: Variant,
    /// Rule options, each a name and a value, that win over a row's own rules.
    pub overrides: Vec<(&'static str, String)>,
    /// The target of a row that has none. Without this, its game may give one.
    pub target: Option<Number>,
}

/// What a row's answer is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    /// Answers are not read.
    #[default]
    None,
    /// Arithmetic, so a list of texts is its steps.
    Working,
    /// A longer text with the answer somewhere in it, so a list of texts would be several.
    Completions,
}

/// A column for a role, written `answer=response`. With no name, no column has the role.
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    pub(crate) role: Role,
    /// In lower case.
    pub(crate) name: String,
}

impl FromStr for ColumnChoice {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, ChoiceError> {
        let choice = text.split_once('=').and_then(|(role, name)| {
            let role = Role::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(role.trim()))?;
            Some(Self { role, name: name.trim().to_lowercase() })
        });
        let choices =
            &["numbers=NAME", "target=NAME", "answer=NAME", "completions=NAME", "id=NAME", "rules=NAME"];
        choice.ok_or_else(|| ChoiceError { option: "column", given: text.to_owned(), choices })
    }
}
