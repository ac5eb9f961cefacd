//! Expressions on vectors of integers, which are not promoted, and the built-in functions that are exact.

use spirant_numeric::Scalar;

use super::variables::{INTEGERS, Variables, both_ways};
use super::{Check, Generator};
use crate::opencl::number::name;

const DEPTH: u32 = 2;

/// `#` is a vector and `@` a scalar of the type `T`. `U` and `S` are the vectors of unsigned and signed integers.
const OPERATIONS: [&str; 33] = [
    "as_T(as_U(#) + as_U(#))",
    "as_T(as_U(#) * as_U(#))",
    "as_T(-as_U(#))",
    "(# & ~#)",
    "(@ ^ #)",
    "(# << #)",
    "(# >> @)",
    "(# / ((# & ~(T)3) | (T)2))",
    "(# % ((# & ~(T)3) | (T)2))",
    "as_T(# < #)",
    "as_T(# >= @)",
    "as_T(# && #)",
    "as_T(!#)",
    "(as_S(#) ? # : #)",
    "(@ ? # : #)",
    "select(#, #, as_U(#))",
    "bitselect(#, #, #)",
    "as_T(abs(#))",
    "as_T(abs_diff(#, #))",
    "add_sat(#, #)",
    "sub_sat(#, #)",
    "hadd(#, #)",
    "rhadd(#, #)",
    "min(#, #)",
    "max(#, @)",
    "mul_hi(#, #)",
    "mad_sat(#, #, #)",
    "rotate(#, #)",
    "clz(#)",
    "popcount(#)",
    "(T)(@)",
    "((T)any(as_S(#)) ^ #)",
    "((T)all(as_S(#)) ^ #)",
];

impl Generator {
    pub(super) fn vector_check(&mut self) -> Check {
        let scalar = self.pick(INTEGERS);
        let lanes = self.pick(&[2, 2, 3, 4, 4, 8]);
        let mut body = format!("{}{lanes} v = {};", name(scalar), self.vector(scalar, lanes, DEPTH));
        body.extend((0..lanes).map(|lane| format!(" PUT(v.s{lane});")));
        Check { body: both_ways(&body), ..Check::default() }
    }

    fn vector(&mut self, scalar: Scalar, lanes: u8, depth: u32) -> String {
        let ty = |scalar| format!("{}{lanes}", name(scalar));
        let Some(depth) = depth.checked_sub(1) else {
            let parts: Vec<_> = (0..lanes).map(|_| Variables::any(&mut self.rng, scalar)).collect();
            return format!("(({})({}))", ty(scalar), parts.join(", "));
        };
        match self.rng.u8(..8) {
            0 => {
                let from = self.pick(INTEGERS);
                format!("convert_{}{}({})", ty(scalar), self.pick(&["", "_sat"]), self.vector(from, lanes, depth))
            }
            1 => {
                let picks: String = (0..lanes).map(|_| self.rng.digit(lanes.into())).collect();
                format!("({}).s{picks}", self.vector(scalar, lanes, depth))
            }
            _ => {
                let operation = self.pick(&OPERATIONS);
                let expand = |character| match character {
                    '#' => self.vector(scalar, lanes, depth),
                    '@' => Variables::any(&mut self.rng, scalar),
                    'T' => ty(scalar),
                    'U' | 'S' => ty(Scalar::integer(scalar.bits(), character == 'S')),
                    _ => character.to_string(),
                };
                operation.chars().map(expand).collect()
            }
        }
    }
}
