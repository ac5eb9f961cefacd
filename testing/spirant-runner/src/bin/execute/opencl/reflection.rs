//! Reads `NonSemantic.ClspvReflection` as a runtime would, without the compiler's help.

use std::collections::BTreeMap;

use spirant_spirv::read::Module;
use spirant_spirv::{ClspvReflection, Op};

use crate::Result;

/// A record, with its operands sorted by type. Those of an argument's `ArgumentInfo` follow its own.
#[derive(Clone)]
pub struct Record {
    pub kind: ClspvReflection,
    pub numbers: Vec<u32>,
    pub texts: Vec<String>,
}

pub struct Kernel {
    pub name: String,
    /// Its own records, and those of the whole module.
    pub records: Vec<Record>,
}

pub fn kernels(words: &[u32]) -> Result<Vec<Kernel>> {
    let (mut numbers, mut texts, mut import) = (BTreeMap::new(), BTreeMap::new(), None);
    let (mut kernels, mut infos, mut shared) = (BTreeMap::new(), BTreeMap::<u32, Record>::new(), Vec::new());
    for it in Module::from_words(words)?.instructions() {
        match it.op() {
            Op::ExtInstImport if it.string(2).starts_with("NonSemantic.ClspvReflection") => import = Some(it.word(1)),
            Op::String => _ = texts.insert(it.word(1), it.string(2).into_owned()),
            Op::Constant => _ = numbers.insert(it.word(2), it.word(3)),
            Op::ExtInst if Some(it.word(3)) == import => {
                let operands = it.words_from(5);
                let mut record = Record {
                    kind: ClspvReflection(it.word(4)),
                    numbers: operands.iter().filter_map(|id| numbers.get(id).copied()).collect(),
                    texts: operands.iter().filter_map(|id| texts.get(id).cloned()).collect(),
                };
                if let Some(info) = operands.last().and_then(|id| infos.get(id)) {
                    record.numbers.extend(&info.numbers);
                    record.texts.extend_from_slice(&info.texts);
                }
                match record.kind {
                    ClspvReflection::Kernel => {
                        let name = record.texts.first().ok_or("a kernel has no name")?.clone();
                        kernels.insert(it.word(2), Kernel { name, records: Vec::new() });
                    }
                    ClspvReflection::ArgumentInfo => _ = infos.insert(it.word(2), record),
                    _ => kernels.get_mut(&it.word(5)).map_or(&mut shared, |kernel| &mut kernel.records).push(record),
                }
            }
            _ => {}
        }
    }
    kernels.values_mut().for_each(|kernel| kernel.records.extend_from_slice(&shared));
    Ok(kernels.into_values().collect())
}

impl Kernel {
    pub fn records(&self, kind: ClspvReflection) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.kind == kind)
    }

    pub fn required_size(&self) -> Option<[u32; 3]> {
        self.records(ClspvReflection::PropertyRequiredWorkgroupSize).next()?.numbers[..].try_into().ok()
    }
}
