//! From words to the IR.

use hashbrown::HashTable;
use spirant_spirv::read::{self, IdMap, Parsed, ReadError};
use spirant_spirv::{Class, Limit, Op, OperandKind, ShaderDebugInfo};

use super::groups::Groups;
use crate::{Block, Function, Id, Module, Operand, Place, PlaceId, Section};

impl Module {
    /// Reads a module, which must be valid. Ids are numbered afresh, and the functions are normalized.
    pub fn read(source: &read::Module<'_>) -> Result<Self, ReadError> {
        let mut reader = Reader::new(source);
        let mut parser = source.parser();
        while let Some(parsed) = parser.next_instruction()? {
            reader.instruction(&parsed)?;
        }
        reader.module.normalize();
        Ok(reader.module)
    }

    /// Where in `source` the instruction starts that [`read`](Self::read) calls `id`, in words. There is no such place
    /// for one that was made afterwards.
    #[cold]
    pub fn offset_in(source: &read::Module<'_>, id: Id) -> Option<usize> {
        let mut reader = Reader::new(source);
        let mut parser = source.parser();
        while let Some(parsed) = parser.next_instruction().ok()? {
            reader.instruction(&parsed).ok()?;
            if reader.module.insts.get(id.index()).is_some_and(|inst| !inst.is_removed()) {
                return Some(parsed.instruction.offset());
            }
        }
        None
    }
}

struct Reader {
    module: Module,
    ids: IdMap<Id>,
    operands: Vec<Operand>,
    groups: Groups,
    section: Section,
    function: Option<Function>,
    place: PlaceId,
}

impl Reader {
    fn new(source: &read::Module<'_>) -> Self {
        let mut module = Module::new(source.version());
        module.generator = source.generator();
        module.id_limit.most = module.id_limit.most.max(source.bound());
        module.insts.reserve(source.words().len());
        module.pool.reserve(source.words().len() * 2);
        let declarations = source.instructions().take_while(|instruction| instruction.op() != Op::Function);
        module.interned = HashTable::with_capacity(declarations.count());
        Self {
            module,
            ids: source.id_map(),
            operands: Vec::new(),
            groups: Groups::default(),
            section: Section::Capabilities,
            function: None,
            place: PlaceId::NONE,
        }
    }

    #[inline]
    fn id(&mut self, number: u32) -> Id {
        let id = &mut self.ids[number];
        if !id.is_some() && number != 0 {
            *id = self.module.reserve();
        }
        *id
    }

    #[inline]
    fn instruction(&mut self, parsed: &Parsed<'_, '_>) -> Result<(), Limit> {
        self.operands.clear();
        for &operand in parsed.operands {
            match operand.kind {
                OperandKind::IdResult | OperandKind::IdResultType => {}
                kind if kind.is_id() => {
                    let id = self.id(parsed.word(operand));
                    self.operands.push(id.into());
                }
                _ => self.operands.extend(parsed.words(operand).iter().map(|&word| Operand::Literal(word))),
            }
        }
        let op = parsed.instruction.op();
        let class = parsed.entry.class();
        if class == Class::Annotation || matches!(op, Op::Name | Op::MemberName) {
            self.annotation(op);
            return Ok(());
        }
        if self.groups.are_waiting() {
            std::mem::take(&mut self.groups).spell_out(&mut self.module)?;
        }
        let ty = self.id(parsed.result_type);
        let id = if parsed.result == 0 { self.module.reserve() } else { self.id(parsed.result) };
        self.module.define_from(id, op, ty, &self.operands);
        if self.function.is_none() && matches!(op, Op::Variable | Op::TypeStruct) {
            self.module.source_numbers.push((id, parsed.result));
        }
        if !self.moves_place(id) {
            self.file(id, class);
        }
        Ok(())
    }

    fn annotation(&mut self, op: Op) {
        let Some((&Operand::Id(target), rest)) = self.operands.split_first() else { return };
        if matches!(op, Op::GroupDecorate | Op::GroupMemberDecorate) {
            self.groups.add(op, target, rest);
        } else {
            self.module.annotate(target, op, rest);
        }
    }

    /// Takes note of a line or scope instruction, if this is one.
    #[inline]
    fn moves_place(&mut self, id: Id) -> bool {
        let before = || self.module.place(self.place);
        let place = match (self.module[id].op, self.module.debug_op(id)) {
            (Op::Line, _) => Place { line: id, ..before() },
            (Op::NoLine, _) => Place { line: Id::NONE, ..before() },
            (_, Some(ShaderDebugInfo::DebugLine)) => Place { debug_line: id, ..before() },
            (_, Some(ShaderDebugInfo::DebugNoLine)) => Place { debug_line: Id::NONE, ..before() },
            (_, Some(ShaderDebugInfo::DebugScope)) => Place { scope: id, ..before() },
            (_, Some(ShaderDebugInfo::DebugNoScope)) => Place { scope: Id::NONE, ..before() },
            _ => return false,
        };
        self.place = self.module.add_place(place);
        true
    }

    #[inline]
    fn file(&mut self, id: Id, class: Class) {
        let op = self.module[id].op;
        self.module[id].place = self.place;
        match (op, &mut self.function) {
            (Op::Nop, _) => {}
            (Op::Undef, _) => self.module.append(Section::Globals, id),
            (Op::Function, _) => self.function = Some(Function { id, ..Function::default() }),
            (Op::FunctionEnd, function) => {
                function.iter_mut().for_each(|function| seal(&self.module, function));
                self.module.functions.extend(function.take());
                (self.section, self.place) = (Section::Trailer, PlaceId::NONE);
            }
            (_, Some(function)) => {
                // Lines and scopes end with their block.
                if op == Op::Label && !function.blocks.is_empty() {
                    self.place = PlaceId::NONE;
                }
                self.module.note_run_time(id, class);
                file_in_function(op, id, function);
            }
            (_, None) => {
                if self.section != Section::Trailer {
                    self.section = Section::of(op, class);
                }
                self.module.append(self.section, id);
            }
        }
    }
}

/// Terminators wait in the body until the function is [sealed](seal).
#[inline]
fn file_in_function(op: Op, id: Id, function: &mut Function) {
    match (op, function.blocks.last_mut()) {
        (Op::FunctionParameter, _) => function.parameters.push(id),
        (Op::Label, _) => function.blocks.push(Block::new(id, Id::NONE)),
        (Op::Variable | Op::UntypedVariableKHR, _) | (_, None) => function.variables.push(id),
        (Op::Phi, Some(block)) => block.phis.push(id),
        (Op::SelectionMerge | Op::LoopMerge, Some(block)) => block.merge = id,
        (_, Some(block)) => block.body.push(id),
    }
}

/// Finds the terminators, and deals with the debug information that stood outside blocks.
fn seal(module: &Module, function: &mut Function) {
    let is_extended = |id: &mut Id| module[*id].op == Op::ExtInst;
    if let Some(entry) = function.blocks.first_mut() {
        // What is said among the parameters holds from the start.
        entry.body.splice(..0, function.variables.extract_if(.., is_extended));
    }
    let is_structured = module.is_structured();
    for block in &mut function.blocks {
        // What follows a terminator describes no point of the program.
        while block.body.pop_if(is_extended).is_some() {}
        block.end = block.body.pop().unwrap_or_default();
        if !is_structured {
            block.merge = Id::NONE;
        }
    }
}
