//! Games on labelled heaps, in every command. The figures are those of an independent solver that
//! lists every move, and the rules of circular Nim are Dufour and Heubach's (arXiv 1211.0091).

use std::fs;

use serde_json::json;

use crate::support::{rows, run, run_in, run_with_input};

/// True if `rule`, in which the heaps are `a`, `b`, ..., is true of some turn or reflection of the circle.
fn up_to_symmetry(heaps: usize, rule: &str) -> String {
    let names: Vec<String> = ('a'..).take(heaps).map(String::from).collect();
    let turned = "[x[(i + s*j) % n] for j in range(n)] for i in range(n) for s in (1, -1)";
    format!("any({rule} for {} in [{turned}])", names.join(", "))
}

#[test]
fn every_engine_counts_what_an_independent_solver_counts() {
    for (game, losses) in [
        ("-n 4 --circle 2 --max 7", 64),
        ("-n 5 --circle 2 --max 7", 428),
        ("-n 5 --circle 3 --max 7", 141),
        ("-n 5 --circle 2 -m 2 --max 7", 3018),
        ("--moves '2,1 1,3' --max 100", 4526),
        ("--moves '1..,0,0 0,1..2,0..1 1,0,1..' --max 20", 441),
    ] {
        for engine in ["sweep", "memo", "boxes"] {
            assert_eq!(
                rows(&format!("count {game} --engine {engine}"))[0]["losses"],
                losses,
                "{game}"
            );
        }
    }
    let counted = rows("count -n 6..7 --circle 2..5 --max 7");
    let losses = |n: u64, k: u64| {
        &counted.iter().find(|row| row["n"] == n && row["circle"] == k).unwrap()["losses"]
    };
    for (n, k, expected) in
        [(6, 2, 3338), (6, 3, 2080), (6, 4, 300), (7, 3, 14484), (7, 4, 2948), (7, 5, 330)]
    {
        assert_eq!(*losses(n, k), expected);
    }
    let far = rows("count -n 5 --circle 2 --max 7,4095 --tuples --engine boxes");
    assert_eq!((&far[0]["losses"], &far[1]["losses"]), (&json!(428), &json!(57_266_231_296_u64)));
    assert_eq!(far[0]["losing_tuples"], 428);
}

#[test]
fn questions_see_the_heaps_in_their_places() {
    let board = "-n 4 --circle 2 --max 5";
    assert_eq!(rows(&format!("check {board} 'x[:2] == x[2:]'"))[0]["agree"], 1296);
    let wrong = run(&format!("check {board} 'x[0] == x[2] <= x[1] == x[3]' --format json")).rows(1);
    assert_eq!(wrong[0]["counterexample"], json!([1, 0, 1, 0]));
    let by = rows(&format!("count {board} --where 'x[0] > x[1]' --by 'x[0] - x[1]' --tuples"));
    assert_eq!(by.iter().map(|row| row["losses"].clone()).collect::<Vec<_>>(), [5, 4, 3, 2, 1]);
    assert_eq!((&by[0]["positions"], &by[0]["losing_tuples"]), (&json!(180), &json!(5)));
    let smaller = rows("count -n 4 --circle 2 --max 1,3 --where 'x[0] >= x[3]'");
    assert_eq!((&smaller[0]["losses"], &smaller[1]["losses"]), (&json!(3), &json!(10)));
    run(&format!("separate {board} '(x[0] - x[2], x[1] - x[3])'")).expect(0);
    run(&format!("separate {board} 'sorted(x)'")).expect(1);
    assert_eq!(
        rows(&format!("count {board} --where 'loss([x[1], x[0], x[2], x[3]])'"))[0]["losses"],
        6
    );
    assert!(rows(&format!("list {board}")).iter().any(|row| row["heaps"] == json!([5, 0, 5, 0])));
    run("plot -n 4 --circle 2 --fix x2=3,x3=1 --size 5x5 --rule 'x[:2] == x[2:]'").expect(0);
}

#[test]
fn every_way_to_solve_gives_the_same_moves() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |words: &str| {
        run_in(folder.path(), &format!("solve {words} --format json")).rows(0).remove(0)
    };
    for (game, heaps) in
        [("--circle 2", "6 0 5 3 2"), ("--moves '2..,0,0 0,1..2,0..1 1,0,1..' --misere", "7 2 5")]
    {
        let count = heaps.split(' ').count();
        run_in(folder.path(), &format!("save {game} -n {count} --max 7 -o saved.table")).expect(0);
        run_in(folder.path(), "verify saved.table").expect(0);
        let expected = solve(&format!("{game} --engine memo {heaps}"));
        assert_ne!(expected["moves"], json!([]), "{game}");
        for source in ["--engine sweep", "--engine boxes", "--table saved.table"] {
            let found = solve(&format!("{game} {source} {heaps}"));
            assert_eq!(
                (&found["moves"], &found["takes"]),
                (&expected["moves"], &expected["takes"]),
                "{source}"
            );
        }
        let read = run_in(folder.path(), "count --table saved.table --max 4 --format json").rows(0);
        assert_eq!(
            read[0]["losses"],
            rows(&format!("count {game} -n {count} --max 4"))[0]["losses"]
        );
    }
    let huge = solve("--circle 2 10**18 7 5 9");
    assert_eq!((&huge["method"], &huge["moves"]), (&json!("boxes"), &json!([[5, 7, 5, 7]])));
    assert!(run("solve --circle 2 --line 3 1 0 2").expect(0).contains("from x[0]"));
    let played = run_with_input(
        folder.path(),
        "play --circle 2 2 1 0 1",
        b"1 1 0 0\ntake 1 from x1, 1 from x3\n",
    );
    assert!(played.out.contains("from x[1]"), "{}", played.out);
}

#[test]
fn published_rules_are_proved_and_discovered() {
    for (heaps, neighbours, rule) in
        [(4, 2, "a == c and b == d"), (5, 3, "a == 0 and b == e == c + d")]
    {
        let game = format!("-n {heaps} --circle {neighbours}");
        let proved = rows(&format!("prove {game} '{}'", up_to_symmetry(heaps, rule))).remove(0);
        assert_eq!(proved["states"], rows(&format!("discover {game}"))[0]["states"]);
    }
    let far = "x[:2] == x[2:] and (x[0] < 10**15 or x[1] <= x[0] - 3 - 10**15)";
    let refuted = run(&format!("prove -n 4 --circle 2 '{far}' --format json")).rows(1).remove(0);
    assert_eq!(
        refuted["counterexample"],
        json!([1_000_000_000_000_000_u64, 0, 1_000_000_000_000_000_u64, 0])
    );
    // It would hold if the heaps ascended.
    run("prove --moves '1..,0 0,1..' 'max(x) == x[0]'").expect(1);
    rows("prove --moves '1,0 0,1..2' --value grundy 'x[0] % 2 ^ x[1] % 3'");
}

#[test]
fn saved_files_open() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
    for file in ["v3/labelled.table", "v4/labelled.json"] {
        run(&format!("verify {fixtures}/{file}")).expect(0);
    }
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(format!("{fixtures}/v4/labelled.json")).unwrap();
    fs::write(folder.path().join("changed.json"), text.replace("\"2,1\"", "\"1,2\"")).unwrap();
    run_in(folder.path(), "verify changed.json").expect(1);
}

#[test]
fn bad_input_names_its_cause() {
    for (words, cause) in [
        ("count --moves '1,0 1' --max 3", "each needs an entry for every heap"),
        ("count --moves '0,0' --max 3", "takes nothing"),
        ("count --moves '3..1,0' --max 3", "falling range"),
        ("count --moves 1,0 -k 2 --max 3", "give --moves or -k, not both"),
        ("count --moves 1,0 -n 3 --max 3", "2 entries"),
        ("check -n 4 --circle 2 --max 3 'g[0] == 0'", "no gaps"),
        ("plot -n 4 --circle 2 --axes g0,g1", "no gaps"),
        ("solve --circle 4 1 2 3", "circle of 3"),
        ("count -n 4 --circle 2 --max 3 --engine diagram", "labelled heaps"),
    ] {
        run(words).fails(2, cause);
    }
}
