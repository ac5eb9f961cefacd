//! Input that is very deep or very long gets a module or an error, on a small stack.

use spirant::{Compiler, Options, Program, Source, Stage};

pub const STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };
const LONG: usize = 20_000;

/// The first error, if there is any.
fn outcome(text: String) -> Option<String> {
    let compile = move || {
        let mut options = Options::default();
        options.module.validate = true;
        let source = Source::new(Stage::Fragment, "a.frag", &*format!("#version 460\n{text}"));
        Compiler::new(options).compile(&source).err().map(|error| error.diagnostics[0].to_string())
    };
    std::thread::Builder::new().stack_size(STACK).spawn(compile).unwrap().join().unwrap()
}

fn in_main(statements: String) -> String {
    format!("float x; vec4 v; void main() {{ {statements} }}")
}

#[test]
fn long_chains_compile() {
    let calls: String = (1..LONG).map(|n| format!("void f{n}() {{ f{}(); }}\n", n - 1)).collect();
    for text in [
        in_main(format!("x = x{};", " + x".repeat(LONG))),
        in_main(format!("x{};", ", x".repeat(LONG))),
        in_main(format!("{} x = 2;", "if (x > 0) x = 1; else ".repeat(1023))),
        format!("const float T[] = {{ {} }}; {}", "1.5,".repeat(LONG), in_main("x = T[int(x)];".repeat(LONG))),
        format!("void f0() {{}}\n{calls}void main() {{ f{}(); }}", LONG - 1),
    ] {
        assert_eq!(outcome(text), None);
    }
}

#[test]
fn a_wide_struct_is_measured_once() {
    let members: String = (0..16_000).map(|n| format!("float m{n};")).collect();
    let blocks: String = (0..LONG / 4).map(|n| format!("layout(binding = {n}) buffer B{n} {{ S s{n}; }};")).collect();
    let uses = "a = f(b);".repeat(LONG);
    assert_eq!(
        outcome(format!("struct S {{ {members} }} a, b; S f(S s) {{ return s; }} {blocks} {}", in_main(uses))),
        None
    );
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let doubling: String = (1..60).map(|n| format!("struct S{n} {{ S{0} a; S{0} b; }};", n - 1)).collect();
    let wide =
        format!("const float a[] = {{ {} }}; const float b[][4096] = {{ {} }};", "1,".repeat(4096), "a,".repeat(4096));
    for text in [
        wide,
        in_main(format!("x = {}x;", "(".repeat(LONG))),
        in_main(format!("x = {}x;", "- ".repeat(LONG))),
        in_main("{".repeat(LONG)),
        in_main(format!("{}1;", "x = ".repeat(LONG))),
        in_main(format!("v = v{};", ".wzyx".repeat(LONG))),
        in_main(format!("float a{};", "[1]".repeat(LONG))),
        in_main(format!("float a[] = {}", "{".repeat(LONG))),
        format!("struct S0 {{ int a; }}; {doubling} S59 a, b; void main() {{ a == b; }}"),
        in_main(format!("{} x = 2;", "if (x > 0) x = 1; else ".repeat(1024))),
        in_main(format!(
            "switch (int(x)) {{ {} x = 1; }}",
            (0..16_384).map(|n| format!("case {n}:")).collect::<String>()
        )),
        format!("void f({}) {{}} void main() {{ f({}); }}", ["int"; 256].join(","), ["1"; 256].join(",")),
        "#extension GL_EXT_long_vector : enable\nvoid main() { vector<int, 1000000000>(1); }".into(),
    ] {
        let error = outcome(text).unwrap();
        assert!(error.contains("limit"), "{error}");
    }
}

#[test]
fn work_that_would_multiply_is_refused_by_name() {
    let images = "layout(binding = 0, r8) uniform image2D a; layout(binding = 1, r16) uniform image2D b;";
    let list = |item: &dyn Fn(usize) -> String| (0..12).map(item).collect::<Vec<_>>().join(",");
    let parameters = list(&|n| format!("writeonly image2D p{n}"));
    let forks: String = (0..12)
        .map(|level| {
            let [one, other] =
                ["a", "b"].map(|image| list(&|n| if n == level { image.into() } else { format!("p{n}") }));
            format!("void f{}({parameters}) {{ f{level}({one}); f{level}({other}); }}\n", level + 1)
        })
        .collect();
    let instances =
        format!("{images} void f0({parameters}) {{}} {forks} void main() {{ f12({}); }}", list(&|_| "a".into()));
    let overloads: String = (0..3000).map(|n| format!("void f(int a[{}]) {{}}\n", n + 1)).collect();
    // A new overload has the next call choose again.
    let calls: String = (1..3000).map(|n| format!("void f(bool a[{n}]); void g{n}() {{ f(1, 2); }}\n")).collect();
    let calls = format!("{overloads} void f(float a, float b) {{}} {calls} void main() {{}}");
    for text in [instances, calls] {
        let error = outcome(text).unwrap();
        assert!(error.contains("limit"), "{error}");
    }
}

#[test]
fn warnings_end() {
    let names: String = (0..300).map(|n| format!("int a__{n};")).collect();
    let said = crate::messages(Options::default(), &format!("#version 460\n{names} void main() {{}}"));
    assert_eq!(said.lines().count(), 101);
    assert!(said.ends_with("no more than 100 warnings are shown\n"), "{said}");
}

#[test]
fn reflection_ends() {
    let text =
        "#version 460\nlayout(binding = 0) buffer B { float a[40000][40000][1]; }; int i; void main() { a[i][i]; }";
    let options = Options::default();
    let mut program = Program::new(&options);
    assert!(program.add(&crate::fragment(text)).is_ok() && program.link(None).is_ok());
    assert!(program.reflection(Default::default()).contains("past the limit"));
}
