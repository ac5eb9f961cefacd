//! `spirant build --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::{Folder, GOOD, INCLUDING, slashed};

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = crate::program::spirant();
        command.args(["build", "--watch"]).args(arguments.split(' ')).current_dir(folder.path(""));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = channel();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// Passes over other lines, since a build may catch a change half made.
    #[track_caller]
    fn hear(&self, wanted: &str) {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(30)).ok());
        assert!(lines.any(|line| slashed(&line) == format!("{wanted}; watching for changes")), "{wanted}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn a_change_to_a_header_or_an_output_is_noticed_and_what_was_written_is_said() {
    let folder = Folder::with(&[("s/a.frag", INCLUDING), ("s/b.frag", GOOD), ("lib/size.h", "const int size = 1;")]);
    let watcher = Watcher::start(&folder, "s -Ilib");
    watcher.hear("built: wrote spirv/a.frag.spv, spirv/b.frag.spv");
    folder.write("lib/size.h", "broken");
    watcher.hear("failed: no output has changed");
    folder.write("lib/size.h", "const int size = 2;");
    watcher.hear("built: wrote spirv/a.frag.spv");
    fs::remove_file(folder.path("spirv/b.frag.spv")).unwrap();
    watcher.hear("built: wrote spirv/b.frag.spv");
}

#[test]
fn only_its_own_outputs_go_with_their_shader() {
    let folder = Folder::with(&[("s/a.frag", GOOD), ("s/b.frag", GOOD), ("spirv/other.frag.spv", "another's")]);
    let watcher = Watcher::start(&folder, "s --reflect");
    watcher.hear("built: wrote spirv/a.frag.spv, spirv/a.frag.json, spirv/b.frag.spv, spirv/b.frag.json");
    folder.write("spirv/b.frag.json", "edited");
    fs::remove_file(folder.path("s/b.frag")).unwrap();
    watcher.hear("built: removed spirv/b.frag.spv");
    assert!(!folder.path("spirv/b.frag.spv").exists() && folder.path("spirv/a.frag.spv").exists());
    assert_eq!([folder.text("spirv/b.frag.json"), folder.text("spirv/other.frag.spv")], ["edited", "another's"]);
}
