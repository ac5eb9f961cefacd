//! Included files from a callback, which needs to know nothing about searching.
//!
//! The order of the search is that of [`spirant::FileIncluder`]. But these paths name no real files, so they are worked
//! out from their text, and alike on every system.

use std::sync::Arc;

use spirant::{IncludeRequest, Included, Includer};

use crate::CompileOptions;

struct Reader<Read> {
    search_path: Vec<String>,
    read: Read,
}

impl CompileOptions {
    /// An includer that gives `read` each path at which a file may be, until it returns the contents.
    ///
    /// The paths have `/` between their parts, no `.`, and `..` only at the start. A shader can ask for any path.
    pub fn includer(&self, read: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static) -> Arc<dyn Includer> {
        Arc::new(Reader { search_path: self.search_path.clone().unwrap_or_else(|| vec![".".into()]), read })
    }
}

impl<Read: Fn(&str) -> Option<Vec<u8>> + Send + Sync> Includer for Reader<Read> {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        candidates(request, &self.search_path).into_iter().find_map(|path| {
            let text = spirant::decode(&(self.read)(&path)?);
            let path = Arc::<str>::from(path);
            Some(Included { identity: path.clone(), path, text })
        })
    }
}

const SEPARATORS: [char; 2] = ['/', '\\'];

fn candidates(request: &IncludeRequest<'_>, search_path: &[String]) -> Vec<String> {
    let header = request.header;
    if root_length(header) > 0 {
        return vec![simplified(header)];
    }
    let includers = request.includers.iter().rev().filter(|_| !request.is_system);
    let beside = includers.map(|path| format!("{}{header}", path.trim_end_matches(|last| !SEPARATORS.contains(&last))));
    let searched =
        search_path.iter().map(|folder| format!("{}/{header}", if folder.is_empty() { "." } else { folder }));
    let mut paths = Vec::new();
    for path in beside.chain(searched).map(|path| simplified(&path)) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}

/// That of `/`, `//` or `C:/`, if the path starts so.
fn root_length(path: &str) -> usize {
    match path.as_bytes() {
        [b'/' | b'\\', b'/' | b'\\', ..] => 2,
        [b'/' | b'\\', ..] => 1,
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => 3,
        _ => 0,
    }
}

/// One spelling for all paths to a file, so that `#pragma once` knows it again.
fn simplified(path: &str) -> String {
    let (root, rest) = path.split_at(root_length(path));
    let mut parts = Vec::new();
    for part in rest.split(SEPARATORS) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    root.replace('\\', "/") + &parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn asked(header: &str, includers: &[&str], is_system: bool) -> Vec<String> {
        let includers = Vec::from_iter(includers.iter().map(|&path| Arc::from(path)));
        let mut request = IncludeRequest::new(header, &includers);
        request.is_system = is_system;
        candidates(&request, &[".".into(), "lib".into()])
    }

    #[test]
    fn a_file_is_sought_beside_its_includers_and_then_in_the_search_path() {
        assert_eq!(asked("a.h", &["sky.frag", "post/b.h"], false), ["post/a.h", "a.h", "lib/a.h"]);
        assert_eq!(asked("a.h", &["post/b.h"], true), ["a.h", "lib/a.h"]);
    }

    #[test]
    fn paths_have_one_spelling() {
        assert_eq!(asked("..\\x/./a.h", &["C:\\game\\post\\b.frag"], false), ["C:/game/x/a.h", "../x/a.h", "x/a.h"]);
        assert_eq!(asked("/../etc//a.h", &["b.frag"], false), ["/etc/a.h"]);
        assert_eq!(asked("a.h", &["\\\\host\\share\\b.frag"], false)[0], "//host/share/a.h");
    }
}
