//! The errors of evaluation, which the interpreter and the compiler word alike.

use crate::{ErrorKind, FormulaError, Op, span::Span};

pub(crate) fn type_error(span: Span, message: impl Into<String>) -> FormulaError {
    FormulaError::new(ErrorKind::Type, span, message)
}

pub(crate) fn value_error(span: Span, message: impl Into<String>) -> FormulaError {
    FormulaError::new(ErrorKind::Value, span, message)
}

pub(crate) fn unordered(span: Span) -> FormulaError {
    type_error(span, "only two numbers, two lists or two tuples have an order")
}

pub(crate) fn not_a_number(span: Span) -> FormulaError {
    type_error(span, "a number is needed here, and this is a list")
}

pub(crate) fn not_a_list(span: Span) -> FormulaError {
    type_error(span, "a list is needed here, and this is a number")
}

pub(crate) fn bad_operands(op: Op, span: Span) -> FormulaError {
    match op {
        Op::Add => type_error(span, "`+` joins two numbers, two lists or two tuples"),
        _ => type_error(span, "this operator needs numbers, and is given a list")
            .help("apply it to each item, as in `[h % 3 for h in x]`"),
    }
}

pub(crate) fn stray_generator(span: Span) -> FormulaError {
    type_error(span, "a generator can only be iterated over")
        .help("put it in square brackets to make a list")
}

pub(crate) fn wrong_length(targets: usize, items: usize, span: Span) -> FormulaError {
    value_error(
        span,
        format!("a list of length {items} cannot be unpacked into a pattern of length {targets}"),
    )
}

pub(crate) fn unbound(span: Span) -> FormulaError {
    FormulaError::new(ErrorKind::Name, span, "this name has no value yet")
}

pub(crate) fn hidden_function(span: Span) -> FormulaError {
    type_error(span, "this function is hidden by a variable of the same name")
        .help("give the variable another name")
}

pub(crate) fn no_lookup(span: Span) -> FormulaError {
    FormulaError::new(
        ErrorKind::Name,
        span,
        "the true value of a position is known only on a board",
    )
    .help("`check` tests such a formula, and `prove` takes it as a lemma but not as a rule")
}
