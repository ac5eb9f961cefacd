//! The platforms that Spirant is released for, and how Cargo builds for each.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::folder;
use super::machine::Machine;
use crate::dist::Platform as Layout;
use crate::dist::names::spell;
use crate::process::{command, output};
use crate::{Result, root};

pub struct Platform {
    /// As on the command line.
    pub name: &'static str,
    pub triple: &'static str,
    pub layout: Layout,
    /// What links for it on x86-64 Linux.
    linker: Option<&'static str>,
    /// What runs it there.
    pub machine: Option<Machine>,
}

pub const PLATFORMS: [Platform; 5] = [
    Platform {
        name: "linux",
        triple: "x86_64-unknown-linux-gnu",
        layout: Layout::LINUX,
        linker: Some("cc"),
        machine: None,
    },
    Platform {
        name: "arm",
        triple: "aarch64-unknown-linux-gnu",
        layout: Layout::LINUX,
        linker: Some("aarch64-linux-gnu-gcc"),
        machine: Some(Machine::Qemu),
    },
    Platform {
        name: "windows",
        triple: "x86_64-pc-windows-gnu",
        layout: Layout::WINDOWS,
        linker: Some("x86_64-w64-mingw32-gcc"),
        machine: Some(Machine::Wine),
    },
    Platform { name: "msvc", triple: "x86_64-pc-windows-msvc", layout: Layout::WINDOWS, linker: None, machine: None },
    Platform {
        name: "macos",
        triple: "aarch64-apple-darwin",
        layout: Layout::MACOS,
        linker: Some("xtask/platforms/zig-cc"),
        machine: None,
    },
];

/// One of Cargo's.
#[derive(Clone, Copy, PartialEq)]
pub struct Profile {
    pub name: &'static str,
    folder: &'static str,
}

impl Profile {
    pub const DEBUG: Self = Self { name: "dev", folder: "debug" };
    pub const RELEASE: Self = Self { name: "release", folder: "release" };
}

impl Platform {
    pub fn named(name: &str) -> Result<&'static Self> {
        let names = || PLATFORMS.map(|platform| platform.name).join(", ");
        let found = PLATFORMS.iter().find(|platform| platform.name == name);
        found.ok_or_else(|| format!("`{name}` is none of the platforms: {}", names()).into())
    }

    /// `cargo LINE` for this platform.
    pub fn cargo(&self, line: &str) -> Result<Command> {
        let mut cargo = command(root(), &format!("cargo {line} --locked --target {}", self.triple));
        // Validating after each pass would take most of an emulator's time, and Linux's own tests do it.
        cargo.env("CARGO_TARGET_DIR", folder()).env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false");
        if !self.has_standard_library()? {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
        }
        if let Some(linker) = self.linker {
            let linker = if linker.contains('/') { root().join(linker) } else { linker.into() };
            cargo.env(self.setting("LINKER"), linker);
        }
        Ok(cargo)
    }

    /// The variable that gives Cargo a setting for this platform.
    pub fn setting(&self, key: &str) -> String {
        format!("CARGO_TARGET_{}_{key}", self.triple.to_uppercase().replace('-', "_"))
    }

    /// Where Cargo leaves what it builds in a profile.
    pub fn built(&self, profile: Profile) -> PathBuf {
        folder().join(self.triple).join(profile.folder)
    }

    pub fn program(&self, profile: Profile) -> PathBuf {
        self.built(profile).join(spell(self.layout.program, "spirant"))
    }

    fn has_standard_library(&self) -> Result<bool> {
        let libraries = output(command(root(), "rustc --print target-libdir --target").arg(self.triple))?;
        Ok(Path::new(libraries.trim_end()).is_dir())
    }
}
