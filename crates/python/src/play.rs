//! A game against the program.

use std::{
    ffi::OsString,
    sync::{Arc, Mutex},
};

use moore_census::embedded;
use moore_nim::{Heap, Limits, Outcome, Result, play};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::worker::{attend, locked};

/// A game in progress.
#[pyclass(frozen, module = "moore_nim._native")]
pub(crate) struct Match {
    flags: Vec<OsString>,
    game: Arc<Mutex<play::Match>>,
}

#[pymethods]
impl Match {
    #[new]
    fn new(flags: Vec<OsString>, heaps: Vec<Heap>, display: &Bound<'_, PyAny>) -> PyResult<Self> {
        let words = flags.clone();
        let game = attend(display, move |host| {
            embedded::with_solver(&words, heaps.len(), host, |solver, limits| {
                play::Match::new(solver.game, heaps, limits)
            })
        })?;
        Ok(Self { flags, game: Arc::new(game.into()) })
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
    fn hint(&self, display: &Bound<'_, PyAny>) -> PyResult<(bool, Option<Vec<Heap>>)> {
        let (outcome, turn) = self.think(display, |game, limits| game.hint(limits))?;
        Ok((outcome == Outcome::Win, turn.map(|turn| turn.after)))
    }

    fn reply(&self, display: &Bound<'_, PyAny>) -> PyResult<()> {
        self.think(display, |game, limits| game.reply(limits).map(drop))
    }
}

impl Match {
    fn think<T: Send + 'static>(
        &self,
        display: &Bound<'_, PyAny>,
        work: fn(&mut play::Match, Limits<'_>) -> Result<T>,
    ) -> PyResult<T> {
        let flags = self.flags.clone();
        let heaps = self.heaps().len();
        let game = Arc::clone(&self.game);
        attend(display, move |host| {
            embedded::with_solver(&flags, heaps, host, |_, limits| work(&mut locked(&game), limits))
        })
    }
}
