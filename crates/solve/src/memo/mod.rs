//! The definition of each value, memoised. Every other engine is tested against this one.

mod guard;
mod key;
mod known;

use std::{fmt, ops::ControlFlow};

use moore_rules::{Heap, Measure, Observer, Order, Outcome, Play, Position, Ruleset};

pub(crate) use self::known::BYTES_PER_WORD;
use self::{guard::Guard, key::Packing, known::Known};
use crate::{SolveError, index};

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
    solver: Solver<'a>,
}

/// All of a memo but its ruleset. It is not generic, so it is compiled once, and optimised.
struct Solver<'a> {
    play: Play,
    measure: Measure,
    root: Position,
    packing: Packing,
    known: Known,
    guard: Guard<'a>,
    /// The keys that wait for a value. It is explicit, since a game can last a million moves.
    stack: Vec<u64>,
    /// The position in hand, and the values of its options.
    heaps: Vec<Heap>,
    option_values: Vec<u64>,
}

impl<'a, R: Ruleset> Memo<'a, R> {
    /// A memo for `root` and the positions that are nowhere larger.
    pub fn new(
        ruleset: R,
        play: Play,
        measure: Measure,
        root: &Position,
    ) -> Result<Self, SolveError> {
        Ok(Self { solver: Solver::new(ruleset.order(), play, measure, root)?, ruleset })
    }

    /// Makes the memo fail rather than grow past this many bytes.
    #[must_use]
    pub fn with_memory_limit(mut self, memory_limit: u64) -> Self {
        self.solver.guard.memory_limit = memory_limit;
        self
    }

    /// Lets `observer` cancel the work. No progress is reported, since the total is not known.
    #[must_use]
    pub fn with_observer(mut self, observer: &'a dyn Observer) -> Self {
        self.solver.guard.observer = observer;
        self
    }

    /// Who wins `position`.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, SolveError> {
        Ok(self.solver.measure.outcome(self.value(position)?, self.solver.play))
    }

    /// The value of `position` in this memo's [`Measure`].
    pub fn value(&mut self, position: &Position) -> Result<u64, SolveError> {
        self.value_at(position.heaps())
    }

    /// [`Memo::value`] for heaps in the ruleset's order.
    pub(crate) fn value_at(&mut self, heaps: &[Heap]) -> Result<u64, SolveError> {
        self.solver.value(&self.ruleset, heaps)
    }
}

impl Solver<'_> {
    fn new(
        order: Order,
        play: Play,
        measure: Measure,
        root: &Position,
    ) -> Result<Self, SolveError> {
        // A value is at most 1 more than the largest among the options, which have fewer counters.
        let largest = if measure == Measure::Outcome { 1 } else { root.total() + 1 };
        Ok(Self {
            play,
            measure,
            root: root.clone(),
            packing: Packing::new(root, order)?,
            known: Known::new(largest.try_into().unwrap_or(u64::MAX)),
            guard: Guard::default(),
            stack: Vec::with_capacity(1),
            heaps: root.heaps().to_vec(),
            option_values: Vec::new(),
        })
    }

    fn value(&mut self, ruleset: &dyn Ruleset, heaps: &[Heap]) -> Result<u64, SolveError> {
        let mut key = (self.packing.pack(heaps, self.root.heaps()))
            .ok_or_else(|| SolveError::NotBelowRoot(ruleset.order().position(heaps)))?;
        self.stack.clear();
        self.heaps.copy_from_slice(heaps);
        loop {
            let height = self.stack.len();
            match self.value_in_hand(ruleset, key)? {
                Some(value) if height == 0 => return Ok(value),
                Some(_) => {}
                None => {
                    // It waits below its options, of which the smallest is the likeliest to be quick.
                    self.stack.push(key);
                    self.stack[height..].sort_unstable_by(|a, b| b.cmp(a));
                }
            }
            key = self.stack.pop().expect("it is not empty");
            self.packing.unpack(key, &mut self.heaps);
        }
    }

    /// The value of the position in hand, if the known ones decide it. If not, the options that are
    /// not known go on the stack.
    fn value_in_hand(
        &mut self,
        ruleset: &dyn Ruleset,
        key: u64,
    ) -> Result<Option<u64>, SolveError> {
        if let Some(value) = self.known.get(key) {
            return Ok(Some(value));
        }
        let Self { measure, packing, known, stack, heaps, option_values, guard, .. } = self;
        let (heaps, height) = (&heaps[..], stack.len());
        option_values.clear();
        // Listing ends early with a win, or with a failure.
        let mut early: Option<Result<bool, SolveError>> = None;
        let _ = ruleset.try_for_each_option(heaps, &mut |option| {
            let mut look_up = || {
                let option_key = match packing.pack(option, heaps) {
                    Some(option_key) if option_key != key => option_key,
                    _ => key_once_in_order(ruleset.order(), packing, option, heaps)?,
                };
                guard.before_option(known, [stack, option_values])?;
                match known.get(option_key) {
                    Some(0) if *measure == Measure::Outcome => return Ok(true),
                    Some(value) => option_values.push(value),
                    None => stack.push(option_key),
                }
                Ok(false)
            };
            match look_up() {
                Ok(false) => return ControlFlow::Continue(()),
                end => early = Some(end),
            }
            ControlFlow::Break(())
        });
        let value = if early.transpose()?.is_some() {
            // One move to a loss makes a win, whatever the other options are.
            stack.truncate(height);
            1
        } else if stack.len() == height {
            value_from_options(*measure, self.play, option_values)
        } else {
            return Ok(None);
        };
        guard.check_memory(known, [stack, option_values])?;
        known.insert(key, value);
        Ok(Some(value))
    }
}

/// The key of an option whose heaps come in another order, unless it is no smaller than `heaps`.
#[cold]
fn key_once_in_order(
    order: Order,
    packing: &Packing,
    option: &[Heap],
    heaps: &[Heap],
) -> Result<u64, SolveError> {
    let option = order.position(option);
    let key = packing.pack(option.heaps(), heaps).filter(|_| option.heaps() != heaps);
    key.ok_or_else(|| SolveError::BrokenRuleset { position: order.position(heaps), option })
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
        write!(f, "Memo(below {})", self.solver.root)
    }
}
