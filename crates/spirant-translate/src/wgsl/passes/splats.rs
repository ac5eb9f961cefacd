//! Where WGSL takes a scalar beside a vector, a splat need not be spelled.

use spirant_ir::view::{Binary, Glsl, View};
use spirant_ir::{Draft, Id, Module};
use spirant_spirv::{Op, Std450};

pub fn shorten(module: &mut Module) {
    module.edit_functions(|module, function| {
        function.body().for_each(|id| {
            if is_arithmetic(module[id].op) || module[id].op == Op::ExtInst {
                shorten_one(module, id);
            }
        });
        true
    });
}

fn shorten_one(module: &mut Module, id: Id) {
    if !module.is_vector(module[id].ty) {
        return;
    }
    match module.view(id) {
        // These take a scalar on either side (WGSL, "Arithmetic Expressions").
        View::Binary(Binary { op, left, right }) if is_arithmetic(op) => {
            match (scalar_of(module, left), scalar_of(module, right)) {
                (_, Some(right)) => module.rewrite(id, Draft::binary(op, left, right)),
                (Some(left), _) => module.rewrite(id, Draft::binary(op, left, right)),
                _ => {}
            }
        }
        View::Glsl(Glsl { function: Std450::FMix, arguments })
            if let Some(scalar) = arguments.get(2).and_then(|weight| scalar_of(module, weight))
                && let Some(weight) = module.uses(id).last() =>
        {
            module.redirect(weight, scalar);
        }
        _ => {}
    }
}

fn is_arithmetic(op: Op) -> bool {
    matches!(op, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::IAdd | Op::ISub | Op::IMul | Op::SDiv | Op::UDiv)
}

/// The one value of all components of a vector.
fn scalar_of(module: &Module, vector: Id) -> Option<Id> {
    let first = module.args(vector).next().filter(|&first| !module.is_vector(module[first].ty))?;
    let is_listed = matches!(module[vector].op, Op::CompositeConstruct | Op::ConstantComposite);
    (is_listed && module.args(vector).all(|part| part == first)).then_some(first)
}
