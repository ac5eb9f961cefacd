//! Writes a function an instruction at a time, for front ends that make the IR themselves.

use spirant_spirv::{FunctionControl, Op, StorageClass};

use crate::{Block, Function, Id, Module, Operand, Operands, PlaceId};

pub struct FunctionBuilder<'m> {
    pub module: &'m mut Module,
    /// The place that new instructions get.
    pub place: PlaceId,
    function: Function,
}

impl<'m> FunctionBuilder<'m> {
    /// Starts the function `id`, which comes from [`Module::reserve`] so that calls to it can come first.
    pub fn new(module: &'m mut Module, id: Id, result: Id, parameters: &[Id]) -> Self {
        let signature: Operands = [result].iter().chain(parameters).map(|&ty| ty.into()).collect();
        let signature = module.intern(Op::TypeFunction, Id::NONE, &signature);
        module.define(id, Op::Function, result, &[FunctionControl::None.0.into(), signature.into()]);
        let parameters = parameters.iter().map(|&ty| module.create(Op::FunctionParameter, ty, &[])).collect();
        Self { module, place: PlaceId::NONE, function: Function { id, parameters, ..Function::default() } }
    }

    pub fn parameters(&self) -> &[Id] {
        &self.function.parameters
    }

    /// A pointer to a new local variable that holds a `ty`.
    pub fn variable(&mut self, ty: Id) -> Id {
        let variable = self.module.local_variable(ty);
        self.push(variable);
        variable
    }

    /// Starts the block with a label from [`Module::label`]. The last instruction of each block must be a terminator.
    pub fn begin(&mut self, label: Id) {
        self.function.blocks.push(Block::new(label, Id::NONE));
    }

    /// Adds an instruction of any kind to the current block. `ty` is [`Id::NONE`] if there is no result type.
    pub fn emit(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.module.create(op, ty, operands);
        self.push(id);
        id
    }

    fn push(&mut self, id: Id) {
        self.module[id].place = self.place;
        self.function.push(self.module, id);
    }

    /// Adds the function to the module.
    pub fn finish(mut self) {
        self.function.seal(self.module);
        self.module.functions.push(self.function);
    }
}

impl Function {
    /// Files an instruction where its opcode belongs. Terminators wait in the body until [`seal`](Self::seal).
    #[inline]
    pub(crate) fn push(&mut self, module: &Module, id: Id) {
        match (module[id].op, self.blocks.last_mut()) {
            (Op::FunctionParameter, _) => self.parameters.push(id),
            (Op::Label, _) => self.blocks.push(Block::new(id, Id::NONE)),
            (Op::Variable | Op::UntypedVariableKHR, _) | (_, None) => self.variables.push(id),
            (Op::Phi, Some(block)) => block.phis.push(id),
            (Op::SelectionMerge | Op::LoopMerge, Some(block)) => block.merge = id,
            (_, Some(block)) => block.body.push(id),
        }
    }

    pub(crate) fn seal(&mut self, module: &Module) {
        let is_structured = module.is_structured();
        if let Some(entry) = self.blocks.first_mut() {
            // That among the parameters holds from the start.
            entry.body.splice(..0, self.variables.extract_if(.., |id| module[*id].op == Op::ExtInst));
        }
        for block in &mut self.blocks {
            // Debug information that follows a terminator describes no point of the program.
            while block.body.pop_if(|id| module[*id].op == Op::ExtInst).is_some() {}
            block.end = block.body.pop().unwrap_or_default();
            if !is_structured {
                block.merge = Id::NONE;
            }
        }
    }
}

impl Module {
    /// A new variable that holds a `ty`, for the caller to add to a function.
    pub fn local_variable(&mut self, ty: Id) -> Id {
        let pointer = self.pointer_type(StorageClass::Function, ty);
        let variable = self.create(Op::Variable, pointer, &[StorageClass::Function.0.into()]);
        self.allow_aliases(variable);
        variable
    }
}
