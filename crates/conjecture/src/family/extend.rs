//! Guesses a rule for every number of heaps from the discovered rule of one game.
//!
//! If that asks the same of each of its last gaps, and nothing else of them, the guess asks it of
//! every later gap too. The guess goes to the prover, and needs no trust.

use std::ops::Range;

use moore_formula::{Formula, Part};

/// A guess at the rule for more heaps, if `rule`, for `heaps` heaps, ends in such a run of gaps.
///
/// ```
/// let guess = moore_conjecture::extend_rule("g[0] % 2 == g[2] % 2 == g[3] % 2 == 0", 4);
/// assert_eq!(guess.unwrap(), "g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])");
/// ```
pub fn extend_rule(rule: &str, heaps: usize) -> Option<String> {
    let rule = Formula::parse(rule).ok()?;
    let heaps = heaps as i128;
    let terms: Vec<Term<'_>> = rule.whole().conjuncts().into_iter().map(Term::new).collect();
    let later = asked_of(heaps - 1, &terms)?;
    let run = (0..heaps).rev().take_while(|&gap| asked_of(gap, &terms).as_ref() == Some(&later));
    let first = run.last()?;
    let mut parts: Vec<String> =
        terms.iter().filter_map(|term| term.without(first..heaps)).collect();
    let gaps = if first == 0 { "g".to_owned() } else { format!("g[{first}:]") };
    parts.push(format!("all({} for v in {gaps})", later.join(" and ")));
    Some(parts.join(" and "))
}

/// An operand of `and`. A chain such as `a == b == 0` has a subject for each link.
struct Term<'a> {
    subjects: Vec<Part<'a>>,
    /// What follows each subject: ` == 0` in that chain, and nothing in any other term.
    ending: String,
}

impl<'a> Term<'a> {
    fn new(part: Part<'a>) -> Self {
        match &part.equal_sides()[..] {
            [subjects @ .., last] if !subjects.is_empty() && last.as_number().is_some() => {
                Self { subjects: subjects.to_vec(), ending: format!(" == {}", last.text()) }
            }
            _ => Self { subjects: vec![part], ending: String::new() },
        }
    }

    /// Its text without the subjects that read these gaps, unless none is left.
    fn without(&self, gaps: Range<i128>) -> Option<String> {
        let is_kept = |subject: &&Part<'_>| !gaps.clone().any(|gap| reads(subject, gap));
        let kept: Vec<&str> =
            self.subjects.iter().filter(is_kept).map(|kept| kept.text()).collect();
        (!kept.is_empty()).then(|| kept.join(" == ") + &self.ending)
    }
}

/// The conditions on `gap`, with `v` for it, if there are some and they read no other gap.
fn asked_of(gap: i128, terms: &[Term<'_>]) -> Option<Vec<String>> {
    let mut conditions = Vec::new();
    for term in terms {
        for subject in term.subjects.iter().filter(|subject| reads(subject, gap)) {
            if subject.gaps().iter().any(|(index, _)| *index != Some(gap)) {
                return None;
            }
            conditions.push(subject.with_gap_as(gap, "v") + &term.ending);
        }
    }
    (!conditions.is_empty()).then_some(conditions)
}

fn reads(part: &Part<'_>, gap: i128) -> bool {
    part.gaps().iter().any(|(index, _)| *index == Some(gap))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_run_stops_at_a_gap_that_is_read_in_another_way() {
        let rule = "(g[1] - g[3]) % 2 == g[3] % 2 == g[4] % 2 == g[5] % 2 == 0 and (g[0] < g[2] or g[0] == 1)";
        let guess = "(g[1] - g[3]) % 2 == g[3] % 2 == 0 and (g[0] < g[2] or g[0] == 1) \
                     and all(v % 2 == 0 for v in g[4:])";
        assert_eq!(extend_rule(rule, 6).unwrap(), guess);
    }

    #[test]
    fn spacing_does_not_matter() {
        let guess = extend_rule("g[0]<3 and(g[ 1 ]%2==g[2]%2==0)", 3).unwrap();
        assert_eq!(guess, "g[0]<3 and all(v%2 == 0 for v in g[1:])");
    }

    #[test]
    fn there_is_no_guess_without_a_condition_on_the_last_gap_alone() {
        for rule in
            ["(g[0] - g[2]) % 2 == 0", "g[0] % 2 == 0", "g[0] == 1 or g[1] == 0 and g[2] % 2 == 0"]
        {
            assert_eq!(extend_rule(rule, 3), None, "{rule}");
        }
    }
}
