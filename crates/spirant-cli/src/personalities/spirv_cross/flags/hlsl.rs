//! The flags for HLSL.

use spirant::spirv::translation::hlsl::{Options, RegisterKind};
use spirant::spirv::translation::{Language, Place};

use super::{Arguments, Flag, Result};
use crate::personalities::table::flags;

/// What `--hlsl-auto-binding` takes: whether that covers the push constants, and which kinds of register.
const AUTOMATIC: [(&str, bool, &[RegisterKind]); 6] = {
    use RegisterKind::{ConstantBuffer, Sampler, ShaderResource, UnorderedAccess};
    [
        ("push", true, &[]),
        ("cbv", false, &[ConstantBuffer]),
        ("srv", false, &[ShaderResource]),
        ("uav", false, &[UnorderedAccess]),
        ("sampler", false, &[Sampler]),
        ("all", true, &[ConstantBuffer, ShaderResource, UnorderedAccess, Sampler]),
    ]
};

fn leave_to_compiler(options: &mut Options, from: &mut Arguments) -> Result {
    let find = |word: &str| AUTOMATIC.into_iter().find(|row| row.0 == word);
    let (_, has_push_constants, kinds) = from.parsed("push, cbv, srv, uav, sampler or all", find)?;
    options.automatic_push_constants |= has_push_constants;
    options.automatic_registers.extend(kinds);
    Ok(())
}

fn shader_model(from: &mut Arguments) -> Result<u32> {
    from.parsed("50, 51, or 60 to 68", |word| word.parse().ok().filter(|&model| Language::Hlsl(model).exists()))
}

flags! {
    pub static FLAGS = |to, from| {
        /// write HLSL
        "--hlsl" => to.options.language = Language::AnyHlsl;
        /// the shader model, such as 65; the default is 50
        "--shader-model", "<model>" => to.options.hlsl.shader_model = shader_model(from)?;
        /// drop the size of points, and take the coordinate within one to be its centre
        "--hlsl-enable-compat" => {
            to.options.hlsl.ignore_point_size = true;
            to.options.hlsl.ignore_point_coord = true;
        };
        /// one of Spirant's own settings, such as single-level-depth-textures or control-points=3
        "--hlsl-set", "<setting>" =>
            from.parsed("a setting for HLSL", |setting| to.options.hlsl.set(setting).then_some(()))?;
        /// use half, int16_t and uint16_t, from model 6.2 on
        "--hlsl-enable-16bit-types" => to.options.hlsl.native_16bit_types = true;
        /// add the first vertex and instance, from the constant buffer SPIRV_Cross_VertexInfo
        "--hlsl-support-nonzero-basevertex-baseinstance" => to.options.hlsl.base_vertex_and_instance = true;
        /// the register of that buffer
        "--hlsl-basevertex-baseinstance-binding", "<register> <space>" =>
            to.options.hlsl.draw_info_register = Some(Place { binding: from.number()?, group: from.number()? });
        /// leave the registers of push, cbv, srv, uav, sampler or all to the compiler
        "--hlsl-auto-binding", "<kind>" => leave_to_compiler(&mut to.options.hlsl, from)?;
        /// declare storage buffers as UAVs even where they are only read
        "--hlsl-force-storage-buffer-as-uav" => to.options.hlsl.storage_buffers_as_uavs = true;
        /// declare storage images that are only read as textures
        "--hlsl-nonwritable-uav-texture-as-srv" => to.options.hlsl.read_only_images_as_srvs = true;
        /// the semantic of the vertex input at a location
        "--set-hlsl-vertex-input-semantic", "<location> <semantic>" =>
            to.options.hlsl.vertex_semantics.push((from.number()?, from.text()?));
        /// the semantic of the vertex input with a name
        "--set-hlsl-named-vertex-input-semantic", "<name> <semantic>" =>
            to.options.hlsl.named_vertex_semantics.push((from.text()?, from.text()?));
        /// give each column of a matrix among the vertex inputs the semantic of its own location
        "--hlsl-flatten-matrix-vertex-input-semantics" => to.options.hlsl.flatten_matrix_inputs = true;
    }
}
