//! From the IR to words. Ids are numbered in the order in which they first appear, so none is wasted.

use spirant_spirv::grammar::MAGIC;
use spirant_spirv::{Limit, Op, ShaderDebugInfo};

use crate::decorations::FLAG_DECORATIONS;
use crate::{Block, Flags, Function, Id, Module, Operand, Place, Section, Table};

impl Module {
    /// The error is a limit that the words would pass.
    pub fn write(&self) -> Result<Vec<u32>, Limit> {
        let mut writer = Writer {
            module: self,
            words: Vec::with_capacity(self.pool.len() + self.insts.len() * 3),
            numbers: Table::new(self),
            bound: 1,
            annotated: Vec::new(),
            place: Place::default(),
            outcome: Ok(()),
        };
        writer.words.extend([MAGIC, self.version.0, self.generator, 0, 0]);
        Section::ALL[..=Section::Sources as usize].iter().for_each(|&section| writer.section(section));

        // Only the definitions show what there is to annotate, so the annotations are written last and moved up.
        let annotations_belong = writer.words.len();
        writer.section(Section::Globals);
        self.functions.iter().for_each(|function| writer.function(function));
        writer.section(Section::Trailer);
        let annotations_start = writer.words.len();
        writer.annotations();
        let Writer { mut words, bound, outcome, .. } = writer;
        outcome.and(self.id_limit.admit(bound as usize))?;
        let annotations_len = words.len() - annotations_start;
        words[annotations_belong..].rotate_right(annotations_len);
        words[3] = bound;
        Ok(words)
    }
}

struct Writer<'m> {
    module: &'m Module,
    words: Vec<u32>,
    numbers: Table<u32>,
    bound: u32,
    annotated: Vec<Id>,
    /// What the line and scope instructions so far have said.
    place: Place,
    outcome: Result<(), Limit>,
}

impl Writer<'_> {
    #[inline]
    fn number(&mut self, id: Id) -> u32 {
        let number = &mut self.numbers[id];
        if *number == 0 {
            *number = self.bound;
            self.bound += 1;
        }
        *number
    }

    /// Writes an instruction with `subject`, its result or target, between its type and its operands.
    #[inline]
    fn encode(&mut self, op: Op, ty: Id, subject: Id, operands: &[Operand]) {
        let start = self.words.len();
        if let Err(limit) = Limit::OPTIMIZED_WORDS.admit(start) {
            return self.outcome = Err(limit);
        }
        self.words.push(0);
        for id in [ty, subject] {
            if id.is_some() {
                let number = self.number(id);
                self.words.push(number);
            }
        }
        for &operand in operands {
            let word = operand.id().map_or(operand.word(), |id| self.number(id));
            self.words.push(word);
        }
        match u16::try_from(self.words.len() - start) {
            Ok(count) => self.words[start] = u32::from(count) << 16 | u32::from(op),
            Err(_) => self.outcome = Err(Limit::INSTRUCTION_WORDS),
        }
    }

    #[inline]
    fn inst(&mut self, id: Id) {
        self.inst_with(id, self.module.operands(id));
    }

    fn inst_with(&mut self, id: Id, operands: &[Operand]) {
        let inst = self.module[id];
        let has_result = inst.ty.is_some() || inst.op.has_result();
        if has_result && (inst.notes.is_some() || inst.flags.intersects(Flags::DECORATIONS)) {
            self.annotated.push(id);
        }
        self.encode(inst.op, inst.ty, if has_result { id } else { Id::NONE }, operands);
    }

    /// Writes an instruction after copies of the constants that it may not name itself.
    #[cold]
    fn inst_with_copies(&mut self, id: Id) {
        let module = self.module;
        let mut operands = self.module.operands(id).to_vec();
        for (index, constant) in module.constants_to_copy(id) {
            let copy = self.bound;
            self.bound += 1;
            self.encode(Op::CopyObject, module[constant].ty, Id::NONE, &[copy.into(), constant.into()]);
            operands[index] = copy.into();
        }
        self.inst_with(id, &operands);
    }

    /// Brings the `OpLine` up to date, which may be done nearly anywhere.
    #[inline]
    fn line(&mut self, id: Id) {
        let line = self.module.place(self.module[id].place).line;
        if self.differ(line, self.place.line) {
            self.encode(
                if line.is_some() { Op::Line } else { Op::NoLine },
                Id::NONE,
                Id::NONE,
                self.module.operands(line),
            );
            self.place.line = line;
        }
    }

    /// Brings the whole place up to date, which may only be done in the body of a block.
    #[inline]
    fn locate(&mut self, id: Id) {
        let place = self.module.place(self.module[id].place);
        if place != self.place {
            self.debug_state(self.place.scope, place.scope, ShaderDebugInfo::DebugNoScope);
            self.debug_state(self.place.debug_line, place.debug_line, ShaderDebugInfo::DebugNoLine);
            self.line(id);
            self.place = place;
        }
    }

    #[inline]
    fn differ(&self, first: Id, second: Id) -> bool {
        first != second && self.module.operands(first) != self.module.operands(second)
    }

    fn debug_state(&mut self, old: Id, new: Id, none: ShaderDebugInfo) {
        if !self.differ(old, new) {
            return;
        }
        let model = if new.is_some() { new } else { old };
        let operands = self.module.operands(model);
        let operands = if new.is_some() { operands } else { &[operands[0], none.0.into()] };
        // Each repetition needs a result of its own.
        self.numbers[model] = 0;
        self.encode(Op::ExtInst, self.module[model].ty, model, operands);
    }

    fn with_lines(&mut self, ids: &[Id]) {
        for &id in ids {
            self.line(id);
            self.inst(id);
        }
    }

    fn section(&mut self, section: Section) {
        self.with_lines(self.module.section(section));
    }

    fn function(&mut self, function: &Function) {
        self.outcome = self.outcome.and(Limit::LOCALS.admit(function.variables.len()));
        self.with_lines(&[function.id]);
        function.parameters.iter().for_each(|&id| self.inst(id));
        for (position, block) in function.blocks.iter().enumerate() {
            self.block(block, if position == 0 { &function.variables } else { &block.phis });
        }
        self.encode(Op::FunctionEnd, Id::NONE, Id::NONE, &[]);
    }

    fn block(&mut self, block: &Block, prologue: &[Id]) {
        self.inst(block.label);
        self.with_lines(prologue);
        for &id in &block.body {
            self.locate(id);
            if self.module.needs_copies(id) {
                self.inst_with_copies(id);
            } else {
                self.inst(id);
            }
        }
        self.locate(block.end);
        if block.merge.is_some() {
            self.inst(block.merge);
        }
        self.inst(block.end);
        self.place = Place::default();
    }

    fn annotations(&mut self) {
        let module = self.module;
        let annotated = std::mem::take(&mut self.annotated);
        // Copies of an instruction share one list, so there may be far more notes to write than the module holds.
        let most = Limit::OPTIMIZED_WORDS.most as usize / 3;
        if annotated.iter().flat_map(|&id| module.notes(id)).nth(most).is_some() {
            return self.outcome = Err(Limit::OPTIMIZED_WORDS);
        }
        let is_name = |note: Id| matches!(module[note].op, Op::Name | Op::MemberName);
        let mut notes = Vec::new();
        for &id in &annotated {
            notes.extend(module.notes(id).filter(|&note| is_name(note)));
            self.notes(id, &mut notes);
        }
        module.section(Section::Processes).iter().for_each(|&id| self.inst(id));
        for &id in &annotated {
            notes.extend(module.notes(id).filter(|&note| !is_name(note)));
            self.notes(id, &mut notes);
            for (_, decoration) in FLAG_DECORATIONS.iter().filter(|row| module[id].flags.contains(row.0)) {
                self.encode(Op::Decorate, Id::NONE, id, &[decoration.0.into()]);
            }
        }
    }

    /// Writes notes that are listed latest first, and empties the list.
    fn notes(&mut self, target: Id, notes: &mut Vec<Id>) {
        while let Some(note) = notes.pop() {
            self.encode(self.module[note].op, Id::NONE, target, self.module.operands(note));
        }
    }
}
