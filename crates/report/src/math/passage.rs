//! Prose, displayed lines and tables, ready for any format.

use super::line::{Line, Symbol};

/// What a passage is to its reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Theorem,
    Proof,
    Remark,
}

#[derive(Debug)]
pub(super) enum Part {
    /// The project's own words, with mathematics between backticks.
    Prose(String),
    Display(Vec<Line>),
    Table {
        names: Vec<&'static str>,
        rows: Vec<Vec<Line>>,
    },
    /// A formula as it was typed.
    Python(String),
}

impl Part {
    pub(super) fn prose(text: impl Into<String>) -> Self {
        Self::Prose(text.into())
    }

    pub(super) fn lines(&self) -> Vec<&Line> {
        match self {
            Self::Display(lines) => lines.iter().collect(),
            Self::Table { rows, .. } => rows.iter().flatten().collect(),
            Self::Prose(_) | Self::Python(_) => Vec::new(),
        }
    }

    pub(super) fn has(&self, symbol: Symbol) -> bool {
        self.lines().iter().any(|line| line.has(symbol))
    }
}

/// A theorem, a proof or a remark.
#[derive(Debug)]
pub(crate) struct Passage {
    pub(super) role: Role,
    pub(super) parts: Vec<Part>,
}

/// A part of a passage, for a format without mathematics.
pub(crate) enum Plain {
    Paragraph(String),
    Code(String),
}

impl Passage {
    /// The outline of a proof, with its mathematics between backticks.
    pub(crate) fn proof(text: &str) -> Self {
        Self { role: Role::Proof, parts: vec![Part::prose(text)] }
    }

    /// A paragraph with its mathematics between backticks.
    pub(crate) fn remark(text: &str) -> Self {
        Self { role: Role::Remark, parts: vec![Part::prose(text)] }
    }

    /// Its prose and its Python.
    pub(crate) fn plain(&self) -> Vec<Plain> {
        let mut label = match self.role {
            Role::Theorem => "Theorem. ",
            Role::Proof => "Outline of proof. ",
            Role::Remark => "",
        };
        let plain = self.parts.iter().filter_map(|part| match part {
            Part::Prose(text) => Some(Plain::Paragraph(
                std::mem::take(&mut label).to_owned() + &text.replace('`', ""),
            )),
            Part::Python(text) => Some(Plain::Code(text.clone())),
            Part::Display(_) | Part::Table { .. } => None,
        });
        plain.collect()
    }
}
