//! `check`: scores a rule on a board.

use anyhow::Result;
use clap::Args;
use moore_conjecture::{Counterexample, Score};
use moore_rules::{Measure, Position};
use moore_solve::Search;

use crate::{
    cli::SearchFlags,
    context::{Context, Resources},
    formulas::{self, WhereFlag},
    oracle::{Oracle, describe_move},
    output::{Cell, Format, Printer, Record, describe_value, grouped, value_cell},
    scope::{self, Scope},
    status::Status,
};

/// Score a rule on a board, and show where it is wrong
///
/// The rule is a Python expression in x (the heaps, ascending), g (the gaps), n, k and m. True means
/// a loss; with --value it gives the number. -n, -k, -m and --max take lists and ranges. Exits with
/// 1 if there is a counterexample.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim check -n 5 --max 9 -k 2 -m 1 'columns([h % (m+1) for h in x], k+1)'
  moore-nim check -n 4 --max 20 -k 1 -m 1..4 --value grundy 'xor(h % (m+1) for h in x)'")]
pub(crate) struct Check {
    /// A formula, or @FILE
    #[arg(allow_hyphen_values = true)]
    rule: String,
    /// Show this many of the smallest counterexamples
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    examples: u16,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    condition: WhereFlag,
}

impl Check {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let (rule, condition) = (formulas::read(&self.rule)?, self.condition.read()?);
        let searches = self.scope.searches(context.resources)?;
        for search in &searches {
            formulas::vet_rule(context, &formulas::compile(&rule, search)?, search.measure())?;
            condition.vet(search)?;
            search.memory_needed()?;
        }
        Printer::print(context, |context, printer| {
            let mut holds = true;
            for search in &searches {
                let function = formulas::compile(&rule, search)?.into();
                let score = condition
                    .survey(search, |survey| Ok(survey.check(&function, self.examples.into())?))?;
                holds &= score.agree == score.positions;
                if score.positions == 0 {
                    context.warn("no position meets --where, so nothing was checked");
                }
                if context.format == Format::Text && searches.len() == 1 {
                    let explanation = explain(context.resources, search, &score);
                    write!(context.out(), "{explanation}")?;
                    continue;
                }
                let mut record =
                    [scope::describe(search), self.figures(context, search, &score)].concat();
                if context.format.is_data() {
                    record.push(("rule", rule.text().into()));
                    record.extend(condition.record());
                }
                printer.push(context, record)?;
            }
            Ok(Status::of_claim(holds))
        })
    }

    fn figures(&self, context: &Context<'_>, search: &Search<'_>, score: &Score) -> Record {
        let smallest = score.counterexamples.first();
        let winning_move =
            smallest.and_then(|example| winning_option(context.resources, search, example));
        let mut record = vec![
            ("positions", score.positions.into()),
            ("agree", score.agree.into()),
            ("false_losses", score.false_losses.into()),
            ("false_wins", score.false_wins.into()),
            ("baseline", score.baseline.into()),
            ("counterexample", smallest.map(|example| &example.position).into()),
            ("truth", smallest.map(|example| value_cell(search.measure(), example.value)).into()),
            ("winning_move", winning_move.as_ref().into()),
        ];
        if self.examples > 1 {
            let all: Cell<'_> =
                score.counterexamples.iter().map(|example| &example.position).collect();
            record.push(("counterexamples", all));
        }
        record
    }
}

/// The smallest losing option of a false loss, if the positions below it can be kept in memory.
fn winning_option(
    resources: Resources<'_>,
    search: &Search<'_>,
    example: &Counterexample,
) -> Option<Position> {
    if search.measure() != Measure::Outcome || example.value == 0 {
        return None;
    }
    let below =
        Oracle::plan(resources, search.game(), &SearchFlags::default(), &example.position).ok()?;
    Oracle::search(&below)
        .ok()?
        .winning_moves(&example.position, 1)
        .ok()?
        .options
        .into_iter()
        .next()
}

fn explain(resources: Resources<'_>, search: &Search<'_>, score: &Score) -> String {
    let (measure, game) = (search.measure(), search.game());
    let place = scope::name(search);
    let share = |count: u64| {
        // A rule that is wrong anywhere must not round up to 100%.
        let most = if count < score.positions { 99.9 } else { 100.0 };
        format!("{:.1}%", (100.0 * count as f64 / score.positions.max(1) as f64).min(most))
    };
    let (agree, positions) = (grouped(score.agree), grouped(score.positions));
    let baseline = format!(
        "The best constant answer gets {} right ({}).",
        grouped(score.baseline),
        share(score.baseline)
    );
    if score.counterexamples.is_empty() {
        return format!(
            "The rule is right on all {positions} positions ({place}).\n{baseline}\n\
             Agreement on one board is not a proof; `moore-nim prove` tries every heap size.\n"
        );
    }
    let mut text = format!(
        "The rule is right on {agree} of {positions} positions, {} ({place}).\n{baseline}\n\
         False losses: {}. False wins: {}.\nThe smallest counterexample{}:\n",
        share(score.agree),
        grouped(score.false_losses),
        grouped(score.false_wins),
        if score.counterexamples.len() > 1 { "s" } else { "" },
    );
    for example in &score.counterexamples {
        let says = match measure {
            Measure::Outcome => if example.claimed == 0 { "loss" } else { "win" }.to_owned(),
            _ => example.claimed.to_string(),
        };
        let Counterexample { position, value, .. } = example;
        text +=
            &format!("  {position} {}, but the rule says {says}", describe_value(measure, *value));
        if let Some(option) = winning_option(resources, search, example) {
            text += &format!(": {}", describe_move(game, position, &option));
        }
        text.push('\n');
    }
    text
}
