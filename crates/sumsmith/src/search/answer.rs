//! What the solver says about a puzzle.

use crate::base::word_enum;
use crate::limits::Stop;
use crate::math::{Expression, Field, Number, Record};
use crate::rules::Puzzle;

word_enum! {
    /// How a search came out.
    Status as "status" {
        /// The target is made.
        Exact = "exact",
        /// It is proved that the target cannot be made, and that nothing is nearer.
        Closest = "closest",
        /// The rules allow no expression at all.
        None = "none",
        /// A limit stopped the search before the target was made.
        Unknown = "unknown",
    }
}

/// An expression and how far it is from the target.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub expression: Expression,
    pub distance: Number,
}

/// What an engine has to show for one search: its best so far, and the limit that stopped it, if any did.
#[derive(Default)]
pub(crate) struct Outcome {
    pub best: Option<Candidate>,
    pub stop: Option<Stop>,
}

impl Outcome {
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.distance.is_zero())
    }

    #[inline]
    pub fn into_answer(self, puzzle: &Puzzle) -> Answer {
        Answer { puzzle: puzzle.clone(), best: self.best, stop: self.stop }
    }
}

/// The value nearest a target, by an expression with the fewest numbers.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) puzzle: Puzzle,
    pub(crate) best: Option<Candidate>,
    pub(crate) stop: Option<Stop>,
}

impl Answer {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] =
        &["numbers", "target", "status", "value", "distance", "used", "proved", "expression", "steps"];

    /// The puzzle answered.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether the target is made.
    pub fn is_exact(&self) -> bool {
        self.distance().is_some_and(Number::is_zero)
    }

    /// How the search came out.
    pub fn status(&self) -> Status {
        match (self.distance(), self.stop) {
            _ if self.is_exact() => Status::Exact,
            (_, Some(_)) => Status::Unknown,
            (Some(_), None) => Status::Closest,
            (None, None) => Status::None,
        }
    }

    /// The best expression found, if there is any.
    pub fn expression(&self) -> Option<&Expression> {
        self.best.as_ref().map(|best| &best.expression)
    }

    /// What the expression makes.
    pub fn value(&self) -> Option<Number> {
        if self.is_exact() {
            Some(self.puzzle.target().clone())
        } else {
            self.expression().map(Expression::value)
        }
    }

    /// How far that is from the target.
    pub fn distance(&self) -> Option<&Number> {
        self.best.as_ref().map(|best| &best.distance)
    }

    /// Whether the answer is proved to be the nearest and the shortest.
    pub fn is_proved(&self) -> bool {
        self.stop.is_none()
    }

    /// The limit that ended the search before that was proved.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl Record for Answer {
    #[inline]
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        let expression = self.expression();
        self.puzzle.fields(sink);
        sink("status", Field::Word(self.status().name()));
        sink("value", self.value().as_ref().map_or(Field::Null, Field::Exact));
        sink("distance", self.distance().map_or(Field::Null, Field::Exact));
        sink("used", expression.map_or(Field::Null, |expression| Field::Integer(expression.used() as i64)));
        sink("proved", Field::Bool(self.is_proved()));
        sink("expression", expression.map_or(Field::Null, Field::Expression));
        sink("steps", expression.map_or(Field::Expressions(&[]), Field::Steps));
    }
}

/// The distinct ways to make a target.
#[derive(Clone, Debug)]
pub struct Solutions {
    pub(crate) list: Vec<Expression>,
    pub(crate) stop: Option<Stop>,
    /// How many of the list to show.
    pub(crate) limit: usize,
}

impl Solutions {
    /// The names of its fields as a [`Record`].
    pub const FIELDS: &[&str] = &["count", "solutions"];

    /// One expression for each way, up to the [limit](Self::limit).
    pub fn list(&self) -> &[Expression] {
        &self.list[..self.list.len().min(self.limit)]
    }

    /// How many ways there are, unless the listing is unfinished.
    pub fn count(&self) -> Option<usize> {
        self.stop.is_none().then_some(self.list.len())
    }

    /// The limit that ended the listing early, if any did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// Shortens the list, but not the count.
    pub fn limit(&mut self, limit: usize) {
        self.limit = limit;
    }
}

impl Record for Solutions {
    fn fields(&self, sink: &mut impl FnMut(&'static str, Field)) {
        sink("count", self.count().map_or(Field::Null, |count| Field::Integer(count as i64)));
        sink("solutions", Field::Expressions(self.list()));
    }
}
