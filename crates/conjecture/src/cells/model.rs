//! What decides a position, and its fit to some positions.

use foldhash::HashMap;
use moore_rules::{Heap, Limits, Meter, Stop};

use super::axis::Axis;

/// The most cells of a model that are kept, each with one position.
pub(super) const MAX_CELLS: usize = 1_500_000;

/// What a cell takes in a hash table and a list that are both about to double, apart from its gaps.
const BYTES_PER_CELL: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Model {
    pub axes: Vec<Axis>,
}

impl Model {
    /// The number of the cell of these gaps, or `None` if the cells are too many to number.
    fn cell(&self, gaps: &[i64]) -> Option<i64> {
        let mut digits =
            self.axes.iter().zip(gaps).map(|(axis, &gap)| (axis.fold(gap), axis.size()));
        digits.try_fold(0i64, |cell, (digit, size)| cell.checked_mul(size)?.checked_add(digit))
    }

    /// The models that read a little less than this one.
    fn coarser(&self) -> impl Iterator<Item = Self> + '_ {
        self.axes.iter().enumerate().flat_map(move |(gap, &axis)| {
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
        })
    }
}

/// A model with one position from each of its cells that the samples reach, where no cell holds both
/// a win and a loss.
pub(super) struct Fit {
    pub model: Model,
    /// The gaps of one position after another.
    gaps: Vec<i64>,
    pub is_loss: Vec<bool>,
}

impl Fit {
    /// Fits the coarsest model that is no finer than `model`, if that fits at all. Each sample is a
    /// position, and whether it counts as a loss.
    pub(super) fn of_samples<'a>(
        model: Model,
        samples: impl Iterator<Item = (&'a [Heap], bool)>,
        limits: &Limits<'_>,
    ) -> Result<Option<Self>, Stop> {
        let mut fitting = Fitting::new(model, limits);
        for (heaps, is_loss) in samples {
            if !fitting.add(&gaps_of(heaps).collect::<Vec<_>>(), is_loss)? {
                return Ok(None);
            }
        }
        fitting.finish().coarsest(limits).map(Some)
    }

    fn coarsest(mut self, limits: &Limits<'_>) -> Result<Self, Stop> {
        while let Some(coarser) = self.coarser(limits)? {
            self = coarser;
        }
        Ok(self)
    }

    /// The fit of the first model that reads a little less than this one, and still fits.
    fn coarser(&self, limits: &Limits<'_>) -> Result<Option<Self>, Stop> {
        let limits = limits.holding(self.bytes())?;
        'models: for model in self.model.coarser() {
            limits.check()?;
            let mut fitting = Fitting::new(model, &limits);
            for (gaps, &is_loss) in self.samples().zip(&self.is_loss) {
                if !fitting.add(gaps, is_loss)? {
                    continue 'models;
                }
            }
            return Ok(Some(fitting.finish()));
        }
        Ok(None)
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.gaps.capacity() * size_of::<i64>() + self.is_loss.capacity()) as u64
    }

    /// The gaps of each position kept.
    pub(super) fn samples(&self) -> impl ExactSizeIterator<Item = &[i64]> {
        self.gaps.chunks_exact(self.model.axes.len())
    }
}

/// A fit that is being made.
struct Fitting<'a> {
    fit: Fit,
    /// For each cell that was reached, whether it holds a loss.
    known: HashMap<i64, bool>,
    limits: Limits<'a>,
    meter: Meter<'a>,
}

impl<'a> Fitting<'a> {
    fn new(model: Model, limits: &Limits<'a>) -> Self {
        let fit = Fit { model, gaps: Vec::new(), is_loss: Vec::new() };
        Self { fit, known: HashMap::default(), limits: *limits, meter: Meter::new(*limits) }
    }

    /// Takes in a position, and says whether the model still fits.
    fn add(&mut self, gaps: &[i64], is_loss: bool) -> Result<bool, Stop> {
        self.meter.spend(1)?;
        let Some(cell) = self.fit.model.cell(gaps) else { return Ok(false) };
        if let Some(&known) = self.known.get(&cell) {
            return Ok(known == is_loss);
        }
        // While the list of gaps doubles, it takes three times its length.
        let cell_bytes = BYTES_PER_CELL + 3 * size_of_val(gaps);
        self.limits.holding(((self.known.len() + 1) * cell_bytes) as u64)?;
        self.known.insert(cell, is_loss);
        self.fit.gaps.extend(gaps);
        self.fit.is_loss.push(is_loss);
        Ok(self.known.len() <= MAX_CELLS)
    }

    fn finish(self) -> Fit {
        self.fit
    }
}

fn gaps_of(heaps: &[Heap]) -> impl Iterator<Item = i64> + '_ {
    let gap = |below: &mut Heap, &heap: &Heap| {
        Some((heap - std::mem::replace(below, heap)).cast_signed())
    };
    heaps.iter().scan(0, gap)
}
