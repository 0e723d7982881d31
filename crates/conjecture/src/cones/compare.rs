//! Finds every position at which some cases differ from the losses, at any size.
//!
//! It reads the columns with the game's automaton, and keeps beside its state the value so far of
//! each subject that can still matter. A value that has run away from every cut never comes back,
//! and a case that has failed stays so. Hence the states are finitely many.

use std::{collections::BTreeMap, rc::Rc};

use moore_rules::{Meter, Stop};

use super::{
    atom::{Atom, Case, Subject, Test},
    graph::Graph,
    lattice::dot,
    vocabulary::Vocabulary,
};

/// A set of cases. The first bit is for the conditions within which they are compared.
type Cases = [u64; WORDS];
const WORDS: usize = 8;
pub(super) const MAX_CASES: usize = 64 * WORDS - 1;

/// Follows one subject.
struct Tracker {
    /// What each letter adds to twice the value.
    steps: Vec<i64>,
    lowest: i64,
    /// For each value from `lowest` on.
    rows: Vec<Row>,
}

/// What a value of a subject means for the cases.
struct Row {
    /// Those whose atoms on the subject hold now.
    holding: Cases,
    /// Those for which they hold after some longer word, and those for which they fail after some.
    hopeful: Cases,
    doubtful: Cases,
    /// A value with the same future.
    kept: i64,
}

/// The automaton whose marked edges end the positions that meet all of `within`, and are losses of
/// `losses` or meet one of `cases`, but not both.
pub(super) fn differences(
    losses: &Graph,
    within: &[Atom],
    cases: &[&Case],
    vocabulary: &Vocabulary,
    meter: &Meter<'_>,
) -> Result<Graph, Stop> {
    assert!(cases.len() <= MAX_CASES);
    let mut tests: BTreeMap<usize, Vec<(usize, Test)>> = BTreeMap::new();
    for (bit, case) in [within].into_iter().chain(cases.iter().map(|case| &case[..])).enumerate() {
        for atom in case.iter().flat_map(|atom| atom.as_bounds()) {
            tests.entry(atom.subject).or_default().push((bit, atom.test));
        }
    }
    let tracker =
        |(&subject, tests): (_, &Vec<_>)| Tracker::new(vocabulary.subject(subject), tests, losses);
    let trackers: Vec<Tracker> = tests.iter().map(tracker).collect();
    let bytes =
        |tracker: &Tracker| size_of_val(&tracker.rows[..]) + size_of_val(&tracker.steps[..]);
    let _held = meter.lease(trackers.iter().map(bytes).sum())?;

    // A state is the game's, the cases that have not failed, and then a word for each tracker that
    // matters to one of those: its number, and its value.
    let words = cases.len() / 64 + 1;
    let packed = |tracker: usize, value: i64| (value << 32).cast_unsigned() | tracker as u64;
    let mut start = vec![0; 1 + words];
    (0..=cases.len()).for_each(|bit| start[1 + bit / 64] |= 1 << (bit % 64));
    start.extend((0..trackers.len()).map(|tracker| packed(tracker, 0)));

    let mut rows: Vec<(usize, &Row)> = Vec::new();
    Graph::explore(Rc::clone(&losses.steps), &start, 1 + words, meter, |state, letter, next| {
        let (own, is_loss) = losses.after(usize::try_from(state[0]).ok()?, letter)?;
        let mut hopeful = [0; WORDS];
        hopeful[..words].copy_from_slice(&state[1..=words]);
        let mut holding = hopeful;
        rows.clear();
        for &word in &state[1 + words..] {
            let number = (word & 0xffff_ffff) as usize;
            let row = trackers[number].row(word.cast_signed() >> 32, letter);
            for at in 0..words {
                holding[at] &= row.holding[at];
                hopeful[at] &= row.hopeful[at];
            }
            rows.push((number, row));
        }
        let is_within = holding[0] & 1 == 1;
        holding[0] &= !1;
        let differs = is_within && is_loss != (holding != [0; WORDS]);
        if hopeful[0] & 1 == 0 {
            next.resize(1 + words, 0);
            return differs.then_some(true);
        }
        next.push(own as u64);
        next.extend(&hopeful[..words]);
        let matters = |row: &Row| (0..words).any(|at| row.doubtful[at] & hopeful[at] != 0);
        next.extend(
            rows.iter()
                .filter(|(_, row)| matters(row))
                .map(|&(number, row)| packed(number, row.kept)),
        );
        Some(differs)
    })
}

impl Tracker {
    /// Each of `tests` is a bound or a congruence, with the bit of its case.
    fn new(subject: &Subject, tests: &[(usize, Test)], losses: &Graph) -> Self {
        let steps = losses.steps.iter().map(|step| dot(&subject.form, step));
        let Some(modulus) = subject.modulus.map(i64::from) else {
            return Self::of_form(steps.collect(), tests);
        };
        // Only twice the value matters to the future.
        let period = if modulus % 2 == 0 { modulus / 2 } else { modulus };
        let row = |value: i64| {
            Row::new(value % period, tests, |test| {
                (test.passes(subject.reduced(value)), true, true)
            })
        };
        let steps = steps.map(|step| step.rem_euclid(modulus)).collect();
        Self { steps, lowest: 0, rows: (0..3 * modulus).map(row).collect() }
    }

    fn of_form(steps: Vec<i64>, tests: &[(usize, Test)]) -> Self {
        let fall = -steps.iter().copied().min().unwrap_or(0);
        let rise = steps.iter().copied().max().unwrap_or(0);
        // A bound asks whether the value is at least its cut, or whether it is not.
        let cut = |test: Test| {
            let (sign, least) = test.as_bound().expect("equations have been split");
            if sign > 0 { (i64::from(least), true) } else { (1 - i64::from(least), false) }
        };
        let stays_above = |value: i64, cut: i64| value >= fall && 2 * value - fall >= cut;
        let stays_below = |value: i64, cut: i64| value <= -rise && 2 * value + rise < cut;
        let cuts = || tests.iter().map(|&(_, test)| cut(test).0);
        let top = (0..).find(|&value| cuts().all(|cut| stays_above(value, cut))).unwrap_or(0);
        let depth =
            (0..).find(|&depth: &i64| cuts().all(|cut| stays_below(-depth, cut))).unwrap_or(0);
        let row = |value: i64| {
            Row::new(value.clamp(-depth, top), tests, |test| {
                let (may_be_above, may_be_below) =
                    (!stays_below(value, cut(test).0), !stays_above(value, cut(test).0));
                match cut(test) {
                    (cut, true) => (value >= cut, may_be_above, may_be_below),
                    (cut, false) => (value < cut, may_be_below, may_be_above),
                }
            })
        };
        let lowest = -2 * depth - fall;
        Self { steps, lowest, rows: (lowest..=2 * top + rise).map(row).collect() }
    }

    #[inline]
    fn row(&self, value: i64, letter: usize) -> &Row {
        let index = usize::try_from(2 * value + self.steps[letter] - self.lowest);
        &self.rows[index.expect("kept values are within the rows")]
    }
}

impl Row {
    /// `fate` says whether a test passes now, whether it may later, and whether it may fail later.
    fn new(kept: i64, tests: &[(usize, Test)], fate: impl Fn(Test) -> (bool, bool, bool)) -> Self {
        let mut row =
            Self { holding: [!0; WORDS], hopeful: [!0; WORDS], doubtful: [0; WORDS], kept };
        for &(bit, test) in tests {
            let (passes, may_pass, may_fail) = fate(test);
            let (word, bit) = (bit / 64, bit % 64);
            row.holding[word] &= !(u64::from(!passes) << bit);
            row.hopeful[word] &= !(u64::from(!may_pass) << bit);
            row.doubtful[word] |= u64::from(may_fail) << bit;
        }
        row
    }
}
