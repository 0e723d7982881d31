//! `play`: a game against the program.

use std::io::{self, IsTerminal};

use clap::Args;
use moore_nim::{Error, Limits, Result, input, play::Match};
use moore_report::{Format, Remark, Report};

use crate::{context::Context, flags::GameFlags, status::Status};

/// Play a game against the program, which plays perfectly
///
/// Moves are read from standard input. Type the heaps that you leave, or a move such as `take 2 from
/// 7, 1 from 4`; or `hint`, `undo` or `quit`.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim play -k 2 -m 3 3 4 5 7
  moore-nim play -k 1 --take 1,3,4 --misere --second 6^3")]
pub(crate) struct Play {
    /// The heaps; 5^7 or 7of5 is seven heaps of five, and 10**9 is a power
    #[arg(value_name = "HEAP", allow_negative_numbers = true, required = true)]
    heaps: Vec<String>,
    /// Let the program move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// How the user's turn ended.
enum Choice {
    Moved,
    TookBack,
    Left,
}

impl Play {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        if context.format != Format::Text {
            return Err(Error::input("`play` is a dialogue in text; programs can use `solve`"));
        }
        let heaps = input::position(&self.heaps)?;
        let mut game = Match::new(self.game.games().one_on(heaps.len())?, heaps, context.limits)?;
        context.watch.progress.hide();
        let mut lines = input::typed_lines(context.limits)?;
        let limits = context.limits;
        context.report(|report| self.take_turns(&mut game, &mut lines, report, limits))?;
        Ok(Status::Done)
    }

    fn take_turns(
        &self,
        game: &mut Match,
        lines: &mut dyn Iterator<Item = Result<String>>,
        report: &mut Report<'_>,
        limits: Limits<'_>,
    ) -> Result<()> {
        report.remark(Remark::Opening, game)?;
        let mut is_users_turn = !self.second;
        while !game.is_over() {
            if is_users_turn {
                report.remark(Remark::Heaps, game)?;
                match ask(game, lines, report, limits)? {
                    Choice::Moved => is_users_turn = false,
                    Choice::TookBack => {}
                    Choice::Left => return report.remark(Remark::Left, game),
                }
            } else if let Some(turn) = game.reply(limits)? {
                report.remark(Remark::Replied(&turn), game)?;
                is_users_turn = true;
            }
        }
        report.remark(Remark::Over { is_users_turn }, game)
    }
}

/// Asks until the heaps change or the user leaves.
fn ask(
    game: &mut Match,
    lines: &mut dyn Iterator<Item = Result<String>>,
    report: &mut Report<'_>,
    limits: Limits<'_>,
) -> Result<Choice> {
    loop {
        report.remark(Remark::Prompt, game)?;
        let line = lines.next().transpose()?;
        if line.is_none() || !io::stdin().is_terminal() {
            report.remark(Remark::Echo(line.as_deref().unwrap_or_default()), game)?;
        }
        let Some(line) = line else { return Ok(Choice::Left) };
        let typed = line.split('#').next().unwrap_or_default().trim();
        match &*typed.to_lowercase() {
            "" => {}
            "quit" | "exit" => return Ok(Choice::Left),
            "help" | "?" => report.remark(Remark::Help, game)?,
            "hint" => {
                if let (outcome, Some(turn)) = game.hint(limits)? {
                    report.remark(Remark::Hint(outcome, &turn), game)?;
                }
            }
            "undo" => {
                let is_undone = game.undo();
                report.remark(Remark::Undone(is_undone), game)?;
                if is_undone {
                    return Ok(Choice::TookBack);
                }
            }
            _ => match game.play(typed) {
                Ok(turn) => {
                    return report.remark(Remark::Played(&turn), game).map(|()| Choice::Moved);
                }
                Err(foul) => report.remark(Remark::Refused(&foul), game)?,
            },
        }
    }
}
