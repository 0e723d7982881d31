//! What `prove` and `discover` share: a row for each number of heaps, or one for a whole family.

use moore_nim::{Error, Family, Game, Games, Measure, Result, RulesError};
use moore_report::Format;

use super::Files;
use crate::{
    context::Context,
    flags::{GameFlags, HeapCounts},
};

/// What a command asks about, a row for each.
pub(super) struct Rows<'a> {
    pub flags: &'a GameFlags,
    pub heaps: &'a HeapCounts,
    pub measure: Measure,
    pub has_region: bool,
    /// Refuses a number of heaps that the command cannot take for one game.
    pub check_heaps: fn(usize) -> Result<(), RulesError>,
}

impl Rows<'_> {
    pub(super) fn list(&self, files: &Files<'_>, context: &Context<'_, '_>) -> Result<Vec<Games>> {
        Ok(match self.heaps {
            HeapCounts::Each(heap_counts) => {
                let games = games(self.flags, heap_counts, self.check_heaps, files, context)?;
                games.into_iter().map(|(heaps, game)| Games::One { game, heaps }).collect()
            }
            &HeapCounts::From(least) => {
                vec![Games::Family(family(self.flags, least, self.measure, self.has_region)?)]
            }
        })
    }
}

/// The game on each of these numbers of heaps, which must all pass `check_heaps`. A file or a page
/// holds one theorem, so with several rows there may be neither.
fn games(
    flags: &GameFlags,
    heap_counts: &[usize],
    check_heaps: fn(usize) -> Result<(), RulesError>,
    files: &Files<'_>,
    context: &Context<'_, '_>,
) -> Result<Vec<(usize, Game)>> {
    let rows = heap_counts.len();
    let open_range = "give one number of heaps, or a range with no end such as -n 5..";
    if let Some(path) = files.written.first().filter(|_| rows > 1) {
        let path = path.display();
        return Err(Error::input(format!(
            "{path} can hold one claim, and -n asks for {rows}; {open_range}"
        )));
    }
    if rows > 1 && context.format == Format::Html {
        return Err(Error::input(format!(
            "a page holds one claim, and -n asks for {rows}; {open_range}"
        )));
    }
    let row = |&heaps: &usize| {
        let game = flags.one_game_on(heaps)?;
        check_heaps(heaps)?;
        Ok((heaps, game))
    };
    heap_counts.iter().map(row).collect()
}

/// The family that begins with `least_heaps` heaps, if the other flags ask for no more than its losses.
fn family(
    flags: &GameFlags,
    least_heaps: usize,
    measure: Measure,
    has_region: bool,
) -> Result<Family> {
    let family = flags.family(least_heaps)?;
    let closed_range =
        format!("a range with an end, such as -n {least_heaps}..{}", least_heaps + 2);
    if measure != Measure::Outcome {
        return Err(Error::input(format!(
            "a theorem for every number of heaps is about outcomes; --value grundy needs {closed_range}"
        )));
    }
    if has_region {
        return Err(Error::input(format!(
            "a theorem for every number of heaps is about whole games; --where needs {closed_range}"
        )));
    }
    Ok(family)
}
