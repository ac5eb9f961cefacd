//! The start and the end of a function's body.

use std::mem::{replace, take};

use spirant_tree::{FunctionId, Qualifier, Storage};

use super::Declarator;
use super::function::Parameter;
use crate::check::scope::{Home, Role, SlotId, Symbol};
use crate::check::statement::Exit;
use crate::check::{Checker, Enclosing, Statement};
use crate::modifiers::Words;
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

/// The function being read.
#[derive(Default)]
pub struct Frame {
    pub enclosing: Enclosing,
    pub(in crate::check) function: Option<FunctionId>,
    pub(in crate::check) result: Option<Type>,
    pub(in crate::check) calls: Vec<(FunctionId, Span)>,
    pub(super) scalars: u32,
}

impl Frame {
    /// Enters a loop or a switch, and gives what was entered before.
    pub fn enter(&mut self, mut inner: Enclosing) -> Enclosing {
        if let Enclosing::Switch { is_in_loop } = &mut inner {
            *is_in_loop = matches!(self.enclosing, Enclosing::Loop | Enclosing::Switch { is_in_loop: true });
        }
        replace(&mut self.enclosing, inner)
    }
}

impl Checker {
    /// Declares the parameters in the scope that is open. After an error in the header there is no `function`.
    pub fn begin_function(
        &mut self,
        function: Option<FunctionId>,
        header: &Declarator,
        declarators: &[Declarator],
    ) -> Vec<SlotId> {
        self.frame = Frame { function, result: header.ty, ..Frame::default() };
        let Some(function) = function else {
            declarators
                .iter()
                .for_each(|declarator| self.declare(declarator.name, Symbol::Failed, declarator.name_span));
            return Vec::new();
        };
        self.forbid(self.tree[function].body.is_some(), header.span, RedefinedFunction { function });
        let mut slots = Vec::with_capacity(declarators.len());
        for (index, declarator) in declarators.iter().enumerate() {
            let Parameter { ty, words, is_split, .. } = self.functions[function].parameters[index];
            let storage = match words & Words::IN_OUT {
                Words::OUT => Storage::ParameterOut,
                Words::IN_OUT => Storage::ParameterInOut,
                _ => Storage::ParameterIn,
            };
            if self.contents(ty).has_atomic {
                self.lacks_spirv(&format!("a parameter of type '{}'", self.type_name(ty)), declarator.span);
            }
            let variable = self.local(declarator, ty, storage);
            if self.is_unsized(ty) {
                self.tree[variable].ty = spirant_tree::Type::INT;
                self.tree[variable].qualifier = Qualifier::of(Storage::ReadOnly);
            }
            let home = if is_split { self.split(variable) } else { Home::Own(variable) };
            match home {
                Home::Split(parts) => self.tree[function].parameters.extend(parts),
                _ => self.tree[function].parameters.push(variable),
            }
            slots.push(self.declare_variable(declarator, ty, home, Role::Parameter));
        }
        slots
    }

    pub fn end_function(&mut self, header: &Declarator, parameters: &[SlotId], body: Statement, span: Span) {
        let frame = take(&mut self.frame);
        let Some(function) = frame.function else { return };
        self.forbid(
            frame.result != Some(Type::Void) && body.exit != Exit::Returns,
            span,
            NoResult { name: header.name },
        );
        for &parameter in parameters {
            let slot = self.slots[parameter];
            let is_unwritten = slot.words & Words::IN_OUT == Words::OUT && !slot.is_written;
            self.forbid(is_unwritten, header.span, UnwrittenOutput { name: header.name, output: slot.name });
        }
        self.tree[function].body = body.node;
        self.definitions.push(function);
        self.tree[function].end = self.pos(Span { start: span.end - 1, end: span.end });
        (self.functions[function].calls, self.functions[function].body) = (frame.calls, span);
    }
}
