//! Types, and the declarations of structs.

use spirant_ir::{Id, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{ImageFormat, Op, StorageClass};

use super::Printer;
use crate::Result;
use crate::print::Precedence;
use crate::wgsl::resources::descriptor_of;
use crate::wgsl::texture::{Class, Texture, format_name};

impl Printer<'_> {
    /// The name of a scalar type, and the letter that its vectors end in.
    fn scalar_names(&mut self, ty: Id) -> Result<(&'static str, &'static str)> {
        Ok(match self.module.scalar(ty) {
            Some(Scalar::Bool) => ("bool", "<bool>"),
            Some(Scalar::I32) => ("i32", "i"),
            Some(Scalar::U32) => ("u32", "u"),
            Some(Scalar::F32) => ("f32", "f"),
            Some(Scalar::F16) => {
                self.enable("f16");
                ("f16", "h")
            }
            Some(Scalar::F64) => return Err(self.refusal("64-bit floats")),
            _ => return Err(self.refusal(format!("values of Op{:?}", self.module[ty].op))),
        })
    }

    /// Refuses a scalar or a vector that WGSL lacks, where its type is not spelled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check_scalar(&mut self, ty: Id) -> Result<()> {
        if self.lowered.has_other_widths && !matches!(self.module.width(ty), 0 | 32) {
            self.scalar_names(self.module.component_type(ty))?;
        }
        Ok(())
    }

    pub(super) fn ty(&mut self, ty: Id) -> Result<()> {
        let module = self.module;
        match module.ty(ty) {
            Type::Vector { component, count } => {
                self.push("vec");
                self.text.count(count);
                let (_, letter) = self.scalar_names(component)?;
                self.push(letter);
            }
            Type::Matrix { column, count } => {
                self.push("mat");
                self.text.count(count);
                self.push("x");
                self.text.count(module.component_count(column));
                let (_, letter) = self.scalar_names(module.component_type(column))?;
                self.push(letter);
            }
            Type::Array { element, length } => self.array(element, Some(length))?,
            Type::RuntimeArray { element } => self.array(element, None)?,
            Type::Struct { .. } => {
                self.declare_struct(ty)?;
                self.name(ty);
            }
            Type::Pointer { class: StorageClass::Function, pointee: Some(pointee) } => {
                self.push("ptr<function, ");
                self.ty(pointee)?;
                self.push(">");
            }
            _ if module.is_handle(ty) => return Err(self.refusal("arrays of resources as values")),
            _ => {
                let (name, _) = self.scalar_names(ty)?;
                let parts = if self.lowered.is_atomic[ty] { ["atomic<", name, ">"] } else { ["", name, ""] };
                parts.into_iter().for_each(|part| self.push(part));
            }
        }
        Ok(())
    }

    fn array(&mut self, element: Id, length: Option<Id>) -> Result<()> {
        self.push("array<");
        self.ty(element)?;
        if let Some(length) = length {
            self.push(", ");
            self.count(length)?;
        }
        self.push(">");
        Ok(())
    }

    /// An index or a length, which needs no suffix.
    pub(super) fn count(&mut self, value: Id) -> Result<()> {
        match self.module.index(value) {
            Some(number) => self.text.count(number),
            None => self.value(value, Precedence::Any)?,
        }
        Ok(())
    }

    /// The type of a parameter or of a resource. That of a handle depends on its uses.
    pub(super) fn type_of(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let held = module.held_type(id).unwrap_or(module[id].ty);
        if let Some(texture) = Texture::of(module, &self.lowered.images, id) {
            return self.texture(id, texture);
        }
        if module[held].op == Op::TypeSampler {
            self.push(if self.lowered.images.of(module, id).compares { "sampler_comparison" } else { "sampler" });
            return Ok(());
        }
        self.ty(if module[id].op == Op::Variable { held } else { module[id].ty })
    }

    fn texture(&mut self, handle: Id, texture: Texture) -> Result<()> {
        let dimension = texture.dimension().map_err(|lacked| self.refusal(lacked))?;
        let (texel, _) = self.scalar_names(texture.image.texel)?;
        let spelling = match texture.class {
            Class::Sampled => format!("texture_{dimension}<{texel}>"),
            Class::Depth => format!("texture_depth_{dimension}"),
            Class::Storage { reads, writes } => {
                let access = [["", "write"], ["read", "read_write"]][usize::from(reads)][usize::from(writes)];
                format!("texture_storage_{dimension}<{}, {access}>", self.format(handle, texture)?)
            }
        };
        self.push(&spelling);
        Ok(())
    }

    fn format(&self, variable: Id, Texture { image, .. }: Texture) -> Result<&'static str> {
        let descriptor = descriptor_of(self.module, variable);
        let chosen = self.options.texel_formats.iter().rfind(|row| row.0 == descriptor).map(|row| row.1);
        let (widest, ending) = match self.module.scalar(image.texel) {
            Some(Scalar::I32) => (ImageFormat::Rgba32i, "sint"),
            Some(Scalar::U32) => (ImageFormat::Rgba32ui, "uint"),
            _ => (ImageFormat::Rgba32f, ""),
        };
        let format = if image.format == ImageFormat::Unknown { chosen.unwrap_or(widest) } else { image.format };
        let name =
            format_name(format).filter(|name| name.ends_with(ending) && name.ends_with("int") != ending.is_empty());
        name.ok_or_else(|| self.refusal(format!("storage textures of {format:?} with such texels")))
    }
}
