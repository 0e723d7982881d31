#![doc = include_str!("../README.md")]

mod citation;
mod commands;
mod context;
mod flags;
mod status;
mod terminal;

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
};

use moore_nim::{Limits, Machine, Result};

use crate::{
    citation::cite,
    commands::Cli,
    context::Context,
    status::Status,
    terminal::{Stdout, Watch},
};

const OUTPUT_BUFFER: usize = 1 << 16;

/// What every command takes of the memory limit: its flags, and the buffers of its input and output.
const COMMAND_BYTES: u64 = 448 << 10;

/// What a thread takes besides, for its queue of work.
const THREAD_BYTES: u64 = 8 << 10;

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
    let machine = Machine::detect();
    let threads = machine.threads(cli.common.threads.map(usize::from));
    let watch = Watch::new(errors, cli.common.verbose)?;
    let limits = Limits::default()
        .with_memory(machine.memory_limit(cli.common.memory_limit, threads))
        .with_observer(&watch)
        .holding(COMMAND_BYTES + threads as u64 * THREAD_BYTES)?;
    let time_limit = cli.common.time_limit;
    let pool =
        rayon::ThreadPoolBuilder::new().stack_size(Machine::STACK).num_threads(threads).build();
    let pool = pool.map_err(io::Error::other)?;
    let out = Stdout::new(out, &watch.progress, cli.command.outlives_its_reader());
    let mut context = Context {
        out: &mut BufWriter::with_capacity(OUTPUT_BUFFER, out),
        format: cli.common.format(),
        arguments,
        provenance: &cite(arguments, &[]),
        limits: time_limit.map_or(limits, |time| limits.with_time(time)),
        time_limit,
        watch: &watch,
    };
    let result = watch.over(|| {
        let result = pool.install(|| cli.command.run(&mut context));
        let flushed = context.out.flush();
        result.and_then(|status| Ok(flushed.map(|()| status)?))
    })?;
    watch.signals.pass_on();
    if result.is_err() && watch.signals.is_received() {
        watch.say("interrupted; with --checkpoint, the same command goes on from here");
        return Ok(Status::Interrupted);
    }
    result
}
