//! Where the rules meet built-in variables (GLSL 4.60, 7).
//!
//! A built-in is declared when a shader first names it, outside the global scope. It is *adopted* into the global
//! scope once the shader has a say in it: when it is redeclared, or when its uses decide the size of an array.

mod blocks;
mod declare;
mod io_arrays;
mod redeclare;

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::problems::*;
use super::scope::Scopes;
use super::{Checker, Symbol};
use crate::builtin::variable::Record;
use crate::{Ext, Limit};

#[derive(Default)]
pub struct BuiltIns {
    /// Those declared so far that need one of some extensions.
    gates: Vec<(Gated, &'static [Ext])>,
    records: Vec<(Record, Type)>,
    /// The arrays that the stage's layout sizes, in the order of their declarations.
    io_arrays: Vec<VariableId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gated {
    Variable(VariableId),
    Member(StructId, Name),
}

const WORK_GROUP_SIZE: &str = "gl_WorkGroupSize";
const OPACITY_MICROMAP: &str = "gl_EnableOpacityMicromapEXT";

impl Checker {
    /// Checks a use of a built-in by its name.
    pub fn use_built_in(&mut self, at: Pos, name: Name, symbol: Symbol) {
        match symbol {
            Symbol::Member { block, index } => {
                let Type::Struct(id) = self.tree[block].ty else { return };
                self.use_built_in_member(at, id, index);
                if self.is_unadopted(name)
                    && self.tree[id].members.iter().any(|member| self.tree.is_unsized_array(member.ty))
                {
                    self.adopt_into_interface(block);
                }
            }
            Symbol::Variable(variable) => {
                let Variable { name: own_name, ty, qualifier, .. } = self.tree[variable];
                self.check_gate(at, Gated::Variable(variable), own_name);
                self.note_built_in(variable);
                if &self.context.names[name] == "gl_RayFlagsForceOpacityMicromap2StateEXT" {
                    self.shader.modes.flags |= ModeFlags::TWO_STATE_MICROMAPS;
                }
                if self.tree.is_unsized_array(ty) && self.is_unadopted(name) {
                    self.adopt_into_interface(variable);
                }
                self.check_output_primitive(at, name, qualifier);
            }
            _ => {}
        }
    }

    /// Checks a use of a member of a built-in block.
    pub fn use_built_in_member(&mut self, at: Pos, block: StructId, index: u32) {
        let name = self.tree[block].members[index as usize].name;
        self.check_gate(at, Gated::Member(block, name), name);
    }

    fn check_gate(&mut self, at: Pos, used: Gated, name: Name) {
        if let Some(&(_, extensions)) = self.built_ins.gates.iter().find(|(gated, _)| *gated == used) {
            self.context.require_extensions(at, extensions, name);
        }
    }

    pub fn lacks_extension_for_variable(&self, variable: VariableId) -> bool {
        self.is_gate_closed(Gated::Variable(variable))
    }

    pub fn lacks_extension_for_member(&self, block: StructId, name: Name) -> bool {
        self.is_gate_closed(Gated::Member(block, name))
    }

    fn is_gate_closed(&self, used: Gated) -> bool {
        self.built_ins.gates.iter().any(|&(gated, extensions)| gated == used && !self.context.any_enabled(extensions))
    }

    /// A mesh shader has the array of indices for its kind of primitive, and not the other two.
    fn check_output_primitive(&mut self, at: Pos, name: Name, qualifier: Qualifier) {
        let (primitive, layout) = match qualifier.built_in {
            Some(BuiltIn::PrimitivePointIndices) => (Primitive::Points, "points"),
            Some(BuiltIn::PrimitiveLineIndices) => (Primitive::Lines, "lines"),
            Some(BuiltIn::PrimitiveTriangleIndices) => (Primitive::Triangles, "triangles"),
            _ => return,
        };
        if self.shader.modes.output_primitive != Some(primitive) {
            self.report(at, OtherPrimitive { name, layout });
            self.undeclared(at, name);
        }
    }

    fn is_unadopted(&self, name: Name) -> bool {
        self.scopes.find(name).is_some_and(|binding| binding.level == Scopes::BUILT_IN)
    }

    /// Moves a built-in variable, or all members of the anonymous block, to the global scope.
    fn adopt(&mut self, variable: VariableId) {
        if self.tree[variable].anonymous {
            self.tree[variable].name = self.anonymous_name();
        }
        self.bind_built_in(Scopes::GLOBAL, variable);
        self.note_built_in(variable);
    }

    fn note_built_in(&mut self, variable: VariableId) {
        let Variable { ty, qualifier, .. } = self.tree[variable];
        // For SPIR-V, `gl_FragColor` is the one built-in that is an ordinary output.
        let is_color = qualifier.storage == Storage::Out && ty.is_vector();
        if let Some(built_in) = qualifier.built_in.or(is_color.then_some(BuiltIn::FragColor)) {
            self.shader.built_ins.insert(built_in);
        }
    }

    fn adopt_into_interface(&mut self, variable: VariableId) {
        self.adopt(variable);
        self.shader.interface.push(variable);
        if self.is_sized_by_layout(self.tree[variable].ty, self.tree[variable].qualifier) {
            self.built_ins.io_arrays.push(variable);
        }
    }

    fn built_in_named(&mut self, name: &str) -> Option<(Name, VariableId)> {
        let name = self.context.names.intern(name);
        if let Symbol::Variable(variable) = self.look_up(name)?.symbol { Some((name, variable)) } else { None }
    }

    /// Checks a constant index into a built-in array that has no size yet.
    pub fn check_built_in_index(&mut self, at: Pos, base: NodeId, index: i64) {
        let Node { ty, qualifier, kind, .. } = self.tree[base];
        let resources = &self.context.options.resources;
        let (name, limit) = match (qualifier.built_in, ty) {
            (Some(BuiltIn::ClipDistance), _) => ("gl_ClipDistance", resources[Limit::MaxClipDistances]),
            (Some(BuiltIn::CullDistance), _) => ("gl_CullDistance", resources[Limit::MaxCullDistances]),
            (Some(BuiltIn::SampleMask), _) => ("gl_SampleMask", self.sample_mask_length() as i32),
            // The first index into the array of one view gives all of them their size.
            (Some(_), Type::Array(id)) if qualifier.has(Flags::PER_VIEW) && matches!(kind, NodeKind::Index { .. }) => {
                return self.tree[id].length = Size::fixed(self.tree[id].implicit_length);
            }
            _ => return,
        };
        if index >= limit.into() {
            self.report(at, IndexPastLimit { name, index, limit });
        }
    }

    /// How many words a sample mask has.
    pub fn sample_mask_length(&self) -> u32 {
        (self.context.options.resources[Limit::MaxSamples].max(1) as u32).div_ceil(32)
    }

    /// Checks the size that a redeclaration gives a built-in array.
    pub fn check_built_in_array_size(&mut self, at: Pos, name: Name, size: u32) {
        let (limit, constant) = match &self.context.names[name] {
            "gl_TexCoord" => (Limit::MaxTextureCoords, "gl_MaxTextureCoords"),
            "gl_ClipDistance" | "gl_ClipDistancePerViewNV" => (Limit::MaxClipDistances, "gl_MaxClipDistances"),
            "gl_CullDistance" | "gl_CullDistancePerViewNV" => (Limit::MaxCullDistances, "gl_MaxCullDistances"),
            _ => return,
        };
        let limit = self.context.options.resources[limit];
        if i64::from(size) > limit.into() {
            self.report(at, SizePastLimit { name, constant, limit });
        }
    }

    /// Gives `gl_WorkGroupSize` the size that has been declared so far.
    pub fn update_work_group_size(&mut self) {
        let Some((name, variable)) = self.built_in_named(WORK_GROUP_SIZE) else { return };
        if self.is_unadopted(name) {
            self.adopt_into_interface(variable);
        }
        let modes = &self.shader.modes;
        let values = self.tree.add_values(modes.local_size.map(|size| Value::uint(size.unwrap_or(1))));
        self.tree[variable].value = Some(InitialValue::Folded(values));
        if modes.local_size_ids.iter().any(Option::is_some) {
            self.tree[variable].qualifier.make_specialization();
        }
    }

    /// Adds the built-ins that a shader has whether it names them or not.
    pub fn finish_built_ins(&mut self) {
        if self.stage() == Stage::Vertex && (!self.context.is_vulkan() || self.context.is_relaxed_vulkan()) {
            let is_instanced = self.context.version >= 140 || self.context.enabled(Ext::EXT_draw_instanced);
            for name in ["gl_VertexID"].into_iter().chain(is_instanced.then_some("gl_InstanceID")) {
                let found = self.built_in_named(name);
                self.shader.interface.extend(found.map(|(_, variable)| variable));
            }
        }
        if self.context.enabled(Ext::EXT_opacity_micromap_ray_query_mode) {
            self.shader.modes.opacity_micromap = self.built_in_named(OPACITY_MICROMAP).map(|(_, variable)| variable);
        }
    }
}
