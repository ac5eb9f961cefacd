//! The arguments of OpenCL kernels, from `NonSemantic.ClspvReflection`.

use super::KernelArgument;
use super::index::Index;
use crate::read::Instruction;
use crate::{ClspvReflection as Record, ExtSet, Op};

/// Where an argument's record has its set and binding, its offset and size, and its specialization id.
fn shape(record: Record) -> Option<[Option<usize>; 3]> {
    Some(match record {
        Record::ArgumentPodPushConstant | Record::ArgumentPointerPushConstant => [None, Some(7), None],
        Record::ArgumentPodUniform | Record::ArgumentPodStorageBuffer | Record::ArgumentPointerUniform => {
            [Some(7), Some(9), None]
        }
        Record::ArgumentWorkgroup => [None, None, Some(7)],
        Record::ArgumentInfo => return None,
        _ if record.name().starts_with("Argument") => [Some(7), None, None],
        _ => return None,
    })
}

pub(super) fn arguments(index: &Index<'_>) -> Vec<KernelArgument> {
    let is_import = |it: &Instruction<'_>| {
        it.op() == Op::ExtInstImport
            && ExtSet::from_import_name(it.string(2).as_bytes()) == Some(ExtSet::ClspvReflection)
    };
    let Some(import) = index.globals.iter().copied().find(is_import).map(|it| it.word(1)) else { return Vec::new() };
    let operand = |it: Instruction<'_>, at: usize| index.definition(it.word(at));
    let text = |it: Option<Instruction<'_>>, at| Some(index.text(operand(it?, at)?.words_from(2)));
    let argument = |it: Instruction<'_>| {
        let (record, info) =
            (Record(it.word(4)), operand(it, it.words().len() - 1).filter(|last| last.op() == Op::ExtInst));
        let [descriptor, bytes, spec_id] = shape(record)?;
        let number = |first: Option<usize>, step: usize| Some(operand(it, first? + step)?.word(3));
        Some(KernelArgument {
            kernel: text(operand(it, 5), 6)?,
            ordinal: number(Some(6), 0)?,
            name: text(info, 5).unwrap_or_default(),
            kind: record.name().trim_start_matches("Argument").into(),
            set: number(descriptor, 0),
            binding: number(descriptor, 1),
            offset: number(bytes, 0),
            size: number(bytes.or(spec_id), 1),
            spec_id: number(spec_id, 0),
        })
    };
    index
        .globals
        .iter()
        .copied()
        .filter(|it| it.op() == Op::ExtInst && it.word(3) == import)
        .filter_map(argument)
        .collect()
}
