//! The rows of a count by a formula that are terms of a sequence: those that no larger board changes.

use moore_formula::Floor;
use moore_rules::Limits;

use crate::{
    count::{Count, Counted},
    error::{Error, Result, require},
    message,
    message::Setting,
};

impl<'a> Count<'a> {
    /// [`Count::rows`] of one board, up to the first value of [`Count::by`] that a position off the
    /// board is not proved to lack. Fails if that leaves none. Without `by` it is every row.
    pub fn complete_rows(
        self,
        limits: Limits<'a>,
    ) -> Result<Box<dyn Iterator<Item = Result<Counted>> + 'a>> {
        let (scope, by) = (self.scope(), self.by);
        let rows = self.rows(limits)?;
        let Some(by) = by else { return Ok(rows) };
        let place = scope.one_place()?;
        let is_list = !by.looks_up()
            && by.compile_within(&place.game, place.heaps, None, &limits)?.expect_number().is_err();
        require!(
            !is_list,
            message!("a sequence is indexed by numbers, and {} gives a list", Setting::By)
        );
        let floor = |largest| {
            by.floor(&place.game, place.heaps, largest, scope.condition.as_ref(), &limits)
        };
        let off_board = floor(place.max.saturating_add(1))?;
        if off_board == Floor::Empty {
            return Ok(rows);
        }
        let none_is_complete = || {
            Error::input(message!(
                "no term is known to be complete, since positions with a heap above {} may add to \
                 each; count by what grows with the largest heap, such as sum(x), raise {}, \
                 or bound every heap with {}",
                place.max.to_string(),
                Setting::Max,
                Setting::Where
            ))
        };
        // This spares the count in most cases.
        if off_board <= floor(0)? {
            return Err(none_is_complete());
        }
        let is_complete = move |row: &Result<Counted>| {
            let Ok(row) = row else { return true };
            let value = row.by.as_ref().and_then(|value| value.as_number());
            value.is_some_and(|value| Floor::AtLeast(value) < off_board)
        };
        let mut rows = rows.take_while(is_complete).peekable();
        rows.peek().ok_or_else(none_is_complete)?;
        Ok(Box::new(rows))
    }
}
