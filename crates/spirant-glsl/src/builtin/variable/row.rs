//! What a row of the tables says about a built-in name, and the words that rows are written in.

use std::ops::Range;

use spirant_tree::{BuiltIn, Flags, Precision, Scalar, Stage, Storage, Type, Value};

pub(super) use super::table::{Table, table};
use super::{Block, Record};
use crate::dialect::{Ext, Stages};
use crate::resources::Limit;

/// All that decides which built-ins a shader has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub stage: Stage,
    pub version: u16,
    pub es: bool,
    pub compatibility: bool,
    pub spirv: bool,
    pub vulkan: bool,
    pub relaxed: bool,
    pub ported: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub shape: Shape,
    pub length: Length,
    pub storage: Storage,
    pub meaning: Option<BuiltIn>,
    pub value: Option<Constant>,
    pub location: Option<u8>,
    flags: Flags,
    /// For desktop GLSL on Vulkan, and for ESSL.
    precisions: [Precision; 2],
    /// Whether it takes the stage's usual interpolation qualifier.
    interpolated: bool,
    volatile: StageMask,
    offered: Region,
    /// Where one of `extensions` must be enabled.
    gated: Region,
    extensions: [Ext; 2],
    extension_count: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Basic(Type),
    Struct(Record),
    Block(Block),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    /// Not an array.
    None,
    Unsized,
    Fixed(u8),
    Of(Limit),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Constant {
    /// The value of each component.
    Fixed(Value),
    Limit(Limit),
    Limits([Limit; 3]),
}

#[derive(Clone, Copy, Debug)]
struct Region {
    stages: StageMask,
    /// The first version, and the first one past it, of desktop GLSL and of ESSL.
    since: [u16; 2],
    before: [u16; 2],
    condition: When,
}

impl Region {
    const EVERYWHERE: Self = Self { stages: ALL, since: [0; 2], before: [NEVER; 2], condition: When::Always };

    fn versions(&self, es: bool) -> Range<u16> {
        self.since[usize::from(es)]..self.before[usize::from(es)]
    }

    fn contains(&self, setting: &Setting) -> bool {
        self.stages & bit(setting.stage) != 0
            && self.versions(setting.es).contains(&setting.version)
            && self.condition.holds(setting)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum When {
    Always,
    Vulkan,
    NotVulkan,
    Spirv,
    NotSpirv,
    Ported,
    /// The varyings of the fixed-function pipeline are members of blocks, which a port has no use for.
    Compatibility,
    /// They are variables.
    LooseVaryings,
    /// The fixed-function pipeline is there: up to GLSL 1.40, and in the compatibility profile.
    FixedFunction,
    /// What GLSL 4.20 took out of the core profile is there.
    Deprecated,
    /// glslang asks for the extension that brings the memory model's constants.
    ScopesChecked,
}

impl When {
    fn holds(self, setting: &Setting) -> bool {
        match self {
            Self::Always => true,
            Self::Vulkan => setting.vulkan,
            Self::NotVulkan => !setting.vulkan,
            Self::Spirv => setting.spirv,
            Self::NotSpirv => !setting.spirv,
            Self::Ported => setting.ported,
            Self::Compatibility => setting.compatibility && !setting.ported,
            Self::LooseVaryings => Self::FixedFunction.holds(setting) && (setting.version < 150 || setting.ported),
            Self::FixedFunction => !setting.es && !setting.spirv && (setting.version <= 140 || setting.compatibility),
            Self::Deprecated => setting.version < 420 || setting.compatibility,
            Self::ScopesChecked => setting.vulkan && (!setting.es || setting.stage == Stage::Fragment),
        }
    }
}

/// The bits of a [`Stages`], which unlike it can be combined with `|` in a constant.
pub(super) type StageMask = u16;

const fn bit(stage: Stage) -> StageMask {
    Stages::of(stage).bits()
}

pub(super) const VERTEX: StageMask = bit(Stage::Vertex);
pub(super) const CONTROL: StageMask = bit(Stage::TessControl);
pub(super) const EVALUATION: StageMask = bit(Stage::TessEvaluation);
pub(super) const GEOMETRY: StageMask = bit(Stage::Geometry);
pub(super) const FRAGMENT: StageMask = bit(Stage::Fragment);
pub(super) const COMPUTE: StageMask = bit(Stage::Compute);
pub(super) const INTERSECTION: StageMask = bit(Stage::Intersection);
pub(super) const ANY_HIT: StageMask = bit(Stage::AnyHit);
pub(super) const CLOSEST_HIT: StageMask = bit(Stage::ClosestHit);
pub(super) const MISS: StageMask = bit(Stage::Miss);
pub(super) const CALLABLE: StageMask = bit(Stage::Callable);
pub(super) const TASK: StageMask = bit(Stage::Task);
pub(super) const MESH: StageMask = bit(Stage::Mesh);
pub(super) const TESSELLATION: StageMask = Stages::TESSELLATION.bits();
pub(super) const RAYS: StageMask = Stages::RAY_TRACING.bits();
pub(super) const ALL: StageMask = !0;

/// A version that no shader has.
pub(super) const NEVER: u16 = u16::MAX;

pub(super) const BOOL: Type = Type::BOOL;
pub(super) const INT: Type = Type::INT;
pub(super) const UINT: Type = Type::UINT;
pub(super) const FLOAT: Type = Type::FLOAT;
pub(super) const UINT64: Type = Type::Scalar(Scalar::U64);
pub(super) const IVEC2: Type = Type::Vector(Scalar::I32, 2);
pub(super) const IVEC3: Type = Type::Vector(Scalar::I32, 3);
pub(super) const UVEC2: Type = Type::Vector(Scalar::U32, 2);
pub(super) const UVEC3: Type = Type::Vector(Scalar::U32, 3);
pub(super) const UVEC4: Type = Type::Vector(Scalar::U32, 4);
pub(super) const VEC2: Type = Type::Vector(Scalar::F32, 2);
pub(super) const VEC3: Type = Type::Vector(Scalar::F32, 3);
pub(super) const VEC4: Type = Type::Vector(Scalar::F32, 4);

pub(super) const fn matrix(columns: u8, rows: u8) -> Type {
    Type::Matrix(Scalar::F32, columns, rows)
}

pub(super) const fn row(storage: Storage, shape: Shape) -> Row {
    Row {
        shape,
        length: Length::None,
        storage,
        meaning: None,
        value: None,
        location: None,
        flags: Flags::empty(),
        precisions: [Precision::None; 2],
        interpolated: true,
        volatile: 0,
        offered: Region::EVERYWHERE,
        gated: Region::EVERYWHERE,
        extensions: [Ext::EXT_multiview; 2],
        extension_count: 0,
    }
}

pub(super) const fn input(ty: Type, meaning: BuiltIn) -> Row {
    row(Storage::In, Shape::Basic(ty)).means(meaning)
}

pub(super) const fn output(ty: Type, meaning: BuiltIn) -> Row {
    row(Storage::Out, Shape::Basic(ty)).means(meaning)
}

pub(super) const fn uniform(ty: Type) -> Row {
    row(Storage::Uniform, Shape::Basic(ty))
}

pub(super) const fn constant(ty: Type, value: Constant) -> Row {
    Row { value: Some(value), ..row(Storage::Const, Shape::Basic(ty)) }
}

/// The words that rows are written in. A pair of versions is one of desktop GLSL and one of ESSL.
impl Row {
    pub(super) const fn means(self, meaning: BuiltIn) -> Self {
        Self { meaning: Some(meaning), ..self }
    }

    pub(super) const fn array(self, length: Length) -> Self {
        Self { length, ..self }
    }

    pub(super) const fn with(self, flags: Flags) -> Self {
        Self { flags: self.flags.union(flags), ..self }
    }

    pub(super) const fn own_storage(self) -> Self {
        self.with(Flags::OWN_STORAGE).uninterpolated()
    }

    pub(super) const fn uninterpolated(self) -> Self {
        Self { interpolated: false, ..self }
    }

    pub(super) const fn at_location(self, location: u8) -> Self {
        Self { location: Some(location), ..self }
    }

    pub(super) const fn volatile_in(self, volatile: StageMask) -> Self {
        Self { volatile, ..self }
    }

    /// It has this precision wherever precision counts.
    pub(super) const fn precision(self, precision: Precision) -> Self {
        Self { precisions: [precision; 2], ..self }
    }

    /// It has this precision in ESSL alone.
    pub(super) const fn es_precision(self, precision: Precision) -> Self {
        Self { precisions: [Precision::None, precision], ..self }
    }

    pub(super) const fn only(self, stages: StageMask) -> Self {
        Self { offered: Region { stages, ..self.offered }, ..self }
    }

    pub(super) const fn since(self, desktop: u16, es: u16) -> Self {
        Self { offered: Region { since: [desktop, es], ..self.offered }, ..self }
    }

    pub(super) const fn desktop(self, since: u16) -> Self {
        self.since(since, NEVER)
    }

    pub(super) const fn es(self, since: u16) -> Self {
        self.since(NEVER, since)
    }

    pub(super) const fn before(self, desktop: u16, es: u16) -> Self {
        Self { offered: Region { before: [desktop, es], ..self.offered }, ..self }
    }

    pub(super) const fn when(self, condition: When) -> Self {
        Self { offered: Region { condition, ..self.offered }, ..self }
    }

    pub(super) const fn needs(self, extension: Ext) -> Self {
        Self { extensions: [extension; 2], extension_count: 1, ..self }
    }

    pub(super) const fn needs_either(self, extensions: [Ext; 2]) -> Self {
        Self { extensions, extension_count: 2, ..self }
    }

    /// From these versions on it needs no extension.
    pub(super) const fn core_since(self, desktop: u16, es: u16) -> Self {
        Self { gated: Region { before: [desktop, es], ..self.gated }, ..self }
    }

    pub(super) const fn needed_in(self, stages: StageMask) -> Self {
        Self { gated: Region { stages, ..self.gated }, ..self }
    }

    pub(super) const fn needed_when(self, condition: When) -> Self {
        Self { gated: Region { condition, ..self.gated }, ..self }
    }
}

impl Row {
    pub(super) fn is_offered(&self, setting: &Setting) -> bool {
        self.offered.contains(setting)
    }

    /// The struct that the name stands for, if it is a type and not a variable.
    pub fn defined_type(&self) -> Option<Record> {
        if let (Shape::Struct(record), Storage::Temporary) = (self.shape, self.storage) { Some(record) } else { None }
    }

    /// The extensions of which one must be enabled; none if it is part of the core language.
    pub fn extensions(&self, setting: &Setting) -> &[Ext] {
        if self.gated.contains(setting) { &self.extensions[..self.extension_count.into()] } else { &[] }
    }

    pub fn precision_in(&self, setting: &Setting) -> Precision {
        if setting.es || setting.vulkan { self.precisions[usize::from(setting.es)] } else { Precision::None }
    }

    /// The flags that it has as a member of a block.
    pub fn member_flags(&self) -> Flags {
        self.flags
    }

    /// The flags that it has as a variable.
    pub fn flags(&self, setting: &Setting) -> Flags {
        let interpolation = match (setting.stage, self.storage, self.shape) {
            _ if !self.interpolated => Flags::empty(),
            (Stage::Fragment, Storage::In, Shape::Basic(ty)) if ty.scalar().is_some_and(Scalar::is_integer) => {
                Flags::FLAT
            }
            (Stage::Fragment, Storage::In, Shape::Basic(_)) | (Stage::Vertex, Storage::Out, Shape::Basic(_)) => {
                Flags::SMOOTH
            }
            _ => Flags::empty(),
        };
        let volatile = if self.volatile & bit(setting.stage) != 0 { Flags::VOLATILE } else { Flags::empty() };
        self.flags | interpolation | volatile
    }
}
