//! Cuts a stream of positions into batches, each of one game and small enough to hold.

use moore_rules::{Game, Heap, Position};

use crate::{error::Result, settings::games::GameSettings};

/// What a position takes while it waits for its answer, besides its heaps: its places in the lists,
/// its oracle, and two groups of which it may be the root.
const BYTES_PER_POSITION: u64 = 1024;
const BYTES_PER_HEAP: u64 = 48;

/// Positions that are answered together.
pub(super) struct Batch {
    pub game: Game,
    /// Without their empty heaps.
    pub positions: Vec<Position>,
    /// The heaps of each, in the order given.
    pub typed: Vec<Vec<Heap>>,
    pub bytes: u64,
}

impl Batch {
    fn push(&mut self, heaps: Vec<Heap>) -> Result<()> {
        self.bytes += BYTES_PER_POSITION + BYTES_PER_HEAP * heaps.len() as u64;
        self.positions.push(in_play(&self.game, &self.game.position(&heaps[..])?));
        self.typed.push(heaps);
        Ok(())
    }
}

/// A position without its empty heaps, which change no value. If it has no others it keeps one.
pub(super) fn in_play(game: &Game, position: &Position) -> Position {
    if game.is_by_counts() { position.padded(1) } else { position.clone() }
}

pub(super) struct Batches<'a, I> {
    positions: I,
    games: &'a GameSettings,
    most_bytes: u64,
    /// The position that ended the last batch by being of another game, or of none.
    held_over: Option<Vec<Heap>>,
}

impl<'a, I: Iterator<Item = Result<Vec<Heap>>>> Batches<'a, I> {
    /// A batch ends with the position that brings it to `most_bytes`.
    pub(super) fn new(positions: I, games: &'a GameSettings, most_bytes: u64) -> Self {
        Self { positions, games, most_bytes, held_over: None }
    }

    pub(super) fn next_batch(&mut self) -> Result<Option<Batch>> {
        let Some(first) = self.next_position()? else { return Ok(None) };
        let first_heaps = first.len();
        let game = self.games.one_on(first_heaps)?;
        let mut batch = Batch { game, positions: Vec::new(), typed: Vec::new(), bytes: 0 };
        batch.push(first)?;
        while batch.bytes < self.most_bytes
            && let Some(position) = self.next_position()?
        {
            let heaps = position.len();
            let may_differ = heaps != first_heaps && self.games.is_relative();
            // In other games an empty heap counts, so no search can serve fewer heaps.
            let is_apart = heaps != first_heaps && !batch.game.is_by_counts();
            if is_apart
                || may_differ && !self.games.one_on(heaps).is_ok_and(|game| game == batch.game)
            {
                self.held_over = Some(position);
                break;
            }
            batch.push(position)?;
        }
        Ok(Some(batch))
    }

    fn next_position(&mut self) -> Result<Option<Vec<Heap>>> {
        self.held_over.take().map(Ok).or_else(|| self.positions.next()).transpose()
    }
}
