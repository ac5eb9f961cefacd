//! The layout of a block's members: what they inherit, and their locations and offsets (GLSL 4.60, 4.4.5).

use spirant_source::Pos;
use spirant_tree::*;

use super::Block;
use crate::check::Checker;
use crate::check::problems::*;
use crate::check::qualifier::has_memory_layout;
use crate::dialect::families::{ENHANCED_LAYOUTS, IO_BLOCKS};
use crate::layout::LOCATION_END;

/// The part of a block's layout that its members inherit.
fn inheritable(layout: &Layout) -> Layout {
    let Layout { matrix, packing, stream, format, xfb_buffer, align, reference_align, .. } = *layout;
    Layout { matrix, packing, stream, format, xfb_buffer, align, reference_align, ..Layout::NONE }
}

impl Checker {
    /// Completes the layouts of a block and its members. `ty` is the block with its dimensions.
    pub(super) fn lay_out_block(&mut self, block: &mut Block, ty: Type) {
        let (at, storage) = (block.at, block.qualifier.storage);
        if storage.is_heap() {
            return;
        }
        let mut own = self.tree[block.qualifier.layout];
        if own.has(LayoutFlags::PUSH_CONSTANT | LayoutFlags::SHADER_RECORD) || block.qualifier.has(Flags::PER_TASK) {
            own.packing.get_or_insert(Packing::Std430);
        }
        let mut inherited = self.defaults.of(storage);
        inherited.merge(&inheritable(&own));
        if own.align.is_some() && !inherited.packing.is_some_and(Packing::is_explicit) {
            self.report(at, OffsetWithoutPacking { id: "align" });
            inherited.align = None;
        }
        let plain = self.tree.add_layout(&inherited);
        let mut located = 0;
        for member in &mut block.members {
            located += usize::from(self.inherit_layout(member, &inherited, plain));
        }
        if located > 0 {
            self.place_members(at, &mut own, &mut block.members, located, ty);
        }
        if storage == Storage::Out && own.xfb_offset.is_some() {
            own.xfb_buffer = own.xfb_buffer.or(self.defaults.of(Storage::Out).xfb_buffer);
        }
        self.capture_members(&mut own, &mut block.members);
        if let Some(packing) = own.packing.filter(|packing| packing.is_explicit() && has_memory_layout(block.qualifier))
        {
            self.offset_members(packing, &mut block.members);
        }
        if let Some(packing) = inherited.packing.filter(|_| self.context.is_spirv()) {
            self.check_members_apart(packing, &block.members);
        }
        for member in &mut block.members {
            let matrix = inherited.packing.and(self.tree[member.qualifier.layout].matrix);
            member.ty = self.laid_out(member.ty, matrix, own.packing);
            self.check_typed_layout(member.at, member.ty, member.qualifier);
        }
        own.merge(&inheritable(&inherited));
        block.qualifier.layout = self.tree.add_layout(&own);
    }

    /// Gives a member the layout that it inherits, and says whether it has a location of its own.
    fn inherit_layout(&mut self, member: &mut Member, inherited: &Layout, plain: LayoutId) -> bool {
        if member.qualifier.layout == LayoutId::NONE {
            member.qualifier.layout = plain;
            return false;
        }
        let (at, own) = (member.at, self.tree[member.qualifier.layout]);
        if own.stream.is_some_and(|stream| inherited.stream != Some(stream)) {
            self.report(at, MemberContradicts { id: "stream", classic_detail: "" });
        }
        if own.xfb_buffer.is_some_and(|buffer| inherited.xfb_buffer != Some(buffer)) {
            self.report(
                at,
                MemberContradicts { id: "xfb_buffer", classic_detail: " (or what block inherited from global)" },
            );
        }
        if own.packing.is_some() {
            self.report(at, MemberPacking { name: member.name });
        }
        let (feature, is_varying) = ("location on block member", member.qualifier.storage.is_varying());
        if own.location.is_some() && is_varying {
            self.context.forbid_early(at, feature);
            self.context.need_profiled(at, 440, ENHANCED_LAYOUTS, feature);
            self.context.need_es(at, 320, IO_BLOCKS, feature);
        } else if own.location.is_some() {
            self.report(at, MemberLocation);
        }
        if own.align.or(own.offset).is_some() && !inherited.packing.is_some_and(Packing::is_explicit) {
            self.report(at, OffsetWithoutPacking { id: "offset/align" });
        }
        let mut layout = *inherited;
        layout.merge(&own);
        member.qualifier.layout = self.tree.add_layout(&layout);
        own.location.is_some() && is_varying
    }

    /// When some members have a location, the others follow on, and the block keeps none.
    fn place_members(&mut self, at: Pos, block: &mut Layout, members: &mut [Member], located: usize, ty: Type) {
        if self.tree.dimensions(ty).count() > usize::from(self.is_arrayed_io(members[0].qualifier)) {
            self.report(at, LocationsInBlockArray);
        }
        if block.location.is_none() && located < members.len() {
            self.report(at, SomeMembersLocated);
            return;
        }
        self.report_broken(
            at,
            &[
                (block.component.is_some(), NotForBlock { id: "component" }),
                (block.index.is_some(), NotForBlock { id: "index" }),
            ],
        );
        let mut next = block.location.take().unwrap_or(0);
        for member in members {
            match self.tree[member.qualifier.layout].location {
                Some(location) => next = location,
                None => {
                    if next >= LOCATION_END {
                        self.report(
                            member.at,
                            LayoutValueTooLarge { id: "location", classic_what: "location", most: LOCATION_END - 1 },
                        );
                    }
                    self.edit_layout(&mut member.qualifier, |layout| {
                        (layout.location, layout.component) = (Some(next), None)
                    });
                }
            }
            next = next.saturating_add(self.tree.location_count(member.ty, member.qualifier, self.stage()));
        }
    }

    /// A block's `xfb_offset` gives each member one, and the block keeps none.
    pub fn capture_members(&mut self, block: &mut Layout, members: &mut [Member]) {
        let Some(mut next) = block.xfb_buffer.and_then(|_| block.xfb_offset.take()) else { return };
        for member in members {
            let extent = self.tree.xfb_extent(member.ty);
            let offset = self.tree[member.qualifier.layout].xfb_offset.unwrap_or(round_up(next, extent.align));
            self.edit_layout(&mut member.qualifier, |layout| layout.xfb_offset = Some(offset));
            next = offset.saturating_add(extent.size);
        }
    }

    fn offset_members(&mut self, packing: Packing, members: &mut [Member]) {
        let mut next = 0;
        for member in members {
            let (layout, extent) =
                (self.tree[member.qualifier.layout], self.tree.member_extent(member, packing, false));
            if let Some(stated) = layout.offset {
                if stated % extent.align != 0 {
                    self.report(member.at, OffsetMisaligned { offset: stated, alignment: extent.align });
                }
                // SPIR-V takes members in any order.
                let in_order = !self.context.is_spirv();
                if in_order && stated < next {
                    self.report(member.at, OffsetInEarlierMember { end: next });
                }
                next = if in_order { next.max(stated) } else { stated };
            }
            let offset = round_up(next, extent.align.max(layout.align.unwrap_or(1)));
            self.edit_layout(&mut member.qualifier, |layout| layout.offset = Some(offset));
            next = offset.saturating_add(extent.size);
        }
    }

    /// SPIR-V takes members in any order, but none within another.
    fn check_members_apart(&mut self, packing: Packing, members: &[Member]) {
        if members.iter().all(|member| self.tree[member.qualifier.layout].offset.is_none()) {
            return;
        }
        let mut next = 0;
        let mut spans: Vec<_> = members
            .iter()
            .map(|member| {
                let (layout, extent) =
                    (&self.tree[member.qualifier.layout], self.tree.member_extent(member, packing, false));
                let start = round_up(layout.offset.unwrap_or(round_up(next, extent.align)), layout.align.unwrap_or(1));
                next = start.saturating_add(extent.size);
                // The padding at the end of an array or a struct may be free for others.
                (
                    start,
                    start.saturating_add(self.tree.unpadded_size(member.ty, packing, layout.is_row_major())),
                    member,
                )
            })
            .collect();
        spans.sort_by_key(|&(start, ..)| start);
        for pair in spans.windows(2) {
            if let [(_, end, before), (start, _, member)] = *pair
                && start < end
            {
                self.report(member.at, MembersOverlap { name: member.name, other: before.name, offset: start });
            }
        }
    }

    /// A struct within a block is a copy whose members carry the matrix order and the packing that apply to them.
    fn laid_out(&mut self, ty: Type, matrix: Option<MatrixOrder>, packing: Option<Packing>) -> Type {
        let Some(id) = self.tree.struct_of(ty) else { return ty };
        let copy = match self.aggregates.laid_out.get(&(id, matrix, packing)) {
            Some(&copy) => copy,
            None => {
                let copy = self.copy_with_layout(id, matrix, packing);
                self.aggregates.laid_out.insert((id, matrix, packing), copy);
                copy
            }
        };
        if copy == id { ty } else { self.tree.with_innermost(ty, Type::Struct(copy)) }
    }

    fn copy_with_layout(&mut self, id: StructId, matrix: Option<MatrixOrder>, packing: Option<Packing>) -> StructId {
        let mut copy = self.tree[id].clone();
        let mut differs = false;
        for member in &mut copy.members {
            let (before, element) = (member.qualifier.layout, self.tree.innermost(member.ty));
            let is_composite = element.is_matrix() || element.is_struct();
            let packs = is_composite || member.ty.is_array();
            self.edit_layout(&mut member.qualifier, |layout| {
                layout.matrix = layout.matrix.or(matrix.filter(|_| is_composite));
                layout.packing = layout.packing.or(packing.filter(|_| packs));
            });
            differs |= member.qualifier.layout != before;
            member.ty = self.laid_out(member.ty, matrix, packing);
        }
        if differs { self.tree.structs.push(copy) } else { id }
    }
}
