//! Reproduces `seeds/regions.csv` with the diagram engine, and holds the atlas to it.

use anyhow::{Context, Result, ensure};
use moore_diagram::Problem;
use moore_nim::{
    Game, Limits,
    atlas::{Atlas, SMALL_HEAP},
};
use moore_rules::Region;

use crate::seeds::{self, confirm};

/// The largest heaps of the boards whose losses the seeds give.
const MAXES: [u64; 2] = [40, 200];

pub fn confirm_all(atlas: &Atlas<'_>, limits: Limits<'_>) -> Result<()> {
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

        let mut problem = Problem::new(game, heaps);
        problem.region = Region::all().with_bound(heaps - 1 - free, SMALL_HEAP);
        // Where the atlas has just proved this region, it is that diagram which is counted.
        let counts = match entry.regions().iter().find(|proved| proved.region == problem.region) {
            Some(proved) => proved.diagram.count(&MAXES, false, limits)?,
            None => problem.solve(limits)?.count(&MAXES, false, limits)?,
        };
        for (at, max) in MAXES.into_iter().enumerate() {
            let column = format!("losses_to_{max}");
            let what = format!("{column} of {} where {}", entry.stem(), problem.region);
            confirm(&what, &row[&column], &counts[at].losses)?;
        }
    }
    Ok(())
}
