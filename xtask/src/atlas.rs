//! `cargo xtask atlas`, and the page of its results.

use std::{fs, path::Path};

use anyhow::Result;
use moore_files::NewFile;
use moore_nim::{
    Play,
    atlas::{Atlas, Entry, SMALL_HEAP, State},
};
use moore_report::Format;

use crate::{in_repository, product, rendered::rendered};

pub const FOLDER: &str = "seeds/atlas";

/// The 60 games, and those outside them that the atlas also lists.
const FAMILIES: [&str; 5] = [
    "",
    "-n 4 -k 2 -m 1 --misere",
    "-n 3..6 --touch 2 -m 1",
    "-n 3..4 --touch 2 -m 1 --misere",
    "-n 4 --touch 3 -m 1",
];

/// Searches for every rule again. A stopped run goes on, and the committed atlas is replaced only at the end.
pub fn run() -> Result<()> {
    let draft = "target/atlas";
    for flags in FAMILIES {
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

pub fn markdown(atlas: &Atlas<'_>) -> Result<String> {
    let command = format!("atlas -o {FOLDER} --report --format markdown");
    rendered(Format::Markdown, &command, |report| report.atlas(atlas.entries(), &[]))
}

pub fn html(atlas: &Atlas<'_>) -> Result<String> {
    let command = format!("atlas -o {FOLDER} --report --format html");
    rendered(Format::Html, &command, |report| report.atlas(atlas.entries(), &atlas.galleries()?))
}

/// Every certificate on a line of its own, in the order of their names.
pub fn certificates() -> Result<String> {
    let mut paths: Vec<_> =
        fs::read_dir(FOLDER)?.map(|file| Ok(file?.path())).collect::<Result<_>>()?;
    paths.retain(|path| {
        path.to_str().is_some_and(|name| name.ends_with(".json") && !name.ends_with(".open.json"))
    });
    paths.sort();
    let line = |path| {
        Ok(fs::read_to_string(path)?.lines().map(str::trim).chain(["\n"]).collect::<String>())
    };
    paths.iter().map(line).collect()
}

/// A sentence for the README.
pub fn headline(atlas: &Atlas<'_>) -> String {
    let is_plain =
        |entry: &&Entry| entry.game.touch().is_none() && entry.game.play() == Play::Normal;
    let (family, others): (Vec<_>, Vec<_>) = atlas.entries().iter().partition(is_plain);
    let proved = |entries: &[&Entry]| {
        entries.iter().filter(|entry| matches!(entry.state, State::Proved(_))).count()
    };
    let open = family.iter().filter(|entry| entry.theorem().is_none());
    let free: Vec<usize> = open.filter_map(|entry| entry.free_heaps()).collect();
    format!(
        "The atlas has rules, proved for every heap size, for {} of the {} games with 4 to 8 heaps,\n\
         `2 <= k <= n - 2` and `m <= 4`, and for {} misère and exact games.\n\
         Of the others, {} are solved for every size of their {} to {} largest heaps, if the rest are at most {SMALL_HEAP}.\n",
        proved(&family),
        family.len(),
        proved(&others),
        free.len(),
        free.iter().min().unwrap_or(&0),
        free.iter().max().unwrap_or(&0),
    )
}
