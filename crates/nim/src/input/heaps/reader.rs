//! Takes the lines of a source in turn, and gives its positions one at a time.

use std::io::Read;

use moore_rules::{Heap, Limits, Meter, check_heap_count};

use super::{
    error::{Cause, Result, refuse},
    lines::Lines,
    lists::{self, Lists},
    markup::{Line, Markup},
    notes::Notes,
    own,
    table::Table,
};

const MAX_POSITIONS: usize = 1_000_000;

/// The most heaps in all the positions together.
const MAX_TOTAL_HEAPS: usize = 10_000_000;

/// A quote that is open for more lines than this was never meant to be.
const MAX_LINES_IN_A_ROW: u64 = 1000;

pub(super) struct Reader<'a, R> {
    lines: Lines<'a, R>,
    meter: Meter<'a>,
    markup: Markup,
    table: Table<'a>,
    lists: Lists,
    /// A line of lists, and how many of its bytes have been read.
    in_lists: Option<(String, usize)>,
    /// The line of the last position, or of the fault.
    line: u64,
    positions: usize,
    total_heaps: usize,
}

impl<'a, R: Read> Reader<'a, R> {
    pub(super) fn new(source: R, limits: Limits<'a>, notes: Notes<'a>) -> Self {
        Self {
            lines: Lines::new(source, limits),
            meter: Meter::new(limits),
            markup: Markup::default(),
            table: Table::new(notes),
            lists: Lists::default(),
            in_lists: None,
            line: 0,
            positions: 0,
            total_heaps: 0,
        }
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    pub(super) fn next(&mut self) -> Result<Option<Vec<Heap>>> {
        loop {
            if let Some(heaps) = self.next_in_lists()? {
                return self.admit(heaps).map(Some);
            }
            self.line = self.lines.number + 1;
            let Some(line) = self.lines.read(0)? else { break };
            // Files that were joined have a byte-order mark each, and DOS ends a file with Ctrl-Z.
            if let Some(heaps) = self.read(line.trim_matches(['\u{feff}', '\u{1a}']))? {
                return self.admit(heaps).map(Some);
            }
        }
        if let Some(line) = self.lists.open_since() {
            self.line = line;
            refuse!("a bracket that opens here is not closed");
        }
        Ok(None)
    }

    pub(super) fn finish(self) -> Result<()> {
        self.table.finish()
    }

    fn next_in_lists(&mut self) -> Result<Option<Vec<Heap>>> {
        let Some((text, used)) = &mut self.in_lists else { return Ok(None) };
        self.line = self.lines.number;
        let mut rest = &text[*used..];
        let Some((line, heaps)) =
            self.lists.next(&mut self.table.splitter, self.line, &mut rest)?
        else {
            self.in_lists = None;
            return Ok(None);
        };
        *used = text.len() - rest.len();
        self.line = line;
        Ok(Some(heaps))
    }

    /// The heaps of the row that starts with `line`, if it is a position. Lists are left for later.
    fn read(&mut self, line: &str) -> Result<Option<Vec<Heap>>> {
        if self.table.takes_separator(line) || self.table.skips_comment(self.line, line) {
            return Ok(None);
        }
        if self.lists.open_since().is_some() {
            self.queue_lists(line, lists::without_comment(line));
            return Ok(None);
        }
        let line = match self.markup.strip(line) {
            Line::Layout => return Ok(None),
            Line::HeaderRule => {
                self.table.note_if_header_was_read(self.line);
                return Ok(None);
            }
            Line::Framed(cells, separator) => return self.read_row(&cells, Some(separator)),
            Line::Plain(line) => self.table.without_marker(self.line, line),
        };
        if let Some(heaps) = own::json_row(line)? {
            return Ok(Some(heaps));
        }
        if !self.table.has_labels()
            && let Some(heaps) = own::text_row(&mut self.table.splitter, line)?
        {
            return Ok(Some(heaps));
        }
        if !self.table.picks_columns()
            && let Some(lists) = lists::start(line)
        {
            self.queue_lists(line, lists);
            return Ok(None);
        }
        self.read_row(line, None)
    }

    /// Leaves `lists`, a part of `line`, to be read next.
    fn queue_lists(&mut self, line: &str, lists: &str) {
        if let Some(at) = line.find('#') {
            self.table.note_comment(self.line, &line[at..], false);
        }
        self.in_lists = Some((lists.to_owned(), 0));
    }

    fn read_row(&mut self, line: &str, frame: Option<char>) -> Result<Option<Vec<Heap>>> {
        let row = self.table.split(line, frame)?;
        if !row.is_open || frame.is_some() {
            return self.table.read(self.line, row.closed()?);
        }
        let unclosed = row.unclosed();
        drop(row);
        let mut text = line.to_owned();
        while self.lines.number - self.line < MAX_LINES_IN_A_ROW
            && let Some(next) = self.lines.read(text.len() + 1)?
        {
            text.extend(["\n", &next]);
            if !next.contains('"') {
                continue;
            }
            self.meter.spend(text.len())?;
            let row = self.table.split(&text, None)?;
            if row.is_open {
                continue;
            }
            // Two ditto marks make one cell of the rows between them.
            if row.may_hold_rows() && !own::is_csv_header(line) {
                self.table.notes.add_on_row(self.line, format_args!(
                    "a cell in quotes runs on to line {}; if those lines are rows, remove the quotes",
                    self.lines.number
                ));
            }
            return self.table.read(self.line, &row);
        }
        Err(unclosed)
    }

    fn admit(&mut self, heaps: Vec<Heap>) -> Result<Vec<Heap>> {
        self.meter.spend(heaps.len())?;
        check_heap_count(heaps.len())?;
        self.positions += 1;
        self.total_heaps += heaps.len();
        if self.positions > MAX_POSITIONS || self.total_heaps > MAX_TOTAL_HEAPS {
            return Err(Cause::Limit(format!(
                "the limit is {MAX_POSITIONS} positions, with {MAX_TOTAL_HEAPS} heaps in all; \
                 split the input, or use `list` for a whole board"
            )));
        }
        self.table.has_positions = true;
        Ok(heaps)
    }
}
