//! All that is done with images but sampling.

use spirant_ir::view::{ImageArguments, ImageQuery, ImageRead, ImageWrite, View};
use spirant_ir::{Id, ImageUsage};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{Dim, ImageFormat, ImageOperands, Op};

use super::Printer;
use crate::Result;
use crate::glsl::tables::features;
use crate::print::{Precedence, Syntax};

/// Whether an instruction gives a code of residency with its texel.
pub fn is_sparse(op: Op) -> bool {
    matches!(
        op,
        Op::ImageSparseSampleImplicitLod
            | Op::ImageSparseSampleExplicitLod
            | Op::ImageSparseSampleDrefImplicitLod
            | Op::ImageSparseSampleDrefExplicitLod
            | Op::ImageSparseFetch
            | Op::ImageSparseGather
            | Op::ImageSparseDrefGather
            | Op::ImageSparseRead
    )
}

impl Printer<'_> {
    /// The first components of a value, made of `scalar` if that is given.
    pub fn leading(&mut self, value: Id, count: u32, scalar: Option<Scalar>) -> Result<()> {
        let is_whole = self.module.component_count(self.module[value].ty) <= count;
        let least = if is_whole { Precedence::Any } else { Precedence::Primary };
        self.converted(value, scalar.map_or_else(|| self.scalar(value), Ok)?, least)?;
        self.out.swizzle(&[0, 1, 2, 3][..if is_whole { 0 } else { count as usize }]);
        Ok(())
    }

    /// `, value`, as an integer.
    pub fn integer_argument(&mut self, value: Id) -> Result<()> {
        self.push(", ");
        self.converted(value, Scalar::I32, Precedence::Any)
    }

    pub fn image_instruction(&mut self, id: Id, least: Precedence) -> Result<()> {
        match self.module.view(id) {
            View::SampledImage(_) | View::ImageOf(_) => self.handle(id, false),
            View::ImageSample(_) | View::ImageCompare(_) | View::ImageGather(_) => self.sample(id, least),
            View::ImageRead(read) => self.read(id, read, least),
            View::ImageWrite(write) => self.write(write),
            View::ImageQuery(query) => self.yielding(id, Scalar::I32, least, |printer, _| printer.query(query)),
            View::ImageQueryLod(query) => self.yielding(id, Scalar::F32, least, |printer, _| {
                printer.require(&features::QUERY_LOD)?;
                printer.require_quads()?;
                printer.push(if printer.target.has_core(&features::QUERY_LOD) {
                    "textureQueryLod("
                } else {
                    "textureQueryLOD("
                });
                printer.handle(query.sampled_image, false)?;
                printer.push(", ");
                printer.leading(
                    query.coordinate,
                    printer.image_of(query.sampled_image)?.plane_size(),
                    Some(Scalar::F32),
                )?;
                printer.put(")")
            }),
            _ => self.special_call(id, least),
        }
    }

    fn query(&mut self, ImageQuery { op, image, level }: ImageQuery) -> Result<()> {
        let (name, needs) = match (op, self.image_of(image)?.usage == ImageUsage::Storage) {
            (Op::ImageQueryLevels, _) => ("textureQueryLevels(", &features::QUERY_LEVELS),
            (Op::ImageQuerySamples, true) => ("imageSamples(", &features::QUERY_SAMPLES),
            (Op::ImageQuerySamples, false) => ("textureSamples(", &features::QUERY_SAMPLES),
            (_, true) => ("imageSize(", &features::IMAGE_SIZE),
            (_, false) => ("textureSize(", &features::TEXTURE_SIZE),
        };
        self.require(needs)?;
        self.push(name);
        self.handle(image, false)?;
        level.map_or(Ok(()), |level| self.integer_argument(level))?;
        self.put(")")
    }

    /// Gives what `write` writes, which is a texel of `count` components, the type of `id`.
    pub fn texel(
        &mut self,
        id: Id,
        scalar: Scalar,
        count: u32,
        least: Precedence,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if is_sparse(self.module[id].op) {
            self.require(&features::SPARSE)?;
            let code = self.module.element_type(self.module[id].ty, 0).unwrap_or_default();
            self.result_part(id, Some(0));
            self.push(" = ");
            self.type_name(code)?;
            return self.enclosed(write);
        }
        let wanted = self.module.component_count(self.module[id].ty);
        self.yielding(id, scalar, least, |printer, _| {
            write(printer)?;
            printer.out.swizzle(&[0, 1, 2, 3][..if wanted < count { wanted as usize } else { 0 }]);
            Ok(())
        })
    }

    /// `, result.texel`, if the instruction is sparse.
    pub fn texel_argument(&mut self, id: Id) {
        if is_sparse(self.module[id].op) {
            self.push(", ");
            self.result_part(id, Some(1));
        }
    }

    fn read(&mut self, id: Id, read: ImageRead<'_>, least: Precedence) -> Result<()> {
        let image = self.image_of(read.image)?;
        self.texel(id, self.texel_scalar(image), 4, least, |printer| {
            if image.dim == Dim::SubpassData {
                return printer.read_attachment(read);
            }
            let is_storage = image.usage == ImageUsage::Storage;
            let level = read.arguments.get(ImageOperands::Lod);
            let offset = read.arguments.get(ImageOperands::ConstOffset).or(read.arguments.get(ImageOperands::Offset));
            printer.require(if !is_storage {
                &features::FETCHES
            } else if image.format == ImageFormat::Unknown {
                &features::UNKNOWN_FORMATS
            } else {
                &features::ALWAYS
            })?;
            printer.push(match (is_storage, is_sparse(read.op), level.or(offset).is_some(), offset.is_some()) {
                (true, false, false, _) => "imageLoad(",
                (true, true, false, _) => "sparseImageLoadARB(",
                (true, false, true, _) => "imageLoadLodAMD(",
                (true, true, true, _) => "sparseImageLoadLodAMD(",
                (false, false, _, false) => "texelFetch(",
                (false, false, _, true) => "texelFetchOffset(",
                (false, true, _, false) => "sparseTexelFetchARB(",
                (false, true, _, true) => "sparseTexelFetchOffsetARB(",
            });
            printer.texel_address(read.image, read.coordinate, read.arguments)?;
            if !is_storage && level.is_none() && image.has_levels() && !image.is_multisampled {
                printer.push(", 0");
            }
            if let Some(offset) = offset {
                printer.offset(
                    offset,
                    if is_storage || image.is_multisampled { &features::NO_OFFSETS } else { &features::ALWAYS },
                    false,
                )?;
            }
            printer.texel_argument(id);
            printer.put(")")
        })
    }

    /// `image, coordinate`, and the level or the sample.
    fn texel_address(&mut self, handle: Id, coordinate: Id, arguments: ImageArguments<'_>) -> Result<()> {
        let image = self.image_of(handle)?;
        self.handle(handle, false)?;
        self.push(", ");
        self.leading(coordinate, image.texel_coordinates(), Some(Scalar::I32))?;
        let level = arguments.get(ImageOperands::Lod).filter(|_| image.has_levels() && !image.is_multisampled);
        if level.is_some() && image.usage == ImageUsage::Storage {
            self.require(&features::IMAGE_LEVELS)?;
        }
        level.or(arguments.get(ImageOperands::Sample)).map_or(Ok(()), |value| self.integer_argument(value))
    }

    /// OpenGL reads an attachment of an earlier pass as a texture.
    fn read_attachment(&mut self, read: ImageRead<'_>) -> Result<()> {
        let variable = self.module.args(read.image).next().unwrap_or_default();
        if let Some(count) = self.spellings[variable].components {
            return self.as_texel(variable, self.texel_scalar(self.image_of(read.image)?), count);
        }
        self.require(&features::FETCHES)?;
        self.push(if self.target.is_vulkan { "subpassLoad(" } else { "texelFetch(" });
        self.expression(read.image, Precedence::Any)?;
        self.push(if self.target.is_vulkan { "" } else { ", ivec2(gl_FragCoord.xy)" });
        match read.arguments.get(ImageOperands::Sample) {
            Some(sample) => self.integer_argument(sample)?,
            None => self.push(if self.target.is_vulkan { "" } else { ", 0" }),
        }
        self.put(")")
    }

    fn write(&mut self, ImageWrite { image, coordinate, texel, arguments }: ImageWrite<'_>) -> Result<()> {
        let scalar = self.texel_scalar(self.image_of(image)?);
        self.push(if arguments.mask.contains(ImageOperands::Lod) { "imageStoreLodAMD(" } else { "imageStore(" });
        self.texel_address(image, coordinate, arguments)?;
        self.push(", ");
        match self.module.component_count(self.module[texel].ty) {
            4 => self.converted(texel, scalar, Precedence::Any)?,
            count => {
                self.vector_name(scalar, 4)?;
                self.arguments(0..5 - count, |printer, number| match number {
                    0 => printer.expression(texel, Precedence::Any),
                    _ => printer.literal(Value::zero(scalar), Precedence::Any),
                })?;
            }
        }
        self.put(")")
    }
}
