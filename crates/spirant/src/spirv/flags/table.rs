//! The long flags of `spirv-opt`, by name.

use spirant_transform::duplicates::{Merged, merge_duplicates};
use spirant_transform::resources::{self, Aggregates, split_descriptors};
use spirant_transform::{amd, calls, capabilities, hlsl, interface, memory_model, precision, robust};

use super::Action::{self, *};
use super::effects;
use crate::spirv::Pass::*;
use crate::spirv::{Goal, SpecDefault, Step};

pub(super) static FLAGS: &[(&str, Action)] = &[
    // What stays, and what is checked.
    ("preserve-bindings", Set(|options| options.preserved.bindings = true)),
    ("preserve-interface", Set(|options| options.preserved.interface = true)),
    ("preserve-spec-constants", Set(|options| options.preserved.spec_constants = true)),
    ("validate-after-all", Set(|options| options.validates_each_pass = true)),
    // Passes that only optimize.
    ("ccp", Run(&[Simplify])),
    ("code-sink", Run(&[])),
    ("combine-access-chains", Run(&[Simplify])),
    ("convert-local-access-chains", Run(&[Promote])),
    ("copy-propagate-arrays", Run(&[Split, Promote, Simplify])),
    ("eliminate-dead-branches", Run(&[Prune])),
    ("eliminate-dead-code-aggressive", Run(&[RemoveDeadCode])),
    ("eliminate-dead-const", Run(&[RemoveDeadCode])),
    ("eliminate-dead-functions", Run(&[RemoveDeadCode])),
    ("eliminate-dead-inserts", Run(&[Simplify, RemoveDeadCode])),
    ("eliminate-dead-members", Run(&[])),
    ("eliminate-dead-variables", Run(&[RemoveDeadCode])),
    ("eliminate-insert-extract", Run(&[Simplify])),
    ("eliminate-local-multi-store", Run(&[Promote])),
    ("eliminate-local-single-block", Run(&[Promote])),
    ("eliminate-local-single-store", Run(&[Promote])),
    ("if-conversion", Run(&[Select])),
    ("inline-entry-points-exhaustive", Run(&[Inline(Goal::Speed)])),
    ("inline-entry-points-opaque", Run(&[Inline(Goal::Speed)])),
    ("local-redundancy-elimination", Run(&[Simplify])),
    ("loop-fission", RunTuned(&[])),
    ("loop-fusion", RunTuned(&[])),
    ("loop-invariant-code-motion", Run(&[])),
    ("loop-peeling", Run(&[])),
    ("loop-peeling-threshold", RunTuned(&[])),
    ("loop-unroll", Run(&[MergeBlocks, Unroll])),
    ("loop-unroll-partial", RunTuned(&[])),
    ("loop-unswitch", Run(&[])),
    ("merge-blocks", Run(&[MergeBlocks])),
    ("private-to-local", Run(&[Localize])),
    ("reduce-load-size", RunTuned(&[Simplify])),
    ("redundancy-elimination", Run(&[Simplify])),
    ("scalar-replacement", RunTuned(&[Split])),
    ("simplify-instructions", Run(&[Simplify])),
    ("ssa-rewrite", Run(&[Promote])),
    ("strength-reduction", Run(&[Simplify])),
    ("vector-dce", Run(&[Simplify, RemoveDeadCode])),
    // What reading a module and writing it does already.
    ("canonicalize-ids", Run(&[])),
    ("cfg-cleanup", Run(&[])),
    ("compact-ids", Run(&[])),
    ("flatten-decorations", Run(&[])),
    // What a valid module has no need of.
    ("fix-opextinst-opcodes", Run(&[])),
    ("replace-invalid-opcode", Run(&[])),
    // Specialization, and what a module says about itself.
    ("fold-spec-const-op-composite", Run(&[FoldSpecConstants])),
    ("freeze-spec-const", Run(&[FreezeSpecConstants])),
    ("set-spec-const-default-value", Read("\"ID:VALUE ...\"", spec_defaults)),
    ("strip-debug", Run(&[StripDebug])),
    ("strip-nonsemantic", Run(&[StripNonSemantic])),
    ("strip-reflect", Run(&[StripNonSemantic])),
    // Effects on resources.
    ("convert-to-sampled-image", TryWith("\"SET:BINDING ...\"", effects::combine_samplers)),
    ("descriptor-array-scalar-replacement", Try(|module| split_descriptors(module, Aggregates::Arrays))),
    ("descriptor-composite-scalar-replacement", Try(|module| split_descriptors(module, Aggregates::Structures))),
    ("descriptor-scalar-replacement", Try(|module| split_descriptors(module, Aggregates::Both))),
    ("legalize-multidim-array", Try(resources::flatten_resource_arrays)),
    ("replace-desc-array-access-using-var-index", Try(resources::switch_on_resources)),
    ("resolve-binding-conflicts", Change(resources::resolve_binding_conflicts)),
    ("split-combined-image-sampler", Try(resources::split_combined_samplers)),
    ("switch-descriptorset", TryWith("FROM:TO", effects::move_descriptor_set)),
    // Effects on what a module declares.
    ("eliminate-dead-input-components", Change(interface::trim_input_arrays)),
    ("modify-maximal-reconvergence", TryWith("add|remove", effects::set_reconvergence)),
    ("remove-duplicates", Change(|module| merge_duplicates(module, Merged::NoVariables))),
    ("remove-unused-interface-variables", Change(interface::drop_unused_from_interfaces)),
    ("trim-capabilities", Try(capabilities::trim_capabilities)),
    ("unify-const", Change(|module| merge_duplicates(module, Merged::NoVariables))),
    // Effects on code.
    ("amd-ext-to-khr", Change(amd::replace_amd_extensions)),
    ("convert-relaxed-to-half", Change(precision::convert_relaxed_to_half)),
    ("fix-func-call-param", Change(calls::pass_parts_by_copy)),
    ("fix-storage-class", Change(hlsl::fix_storage_classes)),
    ("graphics-robust-access", Try(robust::clamp_indices)),
    ("interpolate-fixup", Change(hlsl::fix_interpolants)),
    ("legalize-hlsl", LegalizeHlsl),
    ("merge-return", Try(calls::merge_returns)),
    ("relax-float-ops", Change(precision::relax_floats)),
    ("remove-dont-inline", Change(calls::allow_inlining)),
    ("spread-volatile-semantics", Change(memory_model::spread_volatile)),
    ("upgrade-memory-model", Change(memory_model::upgrade_memory_model)),
    ("wrap-opkill", Change(calls::wrap_discards)),
    // Effects that Spirant lacks.
    ("struct-packing", Refuse),
    ("workaround-1209", Refuse),
];

fn spec_defaults(text: &str) -> Option<Step> {
    let parse = |pair: &str| {
        let (id, value) = pair.split_once(':')?;
        Some(SpecDefault { id: id.parse().ok()?, value: value.to_owned() })
    };
    text.split_whitespace().map(parse).collect::<Option<_>>().map(Step::SetSpecDefaults)
}
