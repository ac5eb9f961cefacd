//! Builds the npm package.

use std::fs;
use std::path::{Path, PathBuf, absolute};

use super::sources;
use crate::platforms::Profile;
use crate::process::{command, output, run_visibly, target_folder};
use crate::{Result, root};

const TARGET: &str = "wasm32-unknown-unknown";

/// What an entry point of the package loads.
pub struct Binary {
    pub file: &'static str,
    pub features: &'static str,
    /// Cargo's profile for a release.
    profile: &'static str,
}

pub const BINARIES: [Binary; 2] = [
    Binary { file: "wgsl.wasm", features: "", profile: "wasm-small" },
    Binary { file: "spirant.wasm", features: "full", profile: "wasm" },
];

/// Puts the npm tarball in `folder`.
pub fn package(profile: Profile, folder: &Path) -> Result {
    build(profile)?;
    pack(folder).map(drop)
}

/// Fills `bindings/js/dist`.
pub fn build(profile: Profile) -> Result {
    let dist = sources().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    install_tools(&sources())?;
    output(&mut command(&sources(), "npm run build"))?;
    for notice in ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"] {
        fs::copy(root().join(notice), dist.join(notice))?;
    }
    // Few installations of Rust have this target, and another one must not make the native builds stale.
    let target_folder = target_folder().join("web");
    for Binary { file, features, profile: release } in BINARIES {
        let (name, folder) = if profile == Profile::DEBUG { ("dev", "debug") } else { (release, release) };
        let mut cargo = command(root(), "cargo build --locked --package spirant-wasm --no-default-features");
        cargo.args(["--features", features, "--profile", name, "--target", TARGET, "--target-dir"]);
        run_visibly(cargo.arg(&target_folder))?;
        fs::copy(target_folder.join(TARGET).join(folder).join("spirant_wasm.wasm"), dist.join(file))?;
    }
    Ok(())
}

/// Packs what has been built, and tells where the tarball is.
pub fn pack(folder: &Path) -> Result<PathBuf> {
    let folder = absolute(folder)?;
    let name = output(command(&sources(), "npm pack --silent --pack-destination").arg(&folder))?;
    if name.trim() != concat!("spirant-", env!("CARGO_PKG_VERSION"), ".tgz") {
        return Err("bindings/js/package.json has another version than Cargo.toml".into());
    }
    Ok(folder.join(name.trim()))
}

/// Installs what the lock file of an npm project names.
pub fn install_tools(project: &Path) -> Result {
    output(&mut command(project, "npm install --no-save --prefer-offline --no-audit --ignore-scripts")).map(drop)
}
