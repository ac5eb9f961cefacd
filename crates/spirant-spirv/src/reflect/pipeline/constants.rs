//! Specialization constants, once for each id: "Specialization Constants".

use std::collections::BTreeMap;

use super::stages::in_order;
use super::{Claim, Entry, PipelineError, Specialization, Subject, distinct, quoted};
use crate::ExecutionModel;
use crate::reflect::{Element, SpecConstant};

/// All the declarations of one id.
struct Declarations {
    /// The first file that has one.
    file: String,
    /// The one that stands for those of that file.
    first: SpecConstant,
    constants: Vec<SpecConstant>,
    stages: Vec<ExecutionModel>,
}

#[derive(Default)]
pub(super) struct Constants(BTreeMap<u32, Declarations>);

impl Constants {
    /// Adds the constants of a module, in order of id, whose stages are `entries`.
    pub fn add(&mut self, constants: &[SpecConstant], entries: &[Entry<'_>], errors: &mut Vec<PipelineError>) {
        let Some(entry) = entries.first() else { return };
        let stages = in_order(entries.iter().map(|entry| entry.stage));
        for own in constants.chunk_by(|first, second| first.id == second.id) {
            let all = self.0.entry(own[0].id).or_insert_with(|| Declarations {
                file: entry.file.into(),
                first: principal(own).clone(),
                constants: Vec::new(),
                stages: Vec::new(),
            });
            all.constants.extend_from_slice(own);
            all.stages.extend(&stages);
            let [first, second] = [&all.first, principal(own)];
            if first.ty != second.ty {
                let claims = [
                    Claim { file: all.file.clone(), has: quoted(&first.ty, &first.name) },
                    entry.has(quoted(&second.ty, &second.name)),
                ];
                errors.push(Subject::SpecConstant(first.id).between(claims));
            }
        }
    }

    pub fn finish(self) -> Vec<Specialization> {
        let mut end = 0u64;
        let describe = |(id, Declarations { first, constants, stages, .. })| {
            let size = if let Element::Numeric { bits, .. } = first.ty.element { bits.div_ceil(8).max(1) } else { 4 };
            let offset = end.next_multiple_of(size.into());
            end = offset + u64::from(size);
            let has_one_default = constants.iter().all(|other| other.default_bits == first.default_bits);
            Specialization {
                id,
                offset,
                size,
                ty: first.ty,
                default: has_one_default.then_some(first.default),
                default_bits: has_one_default.then_some(first.default_bits),
                stages: in_order(stages),
                names: distinct(constants.iter().map(|constant| &*constant.name)),
            }
        };
        self.0.into_iter().map(describe).collect()
    }
}

/// The declaration that stands for several of one id. `local_size_x_id` adds a `uint` without a name to the source's.
fn principal(constants: &[SpecConstant]) -> &SpecConstant {
    constants.iter().find(|constant| !constant.name.is_empty()).unwrap_or(&constants[0])
}
