//! What an instruction adds to the lists of the index: entry points, variables, functions, blocks and calls.

use spirant_spirv::read::{Instruction, Parsed, string_len};
use spirant_spirv::{AddressingModel, ExecutionMode, ExecutionModel, ExtSet, MemoryModel, Op, StorageClass};

use super::builder::Builder;
use super::sections::{Section, ends_block};
use super::{Block, EntryPoint, Function, Global, Index, Mode, Reach, Role, Stages};
use crate::error::Check;

impl Builder<'_> {
    /// `ty` is the index into `types` of its result type.
    #[inline(always)]
    pub(super) fn record(&mut self, parsed: &Parsed<'_, '_>, ty: u32) -> Check {
        let (inst, index) = (parsed.instruction, &mut self.index);
        let offset = inst.offset();
        match inst.op() {
            Op::Extension => index.check_extension(inst)?,
            Op::ExtInstImport => index.imports.extend(ExtSet::from_import_name(inst.string(2).as_bytes())),
            Op::MemoryModel => {
                index.addressing = AddressingModel(inst.word(1));
                index.memory_model = MemoryModel(inst.word(2));
            }
            Op::EntryPoint => index.entry_points.push(EntryPoint::new(inst, 1)),
            Op::ConditionalEntryPointINTEL => index.entry_points.push(EntryPoint::new(inst, 2)),
            ops![ExecutionMode ExecutionModeId] => {
                index.modes.push(Mode { function: inst.word(1), mode: ExecutionMode(inst.word(2)), offset });
            }
            Op::TypeForwardPointer => {
                let pointer = &mut index.definitions[inst.word(1)];
                ensure!(inst, pointer.role == Role::Undefined, "%{} has already been declared", inst.word(1));
                pointer.role = Role::Announced;
            }
            ops![Variable UntypedVariableKHR] => self.record_variable(inst)?,
            _ if self.layout.section == Section::Functions => self.record_code(parsed, ty),
            _ => {}
        }
        Ok(())
    }

    fn record_variable(&mut self, inst: Instruction<'_>) -> Check {
        let index = &mut self.index;
        let limits = index.options.limits;
        if self.layout.in_function() {
            self.local_variables += 1;
            let limit = limits.local_variables;
            ensure!(inst, self.local_variables <= limit, "the function has over {limit} variables");
            return Ok(());
        }
        index.globals.push(Global {
            id: inst.word(2),
            storage: StorageClass(inst.word(3)),
            data: if inst.op() == Op::Variable { index.ty(inst.word(1)).element } else { inst.word(4) },
            reach: Reach::default(),
            listed: Stages::empty(),
            last_user: 0,
        });
        let limit = limits.global_variables;
        ensure!(inst, index.globals.len() <= limit as usize, "the module has over {limit} global variables");
        Ok(())
    }

    #[inline(always)]
    fn record_code(&mut self, parsed: &Parsed<'_, '_>, ty: u32) {
        let (inst, index) = (parsed.instruction, &mut self.index);
        let offset = inst.offset() as u32;
        let empty = |at: usize| at..at;
        match (inst.op(), index.functions.last_mut(), index.blocks.last_mut()) {
            (Op::Function, ..) => {
                self.local_variables = 0;
                self.function_offset = offset;
                self.first_block = index.blocks.len() as u32;
                index.functions.push(Function {
                    offset: inst.offset(),
                    blocks: empty(index.blocks.len()),
                    distant_uses: empty(index.distant_uses.len()),
                    callees: empty(index.callees.len()),
                    used_globals: empty(index.used_globals.len()),
                    reach: Reach::default(),
                });
            }
            (Op::FunctionEnd, Some(function), _) => {
                self.function_offset = u32::MAX;
                self.block_offset = u32::MAX;
                function.blocks.end = index.blocks.len();
                function.distant_uses.end = index.distant_uses.len();
                function.callees.end = index.callees.len();
                function.used_globals.end = index.used_globals.len();
            }
            (ops![InBoundsAccessChain PtrAccessChain], ..) => index.record_base(inst, ty, 3),
            (ops![UntypedAccessChainKHR UntypedInBoundsAccessChainKHR], ..) => index.record_base(inst, ty, 4),
            (Op::FunctionCall, ..) => index.callees.push(inst.word(3)),
            (Op::Label, ..) => {
                self.block_offset = offset;
                index.blocks.push(Block { label: parsed.result, start: offset, merge: 0, end: 0, targets: 0..0 });
            }
            (ops![SelectionMerge LoopMerge], _, Some(block)) => block.merge = offset,
            (op, _, Some(block)) if ends_block(op) => {
                let first = index.targets.len() as u32;
                match op {
                    Op::Branch => index.targets.push(inst.word(1)),
                    ops![BranchConditional Switch] => index.targets.extend(parsed.used_ids().skip(1)),
                    _ => {}
                }
                block.end = offset;
                block.targets = first..index.targets.len() as u32;
            }
            _ => {}
        }
    }
}

impl EntryPoint {
    /// `model` is the word of the execution model, which the function and the name follow.
    fn new(inst: Instruction<'_>, model: usize) -> Self {
        let name = model + 2;
        Self {
            offset: inst.offset(),
            stage: Stages::of(ExecutionModel(inst.word(model))),
            function: inst.word(model + 1),
            name,
            interface: name + string_len(inst.words_from(name)).unwrap_or(0),
        }
    }
}

impl Index<'_> {
    #[inline(always)]
    pub(super) fn record_base(&mut self, inst: Instruction<'_>, ty: u32, at: usize) {
        if is!(self.types[ty as usize].storage, StorageClass: Uniform UniformConstant) {
            self.bases.push((inst.offset() as u32, self.base_of(inst.word(at))));
        }
    }
}
