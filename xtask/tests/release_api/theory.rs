//! The public items of `moore-theory` 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use moore_rules::{Game, Heap, Measure, Outcome, Position};
use moore_theory::{ClosedForm, WinningMoves, columns, mex, nim_sum, residues};

use crate::is;

fn closed_form_type() {
    implements!(ClosedForm: Debug + Clone);
    implements!(ClosedForm: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Game, Measure, &Position) -> Option<ClosedForm> = ClosedForm::find;
    let _: fn(&ClosedForm) -> &'static str = ClosedForm::name;
    let _: fn(&ClosedForm) -> &'static str = ClosedForm::statement;
    let _: fn(&ClosedForm) -> &'static str = ClosedForm::conditions;
    let _: fn(&ClosedForm) -> &'static str = ClosedForm::source;
    let _: fn(&ClosedForm, &Position) -> Option<u128> = ClosedForm::value;
    let _: fn(&ClosedForm, &Position) -> Option<Outcome> = ClosedForm::outcome;
    let _: fn(&ClosedForm, &Position, usize) -> Option<WinningMoves> = ClosedForm::winning_moves;
}

fn winning_moves_type(value: WinningMoves) {
    implements!(WinningMoves: Debug + Clone + PartialEq + Eq);
    implements!(WinningMoves: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Vec<Position>>(&value.options);
    is::<bool>(&value.complete);
}

fn free_items() {
    let _: fn(&[Heap], Heap) -> Vec<Heap> = residues;
}

fn call_columns(numbers: impl IntoIterator<Item = u128>, modulus: u128) -> bool {
    columns(numbers, modulus)
}

fn call_mex(values: impl IntoIterator<Item = u64>) -> u64 {
    mex(values)
}

fn call_nim_sum(values: impl IntoIterator<Item = u64>) -> u64 {
    nim_sum(values)
}
