//! Dealing, as a list or as a stream.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBool;
use sumsmith::{DealError, DealOptions, Dealer, Dealt, Deck, Game, Shard, Solvable};
use sumsmith_files::{Reader, read_exclusions};

use crate::convert::{self, Any, Keywords, parse};
use crate::errors::{expected, file_failure, invalid, stopped};
use crate::interrupt::{Signals, interruptibly};
use crate::options::Options;
use crate::results::{Answer, Class, Fields, Source};
use crate::rows::{Reading, Rows};

/// The most puzzles that are dealt for one release of the GIL.
const BATCH: usize = 256;

pub fn failure(error: DealError) -> PyErr {
    if let DealError::Stopped(_) = error { stopped(error) } else { invalid(error) }
}

/// All that the keywords say of a deal.
pub struct Plan {
    pub options: Options,
    pub deck: Deck,
    pub deal: DealOptions,
}

impl Plan {
    pub fn read<'py>(py: Python<'py>, keywords: Option<&Keywords<'py>>) -> PyResult<Self> {
        let mut deal = DealOptions::default();
        let [mut pool, mut size, mut range, mut exclude, mut column, mut seed] = [const { None }; 6];
        let options = Options::read_with(Game::default(), keywords, |name, value| {
            match name {
                "pool" => pool = value,
                "size" => size = value,
                "range" => range = value,
                "exclude" => exclude = value,
                "columns" | "column" => column = value,
                "seed" => seed = value,
                _ => return set(&mut deal, name, value.as_ref()),
            }
            Ok(true)
        })?;
        let seed = seed.map_or_else(|| py.import("secrets")?.call_method1("randbits", (64,)), Ok)?;
        deal.seed = convert::count("seed", 0, &seed)?;
        let deck = options.deck(pool.as_ref(), size.as_ref(), range.as_ref())?;
        let mut plan = Self { options, deck, deal };
        for source in exclude.as_ref().map(Rows::several).transpose()?.unwrap_or_default() {
            plan.exclude(py, &source, column.as_ref())?;
        }
        Ok(plan)
    }

    /// A row that cannot be read could be dealt, so it is an error.
    fn exclude(&mut self, py: Python, rows: &Rows, column: Option<&Any>) -> PyResult<()> {
        let reading = Reading::with_columns(self.options.clone(), column)?;
        let (deck, limits, exclusions) = (&self.deck, &self.options.limits, &mut self.deal.exclude);
        if let Some(path) = &rows.path {
            let read =
                |limits| read_exclusions(Reader::open(path)?, &reading.request, deck, &limits, exclusions);
            return interruptibly(py, limits.clone(), read)?.map(drop).map_err(file_failure);
        }
        let mut list = exclusions.list(deck, limits);
        reading.for_each(rows, |row| match &row.error {
            Some(cause) => Err(invalid(rows.fault(row, cause))),
            None => list
                .add(&row.numbers, row.target.as_ref().filter(|_| row.has_target || row.has_rules))
                .map_err(|cause| match cause {
                    DealError::Stopped(_) => stopped(cause),
                    cause => invalid(rows.fault(row, &cause)),
                }),
        })?;
        match list.finish() {
            // Unlike a file, a list may be empty: the first round of a loop has seen no puzzle yet.
            Ok(_) | Err(DealError::NothingExcluded { rows: 0, .. }) => Ok(()),
            Err(error) => Err(failure(error)),
        }
    }
}

/// Takes one of the options that choose among puzzles, and says whether it is one.
fn set(deal: &mut DealOptions, name: &str, value: Option<&Any>) -> PyResult<bool> {
    let usual = DealOptions::default();
    match name {
        "level" => deal.level = value.map(parse).transpose()?,
        "rate" => deal.rate = value.map_or(Ok(usual.rate), Any::is_truthy)?,
        "solvable" => deal.solvable = value.map_or(Ok(usual.solvable), solvable)?,
        "large" => deal.large = value.map(|large| convert::count(name, 0, large)).transpose()?,
        "needs" => deal.needs = value.map(convert::range).transpose()?,
        "prefer" => deal.prefer = value.map_or(Ok(usual.prefer), parse)?,
        "split" => deal.split = value.map(parse).transpose()?,
        "split_by" => deal.split_by = value.map_or(Ok(usual.split_by), parse)?,
        "test_share" => deal.test_share = value.map_or(Ok(usual.test_share), share)?,
        "shard" => deal.shard = value.map_or(Ok(usual.shard), shard)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn solvable(value: &Any) -> PyResult<Solvable> {
    value
        .cast::<PyBool>()
        .map_or_else(|_| parse(value), |yes| Ok(if yes.is_true() { Solvable::Yes } else { Solvable::No }))
}

fn share(value: &Any) -> PyResult<f64> {
    value.str()?.to_string_lossy().parse().map_err(|_| expected("a number for test_share", value))
}

fn shard(value: &Any) -> PyResult<Shard> {
    value
        .extract()
        .map_or_else(|_| parse(value), |[index, count]: [u32; 2]| Shard::new(index, count).map_err(invalid))
}

/// A deal under way.
pub struct Stream {
    dealer: Dealer,
    signals: Arc<Signals>,
    ready: std::vec::IntoIter<Result<Dealt, DealError>>,
    /// It grows, so that the first puzzle does not wait for many more.
    batch: usize,
}

impl Stream {
    pub fn new(Plan { options, deck, deal }: &Plan) -> Result<Self, DealError> {
        let signals = Arc::new(Signals::default());
        let dealer = Dealer::new(deck.clone(), deal.clone(), signals.watching(options.limits.clone()))?;
        Ok(Self { dealer, signals, ready: Vec::new().into_iter(), batch: 1 })
    }

    pub fn next(&mut self, py: Python) -> PyResult<Option<Result<Dealt, DealError>>> {
        if self.ready.len() == 0 {
            py.check_signals()?;
            self.ready =
                self.signals.run(py, || Vec::from_iter(self.dealer.by_ref().take(self.batch)))?.into_iter();
            self.batch = BATCH.min(2 * self.batch);
        }
        Ok(self.ready.next())
    }
}

/// An iterator that deals as `deal` does, without keeping the puzzles.
#[pyclass(module = "sumsmith", name = "iter_deal")]
pub struct Deal {
    stream: Stream,
    /// The seed that was given, or else chosen.
    #[pyo3(get)]
    seed: u64,
}

#[pymethods]
impl Deal {
    #[new]
    #[pyo3(signature = (count=None, **options))]
    fn new<'py>(py: Python<'py>, count: Option<&Any>, options: Option<&Keywords<'py>>) -> PyResult<Self> {
        let mut plan = Plan::read(py, options)?;
        plan.deal.count = count.map_or(Ok(plan.deal.count), |count| convert::count("count", 0, count))?;
        Ok(Self { stream: Stream::new(&plan).map_err(failure)?, seed: plan.deal.seed })
    }

    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, Answer>>> {
        let game = self.stream.dealer.deck().game();
        let result = |Dealt { answer, rating, .. }| {
            Answer::new(py, Fields::new(Source::Answer(answer, None, rating), game))
        };
        self.stream.next(py)?.transpose().map_err(failure)?.map(result).transpose()
    }
}

/// A list of `count` puzzles with their answers, no two the same in any order of their numbers.
///
/// The options are the command's: seed, level, rate, solvable, needs, prefer, size, pool, range, large, split,
/// split_by, test_share, shard and exclude (files, or puzzles). Raises `ValueError` if there are not that many.
#[pyfunction]
#[pyo3(signature = (count=None, **options))]
pub fn deal<'py>(
    py: Python<'py>,
    count: Option<&Any>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Vec<Bound<'py, Answer>>> {
    let mut deal = Deal::new(py, count, options)?;
    std::iter::from_fn(|| deal.__next__(py).transpose()).collect()
}
