//! Answers by a theorem: one that the library carries, or the user's certificate.

use std::sync::Arc;

use moore_proof::{Argument, Form, GameRule, ProofError, Reason, Theorem};
use moore_rules::{Board, Game, Limits, Measure, Position, Region};

use super::{boxes::BoxReading, diagram::Reading, family::FamilyOracle, sum::Sum};
use crate::{
    error::{Error, Result, require},
    message,
    message::Hint,
    on_boxes::BoxValues,
    shipped,
    solver::{
        approach::{Approach, Attempt, Bid, Effort, Solved},
        method::Method,
        oracle::{Oracle, out_of_reach},
        question::Question,
    },
};

/// Up to about this many positions a search is as quick as compiling a rule.
const QUICK_SEARCH: f64 = 1e6;

pub(super) struct ByShippedTheorem<'a>(pub Question<'a>);

impl ByShippedTheorem<'_> {
    pub(super) fn find(&self, position: &Position) -> Option<Arc<dyn Oracle>> {
        let Self(question) = self;
        let claim = shipped::rule(question.game, position.heaps().len());
        if let Some(claim) = claim.filter(|claim| question.is_answered_by(claim.measure())) {
            return Some(Arc::new(Rule { game: question.game.clone(), claim: claim.clone() }));
        }
        let family = FamilyOracle::shipped(question.game, position)?;
        question.is_answered_by(Measure::Outcome).then(|| Arc::new(family) as _)
    }
}

impl Approach for ByShippedTheorem<'_> {
    fn bid(&self, position: &Position, _: Limits<'_>) -> Result<Bid> {
        let is_search_quicker = self.0.positions_below(position) <= QUICK_SEARCH
            && position.heaps().len() <= Board::MAX_HEAPS;
        Ok(Bid::at_once_if(!is_search_quicker && self.find(position).is_some()))
    }

    fn attempt(&mut self, position: &Position, _: Effort, _: Limits<'_>) -> Result<Attempt> {
        let oracle = self.find(position).ok_or_else(|| Error::internal("a theorem was lost"))?;
        Ok(Attempt::Answered(Solved::By(oracle)))
    }
}

pub(in crate::solver) struct ByCertificate<'a> {
    question: Question<'a>,
    theorem: &'a Theorem,
    /// Those of its automaton, once they are needed.
    values: Option<BoxValues>,
}

impl<'a> ByCertificate<'a> {
    pub(in crate::solver) fn new(question: Question<'a>, theorem: &'a Theorem) -> Self {
        Self { question, theorem, values: None }
    }

    /// With no cap the options are too many to list, so winning moves are read off the rule's
    /// automaton. It has one unless its region is more than bounds.
    fn values_with_no_cap(
        &mut self,
        rule: &GameRule,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<Option<&mut BoxValues>> {
        if rule.game().reach().is_some() {
            return Ok(None);
        }
        // This refuses a position outside the region.
        rule.value_within(&position.padded_to(rule.heaps()), &limits)?;
        if self.values.is_none() {
            self.values = match rule.automaton(&limits) {
                Ok(automaton) => Some(BoxValues::of_proved(&automaton, true)?),
                Err(ProofError::Undecided(Reason::UnreadableRegion(_))) => None,
                Err(error) => return Err(error.into()),
            };
        }
        Ok(self.values.as_mut())
    }

    /// Fails unless a theorem about `game` on so many heaps is one about what is asked of `position`.
    fn require_cover(&self, game: &Game, most_heaps: usize, position: &Position) -> Result<()> {
        let Self { question, theorem, .. } = self;
        let given = theorem.claim().measure();
        let in_play = position.heaps().len();
        require!(
            question.game.plays_like(game, in_play),
            message!(
                "the certificate is for the game with {}, and the {}s ask for {} at {}",
                game.to_string(),
                Hint::WordForSetting,
                question.game.to_string(),
                position.to_string()
            )
        );
        require!(
            game.is_by_counts() || in_play == most_heaps,
            "the certificate is for {most_heaps} labelled heaps, and {position} has another number"
        );
        require!(
            in_play <= most_heaps && question.is_answered_by(given),
            "the certificate gives the {} of up to {most_heaps} {}, and not the {} of {position}",
            given,
            if most_heaps == 1 { "heap" } else { "heaps" },
            question.measure
        );
        Ok(())
    }
}

impl Approach for ByCertificate<'_> {
    fn bid(&self, _: &Position, _: Limits<'_>) -> Result<Bid> {
        Ok(Bid::at_once_if(true))
    }

    fn attempt(&mut self, position: &Position, _: Effort, limits: Limits<'_>) -> Result<Attempt> {
        let Question { game, measure, .. } = self.question;
        match self.theorem.claim().form() {
            Form::Family(rule) => {
                let oracle = match self.theorem.argument() {
                    Argument::Automata(proof) => FamilyOracle::certified(proof, game, position),
                    _ => None,
                };
                match oracle {
                    Some(oracle) if measure == Measure::Outcome => Attempt::by(oracle),
                    _ => Err(Error::input(format!(
                        "the certificate gives outcomes where {}, and not the {measure} of {position} where {game}",
                        rule.family()
                    ))),
                }
            }
            Form::Rule(rule) => {
                self.require_cover(rule.game(), rule.heaps(), position)?;
                match self.values_with_no_cap(rule, position, limits)? {
                    Some(values) => Attempt::by(BoxReading::new(game, values)),
                    None => Attempt::by(Rule { game: game.clone(), claim: rule.clone() }),
                }
            }
            Form::Diagram(diagram) => {
                self.require_cover(diagram.game(), diagram.heaps(), position)?;
                require_inside(diagram.region(), diagram.heaps(), position)?;
                if diagram.is_sum() {
                    return Attempt::by(Sum::certified(game, diagram));
                }
                Attempt::by(Reading::Certified(game.clone(), diagram.clone()))
            }
            Form::Automaton(automaton) => {
                self.require_cover(automaton.game(), automaton.heaps(), position)?;
                require_inside(automaton.region(), automaton.heaps(), position)?;
                let values = match &mut self.values {
                    Some(values) => values,
                    unread => unread.insert(BoxValues::of_proved(automaton, true)?),
                };
                Attempt::by(BoxReading::new(game, values))
            }
        }
    }

    fn bytes(&self) -> u64 {
        self.values.as_ref().map_or(0, |values| values.values().bytes())
    }
}

/// Fails unless `position`, with empty heaps to make so many, is in a certificate's region.
fn require_inside(region: &Region, heaps: usize, position: &Position) -> Result<()> {
    let padded = position.padded(heaps);
    require!(
        region.contains(padded.heaps()),
        "{padded} is outside the certificate's region, where {region}"
    );
    Ok(())
}

/// A proved rule, and the game as it was asked about.
struct Rule {
    game: Game,
    claim: GameRule,
}

impl Oracle for Rule {
    fn game(&self) -> &Game {
        &self.game
    }

    fn method(&self) -> Method {
        Method::Rule(self.claim.clone())
    }

    fn measure(&self) -> Measure {
        self.claim.measure()
    }

    fn covers(&self, position: &Position) -> bool {
        position.heaps().len() == self.claim.heaps()
    }

    fn value(&self, position: &Position, limits: &Limits<'_>) -> Result<u128> {
        let value = self.claim.value_within(&position.padded_to(self.claim.heaps()), limits)?;
        value.try_into().map_err(|_| out_of_reach(position))
    }
}
