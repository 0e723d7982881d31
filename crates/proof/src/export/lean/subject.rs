//! What a theorem says, whatever its proof.

use moore_formula::{
    Formula,
    typed::{Games, Relation},
};
use moore_rules::{Family, Game, Heap, HeapsTouched, Play, Region};

use super::{
    error::{LeanError, Result},
    rule::{self, Condition, Statement, Term, Vocabulary},
};

/// A larger amount needs more states, or more steps, than are allowed.
const MAX_CAP: usize = 100;

/// The numbers of heaps that a move may lower.
pub(super) enum Touch {
    AtMost(u64),
    OneOf(Vec<u64>),
    /// At most `n` less this many, for every `n`.
    AllBut(usize),
}

/// The numbers of counters that a move may take from a heap.
#[derive(PartialEq, Eq)]
pub(super) enum Take {
    AtMost(usize),
    /// They ascend.
    OneOf(Vec<usize>),
    Any,
}

impl Take {
    /// The largest amount, if there is one.
    pub(super) fn reach(&self) -> Option<usize> {
        match self {
            Self::AtMost(cap) => Some(*cap),
            Self::OneOf(amounts) => amounts.last().copied(),
            Self::Any => None,
        }
    }

    pub(super) fn allows(&self, amount: usize) -> bool {
        match self {
            Self::AtMost(cap) => (1..=*cap).contains(&amount),
            Self::OneOf(amounts) => amounts.contains(&amount),
            Self::Any => amount > 0,
        }
    }
}

pub(super) struct Subject {
    /// The game, in the program's words.
    pub title: String,
    pub touch: Touch,
    pub touches_all: bool,
    pub take: Take,
    pub is_misere: bool,
    pub statement: Statement,
    /// The formula of the region, if there is one.
    pub region_text: Option<String>,
}

impl Subject {
    /// With no region and no rule as yet.
    pub(super) fn of_game(game: &Game, heaps: usize) -> Result<Self> {
        let reach = game.reach().map(small_cap).transpose()?;
        let take = match (reach, game.take()) {
            (None, _) => Take::Any,
            (Some(cap), None) => Take::AtMost(cap),
            (_, Some(amounts)) => {
                Take::OneOf(amounts.iter().map(small_cap).collect::<Result<_>>()?)
            }
        };
        let touch_set = || Touch::OneOf(game.touch().unwrap_or_default().to_vec());
        Ok(Self {
            title: format!("n = {heaps}, {game}"),
            touch: game.heaps_per_move().map_or_else(touch_set, Touch::AtMost),
            touches_all: game.may_touch_all(),
            take,
            is_misere: game.play() == Play::Misere,
            statement: blank_statement(heaps, false),
            region_text: None,
        })
    }

    /// With no rule as yet. A move leaves `spare` heaps alone.
    pub(super) fn of_family(family: &Family, spare: usize) -> Result<Self> {
        Ok(Self {
            title: family.to_string(),
            touch: Touch::AllBut(spare),
            touches_all: false,
            take: Take::AtMost(small_cap(family.cap())?),
            is_misere: family.play() == Play::Misere,
            statement: blank_statement(family.least_heaps(), true),
            region_text: None,
        })
    }

    /// Narrows it to where a formula is true, if there is one.
    pub(super) fn within(mut self, region: Option<&Formula>, words: Vocabulary) -> Result<Self> {
        if let Some(region) = region {
            self.statement.region = rule::translate(region, self.games(), words)?;
            self.region_text = Some(region.one_line());
        }
        Ok(self)
    }

    /// Narrows it to heaps with these bounds, which are those of `region`.
    pub(super) fn bounded(
        mut self,
        region: &Region,
        bounds: impl IntoIterator<Item = (usize, Heap)>,
    ) -> Self {
        let bound = |(index, max): (usize, Heap)| {
            let sides = [Term::Heap(index), Term::Number(max.into())];
            Condition::Compare(Relation::AtMost, Box::new(sides))
        };
        self.statement.region = Condition::and(bounds.into_iter().map(bound));
        self.region_text = (!region.is_all()).then(|| region.to_string());
        self
    }

    pub(super) fn games(&self) -> Games {
        let heaps_per_move = match self.touch {
            Touch::AtMost(most) => Some(HeapsTouched::Fixed(most)),
            Touch::OneOf(_) => None,
            Touch::AllBut(spare) => Some(HeapsTouched::AllBut(spare as u64)),
        };
        let cap = if let Take::AtMost(cap) = self.take { Some(cap as Heap) } else { None };
        let Statement { heap_count, or_more, .. } = self.statement;
        Games { heaps: heap_count, or_more, heaps_per_move, cap }
    }
}

fn blank_statement(heap_count: usize, or_more: bool) -> Statement {
    let region = Condition::Constant(true);
    Statement { heap_count, or_more, region, rule: Condition::Constant(false) }
}

fn small_cap(cap: Heap) -> Result<usize> {
    let small = usize::try_from(cap).ok().filter(|&cap| cap <= MAX_CAP);
    small.ok_or(LeanError::TooLarge { what: "as its cap", most: MAX_CAP })
}
