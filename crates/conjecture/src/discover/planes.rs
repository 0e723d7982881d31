//! Guesses planes between which the other gaps are periodic.
//!
//! If they are, then every break of the period straddles a plane. So the planes are a cover of the
//! breaks, which is chosen greedily. A threshold is a plane of a single gap.

use moore_rules::{Limits, Observer, Stop};
use rayon::prelude::*;

use super::{
    breaks::{Break, Breaks},
    data::Data,
    literal::Form,
    model::{Axis, Model, Plane},
};

const PERIODS_TRIED: usize = 3;
const MAX_BREAKS: usize = 2_000_000;
const MAX_PLANES: usize = 8;
const MAX_THRESHOLD: i64 = 16;

/// Forms are scored on about this many breaks, and then this many of them are kept; and so again.
const ROUNDS: [(usize, usize); 2] = [(150, 150), (3_000, 1)];

/// A plane that covers less than this share of the breaks left is taken for noise.
const LEAST_SHARE: f64 = 0.12;

/// Periods are ranked on about this many positions.
const RANKED_POSITIONS: u64 = 400_000;

/// The most forms that are tried.
const MAX_FORMS: usize = 30_000;

/// What a form takes while the forms are listed and sorted, apart from its coefficients.
const BYTES_PER_FORM: usize = 192;

/// The search for models under which a board has no break.
pub(super) struct PlaneSearch<'a> {
    data: &'a Data,
    periodic: &'a [Option<Axis>],
    /// The gaps that are not periodic.
    others: Vec<usize>,
    periods: Vec<i64>,
    forms: Vec<Form>,
}

impl<'a> PlaneSearch<'a> {
    /// The search, and the limits that are left beside it.
    pub(super) fn new<'l>(
        data: &'a Data,
        periodic: &'a [Option<Axis>],
        limits: &Limits<'l>,
    ) -> Result<(Self, Limits<'l>), Stop> {
        let heaps = periodic.len();
        let others: Vec<usize> = (0..heaps).filter(|&gap| periodic[gap].is_none()).collect();
        let periods = likeliest_periods(data, &others, limits)?;
        let choices = 2 * largest_coefficient(&others).unsigned_abs() + 1;
        let all_forms = others.iter().fold(1, |count: u64, _| count.saturating_mul(choices)) / 2;
        let form_bytes = (BYTES_PER_FORM + 2 * heaps * size_of::<i64>()) as u64;
        let left = limits.holding(all_forms.min(MAX_FORMS as u64) * form_bytes)?;
        let forms = forms(heaps, &others);
        Ok((Self { data, periodic, others, periods, forms }, left))
    }

    /// The common periods of the other gaps that are worth trying, the likeliest first.
    pub(super) fn periods(&self) -> &[i64] {
        &self.periods
    }

    pub(super) fn model(&self, period: i64, limits: &Limits<'_>) -> Result<Option<Model>, Stop> {
        let common = Axis { threshold: 0, period };
        let axes = self.periodic.iter().map(|axis| axis.unwrap_or(common)).collect();
        let breaks = Breaks::find(self.data, &self.others, period, limits)?;
        let limits = limits.holding(breaks.bytes())?;
        // `best_cut` keeps a span for each break, and a count for each value that the form takes.
        let largest = self.forms.iter().flat_map(|form| &form.0).map(|c| c.abs()).max();
        let values = (2 * largest.unwrap_or(0) * (self.data.max() + 1)).unsigned_abs();
        let cut_bytes = |breaks: usize| 16 * breaks as u64 + 8 * values;
        let scored = breaks.len().min(ROUNDS[1].0);
        let threads = rayon::current_num_threads().min(self.forms.len()) as u64;
        let scoring = threads * cut_bytes(scored) + (scored * size_of::<Break<'_>>()) as u64;
        limits.holding(scoring.max(cut_bytes(breaks.len())))?;
        cover(Model { axes, planes: Vec::new() }, breaks, period, &self.forms, &limits)
    }
}

fn likeliest_periods(data: &Data, others: &[usize], limits: &Limits<'_>) -> Result<Vec<i64>, Stop> {
    let stride = usize::try_from(data.board().positions() / RANKED_POSITIONS + 1).unwrap_or(1);
    let count = |period| -> Result<usize, Stop> {
        let in_run =
            |run| -> usize { others.iter().map(|&gap| data.count_breaks(run, gap, period)).sum() };
        let runs = (0..data.runs()).into_par_iter().step_by(stride);
        runs.map(|run| limits.check().map(|()| in_run(run))).sum()
    };
    // A long period has few breaks only because few pairs fit the board, and the true one breaks
    // in proportion to its length.
    let top = data.board().heaps() - 1;
    let pairs =
        |period: i64| data.board().offset(top, (data.max() - period + 1).unsigned_abs()) as f64;
    let total = data.periods().count() as u64;
    let mut periods: Vec<(i64, usize)> = Vec::new();
    for period in data.periods() {
        limits.progress(periods.len() as u64, total);
        periods.push((period, count(period)?));
    }
    periods.sort_by(|a, b| (a.1 as f64 / pairs(a.0)).total_cmp(&(b.1 as f64 / pairs(b.0))));
    periods.retain(|&(_, breaks)| breaks * stride <= MAX_BREAKS);
    periods.truncate(if others.is_empty() { 1 } else { PERIODS_TRIED });
    Ok(periods.into_iter().map(|(period, _)| period).collect())
}

fn largest_coefficient(gaps: &[usize]) -> i64 {
    if gaps.len() <= 4 { 3 } else { 2 }
}

/// Forms in `gaps` with small coefficients, the first of them positive.
fn forms(heaps: usize, gaps: &[usize]) -> Vec<Form> {
    let largest = largest_coefficient(gaps);
    let mut all = Vec::new();
    let mut newest = vec![(vec![0; heaps], 0)];
    // Each round gives the forms one more term.
    while !newest.is_empty() {
        let mut longer = Vec::new();
        for (form, used) in &newest {
            for (place, &gap) in gaps.iter().enumerate().skip(*used) {
                for coefficient in
                    (if *used == 0 { 1 } else { -largest }..=largest).filter(|&c| c != 0)
                {
                    let mut form = form.clone();
                    form[gap] = coefficient;
                    longer.push((form, place + 1));
                }
            }
            if all.len() + longer.len() > MAX_FORMS {
                longer.clear();
                break;
            }
        }
        all.extend(longer.iter().map(|(form, _)| Form(form.clone())));
        newest = longer;
    }
    all.retain(|form| (2..=largest).all(|factor| form.0.iter().any(|c| c % factor != 0)));
    all
}

/// The cuts of `form` that separate the two ends of a break: above the first number, up to the second.
fn span(form: &Form, found: Break<'_>, period: i64) -> (i64, i64) {
    let start = form.at(found.gaps);
    let end = start + form.0[found.gap] * period;
    (start.min(end), start.max(end))
}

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
                let (low, high) = span(form, found, period);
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
    for (scored, kept) in ROUNDS {
        limits.check()?;
        let scored: Vec<Break<'_>> = breaks.iter().step_by(breaks.len().div_ceil(scored)).collect();
        forms.par_sort_by_cached_key(|&form| {
            let is_cheap =
                form.single_gap().is_some() || model.planes.iter().any(|plane| plane.form == *form);
            let score =
                best_cut(form, scored.iter().copied(), period).0 * if is_cheap { 11 } else { 10 };
            (std::cmp::Reverse(score), form.weight())
        });
        forms.truncate(kept);
    }
    Ok(forms.pop())
}

/// The most breaks that one cut of `form` covers, and the cut nearest 0 that does.
fn best_cut<'a>(form: &Form, breaks: impl Iterator<Item = Break<'a>>, period: i64) -> (usize, i64) {
    let spans: Vec<(i64, i64)> = breaks.map(|found| span(form, found, period)).collect();
    let least = spans.iter().map(|span| span.0).min().unwrap_or(0);
    let place = |value: i64| usize::try_from(value - least).expect("no value is below the least");
    let mut changes = vec![0isize; spans.iter().map(|span| place(span.1)).max().unwrap_or(0) + 1];
    for &(low, high) in &spans {
        changes[place(low)] += 1;
        changes[place(high)] -= 1;
    }
    let counts = changes.iter().scan(0, |count, change| {
        *count += change;
        Some(count.unsigned_abs())
    });
    counts.zip(least + 1..).max_by_key(|&(count, cut)| (count, -cut.abs())).unwrap_or((0, 0))
}
