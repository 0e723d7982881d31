//! A game against the program.

use std::sync::{Arc, Mutex};

use moore_nim::{Heap, Limits, Outcome, Result, play};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::{
    game::Game,
    heaps::heaps_of,
    keywords::Keywords,
    worker::{attend, locked},
};

/// A game in progress.
#[pyclass(frozen, module = "moore_nim._native")]
pub(crate) struct Match {
    keywords: Keywords,
    game: Arc<Mutex<play::Match>>,
}

#[pymethods]
impl Match {
    #[new]
    fn new(
        game: &Game,
        position: &Bound<'_, PyAny>,
        keywords: Keywords,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let heaps = heaps_of(position)?;
        let game = game.clone();
        let game = attend(keywords.clone(), progress, move |call| {
            let game = game.solver(call.keywords, call.limits)?.games.one_on(heaps.len())?;
            play::Match::new(game, heaps, call.limits)
        })?;
        Ok(Self { keywords, game: Arc::new(game.into()) })
    }

    fn heaps(&self) -> Vec<Heap> {
        locked(&self.game).heaps().to_vec()
    }

    fn is_over(&self) -> bool {
        locked(&self.game).is_over()
    }

    fn play(&self, typed: &str) -> PyResult<()> {
        let played = locked(&self.game).play(typed);
        played.map(drop).map_err(|foul| PyValueError::new_err(foul.to_string()))
    }

    fn undo(&self) -> bool {
        locked(&self.game).undo()
    }

    /// Whether the player to move wins, and the heaps that a best move leaves.
    fn hint(&self, progress: &Bound<'_, PyAny>) -> PyResult<(bool, Option<Vec<Heap>>)> {
        let (outcome, turn) = self.think(progress, |game, limits| game.hint(limits))?;
        Ok((outcome == Outcome::Win, turn.map(|turn| turn.after)))
    }

    fn reply(&self, progress: &Bound<'_, PyAny>) -> PyResult<()> {
        self.think(progress, |game, limits| game.reply(limits).map(drop))
    }
}

impl Match {
    fn think<T: Send + 'static>(
        &self,
        progress: &Bound<'_, PyAny>,
        work: fn(&mut play::Match, Limits<'_>) -> Result<T>,
    ) -> PyResult<T> {
        let game = Arc::clone(&self.game);
        attend(self.keywords.clone(), progress, move |call| work(&mut locked(&game), call.limits))
    }
}
