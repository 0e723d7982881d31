//! One value of a result.

use std::{
    borrow::Cow,
    io::{self, Write},
    sync::Arc,
};

use moore_formula::{Formula, Value};
use moore_rules::{Game, Heap, Measure, Outcome, Play, Position};

use super::{Format, escape};
use crate::oracle::Positions;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Cell<'a> {
    Null,
    Bool(bool),
    Count(u128),
    Text(Cow<'a, str>),
    /// A word that needs no escaping in any format.
    Word(&'static str),
    /// The position that a row is about. CSV gives each heap a column.
    Heaps(Cow<'a, [Heap]>),
    /// Any other position, or list of numbers.
    Numbers(Vec<u64>),
    List(Vec<Cell<'a>>),
    Positions(Arc<Positions>),
    /// A formula as it was typed, for programs, and on one line, which no format can alter.
    Formula(Box<[String; 2]>),
    /// A cell that is in its format already.
    Written(Cow<'a, str>),
    /// What a formula gave.
    Value(Value),
}

/// A row with the name of each cell.
pub(crate) type Record = Vec<(&'static str, Cell<'static>)>;

/// The cells that say which game and board a row is about.
pub(crate) fn parameters(heaps: usize, max: Option<Heap>, game: &Game) -> Record {
    vec![
        ("n", heaps.into()),
        ("max", max.into()),
        ("k", game.heaps_per_move().into()),
        ("m", game.cap().into()),
        ("touch", game.touch().map(|counts| Cell::Numbers(counts.to_vec())).into()),
        ("misere", (game.play() == Play::Misere).into()),
    ]
}

/// A searched value: a word for an outcome, and otherwise the number.
pub(crate) fn value_cell(measure: Measure, value: u64) -> Cell<'static> {
    match measure {
        Measure::Outcome => measure.outcome(value, Play::Normal).into(),
        _ => value.into(),
    }
}

/// A searched value for prose, as in `is a win` or `has Grundy value 3`.
pub(crate) fn describe_value(measure: Measure, value: u64) -> String {
    match measure {
        Measure::Outcome => format!("is a {}", measure.outcome(value, Play::Normal)),
        _ => format!("has {measure} {value}"),
    }
}

/// A count with its thousands set apart, for prose.
pub(crate) fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

impl Cell<'_> {
    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Count(_))
            || matches!(self, Self::Value(value) if value.as_number().is_some())
    }

    /// Appends the cell as `format` writes it.
    #[inline]
    pub(crate) fn write(&self, format: Format, out: &mut Vec<u8>) {
        let is_json = format == Format::Json;
        match self {
            Self::Null if is_json => out.extend(b"null"),
            Self::Null if format == Format::Csv => {}
            Self::Null => out.push(b'-'),
            Self::Bool(true) => out.extend(if format.is_data() { "true" } else { "yes" }.bytes()),
            Self::Bool(false) => out.extend(if format.is_data() { "false" } else { "no" }.bytes()),
            Self::Count(count) => out.extend(itoa::Buffer::new().format(*count).as_bytes()),
            Self::Word(word) if is_json => {
                out.push(b'"');
                out.extend_from_slice(word.as_bytes());
                out.push(b'"');
            }
            Self::Word(word) => out.extend_from_slice(word.as_bytes()),
            Self::Written(text) => out.extend_from_slice(text.as_bytes()),
            Self::Formula(forms) => {
                out.extend(escaped(&forms[usize::from(!format.is_data())], format).bytes())
            }
            Self::Positions(_) => self.stream(format, out).expect("a vector takes any write"),
            Self::Text(text) => out.extend(escaped(text, format).as_bytes()),
            Self::Heaps(heaps) if format == Format::Csv => join(heaps, b',', out),
            Self::Heaps(heaps) => numbers(heaps, is_json, out),
            Self::Numbers(list) => numbers(list, is_json, out),
            Self::Value(value) => match (value.items(), value.as_truth()) {
                (Some(items), _) if is_json => {
                    Self::List(items.into_iter().map(Self::Value).collect()).write(format, out)
                }
                (Some(_), _) => out.extend(escaped(&value.to_string(), format).as_bytes()),
                (_, Some(truth)) if format.is_data() => Self::Bool(truth).write(format, out),
                _ => out.extend(value.to_string().as_bytes()),
            },
            Self::List(cells) if is_json => {
                let cells: Vec<String> = cells.iter().map(|cell| cell.render(format)).collect();
                out.extend(format!("[{}]", cells.join(",")).as_bytes());
            }
            Self::List(cells) => {
                let cells: Vec<String> =
                    cells.iter().map(|cell| cell.render(Format::Text)).collect();
                out.extend(escaped(&cells.join("; "), format).as_bytes());
            }
        }
    }

    /// Writes the cell without holding all of it: a line of play may have a million positions.
    pub(crate) fn stream(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        let Self::Positions(positions) = self else {
            self.write(format, &mut bytes);
            return out.write_all(&bytes);
        };
        let [opening, separator, closing] = match format {
            Format::Json => ["[", ",", "]"],
            Format::Csv if positions.len() > 1 => ["\"", "; ", "\""],
            _ => ["", "; ", ""],
        };
        out.write_all(opening.as_bytes())?;
        for (at, position) in positions.iter().enumerate() {
            bytes.clear();
            bytes.extend(if at > 0 { separator } else { "" }.bytes());
            numbers(position.heaps(), format == Format::Json, &mut bytes);
            out.write_all(&bytes)?;
        }
        out.write_all(closing.as_bytes())
    }

    pub(crate) fn render(&self, format: Format) -> String {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes);
        String::from_utf8(bytes).expect("cells write text")
    }
}

pub(super) fn escaped(text: &str, format: Format) -> String {
    match format {
        Format::Json => serde_json::Value::from(text).to_string(),
        Format::Csv => escape::csv(text),
        Format::Markdown => escape::markdown(text),
        Format::Latex => escape::latex(text),
        Format::Html => escape::html(text),
        _ => text.replace(char::is_control, " "),
    }
}

#[inline]
fn numbers(list: &[u64], is_json: bool, out: &mut Vec<u8>) {
    if is_json {
        out.push(b'[');
        join(list, b',', out);
        out.push(b']');
    } else {
        join(list, b' ', out);
    }
}

#[inline]
fn join(list: &[u64], separator: u8, out: &mut Vec<u8>) {
    for (at, &number) in list.iter().enumerate() {
        if at > 0 {
            out.push(separator);
        }
        for &digit in itoa::Buffer::new().format(number).as_bytes() {
            out.push(digit);
        }
    }
}

macro_rules! conversions {
    ($($type:ty => $convert:expr,)*) => {
        $(impl From<$type> for Cell<'_> {
            #[inline]
            fn from(value: $type) -> Self {
                $convert(value)
            }
        })*
    };
}

conversions! {
    bool => Cell::Bool,
    u128 => Cell::Count,
    u64 => |count: u64| Cell::Count(count.into()),
    usize => |count| Cell::Count(count as u128),
    String => |text| Cell::Text(Cow::Owned(text)),
    &str => |text: &str| Cell::Text(Cow::Owned(text.to_owned())),
    &Formula => |formula: &Formula| Cell::Formula(Box::new([formula.text().to_owned(), formula.one_line()])),
    &Position => |position: &Position| Cell::Numbers(position.heaps().to_vec()),
    Outcome => |outcome| Cell::Word(if outcome == Outcome::Loss { "loss" } else { "win" }),
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<'a, T: Into<Cell<'a>>> FromIterator<T> for Cell<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Self {
        Self::List(cells.into_iter().map(Into::into).collect())
    }
}
