//! Arguments, with their temporaries and without.

use spirant_spirv::Op;
use spirant_translate::legalize::{self, CanPass};

use crate::harness::{count, program, results};

/// How many calls are left, how many variables `main` has besides its counter, and the results.
fn resolve(declarations: &str, body: &str, can_pass: CanPass) -> (usize, usize, Vec<i32>) {
    let mut module = program(declarations, body);
    legalize::resolve_pointers(&mut module, can_pass).unwrap();
    (count(&module, Op::FunctionCall), module.functions[0].variables.len() - 1, results(module))
}

#[test]
fn a_parameter_that_only_carries_a_value_in_is_that_value() {
    let functions = "int read(ivec2 v) { return v.y; } int change(int x) { x++; return x; }";
    let outcome = resolve(functions, "int a = 4; put(read(ivec2(1, a))); put(change(a)); put(a);", |_, _| true);
    assert_eq!(outcome, (2, 1, vec![4, 5, 4]));
}

#[test]
fn a_variable_is_passed_itself_where_it_was_copied_in_and_out() {
    let function = "void step(inout int x, out int old) { old = x++; }";
    let outcome = resolve(function, "int a = 4, b; step(a, b); put(a); put(b);", |_, _| true);
    assert_eq!(outcome, (1, 2, vec![5, 4]));
}

#[test]
fn copies_stay_where_one_variable_is_two_arguments() {
    let function = "void both(inout int x, inout int y) { x += 1; y += 10; }";
    let (_, _, values) = resolve(function, "int a = 4; both(a, a); put(a);", |_, _| true);
    assert_eq!(values, results(program(function, "int a = 4; both(a, a); put(a);")));
}

#[test]
fn a_function_is_inlined_if_its_argument_cannot_be_passed() {
    let functions = "void inner(inout int x) { x *= 2; } void outer(inout int x) { inner(x); x++; }";
    let (calls, _, values) = resolve(functions, "int a = 4; outer(a); put(a);", |_, _| false);
    assert_eq!((calls, values), (0, vec![9]));
}
