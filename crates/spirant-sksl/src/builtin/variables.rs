//! Built-in variables.

use spirant_tree::BuiltIn;

use crate::Kind;
use crate::types::{Base, Type};

#[derive(Clone, Copy)]
pub enum Form {
    Input(BuiltIn),
    /// A color output at location 0, with its index.
    Color(u32),
    /// The only element of an array, which is an output or an input.
    Mask {
        is_output: bool,
    },
    /// A member of `sk_PerVertex`.
    PerVertex(u32),
    /// An input that depends on which way up the target is. The library function corrects it.
    Flipped(BuiltIn, &'static str),
    /// The uniform that says which way up the target is.
    Flip,
    /// One that SPIR-V does not have.
    Inexpressible,
}

/// Those that a program of some kind may name.
pub const NAMES: &str = "sk_FragColor sk_SecondaryFragColor sk_LastFragColor sk_FragCoord sk_Clockwise sk_SampleMaskIn \
    sk_SampleMask sk_Position sk_PointSize sk_VertexID sk_InstanceID sk_NumWorkgroups sk_WorkgroupID \
    sk_LocalInvocationID sk_GlobalInvocationID sk_LocalInvocationIndex";

/// The built-in variable of this name in a program of this kind.
#[rustfmt::skip]
pub fn named(name: &str, kind: Kind) -> Option<(Type, Form)> {
    use {BuiltIn::*, Form::*, Kind::*};
    const UINT3: Type = Base::UInt.vector(3);
    Some(match (kind, name) {
        (Fragment, "sk_FragColor") =>                 (Type::HALF4,  Form::Color(0)),
        (Fragment, "sk_SecondaryFragColor") =>        (Type::HALF4,  Form::Color(1)),
        (Fragment, "sk_LastFragColor") =>             (Type::HALF4,  Inexpressible),
        (Fragment | PrivateShader, "sk_FragCoord") => (Type::FLOAT4, Flipped(FragCoord, "$fragCoord")),
        (Fragment, "sk_Clockwise") =>                 (Type::BOOL,   Flipped(FrontFacing, "$clockwise")),
        (Fragment, "sk_SampleMaskIn") =>              (Type::UINT,   Mask { is_output: false }),
        (Fragment, "sk_SampleMask") =>                (Type::UINT,   Mask { is_output: true }),
        (Fragment, "$flip") =>                        (Type::FLOAT2, Flip),
        (Kind::Vertex, "sk_Position") =>                    (Type::FLOAT4, PerVertex(0)),
        (Kind::Vertex, "sk_PointSize") =>                   (Type::FLOAT,  PerVertex(1)),
        (Kind::Vertex, "sk_VertexID") =>                    (Type::INT,    Input(VertexIndex)),
        (Kind::Vertex, "sk_InstanceID") =>                  (Type::INT,    Input(InstanceIndex)),
        (Compute, "sk_NumWorkgroups") =>              (UINT3,        Input(NumWorkGroups)),
        (Compute, "sk_WorkgroupID") =>                (UINT3,        Input(WorkGroupId)),
        (Compute, "sk_LocalInvocationID") =>          (UINT3,        Input(LocalInvocationId)),
        (Compute, "sk_GlobalInvocationID") =>         (UINT3,        Input(GlobalInvocationId)),
        (Compute, "sk_LocalInvocationIndex") =>       (Type::UINT,   Input(LocalInvocationIndex)),
        _ => return None,
    })
}
