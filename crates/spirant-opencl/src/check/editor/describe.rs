//! Declarations as a user would write them.

use spirant_source::Name;
use spirant_source::recorder::{Description, Sort};

use crate::check::place::picks;
use crate::check::{Checker, Symbol};
use crate::tree::{Function, FunctionId, VariableId};
use crate::types::{Field, ImageAccess, Qualified, RecordId, Space, Type};

impl Checker<'_> {
    /// Such as `global const float*`.
    pub(super) fn type_text(&self, ty: Qualified) -> String {
        let types = &self.tree.types;
        let space = match (ty.space, ty.ty) {
            (_, Type::Image(image)) if image.access == ImageAccess::Read => "read_only ",
            (_, Type::Image(image)) if image.access == ImageAccess::Write => "write_only ",
            (_, Type::Image(_)) => "read_write ",
            (Some(Space::Global), _) => "global ",
            (Some(Space::Local), _) => "local ",
            (Some(Space::Constant), _) => "constant ",
            (Some(Space::Private | Space::Generic) | None, _) => "",
        };
        match ty.ty {
            Type::Pointer(inner) => self.type_text(types[inner]) + if ty.is_const { "* const" } else { "*" },
            Type::Array(..) => {
                let lengths = std::iter::successors(Some(ty.ty), |&ty| Some(types.inner(ty)?.ty));
                let length = |ty| if let Type::Array(_, length) = ty { Some(format!("[{length}]")) } else { None };
                self.type_text(types.innermost(ty)) + &lengths.map_while(length).collect::<String>()
            }
            _ => [space, if ty.is_const { "const " } else { "" }, &self.plain_type_text(ty.ty)].concat(),
        }
    }

    /// A struct without a tag goes by its `typedef`.
    fn plain_type_text(&self, ty: Type) -> String {
        let is_untagged = matches!(ty, Type::Record(id) if self.tree.types.records[id].name.is_none());
        let mut visible = is_untagged.then(|| self.unit.scopes.visible()).into_iter().flatten();
        match visible.find(|(_, symbol)| matches!(symbol, Symbol::Type(named) if named.ty == ty)) {
            Some((name, _)) => self.session.names[name].into(),
            None => self.tree.types.spell(ty, &self.session.names),
        }
    }

    pub(super) fn describe_symbol(&self, name: Name, symbol: Symbol) -> Description {
        let name = &self.session.names[name];
        match symbol {
            Symbol::Variable(id) => self.describe_variable(id),
            Symbol::Function(id) => self.describe_function(id),
            Symbol::Constant(value) => {
                let ty = self.type_text(Type::Number(value.scalar(), 1).into());
                Description::declared(Sort::Constant, &[&ty], name).with_value("", &[value])
            }
            Symbol::Type(ty) => {
                let meaning = if let Type::Record(id) = ty.ty { self.record_text(id) } else { self.type_text(ty) };
                Description::declared(Sort::Type, &["typedef", &meaning], name).with_facts(self.measures(ty))
            }
        }
    }

    pub(super) fn describe_tag(&self, name: Name, ty: Type) -> Description {
        let name = &self.session.names[name];
        let code = if let Type::Record(id) = ty { self.record_text(id) } else { format!("enum {name}") };
        Description::new(Sort::Type, name, code).with_facts(self.measures(ty.into()))
    }

    fn measures(&self, ty: Qualified) -> Option<String> {
        let size = self.tree.types.size(ty.ty);
        (size != 0).then(|| format!("size {size}, alignment {}", self.tree.types.align(ty)))
    }

    fn record_text(&self, id: RecordId) -> String {
        let head = self.tree.types.spell(Type::Record(id), &self.session.names).replace(" (unnamed)", "");
        let lines: String = self.members_of(id).map(|member| format!("    {};\n", member.code)).collect();
        if self.tree.types.records[id].is_complete { format!("{head} {{\n{lines}}}") } else { head }
    }

    /// In the order of their declarations.
    pub(super) fn members_of(&self, id: RecordId) -> impl Iterator<Item = Description> {
        let mut members: Vec<_> = self.tree.types.records[id].members.iter().collect();
        members.sort_by_key(|&(&name, member)| (member.index, member.field.offset, name));
        members.into_iter().filter_map(move |(&name, _)| self.describe_member(Type::Record(id), name))
    }

    pub(super) fn describe_member(&self, whole: Type, name: Name) -> Option<Description> {
        let text = &self.session.names[name];
        let Type::Record(id) = whole else { return self.describe_swizzle(whole, text) };
        let Field { ty, offset } = self.tree.types.records[id].members.get(&name)?.field;
        let placement = self.measures(ty).map(|measures| format!("offset {offset}, {measures}"));
        Some(Description::declared(Sort::Member, &[&self.type_text(ty)], text).with_facts(placement))
    }

    pub(super) fn describe_swizzle(&self, whole: Type, name: &str) -> Option<Description> {
        let ty = Type::Number(whole.scalar(), picks(name, whole.lanes())?.len() as u8);
        Some(Description::declared(Sort::Member, &[&self.type_text(ty.into())], name))
    }

    fn describe_variable(&self, id: VariableId) -> Description {
        let variable = &self.tree.variables[id];
        let values = match variable.initializer.as_deref() {
            Some(&[(_, value)]) if variable.is_fixed() && variable.ty.ty.is_number() => self.tree.evaluate(value),
            _ => None,
        };
        let constructor = format!("({})", self.plain_type_text(variable.ty.ty));
        let name = &self.session.names[variable.name];
        let declared = Description::declared(Sort::Variable, &[&self.type_text(variable.ty)], name);
        declared.with_value(&constructor, &values.unwrap_or_default())
    }

    pub(super) fn describe_function(&self, id: FunctionId) -> Description {
        let Function { name, result, is_kernel, ref parameters, .. } = self.tree.functions[id];
        let result = [if is_kernel { "kernel " } else { "" }, &self.type_text(result.into())].concat();
        let parameters = parameters.iter().map(|&parameter| self.describe_variable(parameter).code);
        Description::callable(&result, &self.session.names[name], parameters)
    }
}
