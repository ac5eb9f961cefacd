//! The tree, one node a line. What is still to be printed sits on a stack of its own, not on the call stack.

use std::fmt::Write;

use spirant_source::{Names, Pos, SourceName, Sources, limits};
use spirant_tree::*;

use super::{labels, numbers};
use crate::Unit;
use crate::builtin::function::call_label;
use crate::spelling::{TypeStyle, classic_precision, push_integer};

/// Deeper nodes are not indented further, or a long chain would take quadratic room.
const DEEPEST_INDENT: &str = match str::from_utf8(&[b' '; 2 * 1024]) {
    Ok(spaces) => spaces,
    Err(_) => unreachable!(),
};

#[derive(Clone, Copy)]
enum Item {
    Node(NodeId),
    Heading(&'static str),
    /// A variable where it is declared, not where it is used.
    Declared(VariableId),
    /// A member's or a component's number, which is printed as if it were a node.
    Selector(Value),
}

/// An item, with its depth and the position to print if it has none of its own.
type Pending = (Item, u32, Pos);

pub(super) struct Printer<'a> {
    tree: &'a Tree,
    names: &'a Names,
    sources: &'a Sources,
    unit: &'a Unit,
    text: &'a mut String,
    pending: Vec<Pending>,
    /// Those of the item that is being printed.
    depth: u32,
    at: Pos,
}

impl<'a> Printer<'a> {
    pub fn new(tree: &'a Tree, names: &'a Names, sources: &'a Sources, unit: &'a Unit, text: &'a mut String) -> Self {
        Self { tree, names, sources, unit, text, pending: Vec::new(), depth: 0, at: Pos::NONE }
    }

    pub fn print(mut self) {
        self.text.push_str(if self.unit.has_errors { "ERROR: node is still EOpNull!\n" } else { "0:? Sequence\n" });
        let shader = &self.unit.shader;
        self.children(1, shader.globals.iter().copied());
        self.later(1, Item::Heading("Linker Objects"));
        shader.interface.iter().for_each(|&variable| self.later(2, Item::Declared(variable)));
        self.pending.reverse();
        while let Some((item, depth, at)) = self.pending.pop() {
            if self.text.len() > limits::DUMP_BYTES {
                _ = writeln!(self.text, "The rest of the tree is past the limit of {} bytes.", limits::DUMP_BYTES);
                break;
            }
            (self.depth, self.at) = (depth, at);
            let first = self.pending.len();
            self.item(item);
            self.pending[first..].reverse();
        }
    }

    /// Queues an item `deeper` levels below the current one.
    fn later(&mut self, deeper: u32, item: Item) {
        self.pending.push((item, self.depth + deeper, self.at));
    }

    fn children(&mut self, deeper: u32, nodes: impl IntoIterator<Item = NodeId>) {
        nodes.into_iter().for_each(|node| self.later(deeper, Item::Node(node)));
    }

    /// Queues a heading with a node below it, or else the line that stands for both.
    fn section(&mut self, heading: &'static str, node: Option<NodeId>, absent: Option<&'static str>) {
        if let Some(line) = node.map(|_| heading).or(absent) {
            self.later(1, Item::Heading(line));
        }
        self.children(1, node);
    }

    fn start_line(&mut self, deeper: u32) {
        let place = self.sources.place(self.at);
        let source = if let SourceName::Number(number) = place.source { *number } else { 0 };
        push_integer(source, self.text);
        self.text.push(':');
        match place.line {
            0 => self.text.push_str("? "),
            line => push_integer(line, self.text),
        }
        self.text.push_str(&DEEPEST_INDENT[..DEEPEST_INDENT.len().min(2 * (self.depth + deeper) as usize)]);
    }

    fn line(&mut self, deeper: u32, parts: &[&str]) {
        self.start_line(deeper);
        self.text.extend(parts.iter().copied());
        self.text.push('\n');
    }

    /// A line with a type in parentheses between `label` and `rest`, which must close them.
    fn typed_line(&mut self, label: &[&str], ty: Type, qualifier: Qualifier, rest: &[&str]) {
        self.start_line(0);
        self.text.extend(label.iter().copied());
        self.text.push_str(" (");
        TypeStyle::CLASSIC.push(self.tree, self.names, ty, qualifier, self.text);
        self.text.extend(rest.iter().copied());
        self.text.push('\n');
    }

    fn values(&mut self, values: &[Value]) {
        let with_bits = self.unit.shader.modes.flags.contains(ModeFlags::BINARY_DOUBLES);
        for &value in values {
            self.start_line(1);
            numbers::push_value(value, with_bits, self.text);
            self.text.push('\n');
        }
    }

    fn constant(&mut self, values: &[Value]) {
        self.line(0, &["Constant:"]);
        self.values(values);
    }

    fn item(&mut self, item: Item) {
        match item {
            Item::Node(node) => self.node(node),
            Item::Heading(heading) => self.line(0, &[heading]),
            Item::Declared(id) => self.variable(id, self.tree[id].ty, self.tree[id].qualifier),
            Item::Selector(value) => self.constant(&[value]),
        }
    }

    fn variable(&mut self, id: VariableId, ty: Type, qualifier: Qualifier) {
        let (tree, names) = (self.tree, self.names);
        self.typed_line(&["'", &names[tree[id].name], "'"], ty, qualifier, &[")"]);
        match tree[id].value {
            Some(InitialValue::Folded(values)) => self.values(&tree[values]),
            Some(InitialValue::Specialized(node)) => self.children(1, [node]),
            None => {}
        }
    }

    /// A labelled line for a node that has a value, with its operands below.
    fn operation(&mut self, node: NodeId, label: &[&str]) {
        let tree = self.tree;
        let Node { kind, ty, qualifier, .. } = tree[node];
        match kind {
            NodeKind::Intrinsic { precision, .. }
                if precision != Precision::None && precision != qualifier.precision =>
            {
                self.typed_line(label, ty, qualifier, &[", operation at ", classic_precision(precision), ")"]);
            }
            _ => self.typed_line(label, ty, qualifier, &[")"]),
        }
        tree.for_each_child(node, |child| self.later(1, Item::Node(child)));
    }

    fn node(&mut self, id: NodeId) {
        let (tree, names) = (self.tree, self.names);
        let Node { kind, ty, qualifier, at } = tree[id];
        self.at = at;
        match kind {
            NodeKind::Constant { values, .. } => self.constant(&tree[values]),
            NodeKind::String(string) => {
                self.constant(&[]);
                self.line(1, &["\"", &names[string], "\""]);
            }
            NodeKind::Variable(variable) => self.variable(variable, ty, qualifier),
            NodeKind::Function(function) => self.operation(id, &["'", &names[tree[function].name], "'"]),
            NodeKind::Unary(op, operand) => self.operation(id, &[&labels::unary(tree, op, tree[operand].ty, ty)]),
            NodeKind::Binary(op, ..) => self.operation(id, &[labels::binary(op).0]),
            NodeKind::Assign(None, ..) => self.operation(id, &["move second child to first child"]),
            NodeKind::Assign(Some(op), ..) => {
                self.operation(id, &[labels::binary(op).1, " second child into first child"]);
            }
            NodeKind::Index { index, .. } if tree[index].is_folded() => self.operation(id, &["direct index"]),
            NodeKind::Index { .. } => self.operation(id, &["indirect index"]),
            NodeKind::Member { base, index } => self.member(id, base, index),
            NodeKind::Swizzle { lanes, .. } => {
                self.operation(id, &["vector swizzle"]);
                self.later(1, Item::Heading("Sequence"));
                lanes.iter().for_each(|&lane| self.later(2, Item::Selector(Value::int(lane.into()))));
            }
            NodeKind::Construct(_) => self.operation(id, &["Construct ", &labels::constructed(tree, ty)]),
            NodeKind::Call(function, _) if tree[function].instruction.is_some() => {
                self.operation(id, &["spirv_instruction"]);
            }
            NodeKind::Call(function, _) => self.operation(id, &["Function Call: ", &names[tree[function].symbol]]),
            NodeKind::Intrinsic { intrinsic, arguments, .. } => {
                self.operation(id, &[&call_label(tree, names, self.unit, intrinsic, &tree[arguments])])
            }
            NodeKind::Comma(left, right) => self.comma(id, left, right),
            NodeKind::Select { condition, accept, reject } => {
                self.selection(id, condition, [Some(accept), Some(reject)], SelectionControl::default());
            }
            NodeKind::If { condition, accept, reject, control } => {
                self.selection(id, condition, [accept, reject], control)
            }
            NodeKind::Block { statements, .. } => {
                self.line(0, &["Sequence"]);
                self.children(1, tree[statements].iter().copied());
            }
            NodeKind::Switch { selector, body, control } => self.switch(selector, body, control),
            NodeKind::Case(None) => self.line(0, &["default: "]),
            NodeKind::Case(value) => self.branch("case: ", value),
            NodeKind::Jump(jump, value) => self.branch(labels::jump(jump), value),
            NodeKind::Loop(id) => self.repetition(&tree[id]),
            NodeKind::Definition(function) => self.definition(&tree[function]),
        }
    }

    fn member(&mut self, node: NodeId, base: NodeId, index: u32) {
        let tree = self.tree;
        let name = match tree.innermost(tree[base].ty) {
            Type::Struct(id) | Type::Reference(id) => tree[id].members.get(index as usize).map(|member| member.name),
            _ => None,
        };
        self.operation(node, &[name.map_or("", |name| &self.names[name]), ": direct index for structure"]);
        let is_anonymous = tree[base].variable().is_some_and(|variable| tree[variable].anonymous);
        self.later(1, Item::Selector(if is_anonymous { Value::uint(index) } else { Value::int(index as i32) }));
    }

    /// Commas that the checker made up to follow a call are printed as one list with it.
    fn comma(&mut self, node: NodeId, left: NodeId, mut rest: NodeId) {
        self.typed_line(&["Comma"], self.tree[node].ty, self.tree[node].qualifier, &[")"]);
        self.children(1, [left]);
        while let Node { kind: NodeKind::Comma(next, after), at: Pos::NONE, .. } = self.tree[rest] {
            self.children(1, [next]);
            rest = after;
        }
        self.children(1, [rest]);
    }

    fn selection(&mut self, node: NodeId, condition: NodeId, arms: [Option<NodeId>; 2], control: SelectionControl) {
        let Node { ty, qualifier, .. } = self.tree[node];
        self.typed_line(&["Test condition and select"], ty, qualifier, &[")", hints(control)]);
        self.section("Condition", Some(condition), None);
        self.section("true case", arms[0], Some("true case is null"));
        self.section("false case", arms[1], None);
    }

    fn switch(&mut self, selector: NodeId, body: NodeId, control: SelectionControl) {
        self.line(0, &["switch", hints(control)]);
        for (heading, node) in [("condition", selector), ("body", body)] {
            self.later(0, Item::Heading(heading));
            self.children(1, [node]);
        }
    }

    fn branch(&mut self, label: &str, value: Option<NodeId>) {
        self.line(0, &[label, if value.is_some() { " with expression" } else { "" }]);
        self.children(1, value);
    }

    fn repetition(&mut self, of: &Loop) {
        let when = |holds, text| if holds { text } else { "" };
        let LoopControl { unroll, dont_unroll, dependency_infinite, dependency_length, .. } = of.control;
        let dependency = if dependency_infinite { Some(-1) } else { dependency_length.map(u32::cast_signed) };
        let dependency = dependency.map(|length| format!(": Dependency {length}")).unwrap_or_default();
        let unrolling = if unroll { ": Unroll" } else { when(dont_unroll, ": DontUnroll") };
        self.line(0, &["Loop with condition ", when(!of.tests_first, "not "), "tested first", unrolling, &dependency]);
        self.section("Loop Condition", of.condition, Some("No loop condition"));
        self.section("Loop Body", of.body, Some("No loop body"));
        self.section("Loop Terminal Expression", of.step, None);
    }

    fn definition(&mut self, function: &Function) {
        let label = ["Function Definition: ", &self.names[function.symbol]];
        self.typed_line(&label, function.result, function.result_qualifier, &[")"]);
        self.line(1, &["Function Parameters: "]);
        function.parameters.iter().for_each(|&parameter| self.later(2, Item::Declared(parameter)));
        self.children(1, function.body);
    }
}

fn hints(control: SelectionControl) -> &'static str {
    match (control.flatten, control.dont_flatten) {
        (false, false) => "",
        (true, false) => ": Flatten",
        (false, true) => ": DontFlatten",
        (true, true) => ": Flatten: DontFlatten",
    }
}
