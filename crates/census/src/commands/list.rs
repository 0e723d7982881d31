//! `list`: the positions of a board, in rank order.

use std::{
    io::{Seek, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueEnum};
use moore_files::NewFile;
use moore_formula::{Compiled, Formula};
use moore_rules::{Heap, Limits, Measure, Outcome, Position};
use moore_solve::Search;

use super::Files;
use crate::{
    context::Context,
    formulas::{self, Condition, WhereFlag},
    output::{Cell, Format, Npy, Rows},
    scope::{self, Scope},
    status::Status,
};

/// Rows are written once they fill this many bytes.
const BUFFER: usize = 1 << 15;

/// As text, in a buffer that doubles, a value takes up to this many times its own memory.
const COPIES_AS_TEXT: usize = 4;

const NUMBERS_ONLY: &str =
    "a column of a .npy file is one number; give each item its own --column, as in `g[0]`";

/// Stream the positions of a board with their values, in rank order
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim list -n 4 --max 5 -k 2 -m 2 --only loss --column g
  moore-nim list -n 3 --max 4 -k 2 --value grundy --where 'x[0] > 0' --format csv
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
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    condition: WhereFlag,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Only {
    Loss,
    Win,
}

/// What the flags ask for, read and compiled.
struct Listing<'a> {
    search: &'a Search<'a>,
    condition: Condition,
    columns: Vec<Compiled>,
    /// For one column at one position.
    column_limits: Limits<'a>,
}

impl List {
    pub(super) fn files(&self) -> Files<'_> {
        let formulas = self.column.iter().filter_map(|text| formulas::file_of(text));
        Files {
            written: self
                .output
                .as_deref()
                .filter(|path| path.as_os_str() != "-")
                .into_iter()
                .collect(),
            others: formulas.chain(self.condition.file()).chain(self.scope.table_path()).collect(),
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let condition = self.condition.read(context)?;
        let formulas = self.column.iter().map(|text| formulas::read(context, text));
        let formulas: Vec<Formula> = formulas.collect::<Result<_>>()?;
        let mut search = self.scope.one_search(context)?;
        let columns = formulas.iter().map(|formula| formulas::compile(formula, &mut search));
        let columns: Vec<Compiled> = columns.collect::<Result<_>>()?;
        // A column is evaluated beside the search, and its value is then held as text.
        let for_columns = if columns.is_empty() { 0 } else { search.memory_limit() / 4 };
        let search = search.clone().with_limits(search.limits().holding(for_columns)?);
        let column_limits = context.limits.holding(context.limits.memory() - for_columns)?;
        let column_limits = column_limits.shared_among(columns.len() + COPIES_AS_TEXT);

        let (format, listing) =
            (context.format, Listing { search: &search, condition, columns, column_limits });
        let signature = context.provenance.signature(format);

        let Some(path) = self.output.as_deref().filter(|path| path.as_os_str() != "-") else {
            self.write_rows(&listing, format, &signature, context.out)?;
            return Ok(Status::Done);
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if extension == "npy" {
            ensure!(format == Format::Text, "a .npy file has its own format; leave out --format");
            listing.columns.iter().try_for_each(Compiled::expect_number).context(NUMBERS_ONLY)?;
            NewFile::create(path)?.finish(|out| self.write_array(&listing, out))?;
            return Ok(Status::Done);
        }
        if format == Format::Text && matches!(&*extension, "csv" | "json") {
            context.warn(&format!(
                "the file is plain text; add --format {extension} to match its name"
            ));
        }
        NewFile::create(path)?.finish(|out| self.write_rows(&listing, format, &signature, out))?;
        Ok(Status::Done)
    }

    fn write_rows(
        &self,
        listing: &Listing<'_>,
        format: Format,
        signature: &str,
        out: &mut dyn Write,
    ) -> Result<()> {
        let Listing { search, condition, columns, column_limits } = listing;
        let has_value = search.measure() != Measure::Outcome;
        let mut names = vec!["outcome".to_owned()];
        names.extend(has_value.then(|| "value".to_owned()));
        let own_cells = 1 + names.len();
        let constants = scope::describe(search);
        for (text, column) in self.column.iter().zip(columns) {
            let is_verbatim = format.is_data() || formulas::file_of(text).is_some();
            let mut name = if is_verbatim { text.clone() } else { column.formula().one_line() };
            // A column such as `n` must not take the name of another.
            while names.contains(&name) || constants.iter().any(|(constant, _)| *constant == name) {
                name = format!("({name})");
            }
            names.push(name);
        }
        let rows = Rows::of_positions(format, search.board().heaps(), &names, &constants);

        let mut bytes = rows.opening();
        self.for_each(search, condition, |heaps, outcome, value| {
            let cells = [Cell::Heaps(heaps.into()), outcome.into(), value.into()];
            if columns.is_empty() {
                rows.write(&cells, &mut bytes);
            } else {
                let computed = columns
                    .iter()
                    .map(|column| Ok(Cell::Value(column.evaluate_within(heaps, column_limits)?)));
                let cells = cells.into_iter().take(own_cells).map(Ok).chain(computed);
                rows.write(&cells.collect::<Result<Vec<_>>>()?, &mut bytes);
            }
            if bytes.len() >= BUFFER {
                out.write_all(&bytes)?;
                bytes.clear();
            }
            Ok(())
        })?;
        out.write_all(&bytes)?;
        out.write_all(rows.closing())?;
        Ok(out.write_all(signature.as_bytes())?)
    }

    /// Writes a row for each position: its heaps, its value and its columns.
    fn write_array(&self, listing: &Listing<'_>, out: impl Write + Seek) -> Result<()> {
        let Listing { search, condition, columns, column_limits } = listing;
        let (heaps, max) = (search.board().heaps(), u128::from(search.board().max()));
        let is_outcome = search.measure() == Measure::Outcome;
        let largest = match (columns.is_empty(), is_outcome) {
            (false, _) => u128::MAX,
            (true, true) => max,
            // Every move takes a counter, and raises neither value by more than 1. Misère play
            // starts from 1.
            (true, false) => heaps as u128 * max + 1,
        };
        let (mut array, mut row) = (Npy::new(out, heaps + 1 + columns.len(), largest)?, Vec::new());
        self.for_each(search, condition, |heaps, outcome, value| {
            row.clear();
            row.extend(heaps.iter().map(|&heap| i128::from(heap)));
            row.push(if is_outcome { (outcome == Outcome::Win).into() } else { value.into() });
            for column in columns {
                row.push(column.number_within(heaps, column_limits)?);
            }
            array.push(&row).with_context(|| format!("at {}", Position::sorting(heaps)))
        })?;
        array.finish()
    }

    /// Calls `visit` with each position that the flags ask for, until it fails.
    fn for_each(
        &self,
        search: &Search<'_>,
        condition: &Condition,
        mut visit: impl FnMut(&[Heap], Outcome, u64) -> Result<()>,
    ) -> Result<()> {
        let (measure, play) = (search.measure(), search.game().play());
        let mut result = Ok(());
        let mut pace = search.limits().pace();
        let mut consider = |heaps: &[Heap], value: u64| {
            let outcome = measure.outcome(value, play);
            if result.is_ok()
                && self.only.is_none_or(|only| (only == Only::Loss) == (outcome == Outcome::Loss))
            {
                result =
                    pace.advance(1).map_err(Into::into).and_then(|()| visit(heaps, outcome, value));
            }
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if self.only == Some(Only::Loss) && !condition.is_given() {
            search.in_rank_order(|run| {
                let mut flow = ControlFlow::Continue(());
                run.for_each_loss(|heaps, value| flow = consider(heaps, value));
                flow
            })?;
        } else {
            condition.survey(search, |survey| Ok(survey.in_rank_order(consider)?))?;
        }
        result
    }
}
