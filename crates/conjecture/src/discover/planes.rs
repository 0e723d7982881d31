//! Guesses planes between which the other gaps are periodic.
//!
//! If they are, then every break of the period straddles a plane. So the planes are a cover of the
//! breaks, which is chosen greedily. A threshold is a plane of a single gap.

use moore_proof::Limits;
use moore_rules::Observer;
use rayon::prelude::*;

use super::{
    data::{Break, Data},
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

/// Models under which `data` has no break, the likeliest first.
pub(super) fn models<'a>(
    data: &'a Data<'a>,
    periodic: &'a [Option<Axis>],
    limits: &'a Limits<'_>,
) -> impl Iterator<Item = Model> + 'a {
    let others: Vec<usize> = (0..periodic.len()).filter(|&gap| periodic[gap].is_none()).collect();
    let stride = usize::try_from(data.board().positions() / RANKED_POSITIONS + 1).unwrap_or(1);
    let count = |period| {
        others
            .iter()
            .map(|&gap| data.breaks(gap, period, stride).map(|run| run.len()).sum::<usize>())
            .sum::<usize>()
    };
    // A long period has few breaks only because few pairs fit the board, and the true one breaks
    // in proportion to its length.
    let pairs = |period: i64| {
        data.board().offset(periodic.len() - 1, (data.max() - period + 1).unsigned_abs()) as f64
    };
    let mut periods: Vec<(i64, usize)> =
        data.periods().map(|period| (period, count(period))).collect();
    periods.sort_by(|a, b| (a.1 as f64 / pairs(a.0)).total_cmp(&(b.1 as f64 / pairs(b.0))));
    periods.retain(|&(_, breaks)| breaks * stride <= MAX_BREAKS);
    periods.truncate(if others.is_empty() { 1 } else { PERIODS_TRIED });
    let forms = forms(periodic.len(), &others);
    periods.into_iter().filter_map(move |(period, _)| {
        let axes =
            periodic.iter().map(|axis| axis.unwrap_or(Axis { threshold: 0, period })).collect();
        let breaks = others
            .iter()
            .flat_map(|&gap| data.breaks(gap, period, 1).flatten_iter().collect::<Vec<_>>());
        cover(Model { axes, planes: Vec::new() }, breaks.collect(), period, &forms, limits)
    })
}

/// Forms in `gaps` with small coefficients, the first of them positive.
fn forms(heaps: usize, gaps: &[usize]) -> Vec<Form> {
    let largest = if gaps.len() <= 4 { 3 } else { 2 };
    let (mut all, mut newest) = (Vec::new(), vec![(vec![0; heaps], 0)]);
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
fn span(form: &Form, found: &Break, period: i64) -> (i64, i64) {
    let start = form.at(&found.gaps);
    let end = start + form.0[found.gap] * period;
    (start.min(end), start.max(end))
}

fn cover(
    mut model: Model,
    mut breaks: Vec<Break>,
    period: i64,
    forms: &[Form],
    limits: &Limits<'_>,
) -> Option<Model> {
    for _ in 0..MAX_PLANES + model.axes.len() {
        if breaks.is_empty() || limits.cancelled() {
            break;
        }
        let form = best_form(&model, &breaks, period, forms)?;
        let (covered, cut) = best_cut(form, breaks.iter(), period);
        if (covered as f64) < LEAST_SHARE * breaks.len() as f64 {
            return None;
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
            return None;
        }
    }
    breaks.is_empty().then_some(model)
}

/// The form whose best cut covers most, with a little favour to those that add no new direction.
fn best_form<'a>(
    model: &Model,
    breaks: &[Break],
    period: i64,
    forms: &'a [Form],
) -> Option<&'a Form> {
    let mut forms: Vec<&Form> = forms.iter().collect();
    for (scored, kept) in ROUNDS {
        let scored: Vec<Break> =
            breaks.iter().step_by(breaks.len().div_ceil(scored)).cloned().collect();
        forms.par_sort_by_cached_key(|&form| {
            let is_cheap =
                form.single_gap().is_some() || model.planes.iter().any(|plane| plane.form == *form);
            let score = best_cut(form, scored.iter(), period).0 * if is_cheap { 11 } else { 10 };
            (std::cmp::Reverse(score), form.weight())
        });
        forms.truncate(kept);
    }
    forms.pop()
}

/// The most breaks that one cut of `form` covers, and the cut nearest 0 that does.
fn best_cut<'a>(form: &Form, breaks: impl Iterator<Item = &'a Break>, period: i64) -> (usize, i64) {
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
