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
    "MooreNim/Automaton.lean",
    "MooreNim/Conclusion.lean",
    "MooreNim/Cursor.lean",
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
    "MooreNim/Tables.lean",
    "MooreNim/Transducer.lean",
    "MooreNim/Words.lean",
];
