//! The fields of a row, for every format but JSON.
//!
//! A row is a struct that derives `Serialize`. Its fields are found by [`for_each_field`], and each
//! is written as plain text: a list of numbers with spaces between them, any other list with `; `.

mod fields;
mod plain;
mod unsupported;

use std::io::{self, Write};

pub(crate) use fields::{Fields, for_each_field};
pub(crate) use plain::{Items, Numeral, text_of};
use plain::{Kind, Plain};
use serde::Serialize;

use crate::{escape::escaped, format::Format};

/// What a table must know of a value before it writes it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shape {
    kind: Kind,
    /// The characters of its plain text.
    pub width: usize,
    has_semicolon: bool,
}

impl Shape {
    /// Measures a value without holding its text: a line of play may have a million positions.
    pub(crate) fn of<T: Serialize + ?Sized>(value: &T) -> io::Result<Self> {
        let mut shape = Self { kind: Kind::Null, width: 0, has_semicolon: false };
        shape.kind = value.serialize(Plain::new(&mut shape))?;
        Ok(shape)
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Numeral)
    }

    /// Whether it is nothing, or "no".
    pub(crate) fn is_blank(self) -> bool {
        matches!(self.kind, Kind::Null | Kind::Truth(false))
    }

    /// Writes the value that has this shape as `format` wants it.
    pub(crate) fn write<T: Serialize + ?Sized>(
        self,
        value: &T,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let is_csv = format == Format::Csv;
        match self.kind {
            Kind::Null if is_csv => Ok(()),
            Kind::Truth(truth) if is_csv => write!(out, "{truth}"),
            Kind::Text | Kind::List { has_text: true } => {
                out.write_all(escaped(&text_of(value)?, format).as_bytes())
            }
            _ => {
                let quote: &[u8] = if is_csv && self.has_semicolon { b"\"" } else { b"" };
                out.write_all(quote)?;
                value.serialize(Plain::new(out))?;
                out.write_all(quote)
            }
        }
    }
}

impl Write for Shape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.width += String::from_utf8_lossy(bytes).chars().count();
        self.has_semicolon |= bytes.contains(&b';');
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes one value as `format` wants it.
pub(crate) fn write<T: Serialize + ?Sized>(
    value: &T,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    Shape::of(value)?.write(value, format, out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(value: impl Serialize) -> [String; 3] {
        [Format::Text, Format::Csv, Format::Latex].map(|format| {
            let mut out = Vec::new();
            write(&value, format, &mut out).unwrap();
            String::from_utf8(out).unwrap()
        })
    }

    #[test]
    fn each_kind_of_value_has_its_form() {
        assert_eq!(written(None::<u64>), ["-", "", "-"]);
        assert_eq!(written(true), ["yes", "true", "yes"]);
        assert_eq!(written(u128::MAX)[1], u128::MAX.to_string());
        assert_eq!(written(-3), ["-3", "-3", "-3"]);
        assert_eq!(written("=a_b"), ["=a_b", "'=a_b", r"=a\_b"]);
        assert_eq!(written([1, 2]), ["1 2", "1 2", "1 2"]);
        assert_eq!(written(Items([1, 2])), ["1; 2", "\"1; 2\"", "1; 2"]);
        assert_eq!(written([[1, 2], [3, 4]])[1], "\"1 2; 3 4\"");
        assert_eq!(written(["a\"", "b"])[1], "\"a\"\"; b\"");
    }
}
