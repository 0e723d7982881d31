//! Hands a theorem to Lean: a Lake project in a folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use moore_diagram::Problem;
use moore_files::{NewFile, refuse_foreign, remove_own};
use moore_proof::{DiagramClaim, LeanProject};
use moore_rules::{Limits, Measure};

use crate::{
    error::{Doing, Result, require},
    proved::{Proved, prove_diagram},
    verify::Verification,
};

const NOT_EXPORTED: &str = "the claim is proved, but cannot be exported to Lean";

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
/// let finding = Discover::new(Game::new(2, Some(1))?, 4).run(Limits::default())?;
/// let theorem = finding.theorem.expect("the game is periodic");
/// folder.write(&theorem.lean_project("an example", Limits::default())?)?;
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

/// Lean reads diagrams of gaps, so a sum under a cap is solved again as one of those.
fn project_of_diagram(
    claim: &DiagramClaim,
    made_by: &str,
    limits: Limits<'_>,
) -> Result<LeanProject> {
    let export = || -> Result<LeanProject> {
        if !claim.is_sum() || claim.game().cap().is_none() || claim.measure() != Measure::Outcome {
            return Ok(LeanProject::of_diagram(claim, made_by, &limits)?);
        }
        let on_gaps = Problem::new(claim.game().clone(), claim.heaps()).solve(limits)?;
        Ok(LeanProject::of_diagram(prove_diagram(&on_gaps, limits)?.claim(), made_by, &limits)?)
    };
    export().doing(|| NOT_EXPORTED)
}

impl Proved {
    /// A project in which Lean proves the same. `made_by` names the program and the command, for
    /// citing. A theorem that the Lean library does not cover is an error of the kind `Limit`.
    pub fn lean_project(&self, made_by: &str, limits: Limits<'_>) -> Result<LeanProject> {
        let limits = &limits.holding(self.bytes())?;
        let project = match self {
            Self::Rule(theorem) => LeanProject::of_claim(theorem.claim(), made_by, limits),
            Self::Diagram(theorem) => return project_of_diagram(theorem.claim(), made_by, *limits),
            Self::Family(theorem) => {
                let claim = theorem.claim();
                LeanProject::of_family(claim.family(), claim.rule(), made_by, limits)
            }
        };
        project.doing(|| NOT_EXPORTED)
    }
}

impl Verification {
    /// As [`Proved::lean_project`], or `None` unless the file is a valid certificate.
    pub fn lean_project(&self, made_by: &str, limits: Limits<'_>) -> Result<Option<LeanProject>> {
        let project = |theorem: Proved| theorem.lean_project(made_by, limits);
        match self {
            Self::Certificate(judged) => judged.proved().map(project),
            Self::Family(judged) => judged.proved().map(project),
            Self::Diagram { claim, fault: None } => {
                Some(project_of_diagram(claim, made_by, limits))
            }
            _ => None,
        }
        .transpose()
    }
}
