//! One value as plain text.

use std::io::{self, Write};

use serde::{
    Serialize, Serializer,
    ser::{Impossible, SerializeSeq, SerializeTuple},
};
use serde_json::Error;

use super::unsupported::unsupported;

type Result<T, E = Error> = std::result::Result<T, E>;

/// The plain text of a value, not yet escaped.
pub(crate) fn text_of<T: Serialize + ?Sized>(value: &T) -> io::Result<String> {
    let mut bytes = Vec::new();
    value.serialize(Plain::new(&mut bytes))?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// A list of separate figures, which even if they are numbers are set apart by `; `.
#[derive(Serialize)]
pub(crate) struct Items<T>(pub T);

/// A word, such as `True`, or a long number, that is aligned as a number is.
#[derive(Serialize)]
pub(crate) struct Numeral<T>(pub T);

/// What a value turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Null,
    Truth(bool),
    Number,
    Numeral,
    Text,
    List { has_text: bool },
}

pub(super) struct Plain<'a> {
    out: &'a mut dyn Write,
    between_numbers: &'static str,
}

impl<'a> Plain<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self { out, between_numbers: " " }
    }

    fn write(self, text: &str, kind: Kind) -> Result<Kind> {
        self.out.write_all(text.as_bytes()).map_err(Error::io)?;
        Ok(kind)
    }
}

macro_rules! integers {
    ($($method:ident($type:ty))*) => {
        $(fn $method(self, number: $type) -> Result<Kind> {
            self.write(itoa::Buffer::new().format(number), Kind::Number)
        })*
    };
}

impl<'a> Serializer for Plain<'a> {
    type Ok = Kind;
    type Error = Error;
    type SerializeSeq = List<'a>;
    type SerializeTuple = List<'a>;
    type SerializeTupleStruct = Impossible<Kind, Error>;
    type SerializeTupleVariant = Impossible<Kind, Error>;
    type SerializeMap = Impossible<Kind, Error>;
    type SerializeStruct = Impossible<Kind, Error>;
    type SerializeStructVariant = Impossible<Kind, Error>;

    integers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    /// A cell is narrow, so it asks for the compact form of a value that has one.
    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_bool(self, truth: bool) -> Result<Kind> {
        self.write(if truth { "yes" } else { "no" }, Kind::Truth(truth))
    }

    fn serialize_str(self, text: &str) -> Result<Kind> {
        self.write(text, Kind::Text)
    }

    fn serialize_none(self) -> Result<Kind> {
        self.write("-", Kind::Null)
    }

    fn serialize_unit(self) -> Result<Kind> {
        self.serialize_none()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Kind> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<Kind> {
        match name {
            "Items" => value.serialize(Self { between_numbers: "; ", ..self }),
            "Numeral" => value.serialize(self).map(|_| Kind::Numeral),
            _ => value.serialize(self),
        }
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List<'a>> {
        Ok(List { plain: self, separator: "", has_text: false })
    }

    fn serialize_tuple(self, _: usize) -> Result<List<'a>> {
        self.serialize_seq(None)
    }

    unsupported! {
        serialize_f32(f32) -> Kind;
        serialize_f64(f64) -> Kind;
        serialize_char(char) -> Kind;
        serialize_bytes(&[u8]) -> Kind;
        serialize_unit_struct(&'static str) -> Kind;
        serialize_unit_variant(&'static str, u32, &'static str) -> Kind;
        serialize_newtype_variant<T>(&'static str, u32, &'static str, &T) -> Kind;
        serialize_tuple_struct(&'static str, usize) -> Self::SerializeTupleStruct;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTupleVariant;
        serialize_map(Option<usize>) -> Self::SerializeMap;
        serialize_struct(&'static str, usize) -> Self::SerializeStruct;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self::SerializeStructVariant;
    }
}

pub(super) struct List<'a> {
    plain: Plain<'a>,
    /// What goes before the next item.
    separator: &'static str,
    has_text: bool,
}

impl SerializeSeq for List<'_> {
    type Ok = Kind;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.plain.out.write_all(self.separator.as_bytes()).map_err(Error::io)?;
        let kind = item.serialize(Plain::new(self.plain.out))?;
        self.separator = if kind == Kind::Number { self.plain.between_numbers } else { "; " };
        self.has_text |= matches!(kind, Kind::Text | Kind::List { has_text: true });
        Ok(())
    }

    fn end(self) -> Result<Kind> {
        Ok(Kind::List { has_text: self.has_text })
    }
}

impl SerializeTuple for List<'_> {
    type Ok = Kind;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        SerializeSeq::serialize_element(self, item)
    }

    fn end(self) -> Result<Kind> {
        SerializeSeq::end(self)
    }
}
