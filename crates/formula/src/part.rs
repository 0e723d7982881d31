//! Parts of the syntax tree with their text, for programs that edit a formula as it was written.

use crate::{
    Formula,
    syntax::{Comparison, Expr, Form, GAPS},
};

/// A formula, or an expression in one.
#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    formula: &'a Formula,
    expr: &'a Expr,
}

impl Formula {
    /// All of the formula, as a part.
    ///
    /// ```
    /// let formula = moore_formula::Formula::parse("g[1] == 0 and (n > 2 and k > 1)")?;
    /// let conjuncts = formula.whole().conjuncts();
    /// assert_eq!(conjuncts[1].text(), "(n > 2 and k > 1)");
    /// assert_eq!(conjuncts[0].with_gap_as(1, "v"), "v == 0");
    /// # Ok::<(), moore_formula::FormulaError>(())
    /// ```
    pub fn whole(&self) -> Part<'_> {
        Part { formula: self, expr: &self.parsed.0 }
    }
}

impl<'a> Part<'a> {
    fn inner(self, expr: &'a Expr) -> Self {
        Self { expr, ..self }
    }

    /// Its text, with the brackets around it.
    pub fn text(self) -> &'a str {
        &self.formula.text[self.expr.span.start..self.expr.span.end]
    }

    /// Its value, if it is a number as typed.
    pub fn as_number(self) -> Option<i128> {
        if let Form::Number(number) = self.expr.form { Some(number) } else { None }
    }

    /// Its operands if it is an `and`, and else itself.
    pub fn conjuncts(self) -> Vec<Self> {
        match self.expr.form {
            Form::ShortCircuit { stops_at: false, .. } => self.operands(),
            _ => vec![self],
        }
    }

    /// Its operands if it is a chain of `==`, and else itself.
    pub fn equal_sides(self) -> Vec<Self> {
        match &self.expr.form {
            Form::Comparisons(_, links) if links.iter().all(|link| link.0 == Comparison::Equal) => {
                self.operands()
            }
            _ => vec![self],
        }
    }

    /// Each place at which it reads `g`, in order, with the index there if that is a number as typed.
    pub fn gaps(self) -> Vec<(Option<i128>, Self)> {
        let (_, names) = &*self.formula.parsed;
        let is_g = |expr: &Expr| matches!(expr.form, Form::Name(name) if names.slot(name) == GAPS);
        match &self.expr.form {
            Form::Index(list, index) if is_g(list) => vec![(self.inner(index).as_number(), self)],
            _ if is_g(self.expr) => vec![(None, self)],
            _ => self.operands().into_iter().flat_map(Self::gaps).collect(),
        }
    }

    /// Its text, with `name` in the place of each `g[gap]`.
    pub fn with_gap_as(self, gap: i128, name: &str) -> String {
        let mut text = self.text().to_owned();
        let start = self.expr.span.start;
        for (_, read) in self.gaps().iter().rev().filter(|(index, _)| *index == Some(gap)) {
            text.replace_range(read.expr.span.start - start..read.expr.span.end - start, name);
        }
        text
    }

    fn operands(self) -> Vec<Self> {
        self.expr.operands().into_iter().map(|expr| self.inner(expr)).collect()
    }
}
