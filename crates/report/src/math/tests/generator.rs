//! Random formulas, rich in what is easy to set wrongly.

use fastrand::Rng;

/// In a shape, `T` is a term, `C` a condition, `L` a list, `D` a digit, `M` a modulus and `R` a
/// relation. `V` is a new variable, which the parts before and after it may read.
const TERMS: &[&str] = &[
    "(T + T)",
    "(T - T)",
    "T - T + T",
    "(T * T)",
    "D * T",
    "(T // M)",
    "(T % M)",
    "T % M",
    "(-T)",
    "-T",
    "(T ** 2)",
    "(T ^ T)",
    "(T >> D)",
    "(T << 1)",
    "(T & D)",
    "abs(T)",
    "min(T, T)",
    "max(T, T, T)",
    "sum(L)",
    "xor(L)",
    "min(L)",
    "max(L)",
    "(C)",
    "(T if C else T)",
    "(T and T)",
    "(C or T)",
    "(t := T)",
    "(i := T)",
    "x[T]",
    "g[-T]",
    "len(L)",
];
const LEAVES: &[&str] =
    &["D", "D", "x[D]", "g[D]", "g[0]", "g[1]", "x[2]", "x[-1]", "g[-2]", "n", "k", "m"];
const CONDITIONS: &[&str] = &[
    "T R T",
    "T R T R T",
    "T % M == D",
    "T % M != D",
    "D == T % M",
    "T % M == T % M",
    "T % 3 == T % 3 == D",
    "T % 2 == T % 2 == T % 2",
    "T % 2 == T % 2 != T % 2",
    "(T - T) % M == 0",
    "T % M == T",
    "(g[0] % 4 != D and g[D] % 4 != D and g[1] % M == D)",
    "T % M in (D, D)",
    "T % M not in [D, D, T]",
    "T in L",
    "T % M in L",
    "T",
    "T % M",
    "(not C)",
    "(C and C)",
    "(C or C)",
    "(C and (C or C) and C)",
    "(C and C or C and C)",
    "(C if C else C)",
    "(C if g[0] > g[1] else C or g[2] % 2)",
    "all(L)",
    "any(L)",
    "all(C for V in L)",
    "any(C for V in L if C)",
    "columns(L, M)",
    "((t := T) >= 0 and t R T)",
    "(any(y := L) and sum(y) R T)",
    "True",
    "False",
];
const LISTS: &[&str] = &[
    "x",
    "g",
    "g[D:]",
    "x[:D]",
    "g[-D:]",
    "x[D:-D]",
    "g[D::M]",
    "x[:T]",
    "[T, T]",
    "[]",
    "range(T % 4)",
    "range(D, n)",
    "range(-2, n + 1, M)",
    "[T for V in L]",
    "[T for V in L if C]",
    "(g[:1] + [T])",
    "[x[j] - g[j - 1] + T for j in range(n)]",
    "[T * g[j] for j in range(1, n) for V in x[:j]]",
    "[T % (n - j) for j in range(n)]",
    "[T % 3 == j for j in range(D)]",
];
const MODULI: &[&str] =
    &["2", "2", "3", "3", "4", "1", "(m + 1)", "(n - 2)", "(k - 1)", "(-3)", "g[1]"];
const RELATIONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
const DIGITS: &[&str] = &["0", "0", "1", "1", "2", "3", "5"];

pub(super) struct Generator {
    pub rng: Rng,
}

impl Generator {
    pub(super) fn term(&mut self, depth: usize) -> String {
        self.filled("T", depth + 1, 0)
    }

    pub(super) fn condition(&mut self, depth: usize) -> String {
        self.filled("C", depth + 1, 0)
    }

    /// `variables` are in scope, and are named `v0`, `v1` and so on.
    fn filled(&mut self, shape: &str, depth: usize, variables: usize) -> String {
        let with_own = variables + usize::from(shape.contains('V'));
        let depth = depth.saturating_sub(1);
        let mut text = String::new();
        // `True` and `False` are the only words with a capital.
        if shape.chars().all(char::is_alphabetic) && shape.len() > 1 {
            return shape.to_owned();
        }
        for letter in shape.chars() {
            let is_leaf = depth == 0 || self.rng.u8(..3) == 0;
            let (shapes, in_scope) = match letter {
                'V' => {
                    text += &format!("v{variables}");
                    continue;
                }
                'T' if is_leaf && with_own > 0 && self.rng.bool() => {
                    text += &format!("v{}", self.rng.usize(..with_own));
                    continue;
                }
                'T' => (if is_leaf { LEAVES } else { TERMS }, with_own),
                'C' => (if depth == 0 { &CONDITIONS[..4] } else { CONDITIONS }, with_own),
                'L' => (if depth == 0 { &LISTS[..4] } else { LISTS }, variables),
                'D' => (DIGITS, 0),
                'M' => (MODULI, 0),
                'R' => (RELATIONS, 0),
                _ => {
                    text.push(letter);
                    continue;
                }
            };
            let shape = shapes[self.rng.usize(..shapes.len())];
            text += &self.filled(shape, depth, in_scope);
        }
        text
    }
}
