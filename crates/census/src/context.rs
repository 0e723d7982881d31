//! What every command is given: where to write, in what format, and under which limits.

use std::{io::Write, time::Duration};

use moore_rules::{Board, Game, Limits};
use moore_solve::Search;

use crate::{
    cli::SearchFlags,
    output::{Format, Provenance},
    watch::Watch,
};

/// No command has more different warnings worth remembering.
const REMEMBERED_WARNINGS: usize = 64;

pub(crate) struct Context<'a> {
    pub out: &'a mut (dyn Write + Send),
    pub errors: &'a mut (dyn Write + Send),
    pub warned: Vec<String>,
    pub format: Format,
    pub provenance: Provenance,
    pub limits: Limits<'a>,
    /// `--time-limit`. `limits` count it from the start of the command.
    pub time_limit: Option<Duration>,
    pub watch: &'a Watch,
}

impl<'a> Context<'a> {
    /// The limits, with `default` as the time if the user gave none.
    pub(crate) fn limits_or(&self, default: Duration) -> Limits<'a> {
        if self.time_limit.is_some() { self.limits } else { self.limits.with_time(default) }
    }

    /// Takes memory that the command keeps to its end out of the limits.
    pub(crate) fn keep(&mut self, bytes: u64) -> anyhow::Result<()> {
        self.limits = self.limits.holding(bytes)?;
        Ok(())
    }

    /// Prints a warning, unless it has been given already.
    pub(crate) fn warn(&mut self, message: &str) {
        if self.warned.iter().any(|earlier| earlier == message) {
            return;
        }
        if self.warned.len() < REMEMBERED_WARNINGS {
            self.warned.push(message.to_owned());
        }
        self.out.flush().ok();
        self.watch.progress.hidden_for(|| writeln!(self.errors, "warning: {message}").ok());
    }
}

/// Searches that are held to some limits.
pub(crate) trait Searches<'a> {
    /// A search for outcomes by the sweep.
    fn search(self, game: Game, board: Board) -> Search<'a>;

    /// A search for what the flags ask for.
    fn search_for(self, game: Game, board: Board, flags: &SearchFlags) -> Search<'a>;
}

impl<'a> Searches<'a> for Limits<'a> {
    fn search(self, game: Game, board: Board) -> Search<'a> {
        Search::new(game, board).with_limits(self)
    }

    fn search_for(self, game: Game, board: Board, flags: &SearchFlags) -> Search<'a> {
        self.search(game, board).with_measure(flags.measure()).with_engine(flags.engine())
    }
}
