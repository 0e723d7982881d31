//! What every job is given, and what it gives back.

use std::collections::HashMap;

use moore_nim::{Limits, Result};
use moore_report::{Captions, Format, Provenance, Renderings, Report};
use pyo3::prelude::*;

use crate::{bounded::Bounded, errors::as_keywords, keywords::Keywords, theorem::Theorem};

/// Rows may take this share of the memory as JSON. As objects they take many times more.
const SHARE_OF_ROWS: u64 = 32;

pub(crate) struct Call<'a> {
    pub keywords: &'a Keywords,
    pub limits: Limits<'a>,
    pub warn: &'a (dyn Fn(&str) + Sync),
}

/// What a job gave.
#[derive(IntoPyObject)]
pub(crate) struct Output(
    /// Its rows, as JSON.
    String,
    /// Whether any claim holds, if that was decided.
    Option<bool>,
    /// Its documents or its picture, by the name of their format.
    HashMap<&'static str, Vec<u8>>,
    /// What it has proved.
    Vec<Theorem>,
);

impl Output {
    pub(crate) fn show(&mut self, format: &'static str, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.2.insert(format, bytes);
        }
    }
}

impl Call<'_> {
    /// The call, as a result cites it.
    pub(crate) fn provenance(&self) -> Provenance {
        Provenance::of_call(&self.keywords.citation())
    }

    pub(crate) fn captions(&self) -> Captions {
        if self.keywords.has("bare") { Captions::Bare } else { Captions::Shown }
    }

    /// What `write` reports, where it makes no claim.
    pub(crate) fn rows(&self, write: impl FnOnce(&mut Report<'_>) -> Result<()>) -> Result<Output> {
        self.verdict(|report| write(report).map(|()| Some(true)))
    }

    /// What `write` reports. It says whether its claims hold, if that was decided.
    pub(crate) fn verdict(
        &self,
        write: impl FnOnce(&mut Report<'_>) -> Result<Option<bool>>,
    ) -> Result<Output> {
        let provenance = self.provenance();
        let mut rows = Bounded::new(self.limits.memory() / SHARE_OF_ROWS);
        let mut renderings = Renderings::default();
        let holds = Report::new(Format::Json, &provenance, self.limits, &mut rows)
            .with_captions(self.captions())
            .with_wording(as_keywords)
            .with_warnings(self.warn)
            .with_renderings(&mut renderings)
            .complete(write);
        // That the rows did not fit is the cause of any failure to write them.
        let rows = String::from_utf8(rows.into_bytes()?).expect("JSON is UTF-8");
        let theorems = renderings.theorems.iter().map(Theorem::of).collect();
        let mut output = Output(rows, holds?, HashMap::new(), theorems);
        output.show("text", renderings.text);
        output.show("latex", renderings.latex);
        output.show("html", renderings.html);
        Ok(output)
    }
}
