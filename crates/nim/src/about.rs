//! An estimate of time in words.

use std::{fmt, time::Duration};

/// A rough time. It reads as `about 90 seconds`, `about 3 hours` or `about 11 days`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct About(pub Duration);

impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [(u64, &str); 4] =
            [(365 * 86_400, "years"), (86_400, "days"), (3_600, "hours"), (60, "minutes")];
        let seconds = self.0.as_secs();
        let unit = UNITS.into_iter().find(|(length, _)| seconds >= 2 * length);
        let (length, name) = unit.unwrap_or((1, "seconds"));
        write!(f, "about {} {name}", seconds.saturating_add(length / 2) / length)
    }
}
