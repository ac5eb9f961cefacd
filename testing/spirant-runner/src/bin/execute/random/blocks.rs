//! Generates uniform and storage blocks whose layouts other languages state in other ways, or cannot.

use std::rc::Rc;

use super::form::Form;
use super::program::{Generator, Kind, Variable};
use super::types::{Scalar, Type};

const STORAGE_LAYOUTS: [&str; 8] = ["std430", "std430", "std430", "std430", "std430", "std140", "std140", "scalar"];

impl Generator {
    /// Declares the blocks, and returns their members.
    pub fn blocks(&mut self) -> Vec<Variable> {
        let first = self.variables.len();
        if self.form != Form::Plain {
            self.uniform_block();
        }
        if self.form == Form::Buffers {
            self.storage_block();
        }
        self.variables[first..].to_vec()
    }

    fn uniform_block(&mut self) {
        let mut members = String::new();
        for index in 0..self.rng.usize(2..=4) {
            let ty = self.member_type(2);
            members += &format!("{}{ty} u{index}; ", self.order());
            self.declare(&format!("uniforms.u{index}"), ty, Kind::ReadOnly);
        }
        self.line(&format!("layout(std140, binding = 1) uniform Uniforms {{ {members}}} uniforms;"));
    }

    /// Each member is an array with an element for each invocation.
    fn storage_block(&mut self) {
        let mut members = String::new();
        for index in (0..self.rng.usize(1..=3)).rev() {
            let ty = self.member_type(2);
            let length = if index == 0 && self.rng.bool() { "" } else { "8" };
            members += &format!("{}{ty} c{index}[{length}]; ", self.order());
            self.declare(&format!("cells.c{index}[ID]"), ty, Kind::Global);
        }
        let layout = self.pick(&STORAGE_LAYOUTS);
        self.line(&format!("layout({layout}, binding = 2) buffer Cells {{ {members}}} cells;"));
    }

    fn order(&mut self) -> &'static str {
        self.pick(&["", "", "layout(row_major) "])
    }

    fn member_type(&mut self, depth: usize) -> Type {
        match self.rng.usize(..8) {
            0 | 1 => self.matrix_type(),
            2 => Type::Vector(self.pick(&[Scalar::Float, Scalar::Int]), 3),
            3 if depth > 0 => match self.member_type(depth - 1) {
                array @ Type::Array(..) if !self.form.is_compute() => array,
                element => Type::Array(Rc::new(element), self.rng.usize(1..=3)),
            },
            4 if depth > 0 => {
                let members = (0..self.rng.usize(2..=3)).map(|_| self.member_type(depth - 1)).collect();
                let ty = Type::Struct(self.new_number() + 10, members);
                self.declare_type(&ty);
                ty
            }
            _ => self.any_type(),
        }
    }

    /// Hashes some scalars of each member, and stores to those that may be written: a part, or by way of a copy.
    pub fn use_members(&mut self, members: &[Variable]) {
        for member @ Variable { text, ty, kind } in members {
            self.hash_scalars(member, 1);
            if self.one_in(3) && self.form != Form::Legacy {
                let name = self.name("v");
                self.line(&format!("{ty} {name} = {text};"));
                self.declare(&name, ty.clone(), Kind::Local);
                self.hash_scalars(&Variable { text: name, ..member.clone() }, 1);
            }
            if *kind == Kind::Global {
                let mut part = ty.clone();
                while !part.parts().is_empty() && (part.scalar_count() > 16 || self.rng.bool()) {
                    part = self.pick(&part.parts());
                }
                let target = self.select(text.clone(), ty, &part, 1, true);
                let value = self.expression(&part, 1);
                self.line(&format!("{target} = {value};"));
            }
        }
    }
}
