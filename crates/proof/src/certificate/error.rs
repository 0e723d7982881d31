//! Why a certificate cannot be read.

use std::fmt;

use moore_formula::FormulaError;
use moore_rules::{RulesError, Stop};

/// The latest version of any kind of certificate.
pub(super) const LATEST_VERSION: u64 = 4;

/// Room for the longest formula with every character escaped.
pub(super) const MAX_RULE_BYTES: u64 = 8 << 20;

/// Why a file is not a certificate that can be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// It is not JSON of the right shape.
    #[error("not a certificate: {0}")]
    Malformed(String),
    /// It has a version that this release does not know; holds that version.
    #[error(
        "the certificate has version {0}, and this release reads up to version {LATEST_VERSION}; upgrade to read it"
    )]
    NewerVersion(u64),
    /// It holds a formula, and is longer than any formula needs.
    #[error("it holds no diagram or automaton, and is longer than {} MiB", MAX_RULE_BYTES >> 20)]
    TooLong,
    /// Reading it would pass the limit of memory.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Its game is not valid.
    #[error(transparent)]
    Game(#[from] RulesError),
    /// Its rule or its region is not valid.
    #[error(transparent)]
    Rule(#[from] FormulaError),
}

pub(super) fn malformed(fault: impl fmt::Display) -> CertificateError {
    CertificateError::Malformed(fault.to_string())
}
