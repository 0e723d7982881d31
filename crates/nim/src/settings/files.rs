//! The files that settings name.

use std::path::Path;

use moore_formula::Formula;
use moore_rules::{Game, Limits};
use moore_solve::SavedTable;

use crate::{
    engine::Engine,
    error::{Doing, Result, require},
    input, message,
    message::Setting,
};

/// A formula as it was given: written out, as `@FILE`, or ready made.
#[derive(Debug, Clone)]
pub struct FormulaText {
    pub(super) text: String,
    ready: Option<Formula>,
}

impl From<String> for FormulaText {
    fn from(text: String) -> Self {
        Self { text, ready: None }
    }
}

impl From<Formula> for FormulaText {
    fn from(formula: Formula) -> Self {
        Self { text: formula.text().to_owned(), ready: Some(formula) }
    }
}

impl FormulaText {
    /// The file that it names, if any.
    pub fn file(&self) -> Option<&Path> {
        self.text.strip_prefix('@').map(Path::new)
    }

    /// The formula, whose memory is then held in `limits`.
    pub fn read(&self, limits: &mut Limits<'_>) -> Result<Formula> {
        match (&self.ready, self.file()) {
            (Some(formula), _) => Ok(formula.clone()),
            (None, Some(path)) => input::formula_in(path, limits),
            (None, None) => input::formula(&self.text, limits),
        }
    }

    /// [`FormulaText::read`], for one that may not have been given.
    pub fn read_any(text: Option<&Self>, limits: &mut Limits<'_>) -> Result<Option<Formula>> {
        text.map(|text| text.read(limits)).transpose()
    }
}

/// Fails if a job would write over a file that it reads, or write one file twice.
pub fn refuse_overwrites<'a>(
    written: impl IntoIterator<Item = &'a Path>,
    read: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let mut others: Vec<&Path> = read.into_iter().collect();
    for path in written {
        moore_files::refuse_overwrite(path, &others)?;
        others.push(path);
    }
    Ok(())
}

/// The table at `path`, and what `confirm` makes of its game and its number of heaps.
pub(super) fn open_table<T>(
    path: &Path,
    engine: Engine,
    confirm: impl Fn(&Game, usize) -> Result<T>,
) -> Result<(SavedTable, T)> {
    require!(
        engine == Engine::Best,
        message!("a table holds its values, so it takes no {}", Setting::Engine)
    );
    let open = || -> Result<_> {
        let table = SavedTable::open(path)?;
        let confirmed = confirm(table.game(), table.board().heaps())?;
        Ok((table, confirmed))
    };
    open().doing(|| format!("cannot use {}", path.display()))
}
