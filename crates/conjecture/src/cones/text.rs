//! Writes cases as a formula. Shared atoms are taken out, and opposite ones become `if` and `else`.

use std::rc::Rc;

use super::{
    atom::{Atom, Case},
    spelling::Names,
    vocabulary::{Phrase, Vocabulary},
};

/// The rule of `cases`, which defines those of `names` that it uses.
pub(super) fn formula(cases: &[&Case], names: Names, vocabulary: &mut Vocabulary) -> String {
    let (body, used) = body(cases, names, vocabulary);
    if used == 0 {
        return body;
    }
    let mut text = "[".to_owned();
    for (index, (name, definition)) in vocabulary.definitions.iter().enumerate() {
        if used >> index & 1 == 1 {
            text.push(*name);
            text.extend([" := ", definition, ", "]);
        }
    }
    text + &body + "][-1]"
}

/// The rule of `cases` with no definitions, and the names that it uses.
pub(super) fn body(cases: &[&Case], names: Names, vocabulary: &mut Vocabulary) -> (String, Names) {
    let mut atoms: Vec<Atom> = cases.iter().copied().flatten().copied().collect();
    atoms.sort_unstable();
    atoms.dedup();
    let number = |atom: &Atom| atoms.binary_search(atom).ok();
    let writer = Writer {
        phrases: atoms.iter().map(|&atom| vocabulary.phrase(atom, names)).collect(),
        opposites: atoms.iter().map(|&atom| number(&vocabulary.opposite(atom)?)).collect(),
        forms: atoms.partition_point(|atom| vocabulary.forms().contains(&atom.subject)),
    };
    let cases = cases.iter().map(|case| case.iter().filter_map(number).collect()).collect();
    let mut text = String::new();
    writer.write(&writer.factored(cases), Binding::Loosest, &mut text);
    (text, writer.phrases.iter().fold(0, |used, phrase| used | phrase.names))
}

/// A formula on the numbers of atoms.
enum Tree {
    /// All these atoms, and the rest if there is one.
    All(Vec<usize>, Option<Box<Tree>>),
    Any(Vec<Tree>),
    /// The first if the atom holds, and else the second.
    Either(usize, Box<[Tree; 2]>),
}

/// How tightly the place of a formula binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Loosest,
    Or,
    And,
}

struct Writer {
    phrases: Vec<Rc<Phrase>>,
    opposites: Vec<Option<usize>>,
    /// So many of the first atoms are no congruences.
    forms: usize,
}

impl Writer {
    fn factored(&self, mut cases: Vec<Vec<usize>>) -> Tree {
        if cases.iter().any(Vec::is_empty) {
            return Tree::All(Vec::new(), None);
        }
        let mut uses = vec![0; self.phrases.len()];
        cases.iter().flatten().for_each(|&atom| uses[atom] += 1);
        let mut shared = cases.first().cloned().unwrap_or_default();
        shared.retain(|&atom| uses[atom] == cases.len());
        if !shared.is_empty() {
            cases.iter_mut().for_each(|case| case.retain(|atom| !shared.contains(atom)));
            let has_rest = !cases.iter().any(Vec::is_empty);
            return Tree::All(shared, has_rest.then(|| self.factored(cases).into()));
        }

        let mut parts = Vec::new();
        while let Some(atom) = self.best_factor(&cases, &uses) {
            let opposite = self.opposites[atom].filter(|&opposite| uses[opposite] > 0);
            let is_in_group = |case: &mut Vec<usize>| {
                case.iter().any(|&own| own == atom || Some(own) == opposite)
            };
            let group: Vec<Vec<usize>> = cases.extract_if(.., is_in_group).collect();
            group.iter().flatten().for_each(|&atom| uses[atom] -= 1);
            parts.push(match opposite {
                Some(opposite) if parts.is_empty() && cases.is_empty() => {
                    self.split(group, atom, opposite)
                }
                _ => self.factored(group),
            });
        }
        parts.extend(cases.into_iter().map(|case| Tree::All(case, None)));
        if parts.len() == 1 { parts.remove(0) } else { Tree::Any(parts) }
    }

    /// The atom that saves the most if it is written once, for itself and its opposite.
    fn best_factor(&self, cases: &[Vec<usize>], uses: &[usize]) -> Option<usize> {
        let length = |atom: usize| {
            self.phrases[atom].left.len() + self.phrases[atom].right.len() + " and ".len()
        };
        let saving = |atom: usize| {
            let opposite =
                self.opposites[atom].map_or(0, |other| uses[other] * (length(other) - 3));
            (uses[atom] - 1) * length(atom) + opposite
        };
        let savings = cases.iter().flatten().map(|&atom| (saving(atom), std::cmp::Reverse(atom)));
        savings.max().filter(|(saving, _)| *saving > 0).map(|(_, atom)| atom.0)
    }

    /// Each of `cases` has `atom` or its `opposite`.
    fn split(&self, cases: Vec<Vec<usize>>, atom: usize, opposite: usize) -> Tree {
        let (with, without): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|case| case.contains(&atom));
        let mut sides = [(atom, with), (opposite, without)].map(|(atom, mut cases)| {
            cases.iter_mut().for_each(|case| case.retain(|&own| own != atom));
            (atom, self.factored(cases))
        });
        // A second `if` needs no brackets after `else`.
        sides.sort_by_key(|(atom, tree)| match tree {
            Tree::All(atoms, None) if atoms.is_empty() => (0, 0),
            Tree::Either(..) => (2, self.phrases[*atom].right.len()),
            _ => (1, self.phrases[*atom].right.len()),
        });
        match sides {
            [(atom, Tree::All(atoms, None)), (_, other)] if atoms.is_empty() => {
                Tree::Any(vec![Tree::All(vec![atom], None), other])
            }
            [(atom, first), (_, second)] => Tree::Either(atom, Box::new([first, second])),
        }
    }

    fn write(&self, tree: &Tree, place: Binding, text: &mut String) {
        let own = match tree {
            Tree::All(..) => Binding::And,
            Tree::Any(_) => Binding::Or,
            Tree::Either(..) => Binding::Loosest,
        };
        text.extend((own < place).then_some('('));
        match tree {
            Tree::All(atoms, rest) => {
                self.write_all(atoms, text);
                if let Some(rest) = rest {
                    text.push_str(" and ");
                    self.write(rest, Binding::And, text);
                }
            }
            Tree::Any(parts) if parts.is_empty() => text.push_str("False"),
            Tree::Any(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    text.extend((at > 0).then_some(" or "));
                    self.write(part, Binding::Or, text);
                }
            }
            Tree::Either(atom, sides) => {
                self.write(&sides[0], Binding::Or, text);
                text.extend([
                    " if ",
                    &self.phrases[*atom].left,
                    &self.phrases[*atom].right,
                    " else ",
                ]);
                self.write(&sides[1], Binding::Loosest, text);
            }
        }
        text.extend((own < place).then_some(')'));
    }

    /// Comparisons come before congruences. Equations of a kind with the same right side are a chain.
    fn write_all(&self, atoms: &[usize], text: &mut String) {
        text.extend(atoms.is_empty().then_some("True"));
        let mut atoms: Vec<(bool, &Phrase)> =
            atoms.iter().map(|&atom| (atom >= self.forms, &*self.phrases[atom])).collect();
        atoms.sort_by_key(|&(is_congruence, phrase)| is_congruence.then_some(&phrase.left));
        while !atoms.is_empty() {
            let (kind, first) = atoms.remove(0);
            text.push_str(&first.left);
            let joins = |(own, other): &mut (bool, &Phrase)| {
                *own == kind && other.right == first.right && first.right.starts_with(" ==")
            };
            atoms.extract_if(.., joins).for_each(|(_, other)| text.extend([" == ", &other.left]));
            text.push_str(&first.right);
            text.extend((!atoms.is_empty()).then_some(" and "));
        }
    }
}
