//! From words to the IR.

use hashbrown::HashTable;
use spirant_spirv::read::{self, IdMap, Parsed, ReadError};
use spirant_spirv::{Class, ExtSet, Limit, Op, ShaderDebugInfo};

use super::groups::Groups;
use crate::{Block, Function, Id, Inst, Module, Operand, Place, PlaceId, Section};

/// How many types and integer constants a small module has.
const TYPICAL_SHARED: usize = 112;
/// How long a list of operands or of instructions is before it counts as long.
const TYPICAL_LIST: usize = 64;

impl Module {
    /// Reads a module, which must be valid. Ids are numbered afresh, and the functions are normalized.
    pub fn read(source: &read::Module<'_>) -> Result<Self, ReadError> {
        Reader::new(source).read(source)
    }

    /// Adds all of another valid module, after what this one has in each section. The two share no id, so the result
    /// is valid only once a linker has merged what they both declare.
    pub fn join(self, source: &read::Module<'_>) -> Result<Self, ReadError> {
        Reader::adding_to(self, source).read(source)
    }

    /// Where in `source` the instruction starts that [`read`](Self::read) calls `id`, in words. There is no such place
    /// for one that was made afterwards.
    #[cold]
    pub fn offset_in(source: &read::Module<'_>, id: Id) -> Option<usize> {
        let mut reader = Reader::new(source);
        let mut parser = source.parser();
        while let Some(parsed) = parser.next_instruction().ok()? {
            reader.take(parsed);
            if reader.module.insts.get(id.index()).is_some_and(|inst| !inst.is_removed()) {
                return Some(parsed.instruction.offset());
            }
        }
        None
    }
}

/// Reads a module from the instructions that someone else parses.
pub struct Reader {
    module: Module,
    /// How many functions it had before.
    earlier: usize,
    exceeded: Option<Limit>,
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
    pub fn new(source: &read::Module<'_>) -> Self {
        let mut module = Module::new(source.version());
        module.generator = source.generator();
        module.id_limit.most = module.id_limit.most.max(source.bound());
        module.insts.reserve(source.words().len());
        module.pool.reserve(source.words().len() * 2);
        module.interned = HashTable::with_capacity(TYPICAL_SHARED);
        module.sections[Section::Globals as usize].reserve(TYPICAL_SHARED);
        Self::adding_to(module, source)
    }

    fn adding_to(module: Module, source: &read::Module<'_>) -> Self {
        Self {
            earlier: module.functions.len(),
            exceeded: None,
            module,
            ids: source.id_map(),
            operands: Vec::with_capacity(TYPICAL_LIST),
            groups: Groups::default(),
            section: Section::Capabilities,
            function: None,
            body: Vec::with_capacity(TYPICAL_LIST),
            place: PlaceId::NONE,
        }
    }

    #[inline(never)]
    fn read(mut self, source: &read::Module<'_>) -> Result<Module, ReadError> {
        source.parser().for_each_valid(|parsed| self.instruction(&parsed))?;
        self.finish()
    }

    /// Takes the next instruction. It must be in its place and name only ids that it may, but need not be valid.
    pub fn take(&mut self, parsed: Parsed<'_, '_>) {
        self.instruction(&parsed);
    }

    /// The module, which must have turned out valid.
    pub fn finish(mut self) -> Result<Module, ReadError> {
        self.exceeded.map_or(Ok(()), Err)?;
        let mut functions = std::mem::take(&mut self.module.functions);
        let with_bodies = functions[self.earlier..].iter_mut().filter(|function| !function.blocks.is_empty());
        with_bodies.for_each(|function| function.normalize(&mut self.module));
        Ok(Module { functions, ..self.module })
    }

    #[inline(always)]
    fn instruction(&mut self, parsed: &Parsed<'_, '_>) {
        if self.function.is_none() {
            return self.declaration(*parsed);
        }
        let (id, op) = (self.create(parsed), parsed.instruction.op());
        match op {
            _ if self.takes_anywhere(parsed, id) => {}
            Op::FunctionEnd => self.end_function(),
            Op::Label | Op::FunctionParameter | Op::Variable | Op::UntypedVariableKHR => self.add_part(id, op),
            Op::Phi | Op::SelectionMerge | Op::LoopMerge => self.add_part(id, op),
            _ => {
                self.module.note_run_time(id, op, parsed.class());
                // What debug information says among the parameters holds from the start of the first block.
                self.body.push(id);
            }
        }
    }

    /// Takes an instruction that is outside functions, or starts one.
    #[inline(never)]
    fn declaration(&mut self, parsed: Parsed<'_, '_>) {
        let (op, class) = (parsed.instruction.op(), parsed.class());
        if class == Class::Annotation || matches!(op, Op::Name | Op::MemberName) {
            return self.annotation(&parsed);
        }
        if self.groups.are_waiting() {
            self.exceeded = std::mem::take(&mut self.groups).spell_out(&mut self.module).err();
        }
        let id = self.create(&parsed);
        if matches!(op, Op::Variable | Op::TypeStruct) {
            self.module.source_numbers.push((id, parsed.result));
        }
        match op {
            _ if self.takes_anywhere(&parsed, id) => {}
            Op::Function => self.function = Some(Function { id, ..Function::default() }),
            _ => {
                if self.section != Section::Trailer {
                    self.section = Section::of(op, class);
                }
                self.module.append(self.section, id);
            }
        }
    }

    /// Takes an instruction, if it is one that is treated alike in a function and outside.
    #[inline(always)]
    fn takes_anywhere(&mut self, parsed: &Parsed<'_, '_>, id: Id) -> bool {
        match parsed.instruction.op() {
            Op::Line | Op::NoLine => self.moves_place(id),
            Op::ExtInst => parsed.ext_set().is_some_and(ExtSet::is_debug_info) && self.moves_place(id),
            Op::Undef => {
                self.module.append(Section::Globals, id);
                true
            }
            op => op == Op::Nop,
        }
    }

    #[inline(always)]
    fn create(&mut self, parsed: &Parsed<'_, '_>) -> Id {
        let Module { insts, pool, opcodes, .. } = &mut self.module;
        let (op, start) = (parsed.instruction.op(), pool.len());
        convert(parsed, &mut self.ids, insts, pool);
        opcodes.insert(op);
        // A type comes before its values, and no id has the number 0.
        let ty = self.ids[parsed.result_type];
        let inst =
            Inst { op, ty, place: self.place, start: start as u32, len: (pool.len() - start) as u32, ..Inst::EMPTY };
        let new = Id(insts.len() as u32);
        if parsed.result != 0 {
            let id = &mut self.ids[parsed.result];
            if id.is_some() {
                let mentioned = &mut insts[id.index()];
                *mentioned = Inst { flags: mentioned.flags, notes: mentioned.notes, ..inst };
                return *id;
            }
            *id = new;
        }
        insts.push(inst);
        new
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
        // No pass keeps the operands of a place up to date, so none may be computed. Two others come first.
        let has_constant_lines = || self.module.args(id).skip(2).all(|number| self.module.is_constant(number));
        let place = match (self.module[id].op, self.module.debug_op(id)) {
            (Op::Line, _) => Place { line: id, ..before() },
            (Op::NoLine, _) => Place { line: Id::NONE, ..before() },
            (_, Some(ShaderDebugInfo::DebugLine)) if has_constant_lines() => Place { debug_line: id, ..before() },
            (_, Some(ShaderDebugInfo::DebugLine | ShaderDebugInfo::DebugNoLine)) => {
                Place { debug_line: Id::NONE, ..before() }
            }
            (_, Some(ShaderDebugInfo::DebugScope)) => Place { scope: id, ..before() },
            (_, Some(ShaderDebugInfo::DebugNoScope)) => Place { scope: Id::NONE, ..before() },
            _ => return false,
        };
        self.module[id].place = PlaceId::NONE;
        self.place = self.module.add_place(place);
        true
    }

    /// Takes what a function or a block keeps apart from the bodies.
    fn add_part(&mut self, id: Id, op: Op) {
        let Some(function) = &mut self.function else { return };
        match (op, function.blocks.last_mut()) {
            (Op::Label, last) => {
                if let Some(block) = last {
                    seal(&self.module, block, &mut self.body);
                    // Lines and scopes end with their block.
                    self.place = PlaceId::NONE;
                }
                function.blocks.push(Block::new(id, Id::NONE));
            }
            (Op::FunctionParameter, _) => function.parameters.push(id),
            (Op::Phi, Some(block)) => block.phis.push(id),
            (Op::SelectionMerge | Op::LoopMerge, Some(block)) => block.merge = id,
            _ => function.variables.push(id),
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
    for &operand in parsed.tail() {
        match parsed.words(operand) {
            &[number] if operand.kind.is_id() => operands.push(id_of(number, ids, insts).into()),
            &[word] => operands.push(Operand::Literal(word)),
            words => operands.extend(words.iter().map(|&word| Operand::Literal(word))),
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
