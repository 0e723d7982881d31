//! A guess at what decides a position, and its fit to a board.

use std::fmt;

use foldhash::HashMap;

use super::{
    data::{Data, gaps_of},
    literal::Form,
};

/// The most cells of a model that are kept, each with one position.
const MAX_CELLS: usize = 1_500_000;

/// A gap counts exactly below the threshold, and from there on modulo the period.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Axis {
    pub threshold: i64,
    pub period: i64,
}

impl Axis {
    pub(super) fn size(self) -> i64 {
        self.threshold + self.period
    }

    fn fold(self, gap: i64) -> i64 {
        if gap < self.size() { gap } else { self.threshold + (gap - self.threshold) % self.period }
    }
}

/// Tells the positions at which a form is below a cut from the others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Plane {
    pub form: Form,
    pub cut: i64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Model {
    pub axes: Vec<Axis>,
    pub planes: Vec<Plane>,
}

impl Model {
    /// The number of the cell of these gaps, or `None` if the cells are too many to number.
    fn cell(&self, gaps: &[i64]) -> Option<i64> {
        let digits = self.axes.iter().zip(gaps).map(|(axis, &gap)| (axis.fold(gap), axis.size()));
        let sides = self.planes.iter().map(|plane| (i64::from(plane.form.at(gaps) < plane.cut), 2));
        digits
            .chain(sides)
            .try_fold(0i64, |cell, (digit, size)| cell.checked_mul(size)?.checked_add(digit))
    }

    /// The models that read a little less than this one.
    fn coarser(&self) -> impl Iterator<Item = Self> + '_ {
        let fewer_planes = (0..self.planes.len()).rev().map(|plane| {
            let mut model = self.clone();
            model.planes.remove(plane);
            model
        });
        let smaller_axes = self.axes.iter().enumerate().flat_map(move |(gap, &axis)| {
            let periods = (1..axis.period)
                .filter(move |period| axis.period % period == 0)
                .map(move |period| Axis { period, ..axis });
            periods
                .chain(
                    (axis.threshold > 0).then_some(Axis { threshold: axis.threshold - 1, ..axis }),
                )
                .map(move |smaller| {
                    let mut model = self.clone();
                    model.axes[gap] = smaller;
                    model
                })
        });
        fewer_planes.chain(smaller_axes)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |part: fn(&Axis) -> i64| {
            self.axes.iter().map(|axis| part(axis).to_string()).collect::<Vec<_>>().join(",")
        };
        write!(
            f,
            "thresholds {} and periods {}",
            list(|axis| axis.threshold),
            list(|axis| axis.period)
        )?;
        self.planes
            .iter()
            .try_for_each(|Plane { form, cut }| write!(f, " and the plane {form} = {cut}"))
    }
}

/// A model with one position from each of its cells that the board reaches, where no cell holds both
/// a win and a loss.
pub(super) struct Fit {
    pub model: Model,
    /// The gaps of one position after another.
    gaps: Vec<i64>,
    pub is_loss: Vec<bool>,
    known: HashMap<i64, bool>,
}

impl Fit {
    /// Fits the coarsest model that is no finer than `model`, if that fits at all.
    pub(super) fn new(model: Model, data: &Data<'_>, periodic: &[Option<Axis>]) -> Option<Self> {
        let mut fit = Self::empty(model);
        let (mut cursor, mut gaps) = (data.board().cursor(0)?, Vec::new());
        for rank in 0..usize::try_from(data.board().positions()).ok()? {
            if rank % (1 << 16) == 0 && data.is_out_of_time() {
                return None;
            }
            gaps.clear();
            gaps.extend(gaps_of(cursor.heaps()));
            // Further along a periodic gap the board only repeats itself.
            if periodic
                .iter()
                .zip(&gaps)
                .all(|(axis, &gap)| axis.is_none_or(|axis| gap < axis.size()))
            {
                fit.add(&gaps, data.is_loss(rank))?;
            }
            cursor.advance(1);
        }
        // A model with a cell for nearly every position would fit any board.
        if 4 * fit.is_loss.len() as u64 > data.board().positions() {
            return None;
        }
        loop {
            let Some(coarser) = fit
                .model
                .coarser()
                .take_while(|_| !data.is_out_of_time())
                .find_map(|model| fit.refit(model))
            else {
                return Some(fit);
            };
            fit = coarser;
        }
    }

    fn empty(model: Model) -> Self {
        Self { model, gaps: Vec::new(), is_loss: Vec::new(), known: HashMap::default() }
    }

    fn add(&mut self, gaps: &[i64], is_loss: bool) -> Option<()> {
        match self.known.insert(self.model.cell(gaps)?, is_loss) {
            Some(known) => (known == is_loss).then_some(()),
            None => {
                self.gaps.extend(gaps);
                self.is_loss.push(is_loss);
                (self.is_loss.len() <= MAX_CELLS).then_some(())
            }
        }
    }

    fn refit(&self, model: Model) -> Option<Self> {
        let mut fit = Self::empty(model);
        self.samples()
            .zip(&self.is_loss)
            .try_for_each(|(gaps, &is_loss)| fit.add(gaps, is_loss))?;
        Some(fit)
    }

    /// The gaps of each position kept.
    pub(super) fn samples(&self) -> impl Iterator<Item = &[i64]> {
        self.gaps.chunks_exact(self.model.axes.len())
    }
}
