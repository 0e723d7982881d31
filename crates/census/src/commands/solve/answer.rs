//! What `solve` says about one position.

use std::io::Write;

use anyhow::Result;
use moore_rules::{Game, Limits, Outcome};

use crate::{
    oracle::{Answer, Line, describe_move},
    output::{Cell, Format, Record, grouped, parameters},
};

/// Text shows this many winning moves, and says how many more there are.
const MOVES_SHOWN: usize = 20;

pub(super) fn record(answer: Answer, game: &Game, format: Format) -> Record {
    let heaps = answer.position.heaps();
    let mut record =
        vec![("heaps", Cell::Heaps(heaps.to_vec().into())), ("outcome", answer.outcome.into())];
    record.extend(answer.value.map(|(_, value)| ("value", value.into())));
    record.extend([
        ("method", answer.method.into()),
        ("moves_complete", answer.moves_complete.into()),
        ("moves", Cell::Positions(answer.moves)),
    ]);
    if let Some(line) = answer.line {
        record.extend([
            ("line", Cell::Positions(line.positions)),
            ("line_complete", line.complete.into()),
        ]);
    }
    if format.is_data() {
        record.push(("reason", answer.reason.into()));
        record.extend(parameters(heaps.len(), None, game));
    }
    record
}

pub(super) fn explain(
    answer: &Answer,
    game: &Game,
    limits: &Limits<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    let Answer { position, outcome, .. } = answer;
    writeln!(out, "{position} is a {outcome} for the player to move ({game}).")?;
    if let Some((measure, value)) = answer.value {
        writeln!(out, "Its {measure} is {value}.")?;
    }
    let count = answer.moves.len();
    let many = grouped(count as u64);
    match (count, answer.moves_complete) {
        (0, _) if game.is_terminal(position.heaps()) => writeln!(out, "There is no move."),
        (0, _) => writeln!(out, "Every move leaves a win for the opponent."),
        (1, true) => writeln!(out, "The winning move:"),
        (_, true) => writeln!(out, "The {many} winning moves:"),
        (_, false) => {
            writeln!(out, "Winning moves (the list is cut at {many}; there may be more):")
        }
    }?;
    for option in answer.moves.iter().take(MOVES_SHOWN) {
        writeln!(out, "  {}", describe_move(game, position, &option))?;
    }
    if count > MOVES_SHOWN {
        writeln!(out, "  and {} more, which --format json lists", count - MOVES_SHOWN)?;
    }
    writeln!(out, "Method: {}; {}.", answer.method, answer.reason)?;
    answer.line.iter().try_for_each(|line| explain_line(line, *outcome, game, limits, out))
}

fn explain_line(
    line: &Line,
    outcome: Outcome,
    game: &Game,
    limits: &Limits<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    let player = |turn: usize| ["first", "second"][turn % 2];
    let style = if line.by_remoteness { "hurries and the loser delays" } else { "keeps the win" };
    writeln!(out, "A game in which the winner {style}:")?;
    for (turn, (from, to)) in line.positions.iter().zip(line.positions.iter().skip(1)).enumerate() {
        limits.check()?;
        writeln!(
            out,
            "{:>4}. {:6} player: {}",
            turn + 1,
            player(turn),
            describe_move(game, &from, &to)
        )?;
    }
    let moves = line.positions.len() - 1;
    let winner = player((outcome == Outcome::Loss).into());
    if line.complete {
        writeln!(out, "The {} player has no move, so the {winner} player wins.", player(moves))?;
    } else {
        let moves = grouped(moves as u64);
        writeln!(out, "The line is cut after {moves} moves; the {winner} player will win.")?;
    }
    Ok(())
}
