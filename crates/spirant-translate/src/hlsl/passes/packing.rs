//! Whether HLSL's rules for constant buffers can put each byte of a block where the module has it.
//!
//! A register has 16 bytes. An array, each of its elements, a matrix and a struct start one, and no vector lies across
//! two. A `cbuffer` gives its own members any offset that keeps to that, and a struct can be padded.

use hashbrown::HashMap;
use spirant_ir::{Id, MatrixLayout, Member, Module, Type};

use crate::hlsl::Options;

pub const REGISTER: u32 = 16;
/// How many registers a constant buffer may have.
pub const MOST_REGISTERS: u32 = 4096;
/// A wider gap is not worth a member for each word.
const MOST_PADDING: u32 = 64;
const DEEPEST: usize = 64;

/// How many words of padding come before a member of a struct.
pub type Padding = HashMap<(Id, u32), u32>;

#[derive(Clone, Copy)]
struct Extent {
    size: u32,
    alignment: u32,
    /// It is an array, a matrix or a struct.
    is_composite: bool,
}

impl Extent {
    fn composite(size: u32) -> Self {
        Self { size, alignment: REGISTER, is_composite: true }
    }

    /// Where it lies if the bytes before `from` are taken.
    fn start(self, from: u32) -> u32 {
        let aligned = from.next_multiple_of(self.alignment);
        if aligned % REGISTER + self.size > REGISTER { from.next_multiple_of(REGISTER) } else { aligned }
    }

    /// Where the next member may start. Compilers differ on whether the last register of a composite has room for it.
    fn clear_end(self, start: u32) -> u32 {
        (start + self.size).next_multiple_of(if self.is_composite { REGISTER } else { 1 })
    }
}

pub struct Packing<'a> {
    options: &'a Options,
    struct_sizes: HashMap<Id, Option<u32>>,
    pub padding: Padding,
}

impl<'a> Packing<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, struct_sizes: HashMap::new(), padding: Padding::new() }
    }

    /// Whether `packoffset` can place the members of a block, in a buffer that starts at the byte `start_of` each.
    pub fn fits_cbuffer(&mut self, module: &Module, block: Id, start_of: impl Fn(u32) -> u32) -> bool {
        let mut members = module.members(block).unwrap_or_default();
        members.sort_by_key(|member| member.offset);
        let mut end = 0;
        members.iter().all(|member| {
            let Some((offset, extent)) = self.member(module, member, 0) else { return false };
            let within = offset - start_of(offset);
            let is_clear = std::mem::replace(&mut end, extent.clear_end(offset)) <= offset;
            // DXC checks the offset of a vector of 16-bit numbers as if each took a word.
            let is_within = extent.alignment >= 4 || within % REGISTER + 2 * extent.size <= REGISTER;
            is_clear && is_within && within.is_multiple_of(4) && extent.start(within) == within
        })
    }

    pub fn fits_struct(&mut self, module: &Module, block: Id) -> bool {
        self.extent(module, block, MatrixLayout::default(), 0).is_some()
    }

    fn member(&mut self, module: &Module, member: &Member<'_>, depth: usize) -> Option<(u32, Extent)> {
        let extent = self.extent(module, member.ty, member.matrix, depth)?;
        let offset = member.offset?;
        (offset.checked_add(extent.size)? <= MOST_REGISTERS * REGISTER).then_some((offset, extent))
    }

    fn extent(&mut self, module: &Module, ty: Id, matrix: MatrixLayout, depth: usize) -> Option<Extent> {
        match module.ty(ty) {
            _ if depth > DEEPEST => None,
            Type::Matrix { column, count } => {
                let rows = module.component_count(column);
                let [registers, words] = if matrix.is_row_major { [rows, count] } else { [count, rows] };
                let fits = matrix.stride == Some(REGISTER) && module.width(column) == 32;
                fits.then(|| Extent::composite((registers - 1) * REGISTER + words * 4))
            }
            Type::Array { element, .. } => {
                let size = self.extent(module, element, matrix, depth + 1)?.size;
                let stride = module.array_stride(ty).filter(|&stride| stride == size.next_multiple_of(REGISTER))?;
                let before_last = stride.checked_mul(module.element_count(ty).unwrap_or(1) - 1)?;
                (before_last < MOST_REGISTERS * REGISTER).then(|| Extent::composite(before_last + size))
            }
            Type::Struct { .. } => {
                if !self.struct_sizes.contains_key(&ty) {
                    let size = self.pad(module, ty, depth + 1);
                    self.struct_sizes.insert(ty, size);
                }
                self.struct_sizes[&ty].map(Extent::composite)
            }
            _ => {
                let bits = module.width(ty);
                let exists = match bits {
                    16 => self.options.has_16bit_types(),
                    64 => self.options.is_dxc() || module.is_float(ty),
                    _ => bits == 32,
                };
                let size = module.component_count(ty) * bits / 8;
                exists.then_some(Extent { size, alignment: bits / 8, is_composite: false })
            }
        }
    }

    /// Pads a struct, and returns its size.
    fn pad(&mut self, module: &Module, ty: Id, depth: usize) -> Option<u32> {
        let mut end = 0;
        let mut clear_end = 0;
        let mut padding = Vec::new();
        for (member, index) in module.members(ty)?.iter().zip(0..) {
            let (offset, extent) = self.member(module, member, depth)?;
            if extent.start(end) != offset || extent.start(clear_end) != offset {
                let gap = offset.checked_sub(end).filter(|&gap| gap <= MOST_PADDING * 4)?;
                let can_pad = end == clear_end && (end | gap).is_multiple_of(4) && extent.start(offset) == offset;
                padding.push(((ty, index), can_pad.then_some(gap / 4)?));
            }
            end = offset + extent.size;
            clear_end = extent.clear_end(offset);
        }
        self.padding.extend(padding);
        (end > 0).then_some(end)
    }
}

/// How many registers hold all of a block, or the most that there may be if that is not known.
pub fn register_count(module: &Module, block: Id) -> u32 {
    let mut ty = block;
    let mut matrix = MatrixLayout::default();
    let mut start = 0u32;
    // What lies last in it is the last part of its last part, and so on.
    let size = loop {
        let (offset, part) = match module.ty(ty) {
            Type::Struct { .. } => {
                let members = module.members(ty).unwrap_or_default();
                let Some(last) = members.iter().max_by_key(|member| member.offset) else { break 0 };
                matrix = last.matrix;
                (last.offset, last.ty)
            }
            Type::Array { element, .. } | Type::RuntimeArray { element } => {
                let stride = module.array_stride(ty).zip(module.element_count(ty));
                (stride.and_then(|(stride, count)| stride.checked_mul(count - 1)), element)
            }
            Type::Matrix { column, count } => {
                let rows = module.component_count(column);
                let [vectors, components] = if matrix.is_row_major { [rows, count] } else { [count, rows] };
                let before_last = matrix.stride.unwrap_or_default().saturating_mul(vectors - 1);
                break before_last.saturating_add(components * module.width(column) / 8);
            }
            _ => break module.component_count(ty) * module.width(ty) / 8,
        };
        start = start.saturating_add(offset.unwrap_or(u32::MAX));
        ty = part;
    };
    start.saturating_add(size).div_ceil(REGISTER).clamp(1, MOST_REGISTERS)
}
