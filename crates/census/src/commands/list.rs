//! `list`: the positions of a board, in rank order.

use std::{io::Write, ops::ControlFlow};

use anyhow::Result;
use clap::{Args, ValueEnum};
use moore_formula::Compiled;
use moore_rules::{Heap, Measure, Outcome, Silent};
use moore_solve::Search;

use crate::{
    context::Context,
    formulas::{self, Condition, WhereFlag},
    output::{Cell, Rows},
    scope::{self, Scope},
    status::Status,
};

/// Rows are written once they fill this many bytes.
const BUFFER: usize = 1 << 16;

/// Stream the positions of a board with their values, in rank order
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim list -n 4 --max 5 -k 2 -m 2 --only loss --column g
  moore-nim list -n 3 --max 4 -k 2 --value grundy --where 'x[0] > 0' --format csv")]
pub(crate) struct List {
    /// Only positions with this outcome
    #[arg(long, value_enum)]
    only: Option<Only>,
    /// Add a column with the value of this formula; may be repeated
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    column: Vec<String>,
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

impl List {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        // The rows are their own sign of progress.
        let search = self.scope.one_search(context.resources)?.with_observer(&Silent);
        let condition = self.condition.read()?;
        let columns =
            self.column.iter().map(|text| formulas::compile(&formulas::read(text)?, &search));
        let columns: Vec<Compiled> = columns.collect::<Result<_>>()?;

        let has_value = search.measure() != Measure::Outcome;
        let mut names = vec!["outcome".to_owned()];
        names.extend(has_value.then(|| "value".to_owned()));
        let own_cells = 1 + names.len();
        let constants = scope::describe(&search);
        for text in &self.column {
            // A column such as `n` must not take the name of another.
            let mut name = text.clone();
            while names.contains(&name) || constants.iter().any(|(constant, _)| *constant == name) {
                name = format!("({name})");
            }
            names.push(name);
        }
        let rows = Rows::of_positions(context.format, search.board().heaps(), &names, &constants);

        let (mut bytes, out): (_, &mut dyn Write) = (rows.opening(), context.out());
        self.for_each(&search, &condition, |heaps, outcome, value| {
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
        context.sign()?;
        Ok(Status::Done)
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
