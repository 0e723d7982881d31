//! The flags that say what is computed, and how.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use moore_nim::{Engine, Error, Measure, Result};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The search")]
pub(crate) struct SearchFlags {
    /// What to compute; `list` takes several, such as grundy,remoteness [default: outcome]
    #[arg(long, value_enum, value_delimiter = ',')]
    pub value: Vec<ValueFlag>,
    /// Search with this engine [default: sweep; `solve` and `count` may have a quicker way]
    #[arg(long, value_enum)]
    pub engine: Option<EngineFlag>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum ValueFlag {
    Outcome,
    Grundy,
    Remoteness,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum EngineFlag {
    /// The definition, memoised
    Memo,
    /// One heap at a time, listing no moves
    Sweep,
    /// The sweep, without its vector kernels
    Scalar,
    /// A diagram of the gaps, for capped games: heaps of any size where the game is periodic
    Diagram,
    /// Memoised boxes of positions: heaps of any size where the game follows their binary digits
    Boxes,
}

impl ValueFlag {
    pub(crate) fn measure(flag: Option<Self>) -> Measure {
        match flag {
            None | Some(Self::Outcome) => Measure::Outcome,
            Some(Self::Grundy) => Measure::Grundy,
            Some(Self::Remoteness) => Measure::Remoteness,
        }
    }
}

impl SearchFlags {
    pub(crate) fn measure(&self) -> Result<Measure> {
        if self.value.len() > 1 {
            return Err(Error::input("this command takes one --value; only `list` takes several"));
        }
        Ok(ValueFlag::measure(self.value.first().copied()))
    }

    pub(crate) fn engine(&self) -> Engine {
        self.engine.map_or(Engine::Best, EngineFlag::engine)
    }
}

impl EngineFlag {
    pub(crate) fn engine(self) -> Engine {
        match self {
            Self::Sweep => Engine::Sweep,
            Self::Scalar => Engine::ScalarSweep,
            Self::Memo => Engine::Memo,
            Self::Diagram => Engine::Diagram,
            Self::Boxes => Engine::Boxes,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "The search")]
pub(crate) struct TableFlag {
    /// Read values from this saved table, which gives the game and the board
    #[arg(long, value_name = "FILE", conflicts_with = "engine")]
    pub table: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "The search")]
pub(crate) struct CheckpointFlag {
    /// Keep checkpoints in this folder, so that after an interruption the same command goes on
    #[arg(long, value_name = "DIR", conflicts_with = "table")]
    pub checkpoint: Option<PathBuf>,
}
