//! The `moore-nim` command.

use std::{env, io, process::ExitCode};

fn main() -> ExitCode {
    // A limit on the size of files should be an error like a full disk, and not end the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
    moore_census::run(env::args_os(), &mut io::stdout(), &mut io::stderr()).into()
}
