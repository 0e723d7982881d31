//! Regenerates or checks every published number. Run it as `cargo xtask`.

mod atlas;
mod automata;
mod bench;
mod boards;
mod boxes;
mod census;
mod diagrams;
mod generated;
mod lean;
mod page;
mod product;
mod published;
mod ranks;
mod records;
mod refit;
mod regions;
mod rendered;
mod seeds;
mod timing;

use std::path::{Path, PathBuf};

use clap::Parser;
use moore_nim::{Limits, Machine};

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
    /// Export each theorem, have Lean check it, and rewrite seeds/lean.csv
    Lean(lean::Options),
    /// Time the engines and the questions, beside the igs crate
    Bench {
        /// Also rewrite docs/results/speed.md and the figures in the README
        #[arg(long)]
        write: bool,
    },
    /// Time the boxes with their proofs, and rewrite docs/results/boxes.md
    Boxes {
        /// In place of that, give eight games ten minutes and 16 GiB each, for docs/results/unsettled.md
        #[arg(long)]
        unsettled: bool,
    },
    /// Time the diagram engine, repeat its record, and rewrite docs/results/diagrams.md
    Diagrams,
    /// Count the boards that take minutes, and rewrite docs/results/records.md
    Records,
    /// Time a count on MPI ranks, and rewrite docs/results/ranks.md
    Ranks {
        /// In place of that, count 10^13 positions on threads and on ranks, for docs/results/records.md
        #[arg(long)]
        record: bool,
    },
    /// Time the kernels, and rewrite the terms of their cost model
    Refit,
    /// Run one command in this process, and print what it cost
    #[command(hide = true)]
    Measure {
        #[arg(long)]
        without_avx512: bool,
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

impl Task {
    /// Whether it times the product, or runs for so long that a second build pays.
    fn needs_full_speed(&self) -> bool {
        !matches!(self, Self::Census { .. } | Self::Lean(_))
    }
}

fn main() -> anyhow::Result<()> {
    // Commands name files relative to the repository, since pages quote them.
    std::env::set_current_dir(in_repository("."))?;
    let task = Task::parse();
    if task.needs_full_speed() && cfg!(debug_assertions) {
        return timing::run_in_release_build();
    }
    match task {
        Task::Atlas => atlas::run(),
        Task::Bench { write } => bench::run(write),
        Task::Boxes { unsettled: false } => boxes::time(),
        Task::Boxes { unsettled: true } => boxes::grow(),
        Task::Diagrams => diagrams::run(),
        Task::Lean(options) => lean::run(&options, limits()),
        Task::Ranks { record: false } => ranks::benchmark(),
        Task::Ranks { record: true } => ranks::record(),
        Task::Records => records::run(),
        Task::Refit => refit::run(),
        Task::Measure { without_avx512, arguments } => {
            timing::measure_here(&arguments, without_avx512)
        }
        Task::Census { check } => {
            // From outside a pool, each step of a sweep would wake a thread and wait for it.
            let pool = rayon::ThreadPoolBuilder::new().stack_size(Machine::STACK).build()?;
            pool.install(|| census::run(check, limits()))
        }
    }
}

/// The memory that the command would allow itself on this machine.
fn limits() -> Limits<'static> {
    let machine = Machine::detect();
    Limits::default().with_memory(machine.memory_limit(None, machine.threads(None)))
}

/// A path in the repository.
fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}
