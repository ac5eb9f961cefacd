//! Runs `xtask/editor/neovim.lua`, with the lines that the manual gives for Neovim.

use std::env;
use std::process::Command;

use super::Options;
use crate::process::output;
use crate::{Result, dist, root};

pub fn run(options: &Options) -> Result {
    let folder = tempfile::tempdir()?;
    let project = folder.path().join("project");
    dist::copy(&root().join("xtask/editor/project"), &project)?;
    let manual = std::fs::read_to_string(root().join("docs/editors.md"))?;
    let lines = manual.split("```lua\n").nth(1).and_then(|rest| rest.split("```").next());
    let settings = folder.path().join("init.lua");
    std::fs::write(&settings, lines.ok_or("the manual has no lines for Neovim")?)?;

    let path = env::var_os("PATH").unwrap_or_default();
    let folders = options.spirant.parent().map(Into::into).into_iter().chain(env::split_paths(&path));
    let mut neovim = Command::new("nvim");
    neovim
        .args(["--headless", "-n", "-i", "NONE", "-u"])
        .arg(settings)
        .arg("-l")
        .arg(root().join("xtask/editor/neovim.lua"));
    neovim.current_dir(project).env("PATH", env::join_paths(folders)?);
    neovim.envs(["CONFIG", "DATA", "STATE", "CACHE"].map(|kind| (format!("XDG_{kind}_HOME"), folder.path())));
    print!("{}", output(&mut neovim)?);
    Ok(())
}
