//! `cargo xtask atlas`, and the page of its results.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use moore_files::NewFile;
use moore_nim::{
    Certificate, Form, Limits, Measure, Play,
    atlas::{Atlas, Entry, FamilyEntry, SMALL_HEAP},
};
use moore_report::Format;
use moore_rules::GameSpec;

use crate::{automata, product, rendered::rendered, seeds};

pub const FOLDER: &str = "seeds/atlas";
pub const FAMILIES_FOLDER: &str = "seeds/families";
pub const CACHE: &str = "target/automata";
pub const LEAN_RECORD: &str = "seeds/lean.csv";

/// The 60 games, and those that the atlas lists beside the games of `seeds/automata.csv`.
const GAMES: [&str; 7] = [
    "--memory-limit 2GiB",
    "-n 4 -k 2 -m 1 --value grundy",
    "-n 3 --touch 2 -m 1 --value grundy",
    "-n 4 --touch 3 -m 1 --value grundy",
    "-n 4 --circle 2",
    "-n 5 --circle 2..3",
    "-n 6 --circle 2..4",
];

/// It ends the page in Markdown, whose links may lead into the repository.
const IN_WORDS: &str = "
## In words

For exactly two of [five](#n5-touch2-mnone) or [six](#n6-touch2-mnone) heaps with no cap, Lean states the rule with no table,
in [`ExactlyTwo.lean`](../../crates/proof/lean/ExactlyTwo.lean).
The rules of circular Nim are [stated in words](published.md#circular-nim) beside their source.
Three larger games of circular Nim are proved in [long runs](unsettled.md), which this page does not repeat.
";

/// Searches for every theorem again. A stopped run goes on, and the committed atlas is replaced only at the end.
pub fn run() -> Result<()> {
    let draft = "target/atlas";
    let mut found = BTreeMap::new();
    for (at, flags) in GAMES.map(String::from).into_iter().chain(automata::flags()?).enumerate() {
        // Each command checks its whole folder, so each has its own.
        let folder = format!("{draft}/{at}");
        print!("{}", product::text(&format!("atlas -o {folder} --time-limit 10m {flags}"))?);
        for path in json_paths(&folder)? {
            found.entry(path.file_name().unwrap_or_default().to_owned()).or_insert(path);
        }
    }
    for (name, path) in &found {
        NewFile::create(&Path::new(FOLDER).join(name))?.write(fs::read(path)?)?;
    }
    for path in json_paths(FOLDER)? {
        if !found.contains_key(path.file_name().unwrap_or_default()) {
            fs::remove_file(path)?;
        }
    }
    fs::remove_dir_all(draft)?;
    println!("Now run `cargo xtask census` to rewrite the pages.");
    Ok(())
}

pub fn markdown(atlas: &Atlas<'_>, families: &[FamilyEntry]) -> Result<String> {
    let command = format!("atlas -o {FOLDER} --report --format markdown");
    rendered(Format::Markdown, &command, |report| report.atlas(families, atlas.entries(), &[]))
        .map(|page| page + IN_WORDS)
}

pub fn html(atlas: &Atlas<'_>, families: &[FamilyEntry]) -> Result<String> {
    let command = format!("atlas -o {FOLDER} --report --format html");
    rendered(Format::Html, &command, |report| {
        report.atlas(families, atlas.entries(), &atlas.galleries()?)
    })
}

/// The JSON files of a folder, in the order of their names.
pub fn json_paths(folder: &str) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    Ok(paths)
}

/// The certificates of a folder, in the order of their names. A record has a second extension.
pub fn certificate_paths(folder: &str) -> Result<Vec<PathBuf>> {
    let mut paths = json_paths(folder)?;
    paths.retain(|path| path.with_extension("").extension().is_none());
    Ok(paths)
}

/// The certificates of a folder that the library carries, each on a line of its own: those of a family,
/// and the short rules of capped games that Lean has accepted as they are worded. `solve` takes them
/// on trust, and is quick to find and prove any other by itself.
pub fn shipped_certificates(folder: &str) -> Result<String> {
    const LONGEST_RULE: usize = 500;
    let record = seeds::read("lean.csv")?;
    let mut lines = String::new();
    for path in certificate_paths(folder)? {
        let stem = path.file_stem().unwrap_or_default();
        let text = fs::read_to_string(&path)?;
        let certificate = Certificate::from_json(&text, &Limits::default())?;
        let is_shipped = match certificate.claim().form() {
            Form::Family(_) => true,
            Form::Rule(rule) => {
                let formula = rule.rule().formula();
                let is_accepted = |row: &seeds::Row| {
                    *row["theorem"] == *stem
                        && row["rule"] == formula.one_line()
                        && row["checked"] == "true"
                };
                rule.measure() == Measure::Outcome
                    && rule.game().reach().is_some()
                    && formula.text().len() <= LONGEST_RULE
                    // The tests prove each again on profiles, of which the others have too many.
                    && certificate.method() != "automaton"
                    && record.iter().any(is_accepted)
            }
            _ => false,
        };
        if is_shipped {
            lines.extend(text.lines().map(str::trim).chain(["\n"]));
        }
    }
    Ok(lines)
}

/// Each game whose outcomes have walls, on a line with their coefficients.
pub fn walls(atlas: &Atlas<'_>) -> String {
    let line = |entry: &Entry| {
        let mut line = serde_json::json!(GameSpec::from(&entry.game));
        line["n"] = entry.heaps.into();
        line["walls"] = entry.shape.walls.iter().map(|wall| wall.coefficients.clone()).collect();
        format!("{line}\n")
    };
    atlas.entries().iter().filter(|entry| !entry.shape.walls.is_empty()).map(line).collect()
}

/// What `cargo xtask lean` recorded.
pub fn lean_record() -> Result<String> {
    Ok(fs::read_to_string(LEAN_RECORD)?.replace("\r\n", "\n"))
}

/// Whether it is one of the 60 games.
fn is_plain(entry: &Entry) -> bool {
    let Entry { game, measure, .. } = entry;
    game.heaps_per_move().is_some() && game.play() == Play::Normal && *measure == Measure::Outcome
}

/// What was found, for the opening of the README.
pub fn findings(atlas: &Atlas<'_>, families: &[FamilyEntry]) -> String {
    let link = |entry: &FamilyEntry| {
        format!("[`{}`](docs/results/atlas.md#{})", entry.rule.family(), entry.stem())
    };
    let links: Vec<String> = families.iter().map(link).collect();
    let plain = atlas.entries().iter().filter(|entry| is_plain(entry)).count();
    let of = |measure| {
        atlas.entries().iter().filter(move |entry| entry.is_solved() && entry.measure == measure)
    };
    let solved = || of(Measure::Outcome);
    let solved_plain = solved().filter(|entry| is_plain(entry)).count();
    format!(
        "- {} infinite families have a rule that is proved for every number of heaps and every size:\n  {}.\n\
         - So have, for every size, {solved_plain} of the {plain} games with 4 to 8 heaps, `2 <= k <= n - 2` and `m <= 4`,\n  \
         and {} misère, exact and circular games, {} of them with no cap. The [atlas](docs/results/atlas.md) says\n  \
         which were published before, and has the Grundy values of {}.\n\
         - Lean has checked {} of those families and {} of those {} games.\n",
        families.len(),
        links.join(",\n  "),
        solved().count() - solved_plain,
        solved().filter(|entry| entry.game.reach().is_none()).count(),
        of(Measure::Grundy).count(),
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
        "The other {} of those 60 games are solved for every size of their {} to {} largest heaps,\n\
         if the rest are at most {SMALL_HEAP}.\n",
        free.len(),
        free.iter().min().unwrap_or(&0),
        free.iter().max().unwrap_or(&0),
    )
}
