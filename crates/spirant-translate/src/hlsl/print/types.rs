//! Types.
//!
//! A matrix is transposed: each column is a row in HLSL, so that indexing is the same and products are reversed.

use spirant_ir::view::Opaque;
use spirant_ir::{Id, Image, ImageUsage, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Dim, Op};

use super::Printer;
use crate::hlsl::facts::writable_prefix;
use crate::hlsl::formats::texel_of;
use crate::hlsl::interface::modifiers;
use crate::names::Taken;
use crate::{Refusal, Result};

impl Printer<'_> {
    pub(super) fn scalar_name(&self, scalar: Scalar, at: Id) -> Result<&'static str> {
        let has_16_bits = self.own.has_16bit_types();
        Ok(match scalar {
            Scalar::Bool => "bool",
            Scalar::I32 => "int",
            Scalar::U32 => "uint",
            Scalar::F32 => "float",
            Scalar::F64 => "double",
            Scalar::F16 if has_16_bits => "half",
            Scalar::F16 => "min16float",
            Scalar::I16 if has_16_bits => "int16_t",
            Scalar::U16 if has_16_bits => "uint16_t",
            Scalar::I64 if self.own.is_dxc() => "int64_t",
            Scalar::U64 if self.own.is_dxc() => "uint64_t",
            _ => return Err(Refusal::new(at, format!("{}-bit integers", scalar.bits()))),
        })
    }

    pub(super) fn vector_name(&mut self, scalar: Scalar, count: u32, at: Id) -> Result<()> {
        if count > 4 {
            return Err(Refusal::new(at, "vectors of over 4 components"));
        }
        self.push(self.scalar_name(scalar, at)?);
        if count > 1 {
            self.text.integer(count);
        }
        Ok(())
    }

    /// The name of a type, or of that within its arrays.
    pub(super) fn type_name(&mut self, ty: Id) -> Result<()> {
        let module = self.module;
        if let Some(scalar) = module.component_scalar(ty) {
            return self.vector_name(scalar, module.component_count(ty), ty);
        }
        match module.ty(ty) {
            Type::Void => self.push("void"),
            Type::Matrix { column, count } if let Some(scalar) = module.component_scalar(column) => {
                self.vector_name(scalar, count, ty)?;
                self.push("x");
                self.text.integer(module.component_count(column));
            }
            Type::Array { .. } | Type::RuntimeArray { .. } => self.type_name(module.innermost(ty))?,
            Type::Struct { .. } => {
                self.name_struct(ty);
                self.name(ty);
            }
            Type::Image(image) => self.image_type(ty, image)?,
            Type::Sampler => self.push("SamplerState"),
            Type::AccelerationStructure => {
                self.require(65, ty, "acceleration structures")?;
                self.push("RaytracingAccelerationStructure");
            }
            Type::Pointer { .. } => return Err(Refusal::new(ty, "buffer addresses")),
            _ if module[ty].op == Op::TypeRayQueryKHR => {
                self.require(65, ty, "ray queries")?;
                self.push("RayQuery<RAY_FLAG_NONE>");
            }
            _ if let Some(Opaque { name }) = module.get(ty) => self.push(&name.to_string()),
            Type::Vector { component, .. } => self.type_name(component)?,
            Type::Float { .. } => return Err(Refusal::new(ty, "floats of this encoding")),
            _ => return Err(Refusal::new(ty, format!("Op{:?}", module[ty].op))),
        }
        Ok(())
    }

    /// The lengths that follow a name.
    pub(super) fn lengths(&mut self, mut ty: Id) -> Result<()> {
        while let Type::Array { element, .. } | Type::RuntimeArray { element } = self.module.ty(ty) {
            self.push("[");
            match self.module.ty(ty) {
                Type::Array { length, .. } => self.count(length),
                _ => self.require(51, ty, "arrays of resources without a length")?,
            }
            self.push("]");
            ty = element;
        }
        Ok(())
    }

    /// A type and the name of `id`, which gets one if it has none. A pointer stands for what it points to.
    pub(super) fn declarator(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let is_variable = matches!(module[id].op, Op::Variable | Op::FunctionParameter);
        let ty = module.held_type(id).filter(|_| is_variable).unwrap_or(module[id].ty);
        if module[module.innermost(ty)].op == Op::TypeSampler && self.plan.image_uses.of(module, id).compares {
            self.push("SamplerComparisonState");
        } else {
            self.type_name(ty)?;
        }
        self.push(" ");
        self.name(id);
        self.lengths(ty)
    }

    pub(super) fn declarator_named(&mut self, ty: Id, name: &str) -> Result<()> {
        self.type_name(ty)?;
        self.push(" ");
        self.push(name);
        self.lengths(ty)
    }

    /// What must precede a matrix, or an array of them, for its columns in SPIR-V to be side by side or not.
    pub(super) fn matrix_order(&mut self, ty: Id, is_row_major: bool) {
        if self.module[self.module.innermost(ty)].op == Op::TypeMatrix {
            self.push(if is_row_major { "column_major " } else { "row_major " });
        }
    }

    fn image_type(&mut self, ty: Id, image: Image) -> Result<()> {
        let is_writable = image.usage == ImageUsage::Storage && image.dim != Dim::SubpassData;
        let is_sampled = image.usage == ImageUsage::Sampled || image.dim == Dim::SubpassData;
        let (shape, has_layers) = match image.dim {
            _ if is_writable && image.is_multisampled => return Err(Refusal::new(ty, "multisampled storage images")),
            Dim::Buffer => ("Buffer", false),
            Dim::Dim1D => ("Texture1D", image.is_arrayed),
            Dim::Dim3D => ("Texture3D", false),
            Dim::Cube if is_sampled => ("TextureCube", image.is_arrayed),
            Dim::Cube => ("Texture2DArray", false),
            Dim::Dim2D | Dim::SubpassData if image.is_multisampled => ("Texture2DMS", image.is_arrayed),
            Dim::Dim2D | Dim::SubpassData | Dim::Rect => ("Texture2D", image.is_arrayed),
            other => return Err(Refusal::new(ty, format!("images of the dimension {other:?}"))),
        };
        let texel = texel_of(image.format);
        self.push(if is_writable { writable_prefix(self.module) } else { "" });
        self.push(shape);
        self.push(if has_layers { "Array<" } else { "<" });
        self.push(if is_writable { texel.modifier } else { "" });
        let scalar =
            self.module.component_scalar(image.texel).ok_or_else(|| Refusal::new(ty, "images without a type"))?;
        if scalar.bits() == 64 {
            self.require(66, ty, "images of 64-bit texels")?;
        }
        self.vector_name(scalar, if is_sampled { 4 } else { texel.count }, ty)?;
        self.push(">");
        Ok(())
    }

    pub(super) fn name_struct(&mut self, ty: Id) {
        if self.is_named(ty) {
            return;
        }
        self.names.name_global(self.module, ty);
        self.first_members[ty] = self.member_names.len();
        let mut taken = Taken::new();
        for (index, member) in self.module.members(ty).unwrap_or_default().into_iter().enumerate() {
            let wanted = member.name.map(|name| name.to_string()).unwrap_or_default();
            self.member_names.push(self.names.member(&wanted, index, &mut taken));
        }
    }

    /// `.name`
    pub(super) fn member(&mut self, ty: Id, index: u32) {
        self.name_struct(ty);
        self.text.push(".");
        self.text.push(&self.member_names[self.first_members[ty] + index as usize]);
    }

    /// How many words of padding come before a member.
    pub(super) fn padding(&self, ty: Id, index: u32) -> u32 {
        self.plan.padding.get(&(ty, index)).copied().unwrap_or_default()
    }

    pub(super) fn struct_declaration(&mut self, ty: Id) -> Result<()> {
        let members = self.module.members(ty).unwrap_or_default();
        let mut attributes = vec![Vec::new(); members.len()];
        self.module.member_attributes(ty).for_each(|(index, attribute)| attributes[index as usize].push(attribute));
        self.push("struct ");
        self.name(ty);
        self.text.open();
        for ((member, attributes), index) in members.iter().zip(attributes).zip(0..) {
            for _ in 0..self.padding(ty, index) {
                let name = self.names.make_up();
                self.line(&["uint ", &name, ";"]);
            }
            self.line(&[&modifiers(attributes.into_iter())]);
            self.matrix_order(member.ty, member.matrix.is_row_major);
            let name = self.member_names[self.first_members[ty] + index as usize].clone();
            self.declarator_named(member.ty, &name)?;
            self.push(";");
        }
        if members.is_empty() {
            self.line(&["uint unused;"]);
        }
        self.text.close();
        self.push(";");
        Ok(())
    }
}
