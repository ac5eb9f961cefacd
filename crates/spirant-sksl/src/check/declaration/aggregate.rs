//! Structs and interface blocks.

use spirant_source::Name;
use spirant_tree::{Member, Packing, Qualifier, Storage, Struct, StructId};

use super::Declarator;
use crate::check::Checker;
use crate::check::scope::{Home, Role, Slot, Symbol};
use crate::check::types::Record;
use crate::limits;
use crate::modifiers::{Keys, Modifiers, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

impl Checker {
    pub fn struct_declaration(&mut self, name: Name, fields: &[Declarator], span: Span) -> Type {
        for field in fields {
            self.forbid(field.ty.is_some_and(|ty| self.is_unsized(ty)), field.span, UnsizedArray);
        }
        let ty = Type::Struct(self.record(name, fields, false, span));
        if fields.iter().any(|field| field.modifiers.keys.contains(Keys::OFFSET)) {
            self.check_offsets(fields, Packing::Std140);
        }
        // The library declares a name that is, by then, already taken to be built in.
        if self.rules.is_trusted {
            self.scopes.bind(name, Symbol::Type(ty));
        } else {
            self.declare(name, Symbol::Type(ty), span);
        }
        ty
    }

    pub fn block_type(&mut self, name: Name, modifiers: &Modifiers, fields: &[Declarator], span: Span) -> Type {
        self.forbid(self.kind.is_effect(), span, BlockInEffect);
        for (index, field) in fields.iter().enumerate() {
            let may_be_unsized = modifiers.has(Words::BUFFER) && index + 1 == fields.len();
            self.forbid(field.ty.is_some_and(|ty| self.is_unsized(ty)) && !may_be_unsized, field.span, UnsizedField);
            self.check_adjustment(field);
        }
        self.declare(name, Symbol::Block, span);
        Type::Struct(self.record(name, fields, true, span))
    }

    fn record(&mut self, name: Name, fields: &[Declarator], is_block: bool, span: Span) -> StructId {
        let (noun, a_noun) = if is_block { ("interface block", "an interface block") } else { ("struct", "a struct") };
        self.forbid(fields.is_empty(), span, NoFields { noun, name });
        let (mut record, mut members) = (Record::default(), Vec::new());
        for field in fields {
            let is_repeated = record.indices.contains_key(&field.name);
            self.forbid(is_repeated, field.span, RepeatedField { field: field.name, noun, name });
            let Some(ty) = field.ty else { continue };
            record.indices.entry(field.name).or_insert(members.len() as u32);
            // Laying out a struct goes through it, and through one element of an array.
            self.visit(self.innermost(ty), field.span);
            self.check_field(field, ty, a_noun);
            let (inner, all) = (self.contents(ty), &mut record.contents);
            record.fields.push((ty, all.scalars));
            all.scalars = all.scalars.saturating_add(inner.scalars);
            all.depth = all.depth.max(inner.depth + 1);
            all.has_array |= inner.has_array;
            all.has_unsized_array |= inner.has_unsized_array;
            all.has_atomic |= inner.has_atomic;
            all.has_bool |= inner.has_bool;
            record.non_uniform = record.non_uniform.or(self.non_uniform(ty, field.span));
            self.forbid(is_block && inner.has_bool, field.span, FieldType { ty: Type::BOOL, holder: a_noun });
            members.push(self.member(field, ty));
        }
        self.forbid(record.contents.scalars >= limits::SIZE, span, HugeStruct { most: limits::SIZE });
        self.forbid(
            record.contents.depth > limits::STRUCT_DEPTH,
            span,
            DeepStruct { name, most: limits::STRUCT_DEPTH },
        );
        let id = self.tree.structs.push(Struct {
            name,
            at: self.pos(span),
            members,
            is_block,
            qualifier: Qualifier::TEMPORARY,
        });
        if !is_block {
            self.tree.seal(id);
        }
        *self.aggregates.structs.entry(id) = record;
        id
    }

    fn check_field(&mut self, field: &Declarator, ty: Type, a_noun: &str) {
        let (modifiers, span) = (&field.modifiers, field.span);
        if !modifiers.words.is_empty() {
            self.report(span, FieldModifier { modifier: &modifiers.words.text(), holder: a_noun });
        }
        (modifiers.keys & (Keys::BINDING | Keys::SET | Keys::BUILTIN))
            .words()
            .for_each(|key| self.report(span, FieldLayout { key, holder: a_noun }));
        self.forbid(ty == Type::Void, span, FieldType { ty, holder: a_noun });
        self.forbid(ty.is_handle(), span, OpaqueField { ty, holder: a_noun });
    }

    pub(in crate::check) fn member(&mut self, field: &Declarator, ty: Type) -> Member {
        let qualifier = self.laid_out(&field.modifiers, Keys::OFFSET | Keys::LOCATION, ty, Storage::Temporary);
        Member { name: field.name, ty: self.lowered(ty), qualifier, at: self.pos(field.name_span), hidden: false }
    }

    pub fn interface_block(&mut self, instance: &Declarator, fields: &[Declarator]) -> Option<()> {
        let ty = instance.ty?;
        self.check_variable(instance, ty, true);
        let block = self.block_variable(instance, ty, fields);
        let mut words = instance.modifiers.words;
        words.set(Words::UNIFORM, self.tree[block].qualifier.storage == Storage::Uniform);
        if instance.name != Name::EMPTY {
            let slot = self.declare_variable(instance, ty, Home::Own(block), Role::Plain);
            self.slots[slot].words = words;
            return Some(());
        }
        for ((field, ty), index) in fields.iter().filter_map(|field| Some((field, field.ty?))).zip(0..) {
            self.declare_slot(Slot::new(field.name, ty, words, Home::Member(block, index)), field.span);
        }
        Some(())
    }
}
