//! What one file of an atlas is about, and how it is named.

use std::path::{Path, PathBuf};

use moore_rules::{Game, Measure, Play, Region, TouchEntry};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::error::{Error, ErrorKind, Result, require};

/// More than this many are too long for the name of a file, so their ranges are given by the ends.
const MOST_AMOUNTS_IN_A_NAME: u64 = 100;

/// The longest record that is read. A certificate may be longer.
const MAX_RECORD_BYTES: u64 = 1 << 20;

/// The outcomes, or the Grundy values, of one game on one number of heaps.
#[derive(Debug, Clone)]
pub(super) struct Subject {
    pub game: Game,
    pub heaps: usize,
    pub measure: Measure,
}

impl Subject {
    /// Whether a name can tell it from all others. That of a list of patterns would be too long.
    pub(super) fn has_stem(&self) -> bool {
        self.game.is_by_counts() || self.circle().is_some()
    }

    /// The name of its file, without the suffix.
    pub(super) fn stem(&self) -> String {
        fn joined(items: &[impl ToString]) -> String {
            items.iter().map(ToString::to_string).collect::<Vec<_>>().join("_")
        }
        let Self { game, heaps, measure } = self;
        let counts = match (game.heaps_per_move(), self.circle()) {
            (Some(k), _) => format!("k{k}"),
            (_, Some(neighbours)) => format!("circle{neighbours}"),
            _ => format!("touch{}", joined(&TouchEntry::list(game).unwrap_or_default())),
        };
        let amounts = match (game.take(), game.cap()) {
            (Some(amounts), _) if amounts.count() <= MOST_AMOUNTS_IN_A_NAME => {
                format!("take{}", joined(&amounts.iter().collect::<Vec<_>>()))
            }
            (Some(amounts), _) => format!("take{}", joined(&amounts.words("to"))),
            (None, Some(cap)) => format!("m{cap}"),
            (None, None) => "mnone".to_owned(),
        };
        let play = if game.play() == Play::Misere { "-misere" } else { "" };
        let values = if *measure == Measure::Grundy { "-grundy" } else { "" };
        format!("n{heaps}-{counts}-{amounts}{play}{values}")
    }

    /// In circular Nim, the number of neighbours that a move may lower.
    pub(super) fn circle(&self) -> Option<u64> {
        Some(self.game.patterns()?.as_circle()?.0)
    }

    /// Fails unless it is what the file at `path`, whose stem is `named`, should be about.
    pub(super) fn require_name(&self, path: &Path, named: &str) -> Result<()> {
        let path = path.display();
        require!(
            self.has_stem() && self.stem() == named,
            "{path} is about another game than its name says"
        );
        Ok(())
    }

    /// Its values in `region`, as boxes take the problem.
    pub(super) fn for_boxes(&self, region: Region) -> moore_boxes::Problem {
        let mut problem = moore_boxes::Problem::new(self.game.clone(), self.heaps);
        (problem.measure, problem.region) = (self.measure, region);
        problem
    }
}

/// The kinds of file in an atlas. Of two for one game, the earlier kind is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Certificate,
    Stated,
    Open,
}

impl Kind {
    pub(super) fn path(self, folder: &Path, stem: &str) -> PathBuf {
        folder.join(format!("{stem}{}", self.suffix()))
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Certificate => ".json",
            Self::Stated => ".stated.json",
            Self::Open => ".open.json",
        }
    }

    /// The stem and the kind of the file with this name, if it is a game's.
    pub(super) fn of(name: &str) -> Option<(&str, Self)> {
        name.strip_prefix('n').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))?;
        // Every suffix ends in that of a certificate.
        let kinds = [Self::Open, Self::Stated, Self::Certificate];
        kinds.into_iter().find_map(|kind| Some((name.strip_suffix(kind.suffix())?, kind)))
    }
}

/// The key `value` of a record.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Value {
    #[default]
    Outcome,
    Grundy,
}

impl Value {
    pub(super) fn of(measure: Measure) -> Self {
        if measure == Measure::Grundy { Self::Grundy } else { Self::Outcome }
    }

    pub(super) fn measure(self) -> Measure {
        match self {
            Self::Outcome => Measure::Outcome,
            Self::Grundy => Measure::Grundy,
        }
    }
}

/// Reads a record that is labelled `format`. `keys` gives, for each version that is known, the keys
/// that say what the record is about.
pub(super) fn read_record<T: DeserializeOwned>(
    path: &Path,
    format: &str,
    keys: impl Fn(u64) -> Option<&'static [&'static str]>,
) -> Result<T> {
    #[derive(Deserialize)]
    struct Label {
        format: String,
        version: u64,
    }
    let shown = path.display();
    let unusable =
        |error| Error::new(ErrorKind::Input, error).while_doing(format!("cannot use {shown}"));
    let text = moore_files::read_text(path, MAX_RECORD_BYTES)?;
    let label: Label = serde_json::from_str(&text).map_err(unusable)?;
    require!(label.format == format, "{shown} is not labelled `{format}`");
    let Some(keys) = keys(label.version) else {
        let version = label.version;
        return Err(Error::input(format!("{shown} has version {version}, which is not known")));
    };
    moore_proof::refuse_unread_keys(&text, keys).map_err(unusable)?;
    serde_json::from_str(&text).map_err(unusable)
}

/// The text of a record's file.
pub(super) fn record_text(record: &impl Serialize) -> String {
    serde_json::to_string_pretty(record).expect("plain data") + "\n"
}
