//! `cargo xtask lean`: exports every theorem, and has Lean check it.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, anyhow, ensure};
use moore_nim::{Discover, ErrorKind, Formula, Game, LeanFolder, Limits, Theorem, atlas::Atlas};
use serde::{Deserialize, Serialize};

use crate::{
    atlas::{self, LEAN_RECORD},
    generated::Generated,
    in_repository,
};

const TASK: &str = "cargo xtask lean";

/// What Lake prints for a theorem that rests on Lean's three axioms and no other.
const AXIOMS: &str = "' depends on axioms: [propext, Classical.choice, Quot.sound]";

/// The modules that `leanchecker` replays: those that every project shares, and a theorem's own.
const LIBRARY: &str = "Spec Diagram Digits ExactlyTwo MooreNim";
const OWN_MODULES: &str = "Tables Proof Theorem";

/// A theorem that is too large to keep, and is found again.
const REGION: &str = "n4-k2-m2-smallest9";

#[derive(clap::Args)]
pub struct Options {
    /// Write nothing; fail if seeds/lean.csv is stale
    #[arg(long, conflicts_with = "new")]
    check: bool,
    /// Skip what seeds/lean.csv says that Lean accepted, and add each other theorem as it is done
    #[arg(long)]
    new: bool,
    /// Where the theorems take their turn, so that the library is built once. The tests use the default
    #[arg(long, default_value = "target/tmp/lean")]
    project: PathBuf,
    /// Only these, named as in seeds/lean.csv; without --new this writes nothing
    theorems: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Row {
    theorem: String,
    /// On one line, and empty for a diagram or an automaton.
    rule: String,
    checked: bool,
    /// Why it cannot be exported, if so. An export that Lean rejects is a failure of the task.
    reason: String,
}

/// Has Lean check the theorems that `options` asks for.
pub fn run(options: &Options, limits: Limits<'_>) -> Result<()> {
    let Options { check, new, project, theorems: names } = options;
    let all = sources()?;
    let find = |name: &String| {
        all.iter()
            .find(|(own, _)| own == name)
            .with_context(|| format!("there is no theorem {name}"))
    };
    let chosen: Vec<_> = match names.is_empty() {
        true => all.iter().collect(),
        false => names.iter().map(find).collect::<Result<_>>()?,
    };
    let is_whole = names.is_empty() && !new;
    let mut rows = if is_whole { Vec::new() } else { recorded()? };
    let root = &in_repository(".");
    let mut has_built = false;
    for (name, source) in chosen {
        let theorem = theorem(name, source, limits)?;
        let rule = theorem.claim().formula().map(Formula::one_line).unwrap_or_default();
        let mut row = Row { theorem: name.clone(), rule, checked: true, reason: String::new() };
        if *new && rows.contains(&row) {
            continue;
        }
        match refusal(name, &theorem, project, limits)? {
            Some(reason) => (row.checked, row.reason) = (false, reason),
            None => has_built = true,
        }
        if *new {
            // Another run, with another folder, may have added to it meanwhile.
            rows = recorded()?;
        }
        match rows.iter_mut().find(|earlier| earlier.theorem == *name) {
            Some(earlier) => *earlier = row,
            None => rows.push(row),
        }
        if *new {
            record(&mut rows)?.write(root)?;
        }
    }
    if has_built {
        lake(project, &format!("env leanchecker {LIBRARY}"))?;
    }
    let record = record(&mut rows)?;
    if *check || !(is_whole || *new) { record.check(root, TASK) } else { record.write(root) }
}

/// Where a theorem comes from.
enum Source {
    Family(PathBuf),
    Atlas,
    Region,
}

/// Every theorem by its name.
fn sources() -> Result<Vec<(String, Source)>> {
    let name = |path: &Path| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        file.split('.').next().unwrap_or_default().to_owned()
    };
    let mut sources = vec![(REGION.to_owned(), Source::Region)];
    for path in atlas::certificate_paths(atlas::FAMILIES_FOLDER)? {
        sources.push((name(&path), Source::Family(path)));
    }
    let mut games = atlas::json_paths(atlas::FOLDER)?;
    games.retain(|path| !path.to_string_lossy().ends_with(".open.json"));
    sources.extend(games.iter().map(|path| (name(path), Source::Atlas)));
    Ok(sources)
}

/// The theorem, proved again.
fn theorem(name: &str, source: &Source, limits: Limits<'_>) -> Result<Theorem> {
    match source {
        Source::Family(path) => Ok(moore_nim::verified(path, limits)?),
        Source::Atlas => {
            let mut atlas =
                Atlas::new(Path::new(atlas::FOLDER), limits).with_cache(atlas::CACHE.as_ref());
            atlas.check(name)?.theorem().cloned().with_context(|| format!("{name} is open"))
        }
        Source::Region => region(limits),
    }
}

fn region(limits: Limits<'_>) -> Result<Theorem> {
    let mut region = Discover::new(Game::new(2, Some(2))?, 4);
    region.condition = Some(Formula::parse("x[0] <= 9")?);
    region.run(limits)?.theorem.map_err(|why| anyhow!("no region: {why:?}"))
}

/// Why the theorem cannot be exported, or `None` if Lean has accepted it.
fn refusal(
    name: &str,
    theorem: &Theorem,
    folder: &Path,
    limits: Limits<'_>,
) -> Result<Option<String>> {
    let start = Instant::now();
    match moore_nim::lean_project(theorem, TASK, limits) {
        Ok(project) => LeanFolder::new(folder)?.write(&project)?,
        Err(error) if error.kind() == ErrorKind::Limit => {
            println!("{name}: {error}");
            return Ok(Some(error.to_string()));
        }
        Err(error) => return Err(error.while_doing(name).into()),
    }
    build(folder).with_context(|| format!("Lean did not accept {name}"))?;
    println!("{name}: accepted in {:.0} s", start.elapsed().as_secs_f64());
    Ok(None)
}

fn recorded() -> Result<Vec<Row>> {
    let record = atlas::lean_record()?;
    let mut rows = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(record.as_bytes());
    Ok(rows.deserialize().collect::<Result<_, _>>()?)
}

fn record(rows: &mut [Row]) -> Result<Generated> {
    let heading = format!("# What Lean accepted in `{TASK}`, which writes this file.\n");
    let mut record = csv::Writer::from_writer(heading.into_bytes());
    rows.sort_by(|a, b| a.theorem.cmp(&b.theorem));
    rows.iter().try_for_each(|row| record.serialize(row))?;
    let mut generated = Generated::default();
    generated.file(LEAN_RECORD, record.into_inner()?);
    Ok(generated)
}

/// Fails unless `lake build` succeeds and lists just the three axioms. A failed proof is still
/// printed as a theorem, so neither test is enough alone. Then the kernel replays the theorem's own modules,
/// since a file can turn its checks off for the build.
fn build(project: &Path) -> Result<()> {
    let log = lake(project, "build")?;
    ensure!(log.contains(AXIOMS), "`lake build` did not print \"{AXIOMS}\":\n{log}");
    lake(project, &format!("env leanchecker {OWN_MODULES}")).map(drop)
}

/// What `lake` prints with these arguments, if it succeeds.
fn lake(project: &Path, arguments: &str) -> Result<String> {
    let lake = Command::new("lake").args(arguments.split(' ')).current_dir(project).output();
    let lake = lake.context("cannot run `lake`; docs/lean.md says how to install it")?;
    let log = String::from_utf8_lossy(&lake.stdout) + String::from_utf8_lossy(&lake.stderr);
    ensure!(lake.status.success(), "`lake {arguments}` failed with {}:\n{log}", lake.status);
    Ok(log.into_owned())
}
