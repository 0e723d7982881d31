//! The forms that are tried as planes.

use super::form::Form;

/// The most forms that are tried.
const MAX_FORMS: usize = 30_000;

/// What a form takes while the forms are listed and sorted, apart from its coefficients.
const BYTES_PER_FORM: usize = 192;

/// The largest size of a coefficient in a form of up to `FEW_GAPS` gaps, and in one of more.
const LARGEST_FOR_FEW_GAPS: i64 = 3;
const LARGEST_FOR_MANY_GAPS: i64 = 2;
const FEW_GAPS: usize = 4;

fn largest_coefficient(gaps: &[usize]) -> i64 {
    if gaps.len() <= FEW_GAPS { LARGEST_FOR_FEW_GAPS } else { LARGEST_FOR_MANY_GAPS }
}

/// The most memory that [`small_forms`] takes.
pub(super) fn bytes(heaps: usize, gaps: &[usize]) -> u64 {
    let choices = 2 * largest_coefficient(gaps).unsigned_abs() + 1;
    let all_forms = gaps.iter().fold(1, |count: u64, _| count.saturating_mul(choices)) / 2;
    let form_bytes = (BYTES_PER_FORM + 2 * heaps * size_of::<i64>()) as u64;
    all_forms.min(MAX_FORMS as u64) * form_bytes
}

/// Forms in `gaps` with small coefficients, the first of them positive, and no common factor.
pub(super) fn small_forms(heaps: usize, gaps: &[usize]) -> Vec<Form> {
    let largest = largest_coefficient(gaps);
    let mut all = Vec::new();
    let mut newest = vec![(vec![0; heaps], 0)];
    // Each round gives the forms one more term.
    while !newest.is_empty() {
        let mut longer = Vec::new();
        for (form, used) in &newest {
            for (place, &gap) in gaps.iter().enumerate().skip(*used) {
                let least = if *used == 0 { 1 } else { -largest };
                for coefficient in (least..=largest).filter(|&c| c != 0) {
                    let mut form = form.clone();
                    form[gap] = coefficient;
                    longer.push((form, place + 1));
                }
            }
            if all.len() + longer.len() > MAX_FORMS {
                longer.clear();
                break;
            }
        }
        all.extend(longer.iter().map(|(form, _)| Form(form.clone())));
        newest = longer;
    }
    all.retain(|form| (2..=largest).all(|factor| form.0.iter().any(|c| c % factor != 0)));
    all
}
