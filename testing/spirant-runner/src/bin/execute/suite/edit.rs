//! Adds declarations to a module, and replaces its code.

use spirant_spirv::read::{HEADER_WORDS, Instruction, Module};
use spirant_spirv::{Class, Op};

pub struct Editor<'a> {
    module: &'a Module<'a>,
    bound: u32,
    uint: Option<u32>,
    declarations: Vec<u32>,
    pub annotations: Vec<u32>,
    /// Variables for the entry points to list.
    pub interface: Vec<u32>,
}

impl<'a> Editor<'a> {
    pub fn new(module: &'a Module<'a>) -> Self {
        let is_uint =
            |instruction: &Instruction<'_>| instruction.op() == Op::TypeInt && instruction.words_from(2) == [32, 0];
        let uint = module.instructions().find(is_uint).map(|uint| uint.word(1));
        Self {
            module,
            bound: module.bound(),
            uint,
            declarations: Vec::new(),
            annotations: Vec::new(),
            interface: Vec::new(),
        }
    }

    /// The instructions before the functions.
    pub fn head(&self) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        self.module.instructions().take_while(|instruction| instruction.op() != Op::Function)
    }

    pub fn code(&self) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        self.module.instructions().skip_while(|instruction| instruction.op() != Op::Function)
    }

    pub fn new_id(&mut self) -> u32 {
        self.bound += 1;
        self.bound - 1
    }

    pub fn declare(&mut self, op: Op, ty: Option<u32>, operands: &[u32]) -> u32 {
        let id = self.new_id();
        push(&mut self.declarations, op, &[ty.as_slice(), &[id], operands].concat());
        id
    }

    pub fn uint_type(&mut self) -> u32 {
        let uint = self.uint.unwrap_or_else(|| self.declare(Op::TypeInt, None, &[32, 0]));
        *self.uint.insert(uint)
    }

    pub fn uint(&mut self, value: u32) -> u32 {
        let uint = self.uint_type();
        self.declare(Op::Constant, Some(uint), &[value])
    }

    pub fn finish(mut self, code: &[u32]) -> Vec<u32> {
        let mut words = self.module.words()[..HEADER_WORDS].to_vec();
        words[3] = self.bound;
        for instruction in self.head() {
            if instruction.op().class() == Class::TypeDeclaration || instruction.op() == Op::Line {
                words.append(&mut self.annotations);
            }
            let listed = if instruction.op() == Op::EntryPoint { &self.interface[..] } else { &[] };
            push(&mut words, instruction.op(), &[instruction.words_from(1), listed].concat());
        }
        [&words, &self.declarations, code].concat()
    }
}

pub fn push(words: &mut Vec<u32>, op: Op, operands: &[u32]) {
    words.push((operands.len() as u32 + 1) << 16 | u32::from(op));
    words.extend(operands);
}
