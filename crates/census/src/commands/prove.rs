//! `prove`: a rule, for every heap size.

use std::path::{Path, PathBuf};

use clap::Args;
use moore_files::NewFile;
use moore_nim::{
    Board, Budget, Certificate, Claim, Error, ErrorKind, Form, LeanFolder, Limits, NumericRule,
    Result, Theorem, Verdict,
};

use super::{
    Files,
    lean::{self, LeanFlag},
    rows::Rows,
};
use crate::{
    context::Context,
    flags::{GameFlags, HeapsFlag, ValueFlag, file_of, read_formula},
    status::Status,
};

/// Prove or refute a rule for every heap size
///
/// Rules that are periodic in the gaps, with or without linear comparisons, are decided on profiles.
/// Any other linear rule goes to automata on binary digits, and then to z3, if that is on the PATH.
/// With -n 5.. the rule is decided for every
/// number of heaps from 5 on. Exits with 0 if the rule is proved, 1 if it is refuted and 3 if it is undecided.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim prove -n 4 -k 3 -m 2 'all(h % 3 == x[0] % 3 for h in x)'
  moore-nim prove -n 4.. -k n-2 -m 1 'g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])'
  moore-nim prove -n 3 -k 1 -m 3 --value grundy 'xor(h % 4 for h in x)' --format latex
  moore-nim prove -n 3 -k 2 -m 2 --where 'x[0] == 0' 'x[1] % 3 == x[2] % 3 == 0'")]
pub(crate) struct Prove {
    /// A formula, or @FILE
    #[arg(allow_hyphen_values = true)]
    rule: String,
    /// Only the positions at which this formula, or @FILE, is true. No move may leave them
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    region: Option<String>,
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
    pub(super) fn files(&self) -> Files<'_> {
        Files {
            written: self
                .output
                .iter()
                .chain(&self.smt)
                .map(PathBuf::as_path)
                .chain(self.lean.path())
                .collect(),
            others: [&self.rule]
                .into_iter()
                .chain(&self.region)
                .filter_map(|text| file_of(text))
                .collect(),
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let measure = ValueFlag::measure(self.value);
        let rows = Rows {
            flags: &self.game,
            heaps: &self.heaps.heaps,
            measure,
            has_region: self.region.is_some(),
            check_heaps: Board::check_heap_count,
        }
        .list(&self.files(), context)?;
        let rule = read_formula(&self.rule, &mut context.limits)?;
        let region = self.region.as_deref().map(|region| read_formula(region, &mut context.limits));
        let region = region.transpose()?;
        let made_by = context.provenance.to_string();
        let watch = context.watch;
        let row_limits = context.fresh_limits_or(Budget::DEFAULT.time);
        let folder = self.lean.folder()?;
        let mut for_lean = None;
        let status = context.report(|report| {
            report.expect_verdicts(rows.len());
            let mut status = Status::Done;
            for (row, games) in rows.into_iter().enumerate() {
                let limits = row_limits();
                let mut prove = moore_nim::Prove::new(games, rule.clone());
                prove.measure = measure;
                prove.condition.clone_from(&region);
                let claim = prove.claim(limits)?;
                if let Some(warning) = NumericRule::find_in(&claim).filter(|_| row == 0) {
                    watch.warn(warning);
                }
                let verdict = self.prove_one(claim, folder.as_ref(), &made_by, limits)?;
                report.verdict(&verdict)?;
                status = status.and(Status::of_verdict(verdict.holds()));
                for_lean = folder.as_ref().and(verdict.theorem()).cloned();
            }
            Ok(status)
        })?;
        lean::export(folder, for_lean.as_ref(), context)?;
        warn_of_earlier_file(self.output.as_deref(), status, context);
        Ok(status)
    }

    /// Decides a claim, and writes the files that are asked for.
    fn prove_one(
        &self,
        claim: Claim,
        folder: Option<&LeanFolder>,
        made_by: &str,
        limits: Limits<'_>,
    ) -> Result<Verdict> {
        if self.smt.is_some() {
            require_smt_problem(&claim)?;
        }
        let output = self.output.as_deref().map(NewFile::create).transpose()?;
        let smt = self.smt.as_deref().map(NewFile::create).transpose()?;
        lean::clear(folder)?;
        clear_smt(self.smt.as_deref())?;
        if let Some(smt) = smt {
            smt.write(moore_nim::smt(&claim, limits)?)?;
        }
        let verdict = moore_nim::prove(claim, limits)?;
        save_certificate(verdict.theorem(), output, made_by)?;
        Ok(verdict)
    }
}

/// Writes the certificate, if there are both a theorem and a file.
pub(super) fn save_certificate(
    theorem: Option<&Theorem>,
    output: Option<NewFile>,
    made_by: &str,
) -> Result<()> {
    let Some((theorem, output)) = theorem.zip(output) else { return Ok(()) };
    output.finish(|out| Certificate::new(theorem, made_by).write_json(out).map_err(Error::from))
}

/// Removes an earlier problem of this program's at `path`. A solver says only `unsat`, which would be
/// taken for an answer about a claim that has no problem.
pub(super) fn clear_smt(path: Option<&Path>) -> Result<()> {
    Ok(path.map_or(Ok(()), |path| moore_files::remove_own(path, Claim::is_smt_problem))?)
}

/// An earlier certificate stays when nothing is proved: it may have taken hours, and whatever reads it
/// proves and states its own claim.
pub(super) fn warn_of_earlier_file(
    output: Option<&Path>,
    status: Status,
    context: &Context<'_, '_>,
) {
    if let Some(path) = output.filter(|path| !matches!(status, Status::Done) && path.is_file()) {
        context.watch.warn(format_args!("nothing was proved, so {} is as it was", path.display()));
    }
}

/// Refuses `--smt` for a claim of a form that has no such problem.
pub(super) fn require_smt_problem(claim: &Claim) -> Result<()> {
    let subject = match claim.form() {
        Form::Rule(_) => return Ok(()),
        Form::Family(_) => "every number of heaps",
        Form::Diagram(_) => "a diagram",
    };
    Err(Error::new(
        ErrorKind::Limit,
        format!(
            "there is no SMT problem to write: --smt is for a rule on one number of heaps, and this is about {subject}"
        ),
    ))
}
