//! The families of games that an atlas opens with.

use moore_proof::{Certificate, FamilyRule, Theorem};
use moore_rules::{Family, Limits, Measure, Play};

use super::{entry::Entry, lean, literature};
use crate::error::{Doing, Error, Result};

/// A family that holds some game of an atlas, with its rule proved again.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FamilyEntry {
    /// Its rule.
    pub rule: FamilyRule,
    /// The theorem that its rule is right.
    pub theorem: Theorem,
    /// Whether the project's record says that Lean accepted this very rule.
    pub is_checked_by_lean: bool,
}

impl FamilyEntry {
    /// The name of its certificate, without the suffix, as in `n5up-kn-2-m2`.
    pub fn stem(&self) -> String {
        stem(self.rule.family())
    }

    /// Whether the game of `entry` is one of its games.
    pub fn covers(&self, entry: &Entry) -> bool {
        covers(&self.rule, entry)
    }

    /// What a search of the literature found, in sentences, if one was made.
    pub fn literature(&self) -> Option<&'static str> {
        literature::of_family(self.rule.family())
    }
}

fn stem(family: &Family) -> String {
    let play = if family.play() == Play::Misere { "-misere" } else { "" };
    format!("n{}up-k{}-m{}{play}", family.least_heaps(), family.heaps_per_move(), family.cap())
}

fn covers(rule: &FamilyRule, entry: &Entry) -> bool {
    entry.measure == Measure::Outcome && rule.covers(&entry.game, entry.heaps)
}

/// Proves each of `certificates` that bears on some entry.
pub(super) fn prove(
    certificates: &str,
    lean_record: &str,
    entries: &[Entry],
    limits: Limits<'_>,
) -> Result<Vec<FamilyEntry>> {
    let mut families = Vec::new();
    for line in certificates.lines() {
        let certificate = Certificate::from_json(line, &limits)
            .doing(|| "cannot read a family's certificate".to_owned())?;
        let claim = certificate.claim();
        let Some(rule) = claim.as_family().cloned() else {
            return Err(Error::input("a family's certificate is about one game"));
        };
        if !entries.iter().any(|entry| covers(&rule, entry)) {
            continue;
        }
        let family = rule.family();
        let theorem = claim.prove(&limits).doing(|| format!("cannot prove the family {family}"))?;
        let is_checked_by_lean = lean::has_checked(lean_record, &stem(family), Some(rule.rule()))?;
        families.push(FamilyEntry { rule, theorem, is_checked_by_lean });
    }
    Ok(families)
}
