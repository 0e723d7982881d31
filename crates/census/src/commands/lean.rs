//! `--lean`, which `prove`, `discover` and `verify` share.

use std::path::{Path, PathBuf};

use clap::Args;
use moore_nim::{Budget, LeanFolder, Result, Theorem};

use crate::context::Context;

#[derive(Args)]
pub(super) struct LeanFlag {
    /// Also write a proved theorem to this folder as a Lean project, which `lake build` checks.
    /// An earlier project there is removed, even if nothing is proved
    #[arg(long, value_name = "DIR")]
    lean: Option<PathBuf>,
}

impl LeanFlag {
    pub(super) fn path(&self) -> Option<&Path> {
        self.lean.as_deref()
    }

    /// The folder, if one is asked for. A bad one is refused before the proof begins.
    pub(super) fn folder(&self) -> Result<Option<LeanFolder>> {
        self.path().map(LeanFolder::new).transpose()
    }
}

/// Removes the folder's earlier project. This follows the checks of what was typed, so that a slip
/// loses nothing, and precedes the proof, so that no way of failing leaves that project to be built.
pub(super) fn clear(folder: Option<&LeanFolder>) -> Result<()> {
    folder.map_or(Ok(()), LeanFolder::clear)
}

/// Writes the project, if there are both a folder and a theorem. This follows the report, so that
/// a theorem which cannot be exported is still printed.
pub(super) fn export(
    folder: Option<LeanFolder>,
    theorem: Option<&Theorem>,
    context: &Context<'_, '_>,
) -> Result<()> {
    let Some((folder, theorem)) = folder.zip(theorem) else { return Ok(()) };
    let limits = context.limits_or(Budget::DEFAULT.time);
    folder.write(&moore_nim::lean_project(theorem, &context.provenance.to_string(), limits)?)
}
