//! Included files, from a callback or from the disk.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use spirant_bridge::CompileOptions;
use spirant_bridge::spirant::{FileIncluder, Includer};

/// What the callback has raised. It cannot pass through the compiler, so it waits here until the job has ended.
#[derive(Clone, Default)]
pub struct Raised(Arc<OnceLock<PyErr>>);

impl Raised {
    pub fn includer(&self, options: &CompileOptions, callback: Option<Py<PyAny>>) -> Arc<dyn Includer> {
        let Some(callback) = callback else { return Arc::new(FileIncluder::new(options.search_path.iter().flatten())) };
        let raised = self.0.clone();
        options.includer(move |path| {
            if raised.get().is_some() {
                return None;
            }
            let answer = Python::attach(|python| callback.bind(python).call1((path,))?.extract());
            answer.map_err(|error| raised.set(error)).ok()?
        })
    }

    pub fn reraise(&self, python: Python<'_>) -> PyResult<()> {
        self.0.get().map_or(Ok(()), |error| Err(error.clone_ref(python)))
    }
}
