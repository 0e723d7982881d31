//! A cluster whose ranks are threads, so that sharing a board can be tested without MPI.

use std::sync::{
    Mutex,
    mpsc::{Receiver, Sender, channel},
};

use super::Cluster;
use crate::lock;

pub(super) struct Thread {
    rank: usize,
    to_each: Vec<Sender<Vec<u8>>>,
    from_each: Mutex<Vec<Receiver<Vec<u8>>>>,
}

pub(super) fn cluster(ranks: usize) -> impl Iterator<Item = Thread> {
    let mut senders = vec![Vec::new(); ranks];
    let mut receivers = Vec::new();
    for _ in 0..ranks {
        let connect = |to_each: &mut Vec<_>| {
            let (sender, receiver) = channel();
            to_each.push(sender);
            receiver
        };
        receivers.push(Mutex::new(senders.iter_mut().map(connect).collect()));
    }
    let ends = senders.into_iter().zip(receivers).enumerate();
    ends.map(|(rank, (to_each, from_each))| Thread { rank, to_each, from_each })
}

impl Cluster for Thread {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.to_each.len()
    }

    fn exchange(&self, outgoing: &[&[u8]], incoming: &mut [Vec<u8>]) {
        const GONE: &str = "a rank is dropped only after its team has ended";
        for (to, bytes) in self.to_each.iter().zip(outgoing) {
            to.send(bytes.to_vec()).expect(GONE);
        }
        for (from, bytes) in lock(&self.from_each).iter().zip(incoming) {
            *bytes = from.recv().expect(GONE);
        }
    }
}
