//! On labelled heaps, builds the automaton of the values that the definition makes of the claimed ones.
//!
//! A pattern's move is made one heap at a time.

use moore_rules::{Entry, Heap, Measure, Meter, Order, Play};

use super::{
    reader::{LOSS, Reader, WIN},
    subject::{Subject, Test},
    walk::{Findings, Walk, Wanted},
};
use crate::{
    ProofError, Reason,
    automata::{Excess, ListNumbering},
};

/// The largest amount that an entry may name.
const MAX_AMOUNT: usize = 1 << 14;

/// The state of a word in which a heap is negative.
const NEGATIVE: u32 = u32::MAX;

/// The number of states that were built, and a position at which the test fails, if there is one.
pub(super) fn examine(
    subject: &Subject<'_>,
    patterns: &[Vec<Entry>],
    test: Test,
    wanted: Wanted,
    meter: &Meter<'_>,
) -> Result<Findings, ProofError> {
    let reader = subject.reader;
    let mut mover = Mover { reader, patterns, meter, built: 0 };
    // Where a value other than 0 is due, the test of closure fails.
    let due = match test {
        Test::Consistency => mover.due_values(subject)?,
        Test::Closure => {
            let leaving = mover.with_a_move_to(|value| subject.is_outside(value))?;
            reader.combined(&leaving, |own, leaves| own + u32::from(leaves == LOSS), meter)?
        }
    };
    let _held = meter.lease(due.bytes())?;
    let step = |pair: &[u32], digit, next: &mut Vec<u32>| {
        next.extend([reader.after(pair[0], digit), due.after(pair[1], digit)]);
    };
    let fault = |pair: &[u32]| {
        let (own, due) = (reader.value_at(pair[0]), due.value_at(pair[1]));
        let fails = own != due || test == Test::Closure && own != 0;
        (reader.is_between_columns(pair[0]) && !subject.is_outside(own) && fails).then_some(due)
    };
    let walk = Walk { order: Order::Labelled, heaps: reader.heaps(), start: &[0; 2], step, fault };
    let findings = walk.search(wanted, meter)?;
    Ok(Findings { states: findings.states + mover.built as u64, ..findings })
}

struct Mover<'a> {
    reader: &'a Reader,
    patterns: &'a [Vec<Entry>],
    meter: &'a Meter<'a>,
    /// The states of all readers that it has made.
    built: usize,
}

impl Mover<'_> {
    /// At each position, the least value that no option is claimed to have. For outcomes it is at most 1.
    fn due_values(&mut self, subject: &Subject<'_>) -> Result<Reader, ProofError> {
        let mut due = self.reader.mapped(|_| 0, self.meter)?;
        let most = if subject.measure == Measure::Outcome { WIN } else { u32::MAX };
        for value in 0..most {
            let is_reached =
                |&state: &u32| due.is_between_columns(state) && due.value_at(state) == value;
            if !(0..).take(due.states().len()).any(|state| is_reached(&state)) {
                break;
            }
            let _held = self.meter.lease(due.bytes())?;
            let reaching = self.with_a_move_to(|own| own == value)?;
            let raised = |due, reaches| due + u32::from(due == value && reaches == LOSS);
            due = due.combined(&reaching, raised, self.meter)?;
        }
        if subject.game.play() == Play::Normal {
            return Ok(due);
        }
        let (movable, at_the_end) = (self.with_a_move_to(|_| true)?, subject.value_at_the_end());
        Ok(due.combined(
            &movable,
            |due, moves| if moves == LOSS { due } else { at_the_end },
            self.meter,
        )?)
    }

    /// The positions that have an option whose claimed value is a target.
    fn with_a_move_to(&mut self, is_target: impl Fn(u32) -> bool) -> Result<Reader, ProofError> {
        let meter = self.meter;
        let targets = self.reader.mapped(|value| u32::from(!is_target(value)), meter)?;
        let mut gathered = targets.emptied();
        for pattern in self.patterns {
            let heaps: Vec<usize> =
                (0..pattern.len()).filter(|&heap| *pattern[heap].end() > 0).collect();
            // What reaches a target by the pattern's amounts from the heaps so far, even if all are 0.
            let mut so_far = targets.clone();
            for (done, &heap) in (1..).zip(&heaps) {
                let _held = meter.lease(targets.bytes() + gathered.bytes() + so_far.bytes())?;
                let lowered = lowered(&so_far, heap, &pattern[heap], meter)?;
                if heaps[done..].iter().all(|&later| pattern[later].contains(&0)) {
                    gathered = gathered.union(&lowered, meter)?;
                }
                self.built += lowered.states().len() + gathered.states().len();
                let may_pass = pattern[heap].contains(&0) && done < heaps.len();
                so_far = if may_pass { so_far.union(&lowered, meter)? } else { lowered };
            }
        }
        Ok(gathered)
    }
}

/// The positions that reach `set` by taking from `heap` an amount of `entry` other than 0.
fn lowered(
    set: &Reader,
    heap: usize,
    entry: &Entry,
    meter: &Meter<'_>,
) -> Result<Reader, ProofError> {
    let small = |amount: Heap| {
        usize::try_from(amount)
            .ok()
            .filter(|&it| it <= MAX_AMOUNT)
            .ok_or(Reason::TooManyOffsets(MAX_AMOUNT))
    };
    let least = small(*entry.start())?.max(1);
    Ok(match *entry.end() {
        Heap::MAX if least == 1 => set.above_along(heap, meter)?,
        Heap::MAX => above_by(&set.above_along(heap, meter)?, heap, [least - 1; 2], meter)?,
        most => above_by(set, heap, [least, small(most)?], meter)?,
    })
}

/// The same for the amounts from `least` to `most`. A state is the list of the set's states on the word
/// whose heap is less by 0, 1, ... `most`, which follows from the list before as it does with a cap.
fn above_by(
    set: &Reader,
    heap: usize,
    [least, most]: [usize; 2],
    meter: &Meter<'_>,
) -> Result<Reader, Excess> {
    let mut start = vec![NEGATIVE; most + 1];
    start[0] = 0;
    let mut lists = ListNumbering::new(usize::MAX, meter);
    lists.number(&start)?;
    let table = lists.explore(2, |list, digit, next| {
        let is_along = set.heap_at(list[0]) == heap;
        next.extend((0..=most).map(|less| {
            let (before, digit) =
                if is_along { ((less + 1 - digit) / 2, (less + digit) % 2) } else { (less, digit) };
            if list[before] == NEGATIVE { NEGATIVE } else { set.after(list[before], digit) }
        }));
        Ok(())
    })?;
    let value = |state| {
        let states = lists.list(state)[least..].iter().filter(|&&state| state != NEGATIVE);
        states.map(|&state| set.value_at(state)).min().unwrap_or(WIN)
    };
    Reader::smallest(set.heaps(), &table, value, meter)
}
