//! The comment that says how a table was made.

use super::{Format, Provenance};

impl Provenance {
    /// What ends a table in `format`: a comment if it is meant for a document, and else nothing.
    pub(crate) fn signature(&self, format: Format) -> String {
        match format {
            Format::Markdown => format!("\n<!-- {self} -->\n"),
            Format::Latex => format!("% {self}\n"),
            _ => String::new(),
        }
    }
}
