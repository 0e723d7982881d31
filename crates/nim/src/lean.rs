//! Hands a theorem to Lean: a Lake project in a folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use moore_diagram::Problem;
use moore_files::{NewFile, refuse_foreign, remove_own};
use moore_proof::{Claim, LeanProject, Theorem};
use moore_rules::{Limits, Measure};

use crate::{
    diagram_proof::prove_diagram,
    error::{Doing, Result, require},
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
pub fn lean_project(theorem: &Theorem, made_by: &str, limits: Limits<'_>) -> Result<LeanProject> {
    let limits = limits.holding(theorem.bytes())?;
    let export = || -> Result<LeanProject> {
        let on_gaps = sum_on_gaps(theorem.claim(), limits)?;
        Ok(LeanProject::of_claim(on_gaps.as_ref().unwrap_or(theorem).claim(), made_by, &limits)?)
    };
    export().doing(|| NOT_EXPORTED)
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
