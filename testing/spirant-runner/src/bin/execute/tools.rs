//! Calls the program under test as its users do, so that its crash or hang costs one case.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use spirant_spirv::read::Module;
use tempfile::TempDir;
use wait_timeout::ChildExt;

use crate::{Options, Result};

pub const LEVELS: [&str; 2] = ["-O", "-Os"];

const TIME_LIMIT: Duration = Duration::from_secs(120);

pub struct Tools {
    spirant: PathBuf,
    peers: Option<PathBuf>,
    keep: Option<PathBuf>,
    scratch: TempDir,
}

impl Tools {
    pub fn new(options: &Options) -> Result<Self> {
        if !options.spirant.is_file() {
            return Err(format!("{} does not exist", options.spirant.display()).into());
        }
        let Options { spirant, peers, keep, .. } = options;
        Ok(Self { spirant: spirant.clone(), peers: peers.clone(), keep: keep.clone(), scratch: tempfile::tempdir()? })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn spirant(&self) -> Command {
        Command::new(&self.spirant)
    }

    /// Spirant under the name of one of the tools that it replaces.
    pub fn ours(&self, tool: &str) -> Command {
        let mut command = self.spirant();
        command.arg(tool);
        command
    }

    /// The original of that name, if the user has said where those are.
    pub fn peer(&self, tool: &str) -> Option<Command> {
        self.peers.as_ref().map(|folder| Command::new(folder.join(tool)))
    }

    /// The module that a tool makes of some others.
    pub fn convert(&self, mut tool: Command, flags: &[&str], modules: &[&[u32]]) -> Result<Vec<u32>> {
        for (number, words) in modules.iter().enumerate() {
            let path = self.scratch().join(format!("in{number}.spv"));
            fs::write(&path, bytes(words))?;
            tool.arg(path);
        }
        let output = self.scratch().join("out.spv");
        self.call(tool.args(flags).arg("-o").arg(&output))?;
        take_module(&output)
    }

    /// The module of a text, which is compiled as the file `name` with this command.
    pub fn compile(&self, name: &str, text: &str, command: &[&str]) -> Result<Vec<u32>> {
        fs::write(self.scratch().join(name), text)?;
        self.module(self.scratch(), &[command, &[name]].concat())
    }

    /// The module that `spirant ARGUMENTS` writes when it runs in `folder`.
    pub fn module(&self, folder: &Path, arguments: &[&str]) -> Result<Vec<u32>> {
        let output = self.scratch().join("out.spv");
        self.call(self.spirant().current_dir(folder).args(arguments).arg("-o").arg(&output))?;
        take_module(&output)
    }

    pub fn optimize(&self, words: &[u32], level: &str) -> Result<Vec<u32>> {
        fs::write(self.scratch().join("in.spv"), bytes(words))?;
        self.module(self.scratch(), &["spirv-opt", level, "--scalar-block-layout", "in.spv"])
    }

    pub fn validate(&self, words: &[u32]) -> Result {
        fs::write(self.scratch().join("in.spv"), bytes(words))?;
        let arguments = ["spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", "in.spv"];
        self.call(self.spirant().current_dir(self.scratch()).args(arguments)).map(drop)
    }

    /// Returns what the command printed, or fails with the start of that.
    pub fn call(&self, command: &mut Command) -> Result<String> {
        let path = self.scratch().join("log");
        let log = File::create(&path)?;
        let started = command.stdout(log.try_clone()?).stderr(log).spawn();
        let mut child = started.map_err(|error| format!("{}: {error}", command.get_program().display()))?;
        let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
            child.kill()?;
            child.wait()?;
            return Err("it runs past the time limit".into());
        };
        let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        if status.success() {
            return Ok(text);
        }
        Err(format!("{status}: {}", text.trim().lines().take(3).collect::<Vec<_>>().join(" ")).into())
    }

    /// Leaves a file of a failure, if the user named a folder for those.
    pub fn keep(&self, name: &str, contents: &[u8]) -> Result {
        if let Some(folder) = &self.keep {
            fs::create_dir_all(folder)?;
            fs::write(folder.join(name.replace(['/', '\\'], "_")), contents)?;
        }
        Ok(())
    }
}

/// Reads a module and removes its file, which must not pass for the output of a later command.
pub fn take_module(path: &Path) -> Result<Vec<u32>> {
    let bytes = fs::read(path).map_err(|_| "it writes no module")?;
    fs::remove_file(path)?;
    Ok(Module::from_bytes(&bytes)?.words().to_vec())
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
