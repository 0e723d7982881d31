//! `prove`: a rule, for every heap size.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use moore_conjecture::{Judgement, prove};
use moore_files::NewFile;
use moore_proof::{Certificate, Claim};
use moore_rules::Measure;

use super::Files;
use crate::{
    cli::{GameFlags, HeapsFlag, ValueFlag},
    context::Context,
    formulas,
    status::{PastLimit, Status},
    theorems::{self, DEFAULT_TIME},
};

/// Prove or refute a rule for every heap size
///
/// Rules that are periodic in the gaps, with or without linear comparisons, are decided here. Any
/// other linear rule goes to z3, if that is on the PATH. Exits with 0 if the rule is proved, 1 if it
/// is refuted and 3 if it is undecided.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim prove -n 4 -k 3 -m 2 'all(h % 3 == x[0] % 3 for h in x)'
  moore-nim prove -n 3 -k 1 -m 3 --value grundy 'xor(h % 4 for h in x)' --format latex")]
pub(crate) struct Prove {
    /// A formula, or @FILE
    #[arg(allow_hyphen_values = true)]
    rule: String,
    /// Save a certificate, if the rule is proved
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write the claim as an SMT-LIB problem, which is unsatisfiable if it is true
    #[arg(long, value_name = "FILE")]
    smt: Option<PathBuf>,
    /// What the rule gives: outcome or grundy [default: outcome]
    #[arg(long, value_enum, hide_possible_values = true)]
    value: Option<ValueFlag>,
    #[command(flatten)]
    heaps: HeapsFlag,
    #[command(flatten)]
    game: GameFlags,
}

impl Prove {
    pub(super) fn files(&self) -> Files<'_> {
        Files {
            written: self.output.iter().chain(&self.smt).map(PathBuf::as_path).collect(),
            others: formulas::file_of(&self.rule).into_iter().collect(),
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let measure = ValueFlag::measure(self.value);
        ensure!(
            measure != Measure::Remoteness,
            "`prove` takes rules for outcomes or Grundy values, not remoteness"
        );
        let game = self.game.one_game()?;
        let heaps = self.heaps.get()?;
        let rule = formulas::read(context, &self.rule)?;
        let limits = context.limits_or(DEFAULT_TIME);
        let claim = Claim::new_within(game, heaps, measure, &rule, &limits)?;
        formulas::vet_rule(context, claim.rule(), measure)?;
        let output = self.output.as_deref().map(NewFile::create).transpose()?;
        if let Some(path) = &self.smt {
            let problem = claim.smt_within(&limits).map_err(|reason| {
                PastLimit(format!("there is no SMT problem to write: {reason}"))
            })?;
            NewFile::create(path)?.write(problem)?;
        }
        let judgement = prove(&claim, &limits)?;
        if let (Judgement::Proved(theorem), Some(output)) = (&judgement, output) {
            output.write(Certificate::new(theorem, context.provenance.to_string()).to_json())?;
        }
        context.report(
            &theorems::document(&claim, &judgement),
            theorems::record(&claim, &judgement),
        )?;
        Ok(Status::of_judgement(&judgement))
    }
}
