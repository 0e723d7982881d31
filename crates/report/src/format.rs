//! The formats.

use std::borrow::Cow;

use moore_nim::Formula;

/// How results are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Format {
    /// For a person.
    #[default]
    Text,
    /// One object a line.
    Json,
    /// Comma-separated, with a header.
    Csv,
    /// Markdown.
    Markdown,
    /// LaTeX, to be put in a document.
    Latex,
    /// One self-contained page, for a census, an atlas or a verdict.
    Html,
    /// The two columns of an OEIS b-file, for counts and for the values of one heap.
    Bfile,
}

impl Format {
    /// Whether a program will read it.
    pub(crate) fn is_data(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }

    /// A formula as it was typed for a program, and otherwise on one line, which no format can alter.
    pub(crate) fn formula(self, formula: &Formula) -> Cow<'_, str> {
        if self.is_data() { formula.text().into() } else { formula.one_line().into() }
    }
}
