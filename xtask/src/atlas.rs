//! `cargo xtask atlas`, and the page of its results.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use moore_files::NewFile;
use moore_nim::{
    Certificate, Limits, Play,
    atlas::{Atlas, Entry, FamilyEntry, SMALL_HEAP},
};
use moore_report::Format;

use crate::{in_repository, product, rendered::rendered};

pub const FOLDER: &str = "seeds/atlas";
pub const FAMILIES_FOLDER: &str = "seeds/families";
pub const LEAN_RECORD: &str = "seeds/lean.csv";

/// The 60 games, and those outside them that the atlas also lists.
const GAMES: [&str; 5] = [
    "",
    "-n 4 -k 2 -m 1 --misere",
    "-n 3..6 --touch 2 -m 1",
    "-n 4 --touch 3 -m 1",
    "-n 3..4 --touch 2 -m 1 --misere",
];

/// Searches for every rule again. A stopped run goes on, and the committed atlas is replaced only at the end.
pub fn run() -> Result<()> {
    let draft = "target/atlas";
    for flags in GAMES {
        print!("{}", product::text(&format!("atlas -o {draft} --time-limit 10m {flags}"))?);
    }
    let is_record =
        |file: &fs::DirEntry| file.path().extension().is_some_and(|extension| extension == "json");
    for file in fs::read_dir(draft)?.flatten().filter(is_record) {
        let committed = in_repository(FOLDER).join(file.file_name());
        NewFile::create(&committed)?.write(fs::read(file.path())?)?;
    }
    for file in fs::read_dir(in_repository(FOLDER))?.flatten().filter(is_record) {
        if !Path::new(draft).join(file.file_name()).exists() {
            fs::remove_file(file.path())?;
        }
    }
    fs::remove_dir_all(draft)?;
    println!("Now run `cargo xtask census` to rewrite the pages.");
    Ok(())
}

pub fn markdown(atlas: &Atlas<'_>, families: &[FamilyEntry]) -> Result<String> {
    let command = format!("atlas -o {FOLDER} --report --format markdown");
    rendered(Format::Markdown, &command, |report| report.atlas(families, atlas.entries(), &[]))
}

pub fn html(atlas: &Atlas<'_>, families: &[FamilyEntry]) -> Result<String> {
    let command = format!("atlas -o {FOLDER} --report --format html");
    rendered(Format::Html, &command, |report| {
        report.atlas(families, atlas.entries(), &atlas.galleries()?)
    })
}

/// The certificates of a folder, in the order of their names.
pub fn certificate_paths(folder: &str) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect::<Result<_>>()?;
    paths.retain(|path| {
        path.to_str().is_some_and(|name| name.ends_with(".json") && !name.ends_with(".open.json"))
    });
    paths.sort();
    Ok(paths)
}

/// Every certificate of a folder that holds a formula, on a line of its own.
pub fn certificates(folder: &str) -> Result<String> {
    let mut lines = String::new();
    for path in certificate_paths(folder)? {
        let text = fs::read_to_string(path)?;
        if Certificate::from_json(&text, &Limits::default())?.claim().formula().is_some() {
            lines.extend(text.lines().map(str::trim).chain(["\n"]));
        }
    }
    Ok(lines)
}

/// What `cargo xtask lean` recorded.
pub fn lean_record() -> Result<String> {
    Ok(fs::read_to_string(LEAN_RECORD)?.replace("\r\n", "\n"))
}

/// Whether it is one of the 60 games.
fn is_plain(entry: &Entry) -> bool {
    entry.game.touch().is_none() && entry.game.play() == Play::Normal
}

/// What was found, for the opening of the README.
pub fn findings(atlas: &Atlas<'_>, families: &[FamilyEntry]) -> String {
    let link = |entry: &FamilyEntry| {
        format!("[`{}`](docs/results/atlas.md#{})", entry.rule.family(), entry.stem())
    };
    let links: Vec<String> = families.iter().map(link).collect();
    let plain = atlas.entries().iter().filter(|entry| is_plain(entry)).count();
    let solved = || atlas.entries().iter().filter(|entry| entry.is_solved());
    let solved_plain = solved().filter(|entry| is_plain(entry)).count();
    format!(
        "- {} infinite families have a rule that is proved for every number of heaps and every size:\n  {}.\n\
         - So have, for every size, {solved_plain} of the {plain} games with 4 to 8 heaps, `2 <= k <= n - 2` and `m <= 4`,\n  \
         and {} misère and exact games. The [atlas](docs/results/atlas.md) says which were already published.\n\
         - Lean has checked {} of those families and {} of those {} games.\n",
        families.len(),
        links.join(",\n  "),
        solved().count() - solved_plain,
        families.iter().filter(|family| family.is_checked_by_lean).count(),
        solved().filter(|entry| entry.is_checked_by_lean).count(),
        solved().count(),
    )
}

/// A sentence on the open games, for the README.
pub fn headline(atlas: &Atlas<'_>) -> String {
    let open = atlas.entries().iter().filter(|entry| is_plain(entry) && !entry.is_solved());
    let free: Vec<usize> = open.filter_map(Entry::free_heaps).collect();
    format!(
        "Of the atlas's games that have no rule, {} are solved for every size of their {} to {} largest heaps,\n\
         if the rest are at most {SMALL_HEAP}.\n",
        free.len(),
        free.iter().min().unwrap_or(&0),
        free.iter().max().unwrap_or(&0),
    )
}
