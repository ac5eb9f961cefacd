//! The ranges of push constants: "Push Constant Interface".

use super::blocks::{Blocks, pairs};
use super::stages::in_order;
use super::{PipelineError, Program, PushConstantRange, Subject};
use crate::ExecutionModel;

/// The offset and the size of a `VkPushConstantRange` are multiples of this.
const ALIGNMENT: u32 = 4;

pub(super) fn ranges(
    program: &Program<'_>,
    blocks: &mut Blocks<'_>,
    errors: &mut Vec<PipelineError>,
) -> Vec<PushConstantRange> {
    let declared = program.reflection.push_constants.iter();
    let used = Vec::from_iter(declared.filter_map(|block| Some((program.users(&block.used_by).next()?, block))));
    let mut across_stages = pairs(&used).filter(|[first, second]| first.0.index != second.0.index);
    let claims = across_stages.find_map(|pair| blocks.compare(pair.map(|it| it.0), pair.map(|it| &it.1.ty)));
    errors.extend(claims.map(|claims| Subject::PushConstants.between(claims)));

    let mut ranges = Vec::<PushConstantRange>::new();
    for stage in in_order(program.entries.iter().map(|entry| entry.stage)) {
        let Some((offset, size)) = span(program, stage) else { continue };
        match ranges.iter_mut().find(|range| (range.offset, range.size) == (offset, size)) {
            Some(range) => range.stages.push(stage),
            None => ranges.push(PushConstantRange { offset, size, stages: vec![stage] }),
        }
    }
    ranges.sort_by_key(|range| range.offset);
    ranges
}

/// The offset and size that cover the blocks of all the shaders of a stage, since a stage may be in only one range.
fn span(program: &Program<'_>, stage: ExecutionModel) -> Option<(u32, Option<u64>)> {
    let blocks = program.reflection.push_constants.iter().filter(|block| block.size != Some(0));
    let mut blocks = blocks.filter(|block| program.users(&block.used_by).any(|entry| entry.stage == stage));
    let offset = blocks.clone().map(|block| block.offset).min()? / ALIGNMENT * ALIGNMENT;
    let end = blocks.try_fold(0, |end, block| Some(block.size?.checked_add(block.offset.into())?.max(end)));
    let size = end.and_then(|end| (end - u64::from(offset)).checked_next_multiple_of(ALIGNMENT.into()));
    Some((offset, size))
}
