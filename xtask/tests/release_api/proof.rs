//! The public items of `moore-proof` 0.1.0.

use std::{
    error::Error,
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
    time::Duration,
};

use moore_formula::{Compiled, Formula, FormulaError};
use moore_proof::{
    Argument, Certificate, CertificateError, Claim, Guard, Limits, Pattern, Theorem, Verdict,
};
use moore_rules::{Game, Heap, Measure, Observer, Position, RulesError};

use crate::is;

fn argument_type(value: Argument) {
    implements!(Argument: Debug + Clone);
    implements!(Argument: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Argument::Finite { pattern, profiles, .. } => {
            is::<Pattern>(&pattern);
            is::<u64>(&profiles);
        }
        Argument::Z3 => {}
        _ => {}
    }
    let _: fn(&Argument) -> &'static str = Argument::name;
}

fn certificate_type() {
    implements!(Certificate: Debug + Clone);
    implements!(Certificate: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Certificate) -> &Claim = Certificate::claim;
    let _: fn(&Certificate) -> &str = Certificate::method;
    let _: fn(&Certificate) -> String = Certificate::to_json;
    let _: fn(&str) -> Result<Certificate, CertificateError> = Certificate::from_json;
}

fn certificate_new(theorem: &Theorem, made_by: impl Into<String>) -> Certificate {
    Certificate::new(theorem, made_by)
}

fn certificate_error_type(value: CertificateError) {
    implements!(CertificateError: Debug + Error + Display + From<RulesError>);
    implements!(CertificateError: From<FormulaError>);
    implements!(CertificateError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        CertificateError::Malformed(field) => is::<String>(&field),
        CertificateError::NewerVersion(field) => is::<u64>(&field),
        CertificateError::Game(field) => is::<RulesError>(&field),
        CertificateError::Rule(field) => is::<FormulaError>(&field),
        _ => {}
    }
}

fn claim_type() {
    implements!(Claim: Debug + Clone);
    implements!(Claim: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(Game, usize, Measure, &Formula) -> Result<Claim, FormulaError> = Claim::new;
    let _: fn(&Claim) -> &Game = Claim::game;
    let _: fn(&Claim) -> usize = Claim::heaps;
    let _: fn(&Claim) -> Measure = Claim::measure;
    let _: fn(&Claim) -> &Compiled = Claim::rule;
    let _: fn(&Claim, &[Heap]) -> Result<i128, FormulaError> = Claim::value;
    let _: fn(&Claim, &Limits<'_>) -> Result<Verdict, FormulaError> = Claim::decide;
    let _: fn(&Claim, &Limits<'_>) -> Result<Verdict, FormulaError> = Claim::decide_with_z3;
    let _: fn(&Claim) -> Result<String, String> = Claim::smt;
    let _: fn(&Claim, &Position) -> Result<bool, FormulaError> = Claim::is_consistent_at;
}

fn guard_type(value: Guard) {
    implements!(Guard: Debug + Clone + PartialEq + Eq);
    implements!(Guard: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Vec<i128>>(&value.coefficients);
    is::<Vec<i128>>(&value.cuts);
    let _: fn(&Guard, Heap) -> i128 = Guard::margin;
}

fn limits_type<'a>() {
    implements!(Limits<'a>: Clone + Copy + Default + Observer + Debug);
    implements!(Limits<'a>: Send + Sync + Unpin);
    let _: fn(Limits<'a>, u64) -> Limits<'a> = Limits::with_memory;
    let _: fn(Limits<'a>, Duration) -> Limits<'a> = Limits::with_time;
    let _: fn(Limits<'a>, &'a dyn Observer) -> Limits<'a> = Limits::with_observer;
    let _: fn(&Limits<'a>) -> u64 = Limits::memory;
}

fn pattern_type(value: Pattern) {
    implements!(Pattern: Debug + Clone + PartialEq + Eq);
    implements!(Pattern: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Vec<usize>>(&value.thresholds);
    is::<Vec<usize>>(&value.periods);
    is::<Vec<Guard>>(&value.guards);
}

fn theorem_type() {
    implements!(Theorem: Debug + Clone);
    implements!(Theorem: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Theorem) -> &Claim = Theorem::claim;
    let _: fn(&Theorem) -> &Argument = Theorem::argument;
}

fn verdict_type(value: Verdict) {
    implements!(Verdict: Debug + Clone);
    implements!(Verdict: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Verdict::Proved(field) => is::<Box<Theorem>>(&field),
        Verdict::Inconsistent(field) => is::<Position>(&field),
        Verdict::Undecided(field) => is::<String>(&field),
    }
}
