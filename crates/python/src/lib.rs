//! Python bindings. They only translate: the docs and types that users see are in `python/sumsmith`.

mod convert;
mod deal;
mod interrupt;
mod options;
mod results;
mod scorer;

use pyo3::prelude::*;

pyo3::create_exception!(
    sumsmith,
    LimitError,
    pyo3::exceptions::PyRuntimeError,
    "`timeout` or `memory` stopped a job that has no partial result."
);

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;
    use pyo3::types::PyDict;
    use sumsmith::{CensusError, Judge, Solver, Targets};

    #[pymodule_export]
    use crate::LimitError;
    use crate::convert::{self, invalid, stopped};
    #[pymodule_export]
    use crate::deal::{Deal, deal};
    use crate::interrupt::{interruptibly, with_solver};
    use crate::options::Options;
    use crate::results::Source;
    #[pymodule_export]
    use crate::results::{Answer, Census, Judgement};
    #[pymodule_export]
    use crate::scorer::Scorer;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    type Any<'py> = Bound<'py, PyAny>;
    type Keywords<'py> = Bound<'py, PyDict>;

    /// The value nearest the target, by an expression with the fewest numbers.
    ///
    /// With `all=True` the result also has `count` and `solutions`, of which `limit` are kept.
    #[pyfunction]
    #[pyo3(signature = (numbers, target=None, *, all=false, limit=None, **options))]
    fn solve<'py>(
        numbers: &Any<'py>,
        target: Option<&Any>,
        all: bool,
        limit: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Answer>> {
        let (py, options) = (numbers.py(), Options::read(options)?);
        let (puzzle, limit) = (options.puzzle(numbers, target)?, convert::limit(limit)?);
        Answer::new(py, with_solver(py, options.limits, |solver| Source::solve(solver, &puzzle, all, limit))?)
    }

    /// Solves many puzzles on every core, and gives their answers in order.
    ///
    /// A puzzle is `(numbers, target)`, a row with `nums` or `numbers` and `target`, or just the numbers.
    #[pyfunction]
    #[pyo3(signature = (puzzles, *, target=None, all=false, limit=None, **options))]
    fn solve_many<'py>(
        puzzles: &Any<'py>,
        target: Option<&Any<'py>>,
        all: bool,
        limit: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Vec<Bound<'py, Answer>>> {
        let (py, options, limit) = (puzzles.py(), Options::read(options)?, convert::limit(limit)?);
        let puzzles = convert::each_row(puzzles, |numbers, own| options.puzzle(numbers, own.or(target)))?;
        let solved = interruptibly(py, options.limits, |limits| {
            Solver::map(&limits, &puzzles, |solver, puzzle| Source::solve(solver, puzzle, all, limit))
        })?;
        solved.map_err(stopped)?.into_iter().map(|source| Answer::new(py, source)).collect()
    }

    /// Every distinct way to make the target, the easiest first. Raises `LimitError` if a limit stops the listing.
    #[pyfunction]
    #[pyo3(signature = (numbers, target=None, *, limit=None, **options))]
    fn solutions(
        numbers: &Any,
        target: Option<&Any>,
        limit: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Vec<String>> {
        let options = Options::read(options)?;
        let (puzzle, limit) = (options.puzzle(numbers, target)?, convert::limit(limit)?);
        let listed = with_solver(numbers.py(), options.limits, |solver| {
            let (_, mut solutions) = solver.solve_all(&puzzle);
            solutions.stop().map_or(Ok(()), Err)?;
            solutions.sort_easiest_first(&puzzle);
            Ok(solutions.list().iter().take(limit).map(ToString::to_string).collect())
        })?;
        listed.map_err(stopped)
    }

    /// The answer for each target of `range`, which is the game's unless given.
    #[pyfunction]
    #[pyo3(signature = (numbers, range=None, **options))]
    fn targets<'py>(
        numbers: &Any<'py>,
        range: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Vec<Bound<'py, Answer>>> {
        let (py, options) = (numbers.py(), Options::read(options)?);
        let range = range.map_or(Ok(options.game.range()), convert::span)?;
        let (targets, mut answers) =
            (Targets::new(&convert::numbers(numbers)?, range, options.rules).map_err(invalid)?, Vec::new());
        let keep = |some| {
            answers.extend(some);
            Ok(())
        };
        interruptibly(py, options.limits, |limits| targets.for_each_answer(&limits, keep))?
            .map_err(stopped)?;
        answers.into_iter().map(|answer| Answer::new(py, Source::Answer(answer, None, None))).collect()
    }

    /// Counts the solvable puzzles of a whole game. `timeout` is for the whole census.
    #[pyfunction]
    #[pyo3(signature = (*, pool=None, size=None, range=None, **options))]
    fn census<'py>(
        py: Python<'py>,
        pool: Option<&Any>,
        size: Option<&Any>,
        range: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Census>> {
        let options = Options::read(options)?;
        let deck = options.deck(pool, size, range)?;
        match interruptibly(py, options.limits, |limits| sumsmith::Census::take(&deck, &limits))? {
            Ok(census) => Census::new(py, Source::Census(census)),
            Err(CensusError::Stopped(stop)) => Err(stopped(stop)),
            Err(error) => Err(invalid(error)),
        }
    }

    /// Judges an expression or working in steps, exactly. With `extract=True` it is looked for in a longer text.
    #[pyfunction]
    #[pyo3(signature = (answer, numbers, target=None, *, extract=false, **options))]
    fn check<'py>(
        answer: &Any<'py>,
        numbers: &Any,
        target: Option<&Any>,
        extract: bool,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Judgement>> {
        let options = Options::read(options)?;
        let puzzle = options.puzzle(numbers, target)?;
        let judgement = Judge { game: options.game, extract }.check(&puzzle, &convert::answer(answer)?);
        Judgement::new(answer.py(), Source::Judgement(puzzle, judgement))
    }

    /// The answer, with its `difficulty` and `level`. Both are `None` if the target cannot be made.
    #[pyfunction]
    #[pyo3(signature = (numbers, target=None, **options))]
    fn rate<'py>(
        numbers: &Any<'py>,
        target: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Answer>> {
        let (py, options) = (numbers.py(), Options::read(options)?);
        let puzzle = options.puzzle(numbers, target)?;
        match with_solver(py, options.limits, |solver| solver.rate(&puzzle, options.game))? {
            (_, sumsmith::Rating::Unknown(stop)) => Err(stopped(stop)),
            (answer, rating) => Answer::new(py, Source::Answer(answer, None, Some(rating))),
        }
    }

    /// Runs the `sumsmith` command, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python, args: Vec<OsString>) -> u8 {
        py.detach(|| sumsmith_cli::run(args))
    }
}
