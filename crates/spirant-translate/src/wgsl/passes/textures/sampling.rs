//! Sampling, comparing and gathering.

use spirant_ir::view::{ImageArguments, View};
use spirant_ir::{Build, Draft, Id, Module};
use spirant_spirv::{Dim, ImageOperands, Op, Std450};

use super::{Access, Arguments};
use crate::Result;
use crate::legalize::{Number, part_of};
use crate::wgsl::builtins::Builtin;
use crate::wgsl::texture::Class;

/// WGSL, "textureSample".
const OFFSETS: std::ops::RangeInclusive<i64> = -8..=7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Implicit,
    Bias(Id),
    Explicit(Id),
    Gradients([Id; 2]),
    /// The first, as for every gather.
    Base,
}

#[derive(Clone, Copy)]
struct Request {
    coordinate: Id,
    layer: Option<Id>,
    reference: Option<Id>,
    /// The channel, or [`Id::NONE`] for depths. None unless it gathers.
    gathered: Option<Id>,
    level: Level,
    offset: Option<Id>,
    /// An offset for each of the four texels that are gathered.
    offsets: Option<Id>,
    has_least_level: bool,
}

fn is_zero(module: &Module, value: Id) -> bool {
    module.uniform_number(value).is_some_and(|number| !number.as_bool())
}

impl Request {
    fn read(module: &Module, id: Id) -> Option<Self> {
        let (coordinate, reference, gathered, arguments) = match module.view(id) {
            View::ImageSample(it) => (it.coordinate, None, None, it.arguments),
            View::ImageGather(it) => (it.coordinate, None, Some(it.component), it.arguments),
            View::ImageCompare(it) => {
                (it.coordinate, Some(it.reference), (it.op == Op::ImageDrefGather).then_some(Id::NONE), it.arguments)
            }
            _ => return None,
        };
        let level = match Level::read(module, arguments) {
            Level::Implicit if gathered.is_some() => Level::Base,
            level => level,
        };
        Some(Self {
            coordinate,
            layer: None,
            reference,
            gathered,
            level,
            offset: arguments.get(ImageOperands::ConstOffset).or(arguments.get(ImageOperands::Offset)),
            offsets: arguments.get(ImageOperands::ConstOffsets).or(arguments.get(ImageOperands::Offsets)),
            has_least_level: arguments.get(ImageOperands::MinLod).is_some_and(|least| !is_zero(module, least)),
        })
    }
}

impl Level {
    fn read(module: &Module, arguments: ImageArguments<'_>) -> Self {
        match (arguments.get(ImageOperands::Lod), arguments.gradients(), arguments.get(ImageOperands::Bias)) {
            (Some(level), ..) if is_zero(module, level) => Self::Base,
            (Some(level), ..) => Self::Explicit(level),
            (_, Some(gradients), _) if gradients.iter().all(|&it| is_zero(module, it)) => Self::Base,
            (_, Some(gradients), _) => Self::Gradients(gradients),
            (.., Some(bias)) if !is_zero(module, bias) => Self::Bias(bias),
            _ => Self::Implicit,
        }
    }
}

impl Access<'_, '_> {
    pub(super) fn sample(&mut self) -> Result<Id> {
        let Some(mut request) = Request::read(self.code.module, self.id) else { return Ok(self.id) };
        let is_integer = self.code.module[self.texture.image.texel].op == Op::TypeInt;
        if request.has_least_level {
            return Err(self.refusal("least level of detail"));
        }
        let needs_nearest = is_integer && request.gathered.is_none();
        let is_flat = matches!(self.texture.image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Rect);
        if needs_nearest && !(is_flat && (request.level == Level::Base || self.has_one_level))
            || is_integer && self.texture.class == Class::Depth
        {
            return Err(self.refusal("sampling of integer textures"));
        }
        self.split_coordinate(&mut request);
        let texel = match request.offsets {
            Some(offsets) => self.gather_apart(request, offsets)?,
            None if needs_nearest => self.gather_nearest(request)?,
            None => self.call(request)?,
        };
        Ok(self.result(texel))
    }

    /// Takes the layer out of the coordinate, and does the division of a projection.
    fn split_coordinate(&mut self, request: &mut Request) {
        let is_projective = matches!(
            self.code.module[self.id].op,
            Op::ImageSampleProjImplicitLod
                | Op::ImageSampleProjExplicitLod
                | Op::ImageSampleProjDrefImplicitLod
                | Op::ImageSampleProjDrefExplicitLod
        );
        let count = self.texture.image.plane_size();
        let whole = self.as_f32(request.coordinate);
        request.coordinate = self.head(whole, count);
        if is_projective {
            let divisor = self.component(whole, count);
            let divisors = self.code.spread(self.code.type_of(request.coordinate), divisor);
            request.coordinate = self.code.binary(Op::FDiv, request.coordinate, divisors);
            request.reference = request.reference.map(|reference| self.code.binary(Op::FDiv, reference, divisor));
        } else if self.texture.image.is_arrayed {
            let layer = self.component(whole, count);
            request.layer = Some(self.rounded(layer));
        }
    }

    fn as_f32(&mut self, value: Id) -> Id {
        let float = self.code.module.float_type(32);
        let ty = self.code.shaped(self.code.type_of(value), float);
        if ty == self.code.type_of(value) { value } else { self.code.emit(Op::FConvert, ty, &[value]) }
    }

    fn rounded(&mut self, value: Id) -> Id {
        let int = self.code.module.int_type(32, true);
        let whole = self.code.math(Std450::RoundEven, &[value]);
        self.code.emit(Op::ConvertFToS, int, &[whole])
    }

    /// Each gather has the texel at its own offset last (Vulkan, "Texel Gathering").
    fn gather_apart(&mut self, request: Request, offsets: Id) -> Result<Id> {
        let mut texels = Arguments::new();
        for index in 0..4 {
            let offset = Some(part_of(self.code, offsets, index));
            let gathered = self.call(Request { offset, ..request })?;
            texels.push(self.code.part(gathered, 3));
        }
        Ok(self.code.compose(&texels))
    }

    /// Integers are never filtered, and can be gathered. At the far corner of a texel, that texel comes last.
    fn gather_nearest(&mut self, request: Request) -> Result<Id> {
        let is_in_texels = self.texture.image.dim == Dim::Rect;
        let size = self.size_as(self.code.type_of(request.coordinate));
        let code = &mut *self.code;
        let texels = if is_in_texels { request.coordinate } else { code.binary(Op::FMul, request.coordinate, size) };
        let near = code.math(Std450::Floor, &[texels]);
        let far = code.by(Op::FAdd, near, 1.0);
        let coordinate = if is_in_texels { far } else { code.binary(Op::FDiv, far, size) };
        let mut channels = Arguments::new();
        for channel in 0..4 {
            let gathered = Some(self.code.module.uint(channel));
            let four = self.call(Request { coordinate, gathered, level: Level::Base, ..request })?;
            channels.push(self.code.part(four, 3));
        }
        Ok(self.code.compose(&channels))
    }

    /// The size of the first level, in the type of a coordinate.
    fn size_as(&mut self, ty: Id) -> Id {
        let size = self.size(None);
        let size = self.head(size, self.code.module.component_count(ty));
        self.code.emit(Op::ConvertUToF, ty, &[size])
    }

    /// A distance in texels of the first level, as one between coordinates.
    fn normalized(&mut self, texels: Id) -> Id {
        let size = self.size_as(self.code.type_of(texels));
        self.code.binary(Op::FDiv, texels, size)
    }

    /// Gives a second component to what has one, if the texture is a row.
    fn widened(&mut self, value: Id, second: impl Into<Number>) -> Id {
        if !self.texture.is_row() {
            return value;
        }
        let second = self.code.like(value, second);
        let component = self.code.type_of(value);
        let ty = self.code.module.vector_type(component, 2);
        if self.code.module.is_constant(value) {
            return self.code.module.constant_composite(ty, [value, second]);
        }
        self.code.compose(&[value, second])
    }

    /// Leaves an offset only if WGSL takes it. Any other moves the coordinate, if the level is known to be the first.
    fn place_offset(&mut self, request: &mut Request) -> Result<()> {
        let Some(offset) = request.offset.take() else { return Ok(()) };
        let offset = self.code.with_sign(offset, true);
        let count = self.texture.image.plane_size();
        let is_small =
            |index| self.code.module.component(offset, index).is_some_and(|it| OFFSETS.contains(&it.as_i64()));
        if (0..count).all(is_small) {
            request.offset = Some(self.widened(offset, 0));
        } else if request.level == Level::Base || self.has_one_level {
            let distance =
                self.code.value(self.code.type_of(request.coordinate), Draft::unary(Op::ConvertSToF, offset));
            let distance = self.normalized(distance);
            request.coordinate = self.code.binary(Op::FAdd, request.coordinate, distance);
        } else {
            return Err(self.refusal("sampling at an offset that varies, or is outside -8 to 7"));
        }
        Ok(())
    }

    /// The function, and its arguments that choose the level.
    fn choose_function(&mut self, request: Request) -> Result<(Builtin, Arguments)> {
        let is_depth = self.texture.class == Class::Depth;
        let float = self.code.module.float_type(32);
        let (builtin, levels): (Builtin, &[Id]) = match (request.gathered, request.reference, request.level) {
            (Some(_), Some(_), Level::Base) => (Builtin::GatherCompare, &[]),
            (Some(_), None, Level::Base) => (Builtin::Gather, &[]),
            (Some(_), ..) => return Err(self.refusal("gathers from other levels than the first")),
            (_, Some(_), Level::Implicit) => (Builtin::Compare, &[]),
            (_, Some(_), level) if level == Level::Base || self.has_one_level => (Builtin::CompareLevel, &[]),
            (.., Level::Implicit) => (Builtin::Sample, &[]),
            (.., Level::Base) if is_depth => (Builtin::SampleLevel, &[self.code.module.uint(0)]),
            _ if is_depth && self.has_one_level => (Builtin::SampleLevel, &[self.code.module.uint(0)]),
            (_, None, Level::Explicit(level)) if is_depth => (Builtin::SampleLevel, &[self.rounded(level)]),
            _ if is_depth => return Err(self.refusal("depth comparisons at a chosen level of detail")),
            (.., Level::Base) => (Builtin::SampleLevel, &[self.code.number(float, 0.0)]),
            (.., Level::Explicit(level)) => (Builtin::SampleLevel, &[self.as_f32(level)]),
            (.., Level::Gradients(_)) if self.has_one_level => (Builtin::SampleLevel, &[self.code.number(float, 0.0)]),
            (.., Level::Bias(bias)) => (Builtin::SampleBias, &[self.as_f32(bias)]),
            (.., Level::Gradients(gradients)) => (Builtin::SampleGrad, &gradients.map(|it| self.widened(it, 0.0))),
        };
        Ok((builtin, Arguments::from_slice(levels)))
    }

    fn call(&mut self, mut request: Request) -> Result<Id> {
        if self.texture.image.dim == Dim::Rect {
            request.coordinate = self.normalized(request.coordinate);
        }
        self.place_offset(&mut request)?;
        let (builtin, levels) = self.choose_function(request)?;
        let is_depth = self.texture.class == Class::Depth;
        let channel = request.gathered.filter(|_| !is_depth);
        if channel.is_some_and(|channel| self.code.module.index(channel).is_none_or(|index| index > 3)) {
            return Err(self.refusal("gathers from a channel that is not fixed"));
        }
        let mut arguments: Arguments = channel.into_iter().collect();
        arguments.extend([self.image, self.sampler, self.widened(request.coordinate, 0.5)]);
        arguments.extend(request.layer.into_iter().chain(request.reference).chain(levels).chain(request.offset));
        if !is_depth || request.gathered.is_some() {
            let ty = self.texel_type();
            return Ok(builtin.call(self.code, ty, &arguments));
        }
        let depth = builtin.call(self.code, self.texture.image.texel, &arguments);
        Ok(if request.reference.is_some() { depth } else { self.depth_as_texel(depth) })
    }
}
