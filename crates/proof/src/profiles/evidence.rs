//! The table that a proof checked, kept for whoever wants to read it or check it again.

use std::fmt;

use moore_rules::Position;
use serde::{Serialize, Serializer};

use crate::{
    Pattern,
    profiles::table::{Table, valid},
};

/// A proved rule's value on each cell of its [`Pattern`]. Only a proof can make one.
///
/// An outcome is 0 for a loss and 1 for a win. The value of a cell is that of every position in it.
/// With guards a cell may hold no position, and then its value means nothing and may be absent.
/// A cell outside the claim's region has no value.
///
/// It serialises as `pattern`, with the fields of that type, and `values`, in the order of
/// [`Evidence::cells`].
#[derive(Serialize)]
pub struct Evidence {
    pattern: Pattern,
    #[serde(serialize_with = "serialize_values")]
    values: Vec<u16>,
}

/// One cell of an [`Evidence`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellValue {
    /// Its place in [`Evidence::cells`].
    pub number: usize,
    /// For each gap, its least size in the cell. A gap that is at or past its threshold may be
    /// larger by any multiple of its period.
    pub gaps: Vec<usize>,
    /// For each guard, how many of its cuts are at or below its value.
    pub classes: Vec<usize>,
    /// The rule's value. Only a cell that holds no position of the claim's region can have none.
    pub value: Option<u64>,
}

impl Evidence {
    /// The caller has found `table` consistent on all its profiles.
    pub(crate) fn of_checked(table: Table) -> Self {
        Self { pattern: table.pattern, values: table.values }
    }

    /// What sorts the positions into cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Every cell. The first gap changes fastest, and the last guard slowest.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellValue> + '_ {
        (0..self.values.len()).map(|number| self.cell(number))
    }

    /// The cell in which `position` lies, or `None` if it has another number of heaps.
    pub fn cell_of(&self, position: &Position) -> Option<CellValue> {
        let fits = position.heaps().len() == self.pattern.periods.len();
        fits.then(|| self.cell(self.pattern.cell_of(position)))
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&self.values[..])) as u64 + self.pattern.bytes()
    }

    fn cell(&self, number: usize) -> CellValue {
        let mut gaps = self.pattern.coordinates(number);
        let classes = gaps.split_off(self.pattern.periods.len());
        CellValue { number, gaps, classes, value: valid(self.values[number]) }
    }
}

/// Leaves out the values, of which there may be millions.
impl fmt::Debug for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evidence").field("pattern", &self.pattern).finish_non_exhaustive()
    }
}

fn serialize_values<S: Serializer>(values: &[u16], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.iter().copied().map(valid))
}
