//! What a `Game` keeps between calls.

use std::{path::PathBuf, sync::LazyLock};

use moore_nim::{
    Error, Kept, Limits, Measure, Result, Solver,
    input::whole_number,
    settings::{Boards, CertificateFile, GameSettings, Slicing, Sources, heap_count},
};
use pyo3::prelude::*;

use crate::{errors::exception, keywords::Keywords};

/// The work of earlier calls, for all games together, so that a game stays a plain value.
static KEPT: LazyLock<Kept> = LazyLock::new(|| Kept::new(256 << 20));

/// The rules of a game, and any file that gives its values.
#[pyclass(frozen, module = "moore_nim._native")]
#[derive(Clone)]
pub(crate) struct Game {
    games: GameSettings,
    sources: Sources,
}

#[pymethods]
impl Game {
    #[new]
    fn new(keywords: Keywords) -> PyResult<Self> {
        let mut sources = Sources::default();
        sources.table = keywords.path("table");
        sources.certificate = keywords.path("certificate").map(CertificateFile::new);
        let game = Self { games: keywords.games().map_err(exception)?, sources };
        if !game.has_file() {
            game.games.vet().map_err(exception)?;
        }
        Ok(game)
    }
}

impl Game {
    pub(crate) fn has_file(&self) -> bool {
        self.sources.table.is_some() || self.sources.certificate.is_some()
    }

    /// The games, for a job that reads no values.
    pub(crate) fn games(&self) -> Result<&GameSettings> {
        if self.has_file() {
            return Err(Error::input(
                "this call takes a game with no `table` and no `certificate`",
            ));
        }
        Ok(&self.games)
    }

    pub(crate) fn solver(&self, keywords: &Keywords, limits: Limits<'_>) -> Result<Solver> {
        let mut sources = self.sources.clone();
        sources.engine = keywords.engine()?.unwrap_or_default();
        let mut solver = sources.solver(&self.games, limits)?;
        solver.measure = keywords.measure()?;
        solver.plus = keywords.read("plus", whole_number)?;
        solver.with_line = keywords.has("line");
        // What is kept would be beside the limit.
        solver.kept = (!keywords.has("memory_limit")).then(|| KEPT.clone());
        Ok(solver)
    }

    /// The boards, with `value` read as one measure.
    pub(crate) fn boards(&self, keywords: &Keywords) -> Result<Boards> {
        self.boards_of(keywords.measure()?, keywords)
    }

    pub(crate) fn boards_of(&self, measure: Measure, keywords: &Keywords) -> Result<Boards> {
        let mut boards = Boards::new(self.games.clone());
        boards.heaps = keywords.parsed("n")?;
        boards.maxes = keywords.parsed("max")?;
        boards.condition = keywords.formula("where")?;
        boards.measure = measure;
        boards.engine = keywords.engine()?.unwrap_or_default();
        boards.table = self.table()?;
        Ok(boards)
    }

    pub(crate) fn slicing(&self, keywords: &Keywords) -> Result<Slicing> {
        let mut slicing = Slicing::new(self.games.clone());
        slicing.heaps = keywords.read("n", heap_count)?;
        slicing.axes = keywords.parsed("axes")?;
        slicing.origin = keywords.parsed("origin")?;
        slicing.size = keywords.parsed("size")?.unwrap_or(slicing.size);
        slicing.fixed = keywords.each("fix", str::parse)?;
        slicing.rule = keywords.formula("rule")?;
        slicing.measure = keywords.measure()?;
        slicing.engine = keywords.engine()?.unwrap_or_default();
        slicing.table = self.table()?;
        Ok(slicing)
    }

    /// Any table, for a job on boards.
    fn table(&self) -> Result<Option<PathBuf>> {
        if self.sources.certificate.is_some() {
            return Err(Error::input("a `certificate` answers for positions, and not for boards"));
        }
        Ok(self.sources.table.clone())
    }
}
