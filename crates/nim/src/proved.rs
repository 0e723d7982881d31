//! A theorem of either kind, and the way from the engine's diagram to one.

use std::io::{self, Write};

use moore_proof::{Certificate, DiagramCertificate, DiagramTheorem, Theorem};
use moore_rules::{Game, Measure};

/// What gives a game's values for every heap size, with proof.
#[derive(Debug, Clone)]
pub enum Proved {
    /// A formula.
    Rule(Box<Theorem>),
    /// A diagram of the gaps.
    Diagram(Box<DiagramTheorem>),
}

impl Proved {
    /// The game.
    pub fn game(&self) -> &Game {
        match self {
            Self::Rule(theorem) => theorem.claim().game(),
            Self::Diagram(theorem) => theorem.game(),
        }
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        match self {
            Self::Rule(theorem) => theorem.claim().heaps(),
            Self::Diagram(theorem) => theorem.heaps(),
        }
    }

    /// What the values are.
    pub fn measure(&self) -> Measure {
        match self {
            Self::Rule(theorem) => theorem.claim().measure(),
            Self::Diagram(theorem) => theorem.measure(),
        }
    }

    /// Writes its certificate. `made_by` names the program and the command, for citing.
    pub fn write_certificate(&self, made_by: &str, mut out: impl Write) -> io::Result<()> {
        match self {
            Self::Rule(theorem) => {
                out.write_all(Certificate::new(theorem, made_by).to_json().as_bytes())
            }
            Self::Diagram(theorem) => DiagramCertificate::new(theorem, made_by).write_json(out),
        }
    }
}
