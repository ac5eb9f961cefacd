//! Which types logically match: arrays and structures that differ only in their ids and decorations.

use hashbrown::HashMap;
use spirant_spirv::Op;

use super::{Index, Type};

impl Index<'_> {
    pub fn logically_match(&self, a: &Type, b: &Type) -> bool {
        let shapes = self.shapes.get_or_init(|| self.find_shapes());
        shapes[self.type_number(a.id)] == shapes[self.type_number(b.id)]
    }

    fn find_shapes(&self) -> Vec<u32> {
        let (mut shapes, mut first_of_shape) = (Vec::<u32>::with_capacity(self.types.len()), HashMap::new());
        for ty in &self.types {
            // A part that is declared later is a pointer, which matches only itself.
            let shape_of = |id: u32| shapes.get(self.type_number(id)).copied().unwrap_or(id);
            let parts = match ty.op {
                Op::TypeArray => vec![shape_of(ty.element), self.inst(ty.id).word(3)],
                Op::TypeStruct => self.members(ty).iter().copied().map(shape_of).collect(),
                _ => vec![ty.id],
            };
            shapes.push(*first_of_shape.entry((ty.op, parts)).or_insert(ty.id));
        }
        shapes
    }
}
