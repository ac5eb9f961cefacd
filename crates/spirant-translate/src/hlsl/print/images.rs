//! Sampling, fetching, writing and measuring images.

use smallvec::{SmallVec, smallvec};
use spirant_ir::view::{
    ImageArguments, ImageCompare, ImageGather, ImageQuery, ImageQueryLod, ImageRead, ImageSample, ImageTexelPointer,
    ImageWrite, Load, SampledImage, View,
};
use spirant_ir::{Id, Image, ImageUsage};
use spirant_spirv::{Dim, ImageOperands, Op};

use super::Printer;
use crate::hlsl::formats::texel_of;
use crate::hlsl::passes::dimensions;
use crate::print::{Precedence, Syntax};
use crate::{Refusal, Result};

type Arguments = SmallVec<[Id; 8]>;

impl Printer<'_> {
    /// The type with which an image is declared.
    fn declared_image(&self, handle: Id) -> Result<(Id, Image)> {
        let module = self.module;
        let handle = module.get(handle).map_or(handle, |SampledImage { image, .. }| image);
        let root = module.root(module.get(handle).map_or(handle, |Load { pointer, .. }| pointer));
        let ty = if module.held_type(root).is_some() { module.innermost_held(root) } else { module[root].ty };
        Ok((ty, module.image(ty).ok_or_else(|| Refusal::new(handle, "resources within structs"))?))
    }

    pub(super) fn image_operation(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let op = module[id].op;
        let is_sparse = module[module[id].ty].op == Op::TypeStruct;
        match module.view(id) {
            _ if is_sparse => Err(Refusal::new(id, "codes of residency")),
            View::ImageSample(ImageSample { sampled_image, coordinate, arguments, .. }) => {
                self.sample(id, sampled_image, smallvec![coordinate], arguments)
            }
            View::ImageCompare(ImageCompare { sampled_image, coordinate, reference, arguments, .. }) => match op {
                Op::ImageDrefGather => {
                    self.gather(id, sampled_image, "GatherCmp", smallvec![coordinate, reference], arguments)
                }
                _ => self.sample(id, sampled_image, smallvec![coordinate, reference], arguments),
            },
            View::ImageGather(ImageGather { sampled_image, coordinate, component, arguments, .. }) => {
                const METHODS: [&str; 4] = ["GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"];
                let method = module.index(component).and_then(|component| METHODS.get(component as usize));
                let method = method.ok_or_else(|| Refusal::new(id, "gathering of a component that is not fixed"))?;
                self.gather(id, sampled_image, method, smallvec![coordinate], arguments)
            }
            View::ImageRead(read) => self.fetch(id, read),
            View::ImageWrite(ImageWrite { image, coordinate, texel, arguments }) => {
                if arguments.mask.contains(ImageOperands::Lod) {
                    return Err(Refusal::new(id, "levels of storage images"));
                }
                if self.declared_image(image)?.1.usage != ImageUsage::Storage {
                    return Err(Refusal::new(id, "writes to a texture"));
                }
                self.expand("{0.}[{1}] = {2}", id, &[image, coordinate, texel], "")
            }
            View::ImageQuery(query) => self.measure(id, query),
            View::ImageQueryLod(ImageQueryLod { sampled_image, coordinate }) => {
                self.require_derivatives(id)?;
                self.push("float2");
                self.enclosed(|printer| {
                    let methods = ["CalculateLevelOfDetail", "CalculateLevelOfDetailUnclamped"];
                    printer.list(methods, |it, method| it.sampling(id, sampled_image, method, &[coordinate]))
                })
            }
            _ => Err(Refusal::new(id, format!("Op{op:?}"))),
        }
    }

    pub(super) fn texel_pointer(&mut self, id: Id) -> Result<()> {
        let ImageTexelPointer { image, coordinate, .. } = self.module.get(id).expect("it points to a texel");
        if texel_of(self.declared_image(image)?.1.format).count != 1 {
            return Err(Refusal::new(id, "atomics on an image of this format"));
        }
        self.expand("{0.}[{1}]", id, &[image, coordinate], "")
    }

    /// `image.method(sampler, arguments)`. [`Id::NONE`] stands for an offset of zero.
    fn sampling(&mut self, id: Id, sampled_image: Id, method: &str, arguments: &[Id]) -> Result<()> {
        let SampledImage { image, sampler } =
            self.module.get(sampled_image).ok_or_else(|| Refusal::new(id, "images joined with samplers as values"))?;
        if self.declared_image(image)?.1.dim == Dim::Rect {
            return Err(Refusal::new(id, "sampling of rectangle textures"));
        }
        if method.starts_with("Calculate") && self.plan.image_uses.of(self.module, sampler).compares {
            self.require(68, id, "level of detail for a comparison sampler")?;
        }
        self.expression(image, Precedence::Primary)?;
        self.push(".");
        self.push(method);
        self.enclosed(|printer| {
            printer.list([sampler].iter().chain(arguments), |printer, &argument| match argument {
                Id::NONE => printer.expand("0", id, &[], ""),
                _ => printer.expression(argument, Precedence::Any),
            })
        })
    }

    /// `given` is the coordinate, and any reference.
    fn sample(&mut self, id: Id, sampled_image: Id, mut given: Arguments, arguments: ImageArguments<'_>) -> Result<()> {
        let module = self.module;
        let image = self.declared_image(sampled_image)?.1;
        let compares = given.len() > 1;
        let is_zero = |value: Id| module.uniform_number(value).is_some_and(|number| number.as_f64() == 0.0);
        let [bias, level] = [ImageOperands::Bias, ImageOperands::Lod].map(|bit| arguments.get(bit));
        let gradients = arguments.gradients();
        let bias = bias.filter(|&bias| !(compares && (is_zero(bias) || self.own.single_level_depth_textures)));
        let is_level_zero = level.is_some_and(is_zero) || gradients.is_some_and(|both| both.into_iter().all(is_zero));
        let is_level_zero =
            is_level_zero || self.own.single_level_depth_textures && (level.is_some() || gradients.is_some());
        let is_implicit = level.is_none() && gradients.is_none();
        let (method, since) = match compares {
            true if is_level_zero => ("SampleCmpLevelZero", 50),
            true if level.is_some() => ("SampleCmpLevel", 67),
            true if gradients.is_some() => ("SampleCmpGrad", 68),
            true if bias.is_some() => ("SampleCmpBias", 68),
            true => ("SampleCmp", 50),
            false if level.is_some() => ("SampleLevel", 50),
            false if gradients.is_some() => ("SampleGrad", 50),
            false if bias.is_some() => ("SampleBias", 50),
            false => ("Sample", 50),
        };
        self.require(since, id, method).map_err(|mut refusal| {
            refusal.lacked += ", or the setting single-level-depth-textures";
            refusal
        })?;
        if !module.is_float(image.texel) {
            self.require(67, id, "sampling of integers")?;
        }
        if is_implicit {
            self.require_derivatives(id)?;
        }
        if !(compares && is_level_zero) {
            given.extend(bias.into_iter().chain(level).chain(gradients.into_iter().flatten()));
        }
        if arguments.mask.contains(ImageOperands::Offset) {
            self.require(67, id, "sampling at an offset that is not constant")?;
        }
        let least_level = arguments.get(ImageOperands::MinLod);
        let no_offset = least_level.filter(|_| image.dim != Dim::Cube).map(|_| Id::NONE);
        given.extend(self.offset(id, arguments)?.or(no_offset).into_iter().chain(least_level));
        self.sampling(id, sampled_image, method, &given)
    }

    /// One that the instruction itself can hold.
    fn offset(&self, id: Id, arguments: ImageArguments<'_>) -> Result<Option<Id>> {
        let Some(offset) = arguments.get(ImageOperands::ConstOffset) else {
            return Ok(arguments.get(ImageOperands::Offset));
        };
        let mut parts =
            (0..self.module.component_count(self.module[offset].ty)).map(|it| self.module.component(offset, it));
        match parts.any(|part| part.is_some_and(|part| !(-8..8).contains(&part.as_i64()))) {
            true => Err(Refusal::new(id, "offsets of texels past -8 to 7")),
            false => Ok(Some(offset)),
        }
    }

    fn gather(
        &mut self,
        id: Id,
        from: Id,
        method: &str,
        mut given: Arguments,
        arguments: ImageArguments<'_>,
    ) -> Result<()> {
        if arguments.mask.intersects(ImageOperands::Bias.union(ImageOperands::Lod).union(ImageOperands::Offsets)) {
            return Err(Refusal::new(id, "gathering from a level, or with four offsets that are not constant"));
        }
        given.extend(arguments.get(ImageOperands::ConstOffset).or(arguments.get(ImageOperands::Offset)));
        // Only the methods that name a component take an offset that is large or not constant.
        let method = if method == "GatherCmp" && given.len() > 2 { "GatherCmpRed" } else { method };
        self.sampling(id, from, method, &given)
    }

    /// What a format lacks is 0, but for an alpha of 1.
    fn fetch(&mut self, id: Id, read: ImageRead<'_>) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        let image = self.declared_image(read.image)?.1;
        let is_storage = image.usage != ImageUsage::Sampled && image.dim != Dim::SubpassData;
        let present = if is_storage { texel_of(image.format).count } else { 4 } as usize;
        let wanted = module.component_count(ty) as usize;
        let is_converted = wanted > present || module.component_scalar(ty) != module.component_scalar(image.texel);
        if is_converted {
            self.expand("{T}(", id, &[], "")?;
        }
        self.texel(id, read, image, is_storage)?;
        if wanted < present {
            self.text.swizzle(&[0, 1, 2][..wanted]);
        }
        [", 0", ", 0", ", 0", ", 1"].into_iter().take(wanted).skip(present).for_each(|missing| self.push(missing));
        self.push(if is_converted { ")" } else { "" });
        Ok(())
    }

    fn texel(&mut self, id: Id, read: ImageRead<'_>, image: Image, is_storage: bool) -> Result<()> {
        let level = read.arguments.get(ImageOperands::Lod);
        let sample = read.arguments.get(ImageOperands::Sample);
        let operands = [read.image, read.coordinate, sample.or(level).unwrap_or_default()];
        let text = match (sample, level) {
            (Some(_), _) => "{0.}.Load({1}, {2}".into(),
            (_, Some(_)) if is_storage => return Err(Refusal::new(id, "levels of storage images")),
            _ if is_storage || image.dim == Dim::Buffer => return self.expand("{0.}[{1}]", id, &operands, ""),
            _ => {
                let count = self.module.component_count(self.module[read.coordinate].ty) + 1;
                format!("{{0.}}.Load(int{count}({{1}}, {})", if level.is_some() { "{2}" } else { "0" })
            }
        };
        self.expand(&text, id, &operands, "")?;
        // Any other offset has been added to the coordinate.
        if read.arguments.mask.contains(ImageOperands::ConstOffset) {
            self.expand(", {0}", id, self.offset(id, read.arguments)?.as_slice(), "")?;
        }
        self.push(")");
        Ok(())
    }

    /// One function for each type gives the size, with the number of levels or samples in `w`.
    fn measure(&mut self, id: Id, ImageQuery { op, image: handle, level }: ImageQuery) -> Result<()> {
        let (ty, image) = self.declared_image(handle)?;
        let is_sampled = image.usage == ImageUsage::Sampled;
        let has_levels = is_sampled && !image.is_multisampled && image.dim != Dim::Buffer;
        let has_faces = !is_sampled && image.dim == Dim::Cube;
        let sides = if image.dim == Dim::Cube { 2 } else { dimensions(image) as usize };
        let sizes = &["size.x", "size.y", "size.z"][..sides + usize::from(image.is_arrayed || has_faces)];
        let type_name = self.spelled(|printer| printer.type_name(ty))?;
        self.expand("{T}(", id, &[], "")?;
        self.added_function("image_size", format!("{type_name}{has_faces}"), |printer, name| {
            let [level, parameter] = if has_levels { ["level, ", ", uint level"] } else { [""; 2] };
            let count = if has_levels || image.is_multisampled { ", size.w" } else { "" };
            let call = format!("image.GetDimensions({level}{}{count})", sizes.join(", "));
            let result = if has_faces { "return size / uint4(1u, 1u, 6u, 1u)" } else { "return size" };
            printer.line(&["uint4 ", name, "(", &type_name, " image", parameter, ")"]);
            printer.statements(&["uint4 size = 1u", &call, result])
        })?;
        let arguments = match level {
            Some(_) if has_levels => "({0}, {1})",
            _ if has_levels => "({0}, 0u)",
            _ => "({0})",
        };
        self.expand(arguments, id, &[handle, level.unwrap_or_default()], "")?;
        let wanted = self.module.component_count(self.module[id].ty) as usize;
        let is_size = matches!(op, Op::ImageQuerySize | Op::ImageQuerySizeLod);
        self.text.swizzle(if is_size { &[0, 1, 2, 3][..wanted] } else { &[3] });
        self.push(")");
        Ok(())
    }
}
