//! `check`: scores a rule on a board.

use std::{io::Write, sync::Arc};

use anyhow::Result;
use clap::Args;
use moore_conjecture::{Counterexample, Score};
use moore_rules::{Measure, Position};
use moore_solve::{Engine, Search};

use crate::{
    context::Context,
    formulas::{self, WhereFlag},
    oracle::{Question, Source, describe_move},
    output::{Cell, Format, Printer, Record, describe_value, grouped, value_cell},
    scope::{self, Scope},
    status::{Status, is_cancellation, is_limit},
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
        let rule = formulas::read(context, &self.rule)?;
        let condition = self.condition.read(context)?;
        let plan = self.scope.plan(context)?;
        let limits = context.limits;
        for search in plan.searches(limits) {
            let mut search = search?;
            formulas::vet_rule(context, &formulas::compile(&rule, &mut search)?, search.measure())?;
            condition.vet(&search)?;
            search.memory_needed()?;
        }
        Printer::print(context, |context, printer| {
            let mut holds = true;
            let mut is_empty = true;
            for search in plan.searches(limits) {
                let mut search = search?;
                let function = formulas::compile(&rule, &mut search)?.into();
                let score = condition
                    .survey(&search, |survey| Ok(survey.check(&function, self.examples.into())?))?;
                holds &= score.agree == score.positions;
                is_empty &= score.positions == 0;
                if context.format == Format::Text && plan.rows() == 1 {
                    explain(&search, &score, context.out)?;
                    continue;
                }
                let mut record =
                    [scope::describe(&search), self.figures(&search, &score)?].concat();
                if context.format.is_data() {
                    record.push(("rule", (&rule).into()));
                    record.extend(condition.record());
                }
                printer.push(context, record)?;
            }
            if is_empty {
                context.warn("no position meets --where, so nothing was checked");
            }
            Ok(Status::of_claim(holds))
        })
    }

    fn figures(&self, search: &Search<'_>, score: &Score) -> Result<Record> {
        let smallest = score.counterexamples.first();
        let winning_move =
            smallest.map(|example| winning_option(search, score, example)).transpose()?.flatten();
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
            let all = score.counterexamples.iter().map(|example| &example.position);
            record.push(("counterexamples", Cell::Positions(Arc::new(all.collect()))));
        }
        Ok(record)
    }
}

/// The smallest losing option of a false loss, if the positions below it can be searched.
fn winning_option(
    search: &Search<'_>,
    score: &Score,
    example: &Counterexample,
) -> Result<Option<Position>> {
    if search.measure() != Measure::Outcome || example.value == 0 {
        return Ok(None);
    }
    let question = Question {
        game: search.game().clone(),
        measure: Measure::Outcome,
        source: Source::Search(Engine::Sweep),
        with_line: false,
    };
    let example_bytes = size_of::<Counterexample>() + size_of_val(example.position.heaps());
    let limits = search.limits().holding((example_bytes * score.counterexamples.len()) as u64)?;
    match question.answer(&example.position, limits) {
        Ok(answer) => Ok(answer.moves.iter().next()),
        Err(error) if is_limit(&error) && !is_cancellation(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

fn explain(search: &Search<'_>, score: &Score, out: &mut dyn Write) -> Result<()> {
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
        return Ok(writeln!(
            out,
            "The rule is right on all {positions} positions ({place}).\n{baseline}\n\
             Agreement on one board is not a proof; `moore-nim prove` tries every heap size."
        )?);
    }
    let share = share(score.agree);
    writeln!(
        out,
        "The rule is right on {agree} of {positions} positions, {share} ({place}).\n{baseline}"
    )?;
    let false_losses = grouped(score.false_losses);
    let false_wins = grouped(score.false_wins);
    if measure == Measure::Outcome {
        writeln!(out, "False losses: {false_losses}. False wins: {false_wins}.")?;
    } else {
        writeln!(
            out,
            "Wrong values: {}. Of those, {false_losses} make a win a loss and {false_wins} make a loss a win.",
            grouped(score.positions - score.agree)
        )?;
    }
    writeln!(
        out,
        "The smallest counterexample{}:",
        if score.counterexamples.len() > 1 { "s" } else { "" }
    )?;
    for example in &score.counterexamples {
        let says = match measure {
            Measure::Outcome => if example.claimed == 0 { "loss" } else { "win" }.to_owned(),
            _ => example.claimed.to_string(),
        };
        let Counterexample { position, value, .. } = example;
        let option = winning_option(search, score, example)?;
        let answer = option.map(|option| format!(": {}", describe_move(game, position, &option)));
        let truth = describe_value(measure, *value);
        writeln!(
            out,
            "  {position} {truth}, but the rule says {says}{}",
            answer.unwrap_or_default()
        )?;
    }
    Ok(())
}
