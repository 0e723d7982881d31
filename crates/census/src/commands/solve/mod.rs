//! `solve`: single positions.

mod answer;
mod line;
mod sharing;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context as _, Result};
use clap::Args;
use moore_proof::{Claim, Theorem};
use moore_rules::{Game, Position};
use moore_solve::SavedTable;

use self::{answer::Answer, line::Line};
use crate::{
    cli::{GameFlags, SearchFlags},
    context::{Context, Resources},
    heaps,
    oracle::Oracle,
    output::{Format, Printer},
    scope::TableFlag,
    status::Status,
    theorems,
};

/// How long proving a certificate again may take.
const CERTIFICATE_TIME: Duration = Duration::from_secs(600);

/// Say who wins a position, and how
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim solve -k 2 -m 3 1 1 2 4
  moore-nim solve -k 2 -m 2 --line 3 4 5 7
  moore-nim solve -k 2 --value grundy 2 3 3")]
pub(crate) struct Solve {
    /// The heaps, in any order
    #[arg(value_name = "HEAP", allow_negative_numbers = true, required_unless_present = "from")]
    heaps: Vec<String>,
    /// Solve the positions in a file, one a line; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    from: Option<PathBuf>,
    /// Also print a game of best play
    #[arg(long)]
    line: bool,
    /// Answer from the rule in this certificate, which is first proved again. It gives the game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["engine", "table"])]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    table: TableFlag,
}

impl Solve {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let limits = context.resources.limits().with_time(CERTIFICATE_TIME);
        let theorem = self
            .certificate
            .as_deref()
            .map(|path| theorems::verified(path, &limits))
            .transpose()?;
        let claim = theorem.as_ref().map(Theorem::claim);
        let table = self.table.open(&self.game)?;
        let game = match (claim, &table) {
            (Some(claim), _) => self.game.confirm(claim.game(), claim.heaps())?,
            (_, Some((_, game))) => game.clone(),
            _ => self.game.one_game()?,
        };
        let positions = match &self.from {
            Some(path) => heaps::from_file(path, &mut |note| context.warn(note))?,
            None => vec![heaps::from_arguments(&self.heaps)?],
        };
        let answers = match (claim, table) {
            (_, Some((table, _))) => self.by_table(context.resources, table, &game, &positions)?,
            (Some(claim), _) => positions
                .iter()
                .map(|position| self.by_claim(context.resources, claim, &game, position))
                .collect::<Result<_>>()?,
            _ => self.answers(context.resources, &game, &positions)?,
        };
        if context.format == Format::Text && (self.from.is_none() || self.line) {
            for (number, answer) in answers.iter().enumerate() {
                let gap = if number > 0 { "\n" } else { "" };
                write!(context.out(), "{gap}{}", answer.explain(&game))?;
            }
            return Ok(Status::Done);
        }
        Printer::print(context, |context, printer| {
            for answer in &answers {
                printer.push(context, answer.record(&game, context.format))?;
            }
            Ok(Status::Done)
        })
    }

    fn answer(
        &self,
        resources: Resources<'_>,
        oracle: &Oracle,
        position: &Position,
    ) -> Result<Answer> {
        let line = self.line.then(|| Line::play(resources, oracle, &self.search, position));
        Answer::new(oracle, self.search.measure(), position, line.transpose()?)
    }

    fn by_claim(
        &self,
        resources: Resources<'_>,
        claim: &Claim,
        game: &Game,
        position: &Position,
    ) -> Result<Answer> {
        let oracle = Oracle::rule(claim, game, self.search.measure(), position).with_context(|| {
            let (asked, heaps, given) = (self.search.measure(), claim.heaps(), claim.measure());
            format!("the certificate gives the {given} of up to {heaps} heaps, and not the {asked} of {position}")
        })?;
        self.answer(resources, &oracle, position)
    }

    fn by_table(
        &self,
        resources: Resources<'_>,
        table: SavedTable,
        game: &Game,
        positions: &[Position],
    ) -> Result<Vec<Answer>> {
        let board = table.board().clone();
        resources
            .search_for(game.clone(), board.clone(), &self.search)
            .with_table(table.clone())
            .memory_needed()?;
        let oracle = Oracle::Saved(game.clone(), table);
        let answer = |position| self.answer(resources, &oracle, position);
        let answers: Result<_> = positions.iter().map(answer).collect();
        answers.with_context(|| {
            format!("with the table of {} heaps up to {}", board.heaps(), board.max())
        })
    }

    fn answers(
        &self,
        resources: Resources<'_>,
        game: &Game,
        positions: &[Position],
    ) -> Result<Vec<Answer>> {
        let measure = self.search.measure();
        let answer = |oracle: &Oracle, position| self.answer(resources, oracle, position);
        let formula = |position| match self.search.engine {
            None => Oracle::formula(game, measure, position),
            Some(_) => None,
        };
        let unanswered = (0..positions.len()).filter(|&at| formula(&positions[at]).is_none());
        let plan = |root: &Position| {
            Oracle::plan(resources, game, &self.search, root)
                .with_context(|| format!("cannot search {root}"))
        };
        let groups = sharing::groups(positions, unanswered.collect(), plan)?;

        let mut answers: Vec<Option<Answer>> = (positions.iter())
            .map(|position| formula(position).map(|oracle| answer(&oracle, position)).transpose())
            .collect::<Result<_>>()?;
        for group in groups {
            let oracle = Oracle::search(&plan(&group.root)?)?;
            for at in group.members {
                answers[at] = Some(answer(&oracle, &positions[at])?);
            }
        }
        Ok(answers.into_iter().flatten().collect())
    }
}
