//! One pass over a module, after which definitions, names and decorations can be looked up.
//!
//! A reflection repeats a name or a type wherever that is used, so it can be far larger than its module. Look-ups count
//! towards a limit on its size, and past that they find nothing, so that whatever walk is under way soon ends.

use std::cell::Cell;
use std::ops::Range;

use hashbrown::HashMap;

use super::{Extent, Slot};
use crate::decode::{self, Decorated, Decorations};
use crate::read::{IdMap, Instruction, Instructions, Module, Parsed, Parser, ReadError};
use crate::{BuiltIn, Class, Decoration, ExecutionMode, Limit, Op};

/// What one look-up counts for, in bytes of the reflection.
const LOOK_UP: usize = 16;

/// An id, or a member of the structure with that id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target(pub u32, pub Option<u32>);

impl From<u32> for Target {
    fn from(id: u32) -> Self {
        Self(id, None)
    }
}

/// For each global variable, the indices of the entry points whose code refers to it.
pub type Users = HashMap<u32, Vec<usize>>;

pub struct Index<'a> {
    pub entry_points: Vec<Instruction<'a>>,
    /// All that has a result outside functions, in order.
    pub globals: Vec<Instruction<'a>>,
    /// The execution mode that gives each function its work-group size.
    pub local_sizes: HashMap<u32, Instruction<'a>>,
    /// The constant that is decorated as the work-group size.
    pub workgroup_size: Option<u32>,
    /// One more than each id's index in `globals`.
    definitions: IdMap<u32>,
    names: HashMap<Target, &'a [u32]>,
    decorations: Decorations,
    /// Where among those each of `definitions` has its own. What is no global has all of them to look through.
    decorated: Vec<Range<usize>>,
    /// The global variables that each function refers to, and the functions that it calls.
    references: HashMap<u32, Vec<u32>>,
    /// About how many bytes the reflection has so far.
    size: Cell<usize>,
}

impl<'a> Index<'a> {
    pub fn new(module: &'a Module<'_>) -> Result<Self, ReadError> {
        Self::read(module, true)
    }

    /// Stops at the first function, and so knows of no users.
    pub fn without_code(module: &'a Module<'_>) -> Result<Self, ReadError> {
        Self::read(module, false)
    }

    fn read(module: &'a Module<'_>, has_code: bool) -> Result<Self, ReadError> {
        let mut index = Self {
            entry_points: Vec::new(),
            globals: Vec::new(),
            local_sizes: HashMap::new(),
            workgroup_size: None,
            definitions: module.id_map(),
            names: HashMap::new(),
            decorations: Decorations::default(),
            decorated: Vec::new(),
            references: HashMap::new(),
            size: Cell::new(0),
        };
        let mut parser = module.parser();
        let mut is_variable = module.id_map::<bool>();
        let mut annotations = Vec::new();
        let mut names = Vec::new();
        while let Some(Parsed { instruction, result, .. }) = parser.next_instruction()? {
            match instruction.op() {
                Op::Function if !has_code => break,
                Op::Function => {
                    let mut code = module.instructions_from(instruction.offset());
                    let references = references(&mut code, &is_variable, &mut parser)?;
                    index.references.insert(result, references);
                    parser.resume_at(code);
                }
                Op::Name => names.push((Target(instruction.word(1), None), instruction.words_from(2))),
                Op::MemberName => {
                    names.push((Target(instruction.word(1), Some(instruction.word(2))), instruction.words_from(3)));
                }
                _ if instruction.op().class() == Class::Annotation => annotations.push(instruction),
                _ if result == 0 => index.directive(instruction),
                op => {
                    index.globals.push(instruction);
                    index.definitions[result] = index.globals.len() as u32;
                    is_variable[result] = matches!(op, Op::Variable | Op::UntypedVariableKHR);
                }
            }
        }
        index.decorations = Decorations::new(annotations.iter().copied())?;
        index.find_decorated();
        // Most names are those of locals.
        names.retain(|(Target(id, _), _)| index.definitions[*id] != 0);
        index.names.extend(names);
        let is_size = |one: &&Decorated| one.decoration == Decoration::BuiltIn && one.value == BuiltIn::WorkgroupSize.0;
        index.workgroup_size = index.decorations.all().iter().rfind(is_size).map(|one| one.target);
        Ok(index)
    }

    fn find_decorated(&mut self) {
        self.decorated = vec![0..0; self.globals.len() + 1];
        for (target, range) in self.decorations.by_target() {
            self.decorated[self.definitions[target] as usize] = range;
        }
        self.decorated[0] = 0..self.decorations.all().len();
    }

    fn directive(&mut self, instruction: Instruction<'a>) {
        let [id, second] = [1, 2].map(|index| instruction.word(index));
        match instruction.op() {
            Op::EntryPoint => self.entry_points.push(instruction),
            Op::ExecutionMode | Op::ExecutionModeId => {
                if matches!(ExecutionMode(second), ExecutionMode::LocalSize | ExecutionMode::LocalSizeId) {
                    self.local_sizes.entry(id).or_insert(instruction);
                }
            }
            _ => {}
        }
    }

    /// Adds to the size of the reflection, and says whether that is still within the limit.
    #[inline]
    pub fn grow(&self, bytes: usize) -> bool {
        self.size.set(self.size.get().saturating_add(bytes));
        self.check_size().is_ok()
    }

    #[inline]
    pub fn check_size(&self) -> Result<(), Limit> {
        Limit::REFLECTION_BYTES.admit(self.size.get())
    }

    /// The instruction that defines an id outside functions.
    #[inline]
    pub fn definition(&self, id: u32) -> Option<Instruction<'a>> {
        self.check_size().ok()?;
        self.globals.get((self.definitions[id] as usize).checked_sub(1)?).copied()
    }

    #[inline(always)]
    pub fn ty(&self, id: u32) -> decode::Type<'a, u32> {
        match self.definition(id) {
            Some(declaration) => decode::Type::declared_by(declaration),
            None => decode::Type::Other,
        }
    }

    pub fn text(&self, words: &[u32]) -> String {
        if self.grow(size_of_val(words)) { crate::read::string(words).into_owned() } else { String::new() }
    }

    pub fn name(&self, target: impl Into<Target>) -> String {
        self.names.get(&target.into()).map(|words| self.text(words)).unwrap_or_default()
    }

    #[inline]
    pub fn decoration(&self, target: impl Into<Target>, decoration: Decoration) -> Option<u32> {
        let Target(id, member) = target.into();
        let own = self.decorated[self.definitions[id] as usize].clone();
        self.grow(LOOK_UP).then(|| Some(self.decorations.find_among(own, id, member, decoration)?.value))?
    }

    pub fn has(&self, target: impl Into<Target>, decoration: Decoration) -> bool {
        self.decoration(target, decoration).is_some()
    }

    pub fn slot(&self, target: Target) -> Slot {
        Slot {
            location: self.decoration(target, Decoration::Location),
            component: self.decoration(target, Decoration::Component),
            index: self.decoration(target, Decoration::Index),
            built_in: self.decoration(target, Decoration::BuiltIn).map(BuiltIn),
        }
    }

    /// The value of an integer constant.
    pub fn extent(&self, id: u32) -> Extent {
        let constant = self.definition(id);
        let op = constant.map(Instruction::op);
        Extent {
            value: constant.filter(|_| matches!(op, Some(Op::Constant | Op::SpecConstant))).map(constant_bits),
            specialized: matches!(op, Some(Op::SpecConstant | Op::SpecConstantOp)),
            spec_id: self.decoration(id, Decoration::SpecId),
        }
    }

    pub fn users(&self, module: &Module<'_>) -> Users {
        let (mut users, mut last_user) = (Users::new(), module.id_map::<Option<usize>>());
        for (number, entry_point) in self.entry_points.iter().enumerate() {
            let (mut pending, name_len) = (vec![entry_point.word(2)], entry_point.string(3).len());
            while let Some(id) = pending.pop().filter(|_| self.grow(LOOK_UP)) {
                if last_user[id].replace(number) == Some(number) {
                    continue;
                }
                pending.extend(self.references.get(&id).into_iter().flatten());
                // The table shows a user by its name.
                if self.definitions[id] != 0 && self.grow(name_len) {
                    users.entry(id).or_default().push(number);
                }
            }
        }
        users
    }
}

/// Takes one function from `code`, and lists the global variables that it refers to and the functions that it calls.
///
/// Code is most of a module, and little of it names a global variable. So an instruction is parsed only if one of its
/// words has such a number, to tell an id from a literal.
#[inline(never)]
fn references<'a>(
    code: &mut Instructions<'a>,
    is_variable: &IdMap<bool>,
    parser: &mut Parser<'a>,
) -> Result<Vec<u32>, ReadError> {
    let mut references = Vec::new();
    let mut rest = code.clone();
    for instruction in &mut rest {
        match instruction.op() {
            Op::FunctionEnd => break,
            Op::FunctionCall => references.push(instruction.word(3)),
            // It takes no pointer, and cannot be parsed without the instructions before it.
            Op::Switch => continue,
            _ => {}
        }
        if instruction.words_from(1).iter().any(|&word| is_variable[word]) {
            parser.revisit(instruction)?.used_ids().filter(|&id| is_variable[id]).for_each(|id| references.push(id));
        }
    }
    *code = rest;
    Ok(references)
}

/// The literal of an `OpConstant` or `OpSpecConstant`.
pub fn constant_bits(constant: Instruction<'_>) -> u64 {
    u64::from(constant.word(4)) << 32 | u64::from(constant.word(3))
}
