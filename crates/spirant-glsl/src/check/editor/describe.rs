//! Declarations as a user would write them.

use spirant_source::Name;
use spirant_source::recorder::{Description, Sort};
use spirant_tree::*;

use super::{Subject, sort_of};
use crate::builtin::function::{Formal, Row, Search, Site};
use crate::check::Checker;
use crate::check::qualifier::has_memory_layout;
use crate::spelling::{classic_precision, classic_storage, glsl_type};

/// The qualifiers that bear on how a variable may be used.
const FLAG_WORDS: [(Flags, &str); 6] = [
    (Flags::FLAT, "flat"),
    (Flags::NO_PERSPECTIVE, "noperspective"),
    (Flags::PATCH, "patch"),
    (Flags::COHERENT, "coherent"),
    (Flags::READ_ONLY, "readonly"),
    (Flags::WRITE_ONLY, "writeonly"),
];

fn storage_word(storage: Storage) -> &'static str {
    match storage {
        Storage::Temporary | Storage::Global | Storage::ParameterIn => "",
        Storage::ReadOnly => "const",
        Storage::Payload => "rayPayloadEXT",
        Storage::PayloadIn => "rayPayloadInEXT",
        Storage::HitAttribute => "hitAttributeEXT",
        Storage::CallableData => "callableDataEXT",
        Storage::CallableDataIn => "callableDataInEXT",
        Storage::TileImage => "tileImageEXT",
        Storage::ResourceHeap => "resourceheap",
        Storage::SamplerHeap => "samplerheap",
        _ => classic_storage(Qualifier::of(storage)),
    }
}

impl Checker {
    pub(super) fn describe_subject(&self, subject: Subject) -> Vec<Description> {
        vec![match subject {
            // Its type is made up.
            Subject::Variable(id) if self.scopes.is_poisoned(id) => return Vec::new(),
            Subject::Variable(id) => self.describe_variable(&self.tree[id]),
            Subject::Member(id, index) => self.describe_member(id, index),
            Subject::Struct(id) => self.describe_struct(id),
            Subject::Function(id) => self.describe_function(id),
            Subject::BuiltInFunction(name) => {
                return self.describe_rows(Row::named(&self.context.names[name]), &[]).collect();
            }
        }]
    }

    pub(super) fn type_text(&self, ty: Type) -> String {
        glsl_type(&self.tree, &self.context.names, ty)
    }

    fn qualifier_text(&self, qualifier: Qualifier) -> String {
        let layout = &self.tree[qualifier.layout];
        let numbers = [
            ("constant_id", layout.constant_id),
            ("location", layout.location),
            ("set", layout.set),
            ("binding", layout.binding),
        ];
        let mut keys: Vec<_> = numbers.iter().filter_map(|&(key, value)| Some(format!("{key} = {}", value?))).collect();
        keys.extend(layout.format.map(|format| format.name().to_owned()));
        keys.extend(layout.has(LayoutFlags::PUSH_CONSTANT).then(|| "push_constant".to_owned()));
        let layout = if keys.is_empty() { String::new() } else { format!("layout({})", keys.join(", ")) };
        let flags = FLAG_WORDS.iter().filter(|&&(flag, _)| qualifier.has(flag)).map(|&(_, word)| word);
        let precision = if self.context.is_es() { classic_precision(qualifier.precision) } else { "" };
        let words = [&*layout].into_iter().chain(flags).chain([storage_word(qualifier.storage), precision]);
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn describe_variable(&self, variable: &Variable) -> Description {
        let ty = self.type_text(variable.ty);
        let qualifiers = self.qualifier_text(variable.qualifier);
        let declared =
            Description::declared(sort_of(variable), &[&qualifiers, &ty], &self.context.names[variable.name]);
        let values = if let Some(InitialValue::Folded(values)) = variable.value { &self.tree[values] } else { &[][..] };
        declared.with_value(&ty, values).with_facts(self.tree.struct_of(variable.ty).and_then(|id| self.block_size(id)))
    }

    /// The members of a block inherit its packing.
    fn packing_of(&self, id: StructId) -> Option<Packing> {
        let first = self.tree[id].members.first().filter(|first| has_memory_layout(first.qualifier))?;
        self.tree[first.qualifier.layout].packing
    }

    fn block_size(&self, id: StructId) -> Option<String> {
        self.tree.describe_size(id, self.packing_of(id)?)
    }

    pub(super) fn describe_member(&self, id: StructId, index: usize) -> Description {
        let Member { name, ty, qualifier, .. } = self.tree[id].members[index];
        let words = [&*self.qualifier_text(qualifier), &*self.type_text(ty)];
        let placement = self.packing_of(id).and_then(|packing| self.tree.describe_placement(id, index, packing));
        Description::declared(Sort::Member, &words, &self.context.names[name]).with_facts(placement)
    }

    /// `type name`, as a member or a parameter is written.
    pub(super) fn typed_name(&self, storage: Storage, ty: Type, name: Name) -> String {
        let words = [storage_word(storage), &self.type_text(ty)];
        Description::declared(Sort::Parameter, &words, &self.context.names[name]).code
    }

    fn describe_struct(&self, id: StructId) -> Description {
        let Struct { name, is_block, qualifier, ref members, .. } = self.tree[id];
        let opening = if is_block { self.qualifier_text(qualifier) } else { "struct".into() };
        let line = |member: &Member| format!("    {};\n", self.typed_name(Storage::Temporary, member.ty, member.name));
        let body = format!(" {{\n{}}}", members.iter().map(line).collect::<String>());
        let declared = Description::declared(Sort::Type, &[&opening], &self.context.names[name]);
        declared.followed_by(&body).with_facts(self.block_size(id))
    }

    pub(super) fn describe_function(&self, id: FunctionId) -> Description {
        let Function { name, result, ref parameters, .. } = self.tree[id];
        let parameters = parameters.iter().map(|&parameter| {
            let Variable { name, ty, qualifier, .. } = self.tree[parameter];
            self.typed_name(qualifier.storage, ty, name)
        });
        Description::callable(&self.type_text(result), &self.context.names[name], parameters)
    }

    pub(super) fn describe_overload(&self, name: Name, result: Type, formals: &[Formal]) -> Description {
        let parameters = formals.iter().map(|formal| self.typed_name(formal.qualifier.storage, formal.ty, Name::EMPTY));
        Description::callable(&self.type_text(result), &self.context.names[name], parameters)
    }

    /// Those of the rows that this shader can call without one more extension. A lookup is spelt for the texture
    /// among the `arguments`.
    pub(super) fn describe_rows<'a>(
        &'a self,
        rows: &'static [Row],
        arguments: &'a [Type],
    ) -> impl Iterator<Item = Description> {
        let site = Site::of(&self.context);
        let is_on = move |row: &&Row| {
            let availability = &row.facts.availability;
            let extensions = availability.extensions_at(site);
            availability.holds_at(site)
                && availability.prerequisite.is_none_or(|extension| self.context.enabled(extension))
                && (extensions.is_empty() || self.context.any_enabled(extensions))
        };
        let search = Search { tree: &self.tree, site, arguments };
        rows.iter().filter(is_on).filter_map(move |row| search.description(&self.context.names, row))
    }

    /// A swizzle or a method.
    pub(super) fn describe_built_in_field(&self, whole: Type, field: Name) -> Option<Description> {
        let text = &self.context.names[field];
        match whole {
            _ if text == "length" => Some(Description::callable("int", text, std::iter::empty())),
            Type::Scalar(scalar) | Type::Vector(scalar, _) if text.len() <= 4 => {
                let ty = self.type_text(Type::vector(scalar, text.len() as u8));
                Some(Description::declared(Sort::Member, &[&ty], text))
            }
            _ => None,
        }
    }
}
