//! Calls of the built-in functions.

use super::{
    lexer::Token,
    names::Role,
    parser::Parser,
    tree::{BUILTINS, Builtin, Call, Expr, Form},
};
use crate::{
    ErrorKind, FormulaError,
    error::{Mend, Result},
};

impl<'a> Parser<'a> {
    pub(super) fn call(&mut self, name: &'a str) -> Result<Form> {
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
        let mention = self.resolver.mention(name, start, Role::Call);
        let mut arguments = Vec::new();
        let mut keyword = None;
        while self.peek() != Token::Symbol(")") && keyword.is_none() {
            match (function, self.peek(), self.peek_second(), arguments.len()) {
                (Builtin::Sorted, Token::Name("reverse"), Token::Symbol("="), _)
                | (Builtin::Min | Builtin::Max, Token::Name("default"), Token::Symbol("="), 1) => {
                    self.skip(2);
                    keyword = Some(self.expression()?);
                }
                _ => arguments.push(self.argument(arguments.is_empty())?),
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
            let given = arguments.len();
            let noun = if given == 1 { "argument" } else { "arguments" };
            let message = format!("`{name}` was given {given} {noun}, and takes {wanted}");
            return Err(FormulaError::new(ErrorKind::Type, start, message));
        }
        Ok(Form::Call(Box::new(Call { function, mention, arguments, keyword })))
    }

    fn argument(&mut self, is_first: bool) -> Result<Expr> {
        let start = self.span();
        let first_mention = self.resolver.next_mention();
        let argument = self.item()?;
        if self.peek() != Token::Symbol("for") {
            return Ok(argument);
        }
        let generator = Form::Generator(self.comprehension(argument, first_mention)?);
        let generator = self.finish(start, generator);
        if !is_first || self.peek() == Token::Symbol(",") {
            let message = "a generator needs brackets of its own unless it is the only argument";
            let error = FormulaError::new(ErrorKind::Syntax, generator.span, message);
            return Err(error
                .help("write it as in `max((h for h in x), default=0)`")
                .mended_by(Mend::Bracket));
        }
        Ok(generator)
    }
}
