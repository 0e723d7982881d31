//! One row, split into cells, and the heaps in them.

use std::borrow::Cow;

use moore_rules::Heap;

use super::{
    cells::{KeepsHash, Splitter, check_count},
    error::{Cause, Result, excerpt, refuse},
    number::{heap, is_grouped, is_plainly_equal_heaps, looks_numeric, push_heaps, refuse_grouped},
};

/// What Markdown and LaTeX put around a cell to make it bold, code or mathematics.
const EMPHASIS: [char; 3] = ['*', '`', '$'];

pub(super) struct Row<'a> {
    /// The line, without its comment and its brackets.
    pub text: &'a str,
    /// From its `#`, or empty.
    pub comment: &'a str,
    pub separator: char,
    /// Trimmed and unquoted, with no empty cell at the end.
    pub cells: Vec<Cow<'a, str>>,
    /// Whether the last cell has a quote that is not closed.
    pub is_open: bool,
    /// Whether it stands in brackets, or in a table of Markdown or LaTeX, as no spreadsheet saves it.
    pub is_enclosed: bool,
    /// Whether it is a row of such a table.
    pub is_framed: bool,
}

impl<'a> Row<'a> {
    /// Splits a line at `separator`, or at the one that it seems to use.
    pub(super) fn split(
        splitter: &mut Splitter,
        line: &'a str,
        separator: Option<char>,
        keeps_hash: KeepsHash<'_>,
    ) -> Result<Self> {
        let line = line.trim_end();
        let mut split = splitter.split(line, separator, keeps_hash)?;
        let (text, comment) = line.split_at(split.comment.unwrap_or(line.len()));
        let whole = text.trim_end();
        let text = without_brackets(whole);
        if text.len() < line.len() {
            drop(split);
            split = splitter.split(text, separator, &|_| true)?;
        }
        let mut cells = split.cells;
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(Self {
            text,
            comment,
            separator: split.separator,
            cells,
            is_open: split.is_open,
            is_enclosed: text.len() < whole.len(),
            is_framed: false,
        })
    }

    /// Splits a row of a table in Markdown or LaTeX, where `#` starts no comment.
    pub(super) fn framed(splitter: &mut Splitter, line: &'a str, separator: char) -> Result<Self> {
        let mut row = Self::split(splitter, line, Some(separator), &|_| true)?;
        for cell in &mut row.cells {
            *cell = cell.trim_matches(EMPHASIS).to_owned().into();
        }
        Ok(Self { is_enclosed: true, is_framed: true, ..row })
    }

    /// Splits a text that is all one position.
    pub(super) fn of_position(splitter: &mut Splitter, text: &'a str) -> Result<Self> {
        let row = Self::split(splitter, text, None, &|_| true)?;
        row.closed()?;
        Ok(row)
    }

    /// The row, unless a quote in it is still open.
    pub(super) fn closed(&self) -> Result<&Self> {
        if self.is_open { Err(self.unclosed()) } else { Ok(self) }
    }

    pub(super) fn unclosed(&self) -> Cause {
        Cause::Invalid(format!("the quote in {} is not closed", excerpt(self.text.trim())))
    }

    /// Whether a cell of several lines has one that looks like a row of its own.
    pub(super) fn may_hold_rows(&self) -> bool {
        let is_like_row =
            |line: &str| line.split(self.separator).any(|part| looks_numeric(part.trim()));
        self.text.lines().skip(1).any(|line| {
            line.rsplit_once('"').map_or(is_like_row(line), |(quoted, _)| is_like_row(quoted))
        })
    }

    /// The number of empty cells before the first that is filled.
    pub(super) fn indent(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }

    /// Whether the row starts with a number, or at least half of it is numbers.
    pub(super) fn looks_like_data(&self) -> bool {
        let filled = || self.cells.iter().filter(|cell| !cell.is_empty());
        filled().next().is_some_and(|first| looks_numeric(first))
            || 2 * filled().filter(|cell| looks_numeric(cell)).count() >= filled().count()
    }

    /// The heaps, if that is what all the cells are.
    pub(super) fn heaps(&self, splitter: &mut Splitter) -> Result<Vec<Heap>> {
        match &self.cells[self.indent()..] {
            [cell] if self.is_framed || cell != self.text.trim() => heaps_in_cell(splitter, cell),
            _ => self.heap_in_each_cell(),
        }
    }

    fn heap_in_each_cell(&self) -> Result<Vec<Heap>> {
        if self.separator == ',' && self.text.trim().contains(char::is_whitespace) {
            // Among spaces, the comma of `1,234` is not like the others.
            let mut words = self.text.split_whitespace().map(|word| word.trim_matches(','));
            words.try_for_each(refuse_grouped)?;
        }
        let mut words: Vec<&str> = Vec::new();
        for (column, cell) in (1..).zip(&self.cells).skip(self.indent()) {
            if cell.is_empty() {
                refuse!("column {column} is empty; write 0 for an empty heap");
            }
            let parts = cell.split_whitespace();
            let count = parts.clone().count();
            if count == 1 || is_grouped(cell) || !parts.clone().all(looks_numeric) {
                words.push(cell);
            } else if self.separator.is_whitespace() {
                check_count(words.len() + count)?;
                words.extend(parts);
            } else {
                refuse!(
                    "{} mixes spaces with `{}`; use one kind of separator",
                    excerpt(self.text),
                    self.separator
                );
            }
        }
        // Nobody writes a heap as `000`, so it is the end of the number before it.
        for pair in words.windows(2).filter(|pair| pair[1].starts_with('0')) {
            refuse_grouped(&pair.join(if self.separator == ',' { "," } else { " " }))?;
        }
        let mut heaps = Vec::with_capacity(words.len());
        let is_plain = words.iter().any(|word| is_plainly_equal_heaps(word));
        words.into_iter().try_for_each(|word| push_heaps(word, is_plain, &mut heaps))?;
        Ok(heaps)
    }

    /// The heaps in the cells at `columns`. A short position leaves the last of them empty.
    pub(super) fn heaps_at(&self, columns: &[usize]) -> Result<Vec<Heap>> {
        let cell = |column: usize| self.cells.get(column).map_or("", |cell| cell);
        let Some(last) = columns.iter().rposition(|&column| !cell(column).is_empty()) else {
            refuse!("the columns of the heaps are empty");
        };
        let read = |&column: &usize| match cell(column) {
            "" => refuse!("column {} is empty; write 0 for an empty heap", column + 1),
            word => heap(word),
        };
        columns[..=last].iter().map(read).collect()
    }
}

/// The heaps of a whole position in one cell, as in `"(3, 4, 5)"`.
pub(super) fn heaps_in_cell(splitter: &mut Splitter, cell: &str) -> Result<Vec<Heap>> {
    if !cell.contains(' ') {
        refuse_grouped(cell)?;
    }
    Row::of_position(splitter, cell)?.heap_in_each_cell()
}

/// Drops one pair of brackets, and the comma that follows an item of a list.
fn without_brackets(text: &str) -> &str {
    let item = text.trim().trim_end_matches(',');
    let inside = |(open, close)| item.strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find_map(inside).unwrap_or(text)
}
