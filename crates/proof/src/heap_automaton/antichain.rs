//! With no cap, a short proof for a small automaton on many heaps, such as that of Moore's theorem.
//!
//! There the automaton of the positions with a move to a loss is small, but the unions on the way to
//! it are huge. This builds none. A *try* is the beginning of a move: the state on the lowered heaps,
//! and the set of the heaps that are lower so far. Two things are shown:
//!
//! 1. No try leads from a loss to a loss. Each try is followed alone.
//! 2. From each win, some try does. The set of all tries on a word is followed, but not if a part of
//!    it has been followed from the same state: more tries cannot do worse.

use std::{cmp::Reverse, collections::BinaryHeap};

use foldhash::HashMap;
use moore_rules::Meter;

use super::{
    places::Places,
    reader::{LOSS, WIN},
    subject::Subject,
};
use crate::automata::{Excess, Letter, Numbering, make_set};

/// It is tried on so many heaps, with at most so many states between columns, and gives up once it
/// has moved so many tries on by a digit.
const HEAPS: std::ops::RangeInclusive<usize> = 7..=12;
const MOST_STATES: usize = 8;
const MOST_WORK: usize = 1 << 28;

/// A try has its state above this many bits, which say whether each heap is lower.
const HEAP_BITS: usize = *HEAPS.end();

/// A place, and the state on the word itself.
type At = [u32; 2];

/// How many states were followed, if that shows `subject` consistent. `ends` says at which places no
/// move is left, unless such a position is a loss.
pub(super) fn short_proof(
    subject: &Subject<'_>,
    places: &Places,
    ends: &[bool],
    meter: &Meter<'_>,
) -> Result<Option<usize>, Excess> {
    let Subject { game, reader, .. } = *subject;
    let counts = game.counts(reader.heaps());
    let most = counts.last().copied().unwrap_or(0);
    let is_worth_a_try = HEAPS.contains(&reader.heaps())
        && reader.states_between_columns() <= MOST_STATES
        && most > 1;
    if !is_worth_a_try || game.may_touch_all() {
        return Ok(None);
    }
    let tries =
        Tries { subject, places, ends, counts, most, is_hopeful: reader.can_reach_a_loss() };
    let Some(alone) = tries.no_loss_reaches_a_loss(meter)? else { return Ok(None) };
    Ok(tries.every_win_reaches_a_loss(meter)?.map(|sets| alone + sets))
}

struct Tries<'a> {
    subject: &'a Subject<'a>,
    places: &'a Places,
    ends: &'a [bool],
    counts: Vec<usize>,
    most: usize,
    is_hopeful: Vec<bool>,
}

impl Tries<'_> {
    fn after(&self, [place, own]: At, digit: Letter) -> Option<At> {
        Some([self.places.after(place, digit)?, self.subject.reader.after(own, digit)])
    }

    /// What becomes of a try when the word has `digit` and the lowered heap `new`, if it may still
    /// reach a loss.
    #[inline]
    fn moved_on(&self, one: u32, digit: Letter, new: Letter) -> Option<u32> {
        let (state, lower) = parts(one);
        let heap = 1 << self.subject.reader.heap_at(state);
        let next = self.subject.reader.after(state, new);
        let is_possible = new <= digit || lower & heap != 0;
        let lower = if new < digit { lower | heap } else { lower };
        (is_possible && lower.count_ones() as usize <= self.most && self.is_hopeful[next as usize])
            .then_some(next << HEAP_BITS | lower)
    }

    /// Whether a try is a whole move to a loss. No state inside a column is a loss.
    fn succeeds(&self, one: u32) -> bool {
        let (state, lower) = parts(one);
        self.subject.reader.value_at(state) == LOSS
            && self.counts.contains(&(lower.count_ones() as usize))
    }

    fn no_loss_reaches_a_loss(&self, meter: &Meter<'_>) -> Result<Option<usize>, Excess> {
        let mut states = Numbering::new(usize::MAX, meter);
        states.number(Some(([0, 0], 0)))?;
        let step = |state: &Option<(At, u32)>, digits: Letter| {
            Ok::<_, Excess>(state.and_then(|(at, one)| {
                Some((self.after(at, digits / 2)?, self.moved_on(one, digits / 2, digits % 2)?))
            }))
        };
        let fails = |state: &Option<(At, u32)>| {
            state.is_some_and(|([_, own], one)| {
                self.subject.reader.value_at(own) == LOSS && self.succeeds(one)
            })
        };
        let followed = states.explore_until(4, step, fails)?.len();
        Ok((followed == states.items().len()).then_some(followed))
    }

    /// Whether the value at a whole word is borne out, given that no loss reaches a loss.
    fn is_borne_out(&self, [place, own]: At, tries: &[u32]) -> bool {
        match self.subject.reader.value_at(own) {
            value if self.subject.is_outside(value) => true,
            value if self.ends[place as usize] => value == self.subject.value_at_the_end(),
            value => value == LOSS || value == WIN && tries.iter().any(|&one| self.succeeds(one)),
        }
    }

    fn every_win_reaches_a_loss(&self, meter: &Meter<'_>) -> Result<Option<usize>, Excess> {
        let mut followed: HashMap<At, Vec<Vec<u32>>> = HashMap::default();
        // Small sets go first, since they spare the most.
        let mut waiting = BinaryHeap::from([Reverse((1, [0, 0], vec![0]))]);
        let (mut work, mut bytes) = (0, 0);
        while let Some(Reverse((_, at, tries))) = waiting.pop() {
            if holds_one_of(&tries, followed.get(&at), &mut work) {
                continue;
            }
            if work > MOST_WORK || !self.is_borne_out(at, &tries) {
                return Ok(None);
            }
            followed.entry(at).or_default().push(tries.clone());
            let mut in_the_column = vec![(at, tries)];
            while let Some((at, tries)) = in_the_column.pop() {
                meter.spend(1 + tries.len() / 8)?;
                work += 4 * tries.len();
                for (digit, at) in (0..2).filter_map(|digit| Some((digit, self.after(at, digit)?)))
                {
                    let both = |&one: &u32| [0, 1].map(|new| self.moved_on(one, digit, new));
                    let mut next: Vec<u32> = tries.iter().flat_map(both).flatten().collect();
                    make_set(&mut next, 0);
                    if !self.subject.reader.is_between_columns(at[1]) {
                        in_the_column.push((at, next));
                    } else if !holds_one_of(&next, followed.get(&at), &mut work) {
                        bytes += 2 * size_of::<u32>() * next.capacity() + 4 * size_of_val(&next);
                        meter.room_for(bytes)?;
                        waiting.push(Reverse((next.len(), at, next)));
                    }
                }
            }
        }
        Ok(Some(followed.values().map(Vec::len).sum()))
    }
}

/// The state of a try, and its lower heaps.
#[inline]
fn parts(one: u32) -> (u32, u32) {
    (one >> HEAP_BITS, one & ((1 << HEAP_BITS) - 1))
}

/// Whether all of one of `others` is in the ascending `set`.
fn holds_one_of(set: &[u32], others: Option<&Vec<Vec<u32>>>, work: &mut usize) -> bool {
    others.into_iter().flatten().any(|other| {
        *work += 1;
        other.iter().all(|one| set.binary_search(one).is_ok())
    })
}
