//! The types of images and samplers, and all that is done with them but sampling.

use spirant_ir::view::{CopyObject, ImageArguments, ImageOf, ImageQuery, ImageRead, ImageWrite, SampledImage, View};
use spirant_ir::{Flags, Id, Image, ImageUsage, Type};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{Dim, ImageFormat, ImageOperands, Op};

use super::Printer;
use super::types::scalar_of;
use crate::glsl::Conventions;
use crate::glsl::tables::features::{self, Feature};
use crate::print::{Precedence, Syntax};
use crate::{Origin, Place, Resource, ResourceKind, Result};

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

/// What the names of types and of old functions say of a dimension, and what that needs.
pub(super) fn dimension(image: Image) -> Option<(&'static str, &'static Feature)> {
    Some(match image.dim {
        Dim::Dim1D => ("1D", &features::TEXTURES_1D),
        Dim::Dim2D | Dim::SubpassData => ("2D", &features::ALWAYS),
        Dim::Dim3D => ("3D", &features::TEXTURES_3D),
        Dim::Cube if image.is_arrayed => ("Cube", &features::CUBE_ARRAYS),
        Dim::Cube => ("Cube", &features::ALWAYS),
        Dim::Rect => ("2DRect", &features::RECTANGLES),
        Dim::Buffer => ("Buffer", &features::TEXTURE_BUFFERS),
        _ => return None,
    })
}

impl Printer<'_> {
    pub fn image_of(&self, handle: Id) -> Result<Image> {
        self.module.image(self.module[handle].ty).map_or_else(|| self.refuse("such image"), Ok)
    }

    pub fn texel_scalar(&self, image: Image) -> Scalar {
        scalar_of(self.module, image.texel).unwrap_or(Scalar::F32)
    }

    /// `owner` is the variable or the parameter, whose uses say whether it compares.
    pub fn handle_name(&mut self, ty: Id, owner: Id) -> Result<()> {
        let used = self.facts.survey.images.of(self.module, owner);
        let is_plain = used.samples || used.reads;
        match (self.module.ty(ty), self.module.image(ty)) {
            (Type::SampledImage { .. }, Some(_)) if used.compares && is_plain => {
                self.refuse("samplers that are used both with and without a comparison")
            }
            (Type::SampledImage { .. }, Some(image)) => self.image_name(
                "sampler",
                image,
                used.compares
                    || image.is_depth == Some(true) && !is_plain && image.dim != Dim::Buffer && !image.is_multisampled,
            ),
            (_, Some(image)) if image.dim == Dim::SubpassData && self.target.is_vulkan => {
                self.image_name("subpassInput", image, false)
            }
            (_, Some(image)) if image.usage == ImageUsage::Storage && image.dim != Dim::SubpassData => {
                self.require(&features::IMAGES)?;
                self.require(if image.is_multisampled { &features::MULTISAMPLED_IMAGES } else { &features::ALWAYS })?;
                self.image_name("image", image, false)
            }
            (_, Some(image)) => {
                self.image_name(if self.target.is_vulkan { "texture" } else { "sampler" }, image, false)
            }
            (_, None) => {
                self.require(&features::VULKAN)?;
                self.put(if used.compares && !is_plain { "samplerShadow" } else { "sampler" })
            }
        }
    }

    fn image_name(&mut self, family: &str, image: Image, compares: bool) -> Result<()> {
        let (prefix, texels) = match self.texel_scalar(image) {
            Scalar::I32 => ("i", &features::INTEGER_TEXTURES),
            Scalar::U32 => ("u", &features::INTEGER_TEXTURES),
            Scalar::I64 => ("i64", &features::IMAGES_64),
            Scalar::U64 => ("u64", &features::IMAGES_64),
            Scalar::F16 => ("f16", &features::HALF_TEXELS),
            Scalar::F32 => ("", &features::ALWAYS),
            scalar => return self.refuse(format!("images of {scalar:?}")),
        };
        let Some((dim, shape)) = dimension(image) else {
            return self.refuse(format!("images of the dimension {:?}", image.dim));
        };
        let is_attachment = family == "subpassInput";
        let is_odd = image.is_multisampled && (dim != "2D" || compares)
            || image.is_arrayed && matches!(image.dim, Dim::Dim3D | Dim::Rect | Dim::Buffer)
            || compares && (!prefix.is_empty() && prefix != "f16" || matches!(image.dim, Dim::Dim3D | Dim::Buffer));
        if is_odd {
            return self.refuse("such type of image");
        }
        let parts = [
            (true, prefix, texels),
            (true, family, &features::ALWAYS),
            (!is_attachment, dim, shape),
            (
                image.is_multisampled,
                "MS",
                if image.is_arrayed { &features::MULTISAMPLED_ARRAYS } else { &features::MULTISAMPLING },
            ),
            (image.is_arrayed && !is_attachment, "Array", &features::TEXTURE_ARRAYS),
            (
                compares,
                "Shadow",
                if image.dim == Dim::Cube { &features::SHADOW_CUBES } else { &features::SHADOW_SAMPLERS },
            ),
        ];
        for (_, word, needs) in parts.into_iter().filter(|part| part.0) {
            self.require(needs)?;
            self.push(word);
        }
        Ok(())
    }

    /// An image as an argument, with its sampler if it has one. `compares` says what kind a new pair is.
    pub fn handle(&mut self, handle: Id, compares: bool) -> Result<()> {
        match self.module.view(handle) {
            View::ImageOf(ImageOf { sampled_image: inner }) | View::CopyObject(CopyObject { value: inner }) => {
                self.handle(inner, compares)
            }
            View::SampledImage(SampledImage { image, sampler }) => {
                let is_divergent = self.module[handle].flags.contains(Flags::NON_UNIFORM)
                    && self.require(&features::NON_UNIFORM).is_ok();
                self.push(if is_divergent { "nonuniformEXT(" } else { "" });
                if self.module[image].op == Op::Image {
                    return self.refuse("way to take the image out of a combined sampler");
                }
                self.image_name("sampler", self.image_of(handle)?, compares)?;
                self.arguments([image, sampler], |printer, part| printer.expression(part, Precedence::Any))?;
                self.put(if is_divergent { ")" } else { "" })
            }
            _ if self.target.is_vulkan
                && let Type::Image(image) = self.module.ty(self.module[handle].ty)
                && image.usage != ImageUsage::Storage =>
            {
                self.lone_texture(handle, image)
            }
            _ => self.expression(handle, Precedence::Any),
        }
    }

    fn lone_texture(&mut self, handle: Id, image: Image) -> Result<()> {
        if self.facts.options.samplerless_textures || image.dim == Dim::Buffer {
            self.require(&features::SAMPLERLESS)?;
            return self.expression(handle, Precedence::Any);
        }
        let sampler = self.spare_sampler();
        self.image_name("sampler", image, false)?;
        self.push("(");
        self.expression(handle, Precedence::Any)?;
        self.put(&format!(", {sampler})"))
    }

    /// A sampler that only serves to fetch from images and to measure them.
    fn spare_sampler(&mut self) -> String {
        const KEY: &str = "spare sampler";
        if let Some(name) = self.preamble.known.get(KEY) {
            return name.clone();
        }
        let is_peers = self.facts.options.conventions == Conventions::SpirvCross;
        let name = self.host_name(if is_peers { "SPIRV_Cross_DummySampler" } else { "spare_sampler" });
        let in_first_set =
            self.resources.iter().filter_map(|it| it.place).filter(|place| place.group == 0 && !is_peers);
        let binding = in_first_set.map(|place| place.binding.saturating_add(1)).max().unwrap_or(0);
        let precision = if self.target.is_es { "highp " } else { "" };
        self.preamble.helpers.line();
        self.preamble.helpers.push(&format!("layout(set = 0, binding = {binding}) uniform {precision}sampler {name};"));
        let place = Some(Place { group: 0, binding });
        self.resources.push(Resource { name: name.clone(), origin: Origin::Named, kind: ResourceKind::Sampler, place });
        self.preamble.known.insert(KEY.into(), name.clone());
        name
    }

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
            Ok(printer.out.swizzle(&[0, 1, 2, 3][..if wanted < count { wanted as usize } else { 0 }]))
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
