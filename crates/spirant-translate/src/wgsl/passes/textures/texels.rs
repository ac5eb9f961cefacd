//! Reading and writing single texels, and measuring textures.

use spirant_ir::view::{ImageArguments, ImageQuery, View};
use spirant_ir::{Build, Id};
use spirant_spirv::{BuiltIn, Dim, ImageOperands, Op};

use super::{Access, Arguments};
use crate::Result;
use crate::wgsl::builtins::Builtin;
use crate::wgsl::passes::built_ins::Inputs;
use crate::wgsl::texture::Class;

const FACES: u64 = 6;

/// What follows the image.
struct Transfer {
    coordinate: Id,
    written: Option<Id>,
    offset: Option<Id>,
    level: Option<Id>,
    sample: Option<Id>,
}

impl Transfer {
    fn new(coordinate: Id, written: Option<Id>, arguments: ImageArguments<'_>) -> Self {
        let offset = arguments.get(ImageOperands::ConstOffset).or(arguments.get(ImageOperands::Offset));
        let [level, sample] = [ImageOperands::Lod, ImageOperands::Sample].map(|bit| arguments.get(bit));
        Self { coordinate, written, offset, level, sample }
    }
}

impl Access<'_, '_> {
    pub(super) fn transfer(&mut self, inputs: &mut Inputs<'_>) -> Result<Id> {
        let transfer = match self.code.module.view(self.id) {
            View::ImageRead(read) => Transfer::new(read.coordinate, None, read.arguments),
            View::ImageWrite(write) => Transfer::new(write.coordinate, Some(write.texel), write.arguments),
            _ => return Ok(self.id),
        };
        let mut arguments = Arguments::from_slice(&[self.image, self.position(&transfer, inputs)]);
        if self.texture.has_layers() {
            arguments.push(self.component(transfer.coordinate, self.texture.image.texel_coordinates() - 1));
        }
        let ty = self.texel_type();
        if let Class::Storage { .. } = self.texture.class {
            if transfer.level.is_some() {
                return Err(self.refusal("levels of storage textures"));
            }
            if let Some(texel) = transfer.written {
                arguments.push(self.all_channels(texel));
                return Ok(Builtin::WriteTexel.call(self.code, Id::NONE, &arguments));
            }
            let texel = Builtin::ReadTexel.call(self.code, ty, &arguments);
            return Ok(self.result(texel));
        }
        let int = self.code.module.int_type(32, true);
        arguments.push(transfer.sample.or(transfer.level).unwrap_or_else(|| self.code.number(int, 0)));
        let texel = if self.texture.class == Class::Depth {
            let depth = Builtin::Fetch.call(self.code, self.texture.image.texel, &arguments);
            self.depth_as_texel(depth)
        } else {
            Builtin::Fetch.call(self.code, ty, &arguments)
        };
        Ok(self.result(texel))
    }

    /// Where the texel is within its layer.
    fn position(&mut self, transfer: &Transfer, inputs: &mut Inputs<'_>) -> Id {
        let count = self.texture.image.texel_coordinates() - u32::from(self.texture.has_layers());
        let mut position = self.head(transfer.coordinate, count);
        let ty = self.code.type_of(position);
        if let Some(offset) = transfer.offset {
            position = self.code.binary(Op::IAdd, position, offset);
        }
        match self.texture.image.dim {
            // Its coordinate is always zero.
            Dim::SubpassData => {
                let fragment = inputs.load(self.code, BuiltIn::FragCoord);
                let fragment = self.head(fragment, 2);
                self.code.emit(Op::ConvertFToS, ty, &[fragment])
            }
            // A texel buffer fills the rows of a texture.
            Dim::Buffer => {
                let index = self.code.with_sign(position, false);
                let size = self.size(None);
                let width = self.code.part(size, 0);
                let position = [Op::UMod, Op::UDiv].map(|op| self.code.binary(op, index, width));
                self.code.compose(&position)
            }
            _ if self.texture.is_row() => {
                let row = self.code.number(ty, 0);
                self.code.compose(&[position, row])
            }
            _ => position,
        }
    }

    fn all_channels(&mut self, texel: Id) -> Id {
        let ty = self.texel_type();
        if self.code.module.component_count(self.code.type_of(texel)) == 4 {
            return self.code.cast(ty, texel);
        }
        let mut channels = self.code.decompose(texel);
        let component = self.code.type_of(channels[0]);
        let zero = self.code.module.zero(component);
        channels.resize(4, zero);
        let texel = self.code.compose(&channels);
        self.code.cast(ty, texel)
    }

    pub(super) fn query(&mut self, ImageQuery { op, level, .. }: ImageQuery) -> Id {
        let uint = self.code.module.int_type(32, false);
        let answer = match op {
            Op::ImageQueryLevels => Builtin::Levels.call(self.code, uint, &[self.image]),
            Op::ImageQuerySamples => Builtin::Samples.call(self.code, uint, &[self.image]),
            _ => self.measure(level),
        };
        self.code.cast(self.code.type_of(self.id), answer)
    }

    fn measure(&mut self, level: Option<Id>) -> Id {
        let uint = self.code.module.int_type(32, false);
        let mut size = self.size(level);
        if self.texture.image.dim == Dim::Buffer {
            let sides = self.code.decompose(size);
            return self.code.binary(Op::IMul, sides[0], sides[1]);
        }
        if self.texture.is_row() {
            size = self.code.part(size, 0);
        }
        if !self.texture.image.is_arrayed {
            return size;
        }
        let mut layers = Builtin::Layers.call(self.code, uint, &[self.image]);
        if self.texture.is_unfolded() {
            layers = self.code.by(Op::UDiv, layers, FACES);
        }
        let ty = self.code.shaped(self.code.type_of(self.id), uint);
        self.code.emit(Op::CompositeConstruct, ty, &[size, layers])
    }
}
