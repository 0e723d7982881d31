//! A solved board as a file.

use std::path::{Path, PathBuf};

use moore_files::NewFile;
use moore_rules::Limits;
use moore_solve::Tally;

use crate::{
    error::{Error, Result},
    place::Place,
    scope::Scope,
};

/// Solves one board and writes it to a file, to be opened as a [`SavedTable`](crate::SavedTable).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Save<'a> {
    scope: &'a Scope,
    path: &'a Path,
    /// The program and the command, for citing.
    pub made_by: String,
    /// A folder in which to keep checkpoints, and from which to go on.
    pub checkpoints: Option<PathBuf>,
}

/// What [`Save`] wrote.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Saved {
    /// The board and the game.
    pub place: Place,
    /// The positions and the losses.
    pub tally: Tally,
}

impl<'a> Save<'a> {
    /// A save of the one board of `scope` to `path`, with no checkpoints.
    pub fn new(scope: &'a Scope, path: &'a Path) -> Self {
        Self { scope, path, made_by: String::new(), checkpoints: None }
    }

    /// Solves the board. The file appears only when it is whole.
    pub fn run(&self, limits: Limits<'_>) -> Result<Saved> {
        let scope = self.scope;
        scope.refuse_condition("a saved table")?;
        let mut search = scope.search(&scope.one_place()?, limits)?;
        if let Some(folder) = &self.checkpoints {
            scope.expect_checkpoints()?;
            search = search.with_checkpoints(folder, "");
        }
        let search = scope.ready(&search)?;
        let bytes = search.saved_bytes()?;
        let file = NewFile::create(self.path)?;
        file.check_room(bytes)?;
        let tally = file.finish(|out| search.save(out, &self.made_by).map_err(Error::from))?;
        Ok(Saved { place: Place::of(&search), tally })
    }
}
