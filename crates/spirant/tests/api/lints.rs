//! The warnings about likely bugs. In each source, a line that ends in `// !` must get one, and no other.

use spirant::{Compiler, Level, Lint, Lints, Options, Source, Target, VulkanVersion};

fn compiler(lints: Lints) -> Compiler {
    let mut options = Options::default();
    options.target(Target::vulkan(VulkanVersion::V1_3)).lints = lints;
    Compiler::new(options)
}

#[track_caller]
fn check(path: &str, lint: Lint, text: &str) {
    let head = if path.ends_with("frag") { "#version 460\n" } else { "\n" };
    let source = Source::named(path, format!("{head}{text}")).unwrap();
    let warnings = compiler(*Lints::default().set(lint, Level::Warn)).compile(&source).unwrap().warnings;
    let own = warnings.iter().filter(|warning| warning.code.as_deref() == Some(lint.code()));
    let lines: Vec<_> = text.lines().collect();
    let found: Vec<_> = own.map(|warning| lines[warning.location.as_ref().unwrap().line as usize - 2]).collect();
    assert_eq!(found, lines.into_iter().filter(|line| line.ends_with("// !")).collect::<Vec<_>>());
}

/// What GLSL and OpenCL C read alike.
#[track_caller]
fn check_both(lint: Lint, functions: &str) {
    check("a.frag", lint, &format!("{functions}\nvoid main() {{}}"));
    #[cfg(feature = "opencl")]
    check("a.cl", lint, &format!("{functions}\nkernel void run() {{}}"));
}

#[test]
fn a_read_that_no_write_can_come_before() {
    check_both(
        Lint::ReadBeforeSet,
        "int plain() { int a; int b = a; a = 1; return b; } // !
        int sum(int n) { int s; for (int i = 0; i < n; i++) if (i > 2) s += i; else s = s - 1; return s; } // !
        int least(int n) { int m; for (int i = 0; i < n; i++) if (i < m) m = i; return m; } // !
        int counter(int n) { for (int i; i < n; i++) {} return n; } // !
        int related(int n) { int a; if (n > 0) a = 1; return n > 0 ? a : 0; }
        int previous(int n) { int p; for (int i = 0; i < n; i++) { if (i > 0) n -= p; p = i; } return n; }
        int first(int n) { int s; for (int i = 0; i < n; i++) s = i > 0 ? s + i : 0; return s; }
        int guarded(int n) { int m; for (int i = 0; i < n; i++) if (i == 0 || i < m) m = i; return m; }
        int cases(int n) { int s; while (n-- > 0) switch (n) { case 0: n += s; break; default: s = 1; } return n; }
        int parts() { int a[2]; a[0] = 1; return a[0]; }
        int dead() { int a; if (false) return a; return 0; }",
    );
    check(
        "a.frag",
        Lint::ReadBeforeSet,
        "void add(out float a) { a += 1.0; } // !
        void set(inout float a) { a = 1.0; }
        void main() { float a, b, c[2]; set(a); modf(a, b); gl_FragDepth = b * c.length(); }",
    );
    #[cfg(feature = "opencl")]
    check(
        "a.cl",
        Lint::ReadBeforeSet,
        "kernel void run(global int *out) { local int a; int b, c, *p = &b; (void)c; *p = sizeof c; *out = a + b; }
        int jumps() { int a; goto set; get: return a; set: a = 1; goto get; }",
    );
}

#[test]
fn an_end_that_control_can_reach() {
    check_both(
        Lint::MissingReturn,
        "int one(int n) { if (n > 0) return 1; } // !
        int left(int n) { while (true) { if (n > 0) break; return 1; } } // !
        int open(int n) { switch (n) { case 0: return 1; } } // !
        int again(int n) { do { if (n > 0) continue; return 1; } while (false); } // !
        int both(int n) { if (n > 0) return 1; else if (n < 0) return 2; else return 3; }
        int endless(int n) { for (;;) { switch (n) { case 0: break; default: return 1; } } }
        int closed(int n) { switch (n) { case 0: n++; default: return n; } }
        int once() { do { return 1; } while (false); }
        int entered() { for (int i = 0; i < 2; i++) return i; }
        int known() { if (true) return 1; }",
    );
    check(
        "a.frag",
        Lint::MissingReturn,
        "int f(int n) { if (n > 0) return 1; discard; }
        void fail() { discard; }
        int g(int n) { if (n > 0) return 1; fail(); }
        void main() {}",
    );
}

#[test]
fn a_value_that_is_dropped() {
    check_both(
        Lint::NoEffect,
        "#define LOG(x) (x)
        int g() { return 1; }
        void f(int a, float b) {
            a == 1; // !
            -a; // !
            sqrt(b); // !
            for (; a < 9; a + 1) {} // !
            a; LOG(a + 1); g(); a > 0 && g() > 0; a > 0 ? a++ : a; a++, a--;
        }",
    );
}

#[test]
fn a_fraction_that_is_lost() {
    check_both(
        Lint::IntegerDivision,
        "#define THIRD (1/3)
        #define ROW(i) i / 3
        #define WIDTH 255
        void f(float x, int n) {
            x = 1/2; // !
            x = x * (3 / 2); // !
            x = THIRD; // !
            x = 1 / n; // !
            x = x * 1/2; x = 2.0 * 3/2; x = 1/2.0; x = 4/2; x = n / 2; n = 1/2; x = ROW(1); x = WIDTH / 2;
        }",
    );
}

#[test]
fn an_output_that_nothing_writes() {
    check(
        "a.frag",
        Lint::UnwrittenOutput,
        "layout(location = 0) out vec4 never; // !
        layout(location = 1) out vec4 read; // !
        layout(location = 2) out vec4 part;
        layout(location = 3) out vec4 passed;
        layout(location = 4) out vec4 elsewhere;
        void set(out vec4 a) { a = read; }
        void main() {
            part.x = 1.0; set(passed);
        #ifdef OTHER
            elsewhere = part;
        #endif
        }",
    );
}

#[test]
fn a_local_that_nothing_names() {
    let text = "float f(const float given) {
            float plain; // !
            float set = 1.0; // !
            float _meant = 1.0, sized[2], marked;
            const float folded = 2.0;
            marked;
            return folded * float(sized.length());
        }";
    let hidden = "#define LOG(x)\nvoid main() { int a = 1, b = 1; LOG(a);\n#if 0\nb++;\n#endif\n}";
    check("a.frag", Lint::UnusedVariable, &format!("{text}\n{hidden}"));
    #[cfg(feature = "sksl")]
    check(
        "a.rts",
        Lint::UnusedVariable,
        "half4 main(float2 p) {
            half plain = 1; // !
            half dropped = 1;
            if (false) { return half4(dropped); }
            return half4(0);
        }",
    );
}

#[test]
fn a_binding_that_no_descriptor_can_serve() {
    check(
        "a.frag",
        Lint::SharedBinding,
        "layout(binding = 0) uniform sampler2D combined;
        layout(binding = 0) uniform U { float u; }; // !
        layout(binding = 0) buffer Unused { float unused; };
        layout(binding = 0, set = 1) uniform texture2D image;
        layout(binding = 0, set = 1) uniform sampler filtering;
        layout(binding = 1) buffer A { float a; };
        layout(binding = 1) buffer B { int b; };
        float uncalled() { return unused; }
        void main() { gl_FragDepth = texture(combined, vec2(u, a)).x + texture(sampler2D(image, filtering), vec2(b)).x; }",
    );
}

#[test]
fn nothing_is_said_unless_asked_and_what_is_denied_fails() {
    let sources = [
        ("a.frag", "#version 460\nvoid main() { int a; }"),
        ("a.rts", "half4 main(float2 p) { int a; return half4(0); }"),
        ("a.cl", "kernel void run() { int a; }"),
    ];
    for source in sources.into_iter().filter_map(|(path, text)| Source::named(path, text)) {
        let count = |lints| compiler(lints).compile(&source).map(|compiled| compiled.warnings.len()).ok();
        // OpenCL C has this one of its own.
        assert_eq!(count(Lints::default()), Some(source.path.ends_with("cl").into()));
        assert_eq!([Level::Allow, Level::Warn, Level::Deny].map(Lints::all).map(count), [Some(0), Some(1), None]);
    }
}

#[test]
fn debug_information_adds_no_warning() {
    let mut options = Options::default();
    options.lints = Lints::all(Level::Deny);
    options.module.debug = Some(spirant::DebugLevel::SymbolsAndText);
    let text = "#version 460\nvoid main() { int a, b = 1; a = b; while (bool more = a-- > 0) { more; } }";
    assert_eq!(Compiler::new(options).compile(&Source::named("a.frag", text).unwrap()).unwrap().warnings, []);
}

#[test]
fn long_chains_take_no_stack() {
    let chains = format!("{}; {} {{}}", "a + ".repeat(50_000) + "a", "if (a > 0) a--; else ".repeat(5000));
    let mut options = Options::default();
    options.target(Target::NONE).lints = Lints::all(Level::Warn);
    let source = Source::named("a.frag", format!("#version 460\nvoid main() {{ int a; {chains} }}")).unwrap();
    assert_eq!(Compiler::new(options).compile(&source).unwrap().warnings.len(), 2);
}
