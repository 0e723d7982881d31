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
            heaps: Vec::new(),
            option_values: Vec::new(),
        })
    }

    fn value(&mut self, ruleset: &dyn Ruleset, heaps: &[Heap]) -> Result<u64, SolveError> {
        let mut key = (self.packing.pack(heaps, self.root.heaps()))
            .ok_or_else(|| SolveError::NotBelowRoot(ruleset.order().position(heaps)))?;
        self.stack.clear();
        heaps.clone_into(&mut self.heaps);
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
        let (heaps, height) = (std::mem::take(&mut self.heaps), self.stack.len());
        self.option_values.clear();
        let mut listing = Listing { solver: self, ruleset, heaps: &heaps, key, ending: Ok(false) };
        let _ = ruleset.try_for_each_option(&heaps, &mut |option| listing.look_up(option));
        let ending = listing.ending;
        self.heaps = heaps;
        let value = if ending? {
            // One move to a loss makes a win, whatever the other options are.
            self.stack.truncate(height);
            1
        } else if self.stack.len() == height {
            value_from_options(self.measure, self.play, &self.option_values)
        } else {
            return Ok(None);
        };
        self.guard.check_memory(&self.known, [&self.stack, &self.option_values])?;
        self.known.insert(key, value);
        Ok(Some(value))
    }
}

/// Goes through the options of the position with these `heaps` and this `key`.
struct Listing<'l, 'a> {
    solver: &'l mut Solver<'a>,
    ruleset: &'l dyn Ruleset,
    heaps: &'l [Heap],
    key: u64,
    /// Whether it has ended early with a win, unless it has failed.
    ending: Result<bool, SolveError>,
}

impl Listing<'_, '_> {
    /// Notes the value of an option, or else puts the option on the stack.
    #[inline(always)]
    fn look_up(&mut self, option: &[Heap]) -> ControlFlow<()> {
        let key = match self.solver.packing.pack(option, self.heaps) {
            Some(key) if key != self.key => key,
            _ => self.key_once_in_order(option)?,
        };
        if self.solver.guard.is_due([&self.solver.stack, &self.solver.option_values]) {
            self.check_limits()?;
        }
        match self.solver.known.get(key) {
            Some(0) if self.solver.measure == Measure::Outcome => {
                self.ending.iter_mut().for_each(|is_win| *is_win = true);
                return ControlFlow::Break(());
            }
            Some(value) => self.solver.option_values.push(value),
            None => self.solver.stack.push(key),
        }
        ControlFlow::Continue(())
    }

    /// The key of an option whose heaps come in another order. It fails unless that is the smaller position.
    #[cold]
    fn key_once_in_order(&mut self, option: &[Heap]) -> ControlFlow<(), u64> {
        let (order, heaps) = (self.ruleset.order(), self.heaps);
        let option = order.position(option);
        let key = self.solver.packing.pack(option.heaps(), heaps).filter(|&key| key != self.key);
        let broken = || SolveError::BrokenRuleset { position: order.position(heaps), option };
        self.unless_failed(key.ok_or_else(broken))
    }

    #[cold]
    fn check_limits(&mut self) -> ControlFlow<()> {
        let Solver { guard, known, stack, option_values, .. } = self.solver;
        let checked = guard.check_all(known, [stack, option_values]);
        self.unless_failed(checked)
    }

    fn unless_failed<T>(&mut self, result: Result<T, SolveError>) -> ControlFlow<(), T> {
        result
            .map_err(|error| self.ending = Err(error))
            .map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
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
