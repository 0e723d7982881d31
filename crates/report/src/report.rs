//! Where results go.

use std::{fmt, io::Write, time::Duration};

use moore_nim::{Hint, Limits, Message, Result, Theorem, Wording};
use serde::Serialize;

use crate::{
    document::Document, format::Format, picture::Captions, provenance::Provenance,
    renderings::Renderings, table::Printer,
};

/// Writes results in one format. Rows make one table, so they must be of one kind, and
/// [`Report::finish`] must follow the last.
pub struct Report<'a> {
    pub(crate) format: Format,
    captions: Captions,
    pub(crate) provenance: &'a Provenance,
    pub(crate) limits: Limits<'a>,
    pub(crate) out: &'a mut dyn Write,
    pub(crate) printer: Printer,
    /// For the hints in a result, such as what would let a search go further.
    pub(crate) wording: Wording,
    warn: &'a dyn Fn(&str),
    /// Whether an answer has been explained, so that the next needs a blank line before it.
    pub(crate) has_explained: bool,
    /// Whether more than one verdict will be written.
    pub(crate) has_several_verdicts: bool,
    /// The index of the last term of a b-file.
    pub(crate) last_term: Option<i128>,
    renderings: Option<&'a mut Renderings>,
}

impl<'a> Report<'a> {
    /// A report to `out`, which should be buffered. A page or a table for a document cites `provenance`.
    pub fn new(
        format: Format,
        provenance: &'a Provenance,
        limits: Limits<'a>,
        out: &'a mut dyn Write,
    ) -> Self {
        Self {
            format,
            captions: Captions::Shown,
            provenance,
            limits,
            out,
            printer: Printer::default(),
            wording: Hint::to_string,
            warn: &|_| {},
            has_explained: false,
            has_several_verdicts: false,
            last_term: None,
            renderings: None,
        }
    }

    /// Words the hints in its results as a front end does.
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Says whether a document in LaTeX has its title, its command and its formulas in Python.
    #[must_use]
    pub fn with_captions(self, captions: Captions) -> Self {
        Self { captions, ..self }
    }

    /// Gives `warn` what the user should know beside the results of a job that the report runs.
    #[must_use]
    pub fn with_warnings(self, warn: &'a dyn Fn(&str)) -> Self {
        Self { warn, ..self }
    }

    /// Also adds every document to `renderings`, even where the format has only its rows.
    #[must_use]
    pub fn with_renderings(self, renderings: &'a mut Renderings) -> Self {
        Self { renderings: Some(renderings), ..self }
    }

    /// Lets `write` report, and then finishes. What was finished is written even if `write` fails.
    pub fn complete<T>(mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let written = write(&mut self);
        let finished = self.finish();
        let written = written?;
        finished?;
        Ok(written)
    }

    pub(crate) fn warn(&self, warning: impl Into<Message>) {
        (self.warn)(&warning.into().worded(self.wording));
    }

    /// Whether anyone will see a document.
    pub(crate) fn has_reader(&self) -> bool {
        !self.format.is_data() || self.renderings.is_some()
    }

    /// Whether anyone will see a document's pictures.
    pub(crate) fn shows_pictures(&self) -> bool {
        self.format == Format::Html || self.renderings.is_some()
    }

    /// Sends on what has been written. Rows that wait to be aligned go on waiting.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Writes the rows that wait. What was finished in time is written even if the time is now up.
    pub fn finish(self) -> Result<()> {
        if self.printer.finish(self.limits.with_time(Duration::MAX), self.out)? {
            self.out.write_all(self.provenance.signature(self.format).as_bytes())?;
        }
        Ok(self.out.flush()?)
    }

    pub(crate) fn row(&mut self, row: &impl Serialize) -> Result<()> {
        self.printer.push(row, self.format, self.out)
    }

    /// Gives a document to whoever reads it.
    pub(crate) fn document(&mut self, document: &Document<'_>) -> Result<()> {
        if let Some(renderings) = &mut self.renderings {
            renderings.add(document, self.captions, self.provenance)?;
        }
        if !self.format.is_data() {
            document.write(self.format, self.captions, self.provenance, self.out)?;
        }
        Ok(())
    }

    /// Adds any theorem to the renderings.
    pub(crate) fn state(&mut self, theorem: Option<&Theorem>) {
        if let Some(renderings) = &mut self.renderings {
            renderings.theorems.extend(theorem.cloned());
        }
    }

    /// Writes one result: `row` for a program, or `document` for a reader.
    pub(crate) fn either(&mut self, row: &impl Serialize, document: &Document<'_>) -> Result<()> {
        if self.format.is_data() {
            self.row(row)?;
        }
        self.document(document)
    }

    /// Writes the rows behind a document, each with the name of its table and what made it.
    pub(crate) fn data(
        &mut self,
        table: &str,
        rows: impl IntoIterator<Item = impl Serialize>,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Cited<'a, T> {
            #[serde(flatten)]
            row: T,
            table: &'a str,
            version: &'a str,
            command: &'a str,
        }
        let Provenance { version, command } = self.provenance;
        rows.into_iter().try_for_each(|row| self.row(&Cited { row, table, version, command }))
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Report({:?})", self.format)
    }
}
