//! `census`.

use crate::support::{rows, run, seeds};

#[test]
fn the_report_has_a_snapshot_for_each_section() {
    let report = run("census --format markdown").expect(0);
    for section in report.split("\n## ").skip(1) {
        let title = section.lines().next().unwrap().split(" (").next().unwrap();
        insta::assert_snapshot!(
            title.to_lowercase().replace(' ', "_").replace('\'', "").replace('è', "e"),
            section
        );
    }
}

#[test]
fn the_report_leads_with_the_essays_rows_and_its_contradicted_claims_in_words() {
    let report = run("census --format markdown").expect(0);
    let sections: Vec<&str> = report.split("\n## ").collect();
    assert_eq!(
        sections[1].lines().filter(|line| line.contains(" of ") && line.starts_with('|')).count(),
        12
    );
    assert_eq!(sections[2].matches(", contradicted: ").count(), 2);
    assert_eq!(report.matches("\nClaim ").count(), 17);
    assert!(!report.contains('_'), "a key stands where words should");
    let page = run("census --format html").expect(0);
    assert!(page.find("<svg").unwrap() < page.find("<h2").unwrap());
}

#[test]
fn every_figure_and_claim_is_as_the_seeds_expect() {
    let census = rows("census");
    for expected in seeds("census.csv") {
        let is_this_game = |row: &&serde_json::Value| {
            ["k", "m"].iter().all(|&key| row[key] == expected[key].parse::<u64>().unwrap())
        };
        let row = census.iter().find(is_this_game).unwrap();
        for (name, figure) in &expected {
            assert_eq!(&row[name].to_string(), figure, "{name} in {expected:?}");
        }
    }
    let verdicts: String =
        census.iter().filter_map(|row| row["verdict"].as_str()?.chars().nth(3)).collect();
    // conFirmed, conTradicted, ansWered
    assert_eq!(verdicts, "fffffffffffttwwfw");
}

#[test]
fn other_boards_are_reported_in_every_format_whatever_the_threads() {
    for format in ["text", "json", "csv", "markdown", "latex"] {
        let command = format!("census -n 4 --max 6 -k 2 -m 1,2 --format {format}");
        let report = run(&format!("{command} --threads 1")).expect(0);
        assert_eq!(report, run(&format!("{command} --threads=3")).expect(0));
        insta::assert_snapshot!(
            format!("small_board_{format}"),
            report.replace(env!("CARGO_PKG_VERSION"), "[version]")
        );
    }
}

#[test]
fn a_latex_table_longer_than_a_page_is_set_in_parts_with_every_row() {
    let report = |format| run(&format!("census -n 3 --max 3 -k 1..90 -m 1 --format {format}"));
    let latex = report("latex").expect(0);
    let tables = latex.split("\\begin{tabular}").skip(1);
    let rows: Vec<_> = tables.map(|table| table.matches(" \\\\\n").count() - 1).collect();
    assert!(rows.contains(&30) && rows.iter().all(|&rows| rows <= 40), "{rows:?}");
    // Each Markdown table has a heading row and a rule beside its rows.
    let markdown = report("markdown").expect(0);
    let starting = |start| markdown.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!(rows.iter().sum::<usize>(), starting("|") - 2 * starting("|--"));
}
