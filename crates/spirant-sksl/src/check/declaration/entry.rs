//! The signature that each kind of program asks of `main`.

use super::Declarator;
use super::function::Parameter;
use crate::Kind;
use crate::check::Checker;
use crate::modifiers::Words;
use crate::problems::*;
use crate::types::Type;

impl Checker {
    pub(super) fn check_main(&mut self, header: &Declarator, result: Type, parameters: &[Parameter]) -> Option<()> {
        const COLOR: &str = ": 'vec4', 'float4', or 'half4'";
        let is_named = |ty, name| matches!(ty, Type::Struct(id) if &self.names[self.tree[id].name] == name);
        let is_given = |parameter: &Parameter, name| parameter.words == Words::CONST && is_named(parameter.ty, name);
        let is_position = |parameter: &Parameter| parameter.ty == Type::FLOAT2 && parameter.words.is_empty();
        let is_color = |parameter: &Parameter| parameter.ty.is_color() && parameter.words.is_empty();
        // Whether the result fits and Skia's words if not, the same for the parameters, and a signature that fits.
        let (result, parameters, example) = match self.kind {
            Kind::Fragment => (
                (result == Type::Void || result.is_color(), ": 'void', 'float4', or 'half4'"),
                (parameters.len() < 2 && parameters.iter().all(is_position), "s must be () or (float2)"),
                "void main()` or `half4 main(float2)",
            ),
            Kind::Vertex | Kind::Compute => {
                ((result == Type::Void, " 'void'"), (parameters.is_empty(), "s must be ()"), "void main()")
            }
            Kind::Shader | Kind::PrivateShader => (
                (result.is_color(), COLOR),
                (matches!(parameters, [only] if is_position(only)), " must be 'float2' or 'vec2'"),
                "half4 main(float2)",
            ),
            Kind::ColorFilter => (
                (result.is_color(), COLOR),
                (matches!(parameters, [only] if is_color(only)), " must be 'vec4', 'float4', or 'half4'"),
                "half4 main(half4)",
            ),
            Kind::Blender => (
                (result.is_color(), COLOR),
                (
                    parameters.len() == 2 && parameters.iter().all(is_color),
                    "s must be (vec4|float4|half4, vec4|float4|half4)",
                ),
                "half4 main(half4, half4)",
            ),
            Kind::MeshVertex => (
                (is_named(result, "Varyings"), " 'Varyings'."),
                (matches!(parameters, [only] if is_given(only, "Attributes")), " must be 'const Attributes'."),
                "Varyings main(const Attributes)",
            ),
            Kind::MeshFragment => {
                let is_output = |color: &Parameter| color.ty.is_color() && color.words == Words::OUT;
                let fits = matches!(parameters, [first, rest @ ..] if is_given(first, "Varyings") && rest.len() < 2 && rest.iter().all(is_output));
                (
                    (result == Type::FLOAT2, ": 'vec2' or 'float2'"),
                    (fits, "s must be (const Varyings, (out (half4|float4))?)"),
                    "float2 main(const Varyings)` or `float2 main(const Varyings, out half4)",
                )
            }
        };
        self.forbid(!result.0, header.span, MainResult { classic_rule: result.1, signature: example })?;
        self.forbid(!parameters.0, header.span, MainParameters { classic_rule: parameters.1, signature: example })
    }
}
