//! The theorem of a rule on every number of heaps, and an outline of its proof.

use moore_nim::{FamilyProof, FamilyRule, Games, HeapsTouched, Measure};

use crate::{
    document::Document,
    math::Statement,
    words::{counted, joined},
};

pub(super) fn describe(document: &mut Document<'_>, rule: &FamilyRule, proof: &FamilyProof) {
    let family = rule.family();
    let games = Games::Family(family.clone());
    document.theorem(Statement::new(games, Measure::Outcome, rule.rule()));
    let few = match family.heaps_per_move() {
        HeapsTouched::AllBut(0) => String::new(),
        HeapsTouched::AllBut(spared) => {
            format!(", and only the {spared} that it must spare can change places with them")
        }
        touched => format!(", and they are at most {touched}"),
    };
    let guards = proof.guards().iter().map(|guard| {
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
        counted(proof.rule_states() as u64, "state"),
        guards.collect::<String>(),
        counted(proof.pairs() as u64, "pair"),
    ));
}
