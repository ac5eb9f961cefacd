//! Types, and the declarations of structs.

use spirant_ir::{Id, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{ImageFormat, Op, StorageClass};

use super::Printer;
use crate::Result;
use crate::legalize::Field;
use crate::names::Taken;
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
            Some(Scalar::I64 | Scalar::U64) => return Err(self.refusal("64-bit integers")),
            Some(_) => return Err(self.refusal("8-bit or 16-bit integers")),
            None => return Err(self.refusal(format!("values of Op{:?}", self.module[ty].op))),
        })
    }

    /// Refuses a scalar or a vector that WGSL lacks, where its type is not spelled.
    pub(super) fn check_scalar(&mut self, ty: Id) -> Result<()> {
        let component = self.module.component_type(ty);
        match self.module.ty(component) {
            Type::Int { width, .. } | Type::Float { width, .. } if width != 32 => {
                self.scalar_names(component).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn ty(&mut self, ty: Id) -> Result<()> {
        let module = self.module;
        match module.ty(ty) {
            Type::Vector { component, count } => {
                self.push("vec");
                self.text.integer(count);
                let (_, letter) = self.scalar_names(component)?;
                self.push(letter);
            }
            Type::Matrix { column, count } => {
                self.push("mat");
                self.text.integer(count);
                self.push("x");
                self.text.integer(module.component_count(column));
                let (_, letter) = self.scalar_names(module.component_type(column))?;
                self.push(letter);
            }
            Type::Array { element, length } => self.array(element, Some(length))?,
            Type::RuntimeArray { element } => self.array(element, None)?,
            Type::Struct { .. } => {
                self.name_struct(ty);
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
            Some(number) => self.text.integer(number),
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

    /// Names a struct and its members, and has it declared.
    fn name_struct(&mut self, ty: Id) {
        if !self.need(ty) {
            return;
        }
        let is_wrapper = self.lowered.layouts.is_wrapper(ty);
        let stated = self.module.name_of(ty).map(|name| name.to_string()).filter(|name| !name.is_empty());
        self.names.name_global_after(ty, stated.as_deref().unwrap_or(if is_wrapper { "Padded" } else { "Struct" }));
        self.first_member[ty] = self.member_names.len() as u32;
        let mut taken = Taken::new();
        for (index, member) in self.module.members(ty).unwrap_or_default().iter().enumerate() {
            let wanted =
                if is_wrapper { "value".into() } else { member.name.map(|it| it.to_string()).unwrap_or_default() };
            self.member_names.push(self.member_namer.member(&wanted, index, &mut taken));
        }
        // One more, for a member that only takes room.
        self.member_names.push(self.member_namer.member("padding", 0, &mut taken));
        self.needs.structs.push(ty);
    }

    pub(super) fn member(&mut self, ty: Id, index: u32) {
        self.name_struct(ty);
        self.text.push(&self.member_names[(self.first_member[ty] + index) as usize]);
    }

    pub(super) fn structs(&mut self) -> Result<()> {
        let mut done = 0;
        while let Some(&ty) = self.needs.structs.get(done) {
            done += 1;
            self.paragraph();
            self.push("struct ");
            self.name(ty);
            self.text.open();
            match self.lowered.layouts.fields(self.module, ty) {
                Some(fields) => self.placed_members(ty, &fields)?,
                None => self.members(ty)?,
            }
            self.text.close();
        }
        Ok(())
    }

    fn members(&mut self, ty: Id) -> Result<()> {
        if self.module.operands(ty).is_empty() {
            return self.padding(ty, None, "u32");
        }
        (0..).zip(self.module.args(ty)).try_for_each(|(index, member)| self.declare_member(ty, index, member, None))
    }

    fn placed_members(&mut self, ty: Id, fields: &[Field]) -> Result<()> {
        let whole = self.lowered.layouts.extent(ty).unwrap_or_default();
        match fields.first().map_or(0, |first| first.offset) {
            0 => {}
            gap if gap < 4 || whole.align < 4 => self.padding(ty, Some(gap), "f16")?,
            gap => self.padding(ty, Some(gap), "u32")?,
        }
        let alignments = fields.iter().skip(1).map(|next| next.extent.align).chain([whole.align]);
        for (field, next_align) in fields.iter().zip(alignments) {
            // Atomics that stand for a vector are less aligned than it was.
            let next_align = if self.lowered.is_atomic[ty] { 1 } else { next_align };
            let natural = (field.offset + field.extent.size).next_multiple_of(next_align) - field.offset;
            let has_gap = field.room != natural && self.module[field.ty].op != Op::TypeRuntimeArray;
            self.declare_member(ty, field.index, field.ty, has_gap.then_some(field.room))?;
        }
        Ok(())
    }

    fn start_member(&mut self, ty: Id, index: u32, size: Option<u32>) {
        self.text.line();
        if let Some(size) = size {
            self.push("@size(");
            self.text.integer(size);
            self.push(") ");
        }
        self.member(ty, index);
        self.push(": ");
    }

    fn declare_member(&mut self, ty: Id, index: u32, member: Id, size: Option<u32>) -> Result<()> {
        self.start_member(ty, index, size);
        self.ty(member)?;
        self.push(",");
        Ok(())
    }

    fn padding(&mut self, ty: Id, size: Option<u32>, scalar: &str) -> Result<()> {
        self.start_member(ty, self.module.operands(ty).len() as u32, size);
        self.push(scalar);
        self.push(",");
        Ok(())
    }
}
