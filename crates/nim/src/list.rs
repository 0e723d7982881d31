//! The positions of a board, in rank order.

use std::ops::ControlFlow;

use moore_formula::{Compiled, Formula, Value};
use moore_rules::{Heap, Limits, Measure, Meter, Outcome};

use crate::{error::Result, place::Place, scope::Scope, setup::Setup};

/// The columns get one part in so many of the memory.
const PARTS_FOR_COLUMNS: u64 = 4;

/// The caller may make this many copies of one column's value, as text in a buffer that doubles.
const COPIES_BY_CALLER: usize = 4;

/// With this much, no formula's lists run out of memory before they meet their own limit.
const AMPLE_FOR_A_FORMULA: u64 = 64 << 20;

/// The columns that look up nothing but the position of their row.
const OWN_VALUES: [&str; 3] = ["loss(x)", "grundy(x)", "remoteness(x)"];

/// Goes through the positions of one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct List<'a> {
    scope: &'a Scope,
    /// Formulas to work out at each position, each after the label by which the user knows it.
    pub columns: Vec<(String, Formula)>,
    /// Leaves out the positions with the other outcome.
    pub only: Option<Outcome>,
}

/// The rows of a [`List`], each worked out as it is visited.
#[derive(Debug)]
pub struct Listing<'a> {
    scope: &'a Scope,
    setup: Setup<'a>,
    columns: Vec<Compiled>,
    /// For one column at one position.
    column_limits: Limits<'a>,
    labels: Vec<String>,
    only: Option<Outcome>,
}

/// One position of a [`Listing`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Listed<'a> {
    /// The heaps, ascending.
    pub heaps: &'a [Heap],
    /// Who wins.
    pub outcome: Outcome,
    /// The value, in the scope's measure.
    pub value: u64,
    /// The value of each column.
    pub columns: &'a [Value],
}

impl<'a> List<'a> {
    /// A list of every position of the one board of `scope`, with no columns.
    pub fn new(scope: &'a Scope) -> Self {
        Self { scope, columns: Vec::new(), only: None }
    }

    /// Fails unless the scope has one row, and the columns suit it.
    pub fn run(self, limits: Limits<'a>) -> Result<Listing<'a>> {
        let Self { scope, columns, only } = self;
        let (labels, columns): (Vec<String>, Vec<Formula>) = columns.into_iter().unzip();
        let mut setup = scope.setup(&scope.one_place()?, &columns, limits)?;
        let mut compiled = Vec::new();
        for column in &columns {
            let column = setup.compile(column)?;
            setup = setup.beside(column.bytes())?;
            compiled.push(column);
        }
        let left = setup.search.limits();
        let for_columns = if columns.is_empty() { 0 } else { left.memory() / PARTS_FOR_COLUMNS };
        let column_limits = left
            .holding(left.memory() - for_columns)?
            .shared_among(columns.len() + COPIES_BY_CALLER);
        let setup = setup.beside(for_columns)?;
        Ok(Listing { scope, setup, columns: compiled, column_limits, labels, only })
    }
}

impl Listing<'_> {
    /// The board and the game.
    pub fn place(&self) -> Place {
        self.scope.places().next().expect("the scope has one row")
    }

    /// What the values are.
    pub fn measure(&self) -> Measure {
        self.scope.measure
    }

    /// The outcome of every position, if those with the other are left out.
    pub fn only(&self) -> Option<Outcome> {
        self.only
    }

    /// Whether a condition leaves positions out.
    pub fn has_condition(&self) -> bool {
        self.scope.condition.is_some()
    }

    /// The label and the formula of each column.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = (&str, &Formula)> {
        self.labels.iter().map(String::as_str).zip(self.columns.iter().map(Compiled::formula))
    }

    /// Fails if some column is known to give a list.
    pub fn expect_numbers(&self) -> Result<()> {
        Ok(self.columns.iter().try_for_each(Compiled::expect_number)?)
    }

    /// Fails if [`Listing::for_each`] would run out of memory after its first position. Where what
    /// the formulas need depends on the position, this goes through the board to find out.
    pub fn rehearse(&self) -> Result<()> {
        let is_tight = self.column_limits.memory() < AMPLE_FOR_A_FORMULA;
        let may_run_out = |compiled: &Compiled| {
            compiled.formula().looks_up() || is_tight && compiled.circuit().is_err()
        };
        let mut unsteady = self.columns.iter().filter(|column| may_run_out(column));
        let is_own_value = |column: &Compiled| OWN_VALUES.contains(&column.formula().text());
        if self.scope.condition.is_none() && unsteady.clone().all(is_own_value) {
            // A table that holds the largest position holds them all.
            let ceiling = self.setup.search.board().ceiling().heaps();
            return unsteady.try_for_each(|column| {
                Ok(column.evaluate_within(ceiling, &self.column_limits).map(drop)?)
            });
        }
        let looks_up = self.scope.condition.as_ref().is_some_and(Formula::looks_up);
        let mut is_unsure = looks_up || unsteady.next().is_some();
        while is_unsure {
            self.for_each(|_| Ok(()))?;
            is_unsure = self.setup.has_forgotten_values();
        }
        Ok(())
    }

    /// Calls `visit` with each position, until it fails.
    pub fn for_each(&self, mut visit: impl FnMut(Listed<'_>) -> Result<()>) -> Result<()> {
        let limits = self.setup.search.limits();
        let play = self.setup.search.game().play();
        let meter = Meter::new(limits);
        let mut columns = Vec::new();
        let mut consider = |heaps: &[Heap], value: u64| {
            let outcome = self.measure().outcome(value, play);
            if self.only.is_some_and(|only| only != outcome) {
                return Ok(());
            }
            meter.spend(1)?;
            columns.clear();
            for column in &self.columns {
                columns.push(column.evaluate_within(heaps, &self.column_limits)?);
            }
            visit(Listed { heaps, outcome, value, columns: &columns })
        };
        let mut result = Ok(());
        let mut until_it_fails = |heaps: &[Heap], value: u64| {
            if result.is_ok()
                && let Err(error) = consider(heaps, value)
            {
                result = Err(error);
            }
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if self.only != Some(Outcome::Loss) || self.scope.condition.is_some() {
            self.scope.survey(&self.setup, |survey| Ok(survey.in_rank_order(until_it_fails)?))?;
        } else {
            // Among outcomes, the wins between two losses cost next to nothing.
            self.scope.ready(&self.setup.search)?.in_rank_order(|run| {
                let mut flow = ControlFlow::Continue(());
                run.for_each_loss(|heaps, value| flow = until_it_fails(heaps, value));
                flow
            })?;
        }
        result
    }
}
