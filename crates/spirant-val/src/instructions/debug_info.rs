//! Debug information: "SPIR-V NonSemantic Shader DebugInfo Instructions", section "Instructions".
//!
//! `OpenCL.DebugInfo.100`, from which that set derives, numbers its instructions alike and shares most of its rows.

use spirant_spirv::{ExtSet, Op, ShaderDebugInfo};

use super::extended::FIRST;
use super::non_semantic::Operand::{self, Any, DebugScope, DebugType, Function, Memory, Number, Of, Size, Text};
use super::non_semantic::{check_operand, check_row, sibling};
use super::pattern::{I32, INT};
use crate::error::Check;
use crate::index::Inst;

const SOURCE: Operand = Of(ShaderDebugInfo::DebugSource.0);
const BASIC: Operand = Of(ShaderDebugInfo::DebugTypeBasic.0);
const VECTOR: Operand = Of(ShaderDebugInfo::DebugTypeVector.0);
const LOCAL: Operand = Of(ShaderDebugInfo::DebugLocalVariable.0);
const EXPRESSION: Operand = Of(ShaderDebugInfo::DebugExpression.0);
const OPERATION: Operand = Of(ShaderDebugInfo::DebugOperation.0);
const INLINED_AT: Operand = Of(ShaderDebugInfo::DebugInlinedAt.0);
const DEBUG_FUNCTION: Operand = Of(ShaderDebugInfo::DebugFunction.0);
const DECLARATION: Operand = Of(ShaderDebugInfo::DebugFunctionDeclaration.0);
const MEMBER: Operand = Of(ShaderDebugInfo::DebugTypeMember.0);
const UNIT: Operand = Of(ShaderDebugInfo::DebugCompilationUnit.0);
const COMPOSITE: Operand = Of(ShaderDebugInfo::DebugTypeComposite.0);

fn row(instruction: ShaderDebugInfo, set: ExtSet) -> &'static [Operand] {
    use ShaderDebugInfo as D;
    let is_opencl = set == ExtSet::OpenClDebugInfo;
    match instruction {
        D::DebugTypeBasic if is_opencl => &[Text],
        D::DebugTypeEnum if is_opencl => &[Text, Any, SOURCE, Number, Number, DebugScope, Size],
        D::DebugTypeMember if is_opencl => &[Text, DebugType, SOURCE, Number, Number, COMPOSITE, Size, Size],
        D::DebugTypeInheritance if is_opencl => &[COMPOSITE, COMPOSITE, Size, Size],
        D::DebugFunction if is_opencl => {
            &[Text, DebugType, SOURCE, Number, Number, DebugScope, Text, Number, Number, Any, DECLARATION]
        }
        D::DebugTypeInheritance => &[COMPOSITE, Number, Number, Number],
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

pub fn check(inst: &Inst<'_>, set: ExtSet) -> Check {
    use ShaderDebugInfo as D;
    let instruction = ShaderDebugInfo(inst.word(4));
    check_row(inst, row(instruction, set))?;
    let is_opencl = set == ExtSet::OpenClDebugInfo;
    let number =
        |position| if is_opencl { Some(inst.word(FIRST + position).into()) } else { inst.constant(FIRST + position) };
    let is_one_of =
        |at, wanted: &[D]| sibling(inst, at).is_some_and(|number| wanted.contains(&ShaderDebugInfo(number)));
    match instruction {
        D::DebugTypeVector | D::DebugTypeMatrix => {
            let limit = if has!(inst.index, LongVectorEXT) || has!(inst.index, Vector16) { u64::MAX } else { 4 };
            ensure!(inst, number(1).is_some_and(|count| (1..=limit).contains(&count)), "the count must be from 1 to 4");
        }
        D::DebugLine => {
            ensure!(inst, number(1) != Some(0), "lines start at 1");
            ensure!(inst, number(1) <= number(2), "the last line is before the first");
            ensure!(inst, number(1) != number(2) || number(3) <= number(4), "the last column is before the first");
        }
        D::DebugFunctionDefinition => check_definition(inst)?,
        D::DebugFunction if is_opencl && !is_one_of(FIRST + 9, &[D::DebugInfoNone]) => {
            check_operand(inst, FIRST + 9, Function)?;
        }
        D::DebugTypeComposite => {
            let members = [D::DebugTypeMember, D::DebugFunction, D::DebugTypeInheritance, D::DebugFunctionDeclaration];
            for at in FIRST + 9..inst.len() {
                let id = inst.word(at);
                ensure!(inst, is_one_of(at, &members), "%{id} must be a member, a function or an inheritance");
            }
        }
        D::DebugTypeTemplate => {
            let has_target = is_one_of(FIRST, &[D::DebugTypeComposite, D::DebugFunction]);
            ensure!(inst, has_target, "%{} must be a composite type or a function", inst.word(FIRST));
            let parameters = [
                D::DebugTypeTemplateParameter,
                D::DebugTypeTemplateTemplateParameter,
                D::DebugTypeTemplateParameterPack,
            ];
            for at in FIRST + 1..inst.len() {
                ensure!(inst, is_one_of(at, &parameters), "%{} must be a template parameter", inst.word(at));
            }
        }
        D::DebugTypeTemplateParameter => {
            check_operand(inst, FIRST + 1, DebugType)?;
            let has_value = inst.is_constant(FIRST + 2) || is_one_of(FIRST + 2, &[D::DebugInfoNone]);
            ensure!(inst, has_value, "%{} must be a constant or DebugInfoNone", inst.word(FIRST + 2));
        }
        D::DebugGlobalVariable => {
            let (at, id) = (FIRST + 7, inst.word(FIRST + 7));
            let is_described = is_one_of(at, &[D::DebugInfoNone, D::DebugExpression]);
            let fits = inst.index.is_variable(id) || inst.is_constant(at) || is_described;
            ensure!(inst, fits, "%{id} must be a variable, a constant or DebugInfoNone");
        }
        D::DebugTypeVectorIdEXT | D::DebugTypeCooperativeMatrixKHR => {
            inst.check_row(&[I32.constant().repeated()], false, FIRST + 1)?;
        }
        D::DebugDeclare | D::DebugValue => {
            for at in (FIRST + 3..inst.len()).filter(|&at| sibling(inst, at).is_none()) {
                inst.expect(at, INT)?;
            }
        }
        D::DebugTypeFunction => {
            let first = FIRST + 1 + usize::from(inst.ty(FIRST + 1).op == Op::TypeVoid);
            (first..inst.len()).try_for_each(|at| check_operand(inst, at, DebugType))?;
        }
        _ => {}
    }
    Ok(())
}

fn check_definition(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    let function = index.function_around(inst.offset());
    let Some(function) = function.filter(|function| function.offset == inst.definer(FIRST + 1).offset()) else {
        fail!(inst, "this must be inside the function that it names");
    };
    let first_block = index.blocks[function.blocks.clone()].first();
    let is_first = first_block.is_some_and(|block| (block.start..block.end).contains(&(inst.offset() as u32)));
    ensure!(inst, is_first, "this must be in the first block of its function");
    Ok(())
}
