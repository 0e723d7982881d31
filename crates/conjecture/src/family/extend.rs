//! Guesses a rule for every number of heaps from the discovered rule of one game.
//!
//! If that asks the same of each of its last gaps, and nothing else of them, the guess asks it of
//! every later gap too. This reads the text as discovery writes it, and needs no trust.

/// A guess at the rule for more heaps, if `rule`, for `heaps` heaps, ends in such a run of gaps.
///
/// ```
/// let guess = moore_conjecture::extend_rule("g[0] % 2 == g[2] % 2 == g[3] % 2 == 0", 4);
/// assert_eq!(guess.unwrap(), "g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])");
/// ```
pub fn extend_rule(rule: &str, heaps: usize) -> Option<String> {
    if split(rule, " or ").len() > 1 || split(rule, " if ").len() > 1 {
        return None;
    }
    let terms: Vec<Term<'_>> = split(rule, " and ").into_iter().map(Term::new).collect();
    let later = asked_of(heaps.checked_sub(1)?, &terms)?;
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
    subjects: Vec<&'a str>,
    /// What follows each subject: ` == 0` in that chain, and nothing in any other term.
    ending: String,
}

impl<'a> Term<'a> {
    fn new(text: &'a str) -> Self {
        match &split(text, " == ")[..] {
            [subjects @ .., number] if !subjects.is_empty() && number.parse::<i128>().is_ok() => {
                Self { subjects: subjects.to_vec(), ending: format!(" == {number}") }
            }
            _ => Self { subjects: vec![text], ending: String::new() },
        }
    }

    /// Its text without the subjects that read these gaps, unless none is left.
    fn without(&self, gaps: std::ops::Range<usize>) -> Option<String> {
        let is_kept = |subject: &&str| !gaps.clone().any(|gap| subject.contains(&name(gap)));
        let kept: Vec<&str> = self.subjects.iter().copied().filter(is_kept).collect();
        (!kept.is_empty()).then(|| kept.join(" == ") + &self.ending)
    }
}

/// The conditions on `gap`, with `v` for it, if there are some and they read no other gap.
fn asked_of(gap: usize, terms: &[Term<'_>]) -> Option<Vec<String>> {
    let mut conditions = Vec::new();
    for term in terms {
        for subject in term.subjects.iter().filter(|subject| subject.contains(&name(gap))) {
            conditions.push(subject.replace(&name(gap), "v") + &term.ending);
        }
    }
    let reads_another = conditions.iter().any(|condition| condition.contains("g["));
    (!conditions.is_empty() && !reads_another).then_some(conditions)
}

fn name(gap: usize) -> String {
    format!("g[{gap}]")
}

/// The parts of `text` between the `separator`s that are outside all brackets.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in text.match_indices(separator) {
        let part = &text[start..at];
        if part.matches(['(', '[']).count() == part.matches([')', ']']).count() {
            parts.push(part);
            start = at + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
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
    fn there_is_no_guess_without_a_condition_on_the_last_gap_alone() {
        for rule in
            ["(g[0] - g[2]) % 2 == 0", "g[0] % 2 == 0", "g[0] == 1 or g[1] == 0 and g[2] % 2 == 0"]
        {
            assert_eq!(extend_rule(rule, 3), None, "{rule}");
        }
    }
}
