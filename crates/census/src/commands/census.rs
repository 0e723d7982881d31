//! `census`: the full report.

use clap::Args;
use moore_nim::{
    Result,
    census::Request,
    settings::{Caps, Counts, Numbers},
};

use crate::{context::Context, flags::BoardFlags, status::Status, wording::parsed};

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
    /// The values of k, which may be such as n-2
    #[arg(
        short = 'k',
        long,
        value_name = "K", value_parser = parsed::<Counts>,
        allow_hyphen_values = true,
        help_heading = "The games"
    )]
    heaps_per_move: Option<Counts>,
    /// The caps
    #[arg(
        short = 'm',
        long,
        value_name = "M", value_parser = parsed::<Caps>,
        allow_hyphen_values = true,
        help_heading = "The games"
    )]
    cap: Option<Caps>,
}

impl Census {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let mut request = Request::new();
        request.heaps = self.board.heaps.as_ref().map_or(request.heaps, Numbers::heap_counts);
        request.maxes = self.board.max.clone().map_or(request.maxes, |maxes| maxes.0);
        request.heaps_per_move.clone_from(&self.heaps_per_move);
        request.caps.clone_from(&self.cap);
        context.report(|report| report.take_census(request)).map(Status::of_claim)
    }
}
