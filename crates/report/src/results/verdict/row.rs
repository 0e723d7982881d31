//! The row of a claim, or of the search for one.

use moore_nim::{
    Argument, Family, Formula, Games, GapDiagram, Heap, HeapsTouched, Period, Play, Position,
    Verdict,
};
use serde::Serialize;

use super::{
    document::why_unproved,
    leads::LeadsPart,
    portrait::PortraitPart,
    states::{self, StatePart},
};
use crate::{format::Format, results::parts::Parameters};

#[derive(Serialize)]
pub(super) struct Row<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    verdict: &'static str,
    method: &'static str,
    #[serde(flatten)]
    evidence: Option<Evidence<'a>>,
    reason: Option<String>,
    pub rule: Option<&'a str>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub region: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tried: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leads: Option<LeadsPart<'a>>,
    #[serde(flatten)]
    pub portrait: Option<PortraitPart<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state_table: Option<Vec<StatePart>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Subject<'a> {
    One(Parameters<'a>),
    /// The keys of a single game, with `n` null, and `n_from`.
    Family {
        n: Option<usize>,
        n_from: usize,
        max: Option<Heap>,
        k: Count,
        m: Heap,
        touch: Option<Vec<u64>>,
        misere: bool,
    },
}

/// A number, or a text such as `n-2`.
#[derive(Serialize)]
#[serde(untagged)]
enum Count {
    Fixed(u64),
    Relative(String),
}

/// A key whose outer `Option` is `None` is left out.
#[derive(Serialize, Default)]
struct Evidence<'a> {
    counterexample: Option<&'a [Heap]>,
    inconsistent_at: Option<&'a [Heap]>,
    profiles: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<Option<u64>>,
    #[serde(flatten)]
    period: Option<PeriodPart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaving_move: Option<Option<[&'a [Heap]; 2]>>,
}

/// How the values of one heap repeat.
#[derive(Serialize, Default)]
struct PeriodPart {
    period: Option<Heap>,
    period_start: Option<Heap>,
}

impl Subject<'_> {
    fn of_family(family: &Family) -> Self {
        Self::Family {
            n: None,
            n_from: family.least_heaps(),
            max: None,
            k: match family.heaps_per_move() {
                HeapsTouched::Fixed(count) => Count::Fixed(count),
                relative => Count::Relative(relative.to_string()),
            },
            m: family.cap(),
            touch: None,
            misere: family.play() == Play::Misere,
        }
    }
}

impl<'a> Row<'a> {
    /// The row of games about which nothing is decided.
    pub(super) fn undecided(games: &'a Games, reason: Option<String>) -> Self {
        let (subject, evidence) = match games {
            Games::One { game, heaps } => (Subject::One(Parameters::new(*heaps, None, game)), None),
            Games::Family(family) => {
                let evidence = Evidence { pairs: Some(None), ..Evidence::default() };
                (Subject::of_family(family), Some(evidence))
            }
        };
        Self {
            subject,
            verdict: "undecided",
            method: "none",
            evidence,
            reason,
            rule: None,
            region: None,
            tried: None,
            leads: None,
            portrait: None,
            state_table: None,
        }
    }

    pub(super) fn of(verdict: &'a Verdict, format: Format) -> Self {
        let claim = verdict.claim();
        let mut row = Self::undecided(&claim.statement().games, why_unproved(verdict));
        row.rule = claim.formula().map(Formula::text);
        row.region = claim.statement().domain.condition();
        row.evidence().nodes = claim.as_diagram().map(|diagram| Some(diagram.nodes()));
        match verdict {
            Verdict::Proved(theorem) => {
                (row.verdict, row.method) = ("proved", theorem.argument().name());
                match theorem.argument() {
                    Argument::Finite { profiles, .. } => row.evidence().profiles = Some(*profiles),
                    Argument::Automata(proof) => row.evidence().pairs = Some(Some(proof.pairs())),
                    Argument::Automaton { states, .. } => row.set_states(*states),
                    _ => {}
                }
                if format == Format::Json {
                    row.state_table = claim.as_automaton().and_then(states::parts);
                }
                if let Some(period) = claim.as_diagram().and_then(GapDiagram::period) {
                    row.set_period(period);
                }
            }
            Verdict::Refuted { counterexample, .. } => {
                (row.verdict, row.method) =
                    ("refuted", if counterexample.is_searched { "search" } else { "automaton" });
                row.evidence().counterexample = Some(counterexample.position.heaps());
            }
            Verdict::Inconsistent { position, .. } => {
                (row.verdict, row.method) = ("refuted", "inconsistency");
                row.evidence().inconsistent_at = Some(position.heaps());
            }
            Verdict::Undecided { reasons, .. } => {
                if let Some(positions) = reasons.leaving_move() {
                    row.set_leaving_move(positions);
                }
            }
        }
        row
    }

    fn evidence(&mut self) -> &mut Evidence<'a> {
        self.evidence.get_or_insert_default()
    }

    pub(super) fn set_states(&mut self, states: u64) {
        self.evidence().states = Some(Some(states));
    }

    pub(super) fn set_period(&mut self, Period { start, length }: Period) {
        self.evidence().period =
            Some(PeriodPart { period: Some(length), period_start: Some(start) });
    }

    pub(super) fn set_leaving_move(&mut self, positions: [&'a Position; 2]) {
        self.evidence().leaving_move = Some(Some(positions.map(Position::heaps)));
    }

    /// Gives it every key that the row of one game may have, so that rows can share columns.
    pub(super) fn fill_columns(&mut self) {
        let evidence = self.evidence();
        evidence.nodes.get_or_insert(None);
        evidence.states.get_or_insert(None);
        evidence.period.get_or_insert_default();
        evidence.leaving_move.get_or_insert(None);
    }
}
