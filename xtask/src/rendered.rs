//! The library's results as the command would print them.

use anyhow::Result;
use moore_nim::Limits;
use moore_report::{Format, Provenance, Report};

/// What `write` reports in `format`. A page cites `command`, by which a user gets the same page.
pub fn rendered(
    format: Format,
    command: &str,
    write: impl FnOnce(&mut Report<'_>) -> moore_nim::Result<()>,
) -> Result<String> {
    let provenance = Provenance::new(command.split_whitespace());
    let mut out = Vec::new();
    let mut report = Report::new(format, &provenance, Limits::default(), &mut out);
    write(&mut report)?;
    report.finish()?;
    Ok(String::from_utf8(out)?)
}
