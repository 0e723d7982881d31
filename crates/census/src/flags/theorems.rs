//! The flags that `prove`, `discover`, `verify` and `atlas` share.

use std::path::PathBuf;

use clap::Args;
use moore_nim::{Board, Budget, settings::Resources};

#[derive(Args)]
pub(crate) struct LeanFlag {
    /// Also write a proved theorem to this folder as a Lean project, which `lake build` checks.
    /// An earlier project there is removed, even if nothing is proved
    #[arg(long, value_name = "DIR")]
    pub lean: Option<PathBuf>,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct BudgetFlag {
    /// The size of the search: a higher N gives a diagram more steps, and an open game of the atlas a larger board
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT.max_positions)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Board::MAX_POSITIONS))]
    max_positions: u64,
}

impl BudgetFlag {
    pub(crate) fn budget(self, resources: Resources) -> Budget {
        let mut budget = resources.budget();
        budget.max_positions = self.max_positions;
        budget
    }
}
