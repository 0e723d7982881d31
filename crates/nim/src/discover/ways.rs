//! The ways to search for a theorem about one game. To add one, write a [`Way`] and list it.

use moore_conjecture::Reading;
use moore_formula::Formula;
use moore_proof::{Games, HeapAutomaton, ProofError, Reason, Theorem};
use moore_rules::{Game, Limits, Measure, Region};

use super::{
    discovered::{Discovered, NoTheorem, Tried, unless_limited},
    one_heap, reading,
    turns::{problems, take_turns},
};
use crate::{
    error::{Error, Result, require},
    message,
    message::Setting,
    theorems::{Budget, Prove},
};

/// The steps that a diagram of a whole game's outcomes may take, for each position of the budget.
const STEPS_PER_POSITION: u64 = 5;

/// Adds what it finds to what the ways before it found. One that does not apply changes nothing.
type Way = fn(&GameSearch<'_>, &mut Discovered, Limits<'_>) -> Result<Then>;

/// Every way, in the order in which they are tried.
pub(super) const ALL: &[Way] = &[by_one_heap, in_turns, by_portrait, by_cones];

/// Those that give a formula in terms of the gaps, even where the heaps are a sum.
pub(super) const ON_GAPS: &[Way] = &[in_turns, by_cones];

/// Whether a later way could do better.
#[derive(PartialEq)]
pub(super) enum Then {
    GoOn,
    Stop,
}

/// What is asked of one game.
pub(super) struct GameSearch<'a> {
    pub game: &'a Game,
    pub heaps: usize,
    pub measure: Measure,
    pub condition: Option<&'a Formula>,
    pub budget: Budget,
}

impl GameSearch<'_> {
    pub(super) fn run(&self, ways: &[Way], limits: Limits<'_>) -> Result<Discovered> {
        let mut found = Discovered::nothing(NoTheorem::NoRule);
        for way in ways {
            let left = limits.holding(found.theorem.as_ref().map_or(0, Theorem::bytes))?;
            if way(self, &mut found, left)? == Then::Stop {
                break;
            }
        }
        Ok(found)
    }

    fn has_cap(&self) -> bool {
        self.game.reach().is_some()
    }

    /// Whether all the outcomes of a capped game are asked for. Only those have walls and cones.
    fn has_cones(&self) -> bool {
        self.has_cap() && self.measure == Measure::Outcome && self.condition.is_none()
    }

    fn region(&self, limits: Limits<'_>) -> Result<Result<Region, NoTheorem>> {
        let Some(condition) = self.condition else { return Ok(Ok(Region::all())) };
        let bounds = condition.region(self.game, self.heaps)?;
        if bounds.is_exact {
            return Ok(Ok(bounds.region));
        }
        require!(
            !self.game.is_labelled(),
            message!(
                "a region bounds ascending heaps, so on labelled ones `discover` takes no {}. \
                 `prove {}` decides a rule on any positions that no move leaves",
                Setting::Where,
                Setting::Where
            )
        );
        // Before it asks about any rule, the prover asks whether a move leaves the region.
        let games = Games::One { game: self.game.clone(), heaps: self.heaps };
        let mut probe = Prove::new(games, Formula::parse("True")?);
        probe.condition = Some(condition.clone());
        match probe.claim(limits)?.prove(&limits) {
            Err(ProofError::Undecided(Reason::LeavesRegion { from, to, .. })) => {
                Ok(Err(NoTheorem::LeavingMove([from, to])))
            }
            Err(ProofError::Undecided(Reason::Stopped(stop))) => {
                NoTheorem::of_limit(stop.into()).map(Err)
            }
            // Whether the probe's rule is right does not matter.
            Ok(_)
            | Err(
                ProofError::Undecided(_) | ProofError::Inconsistent(_) | ProofError::Wrong { .. },
            ) => Err(Error::input(message!(
                "this {} gives no region: `discover` needs bounds such as `x[0] <= 9`, \
                     joined by `and`. `prove {}` decides a rule on any positions that no move \
                     leaves, and `count` and `list` take any {}, with {}",
                Setting::Where,
                Setting::Where,
                Setting::Where,
                Setting::Engine.to("sweep")
            ))),
            Err(error) => Err(error.into()),
        }
    }
}

/// Where the heaps are separate games, the period of one heap's values.
fn by_one_heap(
    search: &GameSearch<'_>,
    found: &mut Discovered,
    limits: Limits<'_>,
) -> Result<Then> {
    let &GameSearch { game, heaps, measure, condition, .. } = search;
    if !game.is_sum(heaps) || !search.has_cap() || condition.is_some() {
        return Ok(Then::GoOn);
    }
    found.theorem = unless_limited(one_heap::diagram(game, heaps, measure, limits))?;
    let Ok(diagram) = &found.theorem else { return Ok(Then::Stop) };
    found.period = diagram.claim().as_diagram().and_then(|diagram| diagram.period());
    let left = limits.holding(diagram.bytes())?;
    // The diagram stands if the formula is past a limit.
    if let Ok(Some(rule)) = unless_limited(one_heap::rule(diagram, left))? {
        found.theorem = Ok(rule);
    }
    Ok(Then::Stop)
}

/// An automaton from boxes, a diagram of the gaps, and a formula read from that.
fn in_turns(search: &GameSearch<'_>, found: &mut Discovered, limits: Limits<'_>) -> Result<Then> {
    let region = match search.region(limits)? {
        Ok(region) => region,
        Err(reason) => {
            found.theorem = Err(reason);
            return Ok(Then::Stop);
        }
    };
    let (boxes, mut diagram) = problems(search.game, search.heaps, search.measure, &region);
    if let Some(diagram) = diagram.as_mut().filter(|_| search.has_cones()) {
        let positions = search.budget.max_positions.max(Budget::DEFAULT.max_positions);
        diagram.budget = positions.saturating_mul(STEPS_PER_POSITION);
    }
    let turns = take_turns(boxes, diagram.as_ref(), search.budget.time, limits)?;
    if let Some(ending) = turns.automaton {
        found.tried.push(match ending.clone() {
            Ok(theorem) => {
                let automaton = found.automaton.insert(theorem).claim().as_automaton();
                Tried::Automaton(automaton.map_or(0, HeapAutomaton::states_between_columns))
            }
            Err(reason) => Tried::NoAutomaton { reason, growth: turns.growth },
        });
        found.theorem = ending;
    }
    let diagram = match turns.diagram {
        Some(Ok(diagram)) => diagram,
        Some(Err(reason)) if found.theorem.is_err() => {
            found.tried.push(Tried::NoDiagram(reason.clone()));
            found.theorem = Err(reason);
            return Ok(Then::GoOn);
        }
        _ => return Ok(Then::GoOn),
    };
    found.theorem = Ok(diagram.clone());
    let left = limits.holding(diagram.bytes())?;
    let reading = moore_conjecture::read_rule(&diagram, search.condition, &left);
    let reading = unless_limited(reading.map_err(Error::from))?;
    if let Ok(Reading::Proved(rule)) = &reading {
        found.theorem = Ok(rule.clone());
    }
    found.tried.push(Tried::Diagram(reading));
    Ok(Then::GoOn)
}

fn by_portrait(
    search: &GameSearch<'_>,
    found: &mut Discovered,
    limits: Limits<'_>,
) -> Result<Then> {
    if !search.has_cones() {
        return Ok(Then::Stop);
    }
    reading::add_portrait(found, limits)?;
    // The exact rule has all the cosets of the portrait, and more.
    Ok(if found.portrait.is_some() { Then::GoOn } else { Then::Stop })
}

fn by_cones(_: &GameSearch<'_>, found: &mut Discovered, limits: Limits<'_>) -> Result<Then> {
    reading::add_rule(found, limits)?;
    Ok(Then::Stop)
}
