use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use spirant_spirv::diff::Comparand;
use spirant_spirv::grammar::{Category, MAGIC, OperandSpec, Quantifier, bits};
use spirant_spirv::read::Module;
use spirant_spirv::reflect::reflect;
use spirant_spirv::text::{AssembleOptions, assemble, disassemble, listing};
use spirant_spirv::{Op, OperandKind, Version};

use crate::{CONTROL_FLOW, RESOURCES, bare, text_of, words};

/// Spends random numbers on instructions that agree with the grammar.
struct Generator<'a> {
    entropy: std::iter::Cycle<std::slice::Iter<'a, u32>>,
    words: Vec<u32>,
    results: u32,
}

impl Generator<'_> {
    fn random(&mut self) -> u32 {
        *self.entropy.next().unwrap()
    }

    fn pick<T>(&mut self, choices: &'static [T]) -> &'static T {
        &choices[self.random() as usize % choices.len()]
    }

    fn instruction(&mut self) {
        use Op as O;
        let (start, op) = (self.words.len(), Op(self.pick(OperandKind::Op.entries()).value as u16));
        let needs_context = [O::Constant, O::SpecConstant, O::SpecConstantOp, O::Switch];
        if !needs_context.contains(&op) && !op.name().starts_with("ExtInst") {
            self.words.push(op.into());
            self.operands(op.operands());
            self.words[start] |= ((self.words.len() - start) as u32) << 16;
        }
    }

    fn operands(&mut self, specs: &[OperandSpec]) {
        for spec in specs {
            match (spec.quantifier, self.random() % 3) {
                (Quantifier::Optional, 0) => return,
                (Quantifier::Any, count) => (0..count).for_each(|_| self.operand(spec.kind)),
                _ => self.operand(spec.kind),
            }
        }
    }

    fn operand(&mut self, kind: OperandKind) {
        let random = self.random();
        match (kind, kind.category()) {
            (OperandKind::IdResult, _) => {
                self.results += 1;
                self.words.push(self.results);
            }
            (OperandKind::LiteralString, _) => self.words.extend([random & 0x7f7f_7f7f | 0x0202_0202, 0x5c22]),
            (_, Category::Id) => self.words.push(1 + random % 40),
            (_, Category::Composite) => self.words.extend([1 + random % 40; 2]),
            (_, Category::ValueEnum) => {
                let entry = self.pick(kind.entries());
                self.words.push(entry.value);
                self.operands(entry.operands());
            }
            (_, Category::BitEnum) => {
                let mask = self.pick(kind.entries()).value | self.pick(kind.entries()).value;
                self.words.push(mask);
                bits(mask).for_each(|bit| self.operands(kind.entry(bit).unwrap().operands()));
            }
            _ => self.words.push(random),
        }
    }
}

fn any_module() -> impl Strategy<Value = Vec<u32>> {
    vec(any::<u32>(), 200).prop_map(|entropy| {
        let words = vec![MAGIC, Version::LATEST.0, 0, 100, 0];
        let mut generator = Generator { entropy: entropy.iter().cycle(), words, results: 0 };
        (0..30).for_each(|_| generator.instruction());
        generator.words
    })
}

/// Runs every tool, none of which may panic. What the parser accepts is the same as itself.
fn exercise(words: &[u32], original: &Module<'_>) {
    let Ok(module) = Module::from_words(words) else { return };
    let mut structured = bare();
    structured.nested_indent = true;
    structured.reorder_blocks = true;
    structured.allow_unknown = true;
    _ = disassemble(
        &module,
        crate::with(structured, |it| {
            it.comments = true;
            it.offsets = true;
            it.color = true;
        }),
    );
    let is_readable = disassemble(&module, bare()).is_ok();
    assert_eq!(listing(&module).is_ok(), is_readable);
    assert!(reflect(&module).map(|reflection| reflection.to_string()).is_ok() || !is_readable);
    if is_readable {
        let comparand = || Comparand::new(&module).unwrap();
        assert_eq!(comparand().differences(&mut comparand()), []);
        comparand().differences(&mut Comparand::new(original).unwrap());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 400, ..Default::default() })]

    #[test]
    fn text_gives_back_the_same_words(module in any_module()) {
        let text = text_of(&module, crate::with(bare(), |it| it.raw_ids = true));
        let again = assemble(text.as_bytes(), crate::with(AssembleOptions::default(), |it| it.preserve_numeric_ids = true)).unwrap();
        prop_assert_eq!(&again[5..], &module[5..]);
        exercise(&module, &Module::from_words(&again).unwrap());
    }

    #[test]
    fn numbers_survive_text(ty in select(&["Int 32 1", "Int 64 0", "Int 64 1", "Float 32", "Float 64"][..]), low: u32, high: u32) {
        let literal = if ty.contains("64") { format!("!{low} !{high}") } else { format!("!{high}") };
        let module = words(&format!("%t = OpType{ty} %c = OpConstant %t {literal}"));
        prop_assert_eq!(words(&text_of(&module, bare())), module);
    }

    #[test]
    fn damaged_modules_cause_no_panic(
        source in select(&[CONTROL_FLOW, RESOURCES][..]),
        edits in vec((any::<Index>(), prop_oneof![4 => 0..64u32, 1 => any::<u32>()]), 1..5),
    ) {
        let original = words(source);
        let mut damaged = original.clone();
        for (index, value) in edits {
            // A small value keeps a word count as it is, so that the damage gets past the framing.
            let word = index.get_mut(&mut damaged);
            *word = *word & 0xffff_0000 ^ value;
        }
        exercise(&damaged, &Module::from_words(&original).unwrap());
    }

    #[test]
    fn damaged_text_causes_no_panic(edits in vec((any::<Index>(), select(&b"%!\"\\;=|(), \n\0\xff0-.xO"[..])), 1..4)) {
        let mut text = CONTROL_FLOW.as_bytes().to_vec();
        for (index, byte) in edits {
            *index.get_mut(&mut text) = byte;
        }
        match assemble(&text, AssembleOptions::default()) {
            Ok(module) => exercise(&module, &Module::from_words(&words(CONTROL_FLOW)).unwrap()),
            Err(error) => prop_assert!(error.span.end <= text.len()),
        }
    }
}
