//! Reads positions as people type them and as spreadsheets save them.

mod cells;
mod comments;
mod doubts;
mod error;
mod header;
mod lines;
mod lists;
mod markup;
mod notes;
mod number;
mod own;
mod reader;
mod row;
mod table;
#[cfg(test)]
mod tests;

use std::io::Read;

use moore_rules::{Heap, Limits, check_heap_count};

use self::{cells::Splitter, notes::Notes, reader::Reader, row::Row};
pub use self::{
    error::{Cause, ReadError},
    number::{looks_like_a_power, whole_number},
};

/// The heaps of one position, as they were typed, from the words of a command line.
pub fn from_arguments(words: &[String]) -> Result<Vec<Heap>, ReadError> {
    let position = || {
        let splitter = &mut Splitter::default();
        let text = words.join(" ");
        let heaps = Row::of_position(splitter, &text)?.heaps(splitter)?;
        check_heap_count(heaps.len())?;
        Ok(heaps)
    };
    position().map_err(|cause| ReadError { name: None, line: None, cause })
}

/// Calls `visit` with each position in `source` and the line where it starts, and keeps none.
///
/// `name` is what messages call the source. `note` is told of what is passed over or may be
/// misread. A later line may show that the whole source is ambiguous, so the positions are to be
/// trusted only once this has returned.
pub fn read<E: From<ReadError>>(
    source: impl Read,
    name: &str,
    limits: &Limits<'_>,
    note: &mut dyn FnMut(&str),
    visit: &mut dyn FnMut(u64, Vec<Heap>) -> Result<(), E>,
) -> Result<(), E> {
    let failed = |line, cause| ReadError { name: Some(name.to_owned()), line, cause };
    let mut note = |message: &str| note(&format!("{name}, {message}"));
    let mut reader = Reader::new(source, *limits, Notes::new(&mut note));
    while let Some(position) = reader.next().map_err(|cause| failed(Some(reader.line()), cause))? {
        visit(reader.line(), position)?;
    }
    Ok(reader.finish().map_err(|cause| failed(None, cause))?)
}

/// Each line of `source`, without its ending.
pub fn lines<'a>(
    source: impl Read + 'a,
    name: &'a str,
    limits: Limits<'a>,
) -> impl Iterator<Item = Result<String, ReadError>> + 'a {
    let mut lines = lines::Lines::new(source, limits);
    std::iter::from_fn(move || {
        let line = lines.read(0).transpose()?;
        Some(line.map_err(|cause| ReadError {
            name: Some(name.to_owned()),
            line: Some(lines.number),
            cause,
        }))
    })
}
