//! Lists, trees and packed tables, as `MooreNim/Tables.lean` reads them.

use std::fmt::{Display, Write};

/// The numbers on a page of a table.
const PAGE: usize = 512;

pub fn list(members: impl IntoIterator<Item = impl Display>) -> String {
    let members: Vec<String> = members.into_iter().map(|member| member.to_string()).collect();
    format!("[{}]", members.join(", "))
}

/// A balanced `Tree` of one entry or more.
pub fn tree(entries: &[String]) -> String {
    if let [entry] = entries {
        return format!("(.leaf {entry})");
    }
    let (low, high) = entries.split_at(entries.len() / 2);
    format!("(.node {} {}\n    {})", low.len(), tree(low), tree(high))
}

/// A `Table`. Each number has the same count of hexadecimal digits, and the first comes last.
pub fn table(numbers: impl IntoIterator<Item = usize>) -> String {
    let mut numbers: Vec<usize> = numbers.into_iter().collect();
    if numbers.is_empty() {
        numbers.push(0);
    }
    let digits = format!("{:x}", numbers.iter().max().unwrap_or(&0)).len();
    let page = |numbers: &[usize]| {
        numbers.iter().rev().fold("0x".to_owned(), |mut text, number| {
            let _ = write!(text, "{number:0digits$x}");
            text
        })
    };
    format!("⟨{}, {}⟩", 4 * digits, tree(&numbers.chunks(PAGE).map(page).collect::<Vec<_>>()))
}

/// The `Arrows` of tables.
pub fn arrows(next: &[[usize; 2]]) -> String {
    let [on_rise, on_heap] = [0, 1].map(|letter| table(next.iter().map(|next| next[letter])));
    format!("⟨{on_rise},\n    {on_heap}⟩")
}

/// `Lists`.
pub fn lists<'a>(rows: impl Iterator<Item = &'a Vec<usize>> + Clone) -> String {
    let ends = rows.clone().scan(0, |end, row| {
        *end += row.len();
        Some(*end)
    });
    format!("⟨{},\n    {}⟩", table([0].into_iter().chain(ends)), table(rows.flatten().copied()))
}
