//! From the keywords of a call to the options of a job. Python's own JSON encoder would add a twentieth to the time of a
//! small shader.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyMapping, PySequence, PyString};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub type Keywords<'py> = Bound<'py, PyDict>;

pub fn read<Options: DeserializeOwned>(keywords: &Keywords<'_>) -> PyResult<Options> {
    let entries = keywords.iter().map(|(key, given)| Ok((key.extract::<String>()?, option(&given)?)));
    serde_json::from_value(entries.collect::<PyResult<_>>()?).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// No option has a collection within a collection.
fn option(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Some(value) = plain(given)? {
        Ok(value)
    } else if let Ok(mapping) = given.cast::<PyMapping>() {
        let entry = |key: Bound<'_, PyAny>| Ok((key.str()?.to_string(), element(&mapping.get_item(&key)?)?));
        mapping.keys()?.iter().map(entry).collect()
    } else if let Ok(sequence) = given.cast::<PySequence>() {
        sequence.try_iter()?.map(|item| element(&item?)).collect()
    } else {
        element(given)
    }
}

fn element(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    match plain(given)? {
        Some(value) => Ok(value),
        None if given.hasattr("__fspath__")? => Ok(given.call_method0("__fspath__")?.extract::<String>()?.into()),
        None => Err(PyTypeError::new_err(format!("no option takes a {} there", given.get_type().name()?))),
    }
}

fn plain(given: &Bound<'_, PyAny>) -> PyResult<Option<Value>> {
    Ok(Some(match given {
        _ if given.is_instance_of::<PyString>() => given.extract::<String>()?.into(),
        _ if given.is_instance_of::<PyBool>() => given.extract::<bool>()?.into(),
        _ if given.is_instance_of::<PyInt>() => given.extract::<i64>()?.into(),
        _ if given.is_instance_of::<PyFloat>() => given.extract::<f64>()?.into(),
        _ if given.is_none() => Value::Null,
        _ => return Ok(None),
    }))
}
