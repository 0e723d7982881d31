//! The file that says only that a game has an automaton. Boxes find it again whenever it is read.

use std::{collections::BTreeMap, path::Path};

use moore_conjecture::{Portrait, Sketch, Wall};
use moore_proof::{HeapAutomaton, Theorem};
use moore_rules::{GameSpec, Limits, Region};
use serde::{Deserialize, Serialize};

use super::{
    finder::Finder,
    shape::Shape,
    subject::{Subject, Value, read_record},
};
use crate::error::{Doing, Error, Result, require};

const FORMAT: &str = "moore-nim stated theorem";
const VERSION: u64 = 1;
const KEYS: &[&str] = &["n", "k", "touch", "circle", "m", "take", "misere", "value"];

/// The certificate of an automaton with more states, those inside a column too, would pass 20 kB.
const MOST_STATES_SAVED: usize = 1_200;

#[derive(Serialize, Deserialize)]
pub(super) struct Stated {
    format: String,
    version: u64,
    n: usize,
    #[serde(flatten)]
    game: GameSpec,
    value: Value,
    /// The states between columns of the smallest automaton.
    states: usize,
    /// The portrait, if one was found. It is proved again, and not sought again.
    portrait: Option<SavedPortrait>,
    made_by: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPortrait {
    walls: BTreeMap<char, Vec<i64>>,
    /// Each region, and its rule.
    cones: Vec<(String, String)>,
}

impl SavedPortrait {
    fn of(portrait: &Portrait) -> Self {
        let Sketch { walls, cones } = portrait.into();
        Self {
            walls: walls.into_iter().map(|wall| (wall.name, wall.coefficients)).collect(),
            cones,
        }
    }

    fn prove(self, theorem: &Theorem, limits: Limits<'_>) -> Result<Portrait> {
        let walls = self.walls.into_iter().map(|(name, form)| Wall::new(name, form)).collect();
        moore_conjecture::prove_portrait(&Sketch { walls, cones: self.cones }, theorem, &limits)?
            .ok_or_else(|| Error::input("its portrait is not true of the game"))
    }
}

impl Stated {
    /// The record that takes the place of the certificate, if the theorem is a large automaton.
    pub(super) fn in_place_of(theorem: &Theorem, shape: &Shape, made_by: &str) -> Option<Self> {
        let automaton = theorem.claim().as_automaton()?;
        (automaton.states().len() > MOST_STATES_SAVED).then(|| Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            n: automaton.heaps(),
            game: automaton.game().into(),
            value: Value::of(automaton.measure()),
            states: automaton.states_between_columns(),
            portrait: shape.portrait.as_ref().map(SavedPortrait::of),
            made_by: made_by.to_owned(),
        })
    }

    /// Finds and proves the automaton that the file at `path`, whose stem is `stem`, says there is.
    pub(super) fn prove(
        path: &Path,
        stem: &str,
        finder: Finder<'_>,
        limits: Limits<'_>,
    ) -> Result<(Theorem, Shape)> {
        let stated: Self = read_record(path, FORMAT, |it| (it == VERSION).then_some(KEYS))?;
        let unusable = || format!("cannot use {}", path.display());
        let game = stated.game.game().doing(unusable)?;
        let subject = Subject { game, heaps: stated.n, measure: stated.value.measure() };
        subject.require_name(path, stem)?;
        let theorem = finder.theorem(&subject, Region::all(), limits).doing(unusable)?;
        let found = theorem.claim().as_automaton().map_or(0, HeapAutomaton::states_between_columns);
        require!(
            found == stated.states,
            "{} says that the automaton has {} states, but it has {found}",
            path.display(),
            stated.states
        );
        let portrait = stated.portrait.map(|saved| saved.prove(&theorem, limits));
        let shape = Shape::with(portrait.transpose().doing(unusable)?, &theorem, limits)?;
        Ok((theorem, shape))
    }
}
