//! The vertex stage for a fragment shader. It is translated on its own, so a draw also shows that the two link.

use spirant_ir::{Attribute, Build, Builder, Draft, Function, Id, Module, Section, Table};
use spirant_spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionModel, FunctionControl, MemoryModel, Op, StorageClass,
    read,
};

use crate::Result;

const QUALIFIERS: [Decoration; 6] = [
    Decoration::Location,
    Decoration::Component,
    Decoration::Flat,
    Decoration::NoPerspective,
    Decoration::Centroid,
    Decoration::Sample,
];

/// A module with an output like each input of `fragment`. It copies `attribute_0` to the position, and each further
/// attribute to the next vector of those outputs.
pub fn pass_through(fragment: &[u32]) -> Result<Vec<u32>> {
    let mut module = Module::read(&read::Module::from_words(fragment)?)?;
    let inputs = located_inputs(&module);
    module.functions.clear();
    for section in Section::ALL.into_iter().filter(|&section| section != Section::Globals) {
        module.retain(section, |_, _| false);
    }
    let main = module.reserve();
    let void = module.void_type();
    let float = module.float_type(32);
    let vector = module.vector_type(float, 4);
    let position = module.global_variable(StorageClass::Output, vector, None);
    module.decorate(position, Attribute::BuiltIn(BuiltIn::Position));
    let mut interface = vec![position];
    interface.extend(inputs.into_iter().map(|input| output_like(&mut module, input)));

    let mut function = Function::default();
    let mut builder = Builder::new(&mut module, &mut function);
    let outer = builder.begin_function(main, void, &[], FunctionControl::None);
    let mut attributes = Vec::new();
    for &output in &interface {
        copy_attributes(&mut builder, output, &mut Vec::new(), &mut attributes)?;
    }
    builder.leave(None);
    builder.end_function(outer);
    interface.append(&mut attributes);

    module.declare(Draft::capability(Capability::Shader));
    module.declare(Draft::capability(Capability::SampleRateShading));
    module.declare(Draft::memory_model(AddressingModel::Logical, MemoryModel::GLSL450));
    module.declare(Draft::entry_point(ExecutionModel::Vertex, main, "main", &interface));
    module.normalize();
    keep_used_globals(&mut module);
    Ok(module.write().map_err(|_| "the vertex stage is too large")?)
}

/// In the order of reflection.
fn located_inputs(module: &Module) -> Vec<Id> {
    let is_located = |&id: &Id| {
        module[id].op == Op::Variable
            && module.storage_class(id) == Some(StorageClass::Input)
            && module.built_in(id).is_none()
    };
    let mut inputs: Vec<Id> = module.args(module.section(Section::EntryPoints)[0]).filter(is_located).collect();
    inputs.sort_by_key(|&input| {
        module.attributes(input).fold([u32::MAX, 0], |[location, component], attribute| match attribute {
            Attribute::Location(location) => [location, component],
            Attribute::Component(component) => [location, component],
            _ => [location, component],
        })
    });
    inputs
}

fn output_like(module: &mut Module, input: Id) -> Id {
    let ty = module.held_type(input).expect("it is a variable");
    let output = module.global_variable(StorageClass::Output, ty, None);
    let qualifiers = module.attributes(input).filter(|attribute| QUALIFIERS.contains(&attribute.decoration()));
    for qualifier in qualifiers.collect::<Vec<_>>() {
        module.decorate(output, qualifier);
    }
    if let Some(name) = module.name_of(input).map(|name| String::from_utf8_lossy(&name.to_bytes()).into_owned()) {
        module.name(output, &name);
    }
    output
}

/// Fills the part of `output` at `path` from new attributes.
fn copy_attributes(builder: &mut Builder<'_>, output: Id, path: &mut Vec<u32>, attributes: &mut Vec<Id>) -> Result {
    let module = &mut *builder.module;
    let part = path.iter().fold(module.held_type(output), |ty, &index| module.element_type(ty?, index));
    let ty = part.ok_or("an input has no such part")?;
    if module.scalar(module.component_type(ty)).is_none() || module[ty].op == Op::TypeMatrix {
        for index in 0..module.element_count(ty).ok_or("the length of an input is not constant")? {
            path.push(index);
            copy_attributes(builder, output, path, attributes)?;
            path.pop();
        }
        return Ok(());
    }
    let attribute = module.global_variable(StorageClass::Input, ty, None);
    module.name(attribute, &format!("attribute_{}", attributes.len()));
    module.decorate(attribute, Attribute::Location(attributes.len() as u32));
    attributes.push(attribute);
    let pointer = module.pointer_type(StorageClass::Output, ty);
    let int = module.int_type(32, true);
    let indices: Vec<Id> = path.iter().map(|&index| module.constant_bits(int, index.into())).collect();
    let target = match indices.is_empty() {
        true => output,
        false => builder.add(pointer, Draft::access_chain(Op::AccessChain, output, indices)),
    };
    let value = builder.load(attribute);
    builder.store(target, value);
    Ok(())
}

fn keep_used_globals(module: &mut Module) {
    let mut is_used = Table::<bool>::new(module);
    let main = &module.functions[0];
    let mut pending: Vec<Id> = main.body().chain([main.id]).collect();
    while let Some(id) = pending.pop() {
        if id != Id::NONE && !std::mem::replace(&mut is_used[id], true) {
            pending.extend(module.args(id).chain([module[id].ty]));
        }
    }
    module.retain(Section::Globals, |_, id| is_used[id]);
}

#[test]
fn has_an_output_for_each_input_and_nothing_else() {
    let text = "#version 450
        struct Pair { vec2 a; float b[2]; };
        layout(location = 4) in Pair pair;
        layout(location = 0) flat in ivec2 index;
        layout(location = 1) in mat2 turn;
        layout(binding = 0) uniform sampler2D image;
        layout(location = 0) out vec4 color;
        void main() { color = texture(image, turn * pair.a + index + gl_FragCoord.xy); }";
    let compiled =
        spirant::Compiler::default().compile(&spirant::Source::new(spirant::Stage::Fragment, "a.frag", text));
    let vertex = read::Module::from_vec(pass_through(compiled.unwrap().words()).unwrap()).unwrap();
    spirant::spirv::validate_for(&vertex, spirant::Target::vulkan(spirant::VulkanVersion::V1_3)).unwrap();
    let reflection = spirant_spirv::reflect::reflect(&vertex).unwrap();
    let types: Vec<&str> = reflection.entry_points[0].inputs.iter().map(|input| &*input.ty.name).collect();
    assert_eq!(types, ["vec4", "ivec2", "vec2", "vec2", "vec2", "float", "float"]);
    assert!(reflection.bindings.is_empty());
}
