//! What a theorem holds, and how it is saved.

use moore_formula::Formula;
use moore_proof::{Certificate, CertificateError, Claim, Domain, Games, Limits, Theorem};
use moore_rules::{Game, Measure, Position, RulesError};
use serde_json::json;

const CERTIFICATE: &str = r#"{
  "format": "moore-nim certificate",
  "version": 1,
  "n": 2,
  "k": 1,
  "touch": null,
  "m": 2,
  "misere": false,
  "value": "grundy",
  "rule": "xor(h % (m + 1) for h in x)",
  "method": "periodic",
  "made_by": "a test"
}
"#;

/// The Grundy values of two heaps, of which a move lowers one by at most `cap`.
fn theorem(cap: u64) -> Theorem {
    let rule = Formula::parse("xor(h % (m + 1) for h in x)").unwrap();
    let claim = Claim::new(Game::new(1, Some(cap)).unwrap(), 2, Measure::Grundy, &rule).unwrap();
    claim.prove(&Limits::default()).unwrap()
}

#[test]
fn a_theorem_states_what_it_covers() {
    let theorem = theorem(2);
    let statement = theorem.statement();
    assert_eq!(statement.games, Games::One { game: Game::new(1, Some(2)).unwrap(), heaps: 2 });
    assert_eq!(statement.measure, Measure::Grundy);
    assert_eq!(statement.domain, Domain::All);
}

#[test]
fn the_evidence_lists_finds_and_serialises_its_cells_alike() {
    let theorem = theorem(2);
    let evidence = theorem.evidence().unwrap();
    let values = [0, 0, 0, 1, 3, 2, 2, 1, 3];
    let pattern = json!({"thresholds": [0, 0], "periods": [3, 3], "guards": []});
    assert_eq!(
        serde_json::to_value(evidence).unwrap(),
        json!({"pattern": pattern, "values": values})
    );
    assert!(evidence.cells().map(|cell| cell.value).eq(values.map(Some)));

    // Both 2^64 - 1 and 3,000 are multiples of 3.
    let cell = evidence.cell_of(&Position::sorting([3_001, u64::MAX])).unwrap();
    assert_eq!(cell.gaps, [1, 2]);
    assert_eq!(evidence.cells().nth(cell.number), Some(cell));
    assert_eq!(evidence.cell_of(&Position::sorting([1, 2, 3])), None);
}

#[test]
fn the_evidence_is_counted_and_shared() {
    let theorem = theorem(39);
    let table_bytes = 40 * 40 * size_of::<u16>() as u64;
    let least = table_bytes + theorem.claim().bytes();
    assert!((least..least + 1_000).contains(&theorem.bytes()), "{}", theorem.bytes());
    assert!(std::ptr::eq(theorem.evidence().unwrap(), theorem.clone().evidence().unwrap()));
}

#[test]
fn a_certificate_is_written_and_read_as_version_1() {
    let theorem = theorem(2);
    assert_eq!(Certificate::new(&theorem, "a test").to_json(), CERTIFICATE);
    let read = Certificate::from_json(CERTIFICATE, &Limits::default()).unwrap();
    assert_eq!(read.claim().statement(), theorem.statement());
}

#[test]
fn a_fault_in_the_game_of_a_certificate_is_named_and_placed() {
    let error = |old, new| {
        Certificate::from_json(&CERTIFICATE.replace(old, new), &Limits::default()).unwrap_err()
    };
    let malformed = |old, new| match error(old, new) {
        CertificateError::Malformed(message) => message,
        other => panic!("{other:?}"),
    };
    assert_eq!(malformed(r#""k": 1"#, r#""k": null"#), RulesError::UnclearCounts.to_string());
    assert_eq!(malformed("null", "[1]"), RulesError::UnclearCounts.to_string());
    assert!(malformed(r#""m": 2"#, r#""m": -2"#).ends_with("at line 7 column 9"));
    assert!(matches!(error(r#""m": 2"#, r#""m": 0"#), CertificateError::Game(_)));
}
