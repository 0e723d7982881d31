//! Which position each cell of a picture stands for.

use moore_rules::{Board, Heap, Order, Position};

use super::{
    axis::Axes,
    coordinates::{Coordinate, Fixed, Origin, Size},
    motion::Motion,
    naming::{motions, names, panels},
};
use crate::error::{Error, Result, require};

const MAX_SIDE: usize = 10_000;
const MAX_CELLS: usize = 4_000_000;
const LIMITS_IN_WORDS: &str = "10,000 cells a side and 4,000,000 in all";

/// Rectangles of positions: a *panel* for each choice of the fixed values. The cells are numbered
/// panel by panel, and in each row by row from the origin.
#[derive(Debug, Clone)]
pub struct Slice {
    order: Order,
    axes: Axes,
    origin: Origin,
    size: Size,
    fixed: Vec<Fixed>,
    /// For each panel, one value of each fixed coordinate.
    panels: Vec<Vec<Fixed>>,
    motions: Vec<Motion>,
    /// For each heap, the coordinate that sets it, if one is named.
    names: Vec<Option<Coordinate>>,
    ceiling: Position,
}

/// A heap passes 64 bits.
struct TooLarge;

impl Slice {
    /// Checks that no heap is given twice, and that some cell is a position.
    pub fn new(heaps: usize, axes: Axes, size: Size, fixed: &[Fixed]) -> Result<Self> {
        Self::starting_at(Origin::default(), heaps, axes, size, fixed)
    }

    /// [`Slice::new`], with axes that start at `origin`.
    pub fn starting_at(
        origin: Origin,
        heaps: usize,
        axes: Axes,
        size: Size,
        fixed: &[Fixed],
    ) -> Result<Self> {
        Self::in_order(Order::Ascending, origin, heaps, axes, size, fixed)
    }

    /// [`Slice::starting_at`] for heaps in this order. Labelled heaps that are not named are empty.
    pub fn in_order(
        order: Order,
        origin: Origin,
        heaps: usize,
        axes: Axes,
        size: Size,
        fixed: &[Fixed],
    ) -> Result<Self> {
        Board::new(heaps, 0)?;
        require!(heaps >= 2, "a slice has two axes, so it needs at least two heaps");
        let names = names(heaps, &axes, fixed)?;
        require!(
            order == Order::Ascending
                || names.iter().flatten().all(|name| matches!(name, Coordinate::Heap(_))),
            "labelled heaps do not ascend, and so have no gaps; name them x0, x1, ..."
        );
        let motions = motions(&axes, fixed)?;
        let panels = panels(fixed)?;
        if size.width.max(size.height) > MAX_SIDE
            || size.width * size.height * panels.len() > MAX_CELLS
        {
            let times = if panels.len() > 1 {
                format!(" in {} panels", panels.len())
            } else {
                String::new()
            };
            return Err(Error::limit(format!(
                "a slice of {size}{times} is past the limits of {LIMITS_IN_WORDS}"
            )));
        }
        let ceiling = Position::sorting(vec![0; heaps]);
        let fixed = fixed.to_vec();
        let slice = Self { order, axes, origin, size, fixed, panels, motions, names, ceiling };
        Ok(Self { ceiling: slice.find_ceiling()?, ..slice })
    }

    fn find_ceiling(&self) -> Result<Position> {
        let too_large = || Error::limit("the heaps of this slice are too large to search");
        let is_small = |start: i128| start.unsigned_abs() <= Heap::MAX.into();
        if !is_small(self.origin.across) || !is_small(self.origin.up) {
            return Err(too_large());
        }
        let mut ceiling = None;
        let mut heaps = Vec::new();
        for cell in 0..self.cells() {
            if self.place(cell, &mut heaps).map_err(|TooLarge| too_large())? {
                let ceiling = ceiling.get_or_insert_with(|| heaps.clone());
                ceiling.iter_mut().zip(&heaps).for_each(|(most, &heap)| *most = heap.max(*most));
            }
        }
        ceiling.map(|heaps| self.order.position(heaps)).ok_or_else(|| {
            Error::input(
                "no cell of this slice is a position: the heaps x0, x1, ... must be in ascending \
                 order, so no gap is negative",
            )
        })
    }

    /// The number of cells in all its panels.
    pub fn cells(&self) -> usize {
        self.size.width * self.size.height * self.panels.len()
    }

    /// The smallest position that has every position of the slice below it.
    pub fn ceiling(&self) -> &Position {
        &self.ceiling
    }

    /// The heaps of a cell, written into `heaps`, or `None` if no position is there.
    pub fn position<'h>(&self, cell: usize, heaps: &'h mut Vec<Heap>) -> Option<&'h [Heap]> {
        (cell < self.cells() && self.place(cell, heaps).ok()?).then_some(heaps)
    }

    /// Writes the heaps of a cell, and says whether they are a position.
    fn place(&self, cell: usize, heaps: &mut Vec<Heap>) -> std::result::Result<bool, TooLarge> {
        let Size { width, height } = self.size;
        let fixed = &self.panels[cell / (width * height)];
        let mut wanted = [
            self.origin.across + (cell % width) as i128,
            self.origin.up + (cell / width % height) as i128,
        ];
        for &Fixed { coordinate, first, .. } in fixed {
            wanted[0] -= self.axes.across.weight(coordinate) * i128::from(first);
            wanted[1] -= self.axes.up.weight(coordinate) * i128::from(first);
        }
        for motion in &self.motions {
            let Some(values) = motion.reaching(wanted) else { continue };
            heaps.clear();
            heaps.resize(self.names.len(), 0);
            fixed.iter().for_each(|fixed| heaps[fixed.coordinate.index()] = fixed.first);
            for (coordinate, value) in motion.coordinates.into_iter().zip(values) {
                heaps[coordinate.index()] = value.try_into().map_err(|_| TooLarge)?;
            }
            if self.order == Order::Labelled {
                return Ok(true);
            }
            for index in 1..heaps.len() {
                if !matches!(self.names[index], Some(Coordinate::Heap(_))) {
                    heaps[index] = heaps[index].checked_add(heaps[index - 1]).ok_or(TooLarge)?;
                }
            }
            if heaps.is_sorted() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.ceiling.heaps().len()
    }

    /// What varies.
    pub fn axes(&self) -> &Axes {
        &self.axes
    }

    /// Where they start.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The numbers of cells in a panel.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The coordinates that are held at some value. Every other gap is 0.
    pub fn fixed(&self) -> &[Fixed] {
        &self.fixed
    }

    /// For each panel, its value of each fixed coordinate. The last one named varies fastest.
    pub fn panels(&self) -> &[Vec<Fixed>] {
        &self.panels
    }

    /// Whether some gap is 0 because nothing names it.
    pub fn has_unnamed_gaps(&self) -> bool {
        self.names.contains(&None)
    }
}
