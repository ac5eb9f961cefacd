//! What is expanded gives the values that Rust's own operations do.

use spirant_spirv::{Op, Std450};
use spirant_translate::legalize;

use crate::harness::{assert_valid, count, program, results};

const SAMPLES: [i32; 8] = [0, 1, -1, 7, -12, 0x1234_5678, i32::MAX, i32::MIN + 1];

/// Runs `body` on each pair of samples, which it has as `a` and `b`.
#[track_caller]
fn check<const N: usize>(op: Op, body: &str, expected: impl Fn(i32, i32) -> [i32; N]) {
    let pairs = || SAMPLES.into_iter().flat_map(|a| SAMPLES.map(|b| (a, b)));
    let blocks: String = pairs().map(|(a, b)| format!("{{ int a = {a}; int b = {b}; {body} }}\n")).collect();
    let mut module = program("", &blocks);
    assert!(count(&module, op) > 0);
    legalize::expand(&mut module, &[op, Op::SRem]);
    legalize::match_signs(&mut module);
    assert_eq!(count(&module, op), 0);
    assert_eq!(results(module), pairs().flat_map(|(a, b)| expected(a, b)).collect::<Vec<_>>());
}

fn halves(product: i64) -> [i32; 2] {
    [(product >> 32) as i32, product as i32]
}

#[test]
fn wide_arithmetic() {
    check(Op::SMulExtended, "int h, l; imulExtended(a, b, h, l); put(h); put(l);", |a, b| {
        halves(i64::from(a) * i64::from(b))
    });
    check(Op::UMulExtended, "uint h, l; umulExtended(uint(a), uint(b), h, l); put(h); put(l);", |a, b| {
        halves((u64::from(a as u32) * u64::from(b as u32)) as i64)
    });
    check(Op::IAddCarry, "uint c; put(uaddCarry(a, b, c)); put(c);", |a, b| {
        let (sum, carry) = (a as u32).overflowing_add(b as u32);
        [sum as i32, carry.into()]
    });
    check(Op::ISubBorrow, "uint c; put(usubBorrow(a, b, c)); put(c);", |a, b| {
        let (difference, borrow) = (a as u32).overflowing_sub(b as u32);
        [difference as i32, borrow.into()]
    });
}

#[test]
fn remainders() {
    check(Op::UMod, "put(uint(a) % uint(b | 1));", |a, b| [(a as u32 % (b | 1) as u32) as i32]);
    check(Op::SMod, "put(a % (b | 1));", |a, b| {
        let divisor = f64::from(b | 1);
        [(f64::from(a) - divisor * (f64::from(a) / divisor).floor()) as i32]
    });
}

#[test]
fn bits() {
    check(Op::BitCount, "put(bitCount(ivec2(a, b)).y);", |_, b| [b.count_ones() as i32]);
    check(Op::BitReverse, "put(bitfieldReverse(a));", |a, _| [a.reverse_bits()]);
    let fields = "put(bitfieldExtract(x, 4, 8)); put(bitfieldExtract(x, 0, 32)); put(bitfieldExtract(x, 32, 0));";
    check(Op::BitFieldSExtract, &format!("int x = a; {fields}"), |a, _| [((a >> 4) as i8).into(), a, 0]);
    check(Op::BitFieldUExtract, &format!("uint x = a; {fields}"), |a, _| [((a >> 4) as u8).into(), a, 0]);
    check(Op::BitFieldInsert, "put(bitfieldInsert(a, b, 4, 8)); put(bitfieldInsert(a, b, 0, 32));", |a, b| {
        [(a & !0xff0) | (b << 4 & 0xff0), b]
    });
}

#[track_caller]
fn check_function(functions: &[Std450], body: &str, expected: &[i32]) {
    let mut module = program("", body);
    legalize::expand_functions(&mut module, functions);
    legalize::expand(&mut module, &[Op::Transpose, Op::OuterProduct, Op::IsNan, Op::IsInf, Op::FMod]);
    assert_eq!(results(module), expected);
}

#[test]
fn rounding() {
    let numbers = [0.49999997f32, 0.5, 1.5, 2.5, -0.5, -1.5, -2.7, 8388609.0];
    let body: String =
        numbers.map(|x| format!("{{ float x = {x:?}; put(int(round(x))); put(int(trunc(x))); }}")).concat();
    let expected = numbers.map(|x| [x.round_ties_even() as i32, x as i32]);
    check_function(&[Std450::Round, Std450::RoundEven, Std450::Trunc], &body, expected.as_flattened());
}

#[test]
fn packing() {
    let functions = [Std450::PackSnorm4x8, Std450::UnpackSnorm2x16, Std450::UnpackUnorm4x8, Std450::RoundEven];
    let body = "vec4 v = vec4(-2, 0.25, 1, -0.25); put(packSnorm4x8(v));
        uint w = 0x8000ff00u; put(int(unpackSnorm2x16(w).y)); put(unpackUnorm4x8(w).y);";
    check_function(&functions, body, &[0xe07f_2081u32 as i32, -1, 1]);
}

#[test]
fn matrices() {
    let body = "mat3 m = mat3(1, 0, 5, 2, 1, 6, 3, 4, 0); put(int(determinant(m))); put(transpose(m)[0][2]);
        mat4 n = mat4(m); n[3][0] = 2; put(int(determinant(n)));";
    check_function(&[Std450::Determinant], body, &[1, 3, 1]);
}

#[test]
fn each_function_expands_to_a_valid_module() {
    use Std450 as F;
    let body = "float x = results[0]; vec2 v = vec2(x); vec2 whole; ivec2 exponent; mat4 m = mat4(x);
        v = sinh(v) + cosh(v) + tanh(v) + asinh(v) + acosh(v) + atanh(v) + radians(v) + degrees(v);
        v += modf(v, whole) + frexp(v, exponent) + outerProduct(v, v)[1] + inverse(m)[1].xy;
        x = length(x) + distance(x, x) + normalize(x) + reflect(x, x) + refract(x, x, x) + faceforward(x, x, x);
        put(findLSB(int(x)) + mod(v, x).y); put(isnan(v).x || isinf(double(x)));";
    let mut module = program("", body);
    let hyperbolic = [F::Sinh, F::Cosh, F::Tanh, F::Asinh, F::Acosh, F::Atanh];
    let geometric = [F::Length, F::Distance, F::Normalize, F::Reflect, F::Refract, F::FaceForward];
    let others = [F::Radians, F::Degrees, F::Modf, F::ModfStruct, F::Frexp, F::MatrixInverse, F::FindILsb];
    let lacked = [&hyperbolic[..], &geometric, &others].concat();
    legalize::expand_functions(&mut module, &lacked);
    legalize::expand(&mut module, &[Op::OuterProduct, Op::FMod, Op::IsNan, Op::IsInf]);
    assert_valid(&module);
    let calls = module.functions.iter().flat_map(|function| function.body()).filter_map(|id| module.get(id));
    assert!(!calls.into_iter().any(|call: spirant_ir::view::Glsl| lacked.contains(&call.function)));
}

#[test]
fn a_logical_copy_is_made_by_parts_and_a_long_array_by_a_loop() {
    let declarations = "struct S { float few[2]; vec3 many[100]; }; layout(binding = 1) buffer B { S stored; };";
    let mut module = program(declarations, "S s = stored; s.few[1] = 2; stored = s;");
    assert_eq!(count(&module, Op::CopyLogical), 2);
    legalize::expand_copies(&mut module);
    assert_valid(&module);
    assert_eq!([Op::CopyLogical, Op::LoopMerge].map(|op| count(&module, op)), [0, 2]);
}

#[test]
fn expressions_of_specialization_constants_are_computed_where_they_are_used() {
    let declarations = "layout(constant_id = 0) const int N = 3; const int M = N * N + 1; const ivec2 V = ivec2(M, N);";
    let mut module = program(declarations, "ivec2 v = V; put(v.x); put(M);");
    legalize::unfold_spec_constants(&mut module);
    assert_valid(&module);
    assert_eq!([Op::IMul, Op::CompositeConstruct].map(|op| count(&module, op)), [1, 1]);
    legalize::freeze_spec_constants(&mut module);
    assert_eq!(results(module), [10, 10]);
}
