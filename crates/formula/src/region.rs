//! Reads the bounds on single heaps out of a condition, without compiling it.

use moore_rules::{Game, Heap, Limits, Meter, Region};

use crate::{
    Formula, FormulaError,
    datum::Datum,
    error::Result,
    interpret::{self, MAX_STEPS},
    parameters::Parameters,
    syntax::{
        Builtin, Call, Comparison, Expr, Form, GAPS, HEAPS, NUMBERS, Names, Shadow, Slot, Target,
        Unary,
    },
};

/// What a condition says of the largest that each heap can be.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeapBounds {
    /// It holds every position at which the condition is true.
    pub region: Region,
    /// Whether the condition is known to be true throughout the region, and false outside it.
    pub is_exact: bool,
}

impl Formula {
    /// The bounds such as `x[j] <= c` among the formula's outermost `and`s, for any number of heaps.
    ///
    /// A heap is `x[j]`, `g[0]`, the `min` or `max` of `x` or of a slice of it, or the `h` of
    /// `all(h <= c for h in x[:j])`. Indexes and bounds may use `n`, `k` and `m`. A bound on the `sum`
    /// of `x` or of a slice bounds each heap by its share, and is inexact. Any other part of the
    /// formula only makes the result inexact. A region is one of ascending heaps, so of labelled ones
    /// nothing is found.
    ///
    /// ```
    /// # use moore_formula::Formula;
    /// # let game = moore_rules::Game::new(2, Some(2))?;
    /// let bounds = Formula::parse("min(x) < 10 and x[-2] <= 20*m")?.region(&game, 4)?;
    /// assert_eq!(bounds.region.to_string(), "x[0] <= 9 and x[2] <= 40");
    /// assert!(bounds.is_exact);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn region(&self, game: &Game, heaps: usize) -> Result<HeapBounds, FormulaError> {
        let (tree, names) = &*self.parsed;
        let is_readable = !names.assigns_given && !game.is_labelled();
        let mut reader = Reader {
            names,
            parameters: self.parameters(game, heaps)?,
            indexes: (0..heaps as Heap).collect(),
            variable: None,
            found: HeapBounds { region: Region::all(), is_exact: is_readable },
        };
        if is_readable {
            reader.condition(tree).map_err(|error| error.in_text(&self.text))?;
        }
        Ok(reader.found)
    }
}

/// One side of a comparison.
#[derive(Clone, Copy)]
enum Side {
    Number(i128),
    /// Each of some heaps, whose indexes go from `first` to `last`.
    Heaps {
        first: usize,
        last: usize,
    },
    /// The sum of the heaps from `first` to `last`.
    Sum {
        first: usize,
        last: usize,
    },
    Other,
}

struct Reader<'a> {
    names: &'a Names,
    parameters: Parameters,
    /// The position with `x[j] == j`, at which an expression that picks a heap gives its index.
    indexes: Vec<Heap>,
    /// The variable of the `all` in hand, and the heaps that it goes through.
    variable: Option<(Slot, Side)>,
    found: HeapBounds,
}

impl Reader<'_> {
    fn condition(&mut self, expr: &Expr) -> Result<()> {
        match &expr.form {
            _ if self.is_constant(expr) => {
                self.found.is_exact &= self.value(expr)?.is_some_and(|value| value.is_true());
            }
            Form::ShortCircuit { stops_at: false, operands } => {
                operands.iter().try_for_each(|operand| self.condition(operand))?;
            }
            Form::Comparisons(first, rest) => {
                let mut left = self.side(first)?;
                for (comparison, operand) in rest {
                    let right = self.side(operand)?;
                    self.compare(left, *comparison, right);
                    left = right;
                }
            }
            Form::Unary(Unary::Not, operand) => self.negation(operand)?,
            Form::Call(call) if self.calls(call, Builtin::All) => self.each(&call.arguments[0])?,
            _ => self.found.is_exact = false,
        }
        Ok(())
    }

    fn negation(&mut self, operand: &Expr) -> Result<()> {
        let (left, comparison, right) = match &operand.form {
            Form::Comparisons(left, rest) if rest.len() == 1 => {
                (self.side(left)?, opposite(rest[0].0), self.side(&rest[0].1)?)
            }
            _ => (self.side(operand)?, Comparison::Equal, Side::Number(0)),
        };
        self.compare(left, comparison, right);
        Ok(())
    }

    /// The argument of an `all`.
    fn each(&mut self, argument: &Expr) -> Result<()> {
        if let Form::Generator(each) | Form::ListComprehension(each) = &argument.form
            && let Target::Name(slot) = each.target
            && self.variable.is_none()
            && each.clauses.is_empty()
            && self.is_heap_list(&each.iterable)
            && let Some(Datum::Sequence(list)) = self.value(&each.iterable)?
        {
            let indexes = || list.items.iter().filter_map(index_in);
            if let Some((first, last)) = indexes().min().zip(indexes().max()) {
                self.variable = Some((slot, Side::Heaps { first, last }));
                self.condition(&each.element)?;
                self.variable = None;
            }
        } else {
            self.found.is_exact = false;
        }
        Ok(())
    }

    fn compare(&mut self, left: Side, comparison: Comparison, right: Side) {
        match comparison {
            Comparison::Less => self.order(left, 1, right),
            Comparison::LessOrEqual => self.order(left, 0, right),
            Comparison::Greater => self.order(right, 1, left),
            Comparison::GreaterOrEqual => self.order(right, 0, left),
            Comparison::Equal => {
                self.order(left, 0, right);
                self.order(right, 0, left);
            }
            Comparison::NotEqual | Comparison::In | Comparison::NotIn => {
                self.found.is_exact = false;
            }
        }
    }

    /// Notes that `low + margin <= high`.
    fn order(&mut self, low: Side, margin: i128, high: Side) {
        self.found.is_exact &= match (low, high) {
            (Side::Heaps { last, .. }, Side::Number(number)) => {
                let max = number.saturating_sub(margin);
                self.bound(last, max);
                max >= 0
            }
            (Side::Sum { first, last }, Side::Number(number)) => {
                for (sharing, index) in (1..).zip((first..=last).rev()) {
                    self.bound(index, number.saturating_sub(margin) / sharing);
                }
                false
            }
            (Side::Number(number), Side::Heaps { .. }) => number <= -margin,
            (Side::Number(low), Side::Number(high)) => low < high || low == high && margin == 0,
            (Side::Heaps { last, .. }, Side::Heaps { first, .. }) => last <= first && margin == 0,
            (Side::Other | Side::Sum { .. }, _) | (_, Side::Other | Side::Sum { .. }) => false,
        };
    }

    /// A region is never empty, so below 0 it is the nearest one. Past 64 bits it is all.
    fn bound(&mut self, index: usize, max: i128) {
        if let Ok(max) = Heap::try_from(max.max(0)) {
            self.found.region = std::mem::take(&mut self.found.region).with_bound(index, max);
        }
    }

    /// The sum of a list of heaps, if those are neighbours.
    fn sum(&self, list: &Expr) -> Result<Option<Side>> {
        let Some(Datum::Sequence(list)) = self.value(list)? else { return Ok(None) };
        let indexes = || list.items.iter().filter_map(index_in);
        let ends = indexes().min().zip(indexes().max());
        let ends = ends.filter(|(first, last)| last - first + 1 == indexes().count());
        Ok(ends.map(|(first, last)| Side::Sum { first, last }))
    }

    fn side(&mut self, expr: &Expr) -> Result<Side> {
        let heap = |index| Side::Heaps { first: index, last: index };
        let side = match &expr.form {
            _ if self.is_constant(expr) => {
                self.value(expr)?.and_then(|value| value.as_number()).map(Side::Number)
            }
            _ if self.is_heap(expr) => self.value(expr)?.as_ref().and_then(index_in).map(heap),
            Form::Call(call)
                if self.calls(call, Builtin::Sum)
                    && let [list] = &call.arguments[..]
                    && self.is_heap_list(list) =>
            {
                self.sum(list)?
            }
            // At `indexes` only the first gap is 0, and that gap is the first heap.
            Form::Index(list, index) if self.is_name(list, GAPS) && self.is_constant(index) => {
                self.value(expr)?.filter(|gap| !gap.is_true()).map(|_| heap(0))
            }
            _ => self.variable.filter(|&(slot, _)| self.is_name(expr, slot)).map(|(_, side)| side),
        };
        self.found.is_exact &= side.is_some();
        Ok(side.unwrap_or(Side::Other))
    }

    /// The value of an expression that fails at every position or at none. While the bounds are
    /// exact it is reached when all heaps are empty. After that it may never be, and so its error
    /// need not be the formula's.
    fn value(&self, expr: &Expr) -> Result<Option<Datum>> {
        let limits = Limits::default();
        let meter = &Meter::new(limits);
        let Self { names, parameters, indexes, .. } = self;
        match interpret::evaluate(expr, names, *parameters, None, indexes, MAX_STEPS, meter) {
            Err(error) if self.found.is_exact => Err(error),
            value => Ok(value.ok()),
        }
    }

    /// Whether the expression plainly has one value at every position.
    fn is_constant(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Number(_) | Form::Truth(_) => true,
            &Form::Name(mention) => NUMBERS.contains(&self.names.slot(mention)),
            Form::Unary(_, operand) => self.is_constant(operand),
            Form::Arithmetic(first, rest) => {
                self.is_constant(first) && rest.iter().all(|(_, next)| self.is_constant(next))
            }
            Form::Call(call) if self.calls(call, Builtin::Len) => {
                self.is_heap_list(&call.arguments[0])
            }
            Form::Call(call) => {
                (self.is_extreme(call) || self.calls(call, Builtin::Abs))
                    && call.arguments.iter().all(|argument| self.is_constant(argument))
            }
            _ => false,
        }
    }

    /// Whether the expression is the heap with one index at every position.
    fn is_heap(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Index(list, index) => self.is_heap_list(list) && self.is_constant(index),
            Form::Call(call) if self.is_extreme(call) => match &call.arguments[..] {
                [list] => self.is_heap_list(list),
                several => several.iter().all(|argument| self.is_heap(argument)),
            },
            _ => false,
        }
    }

    fn is_heap_list(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Slice(list, parts) => {
                self.is_heap_list(list) && parts.iter().flatten().all(|part| self.is_constant(part))
            }
            _ => self.is_name(expr, HEAPS),
        }
    }

    fn is_name(&self, expr: &Expr, slot: Slot) -> bool {
        matches!(expr.form, Form::Name(mention) if self.names.slot(mention) == slot)
    }

    fn is_extreme(&self, call: &Call) -> bool {
        self.calls(call, Builtin::Min) || self.calls(call, Builtin::Max)
    }

    fn calls(&self, call: &Call, function: Builtin) -> bool {
        call.function == function
            && call.keyword.is_none()
            && matches!(self.names.shadow(call.mention), Shadow::Never)
    }
}

fn index_in(value: &Datum) -> Option<usize> {
    value.as_number()?.try_into().ok()
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
        Comparison::In => Comparison::NotIn,
        Comparison::NotIn => Comparison::In,
    }
}
