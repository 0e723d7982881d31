//! Which position each cell of a picture stands for.

use std::{fmt, str::FromStr};

use anyhow::{Context as _, Result, bail, ensure};
use moore_rules::{Heap, Position};

use crate::{cli::whole_number, output::grouped, status::PastLimit};

const MAX_SIDE: usize = 10_000;
const MAX_CELLS: usize = 4_000_000;

/// One way to give the size of a heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coordinate {
    /// By how much it exceeds the heap below.
    Gap(usize),
    Heap(usize),
}

impl Coordinate {
    fn index(self) -> usize {
        let (Self::Gap(index) | Self::Heap(index)) = self;
        index
    }
}

impl FromStr for Coordinate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let read = || {
            let (list, index) = text.split_at_checked(1)?;
            let bracketed = index.strip_prefix('[').and_then(|index| index.strip_suffix(']'));
            let index = bracketed.unwrap_or(index).parse().ok()?;
            match list {
                "g" => Some(Self::Gap(index)),
                "x" => Some(Self::Heap(index)),
                _ => None,
            }
        };
        read().ok_or_else(|| {
            format!(
                "`{}` is neither a gap, such as g0, nor a heap, such as x1",
                text.escape_debug()
            )
        })
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gap(index) => write!(f, "g{index}"),
            Self::Heap(index) => write!(f, "x{index}"),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Axes {
    pub across: Coordinate,
    pub up: Coordinate,
}

impl FromStr for Axes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [across, up] => Ok(Self { across: across.parse()?, up: up.parse()? }),
            _ => Err("give two axes, such as g0,g1 or x0,x1".to_owned()),
        }
    }
}

/// The numbers of cells across and up.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Size {
    pub width: usize,
    pub height: usize,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) =
            text.split_once(['x', 'X', '×']).ok_or("give a width and a height, such as 240x40")?;
        let side = |text| match whole_number(text)? {
            0 => Err("a slice needs at least one cell each way".to_owned()),
            cells => Ok(usize::try_from(cells).unwrap_or(usize::MAX)),
        };
        Ok(Self { width: side(width)?, height: side(height)? })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A coordinate that is the same in every cell.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fixed(Coordinate, Heap);

impl FromStr for Fixed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) =
            text.split_once('=').ok_or("give a gap or a heap with its value, such as g2=1")?;
        Ok(Self(name.parse()?, whole_number(value)?))
    }
}

/// A rectangle of positions. Its cells are numbered row by row, from the origin.
#[derive(Debug, Clone)]
pub(crate) struct Slice {
    pub(super) axes: Axes,
    pub(super) size: Size,
    fixed: Vec<Fixed>,
    ceiling: Position,
}

impl Slice {
    /// Checks that no heap is given twice, and that some cell is a position.
    pub(crate) fn new(heaps: usize, axes: Axes, size: Size, fixed: &[Fixed]) -> Result<Self> {
        ensure!(heaps >= 2, "a slice has two axes, so it needs at least two heaps");
        let mut named: Vec<Option<Coordinate>> = vec![None; heaps];
        for name in [axes.across, axes.up].into_iter().chain(fixed.iter().map(|fixed| fixed.0)) {
            let slot = named.get_mut(name.index()).with_context(|| {
                let last = heaps - 1;
                format!(
                    "there is no {name}: {heaps} heaps are x0 to x{last}, with gaps g0 to g{last}"
                )
            })?;
            match slot.replace(name) {
                Some(earlier) if earlier == name => bail!("{name} is named twice"),
                Some(earlier) => bail!("{earlier} and {name} both set one heap; name only one"),
                None => {}
            }
        }
        if size.width.max(size.height) > MAX_SIDE || size.width * size.height > MAX_CELLS {
            bail!(PastLimit(format!(
                "a slice of {size} is past the limits of {} cells a side and {} in all",
                grouped(MAX_SIDE as u64),
                grouped(MAX_CELLS as u64)
            )));
        }
        let ceiling = Position::sorting(vec![0; heaps]);
        let slice = Self { axes, size, fixed: fixed.to_vec(), ceiling };
        Ok(Self { ceiling: slice.find_ceiling()?, ..slice })
    }

    fn find_ceiling(&self) -> Result<Position> {
        let reach = (self.size.width + self.size.height) as Heap;
        if self.fixed.iter().try_fold(reach, |sum, fixed| sum.checked_add(fixed.1)).is_none() {
            bail!(PastLimit("the heaps of this slice are too large to search".to_owned()));
        }
        let (mut ceiling, mut heaps) = (None, Vec::new());
        for cell in 0..self.cells() {
            let Some(heaps) = self.position(cell, &mut heaps) else { continue };
            let ceiling = ceiling.get_or_insert_with(|| heaps.to_vec());
            ceiling.iter_mut().zip(heaps).for_each(|(most, &heap)| *most = heap.max(*most));
        }
        ceiling.map(Position::sorting).context(
            "no cell of this slice is a position: the heaps x0, x1, ... must be in ascending order",
        )
    }

    pub(super) fn cells(&self) -> usize {
        self.size.width * self.size.height
    }

    /// The smallest position that has every position of the slice below it.
    pub(crate) fn ceiling(&self) -> &Position {
        &self.ceiling
    }

    /// The heaps of a cell, written into `heaps`, or `None` if they are not ascending.
    pub(super) fn position<'h>(&self, cell: usize, heaps: &'h mut Vec<Heap>) -> Option<&'h [Heap]> {
        let (column, row) = ((cell % self.size.width) as Heap, (cell / self.size.width) as Heap);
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

    /// What is held constant, as in `g2 = 1, other gaps 0`. It is empty for two heaps.
    pub(super) fn constants(&self) -> String {
        let mut parts: Vec<String> =
            self.fixed.iter().map(|Fixed(name, value)| format!("{name} = {value}")).collect();
        if parts.len() + 2 < self.ceiling.heaps().len() {
            parts.push("other gaps 0".to_owned());
        }
        parts.join(", ")
    }
}
