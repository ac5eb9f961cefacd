//! No command writes over what it has read, or over another of its outputs.

use std::collections::BTreeMap;
use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::{Folder, GOOD, INCLUDING};

/// A command that writes to `OUT`, and the files that it reads.
const COMMANDS: &[(&str, &str)] = &[
    ("a.frag -Ilib -o OUT", "a.frag lib/size.h"),
    ("a.frag -Ilib -E -o OUT", "a.frag lib/size.h"),
    ("b.vert a.frag -Ilib --depfile OUT", "b.vert a.frag lib/size.h"),
    ("--link b.vert a.frag -Ilib --depfile OUT", "b.vert a.frag lib/size.h"),
    ("a.cl -Ilib -o OUT", "a.cl lib/step.h"),
    ("build --depfile OUT", "spirant.toml a.frag lib/size.h"),
    ("build other.toml --depfile OUT", "other.toml"),
    ("as a.txt -o OUT", "a.txt"),
    ("dis a.spv -o OUT", "a.spv"),
    ("reflect a.spv -o OUT", "a.spv"),
    ("reflect a.frag -Ilib -o OUT", "a.frag lib/size.h"),
    ("glslang -V a.frag limits.conf -Ilib -o OUT", "a.frag lib/size.h limits.conf"),
    ("glslang -V a.frag -Ilib --depfile OUT", "a.frag lib/size.h"),
    ("glslc a.frag --response-file=flags -flimit-file limits.conf -o OUT", "a.frag lib/size.h flags limits.conf"),
    ("glslc a.frag -Ilib -MD -MF OUT", "a.frag lib/size.h"),
    ("glslc a.frag -Ilib -M -o OUT", "a.frag lib/size.h"),
    ("clspv a.cl -Ilib -o OUT", "a.cl lib/step.h"),
    ("spirv-as a.txt -o OUT", "a.txt"),
    ("spirv-dis a.spv -o OUT", "a.spv"),
];

fn folder() -> Folder {
    let manifest = "include = ['lib']\n[[shader]]\nsource = 'a.frag'";
    let folder = Folder::with(&[
        ("a.frag", INCLUDING),
        ("b.vert", GOOD),
        ("lib/size.h", "const int size = 1;"),
        ("a.cl", "#include <step.h>\nkernel void k() {}"),
        ("lib/step.h", "#define STEP 1"),
        ("a.txt", "OpCapability Shader"),
        ("spirant.toml", manifest),
        ("other.toml", manifest),
        ("limits.conf", "MaxDrawBuffers 4"),
        ("flags", "-Ilib"),
    ]);
    folder.run("b.vert -o a.spv", "").success();
    folder
}

/// All files in and below a folder.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() { contents(&path) } else { [(path.clone(), fs::read(path).unwrap_or_default())].into() }
        })
        .collect()
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, reason: &str) {
    let before = contents(&folder.path(""));
    let output = folder.run(arguments, "").failure().get_output().clone();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(said.contains(reason), "{arguments}: {said}");
    assert!(contents(&folder.path("")) == before, "{arguments} has written something");
}

/// Has each command write to each of the paths that `aliases` gives for each of its inputs.
fn assert_inputs_are_kept(aliases: impl Fn(&Folder, &str) -> Vec<String>) {
    let folder = folder();
    for (command, inputs) in COMMANDS {
        for path in inputs.split(' ').flat_map(|input| aliases(&folder, input)) {
            assert_refused(&folder, &command.replace("OUT", &path), "would replace the input");
        }
    }
}

#[test]
fn an_input_is_no_output_by_any_spelling() {
    assert_inputs_are_kept(|_, input| {
        let respelt = if cfg!(windows) { input.to_uppercase().replace('/', "\\") } else { input.into() };
        vec![input.into(), format!("lib/.././{respelt}")]
    });
}

#[cfg(unix)]
#[test]
fn an_input_is_no_output_by_any_link() {
    assert_inputs_are_kept(|folder, input| {
        ["soft", "hard"].iter().for_each(|link| _ = fs::remove_file(folder.path(link)));
        symlink(input, folder.path("soft")).unwrap();
        fs::hard_link(folder.path(input), folder.path("hard")).unwrap();
        vec!["soft".into(), "hard".into()]
    });
}

#[test]
fn an_input_is_not_replaced_by_an_output_whose_name_is_implied() {
    let folder = folder();
    // skslc would also write the log of a failure there.
    folder.write("a.asm.frag", "broken");
    assert_refused(&folder, "skslc a.asm.frag a.asm.frag", "would replace the input");
    folder.write("c.spv", GOOD);
    assert_refused(&folder, "glslc -c -fshader-stage=frag c.spv", "would replace the input");
}

#[cfg(unix)]
#[test]
fn an_output_is_judged_by_where_its_link_leads() {
    let folder = folder();
    symlink("new", folder.path("to-new")).unwrap();
    assert_refused(&folder, "b.vert -o to-new --depfile new", "would replace another output");
    symlink("a.cl", folder.path("to-kernel")).unwrap();
    assert_refused(&folder, "b.vert -o to-kernel", "has the name of a shader");
    symlink("a.frag", folder.path("b.vert.spv")).unwrap();
    for command in ["b.vert a.frag -Ilib", "glslc -c b.vert a.frag -Ilib", "build b.vert a.frag -Ilib -o ."] {
        assert_refused(&folder, command, "would replace the input");
    }
}

#[cfg(unix)]
#[test]
fn what_standard_input_reads_is_an_input() {
    let folder = folder();
    for output in ["a.txt", "/dev/stdin"] {
        let mut command = crate::program::spirant();
        command.args(["spirv-as", "-o", output]).current_dir(folder.path(""));
        let status = command.stdin(fs::File::open(folder.path("a.txt")).unwrap()).output().unwrap().status;
        assert_eq!((status.code(), &*folder.text("a.txt")), (Some(1), "OpCapability Shader"));
    }
}

#[test]
fn two_outputs_are_not_one_file() {
    let folder = folder();
    folder.write("lib/b.vert", "#version 450\nvoid main() { int other = 1; }");
    for command in [
        "b.vert -o new --depfile lib/../new",
        "b.vert --depfile b.vert.spv",
        "build b.vert -o out --depfile ./out/b.vert.spv",
        "glslang -V b.vert -o a.spv --depfile ./a.spv",
        "glslang -V b.vert a.frag -Ilib -o new",
        "glslc b.vert -o new -MD -MF new",
        "glslc -c b.vert lib/b.vert",
    ] {
        assert_refused(&folder, command, "would replace another output");
    }
}

#[test]
fn our_own_commands_keep_off_the_names_of_sources() {
    let folder = folder();
    for command in ["b.vert -o", "b.vert --depfile", "build b.vert --depfile", "as a.txt -o", "opt a.spv -o"] {
        for name in ["a.frag", "A.FRAG.GLSL", "new.rts", "common.glsl", "a.spvasm"] {
            assert_refused(&folder, &format!("{command} {name}"), "has the name of a shader");
        }
        assert_refused(&folder, &format!("{command} spirant.toml"), "has the name of a manifest");
    }
    assert_refused(&folder, "b.vert -E -o a.frag", "has the name of a shader");
    assert_refused(&folder, "dis a.spv -o a.frag", "has the name of a shader");
}

#[test]
fn only_generated_code_is_replaced() {
    let folder = folder();
    for (format, name) in [("c", "shaders.h"), ("rust", "shaders.rs")] {
        folder.write(name, "// Mine.\n");
        for output in [".", "absent/.."] {
            assert_refused(
                &folder,
                &format!("build b.vert --reflect --format {format} -o {output}"),
                "did not generate",
            );
        }
        assert_refused(&folder, &format!("b.vert -o {name}"), "did not generate");
        for old in ["// Generated by Spirant.\nold", "\u{feff}// Generated by Spirant.\r\nold", ""] {
            folder.write(name, old);
            folder.run(&format!("build b.vert --format {format} -o ."), "").success();
            assert!(folder.text(name).contains("0x07230203"));
        }
    }
}

#[test]
fn what_loses_nothing_is_allowed() {
    let folder = folder();
    fs::hard_link(folder.path("a.spv"), folder.path("twin")).unwrap();
    for command in [
        "b.vert -o a.spv --depfile twin",
        "opt a.spv -o a.spv",
        "spirv-opt -O a.spv -o a.spv",
        "b.vert b.vert",
        "b.vert -o /dev/null --depfile /dev/null",
        "b.vert -o - --depfile -",
        "b.vert -E -o b.glsl",
        "dis a.spv -o a.spvasm",
        "glslang -V b.vert a.frag -Ilib -o /dev/null",
        "glslc b.vert -o lib/b.vert",
    ] {
        folder.run(&command.replace("/dev/null", if cfg!(windows) { "NUL" } else { "/dev/null" }), "").success();
    }
}
