//! Compute programs, each with what it must leave at binding 0.

use spirant_runner::Inputs;

use super::{Bench, Cases, binding, float_bytes};

const PREFIX_SUM: &str = "
layout(local_size_x = 64) in;
layout(binding = 0) buffer Sums { uint sums[]; };
layout(binding = 1) readonly buffer Terms { uint terms[]; };
workgroup uint partial[64];
void main() {
    uint own = sk_LocalInvocationIndex;
    partial[own] = terms[sk_GlobalInvocationID.x];
    for (uint reach = 1; reach < 64; reach *= 2) {
        workgroupBarrier();
        uint earlier = own >= reach ? partial[own - reach] : 0;
        workgroupBarrier();
        partial[own] += earlier;
    }
    sums[sk_GlobalInvocationID.x] = partial[own];
}";

const HISTOGRAM: &str = "
layout(local_size_x = 64) in;
layout(binding = 0) buffer Totals { atomicUint totals[4]; };
layout(binding = 1) readonly buffer Terms { uint terms[]; };
workgroup atomicUint counts[4];
void main() {
    uint own = sk_LocalInvocationID.x;
    if (own < 4) atomicStore(counts[own], 0);
    workgroupBarrier();
    atomicAdd(counts[terms[sk_GlobalInvocationID.x] % 4], 1);
    workgroupBarrier();
    storageBarrier();
    if (own < 4) atomicAdd(totals[own], atomicLoad(counts[own]));
}";

const OPEN_PARAMETERS: &str = "
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Terms { uint terms[]; };
uint at(uint[] array, uint index) { return array[index]; }
uint twice(uint array[], uint index) { return 2 * at(array, index); }
void main() {
    uint own = sk_GlobalInvocationID.x;
    results[own] = 1000;
    results[own] = twice(terms, own) + at(results, own);
}";

const MIRROR: &str = "
layout(local_size_x = 4, local_size_y = 8) in;
layout(binding = 0, rgba32f) writeonly texture2D target;
layout(binding = 1, rgba32f) readonly texture2D source;
half4 mirrored(layout(rgba32f) readonly texture2D image, uint2 at) {
    return textureRead(image, uint2(textureWidth(image), textureHeight(image)) - 1 - at);
}
void main() { textureWrite(target, sk_GlobalInvocationID.xy, mirrored(source, sk_GlobalInvocationID.xy)); }";

fn word_bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

pub fn run(bench: &mut Bench, cases: &mut Cases) {
    let term = |index: u32| index * index % 13;
    let terms = || word_bytes((0..128).map(term));
    let texel = |index: u16| [0, 1, 2, 3].map(|channel| f32::from(index * 4 + channel));
    let programs = [
        ("prefix sum", PREFIX_SUM, terms(), word_bytes((0..128).map(|last| (last / 64 * 64..=last).map(term).sum()))),
        (
            "histogram",
            HISTOGRAM,
            terms(),
            word_bytes((0..4).map(|bin| (0..128).filter(|&index| term(index) % 4 == bin).count() as u32)),
        ),
        ("open parameters", OPEN_PARAMETERS, terms(), word_bytes((0..128).map(|index| 2 * term(index) + 1000))),
        ("mirror", MIRROR, float_bytes((0..64).flat_map(texel)), float_bytes((0..64).rev().flat_map(texel))),
    ];
    for (name, text, given, expected) in programs {
        let contents = [(binding(0), vec![0; expected.len()]), (binding(1), given)].into();
        let inputs = Inputs { contents, groups: [2, 1, 1], ..Inputs::default() };
        cases.run(bench, name, "computes what it should", |bench| {
            bench.execute(
                "compute",
                text,
                |_| Ok(inputs),
                |outputs| match outputs.get(&binding(0)) {
                    Some(result) if result.bytes == expected => Ok(()),
                    result => Err(format!("it leaves {:?}", result.map(|result| &result.bytes)).into()),
                },
            )
        });
    }
}
