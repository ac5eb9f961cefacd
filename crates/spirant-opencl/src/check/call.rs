//! Calls, and the rules that concern all of a program's calls together ("Restrictions").

use spirant_source::{IndexVec, Name, Pos, Reach};

use super::{Checker, Symbol};
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, FunctionId};

impl Checker<'_> {
    pub fn call(&mut self, name: Name, arguments: &mut [ExprId], at: Pos) -> Result<ExprId> {
        for argument in arguments.iter_mut() {
            *argument = self.value(*argument)?;
        }
        let declared = match self.unit.scopes.find(name, false) {
            Some(Symbol::Function(function)) => self.overload(name, arguments).or(Some(function)),
            Some(_) => return fail(at, Expected { wanted: "a function" }),
            None => None,
        };
        // A program may overload a built-in function, or declare one again.
        let is_own = |&function: &FunctionId| {
            let is_defined = self.tree.functions[function].body.is_some();
            !self.overloads.contains_key(&name) || (is_defined && self.matches(function, arguments) == arguments.len())
        };
        if declared.filter(is_own).is_none() {
            match self.builtin(name, arguments, at) {
                Ok(Some(call)) => return Ok(call),
                Err(fault) if declared.is_none() => return Err(fault),
                _ => {}
            }
        }
        let Some(function) = declared else { return self.undeclared(name, at, true) };
        let count = self.tree.functions[function].parameters.len();
        if count != arguments.len() {
            return self.fail(at, ArgumentCount { name, wanted: count, found: arguments.len() });
        }
        for (index, argument) in arguments.iter_mut().enumerate() {
            let ty = self.tree.variables[self.tree.functions[function].parameters[index]].ty.ty;
            *argument =
                self.implicit(*argument, ty).map_err(|fault| fault.amended(|error| _ = error.cover(Reach::Item)))?;
        }
        self.unit.body.callees.push((function, at));
        let list = self.list(arguments);
        self.node(ExprKind::Call(function, list), self.tree.functions[function].result, at)
    }

    fn overload(&self, name: Name, arguments: &[ExprId]) -> Option<FunctionId> {
        let candidates = self.overloads.get(&name)?.iter().copied();
        let fitting = candidates.filter(|&it| self.tree.functions[it].parameters.len() == arguments.len());
        fitting.max_by_key(|&function| self.matches(function, arguments))
    }

    /// How many arguments have the very type of their parameter.
    fn matches(&self, function: FunctionId, arguments: &[ExprId]) -> usize {
        let essence = |ty| self.tree.types.essence(ty);
        let pairs = self.tree.functions[function].parameters.iter().zip(arguments);
        pairs
            .filter(|&(&it, &given)| essence(self.tree.variables[it].ty.ty) == essence(self.tree.type_of(given)))
            .count()
    }

    pub fn no_overload<T>(&self, name: &str, arguments: &[ExprId], at: Pos) -> Result<T> {
        let spell = |&id: &ExprId| self.tree.types.spell(self.tree.type_of(id), &self.session.names);
        let arguments = arguments.iter().map(spell).collect::<Vec<_>>().join(", ");
        fail(at.reaching(Reach::Operation), NoOverload { name, arguments: &arguments })
    }

    /// Each function that a kernel reaches has a body, and does not reach itself. It is bound if a callee is.
    pub fn check_calls(&mut self) -> Result<()> {
        #[derive(Clone, Copy, Default, PartialEq)]
        enum Visit {
            #[default]
            Ahead,
            Open,
            Done,
        }
        let functions = &mut self.tree.functions;
        let mut visits = IndexVec::<FunctionId, Visit>::filled(functions.len());
        let kernels = functions.iter().filter(|(_, function)| function.is_kernel && function.body.is_some());
        let mut pending: Vec<_> = kernels.map(|(id, function)| (id, function.at, false)).collect();
        while let Some((id, at, is_leaving)) = pending.pop() {
            match visits[id] {
                _ if is_leaving => {
                    visits[id] = Visit::Done;
                    functions[id].is_bound |= functions[id].callees.iter().any(|callee| functions[callee.0].is_bound);
                }
                Visit::Done => {}
                Visit::Open => {
                    let name = functions[id].name;
                    return self.fail(at, Recursion { name });
                }
                Visit::Ahead if functions[id].body.is_none() => {
                    return fail(at, Undefined { name: &self.session.names[functions[id].name] });
                }
                Visit::Ahead => {
                    visits[id] = Visit::Open;
                    pending.push((id, at, true));
                    pending.extend(functions[id].callees.iter().map(|&(callee, at)| (callee, at, false)));
                }
            }
        }
        Ok(())
    }
}
