//! What the library is built from, and `printf`.

use smallvec::smallvec;

use spirant_ir::{Build, Draft, Id, Operand, Operands};
use spirant_source::Name;
use spirant_spirv::{Class, Op};

use super::Lowerer;
use super::place::Location;
use crate::code::{Flow, Lanes};
use crate::memory::Action;
use crate::problems::Result;
use crate::tree::{ExprId, List, Primitive};
use crate::types::{Qualified, Scalar, Space, Type};

impl Lowerer<'_> {
    pub(super) fn primitive(&mut self, primitive: Primitive, list: List, ty: Type) -> Result<Lanes> {
        let (at, arguments) = (self.at, self.tree.list(list));
        let values = self.values(list)?;
        self.at = at;
        let result = match primitive {
            Primitive::Instruction(op) => self.instruction(op, &values, ty),
            Primitive::Extended(function) => {
                let (ids, ty) = (self.composed(&values), self.result_type(ty));
                self.code.extended(function.0, ty, &ids)
            }
            Primitive::Atomic(op) => {
                let scalar =
                    self.tree.types.inner(self.tree.type_of(arguments[0])).map_or(Scalar::U32, |it| it.ty.scalar());
                let is_ordered = self.code.known(values[1][0]) != Some(0);
                // OpenCL 1.2's atomics promise no order, yet programs build their locks from them.
                self.memory.synchronizes[self.kernel as usize] = true;
                let access = self.access(Action::Atomic(op, is_ordered), scalar);
                let (ids, ty): (Lanes, _) =
                    (values[..1].iter().chain(&values[2..]).flatten().copied().collect(), self.result_type(ty));
                self.memory.access(&mut self.code, access, ty, &ids)
            }
            Primitive::Input(input) => {
                let ty = self.result_type(ty);
                let variable = self.interface.input(&mut self.code, input, ty);
                self.code.load(variable)
            }
            Primitive::Range(field) => {
                return Ok(match self.interface.range_offset(field) {
                    Some(offset) => self.pushed(offset, ty),
                    None => self.interface.global_offset(&mut self.code).into_iter().collect(),
                });
            }
            Primitive::GroupSize => return Ok(self.interface.group_size(&mut self.code).into_iter().collect()),
            Primitive::WorkDimensions => self.interface.work_dimensions(&mut self.code),
            Primitive::Reduce(operation) => {
                let lanes = values[0].iter().copied();
                lanes.reduce(|a, b| self.code.arithmetic(operation, ty.scalar(), a, b)).unwrap_or_default()
            }
            Primitive::Shuffle => {
                let (sources, indices) = values.split_at(values.len() - 1);
                return Ok(indices[0].iter().map(|&index| self.pick(sources, index)).collect());
            }
            Primitive::Image(operation) if let Type::Image(kind) = self.tree.type_of(arguments[0]) => {
                return Ok(self.image(operation, kind, arguments, &values, ty));
            }
            Primitive::Image(_) => Id::NONE,
            Primitive::Narrow(space) => return Ok(self.narrow_space(&values[0], space)),
            Primitive::Scratch => {
                let types = &self.tree.types;
                return Ok(self.scratch(types.inner(ty).map_or(1, |element| types.size(element.ty))));
            }
            Primitive::Print(text) if ty == Type::UINT => {
                self.interface.format(&mut self.code, &self.names[text], Vec::new())
            }
            Primitive::Print(format) => return self.print(format, arguments, &values),
        };
        Ok(self.code.decompose(result))
    }

    fn composed(&mut self, values: &[Lanes]) -> Lanes {
        values.iter().map(|lanes| self.code.compose(lanes)).collect()
    }

    pub(super) fn result_type(&mut self, ty: Type) -> Id {
        let component = self.code.ty(ty.scalar());
        if ty == Type::Void { Id::NONE } else { self.code.vector_type(component, ty.lanes().into()) }
    }

    fn instruction(&mut self, op: Op, values: &[Lanes], ty: Type) -> Id {
        let (ids, ty) = (self.composed(values), self.result_type(ty));
        // Of such a product only the high half is wanted.
        if matches!(op, Op::UMulExtended | Op::SMulExtended) {
            let halves = self.code.module.struct_type(&[ty, ty]);
            let product = self.code.emit(op, halves, &ids);
            return self.code.add(ty, Draft::extract(product, [1]));
        }
        let mut words: Operands = ids.iter().copied().map(Operand::Id).collect();
        // A subgroup's arithmetic has its kind of scan as a literal.
        let is_arithmetic = (Op::GroupNonUniformIAdd.0..=Op::GroupNonUniformLogicalXor.0).contains(&op.0);
        if is_arithmetic || op == Op::GroupNonUniformBallotBitCount {
            words[1] = (self.code.known(ids[1]).unwrap_or(0) as u32).into();
        }
        self.memory.synchronizes[self.kernel as usize] |= op.class() == Class::Barrier;
        self.code.add(ty, Draft::new(op, words))
    }

    fn pick(&mut self, sources: &[Lanes], index: Id) -> Id {
        (0..).zip(sources.iter().flatten()).skip(1).fold(sources[0][0], |picked, (number, &lane)| {
            let is_it = self.code.test(Op::IEqual, index, number);
            self.code.select(is_it, lane, picked)
        })
    }

    /// Loads from the push constants.
    pub(super) fn pushed(&mut self, offset: u32, ty: Type) -> Lanes {
        let pointer = self.code.pointer(self.push_constants, offset.into());
        self.transfer(Location { pointer, ty: Qualified { space: Some(Space::Generic), ..ty.into() } }, None)
    }

    /// Appends the number of the format and the arguments to the buffer, whose first word counts what it holds.
    fn print(&mut self, format: Name, arguments: &[ExprId], values: &[Lanes]) -> Result<Lanes> {
        let (mut words, mut sizes) = (Lanes::new(), Vec::new());
        for (&argument, lanes) in arguments.iter().zip(values) {
            let ty = self.tree.type_of(argument);
            let size = *sizes.push_mut(self.tree.types.size(ty).next_multiple_of(4));
            words.extend(self.code.reinterpret(lanes, ty.scalar(), Scalar::U32, size as usize / 4));
        }
        words.insert(0, self.interface.format(&mut self.code, &self.names[format], sizes));
        let buffer = self.printf_buffer();
        let (access, length) =
            (self.access(Action::Atomic(Op::AtomicIAdd, false), Scalar::U32), self.code.word(words.len() as u32));
        let uint = self.code.uint;
        let start = self.memory.access(&mut self.code, access, uint, &[buffer.pointer[0], buffer.pointer[1], length]);
        // A call that does not fit still leaves its number, so that the host sees a cut record and stops there.
        let mut fits = Id::NONE;
        for part in [0..1, 1..words.len()] {
            let room = (self.options.printf_buffer_size / 4).saturating_sub(part.end as u32);
            fits = self.code.test(Op::ULessThan, start, room);
            self.when(fits, |this| {
                for index in part.clone() {
                    let position = this.code.with(Op::IAdd, start, index as u32 + 1);
                    let position = this.code.convert(position, Scalar::U32, this.tree.types.address);
                    let offset = this.code.with(Op::IMul, position, 4);
                    let pointer = [buffer.pointer[0], this.code.integer(Op::IAdd, buffer.pointer[1], offset)];
                    this.transfer(Location { pointer, ..buffer }, Some(&[words[index]]));
                }
                Ok(())
            })?;
        }
        let [success, failure] = [0, u32::MAX].map(|status| self.code.word(status));
        Ok(smallvec![self.code.select(fits, success, failure)])
    }
}
