//! The definition of each value, memoised. Every other engine is tested against this one.

use std::{fmt, ops::ControlFlow};

use moore_rules::{Heap, Measure, Observer, Outcome, Play, Position, Ruleset, Silent};

use crate::{
    DEFAULT_MEMORY_LIMIT, SolveError, index,
    key::{Packing, scatter},
};

/// `fxhash` is unmaintained (RUSTSEC-2025-0057; no vulnerability is known). Only this line names it.
type Map = fxhash::FxHashMap<u64, u64>;

/// The peak cost of a position: 17 bytes in a table that is 7/8 full, and in its doubled successor.
pub(crate) const BYTES_PER_POSITION: u64 = 60;

/// How many options are looked at between two questions to the observer.
const OPTIONS_PER_REPORT: u64 = 1 << 16;

/// Solves any [`Ruleset`] from the definition, remembering each position that it meets.
///
/// Its cost follows the positions that can be reached, times their options.
///
/// ```
/// use moore_rules::{Measure, Moore, Play, Position};
/// use moore_solve::Memo;
///
/// let position = Position::new([2, 3, 3])?;
/// let mut memo = Memo::new(Moore::new(2)?, Play::Normal, Measure::Grundy, &position)?;
/// assert_eq!(memo.value(&position)?, 8);
/// # Ok::<(), moore_solve::SolveError>(())
/// ```
pub struct Memo<'a, R> {
    ruleset: R,
    play: Play,
    measure: Measure,
    root: Position,
    packing: Packing,
    values: Map,
    memory_limit: u64,
    observer: &'a dyn Observer,
    options_seen: u64,
}

impl<'a, R: Ruleset> Memo<'a, R> {
    /// A memo for `root` and the positions that are nowhere larger.
    pub fn new(
        ruleset: R,
        play: Play,
        measure: Measure,
        root: &Position,
    ) -> Result<Self, SolveError> {
        Ok(Self {
            ruleset,
            play,
            measure,
            root: root.clone(),
            packing: Packing::new(root)?,
            values: Map::default(),
            memory_limit: DEFAULT_MEMORY_LIMIT,
            observer: &Silent,
            options_seen: 0,
        })
    }

    /// Makes the memo fail rather than grow past this many bytes.
    #[must_use]
    pub fn with_memory_limit(self, memory_limit: u64) -> Self {
        Self { memory_limit, ..self }
    }

    /// Lets `observer` cancel the work. No progress is reported, since the total is not known.
    #[must_use]
    pub fn with_observer(self, observer: &'a dyn Observer) -> Self {
        Self { observer, ..self }
    }

    /// Who wins `position`.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, SolveError> {
        Ok(self.measure.outcome(self.value(position)?, self.play))
    }

    /// The value of `position` in this memo's [`Measure`].
    pub fn value(&mut self, position: &Position) -> Result<u64, SolveError> {
        if !is_below(position.heaps(), self.root.heaps()) {
            return Err(SolveError::NotBelowRoot(position.clone()));
        }
        let wanted = self.packing.pack(position.heaps());
        // An explicit stack, since a game can last a million moves.
        let mut stack = vec![wanted];
        let mut scratch = Scratch::default();
        while let Some(&key) = stack.last() {
            if self.values.contains_key(&scatter(key)) {
                stack.pop();
                continue;
            }
            let height = stack.len();
            self.look_up_options(key, &mut scratch, &mut stack)?;
            if stack.len() == height {
                let value = value_from_options(self.measure, self.play, &scratch.option_values);
                self.values.insert(scatter(key), value);
            } else {
                // Smallest on top: its own options are the likeliest to be known.
                stack[height..].sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        Ok(self.values[&scatter(wanted)])
    }

    /// Puts the known options' values in `scratch`, and the other options on the stack.
    fn look_up_options(
        &mut self,
        key: u64,
        Scratch { heaps, sorted, option_values }: &mut Scratch,
        stack: &mut Vec<u64>,
    ) -> Result<(), SolveError> {
        self.packing.unpack(key, heaps);
        option_values.clear();
        let table_bytes = (self.values.len() as u64 + 1) * BYTES_PER_POSITION;
        let mut failure = None;
        let _ = self.ruleset.try_for_each_option(heaps, &mut |option| {
            option.clone_into(sorted);
            sorted.sort_unstable();
            self.options_seen += 1;
            // The two lists may each have doubled their capacity.
            let needed = table_bytes + 16 * (stack.len() + option_values.len()) as u64;
            if sorted == heaps || !is_below(sorted, heaps) {
                let position = Position::sorting(&heaps[..]);
                let option = Position::sorting(option);
                failure = Some(SolveError::BrokenRuleset { position, option });
            } else if needed > self.memory_limit {
                let limit = self.memory_limit;
                failure = Some(SolveError::Memory { needed, limit, largest_max: None });
            } else if self.options_seen.is_multiple_of(OPTIONS_PER_REPORT)
                && self.observer.cancelled()
            {
                failure = Some(SolveError::Cancelled);
            } else {
                let key = self.packing.pack(sorted);
                match self.values.get(&scatter(key)) {
                    Some(&value) => option_values.push(value),
                    None => stack.push(key),
                }
                return ControlFlow::Continue(());
            }
            ControlFlow::Break(())
        });
        failure.map_or(Ok(()), Err)
    }
}

#[derive(Default)]
struct Scratch {
    heaps: Vec<Heap>,
    sorted: Vec<Heap>,
    option_values: Vec<u64>,
}

fn is_below(heaps: &[Heap], ceiling: &[Heap]) -> bool {
    heaps.len() == ceiling.len() && heaps.iter().zip(ceiling).all(|(heap, limit)| heap <= limit)
}

fn value_from_options(measure: Measure, play: Play, options: &[u64]) -> u64 {
    let Some(&largest) = options.iter().max() else {
        return measure.terminal_value(play);
    };
    let mut losses = options.iter().filter(|&&value| measure.outcome(value, play) == Outcome::Loss);
    match measure {
        Measure::Grundy => {
            let mut present = vec![false; options.len()];
            for &value in options.iter().filter(|&&value| value < options.len() as u64) {
                present[index(value)] = true;
            }
            present.iter().take_while(|&&present| present).count() as u64
        }
        Measure::Remoteness => 1 + losses.min().unwrap_or(&largest),
        _ => u64::from(losses.next().is_some()),
    }
}

impl<R> fmt::Debug for Memo<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Memo({} positions known below {})", self.values.len(), self.root)
    }
}
