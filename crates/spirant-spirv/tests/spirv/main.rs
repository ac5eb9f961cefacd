//! Tests of the grammar tables, the builder, the reader, the text form, reflection and comparison.

mod assemble;
mod build;
mod diff;
mod disassemble;
mod grammar;
mod properties;
mod read;
mod reflect;

use spirant_spirv::read::Module;
use spirant_spirv::text::{self, AssembleOptions, DisassembleOptions};

/// A fragment shader with structured control flow, its blocks out of order.
const CONTROL_FLOW: &str = include_str!("modules/control_flow.spvasm");
/// Two entry points with many kinds of resource.
const RESOURCES: &str = include_str!("modules/resources.spvasm");

/// No header and no indentation.
fn bare() -> DisassembleOptions {
    crate::with(DisassembleOptions::default(), |it| {
        it.no_header = true;
        it.no_indent = true;
    })
}

#[track_caller]
fn words(source: &str) -> Vec<u32> {
    text::assemble(source.as_bytes(), AssembleOptions::default()).unwrap()
}

#[track_caller]
fn text_of(words: &[u32], options: DisassembleOptions) -> String {
    String::from_utf8(text::disassemble(&Module::from_words(words).unwrap(), options).unwrap()).unwrap()
}

/// Options with a change, since they cannot be written out.
fn with<T>(mut options: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut options);
    options
}
