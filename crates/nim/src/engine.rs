//! The ways to work out the values of a game.

use crate::error::{Error, Result};

/// How values are worked out. Wherever two engines both answer, they give the same values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Engine {
    /// The sweep, unless the job has a quicker way.
    #[default]
    Best,
    /// One heap at a time, listing no moves, with the kernel that should be fastest.
    Sweep,
    /// The sweep, kept to its scalar kernel.
    ScalarSweep,
    /// The definition, memoised.
    Memo,
    /// A diagram of the gaps between heaps, whose size does not depend on how large the heaps are
    /// where the game is periodic. It takes a capped game, and gives outcomes and Grundy values.
    Diagram,
    /// Aligned boxes of positions, of which equal ones are solved once. Where the game follows the
    /// binary digits of the heaps, those may be of any size. It gives outcomes, and in a capped game
    /// Grundy values.
    Boxes,
}

impl Engine {
    /// Whether it names a way to search a board.
    pub(crate) fn searches(self) -> bool {
        matches!(self, Self::Sweep | Self::ScalarSweep | Self::Memo)
    }

    /// The same engine as a search of a board names it. Diagrams and boxes are no search.
    pub(crate) fn of_search(self) -> Result<moore_solve::Engine> {
        match self {
            Self::Best | Self::Sweep => Ok(moore_solve::Engine::Sweep),
            Self::ScalarSweep => Ok(moore_solve::Engine::ScalarSweep),
            Self::Memo => Ok(moore_solve::Engine::Memo),
            Self::Diagram => Err(Error::input("a diagram does not search a board")),
            Self::Boxes => Err(Error::input("boxes do not search a board")),
        }
    }
}

impl From<moore_solve::Engine> for Engine {
    fn from(engine: moore_solve::Engine) -> Self {
        match engine {
            moore_solve::Engine::ScalarSweep => Self::ScalarSweep,
            moore_solve::Engine::Memo => Self::Memo,
            _ => Self::Sweep,
        }
    }
}
