//! Carries `precise` back from the objects that are declared so to the operations that compute their values.
//!
//! An *object* is a variable or a member of one, at any depth; all elements and components of it count as one. The
//! analysis ignores the order of statements: once an object is precise, so is every assignment to it, and with that
//! every object that the assignment reads.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use spirant_source::{IndexVec, index};
use spirant_spirv::Op;
use spirant_tree::intrinsic::Operation;
use spirant_tree::*;

/// Sets [`Flags::PRECISE`] on the arithmetic that feeds a precise object or result, and on the operands of it.
pub(crate) fn propagate(tree: &mut Tree, shader: &Shader) {
    let mut flow = Flow::default();
    for &global in &shader.globals {
        flow.collect(tree, global);
    }
    loop {
        if let Some((node, part)) = flow.pending_values.pop() {
            flow.mark_value(tree, node, part);
        } else if let Some(object) = flow.pending_objects.pop() {
            flow.mark_assignments(tree, object);
        } else {
            return;
        }
    }
}

index! {
    struct ObjectId
}

#[derive(Default)]
struct Object {
    /// The object that holds this one, and which member of it this is.
    parent: Option<(ObjectId, u32)>,
    members: Vec<ObjectId>,
    assignments: Vec<NodeId>,
    precise: bool,
    /// Whether the assignments to it and to all its members are marked in full.
    settled: bool,
}

/// The member of a value that is precise, as indices with the outermost last; empty if the whole value is.
type Part = SmallVec<[u32; 4]>;

#[derive(Default)]
struct Flow {
    objects: IndexVec<ObjectId, Object>,
    variables: HashMap<VariableId, ObjectId>,
    members: HashMap<(ObjectId, u32), ObjectId>,
    pending_objects: Vec<ObjectId>,
    pending_values: Vec<(NodeId, Part)>,
    /// The expressions that are marked in full, so that nested assignments are walked once.
    marked: HashSet<NodeId>,
}

impl Flow {
    /// Files each assignment under its object, and notes what is precise by declaration.
    fn collect(&mut self, tree: &Tree, global: NodeId) {
        let precise_result =
            matches!(tree[global].kind, NodeKind::Definition(function) if is_precise(tree[function].result_qualifier));
        tree.walk(global, |node| {
            match tree[node].kind {
                NodeKind::Jump(Jump::Return, Some(value)) if precise_result => self.require(value, Part::new()),
                NodeKind::Construct(arguments) if let Type::Struct(id) = tree[node].ty => {
                    for (member, &argument) in tree[id].members.iter().zip(&tree[arguments]) {
                        if is_precise(member.qualifier) {
                            self.require(argument, Part::new());
                        }
                    }
                }
                kind => {
                    if let Some((target, _)) = assignment(kind)
                        && let Some(object) = self.object(tree, target)
                    {
                        self.objects[object].assignments.push(node);
                        if is_precise(tree[target].qualifier) {
                            self.make_precise(object);
                        }
                    }
                }
            }
            true
        });
    }

    /// The object that an access path names, if it starts from a variable.
    fn object(&mut self, tree: &Tree, node: NodeId) -> Option<ObjectId> {
        let root =
            *self.variables.entry(tree.root_variable(node)?).or_insert_with(|| self.objects.push(Object::default()));
        let path: Part = tree.access_path(node).filter_map(|step| member_index(tree[step].kind)).collect();
        Some(self.descend(root, &path))
    }

    fn descend(&mut self, object: ObjectId, part: &Part) -> ObjectId {
        part.iter().rev().fold(object, |parent, &index| {
            *self.members.entry((parent, index)).or_insert_with(|| {
                let member = self.objects.push(Object { parent: Some((parent, index)), ..Object::default() });
                self.objects[parent].members.push(member);
                member
            })
        })
    }

    fn make_precise(&mut self, object: ObjectId) {
        if !std::mem::replace(&mut self.objects[object].precise, true) {
            self.pending_objects.push(object);
        }
    }

    fn require(&mut self, value: NodeId, part: Part) {
        if !part.is_empty() || self.marked.insert(value) {
            self.pending_values.push((value, part));
        }
    }

    /// Marks what is assigned to a precise object: to itself, to its members, or to what holds it.
    fn mark_assignments(&mut self, tree: &mut Tree, object: ObjectId) {
        let mut part = Part::new();
        let mut holder = object;
        while let Some((parent, index)) = self.objects[holder].parent {
            part.push(index);
            holder = parent;
            for at in 0..self.objects[holder].assignments.len() {
                self.mark_assignment(tree, self.objects[holder].assignments[at], &part);
            }
        }

        // Each object comes with the number of members that lie between it and the precise one.
        let mut within = vec![(object, 0)];
        while let Some((inner, depth)) = within.pop() {
            if std::mem::replace(&mut self.objects[inner].settled, true) && depth > 0 {
                continue;
            }
            within.extend(self.objects[inner].members.iter().map(|&member| (member, depth + 1)));
            for at in 0..self.objects[inner].assignments.len() {
                let node = self.objects[inner].assignments[at];
                self.mark_assignment(tree, node, &Part::new());
                mark_target(tree, node, depth);
            }
        }
    }

    fn mark_assignment(&mut self, tree: &mut Tree, node: NodeId, part: &Part) {
        let Some((target, value)) = assignment(tree[node].kind) else { return };
        // Aiming a reference computes nothing that it points to.
        if !part.is_empty() && tree.innermost(tree[target].ty).is_reference() {
            return;
        }
        if is_arithmetic(tree, node) {
            tree[node].qualifier.flags |= Flags::PRECISE;
        }
        self.require(value, part.clone());
    }

    fn mark_value(&mut self, tree: &mut Tree, node: NodeId, mut part: Part) {
        let Node { kind, ty, .. } = tree[node];
        if let Some(object) = self.object(tree, node) {
            if part.is_empty() {
                tree[node].qualifier.flags |= Flags::PRECISE;
            }
            let object = self.descend(object, &part);
            return self.make_precise(object);
        }
        if let Some(base) = kind.access_base() {
            tree[node].qualifier.flags |= Flags::PRECISE;
            part.extend(member_index(kind));
            return self.require(base, part);
        }
        if let (NodeKind::Construct(arguments), Type::Struct(_)) = (kind, ty)
            && let Some(index) = part.pop()
        {
            return tree[arguments].get(index as usize).map_or((), |&argument| self.require(argument, part));
        }
        let exact = tree.component(ty) == Some(Scalar::I32) && !matches!(kind, NodeKind::Unary(..));
        if is_arithmetic(tree, node) && !exact {
            tree[node].qualifier.flags |= Flags::PRECISE;
        }
        // A member is followed into the operands that have it, such as the arms of `?:`.
        tree.for_each_child(node, |operand| {
            let alike = tree.innermost(tree[operand].ty) == tree.innermost(ty);
            self.require(operand, if alike { part.clone() } else { Part::new() });
        });
    }
}

/// Marks the steps of an assignment's target that lie in the precise object, which is `depth` members further out.
fn mark_target(tree: &mut Tree, node: NodeId, mut depth: u32) {
    let mut step = assignment(tree[node].kind).map(|(target, _)| target);
    while let Some(current) = step {
        tree[current].qualifier.flags |= Flags::PRECISE;
        if member_index(tree[current].kind).is_some() {
            let Some(rest) = depth.checked_sub(1) else { return };
            depth = rest;
        }
        step = tree[current].kind.access_base();
    }
}

fn is_precise(qualifier: Qualifier) -> bool {
    qualifier.has(Flags::PRECISE)
}

fn member_index(kind: NodeKind) -> Option<u32> {
    if let NodeKind::Member { index, .. } = kind { Some(index) } else { None }
}

/// What a node writes to, and the operand that the new value comes from.
fn assignment(kind: NodeKind) -> Option<(NodeId, NodeId)> {
    use UnaryOp::*;
    match kind {
        NodeKind::Assign(_, target, value) => Some((target, value)),
        NodeKind::Unary(PreIncrement | PreDecrement | PostIncrement | PostDecrement, target) => Some((target, target)),
        _ => None,
    }
}

fn is_arithmetic(tree: &Tree, node: NodeId) -> bool {
    use BinaryOp::*;
    use UnaryOp::*;
    match tree[node].kind {
        NodeKind::Intrinsic { intrinsic, .. } => {
            matches!(tree[intrinsic].operation, Operation::Core(opcodes) if matches!(Op(opcodes.float), Op::Dot | Op::FMod))
        }
        NodeKind::Unary(op, _) => matches!(op, Negate | PreIncrement | PreDecrement | PostIncrement | PostDecrement),
        NodeKind::Binary(op, ..) | NodeKind::Assign(Some(op), ..) => {
            matches!(op, Add | Subtract | Multiply | Divide | Remainder)
                || matches!(op, VectorTimesScalar | MatrixTimesScalar)
                || matches!(op, VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix)
        }
        _ => false,
    }
}
