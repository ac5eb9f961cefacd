//! Initializers (GLSL 4.60, 4.1.11).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;
use crate::spelling::classic_storage;

#[derive(Clone, Debug)]
pub enum Initializer {
    Value(NodeId),
    /// `{ a, b }`, which has a type only once it is known what it initializes.
    List(Vec<Initializer>),
}

impl Checker {
    /// Checks that this version has `{ ... }`, or the empty `{}`.
    pub fn check_initializer_list(&mut self, at: Pos, is_empty: bool) {
        if is_empty {
            self.need_null_initializer(at, "empty { } initializer");
        } else {
            self.context.need_420pack(at, "{ } style initializers");
        }
    }

    fn need_null_initializer(&mut self, at: Pos, feature: &str) {
        self.context.need_es(at, 0, &[Ext::EXT_null_initializer], feature);
        self.context.need_desktop(at, 0, &[Ext::EXT_null_initializer], feature);
    }

    /// What can be said of an initializer before its variable is declared.
    #[inline]
    pub(super) fn check_initializable(&mut self, at: Pos, name: Name, ty: Type, initializer: &Initializer) {
        match self.tree.innermost(ty) {
            Type::Opaque(Opaque::RayQuery) => _ = self.report(at, RayQueryInitialized { name }),
            Type::Opaque(Opaque::HitObjectNv | Opaque::HitObjectExt) => {
                _ = self.report(at, HitObjectInitialized { name })
            }
            _ => {}
        }
        if let &Initializer::Value(value) = initializer {
            self.check_readable(at, "initializer", value);
        }
    }

    /// Gives a constant or a uniform its value, or returns the assignment that gives any other variable its own.
    pub(super) fn initialize(&mut self, at: Pos, variable: VariableId, initializer: Initializer) -> Option<NodeId> {
        let Variable { ty, qualifier, .. } = self.tree[variable];
        let is_null = matches!(&initializer, Initializer::List(items) if items.is_empty());
        match qualifier.storage {
            Storage::Temporary | Storage::Global | Storage::Const => {}
            Storage::Uniform if self.context.is_since(120, 0) => {}
            Storage::Shared if is_null => self.need_null_initializer(at, "initialization with shared qualifier"),
            Storage::Shared => _ = self.report(at, SharedInitialized),
            _ => {
                self.report(at, StorageInitialized { storage: classic_storage(qualifier) });
                return None;
            }
        }
        if is_null {
            self.initialize_with_null(at, variable);
            return None;
        }
        self.check_array_object(at, ty, "array initializer");
        let Some(value) = self.initial_value(at, ty, Qualifier::TEMPORARY, initializer) else {
            if qualifier.storage == Storage::Const {
                self.demote(variable);
            }
            return None;
        };
        self.adopt_lengths(ty, self.tree[value].ty);
        if self.keeps_value(at, variable, value)? {
            self.store_value(at, variable, value);
            return None;
        }
        if ty.scalar().is_none() {
            self.check_not_specialized(at, self.tree[value].ty, "initializer");
        }
        let target = self.tree.add_use(variable, at);
        let assignment = self.add_assignment(at, None, target, value);
        if assignment.is_none() {
            self.report_inconvertible(at, "=", target, value);
        }
        assignment
    }

    fn initialize_with_null(&mut self, at: Pos, variable: VariableId) {
        let ty = self.tree[variable].ty;
        if self.tree.contains(ty, |part| self.tree.is_unsized_array(part)) {
            self.report(at, NullForUnsized);
        } else if self.tree.contains_opaque(ty) {
            self.report(at, NullForOpaque);
        } else {
            self.tree[variable].qualifier.flags |= Flags::NULL_INITIALIZED;
        }
    }

    /// Makes a plain variable of a constant or uniform that got no value.
    fn demote(&mut self, variable: VariableId) {
        self.tree[variable].qualifier = self.tree[variable].qualifier.temporary();
    }

    /// Whether the variable keeps its value itself, rather than being assigned it; none if it can do neither.
    fn keeps_value(&mut self, at: Pos, variable: VariableId, value: NodeId) -> Option<bool> {
        let (Variable { ty, qualifier, .. }, of_value) = (self.tree[variable], self.tree[value].qualifier);
        let kind = match qualifier.storage {
            Storage::Uniform if of_value.is_fixed_constant() => return Some(true),
            Storage::Const if of_value.is_constant() => return Some(true),
            Storage::Uniform => "uniform",
            Storage::Const if self.scopes.is_global() => "global const",
            Storage::Const => {
                self.context.need_420pack(at, "non-constant initializer");
                self.tree[variable].qualifier.storage = Storage::ReadOnly;
                return Some(false);
            }
            _ => {
                // Browsers take these, so shaders for WebGL have them.
                let is_strict = self.context.is_es() && !self.context.is_ported();
                if self.scopes.is_global() && is_strict && !of_value.is_constant() {
                    self.check_es_global_initializer(at);
                }
                return Some(false);
            }
        };
        self.report_clause(at, value, InitializerNotConstant { kind, ty: Spelt::Qualified(ty, qualifier) });
        self.demote(variable);
        None
    }

    fn check_es_global_initializer(&mut self, at: Pos) {
        let extension = Ext::EXT_shader_non_constant_global_initializers;
        let feature = "non-constant global initializer (needs GL_EXT_shader_non_constant_global_initializers)";
        if self.context.options.relaxed_errors && !self.context.enabled(extension) {
            self.report(at, ToleratedInitializer { feature });
        } else {
            self.context.need_es(at, 0, &[extension], feature);
        }
    }

    fn store_value(&mut self, at: Pos, variable: VariableId, value: NodeId) {
        let Variable { ty, qualifier, .. } = self.tree[variable];
        let Some(converted) = self.coerce(value, ty).filter(|&value| self.tree[value].qualifier.is_constant()) else {
            self.report_clause(
                at,
                value,
                ConstantOfOtherType {
                    storage: classic_storage(qualifier),
                    wanted: Spelt::Qualified(ty, qualifier),
                    found: self.spell_node(value),
                },
            );
            return self.demote(variable);
        };
        self.tree[variable].value = Some(match self.tree[converted].values() {
            Some(values) => InitialValue::Folded(values),
            None => {
                if self.tree[qualifier.layout].constant_id.is_some() {
                    self.report_clause(at, value, DefaultSpecialized);
                }
                self.tree[variable].qualifier.make_specialization();
                InitialValue::Specialized(converted)
            }
        });
    }

    /// The value of an initializer for something of type `ty`. A list becomes a constructor.
    #[inline(always)]
    fn initial_value(&mut self, at: Pos, ty: Type, qualifier: Qualifier, initializer: Initializer) -> Option<NodeId> {
        match initializer {
            Initializer::Value(value) => Some(value),
            Initializer::List(items) => self.list_value(at, ty, qualifier, items),
        }
    }

    #[inline(never)]
    fn list_value(&mut self, at: Pos, ty: Type, qualifier: Qualifier, items: Vec<Initializer>) -> Option<NodeId> {
        self.check_list_length(at, ty, items.len())?;
        let mut values = Vec::with_capacity(items.len());
        for (index, item) in items.into_iter().enumerate() {
            let (part, of_part) = match ty {
                Type::Struct(id) => (self.tree[id].members[index].ty, self.tree[id].members[index].qualifier),
                _ => (self.tree.element(ty)?, qualifier),
            };
            let value = self.initial_value(at, part, of_part, item)?;
            self.adopt_lengths(part, self.tree[value].ty);
            let component =
                self.tree.component(self.tree[value].ty).filter(|_| self.tree.scalar_count(self.tree[value].ty) == 1);
            if let Type::Scalar(wanted) = part
                && !ty.is_array()
                && !ty.is_struct()
                && !component.is_some_and(|component| self.promotes(component, wanted))
            {
                self.report_argument(at, value, ListItemType { ty: Spelt::Qualified(ty, Qualifier::TEMPORARY) });
                return None;
            }
            values.push(value);
        }
        let ty = match ty {
            Type::Array(id) => self.tree.add_array(self.tree[id].element, Size::fixed(values.len() as u32)),
            _ => ty,
        };
        self.assemble(at, ty, qualifier, &mut values)
    }

    fn check_list_length(&mut self, at: Pos, of: Type, found: usize) -> Option<()> {
        let ty = Spelt::Qualified(of, Qualifier::TEMPORARY);
        let problem = match of {
            Type::Array(_) => (found == 0).then_some(EmptyArrayList),
            Type::Struct(id) => {
                let wanted = self.tree[id].members.len();
                (found != wanted).then_some(ListMemberCount { ty, wanted, found })
            }
            Type::Matrix(_, columns, _) => {
                let wanted = columns.into();
                (found != wanted).then_some(ListColumnCount { ty, wanted, found })
            }
            _ if of.is_vector() || self.tree.is_generic_vector(of) => {
                let wanted = self.tree.scalar_count(of) as usize;
                (found != wanted).then_some(ListComponentCount { ty, wanted, found })
            }
            _ => Some(ListForScalar { ty }),
        };
        let Some(problem) = problem else { return Some(()) };
        self.report(at, problem);
        None
    }
}
