//! Makes one type of a block that several shaders declare alike, so that a host can give all of them the same value.

use hashbrown::HashMap;

use crate::model::{Element, Interface};

pub fn find_originals(interfaces: &mut [Interface]) {
    // For each distinct record, a number that all shaders agree on, and where it was first seen.
    let mut known = HashMap::new();
    for (shader, interface) in interfaces.iter_mut().enumerate() {
        let mut numbers = Vec::new();
        for (index, record) in interface.records.iter_mut().enumerate() {
            let mut key = record.clone();
            for field in key.all_fields_mut() {
                if let Element::Record(inner) = &mut field.ty.element {
                    *inner = numbers[*inner];
                }
            }
            let next = known.len();
            let (number, first) = *known.entry(key).or_insert((next, (shader, index)));
            numbers.push(number);
            record.original = Some(first).filter(|&first| first != (shader, index));
        }
    }
}
