//! Parameters that are arrays without a size.
//!
//! Such an array is always the end of a buffer, and SPIR-V cannot pass a pointer to that. So the argument is the
//! number of the buffer, and an element is read by a function that has a case for each number.

use hashbrown::HashMap;
use spirant_source::{Name, Pos};
use spirant_tree::{BinaryOp, FunctionId, Jump, NodeId, NodeKind, Qualifier, Storage, Value, Variable, VariableId};

use crate::check::{Checker, Expr, Function};
use crate::types::Type;

#[derive(Default)]
pub struct Views {
    all: Vec<View>,
    /// The index in `all` for each type of element.
    indices: HashMap<spirant_tree::Type, usize>,
}

/// The buffers with one type of element that are passed to functions.
struct View {
    /// It takes the number of a buffer and an index.
    reader: FunctionId,
    /// The array of each buffer, by its number.
    arrays: Vec<NodeId>,
    numbers: HashMap<VariableId, usize>,
}

impl Checker {
    fn view(&mut self, array: Type) -> &mut View {
        let (element, count) = (self.innermost(array), self.interface.views.all.len());
        let lowered = self.lowered(element);
        let index = *self.interface.views.indices.entry(lowered).or_insert(count);
        if index == count {
            let name = self.names.intern("$element");
            let reader = self.new_function(name, Pos::NONE, Function::new(Vec::new(), element));
            let parameter =
                Variable::new(Name::EMPTY, spirant_tree::Type::INT, Qualifier::of(Storage::ReadOnly), Pos::NONE);
            self.tree[reader].parameters = (0..2).map(|_| self.tree.variables.push(parameter)).collect();
            self.tree[reader].result_qualifier = Qualifier::TEMPORARY;
            self.interface.views.all.push(View { reader, arrays: Vec::new(), numbers: HashMap::new() });
        }
        &mut self.interface.views.all[index]
    }

    /// The number to pass for an array without a size.
    pub(in crate::check) fn view_argument(&mut self, array: Expr) -> NodeId {
        let NodeKind::Member { base, .. } = self.tree[array.node].kind else { return array.node };
        let Some(block) = self.tree[base].variable() else {
            self.lacks_spirv("an argument from an array of buffers", array.span);
            return array.node;
        };
        let View { arrays, numbers, .. } = self.view(array.ty);
        let number = *numbers.entry(block).or_insert_with(|| {
            arrays.push(array.node);
            arrays.len() - 1
        });
        self.tree.add_scalar(Value::int(number as i32), Pos::NONE)
    }

    /// An element of a parameter, at an index that is an `int`.
    pub(in crate::check) fn view_element(&mut self, parameter: Expr, index: Expr) -> NodeKind {
        NodeKind::Call(self.view(parameter.ty).reader, self.tree.add_list(&[parameter.node, index.node]))
    }

    pub(super) fn define_views(&mut self) {
        let (tree, at) = (&mut self.tree, Pos::NONE);
        for View { reader, arrays, .. } in self.interface.views.all.iter().filter(|view| !view.arrays.is_empty()) {
            let [number, index] = [0, 1].map(|position| tree[*reader].parameters[position]);
            let case = |(case, &base): (usize, &NodeId)| {
                let element = NodeKind::Index { base, index: tree.add_use(index, at) };
                let element = tree.add(element, tree[*reader].result, Qualifier::TEMPORARY, at);
                let give = tree.add_statement(NodeKind::Jump(Jump::Return, Some(element)), at);
                if case == 0 {
                    return give;
                }
                let (number, case) = (tree.add_use(number, at), tree.add_scalar(Value::int(case as i32), at));
                let test = NodeKind::Binary(BinaryOp::Equal, number, case);
                let condition = tree.add(test, spirant_tree::Type::BOOL, Qualifier::TEMPORARY, at);
                let control = Default::default();
                tree.add_statement(NodeKind::If { condition, accept: Some(give), reject: None, control }, at)
            };
            let cases: Vec<_> = arrays.iter().enumerate().rev().map(case).collect();
            let statements = tree.add_list(&cases);
            tree[*reader].body = Some(tree.add_statement(NodeKind::Block { statements, scope: true }, at));
        }
    }
}
