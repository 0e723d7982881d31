//! The command line's grammar. Each command's own flags stand beside its code.

mod flags;
mod numbers;

use clap::Parser;
pub(crate) use flags::{
    BoardFlags, CommonFlags, EngineFlag, GameFlags, HeapsFlag, SearchFlags, ValueFlag,
    boards_and_games, only,
};
pub(crate) use numbers::{Caps, Numbers, heap_count};

pub(crate) use crate::heaps::whole_number;

use crate::commands::Command;

/// Solves Moore's Nim with a capped move: from n heaps, take 1 to m counters from each of at most k.
#[derive(Parser)]
#[command(
    name = "moore-nim",
    bin_name = "moore-nim",
    version,
    max_term_width = 100,
    after_help = "Exit status: 0 done, and any claim holds; 1 the claim is false; 2 bad input or an \
                  I/O failure; 3 undecided, or past a limit."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: CommonFlags,
}
