//! The subjects that a rule may ask about, and how an atom is written.

use std::{ops::Range, rc::Rc};

use foldhash::{HashMap, HashMapExt};

use super::{
    atom::{Atom, Subject, Test},
    lattice::{Vector, least_remainder, unit},
    spelling::{Names, in_list, wall_name},
};

/// An atom in words.
pub(super) struct Phrase {
    pub left: String,
    /// What follows, from the operator on.
    pub right: String,
    /// The names that it uses.
    pub names: Names,
}

struct Entry {
    subject: Subject,
    /// Ways to write the form, and the names that each needs. The first needs none.
    texts: Vec<(String, Names)>,
}

/// Subjects are numbered: the active gaps, the walls, and then remainders as they are met.
pub(super) struct Vocabulary {
    entries: Vec<Entry>,
    gaps: usize,
    forms: usize,
    remainders: HashMap<Subject, usize>,
    /// The letter and the definition of each name.
    pub definitions: Vec<(char, String)>,
    phrases: HashMap<(Atom, Names), Rc<Phrase>>,
}

impl Vocabulary {
    pub(super) fn new(size: usize, active: &[usize], walls: &[Vector]) -> Self {
        let entry = |form: Vector| Entry {
            texts: vec![(in_list('g', &form), 0)],
            subject: Subject { form, modulus: None },
        };
        let mut entries: Vec<Entry> = active.iter().map(|&gap| entry(unit(size, gap))).collect();
        let mut definitions = Vec::new();
        for (index, wall) in walls.iter().enumerate() {
            let mut entry = entry(wall.clone());
            definitions.push((wall_name(index), entry.texts[0].0.clone()));
            entry.texts.push((wall_name(index).into(), 1 << index));
            entries.push(entry);
        }
        definitions.push(('S', "sum(x)".to_owned()));
        let (gaps, forms) = (active.len(), entries.len());
        Self {
            entries,
            gaps,
            forms,
            remainders: HashMap::new(),
            definitions,
            phrases: HashMap::new(),
        }
    }

    pub(super) fn all_names(&self) -> Names {
        (1 << self.definitions.len()) - 1
    }

    /// The subjects that are compared with a number.
    pub(super) fn forms(&self) -> Range<usize> {
        0..self.forms
    }

    pub(super) fn remainders(&self) -> Range<usize> {
        self.forms..self.entries.len()
    }

    #[inline]
    pub(super) fn subject(&self, number: usize) -> &Subject {
        &self.entries[number].subject
    }

    pub(super) fn holds(&self, case: &[Atom], gaps: &[i64]) -> bool {
        case.iter().all(|atom| atom.test.passes(self.subject(atom.subject).at(gaps)))
    }

    /// The number of the remainder of `form`, which may be written as `text`.
    pub(super) fn remainder(
        &mut self,
        form: &[i64],
        modulus: i8,
        text: Option<(String, Names)>,
    ) -> usize {
        let least = |&entry: &i64| least_remainder(entry, modulus.into());
        let subject = Subject { form: form.iter().map(least).collect(), modulus: Some(modulus) };
        let number = *self.remainders.entry(subject.clone()).or_insert(self.entries.len());
        if number == self.entries.len() {
            self.entries.push(Entry { texts: vec![(in_list('g', &subject.form), 0)], subject });
        }
        let texts = &mut self.entries[number].texts;
        let total = 1 << (self.definitions.len() - 1);
        let spelled_out =
            |(text, names): (String, Names)| (text.replace('S', "sum(x)"), names & !total);
        for (text, names) in text.clone().into_iter().chain(text.map(spelled_out)) {
            if !texts.iter().any(|(old, needed)| needed & !names == 0 && old.len() <= text.len()) {
                texts.push((text, names));
                self.phrases.clear();
            }
        }
        number
    }

    /// The atom that holds exactly where `atom` does not, if there is one.
    pub(super) fn opposite(&self, atom: Atom) -> Option<Atom> {
        let test = match atom.test {
            Test::AtLeast(cut) => Test::AtMost(cut - 1),
            Test::AtMost(cut) => Test::AtLeast(cut + 1),
            Test::Equal(_) => return None,
            Test::Among(some) => {
                Test::Among(some ^ ((1 << self.subject(atom.subject).modulus?) - 1))
            }
        };
        Some(Atom { test, ..atom })
    }

    /// The shortest way to write `atom`, if only these `names` are defined.
    pub(super) fn phrase(&mut self, atom: Atom, names: Names) -> Rc<Phrase> {
        let entry = &self.entries[atom.subject];
        let usable = entry.texts.iter().filter(|(_, needed)| needed & !names == 0);
        let (text, names) = usable.min_by_key(|(text, _)| text.len()).expect("one needs no name");
        let make = || {
            let (left, right) = match (entry.subject.modulus, atom.test) {
                (Some(modulus), Test::Among(some)) => congruence(text, modulus, some),
                _ if *names == 0 && atom.subject >= self.gaps => {
                    balanced(&entry.subject.form, atom.test)
                }
                (_, Test::AtMost(0)) if atom.subject < self.gaps => {
                    (text.clone(), " == 0".to_owned())
                }
                (_, test) => {
                    let (operator, number) = comparison(test);
                    (text.clone(), format!(" {operator} {number}"))
                }
            };
            Rc::new(Phrase { left, right, names: *names })
        };
        Rc::clone(self.phrases.entry((atom, *names)).or_insert_with(make))
    }
}

fn congruence(text: &str, modulus: i8, some: u64) -> (String, String) {
    let left = if text.contains(' ') { format!("({text})") } else { text.to_owned() };
    let (passing, failing): (Vec<i8>, Vec<i8>) =
        (0..modulus).partition(|value| some >> value & 1 == 1);
    let listed = |values: &[i8]| values.iter().map(i8::to_string).collect::<Vec<_>>().join(", ");
    let right = match (&passing[..], &failing[..]) {
        ([only], _) => format!(" == {only}"),
        (_, [only]) => format!(" != {only}"),
        _ if failing.len() + 1 < passing.len() => format!(" not in [{}]", listed(&failing)),
        _ => format!(" in [{}]", listed(&passing)),
    };
    (format!("{left} % {modulus}"), right)
}

/// The operator and the number. It is strict where that brings the number to 0 or saves a sign.
fn comparison(test: Test) -> (&'static str, i8) {
    match test {
        Test::AtLeast(cut) if cut > 0 => (">", cut - 1),
        Test::AtLeast(cut) => (">=", cut),
        Test::AtMost(cut) if cut < 0 => ("<", cut + 1),
        Test::AtMost(cut) => ("<=", cut),
        Test::Equal(cut) => ("==", cut),
        Test::Among(_) => unreachable!("only a remainder is asked to be among some"),
    }
}

/// A difference reads better with its negative terms on the other side.
fn balanced(form: &[i64], test: Test) -> (String, String) {
    let side = |sign: i64| {
        in_list('g', &form.iter().map(|entry| (sign * entry).max(0)).collect::<Vector>())
    };
    let (operator, number) = comparison(test);
    let right = match (side(-1), number) {
        (right, _) if right.is_empty() => number.to_string(),
        (right, 0) => right,
        (right, ..0) => format!("{right} - {}", -number),
        (right, _) => format!("{right} + {number}"),
    };
    (side(1), format!(" {operator} {right}"))
}
