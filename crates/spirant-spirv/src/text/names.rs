//! Friendly names: what the text form calls an id in place of its number.
//!
//! An id takes the first name that the module offers: from `OpName`, from a built-in decoration, or from the type or
//! constant that it is. A name that is taken gets a numbered suffix.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::allowance::Allowance;
use super::number::{encoding_name, write_number};
use super::output::Output;
use crate::read::{IdMap, Instruction, Module, NumberType, string_bytes};
use crate::{AccessQualifier, BuiltIn, Decoration, Op, StorageClass};

/// A range of the text of all names. An empty one means that the id goes by its number.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }
}

/// A unique name for each id of a module, made of letters, digits and underscores.
pub struct FriendlyNames {
    text: Vec<u8>,
    spans: IdMap<Span>,
}

impl FriendlyNames {
    /// Names the ids of a module, which need not be valid.
    pub fn new(module: &Module<'_>) -> Self {
        let (mut expected, mut numbers_compete) = (0, false);
        for instruction in module.instructions() {
            let op = instruction.op();
            expected += usize::from(matches!(op, Op::Name | Op::Constant | Op::TypePointer | Op::TypeArray));
            numbers_compete |= op == Op::Name && is_numeral(&string_bytes(instruction.words_from(2)));
        }
        let mut namer = Namer {
            names: Self { text: Vec::new(), spans: module.id_map() },
            taken: HashTable::with_capacity(expected),
            next_suffixes: HashMap::new(),
            hasher: DefaultHashBuilder::default(),
            number_types: HashMap::new(),
            name: Vec::new(),
            numbers_compete,
            allowance: Allowance::new(module),
        };
        module.instructions().for_each(|instruction| namer.visit(instruction));
        namer.names
    }

    /// Leaves every id with its number.
    pub fn raw() -> Self {
        Self { text: Vec::new(), spans: IdMap::new(0) }
    }

    /// The name of an id, without the `%`.
    pub fn name(&self, id: u32) -> Cow<'_, str> {
        self.given(id).map_or_else(|| id.to_string().into(), String::from_utf8_lossy)
    }

    #[inline]
    fn given(&self, id: u32) -> Option<&[u8]> {
        if self.text.is_empty() {
            return None;
        }
        let span = self.spans[id];
        (span.end != 0).then(|| span.of(&self.text))
    }

    /// The name of an id, which may be written into `digits`.
    #[inline]
    pub(crate) fn bytes<'a>(&'a self, id: u32, digits: &'a mut itoa::Buffer) -> &'a [u8] {
        self.given(id).unwrap_or_else(|| digits.format(id).as_bytes())
    }

    #[inline]
    pub(crate) fn write(&self, out: &mut Vec<u8>, id: u32) {
        out.extend_from_slice(self.bytes(id, &mut itoa::Buffer::new()));
    }
}

struct Namer<'a> {
    names: FriendlyNames,
    /// The named ids, by name.
    taken: HashTable<u32>,
    /// For an id whose name others have asked for, the suffix that the next of them should try first.
    next_suffixes: HashMap<u32, u32>,
    hasher: DefaultHashBuilder,
    number_types: HashMap<u32, NumberType>,
    /// The name being made.
    name: Vec<u8>,
    /// Whether some `OpName` is all digits. If none is, numbers cannot clash with names and need no record.
    numbers_compete: bool,
    allowance: Allowance<'a>,
}

/// One piece of a name.
enum Part<'a> {
    Text(&'a str),
    Number(u32),
    NameOf(u32),
    String(&'a [u32]),
}

impl Namer<'_> {
    #[inline]
    fn visit(&mut self, instruction: Instruction<'_>) {
        use Part::{NameOf, Number, String, Text};
        let [first, second, third] = [1, 2, 3].map(|index| instruction.word(index));
        let storage_class = || Text(StorageClass(second).name());
        match instruction.op() {
            Op::Name => self.offer(first, &[String(instruction.words_from(2))]),
            Op::Decorate if Decoration(second) == Decoration::BuiltIn => {
                if let Some(parts) = built_in_name(BuiltIn(third)) {
                    self.offer(first, &parts.map(Text));
                }
            }
            Op::TypeVoid => self.offer(first, &[Text("void")]),
            Op::TypeBool => self.offer(first, &[Text("bool")]),
            Op::TypeInt | Op::TypeFloat => self.number_type(instruction),
            Op::TypeVector => self.offer(first, &[Text("v"), Number(third), NameOf(second)]),
            Op::TypeMatrix => self.offer(first, &[Text("mat"), Number(third), NameOf(second)]),
            Op::TypeArray => self.offer(first, &[Text("_arr_"), NameOf(second), Text("_"), NameOf(third)]),
            Op::TypeRuntimeArray => self.offer(first, &[Text("_runtimearr_"), NameOf(second)]),
            Op::TypeNodePayloadArrayAMDX => self.offer(first, &[Text("_payloadarr_"), NameOf(second)]),
            Op::TypePointer => self.offer(first, &[Text("_ptr_"), storage_class(), Text("_"), NameOf(third)]),
            Op::TypeUntypedPointerKHR => self.offer(first, &[Text("_ptr_"), storage_class()]),
            Op::TypeStruct => self.offer(first, &[Text("_struct_"), Number(first)]),
            Op::TypeOpaque => self.offer(first, &[Text("Opaque_"), String(instruction.words_from(2))]),
            Op::TypePipe => self.offer(first, &[Text("Pipe"), Text(AccessQualifier(second).name())]),
            op @ (Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue)
            | op @ (Op::TypePipeStorage | Op::TypeNamedBarrier) => {
                self.offer(first, &[Text(&op.name()["Type".len()..])])
            }
            Op::ConstantTrue => self.offer(second, &[Text("true")]),
            Op::ConstantFalse => self.offer(second, &[Text("false")]),
            Op::Constant => self.constant(first, second, instruction.words_from(3)),
            _ if self.numbers_compete => instruction.result().into_iter().for_each(|id| self.offer(id, &[Number(id)])),
            _ => {}
        }
    }

    fn number_type(&mut self, instruction: Instruction<'_>) {
        use Part::{Number, Text};
        let (id, Some(ty)) = (instruction.word(1), NumberType::declared_by(instruction)) else { return };
        self.number_types.insert(id, ty);
        match ty {
            NumberType::Integer { width: width @ (8 | 16 | 32 | 64), signed } => {
                let root = ["char", "short", "int", "long"][width.ilog2() as usize - 3];
                self.offer(id, &[Text(if signed { "" } else { "u" }), Text(root)]);
            }
            NumberType::Integer { width, signed } => {
                self.offer(id, &[Text(if signed { "i" } else { "u" }), Number(width)])
            }
            NumberType::Float { width, encoding } => match (encoding.and_then(encoding_name), width) {
                (Some(name), _) => self.offer(id, &[Text(name)]),
                (None, 16 | 32 | 64) => {
                    self.offer(id, &[Text(["half", "float", "double"][width.ilog2() as usize - 4])])
                }
                (None, _) => self.offer(id, &[Text("fp"), Number(width)]),
            },
        }
    }

    fn constant(&mut self, ty: u32, id: u32, value: &[u32]) {
        if !self.compose(id, &[Part::NameOf(ty), Part::Text("_")]) {
            return;
        }
        if let Some(&ty) = self.number_types.get(&ty) {
            write_number(&mut self.name, ty, value);
        }
        self.name.iter_mut().filter(|byte| **byte == b'-').for_each(|minus| *minus = b'n');
        self.claim(id);
    }

    fn offer(&mut self, id: u32, parts: &[Part<'_>]) {
        if self.compose(id, parts) {
            self.claim(id);
        }
    }

    /// Puts the parts together in `self.name`, unless the id has a name already.
    fn compose(&mut self, id: u32, parts: &[Part<'_>]) -> bool {
        if self.names.given(id).is_some() {
            return false;
        }
        self.name.clear();
        for part in parts {
            match *part {
                Part::Text(text) => self.name.put(text),
                Part::Number(number) => self.name.put_integer(number),
                Part::NameOf(id) => self.names.write(&mut self.name, id),
                Part::String(words) => self.name.extend_from_slice(&string_bytes(words)),
            }
        }
        true
    }

    /// Gives the id `self.name`, made legal and unique. If that would swell the text, it keeps its number.
    fn claim(&mut self, id: u32) {
        if !self.allowance.grants_name(id, self.name.len()) {
            self.name.clear();
            self.name.put_integer(id);
        }
        let Self { names: FriendlyNames { text, spans }, taken, next_suffixes, hasher, name, .. } = self;
        name.iter_mut().for_each(|byte| *byte = if byte.is_ascii_alphanumeric() { *byte } else { b'_' });
        if name.is_empty() {
            name.push(b'_');
        }
        let (stem, mut first_owner) = (name.len(), None);
        let hash = loop {
            let hash = hasher.hash_one(name.as_slice());
            let Some(&owner) = taken.find(hash, |&other| spans[other].of(text) == name.as_slice()) else { break hash };
            let next = next_suffixes.entry(*first_owner.get_or_insert(owner)).or_default();
            name.truncate(stem);
            name.push(b'_');
            name.put_integer(*next);
            *next += 1;
        };
        let (Ok(start), Ok(end)) = (text.len().try_into(), (text.len() + name.len()).try_into()) else { return };
        text.extend_from_slice(name);
        spans[id] = Span { start, end };
        taken.insert_unique(hash, id, |&other| hasher.hash_one(spans[other].of(text)));
    }
}

fn is_numeral(name: &[u8]) -> bool {
    !name.is_empty() && name.iter().all(u8::is_ascii_digit)
}

/// The pieces of the name of a built-in variable. Only the oldest ones have a name.
fn built_in_name(built_in: BuiltIn) -> Option<[&'static str; 2]> {
    use BuiltIn as B;
    let between = |first: B, last: B| (first.0..=last.0).contains(&built_in.0);
    let name = built_in.entry()?.name();
    Some(match built_in {
        B::VertexId => ["gl_", "VertexID"],
        B::InstanceId => ["gl_", "InstanceID"],
        B::PrimitiveId => ["gl_", "PrimitiveID"],
        B::InvocationId => ["gl_", "InvocationID"],
        B::SampleId => ["gl_", "SampleID"],
        B::NumWorkgroups => ["gl_", "NumWorkGroups"],
        B::WorkgroupSize => ["gl_", "WorkGroupSize"],
        B::WorkgroupId => ["gl_", "WorkGroupID"],
        B::LocalInvocationId => ["gl_", "LocalInvocationID"],
        B::GlobalInvocationId => ["gl_", "GlobalInvocationID"],
        B::VertexIndex | B::InstanceIndex | B::BaseInstance => ["gl_", name],
        _ if between(B::Position, B::LocalInvocationIndex) => ["gl_", name],
        _ if between(B::WorkDim, B::SubgroupLocalInvocationId) => ["", name],
        _ if between(B::SubgroupEqMask, B::SubgroupLtMask) => [name, "KHR"],
        _ => return None,
    })
}
