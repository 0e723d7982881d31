//! `atlas`: `discover` over many games.

use std::path::PathBuf;

use clap::Args;
use moore_nim::{
    Result,
    settings::{GameSettings, Numbers},
};

use crate::{
    context::Context,
    flags::{BudgetFlag, GameFlags, ValueFlag},
    status::Status,
    wording::parsed,
};

/// Look for the rules of many games, and keep what is found
///
/// Without flags, the 60 games with n from 4 to 8, k from 2 to n - 2 and m from 1 to 4. Each finished
/// game is saved in the folder, so a stopped run goes on where it was. The folder's index lists every
/// game in it: index.md as text, and index.html with pictures. Other files of those names are refused.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim atlas -o atlas -n 4..6 -m 1
  moore-nim atlas -o atlas -n 3..6 --touch 2 -m none
  moore-nim atlas -o atlas --report --format latex")]
pub(crate) struct Atlas {
    /// The folder for the certificates and the index
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Search for nothing and write nothing: recheck every game in the folder, and print the index
    #[arg(long)]
    pub(super) report: bool,
    /// What to find, `outcome` or `grundy` [default: outcome]
    #[arg(long, value_enum, hide_possible_values = true)]
    value: Option<ValueFlag>,
    #[command(flatten)]
    budget: BudgetFlag,
    /// The numbers of heaps
    #[arg(
        short = 'n',
        long,
        value_name = "N", value_parser = parsed::<Numbers>,
        default_value = GameSettings::ATLAS_HEAPS,
        allow_hyphen_values = true,
        help_heading = "The game"
    )]
    heaps: Numbers,
    #[command(flatten)]
    game: GameFlags,
}

impl Atlas {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        if self.report {
            context.report(|report| report.recheck_atlas(&self.output))?;
        } else {
            let games = self.game.games().of_atlas(&self.heaps)?;
            let budget = self.budget.budget(context.resources);
            let measure = ValueFlag::measure(self.value);
            context.report(|report| report.extend_atlas(&self.output, &games, measure, budget))?;
        }
        Ok(Status::Done)
    }
}
