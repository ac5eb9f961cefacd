//! Reads and makes types.

use spirant_numeric::Scalar;
use spirant_spirv::{Capability, Op, StorageClass, Version, decode};

use crate::view::ForwardPointer;
use crate::{Flags, Id, Module, Operand, Operands};

/// What a type is, with its parts by name.
pub type Type<'m> = decode::Type<'m, Operand>;
pub type Image = decode::Image<Id>;

/// A vector may have billions of components. One with more than this is opaque, as passes treat each component alone.
const LONGEST_VECTOR: u32 = 16;

#[inline]
fn is_scalar_type(op: Op) -> bool {
    matches!(op, Op::TypeBool | Op::TypeInt | Op::TypeFloat)
}

/// Reading.
impl Module {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ty(&self, ty: Id) -> Type<'_> {
        Type::decode(self[ty].op, self.operands(ty))
    }

    /// Whether values of a type may be made, taken apart, selected and left undefined.
    #[inline]
    pub fn is_plain(&self, ty: Id) -> bool {
        self[ty].flags.contains(Flags::PLAIN)
    }

    /// Whether values of a type may pass through a new local variable. From SPIR-V 1.5 on, Vulkan allows no layout
    /// there.
    pub fn fits_variable(&self, ty: Id) -> bool {
        let has_layout = self[ty].op != Op::TypePointer && self[ty].flags.contains(Flags::LAID_OUT);
        self.is_plain(ty) && !(has_layout && self.version > Version::V1_4)
    }

    /// What a plain scalar type is.
    #[inline]
    pub fn scalar(&self, ty: Id) -> Option<Scalar> {
        self.any_scalar(ty).filter(|_| self.is_plain(ty))
    }

    /// The scalar that a type is, or is a vector of, whether or not the module may do arithmetic on it.
    #[inline]
    pub fn component_scalar(&self, ty: Id) -> Option<Scalar> {
        self.any_scalar(self.component_type(ty))
    }

    #[inline]
    fn any_scalar(&self, ty: Id) -> Option<Scalar> {
        self.scalars[ty].filter(|_| is_scalar_type(self[ty].op))
    }

    /// The bits of a type of numbers, or of each component of a vector of them. Any other type has none.
    #[inline]
    pub fn width(&self, ty: Id) -> u32 {
        match self.ty(self.component_type(ty)) {
            Type::Int { width, .. } | Type::Float { width, .. } => width,
            _ => 0,
        }
    }

    /// Whether a type is a float, or a vector of them.
    #[inline]
    pub fn is_float(&self, ty: Id) -> bool {
        self[self.component_type(ty)].op == Op::TypeFloat
    }

    /// Whether a type is an array that has a length, or a structure.
    #[inline]
    pub fn is_aggregate(&self, ty: Id) -> bool {
        matches!(self[ty].op, Op::TypeArray | Op::TypeStruct)
    }

    #[inline]
    pub fn is_void(&self, ty: Id) -> bool {
        self[ty].op == Op::TypeVoid
    }

    #[inline]
    pub fn is_handle(&self, ty: Id) -> bool {
        matches!(self[ty].op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
    }

    /// Whether a value is a handle, or arrays of them, or points to such.
    #[inline]
    pub fn leads_to_handles(&self, value: Id) -> bool {
        self[self[value].ty].flags.contains(Flags::HANDLES)
    }

    #[inline]
    pub fn is_vector(&self, ty: Id) -> bool {
        self[ty].op == Op::TypeVector
    }

    /// The component of a vector type. Any other type is its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn component_type(&self, ty: Id) -> Id {
        if let Type::Vector { component, .. } = self.ty(ty) { component } else { ty }
    }

    /// How many components a vector type has. Any other type has one.
    #[inline]
    pub fn component_count(&self, ty: Id) -> u32 {
        if let Type::Vector { count, .. } = self.ty(ty) { count } else { 1 }
    }

    /// How many elements a composite type has, unless that is left to specialization or to run time.
    #[inline]
    pub fn element_count(&self, ty: Id) -> Option<u32> {
        match self.ty(ty) {
            Type::Vector { count, .. } | Type::Matrix { count, .. } => Some(count),
            Type::Array { length, .. } => self.index(length),
            Type::Struct { members } => Some(members.len() as u32),
            _ => None,
        }
    }

    /// The type of a component, column, element or member. The index matters only for a structure.
    #[inline]
    pub fn element_type(&self, ty: Id, index: u32) -> Option<Id> {
        match self.ty(ty) {
            Type::Vector { component: element, .. } | Type::Matrix { column: element, .. } => Some(element),
            Type::Array { element, .. } | Type::RuntimeArray { element } => Some(element),
            Type::Struct { members } => members.get(index as usize),
            _ => None,
        }
    }

    /// The element of an array type, or of arrays of arrays. Any other type is its own.
    #[inline]
    pub fn innermost(&self, mut ty: Id) -> Id {
        while let Type::Array { element, .. } | Type::RuntimeArray { element } = self.ty(ty) {
            ty = element;
        }
        ty
    }

    /// The same for what a value points to. It is [`Id::NONE`] unless that is a typed pointer.
    pub fn innermost_held(&self, pointer: Id) -> Id {
        self.innermost(self.held_type(pointer).unwrap_or_default())
    }

    /// What an image type is, or the image within a sampled image type.
    pub fn image(&self, ty: Id) -> Option<Image> {
        let image = if let Type::SampledImage { image } = self.ty(ty) { image } else { ty };
        if let Type::Image(image) = self.ty(image) { Some(image) } else { None }
    }

    /// The type of what a value points to, if it is a typed pointer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn held_type(&self, pointer: Id) -> Option<Id> {
        if let Type::Pointer { pointee, .. } = self.ty(self[pointer].ty) { pointee } else { None }
    }

    /// The storage class that a value points into, if it is a pointer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn storage_class(&self, pointer: Id) -> Option<StorageClass> {
        if let Type::Pointer { class, .. } = self.ty(self[pointer].ty) { Some(class) } else { None }
    }
}

/// Making. Each gives the undecorated type that the module has, if it has one.
impl Module {
    pub fn void_type(&mut self) -> Id {
        self.intern(Op::TypeVoid, Id::NONE, &[])
    }

    pub fn bool_type(&mut self) -> Id {
        self.intern(Op::TypeBool, Id::NONE, &[])
    }

    pub fn int_type(&mut self, width: u32, signed: bool) -> Id {
        self.intern(Op::TypeInt, Id::NONE, &[width.into(), u32::from(signed).into()])
    }

    pub fn float_type(&mut self, width: u32) -> Id {
        self.intern(Op::TypeFloat, Id::NONE, &[width.into()])
    }

    pub fn vector_type(&mut self, component: Id, count: u32) -> Id {
        self.intern(Op::TypeVector, Id::NONE, &[component.into(), count.into()])
    }

    pub fn matrix_type(&mut self, column: Id, count: u32) -> Id {
        self.intern(Op::TypeMatrix, Id::NONE, &[column.into(), count.into()])
    }

    /// `length` is a constant.
    pub fn array_type(&mut self, element: Id, length: Id) -> Id {
        self.intern(Op::TypeArray, Id::NONE, &[element.into(), length.into()])
    }

    pub fn struct_type(&mut self, members: &[Id]) -> Id {
        self.intern(Op::TypeStruct, Id::NONE, &members.iter().map(|&ty| ty.into()).collect::<Operands>())
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.intern(Op::TypePointer, Id::NONE, &[class.0.into(), pointee.into()])
    }

    pub fn image_type(&mut self, image: Image) -> Id {
        let operands: Operands = [image.texel.into()].into_iter().chain(image.literals().map(Into::into)).collect();
        self.intern(Op::TypeImage, Id::NONE, &operands)
    }

    pub fn sampler_type(&mut self) -> Id {
        self.intern(Op::TypeSampler, Id::NONE, &[])
    }

    pub fn sampled_image_type(&mut self, image: Id) -> Id {
        self.intern(Op::TypeSampledImage, Id::NONE, &[image.into()])
    }

    pub fn function_type(&mut self, result: Id, parameters: &[Id]) -> Id {
        let operands: Operands = [result].iter().chain(parameters).map(|&ty| ty.into()).collect();
        self.intern(Op::TypeFunction, Id::NONE, &operands)
    }
}

impl Module {
    /// Every instruction that is made or rewritten comes here.
    #[inline]
    pub(crate) fn note_scalar(&mut self, id: Id) {
        if is_scalar_type(self[id].op) {
            self.scalars[id] = self.decode_scalar(id);
        }
    }

    fn decode_scalar(&self, ty: Id) -> Option<Scalar> {
        match self.ty(ty) {
            Type::Bool => Some(Scalar::Bool),
            Type::Int { width: width @ (8 | 16 | 32 | 64), signed } => Some(Scalar::integer(width, signed)),
            Type::Float { width: 16, encoding: None } => Some(Scalar::F16),
            Type::Float { width: 32, encoding: None } => Some(Scalar::F32),
            Type::Float { width: 64, encoding: None } => Some(Scalar::F64),
            _ => None,
        }
    }

    /// Works out a new type's flags from those of its parts.
    pub(crate) fn classify_type(&mut self, ty: Id) {
        const MEMORY: Flags = Flags::VOLATILE.union(Flags::CHANGING).union(Flags::LAID_OUT);
        const POINTER: Flags = Flags::PLAIN.union(Flags::HOLDS_POINTER).union(Flags::ONLY_POINTERS);
        self.note_scalar(ty);
        if let Some(ForwardPointer { pointer, class: StorageClass::PhysicalStorageBuffer }) = self.get(ty) {
            return self[pointer].flags |= POINTER;
        }
        // What a physical pointer points to is no part of what holds the pointer.
        let of_part =
            |part: Id| self[part].flags - if self[part].op == Op::TypePointer { MEMORY } else { Flags::empty() };
        let inherited = |part: Id| of_part(part) & (MEMORY | POINTER);
        let flags = match self.ty(ty) {
            scalar if self.has_arithmetic(scalar) => Flags::PLAIN,
            Type::Vector { component, count: ..=LONGEST_VECTOR } => inherited(component),
            Type::Matrix { column: element, .. } | Type::Array { element, .. } => inherited(element),
            Type::RuntimeArray { element } => inherited(element) - Flags::PLAIN,
            Type::Struct { members } => members
                .iter()
                .map(|member| inherited(member) - Flags::ONLY_POINTERS)
                .fold(Flags::PLAIN, |whole, part| ((whole | part) - Flags::PLAIN) | (whole & part)),
            Type::Pointer { class: StorageClass::PhysicalStorageBuffer, pointee: Some(pointee) } => {
                POINTER | (of_part(pointee) & MEMORY)
            }
            Type::Pointer { pointee: Some(pointee), .. } => of_part(pointee) & MEMORY,
            _ => Flags::empty(),
        };
        let holds_array = match self.ty(ty) {
            Type::Struct { members } => members.iter().any(|member| self[member].flags.contains(Flags::HOLDS_ARRAY)),
            other => matches!(other, Type::Array { .. } | Type::RuntimeArray { .. }),
        };
        let has_handles = match self.ty(ty) {
            Type::Array { element: part, .. }
            | Type::RuntimeArray { element: part }
            | Type::Pointer { pointee: Some(part), .. } => self[part].flags.contains(Flags::HANDLES),
            _ => self.is_handle(ty),
        };
        self[ty].flags |= flags;
        self[ty].flags.set(Flags::HANDLES, has_handles);
        self[ty].flags.set(Flags::HOLDS_ARRAY, holds_array);
    }

    /// Without its own capability, a narrow number can only be loaded, stored and converted.
    fn has_arithmetic(&self, scalar: Type<'_>) -> bool {
        match scalar {
            Type::Bool | Type::Int { width: 32 | 64, .. } | Type::Float { width: 32 | 64, encoding: None } => true,
            Type::Float { width: 16, encoding: None } => self.has_capability(Capability::Float16),
            Type::Int { width: 16, .. } => self.has_capability(Capability::Int16),
            Type::Int { width: 8, .. } => self.has_capability(Capability::Int8),
            _ => false,
        }
    }
}
