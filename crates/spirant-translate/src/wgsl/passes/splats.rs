//! SPIR-V names a value several times in a splat or a swizzle. WGSL names it once, and so it needs no temporary.

use smallvec::SmallVec;
use spirant_ir::view::{Binary, CompositeConstruct, Glsl, VectorShuffle, View};
use spirant_ir::{Draft, Id, Module};
use spirant_spirv::{Op, Std450};

pub fn shorten(module: &mut Module) {
    module.edit_functions(|module, function| {
        function.body().for_each(|id| shorten_one(module, id));
        true
    });
}

fn shorten_one(module: &mut Module, id: Id) {
    if !module.is_vector(module[id].ty) {
        return;
    }
    match module.view(id) {
        View::CompositeConstruct(CompositeConstruct { parts })
            if let Some(first) = parts.get(0).filter(|&first| !module.is_vector(module[first].ty))
                && parts.iter().all(|part| part == first) =>
        {
            module.rewrite(id, Draft::construct([first]));
        }
        View::VectorShuffle(VectorShuffle { first, second, components }) if first == second => {
            let count = module.component_count(module[first].ty);
            let components: SmallVec<[u32; 4]> = components.iter().map(|index| index % count).collect();
            let nothing = module.undef(module[first].ty);
            module.rewrite(id, Draft::shuffle(first, nothing, components));
        }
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
