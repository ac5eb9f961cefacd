//! Turns each instruction on an image into a texture function, with the arguments in WGSL's order.

mod sampling;
mod texels;

use smallvec::SmallVec;
use spirant_ir::view::{SampledImage, View};
use spirant_ir::{Build, Draft, Id, Module};
use spirant_spirv::{Class, Dim, ExecutionModel, Op};

use super::built_ins::Inputs;
use crate::legalize::{Code, Entry, ImageUses, part_of, try_rewrite_ops};
use crate::wgsl::Options;
use crate::wgsl::builtins::Builtin;
use crate::wgsl::texture::{self, Texture};
use crate::{Refusal, Result};

type Arguments = SmallVec<[Id; 8]>;

/// One instruction on one texture.
struct Access<'a, 'c> {
    code: &'a mut Code<'c>,
    id: Id,
    texture: Texture,
    image: Id,
    /// [`Id::NONE`] if the instruction takes none.
    sampler: Id,
    has_one_level: bool,
}

pub fn lower(module: &mut Module, entry: &Entry, uses: &ImageUses, options: &Options) -> Result<()> {
    let mut inputs = Inputs::new(entry);
    let is_wanted = |op: Op| op.class() == Class::Image && op != Op::SampledImage;
    try_rewrite_ops(module, is_wanted, |code, id| {
        let handle = code.module.args(id).next().unwrap_or_default();
        let SampledImage { image, sampler } =
            code.module.get(handle).unwrap_or(SampledImage { image: handle, sampler: Id::NONE });
        let Some(texture) = Texture::of(code.module, uses, image) else { return Ok(id) };
        let is_promised = texture.class == texture::Class::Depth || !code.module.is_float(texture.image.texel);
        let has_one_level = texture.image.dim == Dim::Rect || is_promised && options.single_level_textures;
        let mut access = Access { code, id, texture, image, sampler, has_one_level };
        access.check(entry.stage, uses)?;
        match access.code.module.view(id) {
            View::ImageSample(_) | View::ImageCompare(_) | View::ImageGather(_) => access.sample(),
            View::ImageRead(_) | View::ImageWrite(_) => access.transfer(&mut inputs),
            View::ImageQuery(query) => Ok(access.query(query)),
            View::ImageQueryLod(_) => Err(access.refusal("queries of the level of detail")),
            _ => Ok(id),
        }
    })?;
    Ok(())
}

impl Access<'_, '_> {
    fn refusal(&self, lacked: &str) -> Refusal {
        Refusal::new(self.id, lacked)
    }

    fn check(&self, stage: ExecutionModel, uses: &ImageUses) -> Result<()> {
        let module = &*self.code.module;
        let op = module[self.id].op;
        let is_implicit = matches!(
            op,
            Op::ImageSampleImplicitLod
                | Op::ImageSampleDrefImplicitLod
                | Op::ImageSampleProjImplicitLod
                | Op::ImageSampleProjDrefImplicitLod
        );
        let sampler = uses.of(module, self.sampler);
        let lacked = match self.texture.dimension() {
            Err(lacked) => lacked,
            _ if module[module[self.id].ty].op == Op::TypeStruct => "sparse textures",
            _ if self.code.width(self.texture.image.texel) != 32 => "texels of other than 32 bits",
            _ if is_implicit && stage != ExecutionModel::Fragment => "derivatives outside fragment shaders",
            _ if op == Op::ImageWrite && stage == ExecutionModel::Vertex => "writes to memory in vertex shaders",
            _ if self.sampler.is_some() && sampler.compares && sampler.samples => "samplers that compare only at times",
            _ => return Ok(()),
        };
        Err(self.refusal(lacked))
    }

    /// A component of a vector. A scalar is its own.
    fn component(&mut self, value: Id, index: u32) -> Id {
        if self.code.module.is_vector(self.code.type_of(value)) { part_of(self.code, value, index) } else { value }
    }

    /// The first components of a vector.
    fn head(&mut self, value: Id, count: u32) -> Id {
        let ty = self.code.type_of(value);
        if self.code.module.component_count(ty) == count {
            return value;
        }
        if count == 1 || matches!(self.code.module[value].op, Op::CompositeConstruct | Op::ConstantComposite) {
            let components: Arguments = (0..count).map(|index| self.component(value, index)).collect();
            return self.code.compose(&components);
        }
        let component = self.code.module.component_type(ty);
        let ty = self.code.module.vector_type(component, count);
        self.code.add(ty, Draft::shuffle(value, value, 0..count))
    }

    /// What `textureDimensions` gives.
    fn size(&mut self, level: Option<Id>) -> Id {
        let uint = self.code.module.int_type(32, false);
        let count = self.texture.size_count();
        let ty = if count == 1 { uint } else { self.code.module.vector_type(uint, count) };
        let arguments: Arguments = [self.image].into_iter().chain(level).collect();
        Builtin::Dimensions.call(self.code, ty, &arguments)
    }

    /// The type of four channels of the texture.
    fn texel_type(&mut self) -> Id {
        self.code.module.vector_type(self.texture.image.texel, 4)
    }

    /// Vulkan gives a depth as the red of a texel ("Conversion to RGBA").
    fn depth_as_texel(&mut self, depth: Id) -> Id {
        let [zero, one] = [0.0, 1.0].map(|number| self.code.like(depth, number));
        self.code.compose(&[depth, zero, zero, one])
    }

    /// Gives a texel the type of the instruction's result, which may have fewer channels or another sign.
    fn result(&mut self, texel: Id) -> Id {
        let ty = self.code.type_of(self.id);
        let texel = self.head(texel, self.code.module.component_count(ty));
        self.code.cast(ty, texel)
    }
}
