//! Reads a table a block at a time. No value is given out of a block whose checksum is wrong.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    ops::ControlFlow,
    path::Path,
    sync::{Arc, Mutex},
};

use bitvec::vec::BitVec;
use moore_files::Named;
use moore_rules::{Board, Game, Heap, Measure, Outcome};

use super::header::{BLOCK, Header, MAGIC, PLAIN_VERSION, VERSION};
use crate::{
    SolveError,
    format::read_frame,
    index, lock,
    run::{Piece, Run},
    store::Store,
};

/// Look-ups keep up to this many blocks, since the options of a position lie in a few.
const CACHED_BLOCKS: usize = 256;

/// A solved board in a file that [`Search::save`](crate::Search::save) wrote. Cloning it is cheap.
#[derive(Debug, Clone)]
pub struct SavedTable(Arc<Opened>);

#[derive(Debug)]
struct Opened {
    header: Header,
    game: Game,
    board: Board,
    measure: Measure,
    body_start: u64,
    file: Mutex<Named<File>>,
    /// Block `b`, if it is here, is at `b` modulo the length.
    cache: Mutex<Vec<Option<(u64, Store)>>>,
}

impl SavedTable {
    /// The memory of reading in order: a block as it is read and as it is decoded, and the last one.
    pub(crate) const STREAMING_BYTES: u64 = 3 * BLOCK as u64;

    /// Whether a file that starts with these bytes is labelled as a table.
    pub fn is_labelled(start: &[u8]) -> bool {
        start.starts_with(MAGIC)
    }

    /// Opens a table, checking its header and its length. The values are checked as they are read.
    pub fn open(path: &Path) -> Result<Self, SolveError> {
        // Asked before it is opened, since opening a pipe waits for its writer.
        if !path.metadata()?.is_file() {
            return Err(SolveError::Unsuitable(
                "a table is read out of order, so it needs a file, and not a pipe, a device or a folder".to_owned(),
            ));
        }
        let mut file = File::open(path)?;
        let length = file.metadata()?.len();
        let header: Header = read_frame(&mut file, MAGIC, PLAIN_VERSION..=VERSION, length)?;
        let (game, board, measure) = header.subject.decode()?;
        if !matches!((measure == Measure::Outcome, header.bits), (true, 1) | (false, 8 | 16 | 32)) {
            return Err(SolveError::Damaged(format!(
                "its header gives a value {} bits",
                header.bits
            )));
        }
        let body_start = file.stream_position()?;
        let expected = body_start + header.rest_length(board.positions());
        if length != expected {
            let fault = if length < expected { "truncated" } else { "too long" };
            return Err(SolveError::Damaged(format!(
                "it is {fault}: it has {length} bytes, and should have {expected}"
            )));
        }
        // Whoever reads the values later may not know the path.
        let file = Mutex::new(Named::new(path, file));
        let cache = Mutex::new(vec![None; CACHED_BLOCKS]);
        Ok(Self(Arc::new(Opened { header, game, board, measure, body_start, file, cache })))
    }

    /// The game that was solved.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// The board that was solved.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// What the values are.
    pub fn measure(&self) -> Measure {
        self.0.measure
    }

    /// The program and the command that wrote the file.
    pub fn made_by(&self) -> &str {
        &self.0.header.made_by
    }

    /// The value of these heaps, or `None` unless they are ascending and on the board. This reads at
    /// most one block.
    pub fn value(&self, heaps: &[Heap]) -> Result<Option<u64>, SolveError> {
        let Some(rank) = self.board().rank(heaps) else { return Ok(None) };
        let number = rank / self.positions_per_block();
        let at = index(rank % self.positions_per_block());
        let mut cache = lock(&self.0.cache);
        let slot = index(number % cache.len() as u64);
        let (_, block) = match &mut cache[slot] {
            Some(cached) if cached.0 == number => cached,
            slot => slot.insert((number, self.block(number)?)),
        };
        Ok(Some(block.values().get(at)))
    }

    /// Makes look-ups keep about `bytes` at most, and returns the most that they will then take.
    /// They need a few blocks of 64 KiB whatever is asked.
    pub fn limit_cache(&self, bytes: u64) -> u64 {
        let all = self.board().positions().div_ceil(self.positions_per_block());
        let blocks = (bytes / BLOCK as u64).clamp(1, all.min(CACHED_BLOCKS as u64));
        *lock(&self.0.cache) = vec![None; index(blocks)];
        blocks * BLOCK as u64 + Self::STREAMING_BYTES
    }

    /// `block` is the last block read, with its number. Runs must come in order.
    pub(crate) fn first_difference(
        &self,
        run: &Run<'_>,
        block: &mut (u64, Store),
    ) -> Result<Option<u64>, SolveError> {
        let per_block = self.positions_per_block();
        for (rank, at) in (run.first_rank()..).zip(0..run.positions()) {
            if rank == (block.0 + 1) * per_block {
                *block = (block.0 + 1, self.block(block.0 + 1)?);
            }
            if block.1.values().get(index(rank - block.0 * per_block)) != run.value(at) {
                return Ok(Some(rank));
            }
        }
        Ok(None)
    }

    /// Fails unless the table holds this measure of this game on this board.
    pub(crate) fn check_serves(
        &self,
        game: &Game,
        asked: &Board,
        measure: Measure,
    ) -> Result<(), SolveError> {
        let own = self.board();
        let fault = if asked.heaps() != own.heaps() {
            format!("the table is for {} heaps, not {}", own.heaps(), asked.heaps())
        } else if !game.plays_like(self.game(), own.heaps()) {
            format!("the table is for the game with {}, not {game}", self.game())
        } else if asked.max() > own.max() || !asked.is_full() {
            format!(
                "the table has heaps up to {}, and this needs the board below {}",
                own.max(),
                asked.ceiling()
            )
        } else if ![self.measure(), Measure::Outcome].contains(&measure) {
            format!("the table holds the {} of each position, not the {measure}", self.measure())
        } else {
            return Ok(());
        };
        Err(SolveError::Unsuitable(fault))
    }

    /// Hands out the first `positions` values in order, as `measure`: the table's own, or outcomes.
    pub(crate) fn stream(
        &self,
        positions: u64,
        measure: Measure,
        deliver: &mut dyn FnMut(Piece<'_>) -> Result<ControlFlow<()>, SolveError>,
    ) -> Result<(), SolveError> {
        for number in 0..positions.div_ceil(self.positions_per_block()) {
            let first_rank = number * self.positions_per_block();
            let mut block = self.block(number)?;
            let len = index(self.positions_per_block().min(positions - first_rank));
            if measure != self.measure() {
                let is_loss = |at| {
                    self.measure().outcome(block.values().get(at), self.game().play())
                        == Outcome::Loss
                };
                block = Store::Losses((0..len).map(is_loss).collect());
            }
            if let Store::Losses(bits) = &mut block {
                bits.truncate(len);
                bits.set_uninitialized(false);
            }
            if deliver(Piece { first_rank, len, values: block.values().slice(0, len) })?.is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn positions_per_block(&self) -> u64 {
        (8 * BLOCK as u64) >> self.0.header.bits.trailing_zeros()
    }

    pub(crate) fn block(&self, number: u64) -> Result<Store, SolveError> {
        let Opened { header, board, body_start, file, .. } = &*self.0;
        let body = header.body_length(board.positions());
        let start = number * BLOCK as u64;
        let mut bytes = vec![0; index((body - start).min(BLOCK as u64))];
        let mut checksum = [0; 8];
        let mut file = lock(file);
        for (offset, buffer) in [(start, &mut bytes[..]), (body + 8 * number, &mut checksum)] {
            file.seek(SeekFrom::Start(body_start + offset))?;
            file.read_exact(buffer)?;
        }
        if u64::from_le_bytes(checksum) != header.checksum(number, &bytes) {
            return Err(SolveError::Damaged(format!(
                "block {number} of the table does not match its checksum"
            )));
        }
        Ok(match header.bits {
            1 => Store::Losses(BitVec::from_vec(
                bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect(),
            )),
            8 => Store::Bytes(bytes),
            16 => Store::Shorts(
                bytes.as_chunks().0.iter().map(|&short| u16::from_le_bytes(short)).collect(),
            ),
            _ => Store::Words(
                bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect(),
            ),
        })
    }
}
