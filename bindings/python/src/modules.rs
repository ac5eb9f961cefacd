//! The jobs that take or make finished modules.

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyBytes;
use serde::de::DeserializeOwned;
use spirant_bridge::Input;
use spirant_bridge::spirant::spirv::translation::Translation;

use crate::options::{self, Keywords};
use crate::{json, run};

/// A translation, and the rest that is known of it as JSON.
pub type Text = (String, String);

type Job<Options, T> = fn(Input<'_>, &Options) -> spirant_bridge::Result<T>;

pub fn texts(translations: Vec<Translation>) -> Vec<Text> {
    let text = |mut translation: Translation| (std::mem::take(&mut translation.text), json(&translation));
    translations.into_iter().map(text).collect()
}

#[pyfunction]
pub fn translate(python: Python<'_>, module: &[u8], options: &Keywords<'_>) -> PyResult<Vec<Text>> {
    run_on(python, module, options, spirant_bridge::translate).map(texts)
}

#[pyfunction]
pub fn optimize<'py>(python: Python<'py>, module: &[u8], options: &Keywords<'_>) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(python, bytemuck::cast_slice(&run_on(python, module, options, spirant_bridge::optimize)?)))
}

#[pyfunction]
pub fn validate(python: Python<'_>, module: &[u8], options: &Keywords<'_>) -> PyResult<()> {
    run_on(python, module, options, spirant_bridge::validate)
}

#[pyfunction]
pub fn assemble<'py>(python: Python<'py>, text: &[u8], options: &Keywords<'_>) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(python, bytemuck::cast_slice(&run_on(python, text, options, spirant_bridge::assemble)?)))
}

#[pyfunction]
pub fn disassemble(python: Python<'_>, module: &[u8], options: &Keywords<'_>) -> PyResult<String> {
    run_on(python, module, options, spirant_bridge::disassemble)
}

#[pyfunction]
pub fn reflect(python: Python<'_>, module: &[u8]) -> PyResult<String> {
    run(python, || spirant_bridge::reflect(Input::new(NAME, module)))
}

#[pyfunction]
pub fn reflect_pipeline(python: Python<'_>, modules: Vec<(PyBackedStr, PyBackedBytes)>) -> PyResult<String> {
    let inputs = Vec::from_iter(modules.iter().map(|(name, bytes)| Input::new(name, bytes)));
    run(python, || spirant_bridge::reflect_pipeline(&inputs))
}

/// What messages call the input.
const NAME: &str = "module";

fn run_on<Options: DeserializeOwned + Sync, T: Send>(
    python: Python<'_>,
    bytes: &[u8],
    keywords: &Keywords<'_>,
    job: Job<Options, T>,
) -> PyResult<T> {
    let options = options::read(keywords)?;
    run(python, || job(Input::new(NAME, bytes), &options))
}
