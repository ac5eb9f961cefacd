//! The calls that sample, read, write and measure textures.

use spirant_ir::view::{ImageArguments, ImageQuery, ImageQueryLod, ImageRead, ImageWrite, SampledImage, View};
use spirant_ir::{Id, Module};
use spirant_numeric::Scalar;
use spirant_spirv::{Dim, ImageOperands, Op};

use super::Printer;
use super::textures::Texture;
use super::types::Shape;
use crate::msl::options::Since;
use crate::print::{Precedence, Syntax};
use crate::{Refusal, Result};

/// What the instructions that take a sampler have in common.
struct Sampling<'m> {
    method: &'static str,
    sampled_image: Id,
    coordinate: Id,
    reference: Option<Id>,
    component: Option<Id>,
    arguments: ImageArguments<'m>,
}

/// Whether the text has some operand more than once, as it has a coordinate that is taken apart.
pub(super) fn repeats_operands(module: &Module, id: Id) -> bool {
    let image = module.args(id).next().and_then(|handle| module.image(module[handle].ty));
    let is_in_parts = image.is_some_and(|image| image.is_arrayed || matches!(image.dim, Dim::Cube | Dim::SubpassData));
    is_in_parts || matches!(module.view(id), View::ImageQuery(_) | View::ImageQueryLod(_))
}

impl Printer<'_> {
    pub fn image_instruction(&mut self, id: Id) -> Result<()> {
        let op = self.module[id].op;
        let sampling = |method, sampled_image, coordinate, arguments| Sampling {
            method,
            sampled_image,
            coordinate,
            reference: None,
            component: None,
            arguments,
        };
        match self.module.view(id) {
            _ if self.module[self.module[id].ty].op == Op::TypeStruct => {
                Err(Refusal::new(id, "translation of sparse residency"))
            }
            View::ImageSample(it) => self.sample(id, sampling("sample", it.sampled_image, it.coordinate, it.arguments)),
            View::ImageCompare(it) => {
                let method = if op == Op::ImageDrefGather { "gather_compare" } else { "sample_compare" };
                let plain = sampling(method, it.sampled_image, it.coordinate, it.arguments);
                self.sample(id, Sampling { reference: Some(it.reference), ..plain })
            }
            View::ImageGather(it) => {
                let plain = sampling("gather", it.sampled_image, it.coordinate, it.arguments);
                self.sample(id, Sampling { component: Some(it.component), ..plain })
            }
            View::ImageRead(read) => self.read(id, read),
            View::ImageWrite(write) => self.write(write),
            View::ImageQuery(query) => self.measure(id, query),
            View::ImageQueryLod(query) => self.query_level(id, query),
            _ => Err(Refusal::new(id, format!("Op{op:?}"))),
        }
    }

    fn halves(&self, sampled_image: Id) -> Result<SampledImage> {
        self.module.get(sampled_image).ok_or_else(|| Refusal::new(sampled_image, "such combined images and samplers"))
    }

    /// `image.method(`
    fn method(&mut self, image: Id, method: &str) -> Result<()> {
        self.expression(image, Precedence::Primary)?;
        [".", method, "("].into_iter().for_each(|part| self.push(part));
        Ok(())
    }

    /// Makes the result of an instruction from `count` components of a texel, as `write` prints them.
    fn texel(&mut self, id: Id, texel: Scalar, count: u32, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let result = self.shape(id)?;
        if count < result.count {
            // Vulkan, "Conversion to RGBA".
            let rest = [", 0.0", ", 0.0, 0.0", ", 0.0, 0.0, 1.0"][result.count as usize - 2];
            return self.convert(result, |printer| printer.enclose("", rest, write));
        }
        self.as_result(id, Some(result.with(texel)), |printer| {
            write(printer)?;
            printer.text.swizzle(&[0, 1, 2, 3][..if result.count < count { result.count as usize } else { 0 }]);
            Ok(())
        })
    }

    /// The components of a position within a layer. `fill` is the second one where a 1D image is a 2D texture.
    fn position(&mut self, texture: Texture, scalar: Scalar, value: Id, fill: &str) -> Result<()> {
        let count = texture.image.plane_size();
        if !texture.is_widened() {
            return self.components_as(scalar, value, 0, count);
        }
        self.convert(Shape { scalar, count: 2 }, |printer| {
            printer.enclose("", fill, |it| it.components_as(scalar, value, 0, 1))
        })
    }

    fn sample(&mut self, id: Id, sampling: Sampling<'_>) -> Result<()> {
        let Sampling { method, coordinate, reference, component, arguments, .. } = sampling;
        let SampledImage { image, sampler } = self.halves(sampling.sampled_image)?;
        let texture = self.texture_of(image)?;
        let is_written = self.plan.image_uses.of(self.module, image).writes;
        if is_written || texture.image.is_multisampled || texture.image.dim == Dim::Buffer {
            return Err(Refusal::new(id, "sampling of buffers, or of textures that are written or multisampled"));
        }
        let is_gather = method.starts_with("gather");
        if matches!(self.module[id].op, Op::ImageSampleImplicitLod | Op::ImageSampleDrefImplicitLod) {
            self.require_derivatives(id)?;
        }
        self.texel(id, texture.texel, if texture.is_depth && !is_gather { 1 } else { 4 }, |printer| {
            printer.method(image, method)?;
            printer.enclose("", ", ", |printer| printer.value(sampler))?;
            printer.position(texture, Scalar::F32, coordinate, ", 0.5")?;
            if texture.is_arrayed {
                printer.helpers.need("array_layer");
                let layer = texture.image.plane_size();
                printer.enclose(", array_layer(", ")", |printer| printer.components(coordinate, layer, 1))?;
            }
            reference.map_or(Ok(()), |reference| printer.enclose(", ", "", |printer| printer.value(reference)))?;
            // A 1D texture has one level, and its offset is in its coordinate by now.
            if texture.dim != Dim::Dim1D {
                printer.level_of_detail(id, texture, &sampling)?;
                printer.offset_and_component(texture, arguments, component.filter(|_| !texture.is_depth))?;
            }
            printer.push(")");
            Ok(())
        })
    }

    fn level_of_detail(&mut self, id: Id, texture: Texture, sampling: &Sampling<'_>) -> Result<()> {
        let arguments = sampling.arguments;
        let is_zero = |value| self.module.uniform_number(value).is_some_and(|number| number.as_f64() == 0.0);
        let is_chosen = [ImageOperands::Bias, ImageOperands::Lod]
            .iter()
            .filter_map(|&bit| arguments.get(bit))
            .any(|it| !is_zero(it));
        if sampling.method.starts_with("gather") {
            return if is_chosen { Err(Refusal::new(id, "gathers from other levels")) } else { Ok(()) };
        }
        let is_flat = arguments.gradients().is_some_and(|gradients| gradients.into_iter().all(is_zero));
        if is_flat && !arguments.mask.contains(ImageOperands::MinLod) {
            self.push(", level(0.0)");
            return Ok(());
        }
        if sampling.reference.is_some() && (is_chosen || arguments.gradients().is_some()) {
            self.options.require(Since(23, 20), id, "choice of level when comparing depths")?;
        }
        let option = |printer: &mut Self, bit, open| match arguments.get(bit) {
            Some(value) => printer.enclose(open, ")", |printer| printer.components_as(Scalar::F32, value, 0, 1)),
            None => Ok(()),
        };
        option(self, ImageOperands::Bias, ", bias(")?;
        option(self, ImageOperands::Lod, ", level(")?;
        if let Some(gradients) = arguments.gradients() {
            let open =
                [(Dim::Dim3D, ", gradient3d("), (Dim::Cube, ", gradientcube(")].iter().find(|row| row.0 == texture.dim);
            self.enclose(open.map_or(", gradient2d(", |row| row.1), ")", |printer| {
                printer.list(gradients, |printer, gradient| printer.position(texture, Scalar::F32, gradient, ", 0.0"))
            })?;
        }
        if arguments.mask.contains(ImageOperands::MinLod) {
            self.options.require(Since(22, 22), id, "least level of detail")?;
        }
        option(self, ImageOperands::MinLod, ", min_lod_clamp(")
    }

    fn offset_and_component(
        &mut self,
        texture: Texture,
        arguments: ImageArguments<'_>,
        component: Option<Id>,
    ) -> Result<()> {
        let index = |component| {
            self.module.index(component).ok_or_else(|| Refusal::new(component, "gathers of a varying component"))
        };
        let component = component.map(index).transpose()?.filter(|&component| component > 0);
        match arguments.get(ImageOperands::ConstOffset).or(arguments.get(ImageOperands::Offset)) {
            Some(offset) => self.enclose(", ", "", |printer| printer.position(texture, Scalar::I32, offset, ", 0"))?,
            None if component.is_some() && texture.dim == Dim::Dim2D => self.push(", int2(0)"),
            None => {}
        }
        if let Some(component) = component {
            self.push(", component::");
            self.push(["x", "y", "z", "w"][component as usize % 4]);
        }
        Ok(())
    }

    /// The whole numbers that choose a texel: its position, its face, its layer, and its sample or level.
    fn texel_address(&mut self, texture: Texture, coordinate: Id, arguments: ImageArguments<'_>) -> Result<()> {
        let part = |printer: &mut Self, index, close| {
            printer.enclose(", ", close, |it| it.components_as(Scalar::U32, coordinate, index, 1))
        };
        match texture.image.dim {
            Dim::Buffer if texture.dim != Dim::Buffer => {
                self.helpers.need("texel_position");
                self.enclose("texel_position(", ")", |printer| printer.components_as(Scalar::U32, coordinate, 0, 1))?;
            }
            Dim::Cube => self.components_as(Scalar::U32, coordinate, 0, 2)?,
            _ => self.position(texture, Scalar::U32, coordinate, ", 0u")?,
        }
        match (texture.dim, texture.is_arrayed) {
            (Dim::Cube, true) => [" % 6u", " / 6u"].into_iter().try_for_each(|close| part(self, 2, close))?,
            (Dim::Cube, false) => part(self, 2, "")?,
            (_, true) => part(self, texture.image.plane_size(), "")?,
            (_, false) => {}
        }
        let last =
            arguments.get(ImageOperands::Sample).or(arguments.get(ImageOperands::Lod).filter(|_| texture.has_levels()));
        last.map_or(Ok(()), |last| self.enclose(", ", "", |printer| printer.cast(Shape::UINT, last, Precedence::Any)))
    }

    fn read(&mut self, id: Id, ImageRead { image, coordinate, arguments, .. }: ImageRead<'_>) -> Result<()> {
        let texture = self.texture_of(image)?;
        if texture.image.dim == Dim::SubpassData && self.options.framebuffer_fetch {
            return self.texel(id, texture.texel, 4, |printer| printer.expression(image, Precedence::Primary));
        }
        self.texel(id, texture.texel, if texture.is_depth { 1 } else { 4 }, |printer| {
            if printer.options.texture_fences && printer.plan.image_uses.of(printer.module, image).writes {
                printer.pattern("$:fenced($0).read(", id, &[image])?;
            } else {
                printer.method(image, "read")?;
            }
            printer.enclose("", ")", |printer| printer.texel_address(texture, coordinate, arguments))
        })
    }

    fn write(&mut self, ImageWrite { image, coordinate, texel, arguments }: ImageWrite<'_>) -> Result<()> {
        let texture = self.texture_of(image)?;
        let given = self.shape(texel)?;
        self.method(image, "write")?;
        let value = |printer: &mut Self| printer.cast(given.with(texture.texel), texel, Precedence::Any);
        match given.count {
            4 => value(self)?,
            count => {
                let rest = ["", ", 0, 0", ", 0"][count as usize - 1];
                self.convert(Shape { scalar: texture.texel, count: 4 }, |printer| printer.enclose("", rest, value))?;
            }
        }
        self.enclose(", ", ")", |printer| printer.texel_address(texture, coordinate, arguments))
    }

    fn measure(&mut self, id: Id, ImageQuery { op, image, level }: ImageQuery) -> Result<()> {
        let texture = self.texture_of(image)?;
        let result = self.shape(id)?;
        let level = level.filter(|&level| texture.has_levels() && self.module.index(level) != Some(0));
        let sides = &["get_width", "get_height", "get_depth"]
            [..if texture.dim == Dim::Cube { 2 } else { texture.image.plane_size() as usize }];
        let methods: Vec<&str> = match op {
            Op::ImageQueryLevels => vec!["get_num_mip_levels"],
            Op::ImageQuerySamples => vec!["get_num_samples"],
            _ => sides.iter().copied().chain(["get_array_size"]).take(result.count as usize).collect(),
        };
        self.convert(result, |printer| {
            printer.list(methods, |printer, method| {
                printer.method(image, method)?;
                let level = level.filter(|_| sides.contains(&method));
                printer
                    .enclose("", ")", |it| level.map_or(Ok(()), |level| it.cast(Shape::UINT, level, Precedence::Any)))
            })?;
            if texture.image.dim == Dim::Buffer && texture.dim != Dim::Buffer {
                printer.enclose(" * ", ")", |printer| printer.method(image, "get_height"))?;
            }
            Ok(())
        })
    }

    fn query_level(&mut self, id: Id, ImageQueryLod { sampled_image, coordinate }: ImageQueryLod) -> Result<()> {
        self.options.require(Since(22, 22), id, "query of the level of detail")?;
        self.require_derivatives(id)?;
        let SampledImage { image, sampler } = self.halves(sampled_image)?;
        let texture = self.texture_of(image)?;
        if texture.dim == Dim::Dim1D {
            return Err(Refusal::new(id, "query of the level of detail of a 1D texture"));
        }
        self.convert(self.shape(id)?, |printer| {
            printer.list(["calculate_clamped_lod", "calculate_unclamped_lod"], |printer, method| {
                printer.method(image, method)?;
                printer.enclose("", ", ", |printer| printer.value(sampler))?;
                printer.enclose("", ")", |printer| printer.position(texture, Scalar::F32, coordinate, ", 0.5"))
            })
        })
    }
}
