//! Positions that wait between being read and being solved.
//!
//! A whole file is read before any of it is answered, so that a fault in its last line is not
//! taken for the end of the answers.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use moore_rules::Position;
use tempfile::SpooledTempFile;

/// Past this many bytes, positions wait in a temporary file.
const IN_MEMORY: usize = 32 << 10;

/// Each position is a byte for its number of heaps, and then the heaps.
pub(super) struct Queue {
    file: BufWriter<SpooledTempFile>,
    pub len: u64,
    pub most_heaps: usize,
}

impl Queue {
    pub(super) fn new() -> Self {
        Self { file: BufWriter::new(SpooledTempFile::new(IN_MEMORY)), len: 0, most_heaps: 0 }
    }

    pub(super) fn push(&mut self, position: &Position) -> io::Result<()> {
        let heaps = position.heaps();
        self.len += 1;
        self.most_heaps = self.most_heaps.max(heaps.len());
        self.file.write_all(&[heaps.len().try_into().map_err(io::Error::other)?])?;
        heaps.iter().try_for_each(|heap| self.file.write_all(&heap.to_le_bytes()))
    }

    pub(super) fn drain(self) -> io::Result<impl Iterator<Item = io::Result<Position>>> {
        let mut file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        let mut file = BufReader::new(file);
        Ok((0..self.len).map(move |_| {
            let mut count = [0];
            file.read_exact(&mut count)?;
            let mut bytes = vec![[0; 8]; count[0].into()];
            file.read_exact(bytes.as_flattened_mut())?;
            Ok(Position::sorting(bytes.into_iter().map(u64::from_le_bytes).collect::<Vec<_>>()))
        }))
    }
}
