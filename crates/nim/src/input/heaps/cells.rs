//! Splits a row at its separator. `csv_core` finds the fields, and reads those in quotes.

use std::{borrow::Cow, collections::BTreeMap};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::{
    comments::starts_comment,
    error::{Cause, Result},
};

/// The separator that stands for any run of white space.
pub(super) const SPACES: char = ' ';

/// The columns of a spreadsheet, and as many again.
pub(super) const MAX_CELLS: usize = 1 << 15;

/// A bound on the memory that a cell takes beside its text, in all the lists that hold it at once.
pub(super) const CELL_BYTES: usize = 128;

/// Ends a row. No text contains it.
const END: u8 = 0;

/// Stands in for a separator that is not ASCII.
const STAND_IN: u8 = 0x1f;

/// Says of a column, counted from 0, whether a `#` in it is text.
pub(super) type KeepsHash<'a> = &'a dyn Fn(usize) -> bool;

/// The cells of a row, up to its comment.
#[derive(Default)]
pub(super) struct Cells<'a> {
    pub separator: char,
    /// Trimmed and unquoted.
    pub cells: Vec<Cow<'a, str>>,
    /// The offset of the `#` that starts a comment. The cell that holds it is left out.
    pub comment: Option<usize>,
    /// Whether the last cell has a quote that is not closed.
    pub is_open: bool,
    /// A quote within a cell suggests that the row has another separator.
    has_stray_quote: bool,
}

/// A CSV reader for each delimiter met so far, since making one takes longer than reading a row.
#[derive(Default)]
pub(super) struct Splitter(BTreeMap<u8, Reader>);

impl Splitter {
    /// Splits `line` at `separator`, or at the one that it seems to use.
    pub(super) fn split<'a>(
        &mut self,
        line: &'a str,
        separator: Option<char>,
        keeps_hash: KeepsHash<'_>,
    ) -> Result<Cells<'a>> {
        if let Some(separator) = separator {
            return self.split_at(line, separator, keeps_hash);
        }
        let is_present =
            |&c: &char| line.trim().contains(c) && !(c == '\t' && line.contains(",\t"));
        let mut doubtful = None;
        // A comma comes late, because among semicolons or tabs it is part of a number.
        for separator in [';', '\t', ',', '|'].into_iter().filter(is_present) {
            let split = self.split_at(line, separator, keeps_hash)?;
            if split.cells.len() + usize::from(split.comment.is_some()) > 1 {
                if !split.has_stray_quote {
                    return Ok(split);
                }
                doubtful.get_or_insert(separator);
            }
        }
        let words = self.split_at(line, SPACES, keeps_hash)?;
        match doubtful.filter(|_| words.has_stray_quote) {
            Some(separator) => self.split_at(line, separator, keeps_hash),
            None => Ok(words),
        }
    }

    fn split_at<'a>(
        &mut self,
        line: &'a str,
        separator: char,
        keeps_hash: KeepsHash<'_>,
    ) -> Result<Cells<'a>> {
        let (bytes, delimiter) = with_one_delimiter(line, separator);
        let reader = self.0.entry(delimiter).or_insert_with(|| {
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(END)).build()
        });
        reader.reset();
        let mut split = Cells { separator, ..Cells::default() };
        let mut start = 0;
        loop {
            // People put spaces before a quote, where CSV allows none.
            let is_padding = |&&byte: &&u8| byte == b' ' || byte == b'\t' && byte != delimiter;
            start += bytes.iter().skip(start).take_while(is_padding).count();
            if start >= bytes.len() {
                // A separator at the end has an empty cell after it.
                split.cells.extend((start == bytes.len()).then_some(Cow::Borrowed("")));
                return Ok(split);
            }
            let field = Field::read(reader, &bytes[start..]);
            let raw = &line[start..start + field.length];
            split.is_open = field.is_open;
            if !field.is_open && !keeps_hash(split.cells.len()) {
                let outside = field.unquoted.as_ref().and(raw.rfind('"')).unwrap_or(0);
                let mut hashes =
                    raw.match_indices('#').map(|(at, _)| at).filter(|&at| at >= outside);
                if let Some(at) = hashes.find(|&at| starts_comment(line, start + at, raw)) {
                    split.comment = Some(start + at);
                    return Ok(split);
                }
            }
            split.has_stray_quote |= field.unquoted.is_none() && raw.contains('"');
            check_count(split.cells.len() + 1)?;
            // CSV would make 34 of `"3"4`.
            split.cells.push(match field.unquoted.filter(|_| raw.trim_end().ends_with('"')) {
                Some(text) => String::from_utf8_lossy(&text).trim().to_owned().into(),
                None => raw.trim().into(),
            });
            start += field.length + 1;
        }
    }
}

/// Fails if a row may not have this many cells.
pub(super) fn check_count(cells: usize) -> Result<()> {
    if cells > MAX_CELLS {
        return Err(Cause::Limit(format!("the row has more than the limit of {MAX_CELLS} cells")));
    }
    Ok(())
}

/// The bytes of `line`, each at its own offset, with one ASCII byte for the separator.
fn with_one_delimiter(line: &str, separator: char) -> (Cow<'_, [u8]>, u8) {
    let blanks = ['\t', '\n', '\r', '\x0c'];
    match u8::try_from(separator).ok().filter(u8::is_ascii) {
        Some(b' ') if line.contains(blanks) => {
            (line.replace(blanks, " ").into_bytes().into(), b' ')
        }
        Some(delimiter) => (line.as_bytes().into(), delimiter),
        None => {
            let padded = format!("{:1$}", char::from(STAND_IN), separator.len_utf8());
            (line.replace(separator, &padded).into_bytes().into(), STAND_IN)
        }
    }
}

/// The first field of some bytes.
struct Field {
    /// Its bytes in the input, without the delimiter.
    length: usize,
    /// What it holds, if it is in quotes.
    unquoted: Option<Vec<u8>>,
    is_open: bool,
}

impl Field {
    fn read(reader: &mut Reader, input: &[u8]) -> Self {
        let mut unquoted = input.starts_with(b"\"").then(Vec::new);
        let mut output = [0; 64];
        let mut length = 0;
        while length < input.len() {
            let (result, used, written) = reader.read_field(&input[length..], &mut output);
            length += used;
            if let Some(text) = &mut unquoted {
                text.extend_from_slice(&output[..written]);
            }
            if let ReadFieldResult::Field { .. } = result {
                return Self { length: length - 1, unquoted, is_open: false };
            }
        }
        let (result, ..) = reader.read_field(&[END], &mut output);
        let is_open = unquoted.is_some() && result == ReadFieldResult::InputEmpty;
        Self { length, unquoted, is_open }
    }
}
