//! Calls to the [`library`] ("Built-in Functions"): choosing a template, and reading it for the types at hand.

use hashbrown::HashMap;
use spirant_source::{Index, Name, Pos};

use super::convert::common;
use super::{Checker, Symbol, Unit};
use crate::library::{self, Binding, Template};
use crate::parse::Cursor;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, FunctionId};
use crate::types::{Scalar, Type};

/// The functions that have been read, by their template and its types.
pub type Instances = HashMap<(*const Template, Binding), FunctionId>;

impl Checker<'_> {
    /// The call of a built-in function, if there is one of this name.
    pub fn builtin(&mut self, name: Name, arguments: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        let name = self.session.names[name].to_owned();
        self.builtin_named(&name, arguments, at)
    }

    pub(super) fn builtin_named(&mut self, name: &str, arguments: &[ExprId], at: Pos) -> Result<Option<ExprId>> {
        if let Some(call) = self.special(name, arguments, at)? {
            return Ok(Some(call));
        }
        let options = self.session.options;
        let is_native = !self.unit.is_library()
            && (options.has_native_math || options.native_functions.iter().any(|it| it == name));
        let stem = name.strip_prefix("half_").unwrap_or(name);
        if is_native && let Ok(Some(call)) = self.library_call(&format!("native_{stem}"), arguments, None, at) {
            return Ok(Some(call));
        }
        // Full precision is good enough for the `half_` functions.
        let name = match name {
            "half_divide" => "native_divide",
            "half_recip" => "native_recip",
            _ => stem,
        };
        if !self.unit.is_library() && library::find(name).iter().any(|template| template.is_static) {
            return Ok(None);
        }
        self.library_call(name, arguments, None, at)
    }

    pub fn required_call(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        result: Option<Scalar>,
        at: Pos,
    ) -> Result<ExprId> {
        self.library_call(name, arguments, result, at)?
            .map_or_else(|| self.fail(at, Undeclared { name: name.into() }), Ok)
    }

    pub fn library_call(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        result: Option<Scalar>,
        at: Pos,
    ) -> Result<Option<ExprId>> {
        let templates = library::find(name);
        if templates.is_empty() {
            return Ok(None);
        }
        let Some((template, scalar)) = self.choose_template(templates, arguments) else {
            return self.no_overload(name, arguments, at);
        };
        let is_widened = self.deduce(template, arguments) == Some(Scalar::F16) && scalar == Scalar::F32;
        let binding = Binding { scalar, lanes: 1, result: result.unwrap_or(scalar) };
        let call = self.apply(name, template, binding, arguments, at)?;
        match self.tree.type_of(call) {
            Type::Number(Scalar::F32, lanes) if is_widened => {
                self.coerce(call, Type::Number(Scalar::F16, lanes)).map(Some)
            }
            Type::Number(Scalar::Bool, lanes) => {
                self.verdict(call, Type::Number(if is_widened { Scalar::F16 } else { scalar }, lanes)).map(Some)
            }
            _ => Ok(Some(call)),
        }
    }

    /// The first template that takes the type of the arguments, and what `T` is then. Failing that, halves go to one
    /// for floats, and scalar integers to its default type.
    fn choose_template<'t>(&self, templates: &'t [Template], arguments: &[ExprId]) -> Option<(&'t Template, Scalar)> {
        let fitting = || templates.iter().filter(|template| template.parameters.len() == arguments.len());
        let are_scalars = arguments.iter().all(|&it| self.tree.type_of(it).lanes() == 1);
        let exact = |template: &'t Template| {
            Some((template, self.deduce(template, arguments).filter(|&scalar| template.takes(scalar))?))
        };
        let converted = |template: &'t Template| {
            let default = template.default_type()?;
            let converts =
                |given: Scalar| (given, default) == (Scalar::F16, Scalar::F32) || (!given.is_float() && are_scalars);
            self.deduce(template, arguments).is_none_or(converts).then_some((template, default))
        };
        fitting().find_map(exact).or_else(|| fitting().find_map(converted))
    }

    /// What the arguments make of `T`. A pointer or a vector decides; scalars meet as they do in arithmetic.
    fn deduce(&self, template: &Template, arguments: &[ExprId]) -> Option<Scalar> {
        let generic = template.parameters.iter().zip(arguments).filter(|(parameter, _)| parameter.is_generic());
        let types = generic.map(|(_, &argument)| self.tree.type_of(argument));
        let decisive = types.clone().find(|ty| ty.is_pointer() || ty.lanes() > 1);
        let decisive = decisive.map(|ty| self.tree.types.inner(ty).map_or(ty, |inner| inner.ty).scalar());
        decisive.or_else(|| types.map(Type::scalar).reduce(|a, b| if a == b { a } else { common(a, b) }))
    }

    fn apply(
        &mut self,
        name: &str,
        template: &Template,
        mut binding: Binding,
        arguments: &[ExprId],
        at: Pos,
    ) -> Result<ExprId> {
        let shape = |checker: &Self, id| {
            let ty = checker.tree.type_of(id);
            checker.tree.types.inner(ty).map_or(ty, |inner| inner.ty)
        };
        let is_whole = template.takes_whole_vectors();
        let deciding = template.parameters.iter().zip(arguments).filter(|(it, _)| !is_whole || it.is_vector());
        let mut lanes = deciding.map(|(_, &argument)| shape(self, argument).lanes()).max().unwrap_or(1);
        if is_whole {
            binding.lanes = std::mem::replace(&mut lanes, 1);
        }
        let function = self.instance(template, binding, at)?;
        self.unit.body.is_bound |= self.tree.functions[function].is_bound;
        let mut converted = arguments.to_vec();
        for (index, argument) in converted.iter_mut().enumerate() {
            let wanted = self.tree.variables[self.tree.functions[function].parameters[index]].ty.ty;
            let given = self.tree.type_of(*argument);
            let to = if wanted.is_number() && !is_whole { Type::Number(wanted.scalar(), lanes) } else { wanted };
            let suits = match self.tree.types.inner(wanted) {
                Some(inner) if inner.ty == Type::Void => given.is_pointer() || self.is_null(*argument),
                Some(inner) => {
                    given.is_pointer()
                        && shape(self, *argument) == Type::Number(inner.ty.scalar(), inner.ty.lanes() * lanes)
                }
                None => given.is_number() && [1, to.lanes()].contains(&given.lanes()),
            };
            if !suits {
                return self.no_overload(name, arguments, at);
            }
            *argument = self.coerce(*argument, to)?;
        }
        let list = self.list(&converted);
        let result = self.tree.functions[function].result;
        match result {
            Type::Number(scalar, 1) if lanes > 1 => {
                self.node(ExprKind::CallLanes(function, list), Type::Number(scalar, lanes), at)
            }
            _ if lanes > 1 => self.no_overload(name, arguments, at),
            _ => self.node(ExprKind::Call(function, list), result, at),
        }
    }

    /// The function that a template gives for some types.
    pub fn instance(&mut self, template: &Template, binding: Binding, at: Pos) -> Result<FunctionId> {
        let key = (std::ptr::from_ref(template), binding);
        if let Some(&function) = self.instances.get(&key) {
            return Ok(function);
        }
        let cursor = Cursor::new(self.session.tokens(&[("<library>", template.text.into())])?);
        let mut unit = Unit { cursor, binding: Some(binding), ..Unit::default() };
        for (name, ty) in binding.types() {
            unit.scopes.declare(self.session.names.intern(name), false, Symbol::Type(ty.into()), Pos::NONE);
        }
        let outer = std::mem::replace(&mut self.unit, unit);
        let function = FunctionId::new(self.tree.functions.len());
        let result = self.nested(Self::external_declaration);
        self.unit = outer;
        // What goes wrong in there is the caller's to mend.
        result.map_err(|fault| fault.amended(|error| (error.at, error.focus) = (at, at.into())))?;
        self.tree.functions[function].is_pure = template.is_pure;
        self.instances.insert(key, function);
        Ok(function)
    }
}
