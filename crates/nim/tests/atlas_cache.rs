//! What an atlas leaves in its cache saves work, and is trusted for nothing.

use std::fs;

use moore_nim::{Budget, Game, Limits, atlas::Atlas};
use serde_json::{Value, json};

#[test]
fn a_cached_automaton_is_used_only_if_it_is_proved_of_the_same_game() {
    let (folder, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let stated = json!({
        "format": "moore-nim stated theorem", "version": 1, "n": 5, "touch": [2], "misere": false,
        "value": "outcome", "states": 8, "made_by": "",
    });
    fs::write(folder.path().join("n5-touch2-mnone.stated.json"), stated.to_string()).unwrap();
    let cached = cache.path().join("n5-touch2-mnone.json");
    let after_a_check = || {
        let mut atlas = Atlas::new(folder.path(), Limits::default()).with_cache(cache.path());
        atlas.check_all().unwrap();
        fs::read_to_string(&cached).unwrap()
    };
    let found = after_a_check();

    // One that is right is left as it is, so it was not found again.
    let marked = format!("{found}\n\n");
    fs::write(&cached, &marked).unwrap();
    assert_eq!(after_a_check(), marked);

    let mut false_claim: Value = serde_json::from_str(&found).unwrap();
    false_claim["misere"] = json!(true);
    let others = tempfile::tempdir().unwrap();
    let other_game = Game::touching([3], None).unwrap();
    Atlas::new(others.path(), Limits::default()).find(&other_game, 5, Budget::DEFAULT, "").unwrap();
    let of_another_game = fs::read_to_string(others.path().join("n5-touch3-mnone.json")).unwrap();
    for useless in [false_claim.to_string(), of_another_game, found[..40].to_owned()] {
        fs::write(&cached, useless).unwrap();
        assert_eq!(after_a_check(), found);
    }
}
