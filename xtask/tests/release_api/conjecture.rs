//! The public items of `moore-conjecture` 0.1.0.

use std::{
    error::Error,
    fmt::{Debug, Display},
    ops::ControlFlow,
    panic::{RefUnwindSafe, UnwindSafe},
};

use moore_conjecture::{
    Attempt, Class, ConjectureError, Counterexample, Discovery, Function, Judgement, Score,
    Separation, Solved, Survey, discover, prove,
};
use moore_formula::{Compiled, FormulaError};
use moore_proof::{Claim, Limits, Theorem};
use moore_rules::{Game, Heap, Position, RulesError};
use moore_solve::{Search, SolveError, Tally};

use crate::is;

fn attempt_type(value: Attempt) {
    implements!(Attempt: Debug + Clone);
    implements!(Attempt: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Heap>(&value.max);
    is::<u64>(&value.positions);
    is::<u64>(&value.losses);
    is::<String>(&value.note);
}

fn class_type(value: Class) {
    implements!(Class: Debug + Clone + PartialEq + Eq);
    implements!(Class: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<u64>(&value.size);
    is::<Solved>(&value.smallest);
    is::<Option<Solved>>(&value.dissenter);
}

fn conjecture_error_type(value: ConjectureError) {
    implements!(ConjectureError: Debug + Error + Display + From<SolveError> + From<FormulaError>);
    implements!(ConjectureError: From<RulesError>);
    implements!(ConjectureError: Send + Sync + Unpin);
    match value {
        ConjectureError::Solve(field) => is::<SolveError>(&field),
        ConjectureError::Formula(field) => is::<FormulaError>(&field),
        ConjectureError::OtherBoard => {}
        ConjectureError::NotANumber => {}
        ConjectureError::TooManyClasses(field) => is::<u64>(&field),
        _ => {}
    }
    let _: fn(&ConjectureError) -> bool = ConjectureError::is_limit;
}

fn counterexample_type(value: Counterexample) {
    implements!(Counterexample: Debug + Clone + PartialEq + Eq);
    implements!(Counterexample: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Position>(&value.position);
    is::<u64>(&value.value);
    is::<i128>(&value.claimed);
}

fn discovery_type(value: Discovery) {
    implements!(Discovery: Debug + Clone);
    implements!(Discovery: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Option<Theorem>>(&value.theorem);
    is::<Vec<Attempt>>(&value.attempts);
    is::<bool>(&value.cut_short);
}

fn function_type<'a>() {
    implements!(Function<'a>: From<Compiled> + Debug);
    implements!(Function<'a>: Sync + Unpin);
}

fn function_predicate<'a>(predicate: impl Fn(&[Heap]) -> bool + Sync + 'a) -> Function<'a> {
    Function::predicate(predicate)
}

fn function_number<'a>(number: impl Fn(&[Heap]) -> i128 + Sync + 'a) -> Function<'a> {
    Function::number(number)
}

fn function_list<'a>(list: impl Fn(&[Heap], &mut Vec<i128>) + Sync + 'a) -> Function<'a> {
    Function::list(list)
}

fn judgement_type(value: Judgement) {
    implements!(Judgement: Debug + Clone);
    implements!(Judgement: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Judgement::Proved(field) => is::<Box<Theorem>>(&field),
        Judgement::Refuted(field) => is::<Counterexample>(&field),
        Judgement::Inconsistent(field) => is::<Position>(&field),
        Judgement::Undecided(field) => is::<String>(&field),
    }
}

fn score_type(value: Score) {
    implements!(Score: Debug + Clone + Default + PartialEq + Eq);
    implements!(Score: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<u64>(&value.positions);
    is::<u64>(&value.agree);
    is::<u64>(&value.false_losses);
    is::<u64>(&value.false_wins);
    is::<u64>(&value.baseline);
    is::<Vec<Counterexample>>(&value.counterexamples);
}

fn separation_type(value: Separation) {
    implements!(Separation: Debug + Clone + PartialEq + Eq);
    implements!(Separation: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<u64>(&value.positions);
    is::<Vec<Class>>(&value.classes);
    is::<u64>(&value.split);
    is::<u64>(&value.singletons);
    is::<Option<(Solved, Solved)>>(&value.witness);
    let _: fn(&Separation) -> bool = Separation::is_empty_praise;
}

fn solved_type(value: Solved) {
    implements!(Solved: Debug + Clone + PartialEq + Eq);
    implements!(Solved: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Position>(&value.position);
    is::<u64>(&value.value);
}

fn survey_type<'a>() {
    implements!(Survey<'a>: Debug);
    implements!(Survey<'a>: Send + Sync + Unpin);
    let _: fn(&Survey<'a>, &Function<'_>, usize) -> Result<Score, ConjectureError> = Survey::check;
    let _: fn(&Survey<'a>, &Function<'_>) -> Result<Separation, ConjectureError> = Survey::separate;
    let _: fn(Search<'a>) -> Survey<'a> = Survey::new;
    let _: fn(Survey<'a>, &'a Function<'a>) -> Survey<'a> = Survey::only_where;
    let _: fn(&Survey<'a>, &[Heap], bool) -> Result<Vec<Tally>, ConjectureError> =
        Survey::tally_each;
}

fn survey_in_rank_order<'a>(
    this: &Survey<'a>,
    visit: impl FnMut(&[Heap], u64) -> ControlFlow<()>,
) -> Result<(), ConjectureError> {
    Survey::in_rank_order(this, visit)
}

fn free_items() {
    let _: fn(&Game, usize, u64, &Limits<'_>) -> Result<Discovery, ConjectureError> = discover;
    let _: fn(&Claim, &Limits<'_>) -> Result<Judgement, ConjectureError> = prove;
}
