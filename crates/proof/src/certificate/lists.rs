//! A diagram as nested lists in JSON.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess, Visitor},
};

use crate::{DiagramLevel, error::MAX_LEVELS};

/// Children as they are written, with null for the positions outside the region.
pub(super) struct Children<'a>(pub &'a [u32]);

impl Serialize for Children<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = |&child: &u32| (child != DiagramLevel::OUTSIDE).then_some(child);
        serializer.collect_seq(self.0.iter().map(written))
    }
}

// The lists are read straight into flat levels, since a vector for each node would take many times
// the room.
pub(super) struct Levels(pub Vec<DiagramLevel>);
struct Nodes(DiagramLevel);
struct ReadChildren(Vec<u32>);

impl<'de> Deserialize<'de> for Levels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut levels = Vec::new();
        for_each(deserializer, "a list of levels", |Nodes(level)| {
            levels.push(level);
            if levels.len() > MAX_LEVELS { Err("the diagram has too many levels") } else { Ok(()) }
        })?;
        Ok(Self(levels))
    }
}

impl<'de> Deserialize<'de> for Nodes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut level = DiagramLevel::default();
        for_each(
            deserializer,
            "a list of nodes",
            |(ReadChildren(prefix), ReadChildren(cycle))| {
                level.push(&prefix, &cycle);
                Ok(())
            },
        )?;
        Ok(Self(level))
    }
}

impl<'de> Deserialize<'de> for ReadChildren {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut children = Vec::new();
        for_each(deserializer, "a list of children", |child: Option<u32>| {
            if child == Some(DiagramLevel::OUTSIDE) {
                return Err("a child is too large");
            }
            children.push(child.unwrap_or(DiagramLevel::OUTSIDE));
            Ok(())
        })?;
        Ok(Self(children))
    }
}

/// Hands each element of a list to `take`.
fn for_each<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    expected: &'static str,
    take: impl FnMut(T) -> Result<(), &'static str>,
) -> Result<(), D::Error> {
    deserializer.deserialize_seq(Each { expected, take, element: PhantomData })
}

struct Each<T, F> {
    expected: &'static str,
    take: F,
    element: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), &'static str>> Visitor<'de>
    for Each<T, F>
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(element) = list.next_element()? {
            (self.take)(element).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}
