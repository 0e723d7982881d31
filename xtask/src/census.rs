//! `cargo xtask census`.

use std::{fs, io::Write};

use anyhow::{Context, Result, ensure};
use moore_nim::{Game, Limits, Plot, atlas::Atlas, census::Request, slice::Slice};
use moore_report::{Format, Picture, Provenance};
use serde_json::Value;

use crate::{
    atlas, automata, boards,
    generated::Generated,
    in_repository, published, regions,
    rendered::rendered,
    seeds::{self, confirm},
};

const COPIED_CLAIMS: &str =
    "# Copied from seeds/claims.toml by `cargo xtask census`. Edit that file, and not this.";

pub fn run(check: bool, limits: Limits<'_>) -> Result<()> {
    let claims = fs::read_to_string(in_repository("seeds/claims.toml"))?.replace("\r\n", "\n");
    let mut request = Request::new();
    request.claims = &claims;
    request.with_slices = true;
    let census = request.run(limits)?;
    let census_page = |format, command| rendered(format, command, |report| report.census(&census));
    if !check {
        // A closed pipe is no reason to leave the files stale.
        std::io::stdout().write_all(census_page(Format::Text, "census")?.as_bytes()).ok();
    }
    ensure!(census.failures().is_empty(), "{}", census.failures().join("\n"));
    let lines = census_page(Format::Json, "census --format json")?;
    let rows: Vec<Value> = lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    confirm_seeds(&rows)?;

    let family_certificates = atlas::shipped_certificates(atlas::FAMILIES_FOLDER)?;
    let lean_record = atlas::lean_record()?;
    let mut games = Atlas::new(atlas::FOLDER.as_ref(), limits)
        .with_cache(atlas::CACHE.as_ref())
        .with_families(&family_certificates)
        .with_lean_record(&lean_record);
    games.check_all()?;
    let families = games.families()?;
    ensure!(
        families.len() == family_certificates.lines().count(),
        "some family of {} holds no game of the atlas, and so was not proved again",
        atlas::FAMILIES_FOLDER
    );
    regions::confirm_all(&games, limits)?;
    automata::confirm_all(&games, limits)?;

    let mut generated = Generated::default();
    generated
        .file("docs/results/census.md", census_page(Format::Markdown, "census --format markdown")?);
    generated.file("docs/results/census.html", census_page(Format::Html, "census --format html")?);
    generated.file("docs/results/boards.md", boards::page(limits)?);
    generated.file("docs/results/published.md", published::page()?);
    generated.file("docs/results/atlas.md", atlas::markdown(&games, &families)?);
    generated.file("docs/results/atlas.html", atlas::html(&games, &families)?);
    generated.file("docs/results/slice-4-2-2.png", slice(limits)?);
    // A package holds only its own folder, so the library carries copies.
    generated.file("crates/nim/data/claims.toml", format!("{COPIED_CLAIMS}\n{claims}"));
    generated
        .file("crates/nim/data/certificates.jsonl", atlas::shipped_certificates(atlas::FOLDER)?);
    generated.file("crates/nim/data/families.jsonl", family_certificates.as_str());
    generated.file("crates/nim/data/walls.jsonl", atlas::walls(&games));
    generated.file("crates/nim/data/lean.csv", lean_record.as_str());
    let root = &in_repository(".");
    generated.sections(
        root,
        "README.md",
        &[
            ("found", atlas::findings(&games, &families)),
            ("census", headline(&rows)?),
            ("atlas", atlas::headline(&games)),
        ],
    )?;
    if check { generated.check(root, "cargo xtask census") } else { generated.write(root) }
}

fn confirm_seeds(census: &[Value]) -> Result<()> {
    for expected in seeds::read("census.csv")? {
        let computed = row_for(census, expected["k"].parse()?, expected["m"].parse()?)?;
        for (name, figure) in &expected {
            let what =
                format!("seeds/census.csv, {name} at k = {}, m = {}", expected["k"], expected["m"]);
            confirm(&what, figure, &computed[name])?;
        }
    }
    Ok(())
}

/// The README's picture, wide enough to show the irregular band of losses.
fn slice(limits: Limits<'_>) -> Result<Vec<u8>> {
    let axes = "g0,g1";
    let size = "360x120";
    let command =
        format!("plot -n 4 -k 2 -m 2 --axes {axes} --size {size} -o target/slice-4-2-2.png");
    let slice = Slice::new(
        4,
        axes.parse().map_err(anyhow::Error::msg)?,
        size.parse().map_err(anyhow::Error::msg)?,
        &[],
    )?;
    let grid = Plot::new(Game::new(2, Some(2))?, slice).run(limits)?;
    Ok(Picture::new(
        &grid,
        moore_report::Captions::Shown,
        &Provenance::new(command.split(' ')),
        limits,
    )?
    .png()?)
}

fn row_for(census: &[Value], k: u64, cap: u64) -> Result<&Value> {
    let row = census.iter().find(|row| row["k"] == k && row["m"] == cap);
    row.with_context(|| format!("the census has no row for k = {k}, m = {cap}"))
}

fn headline(census: &[Value]) -> Result<String> {
    let mut table = "| k | m | positions | residue rule right | \"always a win\" right | residue classes split |\n\
                     |--:|--:|--:|--:|--:|--:|\n"
        .to_owned();
    for (k, cap) in [(1, 1), (2, 1), (2, 2), (2, 4), (3, 1), (4, 1)] {
        let row = row_for(census, k, cap)?;
        table += &format!(
            "| {k} | {cap} | {} | {} | {} | {} of {} |\n",
            row["positions"],
            row["residue_rule_agrees"],
            row["always_win"],
            row["residue_split"],
            row["residue_classes"],
        );
    }
    let count = |verdict: &str| census.iter().filter(|row| row["verdict"] == verdict).count();
    Ok(format!(
        "{table}\nOf the essay's claims, recounting confirms {}, contradicts {} and answers {}.\n",
        count("confirmed"),
        count("contradicted"),
        count("answered"),
    ))
}
