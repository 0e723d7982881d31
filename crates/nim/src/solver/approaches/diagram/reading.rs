//! Values and winning moves from a diagram, whoever made it.

use std::sync::Arc;

use moore_diagram::Diagram;
use moore_proof::GapDiagram;
use moore_rules::{Game, Heap, Limits, Measure, Position};

use super::{
    subtraction_walk,
    walk::{self, Paths},
};
use crate::{
    error::Result,
    solver::{
        method::Method,
        options::Options,
        oracle::{Oracle, out_of_reach, whole_line_if_it_fits},
    },
};

/// A diagram that holds some position, and so its options.
pub(in crate::solver) enum Reading {
    /// By the engine.
    Made(Arc<Diagram>),
    /// A claim that has been proved, and the game as it was asked about.
    Certified(Game, GapDiagram),
}

impl Reading {
    fn heaps(&self) -> usize {
        match self {
            Self::Made(diagram) => diagram.heaps(),
            Self::Certified(_, claim) => claim.heaps(),
        }
    }
}

impl Oracle for Reading {
    fn game(&self) -> &Game {
        match self {
            Self::Made(diagram) => diagram.game(),
            Self::Certified(game, _) => game,
        }
    }

    fn measure(&self) -> Measure {
        match self {
            Self::Made(diagram) => diagram.measure(),
            Self::Certified(_, claim) => claim.measure(),
        }
    }

    fn method(&self) -> Method {
        let (region, nodes, is_certified) = match self {
            Self::Made(diagram) => (diagram.region(), diagram.nodes(), false),
            Self::Certified(_, claim) => (claim.region(), claim.nodes(), true),
        };
        Method::Diagram { heaps: self.heaps(), region: region.clone(), nodes, is_certified }
    }

    fn value(&self, position: &Position, _: &Limits<'_>) -> Result<u128> {
        let heaps = position.padded_to(self.heaps());
        let value = match self {
            Self::Made(diagram) => diagram.value(&heaps),
            Self::Certified(_, claim) => claim.value(&heaps),
        };
        value.map(u128::from).ok_or_else(|| out_of_reach(position))
    }

    fn covers(&self, position: &Position) -> bool {
        let region = match self {
            Self::Made(diagram) => diagram.region(),
            Self::Certified(_, claim) => claim.region(),
        };
        let heaps = position.padded_to(self.heaps());
        heaps.len() == self.heaps() && region.contains(&heaps)
    }

    fn bytes(&self) -> u64 {
        if let Self::Made(diagram) = self { diagram.bytes() } else { 0 }
    }

    fn options_of_value(
        &self,
        position: &Position,
        value: Heap,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<Options> {
        let heaps = position.padded_to(self.heaps());
        let paths = ToValue { reading: self, value };
        let game = self.game();
        let (options, is_complete) = match game.take() {
            Some(amounts) => {
                subtraction_walk::losing_options(&paths, game, amounts, &heaps, most, limits)
            }
            None => walk::losing_options(&paths, game, &heaps, most, limits),
        }?;
        Ok(Options::of(position, options.into_iter().map(Position::sorting), is_complete))
    }

    fn longest_line(&self, start: &Position) -> usize {
        whole_line_if_it_fits(start)
    }
}

/// A diagram in which the positions of one value count as the losses.
struct ToValue<'a> {
    reading: &'a Reading,
    value: u64,
}

impl Paths for ToValue<'_> {
    fn child(&self, level: usize, node: u32, gap: Heap) -> u32 {
        match self.reading {
            Reading::Made(diagram) => diagram.levels()[level].node(node).child(gap),
            Reading::Certified(_, claim) => claim.levels()[level].child(node, gap),
        }
    }

    fn is_loss(&self, end: u32) -> bool {
        u64::from(end) == self.value
    }
}
