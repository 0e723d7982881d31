//! What is said during a game against the program.

use moore_nim::{
    Heap, Outcome, Play, Result,
    play::{Foul, Match, Turn},
};

use crate::{report::Report, words::joined};

/// A heap is drawn with up to this many counters.
const COUNTERS_DRAWN: Heap = 40;

/// Counters are set apart in groups of this many.
const GROUP: Heap = 5;

const HELP: &str = "Type the heaps that you leave, or a move such as `take 2 from 7, 1 from 4`; \
                    or `hint`, `undo` or `quit`.";

/// One thing to tell the user during a [`Match`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Remark<'a> {
    /// The rules, and how to move.
    Opening,
    /// How to move.
    Help,
    /// The heaps, drawn.
    Heaps,
    /// That a move is wanted. The line is left open.
    Prompt,
    /// What was typed, where no terminal has shown it.
    Echo(&'a str),
    /// The user's move.
    Played(&'a Turn),
    /// The program's move.
    Replied(&'a Turn),
    /// Why a move was not made.
    Refused(&'a Foul),
    /// Who wins, and a best move.
    Hint(Outcome, &'a Turn),
    /// Whether a move was taken back.
    Undone(bool),
    /// Who has won.
    Over {
        /// Whether it is the user who has no move.
        is_users_turn: bool,
    },
    /// That the user has left.
    Left,
}

impl Report<'_> {
    /// Writes a remark about a game as it stands, as text, and sends it on.
    pub fn remark(&mut self, remark: Remark<'_>, game: &Match) -> Result<()> {
        let out = &mut *self.out;
        let is_misere = game.game().play() == Play::Misere;
        let in_full = |turn: &Turn| format!("{turn}, leaving {}", joined(&turn.after, " "));
        match remark {
            Remark::Opening => {
                let fate = if is_misere { "wins" } else { "loses" };
                writeln!(
                    out,
                    "The game is {}. The player with no move {fate}.\n{HELP}",
                    game.game()
                )
            }
            Remark::Help => writeln!(out, "{HELP}"),
            Remark::Heaps => write!(out, "\n{}", drawn(game.heaps())),
            Remark::Prompt => write!(out, "Your move: "),
            Remark::Echo(typed) => writeln!(out, "{}", typed.replace(char::is_control, " ")),
            Remark::Played(turn) => writeln!(out, "You {}.", in_full(turn)),
            Remark::Replied(turn) => writeln!(out, "I {}.", in_full(turn)),
            Remark::Refused(foul @ Foul::Illegal(_)) => writeln!(out, "Illegal move: {foul}."),
            Remark::Refused(foul) => writeln!(out, "That is not a move: {foul}."),
            Remark::Hint(Outcome::Win, turn) => writeln!(out, "You can win: {}.", in_full(turn)),
            Remark::Hint(Outcome::Loss, turn) => {
                writeln!(out, "Every move loses against best play. To play on: {}.", in_full(turn))
            }
            Remark::Undone(true) => writeln!(out, "Your last move is taken back."),
            Remark::Undone(false) => writeln!(out, "You have no move to take back."),
            Remark::Over { is_users_turn } => {
                let stuck = if is_users_turn { "You" } else { "I" };
                let winner = if is_users_turn == is_misere { "You" } else { "I" };
                writeln!(out, "{stuck} have no move. {winner} win.")
            }
            Remark::Left => writeln!(out, "The game is left unfinished."),
        }?;
        self.flush()
    }
}

/// A line for each heap, with its size and its counters.
fn drawn(heaps: &[Heap]) -> String {
    let width = heaps.iter().max().map_or(0, |largest| largest.to_string().len());
    let line = |&heap: &Heap| {
        let counter = |index| if index % GROUP == 0 { " o" } else { "o" };
        let counters: String = (0..heap.min(COUNTERS_DRAWN)).map(counter).collect();
        let more = if heap > COUNTERS_DRAWN { " ..." } else { "" };
        format!("  {heap:>width$} |{counters}{more}\n")
    };
    heaps.iter().map(line).collect()
}
