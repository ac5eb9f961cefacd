//! Uniforms, blocks and their members.
//!
//! An entry is a *leaf*: a number, vector, matrix or handle, or a one-dimensional array of those. An access to
//! anything larger, or through an index that is not constant, lists every leaf that it may reach.

use std::ops::Range;

use spirant_tree::*;

use super::Reflector;
use super::gl_type::gl_type;
use super::list::Resource;

/// What all the leaves of one access have in common.
#[derive(Clone, Copy)]
struct Access {
    block: Option<u32>,
    storage: Storage,
    stages: u32,
    /// How many elements of the leaf are reached, if the access ends in a constant index.
    elements: Option<u32>,
}

/// A part of a variable.
#[derive(Clone)]
struct Part {
    name: String,
    ty: Type,
    qualifier: Qualifier,
    /// From the start of its block, if it is in one.
    offset: Option<u32>,
    top_level_stride: u32,
    /// The enclosing part whose layout qualifiers measure this one.
    frame: (Type, Qualifier),
}

impl Part {
    /// The same part, measured by its own qualifiers.
    fn reframed(self) -> Self {
        Self { frame: (self.ty, self.qualifier), ..self }
    }

    fn moved(self, bytes: u32) -> Self {
        Self { offset: self.offset.map(|offset| offset.saturating_add(bytes)), ..self }
    }

    fn within_array(self, stride: u32) -> Self {
        Self { top_level_stride: if self.top_level_stride == 0 { stride } else { self.top_level_stride }, ..self }
    }
}

pub(super) fn member_name(holder: &str, member: &str) -> String {
    if holder.is_empty() { member.to_owned() } else { format!("{holder}.{member}") }
}

impl<'a> Reflector<'a> {
    pub(super) fn is_leaf(&self, ty: Type) -> bool {
        self.tree.struct_of(ty).is_none() && self.tree.dimensions(ty).count() < 2
    }

    pub(super) fn length(&self, ty: Type) -> u32 {
        self.tree.array(ty).map_or(1, |array| array.length.value)
    }

    pub(super) fn leaf_name(&self, name: &str, ty: Type) -> String {
        format!("{name}{}", if self.options.basic_array_suffix && ty.is_array() { "[0]" } else { "" })
    }

    /// What the names of a variable's parts start with.
    pub(super) fn interface_name(&self, variable: VariableId) -> &'a str {
        let declared = &self.tree[variable];
        match self.tree.struct_of(declared.ty) {
            _ if declared.anonymous => "",
            Some(id) if self.tree[id].is_block => &self.names[self.tree[id].name],
            _ => &self.names[declared.name],
        }
    }

    pub(super) fn whole_uniform(&mut self, variable: VariableId, stages: u32) {
        let (part, access) = self.start(variable, stages);
        self.expand(part, access);
    }

    /// Lists what `node` reaches, if it is a step into a uniform or a buffer that is no finer than an element of a leaf.
    pub(super) fn uniform_access(&mut self, node: NodeId) -> bool {
        let tree = self.tree;
        let Some(base) = tree[node].kind.access_base() else { return false };
        let Some(variable) = tree.root_variable(base) else { return false };
        if !tree[variable].qualifier.storage.is_uniform_or_buffer() || tree[base].ty.scalar().is_some() {
            return false;
        }
        let mut steps: Vec<_> = tree.access_path(node).collect();
        steps.reverse();
        let depth = steps.iter().position(|&step| self.is_leaf(tree[step].ty)).unwrap_or(steps.len() - 1);

        let (part, mut access) = self.start(variable, self.stage_bit());
        if self.options.all_block_variables && access.block.is_some() && self.expanded.insert(variable) {
            self.expand(part.clone(), Access { stages: 0, ..access });
        }
        if let NodeKind::Index { index, .. } = tree[node].kind
            && self.is_leaf(tree[base].ty)
        {
            access.elements = tree.scalar_constant(index).map(|index| (index.as_u64() as u32).saturating_add(1));
        }
        self.follow(part, &steps[1..=depth], access);
        true
    }

    /// The whole of a variable. If that is a block, it is listed.
    fn start(&mut self, variable: VariableId, stages: u32) -> (Part, Access) {
        let Variable { ty, qualifier, .. } = self.tree[variable];
        let known = self.blocks.get(&(variable, stages)).copied();
        let block = known.or_else(|| {
            let id = self.tree.struct_of(ty).filter(|&id| self.tree[id].is_block)?;
            let place = self.add_block(&self.names[self.tree[id].name], ty, qualifier, stages)?;
            self.blocks.insert((variable, stages), place);
            Some(place)
        });
        let name = self.interface_name(variable).to_owned();
        let part = Part { name, ty, qualifier, offset: block.map(|_| 0), top_level_stride: 0, frame: (ty, qualifier) };
        (part, Access { block, storage: qualifier.storage, stages, elements: None })
    }

    /// Lists a block, or each of an array of them, and gives the place of the first.
    fn add_block(&mut self, name: &str, ty: Type, qualifier: Qualifier, stages: u32) -> Option<u32> {
        if let Some(array) = self.tree.array(ty) {
            let mut first = None;
            for index in 0..array.length.value.max(1) {
                if !self.has_room() {
                    break;
                }
                let place = self.add_block(&format!("{name}[{index}]"), array.element, qualifier, stages);
                first = first.or(place);
            }
            return first;
        }
        let block = self.tree.struct_of(ty)?;
        let strict = self.options.strict_array_suffix && qualifier.storage == Storage::Buffer;
        let resource = Resource {
            size: self.member_ranges(block, qualifier).last().map_or(0, |range| range.end),
            binding: self.tree[qualifier.layout].binding,
            members: Some(self.leaf_count(ty, strict)),
            ..Resource::default()
        };
        let apart = self.options.separate_buffers && qualifier.storage == Storage::Buffer;
        let list = if apart { &mut self.found.buffer_blocks } else { &mut self.found.uniform_blocks };
        let entry = list.entry(name, |place| Resource { block: Some(place), ..resource });
        entry.stages |= stages;
        entry.block
    }

    /// With `first_elements`, a member that is an array of structs counts as one of them.
    fn leaf_count(&self, ty: Type, first_elements: bool) -> u32 {
        let Some(id) = self.tree.struct_of(ty) else { return 1 };
        self.tree[id].members.iter().fold(0, |sum: u32, member| {
            let repeats = !first_elements && self.tree.struct_of(member.ty).is_some();
            let copies = if repeats { self.tree.element_count(member.ty).max(1) } else { 1 };
            sum.saturating_add(self.leaf_count(member.ty, false).saturating_mul(copies))
        })
    }

    fn follow(&mut self, mut part: Part, steps: &[NodeId], access: Access) {
        let strict = self.options.strict_array_suffix;
        let in_block = self.tree.is_block(part.frame.0);
        // Of an array at the top of a buffer block, strict naming lists the first element alone.
        let mut first_only = strict && self.is_buffer_frame(&part);
        for (done, &step) in steps.iter().enumerate() {
            let index = match self.tree[step].kind {
                NodeKind::Index { index, .. } => index,
                NodeKind::Member { index, .. } if let Type::Struct(id) = part.ty => {
                    part = self.member(&part, id, index as usize);
                    first_only &= part.ty.is_array();
                    continue;
                }
                _ => break,
            };
            let stride = self.stride(&part);
            let count = self.length(part.ty).max(1);
            part = Part { ty: self.tree.element(part.ty).unwrap_or(part.ty), ..part.within_array(stride) };
            let numbered = !self.tree.is_block(part.ty) && (strict || !in_block);
            let element = |index: u32| match (numbered, first_only) {
                (false, _) => part.clone(),
                (true, true) => Part { name: format!("{}[0]", part.name), ..part.clone() },
                (true, false) => Part { name: format!("{}[{index}]", part.name), ..part.clone() },
            };
            let Some(index) = self.tree.scalar_constant(index).map(|index| index.as_u64() as u32) else {
                for index in 0..count {
                    if !self.has_room() {
                        break;
                    }
                    let element = element(index).moved(stride.saturating_mul(index));
                    let frame = (element.ty, self.tree[step].qualifier);
                    self.follow(Part { frame, ..element }, &steps[done + 1..], access);
                }
                return;
            };
            part = element(index).moved(if numbered && !first_only { stride.saturating_mul(index) } else { 0 });
            first_only = false;
        }
        self.expand_part(part, first_only, access);
    }

    fn expand(&mut self, part: Part, access: Access) {
        self.follow(part.reframed(), &[], access);
    }

    fn expand_part(&mut self, mut part: Part, first_only: bool, access: Access) {
        if self.is_leaf(part.ty) {
            return self.add_leaf(&part, access);
        }
        // The members of an array of blocks are listed once.
        if self.tree.is_block(part.ty) {
            part.ty = self.tree.innermost(part.ty);
        }
        if let Type::Struct(id) = part.ty {
            let is_buffer = self.is_buffer_frame(&part) && self.tree.is_block(part.ty);
            for index in 0..self.tree[id].members.len() {
                if !self.has_room() {
                    break;
                }
                let member = self.member(&part, id, index);
                let stride = if is_buffer && member.ty.is_array() { self.stride(&member) } else { 0 };
                let member = member.within_array(stride);
                if first_only && is_buffer && member.ty.is_array() && !self.is_leaf(member.ty) {
                    self.expand_part(member, true, access);
                } else {
                    self.expand(member, access);
                }
            }
        }
        let Some(array) = self.tree.array(part.ty) else { return };
        let stride = if part.offset.is_some() { self.stride(&part) } else { 0 };
        for index in 0..if first_only { 1 } else { array.length.value.max(1) } {
            if !self.has_room() {
                break;
            }
            let element = Part { name: format!("{}[{index}]", part.name), ty: array.element, ..part.clone() };
            self.expand(element.within_array(stride).moved(stride.saturating_mul(index)), access);
        }
    }

    fn add_leaf(&mut self, part: &Part, access: Access) {
        let size = access.elements.unwrap_or(self.length(part.ty));
        let array_stride = if part.ty.is_array() { self.stride(part) } else { 0 };
        let resource = Resource {
            offset: part.offset,
            gl_type: Some(gl_type(self.tree.innermost(part.ty))),
            size,
            block: access.block,
            binding: self.tree[part.qualifier.layout].binding,
            array_stride,
            top_level_stride: part.clone().within_array(array_stride).top_level_stride,
            ..Resource::default()
        };
        let name = self.leaf_name(&part.name, part.ty);
        let apart = self.options.separate_buffers && access.storage == Storage::Buffer;
        let list = if apart { &mut self.found.buffer_variables } else { &mut self.found.uniforms };
        let entry = list.entry(&name, |_| resource);
        if size > 1 {
            entry.size = entry.size.max(size);
        }
        entry.stages |= access.stages;
    }

    fn is_buffer_frame(&self, part: &Part) -> bool {
        self.tree.is_block(part.frame.0) && part.frame.1.storage == Storage::Buffer
    }

    fn member(&mut self, part: &Part, id: StructId, index: usize) -> Part {
        let member = &self.tree[id].members[index];
        let name = member_name(&part.name, &self.names[member.name]);
        let offset = self.member_ranges(id, part.qualifier)[index].start;
        Part { name, ty: member.ty, qualifier: member.qualifier, ..*part }.moved(offset)
    }

    /// The bytes that each member takes in a struct or block that is declared with `qualifier`.
    fn member_ranges(&mut self, id: StructId, qualifier: Qualifier) -> &[Range<u32>] {
        let (tree, layout) = (self.tree, &self.tree[qualifier.layout]);
        let ranges = tree[id].members.iter().scan(0, |end, member| {
            let extent = tree.member_extent(member, layout.packing.unwrap_or(Packing::Shared), layout.is_row_major());
            let start = tree[member.qualifier.layout].offset.unwrap_or(round_up(*end, extent.align));
            *end = start.saturating_add(extent.size);
            Some(start..*end)
        });
        self.member_ranges.entry((id, qualifier.layout)).or_insert_with(|| ranges.collect())
    }

    /// The distance between the elements of an array. Those of an array of blocks each start at zero.
    fn stride(&self, array: &Part) -> u32 {
        if self.tree.is_block(array.ty) {
            return 0;
        }
        let frame = &self.tree[array.frame.1.layout];
        let row_major = self.tree[array.qualifier.layout].matrix.or(frame.matrix) == Some(MatrixOrder::RowMajor);
        self.tree.extent(array.ty, frame.packing.unwrap_or(Packing::Shared), row_major).stride
    }
}
