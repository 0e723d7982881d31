//! Makes a rule shorter, without changing its value at any sample.
//!
//! A *step* takes out one case or two, and puts in at most one that meets the losses left unmet. So
//! it drops a needless case or literal, swaps a literal for a simpler one, or merges two cases. It may
//! also swap a literal in all cases at once. The shortest rule that has steps left takes the next, so a
//! longer rule may lead to a shorter one. Work is counted, not timed, so every run gives the same.

mod truths;

use std::collections::{BTreeMap, BTreeSet};

use moore_rules::{Limits, Stop};

use self::truths::{Case, Truths};
use super::{
    draft::{Draft, prune},
    literal::{Literal, Vocabulary},
    model::Fit,
};

/// The search ends after this many steps in a row, beyond one round, that gave nothing shorter.
const PATIENCE: usize = 600;

/// It also ends after this much work, which is counted in operations on words of samples.
const MAX_WORK: u64 = 1_000_000_000;

/// The work of writing a rule out, for each pair of its literals.
const WORK_PER_PAIR: u64 = 100;

/// The most rules that wait for their turn, and the most that are remembered.
const MAX_WAITING: usize = 256;
const MAX_SEEN: usize = 4_096;

/// Each different thing that a rule compares counts as this many characters.
const SUBJECT_COST: usize = 4;

/// A rule that agrees with `draft` at the samples of `fit`, and is no longer.
pub(super) fn shortened(draft: &Draft, fit: &Fit, limits: &Limits<'_>) -> Result<Draft, Stop> {
    let draft = with_fewest_shared(draft.clone(), fit, limits)?;
    if draft.cases.iter().all(Vec::is_empty) {
        return Ok(draft);
    }
    let length = draft.text(limits)?.len();
    let mut drafts = Vec::new();
    for vocabulary in [Vocabulary::Gaps, Vocabulary::ScaledSums] {
        if vocabulary >= draft.vocabulary {
            let start = Draft { vocabulary, ..draft.clone() };
            let found = with_fewest_shared(search(&start, fit, limits)?, fit, limits)?;
            drafts.push(if found.text(limits)?.len() <= length { found } else { start });
        }
    }
    Ok(Draft::easiest(drafts, limits)?.unwrap_or(draft))
}

/// Drops the shared literals that the cases imply.
fn with_fewest_shared(draft: Draft, fit: &Fit, limits: &Limits<'_>) -> Result<Draft, Stop> {
    let mut shared = draft.shared.clone();
    prune(&mut shared, |fewer| {
        let wider = Draft { shared: fewer.to_vec(), ..draft.clone() };
        let mut samples = fit.samples().zip(&fit.is_loss);
        limits.check().is_ok() && samples.all(|(gaps, &is_loss)| is_loss || !wider.holds(gaps))
    });
    limits.check()?;
    Ok(Draft { shared, ..draft })
}

/// A rule's place in the round of its steps.
#[derive(Clone, Copy)]
struct Turn {
    next: usize,
    taken: usize,
}

/// The number of steps of a rule: one for each case, and one for each pair.
fn round(cases: usize) -> usize {
    cases * (cases + 1) / 2
}

/// The cases that are left by a step, and those that it takes out. Single cases go first.
fn split(cases: &[Case], step: usize) -> (Vec<Case>, Vec<Case>) {
    let count = cases.len();
    let mut pairs = (0..count).flat_map(|apart| (apart..count).map(move |b| (b - apart, b)));
    let (first, second) = pairs.nth(step % round(count)).expect("it is within the round");
    let mut kept = cases.to_vec();
    let mut removed = vec![kept.remove(second)];
    if first != second {
        removed.push(kept.remove(first));
    }
    (kept, removed)
}

fn search(start: &Draft, fit: &Fit, limits: &Limits<'_>) -> Result<Draft, Stop> {
    let (truths, first, limits) = Truths::new(start, fit, limits)?;
    let rule_bytes: usize =
        first.iter().map(|case| size_of::<Case>() + size_of_val(&case[..])).sum();
    let limits = limits.holding((2 * (MAX_WAITING + MAX_SEEN) * rule_bytes) as u64)?;
    let draft_of = |cases: &[Case]| Draft {
        shared: start.shared.clone(),
        cases: cases.iter().map(|case| truths.literals_of(case)).collect(),
        vocabulary: start.vocabulary,
    };
    let cost_of = |cases: &[Case]| {
        let draft = draft_of(cases);
        let literals = draft.cases.iter().flatten().count() as u64;
        truths.spend(WORK_PER_PAIR * literals * literals);
        cost(&draft, &limits)
    };

    let mut best = (cost_of(&first)?, first.clone());
    let mut seen = BTreeSet::from([first]);
    let mut waiting = BTreeMap::from([(best.clone(), Turn { next: 0, taken: 0 })]);
    let mut idle = 0;
    while let Some(((cost, cases), turn)) = waiting.pop_first() {
        if idle > PATIENCE + round(best.1.len()) || truths.work() > MAX_WORK {
            break;
        }
        limits.check()?;
        idle += 1;
        if seen.len() > MAX_SEEN {
            seen.clear();
        }
        let (kept, removed) = split(&cases, turn.next);
        let mut rules = truths.completions(&kept, &removed);
        if let [case] = &removed[..] {
            rules.extend(case.iter().filter_map(|&old| truths.substitution(&cases, old)));
        }
        for rule in rules {
            if seen.insert(rule.clone()) {
                let found = (cost_of(&rule)?, rule);
                if found.0 < best.0 {
                    best = found.clone();
                    idle = 0;
                }
                waiting.insert(found, Turn { next: turn.next, taken: 0 });
            }
        }
        if turn.taken + 1 < round(cases.len()) {
            waiting.insert((cost, cases), Turn { next: turn.next + 1, taken: turn.taken + 1 });
        }
        while waiting.len() > MAX_WAITING {
            waiting.pop_last();
        }
    }
    Ok(draft_of(&best.1))
}

fn cost(draft: &Draft, limits: &Limits<'_>) -> Result<usize, Stop> {
    let subjects: BTreeSet<String> = draft.cases.iter().flatten().map(Literal::subject).collect();
    Ok(draft.text(limits)?.len() + SUBJECT_COST * subjects.len())
}

#[cfg(test)]
mod tests {
    use moore_formula::Formula;
    use moore_rules::{Board, Game, Position};

    use super::{
        super::{axis::Axis, cases, model::Model},
        *,
    };

    /// The first draft and the shortened rule for the positions at which `rule` is true. Both are
    /// compared with it, by the interpreter, on a board that reaches every cell.
    fn rewritten(rule: &str) -> [String; 2] {
        let limits = Limits::default();
        let positions: Vec<Position> = Board::new(3, 20).unwrap().iter().collect();
        let values = |rule: &str| -> Vec<bool> {
            let game = Game::new(1, Some(1)).unwrap();
            let rule = Formula::parse(rule).unwrap().compile(&game, 3, None).unwrap();
            let value = |at: &Position| rule.number(at.heaps(), &limits).unwrap() != 0;
            positions.iter().map(value).collect()
        };
        let axes = [(2, 4), (1, 2), (0, 4)].map(|(threshold, period)| Axis { threshold, period });
        let expected = values(rule);
        let samples = positions.iter().map(Position::heaps).zip(expected.iter().copied());
        let fit = Fit::of_samples(Model { axes: axes.to_vec() }, samples, &limits);
        let fit = fit.unwrap().unwrap();
        let draft = cases::draft(&fit, &limits).unwrap().unwrap();
        let short = shortened(&draft, &fit, &limits).unwrap();
        let texts = [draft, short].map(|draft| draft.text(&limits).unwrap());
        for text in &texts {
            assert!(values(text) == expected, "{text} is not {rule}");
        }
        texts
    }

    #[test]
    fn a_shortened_rule_says_the_same_and_is_never_longer() {
        let mut rng = fastrand::Rng::with_seed(1910);
        let mut literal = || match rng.u8(..6) {
            0 => format!("(g[0] >= 2) == {}", rng.u8(..2)),
            1 => format!("(g[1] == 0) == {}", rng.u8(..2)),
            2 => format!("x[{}] % 2 == {}", rng.u8(..3), rng.u8(..2)),
            3 => format!("(g[0] + 2*g[1] - g[2]) % 4 == {}", rng.u8(..4)),
            _ => format!("g[{}] % 4 != {}", 2 * rng.u8(..2), rng.u8(..4)),
        };
        let mut shorter = 0;
        for _ in 0..12 {
            let cases = [(); 3].map(|()| [(); 3].map(|()| literal()).join(" and "));
            let [draft, short] = rewritten(&cases.join(" or "));
            assert!(short.len() <= draft.len(), "{short} is longer than {draft}");
            shorter += usize::from(short.len() < draft.len());
        }
        assert!(shorter >= 3, "only {shorter} were shortened");
    }

    #[test]
    fn a_shared_literal_that_every_case_implies_is_dropped() {
        let [draft, short] =
            rewritten("g[0] % 4 == 0 and g[1] == 0 or g[0] % 4 == 2 and g[2] % 4 == 1");
        assert!(draft.contains("g[0] % 2"), "{draft}");
        assert!(!short.contains("% 2"), "{short}");
    }
}
