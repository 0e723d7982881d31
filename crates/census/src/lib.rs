#![doc = include_str!("../README.md")]

mod atlas;
mod census;
mod checkpoint;
mod cli;
mod commands;
mod context;
mod files;
mod formulas;
mod heaps;
mod memory;
mod oracle;
mod output;
mod picture;
mod progress;
mod scope;
mod status;
mod theorems;

use std::{
    ffi::OsString,
    io::{BufWriter, Write},
};

use clap::Parser;

use crate::{cli::Cli, context::Context, status::Status};

/// Room for a formula at the limit of nesting, in any build.
const STACK: usize = 16 << 20;

/// Runs a command line, whose first word is the program's name, and returns its exit status: 0 if
/// it is done and any claim holds, 1 if a claim is false, 2 for bad input or an I/O failure, and 3
/// if it is undecided or past a limit.
pub fn run(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut (dyn Write + Send),
    errors: &mut (dyn Write + Send),
) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let result = match Cli::try_parse_from(&arguments) {
        Ok(cli) => execute(&cli, &arguments, &mut out, errors),
        Err(usage) if usage.use_stderr() => {
            write!(errors, "{usage}").ok();
            Ok(Status::BadInput)
        }
        Err(help) => write!(out, "{help}").map(|()| Status::Done).map_err(Into::into),
    };
    let flushed = out.flush();
    let status = result.and_then(|status| Ok(flushed.map(|()| status)?));
    status.unwrap_or_else(|error| Status::report(&error, errors)) as u8
}

fn execute(
    cli: &Cli,
    arguments: &[OsString],
    out: &mut (dyn Write + Send),
    errors: &mut (dyn Write + Send),
) -> anyhow::Result<Status> {
    let threads = cli.common.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK).num_threads(threads).build()?;
    let progress = progress::Progress::new();
    let mut context = Context::new(&cli.common, arguments, &progress, out, errors);
    pool.install(|| cli.command.run(&mut context))
}
