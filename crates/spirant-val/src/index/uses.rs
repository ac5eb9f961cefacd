//! Which ids an instruction may name: forward references, types, and the values that only some instructions take.

use spirant_spirv::read::{Instruction, Parsed};
use spirant_spirv::{Class, ExtSet, Op, ShaderDebugInfo};

use super::builder::Builder;
use super::sections::{Section, declares_type};
use super::{Definition, DistantUse, Holds, Index, Role, Type};
use crate::error::Check;

/// A use of an id before its definition.
pub(super) struct ForwardUse {
    id: u32,
    offset: u32,
}

impl Builder<'_> {
    /// Takes an id of an instruction. `at` gives its word.
    #[inline(always)]
    pub(super) fn use_id(&mut self, parsed: &Parsed<'_, '_>, id: u32, at: impl Fn() -> usize) -> Check {
        let (inst, definition) = (parsed.instruction, &self.index.definitions[id]);
        match definition.role {
            Role::Value => {}
            Role::Pointer if is_access(inst.op()) => {}
            Role::Undefined | Role::Announced => return self.use_ahead(*parsed, id, at()),
            _ => self.index.check_use(inst.offset(), id, definition)?,
        }
        let Definition { offset, place, op, local, .. } = *definition;
        if offset > self.block_offset {
            return Ok(());
        }
        if local {
            return self.use_local(inst, id, op, offset, place);
        }
        if is!(op, Op: Variable UntypedVariableKHR) && self.layout.in_function() {
            let user = self.index.functions.len() as u32;
            if std::mem::replace(&mut self.index.globals[place as usize].last_user, user) != user {
                self.index.used_globals.push(place);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn use_ahead(&mut self, parsed: Parsed<'_, '_>, id: u32, at: usize) -> Check {
        let inst = parsed.instruction;
        let allowed = match inst.op() {
            op if declares_aliasing(op) => false,
            _ if self.layout.section < Section::Declarations => !is!(inst.op(), Op: Source DecorationGroup),
            ops![Branch SelectionMerge LoopMerge Phi TypeForwardPointer GraphEntryPointARM] => true,
            ops![BranchConditional Switch] => at > 1,
            Op::FunctionCall => at == 3,
            Op::ExtInstWithForwardRefsKHR => true,
            Op::ExtInst => {
                let is_older_set = parsed.ext_set().is_some_and(|set| set.is_debug_info() && !set.is_non_semantic());
                is_older_set && is!(ShaderDebugInfo(inst.word(4)), ShaderDebugInfo: DebugFunction DebugTypeComposite)
            }
            ops![EnqueueKernel GetKernelNDrangeSubGroupCount GetKernelNDrangeMaxSubGroupSize GetKernelWorkGroupSize
                GetKernelPreferredWorkGroupSizeMultiple GetKernelLocalSizeForSubgroupCount GetKernelMaxNumSubgroups
                ConstantFunctionPointerINTEL] => true,
            Op::CooperativeMatrixPerElementOpEXT => at == 4,
            Op::CooperativeMatrixReduceEXT => at == 5,
            Op::CooperativeMatrixLoadTensorNV => at > 7,
            _ => self.index.definitions[id].role == Role::Announced && declares_type(&parsed),
        };
        ensure!(inst, allowed, "%{} has not been defined", { id });
        self.forward_uses.push(ForwardUse { id, offset: inst.offset() as u32 });
        Ok(())
    }

    /// `op`, `offset` and `place` are those of the id's definition, which is in no block or in an earlier one.
    #[inline(always)]
    fn use_local(&mut self, inst: Instruction<'_>, id: u32, op: Op, offset: u32, place: u32) -> Check {
        ensure!(inst, self.function_offset < offset, "%{} belongs to another function", { id });
        ensure!(inst, op != Op::SampledImage, "the sampled image %{} must be made in this block", { id });
        // The first block dominates all others, and `OpPhi` has a rule of its own.
        if place != self.first_block && op != Op::Label && inst.op() != Op::Phi {
            let block = self.index.blocks.len().saturating_sub(1) as u32;
            if place != block {
                self.index.distant_uses.push(DistantUse { id, block, offset: inst.offset() as u32 });
            }
        }
        Ok(())
    }

    pub(super) fn check_forward_uses(&self) -> Check {
        for &ForwardUse { id, offset } in &self.forward_uses {
            let Some(inst) = Instruction::at(self.index.words, offset as usize) else { continue };
            let definition = &self.index.definitions[id];
            ensure!(inst, definition.offset != 0, "%{id} is never defined");
            if !describes(inst.op()) {
                self.index.check_use(inst.offset(), id, definition)?;
            }
        }
        Ok(())
    }
}

impl Index<'_> {
    /// Checks the use of an id by the instruction at an offset.
    #[inline(never)]
    fn check_use(&self, offset: usize, id: u32, definition: &Definition) -> Check {
        let Some(inst) = Instruction::at(self.words, offset) else { return Ok(()) };
        if self.may_take(inst, definition) { Ok(()) } else { self.check_exception(inst, id, definition) }
    }

    #[inline(always)]
    fn may_take(&self, inst: Instruction<'_>, definition: &Definition) -> bool {
        let op = inst.op();
        match definition.role {
            Role::Type if definition.op == Op::TypeFunction => {
                is!(op, Op: Function AsmINTEL) || op == Op::TypePointer && has!(self, FunctionPointersINTEL)
            }
            Role::Type => takes_types(if op == Op::SpecConstantOp { Op(inst.word(3) as u16) } else { op }),
            Role::Untyped if definition.op == Op::DecorationGroup => is!(op, Op: GroupDecorate GroupMemberDecorate),
            Role::Untyped if definition.op == Op::AsmTargetINTEL => op == Op::AsmINTEL,
            Role::Untyped if declares_aliasing(definition.op) => declares_aliasing(op) || op.class() == Class::Memory,
            Role::Untyped => op.class() == Class::ControlFlow || is!(op, Op: ExtInst ExtInstWithForwardRefsKHR),
            Role::Restricted if definition.op == Op::Function => takes_functions(op),
            Role::Restricted if definition.op == Op::SampledImage => takes_sampled_images(op),
            Role::Pointer => is_access(op) || self.may_compute_with(op, &self.types[definition.ty as usize]),
            Role::Restricted => is!(op, Op: Store CopyObject CopyLogical FConvert SConvert UConvert),
            Role::Undefined | Role::Announced | Role::Value => true,
        }
    }

    /// What only describes a module may name anything.
    #[cold]
    fn check_exception(&self, inst: Instruction<'_>, id: u32, definition: &Definition) -> Check {
        let (op, ty) = (inst.op(), &self.types[definition.ty as usize]);
        if describes(op) || self.is_non_semantic(inst) {
            return Ok(());
        }
        let what = match definition.role {
            Role::Type => "a type",
            Role::Untyped => "not a value",
            _ if definition.op == Op::Function => "a function",
            _ if ty.is_pointer() => "a logical pointer",
            _ if ty.holds.intersects(Holds::STORAGE_ONLY) => "of a type that the capabilities allow only in storage",
            _ => "the result of OpSampledImage",
        };
        fail!(inst, "Op{op:?} cannot take %{id}, which is {what}")
    }

    pub(super) fn is_non_semantic(&self, inst: Instruction<'_>) -> bool {
        let is_ignorable = |set: ExtSet| set.is_non_semantic() || set.is_debug_info();
        is!(inst.op(), Op: ExtInst ExtInstWithForwardRefsKHR) && self.import(inst.word(3)).is_some_and(is_ignorable)
    }

    fn may_compute_with(&self, op: Op, pointer: &Type) -> bool {
        match op {
            _ if !self.is_logical_pointer(pointer) => true,
            _ if self.options.relaxes_pointers() => true,
            ops![Select Phi ReturnValue PtrEqual PtrNotEqual PtrDiff] => has!(self, VariablePointersStorageBuffer),
            ops![SizeOf InBoundsPtrAccessChain] => false,
            _ if op.name().ends_with("INTEL") => op.class() == Class::Memory,
            _ => !matches!(
                op.class(),
                Class::Composite | Class::Conversion | Class::ConstantCreation | Class::NonUniform | Class::Group
            ),
        }
    }
}

/// Whether an instruction takes any pointer.
#[inline]
fn is_access(op: Op) -> bool {
    is!(op, Op: Load Store AccessChain CopyObject ImageTexelPointer)
}

/// Whether an instruction only says something about its operands, which may then be anything.
pub(super) fn describes(op: Op) -> bool {
    matches!(op.class(), Class::Debug | Class::Annotation | Class::ModeSetting)
}

fn declares_aliasing(op: Op) -> bool {
    is!(op, Op: AliasDomainDeclINTEL AliasScopeDeclINTEL AliasScopeListDeclINTEL)
}

fn takes_types(op: Op) -> bool {
    op.class() == Class::TypeDeclaration
        || op.name().starts_with("Type")
        || is!(op, Op: CooperativeMatrixLengthKHR CooperativeMatrixLengthNV UntypedVariableKHR UntypedArrayLengthKHR
            UntypedAccessChainKHR UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR ConstantSizeOfEXT AbortKHR
            UntypedInBoundsPtrAccessChainKHR UntypedImageTexelPointerEXT IsNodePayloadValidAMDX AsmINTEL)
}

fn takes_functions(op: Op) -> bool {
    op.class() == Class::DeviceSideEnqueue
        || is!(op, Op: FunctionCall CooperativeMatrixPerElementOpEXT CooperativeMatrixReduceEXT
            CooperativeMatrixLoadTensorNV ConstantFunctionPointerINTEL)
}

fn takes_sampled_images(op: Op) -> bool {
    op.class() == Class::Image || is!(op, Op: CopyObject ConvertSampledImageToUNV FragmentMaskFetchAMD FragmentFetchAMD)
}
