//! What a header says about the columns below it.

use std::cell::Cell;

use moore_rules::Heap;

use super::{
    cells::{SPACES, Splitter},
    error::{Result, excerpt, refuse},
    number::is_digits,
    row::{Row, heaps_in_cell},
};

/// With a number after it, each of these names the column of one heap.
const HEAP_NAMES: [&str; 4] = ["x", "h", "heap", "pile"];

/// Each of these names a column of whole positions.
const POSITION_NAMES: [&str; 2] = ["heaps", "position"];

/// A line of words above the positions. It may be only a title.
pub(super) struct Header {
    pub line: u64,
    pub separator: char,
    /// Whether `list` or `solve` wrote it.
    pub is_ours: bool,
    /// In lower case.
    names: Vec<String>,
    /// The columns that are named as single heaps.
    heaps: Vec<usize>,
    /// The first column that is named as whole positions.
    positions: Option<usize>,
    /// Whether the names are alike, as `a,b,c` and `row 1,row 2` are, so that all are heaps.
    is_series: bool,
    /// Whether spaces pad its words to the widths of columns.
    is_aligned: bool,
    /// Whether a cell has shown that the column of positions holds no index or count.
    has_held_several: Cell<bool>,
}

impl Header {
    pub(super) fn new(line: u64, row: &Row<'_>) -> Result<Self> {
        let names: Vec<String> = row.cells.iter().map(|name| name.to_lowercase()).collect();
        // We write the position first and then `outcome`. Any later column is the user's formula.
        let leading = (0..).zip(&names).take_while(|(at, name)| **name == format!("x{at}")).count();
        let is_ours = (leading > 0 || names.first().is_some_and(|first| first == "heaps"))
            && names.get(leading.max(1)).is_some_and(|name| name == "outcome")
            && !names.contains(&format!("x{leading}"));
        let candidates = if is_ours { leading } else { names.len() };
        let mut heaps: Vec<usize> =
            (0..candidates).filter(|&at| spelling(&names[at]).is_some()).collect();
        // A sentence may mention a heap.
        if row.separator == SPACES && !is_ours && 2 * heaps.len() < names.len() {
            heaps.clear();
        }
        let positions = names.iter().position(|name| POSITION_NAMES.contains(&name.as_str()));
        if let Some(&first) = heaps.first() {
            let style = spelling(&names[first]);
            let is_formula = style.is_some_and(|(_, has_brackets)| has_brackets);
            let rival = heaps.iter().copied().find(|&at| spelling(&names[at]) != style);
            if let Some(rival) = rival.or(positions.filter(|_| is_formula)) {
                refuse!(
                    "{} and {} name the heaps in two ways; rename the column that is not to be read",
                    excerpt(&names[first]),
                    excerpt(&names[rival])
                );
            }
        }
        let positions = positions.filter(|_| row.separator != SPACES && heaps.is_empty());
        let is_series = is_series(&names);
        Ok(Self {
            line,
            separator: row.separator,
            is_ours,
            names,
            heaps,
            positions,
            is_series,
            is_aligned: row.text.trim().contains("  "),
            has_held_several: Cell::new(false),
        })
    }

    /// Whether it picks out the heaps, so that other columns may hold anything.
    pub(super) fn names_heaps(&self) -> bool {
        !self.heaps.is_empty()
    }

    /// Whether it picks out the heaps, or a column of whole positions.
    pub(super) fn picks_columns(&self) -> bool {
        self.names_heaps() || self.positions.is_some()
    }

    /// Whether it says of each column whether that holds heaps.
    pub(super) fn names_columns(&self) -> bool {
        self.picks_columns() || self.is_series && self.names.len() > 1
    }

    /// Whether `column` is known to hold no heaps, and has others after it that a comment would hide.
    pub(super) fn is_label(&self, column: usize) -> bool {
        self.picks_columns()
            && column + 1 < self.names.len()
            && self.heaps.binary_search(&column).is_err()
            && self.positions != Some(column)
    }

    pub(super) fn is_repeated_by(&self, row: &Row<'_>) -> bool {
        row.cells.len() == self.names.len()
            && row.cells.iter().zip(&self.names).all(|(cell, name)| cell.eq_ignore_ascii_case(name))
    }

    /// Whether its names stand over the cells of `row`, and are not the words of a title.
    fn covers(&self, row: &Row<'_>) -> bool {
        let is_alike =
            (self.separator != SPACES || self.is_aligned) && self.separator == row.separator;
        self.names.len() > 1
            && row.cells.len() > 1
            && (is_alike || row.cells.len() == self.names.len())
    }

    /// The columns that are not read, as a list for a message.
    pub(super) fn unread(&self) -> Option<String> {
        let unread = (0..self.names.len()).filter(|at| self.heaps.binary_search(at).is_err());
        let unread: Vec<String> = unread.map(|at| (at + 1).to_string()).collect();
        (self.names_heaps() && !unread.is_empty()).then(|| unread.join(", "))
    }

    /// The heaps of a row below this header, if the header says which cells they are in.
    pub(super) fn heaps(
        &self,
        splitter: &mut Splitter,
        row: &Row<'_>,
    ) -> Result<Option<Vec<Heap>>> {
        let line = self.line;
        let covers = self.covers(row);
        if (self.names_heaps() || covers) && row.cells.len() > self.names.len() {
            refuse!(
                "the row has {} cells, and the header in line {line} names {}; \
                 name every column, an index too, or start a title with `#`",
                row.cells.len(),
                self.names.len()
            );
        }
        if self.names_heaps() {
            return row.heaps_at(&self.heaps).map(Some);
        }
        if !covers || self.is_series {
            return Ok(None);
        }
        let position =
            (1..).zip(self.names.iter().zip(&row.cells)).find(|(column, (name, cell))| {
                // Beside other numbers, one number under `heaps` may be how many there are.
                let numbers = || row.cells.iter().filter(|cell| cell.contains(char::is_numeric));
                POSITION_NAMES.contains(&name.as_str())
                    && (self.is_ours && *column == 1
                        || cell.contains([' ', ',', '[', '('])
                        || is_digits(cell)
                            && (numbers().count() == 1 || self.has_held_several.get()))
            });
        let Some((column, (_, cell))) = position else {
            refuse!(
                "the header in line {line} does not say which columns are heaps; \
                 name those x0, x1, ..., or start the line with `#` if all of them are"
            );
        };
        let heaps = heaps_in_cell(splitter, cell)
            .map_err(|cause| cause.reworded(|reason| format!("column {column}: {reason}")))?;
        self.has_held_several.set(self.has_held_several.get() || heaps.len() > 1);
        Ok(Some(heaps))
    }
}

/// If `name` is that of one heap: the word before its number, and whether it has brackets.
fn spelling(name: &str) -> Option<(&'static str, bool)> {
    let is_number = |rest: &str| is_digits(rest.trim_matches([' ', '_', '[', ']', '{', '}', '#']));
    let word = HEAP_NAMES.into_iter().find(|word| name.strip_prefix(word).is_some_and(is_number));
    word.map(|word| (word, name.contains('[')))
}

/// Whether the names differ only in a number, or in a last letter that goes through the alphabet.
fn is_series(names: &[String]) -> bool {
    let follows = |first: &str, second: &str| {
        let stem = |name: &str| name.replace(char::is_numeric, "");
        let is_next_letter = match (first.as_bytes(), second.as_bytes()) {
            ([start @ .., last], [other @ .., next]) => {
                start == other && last.checked_add(1) == Some(*next)
            }
            _ => false,
        };
        is_next_letter || first != second && !first.is_empty() && stem(first) == stem(second)
    };
    let mut names: Vec<&String> = names.iter().collect();
    names.sort_unstable();
    names.windows(2).all(|pair| follows(pair[0], pair[1]))
}
