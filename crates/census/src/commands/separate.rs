//! `separate`: can any rule that reads only a statistic decide the game?

use anyhow::Result;
use clap::Args;
use moore_conjecture::{Class, Separation};
use moore_formula::Compiled;
use moore_solve::Search;

use crate::{
    context::Context,
    formulas::{self, WhereFlag},
    output::{Cell, Format, Printer, Record, describe_value, grouped, value_cell},
    scope::{self, Scope},
    status::Status,
};

/// Ask whether any rule that reads only some statistic can decide the game
///
/// Positions with the same value of the statistic form a class, which is split if their outcomes (or
/// values, with --value) differ. -n, -k, -m and --max take lists and ranges. Exits with 1 if a
/// class is split.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim separate -n 5 --max 9 -k 2 -m 1 'sorted(h % (m+1) for h in x)'
  moore-nim separate -n 4 --max 9 -k 2 -m 1 --classes '[h % 2 for h in x]'")]
pub(crate) struct Separate {
    /// A formula, or @FILE
    #[arg(allow_hyphen_values = true)]
    statistic: String,
    /// List each class, with its value and size
    #[arg(long)]
    classes: bool,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    condition: WhereFlag,
}

impl Separate {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let statistic = formulas::read(context, &self.statistic)?;
        let condition = self.condition.read(context)?;
        let plan = self.scope.plan(context)?;
        let limits = context.limits;
        for search in plan.searches(limits) {
            let mut search = search?;
            formulas::compile(&statistic, &mut search)?;
            condition.vet(&search)?;
            search.memory_needed()?;
        }
        let is_prose = context.format == Format::Text && plan.rows() == 1;
        Printer::print(context, |context, printer| {
            printer.is_buffered = self.classes;
            let mut holds = true;
            let mut is_empty = true;
            for search in plan.searches(limits) {
                let mut search = search?;
                let compiled = formulas::compile(&statistic, &mut search)?;
                let function = formulas::compile(&statistic, &mut search)?.into();
                let search = &search;
                let separation =
                    condition.survey(search, |survey| Ok(survey.separate(&function)?))?;
                is_empty &= separation.positions == 0;
                holds &= separation.split == 0;
                if is_prose {
                    write!(context.out, "{}", explain(search, &compiled, &separation)?)?;
                }
                // JSON lines can differ in their keys, so there the summary stands before the classes.
                if !is_prose && (!self.classes || context.format == Format::Json) {
                    let mut record = [scope::describe(search), figures(&separation)].concat();
                    if context.format.is_data() {
                        record.push(("statistic", (&statistic).into()));
                        record.extend(condition.record());
                    }
                    printer.push(context, record)?;
                }
                for class in separation.classes.iter().filter(|_| self.classes) {
                    let place = if is_prose { Vec::new() } else { scope::describe(search) };
                    printer
                        .push(context, [place, class_record(search, &compiled, class)?].concat())?;
                }
                if separation.is_empty_praise() {
                    context.warn(&format!(
                        "no class is split, but {} of {} positions are alone in their class ({}), so that \
                         says little; try a larger board",
                        grouped(separation.singletons),
                        grouped(separation.positions),
                        scope::name(search),
                    ));
                }
            }
            if is_empty {
                context.warn("no position meets --where, so nothing was separated");
            }
            Ok(Status::of_claim(holds))
        })
    }
}

fn figures(separation: &Separation) -> Record {
    let witness = separation
        .witness
        .as_ref()
        .map(|(p, q)| [&p.position, &q.position].into_iter().collect::<Cell<'_>>());
    vec![
        ("positions", separation.positions.into()),
        ("classes", separation.classes.len().into()),
        ("split", separation.split.into()),
        ("singletons", separation.singletons.into()),
        ("witness", witness.into()),
    ]
}

fn class_record(search: &Search<'_>, statistic: &Compiled, class: &Class) -> Result<Record> {
    search.limits().check()?;
    let value = if class.dissenter.is_some() {
        Cell::Word("split")
    } else {
        value_cell(search.measure(), class.smallest.value)
    };
    Ok(vec![
        (
            "class",
            Cell::Value(
                statistic.evaluate_within(class.smallest.position.heaps(), &search.limits())?,
            ),
        ),
        ("value", value),
        ("size", class.size.into()),
        ("smallest", (&class.smallest.position).into()),
        ("dissenter", class.dissenter.as_ref().map(|dissenter| &dissenter.position).into()),
    ])
}

fn explain(search: &Search<'_>, statistic: &Compiled, separation: &Separation) -> Result<String> {
    let counts = format!(
        "{} positions fall into {} classes ({}).\nSplit classes: {}. Classes of one position: {}.\n",
        grouped(separation.positions),
        grouped(separation.classes.len() as u64),
        scope::name(search),
        grouped(separation.split),
        grouped(separation.singletons),
    );
    let Some((p, q)) = &separation.witness else {
        return Ok(counts + "On this board, some rule that reads only this statistic is exact.\n");
    };
    Ok(format!(
        "{counts}No rule that reads only this statistic can be right. The smallest witness, in the class {}:\n  \
         {} {}\n  {} {}\n",
        statistic.evaluate_within(p.position.heaps(), &search.limits())?,
        p.position,
        describe_value(search.measure(), p.value),
        q.position,
        describe_value(search.measure(), q.value),
    ))
}
