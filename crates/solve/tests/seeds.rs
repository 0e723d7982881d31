//! The engines against figures that other programs computed, kept in `seeds/`.

use std::path::Path;

use moore_rules::{Board, Game, Heap, Measure, Play};
use moore_solve::{Engine, Search};
use serde::{Deserialize, de::DeserializeOwned};

fn rows<Row: DeserializeOwned>(file: &str) -> Vec<Row> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../seeds").join(file);
    let reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_path(path).unwrap();
    reader.into_deserialize().map(Result::unwrap).collect()
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardRow {
    heaps: usize,
    max: Heap,
    touch: String,
    cap: Option<Heap>,
    play: String,
    positions: u64,
    losses: u64,
    grundy_max: u64,
    grundy_sum: u64,
    remoteness_max: u64,
    remoteness_sum: u64,
}

impl BoardRow {
    fn game(&self) -> Game {
        let counts: Vec<u64> = self.touch.split(' ').map(|count| count.parse().unwrap()).collect();
        let k = counts.len() as u64;
        let game = if counts.iter().copied().eq(1..=k) {
            Game::new(k, self.cap)
        } else {
            Game::touching(counts, self.cap)
        };
        game.unwrap().with_play(match self.play.as_str() {
            "normal" => Play::Normal,
            "misere" => Play::Misere,
            other => panic!("unknown play {other}"),
        })
    }

    fn check(&self, engine: Engine) {
        let board = Board::new(self.heaps, self.max).unwrap();
        for (measure, max, sum) in [
            (Measure::Outcome, None, 0),
            (Measure::Grundy, Some(self.grundy_max), self.grundy_sum),
            (Measure::Remoteness, Some(self.remoteness_max), self.remoteness_sum),
        ] {
            let search = Search::new(self.game(), board.clone());
            let tally = search.with_engine(engine).with_measure(measure).tally().unwrap();
            assert_eq!(
                (tally.positions, tally.losses, tally.value_max(), tally.value_sum()),
                (self.positions, self.losses, max, sum.into()),
                "{measure} of {self:?}"
            );
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LargeRow {
    heaps: usize,
    max: Heap,
    k: u64,
    cap: Heap,
    positions: u64,
    losses: u64,
}

#[test]
fn the_sweep_reproduces_every_board() {
    let rows: Vec<BoardRow> = rows("boards.csv");
    assert!(rows.len() >= 38);
    rows.iter().for_each(|row| row.check(Engine::Sweep));
}

#[test]
fn memo_reproduces_the_small_boards() {
    let mut rows: Vec<BoardRow> = rows("boards.csv");
    rows.retain(|row| row.positions <= 20_000);
    assert!(rows.len() >= 31);
    rows.iter().for_each(|row| row.check(Engine::Memo));
}

#[test]
fn the_sweep_counts_the_losses_of_large_boards() {
    let mut rows: Vec<LargeRow> = rows("large.csv");
    rows.retain(|row| row.positions <= 400_000_000);
    assert!(rows.len() >= 7);
    for row in rows {
        let game = Game::new(row.k, Some(row.cap)).unwrap();
        let tally = Search::new(game, Board::new(row.heaps, row.max).unwrap()).tally().unwrap();
        assert_eq!((tally.positions, tally.losses), (row.positions, row.losses), "{row:?}");
    }
}
