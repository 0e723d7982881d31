//! Formulas as the command line takes them.

use anyhow::{Context as _, Result};
use clap::Args;
use moore_conjecture::{Function, Survey};
use moore_formula::{Compiled, Formula, MAX_LENGTH};
use moore_rules::Measure;
use moore_solve::Search;

use crate::{context::Context, files, output::Record};

/// Parses an argument, or the file that it names if it starts with `@`.
pub(crate) fn read(argument: &str) -> Result<Formula> {
    let Some(path) = argument.strip_prefix('@') else { return Ok(Formula::parse(argument)?) };
    // UTF-16 takes two bytes for a character, so this much is past the limit in any encoding.
    let text = files::read_text(path.as_ref(), 2 * MAX_LENGTH as u64 + 8)?;
    Formula::parse(&text).with_context(|| format!("in {path}"))
}

/// Compiles a formula for the game and the board of a search.
pub(crate) fn compile(formula: &Formula, search: &Search<'_>) -> Result<Compiled> {
    Ok(formula.compile(search.game(), search.board().heaps(), Some(search.board().max()))?)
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
    pub(crate) fn read(&self) -> Result<Condition> {
        Ok(Condition(self.condition.as_deref().map(read).transpose()?))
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
        self.0.iter().try_for_each(|formula| Ok(compile(formula, search)?.expect_number()?))
    }

    /// Runs `work` on the part of the search's board that meets the condition.
    pub(crate) fn survey<T>(
        &self,
        search: &Search<'_>,
        work: impl FnOnce(&Survey<'_>) -> Result<T>,
    ) -> Result<T> {
        let Some(formula) = &self.0 else { return work(&Survey::new(search.clone())) };
        let condition = Function::from(compile(formula, search)?);
        work(&Survey::new(search.clone()).only_where(&condition))
    }

    /// The cell that names the condition, if there is one.
    pub(crate) fn record(&self) -> Record {
        self.0.iter().map(|formula| ("where", formula.text().into())).collect()
    }
}
