//! The types of images and samplers, and how they are given to functions.

use spirant_ir::view::{CopyObject, ImageOf, SampledImage, View};
use spirant_ir::{Flags, Id, Image, ImageUsage, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Dim, Op};

use super::Printer;
use crate::glsl::Conventions;
use crate::glsl::tables::features::{self, Feature};
use crate::print::{Precedence, Syntax};
use crate::{Origin, Place, Resource, ResourceKind, Result};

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
        self.scalars[image.texel].unwrap_or(Scalar::F32)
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
}
