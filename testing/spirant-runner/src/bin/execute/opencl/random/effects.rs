//! Side effects in operands and arguments, each of which must happen once, or not at all.
//!
//! C leaves the order of arguments open, so each effect has a counter of its own.

use spirant_numeric::Scalar;

use super::variables::{INTEGERS, Variables, both_ways};
use super::{Check, Generator};
use crate::opencl::number::name;

const DEPTH: u32 = 2;

/// `@` is a counter. Each gives a small number.
const EFFECTS: [&str; 8] =
    ["@++", "--@", "(@ += 3)", "(@ ^= 1)", "bump(&@)", "(@++, @ * 2)", "(@++ && @++)", "(@-- ? @++ : (@ = 5))"];

/// `#` is an `int` that has effects, and `@` an object of any integer type.
const OPERATIONS: [&str; 25] = [
    "mixed(#, #, #)",
    "(# && #)",
    "(# || #)",
    "(# ? # : #)",
    "(#, #)",
    "(sizeof(#) + #)",
    "FIRST(#, #)",
    "FIRST(\n#if 1 > 2\n#, #\n#else\n#\n#endif\n, #)",
    "((int4)(#)).w",
    "((int4)(#, (int2)(#), #)).y",
    "((int2)(#, #) + #).y",
    "((int2)(#, -#) ? (int2)(#) : (int2)(#)).y",
    "select(#, #, #)",
    "max((int4)(#), #).z",
    "shuffle((int2)(#, #), (uint2)(#)).x",
    "convert_char_sat_rtp((float)#)",
    "convert_float_rtz(#)",
    "((int[]){ #, # })[# & 1]",
    "((struct { int a, b; }){ .b = #, .a = # }).b",
    "(((int[]){ 1, 2 })[# & 1] += #)",
    "vload2(# & 1, PRIMES + (# & 1)).y",
    "(@ ^= #)",
    "(@ >>= #)",
    "(@ /= (# & 7) - 9)",
    "(@ = -#)",
];

/// The objects that a check changes.
#[derive(Default)]
struct Objects {
    declarations: String,
    results: String,
}

impl Generator {
    pub(super) fn effect_check(&mut self) -> Check {
        let mut objects = Objects::default();
        let value = self.with_effects(DEPTH, &mut objects);
        let Objects { declarations, results } = objects;
        Check { body: both_ways(&format!("{declarations}PUT({value});{results}")), ..Check::default() }
    }

    fn with_effects(&mut self, depth: u32, objects: &mut Objects) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let counter = self.object(Scalar::I32, "& 3", objects);
            return format!("({})", self.pick(&EFFECTS).replace('@', &counter));
        };
        let operation = self.pick(&OPERATIONS);
        let mut text = String::new();
        for (index, character) in operation.char_indices() {
            let starts_directive = operation[index + 1..].starts_with(char::is_alphabetic);
            match character {
                '#' if !starts_directive => text += &self.with_effects(depth, objects),
                '@' => {
                    let scalar = self.pick(INTEGERS);
                    text += &self.object(scalar, "", objects);
                }
                _ => text.push(character),
            }
        }
        format!("((int){text} & 0xff)")
    }

    fn object(&mut self, scalar: Scalar, mask: &str, objects: &mut Objects) -> String {
        let object = self.fresh_name("n");
        let start = Variables::any(&mut self.rng, scalar);
        objects.declarations += &format!("{} {object} = {start} {mask}; ", name(scalar));
        objects.results += &format!(" PUT({object});");
        object
    }
}
