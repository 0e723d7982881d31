//! `completions`: a script that lets a shell complete commands and flags.

use clap::Args;
use clap_complete::Shell;
use moore_nim::Result;

use crate::{context::Context, status::Status};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim completions bash > ~/.local/share/bash-completion/completions/moore-nim
  moore-nim completions zsh > ~/.zfunc/_moore-nim
  moore-nim completions fish > ~/.config/fish/completions/moore-nim.fish")]
pub(crate) struct Completions {
    /// The shell
    #[arg(value_enum)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        // The generator panics if a write fails, as one to a closed pipe would.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut (context.grammar)(), "moore-nim", &mut script);
        context.out.write_all(&script)?;
        Ok(Status::Done)
    }
}
