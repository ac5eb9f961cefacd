//! What an instruction depends on and does, besides turning operands into a result.

use spirant_spirv::decode::Word;
use spirant_spirv::{Class, ExtSet, ImageOperands, MemoryAccess, Op, Std450, StorageClass};

use crate::view::{AccessChain, Binary, ExtInst, ImageRead, Load, MemoryOperands, Store, Variable};
use crate::{Flags, Id, Intrinsic, LONGEST_PATH, Module};

/// How freely an instruction may be treated. Each level allows all that the later ones do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purity {
    /// It may run where it would not have run: it is defined for all operands that are.
    Speculable,
    /// An equal instruction that dominates it has the same result.
    Pure,
    /// So has an equal one in the same block, if nothing between them has effects.
    Local,
    /// It may be dropped if its result is not used.
    Removable,
    Effects,
}

impl Module {
    /// Any instruction that is not listed here has effects, so a new extension is safe.
    #[inline]
    pub fn purity(&self, id: Id) -> Purity {
        match self[id].op {
            Op::Load if let Some(load) = self.get(id) => self.load_purity(load),
            Op::AccessChain | Op::InBoundsAccessChain | Op::ArrayLength => Purity::Pure,
            Op::ExtInst => self.extended_purity(id),
            // For some operands the behavior of these is undefined, and not only their results.
            Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod => Purity::Pure,
            Op::VectorExtractDynamic | Op::VectorInsertDynamic | Op::ConvertFToS | Op::ConvertFToU => Purity::Pure,
            Op::ExtractSubArrayQCOM | Op::BitcastExtractEXT => Purity::Pure,
            // For some operands the results of these are undefined.
            Op::FRem | Op::FMod | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => Purity::Pure,
            Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract => Purity::Pure,
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic
                if self.get(id).is_some_and(|shift| !self.is_short_shift(shift)) =>
            {
                Purity::Pure
            }
            Op::Variable | Op::Undef | Op::Phi => Purity::Removable,
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain | Op::ImageTexelPointer => Purity::Removable,
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => Purity::Removable,
            Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV => Purity::Pure,
            Op::ImageWrite => Purity::Effects,
            Intrinsic::OP if let Some(Intrinsic { purity, .. }) = self.get(id) => purity,
            Op::ImageRead | Op::ImageSparseRead if self.get(id).is_some_and(|read| self.is_volatile_read(read)) => {
                Purity::Effects
            }
            Op::ImageRead | Op::ImageSparseRead => Purity::Removable,
            Op::ColorAttachmentReadEXT | Op::DepthAttachmentReadEXT | Op::StencilAttachmentReadEXT => Purity::Removable,
            Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD => Purity::Removable,
            Op(code) if (Op::GroupIAddNonUniformAMD.0..=Op::GroupSMaxNonUniformAMD.0).contains(&code) => {
                Purity::Removable
            }
            op => match op.class() {
                _ if !self[id].ty.is_some() => Purity::Effects,
                Class::Arithmetic | Class::Bit | Class::RelationalAndLogical | Class::Composite | Class::Conversion => {
                    if self.is_plain(self[id].ty) {
                        Purity::Speculable
                    } else {
                        Purity::Pure
                    }
                }
                // These see other invocations, so their results depend on which are active.
                Class::Image | Class::Derivative => Purity::Local,
                Class::NonUniform => Purity::Removable,
                _ => Purity::Effects,
            },
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_purity(&self, Load { pointer, access }: Load<'_>) -> Purity {
        if self.is_volatile_through(pointer, access) {
            Purity::Effects
        } else if self.is_read_only(self.root(pointer)) {
            Purity::Pure
        } else {
            Purity::Removable
        }
    }

    fn extended_purity(&self, id: Id) -> Purity {
        match self.get(id) {
            Some(ExtInst { set: ExtSet::Std450, number, .. }) => match Std450(number) {
                Std450::Modf | Std450::Frexp => Purity::Effects,
                Std450::InterpolateAtCentroid | Std450::InterpolateAtSample | Std450::InterpolateAtOffset => {
                    Purity::Local
                }
                // Many are undefined outside a domain, as `Sqrt`, `Pow` and `FClamp` are, and few are cheap.
                _ => Purity::Pure,
            },
            Some(ExtInst { set: ExtSet::AmdTrinaryMinMax, .. }) => Purity::Pure,
            Some(ExtInst { set: ExtSet::AmdGcnShader | ExtSet::AmdExplicitVertexParameter, .. }) => Purity::Removable,
            _ => Purity::Effects,
        }
    }

    /// Whether a shift is by a constant that is less than the width of what it shifts.
    fn is_short_shift(&self, shift: Binary) -> bool {
        let scalar = self.scalar(self.component_type(self[shift.left].ty));
        let amount = self.uniform_number(shift.right);
        scalar.zip(amount).is_some_and(|(scalar, amount)| amount.as_u64() < scalar.bits().into())
    }

    /// Whether this makes a handle that should be used only in its own block, and can be made again in another.
    #[inline]
    pub fn is_block_bound(&self, id: Id) -> bool {
        match self[id].op {
            Op::Load if self.is_handle(self[id].ty) => {
                self.get(id).is_some_and(|Load { pointer, .. }| self.is_read_only(self.root(pointer)))
            }
            op => op == Op::SampledImage,
        }
    }

    /// The pointer from which a run of access chains starts. Where that is too far back, it is one of the chains.
    #[inline]
    pub fn root(&self, mut pointer: Id) -> Id {
        for _ in 0..LONGEST_PATH {
            let chain = &self[pointer];
            if !chain.is_access_chain() {
                break;
            }
            pointer = self.pool[chain.start as usize].as_id();
        }
        pointer
    }

    /// Whether the access chains that lead to a pointer have at most [`LONGEST_PATH`] operands between them.
    #[inline]
    pub fn is_short_chain(&self, mut pointer: Id) -> bool {
        let mut length = 0;
        while let Some(AccessChain { base, indices, .. }) = self.get(pointer)
            && length <= LONGEST_PATH
        {
            length += 1 + indices.len();
            pointer = base;
        }
        length <= LONGEST_PATH
    }

    #[inline]
    fn memory_flags(&self, root: Id) -> Flags {
        self[root].flags | self[self[root].ty].flags
    }

    /// The pointer of a load or store, unless that is volatile or coherent, or takes part in the memory model.
    #[inline]
    pub fn plainly_accessed(&self, id: Id) -> Option<Id> {
        let (pointer, access) = match self.get(id) {
            Some(Load { pointer, access }) => (pointer, access),
            None => self.get(id).map(|Store { pointer, access, .. }| (pointer, access))?,
        };
        (!self.is_volatile_through(pointer, access)).then_some(pointer)
    }

    #[inline]
    fn is_volatile_through(&self, pointer: Id, access: MemoryOperands<'_>) -> bool {
        const HARMLESS: MemoryAccess = MemoryAccess::Aligned.union(MemoryAccess::Nontemporal);
        !HARMLESS.contains(access.mask) || self.is_volatile(pointer)
    }

    #[inline]
    fn is_volatile(&self, pointer: Id) -> bool {
        self.has_volatile && {
            let root = self.root(pointer);
            self[root].op != Op::Variable || self.memory_flags(root).contains(Flags::VOLATILE)
        }
    }

    fn is_volatile_read(&self, ImageRead { image, arguments, .. }: ImageRead<'_>) -> bool {
        const MODEL: ImageOperands =
            ImageOperands::MakeTexelVisible.union(ImageOperands::NonPrivateTexel).union(ImageOperands::VolatileTexel);
        let source = self.get(image).map_or(image, |Load { pointer, .. }| pointer);
        arguments.mask.intersects(MODEL) || self.is_volatile(source)
    }

    /// Whether `root` is a variable that keeps one value for as long as an invocation runs.
    #[inline]
    fn is_read_only(&self, root: Id) -> bool {
        use StorageClass as Class;
        let Some(Variable { class, .. }) = self.get(root) else { return false };
        matches!(class, Class::Input | Class::Uniform | Class::UniformConstant | Class::PushConstant)
            && !self.memory_flags(root).intersects(Flags::VOLATILE | Flags::CHANGING)
    }
}
