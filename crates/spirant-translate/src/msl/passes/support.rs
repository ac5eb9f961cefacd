//! Refuses the stages, capabilities and modes that Metal lacks. The printer refuses the rest as it meets it.

use spirant_ir::{Module, Section, view};
use spirant_spirv::{Capability, ExecutionMode, ExecutionModel};

use crate::legalize::Entry;
use crate::msl::Options;
use crate::msl::options::Since;
use crate::{Refusal, Result};

const LACKED_MODES: &[(ExecutionMode, &str)] = &[
    (ExecutionMode::RoundingModeRTZ, "rounding toward zero"),
    (ExecutionMode::ShadingRateInterlockOrderedEXT, "interlocks by shading rate"),
    (ExecutionMode::ShadingRateInterlockUnorderedEXT, "interlocks by shading rate"),
];

/// Those whose types no pass knows.
const LACKED_CAPABILITIES: &[(Capability, &str)] = &[
    (Capability::CooperativeMatrixKHR, "translation of cooperative matrices"),
    (Capability::CooperativeMatrixNV, "translation of cooperative matrices"),
    (Capability::CooperativeVectorNV, "cooperative vectors"),
    (Capability::TensorsARM, "tensors"),
    (Capability::UntypedPointersKHR, "untyped pointers"),
    (Capability::DescriptorHeapEXT, "descriptor heaps"),
];

pub(super) fn check(module: &Module, entry: &Entry, options: &Options) -> Result<()> {
    let lacked = |what: &str| Err(Refusal::new(entry.function, what));
    match entry.stage {
        _ if !(20000..30300).contains(&options.version) => lacked("such version: there are 2.0 to 3.2"),
        ExecutionModel::Vertex | ExecutionModel::Fragment | ExecutionModel::GLCompute => Ok(()),
        ExecutionModel::MeshEXT | ExecutionModel::TaskEXT => {
            options.require(Since(30, 30), entry.function, "mesh and task shaders")
        }
        ExecutionModel::TessellationControl | ExecutionModel::TessellationEvaluation => lacked("tessellation shaders"),
        ExecutionModel::Geometry => lacked("geometry shaders"),
        stage => lacked(&format!("{stage:?} shaders")),
    }?;
    LACKED_CAPABILITIES.iter().filter(|row| module.has_capability(row.0)).try_for_each(|row| lacked(row.1))?;
    let modes = module.section(Section::Modes).iter().filter_map(|&id| module.get::<view::ExecutionMode>(id));
    modes.filter_map(|it| LACKED_MODES.iter().find(|row| row.0 == it.mode)).try_for_each(|row| lacked(row.1))
}
