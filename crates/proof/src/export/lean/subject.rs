//! What a theorem says, whatever its proof.

use std::fmt;

use moore_formula::{
    Formula,
    typed::{Games, Relation},
};
use moore_rules::{Family, Game, Heap, Patterns, Play, Region};

use super::{
    error::{LeanError, Result},
    rule::{self, Condition, Statement, Term, Vocabulary},
};

/// A larger amount needs more states, or more steps, than are allowed.
const MAX_AMOUNT: usize = 100;

/// The most patterns. Each has theorems for every heap.
const MAX_PATTERNS: usize = 500;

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

/// Moves that are given by how many heaps they lower, as a `Game` of `Spec.lean`.
pub(super) struct Counted {
    pub touch: Touch,
    pub touches_all: bool,
    pub take: Take,
}

impl Counted {
    fn of_game(game: &Game) -> Result<Self> {
        let reach = game.reach().map(small_amount).transpose()?;
        let take = match (reach, game.take()) {
            (None, _) => Take::Any,
            (Some(cap), None) => Take::AtMost(cap),
            (_, Some(amounts)) => {
                Take::OneOf(amounts.iter().map(small_amount).collect::<Result<_>>()?)
            }
        };
        let touch_set = || Touch::OneOf(game.touch().unwrap_or_default().to_vec());
        let touch = game.heaps_per_move().map_or_else(touch_set, Touch::AtMost);
        Ok(Self { touch, touches_all: game.may_touch_all(), take })
    }
}

/// The amounts that a pattern may take from one heap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry {
    pub least: usize,
    pub most: Option<usize>,
}

impl Entry {
    pub(super) fn has(self, amount: usize) -> bool {
        self.least <= amount && self.most.is_none_or(|most| amount <= most)
    }
}

/// As a term.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            Some(most) => write!(f, ".between {} {most}", self.least),
            None => write!(f, ".atLeast {}", self.least),
        }
    }
}

pub(super) enum Moves {
    Counted(Counted),
    /// Each has an entry for each labelled heap.
    Patterns(Vec<Vec<Entry>>),
}

impl Moves {
    fn of_patterns(patterns: &Patterns, heaps: usize) -> Result<Self> {
        let patterns = patterns.on(heaps);
        if patterns.len() > MAX_PATTERNS {
            return Err(LeanError::TooLarge { what: "patterns", most: MAX_PATTERNS });
        }
        let entry = |amounts: &moore_rules::Entry| {
            let most = Some(*amounts.end()).filter(|&most| most < Heap::MAX);
            Ok(Entry {
                least: small_amount(*amounts.start())?,
                most: most.map(small_amount).transpose()?,
            })
        };
        let entries = patterns.iter().map(|pattern| pattern.iter().map(entry).collect());
        entries.collect::<Result<_>>().map(Self::Patterns)
    }

    /// Whether an automaton of the game knows only heaps in ascending order.
    pub(super) fn need_order(&self) -> bool {
        matches!(self, Self::Counted(counted) if counted.take != Take::Any)
    }
}

pub(super) struct Subject {
    /// The game, in the program's words.
    pub title: String,
    pub moves: Moves,
    pub is_misere: bool,
    pub statement: Statement,
    /// The formula of the region, if there is one.
    pub region_text: Option<String>,
    /// What `n`, `k` and `m` mean in a formula.
    pub games: Games,
}

impl Subject {
    /// With no region and no rule as yet.
    pub(super) fn of_game(game: &Game, heaps: usize) -> Result<Self> {
        let moves = match game.patterns() {
            Some(patterns) => Moves::of_patterns(patterns, heaps)?,
            None if game.is_by_counts() => Moves::Counted(Counted::of_game(game)?),
            None => return Err(LeanError::Unreadable("a ruleset that only Rust defines")),
        };
        Ok(Self {
            title: format!("n = {heaps}, {game}"),
            moves,
            is_misere: game.play() == Play::Misere,
            statement: blank_statement(heaps, false),
            region_text: None,
            games: Games::one(game, heaps),
        })
    }

    /// With no rule as yet. A move leaves `spare` heaps alone.
    pub(super) fn of_family(family: &Family, spare: usize) -> Result<Self> {
        let take = Take::AtMost(small_amount(family.cap())?);
        Ok(Self {
            title: family.to_string(),
            moves: Moves::Counted(Counted {
                touch: Touch::AllBut(spare),
                touches_all: false,
                take,
            }),
            is_misere: family.play() == Play::Misere,
            statement: blank_statement(family.least_heaps(), true),
            region_text: None,
            games: Games::family(family),
        })
    }

    /// The lists that a formula of the game reads: as its parameters, and at the position `x`.
    pub(super) fn lists(&self) -> (&'static str, &'static str) {
        match self.moves {
            Moves::Counted(_) => ("x g", "(heaps x) (gaps x)"),
            Moves::Patterns(_) => ("x", "(heaps x)"),
        }
    }

    /// The definition with this name, at the position `x`.
    pub(super) fn at_x(&self, name: &str) -> String {
        format!("{name} {}", self.lists().1)
    }

    /// Narrows it to where a formula is true, if there is one.
    pub(super) fn within(mut self, region: Option<&Formula>, words: Vocabulary) -> Result<Self> {
        if let Some(region) = region {
            self.statement.region = rule::translate(region, self.games, words)?;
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
}

fn blank_statement(heap_count: usize, or_more: bool) -> Statement {
    let region = Condition::Constant(true);
    Statement { heap_count, or_more, region, rule: Condition::Constant(false) }
}

fn small_amount(amount: Heap) -> Result<usize> {
    let small = usize::try_from(amount).ok().filter(|&amount| amount <= MAX_AMOUNT);
    small.ok_or(LeanError::TooLarge { what: "counters from one heap", most: MAX_AMOUNT })
}
