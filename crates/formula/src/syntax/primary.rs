//! What operators apply to: atoms, brackets, calls and comprehensions.

use foldhash::HashMap;

use super::{
    BUILTINS, Builtin, Clause, Comprehension, Expr, Form, Slot, Span, Target, lexer::Token,
    parser::Parser,
};
use crate::{ErrorKind, FormulaError, error::Result, sequence::Kind};

impl<'a> Parser<'a> {
    pub(super) fn primary(&mut self) -> Result<Expr> {
        let (start, depth) = (self.span(), self.depth);
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        let form = self.atom()?;
        let mut primary = self.finish(start, form);
        while self.eat("[") {
            self.wrap()?;
            let form = self.subscript(primary)?;
            self.expect("]")?;
            primary = self.finish(start, form);
        }
        (self.depth, self.deepest) = (depth, self.deepest.max(deepest_before));
        Ok(primary)
    }

    fn atom(&mut self) -> Result<Form> {
        let (token, span) = (self.peek(), self.span());
        let form = match token {
            Token::Name(name) if self.peek_second() == Token::Symbol("(") => {
                return self.call(name);
            }
            Token::Symbol("(") => return self.brackets(Kind::Tuple, ")"),
            Token::Symbol("[") => return self.brackets(Kind::List, "]"),
            Token::Number(number) => Form::Number(number),
            Token::Symbol("True") => Form::Truth(true),
            Token::Symbol("False") => Form::Truth(false),
            Token::Name(name) => Form::Name(self.resolver.mention(name, span, false)),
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
        let (first_mention, first) = (self.resolver.next_mention(), self.expression()?);
        let form = match (self.peek(), kind) {
            (Token::Symbol("for"), Kind::List) => {
                Form::ListComprehension(self.comprehension(first, first_mention)?)
            }
            (Token::Symbol("for"), _) => Form::Generator(self.comprehension(first, first_mention)?),
            (Token::Symbol(")"), Kind::Tuple) => first.form,
            _ => Form::Display(kind, self.rest_of_items(first, Token::Symbol(closer))?),
        };
        self.expect(closer)?;
        Ok(form)
    }

    fn subscript(&mut self, sequence: Expr) -> Result<Form> {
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

    fn call(&mut self, name: &str) -> Result<Form> {
        let start = self.span();
        let Some(&(_, function, least, most)) = BUILTINS.iter().find(|builtin| builtin.0 == name)
        else {
            let error =
                FormulaError::new(ErrorKind::Name, start, format!("unknown function `{name}`"));
            return Err(match name {
                "x" | "g" => {
                    error.help(format!("an index needs square brackets, as in `{name}[0]`"))
                }
                _ => error.help(format!(
                    "the functions are {}",
                    BUILTINS.map(|builtin| builtin.0).join(", ")
                )),
            });
        };
        self.skip(2);
        let (mut arguments, mut keyword) = (Vec::new(), None);
        while self.peek() != Token::Symbol(")") && keyword.is_none() {
            match (function, self.peek(), self.peek_second(), arguments.len()) {
                (Builtin::Sorted, Token::Name("reverse"), Token::Symbol("="), _)
                | (Builtin::Min | Builtin::Max, Token::Name("default"), Token::Symbol("="), 1) => {
                    self.skip(2);
                    keyword = Some(self.expression()?.into());
                }
                _ => arguments.push(self.argument()?),
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        if !(least..=most).contains(&arguments.len()) {
            let wanted = match most {
                usize::MAX => format!("at least {least}"),
                _ if least == most => least.to_string(),
                _ => format!("{least} to {most}"),
            };
            let message =
                format!("`{name}` was given {} arguments, and takes {wanted}", arguments.len());
            return Err(FormulaError::new(ErrorKind::Type, start, message));
        }
        Ok(Form::Call { function, arguments, keyword })
    }

    fn argument(&mut self) -> Result<Expr> {
        let (start, first_mention) = (self.span(), self.resolver.next_mention());
        let argument = self.expression()?;
        if self.peek() != Token::Symbol("for") {
            return Ok(argument);
        }
        let generator = Form::Generator(self.comprehension(argument, first_mention)?);
        Ok(self.finish(start, generator))
    }

    /// The clauses after `element`, whose names start at `first_mention`.
    fn comprehension(&mut self, element: Expr, first_mention: usize) -> Result<Box<Comprehension>> {
        let (mut clauses, mut locals) = (Vec::new(), HashMap::default());
        // The first list is evaluated outside the comprehension's scope.
        let mut outside = 0..0;
        while let Token::Symbol(word @ ("for" | "if")) = self.peek() {
            self.skip(1);
            self.wrap()?;
            if word == "if" {
                clauses.push(Clause::If(self.disjunction()?));
                continue;
            }
            let target = self.targets(&mut locals, "in")?;
            let (before, list) = (self.resolver.next_mention(), self.disjunction()?);
            if clauses.is_empty() {
                outside = before..self.resolver.next_mention();
            }
            clauses.push(Clause::For(target, list));
        }
        self.resolver.bind(first_mention..outside.start, &locals)?;
        self.resolver.bind(outside.end..self.resolver.next_mention(), &locals)?;
        Ok(Box::new(Comprehension { element, clauses, locals: locals.into_values().collect() }))
    }

    /// One target or several, and then `closer`.
    fn targets(&mut self, locals: &mut HashMap<&'a str, Slot>, closer: &str) -> Result<Target> {
        let start: Span = self.span();
        let first = self.target(locals)?;
        if self.eat(closer) {
            return Ok(first);
        }
        let mut targets = vec![first];
        while self.eat(",") && self.peek() != Token::Symbol(closer) {
            targets.push(self.target(locals)?);
        }
        self.expect(closer)?;
        Ok(Target::Unpack(targets, start))
    }

    fn target(&mut self, locals: &mut HashMap<&'a str, Slot>) -> Result<Target> {
        if self.eat("(") {
            self.deepen()?;
            return self.targets(locals, ")");
        }
        let Token::Name(name) = self.peek() else { return Err(self.expected("a name")) };
        self.skip(1);
        Ok(Target::Name(*locals.entry(name).or_insert_with(|| self.resolver.new_variable())))
    }
}
