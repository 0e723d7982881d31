//! The flags that name games.

use clap::Args;
use moore_nim::{Error, Game, Play, Result};

use super::numbers::{Caps, Numbers, check_rows, heap_count};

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
        let games: Result<Vec<Game>, _> = match (&self.heaps_per_move, &self.touch) {
            (Some(ks), None) => {
                check_rows(&[ks.0.len(), caps.len()])?;
                ks.0.iter().flat_map(|&k| caps.iter().map(move |&cap| Game::new(k, cap))).collect()
            }
            (None, Some(counts)) => {
                check_rows(&[counts.0.len(), caps.len()])?;
                caps.iter().map(|&cap| Game::touching(counts.0.iter().copied(), cap)).collect()
            }
            (None, None) => {
                return Err(Error::input(
                    "say how many heaps a move may touch, with -k or --touch",
                ));
            }
            (Some(_), Some(_)) => {
                return Err(Error::input(
                    "give -k or --touch, not both: each says how many heaps a move touches, and -k 3 means --touch 1,2,3",
                ));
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
        if !asked.plays_like(game, heaps) {
            return Err(Error::input(format!(
                "the file is for the game with {game}, and the flags ask for {asked}"
            )));
        }
        Ok(asked)
    }

    pub(crate) fn one_game(&self) -> Result<Game> {
        let only = <[Game; 1]>::try_from(self.games()?).map(|[game]| game);
        only.map_err(|_| {
            Error::input("this command takes one game: one number for -k and one for -m")
        })
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct HeapsFlag {
    /// The number of heaps
    #[arg(short = 'n', long, value_name = "N", value_parser = heap_count, allow_negative_numbers = true, help_heading = "The game")]
    pub heaps: usize,
}
