//! `cargo xtask atlas`, and the page of its results.

use std::{fs, path::Path};

use anyhow::Result;
use moore_files::NewFile;

use crate::{in_repository, product};

const FOLDER: &str = "seeds/atlas";

/// The 60 games, and those outside them that the atlas also lists.
const FAMILIES: [&str; 4] =
    ["", "-n 4 -k 2 -m 1 --misere", "-n 3..4 --touch 2 -m 1", "-n 3..4 --touch 2 -m 1 --misere"];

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

/// The page in a format. Making it proves every certificate again, and recounts every open game.
pub fn page(format: &str) -> Result<String> {
    product::text(&format!("atlas -o {FOLDER} --report --format {format}"))
}

/// A sentence for the README.
pub fn headline() -> Result<String> {
    let rows = product::rows(&format!("atlas -o {FOLDER} --report"))?;
    let (family, others): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row["touch"].is_null() && row["misere"] == false);
    let proved =
        |rows: &[&serde_json::Value]| rows.iter().filter(|row| row["verdict"] == "proved").count();
    Ok(format!(
        "The atlas has rules, proved for every heap size, for {} of the {} games with 4 to 8 heaps,\n\
         `2 <= k <= n - 2` and `m <= 4`, and for {} misère and exact games.\n",
        proved(&family),
        family.len(),
        proved(&others),
    ))
}
