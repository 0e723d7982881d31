//! Python's functions, where they stand for formulas.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, PoisonError},
};

use moore_nim::{Error, Foreign, Formula, Heap, Position, Returned};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyInt, PyList, PyTuple},
};

/// A list may hold itself, so lists are read only so deep.
const MAX_DEPTH: usize = 100;

/// A callable, which is given a position as a tuple.
#[derive(Debug)]
pub(crate) struct Function {
    name: String,
    callable: AssertUnwindSafe<Py<PyAny>>,
    /// The last exception that it raised, after the words that the job was given for it.
    raised: Mutex<Option<(String, PyErr)>>,
}

impl Function {
    pub(crate) fn new(callable: &Bound<'_, PyAny>) -> Arc<Self> {
        let name = callable.getattr("__name__").and_then(|name| name.extract());
        Arc::new(Self {
            name: name.unwrap_or_default(),
            callable: AssertUnwindSafe(callable.clone().unbind()),
            raised: Mutex::default(),
        })
    }

    pub(crate) fn formula(self: &Arc<Self>) -> Formula {
        Formula::foreign(&self.name, self.clone())
    }

    /// Its own exception, if that is why a job failed. A job may go on after one, as when it has only
    /// tried the function out.
    pub(crate) fn cause_of(&self, error: &Error) -> Option<PyErr> {
        let (words, exception) =
            self.raised.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        error.to_string().contains(&words).then_some(exception)
    }
}

impl Foreign for Function {
    fn call(&self, heaps: &[Heap]) -> Result<Returned, String> {
        Python::attach(|py| {
            let called = PyTuple::new(py, heaps).and_then(|x| self.callable.bind(py).call1((x,)));
            called.and_then(|value| returned(&value, MAX_DEPTH)).map_err(|exception| {
                let place = format!("at the position {}", Position::labelled(heaps));
                // The exception itself matters more than any failure to add to it.
                let _ = exception.add_note(py, &place);
                let words = format!("the function raised an exception, {place}");
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some((words, exception));
                // The job adds the position.
                "the function raised an exception".to_owned()
            })
        })
    }
}

fn returned(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Returned> {
    let items =
        || value.try_iter()?.map(|item| returned(&item?, depth - 1)).collect::<PyResult<_>>();
    if depth > 0 && value.is_instance_of::<PyTuple>() {
        items().map(Returned::Tuple)
    } else if depth > 0 && value.is_instance_of::<PyList>() {
        items().map(Returned::List)
    } else if value.is_exact_instance_of::<PyInt>() {
        value.extract().map(Returned::Number)
    } else if let Ok(truth) = value.extract() {
        Ok(Returned::Truth(truth))
    } else if value.hasattr("__index__")? {
        value.extract().map(Returned::Number)
    } else {
        Err(PyTypeError::new_err(format!(
            "a function must give True, False, an integer, or a tuple or list of those; not {}",
            value.repr()?
        )))
    }
}
