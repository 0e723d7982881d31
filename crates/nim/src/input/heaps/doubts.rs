//! What is harmless in one row of bare numbers, but not beside the others.

use moore_rules::Heap;

use super::{
    cells::SPACES,
    error::{Result, refuse},
    notes::{Kind, Notes},
    number::is_grouped,
    row::Row,
};

/// A pattern that small numbers fall into easily is not chance in this many rows.
const MANY_ROWS: u64 = 5;

/// Nor is a sum that comes out right in this many.
const SUM_ROWS: u64 = 3;

/// A row whose label has one of these words is probably worked out from the others.
const SUMMARY_WORDS: &str = "average avg count gesamt max maximum mean median min minimum \
    overall somme std subtotal sum summe total totals";

/// Whether a cell starts as `Total` or `Grand total:` does, or is the `All` of a pivot table.
pub(super) fn is_summary(cell: &str) -> bool {
    let is_listed = |word: &str| SUMMARY_WORDS.split(' ').any(|w| w.eq_ignore_ascii_case(word));
    let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2);
    cell == "All" || words.take(2).any(is_listed)
}

/// Rows are named by their lines.
#[derive(Default)]
pub(super) struct Doubts {
    rows: u64,
    first: (u64, Vec<Heap>),
    last: (u64, Vec<Heap>),
    /// The empty cells that start the first row that could have any.
    indent: Option<(u64, usize)>,
    /// A row such as `1,234`.
    grouped: Option<u64>,
    without_commas: Option<u64>,
    /// The rows whose first number counts up from that of the first row.
    indexed: u64,
    /// The rows whose first number is the number of the others.
    self_counted: u64,
    /// The rows that follow a line with their length alone.
    announced: u64,
    /// The rows whose last number is the sum of the others.
    summed: u64,
    /// The rows that end with 0, and with 1, after a larger number.
    flagged: [u64; 2],
    /// The sum of each column, without the last row.
    sums: Vec<u128>,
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
        Ok(())
    }

    /// Notes a first cell such as `1.` in a row whose other numbers have no point.
    pub(super) fn note_if_numbered(line: u64, row: &Row<'_>, notes: &mut Notes<'_>) {
        if let [first, second, ..] = &row.cells[..]
            && first.ends_with('.')
            && !second.contains('.')
        {
            notes.add_of(
                Kind::Ordinal,
                line,
                format_args!(
                    "`{first}` is read as a heap; if it is the numbering of a list, remove it"
                ),
            );
        }
    }

    /// Takes the numbers of a row, in the order that they were written.
    pub(super) fn weigh(&mut self, line: u64, numbers: &[Heap], notes: &mut Notes<'_>) {
        if self.rows == 0 {
            self.first = (line, numbers.to_vec());
        }
        self.note_if_announced(numbers.len() as Heap, notes);
        if let ([first, _, ..], [others @ .., last]) = (numbers, numbers) {
            let start = self.first.1.first().filter(|&&start| start <= 1);
            self.indexed += u64::from(start.is_some_and(|start| *first == start + self.rows));
            self.self_counted += u64::from(*first == others.len() as Heap);
            let sum: u128 = others.iter().map(|&number| u128::from(number)).sum();
            self.summed += u64::from(others.len() > 1 && sum == u128::from(*last));
            if *last <= 1 && others.len() > 1 && others.iter().any(|&number| number > 1) {
                self.flagged[usize::from(*last == 1)] += 1;
            }
        }
        let (last_line, last) = &mut self.last;
        self.sums.resize(self.sums.len().max(last.len()), 0);
        self.sums.iter_mut().zip(&*last).for_each(|(sum, &number)| *sum += u128::from(number));
        *last_line = line;
        numbers.clone_into(last);
        self.rows += 1;
    }

    /// The line of the first row, while there is no other.
    pub(super) fn only_row(&self) -> Option<u64> {
        (self.rows == 1).then_some(self.first.0)
    }

    /// Contests put `n`, or on top `n k`, before a row of `n` heaps.
    fn note_if_announced(&mut self, length: Heap, notes: &mut Notes<'_>) {
        let (line, before) = &self.last;
        let is_announced = match before[..] {
            [count] => count == length && (count > 1 || self.announced > 0),
            [count, _] => count == length && count > 2 && (self.rows == 1 || self.announced > 0),
            _ => false,
        };
        if is_announced {
            self.announced += 1;
            notes.add_of(
                Kind::Count,
                *line,
                format_args!(
                    "{length} is the number of heaps in the next row, and the line is read as a \
                 position; if it is a count, remove it"
                ),
            );
        }
    }

    /// Notes the patterns that the whole file shows.
    pub(super) fn finish(&self, notes: &mut Notes<'_>) {
        let (line, first) = &self.first;
        let below = self.rows.saturating_sub(1);
        // A case has one row, or its length and then its row.
        let counts_cases = matches!(first[..], [count] if count > 0
            && (count == below || u128::from(count) * 2 == u128::from(below) && self.announced > 0));
        if counts_cases {
            notes.add(*line, format_args!(
                "{} is the number of cases below it, and is read as a position; if it is a count, remove it",
                first[0]
            ));
        }
        if below > 0 && first.len() > 2 && first.iter().copied().eq(0..first.len() as Heap) {
            notes.add(*line, "the row numbers the columns, and is read as a position; if it is a header, remove it");
        }
        let cases = self.rows - u64::from(counts_cases);
        let [zeros, ones] = self.flagged;
        let columns = [
            (
                self.indexed == self.rows && self.rows >= MANY_ROWS,
                "first column counts the rows from here",
                "an index",
            ),
            (
                self.self_counted == cases && cases > 1,
                "first column counts the other numbers in each row",
                "a count",
            ),
            (
                // One row, however often it is repeated, may add up by chance.
                self.summed == cases && cases >= SUM_ROWS && self.first.1 != self.last.1,
                "last column is the sum of the others",
                "a total",
            ),
            (
                zeros + ones == cases && zeros.min(ones) > 0 && cases >= MANY_ROWS,
                "last column has only 0 and 1",
                "an outcome",
            ),
        ];
        for (_, pattern, guess) in columns.into_iter().filter(|(holds, ..)| *holds) {
            notes.add(
                *line,
                format_args!("the {pattern}, and is read as a heap; if it is {guess}, remove it"),
            );
        }
        let (line, last) = &self.last;
        let is_total = last.iter().map(|&number| u128::from(number)).eq(self.sums.iter().copied());
        if is_total && below >= SUM_ROWS && last.len() > 1 {
            notes.add(*line, "the row is the sum of those above it, and is read as a position; if it is a total, remove it");
        }
    }
}
