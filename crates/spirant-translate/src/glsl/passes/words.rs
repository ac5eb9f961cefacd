//! Makes an array of words of each block that is to be flattened, or whose layout or numbers the version cannot state.

use spirant_ir::view::Binary;
use spirant_ir::{Attribute, Build, Draft, Id, MatrixLayout, Module, Section, Table, Type};
use spirant_spirv::{Decoration, Op, StorageClass};

use crate::glsl::layout::{Packer, reach, scalar_size};
use crate::glsl::resources::{BlockKind, origin};
use crate::glsl::stage_variables::is_block;
use crate::glsl::tables::qualifiers::MEMORY;
use crate::glsl::{Options, Target, UniformBlocks};
use crate::legalize::{Address, Buffer, ByteAccess, Code, access_by_bytes};
use crate::{Refusal, Result};

#[derive(Clone, Copy, Default)]
struct Storage {
    /// The variable in its new form.
    variable: Id,
    /// The type of a word.
    word: Id,
    /// The words are in vectors of four.
    is_grouped: bool,
    is_in_block: bool,
}

struct Words(Table<Storage>);

pub fn replace_blocks(module: &mut Module, target: Target, options: &Options) -> Result<()> {
    let mut packer = Packer::new(module);
    let mut chosen = Vec::new();
    let is_narrow = holders_of_narrow_integers(module);
    for &variable in module.section(Section::Globals).iter().filter(|&&id| module[id].op == Op::Variable) {
        if is_flattened(module, variable, options) && !target.is_vulkan {
            chosen.push((variable, None));
        } else if let Some(kind) = BlockKind::of(module, variable, target, options) {
            let members = module.members(module.innermost_held(variable)).unwrap_or_default();
            let fits = packer.block(&members, kind.packings(target)).is_some();
            if !fits || is_narrow[module.innermost_held(variable)] && !target.is_vulkan {
                chosen.push((variable, Some(kind)));
            }
        }
    }
    if chosen.is_empty() {
        return Ok(());
    }
    let mut storages = Table::<Storage>::new(module);
    let mut is_chosen = Table::<bool>::new(module);
    for &(variable, kind) in &chosen {
        storages[variable] = declare(module, variable, kind)?;
        is_chosen[variable] = true;
    }
    access_by_bytes(module, |_, variable| is_chosen[variable], &mut Words(storages))?;
    module.retain(Section::Globals, |_, id| !is_chosen[id]);
    Ok(())
}

fn holders_of_narrow_integers(module: &Module) -> Table<bool> {
    let mut is_narrow = Table::default();
    for &ty in module.section(Section::Globals).iter().filter(|&&id| !module[id].ty.is_some()) {
        is_narrow[ty] = match module.ty(ty) {
            Type::Int { width, .. } => width < 32,
            Type::Pointer { .. } | Type::Other => false,
            _ => module.args(ty).any(|part| is_narrow[part]),
        };
    }
    is_narrow
}

fn is_flattened(module: &Module, variable: Id, options: &Options) -> bool {
    let ty = module.innermost_held(variable);
    matches!(module.storage_class(variable), Some(StorageClass::Uniform | StorageClass::PushConstant))
        && is_block(module, ty)
        && !module.has_decoration(ty, Decoration::BufferBlock)
        && (options.uniform_blocks == UniformBlocks::Flattened
            || options.flattened_blocks.contains(&origin(module, variable)))
}

/// The one type of all the scalars in a type, if they have one.
fn only_scalar(module: &Module, ty: Id, seen: &mut Table<Option<Option<Id>>>) -> Option<Id> {
    let found = match module.ty(module.innermost(ty)) {
        _ if let Some(known) = seen[ty] => known,
        Type::Struct { members } => {
            members.iter().map(|it| only_scalar(module, it, seen)).reduce(|one, other| one.filter(|_| one == other))?
        }
        Type::Matrix { column, .. } => Some(module.component_type(column)),
        _ => Some(module.component_type(module.innermost(ty))),
    };
    seen[ty] = Some(found);
    found
}

/// A new variable with the decorations of the old. Without a kind it is a plain uniform, named as the block is.
fn declare(module: &mut Module, old: Id, kind: Option<BlockKind>) -> Result<Storage> {
    let block = module.innermost_held(old);
    let held = module.held_type(old).unwrap_or_default();
    let uint = module.int_type(32, false);
    let word = only_scalar(module, block, &mut Table::default()).filter(|&it| scalar_size(module, it) == Some(4));
    let word = word.filter(|_| kind != Some(BlockKind::Storage)).unwrap_or(uint);
    let is_grouped = matches!(kind, None | Some(BlockKind::Uniform));
    let stride = if is_grouped { 16 } else { 4 };
    let element = if is_grouped { module.vector_type(word, 4) } else { word };
    let size = reach(module, block, MatrixLayout::default()).and_then(|size| u32::try_from(size).ok());
    let length = size.map(|size| module.uint(size.div_ceil(stride).max(1)));
    if length.is_none() && is_grouped || kind.is_none() && held != block {
        return Err(Refusal::new(old, "way to declare this block as an array of vectors"));
    }
    let mut ty = module.strided_array_type(element, length, stride);
    let name = module.name_of(block).map(|name| name.to_string());
    if kind.is_some() {
        ty = module.add(Section::Globals, Id::NONE, Draft::new(Op::TypeStruct, [ty]));
        describe_block(module, block, ty);
        name.iter().for_each(|name| module.name(ty, name));
        ty = with_dimensions(module, held, ty);
    }
    let variable = module.duplicate(old);
    module[variable].ty = module.pointer_type(module.storage_class(old).unwrap_or(StorageClass::Uniform), ty);
    module.append(Section::Globals, variable);

    if let (None, Some(name)) = (kind, name) {
        module.name(variable, &name);
    }
    Ok(Storage { variable, word, is_grouped, is_in_block: kind.is_some() })
}

fn describe_block(module: &mut Module, old: Id, new: Id) {
    let is_old_style = module.has_decoration(old, Decoration::BufferBlock);
    module.decorate(new, if is_old_style { Decoration::BufferBlock } else { Decoration::Block });
    module.decorate_member(new, 0, Attribute::Offset(0));
    module.name_member(new, 0, "words");
    let members = module.element_count(old).unwrap_or(0) as usize;
    for (decoration, _) in MEMORY {
        let count = module.member_attributes(old).filter(|&(_, it)| it == decoration.into()).count();
        let is_demand = matches!(decoration, Decoration::Coherent | Decoration::Volatile);
        if count > 0 && (is_demand || count >= members) {
            module.decorate_member(new, 0, decoration);
        }
    }
}

/// `element`, in the arrays that `model` has around its own.
fn with_dimensions(module: &mut Module, model: Id, element: Id) -> Id {
    let Some(inner) = module.element_type(model, 0).filter(|_| module[model].op != Op::TypeStruct) else {
        return element;
    };
    let element = with_dimensions(module, inner, element);
    let length = module.args(model).nth(1);
    module.add(Section::Globals, Id::NONE, Draft::new(module[model].op, [element]).with(length))
}

/// `bytes / unit`, if that is sure to leave no rest.
fn exactly_divided(code: &mut Code<'_>, bytes: Id, unit: u32, depth: u32) -> Option<Id> {
    let ty = code.module[bytes].ty;
    let Binary { op, left, right } = code.module.get(bytes).filter(|_| depth < 8)?;
    match (op, code.module.index(right)) {
        (Op::IMul, Some(stride)) if stride == unit => Some(left),
        (Op::IMul, Some(stride)) if stride.is_multiple_of(unit) => {
            Some(code.by(Op::IMul, left, u64::from(stride / unit)))
        }
        (Op::IAdd, None) => {
            let parts = [exactly_divided(code, left, unit, depth + 1)?, exactly_divided(code, right, unit, depth + 1)?];
            Some(code.emit(Op::IAdd, ty, &parts))
        }
        _ => None,
    }
}

impl Words {
    /// The index of the element that has an address, and if that is known, the byte within it.
    fn element(code: &mut Code<'_>, address: Address, unit: u32) -> (Id, Option<u32>) {
        let whole = address.constant / unit;
        let rest = address.constant % unit;
        match address.dynamic.map(|bytes| exactly_divided(code, bytes, unit, 0)) {
            None => (code.module.uint(whole), Some(rest)),
            Some(Some(index)) if whole == 0 => (index, Some(rest)),
            Some(Some(index)) => (code.by(Op::IAdd, index, u64::from(whole)), Some(rest)),
            Some(None) => {
                let offset = address.offset(code);
                (code.by(Op::UDiv, offset, u64::from(unit)), None)
            }
        }
    }

    fn chain(&self, code: &mut Code<'_>, buffer: Buffer, indices: &[Id]) -> Id {
        let Storage { variable, is_in_block, .. } = self.0[buffer.variable];
        let member = is_in_block.then(|| code.module.uint(0));
        code.chain(variable, &[buffer.element.as_slice(), member.as_slice(), indices].concat())
    }

    fn word(&self, code: &mut Code<'_>, address: Address) -> Id {
        let is_grouped = self.0[address.buffer.variable].is_grouped;
        let (index, byte) = Self::element(code, address, if is_grouped { 16 } else { 4 });
        let component = is_grouped.then(|| match byte {
            Some(byte) => code.module.uint(byte / 4),
            None => {
                let (index, _) = Self::element(code, address, 4);
                code.by(Op::UMod, index, 4)
            }
        });
        let indices: Vec<Id> = [index].into_iter().chain(component).collect();
        self.chain(code, address.buffer, &indices)
    }

    /// Some words that follow each other, as a scalar or a vector.
    fn load_words(&self, code: &mut Code<'_>, address: Address, count: u32) -> Id {
        let Storage { word, is_grouped, .. } = self.0[address.buffer.variable];
        if is_grouped
            && count > 1
            && let (index, Some(byte)) = Self::element(code, address, 16)
            && byte / 4 + count <= 4
        {
            let [group, ty] = [4, count].map(|count| code.module.vector_type(word, count));
            let pointer = self.chain(code, address.buffer, &[index]);
            let all = code.load(pointer);
            let unused = code.module.undef(group);
            return if count == 4 {
                all
            } else {
                code.add(ty, Draft::shuffle(all, unused, byte / 4..byte / 4 + count))
            };
        }
        let load = |index| {
            let pointer = self.word(code, address.after(4 * index));
            code.load(pointer)
        };
        let words: Vec<Id> = (0..count).map(load).collect();
        code.compose(&words)
    }
}

impl ByteAccess for Words {
    fn load(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        let count = code.module.component_count(ty);
        let bytes = scalar_size(code.module, ty).unwrap_or(4) as u32;
        match bytes {
            ..4 if count == 1 => self.load_narrow(code, address, ty),
            4.. if bytes == 4 || count == 1 => {
                let words = self.load_words(code, address, count * bytes / 4);
                Ok(code.cast(ty, words))
            }
            _ => {
                let component = code.module.component_type(ty);
                let parts = (0..count).map(|index| self.load(code, address.after(bytes * index), component));
                let parts = parts.collect::<Result<Vec<Id>>>()?;
                Ok(code.compose(&parts))
            }
        }
    }

    fn store(&mut self, code: &mut Code<'_>, address: Address, value: Id) -> Result<()> {
        let word = self.0[address.buffer.variable].word;
        let ty = code.type_of(value);
        let bytes = scalar_size(code.module, ty).unwrap_or(4) as u32;
        match bytes {
            _ if code.module.is_vector(ty) => {
                let mut parts = code.parts(value).into_iter().zip(0..);
                parts.try_for_each(|(part, index)| self.store(code, address.after(bytes * index), part))
            }
            ..4 => self.store_narrow(code, address, value),
            4 => {
                let [value, pointer] = [code.cast(word, value), self.word(code, address)];
                code.store(pointer, value);
                Ok(())
            }
            _ => {
                let pair = code.module.vector_type(word, 2);
                let words = code.cast(pair, value);
                self.store(code, address, words)
            }
        }
    }

    fn pointer(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        match code.module.ty(ty) {
            Type::Int { width: 32, .. } => Ok(self.word(code, address)),
            _ => Err(Refusal::new(code.cursor.origin, "such atomics in a block with this layout")),
        }
    }

    fn size(&mut self, code: &mut Code<'_>, buffer: Buffer) -> Result<Id> {
        let variable = self.0[buffer.variable].variable;
        let block = code.chain(variable, buffer.element.as_slice());
        let uint = code.module.int_type(32, false);
        let words = code.add(uint, Draft::array_length(block, 0));
        Ok(code.by(Op::IMul, words, 4))
    }
}
