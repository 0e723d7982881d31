//! The keywords of a call, each as the text that the library's settings parse, or as a function.

use std::{
    borrow::Cow, collections::HashMap, ffi::OsString, path::PathBuf, str::FromStr, sync::Arc,
};

use moore_nim::{
    Engine, Error, Measure, Message, Result,
    input::whole_number,
    message,
    settings::{self, FormulaText, GameSettings, Resources},
};
use pyo3::{
    prelude::*,
    types::{PyList, PyString},
};

use crate::function::Function;

const MEASURES: [(&str, Measure); 3] = [
    ("outcome", Measure::Outcome),
    ("grundy", Measure::Grundy),
    ("remoteness", Measure::Remoteness),
];

const ENGINES: [(&str, Engine); 5] = [
    ("memo", Engine::Memo),
    ("sweep", Engine::Sweep),
    ("scalar", Engine::ScalarSweep),
    ("diagram", Engine::Diagram),
    ("boxes", Engine::Boxes),
];

/// Those that were given. A switch is there only if it is on.
#[derive(Clone, FromPyObject)]
pub(crate) struct Keywords(HashMap<String, Given>);

#[derive(Clone)]
enum Given {
    Text(OsString),
    Function(Arc<Function>),
    /// Formulas.
    Several(Vec<Given>),
}

impl FromPyObject<'_, '_> for Given {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyString>() {
            given.extract().map(Self::Text)
        } else if given.is_instance_of::<PyList>() {
            given.extract().map(Self::Several)
        } else {
            Ok(Self::Function(Function::new(&given)))
        }
    }
}

impl Given {
    fn each(&self) -> &[Self] {
        if let Self::Several(all) = self { all } else { std::slice::from_ref(self) }
    }

    fn text(&self) -> Option<&OsString> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn read<T, E: Into<Message>>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T> {
        let given =
            self.text().ok_or_else(|| Error::input(format!("`{name}` cannot be a function")))?;
        let invalid = |fault: Message| {
            Error::input(message!(
                "invalid value '{}' for `{}`: {}",
                &*given.to_string_lossy(),
                name,
                fault
            ))
        };
        let text = given.to_str().ok_or_else(|| invalid("it is not Unicode".into()))?;
        parse(text).map_err(|fault| invalid(fault.into()))
    }

    fn formula(&self, name: &str) -> Result<FormulaText> {
        match self {
            Self::Function(function) => Ok(function.formula().into()),
            _ => self.read(name, |text| Ok::<_, Message>(text.to_owned().into())),
        }
    }
}

impl Keywords {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        self.0.get(name)?.text().map(PathBuf::from)
    }

    /// The call as Python writes it, which the package passes beside the keywords.
    pub(crate) fn citation(&self) -> Cow<'_, str> {
        self.0
            .get("citation")
            .and_then(Given::text)
            .map_or("".into(), |text| text.to_string_lossy())
    }

    /// All that stand for formulas.
    pub(crate) fn functions(&self) -> Vec<Arc<Function>> {
        let function = |given: &Given| match given {
            Given::Function(function) => Some(function.clone()),
            _ => None,
        };
        self.0.values().flat_map(Given::each).filter_map(function).collect()
    }

    /// What `parse` makes of a keyword, if it was given.
    pub(crate) fn read<T, E: Into<Message>>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        self.0.get(name).map(|given| given.read(name, parse)).transpose()
    }

    pub(crate) fn parsed<T: FromStr<Err: Into<Message>>>(&self, name: &str) -> Result<Option<T>> {
        self.read(name, T::from_str)
    }

    /// A keyword that is a list, with commas between its items.
    pub(crate) fn each<T, E: Into<Message>>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>> {
        Ok(self
            .read(name, |text| text.split(',').map(parse).collect::<Result<_, E>>())?
            .unwrap_or_default())
    }

    /// A number from 1 to `most`.
    pub(crate) fn positive<T: TryFrom<u64>>(&self, name: &str, most: u64) -> Result<Option<T>> {
        self.read(name, |text| {
            let number = Some(whole_number(text)?).filter(|number| (1..=most).contains(number));
            number
                .and_then(|number| number.try_into().ok())
                .ok_or(format!("give a number from 1 to {most}"))
        })
    }

    pub(crate) fn formula(&self, name: &str) -> Result<Option<FormulaText>> {
        self.0.get(name).map(|given| given.formula(name)).transpose()
    }

    pub(crate) fn formulas(&self, name: &str) -> Result<Vec<FormulaText>> {
        self.0
            .get(name)
            .into_iter()
            .flat_map(Given::each)
            .map(|given| given.formula(name))
            .collect()
    }

    pub(crate) fn measure(&self) -> Result<Measure> {
        Ok(self.read("value", one_of(&MEASURES))?.unwrap_or(Measure::Outcome))
    }

    pub(crate) fn measures(&self) -> Result<Vec<Measure>> {
        self.each("value", one_of(&MEASURES))
    }

    pub(crate) fn engine(&self) -> Result<Option<Engine>> {
        self.read("engine", one_of(&ENGINES))
    }

    pub(crate) fn games(&self) -> Result<GameSettings> {
        let mut games = GameSettings::default();
        games.heaps_per_move = self.parsed("k")?;
        games.touch = self.parsed("touch")?;
        games.cap = self.parsed("m")?;
        games.take = self.read("take", settings::amounts)?;
        games.moves = self.parsed("moves")?;
        games.circle = self.parsed("circle")?;
        games.misere = self.has("misere");
        Ok(games)
    }

    pub(crate) fn resources(&self) -> Result<Resources> {
        let mut resources = Resources::default();
        resources.threads = self.positive("threads", Resources::MAX_THREADS.into())?;
        resources.memory_limit = self.read("memory_limit", settings::bytes)?;
        resources.time_limit = self.read("time_limit", settings::duration)?;
        Ok(resources)
    }
}

/// The value of a keyword that a call cannot do without.
pub(crate) fn needed<T>(name: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::input(format!("this call needs `{name}`")))
}

/// A parser of these words.
pub(crate) fn one_of<T: Copy>(choices: &[(&str, T)]) -> impl Fn(&str) -> Result<T, String> {
    move |text| match choices.iter().find(|(word, _)| *word == text) {
        Some(&(_, choice)) => Ok(choice),
        None => {
            let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
            Err(format!("give one of {}", words.join(", ")))
        }
    }
}
