#![doc = include_str!("../README.md")]

mod certificate;
mod checker;
mod claim;
mod consistency;
mod crosscheck;
mod error;
mod pattern;
mod region;
mod smt;
mod symbolic;
mod tabulate;
mod verdict;
mod z3;

pub use certificate::{Certificate, CertificateError};
pub use claim::Claim;
pub use error::{Disagreement, ProofError, Reason, SmtObstacle, Z3Failure};
pub use moore_rules::Limits;
pub use pattern::{Guard, Pattern};
pub use verdict::{Argument, Theorem, Verdict};
