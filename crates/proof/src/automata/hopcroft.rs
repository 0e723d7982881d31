//! Hopcroft's search for the states of a deterministic automaton that no word tells apart.
//!
//! Its result is checked by its one caller, so it needs no trust.

use moore_rules::{Meter, Stop};

use super::{
    classes::Classes,
    lists::{Lists, narrow},
};

/// What the search takes for each state, and for each transition.
const BYTES_PER_STATE: usize = 56;
const BYTES_PER_TRANSITION: usize = 8;

/// The fewest classes in each of which all states have one label, and step to the same classes.
/// `next` has a row of `letters` states for each label.
pub(super) fn coarsest(
    next: &[u32],
    letters: usize,
    labels: &[u32],
    meter: &Meter<'_>,
) -> Result<Classes, Stop> {
    meter.room_for(labels.len() * BYTES_PER_STATE + next.len() * BYTES_PER_TRANSITION)?;
    let mut sources = Vec::new();
    for letter in 0..letters {
        meter.spend(labels.len())?;
        let targets = next.chunks_exact(letters).map(|row| row[letter] as usize);
        sources.push(Lists::grouped(labels.len(), targets.zip(0..)));
    }
    let mut partition = Partition::by_label(labels);
    let mut targets = Vec::new();
    let mut touched = Vec::new();
    // What steps into none of the others steps into the largest class, so that splits nothing more.
    let mut waiting: Vec<u32> = (0..narrow(partition.blocks.len())).collect();
    waiting.sort_by_key(|&block| partition.members_of(block).len());
    waiting.pop();
    while let Some(block) = waiting.pop() {
        targets.clear();
        targets.extend_from_slice(partition.members_of(block));
        meter.spend(targets.len())?;
        let known = partition.blocks.len();
        for sources in &sources {
            for &target in &targets {
                for &source in &sources[target as usize] {
                    touched.extend(partition.mark(source));
                }
            }
            for block in touched.drain(..) {
                partition.split(block);
            }
        }
        waiting.extend(narrow(known)..narrow(partition.blocks.len()));
    }
    drop(sources);
    Ok(Classes::of_names(partition.block_of, partition.blocks.len()))
}

/// Blocks of states. Each is a stretch of `members`, which begins with its marked ones.
struct Partition {
    members: Vec<u32>,
    place_of: Vec<u32>,
    block_of: Vec<u32>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy)]
struct Block {
    start: u32,
    unmarked: u32,
    end: u32,
}

impl Block {
    fn new(start: u32, end: u32) -> Self {
        Self { start, unmarked: start, end }
    }
}

impl Partition {
    fn by_label(labels: &[u32]) -> Self {
        let bound = labels.iter().max().map_or(0, |&largest| largest as usize + 1);
        let Lists { starts, members } =
            Lists::grouped(bound, labels.iter().map(|&label| label as usize).zip(0..));
        let mut place_of = vec![0; labels.len()];
        for (place, &state) in (0..).zip(&members) {
            place_of[state as usize] = place;
        }
        let blocks = starts.windows(2).map(|ends| Block::new(ends[0], ends[1])).collect();
        Self { members, place_of, block_of: labels.to_vec(), blocks }
    }

    fn members_of(&self, block: u32) -> &[u32] {
        let Block { start, end, .. } = self.blocks[block as usize];
        &self.members[start as usize..end as usize]
    }

    /// Marks a state that is not yet marked, and gives its block if that had no mark.
    #[inline]
    fn mark(&mut self, state: u32) -> Option<u32> {
        let number = self.block_of[state as usize];
        let block = &mut self.blocks[number as usize];
        if block.end - block.start == 1 {
            return None;
        }
        let other = self.members[block.unmarked as usize];
        self.members.swap(self.place_of[state as usize] as usize, block.unmarked as usize);
        self.place_of.swap(state as usize, other as usize);
        block.unmarked += 1;
        (block.unmarked == block.start + 1).then_some(number)
    }

    /// Parts the marked states of a block from the others. The smaller part becomes a new block.
    fn split(&mut self, number: u32) {
        let Block { start, unmarked, end } = self.blocks[number as usize];
        let (marked, others) = (Block::new(start, unmarked), Block::new(unmarked, end));
        let (smaller, larger) =
            if unmarked - start <= end - unmarked { (marked, others) } else { (others, marked) };
        self.blocks[number as usize] = larger;
        if smaller.start < smaller.end {
            let new = narrow(self.blocks.len());
            for &state in &self.members[smaller.start as usize..smaller.end as usize] {
                self.block_of[state as usize] = new;
            }
            self.blocks.push(smaller);
        }
    }
}
