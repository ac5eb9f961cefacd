//! Pointers, loads, stores and barriers.

use spirant_ir::view::{AccessChain, ControlBarrier, CopyObject, MemoryBarrier, View};
use spirant_ir::{Id, Module};
use spirant_numeric::Scalar;
use spirant_spirv::{MemorySemantics, Op, Scope, StorageClass};

use super::Printer;
use crate::hlsl::facts::has_workgroup;
use crate::hlsl::passes::resource_index;
use crate::print::{Precedence, Syntax, Update};
use crate::{Refusal, Result};

/// The offset that a pointer into a byte-address buffer has.
#[inline]
pub fn byte_offset(module: &Module, pointer: Id) -> Option<Id> {
    let AccessChain { base, indices, .. } = module.get(pointer)?;
    indices.iter().next_back().filter(|_| module[module.innermost_held(base)].op == Op::TypeOpaque)
}

/// The position among the indices of a chain from which on it is within a vector or a matrix, if one of those indices
/// is not constant. FXC cannot store there.
pub fn first_unaddressable(module: &Module, pointer: Id) -> Option<usize> {
    let AccessChain { base, indices, .. } = module.get(pointer)?;
    let mut ty = module.held_type(base)?;
    for (position, index) in indices.iter().enumerate() {
        if matches!(module[ty].op, Op::TypeVector | Op::TypeMatrix) {
            return indices.iter().skip(position).any(|index| !module.is_constant(index)).then_some(position);
        }
        ty = module.element_type(ty, module.index(index).unwrap_or(0))?;
    }
    None
}

impl Printer<'_> {
    /// Writes a chain up to some number of its indices.
    pub(super) fn chain(&mut self, id: Id, length: usize) -> Result<()> {
        self.chain_start(id, length).map(drop)
    }

    /// Returns the type that it leads to.
    fn chain_start(&mut self, id: Id, length: usize) -> Result<Id> {
        let module = self.module;
        let AccessChain { base, indices, .. } = module.get(id).expect("it is a chain");
        self.expression(base, Precedence::Primary)?;
        let mut ty = module.held_type(base).unwrap_or_default();
        let mut indices = indices.iter().take(length);
        if let Some(CopyObject { value }) = resource_index(module, id).and_then(|index| module.get(index)) {
            self.require(51, id, "resources that are chosen by each invocation")?;
            self.expand("[NonUniformResourceIndex({0})]", id, &[value], "")?;
            ty = module.element_type(ty, 0).unwrap_or_default();
            indices.next();
        }
        indices.try_fold(ty, |ty, index| self.part(ty, index))
    }

    /// `buffer.method`
    pub(super) fn byte_method(&mut self, pointer: Id, method: &str) -> Result<()> {
        self.chain(pointer, self.module.operands(pointer).len() - 2)?;
        self.push(".");
        self.push(method);
        Ok(())
    }

    /// `buffer.Load4`, `buffer.Store<half>` and so on.
    fn byte_access(&mut self, pointer: Id, method: &str, ty: Id) -> Result<()> {
        self.byte_method(pointer, method)?;
        if self.module.component_scalar(ty) == Some(Scalar::U32) {
            let suffix = ["", "2", "3", "4"].get(self.module.component_count(ty) as usize - 1);
            self.push(suffix.ok_or_else(|| Refusal::new(pointer, "vectors of over 4 components"))?);
            return Ok(());
        }
        self.push("<");
        self.type_name(ty)?;
        self.push(">");
        Ok(())
    }

    pub(super) fn load(&mut self, id: Id, pointer: Id) -> Result<()> {
        let Some(offset) = byte_offset(self.module, pointer) else {
            return self.expression(pointer, Precedence::Primary);
        };
        self.byte_access(pointer, "Load", self.module[id].ty)?;
        self.expand("({0})", id, &[offset], "")
    }

    pub(super) fn buffer_size(&mut self, buffer: Id) -> Result<()> {
        let ty = self.module.innermost_held(self.module.root(buffer));
        let type_name = self.spelled(|printer| printer.type_name(ty))?;
        self.added_function("buffer_size", type_name.clone(), |printer, name| {
            printer.line(&["uint ", name, "(", &type_name, " bytes)"]);
            printer.statements(&["uint size", "bytes.GetDimensions(size)", "return size"])
        })?;
        self.expand("({0})", buffer, &[buffer], "")
    }

    pub(super) fn store(&mut self, id: Id, pointer: Id, value: Id) -> Result<()> {
        let module = self.module;
        if let Some(offset) = byte_offset(module, pointer) {
            self.byte_access(pointer, "Store", module[value].ty)?;
            return self.expand("({0}, {1})", id, &[offset, value], "");
        }
        if matches!(module.storage_class(pointer), Some(StorageClass::Uniform | StorageClass::PushConstant)) {
            return Err(Refusal::new(id, "writes to a constant buffer"));
        }
        if !self.own.is_dxc()
            && let Some(length) = first_unaddressable(module, pointer)
        {
            return self.store_by_cases(pointer, length, value);
        }
        self.expression(pointer, Precedence::Primary)?;
        match Update::of(self.program, pointer, value).filter(|update| self.operator(value, update.op).is_some()) {
            Some(update) => update.write(self),
            None => self.expand(" = {0}", id, &[value], ""),
        }
    }

    /// A store for each place within a vector or a matrix that the indices may lead to.
    fn store_by_cases(&mut self, pointer: Id, length: usize, value: Id) -> Result<()> {
        let module = self.module;
        let indices: Vec<Id> = module.args(pointer).skip(1 + length).collect();
        let mut whole = Id::NONE;
        let start = self.spelled(|printer| printer.chain_start(pointer, length).map(|ty| whole = ty))?;
        let mut cases = vec![Vec::new()];
        let mut ty = whole;
        for &index in &indices {
            let count = module.element_count(ty).unwrap_or(1);
            let numbers =
                module.index(index).map_or(0..count, |number| number.min(count - 1)..number.min(count - 1) + 1);
            let longer =
                |case: &Vec<u32>| numbers.clone().map(|number| [&case[..], &[number]].concat()).collect::<Vec<_>>();
            cases = cases.iter().flat_map(longer).collect();
            ty = module.element_type(ty, 0).unwrap_or_default();
        }
        for (position, case) in cases.iter().enumerate() {
            if position > 0 {
                self.push(";");
                self.line(&["else "]);
            }
            let mut lead = "if (";
            for (&index, &number) in indices.iter().zip(case).filter(|(index, _)| module.index(**index).is_none()) {
                self.push(std::mem::replace(&mut lead, " && "));
                self.expression(index, Precedence::Relational)?;
                self.push(" == ");
                self.text.integer(number);
            }
            self.push(if lead == "if (" { "" } else { ") " });
            self.push(&start);
            case.iter().fold(whole, |ty, &number| self.fixed_part(ty, number));
            self.expand(" = {0}", pointer, &[value], "")?;
        }
        Ok(())
    }

    /// The lanes of a wave run together, so among them only memory needs ordering.
    pub(super) fn barrier(&mut self, id: Id) -> Result<()> {
        const DEVICE: MemorySemantics = MemorySemantics::UniformMemory.union(MemorySemantics::ImageMemory);
        const GROUP: MemorySemantics = MemorySemantics::WorkgroupMemory.union(MemorySemantics::OutputMemory);
        let (execution, semantics) = match self.module.view(id) {
            View::ControlBarrier(ControlBarrier { execution, semantics, .. }) => (Some(execution), semantics),
            View::MemoryBarrier(MemoryBarrier { semantics, .. }) => (None, semantics),
            _ => unreachable!("it is a barrier"),
        };
        let waits = execution.is_some_and(|scope| self.module.index(scope) != Some(Scope::Subgroup.0));
        let semantics = self.module.index(semantics).map_or(DEVICE.union(GROUP), MemorySemantics);
        let has_group = has_workgroup(self.entry.stage);
        self.push(match (semantics.intersects(DEVICE), semantics.intersects(GROUP)) {
            _ if !has_group && waits => return self.hull_barrier(id),
            _ if !has_group => "DeviceMemoryBarrier",
            (true, true) => "AllMemoryBarrier",
            (true, false) => "DeviceMemoryBarrier",
            (false, _) => "GroupMemoryBarrier",
        });
        self.push(if waits { "WithGroupSync()" } else { "()" });
        Ok(())
    }
}
