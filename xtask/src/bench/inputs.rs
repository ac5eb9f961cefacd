//! Makes the inputs from the templates in `xtask/bench/inputs`.
//!
//! A template is Jinja. It gets its size as `n`, and `random(COUNT)` for seeded numbers from -1 to 1. In its result, a
//! line `=== NAME` starts a file.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use minijinja::{Environment, UndefinedBehavior, context};

use crate::{Result, root};

pub struct Template {
    pub name: &'static str,
    /// The `n` of the small input, which is about what one person writes in one file.
    pub small: usize,
    pub large: usize,
}

pub const TEMPLATES: [Template; 10] = [
    Template { name: "uber", small: 2, large: 300 },
    Template { name: "rays", small: 2, large: 300 },
    Template { name: "post", small: 2, large: 200 },
    Template { name: "matrix", small: 2, large: 400 },
    Template { name: "network", small: 1, large: 150 },
    Template { name: "errors", small: 5, large: 1000 },
    Template { name: "units", small: 2, large: 300 },
    Template { name: "effect", small: 2, large: 500 },
    Template { name: "kernels", small: 1, large: 150 },
    Template { name: "variants", small: 2, large: 50 },
];

impl Template {
    /// Writes the files into a folder. Returns the names of those to compile, and the count of all lines.
    pub fn write(&self, n: usize, folder: &Path) -> Result<(Vec<String>, usize)> {
        let text = self.render(n)?;
        let (mut sources, mut lines) = (Vec::new(), 0);
        fs::create_dir_all(folder)?;
        for file in format!("\n{text}").split("\n=== ").skip(1) {
            let (name, text) = file.split_once('\n').ok_or("a template has an empty file")?;
            fs::write(folder.join(name), format!("{text}\n"))?;
            lines += text.lines().count();
            if ![".glsl", ".toml", ".ninja"].iter().any(|suffix| name.ends_with(suffix)) {
                sources.push(name.to_owned());
            }
        }
        Ok((sources, lines))
    }

    fn render(&self, n: usize) -> Result<String> {
        let mut jinja = Environment::new();
        jinja.set_trim_blocks(true);
        jinja.set_undefined_behavior(UndefinedBehavior::Strict);
        let generator = Mutex::new(fastrand::Rng::with_seed(1));
        jinja.add_function("random", move |count: Option<usize>| {
            let mut generator = generator.lock().expect("only one thread renders");
            let numbers = (0..count.unwrap_or(1)).map(|_| format!("{:.7}", generator.f64() * 2.0 - 1.0));
            numbers.collect::<Vec<_>>().join(", ")
        });
        let template = fs::read_to_string(root().join(format!("xtask/bench/inputs/{}.jinja", self.name)))?;
        Ok(jinja.render_str(&template, context!(n))?)
    }
}
