//! A slice as plain text, which needs no colour.

use moore_nim::{
    Grid, Measure,
    slice::{Mark, Size},
};

use super::{
    legend::legend,
    plate::{Plate, tick_step},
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

pub(crate) fn text(grid: &Grid, provenance: &Provenance) -> String {
    let axes = grid.slice.axes();
    let size = grid.slice.size();
    let cell = match grid.measure {
        Measure::Outcome => 1,
        _ => grid.largest().to_string().len() + 1,
    };
    let gutter = axes.up.to_string().len();
    let mut lines = vec![Plate { grid }.title(), axes.up.to_string()];
    for (row, marks) in (0..size.height).rev().zip(grid.rows()) {
        let cells: String = marks.iter().map(|&mark| format!("{:>cell$}", symbol(mark))).collect();
        lines.push(format!("{row:>gutter$} |{cells}"));
    }
    let step = tick_step(6_usize.div_ceil(cell));
    let tick = |column| format!("{:->cell$}", if column % step == 0 { "+" } else { "-" });
    let ticks: String = (0..size.width).map(tick).collect();
    lines.push(format!("{:gutter$} +{ticks} {}", "", axes.across));
    let label = |column| format!("{column:<0$}", step * cell);
    let labels: String = (0..size.width).step_by(step).map(label).collect();
    lines.push(" ".repeat(gutter + 1 + cell) + &labels);
    let entry = |(mark, label)| match mark {
        Mark::Blank => format!("blank: {label}"),
        _ => format!("{} {label}", symbol(mark)),
    };
    lines.push(legend(grid).into_iter().map(entry).collect::<Vec<_>>().join("   "));
    lines.push(provenance.to_string());
    let lines = lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}
