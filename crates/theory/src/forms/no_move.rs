//! Too few non-empty heaps for any count that a move may touch.

use moore_rules::{Measure, Play};

use super::{Form, loss_if};

pub(super) const NORMAL: Form = Form {
    name: "the end of the game",
    statement: "there is no move, so the Grundy value is 0, a loss",
    conditions: "fewer non-empty heaps than any move touches, normal play",
    source: "the rules",
    play: Play::Normal,
    measure: Measure::Grundy,
    is_total: true,
    applies: |setting| setting.counts.is_empty(),
    value: |_, _| Some(0),
    losing_options: |_, _, _| Vec::new(),
};

pub(super) const MISERE: Form = Form {
    name: "the end of the game in misère play",
    statement: "there is no move, which is a win",
    conditions: "fewer non-empty heaps than any move touches, misère play",
    play: Play::Misere,
    measure: Measure::Outcome,
    value: |_, _| loss_if(false),
    ..NORMAL
};
