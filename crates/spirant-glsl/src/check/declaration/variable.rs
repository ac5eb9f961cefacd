//! Variables.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::{Declarator, FullType, Initializer};
use crate::check::problems::declarations::*;
use crate::check::{Checker, Symbol};
use crate::{Ext, spelling};

impl Checker {
    /// A declaration that has a type but no name, such as that of a struct alone.
    pub fn declare_nothing(&mut self, FullType { at, ty, qualifier, .. }: &FullType) {
        let layout = self.tree[qualifier.layout];
        if let Some(binding) = layout.binding.filter(|_| *ty == Type::Opaque(Opaque::AtomicCounter)) {
            return self.set_counter_default(*at, binding, layout.offset);
        }
        if ty.is_array() {
            report!(self, *at, ARRAY_WITHOUT_NAME);
        }
        if self.has_layout(*qualifier) && !layout.has(LayoutFlags::BUFFER_REFERENCE) {
            report!(self, *at, USELESS_LAYOUT);
        }
    }

    /// Declares a variable, and returns the assignment that initializes it if it needs one.
    pub fn declare_variable(
        &mut self,
        full: &FullType,
        declarator: &Declarator,
        initializer: Option<Initializer>,
    ) -> Option<NodeId> {
        let &Declarator { at, name, ref sizes } = declarator;
        let (ty, mut qualifier) = (self.arrayed(at, full.ty, sizes), full.qualifier);
        self.check_generic_variable(at, name, ty);
        if !self.check_not_void(at, name, ty) {
            return None;
        }
        match &initializer {
            Some(initializer) => self.check_initializable(at, name, ty, initializer),
            None if matches!(qualifier.storage, Storage::Const | Storage::ReadOnly) => {
                report!(self, at, CONST_UNINITIALIZED, name);
                qualifier = qualifier.temporary();
            }
            None => {}
        }
        if qualifier.storage == Storage::Uniform
            && self.context.is_relaxed_vulkan()
            && self.gather_uniform(Variable::new(name, ty, qualifier, at), initializer.is_some())
        {
            return None;
        }
        if ty.scalar().is_none_or(|scalar| scalar.bits() < 32) {
            self.check_storage_of_type(at, name, ty, qualifier);
        }
        if qualifier.storage == Storage::Uniform {
            self.check_loose_uniform(at, name, ty, qualifier);
        }
        if let Some(modes) = &full.modes {
            self.check_variable_modes(at, name, modes);
            self.check_modes_in_environment(at, modes);
        }
        if qualifier.has(Flags::PER_VIEW) {
            self.size_views(at, self.tree.array(ty).map(|vertices| vertices.element));
        }
        let redeclared = match self.has_built_in_prefix(name) {
            true => self.redeclare_built_in(at, name, &FullType { ty, qualifier, ..full.clone() }),
            false => None,
        };
        if redeclared.is_none() {
            self.check_not_reserved(at, name);
        }
        self.inherit_output_defaults(&mut qualifier);
        let declared = Variable::new(name, ty, qualifier, at);
        let variable = match redeclared {
            _ if ty.is_array() => self.declare_array(declared, redeclared, initializer.as_ref())?,
            Some(variable) => self.check_same_type(declared, variable),
            None => self.declare_single(declared)?,
        };
        let assignment = initializer.and_then(|initializer| self.initialize(at, variable, initializer));
        self.check_variable_layout(at, variable);
        if self.tree.innermost(ty) == Type::Opaque(Opaque::AtomicCounter) {
            self.place_counter(at, variable);
        }
        // Other variables have the type that they were declared with, whatever went wrong.
        if self.context.muted && (ty.is_array() || full.qualifier.storage == Storage::Const) {
            self.scopes.poison(variable);
        }
        if self.context.options.marks_declarations && self.flow.function.is_some() {
            return Some(self.mention_before(at, variable, assignment));
        }
        assignment
    }

    /// A use of a variable that does nothing, followed by its initialization.
    fn mention_before(&mut self, at: Pos, variable: VariableId, assignment: Option<NodeId>) -> NodeId {
        let mention = self.tree.add_use(variable, at);
        assignment.map_or(mention, |assignment| {
            let Node { ty, qualifier, .. } = self.tree[assignment];
            self.tree.add(NodeKind::Comma(mention, assignment), ty, qualifier, at)
        })
    }

    /// Makes a variable, and gives it its name in the innermost scope if the name is free there.
    pub fn add_variable(&mut self, declared: Variable) -> Option<VariableId> {
        let variable = self.tree.variables.push(declared);
        let is_declared = self.declare_name(declared.name, Symbol::Variable(variable));
        if is_declared && self.scopes.is_global() {
            self.shader.interface.push(variable);
        }
        is_declared.then_some(variable)
    }

    #[cold]
    pub fn report_redefinition(&mut self, at: Pos, name: Name, detail: &str) {
        let earlier = match self.scopes.find(name).map(|binding| binding.symbol) {
            Some(Symbol::Variable(variable) | Symbol::Member { block: variable, .. }) => self.tree[variable].at,
            Some(Symbol::Type(Type::Struct(id) | Type::Reference(id))) => self.tree[id].at,
            _ => self.overloads.named(name).first().map_or(Pos::NONE, |&function| self.tree[function].at),
        };
        let diagnostic = report!(self, at, REDEFINITION, name, detail);
        if earlier != Pos::NONE {
            diagnostic.label(earlier, "first declared here");
        }
    }

    #[inline]
    fn declare_single(&mut self, declared: Variable) -> Option<VariableId> {
        let Variable { name, ty, qualifier, at, .. } = declared;
        self.check_is_arrayed(at, name, ty, qualifier);
        let variable = self.add_variable(declared);
        if variable.is_none() {
            self.report_redefinition(at, name, "");
        }
        variable
    }

    /// The type that a variable was declared with; for a built-in that is a member of a block, that of the member.
    fn declared_type(&self, name: Name, variable: VariableId) -> Type {
        match self.scopes.find(name).map(|binding| binding.symbol) {
            Some(Symbol::Member { block, index }) => self.anonymous_member(block, index).ty,
            _ => self.tree[variable].ty,
        }
    }

    fn check_same_type(&mut self, declared: Variable, built_in: VariableId) -> VariableId {
        if !self.tree.same_type(declared.ty, self.declared_type(declared.name, built_in)) {
            report!(self, declared.at, REDECLARED_TYPE, declared.name);
        }
        built_in
    }

    fn declare_array(
        &mut self,
        declared: Variable,
        built_in: Option<VariableId>,
        initializer: Option<&Initializer>,
    ) -> Option<VariableId> {
        let Variable { name, ty, qualifier, at, .. } = declared;
        match initializer {
            Some(&Initializer::Value(value)) if self.tree.is_unsized_array(self.tree[value].ty) => {
                _ = report!(self, at, INITIALIZER_UNSIZED)
            }
            Some(_) => {}
            None => self.check_dimensions(at, ty, qualifier, false),
        }
        self.check_array_qualifier(at, qualifier);
        self.check_varying_array(at, ty, qualifier);
        let variable = self.declare_or_resize(declared, built_in);
        if let Some(variable) = variable.filter(|_| qualifier.storage.is_varying()) {
            self.size_io_array(at, variable);
        }
        if initializer.is_some() {
            self.need_early(at, 120, &[Ext::_3DL_array_objects], "initializer");
            self.need_es(at, 300, &[], "initializer");
        }
        self.check_heap_variable(at, name, ty, qualifier);
        variable
    }

    fn declare_or_resize(&mut self, declared: Variable, built_in: Option<VariableId>) -> Option<VariableId> {
        let Variable { name, ty, qualifier, at, .. } = declared;
        let existing = match (built_in, self.scopes.find_here(name)) {
            (Some(variable), _) => variable,
            // The name is reserved, which has been reported.
            _ if self.has_built_in_prefix(name) && self.look_up(name).is_some() => return None,
            (_, Some(Symbol::Variable(variable))) => variable,
            (_, Some(Symbol::Member { .. })) => {
                report!(self, at, MEMBER_REDECLARED, name);
                return None;
            }
            _ => return self.declare_single(declared),
        };
        self.resize_array(at, name, self.declared_type(name, existing), ty, qualifier);
        Some(existing)
    }

    /// The modes that only one built-in variable takes.
    fn check_variable_modes(&mut self, at: Pos, name: Name, modes: &Modes) {
        let text = &self.context.names[name];
        let origin = modes.flags.intersects(ModeFlags::ORIGIN_UPPER_LEFT | ModeFlags::PIXEL_CENTER_INTEGER);
        let rules = [
            (
                origin && text != "gl_FragCoord",
                MODE_OF_OTHER_VARIABLE,
                "origin_upper_left and pixel_center_origin",
                "gl_FragCoord",
            ),
            (modes.depth.is_some() && text != "gl_FragDepth", MODE_OF_OTHER_VARIABLE, "depth layout", "gl_FragDepth"),
            (
                modes.stencil.is_some() && text != "gl_FragStencilRefARB",
                MODE_OF_OTHER_VARIABLE,
                "depth layout",
                "gl_FragStencilRefARB",
            ),
        ];
        self.report_broken(at, &rules);
    }

    /// Opaque types, references and narrow numbers each live only in some kinds of storage.
    fn check_storage_of_type(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        let storage = qualifier.storage;
        self.check_opaque_storage(at, name, ty, qualifier);
        if storage == Storage::Const && self.tree.contains(ty, Type::is_reference) {
            report!(self, at, CONST_REFERENCE);
        }
        if !storage.is_uniform_or_buffer() {
            self.need_arithmetic(at, ty, |narrow| {
                format!("qualifier: {} types can only be in uniform block or buffer storage", narrow.name())
            });
        }
        self.check_storage_floats(at, ty, storage);
        if storage == Storage::Shared && self.tree.contains(ty, |part| self.tree.is_cooperative_matrix(part)) {
            report!(self, at, SHARED_COOPERATIVE_MATRIX);
        }
        if let Some(id) = self.tree.struct_of(ty).filter(|_| self.context.is_es() && storage == Storage::In) {
            let is_arrayed = self.is_arrayed_io(qualifier);
            if self.tree.contains(if is_arrayed { Type::Struct(id) } else { ty }, Type::is_array) {
                report!(
                    self,
                    at,
                    ES_INPUT_STRUCT,
                    self.tree[id].name,
                    if is_arrayed { "per vertex " } else { "" },
                    "array"
                );
            }
            if self.tree.contains(ty, |part| part.is_struct() && part != Type::Struct(id)) {
                report!(self, at, ES_INPUT_STRUCT, self.tree[id].name, "", "struct");
            }
        }
        if !ty.is_array() {
            self.check_heap_variable(at, name, ty, qualifier);
        }
    }

    fn check_storage_floats(&mut self, at: Pos, ty: Type, storage: Storage) {
        type Family = (&'static str, fn(Scalar) -> bool);
        const FAMILIES: [Family; 3] = [
            ("bfloat16", |scalar| scalar == Scalar::BFloat16),
            ("fp8", |scalar| matches!(scalar, Scalar::E5M2 | Scalar::E4M3)),
            ("microscaling", |scalar| scalar >= Scalar::E2M1),
        ];
        if storage.is_varying() {
            for (family, is_member) in FAMILIES {
                if self.tree.contains_scalar(ty, is_member) {
                    report!(self, at, STORAGE_FLOAT_VARYING, family);
                }
            }
        } else if !matches!(storage, Storage::Temporary | Storage::Global | Storage::Const)
            && self.tree.contains_scalar(ty, |scalar| scalar.bits() < 8)
        {
            report!(self, at, SUB_BYTE_STORAGE);
        }
    }

    fn check_opaque_storage(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        let (storage, element) = (qualifier.storage, self.tree.innermost(ty));
        if let Type::Texture(texture) = element {
            self.check_external_sampler(at, texture);
        }
        let is_bindless = self.context.enabled(Ext::ARB_bindless_texture);
        let holds = |test: fn(Type) -> bool| element.is_struct() && self.tree.contains(element, test);
        let holds_texture = holds(|part| matches!(part, Type::Texture(_)));
        let holds_counter = holds(|part| part == Type::Opaque(Opaque::AtomicCounter));
        let holds_structure = holds(|part| part == Type::Opaque(Opaque::AccelerationStructure));
        let (holds_hit_nv, holds_hit) = (
            holds(|part| part == Type::Opaque(Opaque::HitObjectNv)),
            holds(|part| part == Type::Opaque(Opaque::HitObjectExt)),
        );
        let (problem, what) = match element {
            Type::Opaque(Opaque::HitObjectNv | Opaque::HitObjectExt)
                if matches!(storage, Storage::Global | Storage::Temporary) =>
            {
                return;
            }
            Type::Opaque(Opaque::HitObjectNv | Opaque::HitObjectExt) => (HIT_OBJECT_STORAGE, ""),
            _ if holds_hit_nv || holds_hit => {
                let holder = self.tree.struct_of(ty).map_or(Name::EMPTY, |id| self.tree[id].name);
                report!(
                    self,
                    at,
                    STRUCT_HOLDS_HIT_OBJECT,
                    holder,
                    name,
                    if holds_hit { "hitObjectEXT" } else { "hitObjectNV" }
                );
                return;
            }
            _ if storage == Storage::Uniform => return,
            Type::Texture(Texture { kind: TextureKind::Attachment, .. }) if storage != Storage::TileImage => {
                (ATTACHMENT_STORAGE, "")
            }
            Type::Texture(_) if is_bindless || storage == Storage::TileImage => return,
            Type::Texture(_) => (OPAQUE_STORAGE, "sampler/image types"),
            Type::Opaque(Opaque::AtomicCounter) => (OPAQUE_STORAGE, "atomic_uints"),
            Type::Opaque(Opaque::AccelerationStructure) => (OPAQUE_STORAGE, "accelerationStructureNV"),
            _ if self.tree.generic_kind(element) == Some(GenericKind::Tensor) => (OPAQUE_STORAGE, "tensorARM types"),
            _ if holds_texture && !is_bindless => (STRUCT_HOLDS_OPAQUE, "a sampler or image"),
            _ if holds_counter => (STRUCT_HOLDS_OPAQUE, "an atomic_uint"),
            _ if holds_structure => (STRUCT_HOLDS_OPAQUE, "an accelerationStructureNV"),
            _ => return,
        };
        let kind = match element {
            Type::Opaque(Opaque::HitObjectNv | Opaque::HitObjectExt) => {
                spelling::glsl_type(&self.tree, &self.context.names, element).into()
            }
            Type::Generic(_) => "tensorARM".into(),
            _ => self.spell_basic(ty),
        };
        report!(self, at, problem, kind, name, what);
    }

    fn check_external_sampler(&mut self, at: Pos, texture: Texture) {
        if texture.flags.contains(TextureFlags::EXTERNAL) {
            let extension = if self.context.version < 300 {
                Ext::OES_EGL_image_external
            } else {
                Ext::OES_EGL_image_external_essl3
            };
            self.need_extension(at, extension, "samplerExternalOES");
        }
    }

    /// Vulkan has no uniforms outside blocks but opaque ones, and SPIR-V for OpenGL needs their locations.
    fn check_loose_uniform(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        let is_data = |part: Type| {
            !part.is_array() && !part.is_struct() && !self.tree.is_opaque(part) && !matches!(part, Type::Spirv(_))
        };
        if !self.context.is_spirv() || !self.tree.contains(ty, is_data) {
            return;
        }
        self.context.forbid_vulkan(at, "non-opaque uniforms outside a block");
        let is_placed = self.tree[qualifier.layout].location.is_some() || self.context.options.auto_map_locations;
        if self.context.is_opengl_spirv() && !is_placed {
            report!(self, at, UNIFORM_WITHOUT_LOCATION, name);
        }
    }
}
