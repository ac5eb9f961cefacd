//! Takes a block apart, for a host that sets each scalar, vector and matrix by its name.

use serde::Serialize;
use spirant_spirv::reflect::{Dimension, Element, Member, Reflection, ScalarKind};

#[derive(Serialize)]
pub struct Leaf {
    /// What follows the name of the uniform, such as `.lights[1].color`.
    pub path: String,
    pub is_float: bool,
    pub bits: u32,
    pub rows: u32,
    pub columns: u32,
    /// Where the block has each component, column after column.
    pub offsets: Vec<u32>,
}

pub fn leaves(reflection: &Reflection, block: Element) -> Vec<Leaf> {
    let mut walk = Walk { reflection, leaves: Vec::new() };
    walk.members(block, "", 0);
    walk.leaves
}

struct Walk<'a> {
    reflection: &'a Reflection,
    leaves: Vec<Leaf>,
}

impl Walk<'_> {
    fn members(&mut self, structure: Element, path: &str, start: u32) {
        let Element::Struct { index } = structure else { return };
        for member in &self.reflection.structs[index].members {
            let path = format!("{path}.{}", member.name);
            self.elements(member, &member.ty.dimensions, path, start + member.offset.unwrap_or(0));
        }
    }

    fn elements(&mut self, member: &Member, dimensions: &[Dimension], path: String, start: u32) {
        if let [outer, inner @ ..] = dimensions {
            for index in 0..outer.length.value.unwrap_or(0) as u32 {
                self.elements(member, inner, format!("{path}[{index}]"), start + index * outer.stride.unwrap_or(0));
            }
        } else if let Element::Numeric { scalar, bits, rows, columns } = member.ty.element {
            let mut steps = [bits / 8, member.matrix_stride.unwrap_or(0)];
            if member.row_major && columns > 1 {
                steps.reverse();
            }
            let offsets = (0..rows * columns).map(|index| start + index % rows * steps[0] + index / rows * steps[1]);
            let is_float = scalar == ScalarKind::Float;
            self.leaves.push(Leaf { path, is_float, bits, rows, columns, offsets: offsets.collect() });
        } else {
            self.members(member.ty.element, &path, start);
        }
    }
}
