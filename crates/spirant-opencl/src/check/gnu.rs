//! The `__builtin_` functions of GCC and Clang. Those that are plain functions are in the library's `gnu.cl`.

use spirant_numeric::Value;
use spirant_source::Pos;

use super::Checker;
use crate::library;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, Primitive};
use crate::types::{Scalar, Type};

/// Functions of the library that C has too, each for `double` and with an `f` for `float`.
const MATH: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 \
    fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma log log10 log1p log2 logb modf nextafter pow \
    remainder remquo rint round sin sinh sqrt tan tanh tgamma trunc";

/// Those that take any floating-point type.
const TESTS: &str = "isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan isnormal \
    isunordered signbit";

const LONG: Type = Type::Number(Scalar::I64, 1);

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

impl Checker<'_> {
    /// The call of `__builtin_` and `name`, if there is such a function and the library does not have it by that name.
    pub(super) fn gnu_call(&mut self, name: &str, arguments: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        let call = match (name, arguments) {
            ("expect", &[value, _]) | ("expect_with_probability", &[value, _, _]) => {
                let value = self.hinted(value, &arguments[1..])?;
                // It gives a `long`, but a truth is not worth a device that has those.
                if self.tree.type_of(value) == Type::INT { value } else { self.implicit(value, LONG)? }
            }
            ("assume_aligned", [pointer, hints @ ..]) => self.hinted(*pointer, hints)?,
            ("unreachable", []) | ("prefetch", [_, ..]) => {
                self.nothing(at).and_then(|it| self.hinted(it, arguments))?
            }
            ("inff" | "huge_valf", []) => self.constant(Value::float(Scalar::F32, f64::INFINITY), at)?,
            ("inf" | "huge_val", []) => self.constant(Value::float(self.widest_float(), f64::INFINITY), at)?,
            ("nanf", [_]) => self.constant(Value::float(Scalar::F32, f64::NAN), at)?,
            ("nan", [_]) => self.constant(Value::float(self.widest_float(), f64::NAN), at)?,
            ("shufflevector", [a, b, picks @ ..]) => return self.shuffle_vector(*a, *b, picks, at),
            ("add_overflow" | "sub_overflow" | "mul_overflow", &[a, b, result]) => {
                let ty = self.tree.types.essence(self.tree.type_of(result)).0;
                if !self.is_exact_in(a, ty) || !self.is_exact_in(b, ty) {
                    let what = &format!("`__builtin_{name}` with an operand of another type than its result");
                    return fail(at, Unsupported { what });
                }
                return Ok(None);
            }
            _ if is_among(name, TESTS) => return self.library_call(name, arguments, None, at),
            _ if is_among(name, MATH) => return self.math_call(name, self.widest_float(), arguments, at),
            _ => {
                let stem = name.strip_suffix('f').filter(|stem| is_among(stem, MATH));
                return stem.map_or(Ok(None), |stem| self.math_call(stem, Scalar::F32, arguments, at));
            }
        };
        Ok(Some(call))
    }

    /// An expression without a value or an effect.
    pub fn nothing(&mut self, at: Pos) -> Result<ExprId> {
        let zero = self.integer(Scalar::I32, 0, at)?;
        self.node(ExprKind::Convert(zero), Type::Void, at)
    }

    fn widest_float(&self) -> Scalar {
        if self.session.options.has_double { Scalar::F64 } else { Scalar::F32 }
    }

    /// A value, after the effects of hints about it.
    fn hinted(&mut self, value: ExprId, hints: &[ExprId]) -> Result<ExprId> {
        if hints.iter().all(|&hint| self.tree.evaluate(hint).is_some()) {
            Ok(value)
        } else {
            self.sequence(hints, value)
        }
    }

    /// Whether an integer is sure to keep its value as a `ty`.
    fn is_exact_in(&self, id: ExprId, ty: Type) -> bool {
        let is_kept = |value: Value| value.as_i64() >= 0 && value.convert(ty.scalar()).as_i64() == value.as_i64();
        self.tree.type_of(id) == ty || self.known_integer(id).is_some_and(is_kept)
    }

    /// A function of C, whose name says which type it takes.
    fn math_call(&mut self, name: &str, scalar: Scalar, arguments: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        let parameters = library::find(name).first().map_or(&[][..], |template| template.parameters);
        let mut arguments = arguments.to_vec();
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            if parameter.is_generic() && self.tree.type_of(*argument).is_number() {
                *argument = self.implicit(*argument, Type::Number(scalar, 1))?;
            }
        }
        self.builtin_named(name, &arguments, at)
    }

    /// Picks by constants from the lanes of two vectors in a row. -1 stands for any.
    fn shuffle_vector(&mut self, a: ExprId, b: ExprId, picks: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        let ty = self.tree.type_of(a);
        if ty.lanes() == 1 || ty != self.tree.type_of(b) || ![2, 3, 4, 8, 16].contains(&picks.len()) {
            return self.no_overload("__builtin_shufflevector", &[&[a, b], picks].concat(), at);
        }
        let lane = |&pick: &ExprId| match self.required_integer(pick)?.as_i64() {
            index @ -1.. if index < 2 * i64::from(ty.lanes()) => Ok(Value::uint(index.max(0) as u32)),
            _ => fail(self.tree[pick].at, Expected { wanted: "the index of a component" }),
        };
        let lanes = picks.iter().map(lane).collect::<Result<Vec<_>>>()?;
        let mask = self.tree.add_constant(&lanes, at);
        self.primitive(Primitive::Shuffle, &[a, b, mask], Type::Number(ty.scalar(), lanes.len() as u8), at).map(Some)
    }
}
