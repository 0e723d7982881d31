//! The flag that lets a long run be stopped and resumed.

use std::path::PathBuf;

use clap::Args;
use moore_solve::Search;

#[derive(Args)]
#[command(next_help_heading = "The search")]
pub(crate) struct CheckpointFlag {
    /// Keep checkpoints in this folder, so that after an interruption the same command goes on
    #[arg(long, value_name = "DIR", conflicts_with = "table")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointFlag {
    pub(crate) fn is_given(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// `label` holds whatever else the result depends on.
    pub(crate) fn apply<'a>(&self, search: Search<'a>, label: &str) -> Search<'a> {
        match &self.checkpoint {
            Some(folder) => search.with_checkpoints(folder, label),
            None => search,
        }
    }
}
