//! The way from an engine's diagram to a theorem.

use moore_diagram::{Diagram, Level};
use moore_proof::{Claim, DiagramFault, DiagramLevel, GapDiagram, ProofError, Reason, Theorem};
use moore_rules::{Limits, Stop};

use crate::error::{Error, Result};

/// Checks the engine's diagram against the definition, with code that shares nothing with the engine.
/// The diagram's own memory counts against `limits`.
///
/// ```
/// use moore_nim::{Game, Limits};
///
/// let problem = moore_diagram::Problem::new(Game::new(2, Some(1))?, 4);
/// let theorem = moore_nim::prove_diagram(&problem.solve(Limits::default())?, Limits::default())?;
/// assert_eq!(theorem.claim().value(&[2, 5, 7, 1_000_000_000_001])?, 0);
/// # Ok::<(), moore_nim::Error>(())
/// ```
pub fn prove_diagram(diagram: &Diagram, limits: Limits<'_>) -> Result<Theorem> {
    let limits = limits.holding(diagram.bytes())?;
    let bytes = |level: &Level| DiagramLevel::bytes_for(level.len(), children_in(level));
    limits.holding(diagram.levels().iter().map(bytes).sum())?;
    let claim = GapDiagram::new(
        diagram.game().clone(),
        diagram.heaps(),
        diagram.measure(),
        diagram.region().clone(),
        diagram.levels().iter().map(as_data).collect(),
    );
    prove_engines_claim(claim, limits)
}

/// Proves what an engine has found, so that to be wrong is a fault in this program.
pub(crate) fn prove_engines_claim(
    claim: Result<GapDiagram, DiagramFault>,
    limits: Limits<'_>,
) -> Result<Theorem> {
    let claim = claim.map(Claim::from).map_err(ProofError::from);
    claim.and_then(|claim| claim.prove(&limits)).map_err(|fault| match fault {
        ProofError::Undecided(Reason::Stopped(stop)) => stop.into(),
        ProofError::Cancelled => Stop::Cancelled.into(),
        ProofError::Internal(_) => fault.into(),
        _ => Error::internal(&format!("the checker rejects the engine's diagram ({fault})")),
    })
}

fn children_in(level: &Level) -> usize {
    level.iter().map(|node| node.children().len()).sum()
}

fn as_data(level: &Level) -> DiagramLevel {
    const { assert!(Diagram::OUTSIDE == DiagramLevel::OUTSIDE) };
    let mut data = DiagramLevel::with_capacity(level.len(), children_in(level));
    for node in level.iter() {
        let (prefix, cycle) = node.children().split_at(node.prefix());
        data.push(prefix, cycle);
    }
    data
}
