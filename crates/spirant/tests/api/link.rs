use spirant::Stage::{Compute, Fragment, Geometry, Mesh, TessControl, Vertex};
use spirant::glsl::{BindingShift, ClassicStyle, ResourceKind};
use spirant::spirv::{DisassembleOptions, Module, disassemble};
use spirant::{Compiler, Options, Program, Source, Stage, Target, VulkanVersion};

pub type Units<'a> = &'a [(Stage, &'a str)];

pub fn sources(units: Units) -> Vec<Source> {
    let source = |(&(stage, text), name)| Source::new(stage, name, format!("#version 460\n{text}"));
    units.iter().zip(["a", "b", "c", "d", "e"]).map(source).collect()
}

pub fn mapped() -> Options {
    let mut options = Options::default();
    options.target(Target::vulkan(VulkanVersion::V1_2));
    (options.link.mapping.auto_bindings, options.link.mapping.auto_locations) = (true, true);
    options
}

/// The modules of a program that must link, one after another.
#[track_caller]
fn assembly(options: Options, units: Units) -> String {
    let modules = Compiler::new(options).link(&sources(units)).unwrap().modules;
    let text = |words: &[u32]| disassemble(&Module::from_words(words).unwrap(), DisassembleOptions::default()).unwrap();
    modules.iter().map(|compiled| text(compiled.module.words())).collect()
}

/// Checks each variable's number for one decoration, given as `name=number` in the order of the names.
#[track_caller]
pub fn check_numbers(options: Options, units: Units, decoration: &str, expected: &str) {
    let text = assembly(options, units);
    let numbered = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["OpDecorate", name, kind, number] if kind == decoration => Some(format!("{}={number}", &name[1..])),
        _ => None,
    };
    let mut numbers: Vec<_> = text.lines().filter_map(numbered).collect();
    numbers.sort();
    assert_eq!(numbers.join(" "), expected);
}

/// Checks the errors of a program in our words and in glslang's.
#[track_caller]
fn check_errors(options: Options, units: Units, ours: &[&str], classic: &str) {
    let errors = Compiler::new(options.clone()).link(&sources(units)).unwrap_err().diagnostics;
    assert_eq!(errors.iter().map(ToString::to_string).collect::<Vec<_>>(), ours);
    let mut program = Program::new(&options);
    assert!(sources(units).iter().all(|source| program.add(source).is_ok()) && program.link(None).is_err());
    assert_eq!(program.take_classic_log(ClassicStyle::default()).trim_end(), classic);
}

const MAIN: &str = "void main() {}";

#[test]
fn a_stage_needs_an_entry_point_and_its_layouts() {
    check_errors(
        mapped(),
        &[(TessControl, "")],
        &[
            "a:1:1: error: the tessellation control shader has no entry point, such as `void main()`",
            "a:1:1: error: the tessellation control shader must declare `layout(vertices = ...) out;`",
        ],
        "ERROR: Linking tessellation control stage: Missing entry point: Each stage requires one entry point\n\
         ERROR: Linking tessellation control stage: At least one shader must specify an output layout(vertices=...)",
    );
}

#[test]
fn recursion_is_found_across_units_and_in_uncalled_functions() {
    check_errors(
        mapped(),
        &[(Compute, "void g(); void f() { g(); } void main() {}"), (Compute, "void f(); void g() { f(); }")],
        &["a:2:16: error: `f` calls `g` recursively, which GLSL does not allow"],
        "ERROR: Linking compute stage: Recursion detected:\n    f( calling g(",
    );
}

#[test]
fn only_a_call_that_is_reached_needs_a_body() {
    assert!(!assembly(mapped(), &[(Compute, "void f(); void unused() { f(); } void main() {}")]).contains("unused"));
    check_errors(
        mapped(),
        &[(Compute, "void f(int); void main() { f(1); }")],
        &["a:2:6: error: `f` is never defined, but `main` calls it"],
        "ERROR: Linking compute stage: No function definition (body) found: \n    f(i1;",
    );
}

#[test]
fn a_long_chain_of_calls_is_not_stack_depth() {
    let chain: String = (1..20_000).map(|n| format!("void f{n}() {{ f{}(); }}", n - 1)).collect();
    let text = format!("void f0() {{}} {chain} void main() {{ f19999(); }}");
    assert!(Compiler::new(mapped()).link(&sources(&[(Compute, &text)])).is_ok());
}

#[test]
fn units_share_their_globals_structs_and_built_ins() {
    let shared = "struct S { float x; }; S g; float a[]; S f(S s);";
    let first = format!("{shared} out vec4 o; void main() {{ g = f(g); o = gl_FragCoord * a[1]; }}");
    let second = format!("{shared} S f(S s) {{ a[4] = gl_FragCoord.x; return g; }}");
    let text = assembly(mapped(), &[(Fragment, &first), (Fragment, &second)]);
    let counts =
        ["OpTypeStruct", "OpVariable %_ptr_Private", "BuiltIn FragCoord"].map(|what| text.matches(what).count());
    assert_eq!(counts, [1, 2, 1], "{text}");
    assert!(text.contains("OpTypeArray %float %uint_5"), "{text}");
}

#[test]
fn units_must_agree_on_layouts() {
    check_errors(
        mapped(),
        &[(Compute, "layout(local_size_x = 2) in; void main() {}"), (Compute, "layout(local_size_x = 4) in;")],
        &["b:1:1: error: the files of this stage disagree on the work group size"],
        "ERROR: Linking compute stage: Contradictory local size\n\
         ERROR: Linking compute and compute stages: Initializers must match:\n    gl_WorkGroupSize",
    );
}

#[test]
fn stages_must_agree_on_varyings_and_uniforms() {
    check_errors(
        mapped(),
        &[
            (Vertex, "uniform U { int n; }; out vec2 uv; void main() {}"),
            (Fragment, "uniform U { uint n; }; in vec3 uv; void main() {}"),
        ],
        &[
            "b:2:1: error: the declarations of `U` differ in the name or type of a member",
            "b:2:24: error: the declarations of `uv` differ in their types",
        ],
        "ERROR: Linking fragment stage: Member names and types must match:\n    Block: U\n        \
         vertex stage: \" int n\"\n        fragment stage: \" uint n\"\n\
         ERROR: Linking vertex and fragment stages: Types must match:\n    \
         vertex stage: \" vec2 uv\"\n    fragment stage: \" vec3 uv\"",
    );
}

#[test]
fn an_input_for_each_vertex_meets_one_output() {
    let geometry = "layout(lines) in; layout(points, max_vertices = 1) out; in mat2 m[]; in float x[]; void main() {}";
    let units = [(Vertex, "out mat2 m; out float x; void main() {}"), (Geometry, geometry)];
    check_numbers(mapped(), &units, "Location", "m=0 m=0 x=2 x=2");
}

#[test]
fn an_input_that_is_read_must_be_fed_on_request() {
    let units = [(Vertex, MAIN), (Fragment, "in float x, unread; out float o; void main() { o = x; }")];
    let mut options = mapped();
    assert!(Compiler::new(options.clone()).link(&sources(&units)).is_ok());
    options.link.validate_io = true;
    check_errors(
        options,
        &units,
        &["b:2:52: error: the vertex stage has no output for `x`"],
        "ERROR: b:2: Linking fragment and vertex stages: Preceding stage has no matching declaration for statically \
         used input:\n    layout( location=0) smooth in float x",
    );
}

#[test]
fn transform_feedback_must_fit_its_stride() {
    check_errors(
        mapped(),
        &[(Vertex, "layout(xfb_offset = 0, xfb_stride = 8) out vec3 p; void main() {}")],
        &["a:1:1: error: transform feedback buffer 0 has a stride of 8 bytes, but its outputs take 12"],
        "ERROR: Linking vertex stage: xfb_stride is too small to hold all buffer entries:\n\
         ERROR:     xfb_buffer 0, xfb_stride 8, minimum stride needed: 12",
    );
}

const RESOURCES: Units = &[(
    Fragment,
    "uniform sampler2D dead, first; layout(binding = 1) uniform sampler2D stated; uniform texture2D last;
     layout(set = 1) uniform sampler other; void main() { first; last; other; if (false) dead; }",
)];

#[test]
fn resources_get_the_free_bindings_of_their_set_and_unused_ones_come_last() {
    let mut options = mapped();
    check_numbers(options.clone(), RESOURCES, "Binding", "dead=3 first=0 last=2 other=0 stated=1");
    options.glsl.compatibility = spirant::glsl::Compatibility::Glslang;
    check_numbers(options, RESOURCES, "Binding", "dead=0 first=0 last=2 other=0 stated=1");
}

#[test]
fn shifts_apply_by_kind_and_set() {
    let mut options = mapped();
    let shift = |kind, set, base| BindingShift::new(kind, base).only(None, set);
    options.link.mapping.shifts = vec![
        shift(ResourceKind::CombinedSampler, None, 10),
        shift(ResourceKind::Sampler, Some(1), 30),
        shift(ResourceKind::Sampler, None, 20),
    ];
    check_numbers(options, RESOURCES, "Binding", "dead=12 first=10 last=0 other=30 stated=11");
}

#[test]
fn automatic_locations_step_over_stated_ones_unless_glslang_is_imitated() {
    let units = [(Fragment, "in vec4 a; layout(location = 2) in vec4 b; in mat2 c; void main() {}")];
    let mut options = mapped();
    check_numbers(options.clone(), &units, "Location", "a=0 b=2 c=3");
    options.glsl.compatibility = spirant::glsl::Compatibility::Glslang;
    options.module.validate = false;
    check_numbers(options, &units, "Location", "a=0 b=2 c=1");
}

#[test]
fn unread_varyings_are_dropped_but_not_the_last_outputs() {
    let mut options = mapped();
    options.link.optimize_io = true;
    let fragment = (Fragment, "in float unread, read; out float o; void main() { o = read; }");
    let vertex = (Vertex, "out float unread, read; void main() { unread = read = 1; }");
    check_numbers(options.clone(), &[vertex, fragment], "Location", "o=0 read=0 read=0");
    let mesh = "#extension GL_EXT_mesh_shader : require\nlayout(points, max_vertices = 1, max_primitives = 1) out;";
    check_numbers(options, &[(Mesh, &format!("{mesh} {MAIN}")), fragment], "Location", "o=0 read=1 unread=0");
}

#[test]
fn all_stages_get_the_same_block_of_loose_uniforms() {
    let mut options = mapped();
    options.glsl.target.is_relaxed = true;
    let fragment = "uniform float b, a; out float o; void main() { o = b; }";
    let text = assembly(options, &[(Vertex, "uniform float a; void main() { a; }"), (Fragment, fragment)]);
    assert_eq!(text.matches("OpMemberName %gl_DefaultUniformBlock 1 \"b\"").count(), 2, "{text}");
    assert!(text.contains("OpAccessChain %_ptr_Uniform_float %_ %int_1"), "{text}");
}
