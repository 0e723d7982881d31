//! What is harmless in one row, but not beside the others.

use moore_rules::Heap;

use super::{
    cells::SPACES,
    error::{Result, refuse},
    number::is_grouped,
    row::Row,
};

/// A pattern that small numbers fall into easily is not chance in this many rows.
const MANY_ROWS: u64 = 5;

/// The digits of a number that a spreadsheet keeps. It makes the rest 0.
const SPREADSHEET_DIGITS: usize = 15;

/// Rows are named by their lines.
#[derive(Default)]
pub(super) struct Doubts {
    /// The empty cells that start the first row that could have any.
    indent: Option<(u64, usize)>,
    /// A row such as `1,234`.
    grouped: Option<u64>,
    without_commas: Option<u64>,
    /// The first heap that a spreadsheet may have rounded.
    rounded: Option<(u64, Heap)>,
    /// Whether some heap has more digits than a spreadsheet would have left it.
    has_long_heap: bool,
    /// The patterns of the rows that have no header to name their columns.
    unnamed: Columns,
    rows: u64,
    last: (u64, Vec<Heap>),
    /// The sum of each column, without the last row.
    sums: Vec<u128>,
}

/// The rows that show each pattern of a column that holds no heaps.
#[derive(Default)]
struct Columns {
    rows: u64,
    first: Heap,
    /// The first number counts up from 0 or 1.
    indexed: u64,
    /// The first number is the number of the others: the same as in the first row, or another.
    self_counted: [u64; 2],
    /// The last number is 0, or 1, after a larger number.
    flagged: [u64; 2],
}

impl Doubts {
    /// Fails if a row's cells are laid out unlike the earlier ones.
    pub(super) fn check_layout(&mut self, line: u64, row: &Row<'_>) -> Result<()> {
        if row.separator != SPACES {
            let (first, indent) = *self.indent.get_or_insert((line, row.indent()));
            if row.indent() != indent {
                refuse!(
                    "column {} is empty in only one of lines {first} and {line}; \
                     write 0 for an empty heap, or remove the column if it is an index",
                    indent.min(row.indent()) + 1
                );
            }
        }
        if row.separator != ',' {
            self.without_commas.get_or_insert(line);
        } else if is_grouped(row.text.trim()) {
            self.grouped.get_or_insert(line);
        }
        if let (Some(grouped), Some(other)) = (self.grouped, self.without_commas) {
            refuse!(
                "line {grouped} is ambiguous: its commas may set thousands apart, since line \
                 {other} has none between heaps; put the same separator between all heaps"
            );
        }
        if let [first, second, ..] = &row.cells[..]
            && first.ends_with('.')
            && !second.contains('.')
        {
            refuse!("`{first}` may be the numbering of a list; remove it, or drop its point");
        }
        Ok(())
    }

    /// Takes the heaps of a row, in the order that they were written.
    pub(super) fn weigh(&mut self, line: u64, row: &Row<'_>, heaps: &[Heap], has_header: bool) {
        if !has_header && (row.is_framed || !row.is_enclosed) {
            self.unnamed.add(heaps);
        }
        if !row.is_enclosed && (row.separator != SPACES || has_header && row.cells.len() == 1) {
            for cell in row.cells.iter().filter(|cell| cell.len() > SPREADSHEET_DIGITS) {
                let Some(heap) = cell.parse().ok().filter(|heap| heaps.contains(heap)) else {
                    continue;
                };
                self.has_long_heap |= cell.trim_matches('0').len() > SPREADSHEET_DIGITS;
                self.rounded.get_or_insert((line, heap));
            }
        }
        let (last_line, last) = &mut self.last;
        self.sums.resize(self.sums.len().max(last.len()), 0);
        self.sums.iter_mut().zip(&*last).for_each(|(sum, &heap)| *sum += u128::from(heap));
        *last_line = line;
        heaps.clone_into(last);
        self.rows += 1;
    }

    /// The line of the first row, while there is no other.
    pub(super) fn only_row(&self) -> Option<u64> {
        (self.rows == 1).then_some(self.last.0)
    }

    /// Fails if the file as a whole may mean other positions than were read.
    pub(super) fn finish(&self) -> Result<()> {
        if let Some((line, heap)) = self.rounded.filter(|_| !self.has_long_heap) {
            refuse!(
                "{heap} in line {line} may have been rounded, as a spreadsheet keeps \
                 {SPREADSHEET_DIGITS} digits; if it is exact, write a power such as 10**18, \
                 or put the position in brackets or spaces between its heaps"
            );
        }
        if let Some(pattern) = self.unnamed.pattern() {
            refuse!(
                "the {pattern}, so it may hold no heaps; \
                 add a header that names the heaps x0, x1, ..., and any other column otherwise"
            );
        }
        Ok(())
    }

    /// The line of the last row, if it is the sum of two or more above it.
    pub(super) fn total(&self) -> Option<u64> {
        let (line, last) = &self.last;
        let is_sum = last.iter().map(|&heap| u128::from(heap)).eq(self.sums.iter().copied());
        (is_sum && self.rows > 2 && last.len() > 1).then_some(*line)
    }
}

impl Columns {
    fn add(&mut self, numbers: &[Heap]) {
        if let ([first, _, ..], [others @ .., last]) = (numbers, numbers) {
            if self.rows == 0 {
                self.first = *first;
            }
            self.indexed += u64::from(self.first <= 1 && *first == self.first + self.rows);
            if *first == others.len() as Heap {
                self.self_counted[usize::from(*first != self.first)] += 1;
            }
            if *last <= 1 && others.len() > 1 && others.iter().any(|&number| number > 1) {
                self.flagged[usize::from(*last == 1)] += 1;
            }
        }
        self.rows += 1;
    }

    /// What every row shows, if that is more than chance.
    fn pattern(&self) -> Option<&'static str> {
        let is_many = self.rows >= MANY_ROWS;
        let in_both_ways =
            |[some, others]: [u64; 2]| some + others == self.rows && some.min(others) > 0;
        if is_many && self.indexed == self.rows {
            Some("first column counts the rows")
        } else if in_both_ways(self.self_counted) {
            Some("first column counts the other numbers in each row")
        } else if is_many && in_both_ways(self.flagged) {
            Some("last column has only 0 and 1")
        } else {
            None
        }
    }
}
