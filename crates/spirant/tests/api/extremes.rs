//! Input that is very deep, very long or mangled gets a module or an error, on a small stack.

use spirant::{Compiler, Options, Source, Stage};

const STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };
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

/// Each example with one token dropped, doubled or replaced by another of its own.
#[test]
fn mangled_shaders_never_give_a_bad_module() {
    let examples = [
        ("a.comp", include_str!("../../../../examples/histogram.comp")),
        ("a.frag", include_str!("../../../../examples/mandelbrot.frag")),
        ("a.vert", include_str!("../../../../examples/mesh.vert")),
        #[cfg(feature = "sksl")]
        ("a.rts", include_str!("../../../../examples/effects/sphere.rts")),
        #[cfg(feature = "sksl")]
        ("a.rts", include_str!("../../../../examples/effects/blur.rts")),
    ];
    let mut seed = 1u64;
    let mut random = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    let mut options = Options::default();
    options.module.validate = true;
    let (compiler, mut compiled) = (Compiler::new(options), 0);
    for (path, text) in examples {
        let tokens: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect();
        for _ in 0..600 {
            let (mut mangled, at) = (tokens.clone(), random(tokens.len()));
            match random(3) {
                0 => _ = mangled.remove(at),
                1 => mangled.insert(at, tokens[at]),
                _ => mangled[at] = tokens[random(tokens.len())],
            }
            match compiler.compile(&Source::named(path, mangled.concat()).unwrap()) {
                Ok(_) => compiled += 1,
                Err(error) => assert!(!error.to_string().contains("is not valid"), "{error}\n{}", mangled.concat()),
            }
        }
    }
    assert!(compiled > 100);
}
