//! The typed core, in both styles, against the interpreter.

use moore_formula::{
    ErrorKind, Formula, Op,
    typed::{Condition, Fold, Games, Run, Sequence, Step, Style, Term, Typed},
};
use moore_rules::{Family, Game, Heap, HeapsTouched, Limits};

use crate::{HEAPS, POSITIONS, game, generator::sample, seeds};

/// What the core means at one position. Each method gives `None` where there is no value.
#[derive(Clone)]
struct Point<'a> {
    game: &'a Game,
    heaps: &'a [Heap],
    indices: Vec<(usize, i128)>,
}

impl Point<'_> {
    fn value(&self, term: &Term) -> Option<i128> {
        match term {
            Term::Number(number) => Some(*number),
            Term::HeapCount => Some(self.heaps.len() as i128),
            Term::HeapsPerMove => self.game.heaps_per_move().map(i128::from),
            Term::Cap => self.game.cap().map(i128::from),
            Term::Index(index) => {
                Some(self.indices.iter().find(|open| open.0 == *index).unwrap().1)
            }
            Term::Name(definition) => self.value(&definition.value),
            Term::Entry(sequence, index) => {
                let index = usize::try_from(self.value(index)?).ok()?;
                let heap = *self.heaps.get(index)?;
                let is_gap = *sequence == Sequence::Gaps && index > 0;
                Some((heap - if is_gap { self.heaps[index - 1] } else { 0 }).into())
            }
            Term::Negative(operand) => self.value(operand)?.checked_neg(),
            Term::Absolute(operand) => self.value(operand)?.checked_abs(),
            Term::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.value(first)?, |left, (op, right)| {
                    match (op, self.value(right)?) {
                        (Op::FloorDivide | Op::Modulo, 0) => None,
                        (Op::Power | Op::ShiftLeft | Op::ShiftRight, ..0) => None,
                        (_, right) => op.apply(left, right),
                    }
                })
            }
            Term::Indicator(condition) => self.holds(condition).map(i128::from),
            Term::Choice(when, branches) => self.value(&branches[usize::from(!self.holds(when)?)]),
            Term::Fold(fold, runs) => {
                let mut members = self.members(runs)?.into_iter();
                let first =
                    if matches!(fold, Fold::Min | Fold::Max) { members.next()? } else { 0 };
                members.try_fold(first, |total, member| fold.op().apply(total, member))
            }
            Term::Undefined => None,
        }
    }

    fn holds(&self, condition: &Condition) -> Option<bool> {
        let finds = |wanted: bool, parts: &[Condition]| {
            parts.iter().try_fold(false, |found, part| Some(found || self.holds(part)? == wanted))
        };
        let finds_in = |wanted: bool, run: &Run<Condition>| {
            self.finds(&run.steps, &mut |point| Some(point.holds(&run.member)? == wanted))
        };
        Some(match condition {
            Condition::Constant(truth) => *truth,
            Condition::Compare(relation, sides) => {
                relation.holds(self.value(&sides[0])?, self.value(&sides[1])?)
            }
            Condition::Not(inner) => !self.holds(inner)?,
            Condition::And(parts) | Condition::Chain(parts) => !finds(false, parts)?,
            Condition::Or(parts) | Condition::Among(parts) => finds(true, parts)?,
            Condition::Choice(parts) => {
                self.holds(&parts[if self.holds(&parts[0])? { 1 } else { 2 }])?
            }
            Condition::ForEvery(run) => !finds_in(false, run)?,
            Condition::ForSome(run) => finds_in(true, run)?,
            Condition::Columns(runs, modulus) => {
                let members = self.members(runs)?;
                let modulus = self.value(modulus).filter(|&modulus| modulus > 0)?;
                members.iter().all(|&member| member >= 0).then_some(())?;
                let ones = |place| members.iter().map(|member| (member >> place) & 1).sum::<i128>();
                (0..127).all(|place: u32| ones(place) % modulus == 0)
            }
        })
    }

    fn members(&self, runs: &[Run<Term>]) -> Option<Vec<i128>> {
        let mut members = Vec::new();
        for run in runs {
            self.finds(&run.steps, &mut |point| {
                members.push(point.value(&run.member)?);
                Some(false)
            })?;
        }
        Some(members)
    }

    /// Whether `test` holds for some way to pass the steps.
    fn finds(&self, steps: &[Step], test: &mut dyn FnMut(&Self) -> Option<bool>) -> Option<bool> {
        match steps {
            [] => test(self),
            [Step::If(filter), later @ ..] => Some(self.holds(filter)? && self.finds(later, test)?),
            [Step::For(range), later @ ..] => {
                assert!(self.indices.iter().all(|open| open.0 != range.index));
                let (mut index, end) = (self.value(&range.first)?, self.value(range.end())?);
                let step = self.value(&range.step)?;
                assert!(step > 0);
                while index < end {
                    let mut inner = self.clone();
                    inner.indices.push((range.index, index));
                    if inner.finds(later, test)? {
                        return Some(true);
                    }
                    index = index.saturating_add(step);
                }
                Some(false)
            }
        }
    }

    /// Whether it says that the formula raises no error here.
    fn vouches_for<T>(&self, typed: &Typed<T>) -> bool {
        !typed.may_read_unset && self.members(&typed.checks).is_some()
    }
}

/// Says at how many positions the interpreter gave a value, and at how many an error.
fn compare(formula: &Formula, games: Games, style: Style, game: &Game) -> [usize; 2] {
    let mut seen = [0, 0];
    let (Ok(term), Ok(condition)) =
        (formula.to_term(games, style), formula.to_condition(games, style))
    else {
        return seen;
    };
    let interpreter = formula.interpreted(game, HEAPS).unwrap();
    for heaps in &POSITIONS {
        let point = Point { game, heaps, indices: Vec::new() };
        let place = format!("{} at {heaps:?}, {style:?}, {games:?}", formula.text());
        match interpreter.number(heaps, &Limits::default()) {
            Ok(expected) => {
                assert_eq!(point.value(&term.body), Some(expected), "{place}");
                assert_eq!(point.holds(&condition.body), Some(expected != 0), "{place}");
                seen[0] += 1;
            }
            Err(error) if error.kind() == ErrorKind::Limit => {}
            Err(error) => {
                let misses_it = point.value(&term.body).is_some() && point.vouches_for(&term)
                    || point.holds(&condition.body).is_some() && point.vouches_for(&condition);
                assert!(!misses_it, "{place}: {error}");
                seen[1] += 1;
            }
        }
    }
    seen
}

/// The game of the tests, alone and in families that begin sooner or with it.
fn all_games() -> [Games; 3] {
    let family = |least, count| Games::family(&Family::new(least, count, 3).unwrap());
    [
        Games::one(&game(), HEAPS),
        family(2, HeapsTouched::AllBut(1)),
        family(3, HeapsTouched::Fixed(2)),
    ]
}

#[test]
fn the_core_has_the_value_of_the_interpreter_and_misses_none_of_its_errors() {
    for style in [Style::AsWritten, Style::Unrolled] {
        let mut seen = [0, 0];
        for seed in seeds(6_000) {
            let Ok(formula) = Formula::parse(&sample(seed).text) else { continue };
            for games in all_games() {
                let [values, errors] = compare(&formula, games, style, &game());
                seen = [seen[0] + values, seen[1] + errors];
            }
        }
        assert!(seen[0] >= 10_000 && seen[1] >= 1_000, "{style:?}: {seen:?}");
    }
}

#[test]
fn what_is_easy_to_lower_wrongly_keeps_its_meaning() {
    for text in [
        "len(y := [h + 1 for h in x]) and sum(sum(a * a * b for b in y) for a in y)",
        "sum(x[i - 1] * i for i in range(n))",
        "sum(x[g[0] - 2:g[1] - 1]) + sum(g[-5:]) + sum(x[1:][1:9])",
        "[3, 5][g[1] - 2]",
        "len([1 // h for h in x])",
        "6 // g[0] > 1 and False",
        "6 // g[0] in []",
        "sum(1 for h in x if 6 // h for v in [])",
        "max((h for h in x if h > 2), default=6 // g[1])",
        "(g[0] or g[1] and 7) + (0 < g[1] < 6 // g[1] != 2)",
    ] {
        let formula = Formula::parse(text).unwrap();
        for style in [Style::AsWritten, Style::Unrolled] {
            let seen = compare(&formula, all_games()[1], style, &game());
            assert_eq!(seen[0] + seen[1], POSITIONS.len(), "{text}");
        }
    }
}

#[test]
fn a_formula_that_would_swell_or_change_its_names_has_no_core() {
    let doubling = (1..60).map(|at| format!("(t{at} := t{0} + t{0})", at - 1));
    for text in [
        format!("[(t0 := g[0]), {}][-1]", doubling.collect::<Vec<_>>().join(", ")),
        format!("1 + ({})", ["g[0]"; 5_000].join(" or ")),
        "sum(a for a in range(1000) for b in range(1000))".to_owned(),
        "all(h % 2 and (t := h) or t for h in x)".to_owned(),
    ] {
        let typed = Formula::parse(&text).unwrap().to_term(all_games()[1], Style::Unrolled);
        assert!(typed.is_err(), "{text}");
    }
}
