//! The census: how the residue rule and its proposed repairs do on a board.

mod claims;
mod controls;
mod figures;
mod search;

use moore_formula::Formula;
use moore_rules::{Board, Game, Heap, Limits};

use self::search::search;
pub use self::{
    claims::{Finding, Recount, Recounted, Verdict},
    controls::Control,
    figures::{Classes, Columns, Figures},
};
use crate::{
    error::{Error, Result, require},
    message,
    message::Setting,
    settings::{
        counts::Counts,
        numbers::{Caps, check_rows},
    },
    slice::{Grid, thumbnail},
};

/// The number of heaps and the largest heap of the board that the essay counts.
pub const ESSAY_BOARD: (usize, Heap) = (5, 9);

/// The largest `k` and the largest cap of the essay's table, which has a row for each pair.
pub const ESSAY_GAMES: (u64, Heap) = (3, 4);

/// The memory of one game's figures, and of what a report makes of them.
const BYTES_PER_GAME: u64 = 12 << 10;

/// The most positions below a slice.
const SLICE_POSITIONS: u64 = 1_000_000;

/// Which census to take.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The numbers of heaps.
    pub heaps: Vec<usize>,
    /// The largest heaps.
    pub maxes: Vec<Heap>,
    /// The values of `k`; by default 1 to 5, or to the most heaps.
    pub heaps_per_move: Option<Counts>,
    /// The caps; by default 1 to 9, or to the largest heap.
    pub caps: Option<Caps>,
    /// Whether to search a slice of each game, for a page with pictures.
    pub with_slices: bool,
    /// The claims that are recounted on the essay's board, in the form of `seeds/claims.toml`.
    pub claims: &'a str,
}

impl Default for Request<'_> {
    /// The essay's board and its claims.
    fn default() -> Self {
        Self {
            heaps: vec![ESSAY_BOARD.0],
            maxes: vec![ESSAY_BOARD.1],
            heaps_per_move: None,
            caps: None,
            with_slices: false,
            claims: include_str!("../../data/claims.toml"),
        }
    }
}

/// The results of a census.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Census {
    /// By the number of heaps, and then the largest heap.
    pub boards: Vec<BoardCensus>,
}

/// The census of one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BoardCensus {
    /// The board.
    pub board: Board,
    /// For each game, by `k` and then by cap.
    pub figures: Vec<Figures>,
    /// Known results, recomputed.
    pub controls: Vec<Control>,
    /// The first games' slices, with the errors of the residue rule, if they were asked for.
    pub slices: Vec<Grid>,
    /// The essay's claims, if this is its board.
    pub recount: Option<Recount>,
}

impl Census {
    /// Failed controls, and counts that differ from those expected. There should be none.
    pub fn failures(&self) -> Vec<String> {
        let mut failures = Vec::new();
        for board in &self.boards {
            failures.extend(board.controls.iter().filter_map(Control::failure));
            let findings = board.recount.iter().flat_map(|recount| &recount.findings);
            failures.extend(findings.flat_map(|finding| finding.surprises.clone()));
        }
        failures
    }
}

impl Request<'_> {
    /// The census of the essay's board, with its claims.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the census. Fails before any search if some board would be refused.
    pub fn run(&self, limits: Limits<'_>) -> Result<Census> {
        let caps = self.caps()?;
        let rows = self.rows(caps.len())?;
        require!(rows > 0, "a census needs a board and a game");
        let mut left = limits.holding(BYTES_PER_GAME.saturating_mul(rows as u64))?;
        let games = |board: &Board| -> Result<Vec<Game>> {
            let ks = self.ks(board.heaps())?.into_iter();
            let games = ks.flat_map(|k| caps.iter().map(move |&cap| Game::new(k, Some(cap))));
            Ok(games.collect::<Result<_, _>>()?)
        };
        let boards = || {
            self.heaps
                .iter()
                .flat_map(|&heaps| self.maxes.iter().map(move |&max| Board::new(heaps, max)))
        };
        for board in boards() {
            let board = board?;
            left.check()?;
            left = left.holding(Board::bytes_below(board.ceiling()))?;
            games(&board)?
                .iter()
                .try_for_each(|game| figures::admit(&search(game, &board, left)))?;
        }
        let boards = boards().map(|board| {
            let board = board?;
            let games = games(&board)?;
            self.take_board(board, &games, &mut left)
        });
        Ok(Census { boards: boards.collect::<Result<_>>()? })
    }

    fn take_board(
        &self,
        board: Board,
        games: &[Game],
        limits: &mut Limits<'_>,
    ) -> Result<BoardCensus> {
        let count = |game| Figures::count(&search(game, &board, *limits));
        let figures: Vec<Figures> = games.iter().map(count).collect::<Result<_>>()?;
        let controls = controls::run(&board, games, *limits)?;
        let is_essays = (board.heaps(), board.max()) == ESSAY_BOARD;
        let recount =
            is_essays.then(|| claims::recount(self.claims, &figures, *limits)).transpose()?;
        let rule = Formula::parse(figures::RESIDUE_RULE)?;
        let mut slices = Vec::new();
        for game in games.iter().take(if self.with_slices { thumbnail::MAX_COUNT } else { 0 }) {
            slices.extend(thumbnail::searched(
                game,
                board.heaps(),
                SLICE_POSITIONS,
                Some(&rule),
                limits,
            )?);
        }
        Ok(BoardCensus { board, figures, controls, slices, recount })
    }

    /// The number of games on all boards together. Fails if they are too many.
    fn rows(&self, caps: usize) -> Result<usize> {
        let mut ks = 0;
        for &heaps in &self.heaps {
            ks += self.ks(heaps)?.len();
        }
        check_rows(&[ks, self.maxes.len(), caps])?;
        Ok(ks * self.maxes.len() * caps)
    }

    fn ks(&self, heaps: usize) -> Result<Vec<u64>> {
        Board::check_heap_count(heaps)?;
        if let Some(ks) = &self.heaps_per_move {
            return ks.among(Some(heaps));
        }
        let most = self.heaps.iter().max().map_or(1, |&heaps| heaps.clamp(1, ESSAY_BOARD.0));
        Ok((1..=most as u64).collect())
    }

    fn caps(&self) -> Result<Vec<Heap>> {
        let Some(caps) = &self.caps else {
            let most = self.maxes.iter().max().map_or(1, |&max| max.clamp(1, ESSAY_BOARD.1));
            return Ok((1..=most).collect());
        };
        let caps: Option<Vec<Heap>> = caps.0.iter().copied().collect();
        caps.ok_or_else(|| {
            Error::input(message!(
                "the census reduces heaps modulo m + 1, so it needs a cap; a cap of {} never binds",
                Setting::Max
            ))
        })
    }
}
