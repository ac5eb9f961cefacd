//! Putting composite values together and taking them apart.

use spirant_spirv::build::Id;
use spirant_spirv::{Op, words};
use spirant_tree::Precision;

use crate::lowerer::Lowerer;
use crate::operands::{Ids, Words};

impl Lowerer<'_> {
    /// One member, element, column or component.
    pub fn extract(&mut self, whole: Id, index: u32) -> Id {
        let ty = self.module.part_type(self.module.type_of(whole), index);
        self.op_on(&[whole], Op::CompositeExtract, ty, &words![whole, index])
    }

    /// Up to four components of a vector.
    pub fn shuffle(&mut self, vector: Id, lanes: &[u8]) -> Id {
        if let [lane] = *lanes {
            return self.extract(vector, lane.into());
        }
        let component = self.module.scalar_type(self.module.type_of(vector));
        let ty = self.module.vector_type(component, lanes.len() as u32);
        let lane = |index| lanes.get(index).map_or(0, |&lane: &u8| u32::from(lane));
        let operands = words![vector, vector, lane(0), lane(1), lane(2), lane(3)];
        self.op_on(&[vector], Op::VectorShuffle, ty, &operands[..2 + lanes.len()])
    }

    /// A value of type `ty` that has these parts.
    pub fn composite(&mut self, ty: Id, parts: &[Id]) -> Id {
        if self.specializes(parts) {
            self.composite_constant(ty, parts)
        } else if self.replicates(ty, parts) {
            self.module.emit(Op::CompositeConstructReplicateEXT, ty, &parts[..1])
        } else {
            self.module.emit(Op::CompositeConstruct, ty, parts)
        }
    }

    /// A value of type `ty` with `scalar` in every component, or `scalar` itself if that has the type.
    pub fn splat(&mut self, scalar: Id, ty: Id, precision: Precision) -> Id {
        if self.module.type_of(scalar) == ty {
            return scalar;
        }
        let count = if self.module.op_of(ty) == Op::TypeVector { self.module.part_count(ty) } else { 1 };
        let parts = Ids::from_elem(scalar, self.unrolled(count).len());
        let vector = self.composite(ty, &parts);
        self.relax(vector, precision)
    }

    /// Splats each scalar among `operands` to the shape of the first that is not one.
    pub fn widen_scalars(&mut self, operands: &mut [Id], precision: Precision) {
        let Some(&wide) = operands.iter().find(|&&operand| !self.module.is_scalar(operand)) else { return };
        for operand in operands {
            if self.module.is_scalar(*operand) {
                let ty = self.with_component(self.module.type_of(wide), self.module.type_of(*operand));
                *operand = self.splat(*operand, ty, precision);
            }
        }
    }

    /// The type that has the shape of `ty`, a scalar or any kind of vector or matrix, and another component type.
    pub fn with_component(&mut self, ty: Id, component: Id) -> Id {
        if self.module.scalar_type(ty) == ty {
            return component;
        }
        if self.module.scalar_type(ty) == component {
            return ty;
        }
        let mut operands = Words::of(self.module.operands(ty));
        operands.set(0, self.with_component(self.module.operand_id(ty, 0), component));
        self.module.intern(self.module.op_of(ty), Id::NONE, &operands)
    }
}
