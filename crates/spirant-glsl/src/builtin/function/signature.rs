//! Generic signatures: the types that `T` stands for, and parameters whose types follow from it.

use spirant_tree::{Dim, Flags, GenericKind, Precision, Scalar, Storage, Texture, TextureFlags, TextureKind, Type};

use super::Site;

/// The types that `T` may be: each of some component types, in each of some shapes.
#[derive(Clone, Copy, Debug)]
pub struct Domain {
    scalars: u32,
    pub shapes: Shapes,
    arrival: Arrival,
}

/// When the component types of a domain join.
#[derive(Clone, Copy, Debug)]
enum Arrival {
    WithFunction,
    /// Each in the version that brings its arithmetic.
    Staged,
    /// The same, but ESSL never has doubles.
    DesktopDoubles,
    /// Doubles in GLSL 4.00, and the others with the function.
    LateDoubles,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Shapes: u8 {
        const SCALAR = 1 << 0;
        const VECTOR = 1 << 1;
        const LONG_VECTOR = 1 << 2;
        const COOPERATIVE_VECTOR = 1 << 3;
        const SQUARE_MATRIX = 1 << 4;
        const OBLONG_MATRIX = 1 << 5;
    }
}

const fn scalar_bits(mut scalars: &[Scalar]) -> u32 {
    let mut bits = 0;
    while let [scalar, rest @ ..] = scalars {
        (bits, scalars) = (bits | 1 << *scalar as u32, rest);
    }
    bits
}

impl Domain {
    /// For a function that is not generic.
    pub const NONE: Self = Self::of(&[Scalar::Bool]);

    /// Scalars, vectors and long vectors of these.
    pub const fn of(scalars: &[Scalar]) -> Self {
        let shapes = Shapes::SCALAR.union(Shapes::VECTOR).union(Shapes::LONG_VECTOR);
        Self { scalars: scalar_bits(scalars), shapes, arrival: Arrival::WithFunction }
    }

    pub const fn and(self, other: Self) -> Self {
        Self { scalars: self.scalars | other.scalars, ..self }
    }

    pub const fn staged(self) -> Self {
        Self { arrival: Arrival::Staged, ..self }
    }

    pub const fn doubles_on_desktop(self) -> Self {
        Self { arrival: Arrival::DesktopDoubles, ..self }
    }

    pub const fn doubles_since_400(self) -> Self {
        Self { arrival: Arrival::LateDoubles, ..self }
    }

    pub const fn shaped(self, shapes: Shapes) -> Self {
        Self { shapes, ..self }
    }

    pub const fn without(self, shapes: Shapes) -> Self {
        self.shaped(self.shapes.difference(shapes))
    }

    pub const fn with(self, shapes: Shapes) -> Self {
        self.shaped(self.shapes.union(shapes))
    }

    /// The component types at a site; with `only`, at most that one.
    #[inline]
    pub fn scalars(self, site: Site, only: Option<Scalar>) -> impl Iterator<Item = Scalar> {
        use Scalar::*;
        let arrived = match (self.arrival, site.es, site.version) {
            (Arrival::WithFunction, ..) | (Arrival::LateDoubles, false, 400..) => u32::MAX,
            (Arrival::LateDoubles, ..) | (Arrival::DesktopDoubles, true, 310..) => const { !scalar_bits(&[F64]) },
            (_, false, 450..) | (_, true, 310..) => u32::MAX,
            (_, false, 150..) => const { scalar_bits(&[Bool, F32, I32, U32, F64]) },
            (_, false, 130..) | (_, true, 300..) => const { scalar_bits(&[Bool, F32, I32, U32]) },
            _ => const { scalar_bits(&[Bool, F32]) },
        };
        let mut bits = self.scalars & arrived & only.map_or(u32::MAX, |scalar| 1 << scalar as u32);
        std::iter::from_fn(move || {
            let scalar = *Scalar::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(scalar)
        })
    }
}

/// A type in terms of `T`, of the texture among the arguments, or of the argument itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Fixed(Type),
    /// The shape of `T`.
    Shaped(Component),
    /// This many components.
    Sized(Component, u8),
    /// A vector of any size, of the component type of `T`.
    AnyVector,
    Transposed,
    /// The matrix whose columns are like the first argument and whose rows are like the second.
    Outer,
    /// An array of this many vectors; zero stands for any number.
    Array(Component, u8, u8),
    LongVector(Scalar, u8),
    /// An `int` or a `uint`, which is not converted.
    Word,
    /// Any array. The call addresses its memory.
    Buffer,
    Generic(GenericKind),
    /// `gl_TextureFootprint2DNV` or `gl_TextureFootprint3DNV`, whichever suits the texture.
    Footprint,
    /// A texture of this class. Its texels give `T` its component type.
    Texture(Textures),
    /// The integer coordinates of a texel, with its layer.
    Address,
    /// The number of a sample. The parameter is absent unless the texture is multisampled.
    Sample,
    /// A level of detail. The parameter is absent unless the texture has levels.
    Level,
    /// A point in one layer of the texture.
    Point(Scalar),
    /// A point in the texture, with its layer.
    LayeredPoint,
    /// The size of the texture, with its count of layers.
    Extent,
    /// The type of the argument at this place.
    Argument(u8),
    /// Any number of arguments of any types.
    Rest,
    /// The whole signature follows from the operation: see the `sampling` module.
    Ruled,
}

/// A component type in terms of that of `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    Same,
    Signed,
    Unsigned,
    /// At least 32 bits wide.
    Widened,
    /// Of this many bits, and signed if `T` is.
    Resized(u8),
    Is(Scalar),
}

impl Component {
    #[inline]
    pub fn of(self, scalar: Scalar) -> Scalar {
        match self {
            Self::Same => scalar,
            Self::Signed => Scalar::integer(scalar.bits(), true),
            Self::Unsigned => Scalar::integer(scalar.bits(), false),
            Self::Widened => Scalar::integer(scalar.bits().max(32), scalar.is_signed()),
            Self::Resized(bits) => Scalar::integer(bits.into(), scalar.is_signed()),
            Self::Is(scalar) => scalar,
        }
    }
}

/// A class of samplers, textures or images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Textures {
    kinds: u8,
    dims: u8,
    required: TextureFlags,
    forbidden: TextureFlags,
}

impl Textures {
    pub const fn of(kind: TextureKind) -> Self {
        let forbidden = TextureFlags::EXTERNAL.union(TextureFlags::YUV);
        Self { kinds: 1 << kind as u8, dims: u8::MAX, required: TextureFlags::empty(), forbidden }
    }

    pub const fn or(self, kind: TextureKind) -> Self {
        Self { kinds: self.kinds | 1 << kind as u8, ..self }
    }

    pub const fn except(self, dim: Dim) -> Self {
        Self { dims: self.dims & !(1 << dim as u8), ..self }
    }

    pub const fn only(self, dim: Dim) -> Self {
        Self { dims: 1 << dim as u8, ..self }
    }

    pub const fn with(self, flags: TextureFlags) -> Self {
        Self { required: self.required.union(flags), forbidden: self.forbidden.difference(flags), ..self }
    }

    pub const fn without(self, flags: TextureFlags) -> Self {
        Self { forbidden: self.forbidden.union(flags), ..self }
    }

    pub fn noun(self) -> &'static str {
        let nouns = [
            (TextureKind::Combined, "sampler"),
            (TextureKind::Image, "image"),
            (TextureKind::Subpass, "subpass input"),
        ];
        nouns.into_iter().find(|&(kind, _)| self.kinds >> kind as u8 & 1 != 0).map_or("attachment", |(_, noun)| noun)
    }

    pub fn contains(self, texture: Texture) -> bool {
        self.kinds >> texture.kind as u8 & self.dims >> texture.dim as u8 & 1 != 0
            && texture.flags.contains(self.required)
            && !texture.flags.intersects(self.forbidden)
    }
}

/// A parameter or the result of a built-in function.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub pattern: Pattern,
    pub storage: Storage,
    pub precision: Precision,
    /// Whether only ESSL states the precision.
    pub es_precision: bool,
    /// Whether a call may end before this parameter.
    pub optional: bool,
    /// The memory qualifiers that an argument may have.
    pub memory: Flags,
}

impl Parameter {
    pub const fn new(pattern: Pattern) -> Self {
        let (storage, precision) = (Storage::ParameterIn, Precision::None);
        Self { pattern, storage, precision, es_precision: false, optional: false, memory: Flags::empty() }
    }

    pub const fn fixed(ty: Type) -> Self {
        Self::new(Pattern::Fixed(ty))
    }

    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self::fixed(Type::vector(scalar, size))
    }

    pub const fn out(self) -> Self {
        Self { storage: Storage::ParameterOut, ..self }
    }

    pub const fn inout(self) -> Self {
        Self { storage: Storage::ParameterInOut, ..self }
    }

    pub const fn high(self) -> Self {
        Self { precision: Precision::High, ..self }
    }

    pub const fn low(self) -> Self {
        Self { precision: Precision::Low, ..self }
    }

    pub const fn in_es(self, precision: Precision) -> Self {
        Self { precision, es_precision: true, ..self }
    }

    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// The argument is memory that may be volatile or coherent in any way.
    pub const fn memory(self) -> Self {
        self.allowing(Flags::ANY_COHERENT.union(Flags::VOLATILE).union(Flags::NON_TEMPORAL))
    }

    pub const fn allowing(self, memory: Flags) -> Self {
        Self { memory: self.memory.union(memory), ..self }
    }
}
