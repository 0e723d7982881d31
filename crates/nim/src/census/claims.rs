//! The essay's claims, recounted. The seeds say what to count; what is shown is always the count.

use std::{
    collections::{BTreeSet, HashMap, hash_map::Entry},
    fmt,
};

use moore_rules::{Board, Game, Heap, Limits};
use serde::Deserialize;
use serde_json::Value;

use super::{controls, figures::Figures, search};
use crate::error::{Error, ErrorKind, Result, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Seeds {
    source: String,
    n: usize,
    max: Heap,
    claim: Vec<Claim>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    says: String,
    count: Vec<Count>,
}

/// One figure, for one `k` and several caps.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Count {
    figure: String,
    n: Option<usize>,
    max: Option<Heap>,
    k: u64,
    m: Vec<Heap>,
    /// What the essay says or implies that the figure is, if it does.
    essay: Option<Vec<Value>>,
    expect: Vec<Value>,
}

/// A list of claims, recounted.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Recount {
    /// Who makes the claims.
    pub source: String,
    /// One for each claim.
    pub findings: Vec<Finding>,
}

/// One claim, recounted.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finding {
    /// Its place in the list, from 1.
    pub number: usize,
    /// The claim, in words.
    pub says: String,
    /// What the counts make of it.
    pub verdict: Verdict,
    /// The figures that decide it.
    pub counted: Vec<Recounted>,
    /// Counts that differ from those expected.
    pub surprises: Vec<String>,
}

/// One figure of a claim, as it was counted.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Recounted {
    /// The figure's name.
    pub figure: String,
    /// Where it was counted, as in `k = 2, m = 1,2`.
    pub at: String,
    /// Its value at each cap: a number, a truth value or a pair of positions.
    pub values: Vec<Value>,
    /// The values that the claim commits to, if it does.
    pub claimed: Option<Vec<Value>>,
}

/// What the counts make of a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every figure that it commits to is right.
    Confirmed,
    /// Some figure that it commits to is wrong.
    Contradicted,
    /// It leaves the question open, and the counts settle it.
    Answered,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Confirmed => "confirmed",
            Self::Contradicted => "contradicted",
            Self::Answered => "answered",
        })
    }
}

/// `counted` are the figures that the census already has.
pub(super) fn recount(seeds: &str, counted: &[Figures], limits: Limits<'_>) -> Result<Recount> {
    let malformed = |error| {
        Error::new(ErrorKind::Input, error)
            .while_doing("the claims in seeds/claims.toml are malformed")
    };
    let seeds: Seeds = toml::from_str(seeds).map_err(malformed)?;
    let key = |figures: &Figures| (figures.place.heaps, figures.place.max, figures.k, figures.cap);
    let known = counted.iter().map(|figures| (key(figures), figures.clone())).collect();
    let mut counter = Counter { limits, known };
    let mut findings = Vec::new();
    for (number, claim) in (1..).zip(seeds.claim) {
        let mut finding = Finding {
            number,
            says: claim.says,
            verdict: Verdict::Answered,
            counted: Vec::new(),
            surprises: Vec::new(),
        };
        for count in claim.count {
            let board = Board::new(count.n.unwrap_or(seeds.n), count.max.unwrap_or(seeds.max))?;
            let figure = |&cap: &Heap| counter.figure(&count.figure, &board, count.k, cap);
            let values = count.m.iter().map(figure).collect::<Result<_>>()?;
            finding.add(count, values);
        }
        findings.push(finding);
    }
    Ok(Recount { source: seeds.source, findings })
}

impl Finding {
    fn add(&mut self, count: Count, values: Vec<Value>) {
        let at = count.place();
        if values != count.expect {
            let found = Value::from(&values[..]);
            let figure = &count.figure;
            self.surprises.push(format!(
                "claim {}: {figure} at {at} is {found}, which the seeds do not expect",
                self.number
            ));
        }
        self.verdict = match (&count.essay, self.verdict) {
            (Some(essay), _) if *essay != values => Verdict::Contradicted,
            (Some(_), Verdict::Answered) => Verdict::Confirmed,
            (_, so_far) => so_far,
        };
        self.counted.push(Recounted { figure: count.figure, at, values, claimed: count.essay });
    }
}

impl Count {
    fn place(&self) -> String {
        let caps: Vec<String> = self.m.iter().map(Heap::to_string).collect();
        let n = self.n.map(|n| format!("n = {n}, ")).unwrap_or_default();
        let max = self.max.map(|max| format!("max = {max}, ")).unwrap_or_default();
        format!("{n}{max}k = {}, m = {}", self.k, caps.join(","))
    }
}

struct Counter<'a> {
    limits: Limits<'a>,
    known: HashMap<(usize, Heap, u64, Heap), Figures>,
}

impl Counter<'_> {
    fn figures(&mut self, board: &Board, k: u64, cap: Heap) -> Result<&Figures> {
        Ok(match self.known.entry((board.heaps(), board.max(), k, cap)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let search = search(&Game::new(k, Some(cap))?, board, self.limits);
                unknown.insert(Figures::count(&search)?)
            }
        })
    }

    /// A column of the census, or one of the comparisons that claims make.
    fn figure(&mut self, name: &str, board: &Board, k: u64, cap: Heap) -> Result<Value> {
        let figures = self.figures(board, k, cap)?;
        let split = figures.residue.split;
        let classes = figures.residue.count;
        Ok(match name {
            "residue_rule_is_exact" => (figures.residue_rule_agrees == board.positions()).into(),
            "always_win_beats_residue_rule" => {
                (figures.always_win() > figures.residue_rule_agrees).into()
            }
            "residue_split_percent" => ((200 * split + classes) / (2 * classes)).into(),
            "split_share_falls" => {
                let before = &self.figures(board, k, cap.saturating_sub(1))?.residue;
                (split * before.count < before.split * classes).into()
            }
            "bounded_agrees_with_moore" => {
                require!(
                    cap == board.max(),
                    "{name} is counted at the cap that equals the largest heap"
                );
                controls::cap_that_cannot_bind(board, &BTreeSet::from([k]), self.limits)?
                    .agree
                    .into()
            }
            _ => {
                let columns = serde_json::to_value(figures.columns())
                    .map_err(|error| Error::new(ErrorKind::Limit, error))?;
                let column = columns.get(name).cloned();
                column
                    .ok_or_else(|| Error::input(format!("the census has no figure named {name}")))?
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_expectation_is_reported_and_never_shown_as_the_count() {
        let seeds = r#"
            source = "a test"
            n = 5
            max = 9
            [[claim]]
            says = "There are 365 losses."
            count = [{ figure = "losses", k = 2, m = [1], essay = [365], expect = [365] }]
        "#;
        let finding = recount(seeds, &[], Limits::default()).unwrap().findings.remove(0);
        assert_eq!(finding.verdict, Verdict::Contradicted);
        assert_eq!(finding.counted[0].values, [364]);
        assert_eq!(finding.surprises.len(), 1);
    }
}
