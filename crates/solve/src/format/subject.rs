//! What a file says was solved: a game, a board and a measure.

use moore_rules::{Board, Game, GameSpec, Heap, Measure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::SolveError;

const MEASURES: [(&str, Measure); 3] = [
    ("outcome", Measure::Outcome),
    ("grundy", Measure::Grundy),
    ("remoteness", Measure::Remoteness),
];

/// The bytes of its JSON are hashed into the names of checkpoints and the seeds of tables, so they
/// must never change.
#[derive(Debug, Clone, Serialize, Deserialize, PartialEq)]
pub(crate) struct Subject {
    n: usize,
    max: Heap,
    #[serde(flatten)]
    game: GameSpec,
    value: String,
}

impl Subject {
    pub(crate) fn new(game: &Game, board: &Board, measure: Measure) -> Self {
        let named = MEASURES.iter().find(|(_, known)| *known == measure);
        let value = named.map_or("", |(name, _)| name).to_owned();
        Self { n: board.heaps(), max: board.max(), game: game.into(), value }
    }

    /// The game, the full board and the measure.
    pub(crate) fn decode(&self) -> Result<(Game, Board, Measure), SolveError> {
        let malformed =
            || SolveError::Damaged("its header names no game, board and value".to_owned());
        let game = self.game.game().map_err(|_| malformed())?;
        let (_, measure) =
            MEASURES.iter().find(|(name, _)| *name == self.value).ok_or_else(malformed)?;
        let board = game.board(self.n, self.max).map_err(|_| malformed())?;
        Ok((game, board, *measure))
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.game.game().is_ok_and(|game| game.is_plain())
    }

    pub(crate) fn is_labelled(&self) -> bool {
        self.game.game().is_ok_and(|game| game.is_labelled())
    }

    /// The low half of the hash of the JSON.
    pub(crate) fn seed(&self) -> u32 {
        let json = serde_json::to_vec(self).expect("plain data");
        let [a, b, c, d, ..] = xxh3_64(&json).to_le_bytes();
        u32::from_le_bytes([a, b, c, d])
    }
}

#[cfg(test)]
mod tests {
    use moore_rules::Play;

    use super::*;

    /// The texts and the seeds are those in tables that release 0.1.0 wrote.
    #[test]
    fn the_bytes_that_are_hashed_do_not_change() {
        let cases = [
            (
                Game::new(2, Some(1)).unwrap(),
                Measure::Outcome,
                r#"{"n":5,"max":9,"k":2,"touch":null,"m":1,"misere":false,"value":"outcome"}"#,
                2_639_626_798,
            ),
            (
                Game::touching([1, 3], None).unwrap().with_play(Play::Misere),
                Measure::Remoteness,
                r#"{"n":5,"max":9,"k":null,"touch":[1,3],"m":null,"misere":true,"value":"remoteness"}"#,
                2_463_750_557,
            ),
        ];
        for (game, measure, json, seed) in cases {
            let subject = Subject::new(&game, &Board::new(5, 9).unwrap(), measure);
            assert_eq!(serde_json::to_string(&subject).unwrap(), json);
            assert_eq!(subject.seed(), seed);
            assert_eq!(serde_json::from_str::<Subject>(json).unwrap(), subject);
        }
    }
}
