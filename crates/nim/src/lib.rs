#![doc = include_str!("../README.md")]

mod about;
pub mod atlas;
mod automaton_proof;
pub mod census;
mod check;
mod count;
mod diagram_proof;
mod discover;
mod engine;
mod error;
pub mod input;
mod lean;
mod lemma;
mod list;
mod lookups;
mod machine;
mod message;
mod narrowing;
mod on_boxes;
mod on_diagram;
mod one_heap;
mod place;
pub mod play;
mod rule;
mod save;
mod scope;
mod separate;
mod sequence;
pub mod settings;
mod setup;
mod shipped;
pub mod slice;
mod solver;
mod stand_in;
mod state_table;
mod sums;
mod theorems;
mod verify;

pub use about::About;
pub use automaton_proof::AutomatonSearch;
pub use check::{Check, Checked};
pub use count::{Count, Counted};
pub use diagram_proof::prove_diagram;
pub use discover::{Discover, Discovered, Extension, Leads, NoTheorem, Tried, Trouble};
pub use engine::Engine;
pub use error::{Error, ErrorKind, Result};
pub use lean::{LeanFolder, lean_project};
pub use lemma::{LemmaFinding, LemmaVerdict, ProveLemma};
pub use list::{List, Listed, Listing};
pub use machine::Machine;
pub use message::{Hint, Message, Setting, Wording};
pub use moore_boxes::BoxesError;
pub use moore_conjecture::{
    Class, Cone, Counterexample, Portrait, Reading, Reasons, Score, Separation, Solved, Verdict,
    Wall, portrait, walls,
};
pub use moore_diagram::{BigUint, Counts};
pub use moore_formula::{Foreign, Formula, Returned, Value};
pub use moore_proof::{
    Argument, AutomatonFault, Certificate, Claim, DigitState, Domain, FamilyProof, FamilyRule,
    Form, GameRule, Games, GapDiagram, HeapAutomaton, LeanProject, Lemma, Pattern, ProofError,
    Reason, Statement, Theorem,
};
pub use moore_rules::{
    Amounts, Board, Family, Game, Heap, HeapsTouched, Limits, Measure, Observer, Order, Outcome,
    Patterns, Period, Play, Position, Region, RulesError, Ruleset, Stop, TouchEntry,
};
pub use moore_solve::{Cluster, SavedTable, Tally, Team};
pub use on_boxes::{BoxValues, Extent};
pub use place::Place;
pub use rule::NumericRule;
pub use save::{Save, Saved};
pub use scope::Scope;
pub use separate::{Separate, Separated};
pub use shipped::shipped_rules;
pub use slice::{Grid, Plot};
pub use solver::{Answer, Kept, Line, Method, Plus, Positions, Solver, Source, options, solve};
pub use state_table::{NoStateTable, StateTable, Step, TableState};
pub use theorems::{Budget, Prove, prove, smt};
pub use verify::{Verification, Verify, verified};
