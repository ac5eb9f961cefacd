//! No words make the validator panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use spirant_spirv::read::HEADER_WORDS;
use spirant_spirv::{OperandKind, TargetEnv};

use crate::SUBJECTS;
use crate::case::{Case, validate};

/// Most edits keep the module readable, so that they reach the rules.
fn mutate(words: &[u32], edits: &[(u8, Index, Index, u32)]) -> Vec<u32> {
    let (header, mut rest) = words.split_at(HEADER_WORDS);
    let mut instructions = Vec::new();
    while let Some(instruction) = rest.first().and_then(|first| rest.split_off(..(first >> 16) as usize)) {
        instructions.push(instruction.to_vec());
    }
    instructions.retain(|instruction| instruction[0] as u16 != spirant_spirv::Op::Name.0);
    for &(kind, which, other, value) in edits {
        let (at, bound) = (which.index(instructions.len()), header[3]);
        let instruction = &mut instructions[at];
        let operand = other.index(instruction.len());
        match kind {
            0 => _ = instructions.remove(at),
            1 => {
                let moved = instructions.remove(at);
                instructions.insert(other.index(instructions.len()), moved);
            }
            2 => instruction[0] = instruction[0] & 0xffff_0000 | other.get(OperandKind::Op.entries()).value,
            3 => instruction[operand] = value,
            4 => instruction[operand] = u32::MAX >> (value % 32),
            5 => instruction[operand] = value % 6,
            _ => instruction.iter_mut().skip(operand.max(1)).take(1).for_each(|word| *word = value % bound),
        }
    }
    [header, &instructions.concat()].concat()
}

#[test]
fn mutated_modules_get_a_verdict() {
    let cases: Vec<_> = SUBJECTS.iter().flat_map(|file| Case::all_in(file)).map(|case| (case.words(), case)).collect();
    let edits = proptest::collection::vec((0..12u8, any::<Index>(), any::<Index>(), any::<u32>()), 1..3);
    let config = Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&(any::<Index>(), edits, any::<bool>()), |(case, edits, is_vulkan)| {
        let (words, case) = case.get(&cases);
        let (words, mut options) = (mutate(words, &edits), case.options.clone());
        options.environment = TargetEnv::parse("vulkan1.4").filter(|_| is_vulkan);
        if let Err(error) = validate(&words, &options) {
            prop_assert!(!error.message.is_empty() && error.offset <= words.len());
        }
        Ok(())
    });
    outcome.unwrap();
}
