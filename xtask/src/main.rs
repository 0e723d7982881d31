//! Regenerates or checks every published number. Run it as `cargo xtask`.

mod atlas;
mod census;
mod generated;
mod product;
mod published;
mod seeds;

use std::path::{Path, PathBuf};

use clap::Parser;

/// Tasks for those who work on moore-nim, or want to recompute what it publishes.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Print the census, and rewrite docs/results and the figures in the README
    Census {
        /// Write nothing; fail if a file is stale or a figure is not the one expected
        #[arg(long)]
        check: bool,
    },
    /// Search again for the rules in seeds/atlas
    Atlas,
}

fn main() -> anyhow::Result<()> {
    // Commands name files relative to the repository, since pages quote them.
    std::env::set_current_dir(in_repository("."))?;
    match Task::parse() {
        Task::Atlas => atlas::run(),
        Task::Census { check } => census::run(check),
    }
}

/// A path in the repository.
fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}
