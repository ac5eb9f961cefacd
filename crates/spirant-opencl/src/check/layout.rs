//! Lays out structs and unions, with their members aligned as in "Alignment of Types".

use spirant_source::{Name, Pos};

use super::Checker;
use crate::limits;
use crate::problems::*;
use crate::types::{Field, Member, Qualified, Record, Type};

/// A member as it is declared.
pub struct Declared {
    /// It is empty for an anonymous struct or union.
    pub name: Name,
    pub at: Pos,
    pub ty: Qualified,
    /// What its attributes ask for, or 0.
    pub align: u32,
    pub is_packed: bool,
}

impl Checker<'_> {
    /// Completes a record that has no members yet. `most_align` is what `#pragma pack` allows a member.
    pub fn lay_out(&mut self, mut record: Record, members: &[Declared], most_align: u32) -> Result<Record> {
        for member @ &Declared { at, mut ty, .. } in members {
            let types = &self.tree.types;
            if matches!(types.innermost(ty).ty, Type::Image(_) | Type::Sampler) {
                return fail(at, Forbidden { what: "an image or a sampler as a member" });
            }
            let natural = if member.is_packed { 1 } else { types.align(ty) };
            let align = natural.max(member.align).min(most_align);
            if align < types.align(ty) {
                ty.align = align;
            }
            let offset = if record.is_union { 0 } else { record.size.next_multiple_of(align) };
            record.size = record.size.max(offset + self.size_of(ty.ty, at)?);
            record.align = record.align.max(align);
            record.depth = record.depth.max(types.depth(ty.ty) + 1);
            limits::TYPE_BYTES.check(record.size.next_multiple_of(record.align), at)?;
            limits::DEPTH.check(record.depth, at)?;
            record.holds_pointer |= types.holds_pointer(ty.ty);
            record.holds_array |= types.holds_array(ty.ty);
            self.add_field(&mut record, member, Field { ty, offset })?;
        }
        self.tree.needs.pointer_bytes |= record.is_union && record.holds_pointer;
        Ok(Record { size: record.size.next_multiple_of(record.align), is_complete: true, ..record })
    }

    fn add_field(&mut self, record: &mut Record, member: &Declared, field: Field) -> Result<()> {
        let index = record.fields.len() as u32;
        record.fields.push(field);
        let named = match field.ty.ty {
            Type::Record(inner) if member.name == Name::EMPTY => {
                let within = |it: Field| Field { ty: field.ty.part(it.ty), offset: field.offset + it.offset };
                self.tree.types.records[inner].members.iter().map(|(&name, it)| (name, within(it.field))).collect()
            }
            _ => vec![(member.name, field)],
        };
        self.members += named.len();
        limits::MEMBERS.check(self.members, member.at)?;
        let mut add = |&(name, field): &(Name, Field)| {
            record.members.insert(name, Member { field, index, is_within: name != member.name }).map(|_| name)
        };
        let repeated = named.iter().filter_map(&mut add).min_by_key(|&name| &self.session.names[name]);
        repeated.map_or(Ok(()), |name| self.fail(member.at, Redefined { name }))
    }
}
