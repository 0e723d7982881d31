//! A formula as written, for programs that set it in another notation or reason about its shape.

use crate::{
    Formula, Op,
    sequence::Kind,
    syntax::{self, Builtin, Comparison, Expr, Form, Names, Shadow, Slot, Unary},
};

/// A formula or a part of one, with every name resolved. Each has Python's meaning.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tree {
    /// A number as typed, which is never negative.
    Number(i128),
    /// `True` or `False`.
    Truth(bool),
    /// `x`
    Heaps,
    /// `g`
    Gaps,
    /// `n`
    HeapCount,
    /// `k`
    HeapsPerMove,
    /// `m`
    Cap,
    /// The value that a `for` or a `:=` last gave to a variable.
    Variable(Variable),
    /// `name := value`
    Assign(Variable, Box<Tree>),
    /// An operator before its operand.
    Unary(Unary, Box<Tree>),
    /// Operations that are done from left to right, such as `a - b + c`.
    Arithmetic(Box<Tree>, Vec<(Op, Tree)>),
    /// A chain such as `a < b == c`.
    Comparisons(Box<Tree>, Vec<(Comparison, Tree)>),
    /// The first operand that is false, or else the last.
    And(Vec<Tree>),
    /// The first operand that is true, or else the last.
    Or(Vec<Tree>),
    /// `if_true if condition else if_false`
    Conditional {
        /// What chooses.
        condition: Box<Tree>,
        /// The value where it is true.
        if_true: Box<Tree>,
        /// The value elsewhere.
        if_false: Box<Tree>,
    },
    /// `[a, b]`
    List(Vec<Tree>),
    /// `(a, b)`
    Tuple(Vec<Tree>),
    /// `[element for …]`, whose first clause is a `for`.
    ListComprehension(Box<Tree>, Vec<Clause>),
    /// `(element for …)`, whose first clause is a `for`.
    Generator(Box<Tree>, Vec<Clause>),
    /// `list[index]`
    Index(Box<Tree>, Box<Tree>),
    /// `list[start:stop:step]`
    Slice(Box<Tree>, Box<[Option<Tree>; 3]>),
    /// A call of a built-in function.
    Call {
        /// The function.
        function: Builtin,
        /// Its arguments.
        arguments: Vec<Tree>,
        /// `reverse` for `sorted`, and `default` for `min` and `max`.
        keyword: Option<Box<Tree>>,
    },
}

/// A variable of a `for` or of a `:=`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Variable {
    /// Tells apart the variables of one formula, which may share a name.
    pub id: usize,
    /// Its name, or `_` if nothing reads it and no `:=` assigns it.
    pub name: String,
}

/// A clause of a comprehension.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clause {
    /// `for target in list`
    For(Target, Tree),
    /// `if condition`
    If(Tree),
}

/// What stands between `for` and `in`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// One variable.
    Variable(Variable),
    /// One target for each member of a list.
    Unpack(Vec<Target>),
}

impl Formula {
    /// The formula's tree. There is none if a name would not mean what it seems to: if a variable hides
    /// a function that is called, a `:=` assigns to `x`, `g`, `n`, `k` or `m`, or a `for` variable is
    /// read ahead of its clause.
    ///
    /// ```
    /// use moore_formula::{Formula, Tree};
    ///
    /// let first_gap = Tree::Index(Tree::Gaps.into(), Tree::Number(0).into());
    /// assert_eq!(Formula::parse("g[0]")?.tree(), Some(first_gap));
    /// assert_eq!(Formula::parse("(g := x)[0]")?.tree(), None);
    /// # Ok::<(), moore_formula::FormulaError>(())
    /// ```
    pub fn tree(&self) -> Option<Tree> {
        let (root, names) = &*self.parsed;
        if names.assigns_given {
            return None;
        }
        Reader { text: &self.text, names }.tree(root)
    }
}

struct Reader<'a> {
    text: &'a str,
    names: &'a Names,
}

impl Reader<'_> {
    fn tree(&self, expr: &Expr) -> Option<Tree> {
        Some(match &expr.form {
            Form::Number(number) => Tree::Number(*number),
            Form::Truth(truth) => Tree::Truth(*truth),
            Form::Name(mention) => self.name(self.names.slot(*mention))?,
            Form::Assign(mention, value) => {
                Tree::Assign(self.variable(self.names.slot(*mention))?, self.boxed(value)?)
            }
            Form::Unary(operator, operand) => Tree::Unary(*operator, self.boxed(operand)?),
            Form::Arithmetic(first, rest) => {
                Tree::Arithmetic(self.boxed(first)?, self.chain(rest)?)
            }
            Form::Comparisons(first, rest) => {
                Tree::Comparisons(self.boxed(first)?, self.chain(rest)?)
            }
            Form::ShortCircuit { stops_at: false, operands } => Tree::And(self.list(operands)?),
            Form::ShortCircuit { stops_at: true, operands } => Tree::Or(self.list(operands)?),
            Form::Conditional { condition, if_true, if_false } => Tree::Conditional {
                condition: self.boxed(condition)?,
                if_true: self.boxed(if_true)?,
                if_false: self.boxed(if_false)?,
            },
            Form::Display(Kind::List, members) => Tree::List(self.list(members)?),
            Form::Display(_, members) => Tree::Tuple(self.list(members)?),
            Form::ListComprehension(loops) => {
                Tree::ListComprehension(self.boxed(&loops.element)?, self.clauses(loops)?)
            }
            Form::Generator(loops) => {
                Tree::Generator(self.boxed(&loops.element)?, self.clauses(loops)?)
            }
            Form::Index(list, index) => Tree::Index(self.boxed(list)?, self.boxed(index)?),
            Form::Slice(list, bounds) => {
                let [start, stop, step] = bounds.each_ref().map(|bound| self.optional(bound));
                Tree::Slice(self.boxed(list)?, Box::new([start?, stop?, step?]))
            }
            Form::Call(call) => {
                let Shadow::Never = self.names.shadow(call.mention) else { return None };
                Tree::Call {
                    function: call.function,
                    arguments: self.list(&call.arguments)?,
                    keyword: self.optional(&call.keyword)?.map(Box::new),
                }
            }
        })
    }

    fn boxed(&self, expr: &Expr) -> Option<Box<Tree>> {
        self.tree(expr).map(Box::new)
    }

    fn list(&self, exprs: &[Expr]) -> Option<Vec<Tree>> {
        exprs.iter().map(|expr| self.tree(expr)).collect()
    }

    fn optional(&self, expr: &Option<Expr>) -> Option<Option<Tree>> {
        expr.as_ref().map_or(Some(None), |expr| self.tree(expr).map(Some))
    }

    fn chain<T: Copy>(&self, links: &[(T, Expr)]) -> Option<Vec<(T, Tree)>> {
        links.iter().map(|(operator, operand)| Some((*operator, self.tree(operand)?))).collect()
    }

    fn name(&self, slot: Slot) -> Option<Tree> {
        let given = [Tree::Heaps, Tree::Gaps, Tree::HeapCount, Tree::HeapsPerMove, Tree::Cap];
        given.into_iter().nth(slot).or_else(|| self.variable(slot).map(Tree::Variable))
    }

    fn variable(&self, slot: Slot) -> Option<Variable> {
        let name = self.names.mention_of(slot).map_or("_", |at| &self.text[at.start..at.end]);
        (!self.names.is_carried(slot)).then(|| Variable { id: slot, name: name.to_owned() })
    }

    fn clauses(&self, loops: &syntax::Comprehension) -> Option<Vec<Clause>> {
        let each = |target, list| Some(Clause::For(self.target(target)?, self.tree(list)?));
        let later = loops.clauses.iter().map(|clause| match clause {
            syntax::Clause::For(target, list) => each(target, list),
            syntax::Clause::If(condition) => self.tree(condition).map(Clause::If),
        });
        [each(&loops.target, &loops.iterable)].into_iter().chain(later).collect()
    }

    fn target(&self, target: &syntax::Target) -> Option<Target> {
        match target {
            syntax::Target::Name(slot) => self.variable(*slot).map(Target::Variable),
            syntax::Target::Unpack(parts, _) => parts
                .iter()
                .map(|part| self.target(part))
                .collect::<Option<_>>()
                .map(Target::Unpack),
        }
    }
}
