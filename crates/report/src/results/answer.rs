//! What is said about one position.

use std::io::Write;

use moore_nim::{
    Answer, Extent, Game, Heap, Limits, Line, Method, Outcome, Period, Plus, Region, Result,
    Setting, Solver, Wording, input::Queue,
};
use serde::{Serialize, Serializer};

use super::parts::{Parameters, PositionList, word};
use crate::{
    format::Format,
    report::Report,
    words::{counted, describe_move, grouped},
};

/// Text shows this many winning moves, and says how many more there are.
const MOVES_SHOWN: usize = 20;

#[derive(Serialize)]
struct Row<'a> {
    heaps: &'a [Heap],
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u128>,
    method: &'static str,
    moves_complete: bool,
    moves: PositionList<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    takes: Option<Takes<'a>>,
    #[serde(flatten)]
    plus: Option<PlusPart>,
    #[serde(flatten)]
    line: Option<LinePart<'a>>,
    #[serde(flatten)]
    for_programs: Option<Background<'a>>,
}

/// What each winning move takes from each heap, in the order typed.
struct Takes<'a>(&'a Answer);

impl Serialize for Takes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.takes())
    }
}

#[derive(Serialize)]
struct PlusPart {
    plus: Heap,
    plus_move: Option<Heap>,
}

#[derive(Serialize)]
struct LinePart<'a> {
    line: PositionList<'a>,
    line_complete: bool,
}

#[derive(Serialize)]
struct Background<'a> {
    reason: String,
    #[serde(flatten)]
    parameters: Parameters<'a>,
}

impl Report<'_> {
    /// Solves positions, and writes each answer as it comes: as [`Report::explain`] does if `in_sentences`, and else as a row.
    pub fn answers(&mut self, solver: &Solver, positions: Queue, in_sentences: bool) -> Result<()> {
        solver.games.one_on(positions.most_heaps())?;
        // CSV has a column for each heap of the longest position, which may come last.
        self.printer.most_heaps = positions.most_heaps();
        solver.run_each(positions.drain()?, self.limits, &mut |answer| {
            if in_sentences { self.explain(&answer) } else { self.answer(&answer) }
        })
    }

    /// Writes an answer as a row.
    pub fn answer(&mut self, answer: &Answer) -> Result<()> {
        let heaps = answer.position.heaps();
        self.printer.most_heaps = self.printer.most_heaps.max(heaps.len());
        let background = || Background {
            reason: reason(&answer.method),
            parameters: Parameters::new(heaps.len(), None, &answer.game),
        };
        self.row(&Row {
            heaps,
            outcome: word(answer.outcome),
            value: answer.value.map(|(_, value)| value),
            method: answer.method.name(),
            moves_complete: answer.moves_complete,
            moves: PositionList(&answer.moves),
            takes: (self.format == Format::Json).then_some(Takes(answer)),
            plus: answer
                .plus
                .map(|plus| PlusPart { plus: plus.heap, plus_move: plus.winning_move }),
            line: answer.line.as_ref().map(|line| LinePart {
                line: PositionList(&line.positions),
                line_complete: line.complete,
            }),
            for_programs: self.format.is_data().then(background),
        })
    }

    /// Writes an answer in sentences if the format is text, and else as a row.
    pub fn explain(&mut self, answer: &Answer) -> Result<()> {
        if self.format != Format::Text {
            return self.answer(answer);
        }
        if std::mem::replace(&mut self.has_explained, true) {
            writeln!(self.out)?;
        }
        explain(answer, self.wording, &self.limits, self.out)
    }
}

/// What a person needs besides the method's name to trust the answer.
fn reason(method: &Method) -> String {
    match method {
        Method::ClosedForm(form) => {
            format!("{}: {} ({})", form.name(), form.statement(), form.source())
        }
        Method::TopUp => {
            "a position in which every heap is a multiple of m+1 is a loss, since the \
                          winner tops up each move to m+1 (elementary)"
                .to_owned()
        }
        Method::Sum { period, .. } => {
            let sum = "every move touches one heap, so the values of single heaps decide";
            match period {
                Some(Period { start, length }) => format!(
                    "{sum}, and from {} on those have the period {}",
                    grouped(*start),
                    grouped(*length)
                ),
                None => format!("{sum}, and each of those was searched"),
            }
        }
        Method::Rule(claim) => format!(
            "for n = {}, {}, and {}, the rule is {}",
            claim.heaps(),
            claim.game(),
            claim.region().map_or("every heap size".to_owned(), |region| {
                format!("the region where {}", region.formula().one_line())
            }),
            claim.rule().formula().one_line()
        ),
        Method::Family { claim, heaps, .. } => format!(
            "for {}, and every heap size, the rule is {}; here n = {heaps}",
            claim.family(),
            claim.rule().one_line()
        ),
        Method::Diagram { heaps, region, nodes, is_certified, .. } => format!(
            "{}{} {} every position of {}{}",
            counted(*nodes as u64, "node"),
            if *is_certified { ", from the certificate," } else { "" },
            if *nodes == 1 { "holds" } else { "hold" },
            counted(*heaps as u64, "heap"),
            within(region)
        ),
        Method::Boxes(solved) => format!(
            "{} every position of {}{}",
            match solved.extent() {
                Extent::Board { columns } => format!("for heaps below 2^{columns}, boxes hold"),
                Extent::Automaton { states, is_certified } => format!(
                    "an automaton of {}, {}, gives",
                    counted(states as u64, "state"),
                    if is_certified { "from the certificate" } else { "proved for every size" }
                ),
            },
            counted(solved.heaps() as u64, "heap"),
            within(solved.region())
        ),
        Method::Search { positions, .. } => {
            format!("a search of {}", counted(*positions, "position"))
        }
        Method::Table(table) => {
            format!("read from a file. {}", table.made_by().replace(char::is_control, " "))
        }
        other => other.name().to_owned(),
    }
}

fn within(region: &Region) -> String {
    if region.is_all() { String::new() } else { format!(" where {region}") }
}

fn explain(
    answer: &Answer,
    wording: Wording,
    limits: &Limits<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    let Answer { game, position, outcome, .. } = answer;
    let beside = answer.plus.map(|plus| format!(" beside a Nim heap of {}", plus.heap));
    let beside = beside.unwrap_or_default();
    writeln!(out, "{position}{beside} is a {outcome} for the player to move ({game}).")?;
    if let Some((measure, value)) = answer.value {
        writeln!(out, "Its {measure} is {value}.")?;
    }
    let in_nim_heap = answer.plus.and_then(|Plus { heap, winning_move, .. }| {
        winning_move.map(|size| format!("take {} from the Nim heap, leaving {size}", heap - size))
    });
    let is_over =
        game.is_terminal(position.heaps()) && answer.plus.is_none_or(|plus| plus.heap == 0);
    let count = answer.moves.len() + in_nim_heap.iter().len();
    let many = grouped(count as u64);
    match (count, answer.moves_complete) {
        (0, _) if is_over => writeln!(out, "There is no move."),
        (0, _) => writeln!(out, "Every move leaves a win for the opponent."),
        (1, true) => writeln!(out, "The winning move:"),
        (_, true) => writeln!(out, "The {many} winning moves:"),
        (_, false) if matches!(answer.method, Method::TopUp) => {
            writeln!(out, "A winning move (the list may be incomplete):")
        }
        (_, false) => {
            writeln!(out, "Winning moves (the list is cut at {many}; there may be more):")
        }
    }?;
    let in_position = answer.moves.iter().map(|option| describe_move(game, position, &option));
    for winning_move in in_nim_heap.into_iter().chain(in_position).take(MOVES_SHOWN) {
        writeln!(out, "  {winning_move}")?;
    }
    if count > MOVES_SHOWN {
        let json = wording(&Setting::Format.to("json"));
        writeln!(out, "  and {} more, which {json} lists", count - MOVES_SHOWN)?;
    }
    writeln!(out, "Method: {}; {}.", answer.method.name(), reason(&answer.method))?;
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
