//! What the marks of a grid mean.

use moore_nim::{Grid, Measure, slice::Mark};

/// The marks other than numbers that a legend explains, with their labels.
pub(super) fn legend(grid: &Grid) -> Vec<(Mark, String)> {
    let (plain, errors): (&[_], &[_]) = match grid.measure {
        Measure::Outcome => (
            &[(Mark::Loss, "loss"), (Mark::Win, "win")],
            &[(Mark::FalseLoss, "false loss"), (Mark::FalseWin, "false win")],
        ),
        _ => (&[], &[(Mark::Wrong, "rule wrong")]),
    };
    let count = |mark| grid.count(|other| other == mark);
    let mut legend: Vec<_> = plain.iter().map(|&(mark, name)| (mark, name.to_owned())).collect();
    if grid.rule.is_some() {
        legend
            .extend(errors.iter().map(|&(mark, name)| (mark, format!("{name} ({})", count(mark)))));
    }
    if count(Mark::Blank) > 0 {
        legend.push((Mark::Blank, "not ascending".to_owned()));
    }
    legend
}
