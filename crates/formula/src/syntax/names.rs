//! Python's scopes: a `for` variable belongs to its comprehension, and every other name is global.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::tree::{BUILTINS, Slot};
use crate::{ErrorKind, FormulaError, error::Result, span::Span};

/// The names that every formula starts with. Their slots are their places here.
const GIVEN: [&str; 5] = ["x", "g", "n", "k", "m"];

/// The slots of `x`, of `g`, and of `n`, `k` and `m`.
pub(crate) const HEAPS: Slot = 0;
pub(crate) const GAPS: Slot = 1;
pub(crate) const NUMBERS: Range<Slot> = 2..GIVEN.len();

/// What Python allows as no variable, besides the keywords that formulas have.
const RESERVED: [&str; 27] = [
    "None",
    "__debug__",
    "as",
    "assert",
    "async",
    "await",
    "break",
    "class",
    "continue",
    "def",
    "del",
    "elif",
    "except",
    "finally",
    "from",
    "global",
    "import",
    "is",
    "lambda",
    "nonlocal",
    "pass",
    "raise",
    "return",
    "try",
    "while",
    "with",
    "yield",
];

/// Which variable each mention of a name means.
#[derive(Debug)]
pub(crate) struct Names {
    /// Only a call can mean no variable.
    slots: Vec<Option<Slot>>,
    /// The variables of comprehensions.
    locals: HashSet<Slot>,
    carried: HashSet<Slot>,
    /// A place at which each variable is mentioned.
    spans: HashMap<Slot, Span>,
    pub variables: usize,
    /// The first place at which `g` is read, and `k` and `m`, unless the formula gives it a value itself.
    pub reads_g: Option<Span>,
    pub reads_k: Option<Span>,
    pub reads_m: Option<Span>,
    /// The first call of `loss`, `grundy` or `remoteness`.
    pub looks_up: Option<Span>,
    /// Whether a `:=` gives `x`, `g`, `n`, `k` or `m` another value.
    pub assigns_given: bool,
    /// Whether a variable has the name of a function that is called.
    hides_function: bool,
}

/// Whether a variable hides the function that a call names.
pub(crate) enum Shadow {
    Never,
    /// A comprehension's variable hides it even while it has no value.
    Always,
    OnceAssigned(Slot),
}

impl Names {
    pub(crate) fn slot(&self, mention: usize) -> Slot {
        self.slots[mention].expect("an unknown name is refused by the parser")
    }

    /// The name of a variable that every formula starts with.
    pub(crate) fn given(slot: Slot) -> Option<&'static str> {
        GIVEN.get(slot).copied()
    }

    /// The name of a variable that `text` mentions.
    pub(crate) fn spelling<'t>(&self, slot: Slot, text: &'t str) -> &'t str {
        let Span { start, end } = self.spans[&slot];
        &text[start..end]
    }

    /// Whether a name may not mean what it seems to: a variable hides a function that is called, a
    /// `:=` assigns to `x`, `g`, `n`, `k` or `m`, or a `for` variable is read ahead of its clause.
    pub(crate) fn hides_one(&self) -> bool {
        self.hides_function || self.assigns_given || !self.carried.is_empty()
    }

    pub(crate) fn shadow(&self, mention: usize) -> Shadow {
        match self.slots[mention] {
            None => Shadow::Never,
            Some(slot) if self.locals.contains(&slot) => Shadow::Always,
            Some(slot) => Shadow::OnceAssigned(slot),
        }
    }

    /// Whether a `for` variable is read ahead of a clause that binds it, and so may be seen with
    /// the value that an earlier round of the loop left in it.
    pub(crate) fn is_carried(&self, slot: Slot) -> bool {
        self.carried.contains(&slot)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Read,
    Assign,
    Call,
}

struct Mention<'a> {
    name: &'a str,
    span: Span,
    role: Role,
    slot: Option<Slot>,
}

impl Mention<'_> {
    fn looks_up(&self) -> bool {
        self.role == Role::Call
            && BUILTINS
                .iter()
                .any(|&(name, function, ..)| name == self.name && function.is_lookup())
    }
}

/// Collects mentions while parsing. An element comes before its `for`, so they are resolved later.
pub(super) struct Resolver<'a> {
    mentions: Vec<Mention<'a>>,
    variables: usize,
    carried: HashSet<Slot>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new() -> Self {
        Self { mentions: Vec::new(), variables: GIVEN.len(), carried: HashSet::default() }
    }

    /// The number that the next mention will get.
    pub(super) fn next_mention(&self) -> usize {
        self.mentions.len()
    }

    pub(super) fn mention(&mut self, name: &'a str, span: Span, role: Role) -> usize {
        self.mentions.push(Mention { name, span, role, slot: None });
        self.mentions.len() - 1
    }

    pub(super) fn new_variable(&mut self) -> Slot {
        self.variables += 1;
        self.variables - 1
    }

    /// Refuses a `:=` among the mentions from `first` on, which make the list of a `for`.
    pub(super) fn forbid_assignment(&self, first: usize) -> Result<()> {
        let Some(mention) =
            self.mentions[first..].iter().find(|mention| mention.role == Role::Assign)
        else {
            return Ok(());
        };
        let message = "`:=` cannot stand in the list of a `for`";
        Err(FormulaError::new(ErrorKind::Syntax, mention.span, message)
            .help("name the value before the comprehension"))
    }

    /// Notes which of the variables that a `for` has just `bound` are mentioned from `first` on.
    pub(super) fn note_carried(&mut self, first: usize, bound: &HashMap<&str, Slot>) {
        let free = self.mentions[first..].iter().filter(|mention| mention.slot.is_none());
        self.carried.extend(free.filter_map(|mention| bound.get(mention.name)));
    }

    /// Gives `locals` the mentions in `range` that no inner comprehension has taken.
    pub(super) fn bind(&mut self, range: Range<usize>, locals: &HashMap<&str, Slot>) -> Result<()> {
        for mention in self.mentions[range].iter_mut().filter(|mention| mention.slot.is_none()) {
            mention.slot = locals.get(mention.name).copied();
            if mention.role == Role::Assign && mention.slot.is_some() {
                let message = "`:=` cannot assign to the variable of a comprehension";
                return Err(FormulaError::new(ErrorKind::Syntax, mention.span, message));
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Names> {
        let locals = (GIVEN.len()..self.variables).collect();
        let mut globals: HashMap<&str, Slot> = GIVEN.into_iter().zip(0..).collect();
        for mention in self.mentions.iter().filter(|mention| mention.role == Role::Assign) {
            globals.entry(mention.name).or_insert(self.variables);
            self.variables += 1;
        }
        let first_read = |name: &str| {
            let global = || {
                self.mentions
                    .iter()
                    .filter(|mention| mention.slot.is_none() && mention.name == name)
            };
            global()
                .next()
                .filter(|_| !global().any(|mention| mention.role == Role::Assign))
                .map(|mention| mention.span)
        };
        let slots = self.mentions.iter().map(|mention| {
            match mention.slot.or_else(|| globals.get(mention.name).copied()) {
                None if mention.role != Role::Call => Err(unknown(mention)),
                slot => Ok(slot),
            }
        });
        let slots: Vec<Option<Slot>> = slots.collect::<Result<_>>()?;
        let mentions = slots.iter().zip(&self.mentions);
        let hides_function =
            mentions.clone().any(|(slot, mention)| mention.role == Role::Call && slot.is_some());
        Ok(Names {
            spans: mentions.filter_map(|(slot, mention)| Some(((*slot)?, mention.span))).collect(),
            slots,
            variables: self.variables,
            reads_g: first_read("g"),
            reads_k: first_read("k"),
            reads_m: first_read("m"),
            looks_up: self.mentions.iter().find(|mention| mention.looks_up()).map(|call| call.span),
            assigns_given: (self.mentions.iter())
                .any(|mention| mention.role == Role::Assign && GIVEN.contains(&mention.name)),
            hides_function,
            locals,
            carried: self.carried,
        })
    }
}

/// Checks that `name` may be given a value.
pub(super) fn check_variable(name: &str, span: Span) -> Result<()> {
    if RESERVED.contains(&name) {
        let message = format!("`{name}` is reserved in Python, and cannot name a value");
        return Err(FormulaError::new(ErrorKind::Syntax, span, message));
    }
    Ok(())
}

fn unknown(Mention { name, span, .. }: &Mention<'_>) -> FormulaError {
    let indexed = name.strip_prefix(['x', 'g']).filter(|index| index.parse::<usize>().is_ok());
    let help = match (*name, indexed) {
        ("true", _) => "write `True`".to_owned(),
        ("false", _) => "write `False`".to_owned(),
        (_, Some(index)) => format!("write `{}[{index}]`", &name[..1]),
        _ if BUILTINS.iter().any(|builtin| builtin.0 == *name) => {
            format!("it is a function, as in `{name}(x)`")
        }
        _ => "the names are x (the heaps), g (the gaps), n, k and m".to_owned(),
    };
    FormulaError::new(ErrorKind::Name, *span, format!("unknown name `{name}`")).help(help)
}
