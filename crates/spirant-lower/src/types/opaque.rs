//! Images, other handles, types that take arguments, and types that the shader spells in SPIR-V.

use spirant_spirv::build::{Id, NO_OPERANDS, Word, pack_string};
use spirant_spirv::{Capability, Dim as SpirvDim, ImageFormat, Op, Version, words};
use spirant_tree::{
    Dim, Format, GenericId, GenericKind, NodeId, NodeKind, Opaque, Scalar, Size, SpirvTypeId, SpirvTypeOperand,
    Texture, TextureKind, Value,
};

use crate::constant::literal_words;
use crate::lowerer::Lowerer;
use crate::operands::Ids;

impl Lowerer<'_> {
    pub fn texture_type(&mut self, texture: Texture, format: Option<Format>) -> Id {
        if texture.kind == TextureKind::Sampler {
            return self.module.intern(Op::TypeSampler, Id::NONE, NO_OPERANDS);
        }
        let image = self.image_type(texture, format);
        // From SPIR-V 1.6 on, a buffer cannot be combined with a sampler.
        if texture.kind == TextureKind::Combined && !(texture.dim == Dim::Buffer && self.since(Version::V1_6)) {
            return self.module.intern(Op::TypeSampledImage, Id::NONE, &[image]);
        }
        image
    }

    fn image_type(&mut self, texture: Texture, format: Option<Format>) -> Id {
        let dim = match (texture.kind, texture.dim) {
            (TextureKind::Subpass, _) => SpirvDim::SubpassData,
            (TextureKind::Attachment, _) => SpirvDim::TileImageDataEXT,
            (_, Dim::D1) => SpirvDim::Dim1D,
            (_, Dim::D2) => SpirvDim::Dim2D,
            (_, Dim::D3) => SpirvDim::Dim3D,
            (_, Dim::Cube) => SpirvDim::Cube,
            (_, Dim::Rect) => SpirvDim::Rect,
            (_, Dim::Buffer) => SpirvDim::Buffer,
        };
        let sampled = matches!(texture.kind, TextureKind::Combined | TextureKind::Separate);
        let format = ImageFormat(format.map_or(0, |format| format as u32));
        self.require_image(texture, dim, sampled, format);
        let component = self.scalar_type(texture.sampled);
        let [depth, arrayed, multisampled] =
            [texture.is_shadow(), texture.is_arrayed(), texture.is_multisampled()].map(u32::from);
        let usage: u32 = if sampled { 1 } else { 2 };
        self.module.intern(
            Op::TypeImage,
            Id::NONE,
            &words![component, dim.0, depth, arrayed, multisampled, usage, format.0],
        )
    }

    fn require_image(&mut self, texture: Texture, dim: SpirvDim, sampled: bool, format: ImageFormat) {
        let by_usage = |texture, image| Some(if sampled { texture } else { image });
        let for_dim = match dim {
            SpirvDim::Buffer => by_usage(Capability::SampledBuffer, Capability::ImageBuffer),
            SpirvDim::Dim1D => by_usage(Capability::Sampled1D, Capability::Image1D),
            SpirvDim::Rect => by_usage(Capability::SampledRect, Capability::ImageRect),
            SpirvDim::Cube if texture.is_arrayed() => {
                by_usage(Capability::SampledCubeArray, Capability::ImageCubeArray)
            }
            SpirvDim::SubpassData => Some(Capability::InputAttachment),
            _ => None,
        };
        let multisampled_image = texture.is_image() && texture.is_multisampled();
        let format_needs = format.entry().map_or(&[][..], |entry| entry.capabilities());
        let needed = [
            for_dim,
            multisampled_image.then_some(Capability::StorageImageMultisample),
            (multisampled_image && texture.is_arrayed()).then_some(Capability::ImageMSArray),
            Some(Capability::StorageImageExtendedFormats).filter(|extended| format_needs.contains(extended)),
        ];
        needed.into_iter().flatten().for_each(|capability| self.module.capability(capability));

        if texture.kind == TextureKind::Attachment {
            self.require(Capability::TileImageColorReadAccessEXT, "SPV_EXT_shader_tile_image");
        }
        if texture.sampled == Scalar::F16 {
            self.require(Capability::Float16ImageAMD, "SPV_AMD_gpu_shader_half_float_fetch");
        }
        if texture.sampled.bits() == 64 || format_needs.contains(&Capability::Int64ImageEXT) {
            self.require(Capability::Int64ImageEXT, "SPV_EXT_shader_image_int64");
        }
    }

    pub(super) fn opaque_type(&mut self, opaque: Opaque) -> Id {
        let op = match opaque {
            Opaque::AtomicCounter => {
                self.module.capability(Capability::AtomicStorage);
                return self.scalar_type(Scalar::U32);
            }
            Opaque::AccelerationStructure => Op::TypeAccelerationStructureKHR,
            Opaque::RayQuery => Op::TypeRayQueryKHR,
            Opaque::HitObjectNv => Op::TypeHitObjectNV,
            Opaque::HitObjectExt => Op::TypeHitObjectEXT,
        };
        match opaque {
            Opaque::HitObjectNv => {
                self.require(Capability::ShaderInvocationReorderNV, "SPV_NV_shader_invocation_reorder")
            }
            Opaque::HitObjectExt => {
                self.require(Capability::ShaderInvocationReorderEXT, "SPV_EXT_shader_invocation_reorder")
            }
            Opaque::AccelerationStructure if self.shader.stage.traces_rays() => {}
            _ => self.require(Capability::RayQueryKHR, "SPV_KHR_ray_query"),
        }
        self.module.intern(op, Id::NONE, NO_OPERANDS)
    }

    pub(super) fn generic_type(&mut self, id: GenericId, component: Option<Scalar>) -> Id {
        let generic = &self.tree[id];
        if let (GenericKind::LongVector, Some(scalar), [Size { value: size @ 1.., node: None }]) =
            (generic.kind, component, &generic.arguments[..])
        {
            if !(2..=4).contains(size) {
                self.require(Capability::LongVectorEXT, "SPV_EXT_long_vector");
            }
            let component = self.scalar_type(scalar);
            return self.module.intern(Op::TypeVector, Id::NONE, &words![component, *size]);
        }
        let (op, capability, extension, arguments) = generic_form(generic.kind);
        self.require(capability, extension);
        let argument = |index: usize| generic.arguments.get(index).copied().unwrap_or(Size::fixed(0));
        let mut operands: Ids = component.map(|scalar| self.scalar_type(scalar)).into_iter().collect();
        operands.extend(generic.spirv_component.map(|id| self.type_id(spirant_tree::Type::Spirv(id))));
        if generic.kind == GenericKind::TensorView {
            operands.push(self.size(argument(0), Scalar::U32));
            operands.push(self.size(argument(1), Scalar::Bool));
            let permutation = 2..2 + argument(0).value.min(5) as usize;
            operands.extend(permutation.map(|index| self.size(argument(index), Scalar::U32)));
        }
        operands.extend(arguments.map(|index| self.size(argument(index), Scalar::U32)));

        if let Some(scalar) = component {
            self.require_generic_component(generic.kind, scalar);
        }
        self.module.intern(op, Id::NONE, &operands)
    }

    fn require_generic_component(&mut self, kind: GenericKind, scalar: Scalar) {
        self.module.capability(match scalar {
            _ if kind == GenericKind::LongVector => return,
            Scalar::F16 => Capability::Float16,
            Scalar::I8 | Scalar::U8 => Capability::Int8,
            Scalar::BFloat16 if kind.is_matrix() => Capability::BFloat16CooperativeMatrixKHR,
            Scalar::E5M2 | Scalar::E4M3 if kind.is_matrix() => Capability::Float8CooperativeMatrixEXT,
            _ => return,
        });
    }

    pub(super) fn spelt_type(&mut self, id: SpirvTypeId) -> Id {
        let spelt = &self.tree[id];
        let mut operands = Vec::new();
        for operand in &spelt.operands {
            match *operand {
                SpirvTypeOperand::Constant(node) if self.tree[node].is_literal() => {
                    self.push_literal(node, &mut operands)
                }
                SpirvTypeOperand::Constant(node) => operands.push(self.constant_expression(node).word()),
                SpirvTypeOperand::Type(ty) => operands.push(self.type_id(ty).word()),
            }
        }
        self.module.intern(Op(spelt.instruction.opcode as u16), Id::NONE, &operands)
    }

    /// Appends a constant or a string as a literal operand.
    pub fn push_literal(&self, node: NodeId, words: &mut Vec<u32>) {
        match self.tree[node].kind {
            NodeKind::String(text) => words.extend(pack_string(&self.names[text])),
            _ => words.extend_from_slice(&literal_words(self.tree.scalar_constant(node).unwrap_or(Value::uint(0)))),
        }
    }
}

/// The opcode of a generic type, what it needs, and which of its arguments are operands as they stand.
#[rustfmt::skip]
fn generic_form(kind: GenericKind) -> (Op, Capability, &'static str, std::ops::Range<usize>) {
    use GenericKind::*;
    match kind {
        CooperativeMatrixNv => (Op::TypeCooperativeMatrixNV, Capability::CooperativeMatrixNV, "SPV_NV_cooperative_matrix", 1..4),
        CooperativeMatrix => (Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR, "SPV_KHR_cooperative_matrix", 0..4),
        CooperativeVector => (Op::TypeVectorIdEXT, Capability::CooperativeVectorNV, "SPV_NV_cooperative_vector", 0..1),
        LongVector => (Op::TypeVectorIdEXT, Capability::LongVectorEXT, "SPV_EXT_long_vector", 0..1),
        TensorLayout => (Op::TypeTensorLayoutNV, Capability::TensorAddressingNV, "SPV_NV_tensor_addressing", 0..2),
        TensorView => (Op::TypeTensorViewNV, Capability::TensorAddressingNV, "SPV_NV_tensor_addressing", 0..0),
        Tensor => (Op::TypeTensorARM, Capability::TensorsARM, "SPV_ARM_tensors", 0..1),
    }
}
