//! Casts of bits that no language has a function for (SPIR-V 1.6, `OpBitcast`: the lowest bits come first).

use smallvec::{SmallVec, smallvec};
use spirant_ir::view::Unary;
use spirant_ir::{Build, Id, Module};
use spirant_numeric::Scalar;
use spirant_spirv::{Op, Std450};

use super::{Code, rewrite_each};

/// Each is a `uint`.
type Fields = SmallVec<[Id; 8]>;

/// Leaves only casts between types of one shape, and between a `double` and two unsigned words.
///
/// Unless `has_short_integers`, none is left with a 16-bit float on one side either. Match signs afterwards.
pub fn regroup_bits(module: &mut Module, has_short_integers: bool) {
    if !module.has_any(|op| op == Op::Bitcast) {
        return;
    }
    let is_lacked = |module: &Module, id: Id| {
        let Some([from, to]) = sides(module, id) else { return false };
        let is_on_a_side = |scalar| [from, to].contains(&scalar) && from != to;
        let is_one_double = module.component_count(module[id].ty) * to.bits() == 64;
        match is_on_a_side(Scalar::F64) {
            true => !(is_one_double && is_on_a_side(Scalar::U32)),
            false => from.bits() != to.bits() || is_on_a_side(Scalar::F16) && !has_short_integers,
        }
    };
    rewrite_each(module, is_lacked, |code, id| {
        let (Some([from, to]), Some(Unary { operand, .. })) = (sides(code.module, id), code.module.get(id)) else {
            return id;
        };
        let width = from.bits().min(to.bits()).min(32);
        let mut caster = Caster { code, width, has_short_integers };
        let fields: Fields = caster.code.parts(operand).into_iter().flat_map(|it| caster.split(it, from)).collect();
        let ty = caster.code.module.component_type(caster.code.type_of(id));
        let joined: Fields = fields.chunks((to.bits() / width) as usize).map(|it| caster.join(it, ty, to)).collect();
        code.compose(&joined)
    });
}

fn sides(module: &Module, id: Id) -> Option<[Scalar; 2]> {
    let Unary { operand, .. } = module.get(id).filter(|_| module[id].op == Op::Bitcast)?;
    Some([module.component_scalar(module[operand].ty)?, module.component_scalar(module[id].ty)?])
}

struct Caster<'a, 'c> {
    code: &'a mut Code<'c>,
    /// That of each field.
    width: u32,
    has_short_integers: bool,
}

impl Caster<'_, '_> {
    fn split(&mut self, value: Id, scalar: Scalar) -> Fields {
        let mut fields = Fields::new();
        for word in self.words(value, scalar) {
            for shift in (0..scalar.bits().min(32)).step_by(self.width as usize) {
                let low = if shift == 0 { word } else { self.code.by(Op::ShiftRightLogical, word, u64::from(shift)) };
                let is_highest = shift + self.width == scalar.bits().min(32);
                fields.push(if is_highest { low } else { self.code.by(Op::BitwiseAnd, low, (1u64 << self.width) - 1) });
            }
        }
        fields
    }

    /// The bits of a scalar, with zeros above any that are fewer than a word.
    fn words(&mut self, value: Id, scalar: Scalar) -> SmallVec<[Id; 4]> {
        let code = &mut *self.code;
        let uint = code.module.int_type(32, false);
        match scalar {
            Scalar::F64 => {
                let pair = code.module.vector_type(uint, 2);
                let pair = code.cast(pair, value);
                code.parts(pair)
            }
            Scalar::F16 if !self.has_short_integers => {
                let float = code.module.float_type(32);
                let wide = code.emit(Op::FConvert, float, &[value]);
                let zero = code.like(wide, 0.0);
                let pair = code.compose(&[wide, zero]);
                smallvec![code.math_as(uint, Std450::PackHalf2x16, &[pair])]
            }
            _ => {
                let unsigned = code.with_sign(value, false);
                let high = (scalar.bits() == 64).then(|| code.by(Op::ShiftRightLogical, unsigned, 32u64));
                [unsigned].into_iter().chain(high).map(|part| code.resize(uint, part)).collect()
            }
        }
    }

    fn join(&mut self, fields: &[Id], ty: Id, scalar: Scalar) -> Id {
        let Self { code, width, .. } = self;
        let word = |fields: &[Id]| {
            fields[1..].iter().zip(1u64..).fold(fields[0], |low, (&next, number)| {
                let high = code.by(Op::ShiftLeftLogical, next, number * u64::from(*width));
                code.binary(Op::BitwiseOr, low, high)
            })
        };
        let words: Fields = fields.chunks((32 / *width) as usize).map(word).collect();
        let unsigned = code.signed_type(ty, false);
        let whole = match (scalar, &words[..]) {
            (Scalar::F64, _) => code.compose(&words),
            (Scalar::F16, _) if !self.has_short_integers => {
                let float = code.module.float_type(32);
                let pair = code.module.vector_type(float, 2);
                let halves = code.math_as(pair, Std450::UnpackHalf2x16, &words);
                let low = code.part(halves, 0);
                return code.emit(Op::FConvert, ty, &[low]);
            }
            (_, &[low, high]) => {
                let [low, high] = [low, high].map(|word| code.resize(unsigned, word));
                let high = code.by(Op::ShiftLeftLogical, high, 32u64);
                code.binary(Op::BitwiseOr, low, high)
            }
            _ => code.resize(unsigned, words[0]),
        };
        code.cast(ty, whole)
    }
}
