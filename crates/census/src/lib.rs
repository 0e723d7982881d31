#![doc = include_str!("../README.md")]

mod citation;
mod collected;
mod commands;
mod context;
#[doc(hidden)]
pub mod embedded;
mod flags;
mod job;
mod status;
mod terminal;

use std::{
    ffi::OsString,
    io::{BufWriter, Write},
};

use moore_nim::{Observer, Result};

use crate::{
    citation::cite,
    commands::Cli,
    job::Job,
    status::Status,
    terminal::{Stdout, Watch},
};

const OUTPUT_BUFFER: usize = 1 << 16;

/// Runs a command line, whose first word is the program's name, and returns its exit status: 0 if
/// it is done and any claim holds, 1 if a claim is false, 2 for bad input or an I/O failure, and 3
/// if it is undecided or past a limit. While it runs, Ctrl-C, SIGTERM and SIGHUP cancel it.
pub fn run(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut (dyn Write + Send),
    errors: &mut (dyn Write + Send),
) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let result = match Cli::read(&arguments) {
        Ok(cli) => execute(&cli, &arguments, out, errors),
        Err(usage) if usage.use_stderr() => {
            write!(errors, "{usage}").ok();
            Ok(Status::BadInput)
        }
        Err(help) => write!(out, "{help}").map(|()| Status::Done).map_err(Into::into),
    };
    result.unwrap_or_else(|error| Status::report(&error, errors)) as u8
}

fn execute(
    cli: &Cli,
    arguments: &[OsString],
    out: &mut (dyn Write + Send),
    errors: &mut (dyn Write + Send),
) -> Result<Status> {
    let watch = Watch::new(errors, cli.common.verbose)?;
    let out = Stdout::new(out, &watch.progress, cli.command.outlives_its_reader());
    let mut out = BufWriter::with_capacity(OUTPUT_BUFFER, out);
    let job = Job { cli, arguments, provenance: &cite(arguments, &[]), watch: &watch };
    let result = watch.over(|| {
        let result = job.print(&mut out);
        let flushed = out.flush();
        result.and_then(|status| Ok(flushed.map(|()| status)?))
    })?;
    if result.is_err() && watch.cancelled() {
        watch.say("interrupted; with --checkpoint, the same command goes on from here");
        return Ok(Status::Interrupted);
    }
    result
}
