//! The steps from a checked program to its module.

use hashbrown::HashSet;
use spirant_ir::view::FunctionHeader;
use spirant_ir::{Draft, Id, Module, Section};
use spirant_opt::{Goal, Pass, Step};
use spirant_source::{Names, Pos};
use spirant_spirv::{FunctionControl, Limit, Op};

use crate::Options;
use crate::lower::{Lowered, lower};
use crate::problems::*;
use crate::tree::Tree;

pub fn generate(tree: Tree, names: &Names, options: &Options) -> Result<Vec<u32>> {
    let Lowered { mut code, mut memory, interface, with_tags } = lower(&tree, names, options)?;
    drop(tree);
    if interface.kernels.is_empty() {
        return fail(Pos::NONE, Expected { wanted: "a kernel, as Vulkan takes no module without an entry point" });
    }
    interface.add_entry_points(&mut code.module, options);
    code.module.normalize();
    // What is cheap to inline goes first, so that large functions are tidy by the time that they are copied.
    inline(&mut code.module);
    if mark_for_inlining(&mut code.module, &with_tags) {
        inline(&mut code.module);
    }
    memory.resolve(&mut code)?;
    code.module.normalize();
    run(&mut code.module, Step::Optimize(Goal::Size));
    if options.zeroes_undefined_values {
        zero_undefined_values(&mut code.module);
    }
    interface.describe(&mut code, &memory, options);
    let module = &code.module;
    let globals = module.section(Section::Globals).iter().filter(|&&id| module[id].op == Op::Variable);
    Limit::GLOBALS.check(globals.count(), Pos::NONE)?;
    module.write().or_else(|limit| limit.fail(Pos::NONE))
}

fn run(module: &mut Module, step: Step) {
    _ = step.run(module, Default::default(), &mut |_, _| {});
}

/// Inlines, and finds the constants that this brings out.
fn inline(module: &mut Module) {
    use Pass::*;
    for pass in [Inline(Goal::Size), MergeBlocks, Localize, Promote, Simplify, Prune] {
        run(module, Step::Pass(pass));
    }
}

fn zero_undefined_values(module: &mut Module) {
    let undefined: Vec<Id> =
        module.section(Section::Globals).iter().copied().filter(|&id| module.is_undef(id)).collect();
    undefined.into_iter().for_each(|id| module.rewrite(id, Draft::new(Op::ConstantNull, [0u32; 0])));
}

/// Says whether any of the functions is left.
fn mark_for_inlining(module: &mut Module, functions: &HashSet<Id>) -> bool {
    let left: Vec<Id> = module.functions.iter().map(|it| it.id).filter(|id| functions.contains(id)).collect();
    for &id in &left {
        if let Some(FunctionHeader { signature, .. }) = module.get(id) {
            module.rewrite(id, Draft::function(FunctionControl::Inline, signature));
        }
    }
    !left.is_empty()
}
