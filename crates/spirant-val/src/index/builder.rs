//! The pass that fills the index.

use std::cell::{Cell, OnceCell};

use spirant_spirv::grammar::{Category, OpSet};
use spirant_spirv::read::{HEADER_WORDS, Instruction, Module, NumberType, Parsed};
use spirant_spirv::{AddressingModel, Api, MemoryModel, Op, OperandKind, TargetEnv};

use super::sections::{Layout, Section, computes, declares_type};
use super::uses::ForwardUse;
use super::{Decorations, Definition, Features, Holds, Index, Role, Type};
use crate::error::{Check, WholeModule};
use crate::{Options, Reader};

/// About how many global variables a small shader has. Its other lists are in proportion.
const FEW: usize = 16;

pub(super) struct Builder<'a> {
    pub index: Index<'a>,
    pub layout: Layout,
    pub forward_uses: Vec<ForwardUse>,
    /// Where the annotations start, until they have been read.
    annotations: Option<usize>,
    pub local_variables: u32,
    /// Where the current function and its latest block start. Between functions they are past all offsets.
    pub function_offset: u32,
    pub block_offset: u32,
    /// That of the latest function.
    pub first_block: u32,
    bound: u32,
}

pub fn build<'a>(module: &'a Module<'a>, options: &'a Options, reader: Option<Reader<'_>>) -> Check<Index<'a>> {
    check_header(module, options)?;
    let index = empty_index(module, options);
    let mut builder = Builder {
        index,
        layout: Layout::new(),
        forward_uses: Vec::with_capacity(8 * FEW),
        annotations: None,
        local_variables: 0,
        function_offset: u32::MAX,
        first_block: 0,
        block_offset: u32::MAX,
        bound: module.bound(),
    };
    builder.read(module, reader)?;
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
    let mut types = Vec::with_capacity(4 * FEW);
    types.push(Type::NONE);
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
        types,
        imports: Vec::new(),
        decorations: Decorations::default(),
        globals: Vec::with_capacity(FEW),
        entry_points: Vec::new(),
        modes: Vec::new(),
        functions: Vec::new(),
        blocks: Vec::with_capacity(2 * FEW),
        targets: Vec::with_capacity(4 * FEW),
        distant_uses: Vec::new(),
        callees: Vec::new(),
        bases: Vec::new(),
        used_globals: Vec::with_capacity(FEW),
        shapes: OnceCell::new(),
        revisits: Cell::new(0),
    }
}

impl Builder<'_> {
    #[inline(never)]
    fn read(&mut self, module: &Module<'_>, mut reader: Option<Reader<'_>>) -> Check {
        module.parser().try_for_each(|parsed| {
            if computes(&parsed) && self.layout.take_computation() {
                self.computation(&parsed)?;
            } else {
                self.instruction(parsed)?;
            }
            if let Some(reader) = &mut reader {
                reader(parsed);
            }
            Ok(())
        })
    }

    /// One that [`computes`] adds nothing to the structure of the module.
    #[inline(always)]
    fn computation(&mut self, parsed: &Parsed<'_, '_>) -> Check {
        let ty = self.check_operands(parsed)?;
        if parsed.result != 0 {
            let (role, place) = (self.value_role(parsed, ty), self.index.blocks.len() - 1);
            self.define(parsed, role, ty, place, true)?;
        }
        if is!(parsed.instruction.op(), Op: AccessChain CopyObject) {
            self.index.record_base(parsed.instruction, ty, 3);
        }
        Ok(())
    }

    #[inline(never)]
    fn instruction(&mut self, parsed: Parsed<'_, '_>) -> Check {
        let (inst, section) = (parsed.instruction, self.layout.section);
        self.layout.advance(&parsed)?;
        if self.layout.section != section {
            self.read_annotations(inst.offset())?;
            self.annotations = (self.layout.section == Section::Annotations).then_some(inst.offset());
        }
        let ty = self.check_operands(&parsed)?;
        if parsed.result != 0 {
            self.define_any(&parsed, ty)?;
        }
        self.record(&parsed, ty)
    }

    /// Returns the index into `types` of the result type.
    #[inline(always)]
    fn check_operands(&mut self, parsed: &Parsed<'_, '_>) -> Check<u32> {
        let inst = parsed.instruction;
        if self.index.opcodes.insert(inst.op()) {
            self.index.check_opcode(inst, parsed.entry())?;
        }
        let ty = if parsed.result_type == 0 { 0 } else { self.index.result_type(inst, parsed.result_type)? };
        for (position, &id) in parsed.ids.iter().enumerate() {
            self.use_id(parsed, id, || usize::from(parsed.first_id()) + position)?;
        }
        for &operand in parsed.tail() {
            match operand.kind {
                OperandKind::LiteralInteger => {}
                OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {
                    self.use_id(parsed, parsed.word(operand), || operand.start.into())?;
                }
                OperandKind::LiteralContextDependentNumber => {
                    check_high_bits(inst, parsed.number_type(), parsed.words(operand))?
                }
                kind if kind.category() == Category::Literal => {}
                kind => self.index.check_enumerant(inst, kind, parsed.word(operand))?,
            }
        }
        Ok(ty)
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
    fn define_any(&mut self, parsed: &Parsed<'_, '_>, ty: u32) -> Check {
        let (op, index) = (parsed.instruction.op(), &mut self.index);
        let local = self.layout.in_function() && op != Op::Function;
        if parsed.result_type == 0 && declares_type(parsed) {
            let place = index.types.len();
            index.types.push(Type::declared_by(parsed.instruction, index));
            return self.define(parsed, Role::Type, 0, place, local);
        }
        let place = match op {
            Op::Function => index.functions.len(),
            Op::ExtInstImport => index.imports.len(),
            ops![Label FunctionParameter] => index.blocks.len(),
            _ if local => index.blocks.len().saturating_sub(1),
            _ => index.globals.len(),
        };
        let role = self.value_role(parsed, ty);
        self.define(parsed, role, ty, place, local)
    }

    #[inline(always)]
    fn value_role(&mut self, parsed: &Parsed<'_, '_>, ty: u32) -> Role {
        if parsed.result_type == 0 {
            return Role::Untyped;
        }
        let summary = &mut self.index.types[ty as usize];
        summary.has_values = true;
        match parsed.instruction.op() {
            ops![Function SampledImage] => Role::Restricted,
            _ if summary.is_pointer() => Role::Pointer,
            _ if summary.holds.intersects(Holds::STORAGE_ONLY) => Role::Restricted,
            _ => Role::Value,
        }
    }

    #[inline(always)]
    fn define(&mut self, parsed: &Parsed<'_, '_>, role: Role, ty: u32, place: usize, local: bool) -> Check {
        let (inst, id) = (parsed.instruction, parsed.result);
        ensure!(inst, id < self.bound, "%{} is not below the id bound, {}", { id }, self.bound);
        let (offset, op) = (inst.offset() as u32, inst.op());
        self.index.definitions[id] = Definition { offset, ty, place: place as u32, op, role, local };
        Ok(())
    }
}

impl Index<'_> {
    /// The index into `types` of the result type of an instruction.
    #[inline(always)]
    fn result_type(&self, inst: Instruction<'_>, ty: u32) -> Check<u32> {
        let Definition { role, op, place, .. } = self.definitions[ty];
        ensure!(inst, role == Role::Type, "%{} is not an earlier type", { ty });
        ensure!(inst, op != Op::TypeFunction, "a value cannot have the function type %{}", { ty });
        Ok(place)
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
