//! All that this program asks of MPI.

use std::{
    mem::ManuallyDrop,
    sync::{Arc, Mutex},
};

use moore_nim::{Cluster, Machine, Team};
use mpi::{
    Threading, request,
    topology::{Color, SimpleCommunicator},
    traits::*,
};

use super::rank::Rank;

/// MPI counts the bytes of a message in 31 bits.
const LONGEST_MESSAGE: usize = 1 << 30;

/// Runs `work` as a rank, and gives its exit status; or says why that cannot be.
pub(crate) fn join(work: impl FnOnce(&Rank) -> u8) -> Result<u8, &'static str> {
    let (universe, threading) = mpi::initialize_with_threading(Threading::Serialized)
        .ok_or("a process can join MPI only once")?;
    if threading < Threading::Serialized {
        return Err("this MPI library allows no calls from threads");
    }
    // Finalizing waits for all ranks. After a panic the process must simply end, which ends the job.
    let universe = ManuallyDrop::new(universe);
    let world = universe.world();
    let [on_this_machine, on_these_cores] = neighbours(&world);
    let cluster =
        World { rank: number(world.rank()), ranks: number(world.size()), turn: Mutex::default() };
    let status =
        work(&Rank { team: Arc::new(Team::new(cluster)), on_this_machine, on_these_cores });
    // `mpirun` ends all ranks once one has failed, so none leaves before the first has printed.
    world.barrier();
    drop(ManuallyDrop::into_inner(universe));
    Ok(status)
}

/// The ranks on this machine, and those of them that are bound as this one is.
fn neighbours(world: &SimpleCommunicator) -> [usize; 2] {
    let machine = world.split_shared(world.rank());
    let cores = machine.split_by_color(Color::with_value(Machine::first_core().into()));
    [machine.size(), cores.expect("the colour is defined").size()].map(number)
}

fn number(rank: mpi::Rank) -> usize {
    usize::try_from(rank).expect("no rank is negative")
}

struct World {
    rank: usize,
    ranks: usize,
    /// Held by the thread that calls MPI.
    turn: Mutex<()>,
}

impl Cluster for World {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.ranks
    }

    fn exchange(&self, outgoing: &[&[u8]], incoming: &mut [Vec<u8>]) {
        let _turn = self.turn.lock();
        let world = SimpleCommunicator::world();
        let lengths: Vec<usize> = outgoing.iter().map(|bytes| bytes.len()).collect();
        let mut coming = vec![0_usize; self.ranks];
        world.all_to_all_into(&lengths[..], &mut coming[..]);
        incoming.iter_mut().zip(coming).for_each(|(bytes, length)| bytes.resize(length, 0));
        // Messages between two ranks arrive in the order in which they were sent.
        request::scope(|scope| {
            let mut requests = Vec::new();
            for (rank, bytes) in (0..).zip(incoming) {
                let receive =
                    |part| world.process_at_rank(rank).immediate_receive_into(scope, part);
                requests.extend(bytes.chunks_mut(LONGEST_MESSAGE).map(receive));
            }
            for (rank, bytes) in (0..).zip(outgoing) {
                let send = |part| world.process_at_rank(rank).immediate_send(scope, part);
                requests.extend(bytes.chunks(LONGEST_MESSAGE).map(send));
            }
            requests.into_iter().for_each(request::Request::wait_without_status);
        });
    }
}
