//! Lists the structs that some blocks reach, each after those that it holds.

use std::collections::VecDeque;

use spirant_spirv::Limit;
use spirant_spirv::reflect::{Element, Struct};

use crate::Error;

struct Walk<'a> {
    structs: &'a [Struct],
    /// A buffer reference may lead back to its holder, so its target waits here.
    roots: VecDeque<usize>,
    is_listed: Vec<bool>,
    order: Vec<usize>,
}

pub fn inside_out(structs: &[Struct], blocks: impl Iterator<Item = usize>) -> Result<Vec<usize>, Error> {
    let mut walk = Walk { structs, roots: blocks.collect(), is_listed: vec![false; structs.len()], order: Vec::new() };
    while let Some(root) = walk.roots.pop_front() {
        walk.visit(root, 1)?;
    }
    Ok(walk.order)
}

impl Walk<'_> {
    fn visit(&mut self, index: usize, depth: usize) -> Result<(), Error> {
        if self.is_listed[index] {
            return Ok(());
        }
        Limit::STRUCT_NESTING.admit(depth).map_err(|_| Error::TooDeep)?;
        for member in &self.structs[index].members {
            match member.ty.element {
                Element::Struct { index } => self.visit(index, depth + 1)?,
                Element::Pointer { index } => self.roots.extend(index),
                _ => {}
            }
        }
        self.is_listed[index] = true;
        self.order.push(index);
        Ok(())
    }
}
