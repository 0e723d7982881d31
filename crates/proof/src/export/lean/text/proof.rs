//! `Proof.lean`: has the kernel check the tables, and draws the conclusion.

use std::fmt::Write;

use super::theorem::{game, heap_count};
use crate::export::lean::{
    plan::{Plan, Reading},
    subject::{Counted, Moves, Touch},
};

/// How much one theorem checks. The kernel keeps all its working until a theorem is done.
const STATES_PER_PIECE: usize = 256;
const PAIRS_PER_PIECE: usize = 64;
const CONTROL_STATES_PER_PIECE: usize = 64;
const NODES_PER_PIECE: usize = 1024;
const TRIPLES_PER_PIECE: usize = 128;

pub const BY_KERNEL: &str = "(by decide +kernel)";

pub fn proof_file(plan: &Plan<'_>) -> String {
    let cap = plan.move_rule.cap;
    let (machine, start, pairs, settles, conclusion, theorem) = match &plan.reading {
        Reading::Rule { link, .. } => (
            "Expr.machine",
            "(ruleLink.states.get 0)",
            link.states.len(),
            format!(
                "\ntheorem settles : Pump.settleAll {cap} statement.heapCount [] statement.expr pumps =\n    some (ruleLink.states.get 0) := eq_of_beq {BY_KERNEL}\n"
            ),
            "statement.rule.At x",
            format!("statement.losses valid {BY_KERNEL} settles"),
        ),
        Reading::Diagram { link, .. } => (
            "(Cursor.machine diagram)",
            "(statement.expr, ⟨0, 0, 0⟩)",
            link.states.len(),
            String::new(),
            "follow diagram 0 (gaps x) = 0",
            format!("Cursor.losses (statement := statement) valid {BY_KERNEL} rfl"),
        ),
    };
    let rule_pairs = format!("(ruleLink.checkPair {machine} rule)");
    let domain_pairs = "(domainLink.checkPair Expr.machine domain)";
    let states = plan.rule.size();
    let control_states = plan.control_states.len();
    let checks = [
        in_pieces("ruleStates", "rule.checkState", states, STATES_PER_PIECE),
        in_pieces("domainStates", "domain.checkState", plan.domain.size(), STATES_PER_PIECE),
        in_pieces("rulePairs", &rule_pairs, pairs, PAIRS_PER_PIECE),
        in_pieces("domainPairs", domain_pairs, plan.domain_link.states.len(), PAIRS_PER_PIECE),
        in_pieces("steps", "options.checkControlState", control_states, CONTROL_STATES_PER_PIECE),
        in_pieces("nodes", "options.checkNodes", states, NODES_PER_PIECE.div_ceil(control_states)),
        in_pieces(
            "triples",
            "invariant.checkTriple",
            plan.invariant.triples.len(),
            TRIPLES_PER_PIECE,
        ),
    ];
    let subject = &plan.subject;
    let game = game(subject, "x.length");
    let describes = match subject.moves {
        Moves::Counted(Counted { touch: Touch::AllBut(_), .. }) => {
            "MoveRule.describes_allBut".to_owned()
        }
        _ => format!(
            "(by rw [count]; exact MoveRule.describes_of_check (moveRule := options.moveRule) {BY_KERNEL})"
        ),
    };
    format!(
        "import Tables

namespace Proof

open Tables

{checks}
theorem valid : invariant.Valid :=
  ⟨⟨ruleStates, steps, nodes, by decide +kernel⟩, domainStates, triples, by decide +kernel⟩

theorem readsRule : rule.read = {machine}.read {start} :=
  Link.read_eq rulePairs {BY_KERNEL}

theorem readsDomain : domain.read = Expr.machine.read (Pump.domain {cap} pumps) :=
  Link.read_eq domainPairs {BY_KERNEL}
{settles}
theorem losses (x : List Nat) (ascending : Ascending x) (count : {count})
    (inside : statement.region.At x) :
    Game.Loss {game} x ↔ {conclusion} :=
  {theorem}
    readsRule readsDomain rfl
    {describes}
    ascending count inside

end Proof
",
        checks = checks.join("\n"),
        count = heap_count(subject),
    )
}

/// Theorems that the test passes below `bound`, of which the last is called `name`.
fn in_pieces(name: &str, test: &str, bound: usize, piece: usize) -> String {
    let ends: Vec<usize> =
        (0..bound).step_by(piece).map(|start| bound.min(start + piece)).collect();
    up_to(name, test, &ends)
}

/// A theorem that the test passes below each of `ends`, of which the last is called `name`.
pub fn up_to(name: &str, test: &str, ends: &[usize]) -> String {
    let mut text = String::new();
    let mut earlier = "AllBelow.zero".to_owned();
    for (&start, &end) in [0].iter().chain(ends).zip(ends) {
        let this = if ends.last() == Some(&end) { name.to_owned() } else { format!("{name}{end}") };
        let _ = writeln!(
            text,
            "theorem {this} : AllBelow {test} {end} := {earlier}.extend {} {BY_KERNEL}",
            end - start
        );
        earlier = this;
    }
    text
}
