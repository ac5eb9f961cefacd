//! The jobs that take shaders.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyBytes;
use spirant_bridge::spirant::Includer;
use spirant_bridge::{CompileOptions, Input};

use crate::include::Raised;
use crate::modules::{Text, texts};
use crate::options::{self, Keywords};
use crate::{json, run};

/// Its name, its bytes, and whether it was read from a file.
type Shader = (PyBackedStr, PyBackedBytes, bool);

/// The module of each stage with its translations, the warnings as JSON if there are any, and the included files.
type Compiled<'py> = (Vec<(Bound<'py, PyBytes>, Vec<Text>)>, Option<String>, Vec<String>);

type Job<T> = fn(&[Input<'_>], &CompileOptions, Option<Arc<dyn Includer>>) -> spirant_bridge::Result<T>;

#[pyfunction]
pub fn compile<'py>(
    python: Python<'py>,
    shaders: Vec<Shader>,
    options: &Keywords<'_>,
    include: Option<Py<PyAny>>,
) -> PyResult<Compiled<'py>> {
    let compiled = run_on(python, &shaders, options, include, spirant_bridge::compile)?;
    let warnings = (!compiled.warnings.is_empty()).then(|| json(&compiled.warnings));
    let stages = compiled.stages.into_iter();
    let stages = stages.map(|stage| (PyBytes::new(python, stage.module.bytes()), texts(stage.translations)));
    Ok((stages.collect(), warnings, compiled.included_files.iter().map(|path| path.to_string()).collect()))
}

#[pyfunction]
pub fn check(
    python: Python<'_>,
    shader: Shader,
    options: &Keywords<'_>,
    include: Option<Py<PyAny>>,
) -> PyResult<String> {
    Ok(json(&run_on(python, &[shader], options, include, spirant_bridge::check)?.warnings))
}

#[pyfunction]
pub fn preprocess(
    python: Python<'_>,
    shader: Shader,
    options: &Keywords<'_>,
    include: Option<Py<PyAny>>,
) -> PyResult<String> {
    let job: Job<_> = |inputs, options, includer| spirant_bridge::preprocess(inputs[0], options, includer);
    run_on(python, &[shader], options, include, job)
}

fn run_on<T: Send>(
    python: Python<'_>,
    shaders: &[Shader],
    keywords: &Keywords<'_>,
    include: Option<Py<PyAny>>,
    job: Job<T>,
) -> PyResult<T> {
    let inputs =
        Vec::from_iter(shaders.iter().map(|(name, bytes, is_file)| Input { name, bytes, is_trusted: *is_file }));
    let options = options::read(keywords)?;
    let raised = Raised::default();
    let includer = raised.includer(&options, include);
    // It outlives the job, so that the callback is dropped under the GIL.
    let outcome = run(python, || job(&inputs, &options, Some(includer.clone())));
    raised.reraise(python)?;
    outcome
}
