//! Makes modules from a few lines of assembly, and runs steps with the validator watching.

use spirant_ir as ir;
use spirant_opt::{Preserved, Step};
use spirant_spirv::text::{self, AssembleOptions};
use spirant_spirv::{Version, read};

/// The opcodes of each section before the types, in order.
const SECTIONS: [&[&str]; 9] = [
    &["OpCapability"],
    &["OpExtension"],
    &["OpExtInstImport"],
    &["OpMemoryModel"],
    &["OpEntryPoint"],
    &["OpExecutionMode"],
    &["OpString"],
    &["OpName"],
    &["OpDecorate", "OpMemberDecorate", "OpDecorationGroup", "OpGroupDecorate"],
];

/// The lines up to `main:` are declarations and functions, and those after it are the body of `%main`.
///
/// Every id is given its own name, so that results can be read.
pub fn assemble(case: &str) -> Vec<u32> {
    let (before, body) = case.split_once("main:").unwrap_or(("", case));
    let prelude = include_str!("prelude.spvasm");
    let source =
        format!("{prelude}{before}\n%main = OpFunction %void None %action\n%entry = OpLabel\n{body}\nOpFunctionEnd");
    let definitions = || source.lines().filter_map(|line| line.trim().split_once(" = "));
    let is_interface =
        |text: &str| text.starts_with("OpVariable") && (text.ends_with("Input") || text.ends_with("Output"));
    let interface: Vec<&str> = definitions().filter(|(_, text)| is_interface(text)).map(|(id, _)| id).collect();
    let mut added: Vec<String> = definitions().map(|(id, _)| format!("OpName {id} \"{}\"", &id[1..])).collect();
    added.push(format!("OpEntryPoint Fragment %main \"main\" {}", interface.join(" ")));
    let mut lines: Vec<&str> = source.lines().chain(added.iter().map(String::as_str)).collect();
    lines.sort_by_cached_key(|line| {
        let op = line.split_whitespace().find(|word| word.starts_with("Op")).unwrap_or_default();
        SECTIONS.iter().position(|ops| ops.contains(&op)).unwrap_or(SECTIONS.len())
    });
    let mut options = AssembleOptions::default();
    options.version = Some(Version::V1_3);
    text::assemble(lines.join("\n").as_bytes(), options).unwrap_or_else(|error| panic!("{error}, in\n{case}"))
}

pub fn disassemble(words: &[u32]) -> String {
    let text = text::disassemble(&read::Module::from_words(words).unwrap(), Default::default()).unwrap();
    String::from_utf8(text).unwrap().lines().map(|line| format!("{}\n", line.trim())).collect()
}

#[track_caller]
pub fn assert_valid(words: &[u32], what: &dyn std::fmt::Debug) {
    if let Err(error) = spirant_val::validate(&read::Module::from_words(words).unwrap(), &Default::default()) {
        panic!("{what:?} is invalid: {error}\n{}", disassemble(words));
    }
}

pub fn load(words: &[u32]) -> ir::Module {
    assert_valid(words, &"the input");
    spirant_ir::Module::read(&read::Module::from_words(words).unwrap()).unwrap()
}

pub fn run(module: &mut ir::Module, steps: &[Step], preserved: Preserved) -> Vec<u32> {
    for step in steps {
        step.run(module, preserved, &mut |pass, module| assert_valid(&module.write().unwrap(), &pass)).unwrap();
    }
    let words = module.write().unwrap();
    assert_valid(&words, &"the result");
    words
}
