//! The page of an atlas.

use std::{fs, path::Path};

use moore_nim::{Limits, atlas::Atlas};
use moore_report::{Format, Provenance, Report};
use serde_json::{Value, json};

use crate::support::{run, run_in};

/// Boxes go on with an open game until they would pass the limit of memory.
pub(crate) const GIVE_UP_SOON: &str = "--memory-limit 128MiB";

const EVEN_GAPS: &str = "g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])";

fn certificate(stem: &str) -> String {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../seeds/atlas");
    fs::read_to_string(seeds.join(format!("{stem}.json"))).unwrap()
}

fn rule(stem: &str) -> String {
    serde_json::from_str::<Value>(&certificate(stem)).unwrap()["rule"].as_str().unwrap().to_owned()
}

fn folder_of(stems: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for stem in stems {
        fs::write(folder.path().join(format!("{stem}.json")), certificate(stem)).unwrap();
    }
    folder
}

fn family(cap: u64, rule: &str) -> String {
    let of_a_game: Value = serde_json::from_str(&certificate("n4-k2-m1")).unwrap();
    json!({
        "format": of_a_game["format"], "version": 2, "n_from": 4, "k": "n-2", "m": cap, "misere": false,
        "value": "outcome", "rule": rule,
    })
    .to_string()
}

fn page(folder: &Path, families: &str, lean_record: &str) -> moore_nim::Result<String> {
    let limits = Limits::default();
    let mut atlas =
        Atlas::new(folder, limits).with_families(families).with_lean_record(lean_record);
    atlas.check_all()?;
    let provenance = Provenance::new(["atlas"]);
    let mut out = Vec::new();
    let mut report = Report::new(Format::Markdown, &provenance, limits, &mut out);
    report.atlas(&atlas.families()?, atlas.entries(), &[])?;
    report.finish()?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn each_cell_of_a_grid_links_to_its_games_section() {
    let folder = folder_of(&["n5-k3-m2", "n3-touch2-m1-misere"]);
    let flags = format!("-n 4 -m 1..2 --max-positions 30000 {GIVE_UP_SOON}");
    run_in(folder.path(), &format!("atlas -o . {flags}")).expect(0);
    for (name, link, anchor) in
        [("index.md", "](#", "<a id=\""), ("index.html", "href=\"#", "<h2 id=\"")]
    {
        let page = fs::read_to_string(folder.path().join(name)).unwrap();
        for stem in ["n4-k2-m1", "n4-k2-m2", "n5-k3-m2", "n3-touch2-m1-misere"] {
            assert!(page.contains(&format!("{link}{stem}")), "{stem} in {page}");
            assert_eq!(page.matches(&format!("{anchor}{stem}\"")).count(), 1, "{stem} in {page}");
        }
        assert!(page.contains("Gurvich and Ho") && page.contains("where x"), "{page}");
    }
    let markdown = fs::read_to_string(folder.path().join("index.md")).unwrap();
    assert!(markdown.contains("| n | k = 2 | k = 3 |\n|--:|---|---|\n| 4 | [open, "), "{markdown}");
    assert!(markdown.contains("| 5 |  | [proved"), "{markdown}");
    assert!(
        fs::read_to_string(folder.path().join("index.html")).unwrap().contains(" ≡ 0&nbsp;(mod")
    );
}

#[test]
fn a_family_is_shown_only_if_it_bears_on_the_atlas_and_is_proved_again() {
    let folder = folder_of(&["n4-k2-m1"]);
    let families = [family(1, EVEN_GAPS), family(2, "False")].join("\n");
    let shown = page(folder.path(), &families, "").unwrap();
    let headings: Vec<&str> = shown.lines().filter(|line| line.starts_with("## ")).collect();
    let expected = [
        "## The games",
        "## How to read a theorem",
        r"## The family n \>= 4, k = n-2, m = 1",
        "## n = 4, k = 2, m = 1",
    ];
    assert_eq!(headings, expected);
    assert!(!page(folder.path(), "", "").unwrap().contains("famil"));
    let error =
        page(folder.path(), &family(1, &format!("{EVEN_GAPS} and n != 9")), "").unwrap_err();
    assert!(error.to_string().contains("cannot prove the family n >= 4"), "{error}");
}

#[test]
fn lean_marks_only_the_rules_that_it_accepted() {
    let folder = folder_of(&["n4-k2-m1", "n5-k3-m1", "n5-k3-m2"]);
    let record = format!(
        "theorem,rule,checked,reason\nn4-k2-m1,\"{}\",true,\nn5-k3-m1,an older rule,true,\n\
         n5-k3-m2,\"{}\",false,too slow\nn4up-kn-2-m1,{EVEN_GAPS},true,\n",
        rule("n4-k2-m1"),
        rule("n5-k3-m2"),
    );
    let shown = page(folder.path(), &family(1, EVEN_GAPS), &record).unwrap();
    for cell in ["[published, Lean](#n4-k2-m1)", "[published](#n5-k3-m1)", "[proved](#n5-k3-m2)"] {
        assert!(shown.contains(cell), "{cell} in {shown}");
    }
    assert_eq!(shown.matches("Lean has checked it").count(), 2, "{shown}");
}

/// The page says so of the family with three heaps to spare.
#[test]
fn the_lowest_three_of_seven_heaps_play_exactly_two_of_three() {
    let parities = "g[1] % 2 == g[3] % 2 and all(v % 2 == 0 for v in g[4:])";
    run(&format!("prove -n 7 -k 4 -m 1 '{parities} and ({})'", rule("n3-touch2-m1"))).expect(0);
}

#[test]
fn no_file_of_the_user_is_replaced_and_no_work_is_done() {
    for name in ["index.html", "index.md", "n4-k2-m1.json", "n4-k2-m1.open.json"] {
        for text in ["", "# An atlas of capped games\n\nMy notes. Made by moore-nim and me.\n"] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(name), text).unwrap();
            run_in(folder.path(), "atlas -o . -n 4 -k 2 -m 1").fails(2, name);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
        }
    }
}

/// A copy of the atlas among the fixtures of `version`.
fn saved_atlas(version: &str) -> tempfile::TempDir {
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(version);
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(saved.join("atlas")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn an_atlas_of_each_version_opens_and_goes_on() {
    for (version, games) in [("v1", 1), ("v2", 2)] {
        let folder = saved_atlas(version);
        let rows = run_in(folder.path(), "atlas -o . --report --format json").rows(0);
        assert_eq!(rows.len(), games);
        assert!(
            rows.iter()
                .all(|row| row["verdict"] == "undecided" && row["losses"].as_u64() > Some(0))
        );
        run_in(folder.path(), "atlas -o . -n 4 -k 2 -m 1").expect(0);
        let index = fs::read_to_string(folder.path().join("index.md")).unwrap();
        assert!(index.contains(&format!("Of {} games, 1 has a rule", games + 1)), "{index}");
    }
}

#[test]
fn a_smaller_search_keeps_the_board_of_an_earlier_record() {
    let folder = saved_atlas("v1");
    let flags = format!("-n 4 -k 2 -m 2 --max-positions 1000 {GIVE_UP_SOON}");
    let rows = run_in(folder.path(), &format!("atlas -o . {flags} --format json"));
    assert_eq!(rows.rows(0)[0]["max"], 121);
}

#[test]
fn an_open_record_has_no_key_ignored_that_would_change_it() {
    let folder = saved_atlas("v1");
    let path = folder.path().join("n4-k2-m2.open.json");
    let saved: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    for (key, value, message) in [
        ("value", json!("grundy"), "cannot have the key"),
        ("where", json!("x[0] <= 9"), "cannot have the key"),
        ("take", json!([2]), "n4-k2-m2.open.json: give a cap"),
        ("misere", json!(true), "another game"),
        ("regions", json!([{"index": 0, "max": 9, "min": 3}]), "unknown field"),
    ] {
        let mut record = saved.clone();
        record["max"] = json!(9);
        record[key] = value;
        fs::write(&path, record.to_string()).unwrap();
        run_in(folder.path(), "atlas -o . --report").fails(2, message);
    }
}

#[test]
fn what_discover_proves_the_atlas_proves_even_if_it_was_filed_as_open() {
    for (heaps, k, cap) in [(10, 8, 3), (14, 12, 2)] {
        let folder = tempfile::tempdir().unwrap();
        let nim = |arguments: &str| run_in(folder.path(), &format!("{arguments} --format json"));
        let stem = format!("n{heaps}-k{k}-m{cap}");
        let open = folder.path().join(format!("{stem}.open.json"));
        let mut record: Value =
            serde_json::from_str(include_str!("../fixtures/v1/atlas/n4-k2-m2.open.json")).unwrap();
        for (key, value) in [("n", heaps), ("k", k), ("m", cap), ("max", 2)] {
            record[key] = json!(value);
        }
        fs::write(&open, record.to_string()).unwrap();
        // The diagram is proved at once, and the rest of the time goes on looking for a formula.
        let game = format!("-n {heaps} -k {k} -m {cap} --time-limit 3s");
        let row = nim(&format!("atlas -o . {game}")).rows(0).remove(0);
        assert_eq!((&row["verdict"], &row["free_heaps"]), (&json!("proved"), &json!(heaps)));
        assert!(!open.exists());
        assert_eq!(nim("atlas -o . --report").rows(0)[0]["method"], row["method"]);
        let index = fs::read_to_string(folder.path().join("index.md")).unwrap();
        assert!(index.contains(&format!("[proved](#{stem})")), "{index}");
    }
}

#[test]
fn the_records_of_boxes_open_and_are_proved_again() {
    let folder = saved_atlas("v3");
    let rows = run_in(folder.path(), "atlas -o . --report --format json").rows(0);
    let keys = |row: &Value| json!([row["verdict"], row["states"], row["free_heaps"]]);
    let expected = [json!(["undecided", null, 3]), json!(["proved", 479, 5])];
    assert_eq!(rows.iter().map(keys).collect::<Vec<_>>(), expected);
    assert_eq!(rows[0]["boxes"].as_array().unwrap()[..4], [8, 21, 71, 267]);
    let page = run_in(folder.path(), "atlas -o . --report --format markdown").expect(0);
    for words in ["there as an automaton of 290 states", "as evidence and not proof: 8; 21; 71;"] {
        assert!(page.contains(words), "{words} in {page}");
    }
}

#[test]
fn a_stated_theorem_is_trusted_for_nothing() {
    let text = include_str!("../fixtures/v3/atlas/n5-touch4-m1.stated.json");
    for (stem, change, status, message) in [
        ("n5-touch4-m1", json!({"states": 478}), 2, "478 states, but it has 479"),
        ("n5-touch4-m1", json!({"misere": true}), 2, "another game"),
        ("n5-touch4-m1", json!({"value": "grundy"}), 2, "another game"),
        ("n5-touch4-m1", json!({"where": "x[0] <= 9"}), 2, "cannot have the key"),
        ("n5-touch4-m1", json!({"version": 2}), 2, "version 2"),
        ("n5-k2-m2", json!({"touch": null, "k": 2, "m": 2}), 3, "cannot use"),
    ] {
        let mut record: Value = serde_json::from_str(text).unwrap();
        record.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(format!("{stem}.stated.json")), record.to_string()).unwrap();
        run_in(folder.path(), "atlas -o . --report --memory-limit 32MiB").fails(status, message);
    }
}

#[test]
fn a_saved_portrait_is_proved_again() {
    let text = include_str!("../fixtures/v3/atlas/n5-touch4-m1.stated.json");
    let report = |change: &dyn Fn(&mut Value)| {
        let mut record: Value = serde_json::from_str(text).unwrap();
        change(&mut record["portrait"]);
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("n5-touch4-m1.stated.json"), record.to_string()).unwrap();
        run_in(folder.path(), "atlas -o . --report")
    };
    assert!(report(&|_| ()).expect(0).contains("(margin "));
    let changes: [&dyn Fn(&mut Value); 6] = [
        &|portrait| portrait["cones"][0][1] = json!("g[0] % 2 == 0"),
        &|portrait| portrait["cones"][0][0] = json!("True"),
        &|portrait| drop(portrait["cones"].as_array_mut().unwrap().pop()),
        &|portrait| portrait["walls"]["A"] = json!([1, -1, 0, 5, 0]),
        // Each of these cones is empty, and so any rule is true in it.
        &|portrait| portrait["cones"] = json!([["g[0] < 0 and g[0] == 0", "True"]]),
        &|portrait| {
            *portrait = json!({"walls": {"A": [0, 0, 0, 0, 0]}, "cones": [["A > 0", "True"]]});
        },
    ];
    for change in changes {
        report(change).fails(2, "portrait is not true");
    }
}

#[test]
fn an_atlas_takes_games_with_no_cap_and_grundy_values_and_saves_only_small_automata() {
    let folder = tempfile::tempdir().unwrap();
    let atlas = |flags: &str| run_in(folder.path(), &format!("atlas -o . {flags} --format json"));
    let uncapped = atlas("-n 4..5 --touch 2 -m none").rows(0);
    assert_eq!([&uncapped[0]["states"], &uncapped[1]["states"]], [6, 8]);
    assert_eq!(atlas("-n 3 --touch 2 -m 1 --value grundy").rows(0)[0]["value"], "grundy");
    assert_eq!(atlas("-n 4 -k 2 -m 1 --value grundy").rows(0)[0]["states"], 347);
    atlas("-n 3 --touch 2 -m none --value grundy").fails(2, "with no cap");
    atlas("-n 3 --touch 2 -m 1 --value remoteness").fails(2, "not remoteness");
    for name in ["n5-touch2-mnone.json", "n3-touch2-m1-grundy.json"] {
        run_in(folder.path(), &format!("verify {name}")).expect(0);
    }
    assert!(folder.path().join("n4-k2-m1-grundy.stated.json").metadata().unwrap().len() < 1000);
    let page = fs::read_to_string(folder.path().join("index.html")).unwrap();
    for words in [
        "Exactly k heaps, no cap",
        "Exactly k heaps, m = 1, Grundy values",
        "<td class=\"published\"><a href=\"#n4-touch2-mnone\">",
        "<td class=\"proved\"><a href=\"#n5-touch2-mnone\">",
        "open in the abstract of <a href=\"https://arxiv.org/abs/2311.18772\">",
    ] {
        assert!(page.contains(words), "{words} in {page}");
    }
}

#[test]
fn boxes_free_a_heap_where_diagrams_end() {
    // The record is of a search that has yet to look for regions.
    let mut record: Value = serde_json::from_str(&certificate("n6-k2-m1.open")).unwrap();
    (record["regions"], record["max_steps"], record["max"]) = (json!([]), json!(0), json!(9));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("n6-k2-m1.open.json"), record.to_string()).unwrap();
    let row = run_in(folder.path(), "atlas -o . -n 6 -k 2 -m 1 --format json").rows(0).remove(0);
    assert_eq!([&row["free_heaps"], &row["smallest_heap"]], [5, 9]);
    let index = fs::read_to_string(folder.path().join("index.md")).unwrap();
    assert!(index.contains("as an automaton of 9,298 states"), "{index}");
}

#[test]
fn a_game_with_no_short_rule_shows_its_portrait_or_else_its_walls() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("n5-touch4-m1.stated.json");
    let mut record: Value = serde_json::from_str(&certificate("n5-touch4-m1.stated")).unwrap();
    for has_portrait in [true, false] {
        if !has_portrait {
            record["portrait"] = Value::Null;
        }
        fs::write(&path, record.to_string()).unwrap();
        let page = run_in(folder.path(), "atlas -o . --report --format html").expect(0);
        assert_eq!(page.contains("Losing residues"), has_portrait, "{page}");
        assert_eq!(page.contains("No portrait was found"), !has_portrait, "{page}");
        // The slice holds other gaps away from 0, so that it crosses the walls.
        assert!(page.contains("From the theorem, g"), "{page}");
    }
}

#[test]
fn a_circular_game_shows_the_published_rule_of_its_own_convention_only() {
    const PUBLISHED: &str = "The rule above is the published one";
    let stems = ["n4-circle2", "n5-circle2", "n5-circle3", "n6-circle3", "n6-circle4"];
    let stems = stems.map(|stem| format!("{stem}-mnone"));
    let folder = folder_of(&stems.each_ref().map(String::as_str));
    let normal = page(folder.path(), "", "").unwrap();
    assert_eq!(normal.matches(PUBLISHED).count(), stems.len(), "{normal}");
    assert!(normal.contains("x[0] == x[2] and x[1] == x[3]"), "{normal}");

    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "atlas -o . -n 4 --circle 2 --misere").expect(0);
    let misere = page(folder.path(), "", "").unwrap();
    assert!(misere.contains("Checked as an automaton") && !misere.contains(PUBLISHED), "{misere}");
}
