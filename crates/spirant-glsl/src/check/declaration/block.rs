//! Interface blocks (GLSL 4.60, 4.3.9), and the reference types that are declared as blocks.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::Declarator;
use crate::Ext;
use crate::check::expression::INHERITED_MEMORY;
use crate::check::problems::*;
use crate::check::scope::Scopes;
use crate::check::{Checker, Qualifiers, Rules, Symbol};
use crate::dialect::families::{IO_BLOCKS, RAY_TRACING};
use crate::spelling::classic_storage;

/// `qualifier name { members }`.
pub struct Block {
    /// The first qualifier.
    pub at: Pos,
    pub qualifier: Qualifier,
    pub name: Name,
    pub members: Vec<Member>,
}

/// What a member takes from its block besides storage and layout.
const INHERITED: Flags = INHERITED_MEMORY.union(Flags::PER_PRIMITIVE).union(Flags::PER_VIEW).union(Flags::PER_TASK);

impl Checker {
    /// A block, up to its closing brace.
    pub fn block(
        &mut self,
        Qualifiers { at, mut qualifier, modes }: Qualifiers,
        name: Name,
        members: Vec<Member>,
    ) -> Block {
        self.settle_storage(at, &mut qualifier, true);
        self.check_no_modes(at, modes.as_deref());
        self.apply_backing(name, &mut qualifier);
        Block { at, qualifier, name, members }
    }

    pub fn declare_block(&mut self, mut block: Block, instance: Option<&Declarator>) {
        let at = block.at;
        self.aggregates.has_blocks = true;
        self.rules().check_block_storage(at, block.name, block.qualifier);
        self.rules().check_block_qualifier(at, block.qualifier);
        let id = self.tree.structs.push(Struct {
            name: block.name,
            at,
            members: Vec::new(),
            is_block: true,
            qualifier: block.qualifier,
        });
        let sizes = instance.map(|instance| instance.sizes.clone()).unwrap_or_default();
        let ty = self.arrayed(at, Type::Struct(id), &sizes);
        self.check_dimensions(at, ty, block.qualifier, false);
        if sizes.len() > 1 {
            self.context.forbid_es(at, "array-of-array of block");
        }
        let count = block.members.len();
        for (index, member) in block.members.iter_mut().enumerate() {
            self.check_block_member(block.qualifier, member, index + 1 == count);
        }
        if self.has_built_in_prefix(block.name) {
            let redeclared = Struct { members: block.members, ..self.tree[id].clone() };
            return self.redeclare_built_in_block(at, redeclared, instance.map(|instance| instance.name), &sizes);
        }
        self.check_not_reserved(at, block.name);
        instance.iter().for_each(|instance| self.check_not_reserved(at, instance.name));
        block.members.iter().for_each(|member| self.check_not_reserved(member.at, member.name));
        self.lay_out_block(&mut block, ty);
        for member in block.members.iter().filter(|member| member.qualifier.has(Flags::PER_VIEW)) {
            self.size_views(member.at, Some(member.ty));
        }
        let Block { qualifier, name, members, .. } = block;
        self.tree[id] = Struct { name, at, members, is_block: true, qualifier };
        self.check_is_arrayed(at, instance.map_or(name, |instance| instance.name), ty, qualifier);
        self.rules().check_heap_variable(at, name, ty, qualifier);
        let layout = self.tree[qualifier.layout];
        let has_instance = if layout.has(LayoutFlags::BUFFER_REFERENCE) {
            self.declare_reference(at, id);
            instance.is_some()
        } else if layout.has(LayoutFlags::BUFFER_TYPE) {
            self.declare_buffer_type(at, id, instance.is_some());
            false
        } else {
            self.reserve_block_name(at, name, qualifier)
        };
        if has_instance {
            self.declare_instance(
                id,
                Variable::new(instance.map_or(Name::EMPTY, |instance| instance.name), ty, qualifier, at),
            );
        }
    }

    fn check_block_member(&mut self, block: Qualifier, member: &mut Member, is_last: bool) {
        let Member { at, name, ty, qualifier: own, .. } = *member;
        if block.storage.is_heap() {
            return self.check_heap_member(block, member);
        }
        if !matches!(own.storage, Storage::Temporary | Storage::Global) && own.storage != block.storage {
            self.report(at, MemberStorage { name });
        }
        member.qualifier.storage = block.storage;
        member.qualifier.flags |= block.flags & INHERITED;
        self.rules().check_invariant(at, member.qualifier);
        let layout = self.tree[own.layout];
        if layout.storage_class.is_some() {
            self.report(at, MemberSpirvQualifier { name, word: "spirv_storage_class" });
        }
        if layout
            .decorations
            .is_some_and(|id| self.tree[id].iter().any(|decoration| decoration.form == OperandForm::Id))
        {
            self.report(at, MemberSpirvQualifier { name, word: "spirv_decorate_id" });
        }
        if layout.descriptor_size.is_some() {
            self.report(at, HeapOnlyLayout { id: "descriptor_size" });
        }
        if block.storage.is_uniform_or_buffer() && own.has(Flags::INTERPOLATION | Flags::AUXILIARY) {
            self.report(at, InterpolatedMemory { name });
        }
        self.check_dimensions(at, ty, block, is_last);
        if layout.offset.is_some() && !self.context.is_spirv() {
            self.context.need_desktop(at, 440, &[Ext::ARB_enhanced_layouts], "\"offset\" on block member");
            self.context.need_es(at, 300, &[Ext::ARB_enhanced_layouts], "\"offset\" on block member");
        }
        if ty.scalar().is_none_or(|scalar| scalar.bits() < 8) {
            self.rules().check_member_type(at, name, ty);
            if let Some(texture) = self.tree.texture_of(ty).filter(|_| self.context.enabled(Ext::ARB_bindless_texture))
            {
                let flag = if texture.is_image() { LayoutFlags::BINDLESS_IMAGE } else { LayoutFlags::BINDLESS_SAMPLER };
                self.edit_layout(&mut member.qualifier, |layout| layout.flags |= flag);
            }
        }
    }

    /// `layout(buffer_reference) buffer Name;`
    pub(super) fn declare_reference_ahead(&mut self, at: Pos, name: Name, qualifier: Qualifier) {
        let layout = self.tree[qualifier.layout];
        if layout.reference_align.is_some() {
            self.report(at, IgnoredAhead { name, layout: "buffer_reference_align layout" });
        }
        if layout.packing.is_some() {
            self.report(at, IgnoredAhead { name, layout: "packing layout (scalar, std430, etc)" });
        }
        let id = self.tree.structs.push(Struct { name, at, members: Vec::new(), is_block: true, qualifier });
        if !self.declare_name(name, Symbol::Type(Type::Reference(id))) {
            self.report(at, BlockNameTaken { name });
        }
    }

    pub(super) fn declare_reference(&mut self, at: Pos, id: StructId) {
        let Struct { name, qualifier, .. } = self.tree[id];
        if qualifier.storage != Storage::Buffer {
            self.report(at, ReferenceStorage);
        }
        self.rules().check_reference_align(at, id);
        match self.scopes.find_here(name) {
            Some(Symbol::Type(Type::Reference(ahead))) if self.tree[ahead].members.is_empty() => {
                self.tree[ahead] = self.tree[id].clone()
            }
            _ if self.declare_name(name, Symbol::Type(Type::Reference(id))) => {}
            _ => _ = self.report(at, BlockRedefined { name }),
        }
    }

    /// Blocks of different storage may share a name. False if the name cannot be had.
    fn reserve_block_name(&mut self, at: Pos, name: Name, qualifier: Qualifier) -> bool {
        match self.scopes.find_here(name) {
            Some(Symbol::BlockName(storage)) if storage != qualifier.storage => return true,
            Some(Symbol::BlockName(_)) => {
                self.report(at, BlockNameReused { name, storage: classic_storage(qualifier) })
            }
            _ if self.declare_name(name, Symbol::BlockName(qualifier.storage)) => return true,
            _ => self.report(at, BlockNameTaken { name }),
        };
        false
    }

    /// What the next block without an instance name goes by.
    pub fn anonymous_name(&mut self) -> Name {
        self.anonymous_blocks += 1;
        self.context.names.intern(&format!("anon@{}", self.anonymous_blocks - 1))
    }

    fn declare_instance(&mut self, id: StructId, declared: Variable) {
        let at = declared.at;
        let variable = if declared.name == Name::EMPTY {
            self.declare_members_globally(id, declared)
        } else {
            self.add_variable(declared)
        };
        let Some(variable) = variable else {
            let problem = match declared.name {
                Name::EMPTY => MemberNameTaken { name: self.tree[id].name },
                name => InstanceRedefined { name },
            };
            self.report(at, problem);
            return;
        };
        self.check_variable_layout(at, variable);
        if declared.ty.is_array() && declared.qualifier.storage.is_varying() {
            self.size_io_array(at, variable);
        }
    }

    fn declare_members_globally(&mut self, id: StructId, declared: Variable) -> Option<VariableId> {
        let name = self.anonymous_name();
        let block = self.tree.variables.push(Variable { name, anonymous: true, ..declared });
        for index in 0..self.tree[id].members.len() {
            let name = self.tree[id].members[index].name;
            if self.scopes.find_here(name).is_some_and(|symbol| symbol != Symbol::Functions) {
                return None;
            }
            self.scopes.bind_at(Scopes::GLOBAL, name, Symbol::Member { block, index: index as u32 });
        }
        self.shader.interface.push(block);
        Some(block)
    }
}

impl Rules<'_> {
    fn check_block_storage(&mut self, at: Pos, name: Name, qualifier: Qualifier) {
        use Stage::*;
        let layout = self.tree[qualifier.layout];
        let is_task_memory = qualifier.has(Flags::PER_TASK);
        match qualifier.storage {
            Storage::Uniform => {
                self.context.need_es(at, 300, &[], "uniform block");
                self.context.need_early(at, 140, &[Ext::ARB_uniform_buffer_object], "uniform block");
                if layout.packing == Some(Packing::Std430) && !layout.has(LayoutFlags::PUSH_CONSTANT) {
                    self.context.need_extension(
                        at,
                        Ext::EXT_scalar_block_layout,
                        "std430 requires the buffer storage qualifier",
                    );
                }
            }
            Storage::Buffer => {
                self.context.forbid_early(at, "buffer block");
                self.context.need_profiled(at, 430, &[Ext::ARB_shader_storage_buffer_object], "buffer block");
                self.context.need_es(at, 310, &[], "buffer block");
            }
            Storage::In => {
                self.context.need_desktop(at, 150, &[Ext::ARB_separate_shader_objects], "input block");
                self.context.need_stage(at, &[TessControl, TessEvaluation, Geometry, Fragment, Mesh], "input block");
                match self.stage() {
                    Fragment => self.context.need_es(at, 320, IO_BLOCKS, "fragment input block"),
                    Mesh if !is_task_memory => _ = self.report(at, NoSuchBlocks { direction: "input", stage: "mesh" }),
                    _ => {}
                }
            }
            Storage::Out => {
                self.context.need_desktop(at, 150, &[Ext::ARB_separate_shader_objects], "output block");
                self.context.need_stage(
                    at,
                    &[Vertex, TessControl, TessEvaluation, Geometry, Mesh, Task],
                    "output block",
                );
                match self.stage() {
                    Vertex => self.context.need_es(at, 320, IO_BLOCKS, "vertex output block"),
                    Mesh if is_task_memory => _ = self.report(at, TaskMemoryOutput),
                    Task if !is_task_memory => _ = self.report(at, NoSuchBlocks { direction: "output", stage: "task" }),
                    _ => {}
                }
            }
            Storage::Shared => self.check_shared_block(at),
            Storage::Payload
            | Storage::PayloadIn
            | Storage::HitAttribute
            | Storage::CallableData
            | Storage::CallableDataIn => {
                self.context.need_desktop(at, 460, RAY_TRACING, "ray tracing block");
            }
            Storage::HitObjectAttributeNv
            | Storage::HitObjectAttributeExt
            | Storage::ResourceHeap
            | Storage::SamplerHeap => {}
            _ => _ = self.report(at, BlockStorage { name }),
        }
    }

    fn check_block_qualifier(&mut self, at: Pos, qualifier: Qualifier) {
        let rules = [
            (
                qualifier.has(Flags::INTERPOLATION),
                QualifiedBlock { word: "flat/smooth/noperspective", kind: "interpolation qualifiers" },
            ),
            (qualifier.has(Flags::CENTROID), QualifiedBlock { word: "centroid", kind: "centroid qualifier" }),
            (qualifier.has(Flags::SAMPLE), QualifiedBlock { word: "sample", kind: "sample qualifier" }),
            (qualifier.has(Flags::INVARIANT), QualifiedBlock { word: "invariant", kind: "invariant qualifier" }),
        ];
        self.report_broken(at, &rules);
    }

    fn check_member_type(&mut self, at: Pos, name: Name, ty: Type) {
        let tree = self.tree;
        let is_opaque = tree.contains_opaque(ty) && !self.context.enabled(Ext::ARB_bindless_texture);
        let kinds = [
            (is_opaque, "sampler, image, or atomic_uint"),
            (tree.contains(ty, |part| tree.is_cooperative_matrix(part)), "cooperative matrix"),
            (
                tree.contains(ty, |part| tree.generic_kind(part) == Some(GenericKind::CooperativeVector)),
                "cooperative vector",
            ),
            (tree.contains_scalar(ty, |scalar| scalar.bits() < 8), "sub-byte"),
        ];
        for (_, kind) in kinds.into_iter().filter(|&(is_held, _)| is_held) {
            self.report(at, MemberType { name, kind });
        }
    }

    /// `GL_EXT_buffer_reference`: the alignment is at least that of the widest component.
    fn check_reference_align(&mut self, at: Pos, id: StructId) {
        let align = self.tree.reference_align(id);
        let is_wider = |part: Type| part.scalar().is_some_and(|scalar| scalar.bytes() > align);
        if self.tree.contains(Type::Struct(id), is_wider) {
            self.report(at, ReferenceUnderaligned { alignment: align });
        }
    }
}
