//! Runs `moore-nim` commands, where a page or a file quotes them as they were typed.

use anyhow::{Result, ensure};

/// The output of a command that must succeed.
pub fn run(arguments: &[&str]) -> Result<String> {
    let mut out = Vec::new();
    let mut errors = Vec::new();
    let status = moore_census::run(["moore-nim"].iter().chain(arguments), &mut out, &mut errors);
    let command = arguments.join(" ");
    let errors = String::from_utf8_lossy(&errors);
    let out = String::from_utf8(out)?;
    ensure!(status == 0, "`moore-nim {command}` exited with {status}:\n{out}{errors}");
    Ok(out)
}

/// The output of a command with no spaces within its arguments.
pub fn text(command: &str) -> Result<String> {
    run(&command.split_whitespace().collect::<Vec<_>>())
}
