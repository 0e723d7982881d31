//! Theorems and certificates as the commands state, read and check them.

use std::{
    path::Path,
    sync::{LazyLock, OnceLock},
    time::Duration,
};

use anyhow::{Context as _, Result, bail};
use moore_conjecture::{Judgement, prove};
use moore_files::Input;
use moore_proof::{Argument, Certificate, CertificateError, Claim, Limits, Pattern, Theorem};
use moore_rules::{Game, Measure, Play};

use crate::{
    formulas::PARSED_BYTES,
    output::{Cell, Document, Record, describe_value, grouped, parameters},
    status::PastLimit,
};

/// Room for the longest formula with every character escaped.
const MAX_CERTIFICATE_BYTES: u64 = 8 << 20;

/// How long a proof, or the search for a rule, may take unless the user says.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// A certificate of the atlas. The tests and `cargo xtask census` prove each of them again.
struct Shipped {
    text: &'static str,
    heaps: usize,
    game: Game,
    /// Compiled when it is first wanted.
    claim: OnceLock<Claim>,
}

static SHIPPED: LazyLock<Vec<Shipped>> = LazyLock::new(|| {
    let files: &[&str] = &include!(concat!(env!("OUT_DIR"), "/atlas.rs"));
    let index = |text: &&'static str| {
        let claim = shipped_claim(text);
        Shipped { text, heaps: claim.heaps(), game: claim.game().clone(), claim: OnceLock::new() }
    };
    files.iter().map(index).collect()
});

fn shipped_claim(text: &str) -> Claim {
    Certificate::from_json(text).expect("the tests read these").claim().clone()
}

/// The atlas's rule for `game` on at least `heaps` heaps, if it has one.
pub(crate) fn shipped(game: &Game, heaps: usize) -> Option<&'static Claim> {
    let found =
        SHIPPED.iter().find(|rule| heaps <= rule.heaps && game.plays_like(&rule.game, heaps))?;
    Some(found.claim.get_or_init(|| shipped_claim(found.text)))
}

/// The outer error is a failure to read, and the inner one a fault in what was read.
pub(crate) fn read_certificate(
    file: Input,
    limits: &Limits<'_>,
) -> Result<Result<Certificate, CertificateError>> {
    let text = file.text(MAX_CERTIFICATE_BYTES)?;
    let limits = limits.holding(PARSED_BYTES * text.len() as u64)?;
    match Certificate::from_json_within(&text, &limits) {
        Err(CertificateError::Rule(error)) if error.stop().is_some() => Err(error.into()),
        read => Ok(read),
    }
}

/// Reads a certificate and proves it again.
pub(crate) fn verified(path: &Path, limits: &Limits<'_>) -> Result<Theorem> {
    let check = || match prove(read_certificate(Input::open(path)?, limits)??.claim(), limits)? {
        Judgement::Proved(theorem) => Ok(*theorem),
        Judgement::Undecided(reason) => {
            bail!(PastLimit(format!("it could not be checked: {reason}")))
        }
        Judgement::Refuted(found) => bail!("its rule is wrong at {}", found.position),
        Judgement::Inconsistent(position) => bail!("its rule contradicts itself at {position}"),
    };
    check().with_context(|| format!("cannot use {}", path.display()))
}

/// The parameters of a claim, and what became of it.
pub(crate) fn record(claim: &Claim, judgement: &Judgement) -> Record {
    let (mut counterexample, mut inconsistent_at, mut profiles) =
        (Cell::Null, Cell::Null, Cell::Null);
    let (verdict, method) = match judgement {
        Judgement::Proved(theorem) => {
            if let Argument::Finite { profiles: checked, .. } = theorem.argument() {
                profiles = (*checked).into();
            }
            ("proved", theorem.argument().name())
        }
        Judgement::Refuted(found) => {
            counterexample = (&found.position).into();
            ("refuted", "search")
        }
        Judgement::Inconsistent(position) => {
            inconsistent_at = position.into();
            ("refuted", "inconsistency")
        }
        Judgement::Undecided(_) => ("undecided", "none"),
    };
    let mut record = parameters(claim.heaps(), None, claim.game());
    record.extend([
        ("verdict", verdict.into()),
        ("method", method.into()),
        ("counterexample", counterexample),
        ("inconsistent_at", inconsistent_at),
        ("profiles", profiles),
        ("reason", reason(claim, judgement).into()),
        ("rule", claim.rule().formula().into()),
    ]);
    record
}

/// Why a claim is not proved.
fn reason(claim: &Claim, judgement: &Judgement) -> Option<String> {
    match judgement {
        Judgement::Proved(_) => None,
        Judgement::Refuted(found) => Some(format!(
            "by search, {} {}, and the rule says otherwise",
            found.position,
            describe_value(claim.measure(), found.value)
        )),
        Judgement::Inconsistent(position) => Some(format!(
            "the rule contradicts itself at {position}, so it is wrong there or one move below; that is too far out to search"
        )),
        Judgement::Undecided(reason) => Some(reason.clone()),
    }
}

/// A judgement for a reader: the theorem and an outline of its proof, or why there is none.
pub(crate) fn document(claim: &Claim, judgement: &Judgement) -> Document {
    let place = format!("n = {}, {}", claim.heaps(), claim.game());
    let Judgement::Proved(theorem) = judgement else {
        let verdict =
            if matches!(judgement, Judgement::Undecided(_)) { "Undecided" } else { "Refuted" };
        let mut document = Document::new(format!("{verdict}: {place}"));
        document.code(claim.rule().formula().one_line());
        document.paragraph(format!("{verdict}: {}.", reason(claim, judgement).unwrap_or_default()));
        return document;
    };
    let mut document = Document::new(format!("Proved: {place}"));
    let conclusion = match claim.measure() {
        Measure::Outcome => "a position is a loss for the player to move exactly when this is true",
        _ => "the Grundy value of a position is",
    };
    document.paragraph(format!(
        "Theorem. {} Let x list the heaps in ascending order, and let g[0] = x[0] and g[i] = x[i] - x[i-1]. \
         Then for heaps of every size, {conclusion}, in the notation of Python:",
        describe_game(claim.game(), claim.heaps())
    ));
    document.code(claim.rule().formula().one_line());
    let check = match theorem.argument() {
        Argument::Finite { pattern, profiles, .. } => outline(pattern, *profiles, claim.game()),
        _ => "That condition is a formula of linear integer arithmetic, and z3 finds its negation unsatisfiable.".to_owned(),
    };
    document.paragraph(format!(
        "Outline of proof. Every move lowers the total, so by induction it is enough that at each position \
         the rule gives what the definition makes of the rule's values at the options. {check}"
    ));
    document
}

fn describe_game(game: &Game, heaps: usize) -> String {
    let counts = match (game.heaps_per_move(), game.touch().unwrap_or_default()) {
        (Some(k), _) => format!("1 to k = {k} heaps"),
        (None, [1]) => "exactly 1 heap".to_owned(),
        (None, counts) => format!("exactly {} heaps", joined(counts, " or ")),
    };
    let last = if game.play() == Play::Misere { "wins" } else { "loses" };
    let cap = game.cap().unwrap_or_default();
    format!(
        "Of n = {heaps} heaps, a move takes 1 to m = {cap} counters from each of {counts}, and a player with no move {last}."
    )
}

fn outline(pattern: &Pattern, profiles: u64, game: &Game) -> String {
    let cap = game.cap().unwrap_or_default();
    let guards = pattern.guards.iter().map(|guard| {
        format!(
            " It also reads whether the sum of the gaps with weights ({}) is below {}, and a move changes \
             that sum by at most {}.",
            joined(&guard.coefficients, ", "),
            joined(&guard.cuts, ", and whether below "),
            guard.margin(cap),
        )
    });
    let sums = if pattern.guards.is_empty() {
        ""
    } else {
        ", and each sum exactly within that distance of a cut"
    };
    format!(
        "The rule reads g[i] exactly below T[i] and from there on modulo p[i], where T = ({}) and p = ({}), \
         and a move changes a gap by at most {cap}.{} So the condition depends only on a profile, which gives \
         g[i] exactly below T[i] + {cap} and from there on modulo p[i]{sums}. There are {} profiles, and a \
         computer check finds that the condition holds on each one that has a position.",
        joined(&pattern.thresholds, ", "),
        joined(&pattern.periods, ", "),
        guards.collect::<String>(),
        grouped(profiles),
    )
}

pub(crate) fn joined(items: &[impl ToString], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use moore_proof::Verdict;

    use super::*;

    #[test]
    fn every_shipped_rule_is_proved() {
        assert!(SHIPPED.len() >= 21);
        for claim in SHIPPED.iter().map(|rule| shipped_claim(rule.text)) {
            let verdict = claim.decide(&Limits::default()).unwrap();
            assert!(
                matches!(verdict, Verdict::Proved(_)),
                "n = {}, {}",
                claim.heaps(),
                claim.game()
            );
        }
    }
}
