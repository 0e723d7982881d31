//! Slow games: a cap of 1, where parities decide.

use moore_rules::{Heap, Measure, Play};

use super::{Form, Options, loss_if};
use crate::{arithmetic::total, setting::Setting};

pub(super) const K_PLUS_TWO: Form = Form {
    name: "the parity rule for k+2 heaps",
    statement: "a loss exactly when the k+2 largest heaps are all even, \
                or the least of them is even and the others are odd",
    conditions: "k+2 heaps, any others being empty, k >= 2, m = 1, normal play",
    source: "Slow k-Nim, arXiv 1508.05777",
    play: Play::Normal,
    measure: Measure::Outcome,
    is_total: true,
    applies: |setting| {
        is_slow_moore(setting) && setting.k() >= 2 && setting.heaps == setting.k() + 2
    },
    value: |_, heaps| loss_if(spells(heaps, &k_plus_two_words(heaps.len()))),
    losing_options: |setting, heaps, _| spelling(setting, heaps, &k_plus_two_words(heaps.len())),
};

pub(super) const TWO_OF_FIVE: Form = Form {
    name: "the parity rule for two of five heaps",
    statement: "a loss exactly when the parities of the five largest heaps, ascending, \
                are eeeee, eeooo, ooeeo or ooooe",
    conditions: "five heaps, any others being empty, k = 2, m = 1, normal play",
    applies: |setting| is_slow_moore(setting) && (setting.heaps, setting.k()) == (5, 2),
    value: |_, heaps| loss_if(spells(heaps, &TWO_OF_FIVE_WORDS)),
    losing_options: |setting, heaps, _| spelling(setting, heaps, &TWO_OF_FIVE_WORDS),
    ..K_PLUS_TWO
};

pub(super) const THREE_OF_SIX: Form = Form {
    name: "the parity rule for three of six heaps",
    statement: "a loss exactly when the parities of the six largest heaps, ascending, \
                are eeeeee, eeoooo, ooeeoo or ooooee",
    conditions: "six heaps, any others being empty, k = 3, m = 1, normal play",
    source: "Slow k-Nim, arXiv 1508.05777, solves this case; the words are recomputed",
    applies: |setting| is_slow_moore(setting) && (setting.heaps, setting.k()) == (6, 3),
    value: |_, heaps| loss_if(spells(heaps, &THREE_OF_SIX_WORDS)),
    losing_options: |setting, heaps, _| spelling(setting, heaps, &THREE_OF_SIX_WORDS),
    ..K_PLUS_TWO
};

pub(super) const ONE_OR_ALL: Form = Form {
    name: "the parity rule for one heap or all",
    statement: "a loss exactly when the total is even and, if the number n of heaps in play is \
                even, so is the least of them",
    conditions: "a move touches 1 or all n of the non-empty heaps, m = 1, normal play",
    source: "Dufour and Heubach, arXiv 2404.06608",
    play: Play::Normal,
    measure: Measure::Outcome,
    is_total: true,
    applies: |setting| setting.cap == Some(1) && setting.counts == [1, setting.heaps],
    value: |_, heaps| loss_if(is_one_or_all_loss(heaps)),
    losing_options: |_, heaps, _| one_or_all_losing_options(heaps),
};

/// The parities of ascending heaps: `e` for even and `o` for odd.
type Word = str;

const TWO_OF_FIVE_WORDS: [&Word; 4] = ["eeeee", "eeooo", "ooeeo", "ooooe"];
const THREE_OF_SIX_WORDS: [&Word; 4] = ["eeeeee", "eeoooo", "ooeeoo", "ooooee"];

fn k_plus_two_words(heaps: usize) -> [String; 2] {
    ["e".repeat(heaps), format!("e{}", "o".repeat(heaps - 1))]
}

fn is_slow_moore(setting: &Setting) -> bool {
    setting.touches_up_to_k() && setting.cap == Some(1)
}

/// For each heap, whether its parity differs from that in `word`.
fn differences(heaps: &[Heap], word: &Word) -> impl Iterator<Item = bool> {
    heaps.iter().zip(word.chars()).map(|(heap, letter)| heap.is_multiple_of(2) != (letter == 'e'))
}

fn spells(heaps: &[Heap], words: &[impl AsRef<Word>]) -> bool {
    words.iter().any(|word| differences(heaps, word.as_ref()).all(|differs| !differs))
}

/// The options that spell one of `words`. A move that lowers the first of equal heaps keeps them
/// ascending, so each word has one candidate: lower the heaps whose parity differs from it.
fn spelling(setting: &Setting, heaps: &[Heap], words: &[impl AsRef<Word>]) -> Options {
    let option_for = |word: &Word| {
        let option: Vec<Heap> = heaps
            .iter()
            .zip(differences(heaps, word))
            .map(|(heap, differs)| heap.checked_sub(differs.into()))
            .collect::<Option<_>>()?;
        let touched = differences(heaps, word).filter(|&differs| differs).count();
        (setting.game.allows(touched) && option.is_sorted()).then_some(option)
    };
    words.iter().map(AsRef::as_ref).filter_map(option_for).collect()
}

fn is_one_or_all_loss(heaps: &[Heap]) -> bool {
    total(heaps).is_multiple_of(2) && (heaps.len() % 2 == 1 || heaps[0].is_multiple_of(2))
}

fn one_or_all_losing_options(heaps: &[Heap]) -> Options {
    let lowering_one = |index: usize| {
        let mut option = heaps.to_vec();
        option[index] = heaps[index].checked_sub(1)?;
        option.sort_unstable();
        Some(option)
    };
    let lowering_all = heaps.iter().map(|heap| heap.checked_sub(1)).collect();
    let options = (0..heaps.len()).map(lowering_one).chain([lowering_all]).flatten();
    options.filter(|option| is_one_or_all_loss(option)).collect()
}
