//! The clauses of comprehensions and generators.

use foldhash::HashMap;

use super::{
    lexer::Token,
    names::check_variable,
    parser::Parser,
    tree::{Clause, Comprehension, Expr, Slot, Target},
};
use crate::error::Result;

type Variables<'a> = HashMap<&'a str, Slot>;

/// The variables of a comprehension so far.
#[derive(Default)]
struct Scope<'a> {
    locals: Variables<'a>,
    /// Those that the latest `for` binds.
    latest: Variables<'a>,
}

impl<'a> Parser<'a> {
    /// The clauses after `element`, whose names start at `first_mention`. The next token is `for`.
    pub(super) fn comprehension(
        &mut self,
        element: Expr,
        first_mention: usize,
    ) -> Result<Box<Comprehension>> {
        let mut scope = Scope::default();
        let element_mentions = first_mention..self.resolver.next_mention();
        let (target, iterable) = self.for_clause(&mut scope)?;
        let after_first_list = self.resolver.next_mention();
        let mut clauses = Vec::new();
        loop {
            if self.peek() == Token::Symbol("for") {
                let (target, iterable) = self.for_clause(&mut scope)?;
                self.resolver.note_carried(after_first_list, &scope.latest);
                clauses.push(Clause::For(target, iterable));
            } else if self.eat("if") {
                self.wrap()?;
                clauses.push(Clause::If(self.disjunction()?));
            } else {
                break;
            }
        }
        self.resolver.bind(element_mentions, &scope.locals)?;
        self.resolver.bind(after_first_list..self.resolver.next_mention(), &scope.locals)?;
        let locals = scope.locals.into_values().collect();
        Ok(Box::new(Comprehension { element, target, iterable, clauses, locals }))
    }

    fn for_clause(&mut self, scope: &mut Scope<'a>) -> Result<(Target, Expr)> {
        self.expect("for")?;
        self.wrap()?;
        scope.latest.clear();
        let target = self.targets(scope, "in")?;
        let first_mention = self.resolver.next_mention();
        let iterable = self.disjunction()?;
        self.resolver.forbid_assignment(first_mention)?;
        Ok((target, iterable))
    }

    /// One target or several, and then `closer`.
    fn targets(&mut self, scope: &mut Scope<'a>, closer: &str) -> Result<Target> {
        let start = self.span();
        let first = self.target(scope)?;
        if self.eat(closer) {
            return Ok(first);
        }
        let mut targets = vec![first];
        while self.eat(",") && self.peek() != Token::Symbol(closer) {
            targets.push(self.target(scope)?);
        }
        self.expect(closer)?;
        Ok(Target::Unpack(targets, start))
    }

    fn target(&mut self, scope: &mut Scope<'a>) -> Result<Target> {
        if self.eat("(") {
            self.deepen()?;
            return self.targets(scope, ")");
        }
        let Token::Name(name) = self.peek() else { return Err(self.expected("a name")) };
        check_variable(name, self.span())?;
        self.skip(1);
        let slot = *scope.locals.entry(name).or_insert_with(|| self.resolver.new_variable());
        scope.latest.insert(name, slot);
        Ok(Target::Name(slot))
    }
}
