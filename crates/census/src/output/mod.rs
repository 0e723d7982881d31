//! Results, in every format.

mod cell;
mod document;
mod escape;
mod html;
mod npy;
mod printer;
mod provenance;
mod rows;
mod signature;
mod table;

pub(crate) use cell::{Cell, Record, describe_value, grouped, parameters, value_cell};
use clap::ValueEnum;
pub(crate) use document::{Document, Figure};
pub(crate) use escape::html as escape_html;
pub(crate) use npy::Npy;
pub(crate) use printer::Printer;
pub(crate) use provenance::Provenance;
pub(crate) use rows::Rows;
pub(crate) use table::Table;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub(crate) enum Format {
    /// For a person
    #[default]
    Text,
    /// One object a line
    Json,
    /// Comma-separated, with a header
    Csv,
    /// Markdown tables
    Markdown,
    /// LaTeX tables, to be put in a document
    Latex,
    /// One self-contained page; for `census`, `atlas --report`, `prove`, `discover` and `verify`
    Html,
    /// The two columns of an OEIS b-file; for `count` over a range of --max
    Bfile,
}

impl Format {
    /// Whether a program will read it.
    pub(crate) fn is_data(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }
}
