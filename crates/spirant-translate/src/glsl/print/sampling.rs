//! Sampling and gathering. The name of each function is put together from what it takes (GLSL 4.60, 8.9).

use spirant_ir::view::{CompositeExtract, ImageArguments, View};
use spirant_ir::{Id, Image};
use spirant_numeric::Scalar;
use spirant_spirv::{Dim, ImageOperands as Operands, Op};

use super::handles::dimension;
use super::{Printer, is_sparse};
use crate::Result;
use crate::glsl::tables::features::{self, Feature};
use crate::print::{Precedence, Syntax};

#[derive(Clone, Copy)]
enum Level {
    Implicit,
    Explicit(Id),
    Gradients([Id; 2]),
    /// Level 0, for a sampler that takes no level.
    NoGradients,
}

struct Sampling<'m> {
    id: Id,
    handle: Id,
    image: Image,
    coordinate: Id,
    reference: Option<Id>,
    component: Option<Id>,
    arguments: ImageArguments<'m>,
    level: Level,
    is_gather: bool,
    is_projective: bool,
}

impl Sampling<'_> {
    fn offset(&self) -> Option<Id> {
        self.arguments.get(Operands::ConstOffset).or(self.arguments.get(Operands::Offset))
    }

    fn offsets(&self) -> Option<Id> {
        self.arguments.get(Operands::ConstOffsets).or(self.arguments.get(Operands::Offsets))
    }

    fn coordinates(&self) -> u32 {
        self.image.plane_size() + u32::from(self.image.is_arrayed)
    }

    /// Whether it compares, with a sampler for which core GLSL has no explicit level.
    fn is_wide_shadow(&self) -> bool {
        self.reference.is_some() && !self.is_gather && self.coordinates() > 2
    }
}

impl<'a> Printer<'a> {
    fn sampling(&self, id: Id) -> Result<Sampling<'a>> {
        let (handle, coordinate, reference, component, arguments) = match self.module.view(id) {
            View::ImageSample(it) => (it.sampled_image, it.coordinate, None, None, it.arguments),
            View::ImageCompare(it) => (it.sampled_image, it.coordinate, Some(it.reference), None, it.arguments),
            View::ImageGather(it) => (it.sampled_image, it.coordinate, None, Some(it.component), it.arguments),
            _ => return self.refuse("such sampling"),
        };
        let op = self.module[id].op;
        let image = self.image_of(handle)?;
        let is_gather = component.is_some() || matches!(op, Op::ImageDrefGather | Op::ImageSparseDrefGather);
        let is_projective = matches!(
            op,
            Op::ImageSampleProjImplicitLod
                | Op::ImageSampleProjExplicitLod
                | Op::ImageSampleProjDrefImplicitLod
                | Op::ImageSampleProjDrefExplicitLod
        );
        let level = Level::Implicit;
        let mut sampling = Sampling {
            id,
            handle,
            image,
            coordinate,
            reference,
            component,
            arguments,
            level,
            is_gather,
            is_projective,
        };
        let is_zero = |level: Id| self.module.number(level).is_some_and(|level| level.as_f64() == 0.0);
        sampling.level = match (arguments.get(Operands::Lod), arguments.gradients()) {
            (Some(level), _) if is_zero(level) && sampling.is_wide_shadow() && sampling.coordinates() == 3 => {
                Level::NoGradients
            }
            (Some(level), _) if image.dim != Dim::Rect => Level::Explicit(level),
            (_, Some(gradients)) => Level::Gradients(gradients),
            _ => Level::Implicit,
        };
        Ok(sampling)
    }

    pub fn sample(&mut self, id: Id, least: Precedence) -> Result<()> {
        let sampling = self.sampling(id)?;
        let gives_one =
            sampling.reference.is_some() && !sampling.is_gather && (!self.target.is_legacy() || self.target.is_es);
        self.texel(id, self.texel_scalar(sampling.image), if gives_one { 1 } else { 4 }, least, |printer| {
            if printer.target.is_legacy() {
                printer.old_function(&sampling)
            } else {
                printer.function_name(&sampling)
            }?;
            printer.enclosed(|printer| printer.sampling_arguments(&sampling))
        })
    }

    fn function_name(&mut self, sampling: &Sampling<'_>) -> Result<()> {
        let has = |bit| sampling.arguments.mask.contains(bit);
        let is_sparse = is_sparse(self.module[sampling.id].op);
        let is_explicit = matches!(sampling.level, Level::Explicit(_));
        let is_graded = matches!(sampling.level, Level::Gradients(_) | Level::NoGradients);
        let is_shadow_array = sampling.is_wide_shadow() && sampling.image.is_arrayed;
        if is_graded && is_shadow_array && sampling.image.dim == Dim::Cube {
            return self.refuse("gradients for an array of shadow cubes");
        }
        let has_late_offset =
            sampling.offset().is_some() && !is_graded && (self.target.is_es || self.target.version < 430);
        let parts = [
            (true, if is_sparse { "sparseTexture" } else { "texture" }, &features::ALWAYS),
            (sampling.is_gather, "Gather", &features::GATHERS),
            (sampling.is_projective, "Proj", &features::ALWAYS),
            (is_explicit, "Lod", &features::ALWAYS),
            (is_graded, "Grad", &features::ALWAYS),
            (sampling.offset().is_some(), "Offset", &features::ALWAYS),
            (sampling.offsets().is_some(), "Offsets", &features::GATHER_OFFSETS),
            (
                has(Operands::MinLod),
                "Clamp",
                if sampling.is_projective { &features::NO_CLAMPS } else { &features::LEVEL_CLAMPS },
            ),
            (sampling.is_gather && is_explicit, "AMD", &features::GATHER_LEVELS),
            ((is_sparse || has(Operands::MinLod)) && !(sampling.is_gather && is_explicit), "ARB", &features::ALWAYS),
            (sampling.is_gather && has(Operands::Bias), "", &features::GATHER_LEVELS),
            (sampling.is_wide_shadow() && is_explicit, "", &features::SHADOW_LEVELS),
            (is_shadow_array && (has(Operands::Bias) || has_late_offset), "", &features::SHADOW_LEVELS),
        ];
        for (_, word, needs) in parts.into_iter().filter(|part| part.0) {
            self.require(needs)?;
            self.push(word);
        }
        Ok(())
    }

    /// GLSL 1.20 and ESSL 1.00 have a function for each type of sampler.
    fn old_function(&mut self, sampling: &Sampling<'_>) -> Result<()> {
        let is_es = self.target.is_es;
        let image = sampling.image;
        let compares = sampling.reference.is_some();
        let (level, is_extended) = match sampling.level {
            Level::Implicit => ("", false),
            Level::Explicit(_) => ("Lod", self.target.is_fragment()),
            Level::Gradients(_) | Level::NoGradients => ("Grad", true),
        };
        let is_rare = is_es && (compares || image.dim == Dim::Dim3D && is_extended)
            || image.is_arrayed && (is_extended || compares);
        match () {
            _ if sampling.is_gather => self.require(&features::GATHERS)?,
            _ if sampling.offset().is_some() => self.require(&features::TEXEL_OFFSETS)?,
            _ if sampling.arguments.mask.contains(Operands::MinLod) => self.require(&features::LEVEL_CLAMPS)?,
            _ if is_rare && (!level.is_empty() || compares && sampling.arguments.mask.contains(Operands::Bias)) => {
                return self.refuse("explicit levels or gradients for such a sampler");
            }
            _ if is_extended => self.require(&features::EXPLICIT_LEVELS)?,
            _ => {}
        }
        let suffix = match () {
            _ if is_es && (is_extended || compares) => "EXT",
            _ if level == "Grad" => "ARB",
            _ => "",
        };
        let words = [
            if compares { "shadow" } else { "texture" },
            dimension(image).map_or("", |(name, _)| name),
            if image.is_arrayed { "Array" } else { "" },
            if sampling.is_projective { "Proj" } else { "" },
            level,
            suffix,
        ];
        words.into_iter().for_each(|word| self.push(word));
        Ok(())
    }

    fn sampling_arguments(&mut self, sampling: &Sampling<'_>) -> Result<()> {
        let arguments = sampling.arguments;
        self.handle(sampling.handle, sampling.reference.is_some())?;
        self.push(", ");
        self.coordinate(sampling)?;
        match sampling.level {
            Level::Implicit => {}
            Level::Explicit(level) => self.float_argument(level, sampling)?,
            Level::Gradients(gradients) => {
                gradients.into_iter().try_for_each(|it| self.float_argument(it, sampling))?
            }
            Level::NoGradients if sampling.image.dim == Dim::Cube => self.push(", vec3(0.0), vec3(0.0)"),
            Level::NoGradients => self.push(", vec2(0.0), vec2(0.0)"),
        }
        if let Some(offset) = sampling.offset() {
            self.offset(offset, &features::ALWAYS, sampling.is_gather)?;
        }
        if let Some(offsets) = sampling.offsets() {
            self.four_offsets(offsets)?;
        }
        arguments.get(Operands::MinLod).map_or(Ok(()), |clamp| self.float_argument(clamp, sampling))?;
        self.texel_argument(sampling.id);
        let bias = arguments.get(Operands::Bias);
        if let Some(component) = sampling.component.filter(|&it| bias.is_some() || self.module.index(it) != Some(0)) {
            if !self.is_constant_expression(component) {
                return self.refuse("gathers of a component that is chosen at run time");
            }
            self.integer_argument(component)?;
        }
        bias.map_or(Ok(()), |bias| self.require_quads().and_then(|()| self.float_argument(bias, sampling)))
    }

    fn float_argument(&mut self, value: Id, sampling: &Sampling<'_>) -> Result<()> {
        self.push(", ");
        self.converted(value, self.coordinate_scalar(sampling), Precedence::Any)
    }

    /// Only a sampler of 16-bit floats takes such coordinates.
    fn coordinate_scalar(&self, sampling: &Sampling<'_>) -> Scalar {
        let is_narrow =
            self.texel_scalar(sampling.image) == Scalar::F16 && self.scalar(sampling.coordinate) == Ok(Scalar::F16);
        if is_narrow && sampling.reference.is_none() { Scalar::F16 } else { Scalar::F32 }
    }

    pub fn offset(&mut self, offset: Id, needs: &Feature, is_gather: bool) -> Result<()> {
        self.require(needs)?;
        if !self.is_constant_expression(offset) {
            self.require(if is_gather { &features::GATHER_OFFSETS } else { &features::VARIABLE_OFFSETS })?;
        }
        self.integer_argument(offset)
    }

    fn four_offsets(&mut self, offsets: Id) -> Result<()> {
        let module = self.module;
        self.push(", ");
        match module[offsets].op {
            Op::ConstantComposite => {
                self.push("ivec2[4]");
                self.arguments(module.args(offsets), |printer, offset| {
                    printer.converted(offset, Scalar::I32, Precedence::Any)
                })
            }
            Op::ConstantNull => self.expression(offsets, Precedence::Any),
            _ => self.refuse("gathers with four offsets that are not constants"),
        }
    }

    /// The coordinate, and the reference, which is mostly a part of it.
    fn coordinate(&mut self, sampling: &Sampling<'_>) -> Result<()> {
        let Sampling { coordinate, is_projective, .. } = *sampling;
        let count = sampling.coordinates();
        let scalar = Some(self.coordinate_scalar(sampling));
        let Some(reference) = sampling.reference else {
            return self.leading(coordinate, count + u32::from(is_projective), scalar);
        };
        if sampling.is_gather || count == 4 {
            self.leading(coordinate, count, scalar)?;
            return self.float_argument(reference, sampling);
        }
        let position = count.max(2);
        let is_there =
            |CompositeExtract { composite, indices }| composite == coordinate && indices.get(0) == Some(position);
        if !is_projective && self.module.get(reference).is_some_and(is_there) {
            return self.leading(coordinate, position + 1, scalar);
        }
        self.vector_name(Scalar::F32, position + 1 + u32::from(is_projective))?;
        self.push("(");
        self.leading(coordinate, count, scalar)?;
        self.push(if count == 1 { ", 0.0" } else { "" });
        self.float_argument(reference, sampling)?;
        if is_projective {
            self.push(", ");
            self.expression(coordinate, Precedence::Primary)?;
            self.out.swizzle(&[count as u8]);
        }
        self.put(")")
    }
}
