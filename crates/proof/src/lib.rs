#![doc = include_str!("../README.md")]

mod argument;
mod automata;
mod certificate;
mod claim;
mod diagram;
mod digits;
mod error;
mod export;
mod family;
mod heap_automaton;
mod lemma;
mod methods;
mod profiles;
mod rule;
mod samples;
mod spot;

pub use argument::Argument;
pub use certificate::{Certificate, CertificateError, refuse_unread_keys};
pub use claim::{Claim, Domain, Form, Games, Statement, Theorem};
pub use diagram::{DiagramLevel, GapDiagram};
pub use error::{
    AutomatonFault, DiagramFault, Disagreement, ProofError, Reason, SmtObstacle, Z3Failure,
};
pub use export::lean::{LeanError, LeanProject};
pub use family::{FamilyProof, FamilyRule, FamilyStrategy, LosingOptions};
pub use heap_automaton::{DigitState, HeapAutomaton};
pub use lemma::Lemma;
pub use moore_rules::Limits;
pub use profiles::{CellValue, Evidence, Guard, Pattern};
pub use rule::GameRule;
