//! `plot`: a two-dimensional slice of a game.

use std::path::PathBuf;

use clap::Args;
use moore_nim::{
    Result,
    settings::{FormulaText, Slicing, heap_count, refuse_overwrites},
    slice::{Axes, Fixed, Origin, Size},
};

use crate::{
    context::Context,
    flags::{GameFlags, SearchFlags, TableFlag},
    status::Status,
    wording::worded,
};

/// Draw a two-dimensional slice of a game
///
/// An axis is a heap (x0, x1, ..., ascending), a gap (g0 = x0, g1 = x1 - x0, ...), or a sum or
/// difference of them, and starts at --origin. Gaps that are not named are 0. A cell with no position
/// is left blank. Exits with 0 once the picture is drawn, even if it shows that a rule is wrong.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim plot -n 3 -k 2 -m 2 --axes g0,g1 --size 40x12
  moore-nim plot -n 4 -k 2 -m 2 --axes g0,g1 --size 360x120 -o slice.png
  moore-nim plot -n 3 -k 2 -m 3 --axes x1,x2 --fix x0=4 --value grundy -o grundy.svg
  moore-nim plot -n 4 -k 2 -m 1 --misere --axes 'g0-g2,g3' --origin -30,0 --fix g1=0..3 -o a.pdf
  moore-nim plot -n 4 -k 2 -m 1 --rule 'columns([h % 2 for h in x], 3)' -o errors.png")]
pub(crate) struct Plot {
    /// What runs across, and what runs up, such as x0,x1 or g0-g2,g3 [default: across the walls of a game of the atlas, or else g0,g1]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    axes: Option<Axes>,
    /// Where the two axes start [default: 0,0]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    origin: Option<Origin>,
    /// The numbers of cells across and up
    #[arg(long, value_name = "WxH", default_value_t = Slicing::SIZE, allow_hyphen_values = true)]
    size: Size,
    /// The values of other gaps or heaps, such as g2=1,g3=0; a range, as in g4=0..3, draws a panel for each value
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
    fix: Vec<Fixed>,
    /// Mark where this formula, or @FILE, is wrong; true means a loss, or with --value it gives the number
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    rule: Option<FormulaText>,
    /// A .png, .svg or .pdf file [default: draw a small slice as text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The number of heaps
    #[arg(short = 'n', long, value_name = "N", value_parser = worded(heap_count), required_unless_present = "table")]
    #[arg(allow_negative_numbers = true, help_heading = "The game")]
    heaps: Option<usize>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    table: TableFlag,
}

impl Plot {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let slicing = self.slicing()?;
        let output = self.output.as_deref();
        refuse_overwrites(output, slicing.files())?;
        let plot = slicing.plot(&mut context.limits)?;
        let captions = context.captions;
        if output.is_some() {
            context.report(|report| report.picture(plot, captions, output))?;
        } else {
            context.report(|report| report.slice(plot, captions))?;
        }
        Ok(Status::Done)
    }

    fn slicing(&self) -> Result<Slicing> {
        let mut slicing = Slicing::new(self.game.games());
        slicing.heaps = self.heaps;
        slicing.axes.clone_from(&self.axes);
        slicing.origin = self.origin;
        slicing.size = self.size;
        slicing.fixed.clone_from(&self.fix);
        slicing.rule.clone_from(&self.rule);
        slicing.measure = self.search.measure()?;
        slicing.engine = self.search.engine();
        slicing.table.clone_from(&self.table.table);
        Ok(slicing)
    }
}
