//! `plot`, and the HTML pages.

use std::{collections::HashMap, fs, io::Cursor, path::Path};

use crate::support::{rows, run, run_in};

type Colour = [u8; 3];

const FRAME: Colour = [0x66; 3];
const BLANK: Colour = [0xff; 3];

/// A decoded PNG.
struct Picture {
    pixels: Vec<Vec<Colour>>,
    metadata: HashMap<String, String>,
}

impl Picture {
    fn read(path: &Path) -> Self {
        let decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let line = reader.next_frame(&mut bytes).unwrap().line_size;
        let chunks = reader.info().uncompressed_latin1_text.iter();
        Self {
            pixels: bytes.chunks(line).map(|row| row.as_chunks().0.to_vec()).collect(),
            metadata: chunks.map(|chunk| (chunk.keyword.clone(), chunk.text.clone())).collect(),
        }
    }

    /// The colour of each cell by its column and row, found from the top edge of the frame.
    fn cells(&self, width: usize, height: usize) -> impl Fn(usize, usize) -> Colour {
        let is_edge = |row: &&Vec<Colour>| row.iter().filter(|&&c| c == FRAME).count() > 200;
        let top = self.pixels.iter().position(|row| is_edge(&row)).unwrap();
        let left = self.pixels[top].iter().position(|&c| c == FRAME).unwrap();
        let right = self.pixels[top].iter().rposition(|&c| c == FRAME).unwrap();
        let scale = (right - left - 1) / width;
        move |column, row| {
            self.pixels[top + 1 + (height - 1 - row) * scale][left + 1 + column * scale]
        }
    }
}

/// What `list` gives under `key` for each position.
fn listed(flags: &str, key: &str) -> HashMap<Vec<usize>, String> {
    let entry = |row: &serde_json::Value| {
        (serde_json::from_value(row["heaps"].clone()).unwrap(), row[key].to_string())
    };
    rows(&format!("list {flags}")).iter().map(entry).collect()
}

/// Asserts that two cells have one colour exactly when they have one meaning, and that there are
/// at least `least` meanings.
#[track_caller]
fn assert_shows(flags: &str, least: usize, meaning: impl Fn(usize, usize) -> Option<String>) {
    let (folder, (width, height)) = (tempfile::tempdir().unwrap(), (20, 12));
    run_in(folder.path(), &format!("plot {flags} --size {width}x{height} -o a.png")).expect(0);
    let picture = Picture::read(&folder.path().join("a.png"));
    let cell = picture.cells(width, height);
    let (mut colours, mut meanings) =
        (HashMap::from([(None, BLANK)]), HashMap::from([(BLANK, None)]));
    for (column, row) in (0..width).flat_map(|column| (0..height).map(move |row| (column, row))) {
        let (meaning, colour) = (meaning(column, row), cell(column, row));
        assert_eq!(*colours.entry(meaning.clone()).or_insert(colour), colour, "{column}, {row}");
        assert_eq!(*meanings.entry(colour).or_insert(meaning.clone()), meaning, "{column}, {row}");
    }
    assert!(colours.len() > least, "{colours:?}");
}

#[test]
fn the_cells_of_a_png_are_what_list_gives() {
    let outcomes = listed("-n 4 --max 31 -k 2 -m 2", "outcome");
    for engine in ["sweep", "scalar", "memo"] {
        assert_shows(
            &format!("-n 4 -k 2 -m 2 --axes g[0],g1 --fix g2=1 --engine {engine}"),
            2,
            |a, b| Some(outcomes[&vec![a, a + b, a + b + 1, a + b + 1]].clone()),
        );
    }
    for value in ["grundy", "remoteness"] {
        let game = format!("-n 3 -k 2 -m 3 --misere --value {value}");
        let values = listed(&format!("{game} --max 19"), "value");
        assert_shows(&format!("{game} --axes x2,x1 --fix x0=2"), 5, |x2, x1| {
            values.get(&vec![2, x1, x2]).cloned()
        });
    }
}

#[test]
fn false_losses_and_false_wins_are_told_apart() {
    let outcomes = listed("-n 3 --max 30 -k 2 -m 1", "outcome");
    assert_shows("-n 3 -k 2 -m 1 --rule 'g[0] < 5'", 4, |a, b| {
        Some(format!("{} {}", outcomes[&vec![a, a + b, a + b]], a < 5))
    });
    let text = run("plot -n 2 -k 1 --size 4x2 --rule 'g[0] == 0'").expect(0);
    assert!(text.contains(" 1 |L...\n 0 |#WWW\n"), "{text}");
    let text = run("plot -n 2 -k 1 --size 3x2 --value grundy --rule 'g[1]'").expect(0);
    assert!(text.contains(" 1 |  1 *3  1\n 0 |  0  0  0\n"), "{text}");
}

#[test]
fn the_vector_kernel_draws_what_the_scalar_one_does() {
    let cells = |engine: &str| {
        let text = run(&format!("plot -n 4 -k 2 -m 2 --size 100x30 --engine {engine}")).expect(0);
        text.split("Made by").next().unwrap().to_owned()
    };
    assert_eq!(cells("sweep"), cells("scalar"));
}

#[test]
fn a_png_can_be_cited_and_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let (command, path) = ("plot -n 4 -k 2 -m 2 -o a.png", folder.path().join("a.png"));
    let bytes = |threads: u8| {
        run_in(folder.path(), &format!("{command} --threads {threads}")).expect(0);
        fs::read(&path).unwrap()
    };
    assert_eq!(bytes(1), bytes(3));
    let metadata = Picture::read(&path).metadata;
    assert_eq!(metadata["Comment"], format!("moore-nim {command}"));
    assert_eq!(metadata["Software"], concat!("moore-nim ", env!("CARGO_PKG_VERSION")));
    assert!(metadata["Title"].starts_with("n = 4, k = 2, m = 2"));
}

#[test]
fn a_large_svg_stays_small() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "plot -n 2 -k 1 --value grundy --size 600x300 -o a.svg").expect(0);
    assert!(fs::metadata(folder.path().join("a.svg")).unwrap().len() < 300_000);
}

#[test]
fn what_was_typed_stays_text() {
    let (folder, rule) = (tempfile::tempdir().unwrap(), "'g[1] % 2 < 1 # <script>\"&'");
    run_in(folder.path(), &format!("plot -n 2 -k 1 -m 1 --rule {rule} -o a.svg")).expect(0);
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let page = run(&format!("prove -n 2 -k 1 -m 1 {rule} --format html")).expect(0);
    for markup in [svg, page] {
        assert!(markup.contains("2 &lt; 1 # &lt;script&gt;&quot;&amp;"), "{markup}");
        assert!(!markup.contains("<script"));
    }
}

#[test]
fn the_pages_hold_their_charts_and_a_slice_for_each_game() {
    let census = run("census -n 3 --max 4 -k 1..2 -m 1..3 --format html").expect(0);
    assert_eq!(census.matches("<svg").count(), 1 + 2 * 2 + 6);
    let one_heap = run("census -n 1 --max 4 --format html").expect(0);
    assert_eq!(one_heap.matches("<svg").count(), 2);
    let folder = tempfile::tempdir().unwrap();
    let flags = format!("-n 4 -m 1..2 --max-positions 30000 {}", crate::atlas::GIVE_UP_SOON);
    run_in(folder.path(), &format!("atlas -o . {flags}")).expect(0);
    let atlas = fs::read_to_string(folder.path().join("index.html")).unwrap();
    // A chart, and each game's slice in the gallery and beside its theorem.
    assert_eq!(atlas.matches("<svg").count(), 1 + 2 + 2);
    assert!(atlas.find("<a href=\"#n4-k2-m1\"><svg").unwrap() < atlas.find("<h2").unwrap());
    assert!(atlas.contains("From the theorem.") && atlas.contains("From search."));
    for page in [census, atlas] {
        assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
        assert!(!page.contains("src=") && !page.contains("<link"));
    }
}

#[test]
fn html_is_only_for_documents() {
    for command in ["count -n 2 --max 3 -k 1", "plot -n 2 -k 1", "atlas -o unmade"] {
        run(&format!("{command} --format html")).fails(2, "--format html is for");
    }
}

#[test]
fn a_bad_request_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, status, message) in [
        ("--axes g0", 2, "give two axes"),
        ("--axes g0,é", 2, "neither a gap"),
        ("--axes g0,g4", 2, "there is no g4"),
        ("--axes g1,g1", 2, "g1 is named twice"),
        ("--axes g1,x1", 2, "both set one heap"),
        ("--axes g0-,g1", 2, "an axis lacks a gap"),
        ("--axes g0-g0,g1", 2, "g0 is named twice"),
        ("--axes g0*g2,g1", 2, "neither a gap"),
        ("--axes g0+1,g1", 2, "`1` is neither a gap"),
        ("--axes 1001g0,g1", 2, "a weight is from 1 to 1000"),
        ("--axes g0+g1,2g0+2g1", 2, "cannot both vary"),
        ("--axes g0-g2,g1 --fix g0=1,g2=1", 2, "cannot both vary"),
        ("--origin -100,0", 2, "no cell of this slice"),
        ("--fix g2=3..1", 2, "has no values"),
        ("--fix g2=0..18446744073709551615", 3, "64 panels"),
        ("--fix g2=0..8,g3=0..8", 3, "64 panels"),
        ("--fix g2=0..4 --size 1000x1000 -o a.png", 3, "in 5 panels is past the limits"),
        ("--fix g0=1", 2, "g0 is named twice"),
        ("--fix g2", 2, "with its value"),
        ("--fix g2=-1", 2, "negative"),
        ("--fix x2=5,x3=4", 2, "no cell of this slice"),
        ("--fix g2=18446744073709551615", 3, "too large to search"),
        ("--fix g2=1000000000", 3, "too large to search"),
        ("--size 40", 2, "a width and a height"),
        ("--size 0x4", 2, "at least one cell"),
        ("--size 18446744073709551615x18446744073709551615 -o a.png", 3, "past the limits"),
        ("--size 3000x3000 -o a.png", 3, "past the limits"),
        ("--size 600x300 -o a.png --memory-limit 1MiB", 3, "of memory"),
        ("--size 600x300 -o a.png --memory-limit 12MiB", 3, "a smaller --size"),
        ("--size 200x20", 2, "too large for a terminal"),
        ("--format json", 2, "drawn as text"),
        ("-o a.jpg", 2, ".png or .svg"),
        ("-o missing/a.png", 2, "there is no folder"),
        ("--rule '1 // g[0] == 0' -o a.png", 2, "by zero"),
    ] {
        run_in(folder.path(), &format!("plot -n 4 -k 2 -m 2 {flags}")).fails(status, message);
    }
    run("plot -n 1 -k 1").fails(2, "at least two heaps");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_slice_from_an_origin_is_part_of_the_slice_from_zero() {
    let cells = |flags: &str| -> Vec<String> {
        let text = run(&format!("plot -n 4 -k 2 -m 2 --bare {flags}")).expect(0);
        assert!(text.starts_with("g1\n") && !text.contains("Made by"), "{text}");
        text.lines().filter_map(|line| Some(line.split_once('|')?.1.to_owned())).collect()
    };
    let whole = cells("--size 40x9");
    let corner: Vec<&str> = whole[..5].iter().map(|row| &row[17..]).collect();
    assert_eq!(cells("--size 23x5 --origin 17,4"), corner);
    run("plot -n 2 -k 1 --origin 18446744073709551615,0").fails(3, "too large");
}

#[test]
fn a_bare_picture_has_its_numbers_and_keeps_its_command_in_the_metadata() {
    let folder = tempfile::tempdir().unwrap();
    let svg = |flags: &str| {
        let plot = format!("plot -n 2 -k 1 --value grundy --origin 100,0 -o a.svg {flags}");
        run_in(folder.path(), &plot).expect(0);
        std::fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    let bare = svg("--size 6x4 --bare");
    let (metadata, drawn) = bare.split_once("</desc>").unwrap();
    assert!(
        metadata.contains("moore-nim plot")
            && !drawn.contains("moore-nim")
            && !drawn.contains("k = 1")
    );
    // Each cell of the lowest row has a 0, and so have an axis and the legend.
    assert!(drawn.contains(">104</text>") && drawn.contains(">15</text>"));
    assert_eq!(drawn.matches(">0</text>").count(), 6 + 2);
    assert!(svg("--size 200x4").matches("<text").count() < 100);
}

#[test]
fn the_slice_of_a_game_with_no_cap_has_losses_to_show() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "atlas -o . -n 4 --touch 3 -m none").expect(0);
    let atlas = fs::read_to_string(folder.path().join("index.html")).unwrap();
    // By its first two gaps it has one loss. Each run of losses in a row ends a piece of the path.
    let (_, cells) = atlas.split_once("scale(").unwrap();
    let (cells, _) = cells.split_once("</g>").unwrap();
    assert!(cells.matches('z').count() >= 48, "{cells}");
}
