//! Flags that several commands share.

use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use moore_rules::{Board, Game, Measure, Play, RulesError};
use moore_solve::Engine;

use super::numbers::{Caps, MAX_ROWS, Numbers, heap_count};
use crate::{output::Format, status::PastLimit};

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct CommonFlags {
    /// How results are printed
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// The number of threads [default: all cores]
    #[arg(long, global = true, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Refuse work that needs more memory, such as 4GiB [default: most of the free memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub memory_limit: Option<u64>,
    /// Give up after this long, in seconds or as in 90s, 5m or 2h [default: 60 for a proof, else none]
    #[arg(long, global = true, value_name = "TIME", value_parser = duration, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a positive time, such as 30, 90s, 5m or 2h")
}

fn bytes(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().map_err(|_| "give a size such as 512MiB or 4GiB")?;
    Ok(size.as_u64())
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The game")]
pub(crate) struct GameFlags {
    /// A move touches 1 to K heaps
    #[arg(short = 'k', long, value_name = "K", allow_hyphen_values = true)]
    pub heaps_per_move: Option<Numbers>,
    /// In place of -k: the numbers of heaps that a move may touch, such as 2,3
    #[arg(long, value_name = "COUNTS", allow_hyphen_values = true)]
    pub touch: Option<Numbers>,
    /// A move takes at most M counters from a heap; `none` for no cap [default: none]
    #[arg(short = 'm', long, value_name = "M", allow_hyphen_values = true)]
    pub cap: Option<Caps>,
    /// The player with no move wins
    #[arg(long)]
    pub misere: bool,
}

impl GameFlags {
    /// Every game that the flags name, by `k` and then by cap.
    pub(crate) fn games(&self) -> Result<Vec<Game>> {
        let caps = self.cap.as_ref().map_or(&[None][..], |caps| &caps.0);
        let games: Result<Vec<Game>, RulesError> = match (&self.heaps_per_move, &self.touch) {
            (Some(ks), None) => {
                check_rows(&[ks.0.len(), caps.len()])?;
                ks.0.iter().flat_map(|&k| caps.iter().map(move |&cap| Game::new(k, cap))).collect()
            }
            (None, Some(counts)) => {
                check_rows(&[counts.0.len(), caps.len()])?;
                caps.iter().map(|&cap| Game::touching(counts.0.iter().copied(), cap)).collect()
            }
            (None, None) => bail!("say how many heaps a move may touch, with -k or --touch"),
            (Some(_), Some(_)) => {
                bail!(
                    "give -k or --touch, not both: each says how many heaps a move touches, and -k 3 means --touch 1,2,3"
                )
            }
        };
        let play = if self.misere { Play::Misere } else { Play::Normal };
        Ok(games?.into_iter().map(|game| game.with_play(play)).collect())
    }

    /// The game of a file. Whatever the flags say of it must be true of `game` on `heaps` heaps.
    pub(crate) fn confirm(&self, game: &Game, heaps: usize) -> Result<Game> {
        let mut flags = self.clone();
        if self.heaps_per_move.is_none() && self.touch.is_none() {
            flags.heaps_per_move = game.heaps_per_move().map(|k| Numbers(vec![k]));
            flags.touch = game.touch().map(|counts| Numbers(counts.to_vec()));
        }
        flags.cap.get_or_insert(Caps(vec![game.cap()]));
        flags.misere |= game.play() == Play::Misere;
        let asked = flags.one_game()?;
        ensure!(
            asked.plays_like(game, heaps),
            "the file is for the game with {game}, and the flags ask for {asked}"
        );
        Ok(asked)
    }

    pub(crate) fn one_game(&self) -> Result<Game> {
        only(self.games()?, "game: one number for -k and one for -m")
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The board")]
pub(crate) struct BoardFlags {
    /// The number of heaps
    #[arg(short = 'n', long, value_name = "N", allow_hyphen_values = true)]
    pub heaps: Option<Numbers>,
    /// The largest heap
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    pub max: Option<Numbers>,
}

impl BoardFlags {
    /// Every number of heaps with every largest heap. Each makes a valid board.
    pub(crate) fn sizes(&self) -> Result<Vec<(usize, u64)>> {
        let heaps = self.heaps.as_ref().context("say how many heaps there are, with -n")?;
        let maxes = self.max.as_ref().context("say how large a heap may be, with --max")?;
        check_rows(&[heaps.0.len(), maxes.0.len()])?;
        let mut sizes = Vec::new();
        for &heaps in &heaps.0 {
            let heaps = usize::try_from(heaps).unwrap_or(usize::MAX);
            Board::new(heaps, maxes.0.iter().copied().max().unwrap_or(0))?;
            sizes.extend(maxes.0.iter().map(|&max| (heaps, max)));
        }
        Ok(sizes)
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct HeapsFlag {
    /// The number of heaps
    #[arg(short = 'n', long, value_name = "N", value_parser = heap_count, allow_negative_numbers = true, help_heading = "The game")]
    heaps: usize,
}

impl HeapsFlag {
    pub(crate) fn get(self) -> Result<usize> {
        Ok(Board::new(self.heaps, 0)?.heaps())
    }
}

/// The rows that the flags ask for, as the number of heaps, the largest heap and the game.
pub(crate) fn boards_and_games(
    board: &BoardFlags,
    game: &GameFlags,
) -> Result<Vec<(usize, u64, Game)>> {
    let (games, sizes) = (game.games()?, board.sizes()?);
    check_rows(&[sizes.len(), games.len()])?;
    let with_games = |(heaps, max)| games.iter().map(move |game| (heaps, max, game.clone()));
    Ok(sizes.into_iter().flat_map(with_games).collect())
}

pub(crate) fn check_rows(factors: &[usize]) -> Result<()> {
    let rows = factors.iter().fold(1, |rows: usize, &factor| rows.saturating_mul(factor));
    if rows > MAX_ROWS {
        bail!(PastLimit(format!("the ranges ask for {rows} rows, and the limit is {MAX_ROWS}")));
    }
    Ok(())
}

/// The one item, or an error that says of `what` the command takes only one.
fn only<T>(mut items: Vec<T>, what: &str) -> Result<T> {
    items
        .pop()
        .filter(|_| items.is_empty())
        .with_context(|| format!("this command takes one {what}"))
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The search")]
pub(crate) struct SearchFlags {
    /// What to compute [default: outcome]
    #[arg(long, value_enum)]
    pub value: Option<ValueFlag>,
    /// Search with this engine [default: sweep; `solve` may also use a formula]
    #[arg(long, value_enum)]
    pub engine: Option<EngineFlag>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ValueFlag {
    Outcome,
    Grundy,
    Remoteness,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum EngineFlag {
    /// The definition, memoised
    Memo,
    /// One heap at a time, listing no moves
    Sweep,
    /// The sweep, without its vector kernel
    Scalar,
}

impl ValueFlag {
    pub(crate) fn measure(flag: Option<Self>) -> Measure {
        match flag {
            None | Some(Self::Outcome) => Measure::Outcome,
            Some(Self::Grundy) => Measure::Grundy,
            Some(Self::Remoteness) => Measure::Remoteness,
        }
    }
}

impl SearchFlags {
    pub(crate) fn measure(&self) -> Measure {
        ValueFlag::measure(self.value)
    }

    pub(crate) fn engine(&self) -> Engine {
        self.engine.map_or(Engine::Sweep, EngineFlag::engine)
    }
}

impl EngineFlag {
    pub(crate) fn engine(self) -> Engine {
        match self {
            Self::Sweep => Engine::Sweep,
            Self::Scalar => Engine::ScalarSweep,
            Self::Memo => Engine::Memo,
        }
    }
}
