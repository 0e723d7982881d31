//! This process as one rank of `mpirun`. Only the first rank prints.

#[cfg(feature = "mpi")]
mod world;

use std::{ffi::OsString, sync::Arc};

use moore_nim::{Machine, Team};

use crate::status::{Ending, Status};

pub(crate) const FLAG: &str = "--mpi";

/// This process's place among the ranks.
pub(crate) struct Rank {
    pub team: Arc<Team>,
    /// The ranks on this machine, this one included.
    on_this_machine: usize,
    /// Those of them that run on this one's cores.
    on_these_cores: usize,
}

/// Whether a command line asks for ranks. They are joined before it is parsed, so that even a
/// mistyped one gets a single message.
pub(crate) fn are_asked_for(arguments: &[OsString]) -> bool {
    arguments.iter().take_while(|&word| word != "--").any(|word| word == FLAG)
}

#[cfg(feature = "mpi")]
pub(crate) use world::join;

/// Runs `work` as a rank, and gives its exit status; or says why that cannot be.
#[cfg(not(feature = "mpi"))]
pub(crate) fn join(_work: impl FnOnce(&Rank) -> u8) -> Result<u8, &'static str> {
    Err(
        "this build has no MPI; in a checkout, `cargo install --path crates/census --locked --features mpi` makes one that has",
    )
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
