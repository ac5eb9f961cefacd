//! The operands of the non-semantic sets: shader debug information, clspv's reflection and debug printing.

use spirant_spirv::read::string_bytes;
use spirant_spirv::{ClspvReflection, ExtSet, Op, ShaderDebugInfo};

use super::extended::FIRST;
use super::pattern::{I32, INT, U32, VOID};
use crate::error::Check;
use crate::index::{Inst, Stages};

/// What an operand must be the result of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Any,
    Text,
    Number,
    /// An integer constant, or debug information that stands for one.
    Size,
    Function,
    /// A variable or a parameter.
    Memory,
    /// This instruction of the same set.
    Of(u16),
    DebugType,
    DebugScope,
}

use Operand::{Any, DebugScope, DebugType, Function, Memory, Number, Of, Size, Text};

const SOURCE: Operand = Of(ShaderDebugInfo::DebugSource.0 as u16);
const BASIC: Operand = Of(ShaderDebugInfo::DebugTypeBasic.0 as u16);
const VECTOR: Operand = Of(ShaderDebugInfo::DebugTypeVector.0 as u16);
const LOCAL: Operand = Of(ShaderDebugInfo::DebugLocalVariable.0 as u16);
const EXPRESSION: Operand = Of(ShaderDebugInfo::DebugExpression.0 as u16);
const OPERATION: Operand = Of(ShaderDebugInfo::DebugOperation.0 as u16);
const INLINED_AT: Operand = Of(ShaderDebugInfo::DebugInlinedAt.0 as u16);
const DEBUG_FUNCTION: Operand = Of(ShaderDebugInfo::DebugFunction.0 as u16);
const DECLARATION: Operand = Of(ShaderDebugInfo::DebugFunctionDeclaration.0 as u16);
const MEMBER: Operand = Of(ShaderDebugInfo::DebugTypeMember.0 as u16);
const UNIT: Operand = Of(ShaderDebugInfo::DebugCompilationUnit.0 as u16);
const KERNEL: Operand = Of(ClspvReflection::Kernel.0 as u16);
const ARGUMENT: Operand = Of(ClspvReflection::ArgumentInfo.0 as u16);

/// Operands beyond a row may be anything.
#[rustfmt::skip]
fn debug_info_row(instruction: ShaderDebugInfo) -> &'static [Operand] {
    use ShaderDebugInfo as D;
    match instruction {
        D::DebugCompilationUnit => &[Number, Number, SOURCE, Number],
        D::DebugSource | D::DebugSourceContinued | D::DebugStoragePath => &[Text, Text],
        D::DebugBuildIdentifier => &[Text, Number],
        D::DebugTypeBasic => &[Text, Number, Number, Number],
        D::DebugTypePointer => &[DebugType, Number, Number],
        D::DebugTypeQualifier => &[DebugType, Number],
        D::DebugTypeArray => &[DebugType, Size, Size, Size],
        D::DebugTypeVectorIdEXT | D::DebugTypeCooperativeMatrixKHR => &[BASIC],
        D::DebugTypeVector => &[BASIC, Number],
        D::DebugTypeMatrix => &[VECTOR, Number],
        D::DebugTypedef => &[Text, DebugType, SOURCE, Number, Number, DebugScope],
        D::DebugTypeFunction => &[Number],
        D::DebugTypeEnum => &[Text, Any, SOURCE, Number, Number, DebugScope, Number, Number],
        D::DebugTypeComposite => &[Text, Number, SOURCE, Number, Number, DebugScope, Text, Size, Number],
        D::DebugTypeMember => &[Text, DebugType, SOURCE, Number, Number, Number, Number, Number],
        D::DebugTypeTemplateParameter => &[Text, Any, Any, SOURCE, Number, Number],
        D::DebugGlobalVariable => &[Text, DebugType, SOURCE, Number, Number, DebugScope, Text, Any, Number, MEMBER],
        D::DebugLocalVariable => &[Text, DebugType, SOURCE, Number, Number, DebugScope, Number, Number],
        D::DebugFunctionDeclaration => &[Text, DebugType, SOURCE, Number, Number, DebugScope, Text, Number],
        D::DebugFunction => &[Text, DebugType, SOURCE, Number, Number, DebugScope, Text, Number, Number, DECLARATION],
        D::DebugFunctionDefinition => &[DEBUG_FUNCTION, Function],
        D::DebugLexicalBlock => &[SOURCE, Number, Number, DebugScope, Text],
        D::DebugScope => &[DebugScope, INLINED_AT],
        D::DebugInlinedAt => &[Number, DebugScope, INLINED_AT],
        D::DebugDeclare => &[LOCAL, Memory, EXPRESSION],
        D::DebugValue => &[LOCAL, Any, EXPRESSION],
        D::DebugOperation => &[Number, Number, Number, Number],
        D::DebugExpression => &[OPERATION, OPERATION, OPERATION, OPERATION],
        D::DebugLine => &[SOURCE, Number, Number, Number, Number],
        D::DebugEntryPoint => &[DEBUG_FUNCTION, UNIT, Text, Text],
        _ => &[],
    }
}

#[rustfmt::skip]
fn reflection_row(instruction: ClspvReflection) -> &'static [Operand] {
    match instruction {
        ClspvReflection::Kernel => &[Function, Text, Number, Number, Text],
        ClspvReflection::ArgumentInfo => &[Text, Text, Number, Number, Number],
        any![ClspvReflection: ArgumentStorageBuffer ArgumentUniform ArgumentPodPushConstant ArgumentSampledImage
            ArgumentStorageImage ArgumentSampler ArgumentWorkgroup ArgumentPointerPushConstant
            ArgumentUniformTexelBuffer ArgumentStorageTexelBuffer] => &[KERNEL, Number, Number, Number, ARGUMENT],
        any![ClspvReflection: ArgumentPodStorageBuffer ArgumentPodUniform ArgumentPointerUniform
            PropertyRequiredWorkgroupSize NormalizedSamplerMaskPushConstant ImageArgumentInfoChannelOrderPushConstant
            ImageArgumentInfoChannelDataTypePushConstant ImageArgumentInfoChannelOrderUniform
            ImageArgumentInfoChannelDataTypeUniform] => &[KERNEL, Number, Number, Number, Number, Number, ARGUMENT],
        any![ClspvReflection: ConstantDataStorageBuffer ConstantDataUniform ProgramScopeVariablesStorageBuffer
            ConstantDataPointerPushConstant ProgramScopeVariablePointerPushConstant] => &[Number, Number, Text],
        ClspvReflection::PrintfInfo => &[Number, Text],
        ClspvReflection::WorkgroupVariableSize => &[Memory, Number],
        _ if instruction.entry().is_some() => &[Number, Number, Number],
        _ => &[],
    }
}

pub fn check(inst: &Inst<'_>, set: ExtSet) -> Check {
    let number = inst.word(4);
    let row = match set {
        ExtSet::ShaderDebugInfo => debug_info_row(ShaderDebugInfo(number)),
        ExtSet::ClspvReflection => reflection_row(ClspvReflection(number)),
        ExtSet::DebugPrintf => &[Text],
        _ => return Ok(()),
    };
    inst.expect_result_like(VOID)?;
    (FIRST..inst.len()).zip(row).try_for_each(|(at, &operand)| check_operand(inst, at, operand, set))?;
    match set {
        ExtSet::ShaderDebugInfo => check_debug_values(inst, ShaderDebugInfo(number)),
        ExtSet::ClspvReflection if number == ClspvReflection::Kernel.0 => check_kernel(inst),
        _ => Ok(()),
    }
}

/// The number of the instruction that defines an operand, if that is of the same set.
fn sibling(inst: &Inst<'_>, at: usize) -> Option<u32> {
    let definer = inst.definer(at);
    (is!(definer.op(), Op: ExtInst ExtInstWithForwardRefsKHR) && definer.word(3) == inst.word(3))
        .then(|| definer.word(4))
}

fn is_debug_type(instruction: ShaderDebugInfo) -> bool {
    instruction.name().starts_with("DebugType")
}

fn check_operand(inst: &Inst<'_>, at: usize, operand: Operand, set: ExtSet) -> Check {
    let (op, sibling) = (inst.definer(at).op(), sibling(inst, at));
    let debug = sibling.map(ShaderDebugInfo);
    let (fits, wanted) = match operand {
        Any => return Ok(()),
        Text => (op == Op::String, "an OpString"),
        Number => (op == Op::Constant && U32.matches(inst.type_of(at), inst), "a 32-bit unsigned OpConstant"),
        Size => {
            (sibling.is_some() || inst.is_constant(at) && inst.type_of(at).op == Op::TypeInt, "an integer constant")
        }
        Function => (op == Op::Function, "a function"),
        Memory => (is!(op, Op: Variable UntypedVariableKHR FunctionParameter), "a variable or a parameter"),
        Of(number) => (sibling == Some(number.into()), set.instruction(number.into()).map_or("", |entry| entry.name())),
        DebugType => {
            (debug.is_some_and(|one| is_debug_type(one) || one == ShaderDebugInfo::DebugInfoNone), "a debug type")
        }
        DebugScope => {
            let scopes = matches!(
                debug,
                Some(any![ShaderDebugInfo: DebugCompilationUnit DebugFunction
                DebugLexicalBlock DebugLexicalBlockDiscriminator DebugTypeComposite])
            );
            (scopes, "a lexical scope")
        }
    };
    ensure!(inst, fits, "%{} must be {wanted}", inst.word(at));
    Ok(())
}

fn check_debug_values(inst: &Inst<'_>, instruction: ShaderDebugInfo) -> Check {
    let number = |position| inst.constant(FIRST + position);
    match instruction {
        any![ShaderDebugInfo: DebugTypeVector DebugTypeMatrix] => {
            let limit = if has!(inst.index, LongVectorEXT) { u64::MAX } else { 4 };
            ensure!(inst, number(1).is_some_and(|count| (1..=limit).contains(&count)), "the count must be from 1 to 4");
        }
        ShaderDebugInfo::DebugLine => {
            ensure!(inst, number(1) != Some(0), "lines start at 1");
            ensure!(inst, number(1) <= number(2), "the last line is before the first");
            ensure!(inst, number(1) != number(2) || number(3) <= number(4), "the last column is before the first");
        }
        ShaderDebugInfo::DebugFunctionDefinition => {
            let around = inst.index.function_around(inst.offset()).map(|function| function.offset);
            ensure!(
                inst,
                around == Some(inst.definer(FIRST + 1).offset()),
                "this must be inside the function that it names"
            );
        }
        ShaderDebugInfo::DebugTypeComposite => {
            for at in FIRST + 9..inst.len() {
                let is_member = matches!(
                    sibling(inst, at).map(ShaderDebugInfo),
                    Some(any![ShaderDebugInfo: DebugTypeMember DebugFunction
                    DebugTypeInheritance DebugFunctionDeclaration])
                );
                ensure!(inst, is_member, "%{} must be a member, a function or an inheritance", inst.word(at));
            }
        }
        any![ShaderDebugInfo: DebugTypeVectorIdEXT DebugTypeCooperativeMatrixKHR] => {
            inst.check_row(&[I32.constant().repeated()], false, FIRST + 1)?
        }
        any![ShaderDebugInfo: DebugDeclare DebugValue] => {
            for at in (FIRST + 3..inst.len()).filter(|&at| sibling(inst, at).is_none()) {
                inst.expect(at, INT)?;
            }
        }
        ShaderDebugInfo::DebugTypeFunction => {
            let first = FIRST + 1 + usize::from(inst.ty(FIRST + 1).op == Op::TypeVoid);
            (first..inst.len()).try_for_each(|at| check_operand(inst, at, DebugType, ExtSet::ShaderDebugInfo))?;
        }
        _ => {}
    }
    Ok(())
}

fn check_kernel(inst: &Inst<'_>) -> Check {
    let (index, name) = (inst.index, inst.definer(FIRST + 1).words_from(2));
    let stages = index.function(inst.word(FIRST)).map(|function| function.reach.stages);
    ensure!(inst, stages == Some(Stages::COMPUTE), "a kernel must be a GLCompute entry point");
    for entry in index.entry_points_of(inst.word(FIRST)) {
        index.revisit(entry.interface + name.len())?;
        if string_bytes(index.at(entry.offset).words_from(3)) == string_bytes(name) {
            return Ok(());
        }
    }
    fail!(inst, "no entry point has the kernel's name")
}
