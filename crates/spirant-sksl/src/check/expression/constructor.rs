//! Constructors.

use smallvec::SmallVec;
use spirant_tree::NodeKind;

use super::{Arguments, Checker, Expr, nature_of};
use crate::problems::*;
use crate::report::Span;
use crate::types::{Numeric, Type};

impl Checker {
    pub(super) fn construct(&mut self, ty: Type, mut arguments: Arguments, span: Span) -> Option<Expr> {
        let (class, count) = match ty {
            Type::Numeric(numeric) => {
                return self.construct_numeric(numeric, arguments, span).map(|value| Expr {
                    ty,
                    span,
                    place: None,
                    ..value
                });
            }
            Type::Array(id) => {
                self.forbid(self.rules.is_es2, span, Es3Constructor { ty })?;
                ("array", self.tree[id].length.value as usize)
            }
            Type::Struct(id) => ("struct", self.tree[id].members.len()),
            _ => return self.refuse(span, NotConstructible { ty }),
        };
        self.forbid(self.contents(ty).has_atomic, span, AtomicConstructor { class, ty })?;
        if let [only] = *arguments
            && self.is_array_cast(only.ty, ty)
        {
            return Some(Expr { ty, span, place: None, ..only });
        }
        self.forbid(
            arguments.len() != count,
            span,
            ConstructorCount { ty, wanted: count, parts: "elements", found: arguments.len() },
        )?;
        for (index, argument) in arguments.iter_mut().enumerate() {
            let part = if let Type::Struct(id) = ty {
                self.aggregates.structs[id].fields[index].0
            } else {
                self.innermost(ty)
            };
            *argument = self.coerce(*argument, part)?;
        }
        if arguments.iter().all(|argument| self.tree[argument.node].is_folded()) {
            self.visit(ty, span)?;
        }
        Some(self.compose(ty, &arguments, span))
    }

    /// Whether two arrays differ at most in precision.
    fn is_array_cast(&self, from: Type, to: Type) -> bool {
        matches!(to, Type::Array(_)) && self.tree.same_type(self.lowered(from), self.lowered(to))
    }

    fn construct_numeric(&mut self, to: Numeric, mut arguments: Arguments, span: Span) -> Option<Expr> {
        let ty = Type::Numeric(to);
        if let [only] = *arguments
            && let Some(from) = only.ty.numeric()
        {
            if from.shape() == to.shape() {
                return Some(self.cast(only, to.base));
            }
            if from.is_matrix() && !to.is_matrix() && (from.slots(), to.slots()) == (4, 4) {
                let vector = self.compose(from.base.vector(4), &[only], span);
                return Some(self.cast(vector, to.base));
            }
            if from.is_scalar() || from.is_matrix() && to.is_matrix() {
                let part = self.cast(only, to.base);
                return Some(self.compose(ty, &[part], span));
            }
            if !to.is_matrix() && from.slots() > to.slots() {
                let hint = match (from.is_matrix(), to.rows) {
                    (true, 1) if from.base == to.base => "; use '[0][0]' instead".to_owned(),
                    (false, rows) if from.base == to.base => format!("; use '.{}' instead", &"xyz"[..rows.into()]),
                    _ => String::new(),
                };
                return self.refuse(span, ConstructorArgument { found: only.ty, ty, hint: &hint });
            }
        }
        let mut count = 0;
        for argument in &mut arguments {
            let Some(from) = argument.ty.numeric().filter(|from| !from.is_matrix()) else {
                return self.refuse(span, ConstructorArgument { found: argument.ty, ty, hint: "" });
            };
            count += usize::from(from.rows);
            *argument = self.cast(*argument, to.base);
        }
        self.forbid(
            count != usize::from(to.slots()),
            span,
            ConstructorCount { ty, wanted: to.slots().into(), parts: "scalars", found: count },
        )?;
        Some(self.compose(ty, &arguments, span))
    }

    /// A value made of parts that already have the right types.
    pub(super) fn compose(&mut self, ty: Type, parts: &[Expr], span: Span) -> Expr {
        let nodes: SmallVec<[_; 8]> = parts.iter().map(|part| part.node).collect();
        if let Some(values) = self.tree.fold_constructor(self.lowered(ty), &nodes) {
            return self.constant(values, ty, span);
        }
        let list = self.tree.add_list(&nodes);
        self.add(NodeKind::Construct(list), ty, nature_of(parts), span)
    }
}
