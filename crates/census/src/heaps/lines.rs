//! The lines of a stream of text, in bounded memory.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context as _, Result, bail, ensure};
use encoding_rs::{Decoder, UTF_8};

use crate::status::PastLimit;

/// The longest line, in bytes. A row of `solve` with all its moves must fit.
const MAX_LINE: usize = 4 << 20;

/// Decodes as [`crate::files::read_text`] does, but a piece at a time. A line ends at LF, CRLF or CR.
pub(super) struct Lines<R> {
    source: BufReader<R>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    piece: String,
    /// How much of `piece` has been read.
    start: usize,
    follows_return: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source: BufReader::new(source),
            decoder: Some(UTF_8.new_decoder()),
            piece: String::new(),
            start: 0,
            follows_return: false,
        }
    }

    /// The next line, without its ending.
    pub(super) fn read(&mut self) -> Result<Option<String>> {
        let mut line = String::new();
        loop {
            let rest = &self.piece[self.start..];
            if rest.is_empty() {
                if self.decode_piece()? {
                    continue;
                }
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            if std::mem::take(&mut self.follows_return) && rest.starts_with('\n') {
                self.start += 1;
                continue;
            }
            let end = rest.find(['\n', '\r']);
            let text = &rest[..end.unwrap_or(rest.len())];
            ensure!(
                !text.contains('\0'),
                "this is not text in UTF-8, or in UTF-16 with a byte-order mark; \
                 save a workbook as CSV"
            );
            line += text;
            if line.len() > MAX_LINE {
                bail!(PastLimit(format!("the line is longer than the limit of {MAX_LINE} bytes")));
            }
            self.start += text.len();
            if let Some(end) = end {
                self.follows_return = rest[end..].starts_with('\r');
                self.start += 1;
                return Ok(Some(line));
            }
        }
    }

    /// Replaces `piece` with the next, and says whether there was one.
    fn decode_piece(&mut self) -> Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let bytes = self.source.fill_buf().context("cannot read")?;
        let is_last = bytes.is_empty();
        self.start = 0;
        self.piece.clear();
        self.piece.reserve(decoder.max_utf8_buffer_length(bytes.len()).context("cannot decode")?);
        let (_, used, _) = decoder.decode_to_string(bytes, &mut self.piece, is_last);
        self.source.consume(used);
        if is_last {
            self.decoder = None;
        }
        Ok(true)
    }
}
