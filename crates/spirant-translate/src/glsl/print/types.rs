//! Types, and declarations of things that have one.

use spirant_ir::{Attribute, Flags, Id, Module, Table, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Capability, Decoration, Op, StorageClass};

use super::Printer;
use super::header::precision_word;
use crate::Result;
use crate::glsl::Precision;
use crate::glsl::passes::has_precision;
use crate::glsl::stage_variables::attributes_by_member;
use crate::glsl::tables::features;
use crate::print::{Precedence, Syntax};

/// The one member of the struct around an array within an array.
pub(super) const INNER_ARRAY: &str = "row";

/// What a scalar, a vector or a matrix is made of.
#[inline]
pub(super) fn scalar_of(module: &Module, ty: Id) -> Option<Scalar> {
    module.component_scalar(if let Type::Matrix { column, .. } = module.ty(ty) { column } else { ty })
}

pub(super) fn scalars(module: &Module) -> Table<Option<Scalar>> {
    let mut scalars = Table::default();
    let is_numeric = |op| matches!(op, Op::TypeBool | Op::TypeInt | Op::TypeFloat | Op::TypeVector | Op::TypeMatrix);
    module.globals_with(is_numeric).for_each(|ty| scalars[ty] = scalar_of(module, ty));
    scalars
}

/// The name of a scalar, and what those of its vectors start with.
fn words(scalar: Scalar) -> [&'static str; 2] {
    match scalar {
        Scalar::Bool => ["bool", "b"],
        Scalar::I8 => ["int8_t", "i8"],
        Scalar::U8 => ["uint8_t", "u8"],
        Scalar::I16 => ["int16_t", "i16"],
        Scalar::U16 => ["uint16_t", "u16"],
        Scalar::I32 => ["int", "i"],
        Scalar::U32 => ["uint", "u"],
        Scalar::I64 => ["int64_t", "i64"],
        Scalar::U64 => ["uint64_t", "u64"],
        Scalar::F16 => ["float16_t", "f16"],
        Scalar::F64 => ["double", "d"],
        _ => ["float", ""],
    }
}

impl Printer<'_> {
    /// What a scalar is in the text. Where there are no unsigned integers, an `int` holds their bits.
    #[inline]
    pub fn spelt_scalar(&self, scalar: Scalar) -> Scalar {
        if scalar == Scalar::U32 && self.target.is_legacy() { Scalar::I32 } else { scalar }
    }

    /// What a value is made of.
    #[inline]
    pub fn scalar(&self, value: Id) -> Result<Scalar> {
        self.scalars[self.module[value].ty].map_or_else(|| self.refuse_type(self.module[value].ty), Ok)
    }

    #[cold]
    fn refuse_type<T>(&self, ty: Id) -> Result<T> {
        match self.module.ty(self.module.component_type(ty)) {
            Type::Float { encoding: Some(encoding), .. } => self.refuse(format!("floats in the encoding {encoding:?}")),
            Type::Int { width, .. } if !matches!(width, 8 | 16 | 32 | 64) => {
                self.refuse(format!("{width}-bit integers"))
            }
            _ => self.refuse(format!("type for Op{:?} here", self.module[ty].op)),
        }
    }

    /// Without arithmetic, a narrow number can only be in a block, and be converted on its way in and out.
    #[inline]
    pub fn require_scalar(&mut self, scalar: Scalar, needs_arithmetic: bool) -> Result<()> {
        let (storage, arithmetic, capability) = match scalar {
            Scalar::F64 => return self.require(&features::DOUBLES),
            Scalar::I64 | Scalar::U64 => return self.require(&features::INT_64),
            Scalar::F16 => (&features::STORAGE_16, &features::FLOAT_16, Capability::Float16),
            Scalar::I16 | Scalar::U16 => (&features::STORAGE_16, &features::INT_16, Capability::Int16),
            Scalar::I8 | Scalar::U8 => (&features::STORAGE_8, &features::INT_8, Capability::Int8),
            _ => return Ok(()),
        };
        if needs_arithmetic || self.module.has_capability(capability) {
            self.require(arithmetic)?;
        }
        self.require(storage)
    }

    /// Enables what a variable or a constructor of this type needs, beyond what a member of a block does.
    pub fn require_arithmetic(&mut self, ty: Id) -> Result<()> {
        match self.module.ty(self.module.innermost(ty)) {
            _ if self.module.is_plain(ty) => Ok(()),
            Type::Struct { .. } => {
                [Scalar::F16, Scalar::I16, Scalar::I8].into_iter().try_for_each(|it| self.require_scalar(it, true))
            }
            _ => self.scalars[self.module.innermost(ty)].map_or(Ok(()), |it| self.require_scalar(it, true)),
        }
    }

    pub fn vector_name(&mut self, scalar: Scalar, count: u32) -> Result<()> {
        self.require_scalar(scalar, false)?;
        let [name, prefix] = words(self.spelt_scalar(scalar));
        match count {
            1 => self.push(name),
            2..=4 => {
                self.push(prefix);
                self.push(["vec2", "vec3", "vec4"][count as usize - 2]);
            }
            _ => return self.refuse("vectors of over four components"),
        }
        Ok(())
    }

    /// A type with its dimensions, as a constructor or a result has it.
    pub fn type_name(&mut self, ty: Id) -> Result<()> {
        self.element_name(ty, Id::NONE)?;
        self.dimensions(ty)
    }

    /// Whether the elements of an array type are arrays, each of which is in a struct.
    pub fn wraps_elements(&self, ty: Id) -> bool {
        let is_array = |ty: Id| matches!(self.module[ty].op, Op::TypeArray | Op::TypeRuntimeArray);
        (self.facts.options.wrap_inner_arrays || !self.target.has_core(&features::ARRAYS_OF_ARRAYS))
            && is_array(ty)
            && self.module.element_type(ty, 0).is_some_and(is_array)
            && !crate::regions::is_nameless(self.module, ty)
    }

    /// A type less its dimensions. `owner` is the variable or the parameter that has it, if it may be a handle.
    pub fn element_name(&mut self, ty: Id, owner: Id) -> Result<()> {
        match self.module.ty(ty) {
            Type::Void => self.push("void"),
            Type::Matrix { column, count } => return self.matrix_name(column, count),
            Type::Array { element, .. } | Type::RuntimeArray { element } => {
                return if self.wraps_elements(ty) {
                    self.wrapper_name(element)
                } else {
                    self.element_name(element, owner)
                };
            }
            Type::Struct { .. } => return self.struct_name(ty),
            Type::Pointer { class: StorageClass::PhysicalStorageBuffer, .. } => return self.reference_name(ty),
            Type::Image(_) | Type::SampledImage { .. } | Type::Sampler => return self.handle_name(ty, owner),
            Type::AccelerationStructure => {
                let is_queried = self.module.has_capability(Capability::RayQueryKHR);
                self.require(if is_queried { &features::RAY_QUERIES } else { self.rays() })?;
                self.push(if self.is_nv_rays() && !is_queried {
                    "accelerationStructureNV"
                } else {
                    "accelerationStructureEXT"
                });
            }
            _ if self.module[ty].op == Op::TypeRayQueryKHR => {
                self.require(&features::RAY_QUERIES)?;
                self.push("rayQueryEXT");
            }
            _ => {
                let Some(scalar) = self.scalars[ty] else { return self.refuse_type(ty) };
                return self.vector_name(scalar, self.module.component_count(ty));
            }
        }
        Ok(())
    }

    fn matrix_name(&mut self, column: Id, columns: u32) -> Result<()> {
        let Some(scalar) = self.scalars[column] else { return self.refuse_type(column) };
        self.require_scalar(scalar, true)?;
        self.push(words(scalar)[1]);
        self.push("mat");
        self.out.integer(columns);
        if self.module.component_count(column) != columns {
            self.require(&features::OBLONG_MATRICES)?;
            self.push("x");
            self.out.integer(self.module.component_count(column));
        }
        Ok(())
    }

    pub fn dimensions(&mut self, ty: Id) -> Result<()> {
        let (Type::Array { element, .. } | Type::RuntimeArray { element }) = self.module.ty(ty) else { return Ok(()) };
        self.push("[");
        if let Type::Array { length, .. } = self.module.ty(ty) {
            self.length(length)?;
        }
        self.push("]");
        if self.wraps_elements(ty) {
            return Ok(());
        }
        if self.module[element].op == Op::TypeArray {
            self.require(&features::ARRAYS_OF_ARRAYS)?;
        }
        self.dimensions(element)
    }

    pub fn length(&mut self, length: Id) -> Result<()> {
        match self.module.number(length).map(|number| i32::try_from(number.as_u64())) {
            Some(Ok(number)) => self.out.integer(number),
            Some(Err(_)) => return self.refuse("arrays of 2^31 elements or more"),
            None => self.index(length)?,
        }
        Ok(())
    }

    /// The qualifier that something of this type needs, with a space, if the default does not serve.
    pub fn precision(&mut self, ty: Id, is_relaxed: bool) {
        if !self.target.has_precision() {
            return;
        }
        let element = self.module.innermost(ty);
        let options = self.facts.options;
        let default = match self.scalars[element] {
            _ if self.module.is_handle(element) => Some(Precision::High).filter(|_| !self.target.is_es),
            _ if !has_precision(self.module, ty) || self.wraps_elements(ty) => return,
            _ if !self.target.is_es => Some(Precision::High),
            Some(Scalar::F32) => Some(options.float_precision),
            _ => Some(options.int_precision),
        };
        let own = if is_relaxed { Precision::Medium } else { Precision::High };
        if Some(own) != default {
            self.push(precision_word(own));
            self.push(" ");
        }
    }

    /// `mediump vec4 name[2]`, for something that has been named.
    pub fn declarator(&mut self, id: Id, ty: Id) -> Result<()> {
        self.precision(ty, self.module[id].flags.contains(Flags::RELAXED));
        self.element_name(ty, id)?;
        self.push(" ");
        self.name(id);
        self.dimensions(ty)
    }

    /// The same for a member, with its semicolon.
    pub fn member(&mut self, owner: Id, index: u32, attributes: &[Attribute]) -> Result<()> {
        let ty = self.module.element_type(owner, index).unwrap_or_default();
        self.precision(ty, attributes.contains(&Decoration::RelaxedPrecision.into()));
        self.element_name(ty, Id::NONE)?;
        self.push(" ");
        self.member_name(owner, index);
        self.dimensions(ty)?;
        self.push(";");
        Ok(())
    }

    fn struct_name(&mut self, ty: Id) -> Result<()> {
        if self.names.get(ty).is_empty() {
            let name = self.shared_struct(&self.wanted_name(ty).unwrap_or_default(), |printer| {
                let members = attributes_by_member(printer.module, ty);
                if members.is_empty() {
                    printer.line("bool empty;");
                }
                members.iter().zip(0..).try_for_each(|(attributes, index)| {
                    printer.out.line();
                    printer.member(ty, index, attributes)
                })
            })?;
            self.names.set(ty, &name);
        }
        self.name(ty);
        Ok(())
    }

    pub fn wrapper_name(&mut self, array: Id) -> Result<()> {
        if self.names.get(array).is_empty() {
            let name = self.shared_struct("Row", |printer| {
                printer.out.line();
                printer.precision(array, false);
                printer.element_name(array, Id::NONE)?;
                printer.push(" ");
                printer.push(INNER_ARRAY);
                printer.dimensions(array)?;
                printer.push(";");
                Ok(())
            })?;
            self.names.set(array, &name);
        }
        self.name(array);
        Ok(())
    }

    /// Defines a struct, unless there is one that reads the same. A module has one for each layout.
    fn shared_struct(&mut self, wanted: &str, members: impl FnOnce(&mut Self) -> Result<()>) -> Result<String> {
        let body = self.spelt(|printer| {
            printer.out.open();
            members(printer)?;
            printer.out.close();
            Ok(())
        })?;
        let key = [wanted, &body].concat();
        if let Some(name) = self.preamble.known.get(&key) {
            return Ok(name.clone());
        }
        let name = self.host_name(wanted);
        self.define_first(|printer| printer.put(&format!("struct {name}{body};")))?;
        self.preamble.known.insert(key, name.clone());
        Ok(name)
    }

    /// `T(value)`
    pub fn construct_from(&mut self, ty: Id, value: Id) -> Result<()> {
        self.type_name(ty)?;
        self.enclosed(|printer| printer.expression(value, Precedence::Any))
    }
}
