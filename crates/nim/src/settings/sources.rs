//! Where a solver's values come from, as users name it.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::Duration,
};

use moore_proof::{Games, Theorem};
use moore_rules::{Game, Limits};

use super::{files::open_table, games::GameSettings};
use crate::{
    engine::Engine,
    error::{Result, require},
    message,
    message::Setting,
    solver::{Solver, Source},
    verify::verified,
};

/// How long proving a certificate again may take, unless there is a limit of time.
const CERTIFICATE_TIME: Duration = Duration::from_secs(600);

/// The settings of a [`Source`], of which at most one may be set. A file gives whatever the games leave out.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Sources {
    /// An engine.
    pub engine: Engine,
    /// A saved table.
    pub table: Option<PathBuf>,
    /// A certificate.
    pub certificate: Option<CertificateFile>,
}

/// A certificate that is read and proved once, when it is first needed. Clones share the proof.
#[derive(Debug, Clone)]
pub struct CertificateFile {
    path: PathBuf,
    theorem: Arc<OnceLock<Theorem>>,
}

impl CertificateFile {
    /// The one at `path`. Nothing is read yet.
    pub fn new(path: PathBuf) -> Self {
        Self { path, theorem: Arc::default() }
    }

    fn theorem(&self, limits: Limits<'_>) -> Result<Theorem> {
        if let Some(theorem) = self.theorem.get() {
            return Ok(theorem.clone());
        }
        let limits = limits.with_time(limits.time_left().unwrap_or(CERTIFICATE_TIME));
        let theorem = verified(&self.path, limits)?;
        Ok(self.theorem.get_or_init(|| theorem).clone())
    }
}

impl Sources {
    /// A solver of `games`, which must be one game for each number of heaps.
    pub fn solver(&self, games: &GameSettings, limits: Limits<'_>) -> Result<Solver> {
        let (games, source) = match (&self.certificate, &self.table) {
            (Some(certificate), table) => {
                require!(
                    table.is_none() && self.engine == Engine::Best,
                    message!(
                        "a certificate gives the values, so it takes no table and no {}",
                        Setting::Engine
                    )
                );
                let theorem = certificate.theorem(limits)?;
                (of_theorem(games, &theorem)?, Source::Theorem(theorem))
            }
            (None, Some(path)) => {
                let (table, games) =
                    open_table(path, self.engine, |game, heaps| of_file(games, game, heaps))?;
                (games, Source::Table(table))
            }
            (None, None) => (games.clone(), Source::Search(self.engine)),
        };
        if !games.is_relative() {
            games.one()?;
        }
        Ok(Solver { source, ..Solver::new(games) })
    }
}

fn of_theorem(games: &GameSettings, theorem: &Theorem) -> Result<GameSettings> {
    match &theorem.statement().games {
        Games::One { game, heaps } => of_file(games, game, *heaps),
        Games::Family(family) => Ok(games.or_family(family)),
    }
}

/// Where a file is about `game` on so many heaps. An `n` in the settings is still each position's, so
/// the solver compares those games with the file's.
fn of_file(games: &GameSettings, game: &Game, heaps: usize) -> Result<GameSettings> {
    if games.is_relative() {
        Ok(games.or_game(game))
    } else {
        Ok(games.confirm(game, heaps)?.into())
    }
}
