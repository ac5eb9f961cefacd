//! Built-in inputs that instructions need, and that the module need not have declared.

use spirant_ir::{Build, Id};
use spirant_spirv::{BuiltIn, StorageClass};

use crate::interface::Varying;
use crate::legalize::Code;

#[derive(Default)]
pub(super) struct AddedInputs(pub Vec<Varying>);

impl AddedInputs {
    /// The value of a built-in that has the type `ty`.
    pub fn load(&mut self, code: &mut Code<'_>, built_in: BuiltIn, ty: Id) -> Id {
        let built_in = Some(built_in);
        let known = self.0.iter().find(|input| input.built_in == built_in).map(|input| input.variable);
        let variable = known.unwrap_or_else(|| {
            let variable = code.module.global_variable(StorageClass::Input, ty, None);
            self.0.push(Varying { variable, is_input: true, ty, built_in, is_used: true, ..Varying::default() });
            variable
        });
        code.load(variable)
    }
}
