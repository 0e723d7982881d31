//! The file that records a game for which no theorem was found.

use std::path::Path;

use moore_rules::{GameSpec, Heap};
use serde::{Deserialize, Serialize};

use super::{
    regions::Bound,
    subject::{Subject, Value, read_record},
};
use crate::{
    discover::{Discovered, NoTheorem},
    error::{Doing, Result},
    theorems::Budget,
};

const FORMAT: &str = "moore-nim open game";

/// Versions 1 and 2 are about outcomes, and their searches did not try boxes.
const VERSION: u64 = 3;

fn keys(version: u64) -> Option<&'static [&'static str]> {
    const KEYS: &[&str] =
        &["value", "circle", "n", "k", "touch", "m", "take", "misere", "max", "regions"];
    match version {
        1 | 2 => Some(&KEYS[2..]),
        VERSION => Some(KEYS),
        _ => None,
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct OpenGame {
    format: String,
    version: u64,
    n: usize,
    #[serde(flatten)]
    game: GameSpec,
    #[serde(default)]
    value: Value,
    /// The largest heap of the board whose losses are counted.
    pub max: Heap,
    /// How many more distinct boxes each further digit took.
    #[serde(default)]
    pub boxes: Vec<u64>,
    max_positions: u64,
    /// The time limit in seconds, if a limit ended the search.
    cut_short_at: Option<f64>,
    made_by: String,
    /// The largest regions that were solved.
    #[serde(default)]
    pub regions: Vec<Bound>,
    /// The budget of the search for those, or 0 if it has not been run to its end.
    #[serde(default)]
    pub max_steps: u64,
}

impl OpenGame {
    pub(super) fn new(
        subject: &Subject,
        max: Heap,
        budget: Budget,
        discovered: &Discovered,
        made_by: &str,
    ) -> Self {
        let is_cut_short = matches!(discovered.theorem, Err(NoTheorem::Time | NoTheorem::Memory));
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            n: subject.heaps,
            game: GameSpec::from(&subject.game),
            value: Value::of(subject.measure),
            max,
            boxes: discovered.growth().to_vec(),
            max_positions: budget.max_positions,
            cut_short_at: is_cut_short.then_some(budget.time.as_secs_f64()),
            made_by: made_by.to_owned(),
            regions: Vec::new(),
            max_steps: 0,
        }
    }

    /// Keeps what an `earlier` search of the game found: its regions, and its board and its boxes if
    /// they went further.
    pub(super) fn keeping_the_best_of(mut self, earlier: Option<Self>) -> Self {
        let Some(earlier) = earlier else { return self };
        if earlier.version == VERSION {
            self.max_steps = earlier.max_steps;
        }
        if earlier.max > self.max && earlier.cut_short_at.is_none() {
            self.max_positions = self.max_positions.max(earlier.max_positions);
        }
        if earlier.boxes.len() > self.boxes.len() {
            self.boxes = earlier.boxes;
        }
        Self { max: self.max.max(earlier.max), regions: earlier.regions, ..self }
    }

    /// The record at `path`, whose stem is `stem`, and what it is about.
    pub(super) fn read(path: &Path, stem: &str) -> Result<(Self, Subject)> {
        let open: Self = read_record(path, FORMAT, keys)?;
        let game = open.game.game().doing(|| format!("cannot use {}", path.display()))?;
        let subject = Subject { game, heaps: open.n, measure: open.value.measure() };
        subject.require_name(path, stem)?;
        Ok((open, subject))
    }

    /// Whether a search with this budget would go no further.
    pub(super) fn had(&self, budget: Budget) -> bool {
        self.version == VERSION
            && self.max_positions >= budget.max_positions
            && self.cut_short_at.is_none_or(|seconds| seconds >= budget.time.as_secs_f64())
    }
}
