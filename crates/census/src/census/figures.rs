//! Every figure of one game on one board. The outcomes come from search, never from a closed form.

use std::ops::ControlFlow;

use anyhow::{Context as _, Result};
use moore_conjecture::{Function, Separation, Survey};
use moore_formula::Formula;
use moore_rules::{Game, Heap, Measure, Play, Position};
use moore_solve::{Search, Tally};

use crate::{
    formulas::compile,
    output::{Cell, Record, parameters},
};

pub(super) const RESIDUE_RULE: &str = "columns([h % (m+1) for h in x], k+1)";

pub(super) struct Figures {
    heaps: usize,
    max: Heap,
    pub game: Game,
    pub k: u64,
    pub cap: Heap,
    pub grundy: Tally,
    pub residue_rule_agrees: u64,
    pub moore_agrees: u64,
    /// Where the Grundy value is the nim-sum of the residues.
    pub nim_sum_agrees: u64,
    /// The multiset of residues.
    pub residue: Classes,
    /// The multiset of residues, each marked with whether its heap is above the cap.
    pub two_part: Classes,
    /// The multiset of residues, and the number of heaps above the cap.
    pub counted: Classes,
    /// The residues in heap order.
    pub ordered: Classes,
    /// The residue of each gap, and whether the gap is 0.
    pub gaps: Classes,
    pub misere_differs: u64,
}

/// A [`Separation`] without its list of classes.
pub(super) struct Classes {
    pub count: u64,
    pub split: u64,
    pub is_empty_praise: bool,
    /// The witness pair, smaller first, and whether the smaller is the loss.
    pub witness: Option<([Position; 2], bool)>,
}

impl From<Separation> for Classes {
    fn from(separation: Separation) -> Self {
        Self {
            count: separation.classes.len() as u64,
            split: separation.split,
            is_empty_praise: separation.is_empty_praise(),
            witness: separation.witness.map(|(p, q)| ([p.position, q.position], p.value == 0)),
        }
    }
}

/// Refuses a board whose figures would not fit in memory.
pub(super) fn admit(search: &Search<'_>) -> Result<()> {
    search.table_memory_needed()?;
    search.clone().with_measure(Measure::Grundy).memory_needed()?;
    Ok(())
}

impl Figures {
    pub(super) fn count<'s>(search: &Search<'s>) -> Result<Self> {
        let game = search.game();
        let (k, cap) =
            game.heaps_per_move().zip(game.cap()).context("the census needs -k and -m")?;
        let grundy = search.clone().with_measure(Measure::Grundy);
        let survey = |search: &Search<'s>, text: &str| -> Result<(Survey<'s>, Function<'static>)> {
            let mut search = search.clone();
            let function = compile(&Formula::parse(text)?, &mut search)?.into();
            Ok((Survey::new(search), function))
        };
        let agrees = |search: &Search<'s>, rule| -> Result<u64> {
            let (survey, rule) = survey(search, rule)?;
            Ok(survey.check(&rule, 0)?.agree)
        };
        let classes = |statistic| -> Result<Classes> {
            let (survey, statistic) = survey(search, statistic)?;
            Ok(survey.separate(&statistic)?.into())
        };
        Ok(Self {
            heaps: search.board().heaps(),
            max: search.board().max(),
            game: game.clone(),
            k,
            cap,
            grundy: grundy.tally()?,
            nim_sum_agrees: agrees(&grundy, "xor(h % (m+1) for h in x)")?,
            residue_rule_agrees: agrees(search, RESIDUE_RULE)?,
            moore_agrees: agrees(search, "columns(x, k+1)")?,
            residue: classes("sorted(h % (m+1) for h in x)")?,
            two_part: classes("sorted((h % (m+1), h > m) for h in x)")?,
            counted: classes("sorted(h % (m+1) for h in x), sum(h > m for h in x)")?,
            ordered: classes("[h % (m+1) for h in x]")?,
            gaps: classes("[(v % (m+1), v == 0) for v in g]")?,
            misere_differs: misere_differences(search)?,
        })
    }

    /// The score of calling every position a win.
    pub(super) fn always_win(&self) -> u64 {
        self.grundy.positions - self.grundy.losses
    }

    pub(super) fn record(&self) -> Record {
        let witness = |classes: &Classes| -> Cell<'static> {
            classes.witness.as_ref().map(|(pair, _)| pair.iter().collect::<Cell<'_>>()).into()
        };
        let mut record = parameters(self.heaps, Some(self.max), &self.game);
        record.extend([
            ("positions", self.grundy.positions.into()),
            ("losses", self.grundy.losses.into()),
            ("always_win", self.always_win().into()),
            ("moore_agrees", self.moore_agrees.into()),
            ("residue_rule_agrees", self.residue_rule_agrees.into()),
            ("residue_classes", self.residue.count.into()),
            ("residue_split", self.residue.split.into()),
            ("residue_witness", witness(&self.residue)),
            ("two_part_classes", self.two_part.count.into()),
            ("two_part_split", self.two_part.split.into()),
            ("counted_classes", self.counted.count.into()),
            ("counted_split", self.counted.split.into()),
            ("ordered_classes", self.ordered.count.into()),
            ("ordered_split", self.ordered.split.into()),
            ("ordered_witness", witness(&self.ordered)),
            ("gap_classes", self.gaps.count.into()),
            ("gap_split", self.gaps.split.into()),
            ("grundy_max", self.grundy.value_max().into()),
            ("grundy_sum", self.grundy.value_sum().into()),
            ("nim_sum_agrees", self.nim_sum_agrees.into()),
            ("misere_differs", self.misere_differs.into()),
        ]);
        record
    }
}

fn misere_differences(normal: &Search<'_>) -> Result<u64> {
    let table = normal.table()?;
    let misere = normal.clone().with_game(normal.game().clone().with_play(Play::Misere));
    let misere = misere.with_limits(normal.limits().holding(normal.table_bytes())?);
    let counts = misere.fold(u64::default, |count, run| {
        run.for_each(|heaps, value| *count += u64::from(table.value(heaps) != Some(value)));
        ControlFlow::Continue(())
    })?;
    Ok(counts.into_iter().sum())
}
