//! Runs what was built for another platform.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::folder;
use crate::process::{command, output};
use crate::{Result, root};

/// An emulator.
#[derive(Clone, Copy, PartialEq)]
pub enum Machine {
    Wine,
    Qemu,
}

impl Machine {
    /// What comes before a program on a command line.
    pub fn launcher(self) -> &'static str {
        match self {
            // Debian's Wine fails to start a process now and then, when its heap lands where Windows keeps fixed data.
            Self::Wine => "setarch --addr-no-randomize wine",
            Self::Qemu => "qemu-aarch64",
        }
    }

    /// Gives `command` what it needs to start programs here.
    pub fn prepare(self, command: &mut Command) -> Result {
        match self {
            Self::Wine => command.env("WINEPREFIX", wine_prefix()?).env("WINEDEBUG", "-all"),
            // Unlike one under Wine, a program under qemu cannot start another by itself.
            Self::Qemu => {
                command.env("QEMU_LD_PREFIX", "/usr/aarch64-linux-gnu").env("SPIRANT_EMULATOR", self.launcher())
            }
        };
        Ok(())
    }

    pub fn command(self, program: &Path) -> Result<Command> {
        let mut command = command(root(), self.launcher());
        self.prepare(command.arg(program))?;
        Ok(command)
    }
}

/// Wine's installation of Windows, which is made on first use.
fn wine_prefix() -> Result<PathBuf> {
    let prefix = folder().join("wine");
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !library.exists() {
        std::fs::create_dir_all(&prefix)?;
        output(command(root(), "wine wineboot --init").env("WINEPREFIX", &prefix).env("WINEDEBUG", "-all"))?;
        output(command(root(), "x86_64-w64-mingw32-gcc -shared xtask/platforms/random.c -ladvapi32 -o").arg(library))?;
    }
    Ok(prefix)
}
