//! Problems whose messages name a type or something that the program declares.

use spirant_source::{Name, Text};

use crate::check::Checker;
use crate::types::Type;

spirant_source::messages! {
    pub enum MeaningProblem<'a> in "opencl" with Checker<'_>;

    error Undeclared { name: Text<'a> }
        ours "cannot find `{name}` in this scope"
        example "{ int color; colour; }"
        example "{ get_gobal_id(0); }"
        example "{ flaot4 a; }";
    error UnknownType { name: Name }
        ours "cannot find the type `{name}`"
        example "kernel void run(global flaot *a) {}";
    error Redefined { name: Name }
        ours "`{name}` is already defined"
        example "{ int a; int a; }";
    error ConflictingType { name: Name }
        ours "`{name}` was declared with another type"
        example "int f(void); float f(void);";
    error Recursion { name: Name }
        covers Operation
        ours "`{name}` calls itself, which OpenCL C does not allow"
        example "void f(void) { f(); } kernel void run() { f(); }";
    error IncompleteType { ty: Type }
        ours "the size of `{ty}` is not known"
        example "{ struct S a; }";
    error BadOperand { operator: &'a str, ty: Type }
        covers Operation
        ours "`{operator}` cannot be applied to `{ty}`"
        example "{ ~*(global float *)out; }";
    error BadOperands { operator: &'a str, left: Type, right: Type }
        covers Operation
        ours "`{operator}` cannot be applied to `{left}` and `{right}`"
        example "{ 1 + (int2)(0) * (int3)(0); }";
    error NoMember { ty: Type, name: Name }
        ours "`{ty}` has no member `{name}`"
        example "{ struct S { int color; } s; s.colour; }"
        example "{ int2 a; a.xg; }";
    error LaneCount { ty: Type, wanted: u8, found: usize }
        covers Item
        ours "`{ty}` needs {wanted} components, but has {found}"
        example "{ (int3)(1, 2); }";
    error ArgumentCount { name: Name, wanted: usize, found: usize }
        covers Operation
        ours "`{name}` takes {wanted} arguments, but has {found}"
        example "void f(int a, int b) {} kernel void run() { f(1); }";
    error ExcessInitializer { ty: Type }
        ours "`{ty}` has no room for this initializer"
        example "{ int a[1] = { 1, 2 }; }";
    error MisplacedStatement { word: Name, place: &'a str }
        ours "`{word}` is outside {place}"
        example "{ continue; }"
        example "{ case 1:; }";
    warning UnusedVariable { name: Name }
        ours "`{name}` is never used"
        example "kernel void run() { int a; }";
    warning UnknownAttribute { name: Name }
        ours "the attribute `{name}` is unknown, and is ignored"
        example "kernel __attribute__((reqd_workgroup_size(1, 1, 1))) void run() {}";
}
