//! Tests of the IR through its public interface. The passes of `spirant-opt` exercise its editing.

mod builder;
mod constructs;
mod views;

use spirant_ir::{Id, Module, Section};
use spirant_spirv::text::{self, AssembleOptions};
use spirant_spirv::{Version, read};

#[track_caller]
fn assert_valid(words: &[u32]) {
    spirant_val::validate(&read::Module::from_words(words).unwrap(), &Default::default()).unwrap();
}

/// A fragment shader with these sections, in which every id is given its own name.
fn module(annotations: &str, declarations: &str, body: &str) -> Module {
    let definitions = declarations.lines().chain(body.lines()).filter_map(|line| line.trim().split_once(" = "));
    let names: String = definitions.map(|(id, _)| format!("OpName {id} \"{}\"\n", &id[1..])).collect();
    let source = format!(
        r#"OpCapability Shader
        %std = OpExtInstImport "GLSL.std.450"
        OpMemoryModel Logical GLSL450
        OpEntryPoint Fragment %main "main"
        OpExecutionMode %main OriginUpperLeft
        {names}
        {annotations}
        %void = OpTypeVoid
        %action = OpTypeFunction %void
        {declarations}
        %main = OpFunction %void None %action
        {body}
        OpFunctionEnd"#
    );
    let mut options = AssembleOptions::default();
    options.version = Some(Version::V1_4);
    let words = text::assemble(source.as_bytes(), options).unwrap();
    let words = read::Module::from_words(&words).unwrap();
    Module::read(&words).unwrap()
}

/// The global, label or instruction with this name.
#[track_caller]
fn named(module: &Module, name: &str) -> Id {
    let main = &module.functions[0];
    let labels = main.blocks.iter().map(|block| block.label);
    let mut ids = module.section(Section::Globals).iter().copied().chain(labels).chain(main.insts());
    ids.find(|&id| module.name_of(id).is_some_and(|text| text.to_bytes() == name.as_bytes())).unwrap()
}
