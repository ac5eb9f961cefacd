//! Makes variables, and changes what they start as.

use spirant_spirv::{Decoration, Op, StorageClass};

use crate::view::{UntypedVariable, Variable};
use crate::{Draft, Flags, Id, Module, Section};

impl Module {
    /// Those outside functions, as a list that lets the module change meanwhile.
    pub fn variables(&self) -> Vec<Id> {
        let mut variables = Vec::with_capacity(16);
        self.globals_with(|op| op == Op::Variable).for_each(|id| variables.push(id));
        variables
    }

    /// A new variable that holds a `ty`, for the caller to add to a function.
    pub fn local_variable(&mut self, ty: Id) -> Id {
        let pointer = self.pointer_type(StorageClass::Function, ty);
        let variable = self.create(pointer, Draft::variable(StorageClass::Function, None));
        // One that holds physical pointers must say whether they alias.
        if self[ty].flags.contains(Flags::ONLY_POINTERS) {
            self.decorate(variable, Decoration::AliasedPointer);
        }
        variable
    }

    /// A new variable outside functions that holds a `ty`.
    pub fn global_variable(&mut self, class: StorageClass, ty: Id, initializer: Option<Id>) -> Id {
        let pointer = self.pointer_type(class, ty);
        self.add(Section::Globals, pointer, Draft::variable(class, initializer))
    }

    /// Takes from a variable, typed or not, the value that it starts with.
    pub fn take_initializer(&mut self, variable: Id) -> Option<Id> {
        let (bare, initializer) = if let Some(Variable { class, initializer }) = self.get(variable) {
            (Draft::variable(class, None), initializer)
        } else {
            let UntypedVariable { class, data_type, initializer } = self.get(variable)?;
            (Draft::new(Op::UntypedVariableKHR, [class.0]).with(data_type), initializer)
        };
        initializer.inspect(|_| self.rewrite(variable, bare))
    }
}
