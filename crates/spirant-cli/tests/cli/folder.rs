//! A temporary folder in which to run the program.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

/// A text with the separators that its paths have on Unix. An escaped space stays one.
pub fn slashed(text: &str) -> String {
    if cfg!(windows) { text.replace('\\', "/").replace("/ ", "\\ ") } else { text.into() }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::from_std(crate::program::spirant());
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str, stdin: impl Into<Vec<u8>>) -> Assert {
        self.command().args(arguments.split(' ')).write_stdin(stdin).assert()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// What a run that must end with `status` prints to standard error.
    #[track_caller]
    pub fn errors(&self, arguments: &str, status: i32) -> String {
        slashed(&String::from_utf8_lossy(&self.run(arguments, "").code(status).get_output().stderr))
    }

    /// A dependency file.
    pub fn rules(&self, name: &str) -> String {
        slashed(&self.text(name))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names of all that it holds, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
