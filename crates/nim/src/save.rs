//! A solved board as a file.

use std::path::Path;

use moore_files::NewFile;
use moore_rules::Limits;
use moore_solve::Tally;

use crate::{
    error::{Error, Result, under},
    place::Place,
    scope::Scope,
};

/// What [`save`] wrote.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Saved {
    /// The board and the game.
    pub place: Place,
    /// The positions and the losses.
    pub tally: Tally,
}

/// Solves the one board of `scope` and writes it to `path`, to be opened as a
/// [`SavedTable`](crate::SavedTable). The file appears only when it is whole.
///
/// `made_by` names the program and the command, for citing. With a folder for `checkpoints`, a
/// stopped call goes on where it was.
pub fn save(
    scope: &Scope,
    path: &Path,
    made_by: &str,
    checkpoints: Option<&Path>,
    limits: Limits<'_>,
) -> Result<Saved> {
    scope.refuse_condition("a saved table")?;
    let mut search = scope.search(&scope.one_place()?, limits)?;
    if let Some(folder) = checkpoints {
        scope.expect_checkpoints()?;
        search = search.with_checkpoints(folder, "");
    }
    let search = scope.ready(&search)?;
    let bytes = search.saved_bytes()?;
    let file = NewFile::create(path)?;
    file.check_room(bytes)?;
    let tally =
        under(&limits, || file.finish(|out| search.save(out, made_by).map_err(Error::from)))?;
    Ok(Saved { place: Place::of(&search), tally })
}
