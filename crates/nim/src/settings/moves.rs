//! Patterns as users give them.

use std::{path::PathBuf, str::FromStr};

use moore_rules::Patterns;

use crate::{
    error::{Doing, Result},
    message::Message,
};

/// Room for the most patterns, of the most entries.
const MAX_BYTES: u64 = 8 << 20;

/// The patterns of a game on labelled heaps. They are read from their words, or from `@FILE`.
#[derive(Debug, Clone)]
pub struct Moves {
    pub(super) patterns: Patterns,
    pub(super) file: Option<PathBuf>,
}

impl From<Patterns> for Moves {
    fn from(patterns: Patterns) -> Self {
        Self { patterns, file: None }
    }
}

impl FromStr for Moves {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        Self::read(text).map_err(|error| error.message())
    }
}

impl Moves {
    fn read(text: &str) -> Result<Self> {
        let Some(path) = text.strip_prefix('@').map(PathBuf::from) else {
            return Ok(text.parse::<Patterns>()?.into());
        };
        let patterns = moore_files::read_text(&path, MAX_BYTES)?.parse::<Patterns>();
        Ok(Self {
            patterns: patterns.doing(|| format!("cannot use {}", path.display()))?,
            file: Some(path),
        })
    }
}
