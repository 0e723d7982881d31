//! This process as one rank of `mpirun`. Only the first rank prints.

mod rank;
#[cfg(feature = "mpi")]
mod world;

use std::ffi::OsString;

pub(crate) use rank::Rank;

pub(crate) const FLAG: &str = "--mpi";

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
