//! What a host sees of a shader, in no language yet.
//!
//! Types are dense: an array's stride is the size of its element, and the fields of a record cover it without a gap.

/// The types and constants of one shader.
#[derive(Clone, Debug)]
pub struct Interface {
    pub(crate) name: String,
    /// Each follows those that it holds.
    pub(crate) records: Vec<Record>,
    pub(crate) constants: Vec<Constant>,
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub name: String,
    pub value: Value,
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// What a graphics API takes.
    Number(u32),
    /// A distance in the host's memory.
    Bytes(u64),
}

/// A struct of the host.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub name: String,
    pub size: u64,
    pub alignment: u64,
    /// Whether the alignment is less than that of some field.
    pub is_packed: bool,
    /// Whether it is only there to pad its first field to the stride of an array.
    pub is_wrapper: bool,
    /// In order of offset.
    pub fields: Vec<Field>,
    pub tail: Option<Tail>,
    /// The same record in an earlier shader, as the indices of both.
    pub original: Option<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub offset: u64,
    pub ty: Type,
    /// What the shader has there, where `ty` does not tell. It is safe in a comment.
    pub note: Option<String>,
    pub is_padding: bool,
}

/// A run-time array, which starts where its record ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tail {
    /// Its type is that of one element.
    pub field: Field,
    /// A name for that type.
    pub alias: String,
}

/// An element, or arrays of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub element: Element,
    /// Innermost first.
    pub lengths: Vec<u64>,
    pub size: u64,
    pub alignment: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Scalar(Scalar),
    /// An index into the records of the same shader.
    Record(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    pub kind: Kind,
    pub bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Signed,
    Unsigned,
    /// Of 32 or 64 bits. Narrower ones are unsigned integers, since hosts have no common type for them.
    Float,
}

impl Scalar {
    pub const BYTE: Self = Self { kind: Kind::Unsigned, bits: 8 };
    pub const ADDRESS: Self = Self { kind: Kind::Unsigned, bits: 64 };

    pub fn size(self) -> u64 {
        (self.bits / 8).into()
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        Self { element: Element::Scalar(scalar), lengths: Vec::new(), size: scalar.size(), alignment: scalar.size() }
    }
}

impl Type {
    pub fn array(mut self, length: u64) -> Self {
        self.lengths.push(length);
        self.size = self.size.saturating_mul(length);
        self
    }
}

impl Field {
    pub fn new(name: &str, offset: u64, ty: Type) -> Self {
        Self { name: name.into(), offset, ty, note: None, is_padding: false }
    }

    pub fn end(&self) -> u64 {
        self.offset.saturating_add(self.ty.size)
    }
}

impl Record {
    /// The fields that the shader has.
    pub fn members(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.is_padding)
    }

    /// Its padding and its run-time array too.
    pub fn all_fields_mut(&mut self) -> impl Iterator<Item = &mut Field> {
        self.fields.iter_mut().chain(self.tail.as_mut().map(|tail| &mut tail.field))
    }
}
