//! The functions of WGSL that no instruction of SPIR-V matches operand for operand. Passes call them as intrinsics.

use spirant_ir::{Build, Draft, Id, Intrinsic, Module, Purity};

use crate::legalize::Code;

/// What the rest of the text must know of a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It is a constant expression if its arguments are.
    Numeric,
    /// It reads a member of a result that has no type of ours.
    Member,
    Query,
    Sample,
    /// It takes derivatives of its coordinates.
    ImplicitSample,
    /// It reads what may be written meanwhile.
    Read,
    Write,
    Atomic,
    Barrier,
    Subgroup,
    /// A function of ours, which returns its argument in a way that WGSL knows to be uniform.
    Agreement,
}

impl Kind {
    fn purity(self) -> Purity {
        match self {
            Self::Numeric | Self::Member | Self::Query => Purity::Pure,
            Self::Sample | Self::ImplicitSample => Purity::Local,
            Self::Read | Self::Subgroup => Purity::Removable,
            Self::Write | Self::Atomic | Self::Barrier | Self::Agreement => Purity::Effects,
        }
    }
}

/// A row is a variant and its spelling, in which a member of the result may follow the name.
macro_rules! builtins {
    ($($kind:ident { $($name:ident $spelling:literal)* })*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Builtin {
            $($($name,)*)*
        }

        const ROWS: &[(Builtin, Kind, &str)] = &[$($((Builtin::$name, Kind::$kind, $spelling),)*)*];
    };
}

builtins! {
    Numeric {
        Fraction "frexp.fract" Exponent "frexp.exp" Dot "dot" DotOfSigned "dot4I8Packed" DotOfUnsigned "dot4U8Packed"
    }
    Member { OldValue ".old_value" Exchanged ".exchanged" }
    Query {
        ArrayLength "arrayLength" Dimensions "textureDimensions"
        Layers "textureNumLayers" Levels "textureNumLevels" Samples "textureNumSamples"
    }
    Sample {
        SampleLevel "textureSampleLevel" SampleGrad "textureSampleGrad" CompareLevel "textureSampleCompareLevel"
        Gather "textureGather" GatherCompare "textureGatherCompare" Fetch "textureLoad"
    }
    ImplicitSample { Sample "textureSample" SampleBias "textureSampleBias" Compare "textureSampleCompare" }
    Read { ReadTexel "textureLoad" }
    Write { WriteTexel "textureStore" }
    Atomic {
        AtomicLoad "atomicLoad" AtomicStore "atomicStore" AtomicExchange "atomicExchange"
        AtomicAdd "atomicAdd" AtomicSub "atomicSub" AtomicMin "atomicMin" AtomicMax "atomicMax"
        AtomicAnd "atomicAnd" AtomicOr "atomicOr" AtomicXor "atomicXor" TryExchange "atomicCompareExchangeWeak"
    }
    Barrier { WorkgroupBarrier "workgroupBarrier" StorageBarrier "storageBarrier" TextureBarrier "textureBarrier" }
    Subgroup {
        All "subgroupAll" Any "subgroupAny" Ballot "subgroupBallot"
        Broadcast "subgroupBroadcast" BroadcastFirst "subgroupBroadcastFirst"
        Shuffle "subgroupShuffle" ShuffleXor "subgroupShuffleXor"
        ShuffleUp "subgroupShuffleUp" ShuffleDown "subgroupShuffleDown"
        Add "subgroupAdd" InclusiveAdd "subgroupInclusiveAdd" ExclusiveAdd "subgroupExclusiveAdd"
        Mul "subgroupMul" InclusiveMul "subgroupInclusiveMul" ExclusiveMul "subgroupExclusiveMul"
        Min "subgroupMin" Max "subgroupMax" And "subgroupAnd" Or "subgroupOr" Xor "subgroupXor"
        QuadBroadcast "quadBroadcast" SwapX "quadSwapX" SwapY "quadSwapY" SwapDiagonal "quadSwapDiagonal"
    }
    Agreement { Agree "workgroup_uniform" }
}

impl Builtin {
    /// The function that an instruction calls.
    #[inline]
    pub fn of(module: &Module, id: Id) -> Option<Self> {
        module.get::<Intrinsic<'_>>(id).map(|call| ROWS[call.number as usize].0)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        ROWS[self as usize].1
    }

    /// Its name, and what follows the call. Either may be empty.
    pub fn spelling(self) -> (&'static str, &'static str) {
        let spelling = ROWS[self as usize].2;
        spelling.split_at(spelling.find('.').unwrap_or(spelling.len()))
    }

    pub fn draft(self, arguments: &[Id]) -> Draft {
        Draft::intrinsic(self as u32, self.kind().purity(), arguments.iter().copied())
    }

    /// `ty` is [`Id::NONE`] if there is no result.
    pub fn call(self, code: &mut Code<'_>, ty: Id, arguments: &[Id]) -> Id {
        code.add(ty, self.draft(arguments))
    }
}
