//! Makes and tests the package for Python. See docs/python.md.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::platforms::Profile;
use crate::process::{command, output, run_visibly, target_folder};
use crate::{Result, root};

const CHECKERS: [&str; 4] = ["mypy==2.5.0", "pytest==9.*", "ruff==0.17.8", "wgpu==0.33.0"];
const SQUARES: &str = "[0, 1, 4, 9, 16, 25, 36, 49]\n";

/// A fresh virtual environment.
pub struct Environment(PathBuf);

impl Environment {
    pub fn new(folder: &Path) -> Result<Self> {
        output(command(root(), "python3 -m venv").arg(folder))?;
        Ok(Self(folder.into()))
    }

    pub fn programs(&self) -> PathBuf {
        self.0.join("bin")
    }

    /// `python LINE`, with nothing on the `PATH` but the environment.
    fn python(&self, line: &str) -> Command {
        let mut python = Command::new(self.programs().join("python"));
        python.args(line.split(' ')).current_dir(&self.0).env("PATH", self.programs()).env_remove("PYTHONPATH");
        python.env("PYTHONDONTWRITEBYTECODE", "1").env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        python
    }

    pub fn install(&self, packages: impl IntoIterator<Item: AsRef<OsStr>>) -> Result {
        output(self.python("-m pip install --no-compile").args(packages)).map(drop)
    }

    /// Builds the project at a path or a URL, and tells where the wheel is.
    pub fn build(&self, project: impl AsRef<OsStr>, profile: Profile) -> Result<PathBuf> {
        let mut pip = self.python("-m pip wheel --no-deps --no-cache-dir --wheel-dir wheel");
        pip.arg(project).env("PATH", std::env::var_os("PATH").unwrap_or_default());
        pip.env("SETUPTOOLS_RUST_CARGO_PROFILE", profile.name);
        output(pip.env("CARGO_TARGET_DIR", std::path::absolute(target_folder().join("wheel"))?))?;
        Ok(std::fs::read_dir(self.0.join("wheel"))?.next().ok_or("pip made no wheel")??.path())
    }
}

pub fn package(profile: Profile, folder: &Path) -> Result {
    let scratch = tempfile::tempdir()?;
    let environment = Environment::new(scratch.path())?;
    let wheel = environment.build(root(), profile)?;
    // It names the oldest C library that the wheel runs on, without which an index refuses it.
    environment.install(["auditwheel==6.*", "patchelf"])?;
    output(environment.python("-m auditwheel repair --wheel-dir").args([folder, &wheel])).map(drop)
}

pub fn run(arguments: &[String]) -> Result {
    let (flags, wheels): (Vec<_>, Vec<_>) = arguments.iter().partition(|word| *word == "--without-device");
    let root = root().canonicalize()?;
    let scratch = tempfile::tempdir()?;
    let environment = Environment::new(scratch.path())?;
    let wheel = match wheels[..] {
        [] if root.join(".git").exists() => {
            environment.build(format!("git+file://{}", root.display()), Profile::DEBUG)?
        }
        [] => {
            println!("this is no Git checkout, so the wheel is built from the folder");
            environment.build(&root, Profile::DEBUG)?
        }
        [wheel] => std::fs::canonicalize(wheel)?,
        _ => return Err("name one wheel, or none to have it built".into()),
    };
    environment.install([wheel])?;
    environment.install(CHECKERS)?;
    let package = root.join("bindings/python");
    let example = root.join("examples/squares.py");
    run_visibly(environment.python("-m ruff check --no-cache").args([&package, &example]))?;
    run_visibly(environment.python("-m ruff format --no-cache --check").args([&package, &example]))?;
    run_visibly(&mut environment.python("-m mypy --strict --python-version 3.10 --package spirant"))?;
    run_visibly(
        environment.python("-m mypy --strict --ignore-missing-imports").args([&example, &package.join("bench")]),
    )?;
    run_visibly(&mut environment.python("-m mypy.stubtest spirant._native"))?;
    run_visibly(environment.python("-m pytest --quiet -p no:cacheprovider").arg(package.join("tests")))?;
    if flags.is_empty() {
        let printed = output(environment.python("-B").arg(example))?;
        if printed != SQUARES.repeat(2) {
            return Err(format!("through wgpu-py the kernel gives:\n{printed}").into());
        }
    }
    Ok(())
}
