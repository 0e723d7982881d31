//! `list`: the positions of a board, in rank order.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use moore_files::NewFile;
use moore_nim::{Error, Formula, Listing, Measure, Outcome, Result};
use moore_report::{Dtype, Format, Report, write_npy_as};

use super::Files;
use crate::{
    collected::Bounded,
    context::Context,
    flags::{ScopeFlags, ValueFlag, WhereFlag, file_of, read_formula},
    status::Status,
};

/// An array in memory may take this share of it, as it is copied once.
const SHARE_OF_ARRAY: u64 = 3;

/// Stream the positions of a board with their values, in rank order
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim list -n 4 --max 5 -k 2 -m 2 --only loss --column g
  moore-nim list -n 3 --max 4 -k 2 --value grundy --where 'x[0] > 0' --format csv
  moore-nim list -n 3 --max 4 --touch 2 -m 1 --value grundy,remoteness
  moore-nim list -n 4 --max 30 -k 2 -m 2 --value grundy -o board.npy")]
pub(crate) struct List {
    /// Only positions with this outcome
    #[arg(long, value_enum)]
    only: Option<Only>,
    /// Add a column with the value of this formula; may be repeated
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    column: Vec<String>,
    /// Write to this file, in the chosen format; a name that ends in .npy gives a NumPy array
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The type of a NumPy array; sums in a narrow one may wrap [default: int64]
    #[arg(long, value_enum, value_name = "TYPE")]
    dtype: Option<DtypeFlag>,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    condition: WhereFlag,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Only {
    Loss,
    Win,
}

#[derive(Clone, Copy, ValueEnum)]
enum DtypeFlag {
    Int8,
    Int16,
    Int32,
    Int64,
}

impl List {
    fn dtype(&self) -> Dtype {
        match self.dtype {
            Some(DtypeFlag::Int8) => Dtype::Int8,
            Some(DtypeFlag::Int16) => Dtype::Int16,
            Some(DtypeFlag::Int32) => Dtype::Int32,
            Some(DtypeFlag::Int64) | None => Dtype::Int64,
        }
    }

    pub(super) fn files(&self) -> Files<'_> {
        let formulas = self.column.iter().chain(&self.condition.condition);
        Files {
            written: self.file().into_iter().collect(),
            others: formulas
                .filter_map(|text| file_of(text))
                .chain(self.scope.table.table.as_deref())
                .collect(),
        }
    }

    fn has_several_values(&self) -> bool {
        self.scope.search.value.len() > 1
    }

    /// Of several values, each but the outcome is a column, named as its function in formulas.
    fn value_columns(&self) -> impl Iterator<Item = &'static str> {
        let values = &self.scope.search.value;
        let firsts = (0..values.len()).filter(|&at| !values[..at].contains(&values[at]));
        firsts.filter(|_| self.has_several_values()).filter_map(|at| match values[at] {
            ValueFlag::Outcome => None,
            ValueFlag::Grundy => Some("grundy"),
            ValueFlag::Remoteness => Some("remoteness"),
        })
    }

    fn labels(&self) -> Vec<String> {
        self.value_columns().map(str::to_owned).chain(self.column.clone()).collect()
    }

    /// Where the rows go, unless that is standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let condition = self.condition.read(&mut context.limits)?;
        let texts =
            self.value_columns().map(|name| format!("{name}(x)")).chain(self.column.clone());
        let columns = texts.map(|text| read_formula(&text, &mut context.limits));
        let columns: Vec<Formula> = columns.collect::<Result<_>>()?;
        let measure = if self.has_several_values() {
            Measure::Outcome
        } else {
            self.scope.search.measure()?
        };
        let scope = self.scope.read_for(measure, condition, &mut context.limits)?;
        let mut listing = Listing::new(&scope, &columns, context.limits)?;
        listing.only =
            self.only.map(|only| if only == Only::Loss { Outcome::Loss } else { Outcome::Win });
        if let Some(array) = context.collected.as_mut().and_then(|kept| kept.array.as_mut()) {
            let mut file = Bounded::new(context.limits.memory() / SHARE_OF_ARRAY);
            let written = write_npy_as(self.dtype(), &listing, &mut file);
            *array = file.into_bytes()?;
            return written.map(|()| Status::Done);
        }
        if self.dtype.is_some() && self.file().is_none_or(|path| extension(path) != "npy") {
            return Err(Error::input("--dtype is for an array; give -o FILE.npy"));
        }
        match self.file() {
            Some(path) => self.save(&listing, path, context)?,
            None => context.report(|report| report.listing(&listing, &self.labels()))?,
        }
        Ok(Status::Done)
    }

    fn save(&self, listing: &Listing<'_>, path: &Path, context: &Context<'_, '_>) -> Result<()> {
        let extension = extension(path);
        match (&*extension, context.format) {
            ("npy", Format::Text) => {
                return NewFile::create(path)?
                    .finish(|out| write_npy_as(self.dtype(), listing, out));
            }
            ("npy", _) => {
                return Err(Error::input("a .npy file has its own format; leave out --format"));
            }
            ("csv" | "json", Format::Text) => {
                context.watch.warn(format!(
                    "the file is plain text; add --format {extension} to match its name"
                ));
            }
            _ => {}
        }
        NewFile::create(path)?.finish(|out| {
            let mut report = Report::new(context.format, context.provenance, context.limits, out);
            report.listing(listing, &self.labels())?;
            report.finish()
        })
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
