//! Few OpenGL drivers can demote an invocation to a helper. One that writes only its outputs can run on as it is, so
//! that its neighbours keep their derivatives, and be discarded at its end.

use spirant_ir::view::{Load, Store};
use spirant_ir::{Build, Draft, Id, Module};
use spirant_spirv::{BuiltIn, Class, Op, StorageClass};

use crate::glsl::Target;
use crate::legalize::{Code, Entry, before_returns, rewrite_each};

pub fn postpone(module: &mut Module, entry: &Entry, target: Target) {
    let is_concerned = |op| matches!(op, Op::DemoteToHelperInvocation | Op::IsHelperInvocationEXT);
    let all = || module.code();
    if target.is_vulkan
        || !target.is_fragment()
        || module.code_with(is_concerned).next().is_none()
        || all().any(|id| is_seen_by_others(module, id))
    {
        return;
    }
    let boolean = module.bool_type();
    let [no, yes] = [false, true].map(|truth| module.bool(truth));
    let flag = module.global_variable(StorageClass::Private, boolean, Some(no));
    module.name(flag, "is_demoted");
    let helper = super::built_in_input(module, BuiltIn::HelperInvocation, boolean);
    let asks = |module: &Module, id| {
        module.get(id).is_some_and(|Load { pointer, .. }| module.built_in(pointer) == Some(BuiltIn::HelperInvocation))
    };
    rewrite_each(
        module,
        |module, id| is_concerned(module[id].op) || asks(module, id),
        |code, id| {
            if code.module[id].op == Op::DemoteToHelperInvocation {
                code.store(flag, yes);
                return Id::NONE;
            }
            let [is_demoted, was_helper] = [flag, helper].map(|variable| code.load(variable));
            code.binary(Op::LogicalOr, is_demoted, was_helper)
        },
    );
    let void = module.void_type();
    let mut finish = None;
    before_returns(module, entry, |code| {
        let define = || code.define_function("discard_if_demoted", void, &[], |code, _| discard_if(code, flag));
        let finish = *finish.get_or_insert_with(define);
        code.add(void, Draft::call(finish, []));
    });
}

/// The body of a function that returns nothing.
fn discard_if(code: &mut Code<'_>, flag: Id) -> Option<Id> {
    let [taken, after] = code.labels();
    let is_set = code.load(flag);
    code.head_selection(after);
    code.branch_if(is_set, taken, after);
    code.begin(taken);
    code.terminate(Draft::bare(Op::Kill));
    code.begin(after);
    None
}

/// Whether a helper must not do it, or would do it otherwise.
fn is_seen_by_others(module: &Module, id: Id) -> bool {
    let is_own = |pointer| {
        matches!(
            module.storage_class(pointer),
            Some(StorageClass::Function | StorageClass::Private | StorageClass::Output)
        )
    };
    match module.get(id) {
        Some(Store { pointer, .. }) => !is_own(pointer),
        None => {
            module[id].op == Op::ImageWrite
                || matches!(module[id].op.class(), Class::Atomic | Class::NonUniform | Class::Group)
        }
    }
}
