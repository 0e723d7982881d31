//! A Lake project, as a list of files.

use moore_formula::Formula;
use moore_rules::{Family, Limits, Meter};

use super::{
    digits,
    error::LeanError,
    library,
    plan::{Plan, Reading},
    text::{self, Answer, Stated},
};
use crate::{GameRule, GapDiagram, HeapAutomaton};

/// What the first line of every file but [`LeanProject::TOOLCHAIN`] says, inside a comment.
const MARK: &str = "Written by moore-nim, which replaces this file when it exports to this folder.";

/// A proof on gaps stays small with many heaps. With up to so many, Lean checks a rule that compares
/// gaps sooner on digits, and in less memory.
const FEW_HEAPS: usize = 6;

/// A self-contained Lake project in core Lean, which states a claim and proves it.
///
/// The claim is not checked here. `lake build` is the judge, and fails if the claim is false.
/// `made_by` names the program and the command, for citing.
///
/// ```
/// use moore_formula::Formula;
/// use moore_proof::{LeanProject, Limits};
/// use moore_rules::{Family, HeapsTouched};
///
/// let family = Family::new(2, HeapsTouched::AllBut(1), 2)?;
/// let rule = Formula::parse("all(v % 3 == 0 for v in g[1:])")?;
/// let project = LeanProject::of_family(&family, &rule, "an example", &Limits::default())?;
/// assert!(project.theorem().contains("∀ v ∈ g.drop 1, v % 3 = 0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct LeanProject {
    /// The theorem comes last.
    files: Vec<(&'static str, String)>,
}

impl LeanProject {
    /// The file from which elan takes the version of Lean. It can hold no comment.
    pub const TOOLCHAIN: &str = "lean-toolchain";

    /// The paths of the files that are written for each claim.
    const OWN_FILES: [&str; 3] = ["Tables.lean", "Proof.lean", "Theorem.lean"];

    /// The project for a rule of one game, or of a region of it. If one proof is refused, the other is tried.
    pub(crate) fn of_rule(
        claim: &GameRule,
        made_by: &str,
        limits: &Limits<'_>,
    ) -> Result<Self, LeanError> {
        limits.check()?;
        let on_digits =
            || digits::of_rule(claim, made_by, &Meter::new(*limits)).map(Self::of_files);
        let on_gaps = || {
            let meter = Meter::new(*limits);
            Self::of_plan(&Plan::of_claim(claim, &meter)?, made_by, &meter)
        };
        let is_refused = |error: &LeanError| !matches!(error, LeanError::Stopped(_));
        // The digits cover more, so their reason is the one that is given.
        if claim.heaps() <= FEW_HEAPS && Plan::needs_pumps(claim) {
            match on_digits() {
                Err(reason) if is_refused(&reason) => {
                    on_gaps().map_err(|error| if is_refused(&error) { reason } else { error })
                }
                project => project,
            }
        } else {
            on_gaps().or_else(|error| if is_refused(&error) { on_digits() } else { Err(error) })
        }
    }

    /// The project for an automaton on the digits of the heaps.
    pub(crate) fn of_automaton(
        claim: &HeapAutomaton,
        made_by: &str,
        limits: &Limits<'_>,
    ) -> Result<Self, LeanError> {
        limits.check()?;
        digits::of_automaton(claim, made_by, &Meter::new(*limits)).map(Self::of_files)
    }

    /// The project for a diagram.
    pub(crate) fn of_diagram(
        claim: &GapDiagram,
        made_by: &str,
        limits: &Limits<'_>,
    ) -> Result<Self, LeanError> {
        limits.check()?;
        let meter = Meter::new(*limits);
        Self::of_plan(&Plan::of_diagram(claim, &meter)?, made_by, &meter)
    }

    /// The project for a rule that is true exactly at the losses of every game of a family.
    pub fn of_family(
        family: &Family,
        rule: &Formula,
        made_by: &str,
        limits: &Limits<'_>,
    ) -> Result<Self, LeanError> {
        limits.check()?;
        let meter = Meter::new(*limits);
        Self::of_plan(&Plan::of_family(family, rule, &meter)?, made_by, &meter)
    }

    fn of_plan(plan: &Plan<'_>, made_by: &str, meter: &Meter<'_>) -> Result<Self, LeanError> {
        let answer = match &plan.reading {
            Reading::Rule { text, .. } => Answer::Rule(text),
            Reading::Diagram { .. } => Answer::Diagram,
        };
        let theorem = Stated { subject: &plan.subject, answer, is_ordered: true }.file(made_by);
        Ok(Self::of_files([text::tables_file(plan, meter)?, text::proof_file(plan), theorem]))
    }

    /// From the texts of [`Self::OWN_FILES`].
    fn of_files(own: [String; 3]) -> Self {
        let shared = library::FILES.iter().map(|&(path, text)| (path, text.to_owned()));
        let marked = |(path, mut text): (&'static str, String)| {
            text.insert_str(0, &format!("{}\n", Self::first_line(path)));
            (path, text)
        };
        let marked = shared.chain(Self::OWN_FILES.into_iter().zip(own)).map(marked);
        let toolchain = (Self::TOOLCHAIN, library::TOOLCHAIN.to_owned());
        Self { files: [toolchain].into_iter().chain(marked).collect() }
    }

    /// The path of each file from the project's folder, with `/` between the parts, and its text.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.files.iter().map(|(path, text)| (*path, text.as_str()))
    }

    /// The text of `Theorem.lean`, which states the claim.
    pub fn theorem(&self) -> &str {
        self.files.last().map_or("", |(_, text)| text)
    }

    /// The paths of the files, which are the same in every project. The theorem comes last.
    pub fn paths() -> impl DoubleEndedIterator<Item = &'static str> {
        let shared = library::FILES.iter().map(|&(path, _)| path);
        [Self::TOOLCHAIN].into_iter().chain(shared).chain(Self::OWN_FILES)
    }

    /// The line with which the file at `path` begins in every project. It tells that file from a user's.
    pub fn first_line(path: &str) -> String {
        match path.rsplit('.').next() {
            Some(Self::TOOLCHAIN) => library::TOOLCHAIN.trim_end().to_owned(),
            Some("md") => format!("<!-- {MARK} -->"),
            Some("toml") => format!("# {MARK}"),
            _ => format!("-- {MARK}"),
        }
    }
}
