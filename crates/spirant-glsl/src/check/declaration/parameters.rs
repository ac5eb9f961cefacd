//! The parameters of a function (GLSL 4.60, 6.1.1).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::{Declarator, Prototype};
use crate::check::problems::*;
use crate::check::{Checker, Qualifiers, Rules};
use crate::spelling;
use crate::spelling::classic_storage;

/// The qualifiers that a parameter keeps.
const PARAMETER_FLAGS: Flags = Flags::MEMORY.union(Flags::NON_UNIFORM).union(Flags::BY_REFERENCE).union(Flags::LITERAL);

impl Checker {
    /// Adds a parameter. `at` is its type, and one without a name has no declarator.
    pub fn add_parameter(
        &mut self,
        to: &mut Prototype,
        qualifiers: Option<Qualifiers>,
        at: Pos,
        ty: Type,
        declarator: Option<Declarator>,
        is_first: bool,
    ) {
        let mut parameter = Variable::new(Name::EMPTY, ty, Qualifier::of(Storage::ParameterIn), at);
        if let Some(Declarator { at, name, sizes }) = declarator {
            self.check_arrayed_type(parameter.at, ty);
            self.check_not_void(at, name, ty);
            parameter = Variable {
                name,
                at,
                ty: if sizes.is_empty() { ty } else { self.arrayed(at, ty, &sizes) },
                ..parameter
            };
            self.check_not_reserved(at, name);
        }
        self.check_sized(parameter.at, parameter.ty);
        let start = qualifiers.as_ref().map_or(at, |qualifiers| qualifiers.at);
        let stated = qualifiers.as_ref().map_or(Qualifier::TEMPORARY, |qualifiers| qualifiers.qualifier);
        parameter.qualifier.precision = stated.precision;
        self.settle_precision(parameter.at, ty, &mut parameter.qualifier);
        self.check_no_modes(start, qualifiers.and_then(|qualifiers| qualifiers.modes).as_deref());
        self.check_parameter_type(parameter.at, parameter.ty, stated.storage);
        self.rules().qualify_parameter(start, &mut parameter, stated);
        match self.tree.innermost(ty) {
            Type::Void if is_first => {}
            Type::Void => _ = self.report(at, VoidParameter),
            Type::Struct(_) if self.context.gathers_uniforms() => {
                to.parameters.extend([parameter].into_iter().chain(self.opaque_members(parameter)));
            }
            _ => to.parameters.push(parameter),
        }
    }

    fn check_parameter_type(&mut self, at: Pos, ty: Type, storage: Storage) {
        if storage.is_written_parameter() && self.tree.is_opaque(ty) {
            self.report(at, OpaqueOutput { ty: Spelt::Basic(ty) });
        }
        if self.context.holds_storage_only(&self.tree, ty) {
            let kind = spelling::classic_basic_type(&self.tree, ty);
            self.rules().need_arithmetic(at, ty, |narrow| {
                format!("{kind}: {} types can only be in uniform block or buffer storage", narrow.name())
            });
        }
    }
}

impl Rules<'_> {
    fn qualify_parameter(&mut self, at: Pos, parameter: &mut Variable, stated: Qualifier) {
        let is_literal_type =
            matches!(parameter.ty.scalar(), Some(Scalar::F32 | Scalar::I32 | Scalar::U32 | Scalar::Bool));
        let rules = [
            (
                stated.has(Flags::AUXILIARY | Flags::INTERPOLATION),
                QualifiedParameter { kind: "auxiliary or interpolation qualifiers" },
            ),
            (self.tree.has_layout(stated), QualifiedParameter { kind: "layout qualifiers" }),
            (stated.has(Flags::INVARIANT), QualifiedParameter { kind: "invariant qualifier" }),
            (stated.has(Flags::PRECISE) && !stated.storage.is_written_parameter(), PreciseInput),
            (stated.has(Flags::LITERAL) && !is_literal_type, LiteralParameterType),
        ];
        self.report_broken(at, &rules);
        let qualifier = &mut parameter.qualifier;
        qualifier.flags = stated.flags & PARAMETER_FLAGS;
        qualifier.flags.set(Flags::PRECISE, stated.has(Flags::PRECISE) && stated.storage.is_written_parameter());
        match stated.storage {
            Storage::Const | Storage::ReadOnly => qualifier.storage = Storage::ReadOnly,
            Storage::ParameterOut | Storage::ParameterInOut | Storage::TileImage => qualifier.storage = stated.storage,
            Storage::ParameterIn | Storage::Global | Storage::Temporary => {}
            _ => _ = self.report(at, ParameterStorage { storage: classic_storage(stated) }),
        }
    }

    /// What only built-in functions may have: `= value` and `...`.
    #[cold]
    pub fn report_built_in_only(&mut self, at: Pos, is_default: bool) {
        self.report(at, if is_default { DefaultArgument } else { Variadic });
    }
}
