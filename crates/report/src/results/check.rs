//! The score of a rule.

use std::io::{self, Write};

use moore_nim::{
    Check, Checked, Counterexample, Formula, Heap, Measure, Position, Result, Scope, Setting,
    message,
};
use serde::Serialize;

use super::parts::{Parameters, Searched};
use crate::{
    format::Format,
    report::Report,
    words::{counted, describe_move, describe_value, grouped},
};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    positions: u64,
    agree: u64,
    false_losses: u64,
    false_wins: u64,
    baseline: u64,
    counterexample: Option<&'a [Heap]>,
    truth: Option<Searched>,
    winning_move: Option<&'a [Heap]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexamples: Option<Vec<&'a [Heap]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'a str>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<&'a str>,
}

impl Report<'_> {
    /// Runs a check, and writes its rows as they come. Says whether the rule is right on every board.
    pub fn scores(&mut self, mut check: Check<'_>) -> Result<bool> {
        let (scope, rule) = (check.scope(), check.rule());
        let with_examples = check.examples > 1;
        if let Some(warning) = check.warning {
            self.warn(warning.to_string());
        }
        if self.is_prose(scope) {
            check.explained = check.examples;
        }
        let mut holds = true;
        let mut is_empty = true;
        for checked in check.rows() {
            let checked = checked?;
            holds &= checked.holds();
            is_empty &= checked.score.positions == 0;
            self.checked(&checked, rule, scope, with_examples)?;
            self.flush()?;
        }
        if is_empty {
            self.warn(message!("no position meets {}, so nothing was checked", Setting::Where));
        }
        Ok(holds)
    }

    /// Whether the scores or the classes of `scope` are written in sentences: in text, for one row.
    pub(super) fn is_prose(&self, scope: &Scope) -> bool {
        self.format == Format::Text && scope.rows() == 1
    }

    /// Writes the score of `rule` on one board of `scope`. A row lists every counterexample that was
    /// kept only `with_examples`.
    pub fn checked(
        &mut self,
        checked: &Checked,
        rule: &Formula,
        scope: &Scope,
        with_examples: bool,
    ) -> Result<()> {
        if self.is_prose(scope) {
            return Ok(explain(checked, self.out)?);
        }
        let Checked { score, measure, .. } = checked;
        let smallest = score.counterexamples.first();
        let examples =
            || score.counterexamples.iter().map(|example| example.position.heaps()).collect();
        let is_data = self.format.is_data();
        self.row(&Row {
            parameters: Parameters::of(&checked.place),
            positions: score.positions,
            agree: score.agree,
            false_losses: score.false_losses,
            false_wins: score.false_wins,
            baseline: score.baseline,
            counterexample: smallest.map(|example| example.position.heaps()),
            truth: smallest.map(|example| Searched::new(*measure, example.value)),
            winning_move: winning_move(checked, 0).map(Position::heaps),
            counterexamples: with_examples.then(examples),
            rule: is_data.then(|| rule.text()),
            condition: scope.condition.as_ref().filter(|_| is_data).map(Formula::text),
        })
    }
}

fn winning_move(checked: &Checked, example: usize) -> Option<&Position> {
    checked.winning_moves.get(example)?.as_ref()
}

fn explain(checked: &Checked, out: &mut dyn Write) -> io::Result<()> {
    let Checked { place, score, measure, .. } = checked;
    let share = |count: u64| {
        // A rule that is wrong anywhere must not round up to 100%.
        let most = if count < score.positions { 99.9 } else { 100.0 };
        format!("{:.1}%", (100.0 * count as f64 / score.positions.max(1) as f64).min(most))
    };
    let positions = counted(score.positions, "position");
    let all = if score.positions == 1 { "the" } else { "all" };
    let baseline = format!(
        "The best constant answer gets {} right ({}).",
        grouped(score.baseline),
        share(score.baseline)
    );
    if checked.holds() {
        return writeln!(
            out,
            "The rule is right on {all} {positions} ({place}).\n{baseline}\n\
             Agreement on one board is not a proof; `moore-nim prove` tries every heap size."
        );
    }
    let agree = grouped(score.agree);
    writeln!(
        out,
        "The rule is right on {agree} of {positions}, {} ({place}).\n{baseline}",
        share(score.agree)
    )?;
    let false_losses = grouped(score.false_losses);
    let false_wins = grouped(score.false_wins);
    if *measure == Measure::Outcome {
        writeln!(out, "False losses: {false_losses}. False wins: {false_wins}.")?;
    } else {
        let make = |count| if count == 1 { "makes" } else { "make" };
        writeln!(
            out,
            "Wrong values: {}. Of those, {false_losses} {} a win a loss and {false_wins} {} a loss a win.",
            grouped(score.positions - score.agree),
            make(score.false_losses),
            make(score.false_wins)
        )?;
    }
    writeln!(
        out,
        "The smallest counterexample{}:",
        if score.counterexamples.len() > 1 { "s" } else { "" }
    )?;
    for (at, Counterexample { position, value, claimed, .. }) in
        score.counterexamples.iter().enumerate()
    {
        let says = match measure {
            Measure::Outcome => if *claimed == 0 { "loss" } else { "win" }.to_owned(),
            _ => claimed.to_string(),
        };
        write!(out, "  {position} {}, but the rule says {says}", describe_value(*measure, *value))?;
        if let Some(option) = winning_move(checked, at) {
            write!(out, ": {}", describe_move(&place.game, position, option))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
