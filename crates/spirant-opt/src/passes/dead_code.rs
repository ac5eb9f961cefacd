//! Removes whatever no effect depends on: instructions, whole selections and loops, functions and declarations.
//!
//! Everything starts dead. A live instruction brings to life its operands and the construct around it; a live
//! construct, its own branches and all that break from it or continue it; a live variable, the stores to it.

use std::cell::LazyCell;

use spirant_ir::flow::{Cfg, Construct};
use spirant_ir::view::{Description, ForwardPointer, Variable};
use spirant_ir::{Flags, Function, Id, Module, Place, PlaceId, Purity, Section, Table};
use spirant_spirv::{BuiltIn, Class, Op, StorageClass};

use crate::context::{Context, Preserved};

pub fn remove_dead_code(module: &mut Module, context: &mut Context) -> bool {
    let mut links = Vec::with_capacity(module.bound() / 4);
    links.push(Link::default());
    let mut graph =
        Liveness { module, nodes: Table::new(module), links, pending: Vec::with_capacity(module.bound() / 4) };
    module.functions.iter().for_each(|function| graph.link_function(function));
    graph.mark_roots(context.preserved);
    graph.propagate();
    let nodes = graph.nodes;
    let is_live = |id: Id| nodes[id].is_live;

    let count = module.functions.len();
    module.functions.retain(|function| is_live(function.id));
    let changed = module.edit_functions(|module, function| {
        // One that has settled may yet lose its stores to a variable that no other function reads any more.
        let changed = sweep(module, function, is_live);
        context.progress.note(function, changed)
    });
    module.drop_from_interfaces(|id| !is_live(id));
    module.retain(Section::Globals, |_, id| is_live(id));
    changed || count != module.functions.len()
}

fn sweep(module: &mut Module, function: &mut Function, is_live: impl Fn(Id) -> bool) -> bool {
    let size = function.size();
    let mut lost_construct = false;
    function.variables.retain(|&id| is_live(id));
    for block in &mut function.blocks {
        block.phis.retain(|&id| is_live(id));
        block.body.retain(|&id| is_live(id));
        if let Some(exit) = module.merge_target(block).filter(|_| !is_live(block.merge)) {
            block.jump(module, exit);
            // What only this branch's place referred to is about to go.
            module[block.end].place = PlaceId::NONE;
            lost_construct = true;
        }
    }
    if lost_construct {
        function.normalize(module);
    }
    size != function.size()
}

#[derive(Clone, Copy, Default)]
struct Node {
    is_live: bool,
    /// The merge instruction of the construct that it is in. For a label, that of the construct that the block leaves.
    control: Id,
    /// The first of the links to what lives if this does, besides its operands.
    dependents: u32,
}

#[derive(Clone, Copy, Default)]
struct Link {
    id: Id,
    /// Something else that must be live too.
    condition: Id,
    next: u32,
}

struct Liveness<'m> {
    module: &'m Module,
    nodes: Table<Node>,
    links: Vec<Link>,
    pending: Vec<Id>,
}

impl Liveness<'_> {
    /// Has `id` live if both `cause` and `condition` do. It waits on `condition` only after `cause` is live.
    #[inline]
    fn link(&mut self, cause: Id, condition: Id, id: Id) {
        let next = std::mem::replace(&mut self.nodes[cause].dependents, self.links.len() as u32);
        self.links.push(Link { id, condition, next });
    }

    fn link_function(&mut self, function: &Function) {
        let module = self.module;
        let owner = function.id;
        function.parameters.iter().for_each(|&id| self.link(owner, owner, id));
        let cfg = LazyCell::new(|| Cfg::new(module, function));
        let constructs = function.constructs(module);
        let control = |construct: &Construct| construct.header.map_or(owner, |header| function.blocks[header].merge);
        for (position, block) in function.blocks.iter().enumerate() {
            let outer = control(constructs.around(position));
            let inner = control(constructs.of_terminator(position));
            let within = if module[block.merge].op == Op::LoopMerge { inner } else { outer };
            block.phis.iter().chain(&block.body).for_each(|&id| self.nodes[id].control = within);
            block.body.iter().for_each(|&id| self.link_effects(owner, within, id));
            self.nodes[block.label].control = inner;
            self.nodes[block.end].control = inner;
            if let Some(exit) = constructs.header(position).merge() {
                self.nodes[block.merge].control = outer;
                // Skipping a construct that never reaches its end would make that end reachable.
                if cfg.predecessors[exit].is_empty() {
                    self.link(outer, owner, block.merge);
                }
            }
            let is_way_out = module.targets(block.end).next().is_none() && module[block.end].op != Op::Unreachable;
            self.link(if is_way_out { owner } else { inner }, owner, block.end);
            for target in module.targets(block.end) {
                if let Some(jumped) = constructs.jumped(position, module.position(target)) {
                    self.link(function.blocks[jumped].merge, owner, block.end);
                }
            }
        }
    }

    #[inline]
    fn link_effects(&mut self, owner: Id, control: Id, id: Id) {
        let module = self.module;
        if module.purity(id) != Purity::Effects {
            return;
        }
        // A plain load has no effects, so this is a store.
        let written = module.plainly_accessed(id).map(|pointer| module.root(pointer));
        if let Some(root) = written.filter(|&root| is_unobserved(module, root)) {
            self.link(root, owner, id);
        } else if let Some(Description { subject, .. }) = module.get(id) {
            self.link(if module.is_constant(subject) { control } else { subject }, control, id);
        } else {
            self.link(owner, owner, id);
        }
    }

    fn mark_roots(&mut self, preserved: Preserved) {
        let module = self.module;
        for &entry in module.section(Section::EntryPoints) {
            let is_variable = |id: Id| matches!(module[id].op, Op::Variable | Op::UntypedVariableKHR);
            module.args(entry).filter(|&id| preserved.interface || !is_variable(id)).for_each(|id| self.mark(id));
        }
        // A capability or an extension may hang on a specialization constant.
        for section in [Section::Capabilities, Section::Extensions, Section::Modes, Section::Trailer] {
            module.section(section).iter().for_each(|&id| self.mark(id));
        }
        for &id in module.section(Section::Globals) {
            if let Some(ForwardPointer { pointer, .. }) = module.get(id) {
                self.link(pointer, pointer, id);
            } else if is_root(module, id, preserved) {
                self.mark(id);
            }
        }
        for function in module.functions.iter().filter(|function| module.is_linked(function.id)) {
            self.mark(function.id);
        }
    }

    #[inline]
    fn mark(&mut self, id: Id) {
        if id.is_some() && !std::mem::replace(&mut self.nodes[id].is_live, true) {
            self.pending.push(id);
        }
    }

    fn propagate(&mut self) {
        let module = self.module;
        while let Some(id) = self.pending.pop() {
            let inst = module[id];
            let node = self.nodes[id];
            self.mark(inst.ty);
            self.mark(node.control);
            // A phi needs the branches that lead to it, but a branch does not need those of its targets.
            module
                .args(id)
                .filter(|&used| inst.op == Op::Phi || module[used].op != Op::Label)
                .for_each(|used| self.mark(used));
            // A decoration may have ids as operands. Copies of an instruction share their list of them.
            if inst.flags.contains(Flags::DECORATED) && !module.notes(id).take(1).any(|last| self.nodes[last].is_live) {
                module.notes(id).for_each(|note| self.mark(note));
            }
            if inst.place != PlaceId::NONE {
                let Place { debug_line, scope, .. } = module.place(inst.place);
                self.mark(debug_line);
                self.mark(scope);
            }
            let mut next = node.dependents;
            while next != 0 {
                let link = self.links[next as usize];
                next = link.next;
                if self.nodes[link.condition].is_live {
                    self.mark(link.id);
                } else {
                    self.link(link.condition, link.condition, link.id);
                }
            }
        }
    }
}

/// Whether only this module's own loads can see what is stored to a variable.
fn is_unobserved(module: &Module, root: Id) -> bool {
    module.get(root).is_some_and(|Variable { class, .. }| match class {
        StorageClass::Function | StorageClass::Private => true,
        // Workgroup blocks overlay one another.
        StorageClass::Workgroup => {
            module.held_type(root).is_some_and(|ty| !module[ty].flags.contains(Flags::DECORATED))
        }
        _ => false,
    })
}

fn is_root(module: &Module, id: Id, preserved: Preserved) -> bool {
    use StorageClass as Storage;
    let is_decorated = module[id].flags.contains(Flags::DECORATED);
    match module[id].op {
        _ if is_decorated && module.is_linked(id) => true,
        Op::Variable | Op::UntypedVariableKHR => match module.storage_class(id) {
            Some(Storage::Private | Storage::Workgroup) => false,
            Some(Storage::Uniform | Storage::UniformConstant | Storage::StorageBuffer) => preserved.bindings,
            Some(Storage::PushConstant | Storage::AtomicCounter) => preserved.bindings,
            _ => true,
        },
        Op::Undef => false,
        op if op.class() == Class::ConstantCreation => {
            is_decorated
                && (module.built_in(id) == Some(BuiltIn::WorkgroupSize)
                    || preserved.spec_constants && module.spec_id(id).is_some())
        }
        op => op.class() != Class::TypeDeclaration,
    }
}
