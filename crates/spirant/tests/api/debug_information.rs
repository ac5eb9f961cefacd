use spirant::spirv::{DisassembleOptions, Goal, Module, disassemble};
use spirant::{Compiler, DebugLevel, Options, Target, VulkanVersion};

use crate::fragment;

const SHADER: &str = "#version 450
layout(location = 0) out float o;
float twice(float x) {
    return x
        * 2;
}
void main() {
    for (int i = 0; i < 2; i++)
        o += twice(i);
}";

fn assembly(level: Option<DebugLevel>, text: &str) -> String {
    let mut options = Options::default();
    options.module.debug = level;
    let compiled = Compiler::new(options).compile(&fragment(text)).unwrap();
    let words = compiled.words();
    disassemble(&Module::from_words(words).unwrap(), DisassembleOptions::default()).unwrap()
}

/// Checks one operand of every instruction of a kind. Operand 0 follows the instruction's name.
#[track_caller]
fn check(level: DebugLevel, text: &str, instruction: &str, operand: usize, expected: &str) {
    let module = assembly(Some(level), text);
    let operands =
        module.lines().filter_map(|line| line.split(' ').skip_while(|&word| word != instruction).nth(1 + operand));
    assert_eq!(operands.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn there_is_none_unless_it_is_asked_for() {
    let module = assembly(None, SHADER);
    assert!(!module.contains("Line") && !module.contains("OpString"));
}

#[test]
fn each_block_says_its_line_and_again_when_that_changes() {
    check(DebugLevel::Lines, SHADER, "OpLine", 1, "3 4 7 8 8 8 9 8 10");
    check(DebugLevel::Lines, "#version 450\nint g; void main() {\n#line 70\ng++; }", "OpLine", 1, "2 70");
}

#[test]
fn symbols_have_the_lines_of_their_declarations() {
    check(DebugLevel::Symbols, SHADER, "DebugFunction", 3, "%uint_3 %uint_7");
    check(DebugLevel::Symbols, SHADER, "DebugLocalVariable", 3, "%uint_3 %uint_8");
    check(DebugLevel::Symbols, SHADER, "DebugGlobalVariable", 3, "%uint_2");
    check(DebugLevel::Symbols, SHADER, "DebugLexicalBlock", 1, "%uint_8");
}

#[test]
fn a_redeclared_built_in_has_the_line_of_its_redeclaration() {
    let text = "#version 450\nlayout(depth_less) out float gl_FragDepth;\nvoid main() { gl_FragDepth = 0; }";
    check(DebugLevel::Symbols, text, "DebugGlobalVariable", 3, "%uint_2");
}

#[test]
fn a_view_of_a_descriptor_heap_is_no_variable() {
    let text = "#version 460\n#extension GL_EXT_descriptor_heap : require
        layout(descriptor_heap) buffer B { int n; } heap[];
        int g; void main() { g = heap[1].n; }";
    let mut options = Options::default();
    options.target(Target::vulkan(VulkanVersion::V1_3)).module.debug = Some(DebugLevel::Symbols);
    options.module.validate = true;
    Compiler::new(options).compile(&fragment(text)).unwrap();
}

#[test]
fn the_text_is_left_out_of_bare_symbols() {
    let has_text = |level| assembly(Some(level), SHADER).contains("o += twice(i);");
    assert_eq!([DebugLevel::Lines, DebugLevel::Symbols, DebugLevel::SymbolsAndText].map(has_text), [true, false, true]);
}

#[test]
fn long_text_is_continued_between_characters() {
    let text = format!("#version 450\n// {}\nvoid main() {{}}", "é".repeat(200_000));
    for (level, instruction) in
        [(DebugLevel::Lines, "OpSourceContinued"), (DebugLevel::SymbolsAndText, "DebugSourceContinued")]
    {
        let module = assembly(Some(level), &text);
        assert_eq!((module.matches(instruction).count(), module.matches('é').count()), (1, 200_000));
    }
}

#[test]
fn a_block_that_points_to_itself_is_a_forward_reference() {
    let text = "#version 450\n#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node; layout(buffer_reference) buffer Node { Node next; };
        Node head; void main() {}";
    assert_eq!(assembly(Some(DebugLevel::Symbols), text).matches("OpExtInstWithForwardRefsKHR").count(), 1);
}

#[test]
fn a_function_is_defined_in_its_first_block_though_an_initializer_branches() {
    let text = "#version 450\nlayout(location = 0) in float t;\nfloat gain = t > 0.5 ? sin(t) : 2.0;\nvoid main() {}";
    let module = assembly(Some(DebugLevel::Symbols), text);
    assert!(module.find("DebugFunctionDefinition").unwrap() < module.find("OpBranch").unwrap());
}

#[test]
fn it_stays_there_though_a_call_in_an_initializer_is_inlined() {
    let text = "#version 450\nlayout(location = 0) in float t; layout(location = 0) out float o;
        float pick() { if (t > 0.5) o = 1.0; return t; }\nfloat gain = pick();\nvoid main() {}";
    let mut options = Options::default();
    options.module.debug = Some(DebugLevel::Symbols);
    options.module.optimize = Some(Goal::Speed.into());
    let compiled = Compiler::new(options).compile(&fragment(text)).unwrap();
    let module = disassemble(compiled.module().unwrap(), DisassembleOptions::default()).unwrap();
    assert!(module.find("DebugFunctionDefinition").unwrap() < module.find("OpBranch").unwrap());
}

/// The lines of a statement that starts on line 4.
#[track_caller]
fn check_lines(statement: &str, expected: &str) {
    let globals = "layout(binding = 0) buffer B { uint u; }; float f; vec2 v;";
    let text = format!("#version 450\n{globals}\nvoid main() {{\n{statement} }}");
    check(DebugLevel::Lines, &text, "OpLine", 1, &format!("3 {expected}"));
}

#[test]
fn a_built_in_function_is_on_the_line_that_ends_its_call() {
    check_lines("atomicAdd(u,\n1);", "4 5");
    check_lines("modf(1.5, v.x\n);", "4 5");
}

#[test]
fn one_that_is_like_an_operator_reads_its_operands_on_their_own_lines() {
    check_lines("dot(v,\nv\n);", "4 5 6");
    check_lines("max(v,\nv\n);", "6");
}

#[test]
fn a_constant_condition_is_on_the_line_of_the_operator_around_it() {
    check_lines("(false ? 0. : sin(f))\n- 1.;", "5 5 4 4 5");
}

#[test]
fn what_is_returned_is_read_on_the_line_of_the_return() {
    let text = "#version 450\nfloat g; float f() {\nreturn\ng; }\nvoid main() { f(); }";
    check(DebugLevel::Lines, text, "OpLine", 1, "2 3 5 5");
}

#[test]
fn the_optimizer_drops_a_line_that_is_computed() {
    use spirant::spirv::{self, Goal, Module};
    let text = r#"OpCapability Shader OpExtension "SPV_KHR_non_semantic_info"
        %set = OpExtInstImport "NonSemantic.Shader.DebugInfo.100" OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main "main" %path = OpString "a.vert"
        %void = OpTypeVoid %action = OpTypeFunction %void %uint = OpTypeInt 32 0 %one = OpConstant %uint 1
        %source = OpExtInst %void %set DebugSource %path
        %main = OpFunction %void None %action %start = OpLabel %two = OpIAdd %uint %one %one
        %line = OpExtInst %void %set DebugLine %source %one %one %one %one %two OpReturn OpFunctionEnd"#;
    let module = Module::from_vec(spirv::assemble(text.as_bytes(), Default::default()).unwrap()).unwrap();
    let optimized = Module::from_vec(spirv::optimize(&module, &Goal::Speed.into()).unwrap()).unwrap();
    assert!(!spirv::disassemble(&optimized, Default::default()).unwrap().contains("DebugLine"));
}
