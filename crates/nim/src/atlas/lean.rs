//! The project's record of the theorems that Lean has checked.

use moore_formula::Formula;
use serde::Deserialize;

use crate::error::{Error, ErrorKind, Result};

/// `cargo xtask census` copies it from `seeds/lean.csv`.
pub(super) const SHIPPED: &str = include_str!("../../data/lean.csv");

#[derive(Deserialize)]
struct Row {
    /// The name of its certificate, without the suffix.
    theorem: String,
    rule: String,
    checked: bool,
}

/// Whether `record` says that Lean accepted this theorem with this very rule, or with none.
pub(super) fn has_checked(record: &str, stem: &str, rule: Option<&Formula>) -> Result<bool> {
    let rule = rule.map(Formula::one_line).unwrap_or_default();
    let mut rows = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(record.as_bytes());
    let rows: Vec<Row> = rows.deserialize().collect::<Result<_, _>>().map_err(|error| {
        Error::new(ErrorKind::Input, error).while_doing("cannot read the record of Lean's checks")
    })?;
    Ok(rows.iter().any(|row| row.checked && row.theorem == stem && row.rule == rule))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_accepted_rule_of_that_theorem_counts() {
        let record = "# A comment\ntheorem,rule,checked,reason\n\
                      a,\"g[0] % 4 in (0, 2)\",true,\nb,g[0] == 0,false,too slow\nc,,true,\n";
        let has =
            |stem, rule| has_checked(record, stem, Some(&Formula::parse(rule).unwrap())).unwrap();
        assert!(has("a", "g[0] % 4 in (0, 2)"));
        assert!(!has("a", "g[0] % 4 in (0, 1)"));
        assert!(!has("b", "g[0] % 4 in (0, 2)"));
        assert!(!has("b", "g[0] == 0"));
        assert!(!has("c", "g[0] == 0"));
        assert!(has_checked(record, "c", None).unwrap());
        assert!(!has_checked(record, "a", None).unwrap());
    }

    #[test]
    fn the_shipped_record_can_be_read_and_a_broken_one_cannot() {
        let rule = Formula::parse("True").unwrap();
        assert!(!has_checked(SHIPPED, "none", Some(&rule)).unwrap());
        assert!(has_checked("theorem,rule,checked\na,True,perhaps\n", "a", Some(&rule)).is_err());
    }
}
