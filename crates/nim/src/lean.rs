//! Hands a theorem to Lean: a Lake project in a folder.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use moore_files::NewFile;
use moore_proof::LeanProject;
use moore_rules::Limits;

use crate::{
    error::{Doing, Result, require},
    proved::Proved,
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
            let path = self.path.join(name);
            require!(
                !path.exists() || begins_with(&path, &LeanProject::first_line(name))?,
                "it holds a {name} that this program did not write; choose another folder"
            );
        }
        Ok(())
    }
}

fn begins_with(path: &Path, line: &str) -> Result<bool> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(line.len() as u64).read_to_end(&mut start)?;
    }
    Ok(start == line.as_bytes())
}

impl Proved {
    /// A project in which Lean proves the same. `made_by` names the program and the command, for
    /// citing. A theorem that the Lean library does not cover is an error of the kind `Limit`.
    pub fn lean_project(&self, made_by: &str, limits: Limits<'_>) -> Result<LeanProject> {
        let limits = &limits.holding(self.bytes())?;
        let project = match self {
            Self::Rule(theorem) => LeanProject::of_claim(theorem.claim(), made_by, limits),
            Self::Diagram(theorem) => LeanProject::of_diagram(theorem.claim(), made_by, limits),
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
                Some(LeanProject::of_diagram(claim, made_by, &limits).doing(|| NOT_EXPORTED))
            }
            _ => None,
        }
        .transpose()
    }
}
