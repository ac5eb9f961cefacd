//! The loops and indices that resource limits can hold ESSL 1.00 to.

use spirant::glsl::Limit;
use spirant::{Options, Target};

use crate::messages;

/// Checks that `statement` passes by default, and gets a message that ends in `expected` when loops must be
/// inductive and `feature` is off.
#[track_caller]
fn check(feature: Limit, statement: &str, expected: &str) {
    let text = format!("int n; int a[4]; void set(out int x) {{ x = 1; }} void main() {{ {statement} }}");
    let mut options = Options::default().target(Target::NONE).clone();
    assert_eq!(messages(options.clone(), &text), "");
    options.glsl.resources[Limit::NonInductiveForLoops] = 0;
    options.glsl.resources[feature] = 0;
    let message = messages(options, &text);
    assert_eq!(message.trim_end().split_once("limits, ").map_or(&*message, |(_, rule)| rule), expected);
}

#[test]
fn loops_are_inductive() {
    let check = |statement, expected| check(Limit::NonInductiveForLoops, statement, expected);
    check("for (int i = 0; i < 4; i += 2) n = i;", "");
    check("for (n = 0; n < 4; n++);", "a loop must declare one index with a constant value");
    check("for (int i = 0; i < n; i++);", "a loop must compare its index with a constant");
    check("for (int i = 1; i < 4; i *= 2);", "a loop must step its index by a constant");
    check("for (int i = 0; i < 4; i++) set(i);", "a loop's body cannot change its index");
}

#[test]
fn indices_are_constants_and_loop_indices() {
    check(Limit::GeneralVariableIndexing, "a[1 + 2] = 0;", "");
    check(Limit::GeneralVariableIndexing, "for (int i = 0; i < 2; i++) a[2 * i] = 0;", "");
    check(Limit::GeneralVariableIndexing, "a[n] = 0;", "this index must be made of constants and loop indices");
    check(Limit::GeneralUniformIndexing, "a[n] = 0;", "");
}
