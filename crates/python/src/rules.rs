//! The rules of a game, each in one form however it was given.

use moore_nim::{
    Heap, HeapsTouched, Result,
    settings::{Counts, GameSettings},
};
use pyo3::prelude::*;

use crate::{errors::exception, game::Game, keywords::Keywords, worker::attend};

/// A longer subtraction set is given as text, by its ranges.
const MAX_AMOUNTS: u64 = 100_000;

#[derive(IntoPyObject)]
pub(crate) struct Rules {
    k: Vec<Entry>,
    m: Vec<Option<Heap>>,
    touch: Vec<Entry>,
    take: Vec<Entry>,
    moves: Vec<String>,
    circle: Vec<Entry>,
    misere: bool,
}

#[derive(IntoPyObject, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Number(u64),
    Text(String),
}

/// The entries of each keyword of `Game`. Those of a game with a file are read from it.
#[pyfunction]
pub(crate) fn rules(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Rules> {
    if let Ok(games) = game.games() {
        return Rules::of(games).map_err(exception);
    }
    let game = game.clone();
    attend(keywords, progress, move |call| {
        Rules::of(&game.solver(call.keywords, call.limits)?.games)
    })
}

impl Rules {
    fn of(games: &GameSettings) -> Result<Self> {
        let mut touch = entries(games.touch.as_ref().map(|touch| &touch.counts));
        if games.touch.as_ref().is_some_and(|touch| touch.has_all) {
            touch.push(Entry::Text("all".to_owned()));
        }
        touch.sort_unstable();
        let take = match &games.take {
            Some(amounts) if amounts.count() > MAX_AMOUNTS => {
                amounts.words("..").into_iter().map(Entry::Text).collect()
            }
            amounts => {
                amounts.iter().flat_map(|amounts| amounts.iter()).map(Entry::Number).collect()
            }
        };
        let by_patterns = games.heaps().map(|heaps| games.one_on(heaps)).transpose()?;
        Ok(Self {
            k: entries(games.heaps_per_move.as_ref()),
            m: games.cap.as_ref().map(|caps| caps.0.clone()).unwrap_or_default(),
            touch,
            take,
            moves: by_patterns.and_then(|game| game.patterns()?.words()).unwrap_or_default(),
            circle: entries(games.circle.as_ref()),
            misere: games.misere,
        })
    }
}

fn entries(counts: Option<&Counts>) -> Vec<Entry> {
    let of_range = |&[first, last]: &[HeapsTouched; 2]| match first {
        _ if first != last => Entry::Text(format!("{first}..{last}")),
        HeapsTouched::Fixed(count) => Entry::Number(count),
        relative => Entry::Text(relative.to_string()),
    };
    match counts {
        Some(Counts::Fixed(numbers)) => numbers.0.iter().copied().map(Entry::Number).collect(),
        Some(Counts::Relative(ranges)) => ranges.iter().map(of_range).collect(),
        None => Vec::new(),
    }
}
