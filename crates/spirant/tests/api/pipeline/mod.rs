//! What a host creates for several stages, and the stages that it cannot put together.

mod constants;
mod fixed_function;
mod merging;
mod push_constants;
mod sets;
mod stages;
#[cfg(all(feature = "to-glsl", feature = "to-hlsl", feature = "to-msl", feature = "to-wgsl"))]
mod targets;
mod varyings;

use spirant::spirv::pipeline::{Pipeline, Shader};
use spirant::spirv::{self, Module};
use spirant::{Compiler, Options, Source, SourceKind, Target, VulkanVersion};

/// The name of a file, and its declarations and the body of its `main` with ` | ` between them.
type File<'a> = (&'a str, &'a str);

const EXTENSIONS: [&str; 5] = [
    "buffer_reference",
    "nonuniform_qualifier",
    "samplerless_texture_functions",
    "scalar_block_layout",
    "shader_explicit_arithmetic_types",
];

const MESH: &str = "#extension GL_EXT_mesh_shader : require
    layout(triangles, max_vertices = 3, max_primitives = 1) out;";

#[track_caller]
fn module((name, text): File<'_>) -> Module<'static> {
    let (declarations, body) = text.split_once(" | ").unwrap_or((text, ""));
    let extensions = EXTENSIONS.map(|extension| format!("#extension GL_EXT_{extension} : enable\n")).concat();
    let text = format!("#version 460\n{extensions}{declarations}\nvoid main() {{ {body} }}");
    let mut options = Options::default();
    options.target(Target::vulkan(VulkanVersion::V1_2));
    let source = Source::new(SourceKind::of_path(name.as_ref()).unwrap(), name, text);
    Compiler::new(options).compile(&source).unwrap_or_else(|error| panic!("{error}")).modules.remove(0).module
}

/// The pipeline of files that are compiled apart, or its errors, one on each line.
#[track_caller]
fn outcome(files: &[File<'_>]) -> Result<Pipeline, String> {
    let modules = Vec::from_iter(files.iter().copied().map(module));
    let shaders = Vec::from_iter(files.iter().zip(&modules).map(|((name, _), module)| Shader::new(name, module)));
    spirv::reflect_pipeline(&shaders)
        .map_err(|errors| Vec::from_iter(errors.iter().map(ToString::to_string)).join("\n"))
}

/// The rows of one of a pipeline's tables, with single spaces.
#[track_caller]
fn rows(title: &str, files: &[File<'_>]) -> Vec<String> {
    let text = outcome(files).unwrap().to_string();
    let table = text.lines().skip_while(|line| *line != title).skip(2).take_while(|line| !line.is_empty());
    table.map(single_spaced).collect()
}

fn single_spaced(line: &str) -> String {
    Vec::from_iter(line.split_whitespace()).join(" ")
}

#[track_caller]
fn errors(files: &[File<'_>]) -> String {
    outcome(files).err().unwrap_or_default()
}
