//! The geometric functions of `GLSL.std.450`, on scalars.

use spirant_ir::{Build, Draft, Id};
use spirant_spirv::{Op, Std450};

use crate::legalize::Code;

pub fn distance(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let difference = code.binary(Op::FSub, x[0], x[1]);
    code.math(Std450::FAbs, &[difference])
}

/// `reference * incident < 0 ? normal : -normal`
pub fn face_forward(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let &[normal, incident, reference] = x else { unreachable!("it has three arguments") };
    let cosine = code.binary(Op::FMul, reference, incident);
    let faces = code.compare_to(Op::FOrdLessThan, cosine, 0.0);
    let turned = code.unary(Op::FNegate, normal);
    code.choose(faces, normal, turned)
}

/// `incident - 2 * normal * incident * normal`
pub fn reflect(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let &[incident, normal] = x else { unreachable!("it has two arguments") };
    let cosine = code.binary(Op::FMul, normal, incident);
    let twice = code.by(Op::FMul, cosine, 2.0);
    let along_normal = code.binary(Op::FMul, twice, normal);
    code.binary(Op::FSub, incident, along_normal)
}

/// `k < 0 ? 0 : eta * incident - (eta * cosine + sqrt(k)) * normal`, where `k = 1 - eta² * (1 - cosine²)`.
pub fn refract(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let &[incident, normal, eta] = x else { unreachable!("it has three arguments") };
    let eta = if code.type_of(eta) == ty { eta } else { code.add(ty, Draft::unary(Op::FConvert, eta)) };
    let [zero, one] = [0.0, 1.0].map(|number| code.number(ty, number));
    let cosine = code.binary(Op::FMul, normal, incident);
    let [cosine_squared, eta_squared] = [cosine, eta].map(|factor| code.binary(Op::FMul, factor, factor));
    let sine_squared = code.binary(Op::FSub, one, cosine_squared);
    let bent_sine_squared = code.binary(Op::FMul, eta_squared, sine_squared);
    let k = code.binary(Op::FSub, one, bent_sine_squared);
    let root = code.math(Std450::Sqrt, &[k]);
    let [straight, scaled_cosine] = [incident, cosine].map(|factor| code.binary(Op::FMul, eta, factor));
    let bend = code.binary(Op::FAdd, scaled_cosine, root);
    let along_normal = code.binary(Op::FMul, bend, normal);
    let refracted = code.binary(Op::FSub, straight, along_normal);
    let is_reflected = code.compare(Op::FOrdLessThan, k, zero);
    code.choose(is_reflected, zero, refracted)
}
