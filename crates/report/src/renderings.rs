//! A document in the forms that a notebook shows.

use std::io;

use moore_nim::Theorem;

use crate::{document::Document, format::Format, picture::Captions, provenance::Provenance};

/// The documents behind a report's rows, such as theorems, in UTF-8. They are empty where there are only rows.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Renderings {
    /// As text.
    pub text: Vec<u8>,
    /// As LaTeX.
    pub latex: Vec<u8>,
    /// As HTML elements with their own style, for a place inside another page.
    pub html: Vec<u8>,
    /// The theorems that they state.
    pub theorems: Vec<Theorem>,
}

impl Renderings {
    pub(crate) fn add(
        &mut self,
        document: &Document<'_>,
        captions: Captions,
        provenance: &Provenance,
    ) -> io::Result<()> {
        for (format, out) in [(Format::Text, &mut self.text), (Format::Latex, &mut self.latex)] {
            if !out.is_empty() {
                out.push(b'\n');
            }
            document.write(format, captions, provenance, out)?;
        }
        document.write_element(provenance, &mut self.html)
    }
}
