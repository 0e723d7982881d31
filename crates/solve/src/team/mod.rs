//! Processes that count one board together. They are called *ranks*, as in MPI.
//!
//! The ranks go from one *meeting* to the next, where each says something to all. A rank that fails
//! says so in place of whatever was due, so no rank ever waits for one that has given up.

mod cluster;
mod threads;

use std::{
    fmt,
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::cluster::Cluster;
use crate::SolveError;

/// One rank of a [`Cluster`]. All must make the same counts in the same order, and then call [`Team::end`].
///
/// ```
/// use std::sync::Arc;
///
/// use moore_rules::{Board, Game};
/// use moore_solve::{Search, Team};
///
/// let search = Search::new(Game::new(2, Some(1))?, Board::new(5, 9)?);
/// std::thread::scope(|scope| {
///     for team in Team::of_threads(3).into_iter().map(Arc::new) {
///         let search = search.clone().with_team(team.clone(), "");
///         scope.spawn(move || {
///             let tally = search.tally();
///             team.end(tally.as_ref().err().map(|error| (1, error.to_string())));
///             assert_eq!(tally.unwrap().losses, 364);
///         });
///     }
/// });
/// # Ok::<(), moore_solve::SolveError>(())
/// ```
pub struct Team {
    cluster: Box<dyn Cluster>,
    /// Set at the last meeting.
    ending: OnceLock<Option<Failure>>,
    bytes_sent: AtomicU64,
}

/// Why a team's work ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The first of the ranks that failed.
    pub rank: usize,
    /// Its exit status.
    pub status: u8,
    /// What it had to say.
    pub message: String,
}

#[derive(Serialize, Deserialize)]
enum Word {
    Said { topic: String, json: String },
    Failed(Failure),
    Finished,
}

impl Team {
    /// The status when the ranks disagree on what is to be done.
    const DISCORD: u8 = 2;

    /// This process's rank of `cluster`.
    pub fn new(cluster: impl Cluster + 'static) -> Self {
        Self { cluster: Box::new(cluster), ending: OnceLock::new(), bytes_sent: 0.into() }
    }

    /// All ranks of a cluster within this process, each for a thread of its own.
    pub fn of_threads(ranks: usize) -> Vec<Self> {
        threads::cluster(ranks).map(Self::new).collect()
    }

    /// The number of this rank, from 0.
    pub fn rank(&self) -> usize {
        self.cluster.rank()
    }

    /// How many there are.
    pub fn ranks(&self) -> usize {
        self.cluster.ranks()
    }

    /// The bytes of values that all ranks have sent one another, in the counts that have finished.
    pub fn bytes_sent(&self) -> u64 {
        self.bytes_sent.load(Relaxed)
    }

    /// Ends the work, with this rank's exit status and message if it has failed. Every rank gets the
    /// same answer: the failure that ended the work first, if any did.
    pub fn end(&self, failure: Option<(u8, String)>) -> Option<Failure> {
        let rank = self.rank();
        let failed = |(status, message)| Word::Failed(Failure { rank, status, message });
        self.meet(&failure.map_or(Word::Finished, failed)).ok();
        self.ending.get().cloned().flatten()
    }

    /// Tells all ranks `own`, and gives what each says. They must all name the same `topic`.
    pub(crate) fn gather<T: Serialize + DeserializeOwned>(
        &self,
        topic: &str,
        own: &T,
    ) -> Result<Vec<T>, SolveError> {
        let json = serde_json::to_string(own).expect("plain data");
        let said = self.meet(&Word::Said { topic: topic.to_owned(), json })?;
        let read =
            |json: &String| serde_json::from_str(json).expect("the ranks are of one version");
        Ok(said.iter().map(read).collect())
    }

    /// Returns once all ranks have come this far.
    pub(crate) fn wait(&self, topic: &str) -> Result<(), SolveError> {
        self.gather(topic, &()).map(drop)
    }

    /// [`Cluster::exchange`]. It must follow a meeting, with nothing between that can fail.
    pub(crate) fn exchange(&self, outgoing: &[Vec<u8>], incoming: &mut [Vec<u8>]) {
        self.cluster.exchange(&outgoing.iter().map(Vec::as_slice).collect::<Vec<_>>(), incoming);
    }

    pub(crate) fn note_sent(&self, bytes: u64) {
        self.bytes_sent.fetch_add(bytes, Relaxed);
    }

    /// Gives the JSON of each rank, unless this is the last meeting.
    fn meet(&self, own: &Word) -> Result<Vec<String>, SolveError> {
        if self.ending.get().is_some() {
            return Err(SolveError::Elsewhere);
        }
        let bytes = serde_json::to_vec(own).expect("plain data");
        let mut heard = vec![Vec::new(); self.ranks()];
        self.cluster.exchange(&vec![&bytes[..]; self.ranks()], &mut heard);
        let words: Vec<_> = heard.iter().map(|bytes| serde_json::from_slice(bytes).ok()).collect();
        let mut said = Vec::new();
        let mut failure = None;
        let mut is_discord = false;
        for word in words {
            match (word, own) {
                (Some(Word::Failed(theirs)), _) => failure = failure.or(Some(theirs)),
                (Some(Word::Finished), Word::Finished) => {}
                (Some(Word::Said { topic, json }), Word::Said { topic: ours, .. })
                    if topic == *ours =>
                {
                    said.push(json);
                }
                _ => is_discord = true,
            }
        }
        if said.len() == self.ranks() {
            return Ok(said);
        }
        let discord = || Failure {
            rank: 0,
            status: Self::DISCORD,
            message: "error: the ranks differ in their command, their files or their version\n"
                .into(),
        };
        self.ending.get_or_init(|| failure.or(is_discord.then(discord)));
        Err(SolveError::Elsewhere)
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Team(rank {} of {})", self.rank(), self.ranks())
    }
}
