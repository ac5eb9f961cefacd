//! The steps from a checked program to its module.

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
    let Lowered { mut code, mut memory, interface } = lower(&tree, names, options)?;
    drop(tree);
    if interface.kernels.is_empty() {
        return fail(Pos::NONE, Expected { wanted: "a kernel, as Vulkan takes no module without an entry point" });
    }
    interface.add_entry_points(&mut code.module, options);
    code.module.normalize();
    // What is cheap to inline goes first, so that large functions are tidy by the time that they are copied.
    inline(&mut code.module);
    let unresolved = memory.functions_to_inline(&code.module);
    if !unresolved.is_empty() {
        set_control(&mut code.module, &unresolved, FunctionControl::Inline);
        inline(&mut code.module);
    }
    memory.resolve(&mut code)?;
    code.module.normalize();
    optimize(&mut code.module);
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

/// Inlines for size, since drivers inline the rest, and does all else for speed.
fn optimize(module: &mut Module) {
    run(module, Step::Pass(Pass::Inline(Goal::Size)));
    let functions: Vec<Id> = module.functions.iter().map(|function| function.id).collect();
    set_control(module, &functions, FunctionControl::DontInline);
    run(module, Step::Optimize(Goal::Speed));
    set_control(module, &functions, FunctionControl::None);
    // Lowering has taken all vectors apart.
    for pass in [Pass::Vectorize, Pass::Simplify, Pass::RemoveDeadCode] {
        run(module, Step::Pass(pass));
    }
}

fn set_control(module: &mut Module, functions: &[Id], control: FunctionControl) {
    for &id in functions {
        if let Some(FunctionHeader { signature, .. }) = module.get(id) {
            module.rewrite(id, Draft::function(control, signature));
        }
    }
}
