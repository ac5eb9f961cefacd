//! The debug instructions of the core.

use spirant_spirv::Op;

use crate::error::Check;
use crate::index::Inst;

pub fn check(inst: &Inst<'_>) -> Check {
    let id = inst.word(1);
    match inst.op() {
        Op::MemberName => {
            let (ty, member) = (inst.ty(1), inst.word(2));
            ensure!(inst, ty.op == Op::TypeStruct, "%{id} is not a structure");
            ensure!(inst, member < ty.count, "%{id} has no member {member}");
        }
        Op::Line => ensure!(inst, inst.definer(1).op() == Op::String, "%{id} must be an OpString"),
        _ => {}
    }
    Ok(())
}
