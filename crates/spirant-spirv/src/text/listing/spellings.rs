//! The listing's names for opcodes and enumerants, where they are not the grammar's.

use crate::grammar::Entry;
use crate::{BuiltIn, Decoration, ExecutionMode, Op, OperandKind};

/// Names that are no alias in the grammar either.
#[rustfmt::skip]
const OWN_NAMES: &[(OperandKind, u32, &str)] = &[
    (OperandKind::Op, Op::HitObjectGetHitKindNV.0 as u32, "HitObjectGetFrontFaceNV"),
    (OperandKind::BuiltIn, BuiltIn::HitLSSRadiiNV.0, "HitLLSSRadiiNV"),
    (OperandKind::Decoration, Decoration::FPRoundingMode.0, "FP Rounding Mode"),
    (OperandKind::Decoration, Decoration::FPFastMathMode.0, "FP Fast Math Mode"),
    (OperandKind::Decoration, Decoration::LinkageAttributes.0, "Linkage Attributes"),
    (OperandKind::ExecutionMode, ExecutionMode::SubgroupUniformControlFlowKHR.0, "SubgroupUniformControlFlow"),
    (OperandKind::ExecutionMode, ExecutionMode::MaximallyReconvergesKHR.0, "MaximallyReconverges"),
];

/// The aliases that the listing prefers: names from before a feature was promoted.
#[rustfmt::skip]
const ALIASES: &[(OperandKind, &[&str])] = &[
    (OperandKind::Op, &[
        "DecorateStringGOOGLE", "MemberDecorateStringGOOGLE", "DemoteToHelperInvocationEXT", "GroupNonUniformPartitionNV",
        "SDotKHR", "UDotKHR", "SUDotKHR", "SDotAccSatKHR", "UDotAccSatKHR", "SUDotAccSatKHR", "TypeCooperativeVectorNV",
        "CooperativeMatrixConvertNV", "CooperativeMatrixReduceNV", "CooperativeMatrixPerElementOpNV",
    ]),
    (OperandKind::Capability, &[
        "StorageUniformBufferBlock16", "StorageUniform16", "ShaderViewportIndexLayerNV", "GroupNonUniformPartitionedNV",
        "ShaderNonUniformEXT", "RuntimeDescriptorArrayEXT", "InputAttachmentArrayDynamicIndexingEXT",
        "UniformTexelBufferArrayDynamicIndexingEXT", "StorageTexelBufferArrayDynamicIndexingEXT",
        "UniformBufferArrayNonUniformIndexingEXT", "SampledImageArrayNonUniformIndexingEXT",
        "StorageBufferArrayNonUniformIndexingEXT", "StorageImageArrayNonUniformIndexingEXT",
        "InputAttachmentArrayNonUniformIndexingEXT", "UniformTexelBufferArrayNonUniformIndexingEXT",
        "StorageTexelBufferArrayNonUniformIndexingEXT", "VulkanMemoryModelKHR", "VulkanMemoryModelDeviceScopeKHR",
        "PhysicalStorageBufferAddressesEXT", "DemoteToHelperInvocationEXT", "RayTracingOpacityMicromapEXT",
        "CooperativeMatrixReductionsNV", "CooperativeMatrixPerElementOperationsNV", "DotProductInputAllKHR",
        "DotProductInput4x8BitKHR", "DotProductInput4x8BitPackedKHR", "DotProductKHR",
    ]),
    (OperandKind::Decoration, &[
        "PerPrimitiveNV", "NonUniformEXT", "RestrictPointerEXT", "AliasedPointerEXT", "HlslCounterBufferGOOGLE",
        "HlslSemanticGOOGLE",
    ]),
    (OperandKind::BuiltIn, &[
        "SubgroupEqMaskKHR", "SubgroupGeMaskKHR", "SubgroupGtMaskKHR", "SubgroupLeMaskKHR", "SubgroupLtMaskKHR",
    ]),
    (OperandKind::ExecutionMode, &["OutputLinesNV", "OutputPrimitivesNV", "OutputTrianglesNV"]),
    (OperandKind::AddressingModel, &["PhysicalStorageBuffer64EXT"]),
    (OperandKind::MemoryModel, &["VulkanKHR"]),
    (OperandKind::StorageClass, &["PhysicalStorageBufferEXT"]),
    (OperandKind::GroupOperation, &["PartitionedReduceNV", "PartitionedInclusiveScanNV", "PartitionedExclusiveScanNV"]),
    (OperandKind::MemoryAccess, &["MakePointerAvailableKHR", "MakePointerVisibleKHR", "NonPrivatePointerKHR"]),
    (OperandKind::ImageOperands, &["MakeTexelAvailableKHR", "MakeTexelVisibleKHR", "NonPrivateTexelKHR", "VolatileTexelKHR"]),
];

/// The names that the listing writes after the name of their kind, as in `DecorationNonUniformEXT`.
#[rustfmt::skip]
const AFTER_KIND: &[(OperandKind, &[&str])] = &[
    (OperandKind::Capability, &["Shader64BitIndexingEXT"]),
    (OperandKind::BuiltIn, &["WarpMaxIDARM"]),
    (OperandKind::Decoration, &[
        "SaturatedToLargestFloat8NormalConversionEXT", "WeightTextureQCOM", "BlockMatchTextureQCOM", "BlockMatchSamplerQCOM",
        "NonUniformEXT", "RestrictPointerEXT", "AliasedPointerEXT", "HitObjectShaderRecordBufferNV",
        "HitObjectShaderRecordBufferEXT", "CooperativeMatrixTransposeEXT", "HlslCounterBufferGOOGLE", "HlslSemanticGOOGLE",
    ]),
];

fn of_kind(table: &[(OperandKind, &'static [&'static str])], kind: OperandKind) -> &'static [&'static str] {
    table.iter().find(|row| row.0 == kind).map_or(&[], |row| row.1)
}

/// The name of a value, in two pieces.
pub fn spelling(kind: OperandKind, value: u32) -> [&'static str; 2] {
    if let Some((.., name)) = OWN_NAMES.iter().find(|row| (row.0, row.1) == (kind, value)) {
        return ["", name];
    }
    let names_value = |alias: &&str| kind.entry_named(alias.as_bytes()).is_some_and(|entry| entry.value == value);
    let alias = of_kind(ALIASES, kind).iter().copied().find(names_value);
    let name = alias.or(kind.entry(value).map(Entry::name)).unwrap_or("Bad");
    match kind {
        OperandKind::CooperativeMatrixOperands => ["", name.trim_start_matches("Matrix")],
        _ if of_kind(AFTER_KIND, kind).contains(&name) => [kind.name(), name],
        _ => ["", name],
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grammar_knows_every_alias() {
        for (kind, names) in super::ALIASES.iter().chain(super::AFTER_KIND) {
            for name in *names {
                assert!(kind.entry_named(name.as_bytes()).is_some(), "{kind:?} {name}");
            }
        }
    }
}
