//! A theorem of any kind, and the way from the engine's diagram to one.

use std::io::{self, Write};

use moore_diagram::{Diagram, Level};
use moore_proof::{
    Certificate, DiagramCertificate, DiagramClaim, DiagramFault, DiagramLevel, DiagramProofError,
    DiagramTheorem, FamilyCertificate, FamilyTheorem, Theorem,
};
use moore_rules::{Game, Limits, Measure};

use crate::error::{Error, ErrorKind, Result};

/// What gives a game's values for every heap size, with proof.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Proved {
    /// A formula.
    Rule(Box<Theorem>),
    /// A diagram of the gaps.
    Diagram(Box<DiagramTheorem>),
    /// A formula for the losses, on every number of heaps of a family.
    Family(Box<FamilyTheorem>),
}

impl Proved {
    /// The game, unless it is about a family.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Rule(theorem) => Some(theorem.claim().game()),
            Self::Diagram(theorem) => Some(theorem.game()),
            Self::Family(_) => None,
        }
    }

    /// The number of heaps, unless it is about a family.
    pub fn heaps(&self) -> Option<usize> {
        match self {
            Self::Rule(theorem) => Some(theorem.claim().heaps()),
            Self::Diagram(theorem) => Some(theorem.heaps()),
            Self::Family(_) => None,
        }
    }

    /// What the values are.
    pub fn measure(&self) -> Measure {
        match self {
            Self::Rule(theorem) => theorem.claim().measure(),
            Self::Diagram(theorem) => theorem.measure(),
            Self::Family(_) => Measure::Outcome,
        }
    }

    /// The memory that it keeps.
    pub(crate) fn bytes(&self) -> u64 {
        match self {
            Self::Rule(theorem) => theorem.bytes(),
            Self::Diagram(theorem) => theorem.bytes(),
            Self::Family(theorem) => theorem.strategy().bytes(),
        }
    }

    /// Writes its certificate. `made_by` names the program and the command, for citing.
    pub fn write_certificate(&self, made_by: &str, mut out: impl Write) -> io::Result<()> {
        match self {
            Self::Rule(theorem) => {
                out.write_all(Certificate::new(theorem, made_by).to_json().as_bytes())
            }
            Self::Diagram(theorem) => DiagramCertificate::new(theorem, made_by).write_json(out),
            Self::Family(theorem) => {
                out.write_all(FamilyCertificate::new(theorem, made_by).to_json().as_bytes())
            }
        }
    }
}

/// Checks the engine's diagram against the definition, with code that shares nothing with the engine.
/// The diagram's own memory counts against `limits`.
///
/// ```
/// use moore_nim::{Game, Limits};
///
/// let problem = moore_diagram::Problem::new(Game::new(2, Some(1))?, 4);
/// let theorem = moore_nim::prove_diagram(&problem.solve(Limits::default())?, Limits::default())?;
/// assert_eq!(theorem.value(&[2, 5, 7, 1_000_000_000_001]), Some(0));
/// # Ok::<(), moore_nim::Error>(())
/// ```
pub fn prove_diagram(diagram: &Diagram, limits: Limits<'_>) -> Result<DiagramTheorem> {
    let limits = limits.holding(diagram.bytes())?;
    let bytes = |level: &Level| DiagramLevel::bytes_for(level.len(), children_in(level));
    limits.holding(diagram.levels().iter().map(bytes).sum())?;
    let claim = DiagramClaim::new(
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
    claim: Result<DiagramClaim, DiagramFault>,
    limits: Limits<'_>,
) -> Result<DiagramTheorem> {
    claim.map_err(DiagramProofError::from).and_then(|claim| claim.prove(&limits)).map_err(|fault| {
        match fault {
            DiagramProofError::Stopped(stop) => stop.into(),
            DiagramProofError::Internal(_) => Error::new(ErrorKind::Internal, fault),
            _ => Error::internal(&format!("the checker rejects the engine's diagram ({fault})")),
        }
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
