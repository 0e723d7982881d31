//! The boards and games that a job goes over.

use std::collections::BTreeMap;

use moore_conjecture::{Function, Survey};
use moore_formula::{Formula, HeapBounds};
use moore_rules::{Board, Game, Heap, Limits, Measure};
use moore_solve::{SavedTable, Search};

use crate::{
    engine::Engine,
    error::{Error, Result, require},
    message,
    message::{Hint, Setting},
    narrowing,
    place::Place,
    setup::Setup,
    stand_in::StandIn,
};

/// Every combination of some numbers of heaps, some largest heaps and some games. A job gives a row
/// for each: by the number of heaps, then the largest heap, then the game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Scope {
    /// The numbers of heaps.
    pub heaps: Vec<usize>,
    /// The largest heaps.
    pub maxes: Vec<Heap>,
    /// The games.
    pub games: Vec<Game>,
    /// For some numbers of heaps, the games that take the place of `games`: as when `k` is `n - 2`.
    pub games_by_heaps: BTreeMap<usize, Vec<Game>>,
    /// What is computed.
    pub measure: Measure,
    /// How it is computed, unless there is a table.
    pub engine: Engine,
    /// A saved table to read the values from.
    pub table: Option<SavedTable>,
    /// Leaves out the positions at which this is false.
    pub condition: Option<Formula>,
    /// Whether the condition's bounds may shrink the search.
    pub(crate) may_narrow: bool,
}

impl Scope {
    /// The outcomes of one game on the board of `heaps` heaps up to `max`.
    pub fn new(game: Game, heaps: usize, max: Heap) -> Self {
        Self::over(vec![game], vec![heaps], vec![max])
    }

    /// The outcomes of every combination.
    pub fn over(games: Vec<Game>, heaps: Vec<usize>, maxes: Vec<Heap>) -> Self {
        Self {
            heaps,
            maxes,
            games,
            games_by_heaps: BTreeMap::new(),
            measure: Measure::Outcome,
            engine: Engine::Best,
            table: None,
            condition: None,
            may_narrow: true,
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        let games = self.heaps.iter().map(|&heaps| self.games_on(heaps).len());
        games.fold(0, usize::saturating_add).saturating_mul(self.maxes.len())
    }

    pub(crate) fn games_on(&self, heaps: usize) -> &[Game] {
        self.games_by_heaps.get(&heaps).unwrap_or(&self.games)
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + '_ {
        let sizes =
            self.heaps.iter().flat_map(|&heaps| self.maxes.iter().map(move |&max| (heaps, max)));
        sizes.flat_map(|(heaps, max)| {
            self.games_on(heaps).iter().map(move |game| Place { heaps, max, game: game.clone() })
        })
    }

    /// The search of a row. A board can take megabytes, so each is made only when it is wanted.
    pub(crate) fn search<'a>(&self, place: &Place, limits: Limits<'a>) -> Result<Search<'a>> {
        limits.check()?;
        Board::check_heap_count(place.heaps)?;
        place.game.check_heap_count(place.heaps)?;
        let board = match self.bounds(place, &limits) {
            Some(bounds) => Board::below(&narrowing::ceiling(&bounds, place))?,
            None => place.game.board(place.heaps, place.max)?,
        };
        let search =
            Search::new(place.game.clone(), board).with_limits(limits).with_measure(self.measure);
        Ok(match &self.table {
            Some(table) => search.with_table(table.clone()),
            None if self.stand_in(place)?.is_some() => search,
            None => search.with_engine(self.engine.of_search()?),
        })
    }

    /// The search of a row, for the condition and for a job's other `formulas`.
    pub(crate) fn setup<'a, 'f>(
        &'f self,
        place: &Place,
        formulas: impl IntoIterator<Item = &'f Formula>,
        limits: Limits<'a>,
    ) -> Result<Setup<'a>> {
        Setup::new(self.search(place, limits)?, formulas.into_iter().chain(&self.condition))
    }

    /// The bounds to which a row's search is cut. A table can only be read from its start.
    fn bounds(&self, place: &Place, limits: &Limits<'_>) -> Option<HeapBounds> {
        let condition = self.condition.as_ref().filter(|_| self.may_narrow && self.table.is_none());
        narrowing::bounds(condition?, place, limits)
    }

    /// What a row asks of an engine that searches no board, if one gives the values.
    pub(crate) fn stand_in(&self, place: &Place) -> Result<Option<StandIn>> {
        if self.table.is_some() {
            return Ok(None);
        }
        StandIn::new(self.engine, &place.game, place.heaps, self.measure, self.condition.as_ref())
    }

    /// Fails if a row's search would not fit. The size of a diagram or of boxes cannot be told beforehand.
    pub(crate) fn admit(&self, search: &Search<'_>) -> Result<()> {
        if self.stand_in(&Place::of(search))?.is_none() {
            search.memory_needed()?;
        }
        Ok(())
    }

    /// A row's search, ready to run: if it is to read a diagram or boxes, this makes them.
    pub(crate) fn ready<'a>(&self, search: &Search<'a>) -> Result<Search<'a>> {
        match self.stand_in(&Place::of(search))? {
            Some(stand_in) => stand_in.serve(search.clone()),
            None => Ok(search.clone()),
        }
    }

    /// Fails if the engine keeps no checkpoints.
    pub(crate) fn expect_checkpoints(&self) -> Result<()> {
        require!(
            !matches!(self.engine, Engine::Diagram | Engine::Boxes),
            message!(
                "diagrams and boxes keep no checkpoints; {} does",
                Setting::Engine.to("sweep")
            )
        );
        require!(
            self.table.is_none(),
            "a table is read and not searched, so it needs no checkpoints"
        );
        require!(
            !self.condition.as_ref().is_some_and(Formula::is_foreign),
            message!(
                "a checkpoint knows its condition by the text, so {} cannot be a function",
                Setting::Where
            )
        );
        Ok(())
    }

    /// The only row.
    pub(crate) fn one_place(&self) -> Result<Place> {
        self.places().next().filter(|_| self.rows() == 1).ok_or_else(|| {
            Error::input(message!(
                "this {} takes one board of one game, so no {} may be a list or a range",
                Hint::WordForJob,
                Hint::WordForSetting
            ))
        })
    }

    /// Fails if the scope has a condition, which `job` cannot heed.
    pub(crate) fn refuse_condition(&self, job: &str) -> Result<()> {
        require!(self.condition.is_none(), "{job} takes a whole board, and no condition");
        Ok(())
    }

    /// Finds the errors of the condition that need no search.
    pub(crate) fn vet_condition(&self, setup: &Setup<'_>) -> Result<()> {
        self.condition.iter().try_for_each(|formula| setup.compile_number(formula).map(drop))
    }

    /// Runs `work` on the part of the search's board that meets the condition.
    pub(crate) fn survey<T>(
        &self,
        setup: &Setup<'_>,
        work: impl FnOnce(&Survey<'_>) -> Result<T>,
    ) -> Result<T> {
        let search = &setup.search;
        let survey = Survey::new(self.ready(search)?);
        let bounds = self.bounds(&Place::of(search), &search.limits());
        let is_whole = bounds.is_some_and(|bounds| {
            bounds.is_exact && bounds.region.contains(search.board().ceiling().heaps())
        });
        let Some(formula) = self.condition.as_ref().filter(|_| !is_whole) else {
            return work(&survey);
        };
        work(&survey.only_where(&Function::from(setup.compile(formula)?)))
    }
}
