//! Games as users name them.

use std::path::Path;

use moore_rules::{Amounts, Board, Family, Game, Heap, Patterns, Play};

use super::{
    counts::{Counts, Touch},
    moves::Moves,
    numbers::{Caps, Numbers, check_rows},
};
use crate::{
    error::{Error, Result, require},
    message,
    message::{Hint, Setting},
};

/// One game or more, which may depend on the number of heaps, as with `k = n-2`.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct GameSettings {
    /// The values of `k`: a move touches 1 to `k` heaps.
    pub heaps_per_move: Option<Counts>,
    /// In place of `k`, the numbers of heaps that a move may touch.
    pub touch: Option<Touch>,
    /// The values of `m`: a move takes 1 to `m` counters from a heap. By default there is no cap.
    pub cap: Option<Caps>,
    /// In place of `m`, the amounts that a move may take from a heap.
    pub take: Option<Amounts>,
    /// In place of all those, the patterns of the moves on labelled heaps.
    pub moves: Option<Moves>,
    /// In place of `k`, the numbers of neighbouring heaps on a circle that a move may lower.
    pub circle: Option<Counts>,
    /// In place of all those, a game that is given by a ruleset.
    own: Option<Game>,
    /// Whether the player with no move wins.
    pub misere: bool,
}

impl From<Game> for GameSettings {
    fn from(game: Game) -> Self {
        Self::default().or_game(&game)
    }
}

impl GameSettings {
    /// The numbers of heaps of an atlas, unless others are set.
    pub const ATLAS_HEAPS: &str = "4..8";

    /// Whether the games depend on the number of heaps.
    pub(crate) fn is_relative(&self) -> bool {
        let touch = self.touch.iter().map(|touch| &touch.counts);
        self.heaps_per_move
            .iter()
            .chain(touch)
            .chain(&self.circle)
            .any(|counts| matches!(counts, Counts::Relative(_)))
    }

    /// The number of heaps, if patterns fix it.
    pub fn heaps(&self) -> Option<usize> {
        self.moves.as_ref()?.patterns.heaps()
    }

    /// The file that they are read from, if any.
    pub fn file(&self) -> Option<&Path> {
        self.moves.as_ref()?.file.as_deref()
    }

    /// Fails if they name no game, as far as that can be said with no number of heaps.
    pub fn vet(&self) -> Result<()> {
        if !self.is_relative() {
            self.among(None)?;
        }
        Ok(())
    }

    /// Every game on so many heaps, by `k` and then by cap.
    pub fn on(&self, heaps: usize) -> Result<Vec<Game>> {
        let games = self.among(Some(heaps))?;
        for patterns in games.iter().filter_map(Game::patterns) {
            patterns.check_heap_count(heaps)?;
        }
        Ok(games)
    }

    /// The game on so many heaps. Fails if there are several.
    pub fn one_on(&self, heaps: usize) -> Result<Game> {
        only(self.on(heaps)?)
    }

    /// The game, where it does not depend on the number of heaps.
    pub(crate) fn one(&self) -> Result<Game> {
        only(self.among(None)?)
    }

    /// The games on `least_heaps` heaps and on every larger number.
    pub fn family(&self, least_heaps: usize) -> Result<Family> {
        let first = self.one_on(least_heaps)?;
        let Some(heaps_per_move) = self.heaps_per_move.as_ref().and_then(Counts::as_single) else {
            return Err(Error::input(message!(
                "a theorem for every number of heaps needs one {}, such as 2, n or n-2, and takes no {}",
                Setting::HeapsPerMove,
                Setting::Touch
            )));
        };
        let Some(cap) = first.cap() else {
            return Err(Error::input(message!(
                "a theorem for every number of heaps needs a cap; give one with {}, and no {}",
                Setting::Cap,
                Setting::Take
            )));
        };
        Ok(Family::new(least_heaps, heaps_per_move, cap)?.with_play(first.play()))
    }

    /// The games of an atlas, each after its number of heaps. Unless these say otherwise, `k` goes from 2
    /// to `n - 2` and `m` from 1 to 4. A circle has no cap unless one is given.
    pub fn of_atlas(&self, heap_counts: &Numbers) -> Result<Vec<(usize, Game)>> {
        require!(
            self.moves.is_none() && self.own.is_none(),
            message!(
                "an atlas takes games by {}, {} or {}",
                Setting::HeapsPerMove,
                Setting::Touch,
                Setting::Circle
            )
        );
        let mut games = self.clone();
        let is_circle = games.circle.is_some();
        if games.take.is_none() && !is_circle {
            games.cap.get_or_insert(Caps((1..=4).map(Some).collect()));
        }
        let chooses_k = games.heaps_per_move.is_none() && games.touch.is_none() && !is_circle;
        if chooses_k {
            let most =
                heap_counts.0.iter().max().map_or(0, |&heaps| heaps.min(Board::MAX_HEAPS as u64));
            games.heaps_per_move = Some(Counts::fixed(2..=most));
        }
        let mut chosen = Vec::new();
        for heaps in heap_counts.heap_counts() {
            let games = games.on(heaps)?;
            check_rows(&[heap_counts.0.len(), games.len()])?;
            Board::new(heaps, 0)?;
            let is_wanted = |game: &Game| {
                !chooses_k || game.heaps_per_move().is_some_and(|k| k + 2 <= heaps as u64)
            };
            chosen.extend(games.into_iter().filter(is_wanted).map(|game| (heaps, game)));
        }
        require!(
            !chosen.is_empty(),
            message!(
                "no k lies between 2 and n - 2; give {}, or a larger {}",
                Setting::HeapsPerMove,
                Setting::Heaps
            )
        );
        Ok(chosen)
    }

    /// [`GameSettings::on`], where the number of heaps may be unknown.
    pub(crate) fn among(&self, heaps: Option<usize>) -> Result<Vec<Game>> {
        require!(
            self.cap.is_none() || self.take.is_none(),
            message!(
                "give {} or {}, not both: each says what a move may take from a heap, and {} means {}",
                Setting::Cap,
                Setting::Take,
                Setting::Cap.to(3),
                Setting::Take.to("1,2,3")
            )
        );
        let caps = self.cap.as_ref().map_or(&[None][..], |caps| &caps.0);
        let play = if self.misere { Play::Misere } else { Play::Normal };
        if let Some(games) = self.not_by_counts(heaps, caps)? {
            return Ok(games.into_iter().map(|game| game.with_play(play)).collect());
        }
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
                return Err(Error::input(message!(
                    "say how many heaps a move may touch, with {} or {}",
                    Setting::HeapsPerMove,
                    Setting::Touch
                )));
            }
            (Some(_), Some(_)) => {
                return Err(Error::input(message!(
                    "give {} or {}, not both: each says how many heaps a move touches, and {} means {}",
                    Setting::HeapsPerMove,
                    Setting::Touch,
                    Setting::HeapsPerMove.to(3),
                    Setting::Touch.to("1,2,3")
                )));
            }
        };
        let finish = |game: Game| match &self.take {
            Some(amounts) => game.with_play(play).with_amounts(amounts.clone()),
            None => Ok(game.with_play(play)),
        };
        Ok(games?.into_iter().map(finish).collect::<Result<_, _>>()?)
    }

    /// The games, if they are given by patterns, by a circle or by a ruleset.
    fn not_by_counts(
        &self,
        heaps: Option<usize>,
        caps: &[Option<Heap>],
    ) -> Result<Option<Vec<Game>>> {
        let (own, games) = match (&self.moves, &self.circle) {
            (Some(moves), _) => (Setting::Moves, vec![Game::by_patterns(moves.patterns.clone())]),
            (None, Some(circle)) => {
                let counts = circle.among(heaps)?;
                check_rows(&[counts.len(), caps.len()])?;
                let circles = counts
                    .iter()
                    .flat_map(|&k| caps.iter().map(move |&cap| Patterns::circle(k, cap)));
                (
                    Setting::Circle,
                    circles.map(|it| it.map(Game::by_patterns)).collect::<Result<_, _>>()?,
                )
            }
            (None, None) => return Ok(self.own.clone().map(|game| vec![game])),
        };
        let others = [
            (Setting::HeapsPerMove, self.heaps_per_move.is_some()),
            (Setting::Touch, self.touch.is_some()),
            (Setting::Take, self.take.is_some()),
            (Setting::Cap, self.cap.is_some() && own == Setting::Moves),
            (Setting::Circle, self.circle.is_some() && own == Setting::Moves),
        ];
        match others.into_iter().find(|&(_, is_given)| is_given) {
            Some((other, _)) => Err(Error::input(message!(
                "give {} or {}, not both: the first says by itself what a move may do",
                own,
                other
            ))),
            None => Ok(Some(games)),
        }
    }

    /// These, with `game` saying whatever they leave unsaid.
    pub(crate) fn or_game(&self, game: &Game) -> Self {
        let mut games = self.clone();
        if self.heaps_per_move.is_none()
            && self.touch.is_none()
            && self.moves.is_none()
            && self.circle.is_none()
        {
            let patterns = game.patterns();
            games.circle = patterns.and_then(Patterns::as_circle).map(|(k, _)| Counts::fixed([k]));
            games.moves = patterns.filter(|_| games.circle.is_none()).cloned().map(Moves::from);
            games.own = game.ruleset_name().map(|_| game.clone());
            games.heaps_per_move = game.heaps_per_move().map(|k| Counts::fixed([k]));
            games.touch = game.touch().map(|counts| Touch {
                counts: Counts::fixed(counts.to_vec()),
                has_all: game.may_touch_all(),
            });
        }
        if self.cap.is_none() && self.take.is_none() && self.moves.is_none() {
            games.take = game.take().cloned();
            games.cap = game.cap().map(|cap| Caps(vec![Some(cap)]));
        }
        games.misere |= game.play() == Play::Misere;
        games
    }

    /// These, with `family` saying whatever they leave unsaid.
    pub(crate) fn or_family(&self, family: &Family) -> Self {
        let mut games = self.clone();
        if self.heaps_per_move.is_none() && self.touch.is_none() {
            games.heaps_per_move = Some(Counts::Relative(vec![[family.heaps_per_move(); 2]]));
        }
        if self.take.is_none() {
            games.cap.get_or_insert(Caps(vec![Some(family.cap())]));
        }
        games.misere |= family.play() == Play::Misere;
        games
    }

    /// The game of a file. Whatever these say of it must be true of `game` on `heaps` heaps.
    pub(crate) fn confirm(&self, game: &Game, heaps: usize) -> Result<Game> {
        let asked = self.or_game(game).one_on(heaps)?;
        require!(
            asked.plays_like(game, heaps),
            message!(
                "the file is for the game with {}, and the {}s ask for {}",
                game.to_string(),
                Hint::WordForSetting,
                asked.to_string()
            )
        );
        Ok(asked)
    }
}

fn only(games: Vec<Game>) -> Result<Game> {
    let Ok([game]) = <[Game; 1]>::try_from(games) else {
        return Err(Error::input(message!(
            "this {} takes one game: one number for {} and one for {}",
            Hint::WordForJob,
            Setting::HeapsPerMove,
            Setting::Cap
        )));
    };
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_game_comes_back_as_it_was() {
        let mut games = Vec::new();
        for cap in [None, Some(1), Some(u64::MAX)] {
            games.extend([Game::new(1, cap), Game::new(u64::MAX, cap)]);
            games.extend([vec![1, 2], vec![2, 5]].map(|counts| Game::touching(counts, cap)));
            games.extend(
                [vec![], vec![1], vec![3]].map(|counts| Game::touching_or_all(counts, cap)),
            );
        }
        for game in games.into_iter().map(Result::unwrap) {
            let taking = |ranges| game.clone().with_amounts(Amounts::new(ranges).unwrap()).ok();
            let with_amounts = [[1..=1, 2..=3], [1..=1, 3..=900]].map(taking);
            assert_eq!(with_amounts[0].is_some(), game.cap().is_none());
            let misere = game.clone().with_play(Play::Misere);
            for game in with_amounts.into_iter().flatten().chain([misere, game.clone()]) {
                assert_eq!(GameSettings::from(game.clone()).one_on(4).unwrap(), game);
            }
        }
    }
}
