//! The samplers and images within structs.
//!
//! Each becomes a uniform or a parameter that is named for its path, such as `lights[1].shadow`. Structs keep these
//! members while the unit is checked, and at its end get integers in their place, so that no index changes.

use std::fmt::Write;

use spirant_source::{Name, Pos, limits};
use spirant_tree::*;

use crate::check::problems::*;
use crate::check::{Checker, Symbol};

impl Checker {
    fn holds_opaque(&self, ty: Type) -> bool {
        self.tree.struct_of(ty).is_some() && !self.tree.is_block(ty) && self.tree.contains_opaque(ty)
    }

    /// The variables that stand for the opaque members of a uniform or a parameter, in order.
    pub fn opaque_members(&mut self, holder: Variable) -> Vec<Variable> {
        let mut found = Vec::new();
        let mut pending =
            Vec::from_iter(self.holds_opaque(holder.ty).then(|| (self.context.names[holder.name].to_owned(), holder)));
        while let Some((path, part)) = pending.pop() {
            let first = pending.len();
            let length = self.tree.array(part.ty).map_or(0, |array| array.length.value);
            if found.len() + first + length as usize > limits::OPAQUE_MEMBERS {
                self.report(holder.at, TooManyOpaque { name: holder.name, most: limits::OPAQUE_MEMBERS });
                break;
            }
            match part.ty {
                Type::Array(id) => {
                    let element = Variable { ty: self.tree[id].element, ..part };
                    pending.extend((0..length).map(|index| (format!("{path}[{index}]"), element)));
                }
                Type::Struct(id) => {
                    for member in self.tree[id].members.iter().filter(|member| self.tree.contains_opaque(member.ty)) {
                        let qualifier = Qualifier { storage: holder.qualifier.storage, ..member.qualifier };
                        let path = format!("{path}.{}", &self.context.names[member.name]);
                        pending.push((path, Variable { ty: member.ty, qualifier, ..part }));
                    }
                }
                _ if holder.name == Name::EMPTY => found.push(part),
                _ => found.push(Variable { name: self.context.names.intern(&path), ..part }),
            }
            pending[first..].reverse();
        }
        found
    }

    /// If an index or a member has just reached an opaque member of a struct, the variable that stands for it.
    #[inline(always)]
    pub fn resolve_opaque_member(&mut self, node: NodeId) -> NodeId {
        if self.context.gathers_uniforms() { self.resolve_relaxed_member(node) } else { node }
    }

    #[cold]
    fn resolve_relaxed_member(&mut self, node: NodeId) -> NodeId {
        let Node { ty, at, kind, .. } = self.tree[node];
        if ty.is_array() || !self.tree.is_opaque(ty) || !self.is_within_struct(node) {
            return node;
        }
        let is_uniform = self.tree[self.tree.access_root(node)].qualifier.storage.is_uniform_or_buffer();
        let at = if is_uniform && matches!(kind, NodeKind::Member { .. }) { Pos::NONE } else { at };
        self.path_name(node).and_then(|name| self.use_opaque_member(at, name)).unwrap_or(node)
    }

    fn is_within_struct(&self, node: NodeId) -> bool {
        self.tree.access_path(node).any(|step| step != node && self.holds_opaque(self.tree[step].ty))
    }

    fn use_opaque_member(&mut self, at: Pos, name: Name) -> Option<NodeId> {
        if let Symbol::Variable(variable) = self.scopes.find(name)?.symbol {
            Some(self.tree.add_use(variable, at))
        } else {
            None
        }
    }

    /// An access path as it is written, with its indices folded. One that has a variable index is an error.
    fn path_name(&mut self, node: NodeId) -> Option<Name> {
        let (mut path, mut is_constant) = (String::new(), true);
        for &step in self.tree.access_path(node).collect::<Vec<_>>().iter().rev() {
            let names = &self.context.names;
            match self.tree[step].kind {
                NodeKind::Variable(variable) if self.tree[variable].anonymous => {}
                NodeKind::Variable(variable) => path.push_str(&names[self.tree[variable].name]),
                NodeKind::Member { base, index } => {
                    let member = &self.tree[self.tree.struct_of(self.tree[base].ty)?].members[index as usize];
                    path.extend([if path.is_empty() { "" } else { "." }, &names[member.name]]);
                }
                NodeKind::Index { index, .. } if let Some(index) = self.tree.scalar_constant(index) => {
                    _ = write!(path, "[{}]", index.as_i64());
                }
                _ => {
                    is_constant = false;
                    path.push_str("[...]");
                }
            }
        }
        if !is_constant {
            self.report(self.tree[node].at, OpaqueIndex { path: path.as_str().into() });
        }
        is_constant.then(|| self.context.names.intern(&path))
    }

    /// The arguments that follow `argument` in a call, one for each opaque member that it has.
    pub fn opaque_arguments(&mut self, argument: NodeId) -> Vec<NodeId> {
        let Node { ty, qualifier, at, .. } = self.tree[argument];
        if ty.is_array() && self.tree.is_opaque(ty) && self.is_within_struct(argument) {
            if let Some(name) = self.path_name(argument) {
                self.report(at, OpaqueIndex { path: name.into() });
            }
            return Vec::new();
        }
        let Some(name) = self.holds_opaque(ty).then(|| self.path_name(argument)).flatten() else { return Vec::new() };
        let members = self.opaque_members(Variable::new(name, ty, qualifier, at));
        members.into_iter().filter_map(|member| self.use_opaque_member(at, member.name)).collect()
    }

    /// Gives every struct integers in place of its opaque members.
    pub fn strip_opaque_members(&mut self) {
        for id in self.tree.structs.ids() {
            for index in 0..self.tree[id].members.len() {
                let Member { name, ty, .. } = self.tree[id].members[index];
                if self.tree.is_opaque(ty) && !self.tree[id].is_block {
                    let name = self.context.names.intern(&format!("/*{}*/", &self.context.names[name]));
                    let ty = self.tree.with_innermost(ty, Type::INT);
                    let member = &mut self.tree[id].members[index];
                    (member.name, member.ty) = (name, ty);
                }
            }
        }
    }
}
