//! Reading, writing and querying images, and the operands that all image instructions share.

use smallvec::SmallVec;
use spirant_spirv::build::Id;
use spirant_spirv::{Capability, ImageFormat, ImageOperands, Op, Version};
use spirant_tree::intrinsic::Sampling;
use spirant_tree::{Flags, ModeFlags, Node, Scalar, Texture, TextureKind, Type};

use super::Call;
use super::output::Outputs;
use crate::lowerer::Lowerer;
use crate::operands::{Ids, Words};

/// The optional operands of an image instruction, in any order.
#[derive(Default)]
pub struct Operands {
    mask: ImageOperands,
    values: SmallVec<[(ImageOperands, Id); 4]>,
}

impl Operands {
    pub fn add(&mut self, bit: ImageOperands, value: Id) {
        self.mask |= bit;
        self.values.push((bit, value));
    }

    pub fn has(&self, bits: ImageOperands) -> bool {
        self.mask.intersects(bits)
    }

    pub fn take(&mut self, bit: ImageOperands) -> Option<Id> {
        let place = self.values.iter().position(|&(known, _)| known == bit)?;
        self.mask.0 &= !bit.0;
        Some(self.values.remove(place).1)
    }

    /// The operands of a whole instruction that starts with `head`.
    pub fn after(mut self, head: &[Id]) -> Words {
        let mut head = Words::of(head);
        if !self.mask.is_empty() {
            self.values.sort_by_key(|(bit, _)| bit.0);
            head.push(self.mask.0);
            head.extend(self.values.iter().map(|&(_, value)| value));
        }
        head
    }
}

impl Lowerer<'_> {
    pub(super) fn image_instruction(&mut self, call: Call, op: Op, sampling: Sampling) -> Id {
        let image = &self.tree[call.arguments[0]];
        let Type::Texture(texture) = image.ty else { return Id::NONE };
        let (mut values, outputs) = self.evaluate_image_arguments(call);
        if op != Op::ImageQueryLod {
            values[0] = self.image_of(values[0], image);
        } else if self.argument_component(call, 1) == Scalar::F16 {
            values[1] = self.single_precision_of(values[1]);
        }
        if texture.kind == TextureKind::Subpass {
            // Vulkan takes no other form of this constant, such as a replicated one.
            let (ty, zero) = (self.type_id(Type::Vector(Scalar::I32, 2)), self.int(0));
            values.insert(1, self.module.intern(Op::ConstantComposite, ty, &[zero, zero]));
        }
        let call = Call { qualifier: call.node.qualifier, ..call };
        if matches!(op, Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite) {
            let operands = self.access_texel(op, sampling, (image, texture), values);
            return self.finish_image_call(call, op, operands, outputs);
        }
        let op = if op == Op::ImageQuerySize && values.len() > 1 { Op::ImageQuerySizeLod } else { op };
        self.require_instruction(op);
        let ty = self.type_id(call.node.ty);
        self.module.emit(op, ty, &values)
    }

    /// The operands of a read or a write, from the values of its arguments.
    fn access_texel(
        &mut self,
        op: Op,
        sampling: Sampling,
        (image, texture): (&Node, Texture),
        mut values: Ids,
    ) -> Words {
        let mut operands = Operands::default();
        if texture.is_multisampled() {
            operands.add(ImageOperands::Sample, values.remove(2));
        }
        if sampling.contains(Sampling::LOD) {
            operands.add(ImageOperands::Lod, values.remove(2));
            self.require_capability(Capability::ImageReadWriteLodAMD);
        }
        let (direction, without_format) = match op {
            Op::ImageWrite => (ImageOperands::MakeTexelAvailable, Capability::StorageImageWriteWithoutFormat),
            _ => (ImageOperands::MakeTexelVisible, Capability::StorageImageReadWithoutFormat),
        };
        if texture.is_image()
            && ImageFormat(self.module.operand(self.module.type_of(values[0]), 6)) == ImageFormat::Unknown
        {
            self.module.capability(without_format);
        }
        self.add_texel_operands(&mut operands, texture, image.qualifier.flags, Some(direction));
        operands.after(&values)
    }

    /// Adds what the memory model and the signedness of a texel ask for. `direction` makes an access coherent.
    pub(super) fn add_texel_operands(
        &mut self,
        operands: &mut Operands,
        texture: Texture,
        flags: Flags,
        direction: Option<ImageOperands>,
    ) {
        if self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL) {
            if let Some(direction) = direction
                && let Some(scope) = self.memory_scope(flags)
            {
                operands.add(direction, self.uint(scope.0));
                operands.mask |= ImageOperands::NonPrivateTexel;
            }
            let bits = [
                (flags.contains(Flags::NON_PRIVATE), ImageOperands::NonPrivateTexel),
                (flags.contains(Flags::VOLATILE), ImageOperands::VolatileTexel),
                (flags.contains(Flags::NON_TEMPORAL) && self.since(Version::V1_6), ImageOperands::Nontemporal),
            ];
            bits.into_iter().filter(|&(applies, _)| applies).for_each(|(_, bit)| operands.mask |= bit);
        }
        if self.since(Version::V1_4) && texture.sampled.is_integer() && texture.sampled.bits() == 32 {
            operands.mask |=
                if texture.sampled.is_signed() { ImageOperands::SignExtend } else { ImageOperands::ZeroExtend };
        }
    }

    /// The image within a value, if that is a sampled image.
    pub(super) fn image_of(&mut self, value: Id, node: &Node) -> Id {
        if self.module.type_op(value) != Op::TypeSampledImage {
            return value;
        }
        let image = self.module.emit(Op::Image, self.module.operand_id(self.module.type_of(value), 0), &[value]);
        self.mark_non_uniform(image, node.qualifier.flags)
    }

    /// A sparse instruction gives its residency code and the texel in one struct.
    #[inline]
    pub(super) fn finish_image_call(&mut self, call: Call, op: Op, operands: Words, outputs: Outputs) -> Id {
        if outputs.is_empty() {
            return self.finish_call(call, op, &operands);
        }
        self.module.capability(Capability::SparseResidency);
        self.with_outputs(call, outputs, |this, ty| this.module.emit(op, ty, &operands))
    }
}
