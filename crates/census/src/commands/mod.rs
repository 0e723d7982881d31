//! The commands. Each has its flags and a `run`.

mod atlas;
mod census;
mod check;
mod completions;
mod count;
mod discover;
mod list;
mod man;
mod play;
mod plot;
mod prove;
mod save;
mod separate;
mod solve;
mod verify;

use clap::Subcommand;
use moore_nim::{Error, Result};
use moore_report::{Captions, Format};

use crate::{context::Context, status::Status};

// `--help` lists them in this order: a position, a board, a guess, a theorem, and then the rest.
#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Play(play::Play),
    Count(count::Count),
    List(list::List),
    Plot(plot::Plot),
    Check(check::Check),
    Separate(separate::Separate),
    Discover(discover::Discover),
    Prove(prove::Prove),
    Verify(verify::Verify),
    Save(save::Save),
    Census(census::Census),
    Atlas(atlas::Atlas),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        if context.format == Format::Bfile && !matches!(self, Self::Count(_) | Self::List(_)) {
            return Err(Error::input(
                "--format bfile is for `count` over a range of --max or -n, or with --by; and for `list -n 1`",
            ));
        }
        if context.format == Format::Html && !self.prints_a_document() {
            return Err(Error::input(
                "--format html is for `census`, `atlas --report`, `prove`, `discover` and `verify`",
            ));
        }
        let is_for_a_paper = context.format == Format::Latex || matches!(self, Self::Plot(_));
        if context.captions == Captions::Bare && !is_for_a_paper {
            return Err(Error::input("--bare is for `plot`, and for --format latex"));
        }
        match self {
            Self::Solve(command) => command.run(context),
            Self::Count(command) => command.run(context),
            Self::List(command) => command.run(context),
            Self::Census(command) => command.run(context),
            Self::Check(command) => command.run(context),
            Self::Separate(command) => command.run(context),
            Self::Prove(command) => command.run(context),
            Self::Discover(command) => command.run(context),
            Self::Verify(command) => command.run(context),
            Self::Save(command) => command.run(context),
            Self::Atlas(command) => command.run(context),
            Self::Completions(command) => command.run(context),
            Self::Man(command) => command.run(context),
            Self::Plot(command) => command.run(context),
            Self::Play(command) => command.run(context),
        }
    }

    /// Whether the command goes on when nobody reads its output. One that only prints results stops.
    /// One that gives a verdict must not exit with 0 before it has reached it.
    pub(crate) fn outlives_its_reader(&self) -> bool {
        !matches!(self, Self::Solve(_) | Self::Count(_) | Self::List(_) | Self::Play(_))
    }

    fn prints_a_document(&self) -> bool {
        match self {
            Self::Atlas(atlas) => atlas.report,
            Self::Census(_) | Self::Prove(_) | Self::Discover(_) | Self::Verify(_) => true,
            _ => false,
        }
    }
}
