//! The `moore-nim` command.

use std::{env, io, process::ExitCode};

fn main() -> ExitCode {
    moore_census::run(env::args_os(), &mut io::stdout(), &mut io::stderr()).into()
}
