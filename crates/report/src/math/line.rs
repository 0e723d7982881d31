//! Words and symbols in the order in which they are read.

/// A symbol as HTML and LaTeX write it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Symbol {
    pub unicode: &'static str,
    pub latex: &'static str,
}

impl Symbol {
    const fn new(unicode: &'static str, latex: &'static str) -> Self {
        Self { unicode, latex }
    }

    pub(super) const PLUS: Self = Self::new(" + ", " + ");
    pub(super) const MINUS: Self = Self::new(" − ", " - ");
    pub(super) const NEGATIVE: Self = Self::new("−", "-");
    pub(super) const TIMES: Self = Self::new(" · ", r" \cdot ");
    pub(super) const OVER: Self = Self::new("/", "/");
    pub(super) const MOD: Self = Self::new(" mod ", r" \bmod ");
    pub(super) const NIM_PLUS: Self = Self::new(" ⊕ ", r" \oplus ");
    pub(super) const EQUAL: Self = Self::new(" = ", " = ");
    pub(super) const NOT_EQUAL: Self = Self::new(" ≠ ", r" \ne ");
    pub(super) const LESS: Self = Self::new(" < ", " < ");
    pub(super) const AT_MOST: Self = Self::new(" ≤ ", r" \le ");
    pub(super) const GREATER: Self = Self::new(" > ", " > ");
    pub(super) const AT_LEAST: Self = Self::new(" ≥ ", r" \ge ");
    pub(super) const CONGRUENT: Self = Self::new(" ≡ ", r" \equiv ");
    pub(super) const NOT_CONGRUENT: Self = Self::new(" ≢ ", r" \not\equiv ");
    pub(super) const COMMA: Self = Self::new(", ", ", ");
    /// Between the residues of one congruence.
    pub(super) const OR_ELSE: Self = Self::new(", ", r",\, ");
    pub(super) const DOTS: Self = Self::new("…", r"\dots");
    pub(super) const OPEN: Self = Self::new("(", "(");
    pub(super) const CLOSE: Self = Self::new(")", ")");
    pub(super) const OPEN_FLOOR: Self = Self::new("⌊", r"\lfloor ");
    pub(super) const CLOSE_FLOOR: Self = Self::new("⌋", r" \rfloor");
    pub(super) const OPEN_BAR: Self = Self::new("|", r"\lvert ");
    pub(super) const CLOSE_BAR: Self = Self::new("|", r" \rvert");
    pub(super) const OPEN_INDICATOR: Self = Self::new("[", "[");
    pub(super) const CLOSE_INDICATOR: Self = Self::new("]", "]");
    pub(super) const SUM: Self = Self::new("∑", r"\sum");
    pub(super) const NIM_SUM: Self = Self::new("⨁", r"\bigoplus");
    pub(super) const MIN: Self = Self::new("min", r"\min");
    pub(super) const MAX: Self = Self::new("max", r"\max");
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Piece {
    /// Prose, with its spaces.
    Words(String),
    Name(String),
    Digits(String),
    Symbol(Symbol),
    Subscript(Line),
    Superscript(Line),
    /// A large operator, with what stands below it and above it.
    Limits(Symbol, Line, Line),
    /// `(mod …)`
    Modulus(Line),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Line(pub Vec<Piece>);

/// How mathematics is typed between backticks. A longer spelling comes before its prefix.
const SPELLINGS: [(&str, Symbol); 11] = [
    ("<=", Symbol::AT_MOST),
    (">=", Symbol::AT_LEAST),
    ("...", Symbol::DOTS),
    ("<", Symbol::LESS),
    (">", Symbol::GREATER),
    ("=", Symbol::EQUAL),
    ("+", Symbol::PLUS),
    ("-", Symbol::MINUS),
    (",", Symbol::COMMA),
    ("(", Symbol::OPEN),
    (")", Symbol::CLOSE),
];

impl Line {
    /// Prose with mathematics between backticks, where `g[i]` has a subscript.
    pub(super) fn of_prose(prose: &str) -> Self {
        let mut line = Self::default();
        for (at, stretch) in prose.split('`').enumerate() {
            if at % 2 == 0 {
                line.words(stretch)
            } else {
                line.typed(stretch)
            };
        }
        line
    }

    fn typed(&mut self, mut text: &str) -> &mut Self {
        while let Some(first) = text.chars().next() {
            let spelt = SPELLINGS.iter().find(|(spelling, _)| text.starts_with(spelling));
            let mut length = first.len_utf8();
            if let Some(&(spelling, symbol)) = spelt {
                let starts_a_term = match self.0.last() {
                    Some(Piece::Symbol(last)) => *last != Symbol::CLOSE,
                    last => matches!(last, None | Some(Piece::Words(_))),
                };
                let is_sign = symbol == Symbol::MINUS && starts_a_term;
                self.symbol(if is_sign { Symbol::NEGATIVE } else { symbol });
                length = spelling.len();
            } else if let ('[', Some(end)) = (first, text.find(']')) {
                self.push(Piece::Subscript(Self::default().typed(&text[1..end]).clone()));
                length = end + 1;
            } else if first.is_ascii_digit() {
                length = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
                self.push(Piece::Digits(text[..length].to_owned()));
            } else if first.is_ascii_alphabetic() {
                self.push(Piece::Name(first.to_string()));
            } else if first != ' ' {
                self.words(&text[..length]);
            }
            text = &text[length..];
        }
        self
    }

    pub(super) fn push(&mut self, piece: Piece) -> &mut Self {
        self.0.push(piece);
        self
    }

    pub(super) fn symbol(&mut self, symbol: Symbol) -> &mut Self {
        self.push(Piece::Symbol(symbol))
    }

    pub(super) fn words(&mut self, words: &str) -> &mut Self {
        if words.is_empty() { self } else { self.push(Piece::Words(words.to_owned())) }
    }

    /// Its stretches of prose and of mathematics.
    pub(super) fn stretches(&self) -> impl Iterator<Item = &[Piece]> {
        let is_math = |piece: &Piece| !matches!(piece, Piece::Words(_));
        self.0.chunk_by(move |a, b| is_math(a) && is_math(b))
    }

    /// About how many characters wide it is.
    pub(super) fn width(&self) -> usize {
        width(&self.0)
    }

    /// Whether it has this symbol, at any depth.
    pub(super) fn has(&self, symbol: Symbol) -> bool {
        self.0.iter().any(|piece| {
            matches!(piece, Piece::Symbol(found) | Piece::Limits(found, ..) if *found == symbol)
                || piece.inner_lines().iter().any(|inner| inner.has(symbol))
        })
    }
}

impl Piece {
    fn inner_lines(&self) -> Vec<&Line> {
        match self {
            Self::Subscript(line) | Self::Superscript(line) | Self::Modulus(line) => vec![line],
            Self::Limits(_, below, above) => vec![below, above],
            _ => Vec::new(),
        }
    }

    pub(super) fn width(&self) -> usize {
        match self {
            Self::Words(text) | Self::Name(text) | Self::Digits(text) => text.len(),
            Self::Symbol(symbol) => symbol.unicode.chars().count(),
            Self::Subscript(line) | Self::Superscript(line) => line.width(),
            Self::Limits(symbol, below, above) => {
                symbol.unicode.chars().count() + 1 + below.width().max(above.width())
            }
            Self::Modulus(line) => "  (mod )".len() + line.width(),
        }
    }
}

pub(super) fn width(pieces: &[Piece]) -> usize {
    pieces.iter().map(Piece::width).sum()
}

/// A stretch of mathematics up to this wide is kept on one line.
pub(super) const UNBROKEN_WIDTH: usize = 32;
