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
    moves::Options,
    script::{Script, TEXT_COPIES},
    term::{Term, Written, any, heap},
};
use crate::{GameRule, SmtObstacle, error::MAX_SMT_CAP};

/// What every problem begins with.
pub(crate) const LABEL: &str = "; moore-proof ";

/// The problem that is unsatisfiable exactly if no move leaves the claim's region, if it has one,
/// and the rule is consistent throughout.
pub(crate) fn problem(
    claim: &GameRule,
    circuit: &Circuit,
    cap: Heap,
    limits: &Limits<'_>,
) -> Written<String> {
    let game = claim.game();
    let heaps = claim.heaps();
    let measure = claim.measure();
    let counts = game.counts(heaps);
    let meaning = match claim.region() {
        None => format!("the rule gives the {measure} of every position"),
        Some(region) => format!(
            "no move leaves the region, and the rule gives the {measure} of every position in it\n\
             ; the region: {}",
            region.formula().one_line()
        ),
    };
    let mut lines = opening(claim, cap, &meaning)?;
    let mut script = Script::new(limits)?;
    script.hold(TEXT_COPIES * meaning.len())?;
    lines.push(match measure {
        Measure::Outcome => "(define-fun target () Int 0)".to_owned(),
        _ => "(declare-const target Int) (assert (>= target 0))".to_owned(),
    });

    let value = |output: Term| match measure {
        Measure::Outcome => format!("(ite {} 0 1)", output.truth()),
        _ => output.sum().text(),
    };
    let (output, fault) = script.rule(circuit, &vec![0; heaps])?;
    let own = value(output);
    let faulty = fault.truth();
    script.hold(TEXT_COPIES * (own.len() + faulty.len()))?;
    let options = script.options(heaps, game, cap)?;
    let hit = |output| format!("(= {} target)", value(output));
    let reached = script.at_some_option(circuit, &options, hit, limits)?;
    let region = claim.region_circuit()?;
    let region = region.map(|region| script.region(region, heaps, &options, limits)).transpose()?;
    let is_terminal = match (counts.first(), game.least_amount()) {
        (None, _) => "true".to_owned(),
        (Some(fewest), 1) => format!("(= x{} 0)", heaps - fewest),
        (Some(fewest), least) => format!("(< x{} {least})", heaps - fewest),
    };
    let is_inconsistent = format!(
        "(or {faulty} (< own 0)\n  (ite {is_terminal} (distinct own {})\n    \
         (ite reached (= own target) (> own target))))",
        measure.terminal_value(game.play())
    );
    lines.extend([
        script.into_definitions(),
        format!("(define-fun own () Int {own})"),
        "; whether some option has the value `target`".to_owned(),
        format!("(define-fun reached () Bool {reached})"),
    ]);
    let fails = match region {
        None => is_inconsistent,
        Some(definitions) => {
            lines.push(definitions);
            format!("(or bad_region (and inside {is_inconsistent}))")
        }
    };
    lines.push(format!("(assert {fails})\n(check-sat)\n"));
    Ok(lines.join("\n"))
}

/// The problem that is unsatisfiable exactly if `region` raises no error and no move leaves it.
pub(crate) fn closure_problem(
    claim: &GameRule,
    region: &Circuit,
    cap: Heap,
    limits: &Limits<'_>,
) -> Written<String> {
    let heaps = claim.heaps();
    let mut lines = opening(claim, cap, "no move leaves the region")?;
    let mut script = Script::new(limits)?;
    let options = script.options(heaps, claim.game(), cap)?;
    let definitions = script.region(region, heaps, &options, limits)?;
    lines.extend([script.into_definitions(), definitions]);
    lines.push("(assert bad_region)\n(check-sat)\n".to_owned());
    Ok(lines.join("\n"))
}

/// The lines that say what a problem means, and declare a position.
fn opening(claim: &GameRule, cap: Heap, meaning: &str) -> Written<Vec<String>> {
    if cap > MAX_SMT_CAP {
        return Err(SmtObstacle::CapTooLarge.into());
    }
    if claim.game().may_touch_all() {
        return Err(SmtObstacle::TouchesAll.into());
    }
    let heaps = claim.heaps();
    let mut lines = vec![
        format!("{LABEL}{}: n = {heaps}, {}", env!("CARGO_PKG_VERSION"), claim.game()),
        format!("; unsat means that {meaning}"),
        "(set-option :produce-models true)\n(set-logic ALL)".to_owned(),
    ];
    let none = vec![0; heaps];
    for i in 0..heaps {
        lines.push(format!("(declare-const g{i} Int) (assert (>= g{i} 0))"));
        lines.push(format!("(define-fun x{i} () Int {})", heap(i, &none).text()));
    }
    Ok(lines)
}

impl Script<'_> {
    /// The condition that the value of `circuit` passes `test` at some option.
    fn at_some_option(
        &mut self,
        circuit: &Circuit,
        options: &Options,
        test: impl Fn(Term) -> String,
        limits: &Limits<'_>,
    ) -> Written<String> {
        let mut hits = Vec::new();
        for (done, (fall, is_option)) in (0..).zip(options) {
            limits.progress(done, options.len() as u64);
            let (output, _) = self.rule(circuit, fall)?;
            let hit = format!("\n  (and {} {})", any(is_option), test(output));
            // It is kept in a list, which is joined, and that is copied into the problem.
            self.hold(2 * TEXT_COPIES * (hit.len() + size_of::<String>()))?;
            hits.push(hit);
        }
        Ok(any(&hits))
    }

    /// The definitions of `inside` and `bad_region`, which go after the script's own.
    fn region(
        &mut self,
        region: &Circuit,
        heaps: usize,
        options: &Options,
        limits: &Limits<'_>,
    ) -> Written<String> {
        let (output, fault) = self.rule(region, &vec![0; heaps])?;
        let inside = output.truth();
        let faulty = fault.truth();
        self.hold(TEXT_COPIES * (inside.len() + faulty.len()))?;
        let is_outside = |output: Term| format!("(not {})", output.truth());
        let leaves = self.at_some_option(region, options, is_outside, limits)?;
        Ok(format!(
            "(define-fun inside () Bool {inside})\n\
             ; whether the region's formula raises an error, or some move leaves the region\n\
             (define-fun bad_region () Bool (or {faulty} (and inside {leaves})))"
        ))
    }
}
