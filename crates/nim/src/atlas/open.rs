//! The file that records a game for which no rule was found.

use std::path::Path;

use moore_proof::refuse_unread_keys;
use moore_rules::{Game, GameSpec, Heap};
use serde::{Deserialize, Serialize};

use super::regions::Bound;
use crate::{
    discover::{Discovered, NoTheorem},
    error::{Doing, Error, ErrorKind, Result, require},
    theorems::Budget,
};

const FORMAT: &str = "moore-nim open game";

/// A game that is not plain has the second version, so that a reader of the first refuses it.
const PLAIN_VERSION: u64 = 1;
const VERSION: u64 = 2;

/// The keys that say what the record is about.
const KEYS: [&str; 8] = ["n", "k", "touch", "m", "take", "misere", "max", "regions"];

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
    /// Whether the search began with a diagram of the whole game, and did not only guess from boards.
    #[serde(default)]
    tried_diagram: bool,
    made_by: String,
    /// The largest regions that were found to have a diagram.
    #[serde(default)]
    pub regions: Vec<Bound>,
    /// The budget of the search for those, or 0 if it has not been run to its end.
    #[serde(default)]
    pub max_steps: u64,
}

impl OpenGame {
    pub(super) fn new(
        game: &Game,
        heaps: usize,
        budget: Budget,
        discovered: &Discovered,
        made_by: &str,
    ) -> Self {
        let last = discovered.last_board();
        let is_cut_short = matches!(discovered.theorem, Err(NoTheorem::Time | NoTheorem::Memory));
        Self {
            format: FORMAT.to_owned(),
            version: if game.is_plain() { PLAIN_VERSION } else { VERSION },
            n: heaps,
            game: GameSpec::from(game),
            max: last.map_or(0, |attempt| attempt.max),
            note: last.map_or("no board was searched".to_owned(), |attempt| attempt.note.clone()),
            max_positions: budget.max_positions,
            cut_short_at: is_cut_short.then_some(budget.time.as_secs_f64()),
            tried_diagram: true,
            made_by: made_by.to_owned(),
            regions: Vec::new(),
            max_steps: 0,
        }
    }

    /// Keeps what an `earlier` search of the game found: its regions, and its board if that was larger.
    pub(super) fn keeping_the_best_of(self, earlier: Option<Self>) -> Self {
        let Some(earlier) = earlier else { return self };
        let record = Self { regions: earlier.regions, max_steps: earlier.max_steps, ..self };
        if earlier.max <= record.max {
            return record;
        }
        let record = Self { max: earlier.max, note: earlier.note, ..record };
        if earlier.cut_short_at.is_some() {
            return record;
        }
        Self { max_positions: earlier.max_positions.max(record.max_positions), ..record }
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = moore_files::read_text(path, MAX_BYTES)?;
        let open = refuse_unread_keys(&text, &KEYS).and_then(|()| serde_json::from_str(&text));
        let open: Self = open.map_err(|error| {
            Error::new(ErrorKind::Input, error)
                .while_doing(format!("cannot use {}", path.display()))
        })?;
        let is_known = open.format == FORMAT && (PLAIN_VERSION..=VERSION).contains(&open.version);
        require!(
            is_known,
            "{} is not labelled `{FORMAT}`, version {PLAIN_VERSION} or {VERSION}",
            path.display()
        );
        open.game.game().doing(|| format!("cannot use {}", path.display()))?;
        Ok(open)
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data") + "\n"
    }

    /// Whether a search with this budget would go no further.
    pub(super) fn had(&self, budget: Budget) -> bool {
        self.tried_diagram
            && self.max_positions >= budget.max_positions
            && self.cut_short_at.is_none_or(|seconds| seconds >= budget.time.as_secs_f64())
    }
}
