//! The extended instruction sets, and the names under which modules import them.

use super::{Entry, OperandKind};

/// An extended instruction set. Its instructions are the constants of the type with the same name, as in `Std450::Sin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExtSet {
    Std450,
    OpenClStd,
    DebugInfo,
    OpenClDebugInfo,
    ShaderDebugInfo,
    GraphDebugInfo,
    DebugPrintf,
    DebugBreak,
    ClspvReflection,
    VkspReflection,
    AmdGcnShader,
    AmdShaderBallot,
    AmdExplicitVertexParameter,
    AmdTrinaryMinMax,
    ArmMotionEngine,
    ArmMlOperations,
    Tosa,
    /// Any other set whose name starts with `NonSemantic.`. All operands of its instructions are ids.
    UnknownNonSemantic,
}

/// One row per set, in the order of the variants. A name that ends in a dot is followed by a version.
#[rustfmt::skip]
const SETS: [(ExtSet, &str, Option<OperandKind>); 18] = [
    (ExtSet::Std450, "GLSL.std.450", Some(OperandKind::Std450)),
    (ExtSet::OpenClStd, "OpenCL.std", Some(OperandKind::OpenClStd)),
    (ExtSet::DebugInfo, "DebugInfo", Some(OperandKind::DebugInfo)),
    (ExtSet::OpenClDebugInfo, "OpenCL.DebugInfo.100", Some(OperandKind::OpenClDebugInfo)),
    (ExtSet::ShaderDebugInfo, "NonSemantic.Shader.DebugInfo.", Some(OperandKind::ShaderDebugInfo)),
    (ExtSet::GraphDebugInfo, "NonSemantic.Graph.DebugInfo.", Some(OperandKind::GraphDebugInfo)),
    (ExtSet::DebugPrintf, "NonSemantic.DebugPrintf", Some(OperandKind::DebugPrintf)),
    // The standard text form gives this set's one instruction by number.
    (ExtSet::DebugBreak, "NonSemantic.DebugBreak", None),
    (ExtSet::ClspvReflection, "NonSemantic.ClspvReflection.", Some(OperandKind::ClspvReflection)),
    (ExtSet::VkspReflection, "NonSemantic.VkspReflection.", Some(OperandKind::VkspReflection)),
    (ExtSet::AmdGcnShader, "SPV_AMD_gcn_shader", Some(OperandKind::AmdGcnShader)),
    (ExtSet::AmdShaderBallot, "SPV_AMD_shader_ballot", Some(OperandKind::AmdShaderBallot)),
    (ExtSet::AmdExplicitVertexParameter, "SPV_AMD_shader_explicit_vertex_parameter", Some(OperandKind::AmdExplicitVertexParameter)),
    (ExtSet::AmdTrinaryMinMax, "SPV_AMD_shader_trinary_minmax", Some(OperandKind::AmdTrinaryMinMax)),
    (ExtSet::ArmMotionEngine, "Arm.MotionEngine.100", Some(OperandKind::ArmMotionEngine)),
    (ExtSet::ArmMlOperations, "Arm.ExperimentalMLOperations.", Some(OperandKind::ArmMlOperations)),
    (ExtSet::Tosa, "TOSA.001000.1", Some(OperandKind::Tosa)),
    (ExtSet::UnknownNonSemantic, "NonSemantic.", None),
];

impl ExtSet {
    /// The set that `OpExtInstImport` imports under this name.
    pub fn from_import_name(name: &[u8]) -> Option<Self> {
        let matches = |known: &str| {
            name.strip_prefix(known.as_bytes()).is_some_and(|rest| rest.is_empty() || known.ends_with('.'))
        };
        SETS.iter().find(|(_, known, _)| matches(known)).map(|&(set, ..)| set)
    }

    /// The name to import. Where it ends in a dot, the importer appends the version that it uses.
    #[inline]
    pub fn import_name(self) -> &'static str {
        SETS[self as usize].1
    }

    /// Whether a consumer may ignore the set's instructions.
    #[inline]
    pub fn is_non_semantic(self) -> bool {
        self.import_name().starts_with("NonSemantic.")
    }

    /// Whether this is one of the three sets that describe a program to a debugger.
    #[inline]
    pub fn is_debug_info(self) -> bool {
        matches!(self, Self::ShaderDebugInfo | Self::OpenClDebugInfo | Self::DebugInfo)
    }

    /// The kind whose entries are the set's instructions.
    #[inline]
    pub fn instructions(self) -> Option<OperandKind> {
        SETS[self as usize].2
    }

    #[inline]
    pub fn instruction(self, number: u32) -> Option<&'static Entry> {
        self.instructions()?.entry(number)
    }
}
