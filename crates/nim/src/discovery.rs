//! Finds a game's values for every heap size, and proves them: by a diagram, or else by guessing.

use moore_conjecture::{Attempt, Reading};
use moore_diagram::{DiagramError, Problem};
use moore_formula::Formula;
use moore_proof::{DiagramTheorem, ProofError, Reason};
use moore_rules::{Board, Game, Limits, Measure, Period, Position, Region, Stop, check_heap_count};

use crate::{
    error::{Error, ErrorKind, Result, require},
    machine::lacks_only_a_higher_limit,
    proved::{Proved, prove_diagram},
    sum_discovery,
    theorems::{Budget, at_most, claim},
};

/// The steps that a diagram may take where guessing from boards can follow it.
const STEPS_BEFORE_GUESSING: u64 = 50_000_000;

/// The search for a theorem about one game.
///
/// ```
/// use moore_nim::{Discover, Game, Limits, Measure};
///
/// let mut discover = Discover::new(Game::new(2, Some(1))?, 3);
/// discover.measure = Measure::Grundy;
/// assert!(discover.run(Limits::default())?.theorem.is_ok());
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Discover {
    /// The game.
    pub game: Game,
    /// The number of heaps.
    pub heaps: usize,
    /// Outcomes, or Grundy values.
    pub measure: Measure,
    /// Bounds `x[j] <= c`, joined by `and`. The theorem is then about the positions that obey them.
    pub condition: Option<Formula>,
    /// What the search may spend.
    pub budget: Budget,
}

/// What [`Discover`] found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finding {
    /// The theorem, or why there is none.
    pub theorem: Result<Proved, Unfound>,
    /// How the values of one heap repeat, if those decide the game: its outcomes where only the
    /// outcomes of one heap are asked for, and else its Grundy values.
    pub period: Option<Period>,
    /// What came of the diagram, if one was tried.
    pub diagram_note: Option<String>,
    /// The boards from which rules were guessed, smallest first.
    pub attempts: Vec<Attempt>,
}

/// Why no theorem was found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unfound {
    /// The game has no cap.
    NoCap,
    /// The move from the first position to the second leaves the positions of the condition.
    LeavingMove([Position; 2]),
    /// The diagram did not repeat within its budget, and guessing does not apply.
    NoPeriod,
    /// Neither the diagram nor any board gave a rule.
    NoRule,
    /// The time ran out.
    Time,
    /// The memory ran out, and a higher limit would go further.
    Memory,
    /// It is past a limit of size, or needs more memory than the machine has.
    TooLarge,
}

impl Discover {
    /// The search for the losses of the whole game, within the default budget.
    pub fn new(game: Game, heaps: usize) -> Self {
        Self { game, heaps, measure: Measure::Outcome, condition: None, budget: Budget::DEFAULT }
    }

    /// Fails at once if the search is ill-formed. [`Discover::run`] begins with this.
    pub fn vet(&self) -> Result<()> {
        require!(
            self.measure != Measure::Remoteness,
            "`discover` finds outcomes or Grundy values, not remoteness; \
             `count` and `list` give the remoteness on a board, with --engine sweep"
        );
        check_heap_count(self.heaps)?;
        if let Some(condition) = &self.condition {
            condition.region(&self.game, self.heaps)?;
        }
        Ok(())
    }

    /// Searches. The theorem is a formula if a short one was found and proved, and else a diagram.
    /// To run out of time or memory is no error.
    pub fn run(&self, limits: Limits<'_>) -> Result<Finding> {
        self.vet()?;
        let limits = at_most(limits, self.budget.time);
        if self.game.is_sum(self.heaps) && self.game.reach().is_some() && self.condition.is_none() {
            return self.run_on_one_heap(limits);
        }
        self.run_on_gaps(limits)
    }

    fn run_on_one_heap(&self, limits: Limits<'_>) -> Result<Finding> {
        let diagram = match sum_discovery::diagram(&self.game, self.heaps, self.measure, limits) {
            Ok(diagram) => diagram,
            Err(error) => return Ok(Finding::of(Err(unfound_by(error)?))),
        };
        let period = diagram.claim().period();
        let left = limits.holding(diagram.bytes())?;
        let theorem = match sum_discovery::rule(&diagram, left) {
            Ok(Some(theorem)) => Proved::Rule(Box::new(theorem)),
            Ok(None) => Proved::Diagram(Box::new(diagram)),
            // The diagram stands if the formula is past a limit.
            Err(error) => unfound_by(error).map(|_| Proved::Diagram(Box::new(diagram)))?,
        };
        Ok(Finding { period, ..Finding::of(Ok(theorem)) })
    }

    /// The search for a theorem in terms of the gaps, even where the heaps are a sum.
    pub(crate) fn run_on_gaps(&self, limits: Limits<'_>) -> Result<Finding> {
        let limits = at_most(limits, self.budget.time);
        let mut finding = Finding::of(Err(Unfound::NoCap));
        if self.game.reach().is_none() {
            return Ok(finding);
        }
        let region = match self.region(limits)? {
            Ok(region) => region,
            Err(unfound) => return Ok(Finding { theorem: Err(unfound), ..finding }),
        };

        let mut may_guess = self.measure == Measure::Outcome
            && self.condition.is_none()
            && self.heaps <= Board::MAX_HEAPS;
        let mut left = limits;
        match self.diagram(region, may_guess, limits)? {
            Ok(diagram) => {
                left = limits.holding(diagram.bytes())?;
                let reading = moore_conjecture::read_rule(&diagram, self.condition.as_ref(), &left);
                // A guess would have to get through the same prover.
                may_guess &= !matches!(reading, Ok(Reading::Proved(_) | Reading::TooManyCells));
                finding.take_reading(diagram, reading.map_err(Error::from))?;
            }
            Err(unfound) => {
                finding.diagram_note = Some(note_on(&unfound).to_owned());
                finding.theorem = Err(unfound);
            }
        }
        if may_guess {
            self.guess(&mut finding, left)?;
        }
        Ok(finding)
    }

    fn region(&self, limits: Limits<'_>) -> Result<Result<Region, Unfound>> {
        let Some(condition) = &self.condition else { return Ok(Ok(Region::all())) };
        let bounds = condition.region(&self.game, self.heaps)?;
        if bounds.is_exact {
            return Ok(Ok(bounds.region));
        }
        // Before it asks about any rule, the prover asks whether a move leaves the region.
        let any_rule = Formula::parse("True")?;
        let game = self.game.clone();
        let probe = claim(game, self.heaps, Measure::Outcome, &any_rule, Some(condition), limits)?;
        match probe.prove(&limits) {
            Err(ProofError::Undecided(Reason::LeavesRegion { from, to, .. })) => {
                Ok(Err(Unfound::LeavingMove([from, to])))
            }
            Err(ProofError::Undecided(Reason::Stopped(stop))) => unfound_by(stop.into()).map(Err),
            Ok(_) | Err(ProofError::Undecided(_) | ProofError::Inconsistent(_)) => {
                Err(Error::input(
                    "this --where gives no region: `discover` needs bounds such as `x[0] <= 9`, \
                     joined by `and`. `prove --where` decides a rule on any positions that no move \
                     leaves, and `count` and `list` take any --where, with --engine sweep",
                ))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn diagram(
        &self,
        region: Region,
        may_guess: bool,
        limits: Limits<'_>,
    ) -> Result<Result<DiagramTheorem, Unfound>> {
        let mut problem = Problem::new(self.game.clone(), self.heaps);
        problem.measure = self.measure;
        problem.region = region;
        if may_guess {
            problem.budget = STEPS_BEFORE_GUESSING;
        }
        // The engine's lists may be copied as they grow, and the checker needs more than it anyway.
        let proof = match problem.solve(limits.shared_among(2)) {
            Ok(diagram) => prove_diagram(&diagram, limits),
            Err(DiagramError::NoPeriod) => return Ok(Err(Unfound::NoPeriod)),
            Err(error) => Err(error.into()),
        };
        proof.map(Ok).or_else(|error| unfound_by(error).map(Err))
    }

    /// Guesses from boards. A diagram that was proved stands, unless that gives a formula.
    fn guess(&self, finding: &mut Finding, limits: Limits<'_>) -> Result<()> {
        let guessed =
            moore_conjecture::discover(&self.game, self.heaps, self.budget.max_positions, &limits)?;
        finding.attempts = guessed.attempts;
        if let Some(theorem) = guessed.theorem {
            finding.theorem = Ok(Proved::Rule(Box::new(theorem)));
        } else if let Err(unfound) = &mut finding.theorem {
            *unfound = match guessed.stop {
                Some(Stop::Time) => Unfound::Time,
                Some(stop) if lacks_only_a_higher_limit(&stop) => Unfound::Memory,
                _ if guessed.cut_short => Unfound::TooLarge,
                _ => Unfound::NoRule,
            };
        }
        Ok(())
    }
}

impl Finding {
    fn of(theorem: Result<Proved, Unfound>) -> Self {
        Self { theorem, period: None, diagram_note: None, attempts: Vec::new() }
    }

    fn take_reading(&mut self, diagram: DiagramTheorem, reading: Result<Reading>) -> Result<()> {
        self.theorem = Ok(Proved::Diagram(Box::new(diagram)));
        let sequel = match reading {
            Ok(Reading::Proved(theorem)) => {
                self.theorem = Ok(Proved::Rule(theorem));
                "and so is the formula read from it".to_owned()
            }
            Ok(Reading::TooManyCells) => "but has too many cells to prove a formula on".to_owned(),
            Ok(Reading::Unproved(reason)) => format!("but not the formula read from it: {reason}"),
            Ok(_) => "but no short formula was found".to_owned(),
            Err(error) => {
                format!("but {} before a formula was", note_on(&unfound_by(error)?))
            }
        };
        self.diagram_note = Some(format!("it repeats and is proved, {sequel}"));
        Ok(())
    }
}

/// A limit that was reached, as a reason. Any other error stays one.
fn unfound_by(error: Error) -> Result<Unfound> {
    match error.kind() {
        ErrorKind::Time => Ok(Unfound::Time),
        ErrorKind::Limit if error.stop().is_some_and(|stop| lacks_only_a_higher_limit(&stop)) => {
            Ok(Unfound::Memory)
        }
        ErrorKind::Limit => Ok(Unfound::TooLarge),
        _ => Err(error),
    }
}

fn note_on(unfound: &Unfound) -> &'static str {
    match unfound {
        Unfound::Time => "the time ran out",
        Unfound::Memory => "the memory ran out",
        Unfound::TooLarge => "the work grew too large",
        _ => "no period found within the budget",
    }
}
