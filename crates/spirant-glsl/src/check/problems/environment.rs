//! What GLSL has and Vulkan does not.

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum EnvironmentProblem<'a> in "glsl" with Speller<'_>;

    error RectangleTexture { ty: Spelt }
        ours "Vulkan has no rectangle textures, so no `{ty}`"
        example "layout(binding = 0) uniform sampler2DRect a;";
    error ResourceDimensions
        covers Type
        ours "Vulkan binds arrays of resources, but no arrays of arrays"
        example "layout(binding = 0) uniform sampler2D a[2][2];";
    error OpaqueInStruct
        ours "Vulkan has no uniform structs of samplers or images"
        example "struct S { sampler2D a; }; uniform S s;";
    error IntegerPixelCenter
        covers Declaration
        ours "in Vulkan the centre of a pixel is always at a half, so there is no `pixel_center_integer`"
        example "layout(pixel_center_integer) in vec4 gl_FragCoord;";
    error FormatWidth { format: &'a str, ty: Spelt }
        covers Declaration
        ours "in Vulkan the format `{format}` does not go with `{ty}`"
        example "GL_EXT_shader_image_int64 | layout(binding = 0, r64ui) uniform uimage2D a;";
}
