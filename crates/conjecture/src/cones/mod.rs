//! Reads walls, cones and an exact rule off the automaton of a capped game.
//!
//! Samples guide the search, and decide nothing: whatever it finds is compared with the automaton at
//! every size, and then goes to `moore-proof`. All choices are seeded, and work is counted in steps.
//!
//! | Word | Meaning | Files |
//! |---|---|---|
//! | graph | an automaton on whole columns; that of the losses leaves out the idle gaps | `graph`, `losses` |
//! | flat, wall | the space that a component of the automaton spells; one that lacks one dimension | `walls` |
//! | subject, atom | a linear form or its remainder; a test of one | `atom`, `vocabulary`, `spelling` |
//! | case | atoms joined by `and`; a rule is cases joined by `or` | `text`, `compare` |
//! | pool, seed | the samples; one that lies deep in its flat | `pool`, `bits`, `search` |
//! | coset | a shifted lattice on which all is lost | `cosets`, `lattice` |
//! | cone | bounds within which the losses are some cosets | `regions`, `sketch`, `portrait` |
//! | exact rule | cosets cut by bounds, which are all the losses | `widen`, `cover`, `shorten`, `exact` |

mod atom;
mod bits;
mod compare;
mod cosets;
mod cover;
mod exact;
mod graph;
mod halt;
mod lattice;
mod losses;
mod pool;
mod portrait;
mod regions;
mod search;
mod shorten;
mod sketch;
mod spelling;
mod text;
mod vocabulary;
mod walls;
mod widen;

use moore_formula::Formula;
use moore_proof::{Claim, Form, GameRule, HeapAutomaton, ProofError, Reason, Theorem};
use moore_rules::{Limits, Measure, Meter, Stop};

use self::{
    halt::Halt,
    losses::{Losses, MAX_HEAPS},
    search::{Search, Style},
    spelling::wall_name,
    walls::Walls,
};
pub use self::{
    portrait::{Cone, Portrait, Wall},
    sketch::Sketch,
};
use crate::{ConjectureError, Reading};

/// The steps that the search for walls or a portrait may take, and the search for a rule.
const PORTRAIT_STEPS: u64 = 250_000_000;
const RULE_STEPS: u64 = 400_000_000;

/// With more walls, a few comparisons of a rule with the automaton take all those steps.
const MOST_WALLS_OF_A_RULE: usize = 12;

/// With fewer than two walls, a rule in the gaps alone is kept if it is no longer than this.
const LONGEST_PLAIN_RULE: usize = 250;

/// A rule with more cells than this is proved sooner as an automaton than on profiles.
const MOST_CELLS: u64 = 10_000;

/// The walls of the game that `theorem` solves, the simplest first.
///
/// There are none unless the theorem is a rule or an automaton for all the outcomes of one capped
/// game, and those are periodic between a few planes.
pub fn walls(theorem: &Theorem, limits: &Limits<'_>) -> Result<Vec<Wall>, ConjectureError> {
    let Some(automaton) = automaton_of(theorem, limits)? else { return Ok(Vec::new()) };
    let meter = Meter::new(limits.holding(automaton.bytes())?).allowing(PORTRAIT_STEPS);
    let walls = unless_given_up(shape(&automaton, &meter))?;
    Ok(walls.map_or_else(Vec::new, |(_, walls)| named(&walls.forms[..walls.whole])))
}

/// The proved portrait of the game that `theorem` solves, if one is found. See [`walls`] for when.
pub fn portrait(
    theorem: &Theorem,
    limits: &Limits<'_>,
) -> Result<Option<Portrait>, ConjectureError> {
    let Some(automaton) = automaton_of(theorem, limits)? else { return Ok(None) };
    let limits = limits.holding(automaton.bytes())?;
    let meter = Meter::new(limits).allowing(PORTRAIT_STEPS);
    let found = shape(&automaton, &meter).and_then(|(losses, walls)| {
        let mut search = Search::new(&losses, &walls, Style::Named, &meter)?;
        let regions = search.regions()?;
        let forms = (named(&walls.forms), walls.whole);
        Ok((Sketch::of(forms, &regions, &mut search.pool.vocabulary), losses.idle_gaps()))
    });
    let Some((sketch, idle_gaps)) = unless_given_up(found)? else { return Ok(None) };
    sketch.proved(&automaton, idle_gaps, &limits)
}

/// The portrait that `sketch` describes, if it is true of the game that `theorem` solves. That is
/// far less work than to find it.
pub fn prove_portrait(
    sketch: &Sketch,
    theorem: &Theorem,
    limits: &Limits<'_>,
) -> Result<Option<Portrait>, ConjectureError> {
    let Some(automaton) = automaton_of(theorem, limits)? else { return Ok(None) };
    let limits = limits.holding(automaton.bytes())?;
    let idle_gaps = Losses::idle_gaps_of(&automaton, &Meter::new(limits))?;
    sketch.proved(&automaton, idle_gaps, &limits)
}

/// Looks for a short formula that is true exactly at the losses of the game that `theorem` solves, and
/// proves it in its own right. See [`walls`] for when there can be one.
pub fn exact_rule(theorem: &Theorem, limits: &Limits<'_>) -> Result<Reading, ConjectureError> {
    let Some(automaton) = automaton_of(theorem, limits)? else { return Ok(Reading::NotShort) };
    let meter = Meter::new(limits.holding(automaton.bytes())?).allowing(RULE_STEPS);
    let found = shape(&automaton, &meter).and_then(|(losses, walls)| {
        if walls.forms.len() > MOST_WALLS_OF_A_RULE {
            return Err(Halt::Shapeless);
        }
        let in_style = |style| Search::new(&losses, &walls, style, &meter)?.exact_rule();
        match (walls.forms.len() < 2).then(|| in_style(Style::Plain)).transpose()? {
            Some(plain) if plain.len() <= LONGEST_PLAIN_RULE => Ok(plain),
            Some(plain) => match in_style(Style::Named) {
                Ok(named) if named.len() < plain.len() => Ok(named),
                Err(halt @ Halt::Stopped(Stop::Cancelled)) => Err(halt),
                _ => Ok(plain),
            },
            None => in_style(Style::Named),
        }
    });
    let Some(rule) = unless_given_up(found)? else { return Ok(Reading::NotShort) };
    let (game, rule) = (automaton.game().clone(), Formula::parse(&rule)?);
    let claim =
        Claim::from(GameRule::new(game, automaton.heaps(), Measure::Outcome, &rule, limits)?);
    let proof = match claim.prove_on_cells(MOST_CELLS, limits) {
        Err(ProofError::Undecided(_)) => claim.prove_by_automaton(limits),
        proof => proof,
    };
    Reading::of_proof(proof)
}

fn automaton_of(
    theorem: &Theorem,
    limits: &Limits<'_>,
) -> Result<Option<HeapAutomaton>, ConjectureError> {
    let statement = theorem.statement();
    let is_readable = statement.measure == Measure::Outcome
        && statement.domain.condition().is_none()
        && statement
            .games
            .one()
            .is_some_and(|(game, heaps)| game.reach().is_some() && heaps <= MAX_HEAPS);
    match theorem.claim().form() {
        Form::Automaton(automaton) if is_readable => Ok(Some(automaton.clone())),
        Form::Rule(rule) if is_readable => match rule.automaton(limits) {
            Err(ProofError::Undecided(reason)) if !matches!(reason, Reason::Stopped(_)) => Ok(None),
            automaton => Ok(Some(automaton?)),
        },
        _ => Ok(None),
    }
}

fn shape(automaton: &HeapAutomaton, meter: &Meter<'_>) -> Result<(Losses, Walls), Halt> {
    let losses = Losses::of(automaton, meter)?;
    let walls = Walls::of(&losses, meter)?;
    Ok((losses, walls))
}

fn named(forms: &[Vec<i64>]) -> Vec<Wall> {
    let wall = |(index, form): (usize, &Vec<i64>)| Wall {
        name: wall_name(index),
        coefficients: form.clone(),
    };
    forms.iter().enumerate().map(wall).collect()
}

/// To give up is no error, but to reach one of the caller's limits is.
fn unless_given_up<T>(result: Result<T, Halt>) -> Result<Option<T>, Stop> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Halt::Shapeless | Halt::Stopped(Stop::Steps)) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}
