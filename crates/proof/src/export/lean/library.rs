//! The files that every project shares.

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../../lean/", $path)))),*]
    };
}

/// The version of Lean, as elan names it.
pub(super) const TOOLCHAIN: &str = include_str!("../../../lean/lean-toolchain");

/// Each file's path in a project, and its text.
pub(super) const FILES: &[(&str, &str)] = files![
    "README.md",
    "lakefile.toml",
    "Spec.lean",
    "Diagram.lean",
    "Digits.lean",
    "ExactlyTwo.lean",
    "MooreNim/Automaton.lean",
    "MooreNim/Conclusion.lean",
    "MooreNim/Cursor.lean",
    "MooreNim/Digits/Boolean.lean",
    "MooreNim/Digits/Cases.lean",
    "MooreNim/Digits/Columns.lean",
    "MooreNim/Digits/Conclusion.lean",
    "MooreNim/Digits/Forms.lean",
    "MooreNim/Digits/Grundy.lean",
    "MooreNim/Digits/Joint.lean",
    "MooreNim/Digits/Lanes.lean",
    "MooreNim/Digits/Load.lean",
    "MooreNim/Digits/Network.lean",
    "MooreNim/Digits/Options.lean",
    "MooreNim/Digits/Order.lean",
    "MooreNim/Digits/Patterns.lean",
    "MooreNim/Digits/Reading.lean",
    "MooreNim/Digits/Rules.lean",
    "MooreNim/Exchange.lean",
    "MooreNim/Expr.lean",
    "MooreNim/Formula.lean",
    "MooreNim/Invariant.lean",
    "MooreNim/Linear.lean",
    "MooreNim/Moves.lean",
    "MooreNim/Options.lean",
    "MooreNim/Pump.lean",
    "MooreNim/Recurrence.lean",
    "MooreNim/Simplify.lean",
    "MooreNim/Stretch.lean",
    "MooreNim/Syntax.lean",
    "MooreNim/Tables.lean",
    "MooreNim/Transducer.lean",
    "MooreNim/Words.lean",
];
