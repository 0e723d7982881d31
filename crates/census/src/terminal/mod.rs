//! What a running command has to do with its terminal: progress, warnings, signals and pipes.

mod progress;
mod signals;
mod stdout;
mod watch;

pub(crate) use stdout::Stdout;
pub(crate) use watch::Watch;
