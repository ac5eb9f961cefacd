//! The pass that fills the index.

use std::cell::{Cell, OnceCell};

use spirant_spirv::grammar::{Category, OpSet};
use spirant_spirv::read::{HEADER_WORDS, Instruction, Module, NumberType, Parsed, string_len};
use spirant_spirv::{
    AddressingModel, Api, ExecutionMode, ExecutionModel, ExtSet, MemoryModel, Op, OperandKind, StorageClass, TargetEnv,
};

use super::sections::{Layout, Section, computes, declares_type, ends_block};
use super::uses::ForwardUse;
use super::{
    Block, Decorations, Definition, EntryPoint, Features, Function, Global, Holds, Index, Mode, Reach, Role, Stages,
    Type,
};
use crate::Options;
use crate::error::{Check, WholeModule};

pub(super) struct Builder<'a> {
    pub index: Index<'a>,
    pub layout: Layout,
    pub forward_uses: Vec<ForwardUse>,
    /// Where the annotations start, until they have been read.
    annotations: Option<usize>,
    local_variables: u32,
    /// Where the latest function starts, and its first block.
    pub function_offset: u32,
    pub first_block: u32,
}

pub fn build<'a>(module: &'a Module<'a>, options: &'a Options) -> Check<Index<'a>> {
    check_header(module, options)?;
    let index = empty_index(module, options);
    let mut builder = Builder {
        index,
        layout: Layout::new(),
        forward_uses: Vec::new(),
        annotations: None,
        local_variables: 0,
        function_offset: u32::MAX,
        first_block: 0,
    };
    let mut parser = module.parser();
    while let Some(parsed) = parser.next_instruction()? {
        builder.instruction(&parsed)?;
    }
    builder.layout.finish()?;
    builder.read_annotations(module.words().len())?;
    builder.check_forward_uses()?;
    builder.index.modes.sort_by_key(|mode| (mode.function, mode.mode.0, module.words().get(mode.offset + 3)));
    builder.index.entry_points.sort_by_key(|entry| entry.function);
    builder.index.spread_reach()?;
    Ok(builder.index)
}

fn check_header(module: &Module<'_>, options: &Options) -> Check {
    let (version, TargetEnv { api, version: latest, .. }) = (module.version(), options.target());
    ensure!(
        WholeModule,
        !matches!(api, Api::OpenCl(..) | Api::OpenClEmbedded(..)),
        "OpenCL environments are not supported"
    );
    ensure!(WholeModule, version <= latest, "the module is SPIR-V {version}, but the environment stops at {latest}");
    let (bound, limit) = (module.bound(), options.limits.id_bound);
    ensure!(WholeModule, bound <= limit, "the id bound is {bound}, over the limit of {limit}");
    ensure!(WholeModule, u32::try_from(module.words().len()).is_ok(), "the module has too many words");
    ensure!(WholeModule, module.words().len() > HEADER_WORDS, "the module has no instructions");
    Ok(())
}

fn empty_index<'a>(module: &'a Module<'a>, options: &'a Options) -> Index<'a> {
    Index {
        module,
        words: module.words(),
        options,
        version: module.version(),
        vulkan: options.vulkan_minor().is_some(),
        features: Features::declared_by(module),
        opcodes: OpSet::default(),
        addressing: AddressingModel::Logical,
        memory_model: MemoryModel::Simple,
        definitions: module.id_map(),
        types: vec![Type::NONE],
        imports: Vec::new(),
        decorations: Decorations::default(),
        globals: Vec::new(),
        entry_points: Vec::new(),
        modes: Vec::new(),
        functions: Vec::new(),
        blocks: Vec::new(),
        targets: Vec::new(),
        distant_uses: Vec::new(),
        callees: Vec::new(),
        bases: Vec::new(),
        used_globals: Vec::new(),
        shapes: OnceCell::new(),
        revisits: Cell::new(0),
    }
}

impl Builder<'_> {
    #[inline(always)]
    fn instruction(&mut self, parsed: &Parsed<'_, '_>) -> Check {
        let (inst, section) = (parsed.instruction, self.layout.section);
        self.layout.advance(parsed)?;
        if self.layout.section != section {
            self.read_annotations(inst.offset())?;
            self.annotations = (self.layout.section == Section::Annotations).then_some(inst.offset());
        }
        if self.index.opcodes.insert(inst.op()) {
            self.index.check_opcode(inst, parsed.entry)?;
        }
        let ty = parsed.result_type;
        if ty != 0 {
            let Definition { role, op, .. } = self.index.definitions[ty];
            ensure!(inst, role == Role::Type, "%{ty} is not an earlier type");
            ensure!(inst, op != Op::TypeFunction, "a value cannot have the function type %{ty}");
        }
        for (&id, at) in parsed.ids.iter().zip(usize::from(parsed.first_id())..) {
            self.use_id(parsed, id, at)?;
        }
        for &operand in parsed.tail {
            let word = parsed.word(operand);
            match operand.kind {
                OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {
                    self.use_id(parsed, word, operand.start.into())?;
                }
                OperandKind::LiteralContextDependentNumber => {
                    check_high_bits(inst, parsed.number_type, parsed.words(operand))?
                }
                kind if kind.category() == Category::Literal => {}
                kind => self.index.check_enumerant(inst, kind, word)?,
            }
        }
        if parsed.result != 0 {
            self.define(parsed)?;
        }
        match inst.op() {
            ops![AccessChain CopyObject] => self.index.record_base(inst, 3),
            _ if !computes(parsed) => self.record(parsed)?,
            _ => {}
        }
        Ok(())
    }

    /// Decorations are needed as soon as types are, since a type's summary tells of them.
    fn read_annotations(&mut self, end: usize) -> Check {
        if let Some(start) = self.annotations.take() {
            let section = self.index.module.instructions_from(start).take_while(|inst| inst.offset() < end);
            self.index.decorations = Decorations::new(section)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn define(&mut self, parsed: &Parsed<'_, '_>) -> Check {
        let (inst, id, index) = (parsed.instruction, parsed.result, &mut self.index);
        ensure!(inst, id < index.module.bound(), "%{id} is not below the id bound, {}", index.module.bound());
        let (op, local) = (inst.op(), self.layout.in_function() && inst.op() != Op::Function);
        let place = match op {
            Op::Function => index.functions.len(),
            Op::ExtInstImport => index.imports.len(),
            ops![Label FunctionParameter] => index.blocks.len(),
            _ if local => index.blocks.len().saturating_sub(1),
            _ => index.globals.len(),
        };
        let (ty, role) = if parsed.result_type != 0 {
            let ty = index.definitions[parsed.result_type].ty;
            let summary = &mut index.types[ty as usize];
            summary.has_values = true;
            let restricted = summary.is_pointer()
                || summary.holds.intersects(Holds::STORAGE_ONLY)
                || is!(op, Op: Function SampledImage);
            (ty, if restricted { Role::Restricted } else { Role::Value })
        } else if declares_type(parsed) {
            index.types.push(Type::declared_by(inst, index));
            (index.types.len() as u32 - 1, Role::Type)
        } else {
            (0, Role::Untyped)
        };
        index.definitions[id] = Definition { offset: inst.offset() as u32, ty, place: place as u32, op, role, local };
        Ok(())
    }

    /// Adds to the index's lists.
    #[inline(always)]
    fn record(&mut self, parsed: &Parsed<'_, '_>) -> Check {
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
            _ if self.layout.section == Section::Functions => self.record_code(parsed),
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
    fn record_code(&mut self, parsed: &Parsed<'_, '_>) {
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
                function.blocks.end = index.blocks.len();
                function.distant_uses.end = index.distant_uses.len();
                function.callees.end = index.callees.len();
                function.used_globals.end = index.used_globals.len();
            }
            (ops![InBoundsAccessChain PtrAccessChain], ..) => index.record_base(inst, 3),
            (ops![UntypedAccessChainKHR UntypedInBoundsAccessChainKHR], ..) => index.record_base(inst, 4),
            (Op::FunctionCall, ..) => index.callees.push(inst.word(3)),
            (Op::Label, ..) => {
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
    #[inline]
    fn record_base(&mut self, inst: Instruction<'_>, at: usize) {
        if is!(self.ty(inst.word(1)).storage, StorageClass: Uniform UniformConstant) {
            self.bases.push((inst.offset() as u32, self.base_of(inst.word(at))));
        }
    }
}

/// The bits of a literal's last word beyond its width must extend its sign, or be 0 if it has none.
#[inline(always)]
fn check_high_bits(inst: Instruction<'_>, ty: Option<NumberType>, words: &[u32]) -> Check {
    let (Some(ty), Some(&last)) = (ty, words.last()) else { return Ok(()) };
    let spare = ty.width().wrapping_neg() % 32;
    let extended = match ty {
        NumberType::Integer { signed: true, .. } => ((last << spare) as i32 >> spare) as u32,
        _ => last << spare >> spare,
    };
    ensure!(inst, last == extended, "the literal {last:#x} does not fit in {} bits", ty.width());
    Ok(())
}
