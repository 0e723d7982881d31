//! Whether a rule is consistent at one position, by the interpreter and by listing the moves.

use std::{collections::BTreeSet, ops::ControlFlow};

use moore_formula::FormulaError;
use moore_rules::{Game, Heap, Limits, Measure, Observer, Position, Ruleset};

use crate::{GameRule, ProofError, error::Difference};

/// The most moves from one position that are listed to confirm a contradiction.
const MAX_MOVES_LISTED: u64 = 10_000_000;

/// What a value takes in a `BTreeSet` whose nodes are half full.
const BYTES_PER_VALUE: u64 = 48;

/// Progress is reported once in this many moves.
const MOVES_PER_REPORT: u64 = 1 << 10;

impl GameRule {
    /// Whether the rule's value at `position` follows from its values at the options. This lists
    /// every move, and heeds no limits. It is an error if the position or an option is outside the
    /// claim's region.
    pub fn is_consistent_at(&self, position: &Position) -> Result<bool, FormulaError> {
        let claimed = self.value(position.heaps())?;
        let mut values = BTreeSet::new();
        let mut listed = Ok(());
        self.game().for_each_option(position.heaps(), &mut |option| {
            if listed.is_ok() {
                listed = self.value(option).map(|value| _ = values.insert(value));
            }
        });
        listed.map(|()| claimed == self.value_by_definition(&values))
    }

    /// What to make of it that `method` finds a contradiction at `position`. No method is taken at
    /// its word for one that can be looked at.
    pub(crate) fn confirm(
        &self,
        position: &Position,
        method: &'static str,
        limits: &Limits<'_>,
    ) -> Result<(), ProofError> {
        let claimed = self.value_within(position.heaps(), limits)?;
        if self.value_due(position, MAX_MOVES_LISTED, limits)? == Some(claimed) {
            return Err(Difference::Consistency(method).at(position.clone()));
        }
        Ok(())
    }

    /// What the definition makes of the rule's values at the options, unless there may be more than
    /// `most` of them.
    pub(crate) fn value_due(
        &self,
        position: &Position,
        most: u64,
        limits: &Limits<'_>,
    ) -> Result<Option<i128>, ProofError> {
        let most_moves = self.game().most_options(position.heaps());
        if most_moves > most {
            return Ok(None);
        }
        let mut values = BTreeSet::new();
        let mut listed: u64 = 0;
        try_each_option(self.game(), position.heaps(), &mut |option| {
            limits.check()?;
            if listed.is_multiple_of(MOVES_PER_REPORT) {
                limits.progress(listed, most_moves);
            }
            listed += 1;
            let left = limits.holding(values.len() as u64 * BYTES_PER_VALUE)?;
            values.insert(self.value_within(option, &left)?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Some(self.value_by_definition(&values)))
    }

    /// An option of `position` outside the region, if `position` is inside and has one.
    pub(crate) fn option_outside(
        &self,
        position: &Position,
        limits: &Limits<'_>,
    ) -> Result<Option<Position>, ProofError> {
        let mut outside = None;
        if self.covers(position.heaps(), limits)? {
            try_each_option(self.game(), position.heaps(), &mut |option| {
                if self.covers(option, limits)? {
                    return Ok(ControlFlow::Continue(()));
                }
                outside = Some(self.game().order().position(option));
                Ok(ControlFlow::Break(()))
            })?;
        }
        Ok(outside)
    }

    /// The value of a position whose options have these values.
    fn value_by_definition(&self, values: &BTreeSet<i128>) -> i128 {
        let least_missing = (0..).take_while(|value| values.contains(value)).count() as i128;
        match self.measure() {
            measure if values.is_empty() => measure.terminal_value(self.game().play()).into(),
            Measure::Outcome => least_missing.min(1),
            _ => least_missing,
        }
    }
}

type Flow = Result<ControlFlow<()>, ProofError>;
type Visit<'a> = &'a mut dyn FnMut(&[Heap]) -> Flow;

/// Visits each option, sorted, at least once. Unlike [`Ruleset::for_each_option`] it can be
/// stopped, and remembers no options.
pub(crate) fn try_each_option(
    game: &Game,
    heaps: &[Heap],
    visit: Visit<'_>,
) -> Result<(), ProofError> {
    if !game.is_by_counts() {
        let mut flow = Ok(ControlFlow::Continue(()));
        let _ = game.try_for_each_option(heaps, &mut |option| {
            flow = visit(game.order().position(option).heaps());
            *flow.as_ref().unwrap_or(&ControlFlow::Break(()))
        });
        return flow.map(drop);
    }
    let counts = game.counts_from(heaps);
    let cap = game.reach().unwrap_or(Heap::MAX);
    Walk { game, heaps, counts, cap, lowered: Vec::new(), visit }.choose_next(0).map(drop)
}

/// Chooses the new size of one heap after another.
struct Walk<'a> {
    game: &'a Game,
    heaps: &'a [Heap],
    counts: Vec<usize>,
    cap: Heap,
    lowered: Vec<Heap>,
    visit: Visit<'a>,
}

impl Walk<'_> {
    fn choose_next(&mut self, touched: usize) -> Flow {
        let at = self.lowered.len();
        let reachable = touched..=touched + self.heaps.len() - at;
        if !self.counts.iter().any(|count| reachable.contains(count)) {
            return Ok(ControlFlow::Continue(()));
        }
        let Some(&old) = self.heaps.get(at) else {
            return (self.visit)(Position::sorting(&self.lowered[..]).heaps());
        };
        // Equal heaps can change places, so their new sizes may be taken to ascend.
        let has_twin = at > 0 && self.heaps[at - 1] == old;
        let least = if has_twin { self.lowered[at - 1] } else { old.saturating_sub(self.cap) };
        let may_touch = self.counts.last().is_some_and(|&most| touched < most);
        let game = self.game;
        let sizes = if may_touch { least } else { old }..=old;
        for new in sizes.filter(|&new| new == old || game.may_take(old - new)) {
            self.lowered.push(new);
            if self.choose_next(touched + usize::from(new < old))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.lowered.pop();
        }
        Ok(ControlFlow::Continue(()))
    }
}

#[cfg(test)]
mod tests {
    use moore_rules::Board;

    use super::*;

    #[test]
    fn the_walk_lists_what_the_move_generator_lists() {
        let games = [
            Game::new(2, Some(2)),
            Game::new(4, None),
            Game::touching([1, 3], Some(3)),
            Game::touching_or_all([2], None).and_then(|game| game.with_take([2, 5])),
        ];
        for game in games.map(Result::unwrap) {
            for position in Board::new(4, 6).unwrap().iter() {
                let mut options = BTreeSet::new();
                try_each_option(&game, position.heaps(), &mut |option| {
                    options.insert(Position::sorting(option));
                    Ok(ControlFlow::Continue(()))
                })
                .unwrap();
                assert_eq!(options, game.options(&position).into_iter().collect(), "{position}");
            }
        }
    }
}
