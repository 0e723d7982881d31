//! Reads expected figures, and compares them with computed ones.

use std::{collections::BTreeMap, fmt::Display};

use anyhow::{Context, Result, ensure};
use moore_nim::{
    Game, Measure,
    atlas::{Atlas, Entry},
};

use crate::in_repository;

/// A row of a CSV file, by column.
pub type Row = BTreeMap<String, String>;

pub fn read(name: &str) -> Result<Vec<Row>> {
    let path = in_repository("seeds").join(name);
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_path(path)?;
    reader.deserialize().collect::<Result<_, _>>().with_context(|| format!("in seeds/{name}"))
}

/// The entry for the outcomes of a game that the seeds name.
pub fn entry_of<'a>(atlas: &'a Atlas<'_>, game: &Game, heaps: usize) -> Result<&'a Entry> {
    let is_it = |entry: &&Entry| {
        entry.heaps == heaps && entry.game == *game && entry.measure == Measure::Outcome
    };
    let entry = atlas.entries().iter().find(is_it);
    entry.with_context(|| format!("the atlas lacks n = {heaps}, {game}"))
}

/// Returns the computed figure, or fails if it is not the one expected.
pub fn confirm(what: &str, expected: &str, computed: &impl Display) -> Result<String> {
    let computed = computed.to_string();
    ensure!(
        computed == expected,
        "{what}:\n- expected {expected}\n+ computed {computed}\nFind out which is wrong before changing either."
    );
    Ok(computed)
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn a_different_or_missing_figure_fails() {
        assert_eq!(confirm("losses", "364", &Value::from(364)).unwrap(), "364");
        assert!(confirm("losses", "365", &Value::from(364)).is_err());
        assert!(confirm("losses", "364", &Value::Null).is_err());
    }
}
