//! A guess at what decides a position, and its fit to a board.

use std::fmt;

use foldhash::HashMap;
use moore_rules::{Heap, Limits, Meter, Observer, Stop};

use super::{
    axis::Axis,
    form::Form,
    solved::{SolvedBoard, gaps_of},
};

/// The most cells of a model that are kept, each with one position.
pub(super) const MAX_CELLS: usize = 1_500_000;

/// A model with a cell for nearly every position would fit any board.
const LEAST_POSITIONS_PER_CELL: u64 = 4;

/// What a cell takes in a hash table and a list that are both about to double, apart from its gaps.
const BYTES_PER_CELL: usize = 64;

/// How far a cut may be moved to shorten a rule.
const NEAR_CUTS: i64 = 2;

/// Progress is reported once in this many positions.
const POSITIONS_PER_REPORT: u64 = 1 << 16;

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

    /// The model with the cuts near each of this one's too, so that a rule may move a cut.
    pub(super) fn with_near_cuts(&self) -> Self {
        let mut planes: Vec<Plane> = Vec::new();
        for Plane { form, cut } in &self.planes {
            for cut in cut - NEAR_CUTS..=cut + NEAR_CUTS {
                let plane = Plane { form: form.clone(), cut };
                if !planes.contains(&plane) {
                    planes.push(plane);
                }
            }
        }
        Self { axes: self.axes.clone(), planes }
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
}

impl Fit {
    /// Fits the coarsest model that is no finer than `model`, if that fits at all.
    pub(super) fn new(
        model: Model,
        solved: &SolvedBoard,
        periodic: &[Option<Axis>],
        limits: &Limits<'_>,
    ) -> Result<Option<Self>, Stop> {
        let Some(fit) = Self::as_it_is(model, solved, periodic, limits)? else { return Ok(None) };
        if LEAST_POSITIONS_PER_CELL * fit.is_loss.len() as u64 > solved.board().positions() {
            return Ok(None);
        }
        fit.coarsest(limits).map(Some)
    }

    /// Fits `model` itself, however few positions its cells have.
    pub(super) fn as_it_is(
        model: Model,
        solved: &SolvedBoard,
        periodic: &[Option<Axis>],
        limits: &Limits<'_>,
    ) -> Result<Option<Self>, Stop> {
        let positions = solved.board().positions();
        let mut fitting = Fitting::new(model, limits);
        let mut cursor = solved.board().cursor(0).expect("no board is empty");
        let mut gaps = Vec::new();
        for (rank, done) in (0..).zip(0..positions) {
            if done % POSITIONS_PER_REPORT == 0 {
                limits.check()?;
                limits.progress(done, positions);
            }
            gaps.clear();
            gaps.extend(gaps_of(cursor.heaps()));
            // Further along a periodic gap the board only repeats itself.
            let mut axes = periodic.iter().zip(&gaps);
            if axes.all(|(axis, &gap)| axis.is_none_or(|axis| gap < axis.size()))
                && !fitting.add(&gaps, solved.is_loss(rank))?
            {
                return Ok(None);
            }
            cursor.advance(1);
        }
        Ok(Some(fitting.finish()))
    }

    /// [`Fit::new`], for some positions, each with whether it counts as a loss.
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

    pub(super) fn into_model(self) -> Model {
        self.model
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
