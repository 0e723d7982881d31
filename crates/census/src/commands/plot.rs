//! `plot`: a two-dimensional slice of a game.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use moore_files::NewFile;
use moore_formula::Formula;
use moore_rules::{Board, Limits};
use moore_solve::Search;

use super::Files;
use crate::{
    cli::{GameFlags, SearchFlags, heap_count},
    context::{Context, Searches},
    formulas,
    output::{Format, Printer, parameters},
    picture::{self, Axes, Claims, Fixed, Grid, MAX_TERMINAL_SIZE, Mark, Plate, Size, Slice},
    scope::TableFlag,
    status::Status,
};

/// Draw a two-dimensional slice of a game
///
/// An axis is a heap (x0, x1, ..., ascending) or a gap (g0 = x0, g1 = x1 - x0, ...), and starts at
/// 0. Gaps that are not named are 0. A cell whose heaps are not ascending is left blank. Exits with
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
            _ => bail!("cannot tell what to write to {}: end it with .png or .svg", path.display()),
        }
    }
}

impl Plot {
    pub(super) fn files(&self) -> Files<'_> {
        let rule = self.rule.as_deref().and_then(formulas::file_of);
        Files {
            written: self.output.as_deref().into_iter().collect(),
            others: rule.into_iter().chain(self.table.path()).collect(),
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let file_type = self.output.as_deref().map(FileType::of).transpose()?;
        let rule = self.rule.as_deref().map(|text| formulas::read(context, text)).transpose()?;
        let (slice, mut search) = self.slice_and_search(context.limits)?;
        if file_type.is_none() {
            self.vet_for_terminal(context.format)?;
        }
        let file = self.output.as_deref().map(NewFile::create).transpose()?;
        // The rule goes first, so that its errors do not wait for the search.
        let mut claims = None;
        if let Some(rule) = &rule {
            let rule = formulas::compile(rule, &mut search)?;
            formulas::vet_rule(context, &rule, search.measure())?;
            claims = Some(Claims::of(&rule, search.measure(), &slice, search.limits())?);
        }
        let grid = Grid::search(slice, &search, claims.as_ref())?;
        let rule = rule.as_ref().map(Formula::one_line);
        let plate = Plate { grid: &grid, game: search.game(), rule: rule.as_deref() };
        let Some((file, file_type)) = file.zip(file_type) else {
            let text = plate.text(&context.provenance);
            write!(context.out, "{text}")?;
            return Ok(Status::Done);
        };
        let drawing = plate.drawing(&context.provenance);
        search.limits().holding(drawing.encoding_bytes())?.check()?;
        match file_type {
            FileType::Png => file.write(drawing.png()?)?,
            FileType::Svg => file.write(drawing.svg())?,
        }
        let mut record = parameters(search.board().heaps(), None, search.game());
        record.push(("positions", grid.count(|mark| mark != Mark::Blank).into()));
        record.extend(rule.is_some().then(|| ("wrong", grid.count(Mark::is_error).into())));
        record.push(("file", self.output.as_ref().map(|path| path.display().to_string()).into()));
        Printer::print(context, |context, printer| printer.push(context, record))?;
        Ok(Status::Done)
    }

    /// The slice, and the search of a board that holds it.
    fn slice_and_search<'a>(&self, limits: Limits<'a>) -> Result<(Slice, Search<'a>)> {
        let table = self.table.open(&self.game)?;
        let heaps = self.heaps.or(table.as_ref().map(|(table, _)| table.board().heaps()));
        let heaps = Board::new(heaps.context("say how many heaps there are, with -n")?, 0)?.heaps();
        let slice = Slice::new(heaps, self.axes, self.size, &self.fix)?;
        let search = match table {
            Some((table, game)) => {
                let board = Board::new(heaps, slice.ceiling().heaps()[heaps - 1])?;
                picture::beside(&slice, limits)?
                    .search_for(game, board, &self.search)
                    .with_table(table)
            }
            None => picture::plan(limits, &self.game.one_game()?, &self.search, &slice)?,
        };
        Ok((slice, search))
    }

    fn vet_for_terminal(&self, format: Format) -> Result<()> {
        ensure!(
            format == Format::Text,
            "without -o a slice is drawn as text; `list` gives its values in other formats"
        );
        ensure!(
            self.size.width <= MAX_TERMINAL_SIZE.width
                && self.size.height <= MAX_TERMINAL_SIZE.height,
            "a slice of {} is too large for a terminal, which takes up to {MAX_TERMINAL_SIZE}; \
             give -o FILE.png or -o FILE.svg",
            self.size
        );
        Ok(())
    }
}
