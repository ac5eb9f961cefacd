//! The names of types, and the definitions of structs.

use std::fmt;

use spirant_ir::{Id, Module, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Op, StorageClass};

use super::Printer;
use crate::msl::options::Since;
use crate::names::Taken;
use crate::{Refusal, Result};

const SCALARS: [(Scalar, &str); 11] = [
    (Scalar::F32, "float"),
    (Scalar::I32, "int"),
    (Scalar::U32, "uint"),
    (Scalar::Bool, "bool"),
    (Scalar::F16, "half"),
    (Scalar::I16, "short"),
    (Scalar::U16, "ushort"),
    (Scalar::I8, "char"),
    (Scalar::U8, "uchar"),
    (Scalar::I64, "long"),
    (Scalar::U64, "ulong"),
];

pub(super) fn is_scalar_name(word: &str) -> bool {
    SCALARS.iter().any(|row| row.1 == word)
}

/// A scalar or a vector, which need not be a type of the module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub scalar: Scalar,
    pub count: u32,
}

impl Shape {
    pub const UINT: Self = Self { scalar: Scalar::U32, count: 1 };

    /// None for any other type, and for numbers that MSL lacks.
    #[inline]
    pub fn of(module: &Module, ty: Id) -> Option<Self> {
        let scalar = module.component_scalar(ty).filter(|&scalar| scalar != Scalar::F64)?;
        Some(Self { scalar, count: module.component_count(ty) }).filter(|shape| shape.count <= 4)
    }

    pub fn with(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    pub fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    pub fn parts(self) -> [&'static str; 2] {
        let scalar = SCALARS.iter().find(|row| row.0 == self.scalar).map_or("", |row| row.1);
        [scalar, ["", "", "2", "3", "4"][self.count as usize]]
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts().into_iter().try_for_each(|part| formatter.write_str(part))
    }
}

pub(super) struct Structure {
    pub names: Vec<String>,
    /// For each member, whether padding comes before it.
    pub follows_padding: Vec<bool>,
}

impl Printer<'_> {
    /// That of a value.
    #[inline]
    pub fn shape(&self, value: Id) -> Result<Shape> {
        let shape = Shape::of(self.module, self.module[value].ty)
            .ok_or_else(|| self.lacked_type(self.module[value].ty, value))?;
        if shape.scalar.bits() == 64 {
            self.options.require(Since(22, 22), value, "64-bit integers")?;
        }
        Ok(shape)
    }

    #[cold]
    fn lacked_type(&self, ty: Id, at: Id) -> Refusal {
        let lacked = match self.module.ty(self.module.component_type(ty)) {
            _ if self.module.component_count(ty) > 4 => "vectors of more than four components".into(),
            Type::Float { encoding: Some(encoding), .. } => format!("floats of the encoding {encoding:?}"),
            Type::Float { width, .. } => format!("{width}-bit floats"),
            Type::Int { width, .. } => format!("{width}-bit integers"),
            Type::Pointer { .. } => "pointers as values, but for buffer addresses".into(),
            Type::Image(_) | Type::SampledImage { .. } | Type::Sampler => "textures or samplers within structs".into(),
            _ => format!("Op{:?}", self.module[ty].op),
        };
        Refusal::new(at, lacked)
    }

    pub fn write_shape(&mut self, shape: Shape) {
        shape.parts().into_iter().for_each(|part| self.push(part));
    }

    /// `shape(...)`
    pub fn convert(&mut self, shape: Shape, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.write_shape(shape);
        self.enclose("(", ")", write)
    }

    /// Writes a type. `at` is what has it, for a refusal.
    #[inline]
    pub fn write_type(&mut self, ty: Id, at: Id) -> Result<()> {
        self.need_type(ty, at)?;
        self.name(ty);
        Ok(())
    }

    pub fn type_name(&mut self, ty: Id, at: Id) -> Result<String> {
        self.need_type(ty, at)?;
        Ok(self.names.get(ty).into())
    }

    #[inline]
    pub fn need_type(&mut self, ty: Id, at: Id) -> Result<()> {
        match self.module[self.module.innermost(ty)].op {
            Op::TypeStruct => self.define_struct(self.module.innermost(ty), at),
            _ => Ok(()),
        }?;
        self.name_type(ty, at, 0)
    }

    /// `depth` counts the pointers that have led here.
    fn name_type(&mut self, ty: Id, at: Id, depth: u32) -> Result<()> {
        if !self.names.get(ty).is_empty() {
            return Ok(());
        }
        let part = |printer: &mut Self, part: Id| {
            printer.name_type(part, at, depth + 1)?;
            Ok(printer.names.get(part).to_owned())
        };
        let name = match self.module.ty(ty) {
            _ if depth > 2 * 64 => return Err(Refusal::new(at, "types nested so deeply")),
            Type::Void => "void".into(),
            Type::Matrix { column, count: count @ ..=4 } => {
                part(self, column)?;
                let Shape { scalar, count: rows } = Shape::of(self.module, column).unwrap_or(Shape::UINT);
                format!("{}{count}x{rows}", Shape { scalar, count: 1 })
            }
            Type::Array { element, length } => {
                self.helpers.need("Array");
                let length = match self.module.index(length) {
                    Some(length) => length.to_string(),
                    None => self.capture(|printer| printer.atom(length))?,
                };
                format!("Array<{}, {length}>", part(self, element)?)
            }
            Type::RuntimeArray { element } => {
                self.helpers.need("Array");
                format!("Array<{}, 1>", part(self, element)?)
            }
            Type::Struct { .. } => {
                self.name_at_top(ty, "Struct");
                if self.structure_of[ty].is_none() {
                    self.declare_line(&format!("struct {};", self.names.get(ty)));
                    self.pointees.push(ty);
                }
                return Ok(());
            }
            Type::Pointer { class: StorageClass::PhysicalStorageBuffer, pointee: Some(pointee) } => {
                let pointee = self.plan.pointees.or_same(pointee);
                // Nothing says how an address is aligned.
                let is_plain_vector = self.module.is_vector(pointee) && !self.plan.layouts.is_packed(pointee);
                let name = part(self, pointee)?;
                match self.module[pointee].op {
                    Op::TypePointer => format!("{name} device*"),
                    _ => format!("device {}{name}*", if is_plain_vector { "packed_" } else { "" }),
                }
            }
            Type::AccelerationStructure => {
                self.ray_tracing_type("acceleration_structure<raytracing::instancing>", at)?
            }
            _ if self.module[ty].op == Op::TypeRayQueryKHR => {
                self.ray_tracing_type("intersection_query<raytracing::instancing, raytracing::triangle_data>", at)?
            }
            _ => {
                let shape = Shape::of(self.module, ty).ok_or_else(|| self.lacked_type(ty, at))?;
                if shape.scalar.bits() == 64 {
                    self.options.require(Since(22, 22), at, "64-bit integers")?;
                }
                format!("{}{shape}", if self.plan.layouts.is_packed(ty) { "packed_" } else { "" })
            }
        };
        self.names.set(ty, &name);
        Ok(())
    }

    fn ray_tracing_type(&mut self, name: &str, at: Id) -> Result<String> {
        self.options.require(Since(24, 24), at, "ray queries")?;
        self.helpers.traces_rays = true;
        Ok(format!("raytracing::{name}"))
    }

    /// Defines the structs that only pointers have named so far.
    pub fn define_pointees(&mut self) -> Result<()> {
        while let Some(ty) = self.pointees.pop() {
            self.define_struct(ty, ty)?;
        }
        Ok(())
    }

    pub fn structure(&mut self, ty: Id, at: Id) -> Result<&Structure> {
        self.define_struct(ty, at)?;
        Ok(&self.structures[self.structure_of[ty].unwrap_or(0)])
    }

    #[inline]
    fn define_struct(&mut self, ty: Id, at: Id) -> Result<()> {
        if self.structure_of[ty].is_some() { Ok(()) } else { self.define_new_struct(ty, at) }
    }

    fn define_new_struct(&mut self, ty: Id, at: Id) -> Result<()> {
        let members = self.module.members(ty).unwrap_or_default();
        // A member would hide the type of the same name from those after it.
        let mut taken = Taken::new();
        for member in &members {
            let element = self.module.innermost(member.ty);
            self.need_type(self.declared_type(member.ty), at)?;
            taken.insert(self.names.get(element));
        }
        let is_wrapper = self.plan.layouts.is_wrapper(ty);
        let mut names = Vec::new();
        let mut lines = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let name_after =
                |stated: &str| self.member_name(if is_wrapper { "value" } else { stated }, index, &mut taken);
            let name = names.push_mut(member.name.unwrap_or_default().lend(name_after));
            let brackets = if self.module[member.ty].op == Op::TypeRuntimeArray { "[1]" } else { "" };
            lines.push([self.names.get(self.declared_type(member.ty)), " ", name, brackets].concat());
        }
        let mut structure = Structure { names, follows_padding: vec![false; members.len()] };
        let lines = self.pad(ty, lines, &mut structure, &mut taken);
        self.structure_of[ty] = Some(self.structures.len());
        self.structures.push(structure);
        if self.names.get(ty).is_empty() {
            self.name_at_top(ty, if is_wrapper { "Padded" } else { "Struct" });
        }
        let name = self.names.get(ty).to_owned();
        self.declare_struct(&name, &lines);
        Ok(())
    }

    /// What comes before the name of a member.
    fn declared_type(&self, ty: Id) -> Id {
        if let Type::RuntimeArray { element } = self.module.ty(ty) { element } else { ty }
    }

    /// Puts members in the order of their offsets, and fills the gaps that alignment would not leave.
    fn pad(&self, ty: Id, mut lines: Vec<String>, structure: &mut Structure, taken: &mut Taken) -> Vec<String> {
        let layouts = &self.plan.layouts;
        let (Some(fields), Some(whole)) = (layouts.fields(self.module, ty), layouts.extent(ty)) else { return lines };
        let mut padding = |end: u32, align: u32, next: u32| {
            let is_needed = end.next_multiple_of(align) < next;
            is_needed.then(|| format!("char {}[{}]", self.member_names.member("padding", 0, taken), next - end))
        };
        let mut padded = Vec::new();
        let mut end = 0;
        for field in fields {
            let gap = padding(end, field.extent.align, field.offset);
            structure.follows_padding[field.index as usize] = gap.is_some();
            padded.extend(gap);
            padded.push(std::mem::take(&mut lines[field.index as usize]));
            end = field.offset + field.extent.size;
        }
        padded.extend(padding(end, whole.align, whole.size));
        padded
    }

    /// A keyword gains a 0, as hosts of SPIRV-Cross expect.
    pub fn member_name(&self, wanted: &str, index: usize, taken: &mut Taken) -> String {
        let suffix = if super::reserved::is_keyword(wanted) { "0" } else { "" };
        self.member_names.member(&[wanted, suffix].concat(), index, taken)
    }
}
