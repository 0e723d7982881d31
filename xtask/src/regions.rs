//! Holds the atlas's regions to `seeds/regions.csv`.

use anyhow::{Result, ensure};
use moore_diagram::Problem;
use moore_nim::{
    BoxValues, Counts, Game, Limits,
    atlas::{Atlas, Entry, SMALL_HEAP, Solution},
};
use moore_rules::Region;

use crate::seeds::{self, confirm, entry_of};

/// The largest heaps of the boards whose losses the seeds give.
const MAXES: [u64; 2] = [40, 200];

pub fn confirm_all(atlas: &Atlas<'_>, limits: Limits<'_>) -> Result<()> {
    for row in seeds::read("regions.csv")? {
        let heaps: usize = row["n"].parse()?;
        let free: usize = row["free_heaps"].parse()?;
        let game = Game::new(row["k"].parse()?, Some(row["m"].parse()?))?;
        let entry = entry_of(atlas, &game, heaps)?;
        ensure!(
            entry.free_heaps() >= Some(free),
            "the atlas has fewer than {free} free heaps for {}",
            entry.stem()
        );
        let region = Region::all().with_bound(heaps - 1 - free, SMALL_HEAP);
        for (max, counts) in MAXES.into_iter().zip(count(entry, &region, limits)?) {
            let column = format!("losses_to_{max}");
            let what = format!("{column} of {} where {region}", entry.stem());
            confirm(&what, &row[&column], &counts.losses)?;
        }
    }
    Ok(())
}

/// Counts on what the atlas has just proved, where it can. An automaton counts any part of its region,
/// and a diagram only the whole.
fn count(entry: &Entry, region: &Region, limits: Limits<'_>) -> Result<Vec<Counts>> {
    for proved in entry.regions() {
        match &proved.solution {
            Solution::Diagram(diagram) if proved.region == *region => {
                return Ok(diagram.count(&MAXES, false, limits)?);
            }
            Solution::Diagram(_) => {}
            Solution::Automaton(theorem) => {
                return Ok(BoxValues::of_theorem(theorem)?.count(region, &MAXES, false, limits)?);
            }
        }
    }
    let mut problem = Problem::new(entry.game.clone(), entry.heaps);
    problem.region = region.clone();
    Ok(problem.solve(limits)?.count(&MAXES, false, limits)?)
}
