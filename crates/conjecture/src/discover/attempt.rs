//! Tries each model that fits one board, until one is proved.

use moore_formula::Formula;
use moore_proof::{Claim, GameRule, ProofError, Reason, Theorem};
use moore_rules::{Game, Heap, Limits, Measure, Stop};

use super::{
    axis::Axis,
    cases,
    draft::Draft,
    model::{Fit, Model},
    planes::PlaneSearch,
    shorten::shortened,
    solved::SolvedBoard,
};
use crate::ConjectureError;

/// Up to this threshold, a gap that looks periodic is taken to be so.
const TRUSTED_THRESHOLD: i64 = 4;

/// What parsing takes for each character of a rule, at most.
pub(super) const BYTES_PER_CHARACTER: u64 = 128;

/// What came of one board.
#[derive(Default)]
pub(super) struct Trial {
    pub notes: Vec<String>,
    pub theorem: Option<Theorem>,
    /// The largest heap of the position at which the last rule contradicted itself, or 0.
    pub must_hold: Heap,
    /// The limit that left something untried.
    pub stop: Option<Stop>,
}

type Step = Result<(), ConjectureError>;

pub(super) fn attempt(
    game: &Game,
    solved: &SolvedBoard,
    limits: &Limits<'_>,
) -> Result<Trial, ConjectureError> {
    let mut trial = Trial::default();
    let tried = trial.try_guesses(game, solved, limits);
    if tried.as_ref().is_err_and(|error| error.stop() == Some(Stop::Time)) {
        trial.note_stop(Stop::Time);
    } else {
        trial.despite_memory(tried)?;
    }
    Ok(trial)
}

impl Trial {
    fn try_guesses(&mut self, game: &Game, solved: &SolvedBoard, limits: &Limits<'_>) -> Step {
        let periodic = solved.periodic_gaps(limits)?;
        // A high threshold may be only where a slanted plane leaves the board, so try without it too.
        let low_thresholds_only: Vec<_> = periodic
            .iter()
            .map(|axis| axis.filter(|axis| axis.threshold <= TRUSTED_THRESHOLD))
            .collect();
        let mut guesses = vec![&low_thresholds_only, &periodic];
        guesses.dedup();
        if !periodic.contains(&None) {
            guesses.reverse();
        }
        for guess in guesses {
            let tried = self.try_models(game, solved, guess, limits);
            self.despite_memory(tried)?;
            if self.theorem.is_some() {
                break;
            }
        }
        if self.notes.is_empty() {
            self.notes.push(why_nothing_fits(&periodic));
        }
        Ok(())
    }

    fn try_models(
        &mut self,
        game: &Game,
        solved: &SolvedBoard,
        periodic: &[Option<Axis>],
        limits: &Limits<'_>,
    ) -> Step {
        let (search, limits) = PlaneSearch::new(solved, periodic, limits)?;
        for &period in search.periods() {
            let mut try_period = || {
                let Some(model) = search.model(period, &limits)? else { return Ok(()) };
                let Some(fit) = Fit::new(model, solved, periodic, &limits)? else { return Ok(()) };
                let model = fit.model.with_near_cuts();
                let Some(draft) = self.try_fit(game, fit, &limits)? else { return Ok(()) };
                match self.try_shorter(&draft, model, solved, periodic, &limits) {
                    // The theorem stands, in its longer form.
                    Err(error) if error.stop().is_some_and(|stop| stop != Stop::Cancelled) => {
                        Ok(())
                    }
                    tried => tried,
                }
            };
            let tried = try_period();
            self.despite_memory(tried)?;
            if self.theorem.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// The draft of the fit's rule, if that is proved.
    fn try_fit(
        &mut self,
        game: &Game,
        fit: Fit,
        limits: &Limits<'_>,
    ) -> Result<Option<Draft>, ConjectureError> {
        let draft = cases::draft(&fit, &limits.holding(fit.bytes())?)?;
        let model = fit.into_model();
        let Some(draft) = draft else {
            self.notes.push(format!("{model} fit, but give no short rule"));
            return Ok(None);
        };
        let heaps = model.axes.len();
        let (claim, limits) = claim_of(game, heaps, &draft.text(limits)?, limits)?;
        self.must_hold = 0;
        let fate = match claim.prove(&limits) {
            Ok(theorem) => {
                self.theorem = Some(theorem);
                "and their rule is proved".to_owned()
            }
            Err(ProofError::Inconsistent(position)) => {
                self.must_hold = position.heaps()[heaps - 1];
                format!("but their rule contradicts itself at {position}")
            }
            Err(ProofError::Undecided(reason)) if !matches!(reason, Reason::Stopped(_)) => {
                format!("but {reason}")
            }
            Err(error) => return Err(error.into()),
        };
        self.notes.push(format!("{model} fit, {fate}"));
        Ok(self.theorem.is_some().then_some(draft))
    }

    /// Puts a shorter rule in the place of the proved `draft`, if that is proved too. It may not be,
    /// since it is free to differ on cells that the board does not reach.
    fn try_shorter(
        &mut self,
        draft: &Draft,
        model: Model,
        solved: &SolvedBoard,
        periodic: &[Option<Axis>],
        limits: &Limits<'_>,
    ) -> Step {
        let Some(theorem) = &self.theorem else { return Ok(()) };
        let limits = limits.holding(theorem.bytes())?;
        let Some(fit) = Fit::as_it_is(model, solved, periodic, &limits)? else { return Ok(()) };
        let rule = shortened(draft, &fit, &limits.holding(fit.bytes())?)?.text(&limits)?;
        drop(fit);
        let Some(proved) = theorem.claim().as_rule() else { return Ok(()) };
        if rule == proved.rule().formula().text() {
            return Ok(());
        }
        let (claim, limits) = claim_of(proved.game(), proved.heaps(), &rule, &limits)?;
        match claim.prove(&limits) {
            Ok(theorem) => self.theorem = Some(theorem),
            Err(ProofError::Inconsistent(_) | ProofError::Undecided(_)) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// A guess that lacks memory is noted and passed over, since the next may need less.
    fn despite_memory(&mut self, step: Step) -> Step {
        let stop = step.as_ref().err().and_then(ConjectureError::stop);
        let Some(stop @ Stop::Memory { .. }) = stop else { return step };
        self.note_stop(stop);
        Ok(())
    }

    fn note_stop(&mut self, stop: Stop) {
        self.notes.push(stop.to_string());
        self.stop = Some(stop);
    }
}

/// The claim that `rule` gives the losses, and the limits that are left beside its text.
fn claim_of<'a>(
    game: &Game,
    heaps: usize,
    rule: &str,
    limits: &Limits<'a>,
) -> Result<(Claim, Limits<'a>), ConjectureError> {
    let limits = limits.holding(rule.len() as u64 * BYTES_PER_CHARACTER)?;
    let rule = Formula::parse(rule)?;
    Ok((GameRule::new(game.clone(), heaps, Measure::Outcome, &rule, &limits)?.into(), limits))
}

fn why_nothing_fits(periodic: &[Option<Axis>]) -> String {
    let others: Vec<String> = (0..periodic.len())
        .filter(|&gap| periodic[gap].is_none())
        .map(|gap| format!("g[{gap}]"))
        .collect();
    if others.is_empty() {
        "every gap has a period, but the board is too small to be evidence for them all".to_owned()
    } else {
        format!("no period found for {}, even between planes", others.join(", "))
    }
}
