//! The engines that search no board, and give its values all the same.

use moore_diagram::Counts;
use moore_formula::Formula;
use moore_rules::{Game, Heap, Limits, Measure};
use moore_solve::Search;

use crate::{
    engine::Engine,
    error::Result,
    message,
    message::{Message, Setting},
    on_boxes::OnBoxes,
    on_diagram::OnDiagram,
};

/// What is asked of an engine in place of a search, for the boards of one game.
pub(crate) enum StandIn {
    Diagram(OnDiagram),
    Boxes(OnBoxes),
}

/// What such an engine has worked out.
pub(crate) struct Lookup {
    /// The value of some ascending heaps, if it has that.
    pub value: Box<ValueOf>,
    bytes: u64,
}

type ValueOf = dyn Fn(&[Heap]) -> Option<u32> + Send + Sync;

impl StandIn {
    /// There is none for an engine that searches. Fails, with no work, if the engine cannot answer.
    pub(crate) fn new(
        engine: Engine,
        game: &Game,
        heaps: usize,
        measure: Measure,
        condition: Option<&Formula>,
    ) -> Result<Option<Self>> {
        Ok(match engine {
            Engine::Diagram => {
                Some(Self::Diagram(OnDiagram::new(game, heaps, measure, condition)?))
            }
            Engine::Boxes => Some(Self::Boxes(OnBoxes::new(game, heaps, measure, condition)?)),
            _ => None,
        })
    }

    /// Whether the condition, if there is one, says no more than its bounds.
    pub(crate) fn is_only_bounds(&self) -> bool {
        match self {
            Self::Diagram(on_diagram) => on_diagram.is_only_bounds,
            Self::Boxes(on_boxes) => on_boxes.is_only_bounds,
        }
    }

    /// The values of the positions within the condition's bounds that are nowhere above `ceiling`.
    pub(crate) fn solve(&self, ceiling: &[Heap], limits: Limits<'_>) -> Result<Lookup> {
        Ok(match self {
            Self::Diagram(on_diagram) => {
                let diagram = on_diagram.solve(ceiling, limits)?;
                Lookup {
                    bytes: diagram.bytes(),
                    value: Box::new(move |heaps| diagram.value(heaps)),
                }
            }
            Self::Boxes(on_boxes) => {
                let solved = on_boxes.solve(ceiling, limits)?;
                let bytes = solved.values().bytes();
                Lookup { bytes, value: Box::new(move |heaps| solved.values().value(heaps)) }
            }
        })
    }

    /// The same search, reading those values. What it gives outside the bounds is meaningless.
    pub(crate) fn serve<'a>(&self, search: Search<'a>) -> Result<Search<'a>> {
        let Lookup { value, bytes } =
            self.solve(search.board().ceiling().heaps(), search.limits())?;
        let limits = search.limits().holding(bytes)?;
        Ok(search.with_limits(limits).with_values(move |heaps| value(heaps).unwrap_or(0)))
    }

    /// For each of `maxes`, the counts of the positions within the bounds that have no heap above it.
    /// `ceiling` is that of the largest board.
    pub(crate) fn count(
        &self,
        ceiling: &[Heap],
        maxes: &[Heap],
        tuples: bool,
        limits: Limits<'_>,
    ) -> Result<Vec<Counts>> {
        match self {
            Self::Diagram(on_diagram) => {
                let diagram = on_diagram.solve(ceiling, limits)?;
                Ok(diagram.count(maxes, tuples, limits.holding(diagram.bytes())?)?)
            }
            Self::Boxes(on_boxes) => {
                on_boxes.solve(ceiling, limits)?.count(&on_boxes.region, maxes, tuples, limits)
            }
        }
    }
}

/// Names the engines that take such a game with no search of its board, if there are any.
pub(crate) fn that_apply(game: &Game, heaps: usize, measure: Measure) -> Option<Message> {
    let applies =
        |&(engine, _): &(Engine, _)| StandIn::new(engine, game, heaps, measure, None).is_ok();
    let engines = [(Engine::Boxes, "boxes"), (Engine::Diagram, "diagram")].into_iter();
    let names = engines.filter(applies).map(|(_, name)| message!("{}", Setting::Engine.to(name)));
    names.reduce(|first, second| message!("{} or {}", first, second))
}
