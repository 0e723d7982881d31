//! A theorem as a function of positions.

use moore_nim::{Certificate, Games, Limits, Measure};
use pyo3::{IntoPyObjectExt, exceptions::PyValueError, prelude::*, types::PyType};

use crate::{errors::exception, heaps::heaps_of};

/// What was proved in this process, or in the one that pickled it.
#[pyclass(frozen, module = "moore_nim._native")]
pub(crate) struct Theorem(Certificate);

impl Theorem {
    pub(crate) fn of(theorem: &moore_nim::Theorem) -> Self {
        Self(Certificate::new(theorem, ""))
    }
}

#[pymethods]
impl Theorem {
    #[new]
    fn new(certificate: &str) -> PyResult<Self> {
        let read = Certificate::from_json(certificate, &Limits::default());
        read.map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_json(),))
    }

    /// Whether it is about positions of so many heaps.
    fn takes(&self, heaps: usize) -> bool {
        match &self.0.claim().statement().games {
            Games::One { heaps: own, .. } => heaps == *own,
            Games::Family(family) => heaps >= family.least_heaps(),
        }
    }

    /// Whether these heaps are a loss, or else their value.
    fn value(&self, py: Python<'_>, heaps: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let mut heaps = heaps_of(heaps)?;
        let claim = self.0.claim();
        if !claim.statement().games.one().is_some_and(|(game, _)| game.is_labelled()) {
            heaps.sort_unstable();
        }
        let value = claim.value(&heaps).map_err(|error| exception(error.into()))?;
        match claim.measure() {
            Measure::Outcome => (value == 0).into_py_any(py),
            _ => value.into_py_any(py),
        }
    }
}
