//! Every figure of one game on one board. The outcomes come from search, never from a closed form.

use std::ops::ControlFlow;

use moore_conjecture::{Function, Separation, Survey};
use moore_formula::Formula;
use moore_rules::{Heap, Measure, Play, Position};
use moore_solve::{Search, Tally};
use serde::Serialize;

use crate::{
    error::{Error, Result},
    message,
    message::Setting,
    place::Place,
    setup::Setup,
};

pub(super) const RESIDUE_RULE: &str = "columns([h % (m+1) for h in x], k+1)";

/// Every figure of one game on one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Figures {
    /// The board and the game.
    pub place: Place,
    /// The most heaps that a move touches.
    pub k: u64,
    /// The cap.
    pub cap: Heap,
    /// The positions, the losses and the Grundy values.
    pub grundy: Tally,
    /// Where Moore's column condition on the residues is right.
    pub residue_rule_agrees: u64,
    /// Where it is right on the heaps themselves.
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
    /// Where misère play has the other outcome.
    pub misere_differs: u64,
}

/// How a statistic divides a board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Classes {
    /// The number of classes.
    pub count: u64,
    /// How many hold both a win and a loss.
    pub split: u64,
    /// Whether none does, but most positions are alone in their class, which says little.
    pub holds_trivially: bool,
    /// The witness pair, smaller first, and whether the smaller is the loss.
    pub witness: Option<([Position; 2], bool)>,
}

/// [`Figures`] as one flat row, under the names by which the seeds and the claims know them.
#[derive(Debug, Clone, Serialize)]
pub struct Columns<'a> {
    positions: u64,
    losses: u64,
    always_win: u64,
    moore_agrees: u64,
    residue_rule_agrees: u64,
    residue_classes: u64,
    residue_split: u64,
    residue_witness: Option<[&'a [Heap]; 2]>,
    two_part_classes: u64,
    two_part_split: u64,
    counted_classes: u64,
    counted_split: u64,
    ordered_classes: u64,
    ordered_split: u64,
    ordered_witness: Option<[&'a [Heap]; 2]>,
    gap_classes: u64,
    gap_split: u64,
    grundy_max: Option<u64>,
    grundy_sum: u128,
    nim_sum_agrees: u64,
    misere_differs: u64,
}

impl Classes {
    fn witness_heaps(&self) -> Option<[&[Heap]; 2]> {
        self.witness.as_ref().map(|(pair, _)| pair.each_ref().map(Position::heaps))
    }
}

impl From<Separation> for Classes {
    fn from(separation: Separation) -> Self {
        Self {
            count: separation.classes.len() as u64,
            split: separation.split,
            holds_trivially: separation.holds_trivially(),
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
    pub(super) fn count(search: &Search<'_>) -> Result<Self> {
        let game = search.game();
        let (k, cap) = game.heaps_per_move().zip(game.cap()).ok_or_else(|| {
            Error::input(message!(
                "the census needs {} and {}",
                Setting::HeapsPerMove,
                Setting::Cap
            ))
        })?;
        let grundy = search.clone().with_measure(Measure::Grundy);
        let setup = Setup::new(search.clone(), [])?;
        let function = |text: &str| -> Result<Function<'_>> {
            Ok(setup.compile(&Formula::parse(text)?)?.into())
        };
        let agrees = |search: &Search<'_>, rule| -> Result<u64> {
            Ok(Survey::new(search.clone()).check(&function(rule)?, 0)?.agree)
        };
        let classes = |statistic| -> Result<Classes> {
            Ok(Survey::new(search.clone()).separate(&function(statistic)?)?.into())
        };
        Ok(Self {
            place: Place::of(search),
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
    pub fn always_win(&self) -> u64 {
        self.grundy.positions - self.grundy.losses
    }

    /// The figures as one flat row.
    pub fn columns(&self) -> Columns<'_> {
        Columns {
            positions: self.grundy.positions,
            losses: self.grundy.losses,
            always_win: self.always_win(),
            moore_agrees: self.moore_agrees,
            residue_rule_agrees: self.residue_rule_agrees,
            residue_classes: self.residue.count,
            residue_split: self.residue.split,
            residue_witness: self.residue.witness_heaps(),
            two_part_classes: self.two_part.count,
            two_part_split: self.two_part.split,
            counted_classes: self.counted.count,
            counted_split: self.counted.split,
            ordered_classes: self.ordered.count,
            ordered_split: self.ordered.split,
            ordered_witness: self.ordered.witness_heaps(),
            gap_classes: self.gaps.count,
            gap_split: self.gaps.split,
            grundy_max: self.grundy.value_max(),
            grundy_sum: self.grundy.value_sum(),
            nim_sum_agrees: self.nim_sum_agrees,
            misere_differs: self.misere_differs,
        }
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
