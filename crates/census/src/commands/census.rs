//! `census`: the full report.

use anyhow::{Result, bail};
use clap::Args;

use crate::{
    census::{self, ESSAY_BOARD},
    cli::{BoardFlags, Caps, GameFlags, Numbers, boards_and_games},
    context::Context,
    output::Format,
    status::Status,
};

/// Without -k and -m, no larger value of either is counted.
const DEFAULT_MOST: (u64, u64) = (5, 9);

/// Report how the residue rule and its repairs do on a board
///
/// The board is -n 5 --max 9 unless given, and on that board the essay's claims are recounted. -k
/// defaults to 1..5 and -m to 1..9, or to what the board allows. All four take lists and ranges.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim census
  moore-nim census -n 6 --max 12 -k 2..3 -m 1..4 --format markdown
  moore-nim census --format html > census.html")]
pub(crate) struct Census {
    #[command(flatten)]
    board: BoardFlags,
    /// The values of k
    #[arg(
        short = 'k',
        long,
        value_name = "K",
        allow_hyphen_values = true,
        help_heading = "The games"
    )]
    heaps_per_move: Option<Numbers>,
    /// The caps
    #[arg(
        short = 'm',
        long,
        value_name = "M",
        allow_hyphen_values = true,
        help_heading = "The games"
    )]
    cap: Option<Caps>,
}

impl Census {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let or =
            |given: &Option<Numbers>, default: u64| given.clone().unwrap_or(Numbers(vec![default]));
        let (heaps, maxes) =
            (or(&self.board.heaps, ESSAY_BOARD.0 as u64), or(&self.board.max, ESSAY_BOARD.1));
        let up_to =
            |given: &Numbers, most: u64| 1..=given.0.iter().max().map_or(1, |&n| n.clamp(1, most));
        let ks = self
            .heaps_per_move
            .clone()
            .unwrap_or_else(|| Numbers(up_to(&heaps, DEFAULT_MOST.0).collect()));
        let caps = self
            .cap
            .clone()
            .unwrap_or_else(|| Caps(up_to(&maxes, DEFAULT_MOST.1).map(Some).collect()));
        if caps.0.contains(&None) {
            bail!(
                "the census reduces heaps modulo m + 1, so it needs a cap; a cap of --max never binds"
            );
        }
        let board = BoardFlags { heaps: Some(heaps), max: Some(maxes) };
        let game =
            GameFlags { heaps_per_move: Some(ks), touch: None, cap: Some(caps), misere: false };
        let rows = boards_and_games(&board, &game)?;
        let report = census::take(context.limits, &rows, context.format == Format::Html)?;
        context.print(&report.document)?;
        for failure in &report.failures {
            context.warn(failure);
        }
        Ok(Status::of_claim(report.failures.is_empty()))
    }
}
