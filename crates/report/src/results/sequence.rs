//! The values of one heap, as a b-file.

use moore_nim::{Error, Heap, Listing, Result, Setting, message};

use crate::report::Report;

impl Report<'_> {
    /// Writes each size with its value; an outcome is 0 for a loss and 1 for a win. If only the sizes
    /// of one outcome are listed, they are themselves the terms, numbered from 1.
    pub(super) fn sequence(&mut self, listing: &Listing<'_>) -> Result<()> {
        if listing.place().heaps != 1 {
            return Err(Error::input(message!(
                "a b-file lists the values of one heap, so it needs {}",
                Setting::Heaps.to(1)
            )));
        }
        if listing.columns().len() > 0 {
            return Err(Error::input(message!(
                "a b-file holds one sequence, so it takes one {} and no {}",
                Setting::Value,
                Setting::Column
            )));
        }
        listing.rehearse()?;
        // Only a condition can skip an index, and that is to be known before the first line.
        if listing.has_condition() {
            for_each_term(listing, |_, _| Ok(()))?;
        }
        for_each_term(listing, |index, term| Ok(writeln!(self.out, "{index} {term}")?))
    }
}

fn for_each_term(
    listing: &Listing<'_>,
    mut visit: impl FnMut(Heap, u64) -> Result<()>,
) -> Result<()> {
    let mut last: Option<Heap> = None;
    listing.for_each(|listed| {
        let (index, term) = match listing.only() {
            Some(_) => (last.unwrap_or(0) + 1, listed.heaps[0]),
            None => (listed.heaps[0], listed.value),
        };
        if let Some(last) = last.replace(index).filter(|last| last + 1 != index) {
            return Err(Error::input(message!(
                "a b-file has a line for every index, and {} skips from {} to {}",
                Setting::Where,
                last.to_string(),
                index.to_string()
            )));
        }
        visit(index, term)
    })
}
