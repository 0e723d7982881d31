//! What operators apply to: atoms, brackets and subscripts.

use super::{
    lexer::Token,
    names::Role,
    parser::Parser,
    tree::{Expr, Form},
};
use crate::{error::Result, sequence::Kind};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Expr> {
        let start = self.span();
        let depth = self.depth;
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        let form = self.atom()?;
        let mut primary = self.finish(start, form);
        while self.eat("[") {
            self.wrap()?;
            let form = self.subscript(primary)?;
            self.expect("]")?;
            primary = self.finish(start, form);
        }
        self.depth = depth;
        self.deepest = self.deepest.max(deepest_before);
        Ok(primary)
    }

    fn atom(&mut self) -> Result<Form> {
        let form = match self.peek() {
            Token::Name(name) if self.peek_second() == Token::Symbol("(") => {
                return self.call(name);
            }
            Token::Symbol("(") => return self.brackets(Kind::Tuple, ")"),
            Token::Symbol("[") => return self.brackets(Kind::List, "]"),
            Token::Number(number) => Form::Number(number),
            Token::Symbol("True") => Form::Truth(true),
            Token::Symbol("False") => Form::Truth(false),
            Token::Name(name) => Form::Name(self.resolver.mention(name, self.span(), Role::Read)),
            Token::Symbol(_) | Token::End => return Err(self.expected("a value")),
        };
        self.skip(1);
        Ok(form)
    }

    fn brackets(&mut self, kind: Kind, closer: &str) -> Result<Form> {
        self.skip(1);
        if self.eat(closer) {
            return Ok(Form::Display(kind, Vec::new()));
        }
        let first_mention = self.resolver.next_mention();
        let first = self.item()?;
        let form = match (self.peek(), kind) {
            (Token::Symbol("for"), Kind::List) => {
                Form::ListComprehension(self.comprehension(first, first_mention)?)
            }
            (Token::Symbol("for"), _) => Form::Generator(self.comprehension(first, first_mention)?),
            (Token::Symbol(")"), Kind::Tuple) => first.form,
            _ => Form::Display(kind, self.rest_of_items(first, Token::Symbol(closer), Self::item)?),
        };
        self.expect(closer)?;
        Ok(form)
    }

    fn subscript(&mut self, sequence: Expr) -> Result<Form> {
        if self.is_at_assignment() {
            return Ok(Form::Index(sequence.into(), self.item()?.into()));
        }
        let part = |parser: &mut Self| match parser.peek() {
            Token::Symbol(":" | "]") => Ok(None),
            _ => parser.expression().map(Some),
        };
        let start = part(self)?;
        if !self.eat(":") {
            let index = start.ok_or_else(|| self.expected("an index"))?;
            return Ok(Form::Index(sequence.into(), index.into()));
        }
        let stop = part(self)?;
        let step = if self.eat(":") { part(self)? } else { None };
        Ok(Form::Slice(sequence.into(), Box::new([start, stop, step])))
    }
}
