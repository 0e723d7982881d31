//! The public items of `moore-census` 0.1.0.

use std::{ffi::OsString, io};

use moore_census::run;

fn call_run(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut (dyn io::Write + Send),
    errors: &mut (dyn io::Write + Send),
) -> u8 {
    run(arguments, out, errors)
}
