//! The file that records a game for which no rule was found.

use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use moore_conjecture::Discovery;
use moore_rules::{Game, Heap, Play};
use serde::{Deserialize, Serialize};

use crate::commands::Budget;

const FORMAT: &str = "moore-nim open game";
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct OpenGame {
    format: String,
    version: u64,
    pub n: usize,
    k: Option<u64>,
    touch: Option<Vec<u64>>,
    m: Option<Heap>,
    misere: bool,
    /// The largest heap of the last board searched.
    pub max: Heap,
    /// What was found on that board.
    pub note: String,
    max_positions: u64,
    /// The time limit in seconds, if a limit ended the search.
    cut_short_at: Option<f64>,
    made_by: String,
}

impl OpenGame {
    pub(super) fn new(
        game: &Game,
        heaps: usize,
        discovery: &Discovery,
        budget: Budget,
        made_by: String,
    ) -> Self {
        let last = discovery.attempts.last();
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            n: heaps,
            k: game.heaps_per_move(),
            touch: game.touch().map(<[u64]>::to_vec),
            m: game.cap(),
            misere: game.play() == Play::Misere,
            max: last.map_or(0, |attempt| attempt.max),
            note: last.map_or("no board was searched".to_owned(), |attempt| attempt.note.clone()),
            max_positions: budget.max_positions,
            cut_short_at: discovery.cut_short.then_some(budget.time.as_secs_f64()),
            made_by,
        }
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = moore_files::read_text(path, MAX_BYTES)?;
        let open: Self = serde_json::from_str(&text)
            .with_context(|| format!("cannot use {}", path.display()))?;
        let is_known = (&open.format[..], open.version) == (FORMAT, VERSION);
        ensure!(is_known, "{} is not labelled `{FORMAT}`, version {VERSION}", path.display());
        Ok(open)
    }

    pub(super) fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub(super) fn game(&self) -> Result<Game> {
        let game = match (self.k, &self.touch) {
            (Some(k), None) => Game::new(k, self.m)?,
            (None, Some(counts)) => Game::touching(counts.iter().copied(), self.m)?,
            _ => bail!("the record of an open game must have one of `k` and `touch`"),
        };
        Ok(game.with_play(if self.misere { Play::Misere } else { Play::Normal }))
    }

    /// Whether a search with this budget would go no further.
    pub(super) fn had(&self, budget: Budget) -> bool {
        self.max_positions >= budget.max_positions
            && self.cut_short_at.is_none_or(|seconds| seconds >= budget.time.as_secs_f64())
    }
}
