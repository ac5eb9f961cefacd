//! Variables (GLSL 4.60, 4.2 and 4.3).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::{Declarator, FullType, Initializer};
use crate::check::problems::*;
use crate::check::{Checker, Symbol};

impl Checker {
    /// A declaration that has a type but no name, such as that of a struct alone.
    pub fn declare_nothing(&mut self, FullType { at, ty, qualifier, .. }: &FullType) {
        let layout = self.tree[qualifier.layout];
        if let Some(binding) = layout.binding.filter(|_| *ty == Type::Opaque(Opaque::AtomicCounter)) {
            return self.set_counter_default(*at, binding, layout.offset);
        }
        if ty.is_array() {
            self.report(*at, ArrayWithoutName);
        }
        if self.tree.has_layout(*qualifier) && !layout.has(LayoutFlags::BUFFER_REFERENCE) {
            self.report(*at, UselessLayout);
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
                self.report(at, ConstUninitialized { name });
                qualifier = qualifier.temporary();
            }
            None => {}
        }
        if qualifier.storage == Storage::Uniform
            && self.context.gathers_uniforms()
            && self.gather_uniform(Variable::new(name, ty, qualifier, at), initializer.as_ref())
        {
            return None;
        }
        if ty.scalar().is_none_or(|scalar| scalar.bits() < 32) {
            self.check_storage_of_type(at, name, ty, qualifier);
        }
        if qualifier.storage == Storage::Uniform {
            self.rules().check_loose_uniform(at, name, ty, qualifier);
        }
        if let Some(modes) = &full.modes {
            self.check_variable_modes(at, name, modes);
            self.rules().check_modes_in_environment(at, modes);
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
        let assignment = match initializer {
            Some(initializer) => self.initialize(at, variable, initializer),
            None if self.context.is_ported() => self.start_at_zero(at, variable),
            None => None,
        };
        self.check_variable_layout(at, variable);
        if self.tree.innermost(ty) == Type::Opaque(Opaque::AtomicCounter) {
            self.place_counter(at, variable);
        }
        // Other variables have the type that they were declared with, whatever went wrong.
        if self.context.sink.muted && (ty.is_array() || full.qualifier.storage == Storage::Const) {
            self.scopes.poison(variable);
        }
        if self.context.sequel.describes_locals && self.flow.function().is_some() {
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
            _ => self.overloads.named(name).first().map_or(Pos::NONE, |&function| self.tree[function].name_at),
        };
        let diagnostic = self.report(at, Redefinition { name, classic_detail: detail });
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
            self.report(declared.at, RedeclaredType { name: declared.name });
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
                _ = self.report(at, InitializerUnsized)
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
            self.context.need_array_objects(at, "initializer");
        }
        self.rules().check_heap_variable(at, name, ty, qualifier);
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
                self.report(at, MemberRedeclared { name });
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
                ModeOfOtherVariable {
                    classic_layouts: "origin_upper_left and pixel_center_origin",
                    owner: "gl_FragCoord",
                },
            ),
            (
                modes.depth.is_some() && text != "gl_FragDepth",
                ModeOfOtherVariable { classic_layouts: "depth layout", owner: "gl_FragDepth" },
            ),
            (
                modes.stencil.is_some() && text != "gl_FragStencilRefARB",
                ModeOfOtherVariable { classic_layouts: "depth layout", owner: "gl_FragStencilRefARB" },
            ),
        ];
        self.report_broken(at, &rules);
    }
}
