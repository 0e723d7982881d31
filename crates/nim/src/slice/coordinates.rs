//! The coordinates and the size of a slice, as users write them.

use std::{fmt, str::FromStr};

use moore_rules::Heap;

use crate::input::whole_number;

/// One way to give the size of a heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coordinate {
    /// By how much it exceeds the heap below.
    Gap(usize),
    /// Outright.
    Heap(usize),
}

impl Coordinate {
    pub(super) fn index(self) -> usize {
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

/// The numbers of cells across and up.
#[derive(Debug, Clone, Copy)]
pub struct Size {
    /// Across.
    pub width: usize,
    /// Up.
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

/// A coordinate that is the same in every cell of a panel. It is written as in `g2=1`, or as in
/// `g2=0..3` for a panel with each of those values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fixed {
    /// The gap or the heap.
    pub coordinate: Coordinate,
    /// Its value in the first panel.
    pub first: Heap,
    /// Its value in the last.
    pub last: Heap,
}

impl Fixed {
    /// With one value.
    pub fn at(coordinate: Coordinate, value: Heap) -> Self {
        Self { coordinate, first: value, last: value }
    }

    /// How many values it takes, or `usize::MAX` if they are more.
    pub(super) fn values(self) -> usize {
        usize::try_from(self.last - self.first).map_or(usize::MAX, |steps| steps.saturating_add(1))
    }
}

impl FromStr for Fixed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) =
            text.split_once('=').ok_or("give a gap or a heap with its value, such as g2=1")?;
        let (first, last) = values.split_once("..").unwrap_or((values, values));
        Ok(Self {
            coordinate: name.parse()?,
            first: whole_number(first)?,
            last: whole_number(last)?,
        })
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.coordinate, self.first)?;
        if self.first == self.last { Ok(()) } else { write!(f, "..{}", self.last) }
    }
}

/// Where the axes start. It is written as in `100,0` or `-30,0`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Origin {
    /// The value of the first column.
    pub across: i128,
    /// The value of the lowest row.
    pub up: i128,
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (across, up) =
            text.split_once(',').ok_or("give a start for each axis, such as 100,0")?;
        let start = |text: &str| match text.trim().strip_prefix('-') {
            Some(size) => whole_number(size).map(|size| -i128::from(size)),
            None => whole_number(text).map(i128::from),
        };
        Ok(Self { across: start(across)?, up: start(up)? })
    }
}
