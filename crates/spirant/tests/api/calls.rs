//! Which function a call means, and what is asked of its arguments.

use spirant::{Compiler, Options, Program, Source, Stage, Target};

use crate::fragment;

const EXPLICIT_TYPES: &str = "450\n#extension GL_EXT_shader_explicit_arithmetic_types : require";

fn options() -> Options {
    Options::default().target(Target::NONE).clone()
}

fn shader(version: &str, globals: &str, body: &str) -> String {
    format!("#version {version}\n{globals}\nvoid main() {{ {body} }}")
}

/// Checks each error and its notes, without their places.
#[track_caller]
fn check_source(source: &Source, expected: &[&str]) {
    let errors = Compiler::new(options()).compile(source).err().map_or(Vec::new(), |error| error.diagnostics);
    let lines = errors.iter().flat_map(|error| [&error.message].into_iter().chain(&error.notes));
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[track_caller]
fn check(version: &str, globals: &str, body: &str, expected: &[&str]) {
    check_source(&fragment(&shader(version, globals, body)), expected);
}

/// Checks the lines of the dump of `main`, without their places and indentation.
#[track_caller]
fn check_dump(version: &str, globals: &str, body: &str, expected: &[&str]) {
    let options = options();
    let mut program = Program::new(&options);
    _ = program.add(&fragment(&shader(version, globals, body)));
    let dump = program.dump_last_unit();
    let lines = dump.lines().skip_while(|line| !line.contains("Definition: main")).skip(3);
    let lines = lines.map(|line| line.split_once(' ').map_or(line, |(_, text)| text.trim()));
    assert_eq!(lines.take(expected.len()).collect::<Vec<_>>(), expected, "{dump}");
}

/// Checks which of two overloads of `f` an argument of a type picks; none if that is ambiguous.
#[track_caller]
fn check_choice(version: &str, [one, other]: [&str; 2], argument: &str, symbol: Option<&str>) {
    let (globals, body) = (format!("void f({one} x) {{}} void f({other} x) {{}} {argument} a;"), "f(a);");
    let is_accepted = Compiler::new(options()).compile(&fragment(&shader(version, &globals, body))).is_ok();
    assert_eq!(is_accepted, symbol.is_some());
    if let Some(symbol) = symbol {
        check_dump(version, &globals, body, &[&format!("Function Call: f({symbol}; ( global void)")]);
    }
}

#[test]
fn each_version_ranks_conversions_in_its_own_way() {
    check_choice("110", ["float", "vec2"], "int", None);
    check_choice("120", ["float", "vec2"], "int", Some("f1"));
    check_choice("400", ["float", "double"], "int", Some("f1"));
    check_choice("400", ["float", "uint"], "int", None);
    check_choice(EXPLICIT_TYPES, ["float", "double"], "int", None);
    check_choice(EXPLICIT_TYPES, ["int", "int64_t"], "int8_t", Some("i1"));
    check_choice(EXPLICIT_TYPES, ["float", "double"], "float16_t", Some("d1"));
    check_choice("150\n#extension GL_NV_gpu_shader5 : require", ["uint", "int64_t"], "int8_t", Some("i641"));
}

#[test]
fn a_users_function_hides_only_the_conversions_of_a_built_in_one() {
    let own = "int max(int a, int b, int c) { return a; }";
    check("450", own, "float x; max(x, x);", &[]);
    let errors = Compiler::new(options()).compile(&fragment(&shader("450", own, "float x; max(x, 1);"))).unwrap_err();
    assert_eq!(errors.diagnostics[0].message, "no overload of `max` takes `(float, int)`");
}

#[test]
fn a_failed_call_lists_what_would_fit() {
    let candidate = "candidate: `pow(T, T)`, where T is a scalar or vector of S: float";
    check("330", "", "pow(vec2(1), vec3(1));", &["no overload of `pow` takes `(vec2, vec3)`", candidate]);
    let lookup = "candidate: `texture(sampler2DShadow, vec3[, float])`";
    let mismatch = "no overload of `texture` takes `(sampler2DShadow, vec2)`";
    check("330", "uniform sampler2DShadow s;", "texture(s, vec2(0));", &[mismatch, lookup]);
    check("330", "", "normalise(1.0);", &["cannot find function `normalise`", "did you mean `normalize`?"]);
    let elsewhere = "it is a built-in function of another version, stage or target";
    check("330", "", "EmitVertex();", &["cannot find function `EmitVertex`", elsewhere]);
    check("330", "float sin;", "sin(1.0);", &["`sin` is a variable, not a function"]);
}

#[test]
fn an_output_is_converted_after_the_call() {
    let expected = [
        "Comma ( global int)",
        "move second child to first child ( temp int)",
        "'tempReturn' ( global int)",
        "Function Call: f(i1; ( global int)",
        "'tempArg' ( temp int)",
        "move second child to first child ( temp float)",
        "'x' ( global float)",
        "Convert int to float ( temp float)",
        "'tempArg' ( temp int)",
        "'tempReturn' ( global int)",
    ];
    check_dump("400", "int f(out int a) { return a = 1; } float x;", "f(x);", &expected);
}

#[test]
fn a_lookup_has_its_samplers_precision() {
    let globals = "uniform lowp sampler2D s; in highp vec2 v;";
    let expected = "texture ( global lowp 4-component vector of float, operation at highp)";
    check_dump("300 es", globals, "texture(s, v);", &[expected]);
}

#[test]
fn old_lookups_are_plain_calls_in_the_core_profile() {
    let (globals, body) = ("uniform sampler2D s;", "texture2D(s, vec2(0));");
    check_dump("120", globals, body, &["texture ( global 4-component vector of float)"]);
    check_dump("330", globals, body, &["Function Call: texture2D(s21;vf2; ( global 4-component vector of float)"]);
}

#[test]
fn arguments_keep_their_memory_qualifiers() {
    let image = "layout(r32f) uniform writeonly image2D image;";
    check("450", image, "imageLoad(image, ivec2(0));", &["this argument is `writeonly`, but its parameter is not"]);
    check("450", image, "imageStore(image, ivec2(0), vec4(0));", &[]);
}

#[test]
fn lookups_take_constant_offsets_and_components() {
    let globals = "uniform sampler2D s; flat in int i;";
    check("450", globals, "textureOffset(s, vec2(0), ivec2(i));", &["the texel offset must be a constant expression"]);
    check("450", globals, "textureOffset(s, vec2(0), ivec2(0, 8));", &["the texel offset 8 is outside -8 to 7"]);
    check("450", globals, "textureGather(s, vec2(0), 4);", &["the component to gather must be 0, 1, 2 or 3"]);
    check("150\n#extension GL_ARB_gpu_shader5 : require", globals, "textureGatherOffset(s, vec2(0), ivec2(i));", &[]);
}

#[test]
fn atomics_need_shared_memory_and_sound_semantics() {
    let (version, globals) = ("450\n#extension GL_KHR_memory_scope_semantics : require", "buffer B { int n; };");
    check(
        version,
        globals,
        "int l; atomicAdd(l, 1);",
        &["`atomicAdd` works only on buffers and on `shared` variables"],
    );
    let load = |semantics| format!("atomicLoad(n, gl_ScopeDevice, gl_StorageSemanticsBuffer, {semantics});");
    check(version, globals, &load("gl_SemanticsAcquire"), &[]);
    check(version, globals, &load("gl_SemanticsRelease"), &["a load cannot release"]);
    let variable = "scopes, storage classes and semantics must be constants that specialization cannot change";
    check(version, globals, "atomicLoad(n, n, 0, 0);", &[variable]);
}

#[test]
fn every_invocation_reaches_a_tessellation_barrier() {
    let check = |globals, body, expected| {
        let text = shader("450", &format!("layout(vertices = 3) out; {globals}"), body);
        check_source(&Source::new(Stage::TessControl, "a.tesc", &text), expected);
    };
    check("", "barrier();", &[]);
    check("void f() { barrier(); }", "", &["`barrier` can be called only in `main`"]);
    check("", "if (true) barrier();", &["`barrier` cannot be called within an `if`, a `switch` or a loop"]);
}

/// Checks that a boolean expression is a constant, and true.
#[track_caller]
fn check_constant(holds: &str) {
    check(EXPLICIT_TYPES, &format!("float proof[{holds} ? 1 : -1];"), "", &[]);
}

#[test]
fn calls_on_constants_are_folded() {
    check_constant("clamp(ivec2(-5, 5), 0, 3) == ivec2(0, 3) && abs(-2) == 2 && sign(-0.5) == -1.0");
    check_constant("mod(-1.0, 3.0) == 2.0 && roundEven(2.5) == 2.0 && smoothstep(0.0, 2.0, 1.0) == 0.5");
    check_constant("floatBitsToInt(roundEven(vec3(0.25, -0.25, 0.5))) == ivec3(0x80000000, 0, 0)");
    check_constant("cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1) && distance(vec2(0), vec2(3, 4)) == 5.0");
    check_constant("outerProduct(vec2(1, 2), vec3(3, 4, 5))[2] == vec2(5, 10)");
    check_constant("isinf(uintBitsToFloat(0x7F800000u)) && floatBitsToInt(-2.0) == int(0xC0000000)");
}

#[test]
fn more_are_folded_where_a_constant_is_required() {
    check_constant("transpose(mat2x3(1, 2, 3, 4, 5, 6)) == mat3x2(1, 4, 2, 5, 3, 6)");
    check_constant("determinant(mat3(2, 0, 1, 1, 3, 0, 0, 1, 4)) == 25.0");
    check_constant("inverse(mat2(1, 2, 3, 4)) == mat2(-2, 1, 1.5, -0.5)");
    check_constant("packUnorm4x8(vec4(1, 0, 2, 0.2)) == 0x33FF00FFu && unpackSnorm2x16(0x80007FFFu) == vec2(1, -1)");
    check_constant("packHalf2x16(vec2(1, 1e5)) == 0x7C003C00u && unpackHalf2x16(0xC0003C00u) == vec2(1, -2)");
    check_constant("bitfieldExtract(0xF0, 4, 4) == -1 && bitfieldExtract(0xF0u, 4, 4) == 15u");
    check_constant("bitfieldInsert(0xFF, 0, 2, 4) == 0xC3 && bitfieldReverse(1u) == 0x80000000u");
    check_constant("bitCount(-1) == 32 && findLSB(0) == -1 && findMSB(-2) == 0 && findMSB(0x80000000u) == 31");
    check_constant("pack64(uvec2(1, 2)) == 0x200000001ul && ldexp(1.5, 2) == 6.0");
    check_dump("450", "", "bitCount(1);", &["bitCount ( global int)"]);
}

#[test]
fn a_repeated_call_heeds_what_came_between() {
    let redefined = "float g(float x) { return sin(x); } bool sin(float x) { return true; }";
    check("450", redefined, "bool b = sin(1.0);", &[]);
    let conversions = "310 es\n#extension GL_EXT_shader_implicit_conversions : enable";
    let calls = "void f(float x) {} void g() { f(1); }\n#extension GL_EXT_shader_implicit_conversions : disable";
    let globals = format!("precision highp float; {calls}");
    check(conversions, &globals, "f(1);", &["no overload of `f` takes `(int)`", "candidate: `f(float)`"]);
}
