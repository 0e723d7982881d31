//! Runs `moore-nim` commands, so that each published number is one that a user can ask for.

use anyhow::{Result, ensure};
use serde_json::Value;

/// The output of a command that must succeed.
pub fn run(arguments: &[&str]) -> Result<String> {
    let (mut out, mut errors) = (Vec::new(), Vec::new());
    let status = moore_census::run(["moore-nim"].iter().chain(arguments), &mut out, &mut errors);
    let (command, errors) = (arguments.join(" "), String::from_utf8_lossy(&errors));
    let out = String::from_utf8(out)?;
    ensure!(status == 0, "`moore-nim {command}` exited with {status}:\n{out}{errors}");
    Ok(out)
}

/// The output of a command with no spaces within its arguments.
pub fn text(command: &str) -> Result<String> {
    run(&command.split_whitespace().collect::<Vec<_>>())
}

/// The JSON rows of a command with no spaces within its arguments.
pub fn rows(command: &str) -> Result<Vec<Value>> {
    let lines = text(&format!("{command} --format json"))?;
    Ok(lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
