//! Looks for a position at which a rule fails, on automata that read the gaps.

use moore_rules::{Heap, Measure, Position};

use super::{
    automaton::{Automaton, position_of},
    moves,
    values::Values,
};
use crate::{
    ProofError, Reason,
    profiles::table::{INVALID, OUTSIDE},
};

impl Values<'_> {
    /// A position of the region from which a move leaves it, or at which a formula fails.
    pub(crate) fn leak(&self, cap: Heap) -> Result<Option<Position>, ProofError> {
        let leaves = moves::into(&self.automaton, OUTSIDE, self.claim.game(), cap, &self.context)?;
        self.first_where(&leaves, |value, leaves| value == INVALID || value != OUTSIDE && leaves)
    }

    /// A position at which the values are inconsistent. No move may leave the region.
    pub(crate) fn inconsistency(&self, cap: Heap) -> Result<Option<Position>, ProofError> {
        let game = self.claim.game();
        let at_the_end = self.claim.measure().terminal_value(game.play());
        let terminal = moves::terminal(game, &self.context)?;
        let mut found = self.first_where(&terminal, |value, is_terminal| match value {
            INVALID => true,
            OUTSIDE => false,
            _ => is_terminal && u64::from(value) != at_the_end,
        })?;
        let values = self.automaton.outputs().iter().copied().filter(|&value| value < OUTSIDE);
        let largest = match self.claim.measure() {
            Measure::Outcome => 0,
            _ => values.max().unwrap_or(0),
        };
        for target in 0..=largest {
            if found.is_some() {
                break;
            }
            let reaches = moves::into(&self.automaton, target, game, cap, &self.context)?;
            let if_playable =
                |&reaches: &bool, &is_terminal: &bool| (!is_terminal).then_some(reaches);
            let reaches = reaches.zip(&terminal, if_playable, &self.context)?;
            // A position has no option of its own value, and one of each smaller value.
            found = self.first_where(&reaches, |value, reaches| {
                (target..OUTSIDE).contains(&value) && reaches == Some(value == target)
            })?;
        }
        Ok(found)
    }

    /// A position at which `fails` holds of the value and of `other`, or `None` if there is none.
    fn first_where<T: Copy>(
        &self,
        other: &Automaton<T>,
        fails: impl Fn(u16, T) -> bool,
    ) -> Result<Option<Position>, ProofError> {
        let fails = |&value: &u16, &other: &T| fails(value, other);
        let Some(word) = self.automaton.first_word_where(other, fails, &self.context)? else {
            return Ok(None);
        };
        Ok(Some(position_of(&word, &self.context).ok_or(Reason::FailsPast64Bits)?))
    }
}
