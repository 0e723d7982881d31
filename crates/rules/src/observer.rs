/// Follows a long computation, and may cancel it. Any thread may call it.
pub trait Observer: Sync {
    /// `done` of `total` units of work are finished. A computation in stages may start again at 0.
    fn progress(&self, _done: u64, _total: u64) {}

    /// The work goes on from a checkpoint, at which `done` of `total` units were finished.
    fn resumed(&self, _done: u64, _total: u64) {}

    /// A search is about to start. `plan` says in a line which kernel will run, and why.
    fn planned(&self, _plan: &dyn std::fmt::Display) {}

    /// A search is about to start that should take about this long. [`Limits`](crate::Limits) pass this
    /// on only if it is a minute or more.
    fn expects(&self, _time: std::time::Duration) {}

    /// Whether to give up. The computation then ends soon, with an error.
    fn cancelled(&self) -> bool {
        false
    }
}

/// The observer that shows nothing and never cancels.
#[derive(Debug, Clone, Copy, Default)]
pub struct Silent;

impl Observer for Silent {}
