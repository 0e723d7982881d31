//! The automaton that reads a position, and accepts if the rule calls one of its options a loss.
//!
//! It runs a [`Mover`], and the rule on what that writes. The rule must be told its guards' values
//! at the option. So a run guesses how far the move shifts each, and checks that as it goes.

use moore_rules::{Family, Meter, Outcome};

use super::{
    mover::Mover,
    rule::Automaton,
    word::{HEAP, LETTERS, Letter, RISE},
};
use crate::{
    Guard, ProofError, Reason,
    automata::{Excess, Numbering, Predecessors},
};

const MAX_STATES: usize = 2_000_000;
const MAX_FIRST_STATES: usize = 20_000_000;

/// What a state takes beside its number: its lists, and those of its transitions both ways.
const BYTES_PER_STATE: usize = 512;

/// All that decides in which states the rule and the options start.
pub(super) struct Origin {
    /// The least number of heaps with this origin.
    pub heaps: usize,
    /// For each of [`Options::guards`], its class and a value in that.
    pub classes: Vec<usize>,
    pub values: Vec<i128>,
    /// The first states.
    pub starts: Vec<usize>,
}

/// A transition.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub to: usize,
    /// The index in [`Options::words`] of what the mover writes.
    pub writes: usize,
}

/// No transition or origin leads to a state from which nothing is accepted.
pub(super) struct Options {
    /// The rule's guards, with a cut at every value from which a move can cross one of their own.
    pub guards: Vec<Guard>,
    /// The number of heaps changes slowest.
    pub origins: Vec<Origin>,
    pub edges: Vec<[Vec<Edge>; 2]>,
    /// For a state that accepts, the index of what is left to write.
    pub endings: Vec<Option<usize>>,
    pub words: Vec<Vec<Letter>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Run {
    mover: Mover,
    reader: Reader,
}

/// The rule, as it reads an option.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reader {
    state: usize,
    /// For each guard, the part of the guessed shift that is not yet accounted for.
    balances: Vec<i128>,
    /// The heaps of the position and of the option so far, up to the number that the guards read.
    heaps_read: usize,
    heaps_written: usize,
}

impl Reader {
    /// The state after the mover has read `read` and written `written`, unless it can never accept.
    fn after(&self, read: &[Letter], written: &[Letter], rule: &Automaton) -> Option<Self> {
        let guarded_gaps = rule.setting.guarded_gaps();
        let mut next = self.clone();
        for (letters, heaps, sign) in
            [(read, &mut next.heaps_read, -1), (written, &mut next.heaps_written, 1)]
        {
            for &letter in letters {
                if *heaps == guarded_gaps {
                    break;
                }
                if letter == HEAP {
                    *heaps += 1;
                    continue;
                }
                for (balance, guard) in next.balances.iter_mut().zip(&rule.setting.guards) {
                    *balance += sign * guard.coefficients[*heaps];
                }
            }
        }
        next.state = written.iter().fold(self.state, |state, &letter| rule.next(state, letter));
        let is_settled = next.heaps_read.min(next.heaps_written) == guarded_gaps;
        (rule.may_lose(next.state) && (!is_settled || next.is_balanced())).then_some(next)
    }

    fn is_balanced(&self) -> bool {
        self.balances.iter().all(|&balance| balance == 0)
    }
}

impl Options {
    pub(super) fn new(
        family: &Family,
        rule: &Automaton,
        meter: &Meter<'_>,
    ) -> Result<Self, ProofError> {
        let (mover, cap) = Mover::of(family)?;
        let guards = widened_guards(family, rule)?;
        let mut runs = Numbering::new(MAX_STATES, meter);
        let origins = origins(family, rule, &guards, meter, |reader| {
            runs.number(Run { mover: mover.clone(), reader })
        })?;
        let mut words =
            Numbering::new(usize::MAX, meter).counting(|word: &Vec<Letter>| size_of_val(&word[..]));
        let mut edges = Vec::new();
        let mut endings = Vec::new();
        while let Some(Run { mover, reader }) = runs.items().get(edges.len()).cloned() {
            let mut row = [Vec::new(), Vec::new()];
            for letter in LETTERS {
                for (mover, written) in mover.steps(letter, cap) {
                    meter.spend(8 + written.len())?;
                    let Some(reader) = reader.after(&[letter], &written, rule) else { continue };
                    let to = runs.number(Run { mover, reader })?;
                    row[letter].push(Edge { to, writes: words.number(written)? });
                }
            }
            let edge_bytes = 4 * size_of::<Edge>() * (row[RISE].len() + row[HEAP].len());
            meter.keep(BYTES_PER_STATE + edge_bytes)?;
            edges.push(row);
            let ends_in_loss = |written: &Vec<Letter>| {
                reader.after(&[], written, rule).is_some_and(|last| {
                    last.is_balanced() && rule.outcome(last.state) == Some(Outcome::Loss)
                })
            };
            let ending = mover.ending().filter(ends_in_loss);
            endings.push(ending.map(|written| words.number(written)).transpose()?);
        }
        drop(runs);
        let words = words.into_items();
        meter.keep(
            words.iter().map(|word| 2 * (size_of_val(word) + size_of_val(&word[..]))).sum(),
        )?;
        Ok(Self { guards, origins, edges, endings, words }.trimmed())
    }

    /// The origins of the positions with so many heaps.
    pub(super) fn origins_for(&self, heaps: usize, rule: &Automaton) -> std::ops::Range<usize> {
        let counts = rule.setting.more_heaps;
        let each = self.origins.len() / counts.len();
        let first = each * counts.fold(heaps - self.origins[0].heaps);
        first..first + each
    }

    /// The origin of the positions with so many heaps, at which the guards have these values.
    pub(super) fn origin(&self, heaps: usize, values: &[i128], rule: &Automaton) -> &Origin {
        let classes = self.guards.iter().zip(values).map(|(guard, &value)| guard.class_of(value));
        self.origins[self.origins_for(heaps, rule)]
            .iter()
            .find(|origin| origin.classes.iter().copied().eq(classes.clone()))
            .expect("there is one for all classes")
    }

    fn trimmed(mut self) -> Self {
        let transitions = self.edges.iter().enumerate();
        let transitions = transitions
            .flat_map(|(from, row)| row.iter().flatten().map(move |edge| (from, edge.to)));
        let is_live = Predecessors::new(self.edges.len(), transitions)
            .reaching(|state| self.endings[state].is_some());
        self.edges.iter_mut().flatten().for_each(|edges| edges.retain(|edge| is_live[edge.to]));
        self.origins.iter_mut().for_each(|origin| origin.starts.retain(|&start| is_live[start]));
        self
    }
}

fn widened_guards(family: &Family, rule: &Automaton) -> Result<Vec<Guard>, Reason> {
    let widen = |guard: &Guard| {
        guard.widened_cut_count(family.cap()).ok_or(Reason::CoefficientsTooLarge)?;
        let cuts = guard.widened_cuts(family.cap()).flatten().collect();
        Ok(Guard { coefficients: guard.coefficients.clone(), cuts })
    };
    rule.setting.guards.iter().map(widen).collect()
}

/// Every origin, with its first states as `number` numbers them.
fn origins(
    family: &Family,
    rule: &Automaton,
    guards: &[Guard],
    meter: &Meter<'_>,
    mut number: impl FnMut(Reader) -> Result<usize, Excess>,
) -> Result<Vec<Origin>, ProofError> {
    let margins = guards.iter().map(|guard| guard.margin(family.cap()));
    let shifts: Vec<Vec<i128>> = margins.map(|margin| (-margin..=margin).collect()).collect();
    let classes: Vec<Vec<usize>> =
        guards.iter().map(|guard| (0..=guard.cuts.len()).collect()).collect();
    let sizes = shifts.iter().map(Vec::len).chain(classes.iter().map(Vec::len));
    let first_states = sizes.fold(rule.setting.more_heaps.len(), usize::saturating_mul);
    if first_states > MAX_FIRST_STATES {
        return Err(Reason::AutomatonTooLarge.into());
    }
    let shifts = combinations(&shifts);
    let origin_bytes = 2 * size_of::<Origin>() + 3 * guards.len() * size_of::<i128>();
    meter.keep(first_states * size_of::<usize>() + first_states / shifts.len() * origin_bytes)?;
    let mut origins = Vec::new();
    for heaps in (family.least_heaps()..).take(rule.setting.more_heaps.len()) {
        for classes in combinations(&classes) {
            meter.spend(12 * shifts.len())?;
            let values: Vec<i128> =
                guards.iter().zip(&classes).map(|(guard, &class)| guard.member_of(class)).collect();
            let start = |shift: &Vec<i128>| {
                let shifted: Vec<i128> = values.iter().zip(shift).map(|(a, b)| a - b).collect();
                let state = rule.start(heaps, &shifted);
                number(Reader { state, balances: shift.clone(), heaps_read: 0, heaps_written: 0 })
            };
            let starts = shifts.iter().map(start).collect::<Result<_, _>>()?;
            origins.push(Origin { heaps, classes, values, starts });
        }
    }
    Ok(origins)
}

/// Every way to take one member from each list.
fn combinations<T: Copy>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![Vec::new()], |shorter, list| {
        let longer = |start: &Vec<T>| -> Vec<Vec<T>> {
            list.iter().map(|&last| [&start[..], &[last]].concat()).collect()
        };
        shorter.iter().flat_map(longer).collect()
    })
}
