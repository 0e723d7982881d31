//! A claim as a problem of linear integer arithmetic, in SMT-LIB: is some position inconsistent?
//!
//! The unknowns are the gaps. An option is the sorted heaps less a constant *fall*, so nothing is
//! sorted in the problem, and the rule's linear forms differ between options only in their
//! constants. All options therefore share one division of each form, which spares the solver most
//! of its reasoning about integers.

mod moves;
mod rule;
mod script;
mod term;

use moore_formula::Circuit;
use moore_rules::{Heap, Limits, Measure, Observer};

use self::{
    script::{Script, TEXT_COPIES},
    term::{Term, any, heap},
};
use crate::{Claim, ProofError, SmtObstacle, error::MAX_SMT_CAP};

type Written<T> = Result<T, ProofError>;

/// How far a move lowers each of the sorted heaps.
type Fall = Vec<u16>;

pub(crate) fn problem(
    claim: &Claim,
    circuit: &Circuit,
    cap: Heap,
    limits: &Limits<'_>,
) -> Written<String> {
    if cap > MAX_SMT_CAP {
        return Err(SmtObstacle::CapTooLarge.into());
    }
    let game = claim.game();
    let heaps = claim.heaps();
    let measure = claim.measure();
    let counts = game.counts(heaps);
    let mut script = Script::new(limits)?;
    let mut lines = vec![
        format!("; moore-proof {}: n = {heaps}, {game}", env!("CARGO_PKG_VERSION")),
        format!("; unsat means that the rule gives the {measure} of every position"),
        "(set-option :produce-models true)\n(set-logic ALL)".to_owned(),
    ];
    let none = vec![0; heaps];
    for i in 0..heaps {
        lines.push(format!("(declare-const g{i} Int) (assert (>= g{i} 0))"));
        lines.push(format!("(define-fun x{i} () Int {})", heap(i, &none).text()));
    }
    lines.push(match measure {
        Measure::Outcome => "(define-fun target () Int 0)".to_owned(),
        _ => "(declare-const target Int) (assert (>= target 0))".to_owned(),
    });

    let value = |output: Term| match measure {
        Measure::Outcome => format!("(ite {} 0 1)", output.truth()),
        _ => output.sum().text(),
    };
    let (output, fault) = script.rule(circuit, &none)?;
    let own = value(output);
    let faulty = fault.truth();
    script.hold(TEXT_COPIES * (own.len() + faulty.len()))?;
    let options = script.options(heaps, &counts, cap)?;
    let mut hits = Vec::new();
    for (done, (fall, is_option)) in (0..).zip(&options) {
        limits.progress(done, options.len() as u64);
        let (output, _) = script.rule(circuit, fall)?;
        let hit = format!("\n  (and {} (= {} target))", any(is_option), value(output));
        // It is kept in a list, which is joined, and that is copied into the problem.
        script.hold(2 * TEXT_COPIES * (hit.len() + size_of::<String>()))?;
        hits.push(hit);
    }
    let is_terminal =
        counts.first().map_or("true".to_owned(), |least| format!("(= x{} 0)", heaps - least));
    lines.extend([
        script.into_definitions(),
        format!("(define-fun own () Int {own})"),
        "; whether some option has the value `target`".to_owned(),
        format!("(define-fun reached () Bool {})", any(&hits)),
        format!("(assert (or {faulty} (< own 0)"),
        format!("  (ite {is_terminal} (distinct own {})", measure.terminal_value(game.play())),
        "    (ite reached (= own target) (> own target)))))\n(check-sat)\n".to_owned(),
    ]);
    Ok(lines.join("\n"))
}
