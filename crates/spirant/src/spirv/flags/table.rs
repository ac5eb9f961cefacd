//! The long flags of `spirv-opt`, by name.

use super::Action::{self, *};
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
    ("cfg-cleanup", Run(&[])),
    ("compact-ids", Run(&[])),
    ("flatten-decorations", Run(&[])),
    // Specialization, and what a module says about itself.
    ("fold-spec-const-op-composite", Run(&[FoldSpecConstants])),
    ("freeze-spec-const", Run(&[FreezeSpecConstants])),
    ("set-spec-const-default-value", Read("\"ID:VALUE ...\"", spec_defaults)),
    ("strip-debug", Run(&[StripDebug])),
    ("strip-nonsemantic", Run(&[StripNonSemantic])),
    ("strip-reflect", Run(&[StripNonSemantic])),
    // Effects that Spirant lacks.
    ("struct-packing", Refuse),
];

fn spec_defaults(text: &str) -> Option<Step> {
    let parse = |pair: &str| {
        let (id, value) = pair.split_once(':')?;
        Some(SpecDefault { id: id.parse().ok()?, value: value.to_owned() })
    };
    text.split_whitespace().map(parse).collect::<Option<_>>().map(Step::SetSpecDefaults)
}
