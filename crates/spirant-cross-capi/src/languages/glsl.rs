//! Extensions, lines of the client's own, flattened blocks and combined samplers.

use spirant::spirv::translation::Family;
use spirant_cross::Category;

use crate::compiler::Compiler;
use crate::foreign::{Error, Out, Status, Text, exports};

#[repr(C)]
pub struct CombinedSampler {
    id: u32,
    image: u32,
    sampler: u32,
}

/// Puts lines after the directives that must come first, and outside the conditions that those are in.
pub fn with_header_lines(text: &str, lines: &[String]) -> String {
    let mut end = 0;
    let mut passed = 0;
    let mut depth = 0;
    let mut is_due = false;
    for line in text.split_inclusive('\n').take_while(|line| line.starts_with(['#', '\n'])) {
        passed += line.len();
        depth += i32::from(line.starts_with("#if")) - i32::from(line.starts_with("#endif"));
        is_due |= ["#version", "#extension", "#include"].iter().any(|word| line.starts_with(word));
        if depth == 0 && std::mem::take(&mut is_due) {
            end = passed;
        }
    }
    let added: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    [&text[..end], &added, &text[end..]].concat()
}

/// Those of the last translation, or before one those that the client has asked for.
fn extensions(compiler: &Compiler) -> Vec<&str> {
    let Some(last) = &compiler.last else {
        return compiler.options.glsl.extensions.iter().map(|name| &**name).collect();
    };
    last.text.lines().filter_map(|line| line.strip_prefix("#extension ")?.strip_suffix(" : require")).collect()
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_add_header_line(line: Text) -> Status {
        compiler.header_lines.push(line.read()?.into())
    }

    fn spvc_compiler_require_extension(name: Text) -> Status {
        compiler.for_language(Family::Glsl)?.options.glsl.extensions.push(name.read()?.into())
    }

    fn spvc_compiler_get_num_required_extensions() -> usize {
        extensions(compiler).len()
    }

    fn spvc_compiler_get_required_extension(index: usize) -> Text {
        extensions(compiler).get(index).map_or(Text::NULL, |name| context.name(name))
    }

    fn spvc_compiler_flatten_buffer_block(id: u32) -> Status {
        if compiler.family() != Some(Family::Glsl) {
            compiler.refuse("spvc_compiler_flatten_buffer_block for another language than GLSL")?;
        } else if !matches!(compiler.shader.category_of(id), Some(Category::UniformBuffer | Category::PushConstants)) {
            return Err(Error::argument(format!("{id} is not the id of a uniform block")));
        }
        compiler.flattened.push(id)
    }

    fn spvc_compiler_build_dummy_sampler_for_combined_images(id: Out<'_, u32>) -> Status {
        compiler.shader.add_dummy_sampler()?;
        id.set(compiler.shader.dummy_sampler().unwrap_or(0))
    }

    fn spvc_compiler_build_combined_image_samplers() -> Status {
        if matches!(compiler.family(), Some(Family::Hlsl | Family::Msl)) {
            compiler.refuse("spvc_compiler_build_combined_image_samplers for another language than GLSL")?;
        }
        compiler.shader.combine_samplers()?
    }

    fn spvc_compiler_get_combined_image_samplers(
        first: Out<'_, *const CombinedSampler>,
        count: Out<'_, usize>,
    ) -> Status {
        let dummy = compiler.shader.dummy_sampler().unwrap_or(0);
        let convert = |&spirant_cross::CombinedSampler { id, image, sampler }| {
            CombinedSampler { id, image, sampler: sampler.unwrap_or(dummy) }
        };
        context.list(compiler.shader.combined_samplers().iter().map(convert), first, count)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_header_line_follows_the_extensions() {
        let start = "#version 330\n#ifdef E\n#extension E : require\n#endif\n";
        let rest = "\n#ifndef N\n#define N 1\n#endif\nvoid main() {}\n";
        let text = super::with_header_lines(&format!("{start}{rest}"), &["#define N 2".into()]);
        assert_eq!(text, format!("{start}#define N 2\n{rest}"));
    }
}
