//! What every command is given: where to write, in what format, and under which limits.

use std::{collections::HashSet, ffi::OsString, io::Write};

use moore_rules::{Board, Game};
use moore_solve::Search;

use crate::{
    cli::{CommonFlags, SearchFlags},
    memory,
    output::{Format, Provenance},
    progress::Progress,
};

pub(crate) struct Context<'a> {
    out: &'a mut (dyn Write + Send),
    errors: &'a mut (dyn Write + Send),
    warned: HashSet<String>,
    pub format: Format,
    pub provenance: Provenance,
    pub resources: Resources<'a>,
}

/// What a search may use.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub memory_limit: u64,
    pub progress: &'a Progress,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        flags: &CommonFlags,
        arguments: &[OsString],
        progress: &'a Progress,
        out: &'a mut (dyn Write + Send),
        errors: &'a mut (dyn Write + Send),
    ) -> Self {
        let resources = Resources { memory_limit: memory::limit(flags.memory_limit), progress };
        Self {
            out,
            errors,
            warned: HashSet::new(),
            format: flags.format,
            provenance: Provenance::new(arguments),
            resources,
        }
    }

    /// Standard output, with the progress bar out of the way.
    pub(crate) fn out(&mut self) -> &mut dyn Write {
        self.resources.progress.clear();
        self.out
    }

    /// Prints a warning, unless it has been given already.
    pub(crate) fn warn(&mut self, message: &str) {
        if self.warned.insert(message.to_owned()) {
            self.out().flush().ok();
            writeln!(self.errors, "warning: {message}").ok();
        }
    }
}

impl<'a> Resources<'a> {
    /// A search for outcomes by the sweep.
    pub(crate) fn search(self, game: Game, board: Board) -> Search<'a> {
        Search::new(game, board).with_memory_limit(self.memory_limit).with_observer(self.progress)
    }

    /// A search for what the flags ask for.
    pub(crate) fn search_for(self, game: Game, board: Board, flags: &SearchFlags) -> Search<'a> {
        self.search(game, board).with_measure(flags.measure()).with_engine(flags.engine())
    }
}
