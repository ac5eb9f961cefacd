//! Parameters that are arrays without a size.
//!
//! Such an array is always the end of a buffer, and SPIR-V cannot pass a pointer to that. So the argument is the
//! number of the buffer, and an element is read by a function that has a case for each number.

use spirant_source::{Name, Pos};
use spirant_tree::{BinaryOp, FunctionId, Jump, NodeId, NodeKind, Qualifier, Storage, Value, Variable, VariableId};

use crate::check::{Checker, Expr};
use crate::types::Type;

/// The buffers with one type of element that are passed to functions.
pub struct View {
    element: spirant_tree::Type,
    /// It takes the number of a buffer and an index.
    reader: FunctionId,
    /// Each block, with the member that is its array.
    buffers: Vec<(VariableId, NodeId)>,
}

impl Checker {
    fn view(&mut self, array: Type) -> &mut View {
        let element = self.lowered(self.innermost(array));
        let known = self.interface.views.iter().position(|view| view.element == element);
        let index = known.unwrap_or_else(|| {
            let name = self.names.intern("$element");
            let reader =
                self.new_function(name, Pos::NONE, crate::check::Function::new(Vec::new(), self.innermost(array)));
            let parameter =
                Variable::new(Name::EMPTY, spirant_tree::Type::INT, Qualifier::of(Storage::ReadOnly), Pos::NONE);
            self.tree[reader].parameters =
                vec![self.tree.variables.push(parameter), self.tree.variables.push(parameter)];
            self.tree[reader].result_qualifier = Qualifier::TEMPORARY;
            self.interface.views.push(View { element, reader, buffers: Vec::new() });
            self.interface.views.len() - 1
        });
        &mut self.interface.views[index]
    }

    /// The number to pass for an array without a size.
    pub(in crate::check) fn view_argument(&mut self, array: Expr) -> NodeId {
        let NodeKind::Member { base, .. } = self.tree[array.node].kind else { return array.node };
        let Some(block) = self.tree[base].variable() else {
            self.lacks_spirv("an argument from an array of buffers", array.span);
            return array.node;
        };
        let buffers = &mut self.view(array.ty).buffers;
        let number = buffers.iter().position(|&(known, _)| known == block).unwrap_or_else(|| {
            buffers.push((block, array.node));
            buffers.len() - 1
        });
        self.tree.add_scalar(Value::int(number as i32), Pos::NONE)
    }

    /// An element of a parameter, at an index that is an `int`.
    pub(in crate::check) fn view_element(&mut self, parameter: Expr, index: Expr) -> NodeKind {
        NodeKind::Call(self.view(parameter.ty).reader, self.tree.add_list(&[parameter.node, index.node]))
    }

    pub(super) fn define_views(&mut self) {
        let (tree, at) = (&mut self.tree, Pos::NONE);
        for View { element, reader, buffers } in &self.interface.views {
            let [number, index] = [0, 1].map(|position| tree[*reader].parameters[position]);
            let mut body = None;
            for (case, &(_, base)) in buffers.iter().enumerate() {
                let index = tree.add_use(index, at);
                let value = tree.add(NodeKind::Index { base, index }, *element, Qualifier::TEMPORARY, at);
                let accept = Some(tree.add_statement(NodeKind::Jump(Jump::Return, Some(value)), at));
                body = if body.is_none() {
                    accept
                } else {
                    let test = NodeKind::Binary(
                        BinaryOp::Equal,
                        tree.add_use(number, at),
                        tree.add_scalar(Value::int(case as i32), at),
                    );
                    let condition = tree.add(test, spirant_tree::Type::BOOL, Qualifier::TEMPORARY, at);
                    Some(tree.add_statement(
                        NodeKind::If { condition, accept, reject: body, control: Default::default() },
                        at,
                    ))
                };
            }
            tree[*reader].body = body;
        }
    }
}
