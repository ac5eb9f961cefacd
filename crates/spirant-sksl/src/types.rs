//! SkSL's types. They tell apart what the tree does not, such as `half` and `float`.

use std::fmt;

use spirant_tree::{ArrayId, Dim, Scalar, StructId, Texture, TextureFlags, TextureKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Numeric(Numeric),
    /// Interned, so that equal arrays have one id.
    Array(ArrayId),
    Struct(StructId),
    Opaque(Opaque),
    /// That of a name which is no value until something follows it.
    Incomplete(Incomplete),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Incomplete {
    Type,
    Function,
    Method,
    Capabilities,
}

/// The type of a component. Its number is its rank in conversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Bool = 0,
    UShort = 3,
    Short,
    IntLiteral,
    UInt,
    Int,
    FloatLiteral,
    Half,
    Float,
}

/// What a conversion costs. Any narrowing is worse than all widening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub narrowing: u32,
    pub widening: u32,
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { narrowing: self.narrowing + other.narrowing, widening: self.widening + other.widening }
    }
}

impl Base {
    pub const fn scalar(self) -> Scalar {
        match self {
            Self::Bool => Scalar::Bool,
            Self::UShort | Self::UInt => Scalar::U32,
            Self::Short | Self::IntLiteral | Self::Int => Scalar::I32,
            Self::FloatLiteral | Self::Half | Self::Float => Scalar::F32,
        }
    }

    pub fn is_float(self) -> bool {
        self.scalar() == Scalar::F32
    }

    pub fn is_integer(self) -> bool {
        self.scalar().is_integer()
    }

    pub fn is_relaxed(self) -> bool {
        matches!(self, Self::Half | Self::Short | Self::UShort)
    }

    /// What a literal becomes where nothing asks for another type.
    pub fn concrete(self) -> Self {
        match self {
            Self::IntLiteral => Self::Int,
            Self::FloatLiteral => Self::Float,
            other => other,
        }
    }

    /// The lowest and the highest value of an integer type.
    pub fn bounds(self) -> Option<(f64, f64)> {
        Some(match self {
            Self::Short => (i16::MIN.into(), i16::MAX.into()),
            Self::UShort => (0.0, u16::MAX.into()),
            Self::Int => (i32::MIN.into(), i32::MAX.into()),
            Self::UInt => (0.0, u32::MAX.into()),
            _ => return None,
        })
    }

    pub fn cost(self, to: Self) -> Option<Cost> {
        if self == Self::IntLiteral && to != Self::Bool {
            return Some(Cost::default());
        }
        let (from_rank, to_rank) = (self as u32, to as u32);
        let cost = Cost { narrowing: from_rank.saturating_sub(to_rank), widening: to_rank.saturating_sub(from_rank) };
        (self.scalar() == to.scalar()).then_some(cost)
    }

    pub const fn vector(self, size: u8) -> Type {
        self.matrix(1, size)
    }

    pub const fn matrix(self, columns: u8, rows: u8) -> Type {
        Type::Numeric(Numeric { base: self, columns, rows, is_glsl: Spelling(false) })
    }
}

/// A scalar, a vector (which is one column) or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub base: Base,
    pub columns: u8,
    pub rows: u8,
    is_glsl: Spelling,
}

/// Whether a type was written like `vec2`. Messages repeat that, and it makes no other difference.
#[derive(Clone, Copy, Debug, Eq)]
struct Spelling(bool);

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::hash::Hash for Spelling {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl Numeric {
    pub fn is_scalar(self) -> bool {
        self.rows == 1
    }

    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }

    pub fn is_vector(self) -> bool {
        !self.is_scalar() && !self.is_matrix()
    }

    pub fn shape(self) -> (u8, u8) {
        (self.columns, self.rows)
    }

    pub fn slots(self) -> u8 {
        self.columns * self.rows
    }

    pub fn with(self, base: Base) -> Type {
        base.matrix(self.columns, self.rows)
    }

    pub fn is_in_es2(self) -> bool {
        self.base.scalar() != Scalar::U32 && (!self.is_matrix() || self.columns == self.rows)
    }

    pub fn lowered(self) -> spirant_tree::Type {
        match self.columns {
            1 => spirant_tree::Type::vector(self.base.scalar(), self.rows),
            columns => spirant_tree::Type::Matrix(self.base.scalar(), columns, self.rows),
        }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, glsl) = match self.base {
            Base::Bool => ("bool", "bvec"),
            Base::UShort => ("ushort", ""),
            Base::Short => ("short", ""),
            Base::UInt => ("uint", "uvec"),
            Base::Int | Base::IntLiteral => ("int", "ivec"),
            Base::Half => ("half", ""),
            Base::Float | Base::FloatLiteral => ("float", if self.is_matrix() { "mat" } else { "vec" }),
        };
        formatter.write_str(if self.is_glsl.0 { glsl } else { name })?;
        match self.shape() {
            (_, 1) => Ok(()),
            (columns, rows) if columns == 1 || self.is_glsl.0 && columns == rows => write!(formatter, "{rows}"),
            (columns, rows) => write!(formatter, "{columns}x{rows}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opaque {
    Sampler2D,
    SamplerExternal,
    Sampler2DRect,
    Sampler,
    Texture,
    ReadOnlyTexture,
    WriteOnlyTexture,
    Subpass,
    SubpassMs,
    Atomic,
    Shader,
    ColorFilter,
    Blender,
}

impl Opaque {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sampler2D => "sampler2D",
            Self::SamplerExternal => "samplerExternalOES",
            Self::Sampler2DRect => "sampler2DRect",
            Self::Sampler => "sampler",
            Self::Texture => "texture2D",
            Self::ReadOnlyTexture => "readonlyTexture2D",
            Self::WriteOnlyTexture => "writeonlyTexture2D",
            Self::Subpass => "subpassInput",
            Self::SubpassMs => "subpassInputMS",
            Self::Atomic => "atomicUint",
            Self::Shader => "shader",
            Self::ColorFilter => "colorFilter",
            Self::Blender => "blender",
        }
    }

    pub fn is_child(self) -> bool {
        matches!(self, Self::Shader | Self::ColorFilter | Self::Blender)
    }

    pub fn is_storage_texture(self) -> bool {
        matches!(self, Self::Texture | Self::ReadOnlyTexture | Self::WriteOnlyTexture)
    }

    pub fn is_combined_sampler(self) -> bool {
        matches!(self, Self::Sampler2D | Self::SamplerExternal | Self::Sampler2DRect)
    }

    pub fn lowered(self) -> spirant_tree::Type {
        match self {
            Self::Atomic => spirant_tree::Type::UINT,
            Self::Sampler => texture(TextureKind::Sampler, TextureFlags::empty()),
            Self::Subpass => texture(TextureKind::Subpass, TextureFlags::empty()),
            Self::SubpassMs => texture(TextureKind::Subpass, TextureFlags::MULTISAMPLED),
            _ if self.is_storage_texture() => texture(TextureKind::Image, TextureFlags::empty()),
            _ => texture(TextureKind::Combined, TextureFlags::empty()),
        }
    }
}

pub const fn texture(kind: TextureKind, flags: TextureFlags) -> spirant_tree::Type {
    spirant_tree::Type::Texture(Texture { kind, sampled: Scalar::F32, dim: Dim::D2, flags })
}

impl Type {
    pub const BOOL: Self = Base::Bool.vector(1);
    pub const INT: Self = Base::Int.vector(1);
    pub const UINT: Self = Base::UInt.vector(1);
    pub const FLOAT: Self = Base::Float.vector(1);
    pub const FLOAT2: Self = Base::Float.vector(2);
    pub const FLOAT4: Self = Base::Float.vector(4);
    pub const HALF4: Self = Base::Half.vector(4);

    /// The built-in type of this name. Runtime effects have more of them.
    pub fn named(word: &str, is_effect: bool) -> Option<Self> {
        let opaque = match word {
            "void" => return Some(Self::Void),
            "sampler2D" => Opaque::Sampler2D,
            "samplerExternalOES" => Opaque::SamplerExternal,
            "sampler2DRect" => Opaque::Sampler2DRect,
            "sampler" => Opaque::Sampler,
            "texture2D" => Opaque::Texture,
            "subpassInput" => Opaque::Subpass,
            "subpassInputMS" => Opaque::SubpassMs,
            "atomicUint" | "atomic_uint" => Opaque::Atomic,
            "shader" if is_effect => Opaque::Shader,
            "colorFilter" if is_effect => Opaque::ColorFilter,
            "blender" if is_effect => Opaque::Blender,
            _ => return Self::numeric_named(word, is_effect),
        };
        Some(Self::Opaque(opaque))
    }

    fn numeric_named(word: &str, is_effect: bool) -> Option<Self> {
        let (stem, size) = word.split_at(match word.as_bytes() {
            [stem @ .., b'0'..=b'9', b'x', b'0'..=b'9'] | [stem @ .., b'0'..=b'9'] | stem => stem.len(),
        });
        let (base, is_glsl) = match stem {
            "float" => (Base::Float, false),
            "half" => (Base::Half, false),
            "int" => (Base::Int, false),
            "short" => (Base::Short, false),
            "uint" => (Base::UInt, false),
            "ushort" => (Base::UShort, false),
            "bool" => (Base::Bool, false),
            "vec" | "mat" => (Base::Float, true),
            "ivec" => (Base::Int, true),
            "uvec" => (Base::UInt, true),
            "bvec" => (Base::Bool, true),
            _ => return None,
        };
        let (columns, rows) = match *size.as_bytes() {
            [] if !is_glsl => (1, 1),
            [rows @ b'2'..=b'4'] => (if stem == "mat" { rows - b'0' } else { 1 }, rows - b'0'),
            [columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] if base.is_float() && stem != "vec" => {
                (columns - b'0', rows - b'0')
            }
            _ => return None,
        };
        (is_effect || !is_glsl).then_some(Self::Numeric(Numeric { base, columns, rows, is_glsl: Spelling(is_glsl) }))
    }

    pub fn numeric(self) -> Option<Numeric> {
        if let Self::Numeric(numeric) = self { Some(numeric) } else { None }
    }

    pub fn opaque(self) -> Option<Opaque> {
        if let Self::Opaque(opaque) = self { Some(opaque) } else { None }
    }

    pub fn is_color(self) -> bool {
        self == Self::HALF4 || self == Self::FLOAT4
    }

    /// Whether this is a sampler, a texture or a child.
    pub fn is_handle(self) -> bool {
        self.opaque().is_some_and(|opaque| opaque != Opaque::Atomic)
    }
}
