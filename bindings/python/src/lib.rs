//! The module `spirant._native`. It moves bytes and JSON between Python and [`spirant_bridge`], without the GIL while
//! a job runs. The typed interface is in `../spirant`.

mod include;
mod modules;
mod options;
mod shaders;

use pyo3::prelude::*;
use serde::Serialize;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::modules::{assemble, disassemble, optimize, reflect, reflect_pipeline, translate, validate};
    #[pymodule_export]
    use crate::shaders::{check, compile, preprocess};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only strings as keys")
}

/// Lets other threads run during a job.
fn run<T: Send>(python: Python<'_>, job: impl Send + FnOnce() -> spirant_bridge::Result<T>) -> PyResult<T> {
    python.detach(job).map_err(|error| exception(python, &error))
}

fn exception(python: Python<'_>, error: &spirant_bridge::Error) -> PyErr {
    let made = python.import("spirant._messages").and_then(|module| module.call_method1("exception", (json(error),)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
