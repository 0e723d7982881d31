//! `plot` with sums as axes, with panels, and for a paper.

use std::{collections::HashMap, fs};

use crate::support::{rows, run, run_in};

const GAME: &str = "-n 4 -k 2 -m 2 --value grundy";

/// The cells of each row of a slice in text, the top row first. A blank cell is empty.
fn cells(flags: &str, width: usize) -> Vec<Vec<String>> {
    let text = run(&format!("plot {flags} --bare")).expect(0);
    let axis = text.lines().find(|line| line.contains("--")).unwrap();
    let cell = (axis.split_whitespace().next().unwrap().len() - 1) / width;
    let row = |line: &str| {
        let line = format!("{line:0$}", cell * width);
        (0..width).map(|at| line[at * cell..][..cell].trim().to_owned()).collect()
    };
    text.lines().filter_map(|line| Some(row(line.split_once('|')?.1))).collect()
}

/// The Grundy value that `list` gives, by the gaps.
fn values() -> HashMap<[i64; 4], String> {
    let entry = |row: &serde_json::Value| {
        let x: [i64; 4] = serde_json::from_value(row["heaps"].clone()).unwrap();
        ([x[0], x[1] - x[0], x[2] - x[1], x[3] - x[2]], row["value"].to_string())
    };
    rows(&format!("list {GAME} --max 16")).iter().map(entry).collect()
}

#[test]
fn an_axis_is_the_sum_that_it_names() {
    type Gaps = fn(i64, i64) -> [i64; 4];
    let slices: [(&str, Gaps); 5] = [
        ("g0-g2,g3", |a, b| [a.max(0), 0, (-a).max(0), b]),
        ("g0-g2,g3 --fix g2=2", |a, b| [a + 2, 0, 2, b]),
        ("g0+g1,g1", |a, b| [a - b, b, 0, 0]),
        ("-g3+2*g[1],g0 --fix g1=2", |a, b| [b, 2, 0, 4 - a]),
        (
            "g0-g1,g0+g1",
            |a, b| if (a + b) % 2 == 0 { [(a + b) / 2, (b - a) / 2, 0, 0] } else { [-1; 4] },
        ),
    ];
    let values = values();
    for (axes, gaps) in slices {
        let drawn = cells(&format!("{GAME} --size 9x5 --origin -3,0 --axes {axes}"), 9);
        let value = |a, b| values.get(&gaps(a, b)).cloned().unwrap_or_default();
        let expected: Vec<Vec<String>> =
            (0..5).rev().map(|b| (-3..6).map(|a| value(a, b)).collect()).collect();
        assert_eq!(drawn, expected, "{axes}");
    }
}

#[test]
fn each_panel_is_the_slice_with_its_values() {
    let game = "-n 4 -k 2 -m 2 --size 12x3 --rule 'g[3] == g[2]'";
    let one_by_one = [(1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)]
        .map(|(g2, g3)| cells(&format!("{game} --fix g2={g2},g3={g3}"), 12));
    let panels = format!("{game} --fix g2=1..2,g3=0..2");
    assert_eq!(cells(&panels, 12), one_by_one.concat());
    assert!(run(&format!("plot {panels}")).expect(0).contains("\n\ng2 = 2, g3 = 0\ng1\n"));
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("plot {panels} -o a.svg")).expect(0);
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_eq!(svg.matches("<g transform").count(), 6);
    assert!(svg.contains(">g2 = 2, g3 = 0</text>"));
}

#[test]
fn wrong_cells_keep_their_true_values() {
    let slice = format!("{GAME} --size 8x4");
    let truth = cells(&slice, 8).concat();
    let marked = |value: &String| if value == "0" { value.clone() } else { format!("*{value}") };
    assert_eq!(
        cells(&format!("{slice} --rule 0"), 8).concat(),
        Vec::from_iter(truth.iter().map(marked))
    );
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("plot {slice} --rule 0 -o a.svg")).expect(0);
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let after_the_cells = svg.split_once("</g>").unwrap().1.split("</text>");
    let numbers: Vec<_> = after_the_cells.map(|text| text.rsplit('>').next().unwrap()).collect();
    assert_eq!(numbers[..truth.len()], truth);
    let corners = svg.split("\" fill=\"#d55e00\"").next().unwrap().rsplit('"').next().unwrap();
    assert_eq!(corners.matches('M').count(), truth.iter().filter(|value| *value != "0").count());
}

#[test]
fn a_pdf_has_its_cells_and_its_labels_in_mathematics() {
    let folder = tempfile::tempdir().unwrap();
    let pdf = |flags: &str| {
        run_in(folder.path(), &format!("plot -n 3 {flags} --bare -o a.pdf")).expect(0);
        let file = fs::read(folder.path().join("a.pdf")).unwrap();
        let start = file.windows(8).rposition(|bytes| bytes == b"\nstream\n").unwrap() + 8;
        let page = miniz_oxide::inflate::decompress_to_vec_zlib(&file[start..]).unwrap();
        (String::from_utf8_lossy(&file).into_owned(), String::from_utf8(page).unwrap())
    };
    let (file, page) = pdf("-k 1 --axes g1-g2,g0 --size 3x1 --fix g2=0");
    assert!(file.starts_with("%PDF-1.4") && file.contains("(moore-nim plot -n 3 -k 1 --axes"));
    assert!(
        page.contains("/Times-Italic 17 Tf\n0 Ts\n(g) Tj\n/Times-Roman 12 Tf\n-3.5 Ts\n(2) Tj"),
        "{page}"
    );
    assert!(!page.contains("moore-nim"));
    // Two equal heaps lose in Nim, so the row is one run, which is the ground.
    assert!(page.contains(" 96 32 re\nf\n32 0 0 32 "), "{page}");
    let (file, page) = pdf("-k 1 --value grundy --axes x1,g2 --size 400x200");
    assert!(file.contains("/Width 400") && page.contains("/Cells0 Do"));
}

#[test]
fn the_default_slice_crosses_the_walls_where_they_are_known() {
    let game = "plot -n 4 -k 2 -m 1 --misere --size 24x24";
    let drawn = |flags: &str| {
        let text = run(&format!("{game} {flags}")).expect(0);
        text.lines().filter(|line| line.contains('|')).collect::<String>()
    };
    assert_eq!(drawn(""), drawn("--engine sweep"));
    // Each of these is the rule of one cone. The slice by g0 and g1 lies within the first.
    let cones = ["(g[0] - g[2] - 2*g[3]) % 3 == 1", "(g[0] - g[2] - 2*g[3]) % 4 == 2"];
    assert_eq!(drawn("--axes g0,g1"), drawn(&format!("--axes g0,g1 --rule '{}'", cones[0])));
    for cone in cones {
        assert_ne!(drawn(""), drawn(&format!("--rule '{cone}'")), "{cone}");
    }
}
