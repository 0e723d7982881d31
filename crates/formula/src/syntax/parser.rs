//! Operators, with Python's precedence.

use super::{
    lexer::{Token, tokens},
    names::{Names, Resolver, Role, check_variable},
    tree::{Comparison, Expr, Form, Unary},
};
use crate::{ErrorKind, FormulaError, MAX_NESTING, Op, error::Result, sequence::Kind, span::Span};

/// Binary operators, loosest first.
const LEVELS: [&[(&str, Op)]; 6] = [
    &[("|", Op::Or)],
    &[("^", Op::Xor)],
    &[("&", Op::And)],
    &[("<<", Op::ShiftLeft), (">>", Op::ShiftRight)],
    &[("+", Op::Add), ("-", Op::Subtract)],
    &[("*", Op::Multiply), ("//", Op::FloorDivide), ("%", Op::Modulo)],
];

const COMPARISONS: [(&str, Comparison); 7] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::LessOrEqual),
    (">", Comparison::Greater),
    (">=", Comparison::GreaterOrEqual),
    ("in", Comparison::In),
];

pub(crate) fn parse(text: &str) -> Result<(Expr, Names)> {
    let mut parser =
        Parser { tokens: tokens(text)?, next: 0, depth: 0, deepest: 0, resolver: Resolver::new() };
    if parser.peek() == Token::End {
        return Err(FormulaError::new(ErrorKind::Syntax, parser.span(), "the formula is empty"));
    }
    let mut tree = parser.expression()?;
    if parser.peek() == Token::Symbol(",") {
        let start = tree.span;
        let items = parser.rest_of_items(tree, Token::End, Parser::expression)?;
        tree = parser.finish(start, Form::Display(Kind::Tuple, items));
    }
    if parser.peek() != Token::End {
        return Err(parser.expected("an operator or the end of the formula"));
    }
    Ok((tree, parser.resolver.finish()?))
}

pub(super) struct Parser<'a> {
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    pub depth: usize,
    /// The greatest depth within the primary that is being read.
    pub deepest: usize,
    pub resolver: Resolver<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    pub(super) fn peek_second(&self) -> Token<'a> {
        self.tokens.get(self.next + 1).map_or(Token::End, |&(token, _)| token)
    }

    pub(super) fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// Steps over tokens that have been peeked at, and are not the end.
    pub(super) fn skip(&mut self, tokens: usize) {
        self.next += tokens;
    }

    pub(super) fn eat(&mut self, symbol: &str) -> bool {
        let found = self.peek() == Token::Symbol(symbol);
        self.skip(found.into());
        found
    }

    fn eat_any<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(symbol, _)| self.eat(symbol)).map(|&(_, meaning)| meaning)
    }

    pub(super) fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub(super) fn expected(&self, what: &str) -> FormulaError {
        let error = FormulaError::new(ErrorKind::Syntax, self.span(), format!("expected {what}"));
        match self.peek() {
            Token::Symbol("=") => error.help("write `==` to compare, or `:=` to name a value"),
            Token::Symbol("for") => {
                error.help("a comprehension needs brackets of its own, as in `[h % 2 for h in x]`")
            }
            Token::Symbol(":=") => {
                error.help("`:=` takes a name, and here needs brackets, as in `(s := sum(x))`")
            }
            Token::Name("mod") => error.help("write `%`"),
            Token::Name("xor") => error.help("write `^`"),
            Token::Name("is") => error.help("write `==`"),
            Token::Name("AND" | "OR") => error.help("write `and` and `or` in lower case"),
            _ => error,
        }
    }

    /// The expression that began at `start` and ends with the last token read.
    pub(super) fn finish(&self, start: Span, form: Form) -> Expr {
        Expr { span: start.to(self.tokens[self.next - 1].1), form }
    }

    /// Counts a level of nesting. Every evaluator recurses over the tree, so this bounds its stack.
    pub(super) fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.depth > MAX_NESTING {
            let message = format!("the formula is nested past the limit of {MAX_NESTING} levels");
            return Err(FormulaError::new(ErrorKind::Limit, self.span(), message));
        }
        Ok(())
    }

    /// Counts a level that goes around all of the primary so far, as a subscript or a clause does.
    pub(super) fn wrap(&mut self) -> Result<()> {
        let depth = std::mem::replace(&mut self.depth, self.deepest);
        self.deepen()?;
        self.depth = depth + 1;
        Ok(())
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        self.deepen()?;
        let inner = parse(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.nested(Self::conditional)
    }

    pub(super) fn is_at_assignment(&self) -> bool {
        matches!(self.peek(), Token::Name(_)) && self.peek_second() == Token::Symbol(":=")
    }

    /// An expression where Python allows a bare `:=`: an item in brackets, an argument or an index.
    pub(super) fn item(&mut self) -> Result<Expr> {
        match self.peek() {
            Token::Name(name) if self.is_at_assignment() => {
                let start = self.span();
                check_variable(name, start)?;
                self.skip(2);
                let mention = self.resolver.mention(name, start, Role::Assign);
                let value = self.nested(Self::expression)?;
                Ok(self.finish(start, Form::Assign(mention, value.into())))
            }
            _ => self.expression(),
        }
    }

    fn conditional(&mut self) -> Result<Expr> {
        let start = self.span();
        let if_true = self.disjunction()?;
        if !self.eat("if") {
            return Ok(if_true);
        }
        let condition = self.disjunction()?.into();
        self.expect("else")?;
        let form = Form::Conditional {
            condition,
            if_true: if_true.into(),
            if_false: self.expression()?.into(),
        };
        Ok(self.finish(start, form))
    }

    pub(super) fn disjunction(&mut self) -> Result<Expr> {
        self.short_circuit("or", |parser| parser.short_circuit("and", Self::negation))
    }

    fn short_circuit(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let start = self.span();
        let first = operand(self)?;
        if self.peek() != Token::Symbol(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.finish(start, Form::ShortCircuit { stops_at: word == "or", operands }))
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.span();
        if self.eat("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.finish(start, Form::Unary(Unary::Not, operand.into())));
        }
        let first = self.arithmetic(0)?;
        let mut rest = Vec::new();
        while let Some(comparison) = self.comparison()? {
            rest.push((comparison, self.arithmetic(0)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(start, Form::Comparisons(first.into(), rest))
        })
    }

    fn comparison(&mut self) -> Result<Option<Comparison>> {
        if self.eat("not") {
            return self.expect("in").map(|()| Some(Comparison::NotIn));
        }
        Ok(self.eat_any(&COMPARISONS))
    }

    fn arithmetic(&mut self, level: usize) -> Result<Expr> {
        let Some(operators) = LEVELS.get(level) else { return self.factor() };
        let start = self.span();
        let first = self.arithmetic(level + 1)?;
        let mut rest = Vec::new();
        while let Some(op) = self.eat_any(operators) {
            rest.push((op, self.arithmetic(level + 1)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(start, Form::Arithmetic(first.into(), rest))
        })
    }

    fn factor(&mut self) -> Result<Expr> {
        let start = self.span();
        if let Some(unary) =
            self.eat_any(&[("+", Unary::Plus), ("-", Unary::Minus), ("~", Unary::Invert)])
        {
            let operand = self.nested(Self::factor)?;
            return Ok(self.finish(start, Form::Unary(unary, operand.into())));
        }
        let base = self.primary()?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::factor)?;
        Ok(self.finish(start, Form::Arithmetic(base.into(), vec![(Op::Power, exponent)])))
    }

    /// The items from `first` up to `closer`, which is left unread.
    pub(super) fn rest_of_items(
        &mut self,
        first: Expr,
        closer: Token<'_>,
        item: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Vec<Expr>> {
        let mut items = vec![first];
        while self.eat(",") && self.peek() != closer {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
