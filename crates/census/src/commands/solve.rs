//! `solve`: single positions.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::Args;
use moore_nim::{
    Heap, Result,
    input::{self, Queue},
    settings::{CertificateFile, Sources},
};

use crate::{
    context::Context,
    flags::{GameFlags, SearchFlags, TableFlag},
    status::Status,
};

/// Say who wins a position, and how
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim solve -k 2 -m 3 1 1 2 4
  moore-nim solve -k 2 -m 2 --line 3 4 5 7
  moore-nim solve -k n-2 -m 2 1000000 1000003 2000000 3000000 4000000 5000000
  moore-nim solve -k 2 --take 1,3,4 --plus 2 5^3 8
  moore-nim solve -k 2 --value grundy 2 3 3")]
pub(crate) struct Solve {
    /// The heaps, in any order; 5^7 or 7of5 is seven heaps of five, and 10**9 is a power
    #[arg(value_name = "HEAP", allow_negative_numbers = true, required_unless_present = "from")]
    heaps: Vec<String>,
    /// Solve the positions in a file, one a line; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    from: Option<PathBuf>,
    /// Also print a game of best play
    #[arg(long)]
    line: bool,
    /// Play the position beside one Nim heap of G counters
    #[arg(long, value_name = "G", value_parser = input::whole_number, allow_negative_numbers = true)]
    plus: Option<Heap>,
    /// Answer from the rule, the diagram or the automaton in this certificate, which is first proved again. It gives the game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["engine", "table"])]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    table: TableFlag,
}

impl Solve {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let mut sources = Sources::default();
        sources.engine = self.search.engine();
        sources.table.clone_from(&self.table.table);
        sources.certificate = self.certificate.clone().map(CertificateFile::new);
        let mut solver = sources.solver(&self.game.games(), context.limits)?;
        solver.measure = self.search.measure()?;
        solver.plus = self.plus;
        solver.with_line = self.line;
        let positions = self.positions(context)?;
        let in_sentences = self.from.is_none() || self.line;
        context.report(|report| report.answers(&solver, positions, in_sentences))?;
        Ok(Status::Done)
    }

    fn positions(&self, context: &Context<'_, '_>) -> Result<Queue> {
        let Some(path) = &self.from else {
            let mut only = Queue::default();
            only.push(&input::position(&self.heaps)?)?;
            return Ok(only);
        };
        if path == Path::new("-") && io::stdin().is_terminal() {
            context.watch.progress.hide();
        }
        input::positions(path, context.limits, &mut |note| context.watch.warn(note))
    }
}
