//! A game against the program.

mod referee;

use std::fmt;

use moore_rules::{Game, Heap, Limits, Outcome, Ruleset};
pub use referee::Foul;

use crate::{
    error::{Error, Result},
    solver::Player,
};

/// A game between a user and the program, which plays perfectly. The heaps keep their order.
///
/// ```
/// use moore_nim::{Game, Limits, play::Match};
///
/// let mut game = Match::new(Game::new(1, None)?, vec![2, 2], Limits::default())?;
/// assert!(game.play("take 1 from 2, 1 from 2").is_err());
/// game.play("take 1 from 2").unwrap();
/// game.reply(Limits::default())?;
/// assert_eq!(game.heaps(), [1, 1]);
/// # Ok::<(), moore_nim::Error>(())
/// ```
pub struct Match {
    game: Game,
    player: Player,
    heaps: Vec<Heap>,
    /// The heaps before each of the user's moves.
    earlier: Vec<Vec<Heap>>,
}

/// A move on heaps that keep their order. It reads as `take 2 from 7, 1 from 4`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The heaps before it.
    pub before: Vec<Heap>,
    /// The heaps after it.
    pub after: Vec<Heap>,
    is_labelled: bool,
}

impl Match {
    /// Fails if the program could not play these heaps perfectly.
    pub fn new(game: Game, heaps: Vec<Heap>, limits: Limits<'_>) -> Result<Self> {
        let start = game.position(&heaps[..])?;
        let player = Player::new(&game, &start, limits)?;
        Ok(Self { game, player, heaps, earlier: Vec::new() })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The heaps as they stand.
    pub fn heaps(&self) -> &[Heap] {
        &self.heaps
    }

    /// Whether there is no move.
    pub fn is_over(&self) -> bool {
        self.game.is_terminal(&self.heaps)
    }

    /// Makes the user's move, typed as the heaps that it leaves or as `take 2 from 7, 1 from 4`.
    pub fn play(&mut self, typed: &str) -> Result<Turn, Foul> {
        let after = referee::judge(&self.game, &self.heaps, typed)?;
        let before = std::mem::replace(&mut self.heaps, after.clone());
        self.earlier.push(before.clone());
        Ok(Turn { before, after, is_labelled: self.game.is_labelled() })
    }

    /// Who wins from here, and a best move unless the game is over.
    pub fn hint(&self, limits: Limits<'_>) -> Result<(Outcome, Option<Turn>)> {
        let history = self.earlier.len() * 2 * (size_of::<Vec<Heap>>() + size_of_val(self.heaps()));
        let limits = limits.holding(self.player.bytes + history as u64)?;
        let position = self.game.order().position(self.heaps());
        let (outcome, best) = self.player.choose(&position, limits)?;
        let turn = |option| {
            let after = referee::in_place(&self.game, &self.heaps, &option);
            let after = after.ok_or_else(|| Error::internal("a best move is not legal"))?;
            Ok::<_, Error>(Turn {
                before: self.heaps.clone(),
                after,
                is_labelled: self.game.is_labelled(),
            })
        };
        Ok((outcome, best.map(turn).transpose()?))
    }

    /// Makes the program's move, unless the game is over.
    pub fn reply(&mut self, limits: Limits<'_>) -> Result<Option<Turn>> {
        let (_, turn) = self.hint(limits)?;
        if let Some(turn) = &turn {
            self.heaps.clone_from(&turn.after);
        }
        Ok(turn)
    }

    /// Takes back the user's last move and any reply, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(heaps) = self.earlier.pop() else { return false };
        self.heaps = heaps;
        true
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Match({}; {:?})", self.game, self.heaps)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heaps = self.before.iter().zip(&self.after).enumerate();
        let take = |(index, (old, new)): (usize, (&Heap, &Heap))| {
            let name = if self.is_labelled { format!("x[{index}]") } else { old.to_string() };
            (new < old).then(|| format!("{} from {name}", old - new))
        };
        let takes: Vec<String> = heaps.filter_map(take).collect();
        write!(f, "take {}", takes.join(", "))
    }
}
