//! How much text a picture has.

/// Whether a picture says what it shows and what made it. A file's metadata does so either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Captions {
    /// A title above, and the command below.
    Shown,
    /// Only the axes and the legend, for a figure that will have a caption of its own.
    Bare,
}
