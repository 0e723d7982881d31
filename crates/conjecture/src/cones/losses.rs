//! The losses of a game, as an automaton on columns in which the idle gaps are 0.

use std::iter::successors;

use fastrand::Rng;
use foldhash::HashSet;
use moore_proof::HeapAutomaton;
use moore_rules::{Heap, Meter, Stop};

use super::{
    graph::{Graph, LONG},
    lattice::Vector,
};

/// An automaton on columns has a letter for each set of heaps.
pub(super) const MAX_HEAPS: usize = 12;

/// The lengths of the words that are drawn. Short ones show what happens near the origin.
pub(super) const LENGTHS: [usize; 6] = [2, 3, 4, 5, 7, LONG];

/// How many positions are tried before a gap is checked in full.
const IDLE_TRIALS: usize = 2000;

pub(super) struct Losses {
    /// Its marked edges end the losses. Heaps that do not ascend lead nowhere.
    pub graph: Graph,
    pub heaps: usize,
    /// The gaps that matter, ascending. Bit `i` of a letter is the digit of the heap `active[i]`.
    pub active: Vec<usize>,
}

impl Losses {
    pub(super) fn of(automaton: &HeapAutomaton, meter: &Meter<'_>) -> Result<Self, Stop> {
        let idle = Self::idle_gaps_of(automaton, meter)?;
        let active = (0..automaton.heaps()).filter(|gap| !idle.contains(gap)).collect();
        let losses = Self::on_gaps(automaton, active, meter)?;
        meter.keep(losses.graph.bytes())?;
        Ok(losses)
    }

    /// All the gaps on which the outcome never depends.
    pub(super) fn idle_gaps_of(
        automaton: &HeapAutomaton,
        meter: &Meter<'_>,
    ) -> Result<Vec<usize>, Stop> {
        let heaps = automaton.heaps();
        let mut unseen: Vec<usize> = (0..heaps).collect();
        let mut rng = Rng::with_seed(0);
        for trial in 0..IDLE_TRIALS {
            meter.spend(unseen.len())?;
            // Some gaps matter only near a face, and others only where their neighbours are wide.
            let mut position: Vec<Heap> = (0..heaps).map(|_| rng.u64(..2 << (trial % 5))).collect();
            (1..heaps).for_each(|heap| position[heap] += position[heap - 1]);
            let value = automaton.value(&position);
            unseen.retain(|&gap| {
                let mut wider = position.clone();
                wider[gap..].iter_mut().for_each(|heap| *heap += 1);
                automaton.value(&wider) == value
            });
            if unseen.is_empty() {
                return Ok(unseen);
            }
        }
        let whole = Self::on_gaps(automaton, (0..heaps).collect(), meter)?;
        let _held = meter.lease(whole.graph.bytes())?;
        let mut idle = Vec::new();
        for gap in unseen {
            if !whole.depends_on(gap, meter)? {
                idle.push(gap);
            }
        }
        Ok(idle)
    }

    /// Whether one more in `gap` changes the outcome of any position at all. Every gap must be active.
    ///
    /// It reads both positions at once. A heap that is one larger has the same digits at first, then a
    /// 1 for a 0, and from there on a 0 for each 1. A state has the set of the heaps past that turn.
    fn depends_on(&self, gap: usize, meter: &Meter<'_>) -> Result<bool, Stop> {
        let raised = (1 << self.heaps) - (1 << gap);
        let mut open = vec![(0, 0, 0)];
        let mut seen: HashSet<(usize, usize, usize)> = open.iter().copied().collect();
        while let Some((lower, upper, turned)) = open.pop() {
            meter.room_for(seen.len() * 128)?;
            for letter in (0..self.graph.letters()).filter(|letter| letter & turned == turned) {
                let Some((lower, is_loss)) = self.graph.after(lower, letter) else { continue };
                let free = raised & !letter;
                for turning in successors(Some(free), |&set| Some(set.checked_sub(1)? & free)) {
                    meter.spend(1)?;
                    let other = self.graph.after(upper, letter ^ turned | turning);
                    let Some((upper, is_other_a_loss)) = other else { continue };
                    if turned | turning == raised && is_loss != is_other_a_loss {
                        return Ok(true);
                    }
                    let next = (lower, upper, turned | turning);
                    // Nearly all have been seen, and to look costs less than to insert.
                    if !seen.contains(&next) {
                        seen.insert(next);
                        open.push(next);
                    }
                }
            }
        }
        Ok(false)
    }

    fn on_gaps(
        automaton: &HeapAutomaton,
        active: Vec<usize>,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        let (heaps, states) = (automaton.heaps(), automaton.states());
        let column = |letter: usize| -> Vec<bool> {
            let below = |heap| active.iter().rposition(|&gap| gap <= heap);
            (0..heaps).map(|heap| below(heap).is_some_and(|bit| letter >> bit & 1 == 1)).collect()
        };
        let columns: Vec<Vec<bool>> = (0..1 << active.len()).map(column).collect();
        let step = |column: &Vec<bool>| -> Vector {
            let lower = [false].iter().chain(column);
            column
                .iter()
                .zip(lower)
                .map(|(&own, &lower)| i64::from(own) - i64::from(lower))
                .collect()
        };
        let steps: Vec<Vector> = columns.iter().map(step).collect();

        // A state is the two states that follow one between columns, and the set of the gaps that are 0.
        let [zero, one] = states[0].next;
        let start = [zero, one, (1 << heaps) - 1];
        let graph =
            Graph::explore(steps.clone().into(), &start, 1, meter, |state, letter, next| {
                let mut empty = state[2];
                for gap in (0..heaps).filter(|gap| state[2] >> gap & 1 == 1) {
                    empty ^= u32::try_from(steps[letter][gap]).ok()? << gap;
                }
                let (&last, lower) = columns[letter].split_last()?;
                let read = |at: u32, &digit: &bool| states[at as usize].next[usize::from(digit)];
                let end = states[lower.iter().rev().fold(state[usize::from(last)], read) as usize];
                next.extend([end.next[0], end.next[1], empty]);
                Some(end.value == 0)
            })?;
        Ok(Self { graph, heaps, active })
    }

    pub(super) fn idle_gaps(&self) -> Vec<usize> {
        (0..self.heaps).filter(|gap| !self.active.contains(gap)).collect()
    }

    /// It ignores the idle gaps. With a negative gap there is no position, and so no loss.
    pub(super) fn is_loss(&self, gaps: &[i64]) -> bool {
        let mut heaps = [0; MAX_HEAPS];
        let mut top = 0;
        for (heap, &gap) in heaps.iter_mut().zip(&self.active) {
            let Ok(gap) = u64::try_from(gaps[gap]) else { return false };
            top += gap;
            *heap = top;
        }
        let heaps = &heaps[..self.active.len()];
        let mut end = (0, false);
        for column in (0..=(top | 1).ilog2()).rev() {
            let digit = |heap: &u64| usize::from(heap >> column & 1 == 1);
            let letter = heaps.iter().rev().fold(0, |letter, heap| 2 * letter + digit(heap));
            end = self.graph.after(end.0, letter).expect("the heaps ascend");
        }
        end.1
    }

    /// For each of [`LENGTHS`], up to `count` losses and as many wins.
    pub(super) fn draw(
        &self,
        count: usize,
        rng: &mut Rng,
        meter: &Meter<'_>,
    ) -> Result<Vec<Vec<Vector>>, Stop> {
        let mut drawn = self.graph.draw(&self.graph.edges(true), &LENGTHS, count, rng, meter)?;
        let wins = self.graph.draw(&self.graph.edges(false), &LENGTHS, count, rng, meter)?;
        drawn.iter_mut().zip(wins).for_each(|(losses, wins)| losses.extend(wins));
        Ok(drawn)
    }
}
