//! The lines of a stream of text, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use moore_rules::Limits;

use super::{
    cells::{CELL_BYTES, MAX_CELLS},
    error::{Cause, Result, refuse},
};

/// The longest row, in bytes. A row of `solve` with all its moves must fit.
const MAX_ROW: usize = 4 << 20;

/// A bound on the copies of a row that are kept at once, with the spare room of those that grow.
const ROW_COPIES: usize = 8;

/// UTF-8, or UTF-16 with a byte-order mark. What is neither becomes U+FFFD, which no heap contains.
/// A line ends at LF, CRLF or CR.
pub(super) struct Lines<'a, R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    limits: Limits<'a>,
    /// The line that was read last, or that failed.
    pub number: u64,
    follows_return: bool,
}

impl<'a, R: Read> Lines<'a, R> {
    pub(super) fn new(source: R, limits: Limits<'a>) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(source);
        Self { source: BufReader::new(decoded), limits, number: 0, follows_return: false }
    }

    /// The next line, without its ending. `earlier` bytes of the same row have been read already.
    pub(super) fn read(&mut self, earlier: usize) -> Result<Option<String>> {
        self.number += 1;
        let mut line = Vec::new();
        loop {
            if self.source.buffer().is_empty() && !self.refill()? {
                if line.is_empty() {
                    return Ok(None);
                }
                break;
            }
            let rest = self.source.buffer();
            if std::mem::take(&mut self.follows_return) && rest.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = rest.iter().position(|byte| b"\n\r".contains(byte));
            let piece = &rest[..end.unwrap_or(rest.len())];
            self.admit(earlier + line.len(), piece)?;
            line.extend_from_slice(piece);
            self.follows_return = end.is_some_and(|end| rest[end] == b'\r');
            self.source.consume(end.map_or(rest.len(), |end| end + 1));
            if end.is_some() {
                break;
            }
        }
        String::from_utf8(line).map(Some).map_err(|error| Cause::Io(io::Error::other(error)))
    }

    /// Fails unless a row of `length` bytes may grow by `piece`.
    fn admit(&self, length: usize, piece: &[u8]) -> Result<()> {
        if piece.contains(&0) {
            refuse!(
                "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save a workbook as CSV"
            );
        }
        let length = length + piece.len();
        if length > MAX_ROW {
            return Err(Cause::Limit(format!(
                "the line is longer than the limit of {MAX_ROW} bytes"
            )));
        }
        self.limits.holding((ROW_COPIES * length + CELL_BYTES * length.min(MAX_CELLS)) as u64)?;
        Ok(())
    }

    /// Reads more of the source, and says whether there was any.
    fn refill(&mut self) -> Result<bool> {
        loop {
            self.limits.check()?;
            match self.source.fill_buf() {
                Ok(bytes) => return Ok(!bytes.is_empty()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // A source that was made to give up waiting fails for the limits' sake.
                Err(error) => {
                    return Err(self
                        .limits
                        .check()
                        .map_or_else(Cause::Stop, |()| Cause::Io(error)));
                }
            }
        }
    }
}
