//! What an undecided search leaves to go on.

use moore_nim::{Game, Leads, Measure, Play, Setting, TouchEntry, Trouble, Wording, message};
use serde::Serialize;

use crate::{document::Document, words::joined};

#[derive(Serialize)]
pub(super) struct LeadsPart<'a> {
    boxes: &'a [u64],
    region: Option<String>,
    plot: Option<String>,
}

impl<'a> LeadsPart<'a> {
    pub(super) fn new(leads: &'a Leads, game: &Game, heaps: usize, measure: Measure) -> Self {
        Self {
            boxes: &leads.boxes,
            region: leads.region.as_ref().map(ToString::to_string),
            plot: leads.plot.map(|slice| plot_command(game, heaps, measure, slice)),
        }
    }

    /// The growth of the boxes is among the steps of the search, and is not said again.
    pub(super) fn describe(&self, document: &mut Document<'_>, wording: Wording) {
        if let Some(region) = &self.region {
            let words = message!(
                "A part is solved in a moment, and a higher bound may be too. Give this as {}:",
                Setting::Where
            );
            document.paragraph(words.worded(wording));
            document.code(region);
        }
        if let Some(plot) = &self.plot {
            document.paragraph("To see where the values are least regular:");
            document.code(plot);
        }
    }
}

fn plot_command(game: &Game, heaps: usize, measure: Measure, slice: Trouble) -> String {
    let Trouble { axes: [across, up], other_gaps, side, .. } = slice;
    let mut words = vec![format!("moore-nim plot -n {heaps}")];
    words.extend(game.heaps_per_move().map(|k| format!("-k {k}")));
    words.extend(TouchEntry::list(game).map(|counts| format!("--touch {}", joined(&counts, ","))));
    words.extend(game.cap().map(|cap| format!("-m {cap}")));
    words.extend(game.take().map(|amounts| format!("--take {}", amounts.words("..").join(","))));
    words.extend((game.play() == Play::Misere).then(|| "--misere".to_owned()));
    words.extend((measure == Measure::Grundy).then(|| "--value grundy".to_owned()));
    words.push(format!("--axes g{across},g{up} --size {side}x{side}"));
    let others = (0..heaps).filter(|gap| other_gaps > 0 && !slice.axes.contains(gap));
    let fixed: Vec<String> = others.map(|gap| format!("g{gap}={other_gaps}")).collect();
    words.extend((!fixed.is_empty()).then(|| format!("--fix {}", fixed.join(","))));
    words.join(" ")
}
