//! Finds a position in the profiles that fail, or excuses them.

use moore_rules::{Limits, Position, Stop};
use rayon::prelude::*;

use super::passes::BLOCK;
use crate::{
    Pattern, ProofError, Reason,
    profiles::cell::{Content, position_with_gaps},
};

/// What is known of the positions in some failing profiles.
pub(super) enum Witness {
    /// There is provably none.
    None,
    /// There may be one, but it cannot be named, for this reason.
    Unnamed(Reason),
    At(Position),
}

impl Witness {
    /// The smaller position, or else the first reason.
    pub(super) fn or_better(self, later: Self) -> Self {
        match (self, later) {
            (Self::At(first), Self::At(second)) => Self::At(first.min(second)),
            (Self::None, later) | (_, later @ Self::At(_)) => later,
            (first, _) => first,
        }
    }

    /// The position, or `None` if there is provably none.
    pub(super) fn into_position(self) -> Result<Option<Position>, ProofError> {
        match self {
            Self::None => Ok(None),
            Self::Unnamed(reason) => Err(reason.into()),
            Self::At(position) => Ok(Some(position)),
        }
    }
}

/// The smallest position of the first block of failing profiles that has one.
pub(super) fn first_witness(
    profiles: &Pattern,
    fails: &[bool],
    limits: &Limits<'_>,
) -> Result<Witness, Stop> {
    let share = limits.shared_among(rayon::current_num_threads());
    let mut found = Witness::None;
    for (block, fails) in fails.chunks(BLOCK).enumerate().filter(|(_, fails)| fails.contains(&true))
    {
        let failing = (0..fails.len()).into_par_iter().filter(|&at| fails[at]);
        let witnesses = failing.map(|at| witness(profiles, block * BLOCK + at, &share));
        found = found.or_better(witnesses.try_reduce(|| Witness::None, |a, b| Ok(a.or_better(b)))?);
        if matches!(found, Witness::At(_)) {
            break;
        }
    }
    Ok(found)
}

fn witness(profiles: &Pattern, profile: usize, limits: &Limits<'_>) -> Result<Witness, Stop> {
    limits.check()?;
    Ok(match profiles.cell(&profiles.coordinates(profile)).content(limits)? {
        Content::Empty => Witness::None,
        Content::Unknown => Witness::Unnamed(Reason::DoubtfulProfile),
        Content::Holds(gaps) => {
            position_with_gaps(&gaps).map_or(Witness::Unnamed(Reason::FailsPast64Bits), Witness::At)
        }
    })
}
