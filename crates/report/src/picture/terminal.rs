//! A slice as plain text, which needs no colour.

use moore_nim::{
    Grid, Measure,
    slice::{Mark, Size},
};

use super::{
    captions::Captions,
    labels::{panel_name, tick_step, ticks, title, widest_label},
    legend::legend,
};
use crate::provenance::Provenance;

/// The largest slice that is drawn as text.
pub(crate) const MAX_SIZE: Size = Size { width: 160, height: 100 };

/// What stands before a number that the rule gets wrong.
const WRONG: &str = "*";

fn symbol(mark: Mark) -> String {
    match mark {
        Mark::Number(number) => return number.to_string(),
        Mark::Wrong(number) => return format!("{WRONG}{number}"),
        Mark::Loss => "#",
        Mark::Win => ".",
        Mark::FalseLoss => "L",
        Mark::FalseWin => "W",
        _ => " ",
    }
    .to_owned()
}

pub(crate) fn text(grid: &Grid, captions: Captions, provenance: &Provenance) -> String {
    let mut lines = Vec::new();
    if captions == Captions::Shown {
        lines.push(title(grid));
    }
    for panel in 0..grid.slice.panels().len() {
        if let Some(name) = panel_name(&grid.slice, panel) {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.push(name);
        }
        lines.extend(panel_lines(grid, panel));
    }
    let entry = |(mark, label)| match mark {
        Mark::Blank => format!("blank: {label}"),
        Mark::Wrong(_) => format!("{WRONG} {label}"),
        _ => format!("{} {label}", symbol(mark)),
    };
    let entries: Vec<String> = legend(grid).into_iter().map(entry).collect();
    lines.extend((!entries.is_empty()).then(|| entries.join("   ")));
    if captions == Captions::Shown {
        lines.push(provenance.to_string());
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn panel_lines(grid: &Grid, panel: usize) -> Vec<String> {
    let (axes, size, origin) = (grid.slice.axes(), grid.slice.size(), grid.slice.origin());
    let cell = match grid.measure {
        Measure::Outcome => 1,
        _ => grid.largest().to_string().len() + 1 + usize::from(grid.rule.is_some()),
    };
    let top = origin.up + size.height as i128 - 1;
    let gutter = widest_label(origin.up, size.height - 1).max(2);
    let mut lines = vec![axes.up.to_string()];
    for (row, marks) in (origin.up..=top).rev().zip(grid.rows(panel)) {
        let cells: String = marks.iter().map(|&mark| format!("{:>cell$}", symbol(mark))).collect();
        lines.push(format!("{row:>gutter$} |{cells}"));
    }
    let spacing = widest_label(origin.across, size.width).max(5) + 1;
    let mut axis = "-".repeat(size.width * cell);
    let mut labels = String::new();
    for (column, label) in ticks(origin.across, size.width, tick_step(spacing.div_ceil(cell))) {
        let at = (column + 1) * cell - 1;
        axis.replace_range(at..=at, "+");
        labels = format!("{labels:at$}{label}");
    }
    lines.push(format!("{:gutter$} +{axis} {}", "", axes.across));
    lines.push(format!("{:gutter$}  {labels}", ""));
    lines
}
