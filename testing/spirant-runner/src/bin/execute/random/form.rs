//! The forms of generated programs: how each gets its inputs and leaves its results, and what it may use.

use std::str::FromStr;

use fastrand::Rng;
use spirant_runner::{Inputs, Place};

const INVOCATIONS: usize = 8;
const RUNS: u64 = 3;

/// The later the form, the more languages have all that it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// A compute program for the optimizer.
    Plain,
    /// The same with what translators get wrong: blocks of any layout, atomics, swaps and more functions.
    Buffers,
    /// A fragment shader with all of that but storage buffers.
    Fragment,
    /// A fragment shader whose integers are signed and small, and have no bits.
    Legacy,
}

/// The two extensions that `glslc` turns on are named, so that `glslang` writes the same module.
const HEAD: &str = "#version 450
#extension GL_GOOGLE_cpp_style_line_directive : enable
#extension GL_GOOGLE_include_directive : enable
#extension GL_EXT_control_flow_attributes : require
";

const COMPUTE: &str = "#define ID gl_LocalInvocationIndex
#define HASH(x) hash = hash * 31u + uint(x)
#define NARROW(x) (mod(floor(x), 8.0) - 2.25)
layout(local_size_x = 8) in;
struct Slot { ivec4 i; uvec4 u; vec4 f; int a[3]; uint hash; };
layout(std430, binding = 0) buffer Slots { Slot slots[]; };
layout(push_constant) uniform Push { ivec4 push; };
layout(constant_id = 0) const int SPEC_INT = 3;
layout(constant_id = 1) const bool SPEC_BOOL = true;
shared int common_ints[8];
uint hash = 1u;
";

const FRAGMENT: &str = "#define ID uint(gl_FragCoord.x)
#define HASH(x) hash = hash * 31u + uint(x)
#define NARROW(x) (mod(floor(x), 8.0) - 2.25)
struct Slot { ivec4 i; uvec4 u; vec4 f; int a[3]; uint hash; } slot;
struct Given { ivec4 i; uvec4 u; vec4 f; ivec4 a; };
layout(std140, binding = 0) uniform Slots { Given given[8]; };
layout(push_constant) uniform Push { ivec4 push; };
layout(constant_id = 0) const int SPEC_INT = 3;
layout(constant_id = 1) const bool SPEC_BOOL = true;
layout(location = 0) out ivec4 ints; layout(location = 1) out uvec4 uints; layout(location = 2) out ivec4 rest;
int common_int;
uint hash = 1u;
";

const FRAGMENT_MAIN: &str = "void main() { Given own = given[ID]; \
    slot = Slot(own.i, own.u, own.f, int[](own.a.x, own.a.y, own.a.z), 0u); \
    compute(); ints = slot.i; uints = slot.u; rest = ivec4(slot.a[0], slot.a[1], slot.a[2], slot.hash); }
";

const LEGACY: &str = "#define ID int(gl_FragCoord.x)
#define HASH(x) hash = (hash * 7 + int(x) + 2000) % 1021
#define NARROW(x) (mod(floor(x), 8.0) - 2.25)
#define SMALL(x) clamp(x, -99, 99)
struct Slot { ivec4 i; vec4 f; int hash; } slot;
layout(push_constant) uniform Push { ivec4 push; vec4 floats; };
layout(constant_id = 0) const int SPEC_INT = 3;
layout(constant_id = 1) const bool SPEC_BOOL = true;
layout(location = 0) out vec4 color;
int common_int;
int hash = 1;
";

const LEGACY_MAIN: &str = "void main() { slot = Slot(push * 3 - ID, floats - vec4(ID / 2), 0); compute(); \
    color = vec4(slot.i.x + slot.i.y, slot.i.z, slot.i.w, slot.hash); }
";

impl Form {
    /// The first that a language has.
    pub fn of(language: &str) -> Self {
        match language {
            "essl100" | "glsl120" => Self::Legacy,
            "essl300" => Self::Fragment,
            _ if ("glsl130".."glsl430").contains(&language) => Self::Fragment,
            _ => Self::Buffers,
        }
    }

    pub fn is_compute(self) -> bool {
        self < Self::Fragment
    }

    pub fn extension(self) -> &'static str {
        if self.is_compute() { "comp" } else { "frag" }
    }

    pub fn prelude(self) -> String {
        let rest = match self {
            Self::Plain => COMPUTE,
            Self::Buffers => &format!("#extension GL_EXT_scalar_block_layout : require\n{COMPUTE}"),
            Self::Fragment => FRAGMENT,
            Self::Legacy => LEGACY,
        };
        [HEAD, rest].concat()
    }

    /// Programs are written for the prelude of the compute forms. In a fragment shader, its memory is private.
    pub fn finish(self, text: String) -> String {
        let main = match self {
            Self::Plain | Self::Buffers => return text,
            Self::Fragment => FRAGMENT_MAIN,
            Self::Legacy => LEGACY_MAIN,
        };
        let text = text.replace("slots[ID]", "slot").replace("common_ints[ID]", "common_int");
        text.replace("void main()", "void compute()") + main
    }

    /// Whether a template uses only what the form has.
    pub fn has(self, template: &str) -> bool {
        self != Self::Legacy || !["$U", " & "].iter().any(|lacked| template.contains(lacked))
    }

    /// A number from 0 to 3 that depends on an `int`.
    pub fn below_four(self, value: &str) -> String {
        if self == Self::Legacy { format!("abs({value}) % 4") } else { format!("{value} & 3") }
    }

    /// An index below `count` that depends on an integer.
    pub fn index(self, value: &str, count: usize) -> String {
        if self == Self::Legacy { format!("abs({value}) % {count}") } else { format!("uint({value}) % {count}u") }
    }

    /// Contents for the prelude's buffer and push constants. Other blocks are seeded.
    pub fn inputs(self, seed: u64) -> Vec<Inputs> {
        let mut rng = Rng::with_seed(!seed);
        let mut word = |is_float: bool| match rng.usize(..8) {
            _ if is_float => (rng.i32(-32..=32) as f32 / 4.0).to_le_bytes(),
            0 => [i32::MIN, i32::MAX, -1, 0][rng.usize(..4)].to_le_bytes(),
            1 | 2 => rng.i32(..).to_le_bytes(),
            _ => rng.i32(-4..12).to_le_bytes(),
        };
        let run = |run| {
            let slots = (0..16 * INVOCATIONS).flat_map(|index| word(index % 16 / 4 == 2)).collect();
            let push = (0..4).flat_map(|_| word(false)).collect();
            let given = [(Place::Binding { set: 0, binding: 0, element: 0 }, slots), (Place::PushConstants, push)];
            Inputs {
                seed: seed * RUNS + run,
                has_quarters: true,
                contents: given.into_iter().filter(|_| self != Self::Legacy).collect(),
                image_size: [INVOCATIONS as u32, 1],
                ..Inputs::default()
            }
        };
        (0..RUNS).map(run).collect()
    }
}

impl FromStr for Form {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "buffers" => Ok(Self::Buffers),
            "fragment" => Ok(Self::Fragment),
            "legacy" => Ok(Self::Legacy),
            _ => Err("the forms are buffers, fragment and legacy"),
        }
    }
}
