//! Which position each cell of a picture stands for.

use moore_rules::{Board, Heap, Position};

use super::coordinates::{Axes, Coordinate, Fixed, Origin, Size};
use crate::error::{Error, Result, require};

const MAX_SIDE: usize = 10_000;
const MAX_CELLS: usize = 4_000_000;
const LIMITS_IN_WORDS: &str = "10,000 cells a side and 4,000,000 in all";

/// A rectangle of positions. Its cells are numbered row by row, from the origin.
#[derive(Debug, Clone)]
pub struct Slice {
    axes: Axes,
    origin: Origin,
    size: Size,
    fixed: Vec<Fixed>,
    ceiling: Position,
}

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
        Board::new(heaps, 0)?;
        require!(heaps >= 2, "a slice has two axes, so it needs at least two heaps");
        let last = heaps - 1;
        let mut named: Vec<Option<Coordinate>> = vec![None; heaps];
        for name in [axes.across, axes.up].into_iter().chain(fixed.iter().map(|fixed| fixed.0)) {
            require!(
                name.index() < heaps,
                "there is no {name}: {heaps} heaps are x0 to x{last}, with gaps g0 to g{last}"
            );
            if let Some(earlier) = named[name.index()].replace(name) {
                require!(earlier != name, "{name} is named twice");
                return Err(Error::input(format!(
                    "{earlier} and {name} both set one heap; name only one"
                )));
            }
        }
        if size.width.max(size.height) > MAX_SIDE || size.width * size.height > MAX_CELLS {
            return Err(Error::limit(format!(
                "a slice of {size} is past the limits of {LIMITS_IN_WORDS}"
            )));
        }
        let ceiling = Position::sorting(vec![0; heaps]);
        let slice = Self { axes, origin, size, fixed: fixed.to_vec(), ceiling };
        Ok(Self { ceiling: slice.find_ceiling()?, ..slice })
    }

    fn find_ceiling(&self) -> Result<Position> {
        let reach = (self.size.width + self.size.height) as Heap;
        let values = self.fixed.iter().map(|fixed| fixed.1);
        if values
            .chain([self.origin.across, self.origin.up])
            .try_fold(reach, Heap::checked_add)
            .is_none()
        {
            return Err(Error::limit("the heaps of this slice are too large to search"));
        }
        let mut ceiling = None;
        let mut heaps = Vec::new();
        for cell in 0..self.cells() {
            let Some(heaps) = self.position(cell, &mut heaps) else { continue };
            let ceiling = ceiling.get_or_insert_with(|| heaps.to_vec());
            ceiling.iter_mut().zip(heaps).for_each(|(most, &heap)| *most = heap.max(*most));
        }
        ceiling.map(Position::sorting).ok_or_else(|| Error::input("no cell of this slice is a position: the heaps x0, x1, ... must be in ascending order"))
    }

    pub(super) fn cells(&self) -> usize {
        self.size.width * self.size.height
    }

    /// The smallest position that has every position of the slice below it.
    pub fn ceiling(&self) -> &Position {
        &self.ceiling
    }

    /// The heaps of a cell, written into `heaps`, or `None` if they are not ascending.
    pub(super) fn position<'h>(&self, cell: usize, heaps: &'h mut Vec<Heap>) -> Option<&'h [Heap]> {
        let column = self.origin.across + (cell % self.size.width) as Heap;
        let row = self.origin.up + (cell / self.size.width) as Heap;
        let on_axes = [Fixed(self.axes.across, column), Fixed(self.axes.up, row)];
        heaps.clear();
        heaps.resize(self.ceiling.heaps().len(), 0);
        // A bit for each heap that is given outright, and not by its gap.
        let mut outright = 0_u64;
        for &Fixed(name, value) in on_axes.iter().chain(&self.fixed) {
            heaps[name.index()] = value;
            outright |= u64::from(matches!(name, Coordinate::Heap(_))) << name.index();
        }
        for index in (1..heaps.len()).filter(|index| outright >> index & 1 == 0) {
            heaps[index] += heaps[index - 1];
        }
        heaps.is_sorted().then_some(heaps)
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.ceiling.heaps().len()
    }

    /// The coordinates that vary.
    pub fn axes(&self) -> Axes {
        self.axes
    }

    /// Where they start.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The numbers of cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The coordinates that are held at some value. Every other gap is 0.
    pub fn fixed(&self) -> &[Fixed] {
        &self.fixed
    }
}
