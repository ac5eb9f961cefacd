//! Functions, calls, and the operands of control flow. Its shape is the subject of `flow`.

use smallvec::SmallVec;
use spirant_spirv::{Decoration, LinkageType, LoopControl, Op, SelectionControl, StorageClass, Version};

use super::memory;
use crate::error::Check;
use crate::index::Inst;

pub fn check(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    match inst.op() {
        Op::Function => check_signature(inst)?,
        Op::FunctionCall => check_call(inst)?,
        ops![Return ReturnValue] => check_return(inst)?,
        Op::Phi => check_phi(inst)?,
        Op::BranchConditional => {
            ensure!(inst, matches!(inst.len(), 4 | 6), "a branch has two weights or none");
            let differ = index.version < Version::V1_6 || inst.word(2) != inst.word(3);
            ensure!(inst, differ, "from SPIR-V 1.6 on, the two targets must differ");
        }
        Op::Switch => check_cases(inst)?,
        ops![LifetimeStart LifetimeStop] => {
            let class = inst.type_of(1).storage;
            ensure!(
                inst,
                class == StorageClass::Function,
                "only a Function pointer has a lifetime, not a {class:?} one"
            );
        }
        Op::SelectionMerge => {
            let both = SelectionControl::Flatten | SelectionControl::DontFlatten;
            ensure!(inst, !SelectionControl(inst.word(2)).contains(both), "Flatten and DontFlatten exclude each other");
        }
        Op::LoopMerge => check_loop(inst)?,
        _ => {}
    }
    Ok(())
}

/// The ids of the return type and the parameter types of the function with this id.
pub fn signature<'a>(inst: &Inst<'a>, id: u32) -> Check<(u32, &'a [u32])> {
    let function = inst.index.inst(id);
    ensure!(inst, function.op() == Op::Function, "%{id} is not a function");
    let ty = function.definer(4);
    ensure!(function, ty.op() == Op::TypeFunction, "%{} is not a function type", function.word(4));
    Ok((ty.word(2), ty.words_from(3)))
}

fn check_signature(inst: &Inst<'_>) -> Check {
    let (index, id) = (inst.index, inst.word(2));
    let (result, mut parameters) = signature(inst, id)?;
    inst.expect_result(result)?;
    let mut next = inst.next();
    // Debug information may stand among the parameters.
    while is!(next.op(), Op: FunctionParameter Line NoLine ExtInst) {
        if next.op() == Op::FunctionParameter {
            let Some(&ty) = parameters.split_off_first() else { fail!(next, "%{id}'s type has no more parameters") };
            next.expect_result(ty)?;
        }
        next = next.next();
    }
    ensure!(inst, parameters.is_empty(), "the function has fewer parameters than its type");
    let has_body = index.function(id).is_some_and(|function| !function.blocks.is_empty());
    ensure!(inst, has_body != is_imported(inst, id), "a function must either have a body or be imported");
    Ok(())
}

pub fn is_imported(inst: &Inst<'_>, id: u32) -> bool {
    has!(inst.index, Linkage)
        && inst.index.decorations.of_kind(id, Decoration::LinkageAttributes).iter().any(|decorated| {
            let stated = inst.index.at(decorated.offset());
            stated.word(stated.len() - 1) == LinkageType::Import.0
        })
}

fn check_call(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    let (result, parameters) = signature(inst, inst.word(3))?;
    inst.expect_result(result)?;
    ensure!(inst, inst.len() - 4 == parameters.len(), "%{} takes {} arguments", inst.word(3), parameters.len());
    memory::check_variable_pointer(inst, inst.result_type())?;
    for (at, &parameter) in (4..).zip(parameters) {
        let (ty, wanted) = (inst.type_of(at), index.ty(parameter));
        let is_alike = || {
            let (given, taken) = (index.ty(ty.element), index.ty(wanted.element));
            ty.is_pointer() && wanted.is_pointer() && index.logically_match(given, taken)
        };
        if !(index.options.before_hlsl_legalization && is_alike()) {
            inst.expect_type(at, parameter)?;
        }
        if index.is_logical_pointer(ty) && !index.options.relaxes_pointers() {
            check_pointer_argument(inst, at)?;
        }
    }
    Ok(())
}

fn check_pointer_argument(inst: &Inst<'_>, at: usize) -> Check {
    let (id, class) = (inst.word(at), inst.type_of(at).storage);
    if inst.index.allows_variable_pointers(class) || class == StorageClass::UniformConstant {
        return Ok(());
    }
    let passes = is!(class, StorageClass: Function Private Workgroup AtomicCounter TileImageEXT);
    ensure!(inst, passes, "the capabilities do not allow passing %{id}, a {class:?} pointer");
    let is_whole = is!(inst.definer(at).op(), Op: Variable UntypedVariableKHR FunctionParameter);
    ensure!(inst, is_whole, "the pointer %{id} must be a variable or a parameter");
    Ok(())
}

fn check_return(inst: &Inst<'_>) -> Check {
    let Some(function) = inst.index.function_around(inst.offset()) else { return Ok(()) };
    let result = inst.index.at(function.offset).result_type();
    let is_void = result.op == Op::TypeVoid;
    ensure!(inst, is_void == (inst.op() == Op::Return), "the function returns %{}", result.id);
    if is_void {
        Ok(())
    } else {
        inst.expect_type(1, result.id).and_then(|()| memory::check_variable_pointer(inst, result))
    }
}

fn check_phi(inst: &Inst<'_>) -> Check {
    let (index, result) = (inst.index, inst.result_type());
    let is_handle = is!(result.op, Op: TypeImage TypeSampler TypeSampledImage)
        && !has!(index, BindlessTextureNV)
        && !index.options.before_hlsl_legalization;
    ensure!(inst, result.op != Op::TypeVoid && !is_handle, "OpPhi cannot have the type %{}", result.id);
    memory::check_variable_pointer(inst, result)?;
    (3..inst.len()).step_by(2).try_for_each(|at| inst.expect_type(at, result.id))
}

fn check_cases(inst: &Inst<'_>) -> Check {
    let literal_words = inst.type_of(1).width.div_ceil(32) as usize;
    let cases = inst.words_from(3).chunks_exact(literal_words + 1);
    let limit = inst.index.options.limits.switch_branches;
    ensure!(inst, cases.len() <= limit as usize, "the switch has over {limit} cases");
    let mut values: SmallVec<[_; 16]> = cases.map(|case| &case[..literal_words]).collect();
    values.sort_unstable();
    ensure!(inst, values.is_sorted_by(|a, b| a < b), "two cases have the same value");
    Ok(())
}

fn check_loop(inst: &Inst<'_>) -> Check {
    ensure!(inst, inst.word(1) != inst.word(2), "the merge block and the continue target must differ");
    let control = LoopControl(inst.word(3));
    let unrolls = control.intersects(LoopControl::Unroll | LoopControl::PeelCount | LoopControl::PartialCount);
    let conflicts = unrolls && control.contains(LoopControl::DontUnroll);
    ensure!(inst, !conflicts, "DontUnroll excludes Unroll, PeelCount and PartialCount");
    if control.contains(LoopControl::IterationMultiple) {
        let before =
            control & (LoopControl::DependencyLength | LoopControl::MinIterations | LoopControl::MaxIterations);
        ensure!(inst, inst.word(4 + before.0.count_ones() as usize) != 0, "IterationMultiple must be more than 0");
    }
    Ok(())
}
