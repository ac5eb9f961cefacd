//! Problems whose messages need no tables, so that any phase can report them.

spirant_source::messages! {
    pub enum PlainProblem<'a> in "opencl" with ();

    error Expected { wanted: &'a str }
        ours "expected {wanted}"
        example "{ int a = ; }"
        example "{ int a[1 - 1]; }"
        example "int f(void);";
    error Forbidden { what: &'a str }
        ours "OpenCL C does not allow {what}"
        example "void f(int a, ...);"
        example "kernel void run(bool a) {}"
        example "typedef int f(void);"
        example "int (*f)(void);"
        example "struct S { int a : 1; };"
        example "struct S { sampler_t a; };"
        example "kernel int run() {}"
        example "{ image2d_t a; }"
        example "{ sampler_t a[2]; }"
        example "{ local int a = 1; }"
        example "local int a;"
        example "void f(global int a);"
        example "kernel void run(private int *a) {}";
    error Unsupported { what: &'a str }
        ours "Spirant does not support {what}"
        example "typedef int __attribute__((vector_size(8))) pair;"
        example "#pragma pack(3)";
    error NeedsOption { what: &'a str, option: &'a str }
        ours "{what} needs {option}"
        example "{ printf(\"a\"); }";
    error BadLiteral { literal: &'a str }
        ours "`{literal}` is not a valid literal"
        example "{ 1x; }";
    error Undefined { name: &'a str }
        ours "`{name}` is used but never defined"
        example "void f(void); kernel void run() { f(); }"
        example "{ goto end; }";
    error NotConstant
        covers Clause
        ours "this is not a constant"
        example "{ int a[out[0] + 1]; }";
    error FalseAssertion
        covers Item
        ours "this assertion does not hold"
        example "_Static_assert(sizeof(int) == 8, \"wide\");";
    error CannotConvert { found: &'a str, wanted: &'a str }
        covers Clause
        ours "cannot convert `{found}` to `{wanted}`"
        example "{ int a = (int2)(0) + 1; }"
        example "void f(int a, local int *b) {} kernel void run(global int *a) { f(1, a + 1); }";
    error NotAssignable
        covers Clause
        ours "this cannot be changed"
        example "{ out[0] + 1 = 2; }";
    error NoAddress
        covers Operation
        ours "this has no address"
        example "{ &1; }";
    error NoOverload { name: &'a str, arguments: &'a str }
        covers Operation
        ours "there is no `{name}` that takes ({arguments})"
        example "{ sin(1.0f, 2); }";
    error RepeatedCase
        ours "the switch already has this case"
        example "{ switch (1) { case 1: case 1:; } }";

    error PastLimit { most: u32, what: &'a str }
        ours "this passes the limit of {most} {what}"
        example "{ `300*(`1; }";
    error Inexpressible { what: &'a str }
        ours "Vulkan cannot express {what}"
        example "kernel void run(read_only image2d_t a, sampler_t s, sampler_t t, global float4 *b) { *b = \
            read_imagef(a, b[1].x > 0 ? s : t, (float2)(0)); }";
    error PointerInBuffer
        ours "Vulkan cannot express a pointer that is kept in a buffer or an argument, without \
            -physical-storage-buffers"
        example "kernel void run(global int *global *a) {}";
    error ForgedPointer
        covers Operation
        ours "Vulkan cannot express a pointer that is made from an integer, unless the kernel has made that from a \
            pointer"
        example "{ *(global int *)out[0] = 1; }";
    error ArgumentsDoNotFit { needed: u32, most: u32 }
        ours "the by-value arguments need {needed} bytes of push constants, but the limit is {most}"
        example "push-constants | kernel void run(`40*int a$,` global int *b) {}";
}
