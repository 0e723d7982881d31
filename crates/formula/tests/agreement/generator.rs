//! Makes random formulas from the [grammar](crate::grammar).

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::grammar::*;

/// Few names, so that they are often rebound. `n` and `max` hide names that have a meaning.
const LOOP_NAMES: &[&str] = &["h", "h", "i", "i", "j", "j", "h", "i", "j", "n", "max", "u"];
const ASSIGNED_NAMES: &[&str] =
    &["t", "t", "t", "t", "t", "t", "u", "u", "u", "v", "v", "k", "sum", "i"];

const TARGETS: &[&str] = &["(1, 2)", "1, 2", "(1), 2,"];

/// What the generator does besides filling in templates.
pub const SITUATIONS: &[&str] = &[NESTED, REBOUND, READ_EARLY, UNPACKED, LAZY_ITERABLE];
const NESTED: &str = "a comprehension within another";
const REBOUND: &str = "two clauses bind one name";
const READ_EARLY: &str = "a name is read ahead of its clause";
const UNPACKED: &str = "a clause unpacks a pair";
const LAZY_ITERABLE: &str = "a generator as an iterable";

pub struct Sample {
    pub text: String,
    /// The templates and situations that went into it.
    pub constructs: BTreeSet<&'static str>,
    /// Whether a random edit may have taken it outside the language.
    pub has_slip: bool,
}

pub fn sample(seed: u64) -> Sample {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        constructs: BTreeSet::new(),
        bound: Vec::new(),
        upcoming: Vec::new(),
        is_in_iterable: false,
    };
    let depth = generator.rng.u32(1..=4);
    let root = generator.pick(&["#", "#", "#", "#", "@", "#, §", "[?]", "sum(?)"]);
    let body = generator.expand(root, depth);
    // `t` and `u` start with a value, and `v` and `w` have one only at some positions.
    let text =
        format!("(t := 1, u := x[1], x[0] and (v := 2), x[1] and (w := g)[0], ({body}))[-1]");
    let text = if generator.one_in(8) { body } else { text };
    let mut text = if generator.one_in(8) { generator.respace(&text) } else { text };
    let has_slip = generator.one_in(16);
    if has_slip {
        generator.slip(&mut text);
    }
    Sample { text, constructs: generator.constructs, has_slip }
}

struct Generator {
    rng: Rng,
    constructs: BTreeSet<&'static str>,
    /// The variables of the clauses around the part in hand.
    bound: Vec<&'static str>,
    /// The variables of the clauses that follow it.
    upcoming: Vec<&'static str>,
    is_in_iterable: bool,
}

impl Generator {
    fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.rng.usize(..options.len())]
    }

    /// Fills in one of `templates`. In an iterable `:=` is invalid, so there it is left out.
    fn construct(&mut self, templates: &[&'static str], depth: u32) -> String {
        let mut template = self.pick(templates);
        while self.is_in_iterable && template.contains(":=") {
            template = self.pick(templates);
        }
        self.constructs.insert(template);
        self.expand(template, depth.saturating_sub(1))
    }

    fn expand(&mut self, template: &str, depth: u32) -> String {
        let mut text = String::new();
        for symbol in template.chars() {
            text += &match symbol {
                '#' => self.number(depth),
                '@' => self.list(depth),
                '§' => self.construct(PAIRS, depth),
                '$' => self.iterable(depth),
                '?' => self.comprehension(depth),
                '¡' => self.pick(ASSIGNED_NAMES).to_owned(),
                '¿' => format!("({})", self.construct(FAILING, depth)),
                _ => symbol.to_string(),
            };
        }
        text
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 || self.one_in(5) {
            return self.leaf();
        }
        let templates = match self.rng.u32(..100) {
            0..2 => INVALID,
            2..8 => GUARDS,
            8..10 => FAILING_IF_PRESENT,
            _ => NUMBERS,
        };
        let number = self.construct(templates, depth);
        // Without brackets, precedence decides what it means.
        if self.one_in(5) { number } else { format!("({number})") }
    }

    fn leaf(&mut self) -> String {
        let name = match self.rng.u32(..20) {
            0..8 if !self.bound.is_empty() => self.bound[self.rng.usize(..self.bound.len())],
            8..11 if !self.upcoming.is_empty() => return self.early_read(),
            11..14 => self.pick(&["t", "t", "t", "u", "u", "v"]),
            14 => return self.construct(RARE_LEAVES, 0),
            _ => return self.construct(LEAVES, 0),
        };
        name.to_owned()
    }

    /// Reads a variable that can only have a value from an earlier round of its loop.
    fn early_read(&mut self) -> String {
        self.constructs.insert(READ_EARLY);
        let name = self.upcoming[self.rng.usize(..self.upcoming.len())];
        let round = self.bound.last().copied().unwrap_or("t");
        format!("({name} if {round} else {})", self.pick(&["x[0] > 1", "g[1]", "1"]))
    }

    fn list(&mut self, depth: u32) -> String {
        if depth == 0 || self.one_in(3) {
            return self
                .pick(&["x", "x", "x", "g", "g", "[0, 1]", "[0, 1, 2]", "x[1:]", "w"])
                .to_owned();
        }
        self.construct(LISTS, depth)
    }

    fn iterable(&mut self, depth: u32) -> String {
        if depth == 0 || !self.one_in(3) {
            return self.list(depth);
        }
        self.constructs.insert(LAZY_ITERABLE);
        format!("({})", self.comprehension(depth - 1))
    }

    fn comprehension(&mut self, depth: u32) -> String {
        let bound_before = self.bound.len();
        let upcoming_before = self.upcoming.len();
        if bound_before > 0 {
            self.constructs.insert(NESTED);
        }
        let count = self.rng.usize(2..7) / 2;
        let names: Vec<&str> = (0..count).map(|_| self.pick(LOOP_NAMES)).collect();
        let mut clauses = String::new();
        for (at, &name) in names.iter().enumerate() {
            clauses += &self.for_clause(name, depth);
            if names[..at].contains(&name) {
                self.constructs.insert(REBOUND);
            }
            self.upcoming.truncate(upcoming_before);
            self.upcoming.extend(&names[at + 1..]);
            while self.one_in(3) {
                clauses += &format!(" if ({})", self.number(depth));
            }
        }
        let element = self.number(depth);
        self.bound.truncate(bound_before);
        element + &clauses
    }

    fn for_clause(&mut self, name: &'static str, depth: u32) -> String {
        let was_in_iterable = std::mem::replace(&mut self.is_in_iterable, true);
        let clause = if self.one_in(6) {
            self.constructs.insert(UNPACKED);
            let second = self.pick(LOOP_NAMES);
            let target = self.pick(TARGETS).replace('1', name).replace('2', second);
            let pairs = self.construct(PAIRS, depth);
            self.bound.push(second);
            format!(" for {target} in {pairs}")
        } else {
            format!(" for {name} in {}", self.iterable(depth))
        };
        self.is_in_iterable = was_in_iterable;
        self.bound.push(name);
        clause
    }

    fn respace(&mut self, text: &str) -> String {
        let mut spaced = String::new();
        for word in text.split(' ') {
            let gap = if self.one_in(4) { self.pick(GAPS) } else { " " };
            self.constructs.insert(gap);
            spaced.extend([word, gap]);
        }
        spaced
    }

    fn slip(&mut self, text: &mut String) {
        let start = text.floor_char_boundary(self.rng.usize(..text.len()));
        let end = text.floor_char_boundary(start + self.rng.usize(..3));
        text.replace_range(start..end, self.pick(SLIPS));
    }
}
