//! What a team needs of the network.

/// How ranks reach one another.
pub trait Cluster: Send + Sync {
    /// The number of this rank, from 0.
    fn rank(&self) -> usize;

    /// How many there are.
    fn ranks(&self) -> usize;

    /// Sends `outgoing[r]` to rank `r`, this one included, and replaces `incoming[r]` with what that
    /// one sends. Every rank calls it equally often.
    fn exchange(&self, outgoing: &[&[u8]], incoming: &mut [Vec<u8>]);
}
