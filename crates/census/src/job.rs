//! A parsed command line, run for a terminal or for another program.

use std::{ffi::OsString, io::Write};

use moore_nim::{Limits, Result};
use moore_report::{Format, Provenance};

use crate::{
    collected::{Bounded, Collected},
    commands::Cli,
    context::Context,
    ranks::Rank,
    status::Status,
    terminal::Watch,
};

/// Rows that are kept may take this share of the memory as JSON. As objects they take many times more.
const SHARE_OF_ROWS: u64 = 32;

pub(crate) struct Job<'a> {
    pub cli: &'a Cli,
    pub arguments: &'a [OsString],
    pub provenance: &'a Provenance,
    pub watch: &'a Watch<'a>,
    pub rank: Option<&'a Rank>,
}

impl<'a> Job<'a> {
    /// Writes the results in the format that the flags ask for.
    pub(crate) fn print(&self, out: &mut (dyn Write + Send)) -> Result<Status> {
        let format = self.cli.common.format();
        self.cli.common.allot(self.watch, self.rank, |limits| self.run(format, out, None, limits))
    }

    /// Gives the rows as JSON, and puts what else there is in `collected`.
    pub(crate) fn collect(&self, collected: &mut Collected) -> Result<(Status, Vec<u8>)> {
        self.cli.common.allot(self.watch, None, |limits| {
            let mut rows = Bounded::new(limits.memory() / SHARE_OF_ROWS);
            let status = self.run(Format::Json, &mut rows, Some(collected), limits);
            let rows = rows.into_bytes()?;
            Ok((status?, rows))
        })
    }

    fn run<'out>(
        &self,
        format: Format,
        out: &'out mut (dyn Write + Send),
        collected: Option<&'out mut Collected>,
        limits: Limits<'a>,
    ) -> Result<Status> {
        self.cli.command.run(&mut Context {
            out,
            collected,
            format,
            arguments: self.arguments,
            provenance: self.provenance,
            limits,
            time_limit: self.cli.common.time_limit,
            watch: self.watch,
            team: self.rank.map(|rank| rank.team.clone()),
        })
    }
}
