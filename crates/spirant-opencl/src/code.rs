//! Writes instructions and structured control flow into the optimizer's IR.
//!
//! All integer types are unsigned in SPIR-V. One of 8 or 16 bits is held in 32, extended as its sign demands.

use smallvec::SmallVec;
use spirant_ir::{Block, Flags, Function, Id, Module, Operand, Operands, Section};
use spirant_numeric::Value;
use spirant_source::Pos;
use spirant_spirv::{Capability, FunctionControl, Op, StorageClass};

use crate::problems::{Bound, Result};
use crate::types::Scalar;
use crate::{Options, limits};

/// A value as its scalars.
pub type Lanes = SmallVec<[Id; 4]>;

pub struct Code {
    pub module: Module,
    /// The function being written.
    pub function: Function,
    /// Whether floating-point arithmetic must be done as it is written.
    pub is_precise: bool,
    pub uint: Id,
    pub bool: Id,
    pub void: Id,
    /// The type of `size_t`, and of the offset in a pointer.
    pub address: Id,
    /// The merge block of each construct that is open.
    merges: Vec<Id>,
    std450: Id,
}

pub fn operands(ids: &[Id]) -> Operands {
    ids.iter().map(|&id| id.into()).collect()
}

impl Code {
    pub fn new(options: &Options) -> Self {
        let mut module = Module::new(options.spirv);
        // The optimizer works on halves only where they are allowed. The interface drops this if there are none.
        module.add(Section::Capabilities, Op::Capability, Id::NONE, &[Capability::Float16.0.into()]);
        let std450 = module.add(
            Section::Imports,
            Op::ExtInstImport,
            Id::NONE,
            &Operand::string("GLSL.std.450").collect::<Operands>(),
        );
        let (uint, bool, void) =
            (module.int_type(32, false), module.bool_type(), module.intern(Op::TypeVoid, Id::NONE, &[]));
        let (address, function) = (module.int_type(options.address().bits(), false), Function::default());
        Self { module, function, is_precise: true, uint, bool, void, address, merges: Vec::new(), std450 }
    }

    pub fn check_limits(&self, at: Pos) -> Result<()> {
        limits::CONSTRUCTS.check(self.merges.len(), at)?;
        limits::INSTRUCTIONS.check(self.module.bound(), at)
    }

    pub fn ty(&mut self, scalar: Scalar) -> Id {
        match scalar {
            Scalar::Bool => self.bool,
            _ if scalar.is_float() => self.module.intern(Op::TypeFloat, Id::NONE, &[scalar.bits().into()]),
            _ if scalar.bits() == 64 => self.module.int_type(64, false),
            _ => self.uint,
        }
    }

    pub fn vector_type(&mut self, component: Id, lanes: usize) -> Id {
        if lanes == 1 { component } else { self.module.vector_type(component, lanes as u32) }
    }

    pub fn constant(&mut self, value: Value) -> Id {
        let ty = self.ty(value.scalar());
        if ty == self.uint { self.word(value.as_u64() as u32) } else { self.module.constant(ty, value) }
    }

    pub fn word(&mut self, value: u32) -> Id {
        self.module.intern(Op::Constant, self.uint, &[value.into()])
    }

    /// A constant of an integer type.
    pub fn number(&mut self, ty: Id, value: u64) -> Id {
        self.module.intern(Op::Constant, ty, &Operand::number(value, self.module.word(ty, 0)))
    }

    /// A pointer whose object and offset are known.
    pub fn pointer(&mut self, tag: u32, offset: u64) -> [Id; 2] {
        [self.word(tag), self.number(self.address, offset)]
    }

    pub fn known(&self, id: Id) -> Option<u64> {
        let word = |index| u64::from(self.module.word(id, index));
        (self.module[id].op == Op::Constant).then(|| word(0) | word(1) << 32)
    }

    /// An operation on two `uint`s that is done when the module is specialized.
    pub fn specialized(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.module.add(Section::Globals, Op::SpecConstantOp, self.uint, &[u32::from(op).into(), a.into(), b.into()])
    }

    pub fn global(&mut self, class: StorageClass, ty: Id, initializer: Option<Id>) -> Id {
        let operands: Operands = [class.0.into()].into_iter().chain(initializer.map(Operand::Id)).collect();
        let pointer = self.module.pointer_type(class, ty);
        self.module.add(Section::Globals, Op::Variable, pointer, &operands)
    }

    pub fn variable(&mut self, ty: Id) -> Id {
        *self.function.variables.push_mut(self.module.local_variable(ty))
    }

    /// Starts a function under a reserved id, and returns the one that was being written.
    pub fn begin_function(&mut self, id: Id, result: Id, parameters: &[Id], control: FunctionControl) -> Function {
        let signature = self.module.intern(Op::TypeFunction, Id::NONE, &operands(&[&[result], parameters].concat()));
        self.module.define(id, Op::Function, result, &[control.0.into(), signature.into()]);
        let parameters = parameters.iter().map(|&ty| self.module.create(Op::FunctionParameter, ty, &[])).collect();
        let blocks = vec![Block::new(self.module.label(), Id::NONE)];
        std::mem::replace(&mut self.function, Function { id, parameters, blocks, ..Function::default() })
    }

    /// Ends the function, which returns nothing definite if it gets this far, and goes back to `outer`.
    pub fn end_function(&mut self, outer: Function) {
        let result = self.module[self.function.id].ty;
        let value = (result != self.void).then(|| self.module.undef(result));
        self.leave(value);
        self.module.functions.push(std::mem::replace(&mut self.function, outer));
    }

    /// The block being written. What follows a terminator goes in one that nothing reaches.
    pub fn block(&mut self) -> &mut Block {
        if self.function.blocks.last().is_none_or(|block| block.end.is_some()) {
            self.function.blocks.push(Block::new(self.module.label(), Id::NONE));
        }
        let last = self.function.blocks.len() - 1;
        &mut self.function.blocks[last]
    }

    pub fn emit_words(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.module.create(op, ty, operands);
        if self.is_precise && matches!(op, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv) {
            self.module[id].flags |= Flags::PRECISE;
        }
        self.block().body.push(id);
        id
    }

    pub fn emit(&mut self, op: Op, ty: Id, ids: &[Id]) -> Id {
        self.emit_words(op, ty, &operands(ids))
    }

    pub fn extended(&mut self, number: u32, ty: Id, ids: &[Id]) -> Id {
        self.emit_words(Op::ExtInst, ty, &[&[self.std450.into(), number.into()], &operands(ids)[..]].concat())
    }

    pub fn load(&mut self, pointer: Id) -> Id {
        self.emit(Op::Load, self.module.pointee(self.module[pointer].ty), &[pointer])
    }

    pub fn store(&mut self, pointer: Id, value: Id) {
        self.emit(Op::Store, Id::NONE, &[pointer, value]);
    }

    pub fn select(&mut self, test: Id, accept: Id, reject: Id) -> Id {
        self.emit(Op::Select, self.module[accept].ty, &[test, accept, reject])
    }

    pub fn compose(&mut self, lanes: &[Id]) -> Id {
        let ty = self.vector_type(self.module[lanes[0]].ty, lanes.len());
        if let [only] = lanes { *only } else { self.emit(Op::CompositeConstruct, ty, lanes) }
    }

    pub fn decompose(&mut self, value: Id) -> Lanes {
        let ty = self.module[value].ty;
        if !self.module.is_vector(ty) {
            return Lanes::from_elem(value, usize::from(ty.is_some()));
        }
        let (component, count) = (self.module.arg(ty, 0), self.module.word(ty, 1));
        (0..count).map(|lane| self.emit_words(Op::CompositeExtract, component, &[value.into(), lane.into()])).collect()
    }

    pub fn terminate(&mut self, op: Op, operands: &[Operand]) {
        self.block().end = self.module.create(op, Id::NONE, operands);
    }

    pub fn leave(&mut self, value: Option<Id>) {
        self.terminate(if value.is_some() { Op::ReturnValue } else { Op::Return }, &operands(value.as_slice()));
    }

    pub fn branch(&mut self, target: Id) {
        self.terminate(Op::Branch, &[target.into()]);
    }

    pub fn branch_if(&mut self, test: Id, accept: Id, reject: Id) {
        self.terminate(Op::BranchConditional, &operands(&[test, accept, reject]));
    }

    /// Starts a block. One that is still open falls through to it.
    pub fn begin(&mut self, label: Id) {
        if self.function.blocks.last().is_some_and(|block| !block.end.is_some()) {
            self.branch(label);
        }
        self.merges.pop_if(|merge| *merge == label);
        self.function.blocks.push(Block::new(label, Id::NONE));
    }

    pub fn labels<const N: usize>(&mut self) -> [Id; N] {
        std::array::from_fn(|_| self.module.label())
    }

    /// Makes the block the header of a selection that ends at `merge`.
    pub fn head(&mut self, merge: Id) {
        self.merges.push(merge);
        self.block().merge = self.module.create(Op::SelectionMerge, Id::NONE, &[merge.into(), 0.into()]);
    }

    /// Goes on only if `test` holds.
    pub fn exit_unless(&mut self, test: Id, exit: Id) {
        let next = self.module.label();
        self.branch_if(test, next, exit);
        self.begin(next);
    }
}

/// The labels of a loop.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub continuing: Id,
    pub exit: Id,
}

/// Control flow whose parts are written by whatever holds the [`Code`].
pub trait Flow: Sized {
    fn code(&mut self) -> &mut Code;

    /// Runs `arm(true)` or `arm(false)`, and gives its lanes.
    fn choose(&mut self, test: Id, mut arm: impl FnMut(&mut Self, bool) -> Result<Lanes>) -> Result<Lanes> {
        let [accept, reject, merge] = self.code().labels();
        self.code().head(merge);
        self.code().branch_if(test, accept, reject);
        let mut run = |label| {
            self.code().begin(label);
            let (lanes, from) = (arm(self, label == accept)?, self.code().block().label);
            self.code().branch(merge);
            Ok((lanes, from))
        };
        let ((first, first_from), (second, second_from)) = (run(accept)?, run(reject)?);
        let code = self.code();
        code.begin(merge);
        let phi = |(&a, &b): (&Id, &Id)| {
            code.module.create(Op::Phi, code.module[a].ty, &operands(&[a, first_from, b, second_from]))
        };
        let phis: Lanes = first.iter().zip(&second).map(phi).collect();
        code.block().phis.extend(&phis);
        Ok(phis)
    }

    fn when(&mut self, test: Id, mut body: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.choose(test, |this, holds| if holds { body(this) } else { Ok(()) }.map(|()| Lanes::new())).map(drop)
    }

    /// A loop. `step` runs at its continue target, and may give a test for going round again.
    fn repeat(
        &mut self,
        body: impl FnOnce(&mut Self, Cycle) -> Result<()>,
        step: impl FnOnce(&mut Self) -> Result<Option<Id>>,
    ) -> Result<()> {
        let code = self.code();
        let [header, start, continuing, exit] = code.labels();
        code.begin(header);
        code.block().merge = code.module.create(Op::LoopMerge, Id::NONE, &[exit.into(), continuing.into(), 0.into()]);
        code.merges.push(exit);
        code.begin(start);
        body(self, Cycle { continuing, exit })?;
        self.code().begin(continuing);
        match step(self)? {
            Some(test) => self.code().branch_if(test, header, exit),
            None => self.code().branch(header),
        }
        self.code().begin(exit);
        Ok(())
    }
}
