//! Declarations as a user would write them.

use spirant_source::recorder::{Description, Sort};
use spirant_tree::{Packing, StructId};

use super::Subject;
use crate::builtin::intrinsics::{self, Action, Pattern, Row, Shapes};
use crate::builtin::{Availability, variables};
use crate::check::Checker;
use crate::check::scope::{Home, SlotId};
use crate::types::{Opaque, Type};

impl Checker {
    pub(super) fn describe_subject(&self, subject: Subject) -> Vec<Description> {
        vec![match subject {
            Subject::Variable(id) => self.describe_variable(id),
            Subject::Field(id, index) => self.describe_field(id, index),
            Subject::Struct(id) => self.describe_struct(id),
            Subject::Function(id) => {
                Description::new(Sort::Function, &self.names[self.tree[id].name], self.signature(id))
            }
            Subject::BuiltIn(name) => return self.describe_built_in(&self.names[name]),
        }]
    }

    fn packing_of(&self, block: StructId) -> Option<Packing> {
        let mut variables = self.shader.interface.iter().map(|&variable| &self.tree[variable]);
        let instance = variables.find(|variable| self.tree.struct_of(variable.ty) == Some(block))?;
        self.tree[instance.qualifier.layout].packing
    }

    fn placement(&self, block: StructId, index: usize) -> Option<String> {
        self.tree.describe_placement(block, index, self.packing_of(block)?)
    }

    fn describe_variable(&self, id: SlotId) -> Description {
        let slot = self.slots[id];
        let ty = self.type_name(slot.ty);
        let sort = self.entity(Subject::Variable(id)).sort;
        let values = if let Home::Constant(values) = slot.home { &self.tree[values] } else { &[][..] };
        let placement = self.home_in_block(id).and_then(|(block, index)| self.placement(block, index));
        let declared = Description::declared(sort, &[&slot.words.text(), &ty], &self.names[slot.name]);
        declared.with_value(&ty, values).with_facts(placement)
    }

    pub(super) fn describe_field(&self, id: StructId, index: usize) -> Description {
        let (ty, _) = self.aggregates.structs[id].fields[index];
        let name = &self.names[self.tree[id].members[index].name];
        Description::declared(Sort::Member, &[&self.type_name(ty)], name).with_facts(self.placement(id, index))
    }

    /// Each as `type name`.
    pub(super) fn field_texts(&self, id: StructId) -> impl Iterator<Item = String> {
        let fields = self.aggregates.structs[id].fields.iter().zip(&self.tree[id].members);
        fields.map(|(&(ty, _), member)| format!("{} {}", self.type_name(ty), &self.names[member.name]))
    }

    fn describe_struct(&self, id: StructId) -> Description {
        let opening = if self.tree[id].is_block { "" } else { "struct" };
        let lines: String = self.field_texts(id).map(|field| format!("    {field};\n")).collect();
        let size = self.packing_of(id).and_then(|packing| self.tree.describe_size(id, packing));
        let declared = Description::declared(Sort::Type, &[opening], &self.names[self.tree[id].name]);
        declared.followed_by(&format!(" {{\n{lines}}}")).with_facts(size)
    }

    /// A built-in variable, or the forms of an intrinsic that this program can call.
    pub(super) fn describe_built_in(&self, name: &str) -> Vec<Description> {
        if let Some((ty, _)) = variables::named(name, self.kind) {
            return vec![Description::declared(Sort::Variable, &[&self.type_name(ty)], name)];
        }
        let is_callable = |row: &&Row| {
            self.is_known(row.availability) && !(self.rules.is_es2 && row.availability == Availability::Es3)
        };
        intrinsics::named(name).iter().filter(is_callable).map(|row| self.describe_row(name, row)).collect()
    }

    fn describe_row(&self, name: &str, row: &Row) -> Description {
        let spell = |pattern| match pattern {
            Pattern::T => "T".into(),
            Pattern::S => "S".into(),
            Pattern::Like(base) => self.type_name(base.vector(1)) + "N",
            Pattern::Is(ty) => self.type_name(ty),
            Pattern::AnyVector => "vector of S".into(),
            Pattern::Transposed | Pattern::Outer => "matrix of S".into(),
        };
        let parameters = row.parameters.iter().enumerate().map(|(index, &pattern)| {
            let is_output = index == 1 && matches!(row.action, Action::Splitting(_));
            if is_output { format!("out {}", spell(pattern)) } else { spell(pattern) }
        });
        let shape = match row.shapes {
            Shapes::Lanes => "a scalar or vector",
            Shapes::Vectors => "a vector",
            Shapes::Three => "a vector of 3",
            Shapes::Square => "a square matrix",
            Shapes::Matrices => "a matrix",
        };
        let bases: Vec<_> = row.bases.iter().map(|base| self.type_name(base.vector(1))).collect();
        let meaning = (!bases.is_empty()).then(|| format!("T is {shape} of S: {}", bases.join(", ")));
        Description::callable(&spell(row.result), name, parameters).with_facts(meaning)
    }

    /// A swizzle or a method.
    pub(super) fn describe_built_in_field(&self, whole: Type, field: &str) -> Option<Description> {
        let parameters: &[&str] = match whole {
            Type::Numeric(ty) if field.len() <= 4 => {
                let ty = self.type_name(ty.base.concrete().vector(field.len() as u8));
                return Some(Description::declared(Sort::Member, &[&ty], field));
            }
            _ if field != "eval" => return None,
            Type::Opaque(Opaque::Shader) => &["float2 position"],
            Type::Opaque(Opaque::ColorFilter) => &["half4 color"],
            Type::Opaque(Opaque::Blender) => &["half4 source", "half4 destination"],
            _ => return None,
        };
        Some(Description::callable("half4", field, parameters.iter().map(|&parameter| parameter.into())))
    }
}
