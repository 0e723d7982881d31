//! Finding the formula for a position, and asking it questions.

use moore_rules::{Game, Heap, Measure, Outcome, Position};

use crate::{
    forms::{FORMS, FORMS_OF_A_RANGE, Form, Options, nim_sum_options},
    setting::Setting,
};

/// The most winning moves that are listed. Large heaps can have more than any memory holds.
const MAX_LISTED: usize = 1 << 16;

/// The most heaps that the listed moves hold between them, which is 32 MiB.
const MAX_LISTED_HEAPS: usize = 1 << 22;

/// A formula for one measure of one game, valid for a root and the positions that are nowhere
/// larger.
#[derive(Debug, Clone)]
pub struct ClosedForm {
    form: &'static Form,
    setting: Setting,
    measure: Measure,
    root: Position,
}

/// Moves that leave the opponent a loss.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WinningMoves {
    /// The distinct positions that they lead to, smallest first. An incomplete list need not hold
    /// the smallest of all.
    pub options: Vec<Position>,
    /// Whether there are no others.
    pub complete: bool,
}

impl ClosedForm {
    /// A formula that gives `measure` at `root`, if one is known. A formula for Grundy values also
    /// gives outcomes, and none gives remoteness. One that knows only some Grundy values is found
    /// if it knows the root's.
    ///
    /// What counts is how the game plays below `root`, not how it was written: empty heaps are
    /// ignored, a `k` above `n` is `n`, and a cap that no heap exceeds is no cap.
    pub fn find(game: &Game, measure: Measure, root: &Position) -> Option<Self> {
        let setting = Setting::new(Some(game).filter(|game| game.is_by_counts())?, root)?;
        let heaps = &root.heaps()[root.heaps().len() - setting.heaps..];
        let forms = if setting.range.least() == 1 { FORMS } else { FORMS_OF_A_RANGE };
        let form = forms.iter().find(|form| {
            form.play == game.play()
                && (measure == form.measure || measure == Measure::Outcome)
                && (form.applies)(&setting)
                && (form.value)(&setting, heaps).is_some()
        })?;
        Some(Self { form, setting, measure, root: root.clone() })
    }

    /// A short name, such as `Moore's column condition`.
    pub fn name(&self) -> &'static str {
        self.form.name
    }

    /// The formula, in words.
    pub fn statement(&self) -> &'static str {
        self.form.statement
    }

    /// The games that it holds for.
    pub fn conditions(&self) -> &'static str {
        self.form.conditions
    }

    /// Where it comes from.
    pub fn source(&self) -> &'static str {
        self.form.source
    }

    /// The value in the measure that was asked for. It is `None` unless `position` is below the
    /// root, and at a Grundy value that the formula leaves open.
    pub fn value(&self, position: &Position) -> Option<u128> {
        let heaps = self.heaps_in_play(position)?;
        match self.measure {
            Measure::Outcome => Some(u128::from(!self.is_loss(heaps))),
            _ => (self.form.value)(&self.setting, heaps),
        }
    }

    /// Who wins, or `None` unless `position` is below the root.
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        Some(if self.is_loss(self.heaps_in_play(position)?) { Outcome::Loss } else { Outcome::Win })
    }

    /// The winning moves, or `None` unless `position` is below the root.
    ///
    /// If there are more than `limit`, or more than 65,536, the list is cut to that number, and
    /// past 64 heaps to `2^22 / n`. The cost follows the length of the list, whatever the sizes of
    /// the heaps.
    pub fn winning_moves(&self, position: &Position, limit: usize) -> Option<WinningMoves> {
        let heaps = self.heaps_in_play(position)?;
        if self.is_loss(heaps) {
            return Some(WinningMoves { options: Vec::new(), complete: true });
        }
        let find = |wanted| (self.form.losing_options)(&self.setting, heaps, wanted);
        Some(self.listed(position, limit, find))
    }

    /// The options of Grundy value `value`, cut as [`ClosedForm::winning_moves`] are, if the formula
    /// finds them without going through all options. For any value but 0 it does so only at `k = 1`.
    pub fn options_of_value(
        &self,
        position: &Position,
        value: Heap,
        limit: usize,
    ) -> Option<WinningMoves> {
        if value == 0 {
            return self.winning_moves(position, limit);
        }
        let heaps = self.heaps_in_play(position)?;
        let is_sum = self.form.measure == Measure::Grundy && self.setting.counts == [1];
        is_sum.then(|| {
            self.listed(position, limit, |wanted| {
                nim_sum_options(&self.setting, heaps, value, wanted)
            })
        })
    }

    /// Whether [`ClosedForm::value`] leaves no value below the root open.
    pub fn gives_every_value(&self) -> bool {
        self.measure == Measure::Outcome || self.form.is_total
    }

    /// The options of `position` that `find` gives, when asked for so many of them.
    fn listed(
        &self,
        position: &Position,
        limit: usize,
        find: impl FnOnce(usize) -> Options,
    ) -> WinningMoves {
        let all = position.heaps();
        let limit = limit.min(MAX_LISTED).min(MAX_LISTED_HEAPS / all.len().max(1));
        let empty = &all[..all.len() - self.setting.heaps];
        // One past the limit shows whether the list is cut.
        let mut options: Vec<Position> = (find(limit + 1).iter())
            .map(|option| Position::sorting([empty, option].concat()))
            .collect();
        options.sort_unstable();
        options.dedup();
        let complete = options.len() <= limit;
        options.truncate(limit);
        WinningMoves { options, complete }
    }

    fn is_loss(&self, heaps: &[Heap]) -> bool {
        (self.form.value)(&self.setting, heaps) == Some(0)
    }

    /// The heaps that the setting counts, if `position` is below the root.
    fn heaps_in_play<'p>(&self, position: &'p Position) -> Option<&'p [Heap]> {
        let heaps = position.heaps();
        let root = self.root.heaps();
        let is_below =
            heaps.len() == root.len() && heaps.iter().zip(root).all(|(heap, limit)| heap <= limit);
        is_below.then(|| &heaps[heaps.len() - self.setting.heaps..])
    }
}
