//! What a header says about the columns below it.

use moore_rules::Heap;

use super::{
    cells::{SPACES, Splitter},
    error::{Result, refuse},
    excerpt,
    number::is_digits,
    row::{Row, heaps_in_cell},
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

/// A column with one of these words in its name is probably not a heap.
const DOUBTFUL_WORDS: &str = "answer average case class count date expected game grundy heaps id \
    idx index label lose loser losing loss losses lost mean mex misere move moves n nimber nimsum \
    outcome p piles player remoteness result round score sg sum target total trial turn unnamed \
    value win winner winning wins won xor year";

/// A line of words above the positions. It may be only a title.
pub(super) struct Header {
    pub line: u64,
    pub separator: char,
    /// In lower case.
    names: Vec<String>,
    /// The columns that are named as single heaps.
    heaps: Vec<usize>,
    /// The first column that is named as whole positions.
    positions: Option<usize>,
}

impl Header {
    pub(super) fn new(line: u64, row: &Row<'_>) -> Self {
        let names: Vec<String> = row.cells.iter().map(|name| name.to_lowercase()).collect();
        let mut heaps: Vec<usize> = (0..names.len()).filter(|&at| is_heap(&names[at])).collect();
        // A sentence may mention a heap.
        if row.separator == SPACES && 2 * heaps.len() < names.len() {
            heaps.clear();
        }
        let positions = names.iter().position(|name| POSITION_NAMES.contains(&&**name));
        let positions = positions.filter(|_| row.separator != SPACES && heaps.is_empty());
        Self { line, separator: row.separator, names, heaps, positions }
    }

    /// Whether it picks out the heaps, so that other columns may hold anything.
    pub(super) fn names_heaps(&self) -> bool {
        !self.heaps.is_empty()
    }

    /// Whether it picks out the heaps, or a column of whole positions.
    pub(super) fn picks_columns(&self) -> bool {
        self.names_heaps() || self.positions.is_some()
    }

    /// Whether `column` is known to hold no heaps, and has others after it that a comment would hide.
    pub(super) fn is_label(&self, column: usize) -> bool {
        self.picks_columns()
            && column + 1 < self.names.len()
            && self.heaps.binary_search(&column).is_err()
            && self.positions != Some(column)
    }

    /// Whether `list` or `solve` wrote it.
    pub(super) fn is_ours(&self) -> bool {
        let mut names = self.names.iter().skip(self.heaps.len().max(1));
        self.names.first().is_some_and(|first| first == "x0" || first == "heaps")
            && names.next().is_some_and(|name| name == "outcome")
    }

    /// Whether a row's first number could be something other than a heap.
    pub(super) fn starts_with_label(&self) -> bool {
        self.is_label(0) || self.names.len() > 1 && INDEX_NAMES.contains(&&*self.names[0])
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

    /// Whether its names stand over the cells of `row`, which may end early.
    pub(super) fn covers(&self, row: &Row<'_>) -> bool {
        let is_alike = self.separator != SPACES && self.separator == row.separator;
        row.cells.len() > 1
            && (row.cells.len() == self.names.len()
                || is_alike && row.cells.len() < self.names.len())
    }

    /// The columns that are not read, as a list for a message.
    pub(super) fn unread(&self) -> Option<String> {
        let unread = (0..self.names.len()).filter(|at| self.heaps.binary_search(at).is_err());
        let unread: Vec<String> = unread.map(|at| (at + 1).to_string()).collect();
        (self.names_heaps() && !unread.is_empty()).then(|| unread.join(", "))
    }

    /// The name of `column`, if it suggests that the column is not a heap.
    pub(super) fn doubtful_name(&self, column: usize) -> Option<&str> {
        let name = self.names.get(column)?;
        let mut words = name.split(|c: char| !c.is_alphanumeric());
        let is_doubtful = name.ends_with(['?', '#'])
            || words.any(|word| DOUBTFUL_WORDS.split(' ').any(|doubtful| doubtful == word));
        is_doubtful.then_some(name)
    }

    /// The heaps of a row below this header, if the header says which cells they are in.
    pub(super) fn heaps(
        &self,
        splitter: &mut Splitter,
        row: &Row<'_>,
    ) -> Result<Option<Vec<Heap>>> {
        let line = self.line;
        let is_our_table =
            self.positions.is_some() && self.is_ours() && row.separator == self.separator;
        if (self.names_heaps() || is_our_table) && row.cells.len() > self.names.len() {
            refuse!(
                "the row has {} cells, and the header in line {line} names {}; \
                 name every column, an index too",
                row.cells.len(),
                self.names.len()
            );
        }
        if self.names_heaps() {
            return row.heaps_at(&self.heaps).map(Some);
        }
        if !self.covers(row) {
            return Ok(None);
        }
        let cells = || (1..).zip(self.names.iter().zip(&row.cells));
        // Beside numbers other than an index, one number under `heaps` may be how many there are.
        let index =
            usize::from(self.positions != Some(0) && INDEX_NAMES.contains(&&*self.names[0]));
        let numbers = row.cells[index..].iter().filter(|cell| cell.contains(char::is_numeric));
        let is_alone = || numbers.clone().count() == 1;
        for (column, (name, cell)) in cells() {
            if POSITION_NAMES.contains(&&**name)
                && (cell.contains([' ', ',', '[', '('])
                    || is_our_table
                    || is_digits(cell) && is_alone())
            {
                return heaps_in_cell(splitter, cell).map(Some).map_err(|cause| {
                    cause.reworded(|reason| format!("column {column}: {reason}"))
                });
            }
        }
        for (column, (name, cell)) in cells() {
            let kind = match &**name {
                _ if cell.is_empty() => continue,
                name if column == 1 && INDEX_NAMES.contains(&name) => "an index".to_owned(),
                name if OTHER_NAMES.contains(&name) => excerpt(name),
                _ => continue,
            };
            refuse!(
                "by the header in line {line}, column {column} is {kind} and not a heap; \
                 remove it, or name the heaps x0, x1, ..."
            );
        }
        Ok(None)
    }
}

fn is_heap(name: &str) -> bool {
    let number = |prefix: &&str| name.strip_prefix(prefix);
    (HEAP_NAMES.iter().filter_map(number))
        .any(|rest| is_digits(rest.trim_matches([' ', '_', '[', ']', '{', '}', '#'])))
}
