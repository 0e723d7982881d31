#![doc = include_str!("../README.md")]

mod citation;
mod commands;
mod context;
mod flags;
mod grammar;
mod ranks;
mod status;
mod terminal;
mod wording;

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
};

use clap::CommandFactory;
use moore_files::Named;
use moore_nim::{Machine, Observer, Result};

use crate::{
    citation::cite,
    context::Context,
    grammar::Cli,
    ranks::Rank,
    status::{Ending, Status},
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
    if !ranks::are_asked_for(&arguments) {
        let Ending { status, message } = respond(&arguments, None, out, errors);
        write!(errors, "{message}").ok();
        return status as u8;
    }
    let joined = ranks::join(|rank| {
        if !rank.is_first() {
            return rank.end(respond(&arguments, Some(rank), &mut io::sink(), &mut io::sink())).0;
        }
        let (status, message) = rank.end(respond(&arguments, Some(rank), out, errors));
        write!(errors, "{message}").ok();
        status
    });
    joined.unwrap_or_else(|reason| {
        writeln!(errors, "error: {reason}").ok();
        Status::BadInput as u8
    })
}

fn respond(
    arguments: &[OsString],
    rank: Option<&Rank>,
    out: &mut (dyn Write + Send),
    errors: &mut (dyn Write + Send),
) -> Ending {
    let out = &mut Named::new("standard output", out);
    let result = match Cli::read(arguments) {
        Ok(cli) => execute(&cli, arguments, rank, out, errors),
        Err(usage) if usage.use_stderr() => {
            Ok(Ending { status: Status::BadInput, message: usage.to_string() })
        }
        Err(help) => write!(out, "{help}").map(|()| Status::Done.into()).map_err(Into::into),
    };
    result.unwrap_or_else(Ending::from)
}

fn execute(
    cli: &Cli,
    arguments: &[OsString],
    rank: Option<&Rank>,
    out: &mut (dyn Write + Send),
    errors: &mut (dyn Write + Send),
) -> Result<Ending> {
    let watch = Watch::new(errors, cli.common.verbose)?;
    if rank.is_some() {
        watch.progress.log();
        // A rank that is interrupted has yet to tell the others.
        watch.wait_for_saving();
    }
    let out = Stdout::new(out, &watch.progress, cli.command.outlives_its_reader());
    let mut out = BufWriter::with_capacity(OUTPUT_BUFFER, out);
    let resources = cli.common.resources();
    let provenance = &cite(arguments, &[]);
    let machine = rank.map_or_else(Machine::detect, |rank| rank.part_of(Machine::detect()));
    let result = watch.over(|| {
        let result = resources.allot(&machine, &watch, |limits| {
            cli.command.run(&mut Context {
                out: &mut out,
                format: cli.common.format(),
                captions: cli.common.captions(),
                grammar: Cli::command,
                arguments,
                provenance,
                limits,
                resources,
                watch: &watch,
                team: rank.map(|rank| rank.team.clone()),
            })
        });
        let flushed = out.flush();
        result.and_then(|status| Ok(flushed.map(|()| status)?))
    })?;
    if result.is_err() && watch.cancelled() {
        let message = "interrupted; with --checkpoint, the same command goes on from here\n".into();
        return Ok(Ending { status: Status::Interrupted, message });
    }
    result.map(Ending::from)
}
