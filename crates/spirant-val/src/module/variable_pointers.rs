//! What a variable pointer of `SPV_KHR_variable_pointers` may point to.
//!
//! That depends on where it came from, through selections, variables and calls. So each pointer is a node of a graph,
//! and what is known of it flows along the edges. A node can change only a few times, which keeps the work linear.

use spirant_spirv::read::IdMap;
use spirant_spirv::{Op, StorageClass};

use crate::error::Check;
use crate::index::{Holds, Index, Inst, Type};

/// The variables from which a pointer may derive.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Origin {
    #[default]
    Unknown,
    One(u32),
    Several,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Facts {
    is_variable: bool,
    in_matrix: bool,
    at_block_array: bool,
    origin: Origin,
}

impl Facts {
    fn or(self, other: Self) -> Self {
        Self {
            is_variable: self.is_variable || other.is_variable,
            in_matrix: self.in_matrix || other.in_matrix,
            at_block_array: self.at_block_array || other.at_block_array,
            origin: match (self.origin, other.origin) {
                (Origin::Unknown, origin) | (origin, Origin::Unknown) => origin,
                (a, b) if a == b => a,
                _ => Origin::Several,
            },
        }
    }
}

/// A function stands for the pointers that it returns, and a pointer to pointers for those that are stored there.
struct Flows<'a> {
    index: &'a Index<'a>,
    facts: IdMap<Facts>,
    edges: Vec<(u32, u32)>,
}

pub fn check(index: &Index<'_>) -> Check {
    let applies = has!(index, VariablePointersStorageBuffer) && index.has_logical_addressing();
    if !applies || index.options.relaxes_pointers() {
        return Ok(());
    }
    let mut flows = Flows { index, facts: index.module.id_map(), edges: Vec::new() };
    index.instructions().try_for_each(|inst| flows.add(&inst))?;
    flows.spread();
    index.instructions().try_for_each(|inst| flows.check(&inst))
}

/// The words of an access chain's base and of its first index into that.
fn chain(op: Op) -> Option<(usize, usize)> {
    match op {
        ops![AccessChain InBoundsAccessChain] => Some((3, 4)),
        ops![PtrAccessChain InBoundsPtrAccessChain] => Some((3, 5)),
        ops![UntypedAccessChainKHR UntypedInBoundsAccessChainKHR] => Some((4, 5)),
        ops![UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR] => Some((4, 6)),
        _ => None,
    }
}

fn may_vary(ty: &Type) -> bool {
    ty.is_pointer() && ty.holds.contains(Holds::VARIABLE_POINTER)
}

/// Whether an access chain ends at a matrix or within one.
fn meets_matrix(inst: &Inst<'_>, base: usize, first: usize) -> bool {
    let index = inst.index;
    let mut ty = if base == 4 { inst.ty(3) } else { index.ty(inst.type_of(base).element) };
    for at in first..inst.len() {
        if ty.op == Op::TypeMatrix {
            break;
        }
        let member = inst.constant(at).and_then(|position| index.members(ty).get(position as usize));
        ty = index.ty(member.copied().unwrap_or(ty.element));
    }
    ty.op == Op::TypeMatrix
}

impl Flows<'_> {
    fn add(&mut self, inst: &Inst<'_>) -> Check {
        let (index, op, id) = (self.index, inst.op(), inst.word(2));
        match op {
            Op::Store if may_vary(inst.type_of(2)) => self.edges.push((inst.word(2), inst.word(1))),
            Op::ReturnValue if may_vary(inst.type_of(1)) => {
                let function = index.function_around(inst.offset()).map_or(0, |function| function.offset);
                self.edges.push((inst.word(1), index.at(function).word(2)));
            }
            Op::FunctionCall => self.pass_arguments(inst)?,
            _ => {}
        }
        if !op.has_result_type() || !inst.result_type().is_pointer() {
            return Ok(());
        }
        if let Some((base, first)) = chain(op) {
            self.derive(inst.word(base), id);
            self.facts[id].in_matrix = meets_matrix(inst, base, first);
            self.facts[id].is_variable = first > base + 1 && may_vary(inst.result_type());
        } else if op == Op::CopyObject {
            self.derive(inst.word(3), id);
        } else if may_vary(inst.result_type()) {
            let sources = match op {
                ops![Load FunctionCall] => &inst.words_from(3)[..1],
                Op::Select => inst.words_from(4),
                Op::Phi => inst.words_from(3),
                _ => &[],
            };
            self.edges.extend(sources.iter().map(|&source| (source, id)));
            self.facts[id].is_variable = !sources.is_empty() || op == Op::ConstantNull;
            if let Some(global) = index.global(id) {
                self.facts[id].origin = Origin::One(id);
                self.facts[id].at_block_array = index.is_block_array(index.ty(global.data));
            }
        } else if op == Op::Variable && inst.len() > 4 {
            self.edges.push((inst.word(4), id));
        }
        Ok(())
    }

    fn derive(&mut self, from: u32, to: u32) {
        let ty = self.index.type_of(to);
        if may_vary(ty) {
            self.edges.push((from, to));
        } else if self.index.ty(ty.element).holds.contains(Holds::VARIABLE_POINTER) {
            // What is stored through either can be loaded through the other.
            self.edges.extend([(from, to), (to, from)]);
        }
    }

    fn pass_arguments(&mut self, call: &Inst<'_>) -> Check {
        let mut arguments = call.words_from(4);
        let mut parameter = call.definer(3);
        while !arguments.is_empty() {
            self.index.revisit(1)?;
            parameter = parameter.next();
            if parameter.op() == Op::FunctionParameter {
                self.derive(arguments[0], parameter.word(2));
                arguments = &arguments[1..];
            }
        }
        Ok(())
    }

    fn spread(&mut self) {
        self.edges.sort_unstable();
        let mut pending: Vec<_> = self.edges.iter().map(|&(from, _)| from).collect();
        pending.dedup();
        while let Some(from) = pending.pop() {
            let rest = &self.edges[self.edges.partition_point(|edge| edge.0 < from)..];
            for &(_, to) in rest.iter().take_while(|edge| edge.0 == from) {
                let user = self.index.inst(to);
                let mut incoming = self.facts[from];
                incoming.at_block_array &= chain(user.op()).is_none_or(|(_, first)| first == user.len());
                let merged = self.facts[to].or(incoming);
                if std::mem::replace(&mut self.facts[to], merged) != merged {
                    pending.push(to);
                }
            }
        }
    }

    fn check(&self, inst: &Inst<'_>) -> Check {
        let (index, op) = (self.index, inst.op());
        let is_variable = |at| may_vary(inst.type_of(at)) && self.facts[inst.word(at)].is_variable;
        let pointee = match op {
            ops![ArrayLength UntypedArrayLengthKHR] => {
                ensure!(inst, !is_variable(inst.len() - 2), "an array behind a variable pointer has no known length");
                return Ok(());
            }
            Op::Load if is_variable(3) => inst.result_type(),
            Op::Store if is_variable(1) => inst.type_of(2),
            _ if op.has_result_type() && op != Op::Function && is_variable(2) => {
                self.check_pointer(inst)?;
                index.ty(inst.result_type().element)
            }
            _ => return Ok(()),
        };
        ensure!(inst, !pointee.holds.contains(Holds::MATRIX), "a variable pointer cannot point to what holds a matrix");
        Ok(())
    }

    fn check_pointer(&self, inst: &Inst<'_>) -> Check {
        let (index, ty, facts) = (self.index, inst.result_type(), self.facts[inst.word(2)]);
        ensure!(inst, !facts.in_matrix, "a variable pointer cannot point into a matrix");
        let at_block_array = facts.at_block_array || index.is_block_array(index.ty(ty.element));
        ensure!(inst, !at_block_array, "a variable pointer cannot point to an array of blocks");
        let chooses = is!(inst.op(), Op: Select Phi) && ty.storage == StorageClass::StorageBuffer;
        let is_enabled = !chooses || facts.origin != Origin::Several || has!(index, VariablePointers);
        ensure!(inst, is_enabled, "a choice between buffers needs the capability VariablePointers");
        Ok(())
    }
}
