//! The shaders that are timed: a small example, and large ones that each stress one part of a compiler.

use std::fmt::Write;

pub const SMALL: &str = include_str!("../../../examples/mandelbrot.frag");

const HEAD: &str = "#version 450
layout(location = 0) in vec4 point;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Scene { mat4 turn; vec4 lights[8]; } scene;
";

/// Each input's name and text. The large ones have about `lines` lines.
pub fn all(lines: usize) -> [(&'static str, String); 6] {
    [
        ("small", SMALL.to_owned()),
        ("functions", functions(lines / 10)),
        ("statements", statements(lines / 2)),
        ("macros", macros(lines / 7)),
        ("constants", constants(lines)),
        ("structs", structs(lines / 4)),
    ]
}

pub fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        _ = writeln!(text, "{}", piece(index));
        text
    })
}

fn shader(declarations: &str, body: &str) -> String {
    format!("{HEAD}{declarations}void main() {{\n    vec4 sum = point;\n{body}    color = sum;\n}}\n")
}

fn functions(count: usize) -> String {
    let function = |index: usize| {
        format!(
            "vec4 shade{index}(vec4 base, float gloss) {{
    vec3 ray = reflect(base.xyz, normalize(scene.lights[{}].xyz));
    float glow = pow(abs(ray.z), gloss) + {index}.0;
    for (int bounce = 0; bounce < 3; bounce++) {{
        base = glow > 1.0 ? scene.turn * base : smoothstep(base, point, vec4(glow));
        glow -= length(base.xy);
    }}
    return base + vec4(ray, glow);
}}",
            index % 8
        )
    };
    shader(&repeat(count, function), &repeat(count, |index| format!("    sum = shade{index}(sum, sum.w);")))
}

fn statements(count: usize) -> String {
    let step = |index: usize| {
        let light = index % 8;
        format!(
            "    vec2 t{index} = sum.yx * scene.lights[{light}].zw;\n    if (t{index}.y < {index}.5) sum.xz += floor(t{index});"
        )
    };
    shader("", &repeat(count, step))
}

fn macros(count: usize) -> String {
    let option = |index: usize| {
        format!(
            "#define WEIGHT_{index} {index}.75 // of tap {index}
#if defined(SQUARE) && ({index} & 3) == 0
#define TAP_{index}(v) v += SQUARE(v) * JOIN(WEIGHT_, {index});
#else
#define TAP_{index}(v)
#endif"
        )
    };
    let declarations = format!("#define SQUARE(v) ((v) * (v))\n#define JOIN(a, b) a##b\n{}", repeat(count, option));
    shader(&declarations, &repeat(count, |index| format!("    TAP_{index}(sum)")))
}

fn constants(count: usize) -> String {
    let rows = repeat(count, |index| format!("    vec3(0.{index}, {index}.5e-1, -{}.25),", index % 101));
    shader(&format!("const vec3 PALETTE[] = vec3[](\n{rows}    vec3(0.0));\n"), "    sum.rgb = PALETTE[int(sum.a)];\n")
}

fn structs(count: usize) -> String {
    let declare = |index: usize| {
        let length = index % 30 + 1;
        format!(
            "struct Part{index} {{ float weights[{length}]; vec4 tint; }};\nPart{index} part{index};\nvec4 tint(Part{index} part) {{ return part.tint; }}"
        )
    };
    shader(&repeat(count, declare), &repeat(count, |index| format!("    sum *= tint(part{index});")))
}
