//! `atlas`: `discover` over many games.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use moore_files::{NewFile, refuse_foreign};
use moore_nim::{Board, Error, Game, Result, atlas};
use moore_report::{Format, Report};

use super::discover::BudgetFlag;
use crate::{
    context::Context,
    flags::{Caps, Counts, GameFlags, Numbers, check_rows},
    status::Status,
};

const MARKDOWN_INDEX: &str = "index.md";
const HTML_INDEX: &str = "index.html";

/// Look for the rules of many games, and keep what is found
///
/// Without flags, the 60 games with n from 4 to 8, k from 2 to n - 2 and m from 1 to 4. Each finished
/// game is saved in the folder, so a stopped run goes on where it was. The folder's index lists every
/// game in it: index.md as text, and index.html with pictures. Other files of those names are refused.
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
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        if self.report {
            self.recheck(context)?;
        } else {
            self.search(context)?;
        }
        Ok(Status::Done)
    }

    fn recheck(&self, context: &mut Context<'_, '_>) -> Result<()> {
        let mut atlas = atlas::Atlas::new(&self.output, context.limits);
        atlas.check_all()?;
        let galleries = if context.shows_pictures() { atlas.galleries()? } else { Vec::new() };
        let has_page =
            context.shows_pictures() || !matches!(context.format, Format::Json | Format::Csv);
        let families = if has_page { atlas.families()? } else { Vec::new() };
        context.report(|report| report.atlas(&families, atlas.entries(), &galleries))
    }

    fn search(&self, context: &mut Context<'_, '_>) -> Result<()> {
        let games = self.games()?;
        self.refuse_foreign_index()?;
        // Here the time limit is for the search of each game, and not for the whole.
        let budget = self.budget.get(context);
        context.limits = context.limits.with_time(Duration::MAX);
        let mut atlas = atlas::Atlas::new(&self.output, context.limits);
        let made_by = context.provenance.to_string();
        context.report(|report| {
            games.iter().try_for_each(|(heaps, game)| {
                report.entry(atlas.find(game, *heaps, budget, &made_by)?)?;
                report.flush()
            })
        })?;
        atlas.check_all()?;
        let families = atlas.families()?;
        // The search may have taken hours.
        self.refuse_foreign_index()?;
        let save = |name: &str, format, galleries: &[_]| {
            NewFile::create(&self.output.join(name))?.finish(|out| {
                let mut report = Report::new(format, context.provenance, context.limits, out);
                report.atlas(&families, atlas.entries(), galleries)?;
                report.finish()
            })
        };
        save(MARKDOWN_INDEX, Format::Markdown, &[])?;
        save(HTML_INDEX, Format::Html, &atlas.galleries()?)
    }

    fn refuse_foreign_index(&self) -> Result<()> {
        for name in [MARKDOWN_INDEX, HTML_INDEX] {
            refuse_foreign(&self.output.join(name), Report::is_atlas_page)?;
        }
        Ok(())
    }

    fn games(&self) -> Result<Vec<(usize, Game)>> {
        let mut flags = self.game.clone();
        if flags.take.is_none() {
            flags.cap.get_or_insert(Caps((1..=4).map(Some).collect()));
        }
        let chooses_k = flags.heaps_per_move.is_none() && flags.touch.is_none();
        if chooses_k {
            let most =
                self.heaps.0.iter().max().map_or(0, |&heaps| heaps.min(Board::MAX_HEAPS as u64));
            flags.heaps_per_move = Some(Counts::fixed(2..=most));
        }
        let mut chosen = Vec::new();
        for heaps in self.heaps.heap_counts() {
            let games = flags.games_on(heaps)?;
            check_rows(&[self.heaps.0.len(), games.len()])?;
            Board::new(heaps, 0)?;
            let is_wanted = |game: &&Game| {
                !chooses_k || game.heaps_per_move().is_some_and(|k| k + 2 <= heaps as u64)
            };
            chosen.extend(games.iter().filter(is_wanted).map(|game| (heaps, game.clone())));
        }
        if chosen.is_empty() {
            return Err(Error::input("no k lies between 2 and n - 2; give -k, or a larger -n"));
        }
        Ok(chosen)
    }
}
