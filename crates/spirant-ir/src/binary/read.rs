//! From words to the IR.

use hashbrown::HashTable;
use spirant_spirv::read::{self, IdMap, Instruction, Parsed, ReadError};
use spirant_spirv::{Class, ExtSet, Limit, Op, ShaderDebugInfo};

use super::groups::Groups;
use crate::{Block, Function, Id, Inst, Module, Operand, Place, PlaceId, Section};

/// How many types and constants the passes add to a small module.
const TYPICAL_ADDITIONS: usize = 32;

impl Module {
    /// Reads a module, which must be valid. Ids are numbered afresh, and the functions are normalized.
    pub fn read(source: &read::Module<'_>) -> Result<Self, ReadError> {
        Reader::new(source).finish(source)
    }

    /// Adds all of another valid module, after what this one has in each section. The two share no id, so the result
    /// is valid only once a linker has merged what they both declare.
    pub fn join(self, source: &read::Module<'_>) -> Result<Self, ReadError> {
        Reader::adding_to(self, source).finish(source)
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
    /// Those of a name or a decoration.
    operands: Vec<Operand>,
    groups: Groups,
    section: Section,
    function: Option<Function>,
    /// That of its last block, with the terminator. It is copied out once its length is known.
    body: Vec<Id>,
    place: PlaceId,
}

impl Reader {
    fn new(source: &read::Module<'_>) -> Self {
        let mut module = Module::new(source.version());
        module.generator = source.generator();
        module.id_limit.most = module.id_limit.most.max(source.bound());
        module.insts.reserve(source.words().len());
        module.pool.reserve(source.words().len() * 2);
        let heading = source.instructions().map(Instruction::op).take_while(|&op| op != Op::Function);
        let declarations = heading.filter(|op| (Op::TypeVoid.0..=Op::ConstantNull.0).contains(&op.0));
        module.interned = HashTable::with_capacity(declarations.count() + TYPICAL_ADDITIONS);
        Self::adding_to(module, source)
    }

    fn adding_to(module: Module, source: &read::Module<'_>) -> Self {
        Self {
            module,
            ids: source.id_map(),
            operands: Vec::new(),
            groups: Groups::default(),
            section: Section::Capabilities,
            function: None,
            body: Vec::new(),
            place: PlaceId::NONE,
        }
    }

    fn finish(mut self, source: &read::Module<'_>) -> Result<Module, ReadError> {
        let earlier = self.module.functions.len();
        let mut parser = source.parser();
        while let Some(parsed) = parser.next_instruction()? {
            self.instruction(&parsed)?;
        }
        let mut functions = std::mem::take(&mut self.module.functions);
        let with_bodies = functions[earlier..].iter_mut().filter(|function| !function.blocks.is_empty());
        with_bodies.for_each(|function| function.normalize(&mut self.module));
        Ok(Module { functions, ..self.module })
    }

    #[inline(always)]
    fn instruction(&mut self, parsed: &Parsed<'_, '_>) -> Result<(), Limit> {
        let op = parsed.instruction.op();
        let class = parsed.entry.class();
        if class == Class::Annotation || matches!(op, Op::Name | Op::MemberName) {
            self.annotation(parsed);
            return Ok(());
        }
        let start = self.module.pool.len();
        convert(parsed, &mut self.ids, &mut self.module.insts, &mut self.module.pool);
        let len = self.module.pool.len() - start;
        if self.groups.are_waiting() {
            std::mem::take(&mut self.groups).spell_out(&mut self.module)?;
        }
        // A type comes before its values, and no id has the number 0.
        let ty = self.ids[parsed.result_type];
        let id = match parsed.result {
            0 => self.module.reserve(),
            number => id_of(number, &mut self.ids, &mut self.module.insts),
        };
        self.module.opcodes.insert(op);
        let inst = &mut self.module[id];
        *inst = Inst { op, ty, start: start as u32, len: len as u32, ..*inst };
        if self.function.is_none() && matches!(op, Op::Variable | Op::TypeStruct) {
            self.module.source_numbers.push((id, parsed.result));
        }
        let may_move_place = matches!(op, Op::Line | Op::NoLine) || parsed.ext_set.is_some_and(ExtSet::is_debug_info);
        if !(may_move_place && self.moves_place(id)) {
            self.file(id, op, class);
        }
        Ok(())
    }

    #[inline(always)]
    fn annotation(&mut self, parsed: &Parsed<'_, '_>) {
        let op = parsed.instruction.op();
        self.operands.clear();
        convert(parsed, &mut self.ids, &mut self.module.insts, &mut self.operands);
        let Some((&Operand::Id(target), rest)) = self.operands.split_first() else { return };
        if matches!(op, Op::GroupDecorate | Op::GroupMemberDecorate) {
            self.groups.add(op, target, rest);
        } else {
            self.module.annotate(target, op, rest);
        }
    }

    /// Takes note of a line or scope instruction, if this is one.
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

    #[inline(always)]
    fn file(&mut self, id: Id, op: Op, class: Class) {
        self.module[id].place = self.place;
        match (op, &mut self.function) {
            (Op::Nop, _) => {}
            (Op::Undef, _) => self.module.append(Section::Globals, id),
            (Op::Function, _) => self.function = Some(Function { id, ..Function::default() }),
            (Op::FunctionEnd, _) => self.end_function(),
            (Op::Label, Some(function)) => {
                if let Some(block) = function.blocks.last_mut() {
                    seal(&self.module, block, &mut self.body);
                    // Lines and scopes end with their block.
                    self.place = PlaceId::NONE;
                }
                function.blocks.push(Block::new(id, Id::NONE));
            }
            (_, Some(function)) => {
                self.module.note_run_time(id, class);
                match (op, function.blocks.last_mut()) {
                    (Op::FunctionParameter, _) => function.parameters.push(id),
                    (Op::Variable | Op::UntypedVariableKHR, _) => function.variables.push(id),
                    (Op::Phi, Some(block)) => block.phis.push(id),
                    (Op::SelectionMerge | Op::LoopMerge, Some(block)) => block.merge = id,
                    // What debug information says among the parameters holds from the start of the first block.
                    _ => self.body.push(id),
                }
            }
            (_, None) => {
                if self.section != Section::Trailer {
                    self.section = Section::of(op, class);
                }
                self.module.append(self.section, id);
            }
        }
    }

    fn end_function(&mut self) {
        if let Some(mut function) = self.function.take() {
            match function.blocks.last_mut() {
                Some(block) => seal(&self.module, block, &mut self.body),
                None => function.variables.append(&mut self.body),
            }
            self.module.functions.push(function);
        }
        (self.section, self.place) = (Section::Trailer, PlaceId::NONE);
    }
}

/// The id that stands for a number, which is reserved when it is first mentioned.
#[inline(always)]
fn id_of(number: u32, ids: &mut IdMap<Id>, insts: &mut Vec<Inst>) -> Id {
    let id = &mut ids[number];
    if !id.is_some() {
        *id = Id(insts.len() as u32);
        insts.push(Inst::EMPTY);
    }
    *id
}

/// Appends the operands that follow the result.
#[inline(always)]
fn convert(parsed: &Parsed<'_, '_>, ids: &mut IdMap<Id>, insts: &mut Vec<Inst>, operands: &mut Vec<Operand>) {
    for &number in parsed.ids {
        operands.push(id_of(number, ids, insts).into());
    }
    for &operand in parsed.tail {
        if operand.kind.is_id() {
            operands.push(id_of(parsed.word(operand), ids, insts).into());
        } else {
            parsed.words(operand).iter().for_each(|&word| operands.push(Operand::Literal(word)));
        }
    }
}

/// Gives a block its terminator and its body.
fn seal(module: &Module, block: &mut Block, body: &mut Vec<Id>) {
    // What follows a terminator describes no point of the program.
    while body.pop_if(|id| module[*id].op == Op::ExtInst).is_some() {}
    block.end = body.pop().unwrap_or_default();
    block.body = body.to_vec();
    body.clear();
    if block.merge.is_some() && !module.is_structured() {
        block.merge = Id::NONE;
    }
}
