//! What spans debug instructions: functions have one definition, and lines and columns exist in the source text.
//!
//! "SPIR-V NonSemantic Shader DebugInfo Instructions", sections "Functions" and "Line and Columns index".

use hashbrown::{HashMap, HashSet};
use spirant_spirv::read::string_bytes;
use spirant_spirv::{ExtSet, ShaderDebugInfo};

use crate::error::Check;
use crate::index::{Index, Inst};

/// The word of an instruction's source, and how many words after that its last line and its last column are.
fn place(instruction: ShaderDebugInfo) -> Option<(usize, usize, usize)> {
    Some(match instruction {
        ShaderDebugInfo::DebugLine => (5, 2, 4),
        ShaderDebugInfo::DebugLexicalBlock => (5, 1, 2),
        ShaderDebugInfo::DebugTypeTemplateParameter => (8, 1, 2),
        any![ShaderDebugInfo: DebugTypedef DebugTypeEnum DebugTypeComposite DebugTypeMember DebugGlobalVariable
            DebugLocalVariable DebugFunctionDeclaration DebugFunction] => (7, 1, 2),
        _ => return None,
    })
}

fn has_sources(set: ExtSet) -> bool {
    matches!(set, ExtSet::ShaderDebugInfo | ExtSet::OpenClDebugInfo)
}

/// One set has constants where the other has literals.
fn number(inst: &Inst<'_>, at: usize) -> Option<u64> {
    let is_literal = inst.index.import(inst.word(3)) == Some(ExtSet::OpenClDebugInfo);
    if is_literal { Some(inst.word(at).into()) } else { inst.constant(at) }
}

fn debug_instructions<'a>(index: &'a Index<'a>) -> impl Iterator<Item = (ShaderDebugInfo, Inst<'a>)> {
    let extended = index.instructions().filter(|inst| is!(inst.op(), Op: ExtInst ExtInstWithForwardRefsKHR));
    let debug = extended.filter(|inst| index.import(inst.word(3)).is_some_and(has_sources));
    debug.map(|inst| (ShaderDebugInfo(inst.word(4)), inst))
}

pub fn check(index: &Index<'_>) -> Check {
    if !index.imports.iter().copied().any(has_sources) {
        return Ok(());
    }
    check_definitions(index)?;
    let sources = line_lengths(index);
    for (instruction, inst) in debug_instructions(index) {
        let Some((at, line, column)) = place(instruction) else { continue };
        let Some(lengths) = sources.get(&inst.word(at)) else { continue };
        // Line 0 stands for no line.
        let Some(line) = number(&inst, at + line).filter(|&line| line != 0) else { continue };
        let Some(&length) = lengths.get(line as usize - 1) else {
            fail!(inst, "there is no line {line}: the source has {}", lengths.len());
        };
        let column = number(&inst, at + column).unwrap_or(0);
        ensure!(inst, column <= length as u64 + 1, "there is no column {column}: line {line} has {length} bytes");
    }
    Ok(())
}

/// A function has at most one `DebugFunction`, and that has at most one function.
fn check_definitions(index: &Index<'_>) -> Check {
    let mut seen = HashSet::new();
    for (instruction, inst) in debug_instructions(index) {
        if instruction == ShaderDebugInfo::DebugFunctionDefinition {
            for id in [inst.word(5), inst.word(6)] {
                ensure!(inst, seen.insert(id), "%{id} already has a DebugFunctionDefinition");
            }
        }
    }
    Ok(())
}

/// The length of each line of each source that has a text.
fn line_lengths(index: &Index<'_>) -> HashMap<u32, Vec<usize>> {
    let (mut sources, mut latest) = (HashMap::<u32, Vec<usize>>::new(), 0);
    // Sources may share a string. Measuring stops at the size of the module, so that sharing cannot multiply the work.
    let mut budget = index.module.words().len() * 4;
    for (instruction, inst) in debug_instructions(index) {
        let at = match instruction {
            ShaderDebugInfo::DebugSource if inst.len() > 6 => 6,
            ShaderDebugInfo::DebugSourceContinued => 5,
            _ => continue,
        };
        let text = inst.definer(at).words_from(2);
        let Some(left) = budget.checked_sub(text.len() * 4) else { return HashMap::new() };
        (budget, latest) = (left, if at == 6 { inst.word(2) } else { latest });
        let lengths = sources.entry(latest).or_default();
        let mut carried = lengths.pop().unwrap_or(0);
        lengths.extend(
            string_bytes(text).split(|&byte| byte == b'\n').map(|line| line.len() + std::mem::take(&mut carried)),
        );
    }
    // A final line feed ends a line, and does not start one.
    sources.values_mut().for_each(|lengths| _ = lengths.pop_if(|length| *length == 0));
    sources.retain(|_, lengths| !lengths.is_empty());
    sources
}
