//! `solve`: single positions.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use moore_nim::{
    Result, Solver, Source,
    input::{self, Queue},
};

use crate::{
    context::Context,
    flags::{GameFlags, SearchFlags, TableFlag},
    status::Status,
};

/// How long proving a certificate again may take.
const CERTIFICATE_TIME: Duration = Duration::from_secs(600);

/// Say who wins a position, and how
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim solve -k 2 -m 3 1 1 2 4
  moore-nim solve -k 2 -m 2 --line 3 4 5 7
  moore-nim solve -k 2 --value grundy 2 3 3")]
pub(crate) struct Solve {
    /// The heaps, in any order
    #[arg(value_name = "HEAP", allow_negative_numbers = true, required_unless_present = "from")]
    heaps: Vec<String>,
    /// Solve the positions in a file, one a line; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    from: Option<PathBuf>,
    /// Also print a game of best play
    #[arg(long)]
    line: bool,
    /// Answer from the rule or the diagram in this certificate, which is first proved again. It gives the game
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
        let solver = self.solver(context)?;
        let positions = self.positions(context)?;
        let limits = context.limits;
        let in_sentences = self.from.is_none() || self.line;
        context.report(|report| {
            report.expect_heaps(positions.most_heaps());
            solver.solve_each(positions.drain()?, limits, &mut |answer| {
                if in_sentences {
                    report.explain(&answer, &solver.game)
                } else {
                    report.answer(&answer, &solver.game)
                }
            })
        })?;
        Ok(Status::Done)
    }

    fn solver(&self, context: &Context<'_, '_>) -> Result<Solver> {
        let (game, source) = if let Some(path) = &self.certificate {
            let proved = moore_nim::verified(path, context.limits_or(CERTIFICATE_TIME))?;
            let Some((game, heaps)) = proved.game().zip(proved.heaps()) else {
                return Err(moore_nim::Error::input("`solve` needs the certificate of one game"));
            };
            (self.game.confirm(game, heaps)?, Source::Theorem(proved))
        } else if let Some((table, game)) = self.table.open(&self.game)? {
            (game, Source::Table(table))
        } else {
            let engine = self.search.engine.map(|engine| Source::Search(engine.engine()));
            (self.game.one_game()?, engine.unwrap_or(Source::Best))
        };
        let mut solver = Solver::new(game);
        solver.measure = self.search.measure();
        solver.source = source;
        solver.with_line = self.line;
        Ok(solver)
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
