//! Makes files from a template.
//!
//! A template is Jinja. It gets its size as `n`, and `random(COUNT)` for seeded numbers from -1 to 1. In its result, a
//! line `=== NAME` starts a file.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use minijinja::{Environment, UndefinedBehavior, context};

use crate::Result;

/// Writes the files, and names the sources among them, as opposed to what those include.
pub fn write(template: &str, n: usize, folder: &Path) -> Result<Vec<String>> {
    let mut sources = Vec::new();
    fs::create_dir_all(folder)?;
    for file in format!("\n{}", render(template, n)?).split("\n=== ").skip(1) {
        let (name, text) = file.split_once('\n').ok_or("a template has an empty file")?;
        fs::write(folder.join(name), format!("{text}\n"))?;
        if ![".glsl", ".toml", ".ninja"].iter().any(|suffix| name.ends_with(suffix)) {
            sources.push(name.to_owned());
        }
    }
    Ok(sources)
}

fn render(template: &str, n: usize) -> Result<String> {
    let mut jinja = Environment::new();
    jinja.set_trim_blocks(true);
    jinja.set_undefined_behavior(UndefinedBehavior::Strict);
    let generator = Mutex::new(fastrand::Rng::with_seed(1));
    jinja.add_function("random", move |count: Option<usize>| {
        let mut generator = generator.lock().expect("only one thread renders");
        let numbers = (0..count.unwrap_or(1)).map(|_| format!("{:.7}", generator.f64() * 2.0 - 1.0));
        numbers.collect::<Vec<_>>().join(", ")
    });
    Ok(jinja.render_str(template, context!(n))?)
}
