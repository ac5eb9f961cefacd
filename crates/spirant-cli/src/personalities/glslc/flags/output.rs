//! The flags that say what to write, and where.

use super::Value::{Attached, AttachedOrNext};
use super::{Flag, flags};
use crate::personalities::glslc::Format;

flags! {
    pub static OUTPUT = |to, from| {
        /// compile each file to a module of its own
        "-c" => to.compiles_apart = true;
        /// write SPIR-V assembly
        "-S" => to.disassembles = true;
        /// print the preprocessed source
        "-E" => to.preprocesses = true;
        /// where to write, or - for standard output
        "-o", AttachedOrNext("file") => to.output = Some(from.value.clone().into());
        /// write a module as bytes, as a C initializer, or as a list of numbers
        "-mfmt=", Attached("{bin | c | num}") => to.format = Some(from.choice(format)?);
        /// print a rule for Make that lists the files that were read, and do not compile
        "-M -MM" => to.prints_rules = true;
        /// compile, and write that rule to <output>.d
        "-MD" => to.writes_rules = true;
        /// where -MD writes
        "-MF", AttachedOrNext("filename") => to.rule_file = Some(from.value.clone().into());
        /// the target of the rule
        "-MT", AttachedOrNext("target") => to.rule_target = Some(from.text());
    }
}

fn format(name: &str) -> Option<Format> {
    match name {
        "bin" => Some(Format::Binary),
        "num" => Some(Format::Numbers),
        "c" => Some(Format::Initializer),
        _ => None,
    }
}
