//! `separate`: can any rule that reads only a statistic decide the game?

use anyhow::Result;
use clap::Args;
use moore_conjecture::{Class, Separation};
use moore_formula::Compiled;
use moore_rules::Measure;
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
        let (statistic, condition) = (formulas::read(&self.statistic)?, self.condition.read()?);
        let searches = self.scope.searches(context.resources)?;
        for search in &searches {
            formulas::compile(&statistic, search)?;
            condition.vet(search)?;
            search.memory_needed()?;
        }
        let is_prose = context.format == Format::Text && searches.len() == 1;
        Printer::print(context, |context, printer| {
            let mut holds = true;
            for search in &searches {
                let compiled = formulas::compile(&statistic, search)?;
                let function = formulas::compile(&statistic, search)?.into();
                let separation =
                    condition.survey(search, |survey| Ok(survey.separate(&function)?))?;
                holds &= separation.split == 0;
                if is_prose {
                    write!(context.out(), "{}", explain(search, &compiled, &separation)?)?;
                }
                // JSON lines can differ in their keys, so there the summary stands before the classes.
                if !is_prose && (!self.classes || context.format == Format::Json) {
                    let mut record = [scope::describe(search), figures(&separation)].concat();
                    if context.format.is_data() {
                        record.push(("statistic", statistic.text().into()));
                        record.extend(condition.record());
                    }
                    printer.push(context, record)?;
                }
                for class in separation.classes.iter().filter(|_| self.classes) {
                    let place = if is_prose { Vec::new() } else { scope::describe(search) };
                    printer.push(
                        context,
                        [place, class_record(search.measure(), &compiled, class)?].concat(),
                    )?;
                }
                if separation.is_empty_praise() {
                    context.warn(&format!(
                        "no class is split, but {} of {} positions are alone in their class ({}), so that \
                         says little; try a larger board",
                        grouped(separation.singletons),
                        grouped(separation.positions),
                        scope::name(search),
                    ));
                } else if separation.positions == 0 {
                    context.warn("no position meets --where, so nothing was separated");
                }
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

fn class_record(measure: Measure, statistic: &Compiled, class: &Class) -> Result<Record> {
    let value = if class.dissenter.is_some() {
        Cell::Word("split")
    } else {
        value_cell(measure, class.smallest.value)
    };
    Ok(vec![
        ("class", Cell::Value(statistic.evaluate(class.smallest.position.heaps())?)),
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
        statistic.evaluate(p.position.heaps())?,
        p.position,
        describe_value(search.measure(), p.value),
        q.position,
        describe_value(search.measure(), q.value),
    ))
}
