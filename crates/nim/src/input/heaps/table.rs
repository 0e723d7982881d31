//! Decides what each row is: a position, a title or header, or nothing.

use moore_rules::Heap;

use super::{
    cells::{SPACES, Splitter},
    comments,
    doubts::Doubts,
    error::{Cause, Result, excerpt, refuse},
    header::Header,
    markup,
    notes::Notes,
    own,
    row::Row,
};

/// The most lines of title and header.
const MAX_HEADERS: usize = 20;

/// What the rows so far say about the next.
pub(super) struct Table<'a> {
    pub splitter: Splitter,
    pub notes: Notes<'a>,
    pub has_positions: bool,
    /// From a `sep=` line.
    separator: Option<char>,
    /// The last line of words above the positions.
    header: Option<Header>,
    headers: usize,
    /// The line and the width of a comment that names heaps and other columns.
    hidden_header: Option<(u64, usize)>,
    doubts: Doubts,
    is_in_list: bool,
}

impl<'a> Table<'a> {
    pub(super) fn new(notes: Notes<'a>) -> Self {
        Self {
            splitter: Splitter::default(),
            notes,
            has_positions: false,
            separator: None,
            header: None,
            headers: 0,
            hidden_header: None,
            doubts: Doubts::default(),
            is_in_list: false,
        }
    }

    /// Whether a header says that rows start with something other than a heap.
    pub(super) fn has_labels(&self) -> bool {
        self.header.as_ref().is_some_and(|header| header.is_label(0))
    }

    /// Whether a header says which columns to read.
    pub(super) fn picks_columns(&self) -> bool {
        self.header.as_ref().is_some_and(Header::picks_columns)
    }

    /// Takes Excel's line `sep=;`, and says whether `line` was one.
    pub(super) fn takes_separator(&mut self, line: &str) -> bool {
        let declared = declared_separator(line).filter(|_| !self.has_positions);
        self.separator = declared.or(self.separator);
        declared.is_some()
    }

    /// Whether `line` is a comment, and not a row with a label such as `#2`.
    pub(super) fn skips_comment(&mut self, number: u64, line: &str) -> bool {
        if !comments::is_comment(line) {
            return false;
        }
        let comment = line.trim();
        if comments::starts_with_number(comment) && self.is_labelled_row(comment) {
            self.notes.add_on_row(
                number,
                format_args!(
                    "{} is read as a row; to make it a comment, put a space after `#`",
                    excerpt(comment)
                ),
            );
            return false;
        }
        self.note_comment(number, comment, true);
        true
    }

    fn is_labelled_row(&mut self, line: &str) -> bool {
        let Ok(row) = self.split(line, None) else { return false };
        let header = self.header.as_ref().filter(|header| header.is_label(0));
        header.is_some_and(|header| matches!(header.heaps(&mut self.splitter, &row), Ok(Some(_))))
    }

    /// NumPy writes a header as a comment. Without it, every column would be read as a heap.
    fn look_for_header(&mut self, number: u64, comment: &str) {
        if !self.has_positions
            && self.header.is_none()
            && let Ok(row) = Row::of_position(&mut self.splitter, comment.trim_start_matches('#'))
            && Header::new(number, &row).is_ok_and(|header| header.unread().is_some())
        {
            self.hidden_header = Some((number, row.cells.len()));
        }
    }

    /// Notes a comment that may be cells of a row.
    pub(super) fn note_comment(&mut self, number: u64, comment: &str, fills_line: bool) {
        // Under a header that starts with a label, `# of heaps` may well be one.
        let is_hidden_row = fills_line && self.is_labelled_row(comment);
        self.look_for_header(number, comment);
        if is_hidden_row || comments::may_hide_heaps(comment, fills_line) {
            self.notes.add_on_row(
                number,
                format_args!(
                    "{} is taken as a comment; if it is part of the table, remove the `#`",
                    excerpt(comment)
                ),
            );
        }
    }

    /// `line` without the bullet or the number of an item of a list.
    pub(super) fn without_marker<'l>(&mut self, number: u64, line: &'l str) -> &'l str {
        let item = markup::list_item(line).filter(|_| !self.has_labels());
        let was_in_list = std::mem::replace(&mut self.is_in_list, item.is_some());
        let Some((marker, rest)) = item else { return line };
        if !was_in_list {
            self.notes.add_on_row(number, format_args!(
                "{} and those like it below are taken as the numbering or bullets of a list, and not as heaps",
                excerpt(marker)
            ));
        }
        rest
    }

    /// Splits a row. `frame` is the separator of a row of Markdown or LaTeX.
    pub(super) fn split<'l>(&mut self, line: &'l str, frame: Option<char>) -> Result<Row<'l>> {
        if let Some(separator) = frame {
            return Row::framed(&mut self.splitter, line, separator);
        }
        if own::is_csv_header(line) {
            return Row::split(&mut self.splitter, line, Some(','), &|_| true);
        }
        let header = self.header.as_ref().filter(|header| header.picks_columns());
        // A short row may not show the separator, and a cell may hold another.
        let of_header = header
            .map(|header| header.separator)
            .filter(|&separator| separator != SPACES && line.contains(separator));
        let is_label = |column| header.is_some_and(|header| header.is_label(column));
        Row::split(&mut self.splitter, line, self.separator.or(of_header), &is_label)
    }

    /// The heaps of a row, if it is a position.
    pub(super) fn read(&mut self, number: u64, row: &Row<'_>) -> Result<Option<Vec<Heap>>> {
        if !row.comment.is_empty() {
            self.note_comment(number, row.comment, false);
        }
        // A spreadsheet quotes a comment that has a separator in it.
        let is_comment = row.text.starts_with("\"# ") && row.cells.len() == 1;
        let is_repeat = |header: &Header| header.is_ours && header.is_repeated_by(row);
        if row.cells.is_empty() || is_comment || self.header.as_ref().is_some_and(is_repeat) {
            return Ok(None);
        }
        if !self.has_positions && self.is_heading(row) {
            return self.take_header(number, row).map(|()| None);
        }
        if let Some((line, width)) = self.hidden_header.take()
            && self.header.is_none()
            && row.cells.len() == width
        {
            refuse!(
                "the comment in line {line} seems to name the columns; remove its `#`, or the line"
            );
        }
        let heaps = match self.picked_heaps(row)? {
            Some(heaps) => heaps,
            None => {
                let heaps =
                    row.heaps(&mut self.splitter).map_err(|cause| self.with_advice(cause, row))?;
                self.doubts.check_layout(number, row)?;
                heaps
            }
        };
        let has_names = self.header.as_ref().is_some_and(Header::names_columns);
        self.doubts.weigh(number, row, &heaps, has_names);
        Ok(Some(heaps))
    }

    fn picked_heaps(&mut self, row: &Row<'_>) -> Result<Option<Vec<Heap>>> {
        self.header.as_ref().map_or(Ok(None), |header| header.heaps(&mut self.splitter, row))
    }

    /// Whether a row above the first position is a title, a header or a row of units.
    fn is_heading(&mut self, row: &Row<'_>) -> bool {
        match &self.header {
            Some(header) if header.is_ours => false,
            Some(header) if header.names_heaps() => !row.text.contains(char::is_numeric),
            // A row such as `first,3 4 5,win` is mostly words.
            _ => !matches!(self.picked_heaps(row), Ok(Some(_))) && !row.looks_like_data(),
        }
    }

    /// Words in the first row may be there on purpose, so its error says how to keep them.
    fn with_advice(&self, cause: Cause, row: &Row<'_>) -> Cause {
        if self.has_positions || !row.cells.iter().any(|cell| cell.starts_with(char::is_alphabetic))
        {
            return cause;
        }
        let advice = match &self.header {
            None => "if the line is a title or header, start it with `#`",
            Some(_) => "only columns named x0, x1, ... may have others beside them",
        };
        cause.reworded(|reason| format!("{reason}; {advice}"))
    }

    fn take_header(&mut self, number: u64, row: &Row<'_>) -> Result<()> {
        self.headers += 1;
        if self.headers > MAX_HEADERS {
            refuse!(
                "there is no position after {MAX_HEADERS} lines of words; start each comment with `#`"
            );
        }
        let header = Header::new(number, row)?;
        if !header.is_ours {
            let unread = header.unread().map(|columns| format!("; columns not read: {columns}"));
            self.notes.add(
                number,
                format_args!(
                    "{} is taken as a title or header{}",
                    excerpt(row.text.trim()),
                    unread.unwrap_or_default()
                ),
            );
        }
        // A row of units does not replace the names above it.
        if !self.header.as_ref().is_some_and(Header::names_heaps) {
            self.header = Some(header);
        }
        Ok(())
    }

    /// Takes the rule under the header of a Markdown table, which is in line `number`.
    pub(super) fn note_if_header_was_read(&mut self, number: u64) {
        if self.header.is_none() && self.doubts.only_row() == Some(number - 1) {
            self.notes
                .add(number - 1, "the table's header is all numbers, and is read as a position");
        }
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if !self.has_positions {
            refuse!("there is no position; write one a line, as in `3 4 5`");
        }
        self.doubts.finish()?;
        if let Some(line) = self.doubts.total()
            && !self.header.as_ref().is_some_and(|header| header.is_ours)
        {
            self.notes.add(line, "the row is the sum of those above it, and is solved like them");
        }
        self.notes.finish();
        Ok(())
    }
}

fn declared_separator(line: &str) -> Option<char> {
    let mut rest = line.trim_matches('"').strip_prefix("sep=")?.chars();
    let separator = rest.next().filter(|c| !c.is_alphanumeric())?;
    rest.all(|c| c == separator || c == ' ').then_some(separator)
}
