//! Paths into variables and values: members, elements and components.

use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, SpecConstant};
use spirant_ir::{Flags, Id, ImageUsage, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Op, StorageClass};

use super::Printer;
use super::types::INNER_ARRAY;
use crate::Result;

use crate::glsl::resources::BlockKind;
use crate::glsl::stage_variables::{is_block, is_stage_variable};
use crate::glsl::tables::features::{self, Feature};
use crate::legalize::table_in;
use crate::print::{Precedence, Syntax};
use crate::regions::is_nameless;

/// The one member of the block that a physical pointer needs if it does not point to one.
pub(super) const POINTEE: &str = "value";

#[derive(Clone, Copy)]
pub(super) enum Base {
    Value(Id),
    /// A variable, a parameter or a physical pointer.
    Pointer(Id),
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Literal(u32),
    Value(Id),
    /// The choice of a resource, on which invocations may differ.
    Divergent(Id),
}

type Steps = SmallVec<[Step; 4]>;

impl Printer<'_> {
    pub fn steps(&self, pointer: Id) -> (Id, Steps) {
        let mut steps = Steps::new();
        (self.add_steps(pointer, &mut steps), steps)
    }

    /// Returns the root.
    fn add_steps(&self, pointer: Id, steps: &mut Steps) -> Id {
        let Some(AccessChain { base, indices, .. }) = self.module.get(pointer) else { return pointer };
        let root = self.add_steps(base, steps);
        let is_marked = |index: Id| {
            self.facts.survey.is_divergent[pointer] || self.module[index].flags.contains(Flags::NON_UNIFORM)
        };
        for index in indices.iter() {
            steps.push(match self.module.index(index) {
                Some(number) => Step::Literal(number),
                None if self.module.number(index).is_some() => Step::Literal(0),
                None if is_marked(index) => Step::Divergent(index),
                None => Step::Value(index),
            });
        }
        root
    }

    /// What a pointer points to.
    pub fn pointer(&mut self, pointer: Id) -> Result<()> {
        let (root, steps) = self.steps(pointer);
        self.path(Base::Pointer(root), &steps)
    }

    pub fn member_of(&mut self, pointer: Id, member: u32) -> Result<()> {
        let (root, mut steps) = self.steps(pointer);
        steps.push(Step::Literal(member));
        self.path(Base::Pointer(root), &steps)
    }

    pub fn load(&mut self, id: Id, pointer: Id, least: Precedence) -> Result<()> {
        let spelling = self.spellings[self.module.root(pointer)];
        let own = if spelling.is_sum { Precedence::Additive } else { Precedence::Primary };
        match spelling.scalar {
            Some(scalar) => self
                .yielding(id, scalar, least, |printer, least| printer.bracketed(own, least, |it| it.pointer(pointer))),
            None => self.pointer(pointer),
        }
    }

    pub fn base_type(&self, base: Base) -> Id {
        match base {
            Base::Value(value) => self.module[value].ty,
            Base::Pointer(pointer) => self.module.held_type(pointer).unwrap_or_default(),
        }
    }

    pub fn part_type(&self, ty: Id, step: &Step) -> Id {
        self.module.element_type(ty, if let Step::Literal(index) = *step { index } else { 0 }).unwrap_or_default()
    }

    pub fn path(&mut self, base: Base, steps: &[Step]) -> Result<()> {
        let mut ty = self.base_type(base);
        let mut first = 0;
        if let Some(position) = (0..steps.len()).rfind(|&at| self.is_forbidden(base, steps[at])) {
            ty = steps[..position].iter().fold(ty, |ty, step| self.part_type(ty, step));
            self.call_element(ty, |printer| printer.path(base, &steps[..position]), steps[position])?;
            ty = self.part_type(ty, &steps[position]);
            first = position + 1;
        } else {
            self.base(base)?;
        }
        let root = if let Base::Pointer(root) = base { root } else { Id::NONE };
        let spelling = self.spellings[root];
        for (position, &step) in steps.iter().enumerate().skip(first) {
            match (self.module.ty(ty), step) {
                (Type::Struct { .. }, Step::Literal(index)) => {
                    self.push(if position == 0 && spelling.is_anonymous { "" } else { "." });
                    self.member_name(ty, index);
                }
                (Type::Vector { count, .. }, Step::Literal(index)) => self.out.swizzle(&[index.min(count - 1) as u8]),
                _ => self.subscript(root, ty, step, position)?,
            }
            if let (0, Some(member)) = (position, spelling.member) {
                self.push(".");
                self.push(member);
            }
            ty = self.part_type(ty, &step);
        }
        Ok(())
    }

    fn base(&mut self, base: Base) -> Result<()> {
        match base {
            Base::Value(value) => self.expression(value, Precedence::Primary),
            Base::Pointer(pointer)
                if self.module.storage_class(pointer) == Some(StorageClass::PhysicalStorageBuffer) =>
            {
                self.expression(pointer, Precedence::Primary)?;
                if !is_block(self.module, self.base_type(base)) {
                    self.push(".");
                    self.push(POINTEE);
                }
                Ok(())
            }
            Base::Pointer(pointer)
                if self.names.get(pointer).is_empty()
                    && let Some(table) = table_in(self.module, pointer) =>
            {
                self.shared_constant(table)
            }
            Base::Pointer(pointer) if matches!(self.module[pointer].op, Op::Variable | Op::FunctionParameter) => {
                self.name(pointer);
                Ok(())
            }
            Base::Pointer(pointer) => self.expression(pointer, Precedence::Primary),
        }
    }

    fn subscript(&mut self, root: Id, ty: Id, step: Step, position: usize) -> Result<()> {
        self.push("[");
        match step {
            Step::Literal(index) => self.out.count(self.within(ty, index)),
            Step::Value(index) if self.is_out_of_bounds(ty, index) => {
                self.push("int(clamp(float(");
                self.name(index);
                self.push(&format!("), 0.0, {}.0))", self.within(ty, u32::MAX)));
            }
            Step::Value(index) | Step::Divergent(index) => {
                let needs = self.chooses(root, ty).filter(|_| !self.is_constant_index(index));
                needs.map_or(Ok(()), |needs| self.require(needs))?;
                if needs.is_some() && (matches!(step, Step::Divergent(_)) && root.is_some()) {
                    self.require(&features::NON_UNIFORM)?;
                    self.push("nonuniformEXT");
                    self.enclosed(|printer| printer.index(index))?;
                } else {
                    self.index(index)?;
                }
            }
        }
        self.push("]");
        let is_outermost = position == 0 && is_stage_variable(self.module, root);
        if self.wraps_elements(ty) && !is_outermost {
            self.push(".");
            self.push(INNER_ARRAY);
        }
        Ok(())
    }

    /// A constant index that is out of bounds is an error in GLSL. In SPIR-V it is only undefined if it is reached.
    fn within(&self, ty: Id, index: u32) -> u32 {
        index.min(self.module.element_count(ty).map_or(i32::MAX as u32, |count| count.saturating_sub(1)))
    }

    /// Whether an index is a specialization constant whose default is out of bounds.
    fn is_out_of_bounds(&self, ty: Id, index: Id) -> bool {
        let default = self.module.get(index).and_then(|SpecConstant { default }| default.get(0));
        default.is_some_and(|default| self.within(ty, default) != default)
    }

    /// What it takes to index this array of a variable at run time, if it is one of resources or of color outputs.
    fn chooses(&self, root: Id, array: Id) -> Option<&'static Feature> {
        let module = self.module;
        let element = module.innermost(array);
        let is_color = self.target.is_fragment()
            && module.storage_class(root) == Some(StorageClass::Output)
            && module.built_in(root).is_none();
        // glslang takes a component of a color for an element.
        if is_color && (element != array || self.target.is_vulkan) {
            return Some(&features::CHOSEN_OUTPUTS);
        }
        if element == array || !root.is_some() {
            return None;
        }
        if is_nameless(module, element) {
            let is_storage = module.image(element).is_some_and(|image| image.usage == ImageUsage::Storage);
            return Some(if is_storage { &features::CHOSEN_STORAGE } else { &features::CHOSEN_RESOURCES });
        }
        let is_whole = element == module.innermost_held(root);
        match is_whole.then(|| BlockKind::of(module, root, self.target, self.facts.options)).flatten() {
            Some(BlockKind::Storage) => Some(&features::CHOSEN_STORAGE),
            Some(_) => Some(&features::CHOSEN_RESOURCES),
            None => None,
        }
    }

    /// An index or a length.
    pub fn index(&mut self, index: Id) -> Result<()> {
        if let Some((_, counter)) = self.substitutes.iter().find(|(substituted, _)| *substituted == index) {
            self.out.push(counter);
            return Ok(());
        }
        match self.scalar(index)?.bits() {
            32 => self.expression(index, Precedence::Any),
            _ => self.converted(index, Scalar::I32, Precedence::Any),
        }
    }
}
