//! Automata that read a whole column of digits in a step, and positions drawn from them.
//!
//! The answer is on the step and not on the state. So the states need not remember the last column,
//! and are far fewer.

use std::{hash::Hash, rc::Rc};

use fastrand::Rng;
use foldhash::{HashMap, HashMapExt};
use moore_rules::{Meter, Stop};

use super::lattice::Vector;

/// Where a step leads if nothing is claimed beyond it.
const NOWHERE: u32 = u32::MAX;

/// The columns of a long word. Its forms are then small, or far from 0.
pub(super) const LONG: usize = 28;

/// A state times the number of letters, plus a letter.
pub(super) type Edge = usize;

/// State 0 is the start.
pub(super) struct Graph {
    /// A letter turns the gaps `g` into `2 * g + step`.
    pub steps: Rc<[Vector]>,
    next: Vec<u32>,
    marked: Vec<bool>,
}

impl Graph {
    /// Finds all states from `start`. For a state and a letter, `step` writes the next state and says
    /// if the edge is marked, or gives `None` if it leads nowhere. A step costs so much `work`.
    pub(super) fn explore<T: Copy + Eq + Hash>(
        steps: Rc<[Vector]>,
        start: &[T],
        work: usize,
        meter: &Meter<'_>,
        mut step: impl FnMut(&[T], usize, &mut Vec<T>) -> Option<bool>,
    ) -> Result<Self, Stop> {
        let mut graph = Self { steps, next: Vec::new(), marked: Vec::new() };
        let mut states: Vec<Rc<[T]>> = vec![start.into()];
        let mut numbers = HashMap::new();
        numbers.insert(Rc::clone(&states[0]), 0);
        let (mut after, mut bytes) = (Vec::new(), 0);
        while let Some(state) = states.get(graph.states()).cloned() {
            // Lists may be twice as long as they need be, and are copied as they grow.
            bytes += size_of_val(&*state) + 160 + 3 * 5 * graph.letters();
            meter
                .room_for(bytes + (states.len() - graph.states()) * (size_of_val(&*state) + 160))?;
            meter.spend(work * graph.letters())?;
            for letter in 0..graph.letters() {
                after.clear();
                let answer = step(&state, letter, &mut after);
                graph.marked.push(answer == Some(true));
                graph.next.push(match (answer, numbers.get(&after[..])) {
                    (None, _) => NOWHERE,
                    (_, Some(&number)) => number,
                    (_, None) => {
                        let number = u32::try_from(states.len()).map_err(|_| Stop::Steps)?;
                        states.push(after[..].into());
                        numbers.insert(Rc::clone(&states[number as usize]), number);
                        number
                    }
                });
            }
        }
        Ok(graph)
    }

    #[inline]
    pub(super) fn letters(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn states(&self) -> usize {
        self.next.len() / self.letters()
    }

    pub(super) fn bytes(&self) -> usize {
        self.next.capacity() * size_of::<u32>() + self.marked.capacity()
    }

    /// The next state, and whether the edge is marked.
    #[inline]
    pub(super) fn after(&self, state: usize, letter: usize) -> Option<(usize, bool)> {
        let edge = state * self.letters() + letter;
        (self.next[edge] != NOWHERE).then(|| (self.next[edge] as usize, self.marked[edge]))
    }

    /// The letters that lead somewhere from `state`, and where.
    #[inline]
    pub(super) fn leaving(&self, state: usize) -> impl Iterator<Item = (usize, usize)> {
        let row = &self.next[state * self.letters()..][..self.letters()];
        let somewhere = row.iter().enumerate().filter(|(_, next)| **next != NOWHERE);
        somewhere.map(|(letter, &next)| (letter, next as usize))
    }

    /// The edges that lead somewhere and are, or are not, marked.
    pub(super) fn edges(&self, marked: bool) -> Vec<Edge> {
        let is_wanted = |&edge: &Edge| self.next[edge] != NOWHERE && self.marked[edge] == marked;
        (0..self.next.len()).filter(is_wanted).collect()
    }

    /// The gaps after one more column.
    pub(super) fn longer(&self, gaps: &[i64], letter: usize) -> Vector {
        gaps.iter().zip(&self.steps[letter]).map(|(gap, step)| 2 * gap + step).collect()
    }

    /// For each of the ascending `lengths`, the gaps of up to `count` words that end in one of `edges`,
    /// and for [`LONG`] twice as many.
    ///
    /// All words of a length that reach a state are equally likely. So a long one lies deep in the
    /// piece of the highest dimension. The weights only guide that choice, and may be rounded.
    pub(super) fn draw(
        &self,
        edges: &[Edge],
        lengths: &[usize],
        count: usize,
        rng: &mut Rng,
        meter: &Meter<'_>,
    ) -> Result<Vec<Vec<Vector>>, Stop> {
        let (letters, size) = (self.letters(), self.steps[0].len());
        meter.room_for(self.states() * (64 + 2 * size * size_of::<i64>()) + size_of_val(edges))?;
        let useful = self.leading_to(edges, meter)?;
        let mut weights = vec![0.0; self.states()];
        weights[0] = 1.0;
        let mut points = vec![0; self.states() * size];
        let mut drawn = Vec::new();
        for length in 1..=lengths.last().copied().unwrap_or(0) {
            if lengths.contains(&length) {
                let weight = |edge: &Edge| -> f64 { weights[edge / letters] };
                let mut chosen: Vec<Edge> =
                    edges.iter().copied().filter(|edge| weight(edge) > 0.0).collect();
                rng.shuffle(&mut chosen);
                // The edges with the most words end the pieces of the highest dimension.
                if length == LONG && chosen.len() > 2 * count {
                    chosen[count..].select_nth_unstable_by(count - 1, |a, b| {
                        weight(b).total_cmp(&weight(a)).then(a.cmp(b))
                    });
                    chosen[count..2 * count].sort_unstable();
                }
                chosen.truncate(if length == LONG { 2 * count } else { count });
                let spelled = |edge: &Edge| {
                    self.longer(&points[edge / letters * size..][..size], edge % letters)
                };
                drawn.push(chosen.iter().map(spelled).collect());
            }
            let mut next_weights = vec![0.0; self.states()];
            let mut sources = vec![(0, 0); self.states()];
            for state in (0..self.states()).filter(|&state| weights[state] > 0.0) {
                meter.spend(letters / 8 + 1)?;
                for (letter, next) in self.leaving(state).filter(|&(_, next)| useful[next]) {
                    next_weights[next] += weights[state];
                    if f64::from(rng.u32(..)) * next_weights[next]
                        < weights[state] * 4_294_967_296.0
                    {
                        sources[next] = (state, letter);
                    }
                }
            }
            let before = points.clone();
            for (point, &(state, letter)) in points.chunks_mut(size).zip(&sources) {
                for (gap, entry) in point.iter_mut().enumerate() {
                    *entry = 2 * before[state * size + gap] + self.steps[letter][gap];
                }
            }
            weights = next_weights;
        }
        Ok(drawn)
    }

    /// For each state, whether some word from it ends in one of `edges`.
    fn leading_to(&self, edges: &[Edge], meter: &Meter<'_>) -> Result<Vec<bool>, Stop> {
        let mut useful = vec![false; self.states()];
        edges.iter().for_each(|edge| useful[edge / self.letters()] = true);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            meter.spend(self.next.len() / 32)?;
            for state in (0..self.states()).rev() {
                if !useful[state] && self.leaving(state).any(|(_, next)| useful[next]) {
                    (useful[state], has_grown) = (true, true);
                }
            }
        }
        Ok(useful)
    }
}
