//! What a static variable holds before any kernel runs: constants, and zero elsewhere ("Initialization").

use spirant_source::Pos;

use super::Checker;
use crate::limits;
use crate::problems::*;
use crate::tree::{Contents, ExprId, ExprKind, Tree, Variable, VariableId};
use crate::types::{Type, bytes_of};

const LARGEST_PRIVATE_TABLE: u32 = 1 << 16;

/// A static variable and an offset into it. Without a variable it is a plain number.
type Address = (Option<VariableId>, u64);

impl Tree {
    /// Where a pointer points, if that is known now.
    pub(super) fn static_pointer(&self, id: ExprId) -> Option<Address> {
        self.static_address(id, false)
    }

    /// Follows a pointer, or with `is_place` what designates an object, to its root.
    fn static_address(&self, mut id: ExprId, mut is_place: bool) -> Option<Address> {
        let mut offset = 0u64;
        loop {
            let step;
            (id, is_place, step) = match (self[id].kind, is_place) {
                (ExprKind::Variable(variable) | ExprKind::Literal(variable), true) => {
                    return self.variables[variable].is_static.then_some((Some(variable), offset));
                }
                (ExprKind::Member(whole, start), true) => (whole, true, start.into()),
                (ExprKind::Dereference(pointer), true) => (pointer, false, 0),
                (ExprKind::Address(place), false) => (place, true, 0),
                (ExprKind::Offset(pointer, bytes), false) => (pointer, false, self.evaluate(bytes)?[0].as_u64()),
                (ExprKind::Convert(from), false) if self.type_of(from).is_pointer() => (from, false, 0),
                (ExprKind::Convert(from), false) => {
                    return Some((None, offset.wrapping_add(self.evaluate(from)?[0].as_u64())));
                }
                (ExprKind::Conditional(test, a, b), _) => {
                    (if self.evaluate(test)?[0].as_bool() { a } else { b }, is_place, 0)
                }
                _ => return None,
            };
            offset = offset.wrapping_add(step);
        }
    }

    /// Writes the value of an expression at `start`, where all is zero. It fails if that is no constant.
    fn write(&self, contents: &mut Contents, start: u32, value: ExprId) -> Option<()> {
        let ty = self.type_of(value);
        let size = self.types.size(self.type_of(value));
        let bytes = contents.bytes.get_mut(start as usize..)?.get_mut(..size as usize)?;
        if let Some(lanes) = self.evaluate(value) {
            for (lane, bytes) in lanes.iter().zip(bytes.chunks_mut(bytes_of(ty.scalar()) as usize)) {
                bytes.copy_from_slice(&lane.encoding().to_le_bytes()[..bytes.len()]);
            }
        } else if let Some((target, offset)) = self.static_pointer(value).filter(|_| size == self.types.address.bytes())
        {
            bytes.copy_from_slice(&offset.to_le_bytes()[..bytes.len()]);
            contents.pointers.extend(target.map(|target| (start, target)));
        } else {
            let (source, from) = self.static_address(value, true)?;
            let source = Some(&self.variables[source?]).filter(|source| source.is_fixed())?.contents.as_ref()?;
            let from = u32::try_from(from).ok()?;
            bytes.copy_from_slice(source.bytes.get(from as usize..)?.get(..size as usize)?);
            let pointers = source.pointers.range(from..from + size);
            contents.pointers.extend(pointers.map(|(&position, &target)| (position - from + start, target)));
        }
        Some(())
    }
}

impl Checker<'_> {
    /// Gives a static variable its contents, which are zero but for these values at their offsets.
    pub fn define_static(&mut self, id: VariableId, values: &[(u32, ExprId)]) -> Result<()> {
        let variable = &self.tree.variables[id];
        let size = self.tree.types.size(variable.ty.ty);
        self.tree.needs.pointer_bytes |= self.tree.types.holds_pointer(variable.ty.ty);
        self.count_static_bytes(size, self.tree.variables[id].at)?;
        let mut contents = Contents { bytes: vec![0; size as usize], ..Contents::default() };
        self.fill(&mut contents, 0, values)?;
        self.tree.variables[id].contents = Some(contents.into());
        Ok(())
    }

    /// Makes a private array static if it is a constant, so that no work-item has to fill it.
    pub fn keep_as_table(&mut self, id: VariableId) -> Result<()> {
        let Variable { ty, is_static, ref initializer, .. } = self.tree.variables[id];
        let is_known = |values: &&Vec<(u32, ExprId)>| values.iter().all(|it| self.tree.evaluate(it.1).is_some());
        let is_table = matches!(ty.ty, Type::Array(..)) && self.tree.variables[id].is_fixed();
        let size = self.tree.types.size(ty.ty);
        if is_table
            && !is_static
            && size <= LARGEST_PRIVATE_TABLE
            && !self.tree.types.holds_pointer(ty.ty)
            && let Some(values) = initializer.as_ref().filter(is_known).cloned()
        {
            self.tree.variables[id].is_static = true;
            self.define_static(id, &values)?;
        }
        Ok(())
    }

    pub fn count_static_bytes(&mut self, size: u32, at: Pos) -> Result<()> {
        self.static_bytes += u64::from(size);
        limits::STATIC_BYTES.check(self.static_bytes, at)
    }

    fn fill(&mut self, contents: &mut Contents, base: u32, values: &[(u32, ExprId)]) -> Result<()> {
        let mut end = base;
        for &(offset, value) in values {
            let start = base + offset;
            let size = self.tree.types.size(self.tree.type_of(value));
            let at = self.tree[value].at;
            // A designator has gone back.
            if start < end {
                self.count_static_bytes(size, at)?;
                contents.bytes.iter_mut().skip(start as usize).take(size as usize).for_each(|byte| *byte = 0);
                while let Some((&position, _)) = contents.pointers.range(start..start + size).next() {
                    contents.pointers.remove(&position);
                }
            }
            end = end.max(start + size);
            match self.tree[value].kind {
                ExprKind::Literal(literal) if !self.tree.variables[literal].is_static => {
                    let values = self.tree.variables[literal].initializer.take().unwrap_or_default();
                    self.fill(contents, start, &values)?;
                }
                _ if self.tree.write(contents, start, value).is_some() => {}
                _ => return fail(at, NotConstant),
            }
        }
        Ok(())
    }
}
