//! The atlas's families, short rules and walls, which the library carries. `cargo xtask census` takes them from
//! `seeds/atlas` and `seeds/families`, and it and the tests prove each rule again.

use std::sync::{LazyLock, OnceLock};

use moore_proof::{Certificate, Claim, FamilyRule, FamilyStrategy, GameRule};
use moore_rules::{Game, GameSpec, Limits};
use serde::Deserialize;

use crate::error::Result;

/// A certificate on each line.
const CERTIFICATES: &str = include_str!("../data/certificates.jsonl");

/// A family's certificate on each line.
pub(crate) const FAMILY_CERTIFICATES: &str = include_str!("../data/families.jsonl");

/// A game and the coefficients of its walls on each line.
const WALLS: &str = include_str!("../data/walls.jsonl");

const TESTED: &str = "the tests read all that is shipped";

struct Shipped {
    certificate: &'static str,
    heaps: usize,
    game: Game,
    /// Compiled when it is first wanted.
    claim: OnceLock<GameRule>,
}

static SHIPPED: LazyLock<Vec<Shipped>> =
    LazyLock::new(|| CERTIFICATES.lines().map(Shipped::new).collect());

impl Shipped {
    fn new(certificate: &'static str) -> Self {
        #[derive(Deserialize)]
        struct Subject {
            n: usize,
            #[serde(flatten)]
            game: GameSpec,
        }
        let subject: Subject = serde_json::from_str(certificate).expect(TESTED);
        Self {
            certificate,
            heaps: subject.n,
            game: subject.game.game().expect(TESTED),
            claim: OnceLock::new(),
        }
    }

    fn claim(&self) -> &GameRule {
        self.claim.get_or_init(|| read(self.certificate).as_rule().expect(TESTED).clone())
    }
}

fn read(certificate: &str) -> Claim {
    Certificate::from_json(certificate, &Limits::default()).expect(TESTED).claim().clone()
}

/// The proved rules of single games that the library carries.
pub fn shipped_rules() -> impl Iterator<Item = &'static GameRule> {
    SHIPPED.iter().map(Shipped::claim)
}

/// The proved rule for `game` on at least `heaps` heaps, if there is one.
pub(crate) fn rule(game: &Game, heaps: usize) -> Option<&'static GameRule> {
    let applies = |rule: &&Shipped| heaps <= rule.heaps && game.plays_like(&rule.game, heaps);
    SHIPPED.iter().find(applies).map(Shipped::claim)
}

/// The walls of a solved game of the atlas, if it has any.
pub(crate) fn walls(game: &Game, heaps: usize) -> Option<Vec<Vec<i64>>> {
    #[derive(Deserialize)]
    struct Walled {
        n: usize,
        #[serde(flatten)]
        game: GameSpec,
        walls: Vec<Vec<i64>>,
    }
    let mut all = WALLS.lines().map(|line| serde_json::from_str::<Walled>(line).expect(TESTED));
    let is_it =
        |it: &Walled| it.n == heaps && game.plays_like(&it.game.game().expect(TESTED), heaps);
    all.find(is_it).map(|it| it.walls)
}

/// A proved rule for every number of heaps.
pub(crate) struct ShippedFamily {
    pub claim: FamilyRule,
    /// Built when a move is first wanted.
    strategy: OnceLock<FamilyStrategy>,
}

impl ShippedFamily {
    fn new(certificate: &str) -> Self {
        let claim = read(certificate).as_family().expect(TESTED).clone();
        Self { claim, strategy: OnceLock::new() }
    }

    pub(crate) fn strategy(&self, limits: &Limits<'_>) -> Result<&FamilyStrategy> {
        if let Some(strategy) = self.strategy.get() {
            return Ok(strategy);
        }
        let strategy = self.claim.strategy(limits)?;
        Ok(self.strategy.get_or_init(|| strategy))
    }
}

pub(crate) fn families() -> &'static [ShippedFamily] {
    static FAMILIES: LazyLock<Vec<ShippedFamily>> =
        LazyLock::new(|| FAMILY_CERTIFICATES.lines().map(ShippedFamily::new).collect());
    &FAMILIES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_family_is_proved() {
        assert!(families().len() >= 4);
        for ShippedFamily { claim, .. } in families() {
            assert!(
                Claim::from(claim.clone()).prove(&Limits::default()).is_ok(),
                "{}",
                claim.family()
            );
        }
    }

    #[test]
    fn every_shipped_rule_is_proved() {
        assert!(SHIPPED.len() >= 21);
        for rule in &*SHIPPED {
            assert_eq!((rule.claim().game(), rule.claim().heaps()), (&rule.game, rule.heaps));
            assert!(rule.claim().region().is_none());
            let proof = read(rule.certificate).prove(&Limits::default());
            assert!(proof.is_ok(), "n = {}, {}", rule.heaps, rule.game);
        }
    }
}
