//! A diagram in place of the search of a board.

use moore_diagram::{Diagram, DiagramError, Problem};
use moore_formula::Formula;
use moore_rules::{Game, Heap, Limits, Measure, Observer, check_heap_count};

use crate::{
    error::{Error, Result, require},
    message,
    message::Setting,
};

/// What is asked of the diagram engine, for the boards of one game.
pub(crate) struct OnDiagram {
    problem: Problem,
    /// Whether the condition, if there is one, says no more than its bounds.
    pub is_only_bounds: bool,
}

impl OnDiagram {
    /// Fails, with no work, if no diagram can answer.
    pub(crate) fn new(
        game: &Game,
        heaps: usize,
        measure: Measure,
        condition: Option<&Formula>,
    ) -> Result<Self> {
        check_heap_count(heaps)?;
        if !game.is_by_counts() {
            return Err(DiagramError::OtherGame.into());
        }
        require!(
            game.reach().is_some(),
            message!(
                "{}; {} and {} need none",
                DiagramError::NoCap.to_string(),
                Setting::Engine.to("boxes"),
                Setting::Engine.to("sweep")
            )
        );
        require!(
            measure != Measure::Remoteness,
            message!(
                "{}; {} gives it",
                DiagramError::Remoteness.to_string(),
                Setting::Engine.to("sweep")
            )
        );
        let mut problem = Problem::new(game.clone(), heaps);
        problem.measure = measure;
        let Some(condition) = condition else { return Ok(Self { problem, is_only_bounds: true }) };
        let bounds = condition.region(game, heaps)?;
        require!(
            bounds.is_exact || !bounds.region.is_all(),
            message!(
                "{} gives no region: a diagram needs bounds such as `x[0] <= 9`, joined by `and`; \
                 {} takes any condition",
                Setting::Where,
                Setting::Engine.to("sweep")
            )
        );
        problem.region = bounds.region;
        Ok(Self { problem, is_only_bounds: bounds.is_exact })
    }

    /// A diagram for the positions of the region that are nowhere above `ceiling`.
    pub(crate) fn solve(&self, ceiling: &[Heap], limits: Limits<'_>) -> Result<Diagram> {
        let diagram = self.problem.solve_below(ceiling, limits).map_err(|error| match error {
            DiagramError::NoPeriod => Error::limit(message!(
                "{}; bound more heaps with {}, or use {}",
                error.to_string(),
                Setting::Where,
                Setting::Engine.to("sweep")
            )),
            _ => error.into(),
        })?;
        announce(&diagram, &limits);
        Ok(diagram)
    }
}

/// Tells the observer which diagram will answer.
pub(crate) fn announce(diagram: &Diagram, limits: &Limits<'_>) {
    let nodes = diagram.nodes();
    limits.planned(&format_args!("diagram of {nodes} nodes, where {}", diagram.region()));
}
