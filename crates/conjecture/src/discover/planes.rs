//! Guesses planes between which the other gaps are periodic.
//!
//! If they are, then every break of the period straddles a plane. So the planes are a cover of the
//! breaks, which is chosen greedily. A threshold is a plane of a single gap.

use moore_rules::{Limits, Observer, Stop};
use rayon::prelude::*;

use super::{
    axis::Axis,
    breaks::{Break, Breaks},
    form::Form,
    forms,
    model::{Model, Plane},
    solved::SolvedBoard,
};

/// The common periods that are tried on one board.
const PERIODS_TRIED: usize = 3;

/// A period with more breaks than this is not tried.
const MAX_BREAKS: usize = 2_000_000;

/// The most planes of a model.
const MAX_PLANES: usize = 8;

/// A cut of a single gap is a threshold up to this size, and beyond it a plane.
const MAX_THRESHOLD: i64 = 16;

/// One round of the choice of a form.
struct Round {
    /// The forms are scored on about this many breaks.
    breaks_scored: usize,
    forms_kept: usize,
}

const ROUGH_ROUND: Round = Round { breaks_scored: 150, forms_kept: 150 };
const FINAL_ROUND: Round = Round { breaks_scored: 3_000, forms_kept: 1 };

/// What a covered break scores for a form that adds a direction to the model, and for one that does not.
const NEW_FORM_SCORE: usize = 10;
const KNOWN_FORM_SCORE: usize = 11;

/// A plane that covers less than this share of the breaks left is taken for noise.
const LEAST_SHARE: f64 = 0.12;

/// Periods are ranked on about this many positions.
const RANKED_POSITIONS: u64 = 400_000;

/// The search for models under which a board has no break.
pub(super) struct PlaneSearch<'a> {
    solved: &'a SolvedBoard,
    periodic: &'a [Option<Axis>],
    /// The gaps that are not periodic.
    others: Vec<usize>,
    periods: Vec<i64>,
    forms: Vec<Form>,
}

impl<'a> PlaneSearch<'a> {
    /// The search, and the limits that are left beside it.
    pub(super) fn new<'l>(
        solved: &'a SolvedBoard,
        periodic: &'a [Option<Axis>],
        limits: &Limits<'l>,
    ) -> Result<(Self, Limits<'l>), Stop> {
        let heaps = periodic.len();
        let others: Vec<usize> = (0..heaps).filter(|&gap| periodic[gap].is_none()).collect();
        let periods = likeliest_periods(solved, &others, limits)?;
        let left = limits.holding(forms::bytes(heaps, &others))?;
        let forms = forms::small_forms(heaps, &others);
        Ok((Self { solved, periodic, others, periods, forms }, left))
    }

    /// The common periods of the other gaps that are worth trying, the likeliest first.
    pub(super) fn periods(&self) -> &[i64] {
        &self.periods
    }

    pub(super) fn model(&self, period: i64, limits: &Limits<'_>) -> Result<Option<Model>, Stop> {
        let common = Axis { threshold: 0, period };
        let axes = self.periodic.iter().map(|axis| axis.unwrap_or(common)).collect();
        let breaks = Breaks::find(self.solved, &self.others, period, limits)?;
        let limits = limits.holding(breaks.bytes())?;
        // `best_cut` keeps a span for each break, and a count for each value that the form takes.
        let largest = self.forms.iter().flat_map(|form| &form.0).map(|c| c.abs()).max();
        let values = (2 * largest.unwrap_or(0) * (self.solved.max() + 1)).unsigned_abs();
        let cut_bytes = |breaks: usize| {
            (breaks * size_of::<Span>()) as u64 + values * size_of::<isize>() as u64
        };
        let scored = breaks.len().min(FINAL_ROUND.breaks_scored);
        let threads = rayon::current_num_threads().min(self.forms.len()) as u64;
        let scoring = threads * cut_bytes(scored) + (scored * size_of::<Break<'_>>()) as u64;
        limits.holding(scoring.max(cut_bytes(breaks.len())))?;
        cover(Model { axes, planes: Vec::new() }, breaks, period, &self.forms, &limits)
    }
}

fn likeliest_periods(
    solved: &SolvedBoard,
    others: &[usize],
    limits: &Limits<'_>,
) -> Result<Vec<i64>, Stop> {
    let stride = usize::try_from(solved.board().positions() / RANKED_POSITIONS + 1).unwrap_or(1);
    let count = |period| -> Result<usize, Stop> {
        let in_block = |block| -> usize {
            others.iter().map(|&gap| solved.count_breaks(block, gap, period)).sum()
        };
        let blocks = (0..solved.block_count()).into_par_iter().step_by(stride);
        blocks.map(|block| limits.check().map(|()| in_block(block))).sum()
    };
    // A long period has few breaks only because few pairs fit the board, so the count is divided
    // by the pairs.
    let top = solved.board().heaps() - 1;
    let rate = |&(period, breaks): &(i64, usize)| {
        let pairs = solved.board().offset(top, (solved.max() - period + 1).unsigned_abs());
        breaks as f64 / pairs as f64
    };
    let total = solved.periods().count() as u64;
    let mut periods: Vec<(i64, usize)> = Vec::new();
    for period in solved.periods() {
        limits.progress(periods.len() as u64, total);
        periods.push((period, count(period)?));
    }
    periods.sort_by(|a, b| rate(a).total_cmp(&rate(b)));
    periods.retain(|&(_, breaks)| breaks * stride <= MAX_BREAKS);
    periods.truncate(if others.is_empty() { 1 } else { PERIODS_TRIED });
    Ok(periods.into_iter().map(|(period, _)| period).collect())
}

/// The values of a form at the two ends of a break. The cuts above `low`, up to `high`, cover it.
struct Span {
    low: i64,
    high: i64,
}

impl Span {
    fn of(form: &Form, found: Break<'_>, period: i64) -> Self {
        let start = form.at(found.gaps);
        let end = start + form.0[found.gap] * period;
        Self { low: start.min(end), high: start.max(end) }
    }
}

/// `model` with thresholds and planes that cover all `breaks`, if few enough do.
fn cover(
    mut model: Model,
    mut breaks: Breaks,
    period: i64,
    forms: &[Form],
    limits: &Limits<'_>,
) -> Result<Option<Model>, Stop> {
    let all = breaks.len();
    for _ in 0..MAX_PLANES + model.axes.len() {
        if breaks.is_empty() {
            break;
        }
        limits.progress((all - breaks.len()) as u64, all as u64);
        let Some(form) = best_form(&model, &breaks, period, forms, limits)? else {
            return Ok(None);
        };
        let (covered, cut) = best_cut(form, breaks.iter(), period);
        if (covered as f64) < LEAST_SHARE * breaks.len() as f64 {
            return Ok(None);
        }
        if let Some(gap) = form.single_gap().filter(|_| cut <= MAX_THRESHOLD) {
            model.axes[gap].threshold = cut.max(model.axes[gap].threshold);
            breaks.retain(|found| found.gap != gap || found.gaps[gap] >= cut);
        } else if model.planes.len() < MAX_PLANES {
            model.planes.push(Plane { form: form.clone(), cut });
            breaks.retain(|found| {
                let Span { low, high } = Span::of(form, found, period);
                cut <= low || high < cut
            });
        } else {
            return Ok(None);
        }
    }
    Ok(breaks.is_empty().then_some(model))
}

/// The form whose best cut covers most, with a little favour to those that add no new direction.
fn best_form<'a>(
    model: &Model,
    breaks: &Breaks,
    period: i64,
    forms: &'a [Form],
    limits: &Limits<'_>,
) -> Result<Option<&'a Form>, Stop> {
    let mut forms: Vec<&Form> = forms.iter().collect();
    for round in [ROUGH_ROUND, FINAL_ROUND] {
        limits.check()?;
        let scored: Vec<Break<'_>> =
            breaks.iter().step_by(breaks.len().div_ceil(round.breaks_scored)).collect();
        forms.par_sort_by_cached_key(|&form| {
            let is_known =
                form.single_gap().is_some() || model.planes.iter().any(|plane| plane.form == *form);
            let (covered, _) = best_cut(form, scored.iter().copied(), period);
            let score = covered * if is_known { KNOWN_FORM_SCORE } else { NEW_FORM_SCORE };
            (std::cmp::Reverse(score), form.weight())
        });
        forms.truncate(round.forms_kept);
    }
    Ok(forms.pop())
}

/// The most breaks that one cut of `form` covers, and the cut nearest 0 that does.
fn best_cut<'a>(form: &Form, breaks: impl Iterator<Item = Break<'a>>, period: i64) -> (usize, i64) {
    let spans: Vec<Span> = breaks.map(|found| Span::of(form, found, period)).collect();
    let least = spans.iter().map(|span| span.low).min().unwrap_or(0);
    let place = |value: i64| usize::try_from(value - least).expect("no value is below the least");
    let mut changes =
        vec![0isize; spans.iter().map(|span| place(span.high)).max().unwrap_or(0) + 1];
    for &Span { low, high } in &spans {
        changes[place(low)] += 1;
        changes[place(high)] -= 1;
    }
    let counts = changes.iter().scan(0, |count, change| {
        *count += change;
        Some(count.unsigned_abs())
    });
    counts.zip(least + 1..).max_by_key(|&(count, cut)| (count, -cut.abs())).unwrap_or((0, 0))
}
