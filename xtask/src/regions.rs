//! Reproduces `seeds/regions.csv` with the diagram engine, and holds the atlas to it.

use anyhow::{Context, Result, ensure};
use moore_nim::{
    Game,
    atlas::{Atlas, SMALL_HEAP},
};
use serde_json::Value;

use crate::{
    product,
    seeds::{self, confirm},
};

pub fn confirm_all(atlas: &Atlas<'_>) -> Result<()> {
    for row in seeds::read("regions.csv")? {
        let heaps: usize = row["n"].parse()?;
        let free: usize = row["free_heaps"].parse()?;
        let game = Game::new(row["k"].parse()?, Some(row["m"].parse()?))?;
        let entry = atlas.entries().iter().find(|entry| entry.heaps == heaps && entry.game == game);
        let entry = entry.with_context(|| format!("the atlas lacks n = {heaps}, {game}"))?;
        ensure!(
            entry.free_heaps() >= Some(free),
            "the atlas has fewer than {free} free heaps for {}",
            entry.stem()
        );

        let command = format!(
            "count -n {heaps} -k {} -m {} --max 40,200 --where x[{}]<={SMALL_HEAP} --engine diagram --format json",
            row["k"],
            row["m"],
            heaps - 1 - free
        );
        let lines = product::text(&command)?;
        let mut counts = lines.lines().map(serde_json::from_str::<Value>);
        for column in ["losses_to_40", "losses_to_200"] {
            let count = counts.next().context("a row is missing")??;
            confirm(&format!("{column} of `{command}`"), &row[column], &count["losses"])?;
        }
    }
    Ok(())
}
