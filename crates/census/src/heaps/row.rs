//! One line, split into cells.

use anyhow::{Context as _, Result, bail, ensure};
use moore_rules::Heap;

use super::{
    excerpt,
    number::{heap, is_grouped, looks_numeric, refuse_grouped},
};

/// The separator that stands for any run of white space.
pub(super) const SPACES: char = ' ';

/// What a spreadsheet shows in place of a value. These start no comment.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

pub(super) struct Row<'a> {
    /// The line, without its comment and its brackets.
    pub text: &'a str,
    pub separator: char,
    /// Trimmed and unquoted, with no empty cell at the end.
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// Splits a line at `separator`, or at the one that it seems to use.
    pub(super) fn split(line: &'a str, separator: Option<char>) -> Result<Self> {
        let comment = unquoted(line).find(|&(at, c)| c == '#' && starts_comment(line, at));
        let text = without_brackets(line[..comment.map_or(line.len(), |(at, _)| at)].trim_end());
        let separator = separator.unwrap_or_else(|| separator_of(text.trim_start()));
        let separates = |c: char| c == separator || separator == SPACES && c.is_ascii_whitespace();
        let (mut cells, mut start) = (Vec::new(), 0);
        let ends = unquoted(text).filter(|&(_, c)| separates(c));
        for (end, c) in ends.chain([(text.len(), separator)]) {
            let cell = text[start..end].trim();
            start = end + c.len_utf8();
            if let Some(quoted) = cell.strip_prefix('"') {
                ensure!(quoted.contains('"'), "the quote in {} is not closed", excerpt(cell));
                cells.push(quoted.strip_suffix('"').map_or(cell, str::trim));
            } else if separator != SPACES || !cell.is_empty() {
                cells.push(cell);
            }
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(Self { text, separator, cells })
    }

    /// The number of empty cells before the first that is filled.
    pub(super) fn indent(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }

    /// Whether the row starts with a number, or at least half of it is numbers.
    pub(super) fn looks_like_data(&self) -> bool {
        let filled: Vec<&str> = self.cells.iter().copied().filter(|c| !c.is_empty()).collect();
        filled.first().is_some_and(|first| looks_numeric(first))
            || 2 * filled.iter().filter(|cell| looks_numeric(cell)).count() >= filled.len()
    }

    /// The heaps, if that is what all the cells are.
    pub(super) fn heaps(&self) -> Result<Vec<Heap>> {
        match self.cells[self.indent()..] {
            [cell] if cell != self.text.trim() => heaps_in_cell(cell),
            _ => self.heap_in_each_cell(),
        }
    }

    fn heap_in_each_cell(&self) -> Result<Vec<Heap>> {
        if self.separator == ',' && self.text.trim().contains(char::is_whitespace) {
            // Among spaces, the comma of `1,234` is not like the others.
            let mut words = self.text.split_whitespace().map(|word| word.trim_matches(','));
            words.try_for_each(refuse_grouped)?;
        }
        let mut words = Vec::new();
        for (column, &cell) in (1..).zip(&self.cells).skip(self.indent()) {
            ensure!(!cell.is_empty(), "column {column} is empty; write 0 for an empty heap");
            let parts = cell.split_whitespace();
            if is_grouped(cell) || !parts.clone().all(looks_numeric) {
                words.push(cell);
            } else if self.separator.is_whitespace() || parts.clone().count() == 1 {
                words.extend(parts);
            } else {
                bail!(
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
        words.into_iter().map(heap).collect()
    }

    /// The heaps in the cells at `columns`. A short position leaves the last of them empty.
    pub(super) fn heaps_at(&self, columns: &[usize]) -> Result<Vec<Heap>> {
        let cell = |column: usize| self.cells.get(column).copied().unwrap_or_default();
        let last = columns.iter().rposition(|&column| !cell(column).is_empty());
        let columns = &columns[..=last.context("the columns of the heaps are empty")?];
        let read = |&column: &usize| match cell(column) {
            "" => bail!("column {} is empty; write 0 for an empty heap", column + 1),
            word => heap(word),
        };
        columns.iter().map(read).collect()
    }
}

/// The heaps of a whole position in one cell, as in `"(3, 4, 5)"`.
pub(super) fn heaps_in_cell(cell: &str) -> Result<Vec<Heap>> {
    if !cell.contains(' ') {
        refuse_grouped(cell)?;
    }
    Row::split(cell, None)?.heap_in_each_cell()
}

/// The characters of `text` that stand outside double quotes, with their offsets.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    text.char_indices().filter(move |&(_, c)| {
        is_quoted ^= c == '"';
        !is_quoted
    })
}

fn starts_comment(line: &str, at: usize) -> bool {
    let rest = &line[at..];
    // `#` alone in the first cell is the heading of an index column.
    let is_heading = at == 0
        && rest[1..].strip_prefix([',', ';']).is_some_and(|r| r.starts_with(char::is_alphabetic));
    // A column that is too narrow shows as `###`, which must not hide the rest of its row.
    let fills_cell = line[..at].ends_with([',', ';', '#']) || at > 0 && rest.starts_with("###");
    !is_heading && !fills_cell && !CELL_ERRORS.iter().any(|error| rest.starts_with(error))
}

/// Drops one pair of brackets, and the comma that follows an item of a list.
fn without_brackets(text: &str) -> &str {
    let item = text.trim().trim_end_matches(',');
    let inside = |(open, close)| item.strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find_map(inside).unwrap_or(text)
}

/// A comma comes last, because among semicolons or tabs it is part of a number.
fn separator_of(text: &str) -> char {
    let has = |separator: char| unquoted(text).any(|(_, c)| c == separator);
    let is_used =
        |&separator: &char| has(separator) && !(separator == '\t' && text.contains(",\t"));
    [';', '\t', ','].into_iter().find(is_used).unwrap_or(SPACES)
}
