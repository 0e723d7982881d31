//! One game of an atlas.

use std::path::Path;

use moore_formula::Formula;
use moore_proof::{Domain, HeapAutomaton, Theorem};
use moore_rules::{Game, Heap, Limits, Measure};
use moore_solve::{Search, Tally};

use super::{
    finder::Finder,
    literature::{self, Credit},
    open::OpenGame,
    regions::{ProvedRegion, SMALL_HEAP},
    shape::Shape,
    stated::Stated,
    subject::{Kind, Subject},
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
    /// Outcomes or Grundy values.
    pub measure: Measure,
    /// What is known.
    pub state: State,
    /// Its walls, its portrait or its published rule, if it is solved and has them.
    pub shape: Shape,
    /// Whether the project's record says that Lean accepted this very rule.
    pub is_checked_by_lean: bool,
    /// Whether the folder has a certificate of it. Of a large automaton it has only the statement.
    pub has_certificate: bool,
}

/// What is known of a game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum State {
    /// A theorem that gives all its values.
    Proved(Theorem),
    /// No theorem was found.
    #[non_exhaustive]
    Open {
        /// The largest heap of a board.
        max: Heap,
        /// The counts of that board, which are made afresh and never read from a file.
        tally: Tally,
        /// Where it is solved for every size of the other heaps.
        regions: Vec<ProvedRegion>,
        /// How many more distinct boxes each further digit took, as its record says. That is evidence
        /// that it has no automaton, and never proof.
        boxes: Vec<u64>,
    },
}

impl Entry {
    fn new(Subject { game, heaps, measure }: Subject, state: State, kind: Kind) -> Self {
        let has_certificate = kind == Kind::Certificate;
        Self {
            game,
            heaps,
            measure,
            state,
            shape: Shape::default(),
            is_checked_by_lean: false,
            has_certificate,
        }
    }

    /// Checks a file of `folder`.
    pub(super) fn read(
        folder: &Path,
        stem: &str,
        kind: Kind,
        finder: Finder<'_>,
        limits: Limits<'_>,
    ) -> Result<Self> {
        let path = kind.path(folder, stem);
        let (theorem, shape) = match kind {
            Kind::Certificate => {
                let theorem = verified(&path, limits)?;
                let shape = Shape::of(&theorem, limits)?;
                (theorem, shape)
            }
            Kind::Stated => Stated::prove(&path, stem, finder, limits)?,
            Kind::Open => return Self::read_open(&path, stem, finder, limits),
        };
        Self::solved(theorem, shape, folder, stem, kind)
    }

    /// The entry of a theorem that is saved in `folder`, if it is about the whole game that `stem` names.
    pub(super) fn solved(
        theorem: Theorem,
        shape: Shape,
        folder: &Path,
        stem: &str,
        kind: Kind,
    ) -> Result<Self> {
        let path = kind.path(folder, stem);
        let (shown, statement) = (path.display(), theorem.statement());
        let Some((game, heaps)) = statement.games.one() else {
            return Err(Error::input(format!("{shown} is about a family, and not one game")));
        };
        require!(
            statement.domain == Domain::All,
            "{shown} is about a region, and not a whole game"
        );
        let subject = Subject { game: game.clone(), heaps, measure: statement.measure };
        subject.require_name(&path, stem)?;
        Ok(Self { shape, ..Self::new(subject, State::Proved(theorem), kind) })
    }

    fn read_open(path: &Path, stem: &str, finder: Finder<'_>, limits: Limits<'_>) -> Result<Self> {
        let (open, subject) = OpenGame::read(path, stem)?;
        let board = subject.game.board(subject.heaps, open.max)?;
        let tally = Search::new(subject.game.clone(), board).with_limits(limits).tally()?;
        let mut regions = Vec::new();
        for bound in &open.regions {
            let left = limits.holding(bytes_of(&regions))?;
            regions.push(bound.prove(&subject, open.max_steps, finder, left)?);
        }
        let state = State::Open { max: open.max, tally, regions, boxes: open.boxes };
        Ok(Self::new(subject, state, Kind::Open))
    }

    fn subject(&self) -> Subject {
        Subject { game: self.game.clone(), heaps: self.heaps, measure: self.measure }
    }

    /// The name of its file, without the suffix, as in `n5-k3-m2`, `n5-touch2-mnone-misere` or
    /// `n4-k2-m1-grundy`.
    pub fn stem(&self) -> String {
        self.subject().stem()
    }

    /// In circular Nim, the number of neighbours that a move may lower.
    pub fn circle(&self) -> Option<u64> {
        self.subject().circle()
    }

    /// Whether its values are proved for every heap size.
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

    /// The automaton, if the game is solved by one.
    pub fn automaton(&self) -> Option<&HeapAutomaton> {
        self.theorem()?.claim().as_automaton()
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

    /// What we know of the literature on the whole game.
    pub fn credit(&self) -> Credit {
        literature::of_game(&self.subject())
    }

    /// The source of a published solution of the whole game, if we know of one.
    pub fn published_in(&self) -> Option<&'static str> {
        if let Credit::Published(source) = self.credit() { Some(source) } else { None }
    }

    /// The memory of the entry, and of what a report makes of it.
    pub(super) fn bytes(&self) -> u64 {
        const ROWS_AND_PARAGRAPHS: u64 = 4 << 10;
        const BYTES_PER_LETTER: u64 = 64;
        let cones = self.shape.portrait.iter().flat_map(|portrait| portrait.cones());
        let formulas = cones.flat_map(|cone| [&cone.region, &cone.rule]);
        let formulas = formulas.chain(self.formula()).chain(&self.shape.published_rule);
        let letters: u64 = formulas.map(|formula| formula.text().len() as u64).sum();
        let proved = self.theorem().map_or(0, Theorem::bytes) + bytes_of(self.regions());
        ROWS_AND_PARAGRAPHS + proved + BYTES_PER_LETTER * letters
    }
}

fn bytes_of(regions: &[ProvedRegion]) -> u64 {
    regions.iter().map(ProvedRegion::bytes).sum()
}
