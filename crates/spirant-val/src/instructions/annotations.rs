//! The operands of names, lines and decoration groups. Decorations themselves are the subject of `module`.

use hashbrown::HashSet;
use spirant_spirv::Op;

use crate::error::Check;
use crate::index::Inst;

pub fn check(inst: &Inst<'_>) -> Check {
    let (id, is_group) = (inst.word(1), |at| inst.definer(at).op() == Op::DecorationGroup);
    if is!(inst.op(), Op: GroupDecorate GroupMemberDecorate) {
        let is_earlier = inst.definer(1).offset() < inst.offset();
        ensure!(inst, is_group(1) && is_earlier, "%{id} is not an earlier decoration group");
    }
    match inst.op() {
        Op::MemberName => check_member(inst, 1)?,
        Op::Line => ensure!(inst, inst.definer(1).op() == Op::String, "%{id} must be an OpString"),
        Op::GroupDecorate => {
            ensure!(inst, !(2..inst.len()).any(is_group), "a group cannot decorate a group");
            let mut seen = HashSet::new();
            for target in inst.words_from(2) {
                ensure!(inst, seen.insert(target), "%{target} is listed more than once");
            }
        }
        Op::GroupMemberDecorate => (2..inst.len()).step_by(2).try_for_each(|at| check_member(inst, at))?,
        ops![MemberDecorate MemberDecorateIdEXT MemberDecorateString] => check_member(inst, 1)?,
        _ => {}
    }
    Ok(())
}

/// Checks the structure at word `at` and the number of a member after it.
fn check_member(inst: &Inst<'_>, at: usize) -> Check {
    let (id, ty, member) = (inst.word(at), inst.ty(at), inst.word(at + 1));
    ensure!(inst, ty.op == Op::TypeStruct, "%{id} is not a structure");
    ensure!(inst, member < ty.count, "%{id} has no member {member}");
    Ok(())
}
