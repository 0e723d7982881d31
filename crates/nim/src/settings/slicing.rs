//! A slice as users name it.

use std::path::{Path, PathBuf};

use moore_rules::{Limits, Measure, Ruleset};

use super::{
    boards::no_heaps,
    files::{FormulaText, open_table},
    games::GameSettings,
};
use crate::{
    engine::Engine,
    error::Result,
    shipped,
    slice::{Axes, Fixed, Origin, Plot, Size, Slice},
};

/// The settings of a [`Plot`]. A table gives whatever the others leave out.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Slicing {
    /// The game.
    pub games: GameSettings,
    /// The number of heaps.
    pub heaps: Option<usize>,
    /// What varies. By default that is `g0` and `g1`, or two gaps across the walls of a game of the atlas.
    pub axes: Option<Axes>,
    /// Where they start, by default at 0.
    pub origin: Option<Origin>,
    /// The numbers of cells.
    pub size: Size,
    /// The coordinates that are held at some value, or have a panel for each of several.
    pub fixed: Vec<Fixed>,
    /// A rule whose errors are to be marked.
    pub rule: Option<FormulaText>,
    /// What is computed.
    pub measure: Measure,
    /// How it is computed.
    pub engine: Engine,
    /// A saved table to read the values from.
    pub table: Option<PathBuf>,
}

impl Slicing {
    /// The size unless another is set.
    pub const SIZE: Size = Size { width: 60, height: 20 };

    /// The outcomes of a game, in its default slice.
    pub fn new(games: GameSettings) -> Self {
        Self {
            games,
            heaps: None,
            axes: None,
            origin: None,
            size: Self::SIZE,
            fixed: Vec::new(),
            rule: None,
            measure: Measure::Outcome,
            engine: Engine::Best,
            table: None,
        }
    }

    /// The files that [`Slicing::plot`] reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.rule
            .iter()
            .filter_map(FormulaText::file)
            .chain(self.table.as_deref())
            .chain(self.games.file())
    }

    /// The job, whose memory is then held in `limits`.
    pub fn plot(&self, limits: &mut Limits<'_>) -> Result<Plot> {
        let rule = FormulaText::read_any(self.rule.as_ref(), limits)?;
        let (game, heaps, table) = match &self.table {
            Some(path) => {
                let (table, game) =
                    open_table(path, self.engine, |game, heaps| self.games.confirm(game, heaps))?;
                (game, self.heaps.unwrap_or(table.board().heaps()), Some(table))
            }
            None => {
                let heaps = self.heaps.or(self.games.heaps()).ok_or_else(no_heaps)?;
                (self.games.one_on(heaps)?, heaps, None)
            }
        };
        let walls = self.leaves_the_slice_open().then(|| shipped::walls(&game, heaps)).flatten();
        let slice = match &walls {
            Some(walls) => Slice::crossing(heaps, walls, self.size)?,
            None => {
                let (order, origin) = (game.order(), self.origin.unwrap_or_default());
                let axes = self.axes.clone().unwrap_or_else(|| Axes::first(order));
                Slice::in_order(order, origin, heaps, axes, self.size, &self.fixed)?
            }
        };
        let mut plot = Plot::new(game, slice);
        plot.measure = self.measure;
        // Such a slice is far from the empty position, and its game has an automaton.
        let takes_boxes = walls.is_some() && self.engine == Engine::Best;
        plot.engine = if takes_boxes { Engine::Boxes } else { self.engine };
        plot.table = table;
        plot.rule = rule;
        Ok(plot)
    }

    /// Walls are those of outcomes, and a table might not reach them.
    fn leaves_the_slice_open(&self) -> bool {
        self.axes.is_none()
            && self.origin.is_none()
            && self.fixed.is_empty()
            && self.table.is_none()
            && self.measure == Measure::Outcome
    }
}
