//! How long the values of one heap are searched, for the jobs that add them up.

use std::time::Duration;

use moore_rules::{Limits, Measure, Observer, Stop};
use moore_solve::OneHeap;

use crate::error::{Error, Result};

/// How long a period is looked for, before the cost of doing without one is faced.
const LOOK: Duration = Duration::from_secs(3);

/// What must be known of one heap to give `measure` for so many. Outcomes do not add up.
pub(crate) fn measure_for(measure: Measure, heaps: usize) -> Measure {
    if measure == Measure::Outcome && heaps > 1 { Measure::Grundy } else { measure }
}

/// Searches for up to `time`, and some seconds at most. It is an error of the kind `Limit` if values are then missing.
pub(crate) fn look(heap: &mut OneHeap, time: Duration, limits: Limits<'_>) -> Result<()> {
    match heap.search(time.min(LOOK), limits) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Error::limit(format!(
            "the values of one heap show no period in their first {} sizes, and `discover` looks for longer",
            heap.solved()
        ))),
        Err(stop @ Stop::Memory { .. }) => {
            Err(Error::from(stop).while_doing("to find a period of one heap"))
        }
        Err(stop) => Err(stop.into()),
    }
}

/// Searches to the end, unless no period shows soon and all the values would not fit the memory.
pub(crate) fn finish(heap: &mut OneHeap, limits: Limits<'_>) -> Result<()> {
    let Err(no_period) = look(heap, LOOK, limits) else { return Ok(()) };
    limits.check()?;
    if limits.holding(heap.most_bytes()).is_err() {
        return Err(no_period);
    }
    limits.expects(heap.most_time());
    heap.search(Duration::MAX, limits)?;
    Ok(())
}
