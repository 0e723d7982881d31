//! Commands that run inside another program, which keeps its signals and its streams.
//!
//! This is for the Python package, where a keyword then means exactly what its flag means. It may
//! change in any release.

use std::{ffi::OsString, io::Write};

use clap::{Args, FromArgMatches};
use moore_nim::{Error, Limits, Observer, Result, Solver};

use crate::{
    citation::cite,
    commands::{Cli, Command},
    flags::GameFlags,
    job::Job,
    status::Status,
    terminal::Watch,
};
pub use crate::{collected::Collected, kept_proof::KeptProof};

/// The program in which a command runs.
pub struct Host<'a> {
    /// Is told of progress, and may cancel.
    pub observer: &'a dyn Observer,
    /// Gets the lines that would go to standard error.
    pub remarks: &'a mut (dyn Write + Send),
    /// Stands for the file of `solve --certificate`, once that has been proved.
    pub proof: KeptProof,
}

/// What a command gave.
#[derive(Debug)]
pub struct Output {
    /// Its rows, as with `--format json`.
    pub rows: Vec<u8>,
    /// Whether any claim holds, if that was decided.
    pub holds: Option<bool>,
    /// The rest.
    pub collected: Collected,
}

/// Runs the command line that has these words after the program's name.
pub fn run(words: &[OsString], mut collected: Collected, host: Host<'_>) -> Result<Output> {
    let (cli, arguments) = parse(words, host.proof)?;
    let watch = Watch::for_host(host.observer, host.remarks, cli.common.verbose);
    let provenance = &cite(&arguments, &[]);
    let job = Job { cli: &cli, arguments: &arguments, provenance, watch: &watch, rank: None };
    let (status, rows) = job.collect(&mut collected)?;
    let holds = (status != Status::Undecided).then_some(status == Status::Done);
    Ok(Output { rows, holds, collected })
}

/// Gives `work` the solver and the limits that `solve` with these flags has for so many heaps.
pub fn with_solver<T: Send>(
    flags: &[OsString],
    heaps: usize,
    host: Host<'_>,
    work: impl FnOnce(Solver, Limits<'_>) -> Result<T> + Send,
) -> Result<T> {
    // The grammar wants positions. These are never read.
    let (cli, _) = parse(&[&["solve".into(), "--from=-".into()], flags].concat(), host.proof)?;
    let Command::Solve(solve) = &cli.command else { unreachable!("the command is named above") };
    let watch = Watch::for_host(host.observer, host.remarks, cli.common.verbose);
    cli.common.allot(&watch, None, |limits| work(solve.solver_on(heaps, limits)?, limits))
}

/// Fails unless these flags name one game or more, as far as that can be said for every number of heaps.
pub fn check_game(flags: &[OsString]) -> Result<()> {
    let grammar = GameFlags::augment_args(clap::Command::new("Game").no_binary_name(true));
    let matches = grammar.try_get_matches_from(flags).map_err(bad_input)?;
    let flags = GameFlags::from_arg_matches(&matches).map_err(bad_input)?;
    if flags.is_relative() { Ok(()) } else { flags.games().map(drop) }
}

fn parse(words: &[OsString], proof: KeptProof) -> Result<(Cli, Vec<OsString>)> {
    let arguments = [&["moore-nim".into()], words].concat();
    let mut cli = Cli::read(&arguments).map_err(bad_input)?;
    if let Command::Solve(solve) = &mut cli.command {
        solve.proof = proof;
    }
    Ok((cli, arguments))
}

/// The first paragraph of clap's message. The rest is about typing commands.
fn bad_input(error: clap::Error) -> Error {
    let message = error.to_string();
    let cause = message.split("\n\n").next().unwrap_or_default();
    Error::input(cause.trim_start_matches("error: ").trim_end())
}
