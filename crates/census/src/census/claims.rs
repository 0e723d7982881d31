//! The essay's claims, recounted. The seeds say what to count; what is shown is always the count.

use std::collections::{BTreeSet, HashMap, hash_map::Entry};

use anyhow::{Context as _, Result, ensure};
use moore_rules::{Board, Game, Heap, Limits};
use serde::Deserialize;
use serde_json::Value;

use super::{controls, figures::Figures};
use crate::{
    context::Searches,
    output::{Cell, Format, Record},
};

pub(super) const ESSAY: &str = include_str!(concat!(env!("SEEDS"), "/claims.toml"));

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

pub(super) struct Recount {
    pub source: String,
    pub findings: Vec<Finding>,
}

pub(super) struct Finding {
    pub number: usize,
    pub says: String,
    pub verdict: &'static str,
    /// Each figure with where it was counted, and the counts.
    pub counted: Vec<(String, String, Cell<'static>)>,
    /// Counts that differ from those expected.
    pub surprises: Vec<String>,
}

impl Finding {
    pub(super) fn record(&self) -> Record {
        let counted = self.counted.iter().map(|(figure, at, counts)| {
            Cell::List(vec![figure[..].into(), at[..].into(), counts.clone()])
        });
        vec![
            ("claim", self.number.into()),
            ("says", self.says[..].into()),
            ("verdict", self.verdict.into()),
            ("counted", counted.collect()),
            ("as_expected", self.surprises.is_empty().into()),
        ]
    }
}

pub(super) fn recount(limits: Limits<'_>, seeds: &str) -> Result<Recount> {
    let seeds: Seeds =
        toml::from_str(seeds).context("the claims in seeds/claims.toml are malformed")?;
    let mut counter = Counter { limits, known: HashMap::new() };
    let mut findings = Vec::new();
    for (number, claim) in (1..).zip(seeds.claim) {
        let (mut counted, mut surprises, mut matches_essay) = (Vec::new(), Vec::new(), Vec::new());
        for count in claim.count {
            let board = Board::new(count.n.unwrap_or(seeds.n), count.max.unwrap_or(seeds.max))?;
            let figure = |&cap: &Heap| counter.figure(&count.figure, &board, count.k, cap);
            let cells = Cell::List(count.m.iter().map(figure).collect::<Result<_>>()?);
            let found: Vec<Value> = serde_json::from_str(&cells.render(Format::Json))?;
            let at = count.place();
            if found != count.expect {
                let (figure, found) = (&count.figure, cells.render(Format::Text));
                surprises.push(format!(
                    "claim {number}: {figure} at {at} is {found}, which the seeds do not expect"
                ));
            }
            matches_essay.extend(count.essay.map(|essay| essay == found));
            counted.push((count.figure, at, cells));
        }
        let verdict = match (matches_essay.is_empty(), matches_essay.contains(&false)) {
            (true, _) => "answered",
            (_, true) => "contradicted",
            (_, false) => "confirmed",
        };
        findings.push(Finding { number, says: claim.says, verdict, counted, surprises });
    }
    Ok(Recount { source: seeds.source, findings })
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
                let search = self.limits.search(Game::new(k, Some(cap))?, board.clone());
                unknown.insert(Figures::count(&search)?)
            }
        })
    }

    /// A column of the census, or one of the comparisons that claims make.
    fn figure(&mut self, name: &str, board: &Board, k: u64, cap: Heap) -> Result<Cell<'static>> {
        let figures = self.figures(board, k, cap)?;
        let (split, classes) = (figures.residue.split, figures.residue.count);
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
                ensure!(
                    cap == board.max(),
                    "{name} is counted at the cap that equals the largest heap"
                );
                controls::cap_that_cannot_bind(board, &BTreeSet::from([k]), self.limits)?
                    .agree
                    .into()
            }
            _ => {
                let cell = figures.record().into_iter().find(|&(known, _)| known == name);
                cell.with_context(|| format!("the census has no figure named {name}"))?.1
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
        let finding = recount(Limits::default(), seeds).unwrap().findings.remove(0);
        assert_eq!(finding.verdict, "contradicted");
        assert_eq!(finding.counted[0].2.render(Format::Text), "364");
        assert_eq!(finding.surprises.len(), 1);
    }
}
