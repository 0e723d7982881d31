//! One game of an atlas, and its file.

use std::{fs, path::Path};

use anyhow::{Context as _, Result, ensure};
use moore_files::NewFile;
use moore_proof::{Certificate, Theorem};
use moore_rules::{Board, Game, Limits, Measure, Play};
use moore_solve::Tally;

use super::open::OpenGame;
use crate::{
    commands::Budget,
    context::{Context, Searches},
    output::{Record, parameters},
    theorems,
};

const OPEN_SUFFIX: &str = ".open.json";

pub(crate) struct Entry {
    pub(super) game: Game,
    pub(super) heaps: usize,
    pub(super) state: State,
}

pub(super) enum State {
    Proved(Box<Theorem>),
    /// No rule was found up to this board. The counts are made afresh, never read from a file.
    Open {
        board: Board,
        tally: Tally,
    },
}

/// Reads as `n5-k3-m2` or `n3-touch2-m1-misere`.
fn stem(game: &Game, heaps: usize) -> String {
    let counts = match (game.heaps_per_move(), game.touch().unwrap_or_default()) {
        (Some(k), _) => format!("k{k}"),
        (None, counts) => format!("touch{}", theorems::joined(counts, "_")),
    };
    let cap = game.cap().map_or("none".to_owned(), |cap| cap.to_string());
    format!("n{heaps}-{counts}-m{cap}{}", if game.play() == Play::Misere { "-misere" } else { "" })
}

impl Entry {
    /// The entry that `folder` has for a game, or else a new one, which is saved there.
    pub(crate) fn find(
        folder: &Path,
        game: Game,
        heaps: usize,
        budget: Budget,
        context: &Context<'_>,
    ) -> Result<Self> {
        let stem = stem(&game, heaps);
        let (proved, open) =
            (folder.join(format!("{stem}.json")), folder.join(format!("{stem}{OPEN_SUFFIX}")));
        if proved.exists() {
            return Self::read(&proved, &stem, context.limits);
        }
        if !open.exists() || !OpenGame::read(&open)?.had(budget) {
            let (discovery, made_by) =
                (budget.discover(context.limits, &game, heaps)?, context.provenance.to_string());
            if let Some(theorem) = discovery.theorem {
                NewFile::create(&proved)?.write(Certificate::new(&theorem, made_by).to_json())?;
                // If this fails, the certificate still takes precedence.
                fs::remove_file(open).ok();
                return Ok(Self { game, heaps, state: State::Proved(Box::new(theorem)) });
            }
            NewFile::create(&open)?
                .write(OpenGame::new(&game, heaps, &discovery, budget, made_by).to_json()?)?;
        }
        Self::read(&open, &stem, context.limits)
    }

    /// The entries of all games in `folder`, in order. Those in `known` are not checked again.
    /// What the others take is held in `limits`.
    pub(crate) fn all_in(
        folder: &Path,
        limits: &mut Limits<'_>,
        mut known: Vec<Self>,
    ) -> Result<Vec<Self>> {
        let listing = fs::read_dir(folder)
            .with_context(|| format!("cannot read the folder {}", folder.display()))?;
        let mut names: Vec<String> = listing
            .map(|file| Ok(file?.file_name().to_string_lossy().into_owned()))
            .collect::<Result<_>>()?;
        // A game's certificate sorts before any record of it as open.
        names.sort();
        for name in &names {
            let is_game = |stem: &&str| {
                stem.starts_with('n') && stem[1..].starts_with(|c: char| c.is_ascii_digit())
            };
            let Some(stem) =
                name.strip_suffix(OPEN_SUFFIX).or(name.strip_suffix(".json")).filter(is_game)
            else {
                continue;
            };
            if !known.iter().any(|entry| entry.stem() == stem) {
                let entry = Self::read(&folder.join(name), stem, *limits)?;
                *limits = limits.holding(entry.bytes())?;
                known.push(entry);
            }
        }
        known.sort_by_cached_key(|Self { game, heaps, .. }| {
            (
                game.touch().map(<[u64]>::to_vec),
                game.play() == Play::Misere,
                game.cap(),
                *heaps,
                game.heaps_per_move(),
            )
        });
        Ok(known)
    }

    fn read(path: &Path, stem: &str, limits: Limits<'_>) -> Result<Self> {
        let entry = if path.to_string_lossy().ends_with(OPEN_SUFFIX) {
            let open = OpenGame::read(path)?;
            let (game, board) = (open.game()?, Board::new(open.n, open.max)?);
            let tally = limits.search(game.clone(), board.clone()).tally()?;
            Self { game, heaps: open.n, state: State::Open { board, tally } }
        } else {
            let theorem = theorems::verified(path, &limits)?;
            let claim = theorem.claim();
            ensure!(
                claim.measure() == Measure::Outcome,
                "{} is not about outcomes",
                path.display()
            );
            Self {
                game: claim.game().clone(),
                heaps: claim.heaps(),
                state: State::Proved(Box::new(theorem)),
            }
        };
        ensure!(
            entry.stem() == stem,
            "{} is about another game than its name says",
            path.display()
        );
        Ok(entry)
    }

    /// The memory of the entry, and of its part of a page.
    pub(crate) fn bytes(&self) -> u64 {
        const ROWS_AND_PARAGRAPHS: u64 = 4 << 10;
        const COPIES_OF_THE_RULE: u64 = 64;
        let State::Proved(theorem) = &self.state else { return ROWS_AND_PARAGRAPHS };
        let rule = theorem.claim().rule();
        ROWS_AND_PARAGRAPHS + rule.bytes() + COPIES_OF_THE_RULE * rule.formula().text().len() as u64
    }

    pub(super) fn stem(&self) -> String {
        stem(&self.game, self.heaps)
    }

    pub(crate) fn record(&self) -> Record {
        let (theorem, searched) = match &self.state {
            State::Proved(theorem) => (Some(theorem), None),
            State::Open { board, tally } => (None, Some((board.max(), tally))),
        };
        let mut record = parameters(self.heaps, searched.map(|(max, _)| max), &self.game);
        record.extend([
            ("verdict", if theorem.is_some() { "proved" } else { "undecided" }.into()),
            ("positions", searched.map(|(_, tally)| tally.positions).into()),
            ("losses", searched.map(|(_, tally)| tally.losses).into()),
            ("method", theorem.map(|theorem| theorem.argument().name()).into()),
            ("rule", theorem.map(|theorem| theorem.claim().rule().formula()).into()),
        ]);
        record
    }
}
