//! Images and samplers. The type of an image's texels follows from the function that is applied to it.

use spirant_ir::{Build, Draft, Id, ImageUsage};
use spirant_spirv::{Decoration, Dim, ImageFormat, ImageOperands, Op, StorageClass};

use super::{Access, Action, Memory, Storage, Tag};
use crate::code::Code;
use crate::tree::ImageOperation;
use crate::types::{Image, ImageAccess, Scalar};

fn texel_type(code: &mut Code, scalar: Scalar) -> Id {
    if scalar == Scalar::I32 { code.module.int_type(32, true) } else { code.ty(scalar) }
}

pub(super) fn image_type(code: &mut Code, image: Image, scalar: Scalar) -> Id {
    let texel = texel_type(code, scalar);
    code.module.image_type(spirant_ir::Image {
        texel,
        dim: match image.dimensions {
            _ if image.is_buffer => Dim::Buffer,
            1 => Dim::Dim1D,
            2 => Dim::Dim2D,
            _ => Dim::Dim3D,
        },
        // Vulkan ignores what a type says of depth.
        is_depth: Some(false),
        is_arrayed: image.is_array,
        is_multisampled: false,
        usage: if image.access == ImageAccess::Read { ImageUsage::Sampled } else { ImageUsage::Storage },
        format: ImageFormat::Unknown,
    })
}

impl Memory {
    /// The variable of an image or a sampler.
    pub(super) fn handle(&mut self, code: &mut Code, tag: Tag, scalar: Scalar) -> Id {
        let (slot, ty, access) = match self.object(tag).storage {
            Storage::Image(slot, image) => (slot, image_type(code, image, scalar), image.access),
            Storage::Sampler(slot) => (slot, code.module.sampler_type(), ImageAccess::Read),
            _ => return Id::NONE,
        };
        if !self.handles.contains_key(&(tag, scalar)) {
            let variable = code.module.global_variable(StorageClass::UniformConstant, ty, None);
            self.bind(&mut code.module, variable, slot);
            match access {
                ImageAccess::Read => {}
                ImageAccess::Write => code.module.decorate(variable, Decoration::NonReadable),
                ImageAccess::ReadWrite => code.module.decorate(variable, Decoration::Coherent),
            }
            self.handles.insert((tag, scalar), variable);
        }
        self.handles[&(tag, scalar)]
    }

    /// What such a variable holds, which each function loads once at its start.
    fn loaded(&mut self, code: &mut Code, variable: Id) -> Id {
        let ty = code.module.held_type(variable).expect("all pointers are typed");
        *self.loaded_handles.entry((code.function.id, variable)).or_insert_with(|| {
            let load = code.module.create(ty, Draft::load(variable));
            code.function.blocks[0].body.insert(0, load);
            load
        })
    }

    /// `ids` are the image's tag, the sampler's, the coordinates and the texel, as far as the operation has them.
    pub(super) fn image(
        &mut self,
        code: &mut Code,
        [tag, sampler]: [Tag; 2],
        access: &Access,
        ids: &[Id],
        ty: Id,
    ) -> Id {
        let object = self.object(tag);
        let (&Storage::Image(_, kind), Action::Image(operation)) = (&object.storage, access.action) else {
            return Id::NONE;
        };
        let scalar =
            if operation == ImageOperation::Size { object.usage.texel.unwrap_or(Scalar::F32) } else { access.scalar };
        let variable =
            if self.image_parameters.contains_key(&ids[0]) { ids[0] } else { self.handle(code, tag, scalar) };
        let (image, ids) = (self.loaded(code, variable), &ids[1..]);
        let component = texel_type(code, scalar);
        let texel = code.vector_type(component, 4);
        let has_levels = kind.access == ImageAccess::Read && !kind.is_buffer;
        let at_level = |op, ids: [Id; 2], level: Id| Draft::new(op, ids).with([ImageOperands::Lod.0]).with([level]);
        let zero = code.word(0);
        let value = match operation {
            ImageOperation::Size if has_levels => return code.emit(Op::ImageQuerySizeLod, ty, &[image, zero]),
            ImageOperation::Size => return code.emit(Op::ImageQuerySize, ty, &[image]),
            ImageOperation::Write => {
                let value = if scalar == Scalar::I32 { code.emit(Op::Bitcast, texel, &ids[1..]) } else { ids[1] };
                code.emit(Op::ImageWrite, Id::NONE, &[image, ids[0], value]);
                return Id::NONE;
            }
            ImageOperation::Sample => {
                let both = code.module.sampled_image_type(code.module[image].ty);
                let sampler = self.handle(code, sampler, Scalar::F32);
                let (sampler, float) = (self.loaded(code, sampler), code.ty(Scalar::F32));
                let (both, level) = (code.emit(Op::SampledImage, both, &[image, sampler]), code.module.zero(float));
                code.add(texel, at_level(Op::ImageSampleExplicitLod, [both, ids[1]], level))
            }
            _ if has_levels => code.add(texel, at_level(Op::ImageFetch, [image, ids[0]], zero)),
            _ => code.emit(
                if kind.access == ImageAccess::Read { Op::ImageFetch } else { Op::ImageRead },
                texel,
                &[image, ids[0]],
            ),
        };
        if texel == ty { value } else { code.emit(Op::Bitcast, ty, &[value]) }
    }
}
