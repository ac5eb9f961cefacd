//! Constant expressions of every scalar type, which the plain twin computes at run time.
//!
//! Each has one defined value. Arithmetic on floats is folded in double precision, so it is given only operands that
//! their type holds exactly; one operation then rounds as it does at run time.
//!
//! In a template, `$` and a letter stand for something that is generated:
//!
//! | Letter | Meaning |
//! |---|---|
//! | `T`, `t` | the name of the wanted type, a value of it |
//! | `x`, `p` | a literal that it holds exactly, a positive such literal |
//! | `n`, `j` | a number of another type, an integer of another type |
//! | `F`, `f` | the name of a type of float, a value of it |
//! | `b`, `i`, `u`, `s`, `d` | a `bool`, an `int`, a `uint`, a `float`, a `double` |
//! | `k`, `c` | a number from 0 to 7, a number from 0 to 1 |
//! | `L`, `H` | bounds between which a float of any type converts to the wanted one |

use std::fmt::Write;

use fastrand::Rng;
use spirant_numeric::Scalar::{self, *};

use super::{Program, pick};

const CHECKS: usize = 24;
const DEPTH: usize = 3;

const INTEGERS: &[Scalar] = &[I8, U8, I16, U16, I32, I32, U32, U32, I64, U64];
const FLOATS: &[Scalar] = &[F16, F32, F32, F64];

/// What specialization can compute too.
const INTEGER_OPERATORS: &[&str] = &[
    "$T($j)",
    "$T($j)",
    "$T($b)",
    "($t + $t)",
    "($t - $t)",
    "($t * $t)",
    "($t / $p)",
    "(($t & $T(127)) % $p)",
    "($t & $t)",
    "($t | $t)",
    "($t ^ $t)",
    "(~$t)",
    "(-$t)",
    "($t << $k)",
    "($t >> $k)",
    "($t >> uint8_t($k))",
    "($b ? $t : $t)",
    "$T(ivec2($j, $j).yx[$c])",
    "$T(u8vec3(i64vec2($j), $b).zx.y)",
];

const INTEGER_FUNCTIONS: &[&str] = &[
    "$T(V(clamp($f, $F($L), $F($H))))",
    "$T(V(clamp($f, $F($L), $F($H))))",
    "min($t, $t)",
    "max($t, $t)",
    "clamp($t, $T(3), $T(100))",
    "mix($t, $t, $b)",
    "$T(abs($i))",
    "$T(sign($i))",
    "$T(bitCount($u))",
    "$T(findLSB($i))",
    "$T(findMSB($i))",
    "$T(findMSB($u))",
    "$T(bitfieldReverse($i))",
    "$T(bitfieldExtract($i, $k, $k))",
    "$T(bitfieldInsert($u, $u, $k, $k))",
    "$T(floatBitsToUint($s) << 1)",
    "$T(doubleBitsToUint64($d) << 1 >> 24)",
    "$T(packHalf2x16(vec2(V(float(float16_t($k))), 1.5)))",
    "$T(packUnorm4x8(vec4($c, 0.2, $k, -1.0)))",
    "$T(unpack32(uint64_t($j)).y)",
    "$T(pack32(u8vec4($j, $j, $k, $b)))",
    "$T[]($t, $t)[$c]",
];

const FLOAT_TEMPLATES: &[&str] = &[
    "$T($n)",
    "$T($n)",
    "$T($f)",
    "$T($b)",
    "($x + $x)",
    "($x - $x)",
    "($x * $x)",
    "(-$t)",
    "abs($t)",
    "sign($t)",
    "min($t, $t)",
    "max($t, $t)",
    "step($t, $t)",
    "floor($x)",
    "ceil($x)",
    "trunc($x)",
    "roundEven($x)",
    "($b ? $t : $t)",
    "$T(vec3(dvec2($n, $f), $b)[$c])",
    "$T(mat3(mat2($s))[$c][$c])",
    "$T(mat2x3(dmat3x2($d, $d, $d, 1, 2, 3))[1][$c])",
    "$T(transpose(mat2($s, $s, $i, $u))[$c].y)",
];

const CONDITION_OPERATORS: &[&str] = &[
    "($n < $n)",
    "($n >= $n)",
    "($n == $n)",
    "bool($n)",
    "($b && $b)",
    "($b || $b)",
    "($b ^^ $b)",
    "(!$b)",
    "($i < $u)",
    "(ivec2($j) != ivec2($j, $j))",
];

const CONDITION_FUNCTIONS: &[&str] = &[
    "($f == $F($n))",
    "($f > $f)",
    "(Pair($s, $i) == Pair($s, $i))",
    "all(lessThanEqual(vec2($s), vec2($s, $n)))",
    "any(equal(dvec2($d), dvec2($f, $n)))",
    "isinf($f)",
];

/// Numbers near which some type runs out of digits or of range.
const EDGES: &[i128] =
    &[0, 1, 100, 127, 255, 2048, 32767, 65519, 1 << 24, 1 << 31, 1 << 32, 1 << 53, (1 << 60) + (1 << 36), 1 << 63];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaves {
    Literals,
    /// Specialization constants. There are then no floats and no functions, which specialization lacks.
    Specialized,
}

struct Generator<'a> {
    rng: &'a mut Rng,
    program: &'a mut Program,
    leaves: Leaves,
    specialization_count: usize,
    /// The number that literals are drawn around. With few of them, comparisons go both ways.
    edge: i128,
}

pub fn generate(rng: &mut Rng, program: &mut Program, leaves: Leaves) {
    program.globals.push_str("struct Pair { float s; int i; };\nstruct Whole { Pair pairs[2]; dvec2 d; };\n");
    let mut generator = Generator { rng, program, leaves, specialization_count: 0, edge: 0 };
    for number in 0..CHECKS {
        generator.edge = pick(generator.rng, EDGES);
        generator.check(number);
    }
}

impl Generator<'_> {
    fn check(&mut self, number: usize) {
        let scalar = if self.rng.usize(..4) == 0 { Bool } else { self.number_type() };
        let (declaration, value) = match self.rng.usize(..8) {
            0 if self.leaves == Leaves::Literals => {
                let parts = self.expand("{ { { $i, int8_t($j) }, Pair($s, $i), }, { $u, $s } }", I32, DEPTH);
                let part = pick(self.rng, &["pairs[0].s", "pairs[0].i", "pairs[1].s", "d.x", "d.y"]);
                (format!("CONST Whole e{number} = {parts};"), format!("double(V(e{number}.{part}))"))
            }
            _ => {
                let declaration = format!("CONST {} e{number} = {};", name(scalar), self.expression(scalar, DEPTH));
                (declaration, format!("{}(e{number})", if scalar.is_float() { "double" } else { "uint64_t" }))
            }
        };
        // More is folded where a constant is required, which is outside functions.
        if self.rng.bool() || self.leaves == Leaves::Literals {
            _ = writeln!(self.program.globals, "{declaration}");
            self.program.check(&declaration, "", &value);
        } else {
            self.program.check(&declaration, &declaration, &value);
        }
    }

    fn number_type(&mut self) -> Scalar {
        let is_float = self.leaves == Leaves::Literals && self.rng.bool();
        pick(self.rng, if is_float { FLOATS } else { INTEGERS })
    }

    fn expression(&mut self, scalar: Scalar, depth: usize) -> String {
        if depth == 0 || self.rng.usize(..6) == 0 {
            return self.leaf(scalar, false);
        }
        let uses_function = self.leaves == Leaves::Literals && self.rng.bool();
        let templates = match scalar {
            Bool if uses_function => CONDITION_FUNCTIONS,
            Bool => CONDITION_OPERATORS,
            _ if scalar.is_float() => FLOAT_TEMPLATES,
            _ if uses_function => INTEGER_FUNCTIONS,
            _ => INTEGER_OPERATORS,
        };
        let template = pick(self.rng, templates);
        format!("V({})", self.expand(template, scalar, depth))
    }

    fn leaf(&mut self, scalar: Scalar, is_exact: bool) -> String {
        let sign = if scalar.is_unsigned() || self.rng.usize(..4) > 0 { 1 } else { -1 };
        let whole = sign * (self.edge + self.rng.i128(-3..=3));
        let literal = match scalar {
            Bool => self.rng.bool().to_string(),
            F16 => format!("{:?}hf", (whole % 1024) as f64 / pick(self.rng, &[1.0, 4.0])),
            F32 if is_exact => format!("float({:?}lf)", f64::from(whole as f32 + 0.5)),
            F32 | F64 => {
                let fraction = pick(self.rng, &["0", "0", "5", "1", "00000001", "99999999"]);
                format!("{}({whole}.{fraction}{})", name(scalar), if scalar == F64 { "lf" } else { "" })
            }
            _ => format!("{}({}ul)", name(scalar), whole as u64),
        };
        if self.leaves == Leaves::Literals || self.rng.usize(..3) == 0 {
            return format!("V({literal})");
        }
        let id = self.specialization_count;
        self.specialization_count += 1;
        _ = writeln!(self.program.globals, "layout(constant_id = {id}) const {} k{id} = {literal};", name(scalar));
        format!("V(k{id})")
    }

    fn expand(&mut self, template: &str, scalar: Scalar, depth: usize) -> String {
        let number = self.number_type();
        let integer = pick(self.rng, INTEGERS);
        let float = pick(self.rng, FLOATS);
        // The greatest power of two that both types hold.
        let bound = 1u64 << (scalar.bits() - 2).min(if float == F16 { 15 } else { 62 });
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (letter, rest) = piece.split_at(1);
            let filled = match letter {
                "T" => name(scalar).to_owned(),
                "F" => name(float).to_owned(),
                "t" => self.expression(scalar, depth - 1),
                "f" => self.expression(float, depth - 1),
                "n" => self.expression(number, depth - 1),
                "j" => self.expression(integer, depth - 1),
                "b" => self.expression(Bool, depth - 1),
                "i" => self.expression(I32, depth - 1),
                "u" => self.expression(U32, depth - 1),
                "s" => self.expression(F32, depth - 1),
                "d" => self.expression(F64, depth - 1),
                "x" => self.leaf(scalar, true),
                "p" => format!("V({}({}))", name(scalar), self.rng.u8(1..100)),
                "k" => format!("V({})", self.rng.u8(..8)),
                "c" => format!("V({})", self.rng.u8(..2)),
                "L" if scalar.is_signed() => format!("-{bound}.0"),
                "L" => "0.0".to_owned(),
                _ => format!("{bound}.0"),
            };
            text.extend([&filled, rest]);
        }
        text
    }
}

fn name(scalar: Scalar) -> &'static str {
    match scalar {
        I8 => "int8_t",
        U8 => "uint8_t",
        I16 => "int16_t",
        U16 => "uint16_t",
        I32 => "int",
        U32 => "uint",
        I64 => "int64_t",
        U64 => "uint64_t",
        F16 => "float16_t",
        F32 => "float",
        F64 => "double",
        _ => "bool",
    }
}
