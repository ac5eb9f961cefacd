//! Blocks, their order, and code that cannot run.

use spirant::Stage;

use super::shader;

#[test]
fn a_loop_tests_in_a_block_of_its_own_or_in_its_continue_target() {
    shader("bool b;", "while (b) {}")
        .runs("Branch Label LoopMerge Branch Label Load BranchConditional Label Branch Label Branch Label Return");
    shader("bool b;", "do {} while (b);")
        .runs("Branch Label LoopMerge Branch Label Branch Label Load BranchConditional Label Return");
}

#[test]
fn the_default_of_a_switch_comes_first() {
    shader("int i;", "switch (i) { case 1: i = 10; break; case 2: case 3: i = 20; default: i = 30; }")
        .has(&["OpStore"], &["OpStore %i %int_30", "OpStore %i %int_10", "OpStore %i %int_20"]);
}

#[test]
fn what_nothing_reaches_is_left_out_with_its_decorations() {
    shader("mediump float f;", "return; f = f * f;").runs("Return");
    shader("bool b;", "if (b) return; else return; b = true;")
        .runs("Load SelectionMerge BranchConditional Label Return Label Return Label Unreachable");
    shader("int i;", "for (;; i++) return;")
        .runs("Branch Label LoopMerge Branch Label Return Label Branch Label Unreachable");
}

#[test]
fn discard_follows_the_version() {
    let discards = || shader("", "discard;").stage(Stage::Fragment);
    discards().runs("Kill");
    discards().on("vulkan1.3").runs("DemoteToHelperInvocation Return");
}

#[test]
fn a_hint_is_dropped_where_the_version_lacks_it() {
    let hinted =
        || shader("bool b;", "[[unroll, dependency_length(4)]] while (b) {}").with("EXT_control_flow_attributes");
    hinted().has(&["LoopMerge"], &["OpLoopMerge % % Unroll"]);
    hinted().on("vulkan1.1").has(&["LoopMerge"], &["OpLoopMerge % % Unroll|DependencyLength 4"]);
}

#[test]
fn only_cheap_operands_are_evaluated_regardless() {
    let globals = "bool b; int i, j;";
    shader(globals, "b = b && i < j;").runs("Load Load Load SLessThan LogicalAnd Store Return");
    shader(globals, "b = b || -i < j;").runs(
        "Load LogicalNot SelectionMerge BranchConditional Label Load SNegate Load SLessThan Branch Label Phi Store Return",
    );
    shader(globals, "i = b ? i : 2;").runs("Load Load Select Store Return");
    shader(globals, "i = b ? -i : 2;").runs(
        "Load SelectionMerge BranchConditional Label Load SNegate Store Branch Label Store Branch Label Load Store Return",
    );
}

#[test]
fn a_sampled_image_is_made_again_after_a_branch() {
    let globals = "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s; vec2 p;";
    shader(globals, "textureLod(sampler2D(t, s), p.x > 0.0 ? -p : p, 0.0);")
        .has(&["OpSampledImage"], &["OpSampledImage % % %"; 2]);
}

#[test]
fn global_initializers_run_first_wherever_they_stand() {
    shader("int i = 1;", "i = 2; } int j = 3; void f() {")
        .has(&["OpStore"], &["OpStore %i %int_1", "OpStore %j %int_3", "OpStore %i %int_2"]);
}
