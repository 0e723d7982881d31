//! The file that records a game for which no rule was found.

use std::path::Path;

use moore_rules::{GameSpec, Heap};
use serde::{Deserialize, Serialize};

use super::regions::Bound;
use crate::{
    error::{Error, ErrorKind, Result, require},
    theorems::{Budget, Discovered},
};

const FORMAT: &str = "moore-nim open game";

/// A game that is not plain has the second version, so that a reader of the first refuses it.
const PLAIN_VERSION: u64 = 1;
const VERSION: u64 = 2;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct OpenGame {
    format: String,
    version: u64,
    pub n: usize,
    #[serde(flatten)]
    pub game: GameSpec,
    /// The largest heap of the last board searched.
    pub max: Heap,
    /// What was found on that board.
    note: String,
    max_positions: u64,
    /// The time limit in seconds, if a limit ended the search.
    cut_short_at: Option<f64>,
    made_by: String,
    /// The largest regions that were found to have a diagram.
    #[serde(default)]
    pub regions: Vec<Bound>,
    /// The budget of the search for those, or 0 if it has not been run to its end.
    #[serde(default)]
    pub max_steps: u64,
}

impl OpenGame {
    pub(super) fn new(discovered: &Discovered, budget: Budget, made_by: &str) -> Self {
        let discovery = &discovered.discovery;
        let last = discovery.attempts.last();
        Self {
            format: FORMAT.to_owned(),
            version: if discovered.game.is_plain() { PLAIN_VERSION } else { VERSION },
            n: discovered.heaps,
            game: GameSpec::from(&discovered.game),
            max: last.map_or(0, |attempt| attempt.max),
            note: last.map_or("no board was searched".to_owned(), |attempt| attempt.note.clone()),
            max_positions: budget.max_positions,
            cut_short_at: discovery.cut_short.then_some(budget.time.as_secs_f64()),
            made_by: made_by.to_owned(),
            regions: Vec::new(),
            max_steps: 0,
        }
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = moore_files::read_text(path, MAX_BYTES)?;
        let open: Self = serde_json::from_str(&text).map_err(|error| {
            Error::new(ErrorKind::Input, error)
                .while_doing(format!("cannot use {}", path.display()))
        })?;
        let is_known = open.format == FORMAT && (PLAIN_VERSION..=VERSION).contains(&open.version);
        require!(
            is_known,
            "{} is not labelled `{FORMAT}`, version {PLAIN_VERSION} or {VERSION}",
            path.display()
        );
        Ok(open)
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data") + "\n"
    }

    /// Whether a search with this budget would go no further.
    pub(super) fn had(&self, budget: Budget) -> bool {
        self.max_positions >= budget.max_positions
            && self.cut_short_at.is_none_or(|seconds| seconds >= budget.time.as_secs_f64())
    }
}
