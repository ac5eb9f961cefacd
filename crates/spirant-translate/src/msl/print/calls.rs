//! The instructions that are one call to Metal's library or to a helper, each as a pattern.
//!
//! | In a pattern | Stands for |
//! |---|---|
//! | `$0`, `$1` | An operand |
//! | `$u0`, `$i0`, `$f0` | One as `uint`, `int` or `float`, with its number of components |
//! | `$p0` | One before a member or an operator |
//! | `$T` | The type of the result |
//! | `$G` | `simd` or `quad`, whichever a subgroup is |
//! | `$:name` | A helper |

use smallvec::SmallVec;
use spirant_ir::Id;
use spirant_ir::view::{ExtInst, Glsl};
use spirant_numeric::Scalar;
use spirant_spirv::{ExecutionModel, ExtSet, Op, Std450};

use super::Printer;
use super::types::Shape;
use crate::msl::options::Since;
use crate::print::{Precedence, Syntax};
use crate::{Refusal, Result};

fn instruction(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::Dot => "dot($0, $1)",
        Op::FmaKHR => "fma($0, $1, $2)",
        Op::FRem => "fmod($0, $1)",
        Op::FMod => "$:mod($0, $1)",
        Op::Transpose => "transpose($0)",
        Op::Any => "any($0)",
        Op::All => "all($0)",
        Op::IsNan => "isnan($0)",
        Op::IsInf => "isinf($0)",
        Op::BitReverse => "reverse_bits($0)",
        Op::BitCount => "popcount($0)",
        Op::BitFieldInsert => "insert_bits($0, $1, $u2, $u3)",
        Op::BitFieldSExtract | Op::BitFieldUExtract => "extract_bits($0, $u1, $u2)",
        Op::DPdx | Op::DPdxFine | Op::DPdxCoarse => "dfdx($0)",
        Op::DPdy | Op::DPdyFine | Op::DPdyCoarse => "dfdy($0)",
        Op::Fwidth | Op::FwidthFine | Op::FwidthCoarse => "fwidth($0)",
        Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation => "discard_fragment()",
        Op::IsHelperInvocationEXT => "simd_is_helper_thread()",
        _ => return None,
    })
}

/// Metal's default is fast math, in which `tanh` overflows to NaN and `atan2` is wrong at the axes.
fn function(function: Std450, is_half: bool) -> Option<&'static str> {
    use Std450 as F;
    Some(match function {
        F::Round | F::RoundEven => "rint($0)",
        F::Trunc => "trunc($0)",
        F::FAbs | F::SAbs => "abs($0)",
        F::FSign => "sign($0)",
        F::SSign => "clamp($0, $T(-1), $T(1))",
        F::Floor => "floor($0)",
        F::Ceil => "ceil($0)",
        F::Fract => "fract($0)",
        F::Sin => "sin($0)",
        F::Cos => "cos($0)",
        F::Tan => "tan($0)",
        F::Asin => "asin($0)",
        F::Acos => "acos($0)",
        F::Atan => "atan($0)",
        F::Sinh => "sinh($0)",
        F::Cosh => "cosh($0)",
        F::Tanh if is_half => "tanh($0)",
        F::Tanh => "precise::tanh($0)",
        F::Asinh => "asinh($0)",
        F::Acosh => "acosh($0)",
        F::Atanh => "atanh($0)",
        F::Atan2 if is_half => "atan2($0, $1)",
        F::Atan2 => "precise::atan2($0, $1)",
        F::Pow => "pow($0, $1)",
        F::Exp => "exp($0)",
        F::Log => "log($0)",
        F::Exp2 => "exp2($0)",
        F::Log2 => "log2($0)",
        F::Sqrt => "sqrt($0)",
        F::InverseSqrt => "rsqrt($0)",
        F::Determinant => "determinant($0)",
        F::NMin if !is_half => "precise::min($0, $1)",
        F::NMax if !is_half => "precise::max($0, $1)",
        F::NClamp if !is_half => "precise::clamp($0, $1, $2)",
        F::FMin | F::UMin | F::SMin | F::NMin => "min($0, $1)",
        F::FMax | F::UMax | F::SMax | F::NMax => "max($0, $1)",
        F::FClamp | F::UClamp | F::SClamp | F::NClamp => "clamp($0, $1, $2)",
        F::FMix => "mix($0, $1, $2)",
        F::Step => "step($0, $1)",
        F::SmoothStep => "smoothstep($0, $1, $2)",
        F::Fma => "fma($0, $1, $2)",
        F::Ldexp => "ldexp($0, $i1)",
        F::PackSnorm4x8 => "pack_float_to_snorm4x8($0)",
        F::PackUnorm4x8 => "pack_float_to_unorm4x8($0)",
        F::PackSnorm2x16 => "pack_float_to_snorm2x16($0)",
        F::PackUnorm2x16 => "pack_float_to_unorm2x16($0)",
        F::PackHalf2x16 => "as_type<uint>(half2($0))",
        F::UnpackSnorm4x8 => "unpack_snorm4x8_to_float($u0)",
        F::UnpackUnorm4x8 => "unpack_unorm4x8_to_float($u0)",
        F::UnpackSnorm2x16 => "unpack_snorm2x16_to_float($u0)",
        F::UnpackUnorm2x16 => "unpack_unorm2x16_to_float($u0)",
        F::UnpackHalf2x16 => "float2(as_type<half2>($0))",
        F::Length => "length($0)",
        F::Distance => "distance($0, $1)",
        F::Cross => "cross($0, $1)",
        F::Normalize => "normalize($0)",
        F::FaceForward => "faceforward($0, $1, $2)",
        F::Reflect => "reflect($0, $1)",
        F::Refract => "refract($0, $1, $2)",
        F::FindILsb => "$:find_lsb($0)",
        F::FindSMsb => "$:find_signed_msb($0)",
        F::FindUMsb => "$:find_msb($0)",
        F::InterpolateAtCentroid => "$p0.interpolate_at_centroid()",
        F::InterpolateAtSample => "$p0.interpolate_at_sample($u1)",
        // Metal's offsets are from the corner of the pixel, in sixteenths.
        F::InterpolateAtOffset => "$p0.interpolate_at_offset($f1 + 0.4375)",
        _ => return None,
    })
}

/// By thirds of the numbers in `SPV_AMD_shader_trinary_minmax`. Each third is for floats, unsigned and signed integers.
const OF_THREE: [&str; 3] = ["min3($0, $1, $2)", "max3($0, $1, $2)", "median3($0, $1, $2)"];

impl Printer<'_> {
    pub fn library_call(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let op = module[id].op;
        let operands: SmallVec<[Id; 8]> = module.args(id).skip(usize::from(op == Op::ExtInst)).collect();
        let result = Shape::of(module, module[id].ty);
        match module.get(id) {
            Some(Glsl { function: Std450::FrexpStruct, .. }) => self.split_exponent(id, operands[0]),
            Some(Glsl { function: called, .. }) => {
                let pattern = function(called, result.is_some_and(|shape| shape.scalar == Scalar::F16));
                let pattern = pattern.ok_or_else(|| Refusal::new(id, format!("{called:?}")))?;
                let natural = match called {
                    Std450::FindILsb | Std450::FindSMsb | Std450::FindUMsb => Some(self.shape(operands[0])?),
                    _ if pattern.starts_with("pack") || called == Std450::PackHalf2x16 => Some(Shape::UINT),
                    _ => None,
                };
                self.as_result(id, natural, |printer| printer.pattern(pattern, id, &operands))
            }
            None if let Some(ExtInst { set: ExtSet::AmdTrinaryMinMax, number: number @ 1..=9, .. }) =
                module.get(id) =>
            {
                self.options.require(Since(21, 21), id, "`min3`, `max3` and `median3`")?;
                self.pattern(OF_THREE[(number as usize - 1) / 3], id, &operands)
            }
            None if let Some(pattern) = instruction(op) => {
                self.check_stage(id)?;
                let natural = if op == Op::BitCount { Some(self.shape(operands[0])?) } else { None };
                self.as_result(id, natural, |printer| printer.pattern(pattern, id, &operands))
            }
            None if self.subgroup_call(id, &operands)? || self.ray_query(id, &operands)? => Ok(()),
            None => Err(Refusal::new(id, format!("translation of Op{op:?}"))),
        }
    }

    fn check_stage(&self, id: Id) -> Result<()> {
        match self.module[id].op {
            Op::DemoteToHelperInvocation => self.options.require(Since(23, 23), id, "demotion to a helper"),
            Op::IsHelperInvocationEXT => self.options.require(Since(21, 23), id, "test for a helper"),
            op if op.class() == spirant_spirv::Class::Derivative => self.require_derivatives(id),
            _ => Ok(()),
        }
    }

    pub fn require_derivatives(&self, at: Id) -> Result<()> {
        match self.entry.stage {
            ExecutionModel::Fragment => Ok(()),
            _ => Err(Refusal::new(at, "derivatives outside fragment functions")),
        }
    }

    /// Converts what `write` prints from its `natural` type to that of the instruction, if those differ.
    pub fn as_result(
        &mut self,
        id: Id,
        natural: Option<Shape>,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match natural {
            Some(natural) if natural != self.shape(id)? => self.convert(self.shape(id)?, write),
            _ => write(self),
        }
    }

    fn split_exponent(&mut self, id: Id, value: Id) -> Result<()> {
        let exponent = self.module.element_type(self.module[id].ty, 1).unwrap_or_default();
        let natural = self.shape(value)?.with(Scalar::I32);
        let pattern = format!("$:split_exponent<$T, {}, {natural}>($0)", self.type_name(exponent, id)?);
        self.pattern(&pattern, id, &[value])
    }

    pub fn pattern(&mut self, pattern: &str, id: Id, operands: &[Id]) -> Result<()> {
        let mut pieces = pattern.split('$');
        self.push(pieces.next().unwrap_or(""));
        for piece in pieces {
            let operand = |digit: u8| operands[usize::from(digit - b'0')];
            let mut length = 1;
            match *piece.as_bytes() {
                [b'T', ..] => self.write_type(self.module[id].ty, id)?,
                [b'G', ..] => self.push(super::subgroups::prefix(self.options)),
                [b':', ..] => self.helpers.need(piece[1..].split(['(', '<']).next().unwrap_or("")),
                [kind @ (b'u' | b'i' | b'f' | b'p'), digit, ..] => {
                    length = 2;
                    match kind {
                        b'p' => self.expression(operand(digit), Precedence::Primary)?,
                        _ => {
                            let scalar = if kind == b'f' { Scalar::F32 } else { Scalar::integer(32, kind == b'i') };
                            self.cast(self.shape(operand(digit))?.with(scalar), operand(digit), Precedence::Additive)?;
                        }
                    }
                }
                [digit, ..] => self.value(operand(digit))?,
                [] => length = 0,
            }
            self.push(&piece[length..]);
        }
        Ok(())
    }
}
