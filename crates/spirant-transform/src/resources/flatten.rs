//! Vulkan binds only one dimension of resources (VUID-StandaloneSpirv-UniformConstant-04655).

use spirant_ir::view::AccessChain;
use spirant_ir::{Draft, Flags, Id, Module, Section};
use spirant_spirv::Op;

use super::{bound_variables, dimensions, expose_paths, refuse_uses};
use crate::rewrite::{index_as, rewrite_each};
use crate::{Refusal, Result};

/// Makes one array of each array of arrays of resources. The last index varies fastest.
pub fn flatten_resource_arrays(module: &mut Module) -> Result<()> {
    let is_nested = bound_variables(module, |variable| dimensions(module, variable).nth(1).is_some());
    let mut nested = module.variables();
    nested.retain(|&variable| is_nested[variable]);
    if nested.is_empty() {
        return Ok(());
    }
    expose_paths(module, &is_nested);
    let reaches_element = |AccessChain { base, indices, .. }| indices.len() >= dimensions(module, base).count();
    refuse_uses(module, &is_nested, |id| module.get(id).is_some_and(reaches_element))?;
    let types = nested.iter().map(|&variable| flat_type(module, variable)).collect::<Result<Vec<Id>>>()?;

    let is_chain = |module: &Module, id| module.get(id).is_some_and(|AccessChain { base, .. }| is_nested[base]);
    rewrite_each(module, is_chain, |code, id| {
        let Some(AccessChain { op, base, indices }) = code.module.get(id) else { return id };
        let indices: Vec<Id> = indices.iter().collect();
        let inner: Vec<Id> = dimensions(code.module, base).skip(1).collect();
        let uint = code.module.int_type(32, false);
        let mut flat = index_as(code, uint, indices[0]);
        for (&array, &index) in inner.iter().zip(&indices[1..]) {
            let length = code.module.element_count(array).unwrap_or(1);
            let first = code.by(Op::IMul, flat, u64::from(length));
            let index = index_as(code, uint, index);
            flat = code.binary(Op::IAdd, first, index);
        }
        if !code.module.is_constant(flat) {
            let mark = code.module[id].flags & Flags::NON_UNIFORM;
            code.module[flat].flags |= mark;
        }
        let rest = indices[1 + inner.len()..].iter().copied();
        code.module.rewrite(id, Draft::access_chain(op, base, [flat].into_iter().chain(rest)));
        id
    });
    nested.into_iter().zip(types).for_each(|(variable, ty)| module[variable].ty = ty);
    Ok(())
}

/// The type of the variable once it is flat.
fn flat_type(module: &mut Module, variable: Id) -> Result<Id> {
    let arrays: Vec<Id> = dimensions(module, variable).collect();
    let is_unbounded = module[arrays[0]].op == Op::TypeRuntimeArray;
    let mut bounded = arrays[usize::from(is_unbounded)..].iter();
    let count = bounded.try_fold(1u32, |count, &array| count.checked_mul(module.element_count(array)?));
    let count = count.ok_or_else(|| Refusal::new(variable, "arrays of arrays whose lengths are not known"))?;
    let element = module.innermost_held(variable);
    let array = if is_unbounded {
        module.add(Section::Globals, Id::NONE, Draft::new(Op::TypeRuntimeArray, [element]))
    } else {
        let length = module.uint(count);
        module.array_type(element, length)
    };
    let class = module.storage_class(variable).expect("a variable is a pointer");
    Ok(module.pointer_type(class, array))
}
