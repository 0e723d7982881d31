//! What every command is given: where to write, in what format, and under which limits.

use std::{ffi::OsString, io::Write, sync::Arc, time::Duration};

use moore_nim::{Budget, Limits, Result, Team};
use moore_report::{Format, Provenance, Report};

use crate::{collected::Collected, terminal::Watch, wording::as_flags};

pub(crate) struct Context<'a, 'out> {
    pub out: &'out mut (dyn Write + Send),
    /// Where results stay in memory, if the command runs inside another program.
    pub collected: Option<&'out mut Collected>,
    pub format: Format,
    pub arguments: &'a [OsString],
    pub provenance: &'a Provenance,
    pub limits: Limits<'a>,
    /// `--time-limit`. `limits` count it from the start of the command.
    pub time_limit: Option<Duration>,
    pub watch: &'a Watch<'a>,
    /// With `--mpi`, the ranks.
    pub team: Option<Arc<Team>>,
}

impl<'a> Context<'a, '_> {
    /// The limits, with `default` as the time if the user gave none.
    pub(crate) fn limits_or(&self, default: Duration) -> Limits<'a> {
        self.fresh_limits_or(default)()
    }

    /// Gives [`Context::limits_or`] each time that it is called, so `default` is for each piece of work.
    pub(crate) fn fresh_limits_or(&self, default: Duration) -> impl Fn() -> Limits<'a> + use<'a> {
        let Self { limits, time_limit, .. } = *self;
        move || if time_limit.is_some() { limits } else { limits.with_time(default) }
    }

    /// Whether a document will be shown with its pictures.
    pub(crate) fn shows_pictures(&self) -> bool {
        self.format == Format::Html || self.collected.is_some()
    }

    /// How long one proof may take.
    pub(crate) fn proof_time(&self) -> Duration {
        self.time_limit.unwrap_or(Budget::DEFAULT.time)
    }

    /// Lets `write` report to standard output. What it has finished is printed even if it fails.
    pub(crate) fn report<T>(
        &mut self,
        write: impl FnOnce(&mut Report<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut report =
            Report::new(self.format, self.provenance, self.limits, self.out).with_wording(as_flags);
        if let Some(collected) = &mut self.collected {
            report = report.with_renderings(&mut collected.renderings);
        }
        let written = write(&mut report);
        let finished = report.finish();
        written.and_then(|written| finished.map(|()| written))
    }
}
