//! The forms of debug information that follow code about. Each is an `OpExtInst` of any of the three sets.

use spirant_spirv::decode::Word;
use spirant_spirv::{Op, ShaderDebugInfo};

use super::Form;
use crate::{Draft, Id, Module, Operand};

/// The import of a debug instruction, and the operands that follow its number, if it is a `wanted`.
fn operands_of(module: &Module, id: Id, wanted: ShaderDebugInfo) -> Option<(Id, &[Operand])> {
    let [import, _, operands @ ..] = module.operands(id) else { return None };
    (module.debug_op(id)? == wanted).then(|| (import.as_id(), operands))
}

fn draft(import: Id, op: ShaderDebugInfo) -> Draft {
    Draft::of(Op::ExtInst, &[import.into(), op.0.into()])
}

/// A `DebugDeclare` or a `DebugValue`. Being described keeps nothing alive.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    /// Whether it is a `DebugDeclare`, whose subject is the variable or parameter that holds the value.
    pub is_declaration: bool,
    pub subject: Id,
    /// Whether it has indexes, and so is about a part of the source's variable.
    pub is_partial: bool,
}

impl Form<'_> for Description {
    #[inline]
    fn read(module: &Module, id: Id) -> Option<Self> {
        let op = module.debug_op(id)?;
        let is_declaration = op == ShaderDebugInfo::DebugDeclare;
        let [_import, _op, _variable, subject, _expression, indexes @ ..] = module.operands(id) else { return None };
        let describes = is_declaration || op == ShaderDebugInfo::DebugValue;
        describes.then(|| Self { is_declaration, subject: subject.as_id(), is_partial: !indexes.is_empty() })
    }
}

impl Module {
    /// A new `DebugValue` that says of what `declaration` is about that it is now `value`.
    pub fn debug_value(&mut self, declaration: Id, value: Id) -> Id {
        let id = self.duplicate(declaration);
        let [_import, op, _variable, subject, ..] = self.operands_mut(id) else { panic!("this is no DebugDeclare") };
        *op = ShaderDebugInfo::DebugValue.0.into();
        *subject = value.into();
        id
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DebugScope {
    pub import: Id,
    pub scope: Id,
    pub inlined_at: Option<Id>,
}

impl Form<'_> for DebugScope {
    fn read(module: &Module, id: Id) -> Option<Self> {
        let (import, [scope, rest @ ..]) = operands_of(module, id, ShaderDebugInfo::DebugScope)? else { return None };
        Some(Self { import, scope: scope.as_id(), inlined_at: rest.first().map(|link| link.as_id()) })
    }
}

impl DebugScope {
    pub fn draft(self) -> Draft {
        draft(self.import, ShaderDebugInfo::DebugScope).with([self.scope]).with(self.inlined_at)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DebugInlinedAt {
    pub import: Id,
    /// A constant in the non-semantic set, and a literal in the others.
    pub line: Operand,
    pub scope: Id,
    /// Where the caller was inlined in its turn.
    pub outer: Option<Id>,
}

impl Form<'_> for DebugInlinedAt {
    fn read(module: &Module, id: Id) -> Option<Self> {
        let (import, operands) = operands_of(module, id, ShaderDebugInfo::DebugInlinedAt)?;
        let &[line, scope, ref rest @ ..] = operands else { return None };
        Some(Self { import, line, scope: scope.as_id(), outer: rest.first().map(|link| link.as_id()) })
    }
}

impl DebugInlinedAt {
    pub fn draft(self) -> Draft {
        draft(self.import, ShaderDebugInfo::DebugInlinedAt).with([self.line, self.scope.into()]).with(self.outer)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DebugLine {
    pub source: Id,
    /// A constant.
    pub first_line: Id,
}

impl Form<'_> for DebugLine {
    fn read(module: &Module, id: Id) -> Option<Self> {
        let (_, [source, line, ..]) = operands_of(module, id, ShaderDebugInfo::DebugLine)? else { return None };
        Some(Self { source: source.as_id(), first_line: line.as_id() })
    }
}
