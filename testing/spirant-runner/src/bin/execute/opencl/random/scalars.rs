//! Expressions that mix scalar types: promotions, the usual conversions, casts and `convert_`.

use spirant_numeric::Scalar;

use super::variables::{FLOAT_EXPONENT, INTEGERS, TYPES, Variables, both_ways, put};
use super::{Check, Generator};
use crate::opencl::number::{ROUNDINGS, bits_name, name};

const DEPTH: u32 = 3;
/// Floats stay below two to this, and so are finite in any type.
const LARGEST_EXPONENT: u32 = 120;

struct Expression {
    text: String,
    scalar: Scalar,
    /// Its magnitude is at most two to this.
    exponent: u32,
}

impl Expression {
    /// One that may have any value of an integer type.
    fn integer(text: String, scalar: Scalar) -> Self {
        Self { text, scalar, exponent: scalar.bits() - u32::from(scalar.is_signed()) }
    }
}

fn promoted(scalar: Scalar) -> Scalar {
    if scalar.bits() < 32 { Scalar::I32 } else { scalar }
}

fn common(a: Scalar, b: Scalar) -> Scalar {
    std::cmp::max_by_key(promoted(a), promoted(b), |it| (it.is_float(), it.bits(), it.is_unsigned()))
}

impl Generator {
    pub(super) fn scalar_check(&mut self) -> Check {
        let Expression { text, scalar, .. } = self.expression(DEPTH);
        Check {
            body: both_ways(&put(scalar, &text)) + &format!("PUT(sizeof({}));\n", text.replace('$', "r")),
            ..Check::default()
        }
    }

    fn expression(&mut self, depth: u32) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf() };
        match self.rng.u8(..12) {
            0..3 => self.arithmetic(depth),
            3..6 => self.integer_operation(depth),
            6..9 => self.conversion(depth),
            9 => {
                let [a, b] = [(); 2].map(|()| self.expression(depth).text);
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!=", "&&", "||", "== !"]);
                Expression { text: format!("({a} {operator} {b})"), scalar: Scalar::I32, exponent: 0 }
            }
            10 => {
                let test = self.integer(depth).text;
                let [a, b] = [(); 2].map(|()| self.expression(depth));
                let (text, scalar) = (format!("({test} ? {} : {})", a.text, b.text), common(a.scalar, b.scalar));
                let exponent = if scalar.is_unsigned() { scalar.bits() } else { a.exponent.max(b.exponent) };
                Expression { text, scalar, exponent }
            }
            _ => self.leaf(),
        }
    }

    fn leaf(&mut self) -> Expression {
        let scalar = self.pick(&TYPES);
        let text = Variables::any(&mut self.rng, scalar);
        if scalar.is_float() {
            Expression { text, scalar, exponent: FLOAT_EXPONENT }
        } else {
            Expression::integer(text, scalar)
        }
    }

    fn integer(&mut self, depth: u32) -> Expression {
        let operand = self.expression(depth);
        if operand.scalar.is_float() { self.converted_to_integer(operand) } else { operand }
    }

    /// A sum, a difference or a product. Where a signed one could overflow, it is unsigned.
    fn arithmetic(&mut self, depth: u32) -> Expression {
        let [a, b] = [(); 2].map(|()| self.expression(depth));
        let scalar = common(a.scalar, b.scalar);
        let (operator, exponent) = match self.pick(&["+", "-", "*"]) {
            "*" if !scalar.is_float() || a.exponent + b.exponent < LARGEST_EXPONENT => ("*", a.exponent + b.exponent),
            "*" => ("-", a.exponent.max(b.exponent) + 1),
            operator => (operator, a.exponent.max(b.exponent) + 1),
        };
        if scalar.is_float() || (scalar.is_signed() && exponent < scalar.bits() - 1) {
            return Expression { text: format!("({} {operator} {})", a.text, b.text), scalar, exponent };
        }
        let cast = if scalar.is_signed() { format!("({})", bits_name(scalar)) } else { String::new() };
        Expression::integer(format!("({cast}{} {operator} {})", a.text, b.text), Scalar::integer(scalar.bits(), false))
    }

    fn integer_operation(&mut self, depth: u32) -> Expression {
        let [a, b] = [(); 2].map(|()| self.integer(depth));
        let operator = self.pick(&["&", "|", "^", "& ~", "<<", ">>", "/", "%"]);
        let scalar = if matches!(operator, "<<" | ">>") { promoted(a.scalar) } else { common(a.scalar, b.scalar) };
        let right = match operator {
            // It is neither 0 nor -1.
            "/" | "%" => format!("(({} & ~3) | 2)", b.text),
            _ => b.text,
        };
        Expression::integer(format!("({} {operator} {right})", a.text), scalar)
    }

    fn conversion(&mut self, depth: u32) -> Expression {
        let operand = self.expression(depth);
        let to = self.pick(&TYPES);
        if !to.is_float() {
            return self.converted_to_integer(operand);
        }
        let text = match self.one_in(4) {
            true => format!("({}){}", name(to), operand.text),
            false => format!("convert_{}{}({})", name(to), self.pick(&ROUNDINGS), operand.text),
        };
        Expression { text, scalar: to, ..operand }
    }

    /// A float is saturated, as one that is out of range would give what the implementation likes.
    fn converted_to_integer(&mut self, operand: Expression) -> Expression {
        let to = self.pick(INTEGERS);
        let text = match operand.scalar.is_float() || self.one_in(3) {
            true => format!("convert_{}_sat{}({})", name(to), self.pick(&ROUNDINGS), operand.text),
            false => format!("({}){}", name(to), operand.text),
        };
        Expression::integer(text, to)
    }
}
