//! `cargo xtask lean`: exports every theorem, and has Lean check it.

use std::{path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, anyhow, ensure};
use moore_nim::{Discover, ErrorKind, Formula, Game, LeanFolder, Limits, Theorem};
use serde::Serialize;

use crate::{
    atlas::{self, LEAN_RECORD},
    generated::Generated,
    in_repository,
};

const TASK: &str = "cargo xtask lean";

/// All theorems take their turn in one folder, so that the library is built once.
const PROJECT: &str = "target/lean";

/// What Lake prints for a theorem that rests on Lean's three axioms and no other.
const AXIOMS: &str = "'losses' depends on axioms: [propext, Classical.choice, Quot.sound]";

#[derive(Serialize)]
struct Row<'a> {
    theorem: &'a str,
    /// On one line, and empty for a diagram.
    rule: String,
    checked: bool,
    /// Why it cannot be exported, if so. An export that Lean rejects is a failure of the task.
    reason: String,
}

/// Has Lean check the theorems with these `names`, or all of them if there are none.
pub fn run(check: bool, names: &[String], limits: Limits<'_>) -> Result<()> {
    let mut theorems = theorems(limits)?;
    if !names.is_empty() {
        // The record says nothing of a theorem that has joined the atlas since Lean saw them all.
        let recorded = crate::seeds::read("lean.csv")?;
        theorems.retain(|(name, _)| recorded.iter().any(|row| row["theorem"] == *name));
    }
    for name in names {
        ensure!(theorems.iter().any(|(own, _)| own == name), "{LEAN_RECORD} has no theorem {name}");
    }
    let folder = LeanFolder::new(Path::new(PROJECT))?;
    let heading = format!("# What Lean accepted in `{TASK}`, which writes this file.\n");
    let mut record = csv::Writer::from_writer(heading.into_bytes());
    for (name, theorem) in &theorems {
        let start = Instant::now();
        let refusal = match moore_nim::lean_project(theorem, TASK, limits) {
            Ok(project) if names.is_empty() || names.contains(name) => {
                folder.write(&project)?;
                build(Path::new(PROJECT)).with_context(|| format!("Lean did not accept {name}"))?;
                println!("{name}: accepted in {:.0} s", start.elapsed().as_secs_f64());
                None
            }
            Ok(_) => None,
            Err(error) if error.kind() == ErrorKind::Limit && !names.contains(name) => {
                println!("{name}: {error}");
                Some(error.to_string())
            }
            Err(error) => return Err(error.while_doing(name).into()),
        };
        record.serialize(Row {
            theorem: name,
            rule: theorem.claim().formula().map(Formula::one_line).unwrap_or_default(),
            checked: refusal.is_none(),
            reason: refusal.unwrap_or_default(),
        })?;
    }
    let mut generated = Generated::default();
    generated.file(LEAN_RECORD, record.into_inner()?);
    let root = &in_repository(".");
    // Only a run in which Lean sees every theorem may change the record.
    if check || !names.is_empty() { generated.check(root, TASK) } else { generated.write(root) }
}

/// Every certificate by its name, proved again, and one region, which is too large to keep.
fn theorems(limits: Limits<'_>) -> Result<Vec<(String, Theorem)>> {
    let mut theorems = Vec::new();
    for folder in [atlas::FAMILIES_FOLDER, atlas::FOLDER] {
        for path in atlas::certificate_paths(folder)? {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            theorems.push((name, moore_nim::verified(&path, limits)?));
        }
    }
    let mut region = Discover::new(Game::new(2, Some(2))?, 4);
    region.condition = Some(Formula::parse("x[0] <= 9")?);
    let theorem = region.run(limits)?.theorem.map_err(|why| anyhow!("no region: {why:?}"))?;
    theorems.push(("n4-k2-m2-smallest9".to_owned(), theorem));
    Ok(theorems)
}

/// Fails unless `lake build` succeeds and lists just the three axioms. A failed proof is still
/// printed as a theorem, so neither test is enough alone. Then the kernel replays what was built,
/// since a file can turn its checks off for the build.
fn build(project: &Path) -> Result<()> {
    let log = lake(project, "build")?;
    ensure!(log.contains(AXIOMS), "`lake build` did not print \"{AXIOMS}\":\n{log}");
    lake(project, "env leanchecker Spec Diagram MooreNim Tables Proof Theorem").map(drop)
}

/// What `lake` prints with these arguments, if it succeeds.
fn lake(project: &Path, arguments: &str) -> Result<String> {
    let lake = Command::new("lake").args(arguments.split(' ')).current_dir(project).output();
    let lake = lake.context("cannot run `lake`; docs/lean.md says how to install it")?;
    let log = String::from_utf8_lossy(&lake.stdout) + String::from_utf8_lossy(&lake.stderr);
    ensure!(lake.status.success(), "`lake {arguments}` failed with {}:\n{log}", lake.status);
    Ok(log.into_owned())
}
