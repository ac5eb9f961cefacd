//! What is said about each kind of likely bug.

use spirant_source::{Name, Names};

use crate::Lint;

spirant_source::messages! {
    pub enum Finding<'a> in "lint" with Names;

    warning ReadBeforeSet { name: Name }
        ours "`{name}` is read before it is set"
        example "{ float sum; for (int i = 0; i < 4; i++) sum += 1.0; }"
        example "rts | { half a; half b = a; b++; }"
        example "cl | { int a; *out = a; }";
    warning MissingReturn { name: Name }
        ours "`{name}` can reach its end without a `return`"
        example "float f(float x) { if (x > 0.0) return x; }"
        example "cl | int f(int x) { if (x > 0) return x; } kernel void run() {}";
    warning NoEffect
        covers Clause
        ours "this statement has no effect"
        example "{ float a = 1.0; a == 2.0; }"
        example "{ vec2 a = vec2(1); normalize(a); }"
        example "rts | { float a = p.x; a + 1; }"
        example "cl | { out[0] == 1; }";
    warning IntegerDivision { division: &'a str }
        ours "`{division}` divides integers, so it has lost its fraction before it is converted"
        example "const float HALF = 1/2;"
        example "float f(int n) { return 1 / n; }"
        example "cl | { *out = pow((float)*out, (float)(1 / 3)); }";
    warning UnwrittenOutput { name: Name }
        ours "the output `{name}` is never written"
        example "layout(location = 0) out vec4 color;"
        example "vert.sksl | layout(location = 0) out float4 tint;";
    warning UnusedVariable { name: Name }
        ours "`{name}` is never used"
        example "{ int count = 1; }"
        example "rts | { half count = 1; }";
    warning SharedBinding { name: Name, kind: &'a str, set: u32, binding: u32 }
        ours "`{name}` is {kind}, but binding {binding} of set {set} also holds a resource of another kind"
        example "layout(binding = 0) uniform sampler2D t; layout(binding = 0) uniform U { vec2 at; }; \
            void main() { gl_FragDepth = texture(t, at).x; }";
}

impl Finding<'_> {
    pub fn lint(&self) -> Lint {
        match self {
            ReadBeforeSet { .. } => Lint::ReadBeforeSet,
            MissingReturn { .. } => Lint::MissingReturn,
            NoEffect => Lint::NoEffect,
            IntegerDivision { .. } => Lint::IntegerDivision,
            UnwrittenOutput { .. } => Lint::UnwrittenOutput,
            UnusedVariable { .. } => Lint::UnusedVariable,
            SharedBinding { .. } => Lint::SharedBinding,
        }
    }
}
