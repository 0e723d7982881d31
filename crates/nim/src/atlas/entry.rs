//! One game of an atlas.

use std::path::Path;

use moore_formula::Formula;
use moore_proof::{Domain, Theorem};
use moore_rules::{Board, Game, Heap, Limits, Measure, Play, Position, TouchEntry};
use moore_solve::{Search, Tally};
use moore_theory::ClosedForm;

use super::{
    literature,
    open::OpenGame,
    regions::{ProvedRegion, SMALL_HEAP},
};
use crate::{
    error::{Error, Result, require},
    verify::verified,
};

/// One game of an atlas, as it has been checked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Entry {
    /// The game.
    pub game: Game,
    /// The number of heaps.
    pub heaps: usize,
    /// What is known.
    pub state: State,
    /// Whether the project's record says that Lean accepted this very rule.
    pub is_checked_by_lean: bool,
}

/// What is known of a game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum State {
    /// A theorem that gives all its outcomes.
    Proved(Theorem),
    /// No theorem was found.
    #[non_exhaustive]
    Open {
        /// The largest heap of the last board searched.
        max: Heap,
        /// The counts of that board, which are made afresh and never read from a file.
        tally: Tally,
        /// Where it is solved for every size of the other heaps.
        regions: Vec<ProvedRegion>,
    },
}

/// More than this many are too long for the name of a file, so their ranges are given by the ends.
const MOST_AMOUNTS_IN_A_NAME: u64 = 100;

pub(super) fn stem(game: &Game, heaps: usize) -> String {
    fn joined(items: &[impl ToString]) -> String {
        items.iter().map(ToString::to_string).collect::<Vec<_>>().join("_")
    }
    let counts = match game.heaps_per_move() {
        Some(k) => format!("k{k}"),
        None => format!("touch{}", joined(&TouchEntry::list(game).unwrap_or_default())),
    };
    let amounts = match (game.take(), game.cap()) {
        (Some(amounts), _) if amounts.count() <= MOST_AMOUNTS_IN_A_NAME => {
            format!("take{}", joined(&amounts.iter().collect::<Vec<_>>()))
        }
        (Some(amounts), _) => format!("take{}", joined(&amounts.words("to"))),
        (None, Some(cap)) => format!("m{cap}"),
        (None, None) => "mnone".to_owned(),
    };
    let play = if game.play() == Play::Misere { "-misere" } else { "" };
    format!("n{heaps}-{counts}-{amounts}{play}")
}

impl Entry {
    fn new(game: Game, heaps: usize, state: State) -> Self {
        Self { game, heaps, state, is_checked_by_lean: false }
    }

    pub(super) fn read_certificate(path: &Path, limits: Limits<'_>) -> Result<Self> {
        Self::solved(verified(path, limits)?, path)
    }

    /// The entry of a theorem that is saved at `path`, if it gives the outcomes of one whole game.
    pub(super) fn solved(theorem: Theorem, path: &Path) -> Result<Self> {
        let path = path.display();
        let statement = theorem.statement();
        require!(statement.measure == Measure::Outcome, "{path} is not about outcomes");
        let Some((game, heaps)) = statement.games.one() else {
            return Err(Error::input(format!("{path} is about a family, and not one game")));
        };
        require!(statement.domain == Domain::All, "{path} is about a region, and not a whole game");
        Ok(Self::new(game.clone(), heaps, State::Proved(theorem)))
    }

    pub(super) fn read_open(path: &Path, limits: Limits<'_>) -> Result<Self> {
        let open = OpenGame::read(path)?;
        let game = open.game.game()?;
        let tally =
            Search::new(game.clone(), Board::new(open.n, open.max)?).with_limits(limits).tally()?;
        let mut regions = Vec::new();
        for bound in &open.regions {
            let left = limits.holding(bytes_of(&regions))?;
            regions.push(bound.prove(&game, open.n, open.max_steps, left)?);
        }
        Ok(Self::new(game, open.n, State::Open { max: open.max, tally, regions }))
    }

    /// The name of its file, without the suffix, as in `n5-k3-m2` or `n3-touch2-m1-misere`.
    pub fn stem(&self) -> String {
        stem(&self.game, self.heaps)
    }

    /// Whether its outcomes are proved for every heap size, by a rule or by a diagram.
    pub fn is_solved(&self) -> bool {
        !matches!(self.state, State::Open { .. })
    }

    /// The name of the method of proof, if the game is solved.
    pub fn method(&self) -> Option<&'static str> {
        self.theorem().map(|theorem| theorem.argument().name())
    }

    /// The theorem, if the game is solved.
    pub fn theorem(&self) -> Option<&Theorem> {
        match &self.state {
            State::Proved(theorem) => Some(theorem),
            State::Open { .. } => None,
        }
    }

    /// The formula, if the game is solved by one.
    pub fn formula(&self) -> Option<&Formula> {
        self.theorem()?.claim().formula()
    }

    /// The regions that are proved of an open game.
    pub fn regions(&self) -> &[ProvedRegion] {
        match &self.state {
            State::Open { regions, .. } => regions,
            State::Proved(_) => &[],
        }
    }

    /// The most heaps that a theorem leaves free while the others go up to [`SMALL_HEAP`].
    pub fn free_heaps(&self) -> Option<usize> {
        let regions = self.regions().iter().map(|proved| &proved.region);
        let wide = regions.filter(|region| region.bound(0) >= Some(SMALL_HEAP));
        self.is_solved()
            .then_some(self.heaps)
            .or(wide.map(|region| region.free_heaps(self.heaps)).max())
    }

    /// In an open game, how large the smallest heap may be in a theorem that leaves the others free.
    pub fn smallest_heap(&self) -> Option<Heap> {
        let regions = self.regions().iter().map(|proved| &proved.region);
        regions
            .filter(|region| region.bound(1).is_none())
            .filter_map(|region| region.bound(0))
            .max()
    }

    /// The source of a published solution of the whole game, if we know of one.
    pub fn published_in(&self) -> Option<&'static str> {
        let largest = Position::sorting(vec![Heap::MAX; self.heaps]);
        let form = ClosedForm::find(&self.game, Measure::Outcome, &largest);
        literature::of_exact_game(&self.game, self.heaps).or(form.map(|form| form.source()))
    }

    /// The memory of the entry, and of what a report makes of it.
    pub(super) fn bytes(&self) -> u64 {
        const ROWS_AND_PARAGRAPHS: u64 = 4 << 10;
        const BYTES_PER_LETTER: u64 = 64;
        let letters = self.formula().map_or(0, |formula| formula.text().len() as u64);
        let proved = self.theorem().map_or(0, Theorem::bytes) + bytes_of(self.regions());
        ROWS_AND_PARAGRAPHS + proved + BYTES_PER_LETTER * letters
    }
}

fn bytes_of(regions: &[ProvedRegion]) -> u64 {
    regions.iter().map(|proved| proved.diagram.bytes()).sum()
}
