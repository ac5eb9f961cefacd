//! Types, constants and global variables, and questions about them.

use super::table::Hash;
use super::{Builder, Definition, Home, Id, Limit, NO_OPERANDS, Section, Word};
use crate::{Class, Op, StorageClass, words};

impl Builder {
    /// Declares something global under a new id. `ty` is [`Id::NONE`] for an instruction that has no result type.
    #[inline]
    pub fn declare(&mut self, op: Op, ty: Id, operands: &[impl Word]) -> Id {
        self.count_global(op, operands);
        let definition = self.append_global(self.bound(), op, ty, operands);
        self.add_definition(definition)
    }

    /// Declares something global under an id that was reserved for it.
    pub fn declare_as(&mut self, id: Id, op: Op, ty: Id, operands: &[impl Word]) {
        self.count_global(op, operands);
        self.definitions[id] = self.append_global(id, op, ty, operands);
    }

    #[inline(always)]
    fn append_global(&mut self, id: Id, op: Op, ty: Id, operands: &[impl Word]) -> Definition {
        let globals = self.section(Section::Globals);
        let offset = globals.end() + 2 + u32::from(!ty.is_none());
        if ty.is_none() {
            globals.push(op, [id.0], operands)
        } else {
            globals.push(op, words![ty, id], operands)
        }
        Definition {
            op,
            home: Home::Globals,
            count: u8::try_from(globals.end() - offset).unwrap_or(u8::MAX),
            ty,
            offset,
        }
    }

    /// The one type or constant that has these words.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn intern(&mut self, op: Op, ty: Id, operands: &[impl Word]) -> Id {
        let hash = self.interned.hash(op.into(), ty.0, operands);
        for id in self.interned.candidates(hash).map(Id) {
            let found = &self.definitions[id];
            let is_alike =
                (found.op, found.ty, usize::from(found.count)) == (op, ty, operands.len().min(u8::MAX.into()));
            let words = || &self.sections[Section::Globals as usize].words[found.offset as usize..][..operands.len()];
            if is_alike
                && (found.count < u8::MAX || self.operands(id).len() == operands.len())
                && words().iter().copied().eq(operands.iter().map(|operand| operand.word()))
            {
                return id;
            }
        }
        self.declare_interned(op, ty, operands, hash)
    }

    #[inline(never)]
    fn declare_interned(&mut self, op: Op, ty: Id, operands: &[impl Word], hash: Hash) -> Id {
        let id = self.declare(op, ty, operands);
        self.interned.insert(hash, id.0);
        id
    }

    #[inline(always)]
    fn count_global(&mut self, op: Op, operands: &[impl Word]) {
        match op {
            Op::Variable => {
                self.global_count += 1;
                self.count(Limit::GLOBALS, self.global_count);
            }
            Op::TypeStruct => self.count(Limit::MEMBERS, operands.len()),
            Op::TypeFunction => self.count(Limit::PARAMETERS, operands.len().saturating_sub(1)),
            _ => {}
        }
    }

    pub fn void_type(&mut self) -> Id {
        self.intern(Op::TypeVoid, Id::NONE, NO_OPERANDS)
    }

    /// A vector, or `component` itself if `size` is 1.
    pub fn vector_type(&mut self, component: Id, size: u32) -> Id {
        if size == 1 { component } else { self.intern(Op::TypeVector, Id::NONE, &words![component, size]) }
    }

    #[inline(always)]
    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        let slot = (pointee.0 as usize * 13 + class.0 as usize) % self.recent_pointers.len();
        match self.recent_pointers[slot] {
            (recent, id) if recent == (class.0, pointee) && !id.is_none() => id,
            _ => self.intern_pointer(slot, class, pointee),
        }
    }

    #[inline(never)]
    fn intern_pointer(&mut self, slot: usize, class: StorageClass, pointee: Id) -> Id {
        let id = self.intern(Op::TypePointer, Id::NONE, &words![class.0, pointee]);
        self.recent_pointers[slot] = ((class.0, pointee), id);
        id
    }

    /// The type of a member, element, column or component. Only a struct looks at `index`.
    #[inline(always)]
    pub fn part_type(&self, ty: Id, index: u32) -> Id {
        self.operand_id(ty, if self.op_of(ty) == Op::TypeStruct { index as usize } else { 0 })
    }

    /// How many members, elements, columns or components a type has; 1 for a scalar, and 0 if it is not yet known.
    pub fn part_count(&self, ty: Id) -> u32 {
        match self.op_of(ty) {
            Op::TypeVector | Op::TypeMatrix => self.operand(ty, 1),
            Op::TypeArray | Op::TypeVectorIdEXT => self.constant_word(self.operand_id(ty, 1)).unwrap_or(0),
            Op::TypeStruct => self.operands(ty).len() as u32,
            Op::TypeRuntimeArray => 0,
            _ => 1,
        }
    }

    /// The component type of a vector, matrix or array, through all levels. Any other type is its own.
    #[inline]
    pub fn scalar_type(&self, mut ty: Id) -> Id {
        while matches!(
            self.op_of(ty),
            Op::TypeVector
                | Op::TypeMatrix
                | Op::TypeArray
                | Op::TypeRuntimeArray
                | Op::TypeVectorIdEXT
                | Op::TypeCooperativeMatrixKHR
                | Op::TypeCooperativeMatrixNV
        ) {
            ty = self.operand_id(ty, 0);
        }
        ty
    }

    /// The opcode of a value's type.
    #[inline]
    pub fn type_op(&self, value: Id) -> Op {
        self.op_of(self.type_of(value))
    }

    /// Whether a value is a boolean or a single number.
    #[inline]
    pub fn is_scalar(&self, value: Id) -> bool {
        matches!(self.type_op(value), Op::TypeBool | Op::TypeInt | Op::TypeFloat)
    }

    /// The type of what a pointer value points to.
    #[inline(always)]
    pub fn pointee(&self, pointer: Id) -> Id {
        self.operand_id(self.type_of(pointer), 1)
    }

    /// The type of the part that a value indexes. In a struct, that is a constant.
    #[inline(always)]
    pub fn indexed_type(&self, ty: Id, index: Id) -> Id {
        self.operand_id(ty, if self.op_of(ty) == Op::TypeStruct { self.operand(index, 0) as usize } else { 0 })
    }

    /// Where a pointer value points.
    #[inline(always)]
    pub fn storage_class(&self, pointer: Id) -> StorageClass {
        StorageClass(self.operand(self.type_of(pointer), 0))
    }

    /// The low word of a number that specialization cannot change.
    #[inline]
    pub fn constant_word(&self, id: Id) -> Option<u32> {
        (self.op_of(id) == Op::Constant).then(|| self.operand(id, 0))
    }

    /// Whether an id is a constant of either kind.
    pub fn is_constant(&self, id: Id) -> bool {
        self.op_of(id).class() == Class::ConstantCreation
    }

    pub fn is_specialization(&self, id: Id) -> bool {
        matches!(
            self.op_of(id),
            Op::SpecConstant
                | Op::SpecConstantTrue
                | Op::SpecConstantFalse
                | Op::SpecConstantComposite
                | Op::SpecConstantCompositeReplicateEXT
                | Op::SpecConstantOp
        )
    }
}
