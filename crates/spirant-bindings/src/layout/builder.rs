//! Makes records, and with their help arrays whose stride is not the size of their element.

use hashbrown::HashMap;

use super::slot::{Form, Level, Slot};
use crate::model::{Element, Field, Record, Scalar, Tail, Type};

#[derive(Default)]
pub struct Builder {
    records: Vec<Record>,
    /// A module has a struct once for each layout and storage class, and those often agree.
    indices: HashMap<Record, usize>,
}

impl Builder {
    pub fn finish(self) -> Vec<Record> {
        self.records
    }

    pub fn structure(&mut self, name: &str, members: Vec<Field>, size: u64, tail: Option<Tail>) -> Type {
        self.add(Record { tail, ..record(name.into(), members, size) })
    }

    /// The type of a member, or of one element if it is a run-time array.
    pub fn arrays(&mut self, leaf: Type, slot: &Slot<'_>) -> Type {
        slot.levels.iter().rev().fold(leaf, |element, level| self.array(element, level, slot.type_name()))
    }

    fn array(&mut self, element: Type, level: &Level, name: &str) -> Type {
        let Some(length) = level.length else { return self.padded(element, level, name) };
        if length.saturating_mul(level.stride) <= level.room {
            return self.padded(element, level, name).array(length);
        } else if length == 1 {
            return element.array(1);
        }
        // The next member lies in what would be the padding of the last element.
        let first = Field::new("first", 0, self.padded(element.clone(), level, name).array(length - 1));
        let last = Field::new("last", first.end(), element);
        let size = last.end();
        self.add(record(format!("Split{length}_{name}"), vec![first, last], size))
    }

    /// An element that fills the stride.
    fn padded(&mut self, element: Type, &Level { form, stride, .. }: &Level, name: &str) -> Type {
        match element.element {
            _ if element.size == stride => element,
            // As in the libraries of hosts, the columns of a `mat3` have four components.
            Element::Scalar(scalar) if form == Form::Matrix && stride.is_multiple_of(scalar.size()) => {
                Type::from(scalar).array(stride / scalar.size())
            }
            _ => {
                let is_wrapper = element.size > 0;
                let members = vec![Field::new("value", 0, element)];
                self.add(Record { is_wrapper, ..record(format!("Padded{stride}_{name}"), members, stride) })
            }
        }
    }

    fn add(&mut self, record: Record) -> Type {
        let Record { size, alignment, .. } = record;
        let index = *self.indices.entry(record).or_insert_with_key(|record| {
            self.records.push(record.clone());
            self.records.len() - 1
        });
        Type { element: Element::Record(index), lengths: Vec::new(), size, alignment }
    }
}

/// Fills the gaps between `members`. Those without bytes are left out, since C has no such types.
fn record(name: String, mut members: Vec<Field>, size: u64) -> Record {
    members.retain(|member| member.ty.size > 0);
    let natural = members.iter().map(|member| member.ty.alignment).fold(1, u64::max);
    let suits = |alignment: &u64| {
        let is_placed = |member: &Field| member.offset.is_multiple_of(member.ty.alignment.min(*alignment));
        *alignment <= natural && size.is_multiple_of(*alignment) && members.iter().all(is_placed)
    };
    let alignment = [8, 4, 2].into_iter().find(suits).unwrap_or(1);

    let mut fields = Vec::<Field>::new();
    let mut gaps = 0;
    for member in members.into_iter().map(Some).chain([None]) {
        let start = fields.last().map_or(0, Field::end);
        let end = member.as_ref().map_or(size, |member| member.offset);
        if start < end {
            let bytes = Type::from(Scalar::BYTE).array(end - start);
            fields.push(Field { is_padding: true, ..Field::new(&format!("_pad{gaps}"), start, bytes) });
            gaps += 1;
        }
        fields.extend(member);
    }
    let is_packed = alignment < natural;
    Record { name, size, alignment, is_packed, is_wrapper: false, fields, tail: None, original: None }
}
