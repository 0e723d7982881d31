//! `plot`: a two-dimensional slice of a game.

use std::path::{Path, PathBuf};

use clap::Args;
use moore_files::NewFile;
use moore_nim::{
    Error, Limits, Result,
    slice::{Axes, Fixed, Origin, Size, Slice},
};
use moore_report::{Captions, Picture};

use super::Files;
use crate::{
    context::Context,
    flags::{GameFlags, SearchFlags, TableFlag, file_of, heap_count, read_formula},
    status::Status,
};

/// Draw a two-dimensional slice of a game
///
/// An axis is a heap (x0, x1, ..., ascending) or a gap (g0 = x0, g1 = x1 - x0, ...), and starts at
/// --origin. Gaps that are not named are 0. A cell whose heaps are not ascending is left blank. Exits with
/// 0 once the picture is drawn, even if it shows that a rule is wrong.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim plot -n 3 -k 2 -m 2 --axes g0,g1 --size 40x12
  moore-nim plot -n 4 -k 2 -m 2 --axes g0,g1 --size 360x120 -o slice.png
  moore-nim plot -n 3 -k 2 -m 3 --axes x1,x2 --fix x0=4 --value grundy -o grundy.svg
  moore-nim plot -n 4 -k 2 -m 1 --rule 'columns([h % 2 for h in x], 3)' -o errors.png")]
pub(crate) struct Plot {
    /// The gap or heap that runs across, and the one that runs up
    #[arg(long, value_name = "A,B", default_value = "g0,g1")]
    axes: Axes,
    /// Where the two axes start
    #[arg(long, value_name = "A,B", default_value = "0,0", allow_hyphen_values = true)]
    origin: Origin,
    /// Leave out the title and the footer; the command stays in the file's metadata
    #[arg(long)]
    bare: bool,
    /// The numbers of cells across and up
    #[arg(long, value_name = "WxH", default_value = "60x20", allow_hyphen_values = true)]
    size: Size,
    /// The values of other gaps or heaps, such as g2=1,g3=0
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
    fix: Vec<Fixed>,
    /// Mark where this formula, or @FILE, is wrong; true means a loss, or with --value it gives the number
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    rule: Option<String>,
    /// A .png or .svg file [default: draw a small slice as text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The number of heaps
    #[arg(short = 'n', long, value_name = "N", value_parser = heap_count, required_unless_present = "table")]
    #[arg(allow_negative_numbers = true, help_heading = "The game")]
    heaps: Option<usize>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    table: TableFlag,
}

enum FileType {
    Png,
    Svg,
}

impl FileType {
    fn of(path: &Path) -> Result<Self> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            _ => Err(Error::input(format!(
                "cannot tell what to write to {}: end it with .png or .svg",
                path.display()
            ))),
        }
    }
}

impl Plot {
    pub(super) fn files(&self) -> Files<'_> {
        let rule = self.rule.as_deref().and_then(file_of);
        Files {
            written: self.output.as_deref().into_iter().collect(),
            others: rule.into_iter().chain(self.table.table.as_deref()).collect(),
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let file_type = self.output.as_deref().map(FileType::of).transpose()?;
        let plot = self.plot(&mut context.limits)?;
        let limits = context.limits;
        let captions = if self.bare { Captions::Bare } else { Captions::Shown };
        plot.vet(limits)?.inspect(|warning| context.watch.warn(warning));
        if file_type.is_none() && context.collected.is_none() {
            return context.report(|report| {
                report.expect_slice(self.size)?;
                report.slice(&plot.run(limits)?, captions)?;
                Ok(Status::Done)
            });
        }
        let file = self.output.as_deref().map(NewFile::create).transpose()?;
        let grid = plot.run(limits)?;
        let picture = Picture::new(&grid, captions, context.provenance, limits)?;
        match file.zip(file_type) {
            Some((file, FileType::Png)) => file.write(picture.png()?)?,
            Some((file, FileType::Svg)) => file.write(picture.svg())?,
            None => {}
        }
        if let Some(collected) = &mut context.collected {
            collected.picture = Some((picture.png()?, picture.svg()));
        }
        context.report(|report| match &self.output {
            Some(path) => report.plotted(&grid, path),
            None => report.pictured(&grid),
        })?;
        Ok(Status::Done)
    }

    fn plot(&self, limits: &mut Limits<'_>) -> Result<moore_nim::Plot> {
        let rule = self.rule.as_deref().map(|text| read_formula(text, limits)).transpose()?;
        let (table, game) = match self.table.open(|game, heaps| self.game.confirm(game, heaps))? {
            Some((table, game)) => (Some(table), game),
            None => (
                None,
                self.heaps
                    .map_or_else(|| self.game.one_game(), |heaps| self.game.one_game_on(heaps))?,
            ),
        };
        let heaps = (self.heaps.or(table.as_ref().map(|table| table.board().heaps())))
            .ok_or_else(|| Error::input("say how many heaps there are, with -n"))?;
        let mut plot = moore_nim::Plot::new(
            game,
            Slice::starting_at(self.origin, heaps, self.axes, self.size, &self.fix)?,
        );
        plot.measure = self.search.measure()?;
        plot.engine = self.search.engine();
        plot.table = table;
        plot.rule = rule;
        Ok(plot)
    }
}
