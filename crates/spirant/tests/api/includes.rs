//! Which files a shader can reach.

use std::fs;
use std::os::unix::fs::symlink;
use std::sync::Arc;

use spirant::shaderc::{FileResolver, Input, Product, Settings, StageChoice};
use spirant::{FileIncluder, Options, Source, Stage, opencl};
use tempfile::TempDir;

use crate::messages_of;

/// What a message shows of any file that was read.
const MARK: &str = "was_read";

/// The search path is `lib`, and each file of it that ends in `.out` leads outside.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir_all(path("lib/deep")).unwrap();
    fs::create_dir(path("library")).unwrap();
    for name in ["outside.h", "library/outside.h", "lib/inside.h"] {
        fs::write(path(name), format!("#error {MARK}\n")).unwrap();
    }
    fs::write(path("lib/deep/nested.h"), "#include \"../inside.h\"\n").unwrap();
    fs::write(path("lib/nested.out"), "#include \"../outside.h\"\n").unwrap();
    for (target, link) in [("inside.h", "lib/link.h"), ("../outside.h", "lib/link.out"), ("..", "lib/folder.out")] {
        symlink(target, path(link)).unwrap();
    }
    folder
}

fn glsl(header: &str) -> String {
    format!("#version 450\n#extension GL_GOOGLE_include_directive : require\n#include {header}\nvoid main() {{}}\n")
}

fn kernel(header: &str) -> String {
    format!("#include {header}\nkernel void k() {{}}\n")
}

/// For each way to compile a text in memory, whether it reads the header. The text claims to be a file of the folder.
fn reads(folder: &TempDir, search_path: &[&str], header: &str) -> [bool; 4] {
    let search_path: Vec<_> = search_path.iter().map(|name| folder.path().join(name)).collect();
    let name = |suffix| format!("{}/a.{suffix}", folder.path().display());
    let header = header.replace("ROOT", &folder.path().to_string_lossy());
    let mut options = Options::default();
    options.search_path(&search_path);
    let mut settings = Settings::default();
    settings.resolver = Some(Arc::new(FileResolver::new(&search_path)));
    let (name_of_shader, text) = (name("frag"), glsl(&header));
    let input = Input { name: &name_of_shader, text: text.as_bytes(), stage: StageChoice::Forced(Stage::Fragment) };
    let includer = FileIncluder::new(&search_path);
    let messages = [
        messages_of(options.clone(), &Source::named(&name_of_shader, &text).unwrap()),
        messages_of(options, &Source::named(&name("cl"), kernel(&header)).unwrap()),
        settings.compile(input, Product::Module).log.text,
        opencl::compile(&name("cl"), kernel(&header), &Default::default(), Some(&includer)).unwrap_err().to_string(),
    ];
    messages.map(|messages| messages.contains(MARK))
}

#[test]
fn a_source_in_memory_reaches_what_lies_under_the_search_path() {
    let folder = folder();
    for header in
        ["<inside.h>", "\"inside.h\"", "\"lib/inside.h\"", "<ROOT/lib/inside.h>", "<deep/nested.h>", "<link.h>"]
    {
        assert_eq!(reads(&folder, &["lib"], header), [true; 4], "{header}");
        assert_eq!(reads(&folder, &[], header), [false; 4], "{header}");
    }
    assert_eq!(reads(&folder, &["lib/folder.out"], "<outside.h>"), [true; 4], "the search path may be a link");
}

#[test]
fn a_source_in_memory_reaches_nothing_else() {
    let folder = folder();
    for header in [
        "\"outside.h\"",
        "\"ROOT/outside.h\"",
        "<ROOT/outside.h>",
        "<../outside.h>",
        "<..\\outside.h>",
        "<deep/../../outside.h>",
        "<../library/outside.h>",
        "<link.out>",
        "<folder.out/outside.h>",
        "<nested.out>",
    ] {
        assert_eq!(reads(&folder, &["lib"], header), [false; 4], "{header}");
        assert_eq!(reads(&folder, &[], header), [false; 4], "{header}");
    }
}

#[test]
fn a_file_reaches_any_other_and_lends_that_to_no_source_that_is_linked_with_it() {
    let folder = folder();
    for (name, text) in [("lib/a.frag", glsl("\"../outside.h\"")), ("lib/a.cl", kernel("\"../outside.h\""))] {
        fs::write(folder.path().join(name), text).unwrap();
        assert!(messages_of(Options::default(), &Source::read(folder.path().join(name)).unwrap()).contains(MARK));
    }
    fs::write(folder.path().join("b.frag"), "#version 450\n").unwrap();
    let file = Source::read(folder.path().join("b.frag")).unwrap();
    let namesake = Source::new(Stage::Fragment, &file.path, glsl("\"outside.h\""));
    assert!(!spirant::Compiler::default().link(&[file, namesake]).unwrap_err().to_string().contains(MARK));
}
