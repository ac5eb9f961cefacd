//! The lines and columns in shader debug information must exist in the source text, where the module has that.

use hashbrown::HashMap;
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

fn debug_instructions<'a>(index: &'a Index<'a>) -> impl Iterator<Item = (ShaderDebugInfo, Inst<'a>)> {
    let extended = index.instructions().filter(|inst| is!(inst.op(), Op: ExtInst ExtInstWithForwardRefsKHR));
    let debug = extended.filter(|inst| index.import(inst.word(3)) == Some(ExtSet::ShaderDebugInfo));
    debug.map(|inst| (ShaderDebugInfo(inst.word(4)), inst))
}

pub fn check(index: &Index<'_>) -> Check {
    if !index.imports.contains(&ExtSet::ShaderDebugInfo) {
        return Ok(());
    }
    let sources = line_lengths(index);
    for (instruction, inst) in debug_instructions(index) {
        let Some((at, line, column)) = place(instruction) else { continue };
        let Some(lengths) = sources.get(&inst.word(at)) else { continue };
        // Line 0 stands for no line.
        let Some(line) = inst.constant(at + line).filter(|&line| line != 0) else { continue };
        let Some(&length) = lengths.get(line as usize - 1) else {
            fail!(inst, "there is no line {line}: the source has {}", lengths.len());
        };
        let column = inst.constant(at + column).unwrap_or(0);
        ensure!(inst, column <= length as u64 + 1, "there is no column {column}: line {line} has {length} bytes");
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
