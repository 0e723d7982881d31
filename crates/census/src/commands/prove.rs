//! `prove`: a rule, for every heap size.

use std::path::PathBuf;

use clap::Args;
use moore_nim::{
    Result,
    settings::{FormulaText, Theorems},
};

use crate::{
    context::Context,
    flags::{GameFlags, HeapsFlag, LeanFlag, ValueFlag},
    status::Status,
};

/// Prove or refute a rule, or a lemma, for every heap size
///
/// With a cap, rules that are periodic in the gaps, with or without linear comparisons, are decided on
/// profiles. Any other linear or bitwise rule, and any with no cap, goes to automata on binary digits.
/// With a cap z3 comes last, if it is on the PATH. With -n 5.. the rule is decided for every number of
/// heaps from 5 on. Exits with 0 if the claim is proved, 1 if it is refuted and 3 if it is undecided.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim prove -n 4 -k 3 -m 2 'all(h % 3 == x[0] % 3 for h in x)'
  moore-nim prove -n 5 -k 2 'columns(x, k+1)'
  moore-nim prove -n 4 -k 2 -m 1 --lemma 'loss(x) == loss([h + 2 for h in x])'
  moore-nim prove -n 4.. -k n-2 -m 1 'g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])'
  moore-nim prove -n 3 -k 1 -m 3 --value grundy 'xor(h % 4 for h in x)' --format latex
  moore-nim prove -n 3 -k 2 -m 2 --where 'x[0] == 0' 'x[1] % 3 == x[2] % 3 == 0'")]
pub(crate) struct Prove {
    /// A formula, or @FILE
    #[arg(allow_hyphen_values = true, required_unless_present = "lemma")]
    rule: Option<FormulaText>,
    /// In place of a rule: a formula, or @FILE, that is to be true at every position. It may call loss and grundy
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, conflicts_with = "rule")]
    lemma: Option<FormulaText>,
    /// Only the positions at which this formula, or @FILE, is true. For a rule, no move may leave them
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    region: Option<FormulaText>,
    /// Save a certificate, if the rule is proved
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write the claim as an SMT-LIB problem, which is unsatisfiable if it is true
    #[arg(long, value_name = "FILE")]
    smt: Option<PathBuf>,
    #[command(flatten)]
    lean: LeanFlag,
    /// What the rule gives: outcome or grundy [default: outcome]
    #[arg(long, value_enum, hide_possible_values = true)]
    value: Option<ValueFlag>,
    #[command(flatten)]
    heaps: HeapsFlag,
    #[command(flatten)]
    game: GameFlags,
}

impl Prove {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let mut theorems = Theorems::new(self.game.games(), self.heaps.or_of(&self.game));
        theorems.measure = ValueFlag::measure(self.value);
        theorems.condition.clone_from(&self.region);
        theorems.exports.certificate.clone_from(&self.output);
        theorems.exports.lean.clone_from(&self.lean.lean);
        theorems.exports.smt.clone_from(&self.smt);
        let holds = context.report(|report| match (&self.rule, &self.lemma) {
            (Some(rule), _) => report.prove(&theorems, rule),
            (None, Some(lemma)) => report.prove_lemma(&theorems, lemma),
            (None, None) => unreachable!("clap requires one of them"),
        });
        holds.map(Status::of_verdict)
    }
}
