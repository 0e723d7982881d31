//! The flags that say which boards of which games a command goes over.

use clap::Args;
use moore_nim::{
    Measure, Result,
    settings::{Boards, FormulaText, Numbers},
};

use super::{
    game::GameFlags,
    search::{SearchFlags, TableFlag},
};
use crate::wording::parsed;

#[derive(Args, Clone)]
#[command(next_help_heading = "The board")]
pub(crate) struct BoardFlags {
    /// The number of heaps
    #[arg(short = 'n', long, value_name = "N", value_parser = parsed::<Numbers>, allow_hyphen_values = true)]
    pub heaps: Option<Numbers>,
    /// The largest heap
    #[arg(long, value_name = "H", value_parser = parsed::<Numbers>, allow_hyphen_values = true)]
    pub max: Option<Numbers>,
}

#[derive(Args)]
pub(crate) struct ScopeFlags {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    table: TableFlag,
}

#[derive(Args)]
#[command(next_help_heading = "The board")]
pub(crate) struct WhereFlag {
    /// Only the positions at which this formula is true
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    pub condition: Option<FormulaText>,
}

impl ScopeFlags {
    pub(crate) fn boards(&self, condition: Option<&FormulaText>) -> Result<Boards> {
        Ok(self.boards_of(self.search.measure()?, condition))
    }

    /// [`ScopeFlags::boards`], whatever `--value` says.
    pub(crate) fn boards_of(&self, measure: Measure, condition: Option<&FormulaText>) -> Boards {
        let mut boards = Boards::new(self.game.games());
        boards.heaps.clone_from(&self.board.heaps);
        boards.maxes.clone_from(&self.board.max);
        boards.condition = condition.cloned();
        boards.measure = measure;
        boards.engine = self.search.engine();
        boards.table.clone_from(&self.table.table);
        boards
    }
}
