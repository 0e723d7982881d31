//! Runs z3 as a subprocess.

use std::{
    fs,
    io::{self, ErrorKind},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use moore_rules::{Heap, Observer, Position};

use crate::{Argument, Limits, claim::Finding};

const POLL: Duration = Duration::from_millis(10);

pub(crate) fn solve(problem: &str, heaps: usize, limits: &Limits<'_>) -> Result<Finding, String> {
    let questions: String =
        (0..heaps).map(|heap| format!("(eval x{heap} :completion true)\n")).collect();
    let answer =
        run(&format!("{problem}{questions}"), limits).map_err(|error| match error.kind() {
            ErrorKind::NotFound => "z3 is not on the PATH".to_owned(),
            _ => format!("z3 could not be run: {error}"),
        })?;
    // Any complaint about the problem would come before the verdict, so only the first line counts.
    let mut lines = answer.lines().map(str::trim);
    match lines.next() {
        Some("unsat") => Ok(Finding::Consistent(Argument::Z3)),
        Some("sat") => {
            let heaps: Option<Vec<Heap>> = (0..heaps).map(|_| lines.next()?.parse().ok()).collect();
            let heaps = heaps
                .ok_or("z3 finds the rule inconsistent, but names no position within 64 bits")?;
            Ok(Finding::InconsistentAt(Position::sorting(heaps)))
        }
        None | Some("timeout") => {
            Err("z3 gave no answer within the limits of time and memory".to_owned())
        }
        Some(other) => Err(format!("z3 answered `{other:.200}`")),
    }
}

fn run(script: &str, limits: &Limits<'_>) -> io::Result<String> {
    let folder = tempfile::tempdir().map_err(io::Error::other)?;
    let (input, output) = (folder.path().join("problem.smt2"), folder.path().join("answer"));
    fs::write(&input, script)?;
    let mut command = Command::new("z3");
    // z3 has a time limit of its own, so that it does not outlive us if we are killed.
    command
        .args(limits.time_left().map(|left| format!("-T:{}", left.as_secs().min(1_000_000) + 1)));
    command.arg(format!("-memory:{}", (limits.memory() >> 20).clamp(1, 1_000_000))).arg(&input);
    let mut child = command
        .stdin(Stdio::null())
        .stdout(fs::File::create(&output)?)
        .stderr(Stdio::null())
        .spawn()?;
    while child.try_wait()?.is_none() {
        if limits.cancelled() {
            child.kill()?;
            child.wait()?;
            return Ok(String::new());
        }
        thread::sleep(POLL);
    }
    fs::read_to_string(output)
}
