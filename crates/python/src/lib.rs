//! Python bindings. They only translate: the docs and types that users see are in `python/sumsmith`.

// In order: each imports only from those above it.

mod errors;

mod interrupt;

mod value;

mod convert;

mod options;

mod fields;

mod results;

mod rows;

mod jobs;

mod run;

mod deal;

mod position;

mod env;

mod reports;

mod scoring;

mod scorer;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;
    use sumsmith::{CensusError, FrontEnd, Prefer, Prompt, PuzzleError, Targets, Variant, Voice};

    use crate::convert::{self, Any, Keywords, parse};
    #[pymodule_export]
    use crate::deal::{Deal, deal};
    #[pymodule_export]
    use crate::env::Env;
    use crate::errors::{invalid, stopped};
    use crate::interrupt::{interruptibly, with_solver};
    use crate::jobs::{Check, Rate, Search, Solve, Task};
    use crate::options::{Options, rule_keywords};
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::reports::{audit, summary};
    #[pymodule_export]
    use crate::results::{Answer, Audit, Census, Judgement, Summary, Trace};
    use crate::results::{Class, Fields, Source};
    use crate::run;
    #[pymodule_export]
    use crate::scorer::Scorer;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("RULE_OPTIONS", rule_keywords())
    }

    /// The value nearest the target, by an expression with the fewest numbers or, with `prefer="easiest"`, by the
    /// one that a person is likeliest to find.
    ///
    /// With `all=True` the result also has `count` and `solutions`, of which `limit` are kept.
    #[pyfunction]
    #[pyo3(signature = (numbers, target=None, **options))]
    fn solve<'py>(
        numbers: &Any<'py>,
        target: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Answer>> {
        run::one::<Solve>(numbers, target, options)
    }

    /// Solves many puzzles on every core, and gives their answers in order.
    ///
    /// They come as a file, a table, or rows such as `(numbers, target)`, a mapping, or just the numbers.
    #[pyfunction]
    #[pyo3(signature = (puzzles, **options))]
    fn solve_many<'py>(
        puzzles: &Any<'py>,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Vec<Bound<'py, Answer>>> {
        run::many::<Solve>(puzzles, options)
    }

    /// The answer, with its `difficulty` and `level`. Both are `None` if the target cannot be made.
    #[pyfunction]
    #[pyo3(signature = (numbers, target=None, **options))]
    fn rate<'py>(
        numbers: &Any<'py>,
        target: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Answer>> {
        run::one::<Rate>(numbers, target, options)
    }

    /// Rates many puzzles, which come as for `solve_many`.
    #[pyfunction]
    #[pyo3(signature = (puzzles, **options))]
    fn rate_many<'py>(
        puzzles: &Any<'py>,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Vec<Bound<'py, Answer>>> {
        run::many::<Rate>(puzzles, options)
    }

    /// Judges an expression or working in steps, exactly.
    ///
    /// With `extract=True` or `"strict"` it is looked for in a longer text. `steps=True` adds `labels` and `left`.
    #[pyfunction]
    #[pyo3(signature = (answer, numbers, target=None, **options))]
    fn check<'py>(
        answer: &Any<'py>,
        numbers: &Any,
        target: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Judgement>> {
        let (py, (check, options)) = (answer.py(), run::configure::<Check>(options)?);
        let (puzzle, game) = (options.puzzle(numbers, target)?, options.variant.game);
        let task = Task {
            puzzle: &puzzle,
            game,
            answer: &convert::answer(answer, check.extract)?,
            voice: options.voice,
        };
        let source = match check.steps {
            true => with_solver(py, options.limits, |solver| check.judge(Some(solver), task))?,
            false => check.judge(None, task),
        };
        Judgement::new(py, Fields::new(source, game))
    }

    /// Judges many answers: a file, a table, mappings, or `(answer, numbers, target)` tuples.
    ///
    /// A row with a list of `completions` gives a result for each.
    #[pyfunction]
    #[pyo3(signature = (rows, **options))]
    fn check_many<'py>(
        rows: &Any<'py>,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Vec<Bound<'py, Judgement>>> {
        run::many::<Check>(rows, options)
    }

    /// A search with its wrong turns. The options are strategy, heuristic, width, max_events and seed.
    ///
    /// With `finish=True`, a search that gives up goes on to the easiest solution, if there is one.
    #[pyfunction]
    #[pyo3(signature = (numbers, target=None, **options))]
    fn trace<'py>(
        numbers: &Any<'py>,
        target: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, Trace>> {
        run::one::<Search>(numbers, target, options)
    }

    /// Traces many puzzles, which come as for `solve_many`.
    #[pyfunction]
    #[pyo3(signature = (puzzles, **options))]
    fn trace_many<'py>(
        puzzles: &Any<'py>,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Vec<Bound<'py, Trace>>> {
        run::many::<Search>(puzzles, options)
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
        let (_, solutions) =
            with_solver(numbers.py(), options.limits, |solver| solver.list(&puzzle, Prefer::Fewest, limit))?;
        solutions.stop().map_or_else(
            || Ok(solutions.list().iter().map(ToString::to_string).collect()),
            |stop| Err(stopped(stop)),
        )
    }

    /// The answer for each target of `range`, which is the game's unless given. `game="fours"` needs no numbers.
    #[pyfunction]
    #[pyo3(signature = (numbers=None, range=None, **options))]
    fn targets<'py>(
        py: Python<'py>,
        numbers: Option<&Any>,
        range: Option<&Any>,
        options: Option<&Keywords>,
    ) -> PyResult<Vec<Bound<'py, Answer>>> {
        let Options { variant: Variant { game, rules }, limits, .. } = Options::read(options)?;
        let numbers = match numbers {
            Some(numbers) => convert::numbers(numbers, game)?,
            None => game
                .only_set()
                .ok_or_else(|| invalid(PuzzleError::NoNumbers))?
                .into_iter()
                .map(Into::into)
                .collect(),
        };
        let range = range.map_or(Ok(game.range()), convert::range)?;
        let (targets, mut answers) =
            (Targets::from_numbers(numbers, range, rules).map_err(invalid)?, Vec::new());
        let keep = |some| {
            answers.extend(some);
            Ok::<_, sumsmith::Stop>(())
        };
        interruptibly(py, limits, |limits| targets.for_each_answer(&limits, keep))?.map_err(stopped)?;
        answers
            .into_iter()
            .map(|answer| Answer::new(py, Fields::new(Source::Answer(answer, None, None), game)))
            .collect()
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
            Ok(census) => Census::new(py, Fields::of(py, census)?),
            Err(CensusError::Stopped(stop)) => Err(stopped(stop)),
            Err(error) => Err(invalid(error)),
        }
    }

    /// The usual prompt for some rules, with its gaps, and the part of it that states them.
    #[pyfunction]
    fn prompt_parts(rules: &Any, lang: &Any) -> PyResult<(String, String)> {
        let (rules, voice) = (parse::<Variant>(rules)?.rules, Voice::new(parse(lang)?, FrontEnd::Python));
        Ok((Prompt::template(rules, voice), Prompt::rules(rules, voice)))
    }

    /// Runs the `sumsmith` command, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python, args: Vec<OsString>) -> u8 {
        py.detach(|| sumsmith_cli::run(args))
    }
}
