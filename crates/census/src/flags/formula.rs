//! Formulas as the command line takes them: typed out, or as `@FILE`.

use std::path::Path;

use clap::Args;
use moore_nim::{Formula, Limits, Result, input};

/// The file that an argument names, if it starts with `@`.
pub(crate) fn file_of(argument: &str) -> Option<&Path> {
    argument.strip_prefix('@').map(Path::new)
}

/// Parses an argument, or the file that it names.
pub(crate) fn read_formula(argument: &str, limits: &mut Limits<'_>) -> Result<Formula> {
    match file_of(argument) {
        Some(path) => input::formula_in(path, limits),
        None => input::formula(argument, limits),
    }
}

#[derive(Args)]
#[command(next_help_heading = "The board")]
pub(crate) struct WhereFlag {
    /// Only the positions at which this formula is true
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    pub condition: Option<String>,
}

impl WhereFlag {
    pub(crate) fn read(&self, limits: &mut Limits<'_>) -> Result<Option<Formula>> {
        self.condition.as_deref().map(|argument| read_formula(argument, limits)).transpose()
    }
}
