//! Finds stretches of a board in which a condition cannot hold, for as long as that pays.

use moore_formula::Evaluator;
use moore_rules::Cursor;

/// A try costs about as much as to evaluate this many positions, so no shorter stretch is tried.
const SHORTEST: usize = 1 << 10;

/// Failed tries may cost this much more than all successes have saved, in positions.
const FIRST_CREDIT: usize = 16 * SHORTEST;

/// And they may cost one part in so many of the positions that are evaluated.
const PARTS_FOR_TRIES: usize = 256;

pub(super) struct Sieve {
    /// The length of the next try. It doubles after a success, and halves after a failure.
    span: usize,
    credit: usize,
}

/// What to do with the next positions. Unless they are all that is left, they fill words of 64.
pub(super) enum Next {
    Skip(usize),
    EvaluateUpTo(usize),
}

impl Sieve {
    pub(super) fn new() -> Self {
        Self { span: SHORTEST, credit: FIRST_CREDIT }
    }

    /// For the `left` positions from `start` on.
    pub(super) fn next(
        &mut self,
        condition: &Evaluator<'_>,
        start: &Cursor<'_>,
        left: usize,
    ) -> Next {
        while left >= SHORTEST && self.credit >= SHORTEST {
            self.credit -= SHORTEST;
            let len = self.span.min(left);
            if condition.rules_out(start, len as u64) {
                self.credit = self.credit.saturating_add(len);
                self.span = if len < left { self.span.saturating_mul(2) } else { self.span };
                return Next::Skip(len);
            }
            if self.span == SHORTEST {
                return Next::EvaluateUpTo(SHORTEST);
            }
            self.span /= 2;
        }
        Next::EvaluateUpTo(left)
    }

    pub(super) fn count_evaluated(&mut self, positions: usize) {
        self.credit = self.credit.saturating_add(positions / PARTS_FOR_TRIES);
    }
}
