//! Where the members of a block lie, in words for an editor.

use crate::*;

impl Tree {
    /// The offset and the extent of each member of a block.
    fn placements(&self, block: StructId, packing: Packing) -> impl Iterator<Item = (u32, Extent)> {
        self[block].members.iter().scan(0, move |end: &mut u32, member| {
            let layout = &self[member.qualifier.layout];
            let extent = self.member_extent(member, packing, false);
            let offset = round_up(layout.offset.unwrap_or(round_up(*end, extent.align)), layout.align.unwrap_or(1));
            *end = offset.saturating_add(extent.size);
            Some((offset, extent))
        })
    }

    /// Such as `offset 16, size 12, alignment 16 (std140)`. There is nothing to say where the driver decides.
    #[cold]
    pub fn describe_placement(&self, block: StructId, index: usize, packing: Packing) -> Option<String> {
        let rules = packing.explicit_name()?;
        let (offset, Extent { size, align, stride }) = self.placements(block, packing).nth(index)?;
        let is_open = self.is_unsized_array(self[block].members[index].ty);
        let size = if is_open { String::new() } else { format!(", size {size}") };
        let stride = if stride == 0 { String::new() } else { format!(", stride {stride}") };
        Some(format!("offset {offset}{size}, alignment {align}{stride} ({rules})"))
    }

    /// Such as `size 80 (std430)`, up to the end of the last member or the start of an unsized array.
    #[cold]
    pub fn describe_size(&self, block: StructId, packing: Packing) -> Option<String> {
        let rules = packing.explicit_name()?;
        let ends = self.placements(block, packing).zip(&self[block].members).map(|((offset, extent), member)| {
            offset.saturating_add(if self.is_unsized_array(member.ty) { 0 } else { extent.size })
        });
        Some(format!("size {} ({rules})", ends.max()?))
    }
}

impl Packing {
    fn explicit_name(self) -> Option<&'static str> {
        match self {
            Self::Std140 => Some("std140"),
            Self::Std430 => Some("std430"),
            Self::Scalar => Some("scalar"),
            Self::Shared | Self::Packed => None,
        }
    }
}
