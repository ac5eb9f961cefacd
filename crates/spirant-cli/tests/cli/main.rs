//! Runs the program as its users do.

mod bindings;
mod build;
mod clspv;
mod compile;
mod depfile;
mod effects;
mod encodings;
mod folder;
mod format;
mod from_opengl;
mod glslang;
mod glslc;
mod headers;
mod languages;
mod link;
mod links;
mod lints;
mod nesting;
mod optimize;
#[cfg(unix)]
mod output;
mod overwriting;
#[path = "../program/mod.rs"]
mod program;
mod reflect;
mod skslc;
mod spirv_cross;
mod spirv_tools;
mod translate;
mod validate;
mod watch;
#[cfg(windows)]
mod windows;

use folder::{Folder, slashed};

const GOOD: &str = "#version 450\nvoid main() {}\n";
const BAD: &str = "#version 450\nvoid main() { missing; }\n";
const INCLUDING: &str = "#version 450
#extension GL_GOOGLE_include_directive : require
#include <size.h>
void main() { int a[size]; }
";
