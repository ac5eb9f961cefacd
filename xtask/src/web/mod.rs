//! The npm package and the playground. See docs/javascript.md and docs/playground.md.

mod build;
mod speed;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

pub use self::build::package;
use crate::platforms::Profile;
use crate::process::{command, output, run_visibly, target_folder};
use crate::{Result, root};

const USAGE: &str = "usage: cargo xtask web [--debug] [STEP]...
  check       lint and type-check the package and the playground
  package     install the tarball in a new project, and test it there with Vite and Chromium
  playground  build the page in playground/dist, and test it in Chromium
  size        weigh the builds; the small one may have 1 MB compressed
  speed       time the builds beside @webgpu/glslang
  build       only build bindings/js/dist, as all the others do first
  --debug     leave the WebAssembly unoptimized, which takes a fraction of the time
Without a step, it takes the first three.";

pub fn run(arguments: &[String]) -> Result {
    let (flags, names): (Vec<_>, Vec<_>) = arguments.iter().map(String::as_str).partition(|word| *word == "--debug");
    let names = if names.is_empty() { vec!["check", "package", "playground"] } else { names };
    let steps = names.into_iter().map(step).collect::<Option<Vec<_>>>().ok_or(USAGE)?;
    build::build(if flags.is_empty() { Profile::RELEASE } else { Profile::DEBUG })?;
    steps.into_iter().try_for_each(|step| step())
}

fn step(name: &str) -> Option<fn() -> Result> {
    Some(match name {
        "check" => check,
        "package" => test_package,
        "playground" => test_playground,
        "size" => speed::weigh,
        "speed" => speed::time,
        "build" => || Ok(()),
        _ => return None,
    })
}

/// Has an unoptimized build write what `spirant [--to TARGET] NAME...` would in `folder`, for each of the `targets`.
/// `spirv` stands for no `--to`.
pub fn compile_each(folder: &Path, names: &[&str], targets: &[&str]) -> Result {
    build::build(Profile::DEBUG)?;
    let jobs =
        names.iter().flat_map(|name| targets.iter().map(move |target| json!({ "source": name, "target": target })));
    let list = tempfile::NamedTempFile::new()?;
    fs::write(&list, Value::from_iter(jobs).to_string())?;
    run_visibly(command(folder, "node").arg(sources().join("scripts/compile-list.mjs")).arg(list.path()))
}

fn sources() -> PathBuf {
    root().join("bindings/js")
}

fn playground() -> Result<PathBuf> {
    let folder = root().join("playground");
    build::install_tools(&folder)?;
    Ok(folder)
}

fn check() -> Result {
    [sources(), playground()?].iter().try_for_each(|folder| run_visibly(&mut command(folder, "npm run check")))
}

/// The project is outside the checkout, so it has only what the tarball and the registry give it.
fn test_package() -> Result {
    let project = tempfile::tempdir()?;
    let project = project.path();
    let tarball = build::pack(&target_folder())?;
    let manifest: Value = serde_json::from_slice(&fs::read(sources().join("package.json"))?)?;
    let tool = |name: &str| format!("{name}@{}", manifest["devDependencies"][name].as_str().unwrap_or_default());
    fs::write(project.join("package.json"), r#"{ "private": true, "type": "module" }"#)?;
    let mut install = command(project, "npm install --prefer-offline --no-audit --ignore-scripts");
    output(install.arg(tarball).args(["vite", "playwright-core"].map(tool)))?;
    for entry in fs::read_dir(sources().join("tests"))? {
        let entry = entry?;
        fs::copy(entry.path(), project.join(entry.file_name()))?;
    }
    run_visibly(&mut command(project, "node --test --test-reporter=spec"))
}

fn test_playground() -> Result {
    let folder = playground()?;
    output(&mut command(&folder, "npm run build"))?;
    run_visibly(&mut command(&folder, "npm test"))
}
