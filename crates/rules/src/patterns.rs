//! The moves of a game on labelled heaps, as a list of patterns.

use std::{
    fmt,
    ops::{ControlFlow, RangeInclusive},
    str::FromStr,
    sync::Arc,
};

use crate::{
    Heap, RulesError,
    error::PatternFault,
    ruleset::Visit,
    size::{MAX_LABELLED_HEAPS, MAX_PATTERNS},
};

/// The amounts that a pattern may take from one heap. A range that ends at [`Heap::MAX`] is *open*.
pub type Entry = RangeInclusive<Heap>;

/// A list of patterns, each with an [`Entry`] for each heap. A move takes an amount of its entry from
/// every heap, and at least one counter in all.
///
/// ```
/// use moore_rules::{Game, Position, Ruleset};
///
/// let game = Game::by_patterns("1..,0 1,1".parse()?);
/// let options = game.options(&Position::labelled([2, 1]));
/// assert_eq!(options, [[0, 1], [1, 0], [1, 1]].map(Position::labelled));
/// # Ok::<(), moore_rules::RulesError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Patterns(Kind);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Kind {
    /// There is one at least, and all have one length.
    Listed(Arc<[Vec<Entry>]>),
    Circle {
        neighbours: usize,
        cap: Option<Heap>,
    },
}

impl Patterns {
    /// The most heaps of such a game.
    pub const MAX_HEAPS: usize = MAX_LABELLED_HEAPS;

    /// The most patterns.
    pub const MAX_PATTERNS: usize = MAX_PATTERNS;

    /// These patterns, which must have one length, and must each be able to take a counter.
    pub fn new(patterns: Vec<Vec<Entry>>) -> Result<Self, RulesError> {
        let heaps = patterns.first().ok_or(RulesError::NoPatterns)?.len();
        if patterns.len() > MAX_PATTERNS {
            return Err(RulesError::TooManyPatterns);
        }
        if heaps > MAX_LABELLED_HEAPS {
            return Err(RulesError::TooManyLabelledHeaps(heaps));
        }
        for pattern in &patterns {
            let fault = if pattern.iter().any(Entry::is_empty) {
                PatternFault::FallingRange
            } else if pattern.len() != heaps {
                PatternFault::Length { own: pattern.len(), first: heaps }
            } else if pattern.iter().all(|entry| *entry.end() == 0) {
                PatternFault::TakesNothing
            } else {
                continue;
            };
            return Err(RulesError::Pattern { text: word(pattern), fault });
        }
        Ok(Self(Kind::Listed(patterns.into())))
    }

    /// Those of circular Nim, on any number of heaps from `neighbours` on: a move lowers any of so many
    /// neighbouring heaps on a circle, each by at most `cap`.
    pub fn circle(neighbours: u64, cap: Option<Heap>) -> Result<Self, RulesError> {
        match (usize::try_from(neighbours).unwrap_or(usize::MAX), cap) {
            (0, _) => Err(RulesError::ZeroNeighbours),
            (_, Some(0)) => Err(RulesError::ZeroCap),
            (neighbours, cap) => Ok(Self(Kind::Circle { neighbours, cap })),
        }
    }

    /// For a circle, the number of neighbours and the cap.
    pub fn as_circle(&self) -> Option<(u64, Option<Heap>)> {
        match self.0 {
            Kind::Listed(_) => None,
            Kind::Circle { neighbours, cap } => Some((neighbours as u64, cap)),
        }
    }

    /// The number of heaps, unless it is a circle.
    pub fn heaps(&self) -> Option<usize> {
        match &self.0 {
            Kind::Listed(patterns) => Some(patterns[0].len()),
            Kind::Circle { .. } => None,
        }
    }

    /// Each pattern as it is typed, unless it is a circle.
    pub fn words(&self) -> Option<Vec<String>> {
        Some(self.on(self.heaps()?).iter().map(|pattern| word(pattern)).collect())
    }

    /// Fails unless they can be played on so many heaps.
    pub fn check_heap_count(&self, heaps: usize) -> Result<(), RulesError> {
        match (&self.0, self.heaps()) {
            (_, Some(entries)) if entries != heaps => {
                Err(RulesError::OtherLength { entries, heaps })
            }
            _ if heaps > MAX_LABELLED_HEAPS => Err(RulesError::TooManyLabelledHeaps(heaps)),
            (&Kind::Circle { neighbours, .. }, _) if neighbours > heaps => {
                Err(RulesError::CircleTooSmall { neighbours, heaps })
            }
            _ => Ok(()),
        }
    }

    /// The patterns on so many heaps. There are none if they cannot be played on those.
    pub fn on(&self, heaps: usize) -> Vec<Vec<Entry>> {
        let pattern = |pattern| (0..heaps).map(|heap| self.entry(pattern, heap, heaps)).collect();
        (0..self.count(heaps)).map(pattern).collect()
    }

    /// Whether no entry is open.
    pub fn is_finite(&self) -> bool {
        match &self.0 {
            Kind::Listed(patterns) => {
                patterns.iter().flatten().all(|entry| *entry.end() < Heap::MAX)
            }
            Kind::Circle { cap, .. } => cap.is_some_and(|cap| cap < Heap::MAX),
        }
    }

    fn count(&self, heaps: usize) -> usize {
        match &self.0 {
            Kind::Listed(patterns) if patterns[0].len() == heaps => patterns.len(),
            Kind::Circle { neighbours, .. } if *neighbours < heaps => heaps,
            Kind::Circle { neighbours, .. } => usize::from(*neighbours == heaps),
            Kind::Listed(_) => 0,
        }
    }

    #[inline]
    fn entry(&self, pattern: usize, heap: usize, heaps: usize) -> Entry {
        match &self.0 {
            Kind::Listed(patterns) => patterns[pattern][heap].clone(),
            Kind::Circle { neighbours, cap } => {
                let along = if heap < pattern { heap + heaps - pattern } else { heap - pattern };
                0..=if along < *neighbours { cap.unwrap_or(Heap::MAX) } else { 0 }
            }
        }
    }

    /// Whether a move may take exactly these amounts. It does not use the generator.
    pub(crate) fn allows(&self, amounts: &[Heap]) -> bool {
        let fits = |pattern: &Vec<Entry>| {
            pattern.iter().zip(amounts).all(|(entry, by)| entry.contains(by))
        };
        amounts.iter().any(|&amount| amount > 0) && self.on(amounts.len()).iter().any(fits)
    }

    /// The number of moves from these heaps, counting one for each pattern that allows it.
    pub(crate) fn moves_from(&self, heaps: &[Heap]) -> u64 {
        let moves = |pattern: &Vec<Entry>| {
            let amounts = pattern.iter().zip(heaps).map(|(entry, &heap)| {
                heap.min(*entry.end())
                    .checked_sub(*entry.start())
                    .map_or(0, |more| more.saturating_add(1))
            });
            let passes = pattern.iter().all(|entry| entry.contains(&0));
            amounts.fold(1, u64::saturating_mul) - u64::from(passes)
        };
        self.on(heaps.len()).iter().map(moves).fold(0, u64::saturating_add)
    }

    /// Visits an option once for each pattern that leads to it.
    pub(crate) fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        let mut option = heaps.to_vec();
        'patterns: for pattern in 0..self.count(heaps.len()) {
            let entry = |heap| self.entry(pattern, heap, heaps.len());
            for (heap, size) in option.iter_mut().enumerate() {
                let Some(left) = heaps[heap].checked_sub(*entry(heap).start()) else {
                    continue 'patterns;
                };
                *size = left;
            }
            // The amounts count up as the wheels of an odometer do.
            loop {
                if option != heaps {
                    visit(&option)?;
                }
                let may_fall =
                    |&at: &usize| option[at] > 0 && heaps[at] - option[at] < *entry(at).end();
                let Some(turning) = (0..heaps.len()).find(may_fall) else { break };
                option[turning] -= 1;
                (0..turning).for_each(|heap| option[heap] = heaps[heap] - entry(heap).start());
            }
        }
        ControlFlow::Continue(())
    }
}

fn word(pattern: &[Entry]) -> String {
    let entry = |entry: &Entry| match entry.clone().into_inner() {
        (least, Heap::MAX) => format!("{least}.."),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}..{most}"),
    };
    pattern.iter().map(entry).collect::<Vec<_>>().join(",")
}

/// Reads words such as `1..,0,0 0,1..2,0..1`. A comma may have spaces beside it, and `#` begins a comment.
impl FromStr for Patterns {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut patterns = Vec::new();
        for line in text.split(['\n', '\r']) {
            let code = line.split('#').next().unwrap_or_default();
            let code = code.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            for word in code.split_whitespace() {
                if patterns.len() == MAX_PATTERNS {
                    return Err(RulesError::TooManyPatterns);
                }
                let entries: Option<Vec<Entry>> = word.split(',').map(read_entry).collect();
                let fault = || RulesError::Pattern {
                    text: word.to_owned(),
                    fault: PatternFault::Unreadable,
                };
                patterns.push(entries.ok_or_else(fault)?);
            }
        }
        Self::new(patterns)
    }
}

fn read_entry(text: &str) -> Option<Entry> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    Some(least.parse().ok()?..=if most.is_empty() { Heap::MAX } else { most.parse().ok()? })
}

/// Reads as `moves 1..,0 1,1`, `circle 2, no cap` or `circle 2, m = 3`.
impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_circle() {
            Some((neighbours, Some(cap))) => write!(f, "circle {neighbours}, m = {cap}"),
            Some((neighbours, None)) => write!(f, "circle {neighbours}, no cap"),
            None => write!(f, "moves {}", self.words().unwrap_or_default().join(" ")),
        }
    }
}
