//! The flags of every command.

use std::time::Duration;

use clap::{Args, ValueEnum};
use moore_nim::settings::{self, Resources};
use moore_report::{Captions, Format};

use crate::wording::worded;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct CommonFlags {
    /// How results are printed
    #[arg(long, global = true, value_enum, default_value_t)]
    format: FormatFlag,
    /// For a paper: leave the title and the command out of a picture, or out of --format latex
    #[arg(long, global = true)]
    bare: bool,
    /// The number of threads [default: all cores]
    #[arg(long, global = true, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(Resources::MAX_THREADS)))]
    pub threads: Option<u16>,
    /// Refuse work that needs more memory, such as 4GiB [default: most of the free memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = worded(settings::bytes))]
    pub memory_limit: Option<u64>,
    /// Give up after this long, in seconds or as in 90s, 5m or 2h [default: 60 for a proof, else none]
    #[arg(long, global = true, value_name = "TIME", value_parser = worded(settings::duration), allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Print how each search or answer is planned, to standard error
    #[arg(long, global = true)]
    pub verbose: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FormatFlag {
    /// For a person
    #[default]
    Text,
    /// One object a line
    Json,
    /// Comma-separated, with a header
    Csv,
    /// Markdown tables
    Markdown,
    /// LaTeX tables and theorems, to be put in a document
    Latex,
    /// One self-contained page; for `census`, `atlas --report`, `prove`, `discover` and `verify`
    Html,
    /// The two columns of an OEIS b-file; for `count` over a range of --max or -n, or with --by; and for `list -n 1`
    Bfile,
}

impl CommonFlags {
    pub(crate) fn resources(&self) -> Resources {
        let mut resources = Resources::default();
        resources.threads = self.threads.map(usize::from);
        resources.memory_limit = self.memory_limit;
        resources.time_limit = self.time_limit;
        resources
    }

    pub(crate) fn captions(&self) -> Captions {
        if self.bare { Captions::Bare } else { Captions::Shown }
    }

    pub(crate) fn format(&self) -> Format {
        match self.format {
            FormatFlag::Text => Format::Text,
            FormatFlag::Json => Format::Json,
            FormatFlag::Csv => Format::Csv,
            FormatFlag::Markdown => Format::Markdown,
            FormatFlag::Latex => Format::Latex,
            FormatFlag::Html => Format::Html,
            FormatFlag::Bfile => Format::Bfile,
        }
    }
}
