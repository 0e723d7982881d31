//! The theorems that users ask for: one for each number of heaps, or one for a whole family.

use moore_formula::Formula;
use moore_proof::Games;
use moore_rules::{Board, Family, Game, Limits, Measure, RulesError, check_heap_count};

use super::{
    counts::HeapCounts,
    exports::Exports,
    files::{FormulaText, refuse_overwrites},
    games::GameSettings,
};
use crate::{
    discover::Discover,
    error::{Error, Result, require},
    lemma::ProveLemma,
    message,
    message::{Message, Setting},
    theorems::{Budget, Prove},
};

/// The settings of some [`Prove`] or [`Discover`] jobs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Theorems {
    /// The game.
    pub games: GameSettings,
    /// The numbers of heaps.
    pub heaps: HeapCounts,
    /// What the theorems give.
    pub measure: Measure,
    /// The region that they are about.
    pub condition: Option<FormulaText>,
    /// Where a single one is written.
    pub exports: Exports,
}

impl Theorems {
    /// Theorems on the outcomes of whole games, which are written to no file.
    pub fn new(games: GameSettings, heaps: HeapCounts) -> Self {
        Self {
            games,
            heaps,
            measure: Measure::Outcome,
            condition: None,
            exports: Exports::default(),
        }
    }

    /// A job for each theorem, made as it is asked for. The formulas' memory is then held in `limits`.
    pub fn proofs(
        &self,
        rule: &FormulaText,
        limits: &mut Limits<'_>,
    ) -> Result<impl ExactSizeIterator<Item = Prove> + use<>> {
        let (rows, condition) = self.read(Some(rule), Board::check_heap_count, limits)?;
        let (rule, measure) = (rule.read(limits)?, self.measure);
        Ok(rows.into_iter().map(move |games| {
            let mut prove = Prove::new(games, rule.clone());
            prove.measure = measure;
            prove.condition.clone_from(&condition);
            prove
        }))
    }

    /// [`Theorems::proofs`], for a formula that is to be true at every position.
    pub fn lemmas(&self, lemma: &FormulaText, limits: &mut Limits<'_>) -> Result<Vec<ProveLemma>> {
        let Exports { certificate, smt, lean, .. } = &self.exports;
        for (is_given, setting) in [
            (self.measure != Measure::Outcome, Setting::Value),
            (certificate.is_some(), Setting::Output),
            (smt.is_some(), Setting::Smt),
            (lean.is_some(), Setting::Lean),
        ] {
            require!(
                !is_given,
                message!("{} is for a rule, and not for {}", setting, Setting::Lemma)
            );
        }
        require!(
            matches!(self.heaps, HeapCounts::Each(_)),
            message!(
                "a lemma is for one number of heaps at a time, as in {}",
                Setting::Heaps.to("3..5")
            )
        );
        let (rows, condition) = self.read(Some(lemma), Board::check_heap_count, limits)?;
        let formula = lemma.read(limits)?;
        let job = |(game, heaps): (&Game, usize)| {
            let mut job = ProveLemma::new(game.clone(), heaps, formula.clone());
            job.condition.clone_from(&condition);
            job
        };
        Ok(rows.iter().filter_map(Games::one).map(job).collect())
    }

    /// [`Theorems::proofs`], where the rules are yet to be found.
    pub fn searches(
        &self,
        budget: Budget,
        limits: &mut Limits<'_>,
    ) -> Result<impl ExactSizeIterator<Item = Discover> + use<>> {
        let (rows, condition) = self.read(None, check_heap_count, limits)?;
        let measure = self.measure;
        Ok(rows.into_iter().map(move |games| Discover {
            games,
            measure,
            condition: condition.clone(),
            budget,
            wants_leads: true,
        }))
    }

    /// Fails if there are several, where `holder` says that something holds one.
    pub fn require_one(&self, holder: impl Into<Message>) -> Result<()> {
        match &self.heaps {
            HeapCounts::Each(counts) if counts.len() > 1 => Err(Error::input(message!(
                "{} one claim, and {} asks for {}; give one number of heaps, or a range with no end such as {}",
                holder.into(),
                Setting::Heaps,
                counts.len().to_string(),
                Setting::Heaps.to("5..")
            ))),
            _ => Ok(()),
        }
    }

    /// The games of each theorem, and the condition. `check_heaps` refuses too many heaps for one game.
    fn read(
        &self,
        rule: Option<&FormulaText>,
        check_heaps: fn(usize) -> Result<(), RulesError>,
        limits: &mut Limits<'_>,
    ) -> Result<(Vec<Games>, Option<Formula>)> {
        let formulas = rule.into_iter().chain(&self.condition);
        refuse_overwrites(
            self.exports.paths(),
            formulas.filter_map(FormulaText::file).chain(self.games.file()),
        )?;
        if let Some(path) = self.exports.paths().next() {
            self.require_one(format!("{} can hold", path.display()))?;
        }
        let one = |&heaps: &usize| {
            let game = self.games.one_on(heaps)?;
            check_heaps(heaps)?;
            Ok(Games::One { game, heaps })
        };
        let rows = match &self.heaps {
            HeapCounts::Each(counts) => counts.iter().map(one).collect::<Result<_>>()?,
            &HeapCounts::From(least) => vec![Games::Family(self.family(least)?)],
        };
        Ok((rows, FormulaText::read_any(self.condition.as_ref(), limits)?))
    }

    /// The family that begins with `least` heaps, if no more is asked for than its losses.
    fn family(&self, least: usize) -> Result<Family> {
        let family = self.games.family(least)?;
        let closed_range = message!(
            "a range with an end, such as {}",
            Setting::Heaps.to(format!("{least}..{}", least + 2))
        );
        require!(
            self.measure == Measure::Outcome,
            message!(
                "a theorem for every number of heaps is about outcomes; {} needs {}",
                Setting::Value.to("grundy"),
                closed_range
            )
        );
        require!(
            self.condition.is_none(),
            message!(
                "a theorem for every number of heaps is about whole games; {} needs {}",
                Setting::Where,
                closed_range
            )
        );
        Ok(family)
    }
}
