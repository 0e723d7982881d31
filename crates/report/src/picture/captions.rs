//! How much text a picture, or a document in LaTeX, has.

/// Whether it says what it shows and what made it. A file's metadata, or a comment, names the command either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Captions {
    /// With a title and the command.
    Shown,
    /// For a paper: only the axes and the legend of a picture, or a theorem with its proof.
    Bare,
}
