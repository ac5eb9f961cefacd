//! Generates expressions without side effects, from tables of templates.
//!
//! A float that is stored or passed is *narrow*: a multiple of 1/4 that is at most 8 in size. A *wide* one is a short
//! sum of products of narrow ones. Both fit in 24 bits however a driver orders or fuses the operations, so no result
//! is ever rounded. Floats leave a program only as integers, which hides the sign of zero.
//!
//! In a template, `$` and a letter stand for something that is generated:
//!
//! | Letter | Meaning |
//! |---|---|
//! | `T`, `t`, `s` | the name of the wanted type, a value of it, a value of its scalar type |
//! | `l`, `k` | a literal of the wanted type, a scalar literal from 1 to 7 |
//! | `I`, `U`, `F`, `B`, `W` | an int, uint, narrow float, bool or wide float of the wanted size |
//! | `N`, `n` | the name of the int type of the wanted size, a number of the wanted size |
//! | `f`, `u` | a narrow float, a uint |
//! | `b`, `v`, `V`, `a` | a bool, a bool vector, a float vector, a value of any type |
//! | `m`, `M` | a matrix with as many rows as the wanted size, and a column for each component of `V`; its transpose |
//! | `r` | the same text as the last time |
//!
//! Within one template, each of `n`, `V` and `a` keeps its type.

use super::form::Form;
use super::program::{Function, Generator, Kind, Variable};
use super::types::{BOOL, FLOAT, Scalar, Type, UINT};

#[rustfmt::skip]
const INTEGER: &[&str] = &[
    "($t + $t)", "($t + $t)", "($t - $t)", "($t * $t)", "($t * $s)", "($s + $t)", "($t & $t)", "($t | $t)", "($t ^ $t)",
    "(~$t)", "(-$t)", "($t + $l)", "($t * $l)", "($l - $t)", "($t & $l)", "($t | $l)", "(($t + $l) + $l)",
    "(($t - $l) * $l)", "($l - ($l - $t))", "($t - $r)", "($t ^ $r)", "($t & $r)", "(-(-$t))", "(~(~$t))", "($t / $k)",
    "(($t / $k) * $k)", "(($t * $k) / $k)", "($t / (($t & $T(7)) + $k))", "(($t & $T(0xffff)) % $k)",
    "(($t & $T(0xffff)) % (($t & $T(7)) + $k))", "($t << $k)", "($t >> $k)", "(($t << $k) >> $k)", "($t << ($U & 31u))",
    "($t >> ($I & 31))", "min($t, $t)", "max($t, $s)", "clamp($t, $T(1), $T(9))", "mix($t, $t, $B)", "$T($I)", "$T($U)",
    "$T($B)", "$T($N($W))", "$T(bitCount($t))", "$T(findMSB($t))", "$T(findLSB($t))", "bitfieldReverse($t)",
    "bitfieldExtract($t, int($k), int($k))", "bitfieldInsert($t, $t, int($k), int($k))", "$T(abs($I))", "$T(sign($I))",
];

/// Operations whose signedness is not that of their neighbours, and functions whose namesakes differ.
#[rustfmt::skip]
const EXTRA_INTEGER: &[&str] = &[
    "(($t & $T(0x7fffffff)) % $k)", "$T($I >> int($k))", "$T($U >> int($k))", "$T($I / int($k))", "$T($U / uint($k))",
    "$T(min($I, $I))", "$T(max($U, $U))", "$T(findMSB($I))", "$T(findMSB($U))", "bitfieldExtract($t, 0, 32)",
    "bitfieldExtract($t, int($s) & 15, int($s) & 15)", "bitfieldInsert($t, $t, 0, 32)",
    "bitfieldInsert($t, $t, int($s) & 15, int($s) & 15)", "$T(floatBitsToUint(abs($F) + 1.0))",
    "$T(packHalf2x16(vec2(abs($f) + 1.0, -0.25)))", "$T(packUnorm4x8(vec4(floor($f), 0.25, 1.0, floor($f))))",
    "$T(packSnorm2x16(vec2(-0.25, floor($f))))", "$T(int(unpackUnorm4x8($u).y * 255.0 + 0.5))",
    "$T(int(unpackSnorm4x8($u).z * 127.0 + 127.5))", "$T(abs($F))",
];

#[rustfmt::skip]
const SMALL_INTEGER: &[&str] = &[
    "SMALL($t + $t)", "SMALL($t - $s)", "SMALL($t * $t)", "(-$t)", "($t / $k)", "($t / (abs($t) + $k))",
    "(abs($t) % $k)", "(7 % (abs($t) + 1))", "min($t, $t)", "max($t, $s)", "abs($t)", "sign($t)", "mix($t, $t, $B)",
    "$T($B)", "SMALL($T($W))",
];

#[rustfmt::skip]
const NARROW: &[&str] = &[
    "NARROW($W)", "NARROW($W)", "NARROW($W)", "NARROW($W * 2.0 + $W)", "(-$t)", "abs($t)", "sign($W)", "floor($t)",
    "ceil($t)", "trunc($t)", "roundEven($t)", "fract($t)", "min($t, $t)", "max($t, $s)", "clamp($t, -1.5, 2.0)",
    "step($t, $W)", "mix($t, $t, $B)", "($t * 1.0)", "($t + 0.0)", "(0.0 - $t)", "($t - $r)", "($t * 0.0)",
    "($t / -1.0)", "$T($I & 7)", "$T($U % 9u)", "$T($B)",
];

#[rustfmt::skip]
const WIDE: &[&str] = &[
    "$F", "($F + $F)", "($F - $F)", "($F * $F)", "($F * $s)", "($F * $F + $F)", "fma($F, $F, $F)", "($F / 4.0)",
    "(($F + $l) - $l)", "(($F * $l) * 0.5)", "(-$F * $l)", "mix($F, $F, 0.25)", "$T(dot($V, $V))",
];

#[rustfmt::skip]
const EXTRA_WIDE: &[&str] = &[
    "mod($F, -2.0)", "mod($F, $T(4.0))", "ldexp($F, $I & 1)", "round($F + 0.125)", "faceforward($F, $F, $F)",
    "reflect($F, $F)", "$T(determinant(mat2($f, $f, $f, $f)))", "$T(inverse(mat2(1.0, $f, 0.0, 1.0))[0][1])",
    "$T(cross(vec3($f, $f, 1.0), vec3($f)).y)", "$T(length($f))", "$T(distance($f, $f))",
    "$T(unpackHalf2x16(($u & 0x8300u) | 0x4000u).x)",
];

#[rustfmt::skip]
const WIDE_VECTOR: &[&str] = &[
    "($m * $V)", "($V * $M)", "($m * $s)[1]", "($m - $m)[0]", "($m * $M)[1]", "outerProduct($F, $V)[1]",
    "matrixCompMult($m, $m)[0]",
];

#[rustfmt::skip]
const CONDITION: &[&str] = &[
    "($n < $n)", "($n > $n)", "($n <= $n)", "($n >= $n)", "($n != $n)", "($n < $r)", "(!($n < $n))", "($W < $W)",
    "(($I & 1) == 0)", "(($U % 3u) != 0u)", "($I > 2)", "($a == $a)", "($a != $a)", "($b && $b)", "($b || $b)",
    "($b ^^ $b)", "(!$b)", "any($v)", "all($v)", "bool($n)",
];

#[rustfmt::skip]
const CONDITION_VECTOR: &[&str] = &[
    "lessThan($n, $n)", "greaterThanEqual($n, $n)", "equal($n, $n)", "notEqual($t, $t)", "not($t)", "$T($n)",
    "mix($t, $t, $t)",
];

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

impl Generator {
    pub fn literal(&mut self, ty: &Type) -> String {
        let &Type::Vector(scalar, 1) = ty else { return self.construct(ty, Self::literal) };
        let integer = match self.rng.usize(..10) {
            0 => self.pick(&[i32::MAX, i32::MIN, -1, 255, 65536]),
            1 => self.rng.i32(..),
            2 | 3 => self.rng.i32(0..2),
            _ => self.rng.i32(-3..10),
        };
        let integer = if self.form == Form::Legacy { integer % 100 } else { integer };
        match scalar {
            Scalar::Int if integer < 0 => format!("({integer})"),
            Scalar::Int => integer.to_string(),
            Scalar::Uint => format!("{}u", integer as u32),
            Scalar::Float => format!("({:?})", f64::from(integer % 9) / self.pick(&[1.0, 4.0])),
            Scalar::Bool => self.rng.bool().to_string(),
        }
    }

    fn construct(&mut self, ty: &Type, mut part: impl FnMut(&mut Self, &Type) -> String) -> String {
        let parts = match *ty {
            Type::Vector(scalar, size) if self.rng.bool() => match self.rng.usize(..size) {
                0 => vec![Type::Vector(scalar, 1)],
                first => vec![Type::Vector(scalar, first), Type::Vector(scalar, size - first)],
            },
            _ => ty.parts(),
        };
        format!("{ty}({})", parts.iter().map(|ty| part(self, ty)).collect::<Vec<_>>().join(", "))
    }

    /// An expression whose operators nest at most `depth` deep.
    pub fn expression(&mut self, ty: &Type, depth: usize) -> String {
        if depth == 0 || self.one_in(5) {
            return self.leaf(ty, depth);
        }
        let (is_scalar, calls) = (matches!(ty, Type::Vector(_, 1)), self.calls);
        let text = match (self.rng.usize(..12), ty) {
            (0, _) => self.expand("($b ? $t : $t)", ty, depth),
            (1, _) => self.part_of_value(ty, depth),
            (2 | 3, _)
                if let Some(function) = self.callee(|function| {
                    function.is_pure && function.result.as_ref().is_some_and(|result| result.contains(ty))
                }) =>
            {
                let call = self.call(&function);
                self.select(call, function.result.as_ref().unwrap_or(ty), ty, 0, false)
            }
            (4..=6, _) if !is_scalar => self.construct(ty, |generator, part| generator.expression(part, depth - 1)),
            (_, &Type::Vector(scalar, _)) => {
                let templates = match scalar {
                    Scalar::Int if self.form == Form::Legacy => SMALL_INTEGER,
                    Scalar::Int | Scalar::Uint if self.takes_extra(5) => EXTRA_INTEGER,
                    Scalar::Int | Scalar::Uint => INTEGER,
                    Scalar::Float => NARROW,
                    Scalar::Bool if is_scalar => CONDITION,
                    Scalar::Bool => CONDITION_VECTOR,
                };
                let template = self.template(templates);
                self.expand(template, ty, depth)
            }
            (7, &Type::Matrix { columns, rows }) => {
                format!("transpose({})", self.expression(&Type::Matrix { columns: rows, rows: columns }, depth - 1))
            }
            (8, Type::Matrix { .. }) => format!("{ty}({})", self.expression(&FLOAT, depth - 1)),
            _ => self.leaf(ty, depth),
        };
        // The same expression later on, perhaps after a store, is what value numbering has to get right.
        if text.len() < 40 && self.calls == calls && self.one_in(3) {
            self.declare(&text, ty.clone(), Kind::ReadOnly);
        }
        text
    }

    fn leaf(&mut self, ty: &Type, depth: usize) -> String {
        match self.variable(|variable| variable.ty.contains(ty)).filter(|_| !self.one_in(8)) {
            Some(variable) => self.select(variable.text, &variable.ty, ty, depth, false),
            None if matches!(ty, Type::Vector(_, 1)) || self.one_in(3) => self.literal(ty),
            None => self.construct(ty, |generator, part| generator.leaf(part, 0)),
        }
    }

    /// A part of a larger value that is not a variable.
    fn part_of_value(&mut self, ty: &Type, depth: usize) -> String {
        let whole = match (self.any_type(), ty) {
            (whole, _) if whole.contains(ty) => whole,
            (_, &Type::Vector(scalar, size)) => Type::Vector(scalar, self.rng.usize(size..=4)),
            _ => ty.clone(),
        };
        let value = self.expression(&whole, depth - 1);
        self.select(value, &whole, ty, depth - 1, false)
    }

    /// Something in scope that passes a test. What was declared last is the most likely.
    pub fn variable(&mut self, test: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let found: Vec<&Variable> = self.variables.iter().filter(|variable| test(variable)).collect();
        let mut draw = || self.rng.usize(..found.len().max(1));
        found.get(draw().max(draw())).copied().cloned()
    }

    /// Selects, indexes and swizzles `text`, of type `ty`, down to a `wanted`. At depth 0 indices are constant.
    pub fn select(&mut self, text: String, ty: &Type, wanted: &Type, depth: usize, is_target: bool) -> String {
        if let (&Type::Vector(_, size @ 2..), &Type::Vector(_, count)) = (ty, wanted)
            && if count == 1 { !self.one_in(4) } else { count < size || self.one_in(3) }
        {
            let mut letters = COMPONENTS[..size].to_vec();
            self.rng.shuffle(&mut letters);
            let letter = |index| if is_target { letters[index] } else { self.pick(&letters) };
            return format!("{text}.{}", (0..count).map(letter).collect::<String>());
        }
        if ty == wanted {
            return text;
        }
        let parts = ty.parts();
        let index = self.pick(&(0..parts.len()).filter(|&index| parts[index].contains(wanted)).collect::<Vec<_>>());
        let text = match ty {
            Type::Struct(..) => format!("{text}.m{index}"),
            _ if depth > 0 && self.rng.bool() => {
                let ty = Type::Vector(self.scalar(&[Scalar::Int, Scalar::Uint]), 1);
                format!("{text}[{}]", self.form.index(&self.expression(&ty, depth - 1), parts.len()))
            }
            _ => format!("{text}[{index}]"),
        };
        self.select(text, &parts[index], wanted, depth, is_target)
    }

    /// A function that passes a test, unless there have been enough calls.
    pub fn callee(&mut self, test: impl Fn(&Function) -> bool) -> Option<Function> {
        let callable = |function: &&Function| test(function) && (function.is_pure || !self.is_pure());
        let found: Vec<Function> = self.functions.iter().filter(callable).cloned().collect();
        if found.is_empty() || self.calls == 0 || self.context.loops > 1 {
            return None;
        }
        self.calls -= 1;
        Some(self.pick(&found))
    }

    /// Fills in a template for a value of type `ty`.
    pub fn expand(&mut self, template: &str, ty: &Type, depth: usize) -> String {
        let (scalar, size) = if let &Type::Vector(scalar, size) = ty { (scalar, size) } else { (Scalar::Int, 1) };
        let (any, length) = (self.any_type(), self.rng.usize(2..=3));
        let length = if self.form == Form::Legacy { size.max(2) } else { length };
        let number = self.scalar(&[Scalar::Int, Scalar::Uint, Scalar::Float]);
        let mut pieces = template.split('$');
        let (mut text, mut last) = (pieces.next().unwrap_or_default().to_owned(), String::new());
        for piece in pieces {
            let (letter, rest) = piece.split_at(1);
            let mut value = |ty: Type| self.expression(&ty, depth - 1);
            last = match letter {
                "t" => value(ty.clone()),
                "s" => value(Type::Vector(scalar, 1)),
                "I" => value(Type::Vector(Scalar::Int, size)),
                "U" => value(Type::Vector(Scalar::Uint, size)),
                "F" => value(Type::Vector(Scalar::Float, size)),
                "B" => value(Type::Vector(Scalar::Bool, size)),
                "n" => value(Type::Vector(number, size)),
                "f" => value(FLOAT),
                "u" => value(UINT),
                "b" => value(BOOL),
                "v" => value(Type::Vector(Scalar::Bool, length)),
                "V" => value(Type::Vector(Scalar::Float, length)),
                "a" => value(any.clone()),
                "m" => value(Type::Matrix { columns: length, rows: size }),
                "M" => value(Type::Matrix { columns: size, rows: length }),
                "W" => {
                    let templates = if size > 1 && self.one_in(3) { WIDE_VECTOR } else { WIDE };
                    let templates = if self.takes_extra(5) { EXTRA_WIDE } else { templates };
                    let template = self.template(templates);
                    self.expand(template, &Type::Vector(Scalar::Float, size), depth)
                }
                "T" => ty.to_string(),
                "N" => Type::Vector(Scalar::Int, size).to_string(),
                "l" => self.literal(ty),
                "k" => format!("{}{}", self.rng.u8(1..8), if scalar == Scalar::Uint { "u" } else { "" }),
                _ => last,
            };
            text.extend([&last, rest]);
        }
        text
    }
}
