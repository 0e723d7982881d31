#![doc = include_str!("../README.md")]

mod automata;
mod cell;
mod certificate;
mod checker;
mod claim;
mod consistency;
mod crosscheck;
mod diagram;
mod digits;
mod error;
mod evidence;
mod family;
mod guard;
mod keys;
mod lean;
mod pattern;
mod prove;
mod region;
mod smt;
mod statement;
mod symbolic;
mod table;
mod tabulate;
mod theorem;
mod z3;

pub use certificate::{Certificate, CertificateError};
pub use claim::Claim;
pub use diagram::{
    DiagramCertificate, DiagramClaim, DiagramFault, DiagramLevel, DiagramProofError, DiagramTheorem,
};
pub use error::{Disagreement, ProofError, Reason, SmtObstacle, Z3Failure};
pub use evidence::{CellValue, Evidence};
pub use family::{FamilyCertificate, FamilyClaim, FamilyStrategy, FamilyTheorem, LosingOptions};
pub use guard::Guard;
pub use keys::refuse_unread_keys;
pub use lean::{LeanError, LeanProject};
pub use moore_rules::Limits;
pub use pattern::Pattern;
pub use statement::{Domain, HeapCount, Statement};
pub use theorem::{Argument, Theorem};
