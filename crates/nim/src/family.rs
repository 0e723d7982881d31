//! Proves a rule for every number of heaps.

use moore_conjecture::FamilyJudgement;
use moore_formula::Formula;
use moore_proof::{FamilyClaim, FamilyTheorem};
use moore_rules::{Family, Limits};

use crate::{error::Result, proved::Proved};

/// A claim for every number of heaps, and what became of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FamilyJudged {
    /// The claim.
    pub claim: FamilyClaim,
    /// The verdict, with its evidence.
    pub judgement: FamilyJudgement,
}

impl FamilyJudged {
    /// The theorem, if the claim was proved.
    pub fn theorem(&self) -> Option<&FamilyTheorem> {
        match &self.judgement {
            FamilyJudgement::Proved(theorem) => Some(theorem),
            _ => None,
        }
    }

    /// The same theorem, as one of any kind.
    pub fn proved(&self) -> Option<Proved> {
        self.theorem().map(|theorem| Proved::Family(theorem.clone().into()))
    }

    /// Whether the claim is true, or `None` if it is undecided.
    pub fn holds(&self) -> Option<bool> {
        let is_decided = !matches!(self.judgement, FamilyJudgement::Undecided(_));
        is_decided.then(|| self.theorem().is_some())
    }
}

/// The claim that `rule` is true exactly at the losses of every game of `family`.
pub fn family_claim(family: Family, rule: &Formula, limits: Limits<'_>) -> Result<FamilyClaim> {
    Ok(FamilyClaim::new(family, rule, &limits)?)
}

/// Proves or refutes a claim for every number of heaps and every heap size. When the time or the
/// memory runs out the claim is undecided, which is no error.
///
/// ```
/// use moore_nim::{Family, Formula, HeapsTouched, Limits};
///
/// let family = Family::new(4, HeapsTouched::AllBut(2), 1)?;
/// let rule = Formula::parse("g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])")?;
/// let claim = moore_nim::family_claim(family, &rule, Limits::default())?;
/// assert!(moore_nim::prove_family(claim, Limits::default())?.theorem().is_some());
/// # Ok::<(), moore_nim::Error>(())
/// ```
pub fn prove_family(claim: FamilyClaim, limits: Limits<'_>) -> Result<FamilyJudged> {
    let judgement = moore_conjecture::judge_family(&claim, &limits)?;
    Ok(FamilyJudged { claim, judgement })
}
