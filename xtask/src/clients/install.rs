//! Gets Spirant through Cargo, as its users do.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::ensure;
use crate::process::{command, output, timed};
use crate::{Result, root};

const SHADERS: [(&str, &str); 3] = [
    ("a.comp", "#version 450\nvoid main() {}\n"),
    ("a.rts", "half4 main(float2 at) { return half4(1); }\n"),
    ("a.cl", "kernel void fill(global int* out) { out[get_global_id(0)] = 1; }\n"),
];

const MOST_BUILD_TIME: Duration = Duration::from_secs(60);

pub fn integrations() -> Result {
    output(&mut command(root(), "cargo test --package spirant-macros"))?;
    output(&mut command(root(), "cargo run --package spirant-cargo-example")).map(drop)
}

/// A new crate that wants GLSL alone.
pub fn dependent(folder: &Path) -> Result {
    let path = root().join("crates/spirant");
    output(&mut command(folder, "cargo init --vcs none --name dependent"))?;
    output(command(folder, "cargo add spirant --no-default-features --path").arg(path))?;
    let main = format!(
        "fn main() {{ spirant::Compiler::default().compile(&spirant::Source::named{:?}.unwrap()).unwrap(); }}",
        SHADERS[0]
    );
    fs::write(folder.join("src/main.rs"), main)?;
    output(&mut command(folder, "cargo fetch"))?;
    let time = timed(&mut command(folder, "cargo run --jobs 2 --target-dir target"))?;
    ensure(time < MOST_BUILD_TIME, &format!("the build took {time:.0?}"))
}

/// It installs the last commit, not the working tree.
pub fn from_git(folder: &Path) -> Result {
    let url = format!("file://{}", root().canonicalize()?.display());
    let commit = output(&mut command(root(), "git rev-parse HEAD"))?;
    output(command(folder, "cargo install --root . spirant-cli --git").args([&url, "--rev", commit.trim()]))?;
    compile_each_language(folder)
}

pub fn from_packages(folder: &Path) -> Result {
    let unpublished = "--exclude xtask --exclude spirant-runner --exclude spirant-cargo-example";
    let package = format!("cargo package --workspace {unpublished} --no-verify --allow-dirty --target-dir");
    output(command(root(), &package).arg(folder))?;
    let mut patches = String::from("[patch.crates-io]\n");
    let version = env!("CARGO_PKG_VERSION");
    for entry in fs::read_dir(folder.join("package"))? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file.strip_suffix(&format!("-{version}.crate")) {
            output(&mut command(folder, &format!("tar -xzf package/{file}")))?;
            patches += &format!("{name}.path = {:?}\n", folder.join(format!("{name}-{version}")));
        }
    }
    fs::write(folder.join("patches.toml"), patches)?;
    output(&mut command(
        folder,
        &format!("cargo install --debug --config patches.toml --root . --path spirant-cli-{version}"),
    ))?;
    compile_each_language(folder)
}

fn compile_each_language(folder: &Path) -> Result {
    for (name, text) in SHADERS {
        fs::write(folder.join(name), text)?;
        let personality = if name.ends_with(".cl") { "clspv " } else { "" };
        for arguments in [format!("{personality}{name} -o {name}.spv"), format!("val {name}.spv")] {
            output(Command::new(folder.join("bin/spirant")).args(arguments.split(' ')).current_dir(folder))?;
        }
    }
    Ok(())
}
