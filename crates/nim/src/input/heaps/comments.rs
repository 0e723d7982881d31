//! Tells the `#` of a comment from the `#` in a cell.

use super::number::is_digits;

/// What a spreadsheet shows in place of a value. These start no comment.
const CELL_ERRORS: [&str; 10] = [
    "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!",
];

/// Whether the `#` at offset `at` of `line`, which lies in `cell`, starts a comment.
pub(super) fn starts_comment(line: &str, at: usize, cell: &str) -> bool {
    let (before, rest) = line.split_at(at);
    let after = &rest[1..];
    // `#` alone in the first cell is the heading of an index column.
    let is_heading = at == 0
        && after.strip_prefix([',', ';', '\t']).is_some_and(|next| {
            next.trim_start_matches('"').starts_with(char::is_alphabetic)
                && (!after.starts_with('\t') || next.contains('\t'))
        });
    // A column that is too narrow shows as `###`, which must not hide the rest of its row.
    let fills_cell = before.ends_with([',', ';', '#']) || at > 0 && rest.starts_with("###");
    // As in `Game #` and `Heap #1`.
    let is_in_name = cell.starts_with(char::is_alphabetic)
        && after.starts_with(|c: char| c.is_ascii_digit() || ",;\t".contains(c));
    !is_heading
        && !fills_cell
        && !is_in_name
        && !CELL_ERRORS.iter().any(|error| rest.starts_with(error))
}

/// Whether a line has nothing before its comment.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') && starts_comment(line, 0, line)
}

/// Whether a comment starts as a label such as `#2` does.
pub(super) fn starts_with_number(comment: &str) -> bool {
    comment.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a comment could as well be cells with heaps among them, as `#2 5 6` and `#b,5,6` could.
/// One that fills its line and starts with `# ` is plainly meant as a comment.
pub(super) fn may_hide_heaps(comment: &str, fills_line: bool) -> bool {
    let is_plain = fills_line && comment.trim_start_matches('#').starts_with(' ');
    let mut later_cells = comment.split([',', ';', '\t']).skip(1);
    starts_with_number(comment)
        || !is_plain && later_cells.any(|cell| is_digits(cell.trim_matches([' ', '"'])))
}
