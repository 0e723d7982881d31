//! The rows that `list` and `solve` write as JSON and as text, and their header in CSV.

use std::fmt;

use moore_rules::{Heap, MAX_HEAPS};
use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};

use super::{
    cells::{MAX_CELLS, Splitter},
    error::{Result, refuse},
    number::is_digits,
    row::Row,
};

#[derive(Deserialize)]
struct Object {
    #[serde(deserialize_with = "few_heaps")]
    heaps: Vec<Heap>,
}

/// Whether a line starts the header of our CSV, whose formulas may hold `#`, separators and line breaks.
pub(super) fn is_csv_header(line: &str) -> bool {
    line.starts_with("x0,") && line.contains(",outcome,")
}

/// The heaps of a line that is a JSON object.
pub(super) fn json_row(line: &str) -> Result<Option<Vec<Heap>>> {
    const ADVICE: &str = r#"write one object a line, as in {"heaps": [3, 4, 5]}, or lists alone"#;
    let line = line.trim();
    let object = line.trim_start_matches('[').trim_start().strip_prefix('{');
    if !object.is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return Ok(None);
    }
    match serde_json::from_str::<Object>(line) {
        Ok(object) => Ok(Some(object.heaps)),
        Err(error) => refuse!("bad JSON for a position: {error}; {ADVICE}"),
    }
}

/// The heaps of a line such as `3 4 5  win`.
pub(super) fn text_row(splitter: &mut Splitter, line: &str) -> Result<Option<Vec<Heap>>> {
    let Some((heaps, rest)) = line.split_once("  ") else { return Ok(None) };
    let is_ours = matches!(rest.split_whitespace().next(), Some("win" | "loss"))
        && heaps.split(' ').all(is_digits);
    is_ours.then(|| Row::of_position(splitter, heaps)?.heaps(splitter)).transpose()
}

/// Holds an array to the limit on the cells of a row.
fn few_heaps<'de, D: Deserializer<'de>>(array: D) -> Result<Vec<Heap>, D::Error> {
    struct FewHeaps;

    impl<'de> Visitor<'de> for FewHeaps {
        type Value = Vec<Heap>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a list of at most {MAX_HEAPS} heaps")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Heap>, A::Error> {
            let mut heaps = Vec::new();
            while let Some(heap) = items.next_element()? {
                if heaps.len() == MAX_CELLS {
                    return Err(A::Error::invalid_length(heaps.len() + 1, &self));
                }
                heaps.push(heap);
            }
            Ok(heaps)
        }
    }

    array.deserialize_seq(FewHeaps)
}
