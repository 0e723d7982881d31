//! `census`: the full report.

use clap::Args;
use moore_nim::{Board, Error, Result, census::Request};

use crate::{
    context::Context,
    flags::{BoardFlags, Caps, Counts, Numbers, check_rows},
    status::Status,
};

const NO_CAP: &str =
    "the census reduces heaps modulo m + 1, so it needs a cap; a cap of --max never binds";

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
        value_name = "K",
        allow_hyphen_values = true,
        help_heading = "The games"
    )]
    heaps_per_move: Option<Counts>,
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
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let mut request = Request::default();
        request.heaps = self.board.heaps.as_ref().map_or(request.heaps, Numbers::heap_counts);
        request.maxes = self.board.max.clone().map_or(request.maxes, |maxes| maxes.0);
        match &self.heaps_per_move {
            Some(ks @ Counts::Relative(_)) => {
                for &heaps in &request.heaps {
                    Board::check_heap_count(heaps)?;
                    request.heaps_per_move_by_heaps.insert(heaps, ks.among(Some(heaps))?);
                }
            }
            ks => request.heaps_per_move = ks.as_ref().map(|ks| ks.among(None)).transpose()?,
        }
        if let Some(caps) = &self.cap {
            let caps = caps.0.iter().map(|cap| cap.ok_or_else(|| Error::input(NO_CAP)));
            request.caps = Some(caps.collect::<Result<_>>()?);
        }
        request.with_slices = context.shows_pictures();
        check_rows(&[request.rows()])?;
        let census = request.take(context.limits)?;
        context.report(|report| report.census(&census))?;
        let failures = census.failures();
        failures.iter().for_each(|failure| context.watch.warn(failure));
        Ok(Status::of_claim(failures.is_empty()))
    }
}
