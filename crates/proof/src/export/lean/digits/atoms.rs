//! The automaton of each atom of a rule, with the hints by which `Forms.lean` checks it.

use moore_rules::Meter;

use super::{
    automaton::{Automaton, reachable},
    rule::{Atom, Form},
};
use crate::{
    automata::Letter,
    export::lean::{
        error::{LeanError, Result},
        text::{BY_KERNEL, integer, list},
    },
};

/// The most states of a comparison. The kernel checks them one at a time.
const MAX_INTERVALS: usize = 2000;

/// The most heaps of a rule on columns. The kernel tries every column.
const MAX_COLUMN: usize = 12;

/// The automaton, and the proof that it reads the atom.
pub(super) fn read(atom: &Atom, heaps: usize, meter: &Meter<'_>) -> Result<(Automaton, String)> {
    Ok(match atom {
        Atom::Natural(form) => {
            let (automaton, intervals) = Sign::new(form, heaps).automaton(meter)?;
            (automaton, format!("reads_natural {intervals} {BY_KERNEL}"))
        }
        Atom::Multiple(modulus, form) => {
            (residues(*modulus, form, heaps), format!("reads_multiple {BY_KERNEL}"))
        }
        Atom::Balanced(modulus) => {
            (balanced(*modulus, heaps, meter)?, format!("reads_balanced {BY_KERNEL}"))
        }
    })
}

/// The sum so far, after a digit of `heap`. It doubles as a column begins.
fn push(form: &Form, heaps: usize, heap: usize, digit: Letter, sum: i128) -> i128 {
    (if heap + 1 == heaps { 2 * sum } else { sum }) + form.coefficient(heap) * digit as i128
}

/// The state is one more than the residue of the sum so far.
fn residues(modulus: u32, form: &Form, heaps: usize) -> Automaton {
    let modulus = i128::from(modulus);
    let mut automaton = Automaton { start: 1, ..Automaton::nothing(heaps) };
    for sum in 0..modulus {
        for (heap, layer) in automaton.next.iter_mut().enumerate() {
            let residue = |digit| {
                let residue = push(form, heaps, heap, digit, sum).rem_euclid(modulus);
                u32::try_from(residue).expect("it is below the modulus")
            };
            layer.push([residue(0) + 1, residue(1) + 1]);
        }
        automaton.accepting.push((form.constant + sum) % modulus == 0);
    }
    automaton
}

/// The state is the number of ones in the column so far, unless an earlier column has failed.
fn balanced(modulus: u32, heaps: usize, meter: &Meter<'_>) -> Result<Automaton> {
    if heaps > MAX_COLUMN {
        return Err(LeanError::TooLarge { what: "heaps in a column", most: MAX_COLUMN });
    }
    let step = |heap, ones: &Option<u32>, digit| {
        ones.map(|ones| (ones + u32::from(digit == 1)) % modulus)
            .filter(|&ones| heap > 0 || ones == 0)
    };
    Automaton::explore(heaps, Some(0), step, Option::is_some, meter)
}

/// The sums from the first to the second. `i128::MIN` and `i128::MAX` stand for no end.
type Interval = (i128, i128);

/// Reads whether a form is at least 0. Far from 0 no later digit can change that.
struct Sign<'a> {
    form: &'a Form,
    heaps: usize,
    /// For the heap that is read next, the sums that end below 0 whatever follows, and those that do not.
    settled: Vec<[Interval; 2]>,
}

impl<'a> Sign<'a> {
    fn new(form: &'a Form, heaps: usize) -> Self {
        let most = |sign: i128, unread: usize| -> i128 {
            (0..unread).map(|heap| (sign * form.coefficient(heap)).max(0)).sum()
        };
        let low = most(1, heaps).max(form.constant + 1);
        let high = most(-1, heaps).max(-form.constant);
        let settled = |heap: usize| {
            let unread = (heap + 1) % heaps;
            [(i128::MIN, -low - most(1, unread)), (high + most(-1, unread), i128::MAX)]
        };
        Self { form, heaps, settled: (0..heaps).map(settled).collect() }
    }

    fn interval(&self, heap: usize, sum: i128) -> Interval {
        let mut settled = self.settled[heap].into_iter();
        settled.find(|&(low, high)| (low..=high).contains(&sum)).unwrap_or((sum, sum))
    }

    /// The smallest automaton, and the sums that lead to each of its states as a term.
    fn automaton(&self, meter: &Meter<'_>) -> Result<(Automaton, String)> {
        let heaps = self.heaps;
        let step = |heap: usize, &(low, high): &Interval, digit| {
            let sum = if low == i128::MIN { high } else { low };
            self.interval((heap + heaps - 1) % heaps, push(self.form, heaps, heap, digit, sum))
        };
        let (table, sums) = reachable(heaps, self.interval(heaps - 1, 0), step, meter)?;
        let accepts = |state: usize| sums[state].1.0 >= -self.form.constant;
        let automaton = Automaton::smallest(heaps, &table, accepts, meter)?;
        if automaton.next.iter().map(Vec::len).sum::<usize>() > MAX_INTERVALS {
            return Err(LeanError::TooLarge {
                what: "states for a comparison",
                most: MAX_INTERVALS,
            });
        }
        let mut hulls = Vec::new();
        for (layer, [dead, _]) in automaton.next.iter().zip(&self.settled) {
            let live = std::iter::repeat_n((i128::MAX, i128::MIN), layer.len() - 1);
            hulls.push([*dead].into_iter().chain(live).collect::<Vec<Interval>>());
        }
        let states = automaton.beside(&table, |state| sums[state].0);
        for (&(heap, (low, high)), state) in sums.iter().zip(states) {
            let hull = &mut hulls[heap][state as usize];
            *hull = (hull.0.min(low), hull.1.max(high));
        }
        // Lean's first layer lies between columns, and reads the last heap.
        hulls.rotate_right(1);
        let end = |end| match end {
            i128::MIN | i128::MAX => "none".to_owned(),
            _ => format!("some {}", integer(end)),
        };
        let text = |&(low, high): &Interval| format!("⟨{}, {}⟩", end(low), end(high));
        Ok((automaton, list(hulls.iter().map(|layer| list(layer.iter().map(text))))))
    }
}
