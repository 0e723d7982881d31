//! The accepting runs of the options on the word of one position, and the options that they write.

use std::collections::BTreeSet;

use moore_rules::Meter;

use super::{
    options::Options,
    word::{HEAP, Letter, RISE},
};
use crate::ProofError;

/// A point in an accepting run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place<'a> {
    /// The number of letters read. It is one more than there are once the ending is being written.
    read: usize,
    state: usize,
    /// What the last transition has still to write.
    unwritten: &'a [Letter],
    heaps_written: usize,
}

/// The accepting runs of the options on one word.
pub(super) struct Runs<'a> {
    options: &'a Options,
    word: &'a [Letter],
    heaps: usize,
    /// For each number of letters read, the states on such a run, ascending.
    layers: Vec<Vec<usize>>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(
        options: &'a Options,
        starts: &[usize],
        word: &'a [Letter],
        meter: &Meter<'_>,
    ) -> Result<Self, ProofError> {
        let mut layers = vec![starts.to_vec()];
        layers[0].sort_unstable();
        for (read, &letter) in word.iter().enumerate() {
            let edges = layers[read].iter().flat_map(|&state| &options.edges[state][letter]);
            let mut reached: Vec<usize> = edges.map(|edge| edge.to).collect();
            meter.spend(reached.len())?;
            meter.keep(2 * (size_of_val(&reached) + size_of_val(&reached[..])))?;
            reached.sort_unstable();
            reached.dedup();
            layers.push(reached);
        }
        layers[word.len()].retain(|&state| options.endings[state].is_some());
        for (read, &letter) in word.iter().enumerate().rev() {
            let [layer, later] = &mut layers[read..read + 2] else { unreachable!("they are two") };
            meter.spend(layer.len())?;
            layer.retain(|&state| {
                options.edges[state][letter]
                    .iter()
                    .any(|edge| later.binary_search(&edge.to).is_ok())
            });
        }
        let heaps = word.iter().filter(|&&letter| letter == HEAP).count();
        Ok(Self { options, word, heaps, layers })
    }

    /// The first `most` words that they write, each once and up to its last heap. A word with a heap
    /// comes before one with a rise in that place.
    pub(super) fn written(
        &self,
        most: usize,
        meter: &Meter<'_>,
    ) -> Result<Vec<Vec<Letter>>, ProofError> {
        let first = |&state: &usize| Place { read: 0, state, unwritten: &[], heaps_written: 0 };
        let mut places: BTreeSet<Place<'a>> = self.layers[0].iter().map(first).collect();
        let mut words = Vec::new();
        let mut word = Vec::new();
        // Where a rise can follow the first so many letters of `word`. Each branch ends in a word.
        let mut branches = Vec::new();
        while words.len() < most {
            meter.spend(64 * places.len())?;
            if places.first().is_some_and(|place| place.heaps_written == self.heaps) {
                meter.keep(2 * size_of_val(&word[..]))?;
                words.push(word.clone());
                places.clear();
            } else if !places.is_empty() {
                meter.room_for(branches.len() * places.len() * 2 * size_of::<Place<'_>>())?;
                branches.push((word.len(), self.after(&places, RISE)));
                places = self.after(&places, HEAP);
                word.push(HEAP);
            } else if let Some((length, risen)) = branches.pop() {
                word.truncate(length);
                word.push(RISE);
                places = risen;
            } else {
                break;
            }
        }
        Ok(words)
    }

    /// Where the runs through `places` are whose next letter written is `letter`.
    fn after(&self, places: &BTreeSet<Place<'a>>, letter: Letter) -> BTreeSet<Place<'a>> {
        let mut reached = BTreeSet::new();
        let mut seen = places.clone();
        let mut unvisited: Vec<Place<'a>> = places.iter().copied().collect();
        while let Some(place) = unvisited.pop() {
            match place.unwritten {
                [] => unvisited
                    .extend(self.onward(place).into_iter().filter(|&next| seen.insert(next))),
                [first, unwritten @ ..] if *first == letter => {
                    let heaps_written = place.heaps_written + usize::from(letter == HEAP);
                    reached.insert(Place { unwritten, heaps_written, ..place });
                }
                _ => {}
            }
        }
        reached
    }

    /// The places after one more transition, or at the start of the ending.
    fn onward(&self, place: Place<'a>) -> Vec<Place<'a>> {
        let read = place.read + 1;
        let writing = |state, writes: usize| Place {
            read,
            state,
            unwritten: &self.options.words[writes],
            ..place
        };
        let Some(&letter) = self.word.get(place.read) else {
            let ending =
                self.options.endings[place.state].filter(|_| place.read == self.word.len());
            return ending.map(|writes| writing(place.state, writes)).into_iter().collect();
        };
        let edges = self.options.edges[place.state][letter].iter();
        let accepting = edges.filter(|edge| self.layers[read].binary_search(&edge.to).is_ok());
        accepting.map(|edge| writing(edge.to, edge.writes)).collect()
    }
}
