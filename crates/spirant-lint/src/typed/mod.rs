//! The rules for the typed tree of GLSL and SkSL.

mod code;
mod interface;
mod unused;

use spirant_source::{IndexVec, Pos, Reach};
use spirant_tree::*;

use self::code::{Part, Typed};
use crate::{Linter, Signature};

/// How often each variable is named, apart from its declaration.
type Mentions = IndexVec<VariableId, u32>;

impl Linter<'_> {
    /// Checks all the functions of a tree, and the interfaces of the stages that it has been linked into. Bindings are
    /// checked if resources of all kinds `share_bindings`, as they do in Vulkan.
    pub fn check_tree<'s>(&mut self, tree: &Tree, stages: impl IntoIterator<Item = &'s Shader>, share_bindings: bool) {
        let bodies = written_functions(tree).filter_map(|function| {
            let &Function { name, name_at, at, end, result, body, flags, .. } = function;
            let at =
                if flags.contains(FunctionFlags::PROTOTYPED) { at.reaching(Reach::Operation) } else { name_at.into() };
            Some((Signature { name, at, end, has_result: result != Type::Void }, Part::Statement(body?)))
        });
        self.follow(&Typed(tree), bodies);
        let uses = self.survey(tree);
        self.check_unused(tree, &uses.mentions);
        for shader in stages.into_iter().filter(|shader| shader.entry_point.is_some()) {
            self.check_outputs(tree, shader, &uses);
            if share_bindings {
                self.check_bindings(tree, shader);
            }
        }
    }

    /// Goes through the nodes as they are stored, and so also meets those that folding has cut off.
    fn survey(&mut self, tree: &Tree) -> Uses {
        let count = tree.variables.len();
        let mut uses = Uses { mentions: IndexVec::filled(count), is_written: IndexVec::filled(count) };
        let mut write = |place: NodeId| tree.root_variable(place).into_iter().for_each(|id| uses.is_written[id] = true);
        for (id, &Node { kind, ty, at, .. }) in tree.nodes.iter() {
            let is_float = || ty.scalar().is_some_and(Scalar::is_float);
            match kind {
                NodeKind::Variable(variable) => uses.mentions[variable] += u32::from(at != tree[variable].at),
                NodeKind::Constant { origin: Origin::Computed, values } if ty.is_scalar() && is_float() => {
                    self.check_float_constant(at, tree[values][0].as_f64());
                }
                NodeKind::Unary(UnaryOp::Convert, operand) if is_float() && is_reciprocal(tree, operand) => {
                    self.check_reciprocal(tree[operand].at);
                }
                NodeKind::Assign(_, place, _) => write(place),
                NodeKind::Unary(op, place) if code::is_update(op) => write(place),
                NodeKind::Call(_, arguments) | NodeKind::Intrinsic { arguments, .. } => {
                    let places =
                        tree[arguments].iter().enumerate().filter(|&(index, _)| code::may_write(tree, id, index));
                    places.for_each(|(_, &place)| write(place));
                }
                _ => {}
            }
        }
        uses
    }
}

struct Uses {
    mentions: Mentions,
    is_written: IndexVec<VariableId, bool>,
}

/// The definitions that are not the compiler's own.
fn written_functions(tree: &Tree) -> impl Iterator<Item = &Function> {
    tree.functions.iter().map(|(_, function)| function).filter(|function| function.end != Pos::NONE)
}

fn is_reciprocal(tree: &Tree, node: NodeId) -> bool {
    let NodeKind::Binary(BinaryOp::Divide, dividend, _) = tree[node].kind else { return false };
    tree[node].ty.scalar().is_some_and(Scalar::is_integer)
        && tree.scalar_constant(dividend).is_some_and(|value| value.as_u64() == 1)
}
