//! A host for clspv's contract: it binds a kernel's arguments from the module's reflection alone.

use std::collections::BTreeMap;

use spirant_runner::{Inputs, Place, Shader};
use spirant_spirv::read::Module;
use spirant_spirv::{ClspvReflection as Record, Op};

use crate::Result;

/// The records of one kernel, each with the numbers that follow the kernel.
pub struct Kernel {
    pub required_size: Option<[u32; 3]>,
    records: Vec<(Record, Vec<u32>)>,
}

pub struct Range {
    pub global: [u32; 3],
    pub local: [u32; 3],
    pub offset: [u32; 3],
    pub dimensions: u32,
}

impl Kernel {
    pub fn find(words: &[u32], name: &str) -> Result<Self> {
        let module = Module::from_words(words)?;
        let (mut numbers, mut strings, mut import, mut kernel, mut records) =
            (BTreeMap::new(), BTreeMap::new(), 0, None, Vec::new());
        for it in module.instructions() {
            match it.op() {
                Op::ExtInstImport if it.string(2).contains("ClspvReflection") => import = it.word(1),
                Op::String => _ = strings.insert(it.word(1), it.string(2)),
                Op::Constant => _ = numbers.insert(it.word(2), it.word(3)),
                Op::ExtInst if it.word(3) == import => match Record(it.word(4)) {
                    Record::Kernel if strings[&it.word(6)] == name => kernel = Some(it.word(2)),
                    record if Some(it.word(5)) == kernel || numbers.contains_key(&it.word(5)) => {
                        records.push((
                            record,
                            it.words_from(5).iter().filter_map(|id| numbers.get(id).copied()).collect::<Vec<_>>(),
                        ));
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        kernel.ok_or(format!("there is no kernel {name}"))?;
        let required = records.iter().find(|record| record.0 == Record::PropertyRequiredWorkgroupSize);
        Ok(Self { required_size: required.and_then(|record| record.1[..].try_into().ok()), records })
    }

    /// Where the buffer of an argument is bound.
    pub fn buffer(&self, ordinal: u32) -> Option<Place> {
        let (_, numbers) =
            self.records.iter().find(|it| it.0 == Record::ArgumentStorageBuffer && it.1[0] == ordinal)?;
        Some(Place::Binding { set: numbers[1], binding: numbers[2], element: 0 })
    }

    pub fn bind(&self, shader: &mut Shader, range: &Range, arguments: &BTreeMap<u32, Vec<u8>>) -> Result<Inputs> {
        let mut inputs =
            Inputs { groups: [0, 1, 2].map(|axis| range.global[axis] / range.local[axis]), ..Inputs::default() };
        let mut specialize = |ids: &[u32], values: &[u32]| {
            shader.spec_constants.extend(ids.iter().zip(values).map(|(&id, &it)| (id, it.into())))
        };
        for (record, numbers) in &self.records {
            let given = || arguments.get(&numbers[0]).ok_or(format!("argument {} is not given", numbers[0]));
            let binding = || Place::Binding { set: numbers[1], binding: numbers[2], element: 0 };
            let (place, offset) = match *record {
                Record::ArgumentStorageBuffer | Record::ArgumentUniform => (binding(), 0),
                Record::ArgumentPodUniform | Record::ArgumentPodStorageBuffer => (binding(), numbers[3] as usize),
                Record::ArgumentPodPushConstant => (Place::PushConstants, numbers[1] as usize),
                other => {
                    match other {
                        Record::ArgumentWorkgroup => specialize(&numbers[1..2], &[given()?.len() as u32 / numbers[2]]),
                        Record::SpecConstantWorkgroupSize => specialize(numbers, &range.local),
                        Record::SpecConstantGlobalOffset => specialize(numbers, &range.offset),
                        Record::SpecConstantWorkDim => specialize(numbers, &[range.dimensions]),
                        _ => {}
                    }
                    continue;
                }
            };
            let (bytes, contents) = (given()?, inputs.contents.entry(place).or_default());
            contents.resize(contents.len().max((offset + bytes.len()).next_multiple_of(16)), 0);
            contents[offset..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(inputs)
    }
}
