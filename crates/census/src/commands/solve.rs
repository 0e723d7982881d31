//! `solve`: single positions.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use moore_nim::{
    Game, Heap, Limits, Result, Solver, Source,
    input::{self, Queue},
};

use crate::{
    context::Context,
    flags::{GameFlags, SearchFlags, TableFlag},
    kept_proof::KeptProof,
    status::Status,
};

/// How long proving a certificate again may take.
const CERTIFICATE_TIME: Duration = Duration::from_secs(600);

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
    /// Answer from the rule or the diagram in this certificate, which is first proved again. It gives the game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["engine", "table"])]
    certificate: Option<PathBuf>,
    #[arg(skip)]
    pub proof: KeptProof,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    table: TableFlag,
}

/// The game in which each position is played.
enum Games {
    One(Game),
    /// As with `-k n-2`.
    ByHeaps(GameFlags),
}

impl Games {
    fn of(flags: GameFlags) -> Result<Self> {
        if flags.is_relative() { Ok(Self::ByHeaps(flags)) } else { flags.one_game().map(Self::One) }
    }

    /// Where a file is about `game` on so many heaps. An `n` in the flags is still each position's, so
    /// the solver compares those games with the file's.
    fn with_file(flags: &GameFlags, game: &Game, heaps: usize) -> Result<Self> {
        if flags.is_relative() {
            return Ok(Self::ByHeaps(flags.or_those_of_game(game)));
        }
        flags.confirm(game, heaps).map(Self::One)
    }

    fn on(&self, heaps: usize) -> Result<Game> {
        match self {
            Self::One(game) => Ok(game.clone()),
            Self::ByHeaps(flags) => flags.one_game_on(heaps),
        }
    }
}

impl Solve {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let (games, source) = self.games_and_source(context.limits_or(CERTIFICATE_TIME))?;
        let positions = self.positions(context)?;
        let game_on = |heaps| games.on(heaps);
        let solver = self.solver(game_on(positions.most_heaps())?, source)?;
        let limits = context.limits;
        let in_sentences = self.from.is_none() || self.line;
        context.report(|report| {
            report.expect_heaps(positions.most_heaps());
            solver.solve_each_in(&game_on, positions.drain()?, limits, &mut |answer, game| {
                if in_sentences {
                    report.explain(&answer, game)
                } else {
                    report.answer(&answer, game)
                }
            })
        })?;
        Ok(Status::Done)
    }

    /// What the flags ask of positions of so many heaps, whichever those are.
    pub(crate) fn solver_on(&self, heaps: usize, limits: Limits<'_>) -> Result<Solver> {
        let time = limits.time_left().unwrap_or(CERTIFICATE_TIME);
        let (games, source) = self.games_and_source(limits.with_time(time))?;
        self.solver(games.on(heaps)?, source)
    }

    fn solver(&self, game: Game, source: Source) -> Result<Solver> {
        let mut solver = Solver::new(game);
        solver.measure = self.search.measure()?;
        solver.plus = self.plus;
        solver.source = source;
        solver.with_line = self.line;
        Ok(solver)
    }

    fn games_and_source(&self, for_certificate: Limits<'_>) -> Result<(Games, Source)> {
        if let Some(path) = &self.certificate {
            let proved = self.proof.verified(path, for_certificate)?;
            let games = match &proved.statement().games {
                moore_nim::Games::One { game, heaps } => {
                    Games::with_file(&self.game, game, *heaps)?
                }
                moore_nim::Games::Family(family) => Games::of(self.game.or_those_of(family))?,
            };
            return Ok((games, Source::Theorem(proved)));
        }
        let games = |game: &Game, heaps| Games::with_file(&self.game, game, heaps);
        if let Some((table, games)) = self.table.open(games)? {
            return Ok((games, Source::Table(table)));
        }
        let engine = self.search.engine.map(|engine| Source::Search(engine.engine()));
        Ok((Games::of(self.game.clone())?, engine.unwrap_or(Source::Best)))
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
