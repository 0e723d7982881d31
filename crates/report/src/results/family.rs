//! What became of a claim for every number of heaps, or of the search for one.

use moore_nim::{
    DiscoverFamily, Family, FamilyFinding, FamilyJudged, FamilyJudgement, FamilyTheorem,
    FamilyUnfound, Heap, HeapsTouched, Measure, Play, Result,
};
use serde::Serialize;

use crate::{
    document::Document,
    math::{Games, Statement},
    report::Report,
    words::{counted, describe_value, joined},
};

/// It has the keys of a single game's row, with `n` null, and `n_from`.
#[derive(Serialize)]
pub(super) struct Row<'a> {
    n: Option<usize>,
    n_from: usize,
    max: Option<Heap>,
    k: Count,
    m: Heap,
    touch: Option<&'a [u64]>,
    misere: bool,
    verdict: &'static str,
    method: &'static str,
    counterexample: Option<&'a [Heap]>,
    inconsistent_at: Option<&'a [Heap]>,
    profiles: Option<u64>,
    pairs: Option<usize>,
    reason: Option<String>,
    rule: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tried: Option<&'a [String]>,
}

/// A number, or a text such as `n-2`.
#[derive(Serialize)]
#[serde(untagged)]
enum Count {
    Fixed(u64),
    Relative(String),
}

impl<'a> Row<'a> {
    fn undecided(family: &Family, reason: Option<String>) -> Self {
        Self {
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
            verdict: "undecided",
            method: "none",
            counterexample: None,
            inconsistent_at: None,
            profiles: None,
            pairs: None,
            reason,
            rule: None,
            tried: None,
        }
    }

    fn proved(theorem: &'a FamilyTheorem) -> Self {
        Self {
            verdict: "proved",
            method: FamilyTheorem::METHOD,
            pairs: Some(theorem.pairs()),
            rule: Some(theorem.claim().rule().text()),
            ..Self::undecided(theorem.claim().family(), None)
        }
    }

    pub(super) fn of(FamilyJudged { claim, judgement, .. }: &'a FamilyJudged) -> Self {
        let rule = Some(claim.rule().text());
        let unproved = Self { rule, ..Self::undecided(claim.family(), reason(judgement)) };
        match judgement {
            FamilyJudgement::Proved(theorem) => Self::proved(theorem),
            FamilyJudgement::Refuted(found) => {
                let counterexample = Some(found.position.heaps());
                Self { verdict: "refuted", method: "search", counterexample, ..unproved }
            }
            FamilyJudgement::Inconsistent(position) => {
                let inconsistent_at = Some(position.heaps());
                Self { verdict: "refuted", method: "inconsistency", inconsistent_at, ..unproved }
            }
            FamilyJudgement::Undecided(_) => unproved,
        }
    }
}

/// Why a claim is not proved.
fn reason(judgement: &FamilyJudgement) -> Option<String> {
    match judgement {
        FamilyJudgement::Refuted(found) => Some(format!(
            "with n = {}, by search, {} {}, and the rule says otherwise",
            found.position.heaps().len(),
            found.position,
            describe_value(Measure::Outcome, found.value)
        )),
        FamilyJudgement::Inconsistent(position) => Some(format!(
            "with n = {}, the rule contradicts itself at {position}, so it is wrong there or one move below",
            position.heaps().len()
        )),
        FamilyJudgement::Undecided(reason) => Some(reason.clone()),
        FamilyJudgement::Proved(_) => None,
    }
}

/// A judgement for a reader: the theorem and an outline of its proof, or why there is none.
pub(super) fn document(judged: &FamilyJudged) -> Document<'static> {
    if let Some(theorem) = judged.theorem() {
        return theorem_document(theorem);
    }
    let verdict = if judged.holds().is_some() { "Refuted" } else { "Undecided" };
    let mut document = Document::new(format!("{verdict}: {}", judged.claim.family()));
    document.code(judged.claim.rule().one_line());
    document.paragraph(format!("{verdict}: {}.", reason(&judged.judgement).unwrap_or_default()));
    document
}

fn theorem_document(theorem: &FamilyTheorem) -> Document<'static> {
    let family = theorem.claim().family();
    let mut document = Document::new(format!("Proved: {family}"));
    let games = Games::Family(family.clone());
    document.theorem(Statement::new(games, Measure::Outcome, theorem.claim().rule()));
    let few = match family.heaps_per_move() {
        HeapsTouched::AllBut(0) => String::new(),
        HeapsTouched::AllBut(spared) => {
            format!(", and only the {spared} that it must spare can change places with them")
        }
        touched => format!(", and they are at most {touched}"),
    };
    let guards = theorem.guards().iter().map(|guard| {
        format!(
            " It is told whether the sum of the first gaps with weights `({})` is below `{}`; a move \
             changes that sum by at most {}, and by how much is followed along the word.",
            joined(&guard.coefficients, ", "),
            joined(&guard.cuts, "`, and whether below `"),
            guard.margin(family.cap()),
        )
    });
    document.proof(format!(
        "Every move lowers the total, so by induction it is enough that at each position the rule gives \
         what the definition makes of the rule's values at the options. Write a position as a word, with \
         one letter for each unit of a gap and another for each heap. An automaton with {} reads \
         the rule from that word.{} The heaps that a move lowers may be taken to keep their order{few}. \
         So a finite automaton also reads whether the rule calls some option a loss, whatever `n` is. Side \
         by side, the two reach {} of a state and a set of states, and a computer check finds that \
         the condition holds in each pair at which a position ends.",
        counted(theorem.rule_states() as u64, "state"),
        guards.collect::<String>(),
        counted(theorem.pairs() as u64, "pair"),
    ));
    document
}

fn why_unfound(unfound: &FamilyUnfound) -> String {
    match unfound {
        FamilyUnfound::BeginsLater(theorem) => {
            let least = theorem.claim().family().least_heaps();
            format!("a rule was proved, but only from n = {least} on; -n {least}.. gives it")
        }
        FamilyUnfound::Time => "the time ran out; --time-limit allows more".to_owned(),
        FamilyUnfound::Memory => "the memory ran out; --memory-limit allows more".to_owned(),
        _ => "no rule was found that extends from the first games to all".to_owned(),
    }
}

impl Report<'_> {
    /// Writes a theorem for every number of heaps with an outline of its proof, or why there is none.
    pub fn family_judged(&mut self, judged: &FamilyJudged) -> Result<()> {
        self.either(&Row::of(judged), &document(judged))
    }

    /// Writes the theorem that was discovered for every number of heaps, or what was tried.
    pub fn family_discovered(
        &mut self,
        discover: &DiscoverFamily,
        finding: &FamilyFinding,
    ) -> Result<()> {
        let tried = Some(&finding.notes[..]);
        let reason = match &finding.theorem {
            Ok(theorem) => {
                return self
                    .either(&Row { tried, ..Row::proved(theorem) }, &theorem_document(theorem));
            }
            Err(unfound) => why_unfound(unfound),
        };
        let mut document = Document::new(format!("Undecided: {}", discover.family));
        document.paragraph(format!("Undecided: {reason}."));
        finding.notes.iter().for_each(|note| document.paragraph(note));
        self.either(&Row { tried, ..Row::undecided(&discover.family, Some(reason)) }, &document)
    }
}
