//! `list`: the positions of a board, in rank order.

use std::{
    io::{Seek, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueEnum};
use moore_formula::Compiled;
use moore_rules::{Heap, Measure, Outcome, Position, Silent};
use moore_solve::Search;

use crate::{
    context::Context,
    files::NewFile,
    formulas::{self, Condition, WhereFlag},
    output::{Cell, Format, Npy, Rows},
    scope::{self, Scope},
    status::Status,
};

/// Rows are written once they fill this many bytes.
const BUFFER: usize = 1 << 16;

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
}

impl List {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        // The rows are their own sign of progress.
        let search = self.scope.one_search(context.resources)?.with_observer(&Silent);
        let condition = self.condition.read()?;
        let columns =
            self.column.iter().map(|text| formulas::compile(&formulas::read(text)?, &search));
        let columns: Vec<Compiled> = columns.collect::<Result<_>>()?;

        let (format, listing) = (context.format, Listing { search: &search, condition, columns });
        let signature = context.provenance.signature(format);

        let Some(path) = self.output.as_deref().filter(|path| path.as_os_str() != "-") else {
            self.write_rows(&listing, format, &signature, context.out())?;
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
        let Listing { search, condition, columns } = listing;
        let has_value = search.measure() != Measure::Outcome;
        let mut names = vec!["outcome".to_owned()];
        names.extend(has_value.then(|| "value".to_owned()));
        let own_cells = 1 + names.len();
        let constants = scope::describe(search);
        for text in &self.column {
            // A column such as `n` must not take the name of another.
            let mut name = text.clone();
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
                let computed =
                    columns.iter().map(|column| Ok(Cell::Value(column.evaluate(heaps)?)));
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
        let Listing { search, condition, columns } = listing;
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
                row.push(column.number(heaps)?);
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
        let mut consider = |heaps: &[Heap], value: u64| {
            let outcome = measure.outcome(value, play);
            if result.is_ok()
                && self.only.is_none_or(|only| (only == Only::Loss) == (outcome == Outcome::Loss))
            {
                result = visit(heaps, outcome, value);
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
