//! What `solve` says about one position.

use anyhow::Result;
use moore_rules::{Game, Measure, Outcome, Position};

use super::line::Line;
use crate::{
    oracle::{MAX_MOVES, Oracle, WinningMoves, describe_move},
    output::{Cell, Format, Record, grouped, parameters},
};

/// Text shows this many winning moves, and says how many more there are.
const MOVES_SHOWN: usize = 20;

pub(super) struct Answer {
    position: Position,
    outcome: Outcome,
    value: Option<(Measure, u128)>,
    moves: WinningMoves,
    method: &'static str,
    reason: String,
    line: Option<Line>,
}

impl Answer {
    pub(super) fn new(
        oracle: &Oracle,
        measure: Measure,
        position: &Position,
        line: Option<Line>,
    ) -> Result<Self> {
        Ok(Self {
            position: position.clone(),
            outcome: oracle.outcome(position)?,
            value: (measure != Measure::Outcome).then_some((measure, oracle.value(position)?)),
            moves: oracle.winning_moves(position, MAX_MOVES)?,
            method: oracle.method(),
            reason: oracle.reason(),
            line,
        })
    }

    pub(super) fn record(&self, game: &Game, format: Format) -> Record {
        let heaps = self.position.heaps();
        let mut record =
            vec![("heaps", Cell::Heaps(heaps.to_vec().into())), ("outcome", self.outcome.into())];
        record.extend(self.value.map(|(_, value)| ("value", value.into())));
        record.extend([
            ("method", self.method.into()),
            ("moves_complete", self.moves.complete.into()),
            ("moves", self.moves.options.iter().collect()),
        ]);
        if let Some(line) = &self.line {
            record.extend([
                ("line", line.positions.iter().collect()),
                ("line_complete", line.complete.into()),
            ]);
        }
        if format.is_data() {
            record.push(("reason", self.reason[..].into()));
            record.extend(parameters(heaps.len(), None, game));
        }
        record
    }

    pub(super) fn explain(&self, game: &Game) -> String {
        let Self { position, outcome, .. } = self;
        let mut lines = vec![format!("{position} is a {outcome} for the player to move ({game}).")];
        lines.extend(self.value.map(|(measure, value)| format!("Its {measure} is {value}.")));
        let count = self.moves.options.len();
        lines.push(match (count, self.moves.complete) {
            (0, _) if game.is_terminal(position.heaps()) => "There is no move.".to_owned(),
            (0, _) => "Every move leaves a win for the opponent.".to_owned(),
            (1, true) => "The winning move:".to_owned(),
            (_, true) => format!("The {} winning moves:", grouped(count as u64)),
            (_, false) => format!(
                "Winning moves (the list is cut at {}; there may be more):",
                grouped(count as u64)
            ),
        });
        let shown = self.moves.options.iter().take(MOVES_SHOWN);
        lines.extend(shown.map(|option| format!("  {}", describe_move(game, position, option))));
        if count > MOVES_SHOWN {
            lines.push(format!("  and {} more, which --format json lists", count - MOVES_SHOWN));
        }
        lines.push(format!("Method: {}; {}.", self.method, self.reason));
        if let Some(line) = &self.line {
            lines.extend(self.explain_line(game, line));
        }
        lines.join("\n") + "\n"
    }

    fn explain_line(&self, game: &Game, line: &Line) -> Vec<String> {
        let player = |turn: usize| ["first", "second"][turn % 2];
        let style =
            if line.by_remoteness { "hurries and the loser delays" } else { "keeps the win" };
        let mut lines = vec![format!("A game in which the winner {style}:")];
        for (turn, pair) in line.positions.windows(2).enumerate() {
            let described = describe_move(game, &pair[0], &pair[1]);
            lines.push(format!("{:>4}. {:6} player: {described}", turn + 1, player(turn)));
        }
        let (moves, winner) =
            (line.positions.len() - 1, player((self.outcome == Outcome::Loss).into()));
        lines.push(if line.complete {
            format!("The {} player has no move, so the {winner} player wins.", player(moves))
        } else {
            format!(
                "The line is cut after {} moves; the {winner} player will win.",
                grouped(moves as u64)
            )
        });
        lines
    }
}
