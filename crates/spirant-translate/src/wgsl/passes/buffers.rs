//! Gives buffers types that WGSL lays out as the module says. One that has no such type becomes an array of words.

use hashbrown::HashMap;
use spirant_ir::{Build, Id, MatrixLayout, Module, Section, Table, Type};
use spirant_spirv::Op;

use crate::legalize::{self, Address, Buffer, ByteAccess, Code, LayoutRules, Layouts};
use crate::wgsl::Options;
use crate::wgsl::builtins::Builtin;
use crate::wgsl::resources::{Source, Sources, Space};
use crate::{Origin, Refusal, Result};

/// WGSL, "Alignment and Size".
const RULES: LayoutRules = LayoutRules { pads_three_components: false, has_packed_vectors: false };
/// WGSL, "Address Space Layout Constraints", without `uniform_buffer_standard_layout`.
const UNIFORM_GRANULE: u32 = 16;

pub fn lay_out(module: &mut Module, sources: &mut Sources, options: &Options) -> Result<Layouts> {
    let mut buffers = module.section(Section::Globals).to_vec();
    buffers.retain(|&id| sources[id].is_some_and(|source| source.space != Space::Handle));
    let mut needs_words = aliased_buffers(module, sources, &buffers);
    let is_foreign = foreign_types(module);
    buffers.iter().for_each(|&buffer| needs_words[buffer] |= is_foreign[module[buffer].ty]);

    let granule = |_: &Module, variable: Id| match sources[variable]?.space {
        Space::Handle => None,
        _ if needs_words[variable] => None,
        Space::Storage { .. } => Some(1),
        Space::PushConstants if options.immediates => Some(1),
        Space::Uniform | Space::PushConstants => Some(UNIFORM_GRANULE),
    };
    let layouts = legalize::relayout(module, RULES, granule)?;
    layouts.unstated.iter().for_each(|&buffer| needs_words[buffer] = true);
    buffers.retain(|&buffer| needs_words[buffer]);
    if !buffers.is_empty() {
        let mut words = Words::new(module, sources, &buffers)?;
        legalize::access_by_bytes(module, |_, variable| needs_words[variable], &mut words)?;
    }
    Ok(layouts)
}

/// WebGPU does not let one range be bound twice if it may be written, so the views of such a buffer must become one.
fn aliased_buffers(module: &Module, sources: &Sources, buffers: &[Id]) -> Table<bool> {
    let mut views = HashMap::<Origin, Vec<Id>>::new();
    for &buffer in buffers {
        if let Some(Source { origin, space: Space::Storage { .. } }) = sources[buffer] {
            views.entry(origin).or_default().push(buffer);
        }
    }
    views.retain(|_, views| views.len() > 1);
    let mut is_aliased = Table::new(module);
    let uses = if views.is_empty() { Table::default() } else { legalize::count_uses(module) };
    for mut views in views.into_values() {
        views.retain(|&view| uses[view] > 0);
        views.iter().for_each(|&view| is_aliased[view] = views.len() > 1);
    }
    is_aliased
}

/// The types that hold a scalar that WGSL lacks.
fn foreign_types(module: &Module) -> Table<bool> {
    let mut is_foreign = Table::new(module);
    for &ty in module.section(Section::Globals).iter().filter(|&&id| !module[id].ty.is_some()) {
        is_foreign[ty] = match module.ty(ty) {
            Type::Int { width, .. } => width != 32,
            Type::Float { width, encoding } => width > 32 || encoding.is_some(),
            _ if module[ty].flags.contains(spirant_ir::Flags::HOLDS_POINTER) => true,
            _ => module.args(ty).any(|part| is_foreign[part]),
        };
    }
    is_foreign
}

/// The bytes up to the end of a type, or a few more. None if that is not fixed.
fn size_of(module: &Module, ty: Id, matrix: MatrixLayout) -> Option<u32> {
    match module.ty(ty) {
        Type::Int { width, .. } | Type::Float { width, .. } => Some(width.div_ceil(8)),
        Type::Vector { component, count } => size_of(module, component, matrix)?.checked_mul(count),
        Type::Matrix { column, .. } if matrix.is_row_major => {
            matrix.stride?.checked_mul(module.component_count(column))
        }
        Type::Matrix { count, .. } => matrix.stride?.checked_mul(count),
        Type::Array { .. } => module.array_stride(ty)?.checked_mul(module.element_count(ty)?),
        Type::Struct { .. } => match module.members(ty)?.into_iter().max_by_key(|member| member.offset) {
            Some(last) => last.offset?.checked_add(size_of(module, last.ty, last.matrix)?),
            None => Some(0),
        },
        Type::Pointer { .. } => Some(8),
        _ => None,
    }
}

/// A storage buffer is an `array<u32>`, and a uniform buffer an `array<vec4u, N>`.
struct Words {
    variables: Table<Id>,
}

impl Words {
    fn new(module: &mut Module, sources: &mut Sources, buffers: &[Id]) -> Result<Self> {
        let uint = module.int_type(32, false);
        let mut variables = Table::new(module);
        let mut shared = HashMap::new();
        for &buffer in buffers {
            let Some(source) = sources[buffer] else { continue };
            let block = module.held_type(buffer).unwrap_or_default();
            let words = if let Space::Storage { is_read_only } = source.space {
                let ty = module.strided_array_type(uint, None, 4);
                let words = *shared.entry(source.origin).or_insert_with(|| Self::declare(module, buffer, ty));
                // It is read-only if all its views are.
                sources[words] = sources[words].filter(|_| is_read_only).or(Some(source));
                words
            } else {
                let size = size_of(module, block, MatrixLayout::default());
                let size = size.ok_or_else(|| Refusal::new(buffer, "uniform buffers without a fixed size"))?;
                let row = module.vector_type(uint, 4);
                let rows = module.uint(size.div_ceil(UNIFORM_GRANULE).max(1));
                let ty = module.strided_array_type(row, Some(rows), UNIFORM_GRANULE);
                let words = Self::declare(module, buffer, ty);
                sources[words] = Some(source);
                words
            };
            variables[buffer] = words;
            sources[buffer] = None;
        }
        Ok(Self { variables })
    }

    fn declare(module: &mut Module, buffer: Id, ty: Id) -> Id {
        let class = module.storage_class(buffer).expect("a variable is a pointer");
        let words = module.global_variable(class, ty, None);
        let names = [buffer, module.held_type(buffer).unwrap_or_default()].map(|id| module.stated_name(id));
        names.iter().find(|name| !name.is_empty()).into_iter().for_each(|name| module.name(words, name));
        module[words].place = module[buffer].place;
        words
    }

    /// A pointer to the word that holds a byte.
    fn word(&self, code: &mut Code<'_>, address: Address) -> Id {
        let words = self.variables[address.buffer.variable];
        let offset = address.offset(code);
        let index = code.by(Op::UDiv, offset, 4);
        if code.module.held_type(words).is_some_and(|ty| code.module[ty].op == Op::TypeRuntimeArray) {
            return code.chain(words, &[index]);
        }
        let indices = [code.by(Op::UDiv, offset, 16), code.by(Op::UMod, index, 4)];
        code.chain(words, &indices)
    }

    fn load_scalar(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        let count = match code.width(ty) {
            ..32 => return self.load_narrow(code, address, ty),
            width => width / 32,
        };
        let word = |number| {
            let pointer = self.word(code, address.after(4 * number));
            code.load(pointer)
        };
        let words: Vec<Id> = (0..count).map(word).collect();
        let bits = code.compose(&words);
        Ok(code.cast(ty, bits))
    }

    fn store_scalar(&mut self, code: &mut Code<'_>, address: Address, value: Id) -> Result<()> {
        let uint = code.module.int_type(32, false);
        let ty = match code.width(code.type_of(value)) {
            ..32 => return self.store_narrow(code, address, value),
            32 => uint,
            _ => code.module.vector_type(uint, 2),
        };
        let bits = code.cast(ty, value);
        for (word, offset) in code.parts(bits).into_iter().zip([0, 4]) {
            let pointer = self.word(code, address.after(offset));
            code.store(pointer, word);
        }
        Ok(())
    }
}

impl ByteAccess for Words {
    fn load(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        let component = code.module.component_type(ty);
        let step = code.width(ty) / 8;
        let addresses = (0..code.module.component_count(ty)).map(|index| address.after(index * step));
        let components: Vec<Id> =
            addresses.map(|address| self.load_scalar(code, address, component)).collect::<Result<_>>()?;
        Ok(code.compose(&components))
    }

    fn store(&mut self, code: &mut Code<'_>, address: Address, value: Id) -> Result<()> {
        let step = code.width(code.type_of(value)) / 8;
        for (index, component) in (0..).zip(code.parts(value)) {
            self.store_scalar(code, address.after(index * step), component)?;
        }
        Ok(())
    }

    fn pointer(&mut self, code: &mut Code<'_>, address: Address, _: Id) -> Result<Id> {
        Ok(self.word(code, address))
    }

    fn size(&mut self, code: &mut Code<'_>, buffer: Buffer) -> Result<Id> {
        let uint = code.module.int_type(32, false);
        let words = Builtin::ArrayLength.call(code, uint, &[self.variables[buffer.variable]]);
        Ok(code.by(Op::IMul, words, 4))
    }
}
