//! The axes and the size of a slice, as users write them.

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

/// The coordinates that vary. They are written as in `g0,g1`.
#[derive(Debug, Clone, Copy)]
pub struct Axes {
    /// The one that runs across.
    pub across: Coordinate,
    /// The one that runs up.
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

/// A coordinate that is the same in every cell. It is written as in `g2=1`.
#[derive(Debug, Clone, Copy)]
pub struct Fixed(pub Coordinate, pub Heap);

impl FromStr for Fixed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) =
            text.split_once('=').ok_or("give a gap or a heap with its value, such as g2=1")?;
        Ok(Self(name.parse()?, whole_number(value)?))
    }
}

/// Where the axes start. It is written as in `100,0`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Origin {
    /// The value of the first column.
    pub across: Heap,
    /// The value of the lowest row.
    pub up: Heap,
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (across, up) =
            text.split_once(',').ok_or("give a start for each axis, such as 100,0")?;
        Ok(Self { across: whole_number(across)?, up: whole_number(up)? })
    }
}
