//! The flags that name games.

use clap::Args;
use moore_nim::{Amounts, Error, Family, Game, Play, Result};

use super::{
    counts::{Counts, HeapCounts, Touch},
    numbers::{Caps, amounts, check_rows},
};

#[derive(Args, Clone)]
#[command(next_help_heading = "The game")]
pub(crate) struct GameFlags {
    /// A move touches 1 to K heaps; K may be n, or such as n-2
    #[arg(short = 'k', long, value_name = "K", allow_hyphen_values = true)]
    pub heaps_per_move: Option<Counts>,
    /// In place of -k: the numbers of heaps that a move may touch, such as 2,3 or n-1,n; `all` is
    /// every heap that is not empty
    #[arg(long, value_name = "COUNTS", allow_hyphen_values = true)]
    pub touch: Option<Touch>,
    /// A move takes at most M counters from a heap; `none` for no cap [default: none]
    #[arg(short = 'm', long, value_name = "M", allow_hyphen_values = true)]
    pub cap: Option<Caps>,
    /// In place of -m: the amounts that a move may take from a heap, such as 1,3,4 or 2,10..500
    #[arg(long, value_name = "AMOUNTS", value_parser = amounts, allow_hyphen_values = true)]
    pub take: Option<Amounts>,
    /// The player with no move wins
    #[arg(long)]
    pub misere: bool,
}

impl GameFlags {
    /// Whether the games depend on the number of heaps.
    pub(crate) fn is_relative(&self) -> bool {
        self.heaps_per_move
            .iter()
            .chain(self.touch.iter().map(|touch| &touch.counts))
            .any(|counts| matches!(counts, Counts::Relative(_)))
    }

    /// Every game that the flags name, by `k` and then by cap, if none depends on the number of heaps.
    pub(crate) fn games(&self) -> Result<Vec<Game>> {
        self.games_among(None)
    }

    /// Every game that the flags name on so many heaps.
    pub(crate) fn games_on(&self, heaps: usize) -> Result<Vec<Game>> {
        self.games_among(Some(heaps))
    }

    fn games_among(&self, heaps: Option<usize>) -> Result<Vec<Game>> {
        if self.cap.is_some() && self.take.is_some() {
            return Err(Error::input(
                "give -m or --take, not both: each says what a move may take from a heap, and -m 3 means --take 1,2,3",
            ));
        }
        let caps = self.cap.as_ref().map_or(&[None][..], |caps| &caps.0);
        let games: Result<Vec<Game>, _> = match (&self.heaps_per_move, &self.touch) {
            (Some(ks), None) => {
                let ks = ks.among(heaps)?;
                check_rows(&[ks.len(), caps.len()])?;
                ks.iter().flat_map(|&k| caps.iter().map(move |&cap| Game::new(k, cap))).collect()
            }
            (None, Some(Touch { counts, has_all })) => {
                let counts = counts.among(heaps)?;
                check_rows(&[counts.len(), caps.len()])?;
                let new = if *has_all { Game::touching_or_all } else { Game::touching };
                caps.iter().map(|&cap| new(counts.clone(), cap)).collect()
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
        let finish = |game: Game| match &self.take {
            Some(amounts) => game.with_play(play).with_amounts(amounts.clone()),
            None => Ok(game.with_play(play)),
        };
        Ok(games?.into_iter().map(finish).collect::<Result<_, _>>()?)
    }

    /// These flags, with the `game` of a file saying whatever they leave unsaid.
    pub(crate) fn or_those_of_game(&self, game: &Game) -> Self {
        let mut flags = self.clone();
        if self.heaps_per_move.is_none() && self.touch.is_none() {
            flags.heaps_per_move = game.heaps_per_move().map(|k| Counts::fixed([k]));
            flags.touch = game.touch().map(|counts| Touch {
                counts: Counts::fixed(counts.to_vec()),
                has_all: game.may_touch_all(),
            });
        }
        if self.cap.is_none() && self.take.is_none() {
            flags.take = game.take().cloned();
            flags.cap = game.cap().map(|cap| Caps(vec![Some(cap)]));
        }
        flags.misere |= game.play() == Play::Misere;
        flags
    }

    /// The game of a file. Whatever the flags say of it must be true of `game` on `heaps` heaps.
    pub(crate) fn confirm(&self, game: &Game, heaps: usize) -> Result<Game> {
        let asked = self.or_those_of_game(game).one_game_on(heaps)?;
        if !asked.plays_like(game, heaps) {
            return Err(Error::input(format!(
                "the file is for the game with {game}, and the flags ask for {asked}"
            )));
        }
        Ok(asked)
    }

    /// These flags, with `family` saying whatever they leave unsaid.
    pub(crate) fn or_those_of(&self, family: &Family) -> Self {
        let mut flags = self.clone();
        if self.heaps_per_move.is_none() && self.touch.is_none() {
            flags.heaps_per_move = Some(Counts::Relative(vec![[family.heaps_per_move(); 2]]));
        }
        if self.take.is_none() {
            flags.cap.get_or_insert(Caps(vec![Some(family.cap())]));
        }
        flags.misere |= family.play() == Play::Misere;
        flags
    }

    pub(crate) fn one_game(&self) -> Result<Game> {
        only(self.games()?)
    }

    pub(crate) fn one_game_on(&self, heaps: usize) -> Result<Game> {
        only(self.games_on(heaps)?)
    }

    /// The games on `least_heaps` heaps and on every larger number.
    pub(crate) fn family(&self, least_heaps: usize) -> Result<Family> {
        let first = self.one_game_on(least_heaps)?;
        let Some(heaps_per_move) = self.heaps_per_move.as_ref().and_then(Counts::as_single) else {
            return Err(Error::input(
                "a theorem for every number of heaps needs one -k, such as 2, n or n-2, and takes no --touch",
            ));
        };
        let Some(cap) = first.cap() else {
            return Err(Error::input(
                "a theorem for every number of heaps needs a cap; give one with -m, and no --take",
            ));
        };
        Ok(Family::new(least_heaps, heaps_per_move, cap)?.with_play(first.play()))
    }
}

fn only(games: Vec<Game>) -> Result<Game> {
    let only = <[Game; 1]>::try_from(games).map(|[game]| game);
    only.map_err(|_| Error::input("this command takes one game: one number for -k and one for -m"))
}

#[derive(Args, Clone)]
pub(crate) struct HeapsFlag {
    /// The number of heaps. A list or a range gives a row each, and 5.. one theorem for all from 5
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        allow_hyphen_values = true,
        help_heading = "The game"
    )]
    pub heaps: HeapCounts,
}
