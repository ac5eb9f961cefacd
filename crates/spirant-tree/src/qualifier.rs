//! What a variable, member or value has besides its type.

use bitflags::bitflags;

use crate::{BuiltIn, LayoutId, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Qualifier {
    pub storage: Storage,
    pub precision: Precision,
    pub built_in: Option<BuiltIn>,
    pub flags: Flags,
    pub layout: LayoutId,
}

impl Qualifier {
    pub const TEMPORARY: Self = Self::of(Storage::Temporary);
    pub const CONST: Self = Self::of(Storage::Const);

    pub const fn of(storage: Storage) -> Self {
        Self { storage, precision: Precision::None, built_in: None, flags: Flags::empty(), layout: LayoutId::NONE }
    }

    #[inline]
    pub const fn with_precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub const fn has(self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether the value is a constant of either kind: known now, or known when the module is specialized.
    #[inline]
    pub fn is_constant(self) -> bool {
        self.storage == Storage::Const || self.is_specialization()
    }

    #[inline]
    pub fn is_specialization(self) -> bool {
        self.has(Flags::SPECIALIZATION)
    }

    /// Whether the value is a constant that specialization cannot change.
    #[inline]
    pub fn is_fixed_constant(self) -> bool {
        self.storage == Storage::Const && !self.is_specialization()
    }

    /// Whether this input or output of `stage` has an element for each vertex or primitive.
    pub fn is_arrayed_io(self, stage: Stage) -> bool {
        match (stage, self.storage) {
            (Stage::Geometry, Storage::In) => true,
            (Stage::TessControl, Storage::In | Storage::Out) | (Stage::TessEvaluation, Storage::In) => {
                !self.has(Flags::PATCH)
            }
            (Stage::Fragment, Storage::In) => self.has(Flags::PER_VERTEX | Flags::PER_VERTEX_NV),
            (Stage::Mesh, Storage::Out) => !self.has(Flags::PER_TASK),
            _ => false,
        }
    }

    pub fn make_specialization(&mut self) {
        self.storage = Storage::Const;
        self.flags |= Flags::SPECIALIZATION;
    }

    /// The qualifier of a value computed from this one: only precision and a few properties of the value remain.
    #[inline]
    pub fn temporary(self) -> Self {
        Self {
            flags: self.flags & (Flags::PRECISE | Flags::NULL_INITIALIZED),
            ..Self::TEMPORARY.with_precision(self.precision)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A local variable or an intermediate value.
    Temporary,
    /// A global variable that only its own invocation sees.
    Global,
    Const,
    In,
    Out,
    Uniform,
    Buffer,
    Shared,
    /// The storage class that [`Layout::storage_class`](crate::Layout) gives.
    Spirv,
    Payload,
    PayloadIn,
    HitAttribute,
    CallableData,
    CallableDataIn,
    HitObjectAttributeNv,
    HitObjectAttributeExt,
    TaskPayload,
    TileImage,
    ResourceHeap,
    SamplerHeap,
    ParameterIn,
    ParameterOut,
    ParameterInOut,
    /// A `const in` parameter, or a `const` local whose value is not a constant.
    ReadOnly,
}

impl Storage {
    /// Whether this is an input or an output of the stage.
    pub fn is_varying(self) -> bool {
        matches!(self, Self::In | Self::Out)
    }

    pub fn is_uniform_or_buffer(self) -> bool {
        matches!(self, Self::Uniform | Self::Buffer)
    }

    pub fn is_heap(self) -> bool {
        matches!(self, Self::ResourceHeap | Self::SamplerHeap)
    }

    /// Whether a function may write through a parameter with this storage.
    pub fn is_written_parameter(self) -> bool {
        matches!(self, Self::ParameterOut | Self::ParameterInOut)
    }

    /// Whether a function may read a parameter with this storage.
    pub fn is_read_parameter(self) -> bool {
        matches!(self, Self::ParameterIn | Self::ParameterInOut | Self::ReadOnly)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    #[default]
    None,
    Low,
    Medium,
    High,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const INVARIANT = 1 << 0;
        /// On a variable, what was declared; on an operation, that it may not be contracted or reordered.
        const PRECISE = 1 << 1;
        const CENTROID = 1 << 2;
        const SMOOTH = 1 << 3;
        const FLAT = 1 << 4;
        const NO_PERSPECTIVE = 1 << 5;
        const EXPLICIT_INTERPOLATION = 1 << 6;
        const PER_VERTEX_NV = 1 << 7;
        const PER_VERTEX = 1 << 8;
        const PER_PRIMITIVE = 1 << 9;
        const PER_VIEW = 1 << 10;
        const PER_TASK = 1 << 11;
        const PATCH = 1 << 12;
        const SAMPLE = 1 << 13;
        const COHERENT = 1 << 14;
        const DEVICE_COHERENT = 1 << 15;
        const QUEUE_FAMILY_COHERENT = 1 << 16;
        const WORKGROUP_COHERENT = 1 << 17;
        const SUBGROUP_COHERENT = 1 << 18;
        const SHADER_CALL_COHERENT = 1 << 19;
        const NON_PRIVATE = 1 << 20;
        const VOLATILE = 1 << 21;
        const NON_TEMPORAL = 1 << 22;
        const RESTRICT = 1 << 23;
        const READ_ONLY = 1 << 24;
        const WRITE_ONLY = 1 << 25;
        /// A specialization constant, or an operation on such that is itself one.
        const SPECIALIZATION = 1 << 26;
        const NON_UNIFORM = 1 << 27;
        const NULL_INITIALIZED = 1 << 28;
        /// A parameter of a SPIR-V instruction that takes a pointer.
        const BY_REFERENCE = 1 << 29;
        /// A parameter of a SPIR-V instruction that takes a literal.
        const LITERAL = 1 << 30;
        /// One of the oldest built-in inputs and outputs, such as `gl_FragCoord`, whose storage goes by its own name.
        const OWN_STORAGE = 1 << 31;

        const INTERPOLATION = Self::SMOOTH.bits() | Self::FLAT.bits() | Self::NO_PERSPECTIVE.bits()
            | Self::EXPLICIT_INTERPOLATION.bits();
        const AUXILIARY = Self::CENTROID.bits() | Self::PATCH.bits() | Self::SAMPLE.bits()
            | Self::PER_VERTEX_NV.bits() | Self::PER_VERTEX.bits();
        const ANY_COHERENT = Self::COHERENT.bits() | Self::DEVICE_COHERENT.bits() | Self::QUEUE_FAMILY_COHERENT.bits()
            | Self::WORKGROUP_COHERENT.bits() | Self::SUBGROUP_COHERENT.bits() | Self::SHADER_CALL_COHERENT.bits();
        const MEMORY = Self::ANY_COHERENT.bits() | Self::NON_PRIVATE.bits() | Self::VOLATILE.bits()
            | Self::NON_TEMPORAL.bits() | Self::RESTRICT.bits() | Self::READ_ONLY.bits() | Self::WRITE_ONLY.bits();
    }
}
