//! A buffer whose layout no struct can state, as where a member lies in the padding of a matrix, is declared as bytes.

use spirant_ir::{Build, Draft, Flags, Id, Module, Section, Type};
use spirant_spirv::{Decoration, Op, StorageClass};

use crate::legalize::{Address, Buffer, ByteAccess, Code, access_by_bytes};
use crate::msl::slots::table_of;
use crate::{Refusal, Result};

/// Afterwards each access to the variables is to one scalar, through a cast of a pointer to a byte.
pub(super) fn declare_as_bytes(module: &mut Module, variables: &[Id]) -> Result<()> {
    let is_buffer = |&variable: &Id| {
        use StorageClass as Class;
        matches!(module.storage_class(variable), Some(Class::Uniform | Class::StorageBuffer | Class::PushConstant))
    };
    if let Some(&variable) = variables.iter().find(|variable| !is_buffer(variable)) {
        return Err(Refusal::new(variable, "types with this layout"));
    }
    if variables.is_empty() {
        return Ok(());
    }
    let mut is_chosen = spirant_ir::Table::<bool>::new(module);
    variables.iter().for_each(|&variable| is_chosen[variable] = true);
    access_by_bytes(module, |_, variable| is_chosen[variable], &mut Casts)?;
    variables.iter().for_each(|&variable| retype(module, variable));
    Ok(())
}

fn retype(module: &mut Module, variable: Id) {
    let Type::Pointer { class, pointee: Some(held) } = module.ty(module[variable].ty) else { return };
    let byte = module.int_type(8, false);
    let bytes = table_of(module, byte);
    let mut ty = module.create(Id::NONE, Draft::new(Op::TypeStruct, [bytes]));
    module.name(ty, "Bytes");
    let is_changing = module[held].flags.contains(Flags::CHANGING);
    module.decorate(ty, if is_changing { Decoration::BufferBlock } else { Decoration::Block });
    module.append(Section::Globals, ty);
    if module[held].op != Op::TypeStruct {
        ty = table_of(module, ty);
    }
    module[variable].ty = module.pointer_type(class, ty);
}

struct Casts;

impl ByteAccess for Casts {
    fn load(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        let component = code.module.component_type(ty);
        let mut scalars = Vec::new();
        for index in 0..code.module.component_count(ty) {
            let pointer = self.pointer(code, address.after(index * bytes_of(code, component)), component)?;
            scalars.push(code.load(pointer));
        }
        Ok(code.compose(&scalars))
    }

    fn store(&mut self, code: &mut Code<'_>, address: Address, value: Id) -> Result<()> {
        for (index, scalar) in (0..).zip(code.decompose(value)) {
            let ty = code.type_of(scalar);
            let pointer = self.pointer(code, address.after(index * bytes_of(code, ty)), ty)?;
            code.store(pointer, scalar);
        }
        Ok(())
    }

    fn pointer(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        let Buffer { variable, element } = address.buffer;
        let class = code.module.storage_class(variable).unwrap_or(StorageClass::StorageBuffer);
        let indices = [code.module.uint(0), address.offset(code)];
        let byte = code.module.int_type(8, false);
        let [to_byte, to_scalar] = [byte, ty].map(|pointee| code.module.pointer_type(class, pointee));
        let first =
            code.add(to_byte, Draft::access_chain(Op::AccessChain, variable, element.into_iter().chain(indices)));
        Ok(code.emit(Op::Bitcast, to_scalar, &[first]))
    }

    fn size(&mut self, _: &mut Code<'_>, buffer: Buffer) -> Result<Id> {
        Err(Refusal::new(buffer.variable, "way to measure this array"))
    }
}

fn bytes_of(code: &Code<'_>, scalar: Id) -> u32 {
    code.width(scalar) / 8
}
