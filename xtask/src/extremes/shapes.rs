//! The inputs, from the catalogues in `xtask/extremes`.
//!
//! There a line `--- NAME N JOB...` starts the [template] of a shape. A job is given by its name or by its group.
//! Each template has the macros of `macros.jinja`.

use std::fs;
use std::path::{Path, PathBuf};

use super::jobs::{JOBS, Job};
use crate::{Result, root, template};

const CATALOGUES: [&str; 5] = ["code", "declarations", "text", "programs", "languages"];

pub struct Shape {
    pub name: String,
    n: usize,
    jobs: Vec<String>,
    template: String,
}

/// A shape that has been written out.
pub struct Files {
    pub folder: PathBuf,
    pub sources: Vec<String>,
}

pub fn all() -> Result<Vec<Shape>> {
    let read = |name: &str| fs::read_to_string(root().join(format!("xtask/extremes/{name}.jinja")));
    let macros = read("macros")?;
    let mut shapes = Vec::new();
    for catalogue in CATALOGUES {
        for entry in read(catalogue)?.split("\n--- ").skip(1) {
            let (heading, body) = entry.split_once('\n').ok_or("a shape is empty")?;
            let [name, n, jobs @ ..] = &heading.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(format!("`{heading}` lacks a size").into());
            };
            let jobs = jobs.iter().map(|&job| job.into()).collect();
            shapes.push(Shape { name: (*name).into(), n: n.parse()?, jobs, template: format!("{macros}{body}") });
        }
    }
    Ok(shapes)
}

impl Shape {
    pub fn jobs(&self) -> impl Iterator<Item = &'static Job> {
        JOBS.iter().filter(|job| self.jobs.iter().any(|word| job.goes_by(word)))
    }

    pub fn write(&self, scale: f64, folder: &Path) -> Result<Files> {
        let n = (self.n as f64 * scale).ceil() as usize;
        let sources = template::write(&self.template, n, folder).map_err(|error| format!("{}: {error}", self.name))?;
        Ok(Files { folder: folder.into(), sources })
    }
}

#[test]
fn every_shape_has_sources_and_known_jobs() {
    let scratch = tempfile::tempdir().unwrap();
    for shape in all().unwrap() {
        assert!(!shape.write(1e-5, &scratch.path().join(&shape.name)).unwrap().sources.is_empty(), "{}", shape.name);
        assert!(shape.jobs.iter().all(|word| JOBS.iter().any(|job| job.goes_by(word))), "{}", shape.name);
    }
}
