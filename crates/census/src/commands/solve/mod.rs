//! `solve`: single positions.

mod answer;
mod queue;
mod source;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context as _, Result};
use clap::Args;

use self::queue::Queue;
use crate::{
    cli::{GameFlags, SearchFlags},
    context::Context,
    heaps,
    oracle::{Question, Source},
    output::{Format, Printer},
    scope::TableFlag,
    status::Status,
    theorems,
};

const NO_QUEUE: &str = "cannot keep the positions in a temporary file";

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
        let question = self.question(context)?;
        let mut queue = Queue::new();
        match &self.from {
            Some(path) => read(context, path, &mut queue)?,
            None => queue.push(&heaps::from_arguments(&self.heaps)?)?,
        }
        let count = queue.len;
        let most_heaps = queue.most_heaps;
        let positions = queue.drain().context(NO_QUEUE)?.map(|position| position.context(NO_QUEUE));
        let limits = context.limits;
        let is_prose = context.format == Format::Text && (self.from.is_none() || self.line);
        Printer::print(context, |context, printer| {
            printer.most_heaps = most_heaps;
            printer.is_buffered = true;
            let mut gap = "";
            question.answer_each(positions, count, limits, &mut |answer| {
                if !is_prose {
                    return printer
                        .push(context, answer::record(answer, &question.game, context.format));
                }
                context.out.write_all(std::mem::replace(&mut gap, "\n").as_bytes())?;
                answer::explain(&answer, &question.game, &limits, context.out)
            })?;
            Ok(Status::Done)
        })
    }

    fn question(&self, context: &mut Context<'_>) -> Result<Question> {
        let (game, source) = if let Some(path) = &self.certificate {
            let theorem = theorems::verified(path, &context.limits_or(CERTIFICATE_TIME))?;
            let claim = theorem.claim();
            context.keep(claim.rule().bytes())?;
            (self.game.confirm(claim.game(), claim.heaps())?, Source::Rule(claim.clone()))
        } else if let Some((table, game)) = self.table.open(&self.game)? {
            (game, Source::Table(table))
        } else {
            let engine = self.search.engine.map(|engine| Source::Search(engine.engine()));
            (self.game.one_game()?, engine.unwrap_or(Source::Best))
        };
        Ok(Question { game, measure: self.search.measure(), source, with_line: self.line })
    }
}

fn read(context: &mut Context<'_>, path: &Path, queue: &mut Queue) -> Result<()> {
    let is_standard_input = path == Path::new("-");
    if is_standard_input && io::stdin().is_terminal() {
        context.watch.progress.hide();
    }
    let name = if is_standard_input { "standard input".into() } else { path.to_string_lossy() };
    let limits = context.limits;
    let source = source::Source::open(path, limits)?;
    let mut push = |_, position| queue.push(&position).context(NO_QUEUE);
    let read = heaps::read(source, &name, &limits, &mut |note| context.warn(note), &mut push);
    // To the reader, a source that has given up looks like any that fails.
    limits.check()?;
    read
}
