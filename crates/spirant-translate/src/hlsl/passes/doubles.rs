//! HLSL would round a `double` as a `float`. All the ways of rounding are made of one, which a helper function does.

use spirant_ir::view::Glsl;
use spirant_ir::{Build, Id, Module};
use spirant_spirv::{Op, Std450};

use crate::legalize::{Code, rewrite_each};

pub fn lower_doubles(module: &mut Module) {
    use Std450 as F;
    let function = |module: &Module, id: Id| {
        let Glsl { function, .. } = module.get(id).filter(|_| module.width(module[id].ty) == 64)?;
        matches!(function, F::Trunc | F::Floor | F::Ceil | F::Fract | F::SmoothStep).then_some(function)
    };
    rewrite_each(
        module,
        |module, id| function(module, id).is_some(),
        |code, id| {
            let x: Vec<Id> = code.module.args(id).skip(1).collect();
            match function(code.module, id) {
                Some(F::Floor) => round(code, x[0], Op::FOrdGreaterThan, -1.0),
                Some(F::Ceil) => round(code, x[0], Op::FOrdLessThan, 1.0),
                Some(F::Fract) => {
                    let whole = round(code, x[0], Op::FOrdGreaterThan, -1.0);
                    code.binary(Op::FSub, x[0], whole)
                }
                Some(F::SmoothStep) => smooth_step(code, &x),
                _ => truncate(code, x[0]),
            }
        },
    );
}

fn truncate(code: &mut Code<'_>, x: Id) -> Id {
    let parts: Vec<Id> = code.decompose(x).into_iter().map(|part| code.math(Std450::Trunc, &[part])).collect();
    code.compose(&parts)
}

/// Truncates, and takes a step where that went the wrong way.
fn round(code: &mut Code<'_>, x: Id, went_wrong: Op, step: f64) -> Id {
    let whole = truncate(code, x);
    let is_wrong = code.compare(went_wrong, whole, x);
    let next = code.by(Op::FAdd, whole, step);
    code.choose(is_wrong, next, whole)
}

/// `t * t * (3 - 2 * t)`, where `t` is how far the last operand is between the others.
fn smooth_step(code: &mut Code<'_>, x: &[Id]) -> Id {
    let [way, span] = [x[2], x[1]].map(|end| code.binary(Op::FSub, end, x[0]));
    let ratio = code.binary(Op::FDiv, way, span);
    let [zero, one] = [0.0, 1.0].map(|number| code.like(ratio, number));
    let t = code.math(Std450::FClamp, &[ratio, zero, one]);
    let doubled = code.by(Op::FMul, t, -2.0);
    let factor = code.by(Op::FAdd, doubled, 3.0);
    let square = code.binary(Op::FMul, t, t);
    code.binary(Op::FMul, square, factor)
}
