//! The rule of a game with no cap as a table of states, and theorems for a paper.

use std::collections::{BTreeSet, HashMap};

use moore_nim::{Certificate, Heap, Limits};
use serde_json::json;

use crate::support::{rows, run, run_in};

const QUICK: [&str; 6] = [
    "-n 3 --touch 2",
    "-n 4 --touch 3",
    "-n 5 --touch 2",
    "-n 5 --touch 4",
    "-n 4 --touch 2 --misere",
    "-n 4 -k 2 --misere",
];

const OTHERS: [&str; 22] = [
    "-n 4 --touch 2",
    "-n 5 --touch 3",
    "-n 6 --touch 2",
    "-n 6 --touch 3",
    "-n 6 --touch 5",
    "-n 7 --touch 3",
    "-n 7 --touch 4",
    "-n 7 --touch 5",
    "-n 7 --touch 6",
    "-n 3 --touch 2 --misere",
    "-n 3 -k 2 --misere",
    "-n 4 --touch 3 --misere",
    "-n 4 -k 3 --misere",
    "-n 5 --touch 3 --misere",
    "-n 5 --touch 4 --misere",
    "-n 5 -k 2 --misere",
    "-n 5 -k 4 --misere",
    "-n 6 --touch 4 --misere",
    "-n 6 --touch 5 --misere",
    "-n 7 --touch 4 --misere",
    "-n 7 --touch 5 --misere",
    "-n 7 --touch 6 --misere",
];

/// The cells of a row, by the names of their columns.
type Row = HashMap<String, String>;

/// Sets of heaps, by their names in a table.
type Sets = HashMap<String, BTreeSet<usize>>;

/// The rows of the table in a page of Markdown, each with the state that it stands under.
fn table(page: &str) -> Vec<Row> {
    let cells = |line: &str| line[1..].split('|').map(|cell| cell.trim().to_owned()).collect();
    let lines: Vec<Vec<String>> =
        page.lines().filter(|line| line.starts_with("| ")).map(cells).collect();
    let mut rows: Vec<Row> = Vec::new();
    for line in &lines[1..] {
        let mut row: Row = lines[0].iter().cloned().zip(line.iter().cloned()).collect();
        if row["state"].is_empty() {
            row.insert("state".to_owned(), rows[rows.len() - 1]["state"].clone());
        }
        rows.push(row);
    }
    rows
}

/// Does what the theorem tells its reader to do.
fn is_loss(table: &[Row], heaps: &[Heap]) -> bool {
    let all: BTreeSet<usize> = (0..heaps.len()).collect();
    let mut state = "A";
    let mut sets = Sets::from([("the rest".to_owned(), all.clone())]);
    for place in (0..=heaps.iter().max().unwrap().checked_ilog2().unwrap_or(0)).rev() {
        let ones: BTreeSet<usize> =
            all.iter().copied().filter(|&heap| heaps[heap] >> place & 1 == 1).collect();
        let counts = |part: &str| {
            let (numbers, set) = part.split_once(" in ").unwrap_or((part, "the rest"));
            part == "any"
                || numbers
                    .split(" or ")
                    .any(|number| number == (&sets[set] & &ones).len().to_string())
        };
        let takes =
            |row: &&Row| row["state"] == state && row["ones in the column"].split(", ").all(counts);
        let taken: Vec<&Row> = table.iter().filter(takes).collect();
        assert!(taken.len() <= 1, "{taken:?}");
        let Some(row) = taken.first() else { return false };
        let set = |part: &str| match part.split_once(" of ").unwrap_or((part, "the rest")) {
            ("ones" | "the ones", of) => &sets[of] & &ones,
            ("zeros" | "the zeros", of) => &sets[of] - &ones,
            _ => sets[part].clone(),
        };
        let marks = row.get("next marks").map_or("", |marks| marks).split_terminator(", ");
        let mut next: Sets = marks
            .map(|mark| mark.split_once(" = ").unwrap())
            .map(|(name, parts)| (name.to_owned(), parts.split(" + ").flat_map(set).collect()))
            .collect();
        let rest = next.values().fold(all.clone(), |rest, marked| &rest - marked);
        next.insert("the rest".to_owned(), rest);
        (state, sets) = (&row["next"], next);
    }
    table.iter().find(|row| row["state"] == state).unwrap()["at the end"] == "loss"
}

/// Compares on positions that grow a column at a time, most often to a loss, since few are.
fn assert_table_is_the_automaton(game: &str) {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("discover {game} -o a.json --format markdown --time-limit 1h");
    let table = table(&run_in(folder.path(), &command).expect(0));
    let saved = std::fs::read_to_string(folder.path().join("a.json")).unwrap();
    let certificate = Certificate::from_json(&saved, &Limits::default()).unwrap();
    let automaton = certificate.claim().as_automaton().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = [0; 2];
    for _ in 0..24 {
        let mut heaps: Vec<Heap> = vec![0; automaton.heaps()];
        for _ in 0..5 {
            let mut losses = Vec::new();
            let longer = |column: u64| -> Vec<Heap> {
                (0..).zip(&heaps).map(|(at, heap)| 2 * heap + (column >> at & 1)).collect()
            };
            for column in 0..1 << heaps.len() {
                let mut ascending = longer(column);
                ascending.sort_unstable();
                let expected = automaton.value(&ascending) == Some(0);
                assert_eq!(is_loss(&table, &longer(column)), expected, "{game} at {ascending:?}");
                seen[usize::from(expected)] += 1;
                losses.extend(expected.then_some(column));
            }
            let loss = rng.choice(losses).filter(|_| rng.u8(..8) > 0);
            heaps = longer(loss.unwrap_or_else(|| rng.u64(..) & rng.u64(..)));
        }
    }
    assert!(seen.iter().all(|&count| count >= 24), "{game}: {seen:?}");
}

#[test]
fn a_table_that_is_run_as_shown_gives_the_values_of_its_automaton() {
    QUICK.into_iter().for_each(assert_table_is_the_automaton);
}

#[test]
#[ignore = "proves games of up to seven heaps"]
fn so_do_the_tables_of_the_other_games_with_no_cap() {
    OTHERS.into_iter().for_each(assert_table_is_the_automaton);
}

#[test]
fn the_rule_for_two_of_five_heaps_is_in_every_format() {
    let shown = |format: &str| run(&format!("discover -n 5 --touch 2 --format {format}")).expect(0);
    assert!(shown("text").contains(
        "state  marks      at the end  ones in the column  next  next marks\n\
         A                 loss        0 or 4              A\n                              \
         1                   B     X = the ones\n                              \
         5                   C\n\
         B      X: 1 heap  loss        0 or 3 in the rest  B     X = X\n\
         C                 loss        0                   C\n"
    ));
    let latex = shown("latex");
    assert!(latex.contains("B & X: 1 heap & loss & 0 or 3 in the rest & B & X = X"), "{latex}");
    assert_eq!(latex.matches(r"\circle").count(), 6);
    let html = shown("html");
    assert!(html.contains("<td>0 or 3 in the rest</td>") && html.contains(">0 or 4</text>"));
    assert_eq!(html.matches("<circle").count(), 6);
    assert!(!shown("csv").contains("state_table"));
    let step = json!({"ones": {"X": [0, 1], "rest": [0, 3]}, "next": "B", "marks": {"X": ["X"]}});
    assert_eq!(
        rows("discover -n 5 --touch 2")[0]["state_table"][1],
        json!({"state": "B", "marks": {"X": 1}, "end": "loss", "steps": [step]})
    );
}

#[test]
fn a_region_has_no_table_since_its_heaps_are_not_alike() {
    let command = "discover -n 3 --touch 2 --where 'x[0] <= 3'";
    assert!(run(command).expect(0).contains("automaton gives"));
    assert!(rows(command)[0].get("state_table").is_none());
}

#[test]
fn bare_latex_is_the_theorem_and_its_proof() {
    let command = "prove -n 2 -k 1 -m 1 'g[1] % 2 == 0' --format latex";
    let (whole, bare) = (run(command).expect(0), run(&format!("{command} --bare")).expect(0));
    let printed: Vec<&str> = bare.lines().filter(|line| !line.starts_with('%')).collect();
    for left_out in [r"\section*", "Made by", "Python"] {
        assert!(whole.contains(left_out) && !printed.concat().contains(left_out), "{bare}");
    }
    assert!(printed.iter().all(|line| whole.contains(line)));
    assert!(
        bare.contains("% Made by")
            && bare.contains(r"\end{theorem}")
            && bare.ends_with("\\end{proof}\n")
    );
    run("prove -n 2 -k 1 -m 1 True --bare").fails(2, "--bare is for");
    let counts = run("count -n 2 -k 1 --max 1..2 --format latex --bare").expect(0);
    assert!(counts.contains(r"\toprule") && !counts.contains(r"\hline"));
}
