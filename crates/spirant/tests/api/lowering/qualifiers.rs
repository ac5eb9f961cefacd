//! Memory qualifiers and `nonuniformEXT`, on each path to memory.

use super::{Shader, shader};

const EXTENSIONS: &str =
    "EXT_buffer_reference2 KHR_memory_scope_semantics EXT_nonuniform_qualifier KHR_cooperative_matrix";
const MEMBERS: &str = "{ int i; uint u; vec2 v; S s; float rest[]; }";
const MATRIX: &str = "coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> m";

/// Statements that write through `b` in each way there is, but for atomics.
fn writes() -> [String; 9] {
    let store = format!("{MATRIX}; coopMatStore(m, b.rest, 0, 8, 0);");
    let others = [
        "b.i = 1;",
        "b.i += 1;",
        "b.i++;",
        "b.v.yx = vec2(1);",
        "b.s = S(true);",
        "give(b.i);",
        "uaddCarry(1u, u, b.u);",
    ];
    let [a, b, c, d, e, f, g] = others.map(String::from);
    [a, b, c, d, e, f, g, "b.rest[u] = 1.0;".into(), store]
}

/// A shader in which `b` is a block, and one in which it is a reference, with these qualifiers.
fn blocks(qualifiers: &str, body: &str) -> [Shader; 2] {
    [
        format!("layout(binding = 0) {qualifiers} buffer B {MEMBERS} b;"),
        format!("layout(buffer_reference) {qualifiers} buffer B {MEMBERS}; B b;"),
    ]
    .map(|block| in_memory_model(&block, body))
}

fn in_memory_model(globals: &str, body: &str) -> Shader {
    let common = "#pragma use_vulkan_memory_model\nstruct S { bool flag; }; uint u; void give(out int k) { k = 1; }";
    shader(&format!("{common} {globals}"), body).with(EXTENSIONS).on("vulkan1.3")
}

#[test]
fn every_write_has_the_qualifiers_of_its_block() {
    let rows = [
        ("coherent", "NonPrivatePointer", "%uint_5"),
        ("devicecoherent", "MakePointerAvailable", "%uint_1"),
        ("queuefamilycoherent", "MakePointerAvailable", "%uint_5"),
        ("workgroupcoherent", "MakePointerAvailable", "%uint_2"),
        ("subgroupcoherent", "MakePointerAvailable", "%uint_3"),
        ("nonprivate", "NonPrivatePointer", ""),
        ("volatile", "Volatile", "%uint_5"),
    ];
    for (qualifier, operand, scope) in rows {
        for body in writes() {
            for shader in blocks(qualifier, &body) {
                let lines = shader.lines(&["OpStore", "MatrixStore"]);
                let mut stores = lines.iter().filter(|line| line.split(' ').nth(1) == Some("%")).peekable();
                assert!(stores.peek().is_some(), "{body}");
                assert!(stores.all(|line| line.contains(operand) && line.ends_with(scope)), "{qualifier}: {lines:?}");
            }
        }
    }
}

#[test]
fn a_read_through_a_reference_is_coherent() {
    for shader in blocks("workgroupcoherent", "u = b.u;") {
        assert_eq!(shader.lines(&["MakePointerVisible"]).len(), 1);
    }
}

#[test]
fn an_atomic_on_volatile_memory_is_volatile() {
    for shader in blocks("volatile", "atomicAdd(b.i, 1, gl_ScopeWorkgroup, 0, 0);") {
        shader.has(&["OpAtomic"], &["OpAtomicIAdd %int % %int_2 %uint_32768 %int_1"]);
    }
}

#[test]
fn without_the_memory_model_every_scope_is_coherent() {
    shader("layout(binding = 0, r32i) workgroupcoherent uniform iimage2D image;", "")
        .with(EXTENSIONS)
        .has(&["Coherent"], &["OpDecorate %image Coherent"]);
    shader("layout(buffer_reference) devicecoherent buffer B { int i; }; B b;", "b.i = 1;")
        .with(EXTENSIONS)
        .has(&["Coherent"], &["OpMemberDecorate %B 0 Coherent"]);
}

#[test]
fn nothing_writes_what_is_readonly() {
    for body in writes().into_iter().chain(["atomicAdd(b.i, 1);".into()]) {
        blocks("readonly", &body).iter().for_each(|shader| shader.refused("it is `readonly`"));
    }
    let with = |globals: &str, body| {
        in_memory_model(&format!("layout(buffer_reference) buffer R {{ int i; readonly int j; }}; {globals}"), body)
    };
    with("R r;", "r.j = 1;").refused("it is `readonly`");
    with("readonly R r;", "r.i = 1;").refused("it is `readonly`");
    with("readonly R r[2];", "(r[1] + 2).i = 1;").refused("it is `readonly`");
    with("readonly R r;", "R(r).i = 1;").runs("Load Bitcast AccessChain Store Return");
    with("layout(binding = 0) readonly buffer T { R r[2]; };", "r[0].i = 1;")
        .runs("AccessChain Load AccessChain Store Return");
}

#[test]
fn a_parameter_must_keep_nonprivate() {
    let globals = "layout(binding = 0) nonprivate uniform sampler2D t; void f(sampler2D s) {}";
    in_memory_model(globals, "f(t);").refused("nonprivate");
}

#[test]
fn every_pointer_into_a_non_uniform_block_is_marked() {
    let others = ["atomicAdd(b.i, 1);", "u = b.rest.length();"].map(String::from);
    for body in writes().into_iter().chain(others) {
        let shader = in_memory_model(
            &format!("layout(binding = 0) buffer B {MEMBERS} each[];\n#define b each[nonuniformEXT(u)]"),
            &body,
        );
        let (options, source) = shader.input();
        let text = crate::instructions(options, &source, &["NonUniform", "OpAccessChain %_ptr_StorageBuffer"]);
        let last = text.lines().last().and_then(|line| line.split(' ').next()).unwrap();
        assert!(text.contains(&format!("OpDecorate {last} NonUniform")), "{body}\n{text}");
    }
}
