//! What every command is given: where to write, in what format, and under which limits.

use std::{ffi::OsString, io::Write, sync::Arc};

use moore_nim::{Limits, Result, Team, settings::Resources};
use moore_report::{Captions, Format, Provenance, Report};

use crate::{terminal::Watch, wording::as_flags};

pub(crate) struct Context<'a, 'out> {
    pub out: &'out mut (dyn Write + Send),
    pub format: Format,
    pub captions: Captions,
    /// That of the whole program, for the commands that describe it.
    pub grammar: fn() -> clap::Command,
    pub arguments: &'a [OsString],
    pub provenance: &'a Provenance,
    pub limits: Limits<'a>,
    /// What the user allows. `limits` count its time from the start of the command.
    pub resources: Resources,
    pub watch: &'a Watch<'a>,
    /// With `--mpi`, the ranks.
    pub team: Option<Arc<Team>>,
}

impl Context<'_, '_> {
    /// Lets `write` report to standard output. What it has finished is printed even if it fails.
    pub(crate) fn report<T>(
        &mut self,
        write: impl FnOnce(&mut Report<'_>) -> Result<T>,
    ) -> Result<T> {
        let warn = |warning: &str| self.watch.warn(warning);
        let report = Report::new(self.format, self.provenance, self.limits, self.out);
        report
            .with_captions(self.captions)
            .with_wording(as_flags)
            .with_warnings(&warn)
            .complete(write)
    }
}
