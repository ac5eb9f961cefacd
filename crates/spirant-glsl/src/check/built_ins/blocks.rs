//! Redeclarations of built-in blocks, which choose the members that a shader has and may qualify them (GLSL 4.60, 7.5).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::Gated;
use crate::builtin::variable::Block;
use crate::check::problems::*;
use crate::check::{Checker, Sizes, Symbol};
use crate::dialect::families::IO_BLOCKS;
use crate::{Ext, Limit};

/// The qualifiers that a member takes from its redeclaration.
const RESTATED: Flags = Flags::CENTROID
    .union(Flags::SAMPLE)
    .union(Flags::INVARIANT)
    .union(Flags::PRECISE)
    .union(Flags::SMOOTH)
    .union(Flags::FLAT)
    .union(Flags::NO_PERSPECTIVE);

impl Checker {
    /// A block whose name starts with `gl_`. Its members have passed the checks that all members get.
    pub fn redeclare_built_in_block(&mut self, at: Pos, mut new: Struct, instance: Option<Name>, sizes: &Sizes) {
        let feature = "built-in block redeclaration";
        self.context.need_es(at, 320, IO_BLOCKS, feature);
        let first = if self.context.is_ported() { 150 } else { 410 };
        self.context.need_desktop(at, first, &[Ext::ARB_separate_shader_objects], feature);
        let Some((variable, id)) = self.adopt_redeclared_block(at, &new, instance) else { return };

        let mut layout = self.tree[new.qualifier.layout];
        if new.qualifier.storage == Storage::Out {
            layout.xfb_buffer = layout.xfb_buffer.or(self.defaults.of(Storage::Out).xfb_buffer);
            layout.stream = layout.stream.or(self.defaults.of(Storage::Out).stream);
            self.capture_members(&mut layout, &mut new.members);
        }
        let id = self.renew_block(at, variable, id);
        let mut members = std::mem::take(&mut self.tree[id].members);
        for member in &mut members {
            match new.members.iter().find(|restated| restated.name == member.name) {
                Some(restated) => self.restate_member(at, member, restated, &layout),
                None => member.hidden = true,
            }
        }
        let kept = members.iter().filter(|member| !member.hidden).count();
        // The names of an anonymous block's members stay bound to their indices.
        members.retain(|member| !member.hidden || self.tree[variable].anonymous);
        self.tree[id].members = members;
        self.restate_block_layout(variable, id, &layout);
        if kept < new.members.len() {
            self.report(at, ExtraMembers { name: new.name });
        }
        self.restate_length(at, new.name, self.tree[variable].ty, sizes);
        self.check_variable_layout(at, variable);
        self.size_io_array(at, variable);
        self.shader.interface.push(variable);
    }

    /// Finds the built-in block by its instance name, or else by its first member.
    fn adopt_redeclared_block(
        &mut self,
        at: Pos,
        new: &Struct,
        instance: Option<Name>,
    ) -> Option<(VariableId, StructId)> {
        let name = instance.or(new.members.first().map(|member| member.name))?;
        let problem = if Block::named(&self.context.names[new.name]).is_none() {
            UnknownBlock { name: new.name }
        } else if instance.is_some() && !self.has_built_in_prefix(name) {
            UserInstanceName { name }
        } else {
            match self.look_up(name).map(|binding| binding.symbol) {
                None => NothingToRedeclare { name },
                Some(_) if !self.is_unadopted(name) => BlockRedeclaredLate { name: new.name },
                Some(Symbol::Variable(variable) | Symbol::Member { block: variable, .. })
                    if self.tree.is_block(self.tree[variable].ty) =>
                {
                    self.adopt(variable);
                    return Some((variable, self.tree.struct_of(self.tree[variable].ty)?));
                }
                Some(_) => NotABlock { name },
            }
        };
        self.report(at, problem);
        None
    }

    /// Gives the variable a copy of its block, so that earlier uses keep the type that they had. glslang lets some
    /// of those pass, but a module cannot have both types.
    fn renew_block(&mut self, at: Pos, variable: VariableId, old: StructId) -> StructId {
        let Variable { name, ty, anonymous, .. } = self.tree[variable];
        let mut block = self.tree[old].clone();
        let is_used = |member: &Member| anonymous && self.claims.was_accessed(member.name);
        if self.context.is_spirv() && (self.claims.was_accessed(name) || block.members.iter().any(is_used)) {
            self.report(at, BlockRedeclaredLate { name: block.name });
        }
        for member in &mut block.members {
            member.ty = self.tree.with_innermost(member.ty, self.tree.innermost(member.ty));
        }
        let new = self.tree.structs.push(block);
        for (gated, _) in &mut self.built_ins.gates {
            if let Gated::Member(block, _) = gated
                && *block == old
            {
                *block = new;
            }
        }
        // Linking sizes the arrays of variables, so the old type keeps one.
        self.tree.variables.push(self.tree[variable]);
        self.tree[variable].ty = self.tree.with_innermost(ty, Type::Struct(new));
        new
    }

    fn restate_member(&mut self, at: Pos, old: &mut Member, new: &Member, block: &Layout) {
        self.restate_member_type(at, old, new);
        let layout = self.tree[new.qualifier.layout];
        let besides_xfb = Layout { xfb_buffer: None, xfb_stride: None, xfb_offset: None, ..layout };
        let additions = [
            (new.qualifier.has(Flags::MEMORY), "memory qualifier"),
            (besides_xfb != Layout::NONE, "non-XFB layout"),
            (new.qualifier.has(Flags::PATCH), "patch"),
        ];
        self.check_flag_kept(old, new, Flags::PER_PRIMITIVE, "perprimitiveNV qualifier");
        for (_, addition) in additions.into_iter().filter(|&(is_added, _)| is_added) {
            self.report(new.at, MemberGains { name: new.name, qualifier: addition });
        }
        if layout.xfb_buffer.is_some() && layout.xfb_buffer != block.xfb_buffer {
            self.report(new.at, BuiltInMemberContradicts { classic_id: "xfb_buffer", id: "xfb_buffer" });
        }
        if layout.stream.is_some() && layout.stream != block.stream {
            self.report(new.at, BuiltInMemberContradicts { classic_id: "xfb_stream", id: "stream" });
        }
        old.qualifier.flags = (old.qualifier.flags - RESTATED) | (new.qualifier.flags & RESTATED);
        self.edit_layout(&mut old.qualifier, |old| {
            old.xfb_buffer = if layout.xfb_offset.is_some() { block.xfb_buffer } else { layout.xfb_buffer };
            (old.xfb_offset, old.xfb_stride) = (layout.xfb_offset, layout.xfb_stride);
        });
        self.check_typed_layout(at, old.ty, old.qualifier);
    }

    fn restate_member_type(&mut self, at: Pos, old: &Member, new: &Member) {
        if !self.tree.same_type(self.tree.innermost(old.ty), self.tree.innermost(new.ty)) {
            self.report(new.at, BuiltInMemberType { name: new.name, ty: Spelt::Qualified(old.ty, old.qualifier) });
        }
        let is_per_view = old.qualifier.has(Flags::PER_VIEW);
        if old.ty.is_array() != new.ty.is_array() {
            self.report(new.at, MemberArrayness { name: new.name });
        } else if !is_per_view {
            self.restate_member_length(at, new.name, old.ty, new.ty);
        }
        if !self.check_flag_kept(old, new, Flags::PER_VIEW, "perviewNV qualifier") || !is_per_view {
            return;
        }
        let (Some(&before), Some(&after)) = (self.tree.array(old.ty), self.tree.array(new.ty)) else { return };
        if self.tree.dimensions(old.ty).count() != self.tree.dimensions(new.ty).count() {
            self.report(new.at, MemberArrayness { name: new.name });
        } else if !after.is_unsized()
            && after.length.value as i32 != self.context.options.resources[Limit::MaxMeshViewCountNV]
        {
            self.report(at, ViewCount);
        } else {
            self.restate_member_length(new.at, new.name, before.element, after.element);
        }
    }

    fn restate_member_length(&mut self, at: Pos, name: Name, old: Type, new: Type) {
        if let (Type::Array(old), Type::Array(new)) = (old, new) {
            self.check_built_in_array_size(at, name, self.tree[new].length.value);
            self.tree[old].length = self.tree[new].length;
        }
    }

    fn check_flag_kept(&mut self, old: &Member, new: &Member, flag: Flags, words: &str) -> bool {
        let (had, has) = (old.qualifier.has(flag), new.qualifier.has(flag));
        if had != has {
            self.report(
                new.at,
                if had {
                    MemberLacks { name: new.name, qualifier: words }
                } else {
                    MemberGains { name: new.name, qualifier: words }
                },
            );
        }
        had == has
    }

    fn restate_block_layout(&mut self, variable: VariableId, id: StructId, new: &Layout) {
        let is_captured =
            self.tree[id].members.iter().any(|member| self.tree[member.qualifier.layout].xfb_offset.is_some());
        let has_streams = self.context.is_vulkan();
        let mut qualifier = self.tree[variable].qualifier;
        let passes_through = new.has(LayoutFlags::PASSTHROUGH);
        if passes_through {
            qualifier.storage = Storage::In;
        }
        self.edit_layout(&mut qualifier, |layout| {
            layout.flags.set(LayoutFlags::PASSTHROUGH, passes_through);
            if is_captured || passes_through {
                layout.xfb_buffer = new.xfb_buffer;
            }
            if has_streams {
                layout.stream = new.stream;
            }
            if passes_through {
                (layout.stream, layout.xfb_buffer) = (None, None);
            }
        });
        self.tree[variable].qualifier = qualifier;
    }

    fn restate_length(&mut self, at: Pos, name: Name, ty: Type, sizes: &Sizes) {
        match (ty, &sizes[..]) {
            (Type::Struct(_), []) | (Type::Array(_), [Size { value: 0, .. }]) => {}
            (Type::Array(id), &[size]) if self.tree[id].is_unsized() => self.tree[id].length = size,
            (Type::Array(id), [size]) => {
                if size.value != self.tree[id].length.value {
                    self.report(at, BlockLength { name, length: self.tree[id].length.value });
                }
            }
            _ => _ = self.report(at, BlockArrayness { name }),
        }
    }
}
