//! Formulas as the command line takes them.

use std::path::Path;

use anyhow::{Context as _, Result};
use clap::Args;
use moore_conjecture::{Function, Survey};
use moore_formula::{Compiled, Formula, MAX_LENGTH};
use moore_rules::Measure;
use moore_solve::Search;

use crate::{context::Context, output::Record};

/// UTF-16 takes two bytes for a character, so a longer file is past the limit in any encoding.
const MAX_FILE_BYTES: u64 = 2 * MAX_LENGTH as u64 + 8;

/// The most memory that a byte of a formula takes, in its tokens and its tree.
pub(crate) const PARSED_BYTES: u64 = 160;

/// The file that an argument names, if it starts with `@`.
pub(crate) fn file_of(argument: &str) -> Option<&Path> {
    argument.strip_prefix('@').map(Path::new)
}

/// Parses an argument, or the file that it names.
pub(crate) fn read(context: &mut Context<'_>, argument: &str) -> Result<Formula> {
    let mut parse = |text: &str| {
        // A text that is too long is refused for that, and not for its memory.
        context.keep(if text.len() > MAX_LENGTH { 0 } else { PARSED_BYTES * text.len() as u64 })?;
        anyhow::Ok(Formula::parse(text)?)
    };
    let Some(path) = file_of(argument) else { return parse(argument) };
    parse(&moore_files::read_text(path, MAX_FILE_BYTES)?)
        .with_context(|| format!("in {}", path.display()))
}

/// Compiles a formula for the game and the board of a search, which has that much less memory afterwards.
pub(crate) fn compile(formula: &Formula, search: &mut Search<'_>) -> Result<Compiled> {
    let board = search.board();
    let compiled = formula.compile_within(
        search.game(),
        board.heaps(),
        Some(board.max()),
        &search.limits(),
    )?;
    *search = search.clone().with_limits(search.limits().holding(compiled.bytes())?);
    Ok(compiled)
}

/// Fails if `rule` gives a list, and warns if it looks like a number where a truth value is meant.
pub(crate) fn vet_rule(context: &mut Context<'_>, rule: &Compiled, measure: Measure) -> Result<()> {
    rule.expect_number()?;
    if measure == Measure::Outcome && rule.can_give_a_number() {
        context.warn(
            "the rule is a number and not a truth value, so anything but 0 is read as a loss; \
             if 0 should mean a loss, add `== 0`",
        );
    }
    Ok(())
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The board")]
pub(crate) struct WhereFlag {
    /// Only the positions at which this formula is true
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    condition: Option<String>,
}

/// The parsed formula of `--where`, if there is one.
pub(crate) struct Condition(Option<Formula>);

impl WhereFlag {
    pub(crate) fn read(&self, context: &mut Context<'_>) -> Result<Condition> {
        Ok(Condition(self.condition.as_deref().map(|text| read(context, text)).transpose()?))
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.condition.as_deref().and_then(file_of)
    }
}

impl Condition {
    pub(crate) fn is_given(&self) -> bool {
        self.0.is_some()
    }

    /// The formula as it was given, or nothing.
    pub(crate) fn text(&self) -> &str {
        self.0.as_ref().map_or("", Formula::text)
    }

    /// Finds the errors that need no search.
    pub(crate) fn vet(&self, search: &Search<'_>) -> Result<()> {
        self.0
            .iter()
            .try_for_each(|formula| Ok(compile(formula, &mut search.clone())?.expect_number()?))
    }

    /// Runs `work` on the part of the search's board that meets the condition.
    pub(crate) fn survey<T>(
        &self,
        search: &Search<'_>,
        work: impl FnOnce(&Survey<'_>) -> Result<T>,
    ) -> Result<T> {
        let Some(formula) = &self.0 else { return work(&Survey::new(search.clone())) };
        let mut search = search.clone();
        let condition = Function::from(compile(formula, &mut search)?);
        work(&Survey::new(search).only_where(&condition))
    }

    /// The cell that names the condition, if there is one.
    pub(crate) fn record(&self) -> Record {
        self.0.iter().map(|formula| ("where", formula.into())).collect()
    }
}
