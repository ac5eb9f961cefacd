//! Arrays in ESSL 1.00, which cannot assign them (5.8), and in WebGL 1 indexes most only by constants and the indices
//! of loops (appendix A.5). A loop over the elements does both.

use spirant_ir::view::{Binary, Load, View};
use spirant_ir::{Id, Type};
use spirant_spirv::{Op, StorageClass};

use super::Printer;
use super::access::{Base, Step};
use super::types::INNER_ARRAY;
use crate::Result;
use crate::glsl::dialect::holds_array;
use crate::print::{Precedence, Syntax};
use crate::regions::is_nameless;

impl Printer<'_> {
    /// Whether an index is made of constants, and in ESSL 1.00 of the indices of loops (appendix A.5).
    pub fn is_constant_index(&self, index: Id) -> bool {
        match self.module.view(index) {
            _ if !self.program.is_inline(index) => {
                self.module.is_constant(index) || self.module[index].op == Op::SpecConstant
            }
            View::Load(Load { pointer, .. }) => self.facts.loop_indices[pointer],
            View::Binary(Binary { op: Op::IAdd | Op::ISub | Op::IMul | Op::SDiv, left, right }) => {
                self.is_constant_index(left) && self.is_constant_index(right)
            }
            View::Unary(it) => {
                matches!(it.op, Op::Bitcast | Op::SNegate | Op::ConvertFToS) && self.is_constant_index(it.operand)
            }
            _ => false,
        }
    }

    /// Whether WebGL 1 refuses an index.
    #[inline]
    pub fn is_forbidden(&self, base: Base, step: Step) -> bool {
        let (true, Step::Value(index) | Step::Divergent(index)) = (self.target.is_essl_100(), step) else {
            return false;
        };
        let is_uniform = |pointer| {
            matches!(
                self.module.storage_class(pointer),
                Some(StorageClass::Uniform | StorageClass::UniformConstant | StorageClass::PushConstant)
            )
        };
        let is_free = match base {
            Base::Pointer(root) => {
                is_uniform(root) && !self.target.is_fragment() || is_nameless(self.module, self.base_type(base))
            }
            Base::Value(_) => false,
        };
        !is_free
            && !self.is_constant_index(index)
            && !self.substitutes.iter().any(|(substituted, _)| *substituted == index)
    }

    /// `for (int i = 0; i < length; i++)`, with a new name for `i`.
    pub fn count_through(&mut self, ty: Id) -> Result<String> {
        let counter = self.names.make_up();
        self.push(&format!("for (int {counter} = 0; {counter} < "));
        match self.module.ty(ty) {
            Type::Array { length, .. } => self.length(length)?,
            _ => self.out.integer(self.module.element_count(ty).unwrap_or(0)),
        }
        self.push(&format!("; {counter}++)"));
        Ok(counter)
    }

    /// Reads an element through a function that tries each index.
    pub fn call_element(&mut self, ty: Id, whole: impl FnOnce(&mut Self) -> Result<()>, step: Step) -> Result<()> {
        let element = self.part_type(ty, &step);
        let (Step::Value(index) | Step::Divergent(index), false) = (step, holds_array(self.module, element)) else {
            return self.refuse("indexing at run time of an array whose elements hold arrays");
        };
        let key = format!("element of {}", self.spelt(|printer| printer.type_name(ty))?);
        if !self.preamble.known.contains_key(&key) {
            let name = self.names.fresh_global("element");
            let text = self.aside(|printer| printer.element_function(&name, ty, element))?;
            self.preamble.helpers.append(&text);
            self.preamble.known.insert(key.clone(), name);
        }
        self.out.push(&self.preamble.known[&key]);
        self.enclosed(|printer| {
            whole(printer)?;
            printer.push(", ");
            printer.index(index)
        })
    }

    fn element_function(&mut self, name: &str, ty: Id, element: Id) -> Result<()> {
        self.precision(element, false);
        self.type_name(element)?;
        self.push(&format!(" {name}("));
        self.precision(ty, false);
        self.element_name(ty, Id::NONE)?;
        self.push(" whole");
        self.dimensions(ty)?;
        self.push(", int index)");
        self.out.open();
        self.out.line();
        let counter = self.count_through(ty)?;
        self.out.open();
        self.line(&format!("if ({counter} == index) return whole[{counter}];"));
        self.out.close();
        self.line("return whole[0];");
        self.out.close();
        Ok(())
    }

    /// Writes a store, within a loop for each index that WebGL 1 refuses. `write` leaves out the last semicolon.
    pub fn store_at(&mut self, pointer: Id, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if !self.target.is_essl_100() {
            return write(self);
        }
        let (root, steps) = self.steps(pointer);
        let mut ty = self.base_type(Base::Pointer(root));
        let mut loops = Vec::new();
        for step in steps {
            if let (true, Step::Value(index) | Step::Divergent(index)) =
                (self.is_forbidden(Base::Pointer(root), step), step)
            {
                // The store may change what its own index reads.
                let wanted = self.names.make_up();
                self.push(&format!("int {wanted} = "));
                self.expression(index, Precedence::Any)?;
                self.then();
                loops.push((ty, index, wanted));
            }
            ty = self.part_type(ty, &step);
        }
        for (ty, index, wanted) in loops {
            let counter = self.count_through(ty)?;
            self.push(&format!(" if ({counter} == {wanted}) "));
            self.substitutes.push((index, counter));
        }
        let outcome = write(self);
        self.substitutes.clear();
        outcome
    }

    pub fn copies_by_elements(&self, ty: Id) -> bool {
        self.target.is_essl_100() && holds_array(self.module, ty)
    }

    /// The text that a part of something of type `ty` has after that of the whole. `index` is spelt already.
    pub fn suffix(&mut self, ty: Id, member: u32, index: &str) -> Result<String> {
        match self.module.ty(ty) {
            Type::Struct { .. } => self
                .spelt(|printer| {
                    printer.member_name(ty, member);
                    Ok(())
                })
                .map(|name| format!(".{name}")),
            _ if self.wraps_elements(ty) => Ok(format!("[{index}].{INNER_ARRAY}")),
            _ => Ok(format!("[{index}]")),
        }
    }

    pub fn copy(&mut self, target: &str, source: &str, ty: Id) -> Result<()> {
        match self.module.ty(ty) {
            _ if !self.copies_by_elements(ty) => self.push(&format!("{target} = {source}")),
            Type::Struct { members } => {
                for (member, index) in members.iter().zip(0..) {
                    let suffix = self.suffix(ty, index, "")?;
                    // One statement, so that it can be the body of a loop or a condition.
                    self.push(if index == 0 { "{ " } else { "; " });
                    self.copy(&[target, &suffix].concat(), &[source, &suffix].concat(), member)?;
                }
                self.push("; }");
            }
            _ => {
                let counter = self.count_through(ty)?;
                let suffix = self.suffix(ty, 0, &counter)?;
                self.push(" ");
                let element = self.module.element_type(ty, 0).unwrap_or_default();
                self.copy(&[target, &suffix].concat(), &[source, &suffix].concat(), element)?;
            }
        }
        Ok(())
    }
}
