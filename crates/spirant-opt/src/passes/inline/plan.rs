//! Decides which functions to inline. One is inlined at all its calls or at none.

use spirant_ir::flow::Cfg;
use spirant_ir::view::{Call, FunctionHeader};
use spirant_ir::{Attribute, Function, Id, Module, Section, Table};
use spirant_spirv::{Capability, FunctionControl, FunctionParameterAttribute, Limit, Op};

use super::{else_arms, returns};
use crate::Goal;
use crate::allowance::Allowance;

/// When size is the goal, a function this small costs about as much to call as to repeat.
const SMALL: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Kept,
    Inlined,
    Unused,
}

/// Which functions to inline, of those that can be.
#[derive(Clone, Copy)]
pub(super) enum Wish<'a> {
    Best(Goal),
    Only(&'a Table<bool>),
}

#[derive(Default)]
struct Node {
    /// The function of each call that it makes, and whether that call is in a continue construct.
    calls: Vec<(usize, bool)>,
    /// How many calls to it can run.
    callers: usize,
    is_used: bool,
    /// Something other than a call refers to it.
    is_named: bool,
    runs_in_continue: bool,
    /// Whether it can end other than by returning.
    aborts: bool,
    can_inline: bool,
    /// These two grow as its own calls are inlined.
    size: usize,
    depth: u32,
}

/// The fate of each of the module's functions.
pub(super) fn decide(module: &Module, wish: Wish<'_>) -> Vec<Fate> {
    let mut nodes = call_graph(module);
    let order = callers_first(&mut nodes);
    let mut fates: Vec<Fate> = nodes.iter().map(|node| if node.is_used { Fate::Kept } else { Fate::Unused }).collect();
    let deepest_caller = nodes.iter().map(|node| node.depth).max().unwrap_or(0);
    // Specialization decides which of such a module's functions and calls exist.
    let has_variants = module.has_capability(Capability::SpecConditionalINTEL);
    let mut allowance = Allowance::for_copies(module);
    for &index in order.iter().rev() {
        let inlined =
            nodes[index].calls.iter().filter(|call| fates[call.0] == Fate::Inlined).map(|call| &nodes[call.0]);
        let (added, deepest) =
            inlined.fold((0, 0), |(size, depth), callee| (size + callee.size, callee.depth.max(depth)));
        let node = &mut nodes[index];
        node.size += added;
        node.depth += deepest;
        let control =
            module.get(module.functions[index].id).map_or(FunctionControl::None, |it: FunctionHeader| it.control);
        let growth = node.size.saturating_mul(node.callers.saturating_sub(1));
        let is_wanted = match wish {
            Wish::Only(is_wanted) => is_wanted[module.functions[index].id],
            Wish::Best(_) if control.contains(FunctionControl::DontInline) => false,
            Wish::Best(Goal::Speed) => true,
            Wish::Best(Goal::Size) => growth == 0 || node.size <= SMALL || control.contains(FunctionControl::Inline),
        };
        let is_possible = node.can_inline
            && !has_variants
            && !(node.is_named || node.aborts && node.runs_in_continue)
            && node.depth + deepest_caller < Limit::NESTING.most;
        if is_wanted && is_possible && allowance.take(growth) {
            fates[index] = Fate::Inlined;
        }
    }
    fates
}

fn call_graph(module: &Module) -> Vec<Node> {
    let mut index_of = Table::<Option<u32>>::new(module);
    (0..).zip(&module.functions).for_each(|(index, function)| index_of[function.id] = Some(index));
    let mut defined_in = Table::new(module);
    let mut nodes: Vec<Node> = Vec::new();
    let mut named: Vec<Id> = Vec::new();
    let is_function = |&used: &Id| module[used].op == Op::Function;
    for function in &module.functions {
        let constructs = function.constructs(module);
        let mut calls = Vec::new();
        for (position, block) in function.blocks.iter().enumerate() {
            for &id in block.body.iter().filter(|&&id| module.debug_op(id).is_none()) {
                if let Some(Call { function, arguments }) = module.get(id) {
                    let in_continue = constructs.around(position).in_continue;
                    calls.extend(index_of[function].map(|callee| (callee as usize, in_continue)));
                    named.extend(arguments.iter().filter(is_function));
                } else {
                    module.args(id).filter(is_function).for_each(|function| named.push(function));
                }
            }
        }
        let is_simple = returns::is_single(module, function, &constructs);
        nodes.push(Node {
            calls,
            is_named: module.is_linked(function.id),
            aborts: aborts(module, function),
            can_inline: !copies_argument(module, function)
                && (is_simple || returns::can_unify(module, function, &constructs, &mut defined_in)),
            size: function.variables.len() + function.blocks.iter().map(|block| block.bulk(module)).sum::<usize>(),
            depth: constructs.depth() + if is_simple { 0 } else { else_arms::MOST_SELECTIONS },
            ..Node::default()
        });
    }
    for section in [Section::EntryPoints, Section::Globals, Section::Trailer] {
        let used = module.section(section).iter().flat_map(|&id| module.args(id));
        used.filter(is_function).for_each(|function| named.push(function));
    }
    named.iter().filter_map(|&id| index_of[id]).for_each(|index| nodes[index as usize].is_named = true);
    nodes
}

/// Whether a call makes a private copy of what a pointer argument points to.
fn copies_argument(module: &Module, function: &Function) -> bool {
    const BY_VALUE: Attribute = Attribute::FuncParamAttr(FunctionParameterAttribute::ByVal);
    function.parameters.iter().flat_map(|&id| module.attributes(id)).any(|attribute| attribute == BY_VALUE)
}

fn aborts(module: &Module, function: &Function) -> bool {
    let is_dead_end = |&position: &usize| {
        let block = &function.blocks[position];
        module.targets(block.end).next().is_none() && !returns::is_return(module, block)
    };
    let mut dead_ends = (0..function.blocks.len()).filter(is_dead_end).peekable();
    dead_ends.peek().is_some() && {
        let cfg = Cfg::new(module, function);
        dead_ends.any(|position| position == 0 || !cfg.predecessors[position].is_empty())
    }
}

/// Counts the calls that can run, and orders the functions that they reach. Those that recursion reaches are left out.
fn callers_first(nodes: &mut [Node]) -> Vec<usize> {
    let mut pending: Vec<usize> = (0..nodes.len()).filter(|&index| nodes[index].is_named).collect();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut nodes[index].is_used, true) {
            let first = pending.len();
            pending.extend(nodes[index].calls.iter().map(|call| call.0));
            pending[first..].iter().for_each(|&callee| nodes[callee].callers += 1);
        }
    }
    let mut waiting: Vec<usize> = nodes.iter().map(|node| node.callers).collect();
    let mut order = Vec::new();
    pending.extend((0..nodes.len()).filter(|&index| nodes[index].is_used && waiting[index] == 0));
    while let Some(index) = pending.pop() {
        order.push(index);
        for call in 0..nodes[index].calls.len() {
            let (callee, in_continue) = nodes[index].calls[call];
            nodes[callee].runs_in_continue |= in_continue || nodes[index].runs_in_continue;
            waiting[callee] -= 1;
            pending.extend((waiting[callee] == 0).then_some(callee));
        }
    }
    order
}
