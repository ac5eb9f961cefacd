//! WebGL starts every variable at zero, and its shaders have come to rely on that.

use spirant_source::Pos;
use spirant_tree::*;

use crate::check::Checker;

impl Checker {
    /// The assignment that stands for the initializer which a variable lacks.
    #[cold]
    pub(in crate::check) fn start_at_zero(&mut self, at: Pos, variable: VariableId) -> Option<NodeId> {
        let Variable { ty, qualifier, .. } = self.tree[variable];
        if !matches!(qualifier.storage, Storage::Temporary | Storage::Global) {
            return None;
        }
        // A constant for an array would take time and room for each element.
        if self.tree.contains(ty, Type::is_array) {
            self.tree[variable].qualifier.flags |= Flags::NULL_INITIALIZED;
            return None;
        }
        self.assign_zero(at, variable)
    }

    /// The body of a function, after its `out` parameters have been set.
    #[cold]
    pub(in crate::check) fn start_outputs_at_zero(&mut self, function: FunctionId, body: NodeId) -> NodeId {
        let at = self.tree[function].at;
        let mut statements = Vec::new();
        for parameter in self.tree[function].parameters.clone() {
            let Variable { ty, qualifier, .. } = self.tree[parameter];
            if qualifier.storage == Storage::ParameterOut && !self.tree.contains(ty, Type::is_array) {
                statements.extend(self.assign_zero(at, parameter));
            }
        }
        if statements.is_empty() {
            return body;
        }
        statements.push(body);
        self.nodes(at).block(&statements)
    }

    fn assign_zero(&mut self, at: Pos, variable: VariableId) -> Option<NodeId> {
        let ty = self.tree[variable].ty;
        let zeros = self.zeros_of(ty)?;
        let values = self.tree.add_values(zeros);
        let zero = self.tree.add_constant(values, ty, at);
        let target = self.tree.add_use(variable, at);
        Some(self.nodes(at).assign(target, zero))
    }

    /// There are none for what is no number, and for a struct so large that only a shader gone wrong has it.
    fn zeros_of(&self, ty: Type) -> Option<Vec<Value>> {
        const MOST_SCALARS: u64 = 1024;
        let mut zeros = Vec::new();
        let mut pending = vec![Some(ty).filter(|&ty| self.tree.scalar_count(ty) <= MOST_SCALARS)?];
        while let Some(part) = pending.pop() {
            if let Type::Struct(id) = part {
                pending.extend(self.tree[id].members.iter().rev().map(|member| member.ty));
            } else {
                let count = self.tree.scalar_count(part) as usize;
                zeros.extend(std::iter::repeat_n(Value::zero(part.scalar()?), count));
            }
        }
        Some(zeros)
    }
}
