//! The families of games that an atlas opens with.

use moore_proof::{FamilyCertificate, FamilyClaim, FamilyTheorem};
use moore_rules::{Family, Limits, Play};

use super::{entry::Entry, lean, literature};
use crate::error::{Doing, Result};

/// A family that holds some game of an atlas, with its rule proved again.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FamilyEntry {
    /// Its rule.
    pub theorem: FamilyTheorem,
    /// Whether the project's record says that Lean accepted this very rule.
    pub is_checked_by_lean: bool,
}

impl FamilyEntry {
    /// The name of its certificate, without the suffix, as in `n5up-kn-2-m2`.
    pub fn stem(&self) -> String {
        stem(self.theorem.claim().family())
    }

    /// Whether the game of `entry` is one of its games.
    pub fn covers(&self, entry: &Entry) -> bool {
        covers(self.theorem.claim(), entry)
    }

    /// What a search of the literature found, in sentences, if one was made.
    pub fn literature(&self) -> Option<&'static str> {
        literature::of_family(self.theorem.claim().family())
    }
}

fn stem(family: &Family) -> String {
    let play = if family.play() == Play::Misere { "-misere" } else { "" };
    format!("n{}up-k{}-m{}{play}", family.least_heaps(), family.heaps_per_move(), family.cap())
}

fn covers(claim: &FamilyClaim, entry: &Entry) -> bool {
    claim.covers(&entry.game, entry.heaps)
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
        let certificate = FamilyCertificate::from_json(line, &limits)
            .doing(|| "cannot read a family's certificate".to_owned())?;
        let claim = certificate.claim();
        if !entries.iter().any(|entry| covers(claim, entry)) {
            continue;
        }
        let family = claim.family();
        let theorem = claim.prove(&limits).doing(|| format!("cannot prove the family {family}"))?;
        let is_checked_by_lean = lean::has_checked(lean_record, &stem(family), claim.rule())?;
        families.push(FamilyEntry { theorem, is_checked_by_lean });
    }
    Ok(families)
}
