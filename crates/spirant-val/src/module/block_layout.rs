//! Explicit layouts: where they are needed, where they are refused, and the rules for offsets and strides.
//!
//! Those are Vulkan's, in "Offset and Stride Assignment". OpenGL's are the same, unrelaxed.
//!
//! Types are declared after their parts. So one sweep backwards finds the rules under which each type is used, and one
//! sweep forwards for each set of rules measures and checks every type once, however often and deeply it is nested.

use spirant_spirv::{Decoration, Op, StorageClass, Version};

use crate::error::Check;
use crate::index::{Holds, Index, Inst, SEARCHES, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rules {
    Scalar,
    /// GLSL's std430.
    Base,
    /// GLSL's std140.
    Extended,
}

const RULES: [Rules; 3] = [Rules::Scalar, Rules::Base, Rules::Extended];

const OFFSET: [Decoration; 2] = [Decoration::Offset, Decoration::OffsetIdEXT];
const STRIDE: [Decoration; 2] = [Decoration::ArrayStride, Decoration::ArrayStrideIdEXT];

#[derive(Clone, Copy, Default)]
struct Measure {
    alignment: u64,
    /// Up to the end of its last byte of data.
    size: u64,
    /// Bit `n` is set if a vector within straddles 16 bytes improperly when the whole starts at `n` modulo 16.
    straddles: u16,
}

/// How a member lays out the matrices in it.
#[derive(Clone, Copy)]
struct Matrices {
    stride: u64,
    is_row_major: bool,
}

struct Layouts<'a> {
    index: &'a Index<'a>,
    rules: Rules,
    /// Whether a vector need only be aligned to its components, as long as it does not straddle.
    is_relaxed: bool,
    /// The size of a bindless handle, or else 0: only the device knows that of a descriptor.
    handle_bytes: u32,
    /// By position in the index's types. The matrices in a type count as tightly packed columns.
    measures: Vec<Measure>,
}

pub fn check(index: &Index<'_>) -> Check {
    if index.vulkan {
        check_refused(index)?;
    }
    if index.options.skip_block_layout || !(index.vulkan || index.options.is_for_opengl()) {
        return Ok(());
    }
    let uses = find_uses(index);
    let is_relaxed = index.options.relax_block_layout || index.options.vulkan_minor().is_some_and(|minor| minor > 0);
    let mut preamble = index.instructions().take_while(|inst| inst.op() != Op::EntryPoint);
    let handle_bytes =
        preamble.find(|inst| inst.op() == Op::SamplerImageAddressingModeNV).map_or(0, |mode| mode.word(1) / 8);
    for rules in RULES.into_iter().filter(|&rules| uses.iter().any(|used| used & 1 << rules as u8 != 0)) {
        let mut layouts =
            Layouts { index, rules, is_relaxed, handle_bytes, measures: vec![Measure::default(); uses.len()] };
        for (number, ty) in index.types.iter().enumerate().filter(|&(number, _)| uses[number] & 1 << rules as u8 != 0) {
            layouts.measures[number] = layouts.measure(ty)?;
        }
    }
    Ok(())
}

/// Vulkan refuses explicit layouts in the storage that an implementation lays out as it likes.
fn check_refused(index: &Index<'_>) -> Check {
    for global in &index.globals {
        let (inst, data) = (index.inst(global.id), index.ty(global.data));
        match global.storage {
            _ if !data.holds.contains(Holds::LAYOUT) => {}
            StorageClass::Workgroup => ensure!(inst, index.is_block(index.without_arrays(data)), rule "None-10684",
                "in Workgroup, only a Block can have an explicit layout"),
            StorageClass::UniformConstant => ensure!(inst, index.heap(global.id).is_some(), rule "None-10684",
                "in UniformConstant, only a heap can have an explicit layout"),
            _ => {}
        }
    }
    for pointer in index.types.iter().filter(|ty| ty.op == Op::TypePointer) {
        let is_free = match pointer.storage {
            StorageClass::UniformConstant => !has!(index, DescriptorHeapEXT),
            StorageClass::Workgroup => !has!(index, WorkgroupMemoryExplicitLayoutKHR),
            any![StorageClass: Function Private] => index.version > Version::V1_4,
            _ => false,
        };
        let is_laid_out = index.ty(pointer.element).holds.intersects(Holds::LAYOUT | Holds::BLOCK);
        let (inst, class) = (index.inst(pointer.id), pointer.storage);
        ensure!(inst, !(is_free && is_laid_out && pointer.has_values), rule "None-10684",
            "types in {class:?} cannot have an explicit layout");
    }
    Ok(())
}

fn rules_for(index: &Index<'_>, class: StorageClass, data: &Type) -> Option<Rules> {
    let (options, block) = (index.options, index.without_arrays(data));
    let (is_scalar, rules) = match class {
        StorageClass::Uniform
            if index.decorations.has(block.id, Decoration::Block) && !options.uniform_buffer_standard_layout =>
        {
            (options.scalar_block_layout, Rules::Extended)
        }
        any![StorageClass: Uniform StorageBuffer PushConstant PhysicalStorageBuffer] => {
            (options.scalar_block_layout, Rules::Base)
        }
        StorageClass::UniformConstant if has!(index, DescriptorHeapEXT) => (options.scalar_block_layout, Rules::Base),
        StorageClass::Workgroup if index.is_block(block) => (options.workgroup_scalar_block_layout, Rules::Base),
        _ => return None,
    };
    Some(if is_scalar { Rules::Scalar } else { rules })
}

/// For each type, a bit for each of the rules that apply to it.
fn find_uses(index: &Index<'_>) -> Vec<u8> {
    let mut uses = vec![0; index.types.len()];
    let mut add = |class, data: &Type| {
        // An array of blocks is an array of descriptors, which have no layout.
        let block = index.without_arrays(data);
        let root = if class != StorageClass::PhysicalStorageBuffer && index.is_block(block) { block } else { data };
        uses[index.type_number(root.id)] |= rules_for(index, class, data).map_or(0, |rules| 1 << rules as u8);
    };
    // UniformConstant has a layout only in a descriptor heap, which is reached through untyped pointers.
    let laid_out = index.globals.iter().filter(|global| global.storage != StorageClass::UniformConstant);
    laid_out.for_each(|global| add(global.storage, index.ty(global.data)));
    for pointer in index.types.iter().filter(|ty| ty.storage == StorageClass::PhysicalStorageBuffer && ty.has_values) {
        add(pointer.storage, index.ty(pointer.element));
    }
    if has!(index, UntypedPointersKHR DescriptorHeapEXT) {
        for inst in index.instructions() {
            let (pointer, data) = match inst.op() {
                ops![UntypedAccessChainKHR UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR
                    UntypedInBoundsPtrAccessChainKHR UntypedArrayLengthKHR] => (inst.type_of(4), inst.ty(3)),
                Op::Load => (inst.type_of(3), inst.result_type()),
                Op::Store => (inst.type_of(1), inst.type_of(2)),
                Op::BufferPointerEXT => (inst.result_type(), index.ty(inst.result_type().element)),
                _ => continue,
            };
            if pointer.op == Op::TypeUntypedPointerKHR || inst.op() == Op::BufferPointerEXT {
                add(pointer.storage, data);
            }
        }
    }
    for (number, ty) in index.types.iter().enumerate().rev() {
        let used = uses[number];
        if used != 0 && !ty.is_pointer() {
            uses[index.type_number(ty.element)] |= used;
            for (member, &part) in (0..).zip(index.members(ty)) {
                uses[index.type_number(part)] |= if is_movable(index, ty, member) { 0 } else { used };
            }
        }
    }
    uses
}

/// The value of a decoration that has a form with a literal and one with an id, unless specialization decides it.
fn known(index: &Index<'_>, ty: &Type, member: Option<u32>, [literal, by_id]: [Decoration; 2]) -> Option<u64> {
    let value = |decoration| index.decorations.value(ty.id, member, decoration);
    value(literal).map(u64::from).or_else(|| index.constant(value(by_id)?))
}

/// Whether specialization decides where a member is, so that nothing can be said of its layout.
fn is_movable(index: &Index<'_>, ty: &Type, member: u32) -> bool {
    let offset = || index.decorations.value(ty.id, Some(member), Decoration::OffsetIdEXT);
    ty.holds.contains(Holds::DESCRIPTOR) && offset().is_some_and(|id| index.constant(id).is_none())
}

impl Layouts<'_> {
    fn of(&self, ty: &Type) -> Measure {
        // A forward pointer is declared after the structure that holds it.
        if ty.is_pointer() {
            Measure { alignment: 8, size: 8, straddles: 0 }
        } else {
            self.measures[self.index.type_number(ty.id)]
        }
    }

    fn measure(&self, ty: &Type) -> Check<Measure> {
        let inst = self.index.inst(ty.id);
        Ok(match ty.op {
            Op::TypeStruct => self.measure_struct(&inst, ty)?,
            // What is in a matrix depends on the member that holds it, and is measured with that.
            _ if self.index.without_arrays(ty).op == Op::TypeMatrix => Measure { alignment: 1, ..Measure::default() },
            _ if ty.is_array() => self.measure_array(ty, self.of(self.index.ty(ty.element)))?,
            ops![TypeImage TypeSampler TypeSampledImage] => self.measure_vector(self.handle_bytes, 1),
            Op::TypeVectorIdEXT if ty.count == 0 => {
                fail!(inst, rule "Function-12294", "in an explicit layout, a vector's size cannot be specialized")
            }
            _ => self.measure_vector(ty.widest, ty.count),
        })
    }

    fn measure_vector(&self, bytes: u32, count: u32) -> Measure {
        let (bytes, count) = (u64::from(bytes.max(1)), u64::from(count.max(1)));
        let size = bytes * count;
        let alignment = if self.rules == Rules::Scalar { bytes } else { bytes * count.min(4).next_power_of_two() };
        let straddles_at = |start: u64| count > 1 && if size <= 16 { start + size > 16 } else { start != 0 };
        Measure {
            alignment,
            size,
            straddles: (0..16).filter(|&start| straddles_at(start)).map(|start| 1 << start).sum(),
        }
    }

    fn aggregate_alignment(&self, alignment: u64) -> u64 {
        alignment.max(if self.rules == Rules::Extended { 16 } else { 1 })
    }

    fn measure_array(&self, ty: &Type, element: Measure) -> Check<Measure> {
        let (inst, decorations) = (self.index.inst(ty.id), &self.index.decorations);
        let alignment = self.aggregate_alignment(element.alignment);
        let Some(stride) = known(self.index, ty, None, STRIDE) else {
            let has_stride =
                decorations.has(ty.id, Decoration::ArrayStrideIdEXT) || self.index.is_block(self.index.ty(ty.element));
            ensure!(inst, has_stride, "this array is in a block, and so needs an ArrayStride");
            return Ok(Measure { alignment, ..Measure::default() });
        };
        ensure!(inst, stride != 0, "the stride cannot be 0");
        ensure!(inst, stride % alignment == 0, "the stride {stride} is not a multiple of the alignment, {alignment}");
        ensure!(inst, stride >= element.size, "the stride {stride} is less than the element's size, {}", element.size);
        let count = u64::from(ty.count);
        let size = count.checked_sub(1).map_or(0, |before| (before * stride).saturating_add(element.size));
        let at_element = |position: u64| element.straddles.rotate_right((position * stride % 16) as u32);
        Ok(Measure { alignment, size, straddles: (0..count.clamp(1, 16)).map(at_element).fold(0, |a, b| a | b) })
    }

    /// Measures a matrix, or arrays of them, as one member lays them out.
    fn measure_matrices(&self, inst: &Inst<'_>, ty: &Type, layout: Matrices) -> Check<Measure> {
        let matrix = self.index.without_arrays(ty);
        let (columns, rows) = (matrix.count, self.index.ty(matrix.element).count);
        let (vectors, length) = if layout.is_row_major { (rows, columns) } else { (columns, rows) };
        let (vector, stride) = (self.measure_vector(matrix.widest, length), layout.stride);
        let alignment = self.aggregate_alignment(vector.alignment);
        let is_aligned = stride % alignment == 0;
        ensure!(inst, is_aligned, "the matrix stride {stride} is not a multiple of the alignment, {alignment}");
        ensure!(
            inst,
            stride >= vector.size,
            "the matrix stride {stride} is less than a vector's size, {}",
            vector.size
        );
        let size = u64::from(vectors - 1) * stride + if layout.is_row_major { vector.size } else { stride };
        let arrays: Vec<_> = std::iter::successors(Some(ty), |ty| Some(self.index.ty(ty.element)))
            .take_while(|ty| ty.is_array())
            .collect();
        self.index.revisit(SEARCHES * arrays.len())?;
        arrays
            .iter()
            .rev()
            .try_fold(Measure { alignment, size, straddles: 0 }, |element, array| self.measure_array(array, element))
    }

    fn measure_member(&self, inst: &Inst<'_>, member: u32, ty: &Type) -> Check<Measure> {
        if self.index.without_arrays(ty).op != Op::TypeMatrix {
            return Ok(self.of(ty));
        }
        let value = |decoration| self.index.decorations.value(inst.word(1), Some(member), decoration);
        let Some(stride @ 1..) = value(Decoration::MatrixStride) else {
            fail!(inst, "member {member} needs a MatrixStride other than 0")
        };
        let is_row_major = value(Decoration::RowMajor).is_some();
        ensure!(
            inst,
            is_row_major || value(Decoration::ColMajor).is_some(),
            "member {member} needs RowMajor or ColMajor"
        );
        self.measure_matrices(inst, ty, Matrices { stride: stride.into(), is_row_major })
    }

    fn measure_struct(&self, inst: &Inst<'_>, ty: &Type) -> Check<Measure> {
        let (index, mut members) = (self.index, Vec::new());
        for (member, &id) in (0..).zip(index.members(ty)).filter(|&(member, _)| !is_movable(index, ty, member)) {
            let measure = self.measure_member(inst, member, index.ty(id))?;
            let Some(offset) = known(index, ty, Some(member), OFFSET) else {
                fail!(inst, "member {member} needs an Offset")
            };
            members.push((offset, member, index.ty(id), measure));
        }
        members.sort_by_key(|&(offset, ..)| offset);
        let is_open = members.iter().rev().skip(1).any(|(_, _, ty, _)| ty.op == Op::TypeRuntimeArray);
        ensure!(inst, !is_open, rule "OpTypeRuntimeArray-04680", "a runtime array must have the greatest offset");
        let (mut whole, mut free_from) = (Measure { alignment: self.aggregate_alignment(1), ..Measure::default() }, 0);
        let may_straddle = self.is_relaxed && matches!(self.rules, Rules::Base | Rules::Extended);
        for (offset, member, ty, measure) in members {
            let alignment = if may_straddle && ty.is_vector() { ty.widest.max(1).into() } else { measure.alignment };
            ensure!(
                inst,
                offset % alignment == 0,
                "member {member} is at {offset}, which is not a multiple of {alignment}"
            );
            ensure!(
                inst,
                offset >= free_from,
                "member {member} is at {offset}, but the one before reaches {free_from}"
            );
            let straddles = measure.straddles.rotate_right((offset % 16) as u32);
            ensure!(inst, !may_straddle || straddles & 1 == 0, "member {member} has a vector that straddles 16 bytes");
            let size = offset.saturating_add(measure.size);
            whole = Measure { alignment: whole.alignment.max(alignment), size, straddles: whole.straddles | straddles };
            let is_padded = self.rules != Rules::Scalar && (ty.is_array() || ty.op == Op::TypeStruct);
            free_from = if is_padded { size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX) } else { size };
        }
        Ok(whole)
    }
}
