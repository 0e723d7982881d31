//! Hands a theorem to Lean: a Lake project in a folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use moore_diagram::Problem;
use moore_files::{NewFile, refuse_foreign, remove_own};
use moore_proof::{Claim, LeanError, LeanProject, Theorem};
use moore_rules::{Limits, Measure};

use crate::{
    automaton_proof::AutomatonSearch,
    diagram_proof::prove_diagram,
    error::{Doing, ErrorKind, Result, require},
};

const NOT_EXPORTED: &str = "the claim is proved, but cannot be exported to Lean";

/// What the boxes may take for a diagram that Lean cannot read.
const STEPS_FOR_AN_AUTOMATON: u64 = 50_000_000;

/// Lake would build this in place of the project's own `lakefile.toml`.
const OTHER_LAKEFILE: &str = "lakefile.lean";

/// A folder for a [`LeanProject`]. A project that is already there is replaced, and no other file is.
///
/// ```
/// use moore_nim::{Discover, Game, LeanFolder, Limits};
///
/// # let scratch = tempfile::tempdir()?;
/// # let path = scratch.path().join("proof");
/// let folder = LeanFolder::new(&path)?;
/// folder.clear()?;
/// let discovered = Discover::new(Game::new(2, Some(1))?, 4).run(Limits::default())?;
/// let theorem = discovered.theorem.expect("the game is periodic");
/// folder.write(&moore_nim::lean_project(&theorem, "an example", Limits::default())?)?;
/// assert!(path.join("Theorem.lean").exists());
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct LeanFolder {
    path: PathBuf,
}

impl LeanFolder {
    /// Fails now, before any long work, if a project would spoil something at `path`. It makes nothing.
    pub fn new(path: &Path) -> Result<Self> {
        let folder = Self { path: path.to_owned() };
        folder.refuse_foreign_files().doing(|| folder.cannot_write())?;
        Ok(folder)
    }

    /// Removes the project that is there. Call it before the work on a claim begins: however that
    /// ends, `lake build` then cannot succeed on an earlier theorem. What Lake has built stays, and
    /// is used again where the next project is the same.
    pub fn clear(&self) -> Result<()> {
        // The toolchain states nothing, and a user's own may have the very same text.
        let mut names = LeanProject::paths().rev().filter(|&name| name != LeanProject::TOOLCHAIN);
        let removed = names.try_for_each(|name| remove_own(&self.path.join(name), is_own(name)));
        removed.doing(|| self.cannot_write())
    }

    /// Makes the folder if need be, and writes the project's files.
    pub fn write(&self, project: &LeanProject) -> Result<()> {
        let write = || -> Result<()> {
            self.refuse_foreign_files()?;
            for (name, text) in project.files() {
                let path = self.path.join(name);
                path.parent().map(fs::create_dir_all).transpose()?;
                NewFile::create(&path)?.write(text)?;
            }
            Ok(())
        };
        write().doing(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write a Lean project to {}", self.path.display())
    }

    fn refuse_foreign_files(&self) -> Result<()> {
        require!(self.path.is_dir() || !self.path.exists(), "it is not a folder");
        for name in LeanProject::paths().chain([OTHER_LAKEFILE]) {
            refuse_foreign(&self.path.join(name), is_own(name))?;
        }
        Ok(())
    }
}

/// Tells by its start whether the file called `name` is a project's.
fn is_own(name: &str) -> impl Fn(&str) -> bool {
    let mark = LeanProject::first_line(name);
    move |start| start.lines().next() == Some(&mark)
}

/// A project in which Lean proves `theorem`. `made_by` names the program and the command, for
/// citing. A theorem that the Lean library does not cover is an error of the kind `Limit`.
///
/// If the library cannot read a diagram, the project has an automaton with the same values.
pub fn lean_project(theorem: &Theorem, made_by: &str, limits: Limits<'_>) -> Result<LeanProject> {
    let limits = limits.holding(theorem.bytes())?;
    let of = |theorem: &Theorem| LeanProject::of_claim(theorem.claim(), made_by, &limits);
    let export = || -> Result<LeanProject> {
        let on_gaps = sum_on_gaps(theorem.claim(), limits)?;
        match of(on_gaps.as_ref().unwrap_or(theorem)) {
            Err(refusal) if !matches!(refusal, LeanError::Stopped(_)) => {
                Ok(of(&diagram_on_digits(theorem.claim(), limits)?.ok_or(refusal)?)?)
            }
            project => Ok(project?),
        }
    };
    export().doing(|| NOT_EXPORTED)
}

/// A project with the automaton of the theorem's rule, for a rule that Lean cannot state. There is
/// none if the theorem is no rule of one game, or if that automaton is refused too.
pub(crate) fn project_of_its_automaton(
    theorem: &Theorem,
    made_by: &str,
    limits: Limits<'_>,
) -> Result<Option<LeanProject>> {
    let Some(rule) = theorem.claim().as_rule() else { return Ok(None) };
    let export = || -> Result<LeanProject> {
        let automaton = Claim::from(rule.automaton(&limits.holding(theorem.bytes())?)?);
        let left = limits.holding(theorem.bytes() + automaton.bytes())?;
        Ok(LeanProject::of_claim(&automaton, made_by, &left)?)
    };
    match export().doing(|| NOT_EXPORTED) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        project => project.map(Some),
    }
}

/// What a diagram says, solved again as an automaton, if the boxes soon find one.
fn diagram_on_digits(claim: &Claim, limits: Limits<'_>) -> Result<Option<Theorem>> {
    let Some(diagram) = claim.as_diagram() else { return Ok(None) };
    let mut problem = moore_boxes::Problem::new(diagram.game().clone(), diagram.heaps());
    (problem.measure, problem.region) = (diagram.measure(), diagram.region().clone());
    let Ok(mut search) = AutomatonSearch::new(problem) else { return Ok(None) };
    match search.advance(STEPS_FOR_AN_AUTOMATON, limits) {
        // That the boxes gave up says less than why the diagram was refused.
        Err(error) if error.kind() == ErrorKind::Limit => Ok(limits.check().map(|()| None)?),
        found => found,
    }
}

/// Lean reads diagrams of gaps, so a sum under a cap is solved again as one of those.
fn sum_on_gaps(claim: &Claim, limits: Limits<'_>) -> Result<Option<Theorem>> {
    let Some(sum) = claim.as_diagram().filter(|diagram| diagram.is_sum()) else { return Ok(None) };
    if sum.game().cap().is_none() || sum.measure() != Measure::Outcome {
        return Ok(None);
    }
    let diagram = Problem::new(sum.game().clone(), sum.heaps()).solve(limits)?;
    prove_diagram(&diagram, limits).map(Some)
}
