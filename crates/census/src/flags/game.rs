//! The flags that name games.

use clap::Args;
use moore_nim::{
    Amounts,
    settings::{self, Caps, Counts, GameSettings, HeapCounts, Moves, Touch},
};

use crate::wording::{parsed, worded};

#[derive(Args, Clone)]
#[command(next_help_heading = "The game")]
pub(crate) struct GameFlags {
    /// A move touches 1 to K heaps; K may be n, or such as n-2
    #[arg(short = 'k', long, value_name = "K", value_parser = parsed::<Counts>, allow_hyphen_values = true)]
    heaps_per_move: Option<Counts>,
    /// In place of -k: the numbers of heaps that a move may touch, such as 2,3 or n-1,n; `all` is
    /// every heap that is not empty
    #[arg(long, value_name = "COUNTS", value_parser = parsed::<Touch>, allow_hyphen_values = true)]
    touch: Option<Touch>,
    /// A move takes at most M counters from a heap; `none` for no cap [default: none]
    #[arg(short = 'm', long, value_name = "M", value_parser = parsed::<Caps>, allow_hyphen_values = true)]
    cap: Option<Caps>,
    /// In place of -m: the amounts that a move may take from a heap, such as 1,3,4 or 2,10..500
    #[arg(long, value_name = "AMOUNTS", value_parser = worded(settings::amounts), allow_hyphen_values = true)]
    take: Option<Amounts>,
    /// In place of -k and -m, for labelled heaps: patterns with an entry for each heap, such as
    /// '1..,0,0 0,1..2,0..1', or @FILE. A move takes an amount of its entry from every heap
    #[arg(long, value_name = "PATTERNS", value_parser = parsed::<Moves>, allow_hyphen_values = true)]
    moves: Option<Moves>,
    /// In place of -k: a move lowers any of K neighbouring heaps on a circle
    #[arg(long, value_name = "K", value_parser = parsed::<Counts>, allow_hyphen_values = true)]
    circle: Option<Counts>,
    /// The player with no move wins
    #[arg(long)]
    misere: bool,
}

impl GameFlags {
    pub(crate) fn games(&self) -> GameSettings {
        let mut games = GameSettings::default();
        games.heaps_per_move.clone_from(&self.heaps_per_move);
        games.touch.clone_from(&self.touch);
        games.cap.clone_from(&self.cap);
        games.take.clone_from(&self.take);
        games.moves.clone_from(&self.moves);
        games.circle.clone_from(&self.circle);
        games.misere = self.misere;
        games
    }
}

#[derive(Args, Clone)]
pub(crate) struct HeapsFlag {
    /// The number of heaps. A list or a range gives a row each, and 5.. one theorem for all from 5
    #[arg(
        short = 'n',
        long,
        value_name = "N", value_parser = parsed::<HeapCounts>,
        allow_hyphen_values = true,
        required_unless_present = "moves",
        help_heading = "The game"
    )]
    heaps: Option<HeapCounts>,
}

impl HeapsFlag {
    /// Patterns may stand for it.
    pub(crate) fn or_of(&self, game: &GameFlags) -> HeapCounts {
        self.heaps
            .clone()
            .unwrap_or_else(|| HeapCounts::Each(game.games().heaps().into_iter().collect()))
    }
}
