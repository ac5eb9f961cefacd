//! What a parameter asks of its argument, and the conversions on the way in and out (GLSL 4.60, 6.1.1 and 4.10).

use smallvec::{SmallVec, smallvec};
use spirant_source::Pos;
use spirant_tree::*;

use crate::builtin::function::Formal;
use crate::check::Checker;
use crate::check::problems::*;

const WIDELY_COHERENT: Flags = Flags::COHERENT.union(Flags::DEVICE_COHERENT);
const QUEUE_COHERENT: Flags = WIDELY_COHERENT.union(Flags::QUEUE_FAMILY_COHERENT);
const GROUP_COHERENT: Flags = QUEUE_COHERENT.union(Flags::WORKGROUP_COHERENT);

/// A memory qualifier of an argument, and those of a parameter that keep its promise.
const KEPT_QUALIFIERS: [(Flags, &str, Flags); 11] = [
    (Flags::VOLATILE, "volatile", Flags::VOLATILE),
    (Flags::NON_TEMPORAL, "nontemporal", Flags::NON_TEMPORAL),
    (Flags::COHERENT, "coherent", WIDELY_COHERENT),
    (Flags::DEVICE_COHERENT, "devicecoherent", WIDELY_COHERENT),
    (Flags::QUEUE_FAMILY_COHERENT, "queuefamilycoherent", QUEUE_COHERENT),
    (Flags::WORKGROUP_COHERENT, "workgroupcoherent", GROUP_COHERENT),
    (Flags::SUBGROUP_COHERENT, "subgroupcoherent", GROUP_COHERENT.union(Flags::SUBGROUP_COHERENT)),
    (Flags::SHADER_CALL_COHERENT, "shadercallcoherent", QUEUE_COHERENT.union(Flags::SHADER_CALL_COHERENT)),
    (Flags::NON_PRIVATE, "nonprivate", Flags::ANY_COHERENT.union(Flags::NON_PRIVATE).union(Flags::VOLATILE)),
    (Flags::READ_ONLY, "readonly", Flags::READ_ONLY),
    (Flags::WRITE_ONLY, "writeonly", Flags::WRITE_ONLY),
];

impl Checker {
    /// Checks each argument against its parameter, and converts those that are read.
    #[inline]
    pub(super) fn pass_arguments(&mut self, at: Pos, formals: &[Formal], arguments: &mut [NodeId], is_built_in: bool) {
        // glslang reports on an argument list at its last comma, which follows the last argument but one.
        let list_at = arguments.get(arguments.len().saturating_sub(2)).map_or(at, |&argument| self.tree[argument].at);
        for (formal, argument) in formals.iter().zip(arguments) {
            let Node { ty, qualifier, .. } = self.tree[*argument];
            if formal.qualifier.storage.is_written_parameter() && !self.check_output_argument(list_at, *argument) {
                self.report(list_at, ValueForOutput);
            }
            if formal.qualifier.has(Flags::LITERAL) && !qualifier.is_fixed_constant() {
                self.report_argument(list_at, *argument, LiteralExpected);
            }
            if ty.scalar().is_none() {
                self.check_kept_qualifiers(list_at, formal, *argument, is_built_in);
            } else if self.tree.same_type(ty, formal.ty) {
                continue;
            }
            if formal.qualifier.storage != Storage::ParameterOut {
                *argument = self.convert_implicitly(*argument, formal.ty).unwrap_or(*argument);
            }
        }
    }

    #[inline(never)]
    fn check_kept_qualifiers(&mut self, at: Pos, formal: &Formal, argument: NodeId, is_built_in: bool) {
        let Node { ty, qualifier, .. } = self.tree[argument];
        if qualifier.has(Flags::MEMORY) && (self.tree.contains_opaque(ty) || ty.is_reference()) {
            for (flag, word, keepers) in KEPT_QUALIFIERS {
                let is_kept = formal.qualifier.has(keepers) || is_built_in && flag == Flags::NON_PRIVATE;
                if qualifier.has(flag) && !is_kept {
                    self.report_argument(at, argument, QualifierDropped { qualifier: word });
                }
            }
        }
        let formats = [qualifier, formal.qualifier].map(|qualifier| self.tree[qualifier.layout].format);
        // What is only written needs no format.
        let may_lack_one = formal.qualifier.has(Flags::WRITE_ONLY) && formats.contains(&None);
        if !is_built_in && formats[0] != formats[1] && !may_lack_one {
            self.report_argument(at, argument, ArgumentFormat);
        }
    }

    /// Makes `f(a)` into `(tempReturn = f(tempArg), a = tempArg, tempReturn)` if an output needs a conversion.
    #[inline(never)]
    pub(super) fn convert_outputs(
        &mut self,
        call: NodeId,
        arguments: List,
        formals: &[Formal],
        is_built_in: bool,
    ) -> NodeId {
        let Node { ty, qualifier, at, .. } = self.tree[call];
        let mut steps: SmallVec<[NodeId; 4]> = smallvec![call];
        let mut writes = None;
        for (index, formal) in
            formals.iter().enumerate().filter(|(_, formal)| formal.qualifier.storage.is_written_parameter())
        {
            let target = self.tree[arguments][index];
            if self.tree.same_type(self.tree[target].ty, formal.ty)
                && !(is_built_in && self.is_copied_out(call, formal.ty))
            {
                continue;
            }
            let precision = if formal.ty.scalar().is_some() { formal.qualifier.precision } else { Precision::None };
            let [written, read] =
                self.temporary("tempArg", formal.ty, Qualifier::TEMPORARY.with_precision(precision), at);
            let writes = writes.get_or_insert_with(|| self.effects.of(&self.tree, call));
            let pins = self.pin_path(target, writes);
            self.tree[arguments][index] = self.after_pins(&pins, written);
            steps.extend(self.add_assignment(self.tree[target].at, None, target, read));
        }
        if steps.len() == 1 {
            return call;
        }
        if ty != Type::Void {
            let [written, read] = self.temporary("tempReturn", ty, qualifier, at);
            steps[0] = self.add_assignment(at, None, written, call).unwrap_or(call);
            steps.push(read);
        }
        let join = |rest, step| self.tree.add(NodeKind::Comma(step, rest), ty, qualifier, Pos::NONE);
        let sequence = steps.into_iter().rev().reduce(join).unwrap_or(call);
        self.tree[sequence].at = at;
        sequence
    }

    /// glslang copies each long or cooperative vector that a built-in function writes, but for `frexp`'s exponents.
    fn is_copied_out(&self, call: NodeId, ty: Type) -> bool {
        let result = self.tree[call].ty;
        self.tree.is_generic_vector(ty) && (result == Type::Void || self.tree.same_type(result, ty))
    }
}
