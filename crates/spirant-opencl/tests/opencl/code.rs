//! The shape of the code: what is fused, shared, unrolled and kept as a vector.

use crate::{Options, compile, kernel};

fn count(text: &str, word: &str) -> usize {
    compile(text, &Options::default()).unwrap().matches(word).count()
}

#[test]
fn only_a_product_within_an_expression_is_fused() {
    let fused =
        |head: &str, body: &str| count(&format!("{head}\nkernel void k(global float *p) {{ {body} }}"), " Fma ");
    assert_eq!(fused("", "p[0] += p[1] * p[2]; p[3] = p[4] * p[5] - p[6];"), 2);
    assert_eq!(fused("", "float product = p[1] * p[2]; p[0] += product;"), 0);
    assert_eq!(fused("#pragma OPENCL FP_CONTRACT OFF", "p[0] += p[1] * p[2];"), 0);
    assert_eq!(fused("", "_Pragma(\"OPENCL FP_CONTRACT OFF\") p[0] += p[1] * p[2];"), 0);
}

#[test]
fn arithmetic_on_vectors_stays_whole() {
    let text = "kernel void k(global float4 *p, int n) { float4 a = 0; while (n--) a = fmax(a + p[n], 1); *p = a; }";
    assert_eq!(["OpFAdd %v4float", "OpPhi %v4float", "OpCompositeExtract"].map(|it| count(text, it)), [1, 1, 0]);
}

#[test]
fn a_constant_private_array_is_never_filled() {
    assert_eq!(count(&kernel("const int a[] = { 1, 2, 3 }; *p = a[*p];"), "OpStore"), 1);
}

#[test]
fn kernels_share_the_functions_that_need_nothing_of_theirs() {
    let program = |start: &str| {
        let body = "x = x * x + 1;".repeat(30);
        let kernels = ["a", "b"].map(|name| format!("kernel void {name}(global int *p) {{ *p = f(p[1]) + f(p[2]); }}"));
        format!("int g() {{ return {start}; }} int f(int x) {{ x += g(); {body} return x; }} {}", kernels.concat())
    };
    assert_eq!(count(&program("1"), "OpFunction "), 3);
    assert_eq!(count(&program("get_local_size(0)"), "OpFunction "), 4);
}

#[test]
fn images_and_settled_pointers_are_passed_without_inlining() {
    let module = compile(include_str!("../execute/functions.cl"), &Options::default()).unwrap();
    let kept = ["gathered", "both", "of_one", "width", "of_two"].map(|name| module.contains(&format!("%{name} = ")));
    assert_eq!(kept, [true, true, true, false, false]);
}

#[test]
fn loops_are_unrolled_on_request() {
    let text = |hint: &str| kernel(&format!("{hint}\nfor (int i = 0; i < 4; i++) p[i] = i;"));
    for hint in ["#pragma unroll", "__attribute__((opencl_unroll_hint))"] {
        assert_eq!(count(&text(hint), "OpLoopMerge"), 0);
    }
    assert_eq!(count(&text("#pragma unroll 1"), "DontUnroll"), 1);
}

#[test]
fn extended_products_can_be_avoided() {
    let text = kernel("*p = mul_hi(p[1], p[2]);");
    let mut options = Options::default();
    options.avoids_extended_products = true;
    assert!(count(&text, "MulExtended") == 1 && !compile(&text, &options).unwrap().contains("MulExtended"));
}
