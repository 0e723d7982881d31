//! One process among the ranks.

use std::sync::Arc;

use moore_nim::{Machine, Team};

use crate::status::{Ending, Status};

/// This process's place among the ranks.
pub(crate) struct Rank {
    pub team: Arc<Team>,
    /// The ranks on this machine, this one included.
    pub(super) on_this_machine: usize,
    /// Those of them that run on this one's cores.
    pub(super) on_these_cores: usize,
}

impl Rank {
    /// This rank's part of its machine.
    pub(crate) fn part_of(&self, machine: Machine) -> Machine {
        machine.sharing_memory_among(self.on_this_machine).sharing_cores_among(self.on_these_cores)
    }

    pub(crate) fn is_first(&self) -> bool {
        self.team.rank() == 0
    }

    /// Tells the others how this rank ended, and gives the status and the message of the whole job.
    pub(crate) fn end(&self, own: Ending) -> (u8, String) {
        let failure = (own.status != Status::Done).then_some((own.status as u8, own.message));
        match self.team.end(failure) {
            None => (Status::Done as u8, String::new()),
            Some(failure) if failure.rank == 0 => (failure.status, failure.message),
            Some(failure) => {
                (failure.status, format!("rank {}: {}", failure.rank, failure.message))
            }
        }
    }
}
