//! `atlas`: `discover` over many games.

use std::{fs, path::PathBuf, time::Duration};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use moore_files::NewFile;
use moore_rules::Game;

use super::discover::BudgetFlag;
use crate::{
    atlas::{self, Entry},
    cli::{BoardFlags, Caps, GameFlags, Numbers, boards_and_games},
    context::Context,
    output::{Document, Format, Printer},
    status::Status,
};

/// Look for the rules of many games, and keep what is found
///
/// Without flags, the 60 games with n from 4 to 8, k from 2 to n - 2 and m from 1 to 4. Each finished
/// game is saved in the folder, so a stopped run goes on where it was. The folder's index lists every
/// game in it: index.md as text, and index.html with pictures.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim atlas -o atlas -n 4..6 -m 1
  moore-nim atlas -o atlas --report --format latex")]
pub(crate) struct Atlas {
    /// The folder for the certificates and the index
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Search for nothing and write nothing: recheck every game in the folder, and print the index
    #[arg(long)]
    pub(super) report: bool,
    #[command(flatten)]
    budget: BudgetFlag,
    /// The numbers of heaps
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        default_value = "4..8",
        allow_hyphen_values = true,
        help_heading = "The game"
    )]
    heaps: Numbers,
    #[command(flatten)]
    game: GameFlags,
}

impl Atlas {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        if self.report {
            let entries = Entry::all_in(&self.output, &mut context.limits, Vec::new())?;
            let document = match context.format {
                Format::Html => atlas::illustrated_page(&entries, context.limits)?,
                _ => atlas::page(&entries),
            };
            context.print(&document)?;
            return Ok(Status::Done);
        }
        let games = self.games()?;
        fs::create_dir_all(&self.output)
            .with_context(|| format!("cannot make the folder {}", self.output.display()))?;
        // Here the time limit is for the search of each game, and not for the whole.
        let budget = self.budget.get(context);
        context.limits = context.limits.with_time(Duration::MAX);
        let entries = Printer::print(context, |context, printer| {
            let mut entries = Vec::new();
            for (heaps, game) in games {
                let entry = Entry::find(&self.output, game, heaps, budget, context)?;
                context.keep(entry.bytes())?;
                printer.push(context, entry.record())?;
                entries.push(entry);
            }
            Ok(entries)
        })?;
        let entries = Entry::all_in(&self.output, &mut context.limits, entries)?;
        let save = |name: &str, format, document: Document| {
            NewFile::create(&self.output.join(name))?
                .finish(|out| anyhow::Ok(document.write(format, &context.provenance, out)?))
        };
        save("index.md", Format::Markdown, atlas::page(&entries))?;
        save("index.html", Format::Html, atlas::illustrated_page(&entries, context.limits)?)?;
        Ok(Status::Done)
    }

    fn games(&self) -> Result<Vec<(usize, Game)>> {
        let mut flags = self.game.clone();
        flags.cap.get_or_insert(Caps((1..=4).map(Some).collect()));
        let chooses_k = flags.heaps_per_move.is_none() && flags.touch.is_none();
        if chooses_k {
            let most = self.heaps.0.iter().max().map_or(0, |&heaps| heaps.min(64));
            flags.heaps_per_move = Some(Numbers((2..=most).collect()));
        }
        let boards = BoardFlags { heaps: Some(self.heaps.clone()), max: Some(Numbers(vec![0])) };
        let mut games = boards_and_games(&boards, &flags)?;
        games.retain(|(heaps, _, game)| {
            !chooses_k || game.heaps_per_move().is_some_and(|k| k + 2 <= *heaps as u64)
        });
        ensure!(!games.is_empty(), "no k lies between 2 and n - 2; give -k, or a larger -n");
        Ok(games.into_iter().map(|(heaps, _, game)| (heaps, game)).collect())
    }
}
