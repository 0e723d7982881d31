//! What a header says about the columns below it.

use anyhow::{Context as _, Result, bail, ensure};
use moore_rules::Heap;

use super::{
    excerpt,
    number::is_digits,
    row::{Row, SPACES, heaps_in_cell},
};

/// With a number after it, each of these names the column of one heap.
const HEAP_NAMES: [&str; 4] = ["x", "h", "heap", "pile"];

/// Each of these names a column of whole positions.
const POSITION_NAMES: [&str; 2] = ["heaps", "position"];

const INDEX_NAMES: [&str; 11] =
    ["", "#", "position", "id", "idx", "index", "no", "no.", "nr", "row", "unnamed: 0"];

/// Columns of numbers that describe a position and are no part of it.
const OTHER_NAMES: [&str; 10] =
    ["outcome", "value", "grundy", "remoteness", "total", "sum", "k", "m", "cap", "max"];

/// A line of words above the positions. It may be only a title.
pub(super) struct Header {
    pub line: u64,
    pub separator: char,
    /// In lower case.
    names: Vec<String>,
    /// The columns that are named as single heaps.
    heaps: Vec<usize>,
}

impl Header {
    pub(super) fn new(line: u64, row: &Row<'_>) -> Self {
        let names: Vec<String> = row.cells.iter().map(|name| name.to_lowercase()).collect();
        let mut heaps: Vec<usize> = (0..names.len()).filter(|&at| is_heap(&names[at])).collect();
        // A sentence may mention a heap.
        if row.separator == SPACES && 2 * heaps.len() < names.len() {
            heaps.clear();
        }
        Self { line, separator: row.separator, names, heaps }
    }

    /// Whether it picks out the heaps, so that other columns may hold anything.
    pub(super) fn names_heaps(&self) -> bool {
        !self.heaps.is_empty()
    }

    /// Whether `list` or `solve` wrote it.
    pub(super) fn is_ours(&self) -> bool {
        let mut names = self.names.iter().skip(self.heaps.len().max(1));
        self.names.first().is_some_and(|first| first == "x0" || first == "heaps")
            && names.next().is_some_and(|name| name == "outcome")
    }

    pub(super) fn is_repeated_by(&self, row: &Row<'_>) -> bool {
        row.cells.len() == self.names.len()
            && row.cells.iter().zip(&self.names).all(|(cell, name)| cell.eq_ignore_ascii_case(name))
    }

    /// Whether it is a row of cells like `row`, but of fewer.
    pub(super) fn is_narrower_than(&self, row: &Row<'_>) -> bool {
        self.separator != SPACES
            && self.separator == row.separator
            && (2..row.cells.len()).contains(&self.names.len())
    }

    /// The columns that are not read, as a list for a message.
    pub(super) fn unread(&self) -> Option<String> {
        let unread = (0..self.names.len()).filter(|at| self.heaps.binary_search(at).is_err());
        let unread: Vec<String> = unread.map(|at| (at + 1).to_string()).collect();
        (self.names_heaps() && !unread.is_empty()).then(|| unread.join(", "))
    }

    /// The heaps of a row below this header.
    pub(super) fn heaps(&self, row: &Row<'_>) -> Result<Vec<Heap>> {
        let line = self.line;
        if self.names_heaps() {
            let (cells, names) = (row.cells.len(), self.names.len());
            ensure!(
                cells <= names,
                "the row has {cells} cells, and the header in line {line} names {names}; \
                 name every column, an index too"
            );
            return row.heaps_at(&self.heaps);
        }
        if row.cells.len() != self.names.len() || row.cells.len() == 1 {
            return row.heaps();
        }
        for (column, (name, cell)) in (1..).zip(self.names.iter().zip(&row.cells)) {
            if POSITION_NAMES.contains(&&**name) && cell.contains([' ', ',']) {
                return heaps_in_cell(cell).with_context(|| format!("column {column}"));
            }
        }
        for (column, (name, cell)) in (1..).zip(self.names.iter().zip(&row.cells)) {
            let kind = match &**name {
                _ if cell.is_empty() => continue,
                name if column == 1 && INDEX_NAMES.contains(&name) => "an index".to_owned(),
                name if OTHER_NAMES.contains(&name) => excerpt(name),
                _ => continue,
            };
            bail!(
                "by the header in line {line}, column {column} is {kind} and not a heap; \
                 remove it, or name the heaps x0, x1, ..."
            );
        }
        row.heaps()
    }
}

fn is_heap(name: &str) -> bool {
    let number = |prefix: &&str| name.strip_prefix(prefix);
    (HEAP_NAMES.iter().filter_map(number))
        .any(|rest| is_digits(rest.trim_matches([' ', '_', '[', ']'])))
}
