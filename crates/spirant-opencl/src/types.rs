//! C's types and their layout.

use hashbrown::HashMap;
pub use spirant_numeric::Scalar;
use spirant_source::{IndexVec, Name, Names};

spirant_source::index! { pub struct QualifiedId }
spirant_source::index! { pub struct RecordId }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// A scalar, or with more than one lane a vector.
    Number(Scalar, u8),
    Pointer(QualifiedId),
    /// The length is 0 while it is not known.
    Array(QualifiedId, u32),
    Record(RecordId),
    Image(Image),
    Sampler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub dimensions: u8,
    pub is_array: bool,
    pub is_buffer: bool,
    pub is_depth: bool,
    pub access: ImageAccess,
}

/// Each by its name, with its dimensions.
#[rustfmt::skip]
pub const IMAGES: [(&str, u8); 8] = [
    ("image1d_t", 1), ("image1d_array_t", 1), ("image1d_buffer_t", 1), ("image2d_t", 2), ("image2d_array_t", 2),
    ("image2d_depth_t", 2), ("image2d_array_depth_t", 2), ("image3d_t", 3),
];

impl Image {
    pub fn named(name: &str) -> Option<Self> {
        let dimensions = IMAGES.iter().find(|row| row.0 == name)?.1;
        let [is_array, is_buffer, is_depth] = ["array", "buffer", "depth"].map(|word| name.contains(word));
        Some(Self { dimensions, is_array, is_buffer, is_depth, access: ImageAccess::Read })
    }

    fn name(self) -> &'static str {
        let is_this = |name: &&str| Self::named(name) == Some(Self { access: ImageAccess::Read, ..self });
        IMAGES.iter().map(|row| row.0).find(is_this).unwrap_or_default()
    }

    /// Vulkan samples such an image only with normalized coordinates.
    pub fn needs_normalized_coordinates(self) -> bool {
        self.dimensions == 3 || self.is_array
    }
}

/// In the order of the `CL_KERNEL_ARG_ACCESS` values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageAccess {
    Read,
    Write,
    ReadWrite,
}

/// In the order of the `CL_KERNEL_ARG_ADDRESS` values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Global,
    Local,
    Constant,
    Private,
    Generic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Qualified {
    pub ty: Type,
    /// `None` where the declaration names no address space.
    pub space: Option<Space>,
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
    /// The alignment, where an attribute or packing has set it. Otherwise 0.
    pub align: u32,
}

#[derive(Debug, Default)]
pub struct Record {
    pub name: Option<Name>,
    pub is_union: bool,
    pub is_complete: bool,
    pub fields: Vec<Field>,
    pub size: u32,
    pub align: u32,
    /// How deeply structs and arrays nest in it.
    pub depth: u32,
    pub holds_pointer: bool,
    /// Its members by name, with those of its anonymous members.
    pub members: HashMap<Name, Member>,
    pub holds_array: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub ty: Qualified,
    pub offset: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub field: Field,
    /// The index of the field that it is, or that it is within.
    pub index: u32,
    pub is_within: bool,
}

#[rustfmt::skip]
pub const SCALARS: [(&str, Scalar); 12] = {
    use Scalar::*;
    [
        ("bool", Bool), ("char", I8), ("uchar", U8), ("short", I16), ("ushort", U16), ("int", I32),
        ("uint", U32), ("long", I64), ("ulong", U64), ("half", F16), ("float", F32), ("double", F64),
    ]
};

/// The lanes that the end of a name such as `float4` stands for.
pub fn lanes_named(digits: &str) -> Option<u8> {
    [("", 1), ("2", 2), ("3", 3), ("4", 4), ("8", 8), ("16", 16)].iter().find(|row| row.0 == digits).map(|row| row.1)
}

/// How many bytes a scalar takes in memory.
pub fn bytes_of(scalar: Scalar) -> u32 {
    if scalar == Scalar::Bool { 1 } else { scalar.bytes() }
}

impl Type {
    pub const BOOL: Self = Self::Number(Scalar::Bool, 1);
    pub const INT: Self = Self::Number(Scalar::I32, 1);
    pub const UINT: Self = Self::Number(Scalar::U32, 1);

    /// The scalar or vector type with this name.
    pub fn named(name: &str) -> Option<Self> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let (scalar, lanes) = (SCALARS.iter().find(|row| row.0 == stem)?.1, lanes_named(&name[stem.len()..])?);
        (scalar != Scalar::Bool || lanes == 1).then_some(Self::Number(scalar, lanes))
    }

    /// What each lane of a number is. Tags and offsets are `uint`s.
    pub fn scalar(self) -> Scalar {
        if let Self::Number(scalar, _) = self { scalar } else { Scalar::U32 }
    }

    pub fn lanes(self) -> u8 {
        if let Self::Number(_, lanes) = self { lanes } else { 1 }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(..))
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Number(scalar, 1) if !scalar.is_float())
    }

    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Pointer(_))
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self, Self::Array(..) | Self::Record(_))
    }
}

impl From<Type> for Qualified {
    fn from(ty: Type) -> Self {
        Self { ty, space: None, is_const: false, is_volatile: false, is_restrict: false, align: 0 }
    }
}

impl Qualified {
    /// A part of this, which shares its qualifiers.
    pub fn part(self, part: Self) -> Self {
        let (is_const, is_volatile) = (self.is_const || part.is_const, self.is_volatile || part.is_volatile);
        let align = [self.align, part.align].into_iter().filter(|&align| align != 0).min().unwrap_or(0);
        Self { space: self.space.or(part.space), is_const, is_volatile, align, ..part }
    }
}

pub struct Types {
    qualified: IndexVec<QualifiedId, Qualified>,
    ids: HashMap<Qualified, QualifiedId>,
    pub records: IndexVec<RecordId, Record>,
    /// What `size_t` is.
    pub address: Scalar,
}

impl Types {
    pub fn new(address: Scalar) -> Self {
        Self { qualified: IndexVec::default(), ids: HashMap::new(), records: IndexVec::default(), address }
    }

    pub fn intern(&mut self, ty: Qualified) -> QualifiedId {
        *self.ids.entry(ty).or_insert_with(|| self.qualified.push(ty))
    }

    pub fn pointer_to(&mut self, ty: Qualified) -> Type {
        Type::Pointer(self.intern(ty))
    }

    /// What a pointer points to or an array holds.
    pub fn inner(&self, ty: Type) -> Option<Qualified> {
        match ty {
            Type::Pointer(inner) | Type::Array(inner, _) => Some(self.qualified[inner]),
            _ => None,
        }
    }

    /// The element type of an array of any dimensions. Any other type is its own.
    pub fn innermost(&self, mut ty: Qualified) -> Qualified {
        while let Type::Array(inner, _) = ty.ty {
            ty = ty.part(self.qualified[inner]);
        }
        ty
    }

    /// The size in bytes, which is 0 for an incomplete type.
    pub fn size(&self, ty: Type) -> u32 {
        match ty {
            Type::Void => 0,
            Type::Number(scalar, lanes) => bytes_of(scalar) * u32::from(lanes).next_power_of_two(),
            Type::Pointer(_) | Type::Image(_) | Type::Sampler => self.address.bytes(),
            Type::Array(inner, length) => self.size(self.qualified[inner].ty).saturating_mul(length),
            Type::Record(record) => self.records[record].size,
        }
    }

    pub fn align(&self, ty: Qualified) -> u32 {
        let inner = self.innermost(ty);
        match inner.ty {
            _ if inner.align != 0 => inner.align,
            Type::Record(record) => self.records[record].align.max(1),
            other => self.size(other).max(1),
        }
    }

    /// How deeply types nest in this one. The struct that a pointer points to does not count.
    pub fn depth(&self, ty: Type) -> u32 {
        match (ty, self.inner(ty).map(|inner| inner.ty)) {
            (Type::Record(record), _) => self.records[record].depth,
            (Type::Pointer(_), Some(Type::Record(_))) => 1,
            (_, inner) => inner.map_or(0, |inner| 1 + self.depth(inner)),
        }
    }

    pub fn holds_pointer(&self, ty: Type) -> bool {
        match self.innermost(ty.into()).ty {
            Type::Record(record) => self.records[record].holds_pointer,
            other => other.is_pointer(),
        }
    }

    pub fn holds_array(&self, ty: Type) -> bool {
        matches!(ty, Type::Array(..)) || matches!(ty, Type::Record(record) if self.records[record].holds_array)
    }

    /// A type as far as it tells overloads apart.
    pub fn essence(&self, ty: Type) -> (Type, Option<Space>) {
        self.inner(ty).map_or((ty, None), |inner| (inner.ty, inner.space))
    }

    pub fn spell(&self, ty: Type, names: &Names) -> String {
        let count = |count: u8| if count == 1 { String::new() } else { count.to_string() };
        match ty {
            Type::Void => "void".into(),
            Type::Sampler => "sampler_t".into(),
            Type::Number(scalar, lanes) => {
                format!("{}{}", SCALARS.iter().find(|row| row.1 == scalar).map_or("", |row| row.0), count(lanes))
            }
            Type::Pointer(inner) => format!("{}*", self.spell(self.qualified[inner].ty, names)),
            Type::Array(inner, length) => format!("{}[{length}]", self.spell(self.qualified[inner].ty, names)),
            Type::Record(record) => {
                let Record { name, is_union, .. } = self.records[record];
                format!("{} {}", if is_union { "union" } else { "struct" }, name.map_or("(unnamed)", |it| &names[it]))
            }
            Type::Image(image) => image.name().into(),
        }
    }
}

impl std::ops::Index<QualifiedId> for Types {
    type Output = Qualified;

    fn index(&self, id: QualifiedId) -> &Qualified {
        &self.qualified[id]
    }
}
