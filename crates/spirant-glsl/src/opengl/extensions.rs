//! Extensions that OpenGL's drivers offer in early versions of GLSL, and whose features we know from a later one.

use spirant_source::Pos;

use crate::dialect::Behavior;
use crate::{Context, Ext, Profile};

/// Those of GLSL, each with a version that has all of it.
const OF_DESKTOP: [(&str, u16); 25] = [
    ("GL_AMD_conservative_depth", 420),
    ("GL_AMD_shader_stencil_export", 140),
    ("GL_AMD_shader_trinary_minmax", 430),
    ("GL_AMD_vertex_shader_layer", 410),
    ("GL_AMD_vertex_shader_viewport_index", 410),
    ("GL_ARB_arrays_of_arrays", 430),
    ("GL_ARB_compute_shader", 430),
    ("GL_ARB_cull_distance", 450),
    ("GL_ARB_draw_buffers", 110),
    ("GL_ARB_enhanced_layouts", 440),
    ("GL_ARB_explicit_attrib_location", 150),
    ("GL_ARB_fragment_coord_conventions", 150),
    ("GL_ARB_fragment_layer_viewport", 430),
    ("GL_ARB_separate_shader_objects", 150),
    ("GL_ARB_shader_ballot", 450),
    ("GL_ARB_shader_bit_encoding", 330),
    ("GL_ARB_shader_clock", 450),
    ("GL_ARB_shader_precision", 110),
    ("GL_ARB_shader_storage_buffer_object", 430),
    ("GL_ARB_shading_language_packing", 420),
    ("GL_ARB_texture_query_levels", 430),
    ("GL_ARB_texture_query_lod", 150),
    ("GL_ARB_uniform_buffer_object", 140),
    ("GL_EXT_shader_integer_mix", 450),
    (GPU_SHADER4, 150),
];

/// Those of ESSL, which every version has all of.
const OF_ES: [(&str, u16); 1] = [("GL_EXT_draw_buffers", 100)];

/// What else is turned on with one.
const EQUIVALENTS: [(&str, Ext); 3] = [
    ("GL_AMD_shader_stencil_export", Ext::ARB_shader_stencil_export),
    ("GL_AMD_vertex_shader_layer", Ext::ARB_shader_viewport_layer_array),
    ("GL_AMD_vertex_shader_viewport_index", Ext::ARB_shader_viewport_layer_array),
];

const GPU_SHADER4: &str = "GL_EXT_gpu_shader4";

impl Context {
    fn ported_extensions(&self) -> &'static [(&'static str, u16)] {
        match self.port {
            None => &[],
            Some(_) if self.is_es() => &OF_ES,
            Some(_) => &OF_DESKTOP,
        }
    }

    /// The row of an extension that a port has.
    pub(crate) fn ported_extension(&self, name: &str) -> Option<(&'static str, u16)> {
        self.ported_extensions().iter().copied().find(|row| row.0 == name)
    }

    #[cold]
    pub(crate) fn enable_ported_extension(&mut self, at: Pos, (name, version): (&str, u16)) {
        self.raise_version(version);
        self.has_gpu_shader4 |= name == GPU_SHADER4;
        for (_, equivalent) in EQUIVALENTS.into_iter().filter(|row| row.0 == name) {
            self.turn(at, equivalent, Behavior::Enable);
        }
    }

    /// The shader keeps all that its own version has, and its macros.
    pub(crate) fn raise_version(&mut self, version: u16) {
        if version > self.version {
            self.stated.get_or_insert((self.version, self.profile));
            self.version = version;
            self.profile = if version < 150 { Profile::None } else { Profile::Compatibility };
        }
    }
}

/// The function of GLSL 1.40 for one of `GL_EXT_gpu_shader4`, whose name has the shape of its sampler in it.
pub(crate) fn shapeless_name(name: &str) -> Option<String> {
    const STEMS: [(&str, &str); 4] =
        [("textureSize", "textureSize"), ("texelFetch", "texelFetch"), ("texture", "texture"), ("shadow", "texture")];
    const SHAPES: [&str; 8] = ["1DArray", "2DArray", "2DRect", "1D", "2D", "3D", "Cube", "Buffer"];
    if name == "truncate" {
        return Some("trunc".into());
    }
    let (stem, rest) = STEMS.into_iter().find_map(|(old, new)| Some((new, name.strip_prefix(old)?)))?;
    let variety = SHAPES.into_iter().find_map(|shape| rest.strip_prefix(shape))?;
    Some(format!("{stem}{}", variety.trim_end_matches("ARB")))
}
