//! Calls that hand a variable to other shaders: a ray's payload, or a task's.

use spirant_spirv::Op;
use spirant_spirv::build::Id;
use spirant_tree::Storage;

use super::Call;
use crate::lowerer::Lowerer;
use crate::operands::Ids;

impl Lowerer<'_> {
    /// The source names the variable by its location.
    pub(super) fn with_located_variable(&mut self, call: Call, op: Op) -> Id {
        let (mut operands, _) = self.evaluate_arguments(call);
        if let Some((index, located)) = call.intrinsic.operation.location(call.arguments.len())
            && let Some(location) = self.tree.scalar_constant(call.arguments[index])
            && let Some(variable) = located.find(self.tree, self.shader, location)
        {
            let payload = self.variable(variable);
            operands[index] = payload;
            // GLSL has the hint and its width before the payload, and SPIR-V after it.
            let hint_count = match op {
                Op::HitObjectReorderExecuteShaderEXT => operands.len() - 2,
                Op::HitObjectTraceReorderExecuteEXT => operands.len() - 12,
                Op::HitObjectTraceMotionReorderExecuteEXT => operands.len() - 13,
                _ => 0,
            };
            operands[index - hint_count..=index].rotate_right(1);
        }
        self.finish_call(call, op, &operands)
    }

    pub(super) fn emit_mesh_tasks(&mut self, mut operands: Ids) -> Id {
        let mut globals = self.shader.interface.iter().copied();
        let payload = globals.find(|&variable| self.tree[variable].qualifier.storage == Storage::TaskPayload);
        operands.extend(payload.map(|variable| self.variable(variable)));
        self.module.terminate(Op::EmitMeshTasksEXT, &operands);
        Id::NONE
    }
}
