//! Finds a job's checkpoint, and makes the plan that of the run that wrote it.

use moore_rules::Observer;
use serde_json::Value;

use super::{
    Search,
    planning::{Admitted, Method},
};
use crate::{SolveError, checkpoint::Journal, plan::Reason, sweep::Choice};

impl Search<'_> {
    /// The journal of `task`, if the search keeps checkpoints. Only the kernel that wrote a state
    /// can read it, so that one takes the place of the one that was admitted.
    pub(super) fn open_journal(
        &self,
        task: &Value,
        admitted: &mut Admitted<'_>,
    ) -> Result<Option<Journal>, SolveError> {
        let Some((folder, label)) = &self.checkpoint else { return Ok(None) };
        let Method::Sweep(planned) = admitted.method else {
            return Err(SolveError::Unsuitable(
                "only the sweep keeps checkpoints, and not on labelled heaps".to_owned(),
            ));
        };
        let journal =
            Journal::open(folder, self.subject(), self.job(task, label), planned.id(), None)?;
        if journal.is_resumed() {
            self.limits.resumed(journal.done(), self.board.positions());
        }
        if *journal.kernel() != planned.id() {
            self.follow(&journal, admitted)?;
        }
        Ok(Some(journal))
    }

    pub(super) fn job(&self, task: &Value, label: &str) -> String {
        format!("{task} {:?} {label}", self.board.ceiling().heaps())
    }

    fn follow(&self, journal: &Journal, admitted: &mut Admitted<'_>) -> Result<(), SolveError> {
        let problem = self.problem(&self.board);
        let limit = self.memory_limit();
        let choice = Choice::with_id(journal.kernel(), &problem, limit).ok_or_else(|| {
            let path = journal.path().display();
            SolveError::Damaged(format!("{path} names no kernel for this board"))
        })?;
        let kernel = choice.candidate(&problem, limit);
        if !kernel.fits {
            return Err(SolveError::Memory { needed: kernel.memory, limit, largest_max: None });
        }
        let plan = &mut admitted.plan;
        plan.memory += kernel.memory;
        plan.memory -= plan.kernel.replace(kernel).map_or(0, |replaced| replaced.memory);
        plan.reason = Reason::Checkpoint;
        admitted.method = Method::Sweep(choice);
        Ok(())
    }
}
