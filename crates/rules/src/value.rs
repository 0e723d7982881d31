use std::fmt;

/// What happens to the player who has no move left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Play {
    /// That player loses.
    #[default]
    Normal,
    /// That player wins.
    Misere,
}

/// The result for the player to move, when both play their best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Every option is a win: a P-position.
    Loss,
    /// Some option is a loss: an N-position.
    Win,
}

/// Which number is attached to a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Measure {
    /// 0 for a loss and 1 for a win.
    #[default]
    Outcome,
    /// The least number missing among the options' values; with no move left 0, or 1 in misère play.
    Grundy,
    /// The number of moves left when the winner hurries and the loser delays.
    Remoteness,
}

impl Measure {
    /// The outcome that a value of this measure implies.
    #[inline]
    pub fn outcome(self, value: u64, play: Play) -> Outcome {
        let is_loss = match self {
            Self::Outcome | Self::Grundy => value == 0,
            // The parity says who will face the last position.
            Self::Remoteness => value.is_multiple_of(2) == (play == Play::Normal),
        };
        if is_loss { Outcome::Loss } else { Outcome::Win }
    }

    /// The value of a position with no move left.
    pub fn terminal_value(self, play: Play) -> u64 {
        u64::from(play == Play::Misere && self != Self::Remoteness)
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Normal => "normal",
            Self::Misere => "misère",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Win => "win",
        })
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Outcome => "outcome",
            Self::Grundy => "Grundy value",
            Self::Remoteness => "remoteness",
        })
    }
}
