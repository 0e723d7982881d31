//! Runs the jobs on every heap size, and writes their verdicts and their files.
//!
//! Each says whether all its claims hold, or gives `None` if that is undecided. A Lean project is written
//! after the verdict, so that a theorem which cannot be exported is still reported.

use std::path::Path;

use moore_files::Input;
use moore_nim::{
    Budget, Error, NumericRule, Result, SavedTable, Setting, Theorem, Verdict, Verify, message,
    settings::{Drafts, Exports, FormulaText, Resources, Theorems, refuse_overwrites},
};

use crate::{format::Format, report::Report};

impl Report<'_> {
    /// Decides `rule` for each of `theorems`. It holds if it does for all, and fails if it does for any.
    pub fn prove(&mut self, theorems: &Theorems, rule: &FormulaText) -> Result<Option<bool>> {
        let proofs = theorems.proofs(rule, &mut self.limits)?;
        self.expect_theorems(theorems, proofs.len())?;
        let mut holds = Some(true);
        for (row, prove) in proofs.enumerate() {
            let limits = Resources::for_one_proof(self.limits);
            let claim = prove.claim(limits)?;
            if row == 0
                && let Some(warning) = NumericRule::find_in(&claim)
            {
                self.warn(warning.to_string());
            }
            theorems.exports.vet(&claim)?;
            let mut drafts = theorems.exports.begin()?;
            drafts.write_smt(&claim, limits)?;
            let verdict = moore_nim::prove(claim, limits)?;
            self.save(verdict.theorem(), &mut drafts, &theorems.exports)?;
            self.verdict(&verdict)?;
            self.export(verdict.theorem(), &drafts)?;
            holds = both(holds, verdict.holds());
        }
        Ok(holds)
    }

    /// Decides `lemma` for each of `theorems`, as [`Report::prove`] does a rule.
    pub fn prove_lemma(
        &mut self,
        theorems: &Theorems,
        lemma: &FormulaText,
    ) -> Result<Option<bool>> {
        let jobs = theorems.lemmas(lemma, &mut self.limits)?;
        self.expect_theorems(theorems, jobs.len())?;
        let mut holds = Some(true);
        for job in jobs {
            let verdict = job.run(Resources::for_one_proof(self.limits))?;
            self.lemma(&verdict)?;
            holds = both(holds, verdict.holds());
        }
        Ok(holds)
    }

    /// Searches for each of `theorems`. It is undecided unless all are found.
    pub fn discover(&mut self, theorems: &Theorems, budget: Budget) -> Result<Option<bool>> {
        let searches = theorems.searches(budget, &mut self.limits)?;
        self.expect_theorems(theorems, searches.len())?;
        let mut has_found_all = true;
        for discover in searches {
            discover.vet()?;
            let mut drafts = theorems.exports.begin()?;
            let discovered = discover.run(self.limits)?;
            let theorem = discovered.theorem.as_ref().ok();
            self.save(theorem, &mut drafts, &theorems.exports)?;
            self.discovered(&discover, &discovered)?;
            self.export_in_any_form(theorem, &drafts)?;
            has_found_all &= theorem.is_some();
        }
        Ok(has_found_all.then_some(true))
    }

    /// Rechecks a file, and writes any SMT problem or Lean project that `exports` asks for.
    pub fn verify(&mut self, verify: &Verify, exports: &Exports) -> Result<Option<bool>> {
        let path: &Path = &verify.path;
        refuse_overwrites(exports.paths(), [path])?;
        let file = Input::open(path)?;
        if SavedTable::is_labelled(file.start()) {
            refuse_exports_of_a_table(exports)?;
        }
        let mut drafts = exports.begin()?;
        let verification = verify.run_on(file, self.limits)?;
        // A damaged file has no claim, and is reported as it would be anyway.
        let verdict = verification.verdict();
        if let Some(verdict) = verdict {
            exports.vet(verdict.claim())?;
            // The problem is wanted most when the proof has used up its time.
            drafts.write_smt(verdict.claim(), self.limits.with_time(verify.proof_time))?;
        }
        self.verification(&verification, path)?;
        self.export(verdict.and_then(Verdict::theorem), &drafts)?;
        Ok(verification.is_valid())
    }

    fn expect_theorems(&mut self, theorems: &Theorems, count: usize) -> Result<()> {
        if self.format == Format::Html {
            theorems.require_one("a page holds")?;
        }
        self.expect_verdicts(count);
        Ok(())
    }

    /// Writes the certificate, or warns that an earlier one stays.
    fn save(
        &self,
        theorem: Option<&Theorem>,
        drafts: &mut Drafts,
        exports: &Exports,
    ) -> Result<()> {
        if let Some(theorem) = theorem {
            drafts.write_certificate(theorem, &self.provenance.to_string())?;
        } else if let Some(path) = exports.certificate.as_ref().filter(|path| path.is_file()) {
            self.warn(format!("nothing was proved, so {} is as it was", path.display()));
        }
        Ok(())
    }

    fn export(&mut self, theorem: Option<&Theorem>, drafts: &Drafts) -> Result<()> {
        let Some(theorem) = theorem else { return Ok(()) };
        self.flush()?;
        drafts.write_lean(theorem, &self.provenance.to_string(), self.limits)
    }

    fn export_in_any_form(&mut self, theorem: Option<&Theorem>, drafts: &Drafts) -> Result<()> {
        let Some(theorem) = theorem else { return Ok(()) };
        self.flush()?;
        let made_by = self.provenance.to_string();
        if let Some(warning) = drafts.write_lean_in_any_form(theorem, &made_by, self.limits)? {
            self.warn(warning);
        }
        Ok(())
    }
}

/// Whether two claims both hold, if that is decided.
fn both(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    if one == Some(false) || other == Some(true) { one } else { other }
}

fn refuse_exports_of_a_table(exports: &Exports) -> Result<()> {
    let fault = if exports.smt.is_some() {
        message!("{} is for the certificate of a rule, and this is a table", Setting::Smt)
    } else if exports.lean.is_some() {
        message!("{} is for a certificate, and this is a table", Setting::Lean)
    } else {
        return Ok(());
    };
    Err(Error::input(fault))
}
