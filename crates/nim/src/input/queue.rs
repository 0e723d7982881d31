//! Positions that wait between being read and being solved.
//!
//! A whole file is read before any of it is answered, so that a fault in its last line is not
//! taken for the end of the answers.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use moore_rules::Heap;
use tempfile::SpooledTempFile;

use crate::error::{Doing, Result};

/// Past this many bytes, positions wait in a temporary file.
const IN_MEMORY: usize = 32 << 10;

const NO_FILE: &str = "cannot keep the positions in a temporary file";

/// Any number of positions, in order and in bounded memory.
#[derive(Debug)]
pub struct Queue {
    /// Each position is two bytes for its number of heaps, and then the heaps.
    file: BufWriter<SpooledTempFile>,
    len: usize,
    most_heaps: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self { file: BufWriter::new(SpooledTempFile::new(IN_MEMORY)), len: 0, most_heaps: 0 }
    }
}

impl Queue {
    /// Adds a position at the end.
    pub fn push(&mut self, heaps: &[Heap]) -> Result<()> {
        self.len += 1;
        self.most_heaps = self.most_heaps.max(heaps.len());
        let mut write = || {
            let count = u16::try_from(heaps.len()).map_err(io::Error::other)?;
            self.file.write_all(&count.to_le_bytes())?;
            heaps.iter().try_for_each(|heap| self.file.write_all(&heap.to_le_bytes()))
        };
        write().doing(|| NO_FILE)
    }

    /// The most heaps that a position has.
    pub fn most_heaps(&self) -> usize {
        self.most_heaps
    }

    /// The heaps of each position, all in the order in which they came.
    pub fn drain(self) -> Result<impl ExactSizeIterator<Item = Result<Vec<Heap>>>> {
        let mut file =
            self.file.into_inner().map_err(io::IntoInnerError::into_error).doing(|| NO_FILE)?;
        file.rewind().doing(|| NO_FILE)?;
        let mut file = BufReader::new(file);
        Ok((0..self.len).map(move |_| read(&mut file).doing(|| NO_FILE)))
    }
}

fn read(file: &mut impl Read) -> io::Result<Vec<Heap>> {
    let mut count = [0; 2];
    file.read_exact(&mut count)?;
    let mut bytes = vec![[0; 8]; u16::from_le_bytes(count).into()];
    file.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.into_iter().map(u64::from_le_bytes).collect())
}
