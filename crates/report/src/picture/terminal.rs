//! A slice as plain text, which needs no colour.

use moore_nim::{
    Grid, Measure,
    slice::{Mark, Size},
};

use super::{
    captions::Captions,
    legend::legend,
    plate::{Plate, tick_step, ticks},
};
use crate::provenance::Provenance;

/// The largest slice that is drawn as text.
pub(crate) const MAX_SIZE: Size = Size { width: 160, height: 100 };

fn symbol(mark: Mark) -> String {
    match mark {
        Mark::Number(number) => return number.to_string(),
        Mark::Loss => "#",
        Mark::Win => ".",
        Mark::FalseLoss => "L",
        Mark::FalseWin => "W",
        Mark::Wrong => "x",
        _ => " ",
    }
    .to_owned()
}

pub(crate) fn text(grid: &Grid, captions: Captions, provenance: &Provenance) -> String {
    let axes = grid.slice.axes();
    let size = grid.slice.size();
    let cell = match grid.measure {
        Measure::Outcome => 1,
        _ => grid.largest().to_string().len() + 1,
    };
    let origin = grid.slice.origin();
    let top = origin.up + size.height as u64 - 1;
    let gutter = axes.up.to_string().len().max(top.to_string().len());
    let mut lines = vec![axes.up.to_string()];
    for (row, marks) in (origin.up..=top).rev().zip(grid.rows()) {
        let cells: String = marks.iter().map(|&mark| format!("{:>cell$}", symbol(mark))).collect();
        lines.push(format!("{row:>gutter$} |{cells}"));
    }
    let spacing = (origin.across + size.width as u64).to_string().len().max(5) + 1;
    let mut axis = "-".repeat(size.width * cell);
    let mut labels = String::new();
    for (column, label) in ticks(origin.across, size.width, tick_step(spacing.div_ceil(cell))) {
        let at = (column + 1) * cell - 1;
        axis.replace_range(at..=at, "+");
        labels = format!("{labels:at$}{label}");
    }
    lines.push(format!("{:gutter$} +{axis} {}", "", axes.across));
    lines.push(format!("{:gutter$}  {labels}", ""));
    let entry = |(mark, label)| match mark {
        Mark::Blank => format!("blank: {label}"),
        _ => format!("{} {label}", symbol(mark)),
    };
    lines.push(legend(grid).into_iter().map(entry).collect::<Vec<_>>().join("   "));
    if captions == Captions::Shown {
        lines.insert(0, Plate { grid }.title());
        lines.push(provenance.to_string());
    }
    let lines = lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}
