//! Theorems that are automata: finding, saving and verifying them, and the leads where there is none.

use std::fs;

use crate::support::{rows, run, run_in};

const SAVED: &str = include_str!("../fixtures/v4/automaton.json");

#[test]
fn discover_proves_automata_with_as_many_states_as_an_independent_program_finds() {
    for (game, states) in [
        ("-n 5 --touch 2", 8),
        ("-n 4 --touch 3 --misere", 13),
        ("-n 4 -k 2 -m 1", 17),
        ("-n 4 -k 2 -m 1 --value grundy", 347),
    ] {
        let found = rows(&format!("discover {game}")).remove(0);
        assert_eq!((&found["verdict"], &found["states"]), (&"proved".into(), &states.into()));
    }
}

#[test]
fn a_saved_automaton_is_valid_and_no_changed_one_is() {
    let folder = tempfile::tempdir().unwrap();
    let verify = |text: &str| {
        fs::write(folder.path().join("saved.json"), text).unwrap();
        run_in(folder.path(), "verify saved.json --format json")
    };
    let verified = verify(SAVED).rows(0).remove(0);
    assert_eq!((&verified["method"], &verified["states"]), (&"automaton".into(), &8.into()));
    for (from, to, fault) in [
        ("[1,2,0]", "[1,2,1]", "contradicts itself at 0 0 0 0 0"),
        ("[5,6]", "[6,5]", ""),
        ("\"misere\": false", "\"misere\": true", "contradicts itself"),
        ("\"m\": null", "\"m\": 3", "contradicts itself"),
        ("[1,2,0]", "[1,2]", "state 0 has no value"),
        ("[5,6]", "[5,6,0]", "inside a column"),
        ("[5,6]", "[5,600]", "that the automaton lacks"),
        ("\"n\": 5", "\"n\": 4", "two different heaps"),
        ("\"outcome\"", "\"grundy\"", "game with a cap"),
    ] {
        assert!(SAVED.contains(from), "{from}");
        let row = verify(&SAVED.replacen(from, to, 1)).rows(1).remove(0);
        assert!(row["reason"].as_str().unwrap().contains(fault), "{to}: {row}");
    }
}

#[test]
fn what_boxes_cannot_do_is_undecided_and_names_an_engine_that_can() {
    for (game, cause) in [
        ("-n 3 -k 2 --value grundy", "only where they are bounded"),
        ("-n 20 -k 10", "halo"),
        ("-n 40 -k 2", "at most 32 heaps"),
    ] {
        let row = run(&format!("discover {game} --format json")).rows(3).remove(0);
        let reason = row["reason"].as_str().unwrap();
        assert!(reason.contains(cause) && reason.contains("--engine sweep"), "{reason}");
    }
}

#[test]
fn the_leads_of_an_open_game_can_be_followed() {
    let game = "-n 4 -k 2 -m 3";
    let row = run(&format!("discover {game} --memory-limit 64MiB --format json")).rows(3).remove(0);
    let leads = &row["leads"];
    let boxes: Vec<u64> = serde_json::from_value(leads["boxes"].clone()).unwrap();
    assert!(boxes.len() >= 4 && boxes.is_sorted(), "{leads}");
    let region = leads["region"].as_str().unwrap();
    assert!(region.starts_with("x[0] <= "), "{leads}");
    assert_eq!(rows(&format!("discover {game} --where '{region}'"))[0]["verdict"], "proved");
    let plot = leads["plot"].as_str().unwrap();
    assert!(plot.contains("--axes g0,g1"), "{plot}");
    run(plot.strip_prefix("moore-nim ").unwrap()).expect(0);
}

#[test]
fn a_theorem_with_no_cap_says_so() {
    let text = run("discover -n 3 --touch 2").expect(0).replace('\n', " ");
    assert!(text.contains("a move takes any positive number of counters from each of exactly 2"));
}
