//! What an instruction depends on and does, besides turning operands into a result.

use spirant_spirv::{Class, ExtSet, MemoryAccess, Op, Std450, StorageClass};

use crate::{Flags, Id, LONGEST_PATH, Module};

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
            Op::Load if self.is_volatile_access(id) => Purity::Effects,
            Op::Load if !self.is_read_only(self.root(self.arg(id, 0))) => Purity::Removable,
            Op::Load | Op::AccessChain | Op::InBoundsAccessChain | Op::ArrayLength => Purity::Pure,
            Op::ExtInst => self.extended_purity(id),
            // For some operands the behavior of these is undefined, and not only their results.
            Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod => Purity::Pure,
            Op::VectorExtractDynamic | Op::VectorInsertDynamic | Op::ConvertFToS | Op::ConvertFToU => Purity::Pure,
            Op::ExtractSubArrayQCOM | Op::BitcastExtractEXT => Purity::Pure,
            // For some operands the results of these are undefined.
            Op::FRem | Op::FMod | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => Purity::Pure,
            Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract => Purity::Pure,
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic if !self.is_short_shift(id) => {
                Purity::Pure
            }
            Op::Variable | Op::Undef | Op::Phi => Purity::Removable,
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain | Op::ImageTexelPointer => Purity::Removable,
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => Purity::Removable,
            Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV => Purity::Pure,
            Op::ImageWrite => Purity::Effects,
            Op::ImageRead | Op::ImageSparseRead if self.is_volatile_read(id) => Purity::Effects,
            Op::ImageRead | Op::ImageSparseRead => Purity::Removable,
            Op::ColorAttachmentReadEXT | Op::DepthAttachmentReadEXT | Op::StencilAttachmentReadEXT => Purity::Removable,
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

    fn extended_purity(&self, id: Id) -> Purity {
        match self.extended(id) {
            Some((ExtSet::Std450, number)) => match Std450(number) {
                Std450::Modf | Std450::Frexp => Purity::Effects,
                Std450::InterpolateAtCentroid | Std450::InterpolateAtSample | Std450::InterpolateAtOffset => {
                    Purity::Local
                }
                // Many are undefined outside a domain, as `Sqrt`, `Pow` and `FClamp` are, and few are cheap.
                _ => Purity::Pure,
            },
            Some((ExtSet::AmdTrinaryMinMax, _)) => Purity::Pure,
            _ => Purity::Effects,
        }
    }

    /// Whether a shift is by a constant that is less than the width of what it shifts.
    fn is_short_shift(&self, shift: Id) -> bool {
        let ty = self[shift].ty;
        let scalar = self.scalar(if self.is_vector(ty) { self.arg(ty, 0) } else { ty });
        let amount = self.uniform_number(self.arg(shift, 1));
        scalar.zip(amount).is_some_and(|(scalar, amount)| amount.as_u64() < scalar.bits().into())
    }

    /// Whether this makes a handle that should be used only in its own block, and can be made again in another.
    #[inline]
    pub fn is_block_bound(&self, id: Id) -> bool {
        match self[id].op {
            Op::Load => self.is_handle(self[id].ty) && self.is_read_only(self.root(self.arg(id, 0))),
            op => op == Op::SampledImage,
        }
    }

    /// The pointer from which a run of access chains starts. Where that is too far back, it is one of the chains.
    #[inline]
    pub fn root(&self, mut pointer: Id) -> Id {
        for _ in 0..LONGEST_PATH {
            if !self[pointer].is_access_chain() {
                break;
            }
            pointer = self.arg(pointer, 0);
        }
        pointer
    }

    /// Whether the access chains that lead to a pointer have at most [`LONGEST_PATH`] operands between them.
    #[inline]
    pub fn is_short_chain(&self, mut pointer: Id) -> bool {
        let mut length = 0;
        while self[pointer].is_access_chain() && length <= LONGEST_PATH {
            length += self.operands(pointer).len();
            pointer = self.arg(pointer, 0);
        }
        length <= LONGEST_PATH
    }

    #[inline]
    fn memory_flags(&self, root: Id) -> Flags {
        self[root].flags | self[self[root].ty].flags
    }

    /// Whether a load or store is volatile or coherent, or takes part in the memory model.
    #[inline]
    pub fn is_volatile_access(&self, access: Id) -> bool {
        const HARMLESS: MemoryAccess = MemoryAccess::Aligned.union(MemoryAccess::Nontemporal);
        let mask = self.word(access, if self[access].op == Op::Load { 1 } else { 2 });
        mask & !HARMLESS.0 != 0 || self.is_volatile(self.arg(access, 0))
    }

    #[inline]
    fn is_volatile(&self, pointer: Id) -> bool {
        self.has_volatile && {
            let root = self.root(pointer);
            self[root].op != Op::Variable || self.memory_flags(root).contains(Flags::VOLATILE)
        }
    }

    fn is_volatile_read(&self, read: Id) -> bool {
        use spirant_spirv::ImageOperands as Mask;
        const MODEL: Mask = Mask::MakeTexelVisible.union(Mask::NonPrivateTexel).union(Mask::VolatileTexel);
        let image = self.arg(read, 0);
        let source = if self[image].op == Op::Load { self.arg(image, 0) } else { image };
        Mask(self.word(read, 2)).intersects(MODEL) || self.is_volatile(source)
    }

    /// Whether `root` is a variable that keeps one value for as long as an invocation runs.
    #[inline]
    fn is_read_only(&self, root: Id) -> bool {
        use StorageClass as Class;
        self[root].op == Op::Variable
            && matches!(
                self.storage_class(root),
                Class::Input | Class::Uniform | Class::UniformConstant | Class::PushConstant
            )
            && !self.memory_flags(root).intersects(Flags::VOLATILE | Flags::CHANGING)
    }
}
