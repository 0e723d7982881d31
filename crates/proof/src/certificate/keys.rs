//! The keys of a saved claim or record that bear on what it says.

use std::fmt;

use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};

/// The keys that narrow or change a claim in some kind of file or row, and the words that the flags
/// and the docs have for the same things.
const MEANINGFUL: [&str; 27] = [
    "n",
    "n_from",
    "k",
    "touch",
    "m",
    "take",
    "circle",
    "moves_allowed",
    "misere",
    "value",
    "where",
    "rule",
    "diagram",
    "automaton",
    "max",
    "regions",
    "plus",
    "heaps",
    "heaps_per_move",
    "cap",
    "subtract",
    "misère",
    "play",
    "measure",
    "grundy",
    "region",
    "condition",
];

/// Fails if the JSON object `text` has a key that would change its meaning, and that is not among
/// those that its reader heeds. Such a key may be null. Any other, such as `comment`, is passed over.
///
/// ```
/// use moore_proof::refuse_unread_keys;
///
/// assert!(refuse_unread_keys(r#"{"m": 1, "take": null, "comment": "mine"}"#, &["m"]).is_ok());
/// assert!(refuse_unread_keys(r#"{"m": 1, "take": [1, 3]}"#, &["m"]).is_err());
/// ```
pub fn refuse_unread_keys(text: &str, heeded: &[&str]) -> serde_json::Result<()> {
    serde_json::Deserializer::from_str(text).deserialize_map(Keys { heeded })
}

struct Keys<'a> {
    heeded: &'a [&'a str],
}

impl<'de> Visitor<'de> for Keys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<String, Option<IgnoredAny>>()? {
            let word = key.trim().to_lowercase().replace('-', "_");
            if value.is_some() && MEANINGFUL.contains(&&*word) && !self.heeded.contains(&&*key) {
                return Err(A::Error::custom(format_args!(
                    "a file of this kind cannot have the key {key:?}, which would change its meaning"
                )));
            }
        }
        Ok(())
    }
}
