//! Calls, and the choice among overloads.

use smallvec::SmallVec;
use spirant_source::Name;
use spirant_source::Text;
use spirant_tree::{FunctionId, NodeKind, UnaryOp};

use super::intrinsic::Form;
use super::{Arguments, Checker, Expr, Nature, Term};

use crate::modifiers::Words;
use crate::problems::*;
use crate::report::Span;
use crate::types::{Cost, Opaque, Type};

/// How many of its arguments a message about a call lists.
const LISTED_ARGUMENTS: usize = 32;

pub enum Callee {
    Function(FunctionId),
    Intrinsic(Form),
}

impl Checker {
    pub fn call(&mut self, callee: Term, arguments: Arguments, span: Span) -> Option<Expr> {
        match callee {
            Term::Type(ty) => self.construct(ty, arguments, span),
            Term::Function(name, latest) => {
                let callee = self.choose(name, latest, &arguments);
                if self.is_recording() {
                    self.record_call(name, span, callee.as_ref());
                }
                match callee {
                    Some(Callee::Function(function)) => self.invoke(function, arguments, span),
                    Some(Callee::Intrinsic(form)) => self.intrinsic(name, form, arguments, span),
                    None => self.no_overload(name.into(), &arguments, span),
                }
            }
            Term::Method(child) => self.evaluate_child(child, arguments, span),
            Term::Value(_) | Term::Capabilities => self.refuse(span, NotCallable),
        }
    }

    fn no_overload(&mut self, name: Text, arguments: &[Expr], span: Span) -> Option<Expr> {
        let mut types: Vec<_> = arguments.iter().take(LISTED_ARGUMENTS).map(|it| self.type_name(it.ty)).collect();
        types.extend((arguments.len() > LISTED_ARGUMENTS).then(|| "...".to_owned()));
        self.refuse(span, NoOverload { name, arguments: &types.join(", ") })
    }

    fn call_cost(&self, parameters: impl ExactSizeIterator<Item = Type>, arguments: &[Expr]) -> Option<Cost> {
        (parameters.len() == arguments.len()).then_some(())?;
        parameters
            .zip(arguments)
            .try_fold(Cost::default(), |sum, (ty, argument)| Some(sum + self.cost(argument.ty, ty)?))
    }

    /// The cheapest overload, and the earliest of those. One without rivals is chosen even if it does not fit.
    fn choose(&self, name: Name, latest: Option<FunctionId>, arguments: &[Expr]) -> Option<Callee> {
        let mut best: Option<(Cost, Callee)> = None;
        let types: SmallVec<[_; 4]> = arguments.iter().map(|argument| argument.ty).collect();
        for form in self.intrinsic_forms(name, &types) {
            if let Some(cost) = self.call_cost(form.parameters.iter().copied(), arguments)
                && best.as_ref().is_none_or(|(least, _)| cost < *least)
            {
                if cost == Cost::default() {
                    return Some(Callee::Intrinsic(form));
                }
                best = Some((cost, Callee::Intrinsic(form)));
            }
        }
        let functions = self.overloads(latest).filter_map(|function| {
            let parameters = self.functions[function].parameters.iter().map(|parameter| parameter.ty);
            Some((self.call_cost(parameters, arguments)?, function))
        });
        match (functions.min(), best) {
            (Some((cost, function)), best) if best.as_ref().is_none_or(|(least, _)| cost < *least) => {
                Some(Callee::Function(function))
            }
            (_, Some((_, callee))) => Some(callee),
            _ => latest
                .filter(|&only| self.functions[only].previous.is_none() && !self.is_intrinsic(name))
                .map(Callee::Function),
        }
    }

    pub(super) fn invoke(&mut self, function: FunctionId, arguments: Arguments, span: Span) -> Option<Expr> {
        let (name, count) = (self.tree[function].name, self.functions[function].parameters.len());
        self.forbid(Some(function) == self.main && !self.rules.is_trusted, span, CallToMain)?;
        let plural = if count == 1 { "" } else { "s" };
        self.forbid(
            arguments.len() != count,
            span,
            ArgumentCount { name, wanted: count, plural, found: arguments.len() },
        )?;
        let last_effect = arguments.iter().rposition(|argument| argument.nature == Nature::Effectful).unwrap_or(0);
        let mut nodes = SmallVec::<[_; 8]>::new();
        for (index, argument) in arguments.into_iter().enumerate() {
            let parameter = self.functions[function].parameters[index];
            let mut value = self.coerce(argument, parameter.ty)?;
            if parameter.words.contains(Words::OUT) {
                self.forbid(
                    self.lowered(argument.ty).scalar() != self.lowered(value.ty).scalar(),
                    argument.span,
                    NotAssignable,
                )?;
                self.write(argument)?;
            } else if self.is_unsized(value.ty) {
                value.node = self.view_argument(value);
            } else if index < last_effect && value.nature > Nature::Constant && !self.is_opaque(value.ty) {
                // It must be read before a later argument can change it.
                value = self.add(NodeKind::Unary(UnaryOp::Copy, value.node), value.ty, value.nature, span);
            }
            if let Some(format) = parameter.format.words().next() {
                let differs = argument.place.is_some_and(|slot| self.slots[slot].format != parameter.format);
                self.forbid(differs, argument.span, ArgumentFormat { format, ty: parameter.ty })?;
            }
            match (self.tree[value.node].kind, parameter.is_split) {
                (NodeKind::Construct(parts), true) => nodes.extend_from_slice(&self.tree[parts]),
                (kind, is_split) => {
                    if value.ty.is_handle() && (is_split || matches!(kind, NodeKind::Construct(_))) {
                        self.defer(span, MixedSamplers);
                    }
                    nodes.push(value.node);
                }
            }
        }
        self.frame.calls.push((function, span));
        let list = self.tree.add_list(&nodes);
        Some(self.add(NodeKind::Call(function, list), self.functions[function].result, Nature::Effectful, span))
    }

    fn evaluate_child(&mut self, child: Expr, mut arguments: Arguments, span: Span) -> Option<Expr> {
        let opaque = child.ty.opaque()?;
        let parameters: &[Type] = match opaque {
            Opaque::Shader => &[Type::FLOAT2],
            Opaque::ColorFilter => &[Type::HALF4],
            _ => &[Type::HALF4; 2],
        };
        if self.call_cost(parameters.iter().copied(), &arguments).is_none() {
            return self.no_overload(Text::Plain(&format!("{}::eval", opaque.name())), &arguments, span);
        }
        if opaque != Opaque::Shader {
            self.lacks_spirv(&format!("a call of a child of type '{}'", opaque.name()), span);
            return Some(self.add(
                NodeKind::Unary(UnaryOp::Copy, arguments[0].node),
                Type::HALF4,
                Nature::Varying,
                span,
            ));
        }
        arguments.insert(0, child);
        let function = self.library_function("$eval")?;
        self.invoke(function, arguments, span)
    }
}
