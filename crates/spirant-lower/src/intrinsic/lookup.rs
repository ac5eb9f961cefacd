//! Texture lookups: sampling, fetching and gathering.

use smallvec::SmallVec;
use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Decoration, GatherModes, ImageOperands, Op, Std450, words};
use spirant_tree::intrinsic::{Role, Sampling};
use spirant_tree::{Dim, Features, Flags, Scalar, Stage, Texture, Type, Value};

use super::Call;
use super::image::Operands;
use crate::lowerer::Lowerer;
use crate::operands::Ids;

/// What a lookup's arguments give, besides its image operands.
#[derive(Default)]
struct Extras {
    reference: Option<Id>,
    component: Option<Id>,
}

impl Lowerer<'_> {
    pub(super) fn lookup(&mut self, call: Call, sampling: Sampling) -> Id {
        let (sampler, coordinates) = (&self.tree[call.arguments[0]], self.tree[call.arguments[1]].ty);
        let Type::Texture(texture) = sampler.ty else { return Id::NONE };
        let (mut values, outputs) = self.evaluate_image_arguments(call);
        if coordinates.scalar() == Some(Scalar::F16) {
            self.widen_halves(&mut values[1..]);
        }
        let roles = sampling.roles(texture, coordinates.scalar()).filter(|&role| role != Role::Texel);
        let mut arguments: SmallVec<[(Role, Id); 6]> = roles.zip(values[2..].iter().copied()).collect();
        arguments.retain(|&mut (role, value)| !self.is_idle(texture, role, value));
        let (mut operands, mut extras) = self.sort_operands(arguments.into_iter());

        let mut head = Ids::from_slice(&values[..2]);
        if sampling.contains(Sampling::FETCH) {
            head[0] = self.image_of(head[0], sampler);
        }
        if texture.is_shadow() && extras.reference.is_none() {
            let place = if sampling.contains(Sampling::PROJECTIVE) { 2 } else { coordinates.lanes() - 1 };
            extras.reference = Some(self.extract(head[1], place.into()));
        }
        if sampling.contains(Sampling::PROJECTIVE) {
            head[1] = self.move_divisor(head[1], coordinates, texture);
        }
        if sampling.contains(Sampling::GATHER) {
            head.push(extras.reference.or(extras.component).unwrap_or_else(|| self.int(0)));
            self.require_gather(&operands);
        } else {
            head.extend(extras.reference);
            self.fix_level(&mut operands, sampling, texture);
        }
        self.add_texel_operands(
            &mut operands,
            texture,
            sampler.qualifier.flags & (Flags::NON_PRIVATE | Flags::VOLATILE | Flags::NON_TEMPORAL),
            None,
        );

        let op = lookup_opcode(sampling, texture.is_shadow(), operands.has(ImageOperands::Lod | ImageOperands::Grad));
        let call = Call { qualifier: call.node.qualifier, ..call };
        self.finish_image_call(call, op, operands.after(&head), outputs)
    }

    /// Every gather declares that it may have a bias or a level, once the source has asked for those.
    fn require_gather(&mut self, operands: &Operands) {
        if operands.has(ImageOperands::Bias | ImageOperands::Lod) || self.has_feature(Features::GATHER_BIAS_LOD) {
            self.require_capability(Capability::ImageGatherBiasLodAMD);
        }
    }

    /// SPIR-V takes only coordinates of 32 bits.
    fn widen_halves(&mut self, values: &mut [Id]) {
        let half = self.scalar_type(Scalar::F16);
        for value in values {
            if self.module.scalar_type(self.module.type_of(*value)) == half {
                *value = self.single_precision_of(*value);
            }
        }
    }

    /// Whether an argument changes nothing and is left out. A rectangle has one level, which SPIR-V will not clamp.
    /// glslang loses every bias on a `samplerCubeArrayShadow`, which is right only for zero.
    fn is_idle(&self, texture: Texture, role: Role, value: Id) -> bool {
        let is_cube_array_shadow = texture.is_shadow() && texture.is_arrayed() && texture.dim == Dim::Cube;
        role == Role::Clamp && texture.dim == Dim::Rect
            || role == Role::Bias && is_cube_array_shadow && self.module.constant_word(value) == Some(0)
    }

    fn sort_operands(&mut self, arguments: impl Iterator<Item = (Role, Id)>) -> (Operands, Extras) {
        let (mut operands, mut extras) = (Operands::default(), Extras::default());
        for (role, value) in arguments {
            let is_constant = self.module.is_constant(value) || self.module.is_specialization(value);
            let bit = match role {
                Role::Reference | Role::Component => {
                    *if role == Role::Reference { &mut extras.reference } else { &mut extras.component } = Some(value);
                    continue;
                }
                Role::Bias => ImageOperands::Bias,
                Role::Lod => ImageOperands::Lod,
                Role::GradientX | Role::GradientY => ImageOperands::Grad,
                Role::Offset if is_constant => ImageOperands::ConstOffset,
                Role::Offset => ImageOperands::Offset,
                Role::Offsets if is_constant => ImageOperands::ConstOffsets,
                Role::Offsets => ImageOperands::Offsets,
                Role::Clamp => ImageOperands::MinLod,
                Role::Sample | Role::Texel => ImageOperands::Sample,
            };
            match bit {
                ImageOperands::Offset | ImageOperands::ConstOffsets => {
                    self.module.capability(Capability::ImageGatherExtended)
                }
                ImageOperands::MinLod => self.module.capability(Capability::MinLod),
                _ => {}
            }
            operands.add(bit, value);
        }
        (operands, extras)
    }

    /// SPIR-V divides by the coordinate after the last one that it needs, and GLSL by the last of all.
    fn move_divisor(&mut self, coordinates: Id, ty: Type, texture: Texture) -> Id {
        let (from, to) = (ty.lanes() - 1, texture.dim.coordinates());
        if from == to || texture.dim == Dim::D3 {
            return coordinates;
        }
        let divisor = self.extract(coordinates, from.into());
        self.module.emit(
            Op::CompositeInsert,
            self.module.type_of(coordinates),
            &words![divisor, coordinates, u32::from(to)],
        )
    }

    /// A stage without derivatives samples the base level. A rectangle has no levels, so it gets gradients of zero.
    fn fix_level(&mut self, operands: &mut Operands, sampling: Sampling, texture: Texture) {
        let has_derivatives = self.shader.stage == Stage::Fragment || self.shader.modes.derivative_group.is_some();
        if has_derivatives || sampling.intersects(Sampling::LOD | Sampling::GRADIENT | Sampling::FETCH) {
            return;
        }
        if texture.dim == Dim::Rect {
            let zero = self.splat_constant(Value::zero(Scalar::F32), 2);
            return [zero; 2].into_iter().for_each(|gradient| operands.add(ImageOperands::Grad, gradient));
        }
        let mut level = operands.take(ImageOperands::Bias).unwrap_or_else(|| self.number(Scalar::F32, 0));
        // An explicit level takes no clamp as an operand.
        if let Some(least) = operands.take(ImageOperands::MinLod) {
            level = self.std450(Std450::FMax, self.module.type_of(level), &[level, least]);
        }
        operands.add(ImageOperands::Lod, level);
    }

    pub(super) fn gather_pattern(&mut self, call: Call, pattern: GatherModes, sampling: Sampling) -> Id {
        let Type::Texture(texture) = self.tree[call.arguments[0]].ty else { return Id::NONE };
        let values = self.arguments(call.arguments);
        let roles = (sampling | Sampling::GATHER).roles(texture, None);
        let (mut operands, extras) = self.sort_operands(roles.zip(values[2..].iter().copied()));
        self.add_texel_operands(&mut operands, texture, Flags::empty(), None);
        let component = extras.component.unwrap_or_else(|| self.int(0));
        let head = Ids::from_slice(&[values[0], values[1], component, self.int(pattern.0 as i32)]);
        self.require_gather(&operands);
        let is_linear = pattern == GatherModes::Gather4x1QCOM;
        self.require_capability(if is_linear {
            Capability::ImageGatherLinearQCOM
        } else {
            Capability::ImageGatherExtendedModesQCOM
        });
        let ty = self.type_id(call.node.ty);
        let result = self.module.emit(Op::ImageGatherQCOM, ty, &operands.after(&head));
        self.relax(result, call.node.qualifier.precision)
    }

    /// The instruction gives one struct: the call's own result, and then the members of the footprint.
    pub(super) fn footprint(&mut self, call: Call, sampling: Sampling) -> Id {
        let Type::Texture(texture) = self.tree[call.arguments[0]].ty else { return Id::NONE };
        let (mut values, outputs) = self.evaluate_image_arguments(call);
        let granularity = 2 + sampling.roles(texture, None).filter(|&role| role != Role::Bias).count();
        let mut head = Ids::from_slice(&values[..2]);
        head.extend(values.drain(granularity..granularity + 2));
        let (operands, _) = self.sort_operands(sampling.roles(texture, None).zip(values[2..].iter().copied()));

        let footprint = Self::output_pointer(&outputs[0]);
        let members: Ids = self.module.operand_ids(self.module.pointee(footprint)).collect();
        let parts: Ids = [self.type_id(Type::BOOL)].into_iter().chain(members.iter().copied()).collect();
        let ty = self.module.declare(Op::TypeStruct, Id::NONE, &parts);
        self.name(ty, "ResType");
        self.require_instruction(Op::ImageSampleFootprintNV);
        let result = self.module.emit(Op::ImageSampleFootprintNV, ty, &operands.after(&head));
        for (&member, index) in members.iter().zip(0..) {
            let value = self.extract(result, index + 1);
            let (ty, index) =
                (self.module.pointer_type(self.module.storage_class(footprint), member), self.int(index as i32));
            let pointer = self.module.emit(Op::AccessChain, ty, &[footprint, index]);
            self.module.emit_void(Op::Store, &[pointer, value]);
        }
        self.extract(result, 0)
    }

    pub(super) fn decorate_weights(&mut self, operands: &[Id]) {
        self.decorate_origin(operands[2], 0, Decoration::WeightTextureQCOM);
    }

    pub(super) fn decorate_block_match(&mut self, op: Op, operands: &[Id]) {
        for sampled_image in [operands[0], operands[2]] {
            self.decorate_origin(sampled_image, 0, Decoration::BlockMatchTextureQCOM);
            if matches!(op, Op::ImageBlockMatchWindowSSDQCOM | Op::ImageBlockMatchWindowSADQCOM) {
                self.decorate_origin(sampled_image, 1, Decoration::BlockMatchSamplerQCOM);
            }
        }
        self.require_capability(Capability::TextureBlockMatchQCOM);
    }

    /// Decorates the pointer that a sampled image was loaded from. If it was made of two, `part` 0 is the texture.
    fn decorate_origin(&mut self, sampled_image: Id, part: usize, decoration: Decoration) {
        let mut id = sampled_image;
        loop {
            id = match self.module.op_of(id) {
                Op::SampledImage => self.module.operand_id(id, part),
                Op::Load => return self.module.decorate(self.module.operand_id(id, 0), decoration, &[]),
                _ => return,
            };
        }
    }
}

/// Sampling opcodes count up by one for an explicit level, by two for a depth comparison and by four for projection.
fn lookup_opcode(sampling: Sampling, is_shadow: bool, has_level: bool) -> Op {
    let [sample, fetch, gather] = match sampling.contains(Sampling::SPARSE) {
        true => [Op::ImageSparseSampleImplicitLod, Op::ImageSparseFetch, Op::ImageSparseGather],
        false => [Op::ImageSampleImplicitLod, Op::ImageFetch, Op::ImageGather],
    };
    match sampling {
        _ if sampling.contains(Sampling::FETCH) => fetch,
        _ if sampling.contains(Sampling::GATHER) => Op(gather.0 + u16::from(is_shadow)),
        _ => Op(sample.0
            + u16::from(has_level)
            + 2 * u16::from(is_shadow)
            + 4 * u16::from(sampling.contains(Sampling::PROJECTIVE))),
    }
}
