use spirant::{Options, Program, Source, Stage, Target};

fn dump(stage: Stage, text: &str) -> String {
    let mut options = Options::default();
    options.target(Target::NONE);
    let mut program = Program::new(&options);
    _ = program.add(&Source::new(stage, "a", text));
    program.dump_last_unit()
}

#[track_caller]
fn check(stage: Stage, text: &str, expected: &str) {
    assert_eq!(
        dump(stage, text).lines().map(str::trim_end).collect::<Vec<_>>(),
        expected.lines().skip(1).collect::<Vec<_>>()
    );
}

#[test]
fn statements_and_expressions() {
    check(
        Stage::Compute,
        "#version 450
        shared vec2 v;
        void f(inout int n[2]) {
            do { v.yx *= n[1]; } while (v.x < 1e-7);
        }",
        "
Shader version: 450
local_size = (1, 1, 1)
0:? Sequence
0:3  Function Definition: f(i1[2]; ( global void)
0:3    Function Parameters:
0:3      'n' ( inout 2-element array of int)
0:4    Sequence
0:4      Loop with condition not tested first
0:4        Loop Condition
0:4        Compare Less Than ( temp bool)
0:4          direct index ( temp float)
0:4            'v' ( shared 2-component vector of float)
0:4            Constant:
0:4              0 (const int)
0:4          Constant:
0:4            1.0000000000000e-07
0:4        Loop Body
0:4        Sequence
0:4          vector scale second child into first child ( temp 2-component vector of float)
0:4            vector swizzle ( temp 2-component vector of float)
0:4              'v' ( shared 2-component vector of float)
0:4              Sequence
0:4                Constant:
0:4                  1 (const int)
0:4                Constant:
0:4                  0 (const int)
0:4            Convert int to float ( temp float)
0:4              direct index ( temp int)
0:4                'n' ( inout 2-element array of int)
0:4                Constant:
0:4                  1 (const int)
0:?   Linker Objects
0:?     'v' ( shared 2-component vector of float)",
    );
}

#[test]
fn a_faulty_shader_with_its_layouts() {
    check(
        Stage::Geometry,
        "#version 450
        #extension GL_ARB_gpu_shader_int64 : enable
        layout(lines) in;
        layout(std140, binding = 1) uniform U { mat2x3 m; };
        const uint64_t big = 1ul << 40;
        void broken;",
        "
Shader version: 450
Requested GL_ARB_gpu_shader_int64
invocations = -1
max_vertices = -1
input primitive = lines
output primitive = none
ERROR: node is still EOpNull!
0:?   Linker Objects
0:?     'anon@0' (layout( binding=1 column_major std140) uniform block{layout( column_major std140 offset=0) uniform 2X3 matrix of float m})
0:?     'big' ( const uint64_t)
0:?       1099511627776 (const uint64_t)",
    );
}

#[test]
fn symbols_encode_every_kind_of_parameter() {
    let text = "#version 450\nstruct S { float a; ivec2 b[2]; };\nvoid f(S, dmat2x3, usampler2DArray, bool[2][3]) {}";
    assert!(dump(Stage::Vertex, text).contains("f(struct-S-f1-vi2[2]1;md23;usA21;b1[2][3];"));
}

#[test]
fn a_long_sum_is_not_stack_depth() {
    let text = format!("#version 450\nint x; void main() {{ x = x{}; }}", " + x".repeat(20_000));
    assert_eq!(dump(Stage::Compute, &text).matches("add (").count(), 20_000);
}
