//! `cargo xtask refit`: times the kernels, and fits the terms of their cost model.

use std::{collections::BTreeMap, fs, time::Instant};

use anyhow::{Context, Result, ensure};
use moore_rules::{Board, Game, Heap, Measure, Position};
use moore_solve::{Candidate, Search};

use crate::{generated::Generated, in_repository};

const TERMS: &str = "crates/solve/src/sweep/terms.rs";

/// The ceilings of the boards, as the small heaps, the number of other heaps and their size.
const BOARDS: [(&[Heap], usize, Heap); 12] = [
    (&[], 3, 300),
    (&[], 4, 20),
    (&[], 4, 130),
    (&[], 5, 12),
    (&[], 5, 60),
    (&[], 6, 34),
    (&[], 8, 18),
    (&[], 12, 9),
    (&[], 20, 5),
    (&[1], 3, 250),
    (&[4, 9], 3, 90),
    (&[1, 2, 3], 1, 20_000),
];

/// Larger boards, on which only the kernels that are quick there are timed.
const LARGE_BOARDS: [(usize, Heap); 5] = [(4, 400), (5, 100), (6, 50), (8, 28), (12, 15)];

/// `k`, the cap, and the value.
const GAMES: [(u64, Option<Heap>, Measure); 12] = [
    (2, Some(1), Measure::Outcome),
    (2, Some(2), Measure::Outcome),
    (3, Some(3), Measure::Outcome),
    (4, Some(2), Measure::Outcome),
    (2, Some(7), Measure::Outcome),
    (3, Some(14), Measure::Outcome),
    (2, None, Measure::Outcome),
    (2, Some(2), Measure::Grundy),
    (3, Some(3), Measure::Grundy),
    (4, Some(1), Measure::Grundy),
    (3, Some(2), Measure::Remoteness),
    (2, Some(6), Measure::Remoteness),
];

/// A candidate is timed unless its estimate is past this, or this many times the best.
const MOST_NANOSECONDS: u64 = 600_000_000;
const MOST_TIMES_THE_BEST: u64 = 10;

/// Runs that are shorter than this are repeated, and the median is taken.
const STEADY_NANOSECONDS: f64 = 3e7;
const REPEATS: usize = 3;

/// The weight of a term's old value, as a number of timings. It holds a term that no timing shows.
const INERTIA: f64 = 0.1;
const STEPS: usize = 20_000;
const STEP_SIZE: f64 = 0.002;

struct Timed {
    candidate: Candidate,
    nanoseconds: f64,
}

type Terms = BTreeMap<String, f64>;

pub fn run() -> Result<()> {
    let source = fs::read_to_string(TERMS)?;
    let old: Terms =
        source.lines().filter_map(term_in).map(|(name, time)| (name.to_owned(), time)).collect();
    let small = BOARDS.iter().map(|&(small, others, max)| [small, &vec![max; others]].concat());
    let mut contests = Vec::new();
    for ceiling in small.chain(LARGE_BOARDS.iter().map(|&(heaps, max)| vec![max; heaps])) {
        for (k, cap, measure) in GAMES {
            let search =
                Search::new(Game::new(k, cap)?, Board::below(&Position::sorting(&ceiling[..]))?);
            let search = search.with_measure(measure).with_threads(1);
            contests.push(time_candidates(&search).with_context(|| format!("{search:?}"))?);
        }
    }
    contests.retain(|contest| !contest.is_empty());
    let new = fit(&contests.iter().flatten().collect::<Vec<_>>(), &old);
    report("Before", &contests, &old);
    report("After", &contests, &new);

    let line = |line: &str| match term_in(line) {
        Some((name, _)) => format!("    {name} = {:?};\n", rounded(new[name])),
        None => format!("{line}\n"),
    };
    let mut generated = Generated::default();
    generated.file(TERMS, source.lines().map(line).collect::<String>());
    generated.write(&in_repository("."))
}

/// Reads a line such as `LINES_ROW = 4.0;`.
fn term_in(line: &str) -> Option<(&str, f64)> {
    let (name, time) = line.trim().strip_suffix(';')?.split_once(" = ")?;
    Some((name, time.parse().ok()?))
}

/// Each candidate that is worth timing. All must give the same counts.
fn time_candidates(search: &Search<'_>) -> Result<Vec<Timed>> {
    let Ok(plan) = search.plan() else { return Ok(Vec::new()) };
    let best = plan.candidates.iter().map(|candidate| candidate.nanoseconds).min().unwrap_or(0);
    let most = MOST_NANOSECONDS.min(best * MOST_TIMES_THE_BEST);
    let mut first_tally = None;
    let mut timed = Vec::new();
    for candidate in plan
        .candidates
        .into_iter()
        .filter(|candidate| candidate.fits && candidate.nanoseconds <= most)
    {
        let mut times = Vec::new();
        while times.len() < REPEATS && times.first().is_none_or(|&first| first < STEADY_NANOSECONDS)
        {
            let start = Instant::now();
            let tally = search.clone().with_kernel(&candidate).tally()?;
            times.push(start.elapsed().as_secs_f64() * 1e9);
            ensure!(
                *first_tally.get_or_insert_with(|| tally.clone()) == tally,
                "{candidate} disagrees"
            );
        }
        times.sort_by(f64::total_cmp);
        timed.push(Timed { candidate, nanoseconds: times[times.len() / 2] });
    }
    Ok(timed)
}

fn estimate(timed: &Timed, terms: &Terms) -> f64 {
    timed.candidate.work.iter().map(|(name, units)| terms[name.as_ref()] * *units as f64).sum()
}

/// Least squares by gradient descent. It works on logarithms, since it is ratios that decide a plan,
/// and so no term can turn negative.
fn fit(timings: &[&Timed], old: &Terms) -> Terms {
    let mut terms = old.clone();
    for _ in 0..STEPS {
        let inertia =
            |(name, time): (&String, &f64)| (name.clone(), INERTIA * (time / old[name]).ln());
        let mut slopes: Terms = terms.iter().map(inertia).collect();
        for timed in timings {
            let estimate = estimate(timed, &terms);
            let error = (estimate / timed.nanoseconds).ln();
            for (name, units) in &timed.candidate.work {
                let share = terms[name.as_ref()] * *units as f64 / estimate;
                slopes.get_mut(name.as_ref()).into_iter().for_each(|slope| *slope += error * share);
            }
        }
        terms.iter_mut().for_each(|(name, time)| *time *= (-STEP_SIZE * slopes[name]).exp());
    }
    terms
}

fn report(when: &str, contests: &[Vec<Timed>], terms: &Terms) {
    let factor = |timed: &Timed| (estimate(timed, terms) / timed.nanoseconds).ln().abs().exp();
    let loss = |contest: &Vec<Timed>| {
        let chosen =
            contest.iter().min_by(|a, b| estimate(a, terms).total_cmp(&estimate(b, terms)));
        let best = contest.iter().map(|timed| timed.nanoseconds).fold(f64::INFINITY, f64::min);
        chosen.map_or(1.0, |chosen| chosen.nanoseconds / best)
    };
    println!(
        "{when}: estimates are off by a factor of {}; the least estimate picks a time that is the best times {}.",
        spread(contests.iter().flatten().map(factor).collect()),
        spread(contests.iter().map(loss).collect()),
    );
}

fn spread(mut factors: Vec<f64>) -> String {
    factors.sort_by(f64::total_cmp);
    let at = |tenths: usize| factors[(factors.len() - 1) * tenths / 10];
    format!(
        "{:.2} (median of {}), {:.2} (nine in ten), {:.2} (worst)",
        at(5),
        factors.len(),
        at(9),
        at(10)
    )
}

/// Three figures are more than the timings can tell.
fn rounded(time: f64) -> f64 {
    format!("{time:.2e}").parse().unwrap_or(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_finds_the_terms_that_made_the_timings() {
        let search = Search::new(Game::new(1, None).unwrap(), Board::new(1, 1).unwrap());
        let timed = |(a, b): (u64, u64)| {
            let mut candidate = search.plan().unwrap().kernel.unwrap();
            candidate.work = vec![("A".into(), a), ("B".into(), b)];
            Timed { candidate, nanoseconds: 2.0 * a as f64 + 30.0 * b as f64 }
        };
        let timings = [(100, 0), (100, 5), (3, 50), (0, 9), (500, 1), (7, 7)].map(timed);
        let old = Terms::from(["A", "B", "UNSEEN"].map(|name| (name.to_owned(), 10.0)));
        let new = fit(&timings.each_ref(), &old);
        for (name, time) in [("A", 2.0), ("B", 30.0), ("UNSEEN", 10.0)] {
            assert!((new[name] / time - 1.0).abs() < 0.1, "{new:?}");
        }
    }
}
