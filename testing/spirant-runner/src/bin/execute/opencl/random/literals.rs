//! Literals: the types of integers, floats that are all but midway between two, and escapes.

use super::{Check, Generator};
use crate::opencl::number::runs_of_bits;

const ESCAPES: [&str; 12] = [r"\n", r"\t", r"\a", r"\b", r"\f", r"\r", r"\v", r"\\", r"\'", r#"\""#, r"\?", r"\0"];

impl Generator {
    pub(super) fn number_check(&mut self) -> Check {
        let body = match self.rng.u8(..4) {
            0 => {
                let integer = self.integer_literal();
                format!("PUT({integer}); PUT(sizeof({integer})); PUT(0 * {integer} - 1 < 0);\n")
            }
            1 => format!("PUT(as_uint({}f));\n", self.decimal_float()),
            2 => format!("PUT(as_uint({}f));\n", self.hexadecimal_float(23, 150)),
            _ => format!("PUT(as_ulong({}));\n", self.hexadecimal_float(52, 1075)),
        };
        Check { body, ..Check::default() }
    }

    fn integer_literal(&mut self) -> String {
        let value = runs_of_bits(&mut self.rng, 64);
        let suffix = self.pick(&["", "", "u", "U", "l", "L", "ul", "LU"]);
        match self.rng.u8(..3) {
            0 => format!("{}{suffix}", value >> 1),
            1 => format!("0{value:o}{suffix}"),
            _ => format!("{value:#x}{suffix} "),
        }
    }

    /// A tie, or the digits of one with a far later digit changed.
    fn decimal_float(&mut self) -> String {
        let float = f32::from_bits(self.rng.u32(..f32::MAX.to_bits()));
        let tie = format!("{:.150e}", f64::from(float).midpoint(float.next_up().into()));
        let (digits, exponent) = tie.split_at(tie.find('e').unwrap_or_default());
        match self.rng.u8(..3) {
            0 => format!("{}{exponent}", &digits[..self.rng.usize(3..40)]),
            1 => format!("{digits}1{exponent}"),
            _ => tie,
        }
    }

    /// A tie for a type of so many bits after the point, or a number just beside one.
    fn hexadecimal_float(&mut self, fraction_bits: u32, exponents: i32) -> String {
        let tie = 2 * u128::from(runs_of_bits(&mut self.rng, fraction_bits)) + 1;
        let fraction = (tie << (127 - fraction_bits)).wrapping_add_signed(self.rng.i128(-1..=1) << self.rng.u32(..70));
        format!("0x1.{fraction:032x}p{}", self.rng.i32(-exponents..exponents))
    }

    pub(super) fn string_check(&mut self) -> Check {
        let count = self.rng.usize(1..6);
        let characters: Vec<String> = (0..count).map(|_| self.character()).collect();
        // Each is a string of its own, so that no escape runs on into the next character.
        let string: String = characters.iter().map(|character| format!("\"{character}\" ")).collect();
        let mut body = match self.rng.u8(..3) {
            0 => format!("constant char *s = {string};"),
            1 => format!("uchar s[] = {string}; PUT(sizeof s);"),
            _ => format!("char s[8] = {{ {string} }};"),
        };
        body.extend((0..=count).map(|index| format!(" PUT(s[{index}]);")));
        body += &format!(" PUT('{}');\n", characters[0]);
        Check { body, ..Check::default() }
    }

    fn character(&mut self) -> String {
        match self.rng.u8(..4) {
            0 => format!(r"\x{:x}", self.rng.u8(..)),
            1 => format!(r"\{:o}", self.rng.u8(..)),
            2 => self.pick(&ESCAPES).into(),
            _ => self.rng.alphanumeric().into(),
        }
    }
}
