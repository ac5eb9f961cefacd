//! Images and samplers as values.

use smallvec::smallvec;
use spirant_ir::{Build, Id};
use spirant_numeric::{Arithmetic, Value};
use spirant_spirv::Op;

use super::Lowerer;
use crate::code::Lanes;
use crate::memory::Action;
use crate::tree::{ExprId, ImageOperation};
use crate::types::{Image, Scalar, Type};

impl Lowerer<'_> {
    pub(super) fn literal_sampler(&mut self, mask: u32) -> Lanes {
        let normalized = mask | u32::from(self.tree.needs.sampler_masks);
        let words = [self.memory.literal_sampler(mask), 1, self.memory.literal_sampler(normalized), mask];
        words.into_iter().map(|word| self.code.word(word)).collect()
    }

    fn image_access(&mut self, operation: ImageOperation, scalar: Scalar, ty: Type, ids: &[Id]) -> Lanes {
        let (access, ty) = (self.access(Action::Image(operation), scalar), self.result_type(ty));
        let result = self.memory.access(&mut self.code, access, ty, ids);
        self.code.decompose(result)
    }

    pub(super) fn image(
        &mut self,
        operation: ImageOperation,
        kind: Image,
        arguments: &[ExprId],
        values: &[Lanes],
        ty: Type,
    ) -> Lanes {
        let (tag, count) = (values[0][0], kind.dimensions + u8::from(kind.is_array));
        let size = |this: &mut Self| {
            this.image_access(ImageOperation::Size, Scalar::U32, Type::Number(Scalar::U32, count), &[tag])
        };
        match operation {
            ImageOperation::ChannelOrder => smallvec![values[0][1]],
            ImageOperation::ChannelDataType => smallvec![values[0][2]],
            ImageOperation::Size => size(self),
            ImageOperation::Sample => {
                let sampler = &values[1][if kind.needs_normalized_coordinates() { 2 } else { 0 }..];
                let (from, mut place) =
                    (self.tree.type_of(arguments[2]).scalar(), Lanes::from_slice(&values[2][..count.into()]));
                place.iter_mut().for_each(|lane| *lane = self.code.convert(*lane, from, Scalar::F32));
                let size = self.tree.needs.sampler_masks.then(|| size(self));
                for (axis, lane) in place.iter_mut().enumerate().take(kind.dimensions.into()) {
                    *lane = self.coordinate(*lane, from, size.as_ref().map(|size| (size[axis], sampler[1])));
                }
                let ids = [tag, sampler[0], self.code.compose(&place)];
                self.image_access(operation, ty.scalar(), ty, &ids)
            }
            ImageOperation::Read | ImageOperation::Write => {
                let mut ids: Lanes = smallvec![tag, self.code.compose(&values[1][..count.into()])];
                ids.extend(values.get(2).map(|texel| self.code.compose(texel)));
                let texel = arguments.get(2).map_or(ty, |&texel| self.tree.type_of(texel));
                let texel = self.image_access(operation, texel.scalar(), ty, &ids);
                let may_be_swapped = kind.is_buffer && self.options.swaps_bgra_buffers;
                if may_be_swapped && operation == ImageOperation::Read {
                    self.unswapped(texel, values[0][1])
                } else {
                    texel
                }
            }
        }
    }

    /// A texel of an image that the host has bound as `CL_RGBA` if its channel order is `CL_BGRA`.
    fn unswapped(&mut self, texel: Lanes, order: Id) -> Lanes {
        const CL_BGRA: u32 = 0x10b6;
        let is_swapped = self.code.test(Op::IEqual, order, CL_BGRA);
        let [red, blue] = [(2, 0), (0, 2)].map(|(other, own)| self.code.select(is_swapped, texel[other], texel[own]));
        smallvec![red, texel[1], blue, texel[3]]
    }

    /// Given a size and a sampler's mask, the result is normalized.
    fn coordinate(&mut self, mut value: Id, from: Scalar, scale: Option<(Id, Id)>) -> Id {
        let Some((size, mask)) = scale else { return value };
        // An integer is at the edge of its texel, and the division could round it into the one before.
        if !from.is_float() {
            let half = self.code.constant(Value::float(Scalar::F32, 0.5));
            value = self.code.arithmetic(Arithmetic::Add, Scalar::F32, value, half);
        }
        let (size, bit) = (self.code.convert(size, Scalar::U32, Scalar::F32), self.code.with(Op::BitwiseAnd, mask, 1));
        let (scaled, is_normalized) =
            (self.code.arithmetic(Arithmetic::Divide, Scalar::F32, value, size), self.code.test(Op::INotEqual, bit, 0));
        self.code.select(is_normalized, value, scaled)
    }
}
