//! The commands. Each has its flags and a `run`.

mod census;
mod check;
mod count;
mod list;
mod separate;
mod solve;

use anyhow::{Result, bail};
use clap::Subcommand;

use crate::{context::Context, output::Format, status::Status};

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    List(list::List),
    Census(census::Census),
    Check(check::Check),
    Separate(separate::Separate),
}

impl Command {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        if context.format == Format::Bfile && !matches!(self, Self::Count(_)) {
            bail!("--format bfile is for `count` over a range of --max");
        }
        match self {
            Self::Solve(command) => command.run(context),
            Self::Count(command) => command.run(context),
            Self::List(command) => command.run(context),
            Self::Census(command) => command.run(context),
            Self::Check(command) => command.run(context),
            Self::Separate(command) => command.run(context),
        }
    }
}
