//! Positions of more heaps than a search takes.

use std::path::Path;

use serde_json::json;

use crate::support::{Output, rows, run, run_with_input};

fn solve(flags: &str, file: &str) -> Output {
    run_with_input(Path::new("."), &format!("solve {flags} --from -"), file.as_bytes())
}

#[test]
fn a_closed_form_answers_for_a_thousand_heaps() {
    let ones = &rows(&format!("solve -k 2 {}", "1 ".repeat(1000)))[0];
    let option = [vec![0], vec![1; 999]].concat();
    assert_eq!((&ones["n"], &ones["moves"]), (&json!(1000), &json!([option])));

    // All 999 have the top bit of the nim-sum, so each has a winning move.
    let distinct: String = (1024..2023).map(|heap| format!("{heap} ")).collect();
    let nim = &rows(&format!("solve -k 1 {distinct}"))[0];
    assert_eq!(nim["moves"].as_array().unwrap().len(), 999);
    assert_eq!(nim["moves_complete"], true);
}

#[test]
fn a_thousand_of_the_largest_heaps_are_read_in_every_form() {
    let heaps = vec![u64::MAX; 1000];
    let words = vec![u64::MAX.to_string(); 1000];
    let plain = format!("{}\n", words.join(" "));
    let written = |format| solve(&format!("-k 1 --format {format}"), &plain).expect(0);
    for file in [
        words.join(", "),
        json!([heaps]).to_string(),
        serde_json::to_string_pretty(&heaps).unwrap(),
        serde_json::to_string_pretty(&[&heaps]).unwrap(),
        written("json"),
        written("csv"),
        written("text"),
    ] {
        let read = solve("-k 1 --format json", &file).rows(0);
        assert_eq!(read.len(), 1);
        assert_eq!((&read[0]["heaps"], &read[0]["outcome"]), (&json!(heaps), &json!("loss")));
    }
}

#[test]
fn rows_keep_their_lengths_past_a_byte() {
    let lengths = [255, 256, 3, 257, 1000];
    let file: String = lengths.iter().map(|&length| "7 ".repeat(length) + "\n").collect();
    let read = solve("-k 1 --format json", &file).rows(0);
    assert!(read.iter().map(|row| &row["n"]).eq(&lengths.map(|length| json!(length))));
}

#[test]
fn searches_and_formulas_stop_at_64_heaps() {
    let heaps = "1000000000 ".repeat(65);
    for arguments in [
        format!("solve -k 2 -m 2 --engine sweep {heaps}"),
        format!("solve -k 2 -m 2 --engine memo {heaps}"),
        format!("solve -k 2 --value remoteness {heaps}"),
        "prove -n 65 -k 1 -m 1 'sum(x) % 2 == 0'".to_owned(),
    ] {
        run(&arguments).fails(3, "65 heaps are past the limit of 64 for a search or a formula");
    }
}
