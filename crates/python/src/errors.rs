//! Failures as Python's exceptions.

use std::{any::Any, io};

use moore_nim::{Error, ErrorKind, Hint};
use pyo3::{
    PyErr, create_exception,
    exceptions::{PyException, PyRuntimeError, PyValueError},
};

create_exception!(
    moore_nim,
    LimitError,
    PyException,
    "Work is past a limit of size, memory or time."
);

/// The library's hints, as Python writes them.
pub(crate) fn as_keywords(hint: &Hint) -> String {
    match hint {
        Hint::Name(setting) => format!("`{}`", setting.name()),
        Hint::Set(setting, value) if value.parse::<u64>().is_ok() => {
            format!("{}={value}", setting.name())
        }
        Hint::Set(setting, value) => format!("{}={value:?}", setting.name()),
        Hint::WordForSetting => "keyword".to_owned(),
        Hint::WordForJob => "call".to_owned(),
    }
}

pub(crate) fn exception(error: Error) -> PyErr {
    let message = error.message().worded(as_keywords);
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(message),
        ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        ErrorKind::Limit => LimitError::new_err(message),
        // An interrupt has its own exception, so it is the clock that cancelled the work.
        ErrorKind::Time | ErrorKind::Cancelled => {
            LimitError::new_err("the time ran out; `time_limit` allows more")
        }
        _ => PyRuntimeError::new_err(message),
    }
}

/// A panic as an ordinary exception. PyO3's own would pass through `except Exception`.
pub(crate) fn fault(panic: Box<dyn Any + Send>) -> PyErr {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
    PyRuntimeError::new_err(format!("a fault in moore-nim: {text}"))
}
