//! Mutations of a module that keep to its instructions and to the kinds of their operands.

use fastrand::Rng;
use spirant_spirv::grammar::Category;
use spirant_spirv::read::{HEADER_WORDS, Module};
use spirant_spirv::{Op, OperandKind};

use crate::target::spirv::bytes_of;

const NUMBERS: [u32; 14] = [0, 1, 2, 3, 4, 8, 16, 32, 64, 65535, 0x7f80_0000, 0x7fff_ffff, 0x8000_0000, u32::MAX];
const VERSION_WORD: usize = 1;
const BOUND_WORD: usize = 3;

/// The header and each instruction.
pub fn split(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while !bytes.is_empty() {
        let words = match bytes {
            [_, _, low, high, ..] if !pieces.is_empty() => u16::from_le_bytes([*low, *high]).max(1).into(),
            _ => HEADER_WORDS,
        };
        pieces.extend(bytes.split_off(..bytes.len().min(4 * words)));
    }
    pieces
}

#[derive(Clone)]
struct Instruction {
    op: Op,
    /// Each word after the first, with the kind of its operand.
    words: Vec<(OperandKind, u32)>,
}

impl Instruction {
    fn word_of(&self, kind: OperandKind) -> Option<u32> {
        self.words.iter().find(|word| word.0 == kind).map(|word| word.1)
    }
}

/// The header, and the instructions up to the first that breaks the grammar.
fn read(bytes: &[u8]) -> Option<(Vec<u32>, Vec<Instruction>)> {
    let module = Module::from_bytes(bytes).ok()?;
    let (mut parser, mut instructions) = (module.parser(), Vec::new());
    while let Ok(Some(parsed)) = parser.next_instruction() {
        let words = parsed.operands().flat_map(|it| parsed.words(it).iter().map(move |&word| (it.kind, word)));
        instructions.push(Instruction { op: parsed.instruction.op(), words: words.collect() });
    }
    (!instructions.is_empty()).then(|| (module.words()[..HEADER_WORDS].to_vec(), instructions))
}

/// An id to stand for `id`: mostly one of the same type, or from the same sort of instruction.
fn other_id(instructions: &[Instruction], id: u32, random: &mut Rng) -> u32 {
    let sort = |it: &Instruction| it.word_of(OperandKind::IdResultType).ok_or(it.op);
    let old = instructions.iter().find(|it| it.word_of(OperandKind::IdResult) == Some(id));
    let wanted = old.map(sort).filter(|_| random.u8(..4) != 0);
    let alike = instructions.iter().filter(|it| wanted.is_none_or(|wanted| sort(it) == wanted));
    random.choice(alike.filter_map(|it| it.word_of(OperandKind::IdResult)).collect::<Vec<_>>()).unwrap_or(id)
}

fn other_word(instructions: &[Instruction], (kind, word): (OperandKind, u32), random: &mut Rng) -> u32 {
    match (kind.category(), random.choice(kind.entries())) {
        (Category::Id, _) => other_id(instructions, word, random),
        (Category::BitEnum, Some(entry)) => word ^ entry.value,
        (_, Some(entry)) => entry.value,
        _ => NUMBERS[random.usize(..NUMBERS.len())],
    }
}

pub fn mutate(bytes: &[u8], donor: &[u8], random: &mut Rng) -> Vec<u8> {
    let Some((mut header, mut instructions)) = read(bytes) else { return bytes.to_vec() };
    // Names are many, and little depends on them.
    let mut places = (0..4).map(|_| random.usize(..instructions.len()));
    let at = places.find(|&at| !matches!(instructions[at].op, Op::Name | Op::MemberName)).unwrap_or(0);
    let near = random.usize(at.saturating_sub(6)..instructions.len().min(at + 6));
    let operand = random.choice(0..instructions[at].words.len());
    match (random.u8(..20), operand) {
        (0..2, _) => _ = instructions.remove(at),
        (2..4, _) => instructions.swap(at, near),
        (4..6, _) => instructions[at].op.0 = instructions[at].op.0.wrapping_add_signed(random.i16(-4..=4)),
        (6, _) => instructions[at].op.0 = random.choice(OperandKind::Op.entries()).map_or(0, |it| it.value as u16),
        (7, _) if random.u8(..4) == 0 => header[random.usize(1..HEADER_WORDS)] = NUMBERS[random.usize(..NUMBERS.len())],
        (7, _) => header[VERSION_WORD] = 0x1_0000 | random.u32(..7) << 8,
        (8, Some(operand)) if random.bool() => _ = instructions[at].words.remove(operand),
        (8, Some(operand)) => instructions[at].words.extend_from_within(operand..),
        (9..17, Some(operand)) => {
            instructions[at].words[operand].1 = other_word(&instructions, instructions[at].words[operand], random);
        }
        (choice, _) => {
            // A copy of an instruction, or one from the same part of another module, with a result of its own.
            let theirs = read(donor).filter(|_| choice > 17).map(|(_, theirs)| theirs);
            let mut new =
                theirs.as_ref().map_or(&instructions[at], |it| &it[at * it.len() / instructions.len()]).clone();
            for (kind, word) in &mut new.words {
                if *kind == OperandKind::IdResult {
                    *word = header[BOUND_WORD];
                    header[BOUND_WORD] = word.wrapping_add(1);
                } else if kind.is_id() && (theirs.is_some() || random.u8(..3) == 0) {
                    *word = other_id(&instructions, *word, random);
                }
            }
            instructions.insert(near.max(at), new);
        }
    }
    for instruction in instructions {
        header.push((instruction.words.len() as u32 + 1) << 16 | u32::from(instruction.op.0));
        header.extend(instruction.words.iter().map(|word| word.1));
    }
    bytes_of(&header)
}
