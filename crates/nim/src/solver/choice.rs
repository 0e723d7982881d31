//! Chooses the method for a position, by what each would cost.

use std::{collections::BTreeMap, time::Duration};

use moore_rules::{Limits, Position};

use super::approach::{Approach, Attempt, Bid, Effort, Solved};
use crate::{
    about::About,
    error::{Error, Result},
    message,
    message::Setting,
};

/// The first method that is this quick is taken, and no other is asked.
pub(super) const QUICK: Duration = Duration::from_millis(100);

/// A whole list of winning moves is worth this long a wait, where a part of it is known at once.
const WAIT_FOR_ALL_MOVES: Duration = Duration::from_secs(10);

/// A period is then looked for only this long.
const LOOK_FOR_ALL_MOVES: Duration = Duration::from_secs(1);

/// Where several methods may find the game regular, each has this long before any has its whole look,
/// if that is so many times longer.
const GLANCE: Duration = Duration::from_millis(100);
const GLANCES_IN_A_LOOK: u32 = 4;

/// Nothing that should take longer is started unasked.
const PATIENCE: Duration = Duration::from_secs(600);

/// The methods that may answer a question, the most preferred first.
pub(super) struct Choice<'a> {
    approaches: Vec<Box<dyn Approach + 'a>>,
    /// Whether the user has named the method, and so asked for it however long it takes.
    is_asked_for: bool,
}

/// The bids for one position, each with the place of its method.
#[derive(Default)]
struct Bids {
    cheapest: Option<(Duration, usize)>,
    if_periodic: Vec<usize>,
    some_moves: Option<usize>,
    refusal: Option<Error>,
}

impl<'a> Choice<'a> {
    pub(super) fn among(approaches: Vec<Box<dyn Approach + 'a>>) -> Self {
        Self { approaches, is_asked_for: false }
    }

    pub(super) fn only(approach: impl Approach + 'a) -> Self {
        Self { approaches: vec![Box::new(approach)], is_asked_for: true }
    }

    pub(super) fn is_asked_for(&self) -> bool {
        self.is_asked_for
    }

    /// The memory that the methods keep.
    pub(super) fn bytes(&self) -> u64 {
        self.approaches.iter().map(|approach| approach.bytes()).sum()
    }

    /// Solves `position` by the best method. An error of the kind `Limit` says why none would do.
    pub(super) fn solve(&mut self, position: &Position, limits: Limits<'_>) -> Result<Solved> {
        let bids = self.bids(position, limits.holding(self.bytes())?)?;
        let patience = match bids.some_moves {
            _ if self.is_asked_for => Duration::MAX,
            Some(_) => WAIT_FOR_ALL_MOVES,
            None => PATIENCE.max(limits.time_left().unwrap_or_default()),
        };
        let bearable = bids.cheapest.filter(|&(time, _)| time <= patience);
        let effort = match (bearable, bids.some_moves) {
            // A look that finds no period then adds half to the time, and boxes a quarter at most.
            (Some((time, _)), _) => Effort::AtMost(time / 2),
            (None, Some(_)) => Effort::AtMost(LOOK_FOR_ALL_MOVES),
            (None, None) => Effort::LastHope,
        };
        let is_brief = matches!(effort, Effort::AtMost(time) if time < GLANCE * GLANCES_IN_A_LOOK);
        let takes_turns = bids.if_periodic.len() > 1 && !is_brief;
        let glances = bids.if_periodic.iter().filter(|_| takes_turns);
        let glances = glances.map(|&place| (place, Effort::AtMost(GLANCE)));
        let looks = bids.if_periodic.iter().map(|&place| (place, effort));
        let fallback = bearable.map(|(_, place)| place).or(bids.some_moves);
        // The last remark of each method.
        let mut remarks = BTreeMap::new();
        for (place, effort) in
            glances.chain(looks).chain(fallback.map(|place| (place, Effort::Full)))
        {
            let left = limits.holding(self.bytes())?;
            match self.approaches[place].attempt(position, effort, left)? {
                Attempt::Answered(solved) => return Ok(solved),
                Attempt::GaveUp(remark) => drop(remarks.insert(place, remark)),
            }
        }
        let refusal = match (bids.cheapest, bids.refusal) {
            (Some((time, _)), _) => too_slow(position, time),
            (None, Some(refusal)) => refusal,
            (None, None) => Error::internal("a position has no method"),
        };
        Err(remarks.into_values().fold(refusal, Error::with_help))
    }

    fn bids(&self, position: &Position, limits: Limits<'_>) -> Result<Bids> {
        let mut bids = Bids::default();
        for (place, approach) in self.approaches.iter().enumerate() {
            let time = match approach.bid(position, limits)? {
                Bid::Pass => None,
                Bid::Sure(time) => Some(time),
                Bid::IfPeriodic { at_worst } => {
                    bids.if_periodic.push(place);
                    at_worst
                }
                Bid::SomeMoves => {
                    bids.some_moves = Some(place);
                    None
                }
                Bid::Refused(refusal) => {
                    bids.refusal = Some(refusal);
                    None
                }
            };
            let Some(time) = time else { continue };
            if time <= QUICK {
                return Ok(Bids { cheapest: Some((time, place)), ..Bids::default() });
            }
            if bids.cheapest.is_none_or(|(least, _)| time < least) {
                bids.cheapest = Some((time, place));
            }
        }
        Ok(bids)
    }
}

fn too_slow(position: &Position, time: Duration) -> Error {
    Error::limit(message!(
        "solving {} would take {} on one thread, and nothing that long is started unasked; \
         a {} above that starts it",
        position.to_string(),
        About(time).to_string(),
        Setting::TimeLimit
    ))
}
