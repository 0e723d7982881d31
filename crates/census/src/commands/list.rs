//! `list`: the positions of a board, in rank order.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use moore_files::NewFile;
use moore_nim::{
    Error, Listing, Outcome, Result,
    settings::{Columns, FormulaText, refuse_overwrites},
};
use moore_report::{Dtype, Format, Report, write_npy_as};

use crate::{
    context::Context,
    flags::{ScopeFlags, ValueFlag, WhereFlag},
    status::Status,
};

/// Stream the positions of a board with their values, in rank order
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim list -n 4 --max 5 -k 2 -m 2 --only loss --column g
  moore-nim list -n 3 --max 4 -k 2 --value grundy --where 'x[0] > 0' --format csv
  moore-nim list -n 3 --max 4 --touch 2 -m 1 --value grundy,remoteness
  moore-nim list -n 1 --max 100 -k 1 --take 1,3,4 --value grundy --format bfile
  moore-nim list -n 4 --max 30 -k 2 -m 2 --value grundy -o board.npy")]
pub(crate) struct List {
    /// Only positions with this outcome
    #[arg(long, value_enum)]
    only: Option<Only>,
    /// Add a column with the value of this formula; may be repeated
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    column: Vec<FormulaText>,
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

    /// Where the rows go, unless that is standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let values = self.scope.search.value.iter();
        let measures: Vec<_> = values.map(|&value| ValueFlag::measure(Some(value))).collect();
        let columns = Columns { measures: &measures, formulas: &self.column };
        let boards = self.scope.boards_of(columns.measure(), self.condition.condition.as_ref());
        refuse_overwrites(
            self.file(),
            self.column.iter().filter_map(FormulaText::file).chain(boards.files()),
        )?;
        let scope = boards.scope(&mut context.limits)?;
        let mut list = moore_nim::List::new(&scope);
        list.columns = columns.read(&mut context.limits)?;
        list.only =
            self.only.map(|only| if only == Only::Loss { Outcome::Loss } else { Outcome::Win });
        let listing = list.run(context.limits)?;
        if self.dtype.is_some() && self.file().is_none_or(|path| extension(path) != "npy") {
            return Err(Error::input("--dtype is for an array; give -o FILE.npy"));
        }
        match self.file() {
            Some(path) => self.save(&listing, path, context)?,
            None => context.report(|report| report.listing(&listing))?,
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
            report.listing(listing)?;
            report.finish()
        })
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
