//! Takes one rank through a count that it shares with others. They meet after every wave.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use moore_rules::{Observer, Silent};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Search,
    sharing::{Offers, best_for_all},
    stream::Threads,
    tallies::Tallies,
};
use crate::{
    SolveError,
    checkpoint::{Found, SharedJournal},
    run::Piece,
    sweep::{Choice, Step, Sweep},
    team::Team,
};

/// What a rank says at the end of a wave.
#[derive(Serialize, Deserialize)]
struct Standing {
    /// The positions that it has solved.
    done: u64,
    wants_checkpoint: bool,
}

/// A rank at work.
struct Worker<'a> {
    search: &'a Search<'a>,
    team: &'a Team,
    tallies: &'a Tallies<'a>,
    journal: Option<SharedJournal<'a>>,
    threads: Threads,
    choice: Choice,
    sweep: Box<dyn Sweep>,
    done: u64,
    bytes_sent: u64,
}

impl Search<'_> {
    /// Leaves the counts of all ranks in `tallies`, which may take `kept` bytes.
    pub(super) fn count_shared(
        &self,
        team: &Team,
        task: &Value,
        label: &str,
        kept: u64,
        tallies: &Tallies<'_>,
    ) -> Result<(), SolveError> {
        let offers = self.offers(team.rank(), team.ranks(), kept)?;
        let job = self.job(task, label);
        // Values travel as they lie in memory.
        let build = (env!("CARGO_PKG_VERSION"), cfg!(target_endian = "little"));
        let topic = format!("{build:?} {:?} {job} {}", self.subject(), self.keeps_checkpoints());
        let all = team.gather(&topic, &offers.candidates)?;
        let (journal, found) = match &self.checkpoint {
            Some((folder, _)) => {
                SharedJournal::open(team, folder, self.subject(), job, offers.first_id())
                    .map(|(journal, found)| (Some(journal), found))?
            }
            None => (None, Found::Nothing),
        };
        let positions = self.board.positions();
        let (chosen, resumed) = match found {
            Found::Nothing => (best_for_all(&all), None),
            Found::Begun { kernel, done, .. } => {
                let unknown =
                    || SolveError::Damaged("the checkpoint names no kernel for this board".into());
                (offers.place_of(&kernel).ok_or_else(unknown)?, Some(done))
            }
            Found::Finished(saved) => {
                self.limits.resumed(positions, positions);
                tallies.add_saved(saved);
                return Ok(());
            }
        };
        let mut worker = Worker::start(self, team, tallies, journal, &offers, chosen)?;
        if team.rank() == 0 {
            self.limits.planned(&offers.sharing(&all, chosen));
        }
        resumed.map_or(Ok(()), |done| worker.restore(done))?;
        worker.solve()?;
        worker.finish()
    }
}

impl<'a> Worker<'a> {
    fn start(
        search: &'a Search<'a>,
        team: &'a Team,
        tallies: &'a Tallies<'a>,
        journal: Option<SharedJournal<'a>>,
        offers: &Offers,
        chosen: usize,
    ) -> Result<Self, SolveError> {
        let choice = search.accept(offers, chosen)?;
        let threads = Threads::new(offers.problem.threads)?;
        let sweep = threads.run(|| choice.kernel.start(&offers.problem, choice.setting))?;
        Ok(Self { search, team, tallies, journal, threads, choice, sweep, done: 0, bytes_sent: 0 })
    }

    fn restore(&mut self, done: u64) -> Result<(), SolveError> {
        let Some(journal) = &self.journal else { return Ok(()) };
        let (own, results) = journal.restore(done, &mut *self.sweep)?;
        let saved = serde_json::from_str(&results)
            .map_err(|error| SolveError::Damaged(error.to_string()))?;
        self.tallies.add_saved(saved);
        self.done = own;
        self.team.wait("restored")?;
        self.search.limits.resumed(done, self.search.board.positions());
        Ok(())
    }

    fn solve(&mut self) -> Result<(), SolveError> {
        let limits = self.search.limits;
        let mut outgoing = vec![Vec::new(); self.team.ranks()];
        let mut incoming = outgoing.clone();
        while self.advance()? {
            outgoing.iter_mut().for_each(Vec::clear);
            self.sweep.post(&mut outgoing);
            self.bytes_sent += outgoing.iter().map(|mail| mail.len() as u64).sum::<u64>();

            let is_cancelled = limits.cancelled();
            let wants_checkpoint =
                self.journal.as_ref().is_some_and(|journal| is_cancelled || journal.is_due());
            let standings =
                self.team.gather("wave", &Standing { done: self.done, wants_checkpoint })?;
            self.team.exchange(&outgoing, &mut incoming);
            let mut mail: Vec<&[u8]> = incoming.iter().map(Vec::as_slice).collect();
            self.threads.run(|| self.sweep.collect(&mut mail))?;
            assert!(mail.iter().all(|unread| unread.is_empty()), "ranks agree on their halos");

            let done = standings.iter().map(|standing| standing.done).sum();
            limits.progress(done, self.search.board.positions());
            let is_wanted = standings.iter().any(|standing| standing.wants_checkpoint);
            if let Some(journal) = self.journal.as_mut().filter(|_| is_wanted) {
                journal.write(
                    [done, self.done],
                    self.tallies.json(),
                    self.choice.id(),
                    &*self.sweep,
                )?;
            }
            if is_cancelled {
                return Err(self.search.stopped());
            }
        }
        Ok(())
    }

    /// Solves this rank's part of the next wave, and says whether there was one.
    fn advance(&mut self) -> Result<bool, SolveError> {
        // Only the end of a wave can be checkpointed, so a job that keeps checkpoints stops only there.
        let observer: &dyn Observer =
            if self.journal.is_some() { &Silent } else { &self.search.limits };
        let done = AtomicU64::new(self.done);
        let is_torn = AtomicBool::new(false);
        let tallies = self.tallies;
        let sink = |pieces: &[Piece<'_>]| {
            done.fetch_add(pieces.iter().map(|piece| piece.len as u64).sum(), Relaxed);
            let flow =
                if observer.cancelled() { ControlFlow::Break(()) } else { tallies.add(pieces) };
            is_torn.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        let step = self.threads.run(|| self.sweep.advance(&sink, observer))?;
        if is_torn.into_inner() {
            return Err(self.search.stopped());
        }
        self.done = done.into_inner();
        Ok(!matches!(step, Step::Finished))
    }

    fn finish(self) -> Result<(), SolveError> {
        let all =
            self.team.gather("counts", &(self.tallies.saved(), self.done, self.bytes_sent))?;
        let positions = self.search.board.positions();
        assert_eq!(
            all.iter().map(|(_, done, _)| done).sum::<u64>(),
            positions,
            "the shares make the board"
        );
        for (rank, (saved, _, bytes_sent)) in all.into_iter().enumerate() {
            self.team.note_sent(bytes_sent);
            if rank != self.team.rank() {
                self.tallies.add_saved(saved);
            }
        }
        self.journal.map_or(Ok(()), |journal| journal.complete(positions, self.tallies.json()))
    }
}
