//! The instructions that are one call, or a short expression of calls.

use spirant_ir::view::{Glsl, View};
use spirant_ir::{Id, Module};
use spirant_numeric::Scalar;
use spirant_spirv::{Op, Std450};

use super::templates::Template;
use super::waves::{wave, wave_scan};

pub fn intrinsic(module: &Module, id: Id) -> Option<Template> {
    let is_double = |value: Id| module.component_scalar(module[value].ty) == Some(Scalar::F64);
    match module.view(id) {
        View::Glsl(Glsl { function, arguments }) => {
            let template = if arguments.get(0).is_some_and(is_double) { for_doubles(function) } else { math(function) };
            Some(Template { skipped: 1, ..template? })
        }
        View::Subgroup(subgroup) => Some(Template { skipped: 1, since: 60, ..wave(module, subgroup)? }),
        View::SubgroupScan(scan) => Some(Template { skipped: 1, since: 60, ..wave_scan(module, scan)? }),
        _ => by_type(module, id)
            .or_else(|| operation(module[id].op))
            .or_else(|| Some(Template { since: 65, ..ray_query(module, id)? })),
    }
}

const fn unsigned(text: &'static str) -> Template {
    Template { gives: Some(Scalar::U32), ..Template::new(text) }
}

const fn signed(text: &'static str) -> Template {
    Template { gives: Some(Scalar::I32), ..Template::new(text) }
}

const fn since(model: u32, text: &'static str) -> Template {
    Template { since: model, ..Template::new(text) }
}

/// The instructions whose spelling depends on the type of their first operand.
fn by_type(module: &Module, id: Id) -> Option<Template> {
    let op = module[id].op;
    let ty = module[module.args(id).next()?].ty;
    let is_double = module.component_scalar(module.element_type(ty, 0).unwrap_or(ty)) == Some(Scalar::F64);
    let is_packed = !module.is_vector(ty);
    Some(match op {
        Op::Dot if is_double => Template::new(match module.component_count(ty) {
            2 => "({0.}.x * {1.}.x + {0.}.y * {1.}.y)",
            3 => "({0.}.x * {1.}.x + {0.}.y * {1.}.y + {0.}.z * {1.}.z)",
            _ => "({0.}.x * {1.}.x + {0.}.y * {1.}.y + {0.}.z * {1.}.z + {0.}.w * {1.}.w)",
        }),
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix if is_double => {
            since(60, "mul({1}, {0})")
        }
        Op::UDot if is_packed => since(64, "{T}(dot4add_u8packed({0u}, {1u}, 0u))"),
        Op::SDot if is_packed => since(64, "{T}(dot4add_i8packed({0u}, {1u}, 0))"),
        Op::GroupNonUniformRotateKHR if module.args(id).count() == 3 => {
            since(60, "WaveReadLaneAt({1}, (WaveGetLaneIndex() + {2.}) % WaveGetLaneCount())")
        }
        Op::FmaKHR if is_double => Template::new("fma({0}, {1}, {2})"),
        _ => return None,
    })
}

fn operation(op: Op) -> Option<Template> {
    Some(Template::new(match op {
        Op::ConvertFToS | Op::ConvertFToU | Op::ConvertSToF | Op::ConvertUToF => "{T}({0})",
        Op::SConvert | Op::UConvert | Op::FConvert => "{T}({0})",
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => "mul({1}, {0})",
        Op::Transpose => "transpose({0})",
        Op::Dot => "dot({0}, {1})",
        Op::Any => "any({0})",
        Op::All => "all({0})",
        Op::IsNan => "isnan({0})",
        Op::IsInf => "isinf({0})",
        Op::LogicalAnd => "and({0}, {1})",
        Op::LogicalOr => "or({0}, {1})",
        Op::Select => "select({0}, {1}, {2})",
        // Only the length of an array can still have this.
        Op::SMod => "(({0.} % {1.} + {1.}) % {1.})",
        Op::BitCount => return Some(unsigned("countbits({0u})")),
        Op::BitReverse => return Some(unsigned("reversebits({0u})")),
        Op::DPdx => "ddx({0})",
        Op::DPdy => "ddy({0})",
        Op::DPdxFine => "ddx_fine({0})",
        Op::DPdyFine => "ddy_fine({0})",
        Op::DPdxCoarse => "ddx_coarse({0})",
        Op::DPdyCoarse => "ddy_coarse({0})",
        Op::Fwidth => "fwidth({0})",
        Op::FwidthFine => "(abs(ddx_fine({0})) + abs(ddy_fine({0})))",
        Op::FwidthCoarse => "(abs(ddx_coarse({0})) + abs(ddy_coarse({0})))",
        Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation => "discard",
        Op::IsHelperInvocationEXT => return Some(since(60, "IsHelperLane()")),
        Op::SubgroupBallotKHR => return Some(since(60, "WaveActiveBallot({0})")),
        Op::SubgroupFirstInvocationKHR => return Some(since(60, "WaveReadLaneFirst({0})")),
        Op::SubgroupReadInvocationKHR => return Some(since(60, "WaveReadLaneAt({0}, {1})")),
        Op::SubgroupAllKHR => return Some(since(60, "WaveActiveAllTrue({0})")),
        Op::SubgroupAnyKHR => return Some(since(60, "WaveActiveAnyTrue({0})")),
        Op::SubgroupAllEqualKHR => return Some(since(60, "all(WaveActiveAllEqual({0}))")),
        Op::GroupNonUniformQuadAllKHR => return Some(since(67, "QuadAll({0})")),
        Op::GroupNonUniformQuadAnyKHR => return Some(since(67, "QuadAny({0})")),
        _ => return None,
    }))
}

/// The others would quietly work on floats.
fn for_doubles(function: Std450) -> Option<Template> {
    use Std450 as F;
    match function {
        F::FAbs | F::FMin | F::FMax | F::FClamp | F::NMin | F::NMax | F::NClamp => math(function),
        F::Trunc => Some(Template::new("{@truncate_double}({0})")),
        F::Fma => Some(Template::new("fma({0}, {1}, {2})")),
        F::FMix => Some(Template::new("({0.} * (1.0L - {2.}) + {1.} * {2.})")),
        F::FSign => Some(Template::new("({T}({0.} > 0.0L) - {T}({0.} < 0.0L))")),
        F::Step => Some(Template::new("{T}(!({1.} < {0.}))")),
        F::UnpackDouble2x32 => Some(unsigned("{@double_words}({0})")),
        _ => None,
    }
}

/// Direct3D's `min` and `max` prefer a number to a NaN, and its `round` goes to even.
fn math(function: Std450) -> Option<Template> {
    use Std450 as F;
    Some(Template::new(match function {
        F::Round | F::RoundEven => "round({0})",
        F::Trunc => "trunc({0})",
        F::FAbs | F::SAbs => "abs({0})",
        F::FSign | F::SSign => return Some(signed("sign({0})")),
        F::Floor => "floor({0})",
        F::Ceil => "ceil({0})",
        F::Fract => "frac({0})",
        F::Radians => "radians({0})",
        F::Degrees => "degrees({0})",
        F::Sin => "sin({0})",
        F::Cos => "cos({0})",
        F::Tan => "tan({0})",
        F::Asin => "asin({0})",
        F::Acos => "acos({0})",
        F::Atan => "atan({0})",
        F::Sinh => "sinh({0})",
        F::Cosh => "cosh({0})",
        F::Atan2 => "atan2({0}, {1})",
        F::Pow => "pow({0}, {1~})",
        F::Exp => "exp({0})",
        F::Log => "log({0})",
        F::Exp2 => "exp2({0})",
        F::Log2 => "log2({0})",
        F::Sqrt => "sqrt({0})",
        F::InverseSqrt => "rsqrt({0})",
        F::Determinant => "determinant({0})",
        F::FMin | F::UMin | F::SMin | F::NMin => "min({0}, {1~})",
        F::FMax | F::UMax | F::SMax | F::NMax => "max({0}, {1~})",
        F::FClamp | F::UClamp | F::SClamp | F::NClamp => "clamp({0}, {1~}, {2~})",
        F::FMix => "lerp({0}, {1}, {2~})",
        F::Step => "step({0~}, {1})",
        F::SmoothStep => "smoothstep({0~}, {1~}, {2})",
        F::Fma => "mad({0}, {1}, {2})",
        // In two steps, since a power of two may be out of range where the product is not.
        F::Ldexp => "({0.} * exp2({T}({1.} >> 1)) * exp2({T}({1.} - ({1.} >> 1))))",
        F::PackHalf2x16 => return Some(unsigned("{@pack_halves}({0})")),
        F::UnpackHalf2x16 => "{@unpack_halves}({0u})",
        F::PackDouble2x32 => "asdouble(uint({0.}.x), uint({0.}.y))",
        F::Length => "length({0})",
        F::Distance => "distance({0}, {1})",
        F::Cross => "cross({0}, {1})",
        F::Normalize => "normalize({0})",
        F::FaceForward => "faceforward({0}, {1}, {2})",
        F::Reflect => "reflect({0}, {1})",
        F::Refract => "refract({0}, {1}, {2})",
        F::FindILsb => return Some(unsigned("firstbitlow({0u})")),
        F::FindUMsb => return Some(unsigned("firstbithigh({0})")),
        // The compilers differ on the type of this.
        F::FindSMsb => "{T}(firstbithigh({0}))",
        F::InterpolateAtCentroid => "EvaluateAttributeCentroid({0})",
        F::InterpolateAtSample => "EvaluateAttributeAtSample({0}, {1u})",
        F::InterpolateAtOffset => "EvaluateAttributeSnapped({0}, clamp(int2(floor({1.} * 16.0f)), -8, 7))",
        _ => return None,
    }))
}

fn ray_query(module: &Module, id: Id) -> Option<Template> {
    macro_rules! intersection {
        ($make:expr, $candidate:literal, $committed:literal) => {
            $make(match module.index(module.args(id).nth(1)?)? {
                0 => concat!("{0}.Candidate", $candidate, "()"),
                _ => concat!("{0}.Committed", $committed, "()"),
            })
        };
        ($make:expr, $both:literal) => {
            intersection!($make, $both, $both)
        };
    }
    let plain = Template::new;
    Some(match module[id].op {
        // That flag is for opacity micromaps.
        Op::RayQueryInitializeKHR if module.index(module.args(id).nth(2)?).is_some_and(|it| it >= 0x400) => {
            return None;
        }
        Op::RayQueryInitializeKHR => plain("{0}.TraceRayInline({1}, {2}, {3}, {@make_ray}({4}, {5}, {6}, {7}))"),
        Op::RayQueryProceedKHR => plain("{0}.Proceed()"),
        Op::RayQueryTerminateKHR => plain("{0}.Abort()"),
        Op::RayQueryGenerateIntersectionKHR => plain("{0}.CommitProceduralPrimitiveHit({1})"),
        Op::RayQueryConfirmIntersectionKHR => plain("{0}.CommitNonOpaqueTriangleHit()"),
        Op::RayQueryGetRayTMinKHR => plain("{0}.RayTMin()"),
        Op::RayQueryGetRayFlagsKHR => unsigned("{0}.RayFlags()"),
        Op::RayQueryGetWorldRayOriginKHR => plain("{0}.WorldRayOrigin()"),
        Op::RayQueryGetWorldRayDirectionKHR => plain("{0}.WorldRayDirection()"),
        Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR => plain("(!{0}.CandidateProceduralPrimitiveNonOpaque())"),
        Op::RayQueryGetIntersectionTypeKHR => intersection!(unsigned, "Type", "Status"),
        Op::RayQueryGetIntersectionTKHR => intersection!(plain, "TriangleRayT", "RayT"),
        Op::RayQueryGetIntersectionInstanceCustomIndexKHR => intersection!(unsigned, "InstanceID"),
        Op::RayQueryGetIntersectionInstanceIdKHR => intersection!(unsigned, "InstanceIndex"),
        Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR => {
            intersection!(unsigned, "InstanceContributionToHitGroupIndex")
        }
        Op::RayQueryGetIntersectionGeometryIndexKHR => intersection!(unsigned, "GeometryIndex"),
        Op::RayQueryGetIntersectionPrimitiveIndexKHR => intersection!(unsigned, "PrimitiveIndex"),
        Op::RayQueryGetIntersectionBarycentricsKHR => intersection!(plain, "TriangleBarycentrics"),
        Op::RayQueryGetIntersectionFrontFaceKHR => intersection!(plain, "TriangleFrontFace"),
        Op::RayQueryGetIntersectionObjectRayDirectionKHR => intersection!(plain, "ObjectRayDirection"),
        Op::RayQueryGetIntersectionObjectRayOriginKHR => intersection!(plain, "ObjectRayOrigin"),
        Op::RayQueryGetIntersectionObjectToWorldKHR => intersection!(plain, "ObjectToWorld4x3"),
        Op::RayQueryGetIntersectionWorldToObjectKHR => intersection!(plain, "WorldToObject4x3"),
        _ => return None,
    })
}
