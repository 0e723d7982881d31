//! The classes of a statistic.

use std::io::{self, Write};

use moore_nim::{Formula, Heap, Result, Scope, Separate, Separated, Setting, message};
use serde::Serialize;

use super::parts::{Computed, Parameters, Searched};
use crate::{
    format::Format,
    report::Report,
    words::{counted, describe_value, grouped},
};

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    positions: u64,
    classes: usize,
    split: u64,
    singletons: u64,
    witness: Option<[&'a [Heap]; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    statistic: Option<&'a str>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<&'a str>,
}

#[derive(Serialize)]
struct ClassRow<'a> {
    #[serde(flatten)]
    parameters: Option<Parameters<'a>>,
    class: Computed<'a>,
    value: Searched,
    size: u64,
    smallest: &'a [Heap],
    dissenter: Option<&'a [Heap]>,
}

impl Report<'_> {
    /// Runs `separate`, and writes its rows as they come. Says whether no class is split on any board.
    pub fn separations(&mut self, separate: Separate<'_>, with_classes: bool) -> Result<bool> {
        let (scope, statistic) = (separate.scope(), separate.statistic());
        let mut holds = true;
        let mut is_empty = true;
        for separated in separate.rows(self.limits)? {
            let separated = separated?;
            holds &= separated.holds();
            is_empty &= separated.separation.positions == 0;
            self.separated(&separated, statistic, scope, with_classes)?;
            self.flush()?;
            if separated.separation.holds_trivially() {
                self.warn(too_few_share_a_class(&separated));
            }
        }
        if is_empty {
            self.warn(message!("no position meets {}, so nothing was separated", Setting::Where));
        }
        Ok(holds)
    }

    /// Writes how `statistic` divides one board of `scope`, and `with_classes` a row for each class.
    pub fn separated(
        &mut self,
        separated: &Separated<'_>,
        statistic: &Formula,
        scope: &Scope,
        with_classes: bool,
    ) -> Result<()> {
        let Separated { place, measure, separation, .. } = separated;
        let is_prose = self.is_prose(scope);
        let is_data = self.format.is_data();
        if is_prose {
            explain(separated, self.out)?;
        } else if !with_classes || self.format == Format::Json {
            // JSON lines can differ in their keys, so there the summary stands before the classes.
            self.row(&Summary {
                parameters: Parameters::of(place),
                positions: separation.positions,
                classes: separation.classes.len(),
                split: separation.split,
                singletons: separation.singletons,
                witness: separation
                    .witness
                    .as_ref()
                    .map(|(p, q)| [p.position.heaps(), q.position.heaps()]),
                statistic: is_data.then(|| statistic.text()),
                condition: scope.condition.as_ref().filter(|_| is_data).map(Formula::text),
            })?;
        }
        for class in separated.classes().take_while(|_| with_classes) {
            let (statistic, class) = class?;
            self.row(&ClassRow {
                parameters: (!is_prose).then(|| Parameters::of(place)),
                class: Computed(&statistic, self.format),
                value: match class.dissenter {
                    Some(_) => Searched::Word("split"),
                    None => Searched::new(*measure, class.smallest.value),
                },
                size: class.size,
                smallest: class.smallest.position.heaps(),
                dissenter: class.dissenter.as_ref().map(|dissenter| dissenter.position.heaps()),
            })?;
        }
        Ok(())
    }
}

fn too_few_share_a_class(Separated { place, separation, .. }: &Separated<'_>) -> String {
    format!(
        "no class is split, but {} of {} {} ({place}), so that says little; try a larger board",
        grouped(separation.singletons),
        counted(separation.positions, "position"),
        if separation.singletons == 1 {
            "is alone in its class"
        } else {
            "are alone in their class"
        },
    )
}

fn explain(separated: &Separated<'_>, out: &mut dyn Write) -> io::Result<()> {
    let Separated { place, measure, separation, witness_class, .. } = separated;
    writeln!(
        out,
        "{} {} into {} ({place}).\nSplit classes: {}. Classes of one position: {}.",
        counted(separation.positions, "position"),
        if separation.positions == 1 { "falls" } else { "fall" },
        counted(separation.classes.len() as u64, "class"),
        grouped(separation.split),
        grouped(separation.singletons),
    )?;
    let (Some((smallest, dissenter)), Some(class)) = (&separation.witness, witness_class) else {
        return writeln!(out, "On this board, some rule that reads only this statistic is exact.");
    };
    writeln!(
        out,
        "No rule that reads only this statistic can be right. The smallest witness, in the class {class}:"
    )?;
    for solved in [smallest, dissenter] {
        writeln!(out, "  {} {}", solved.position, describe_value(*measure, solved.value))?;
    }
    Ok(())
}
