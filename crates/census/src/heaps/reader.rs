//! Decides what each line of a file is: a position, a title or header, or nothing.

use anyhow::{Context as _, Error, Result, anyhow, bail, ensure};
use moore_rules::{Heap, Position};
use serde::Deserialize;

use super::{
    excerpt,
    header::Header,
    number::{is_digits, is_grouped},
    row::{Row, SPACES},
};
use crate::status::PastLimit;

const MAX_POSITIONS: usize = 1_000_000;

/// The most heaps in all the positions together.
const MAX_TOTAL_HEAPS: usize = 10_000_000;

/// The most lines of title and header.
const MAX_HEADERS: usize = 20;

/// A first column that counts this many rows is unlikely to do so by chance.
const INDEX_ROWS: usize = 5;

pub(super) struct Reader<'a> {
    note: &'a mut dyn FnMut(&str),
    positions: Vec<Position>,
    total_heaps: usize,
    /// From a `sep=` line.
    separator: Option<char>,
    /// The last line of words above the positions.
    header: Option<Header>,
    headers: usize,
    doubts: Doubts,
}

/// What is harmless in one row, but not beside the others. Rows are named by their lines.
#[derive(Default)]
struct Doubts {
    /// The empty cells that start the first row that could have any.
    indent: Option<(u64, usize)>,
    /// A row such as `1,234`.
    grouped: Option<u64>,
    without_commas: Option<u64>,
    /// The first heap of the first row, while those below it count up from there.
    index: Option<(u64, Heap)>,
    has_wide_row: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(note: &'a mut dyn FnMut(&str)) -> Self {
        Self {
            note,
            positions: Vec::new(),
            total_heaps: 0,
            separator: None,
            header: None,
            headers: 0,
            doubts: Doubts::default(),
        }
    }

    pub(super) fn read(&mut self, number: u64, line: &str) -> Result<()> {
        // Files that were joined have a byte-order mark each, and DOS ends a file with Ctrl-Z.
        let line = line.trim_matches(['\u{feff}', '\u{1a}']);
        if let Some(separator) = declared_separator(line).filter(|_| self.positions.is_empty()) {
            self.separator = Some(separator);
            return Ok(());
        }
        // The fence of a block that was copied from Markdown.
        if line.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic)) {
            return Ok(());
        }
        if let Some(heaps) = our_own_row(line)? {
            return self.push(heaps);
        }
        let named = self.header.as_ref().filter(|header| header.names_heaps());
        // A short row may not show the separator, and a cell may hold another.
        let of_header = named
            .map(|header| header.separator)
            .filter(|&separator| separator != SPACES && line.contains(separator));
        let row = Row::split(line, self.separator.or(of_header))?;
        // A spreadsheet quotes a comment that has a separator in it.
        let is_comment = line.starts_with("\"# ") && row.cells.len() == 1;
        if row.cells.is_empty() || is_comment {
            return Ok(());
        }
        if self.header.as_ref().is_some_and(|h| h.is_ours() && h.is_repeated_by(&row)) {
            return Ok(());
        }
        if self.positions.is_empty() && self.is_heading(&row) {
            return self.take_header(number, &row);
        }
        let heaps = self.header.as_ref().map_or_else(|| row.heaps(), |header| header.heaps(&row));
        let heaps = heaps.map_err(|error| self.with_advice(error, &row))?;
        if named.is_none() {
            self.doubts.weigh(number, &row, &heaps, self.positions.len())?;
            self.note_if_wider(number, &row);
        }
        self.push(heaps)
    }

    /// Whether a row above the first position is a title, a header or a row of units.
    fn is_heading(&self, row: &Row<'_>) -> bool {
        match &self.header {
            Some(header) if header.is_ours() => false,
            Some(header) if header.names_heaps() => !row.text.contains(char::is_numeric),
            // A row such as `first,3 4 5,win` is mostly words.
            Some(header) if header.heaps(row).is_ok() => false,
            _ => !row.looks_like_data(),
        }
    }

    /// Words in the first row may be there on purpose, so its error says how to keep them.
    fn with_advice(&self, error: Error, row: &Row<'_>) -> Error {
        let is_word = |cell: &&str| cell.starts_with(char::is_alphabetic);
        if !self.positions.is_empty() || !row.cells.iter().any(is_word) {
            return error;
        }
        match &self.header {
            None => anyhow!("{error:#}; if the line is a title or header, start it with `#`"),
            Some(header) if header.names_heaps() => error,
            Some(_) => {
                anyhow!("{error:#}; only columns named x0, x1, ... may have others beside them")
            }
        }
    }

    fn take_header(&mut self, number: u64, row: &Row<'_>) -> Result<()> {
        self.headers += 1;
        ensure!(
            self.headers <= MAX_HEADERS,
            "there is no position after {MAX_HEADERS} lines of words; start each comment with `#`"
        );
        let header = Header::new(number, row);
        if !header.is_ours() {
            let unread = header.unread().map(|columns| format!("; columns not read: {columns}"));
            (self.note)(&format!(
                "line {number}: {} is taken as a title or header{}",
                excerpt(row.text.trim()),
                unread.unwrap_or_default()
            ));
        }
        // A row of units does not replace the names above it.
        if !self.header.as_ref().is_some_and(Header::names_heaps) {
            self.header = Some(header);
        }
        Ok(())
    }

    /// The extra cell may be an index or the end of `1,200`, or the header may be only a title.
    fn note_if_wider(&mut self, number: u64, row: &Row<'_>) {
        let Some(header) = self.header.as_ref().filter(|header| header.is_narrower_than(row))
        else {
            return;
        };
        if !std::mem::replace(&mut self.doubts.has_wide_row, true) {
            let line = header.line;
            (self.note)(&format!(
                "line {number}: the row has more cells than line {line}, and all are read as heaps"
            ));
        }
    }

    fn push(&mut self, heaps: Vec<Heap>) -> Result<()> {
        // The copy has no spare capacity.
        let position = Position::new(&heaps[..])?;
        self.total_heaps += heaps.len();
        if self.positions.len() == MAX_POSITIONS || self.total_heaps > MAX_TOTAL_HEAPS {
            bail!(PastLimit(format!(
                "the limit is {MAX_POSITIONS} positions, with {MAX_TOTAL_HEAPS} heaps in all; \
                 split the input, or use `list` for a whole board"
            )));
        }
        self.positions.push(position);
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<Position>> {
        ensure!(
            !self.positions.is_empty(),
            "there is no position; write one a line, as in `3 4 5`"
        );
        if let Some((line, _)) = self.doubts.index.filter(|_| self.positions.len() >= INDEX_ROWS) {
            (self.note)(&format!(
                "line {line}: the first column counts the rows from here, and is read as a heap; \
                 if it is an index, remove it"
            ));
        }
        Ok(self.positions)
    }
}

impl Doubts {
    /// Compares a row with the `earlier` ones.
    fn weigh(&mut self, line: u64, row: &Row<'_>, heaps: &[Heap], earlier: usize) -> Result<()> {
        if row.separator != SPACES {
            let (first, indent) = *self.indent.get_or_insert((line, row.indent()));
            ensure!(
                row.indent() == indent,
                "column {} is empty in only one of lines {first} and {line}; \
                 write 0 for an empty heap, or remove the column if it is an index",
                indent.min(row.indent()) + 1
            );
        }
        if row.separator != ',' {
            self.without_commas.get_or_insert(line);
        } else if is_grouped(row.text.trim()) {
            self.grouped.get_or_insert(line);
        }
        if let (Some(grouped), Some(other)) = (self.grouped, self.without_commas) {
            bail!(
                "line {grouped} is ambiguous: its commas may set thousands apart, since line \
                 {other} has none between heaps; put the same separator between all heaps"
            );
        }
        self.index = match (heaps, self.index) {
            (&[first @ (0 | 1), _, ..], _) if earlier == 0 => Some((line, first)),
            (&[first, _, ..], Some((_, start))) if first == start + earlier as u64 => self.index,
            _ => None,
        };
        Ok(())
    }
}

/// The separator of Excel's line `sep=;`.
fn declared_separator(line: &str) -> Option<char> {
    let mut rest = line.trim_matches('"').strip_prefix("sep=")?.chars();
    let separator = rest.next().filter(|c| !c.is_alphanumeric())?;
    rest.all(|c| c == separator || c == ' ').then_some(separator)
}

/// The heaps of a row that `list` or `solve` wrote as JSON or as text.
fn our_own_row(line: &str) -> Result<Option<Vec<Heap>>> {
    #[derive(Deserialize)]
    struct Object {
        heaps: Vec<Heap>,
    }
    if line.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        let object: Object = serde_json::from_str(line).context("bad JSON for a position")?;
        return Ok(Some(object.heaps));
    }
    let Some((heaps, rest)) = line.split_once("  ") else { return Ok(None) };
    let is_ours = matches!(rest.split_whitespace().next(), Some("win" | "loss"))
        && heaps.split(' ').all(is_digits);
    is_ours.then(|| Row::split(heaps, None)?.heaps()).transpose()
}
