//! Types as SPIRV-Cross has them, where an array or a pointer is its element with more said about it.

use spirant_spirv::decode::{Image, Type as Declared};
use spirant_spirv::{AccessQualifier, Op, StorageClass};

use crate::Shader;

/// An invalid module may make a type its own element.
const DEEPEST: usize = 256;

/// What is left of a type without pointers, arrays, columns and rows. The numbers are those of `spvc_basetype`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseType {
    Unknown,
    Void,
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    AtomicCounter,
    F16,
    F32,
    F64,
    Struct,
    Image,
    SampledImage,
    Sampler,
    AccelerationStructure,
}

/// The length of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// It is 0 for a run-time array.
    Literal(u32),
    /// The id of a specialization constant.
    Specialized(u32),
}

impl Length {
    /// The literal or the id.
    pub fn word(self) -> u32 {
        let (Self::Literal(word) | Self::Specialized(word)) = self;
        word
    }
}

/// A type, with all that lies under its pointers and arrays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Type {
    /// The id of what lies under them.
    pub element: u32,
    pub base: BaseType,
    /// The bits of a scalar or a component.
    pub width: u32,
    pub rows: u32,
    pub columns: u32,
    /// Innermost first.
    pub lengths: Vec<Length>,
    /// That of the outermost pointer.
    pub class: Option<StorageClass>,
    pub members: Vec<u32>,
    /// Also that of a sampled image.
    pub image: Option<Image<u32>>,
    pub access: Option<AccessQualifier>,
}

impl Shader {
    /// There is none if the id is no type.
    pub fn ty(&self, id: u32) -> Option<Type> {
        self.definition(id).filter(|definition| definition.op().name().starts_with("Type"))?;
        let mut ty = Type {
            element: id,
            base: BaseType::Unknown,
            width: 0,
            rows: 1,
            columns: 1,
            lengths: Vec::new(),
            class: None,
            members: Vec::new(),
            image: None,
            access: None,
        };
        self.peel(&mut ty);
        self.describe_element(&mut ty);
        if ty.class == Some(StorageClass::AtomicCounter) {
            ty.base = BaseType::AtomicCounter;
        }
        Some(ty)
    }

    pub(crate) fn declared(&self, id: u32) -> Declared<'_, u32> {
        self.definition(id).map_or(Declared::Other, Declared::declared_by)
    }

    /// What a pointer points to, or an array holds.
    pub(crate) fn inner_type(&self, id: u32) -> Option<u32> {
        match self.declared(id) {
            Declared::Pointer { pointee, .. } => pointee,
            Declared::Array { element, .. } | Declared::RuntimeArray { element } => Some(element),
            _ => None,
        }
    }

    fn peel(&self, ty: &mut Type) {
        for _ in 0..DEEPEST {
            match self.declared(ty.element) {
                Declared::Pointer { class, .. } => ty.class = ty.class.or(Some(class)),
                Declared::Array { length, .. } => ty.lengths.push(self.length(length)),
                Declared::RuntimeArray { .. } => ty.lengths.push(Length::Literal(0)),
                _ => {}
            }
            let Some(inner) = self.inner_type(ty.element) else { break };
            ty.element = inner;
        }
        ty.lengths.reverse();
    }

    fn length(&self, constant: u32) -> Length {
        let literal = self.definition(constant).filter(|definition| definition.op() == Op::Constant);
        literal.map_or(Length::Specialized(constant), |literal| Length::Literal(literal.word(3)))
    }

    fn describe_element(&self, ty: &mut Type) {
        let mut id = ty.element;
        if let Declared::Matrix { column, count } = self.declared(id) {
            id = column;
            ty.columns = count;
        }
        if let Declared::Vector { component, count } = self.declared(id) {
            id = component;
            ty.rows = count;
        }
        let declared = self.declared(id);
        ty.base = base_type(declared);
        match declared {
            Declared::Bool => ty.width = 1,
            Declared::Int { width, .. } | Declared::Float { width, .. } => ty.width = width,
            Declared::Struct { members } => ty.members = members.iter().collect(),
            Declared::SampledImage { image } => id = image,
            _ => {}
        }
        if let Declared::Image(image) = self.declared(id) {
            ty.image = Some(image);
            ty.access = self.definition(id).and_then(|image| image.words().get(9).copied()).map(AccessQualifier);
        }
    }
}

fn base_type(declared: Declared<'_, u32>) -> BaseType {
    match declared {
        Declared::Void => BaseType::Void,
        Declared::Bool => BaseType::Bool,
        Declared::Int { width: 8, signed: true } => BaseType::I8,
        Declared::Int { width: 8, signed: false } => BaseType::U8,
        Declared::Int { width: 16, signed: true } => BaseType::I16,
        Declared::Int { width: 16, signed: false } => BaseType::U16,
        Declared::Int { width: 32, signed: true } => BaseType::I32,
        Declared::Int { width: 32, signed: false } => BaseType::U32,
        Declared::Int { width: 64, signed: true } => BaseType::I64,
        Declared::Int { width: 64, signed: false } => BaseType::U64,
        Declared::Float { width: 16, encoding: None } => BaseType::F16,
        Declared::Float { width: 32, encoding: None } => BaseType::F32,
        Declared::Float { width: 64, encoding: None } => BaseType::F64,
        Declared::Struct { .. } => BaseType::Struct,
        Declared::Image(_) => BaseType::Image,
        Declared::SampledImage { .. } => BaseType::SampledImage,
        Declared::Sampler => BaseType::Sampler,
        Declared::AccelerationStructure => BaseType::AccelerationStructure,
        _ => BaseType::Unknown,
    }
}
